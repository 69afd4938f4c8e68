"""The positions that a fleet's tag may take on the map, each with a cost, the best first."""

from functools import cache
from typing import Final, NamedTuple

# The cost of a tag by its rows below the planet. Two or three rows off, it is beyond the label.
_ROW_COSTS: Final = {-1: 0, 1: 1.5, -2: 8, 2: 8, -3: 13, 3: 13}


class TagPosition(NamedTuple):
    """An offset for a tag, and a cost for how hard the tag is to read there."""

    cost: float
    across: int  # from the planet or the lane's spot to the tag's first cell
    down: int


@cache
def orbit_tag_positions(width: int) -> list[TagPosition]:
    """The positions around a planet for a tag so wide."""
    beside = [TagPosition(3, 3, 0), TagPosition(3, -2 - width, 0)]
    return sorted(
        beside
        + [
            TagPosition(cost + 0.4 * abs(across + (width - 1) / 2), across, down)
            for across in range(-width, 2)
            for down, cost in _ROW_COSTS.items()
        ]
    )


@cache
def lane_tag_positions(width: int) -> list[TagPosition]:
    """The positions for a tag so wide: on the lane's spot, or else touching it."""
    return sorted(
        TagPosition(20 * abs(down) + 2 * abs(across + (width - 1) / 2), across, down)
        for across in range(1 - width, 1)
        for down in (0, -1, 1)
    )
