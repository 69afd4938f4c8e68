"""The shapes that a random galaxy can have. Each is a few numbers for the one generator."""

from typing import Final, NamedTuple


class Shape(NamedTuple):
    """Where a side's planets lie in its wedge, and the neutrals on the line to the next wedge.

    Distances are from the core, and 1 is the radius of a disc that all the planets would fill.
    """

    description: str
    realm: tuple[float, float]  # the least and the greatest distance of a side's planets
    neutrals: tuple[float, float]  # and of the neutrals
    width: float  # the share of the wedge's angle that a realm takes
    tapers: bool = False  # whether it narrows to a point, or else fans out
    twist: float = 0  # how far round its far end is bent, in radians
    hollow: float = 0  # no planet of a wedge is nearer than this
    cluster: int = 1  # about how many of a side's planets lie together
    rich: bool = False  # whether the neutrals have twice the people


SHAPES: Final = {
    "disc": Shape(
        "Shallow realms meet on a wide front.",
        realm=(0.3, 1.05),
        neutrals=(0, 1.1),
        width=0.85,
    ),
    "ring": Shape(
        "Each side has two fronts, round a hollow middle.",
        realm=(0.8, 1.3),
        neutrals=(0.6, 1.45),
        width=0.85,
        hollow=0.75,
    ),
    "arms": Shape(
        "Long arms meet at a hub of rich neutrals.",
        realm=(0.4, 1.6),
        neutrals=(0, 0.3),
        width=0.55,
        tapers=True,
        twist=1.1,
        rich=True,
    ),
    "clusters": Shape(
        "Knots of planets are joined by single lanes.",
        realm=(0.6, 1.7),
        neutrals=(0, 1.5),
        width=0.65,
        cluster=5,
    ),
    "belt": Shape(
        "Deep realms meet at a narrow belt of neutrals.",
        realm=(0.2, 1.7),
        neutrals=(0, 0.6),
        width=0.3,
    ),
}
