"""What a screen may point out on the map."""

from dataclasses import dataclass

from nineTox.rules.model.terms import Place


@dataclass(frozen=True)
class Marks:
    """Any places, orbits too."""

    targets: frozenset[Place] = frozenset()  # lawful for the order being given
    route: tuple[Place, ...] = ()
    reach: frozenset[Place] = frozenset()  # with the targets, all that is not dimmed
    flash: frozenset[Place] = frozenset()  # where something is happening
