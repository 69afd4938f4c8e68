"""Where planets' labels and fleets' tags go on the map."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Final, NamedTuple

from rich.cells import cell_len

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place
from nineTox.ui.widgets.canvas import Cell

# The cost of a tag by its rows below the planet. Two or three rows off, it is beyond the label.
_ROW_COSTS: Final = {-1: 0, 1: 1.5, -2: 8, 2: 8, -3: 13, 3: 13}
Masks = defaultdict[int, int]

_MAX_NAME_WIDTH: Final = 20
# A label's penalty for each cell that is on a lane, beside another planet or touching a label.
_ON_LANE: Final = 2.0
_BY_OTHER_PLANET: Final = 1.2
_TOUCHING: Final = 0.4
_CROWDING: Final = 2.5  # for each row with only one blank between it and the next label

# Which of `_sizes` each pass over the planets tries.
_PASSES: Final = (slice(0, 1), slice(1, 2), slice(2, 5), slice(3, 6), slice(4, None, 2))
_QUICK_PASSES: Final = (slice(-2, -1), slice(2, 4), slice(0, 2))


class TagPosition(NamedTuple):
    """An offset for a tag, and a cost for how hard the tag is to read there."""

    cost: float
    across: int  # from the planet or the lane's spot to the tag's first cell
    down: int


@cache
def orbit_tag_positions(width: int) -> list[TagPosition]:
    """The positions around a planet for a tag so wide."""
    around = [
        TagPosition(cost + 0.4 * abs(across + (width - 1) / 2), across, down)
        for across in range(-width, 2)
        for down, cost in _ROW_COSTS.items()
    ]
    return sorted([TagPosition(3, 3, 0), TagPosition(3, -2 - width, 0), *around])


@cache
def lane_tag_positions(width: int) -> list[TagPosition]:
    """The positions for a tag so wide: on the lane's spot, or else touching it."""
    return sorted(
        TagPosition(20 * abs(down) + 2 * abs(across + (width - 1) / 2), across, down)
        for across in range(1 - width, 1)
        for down in (0, -1, 1)
    )


class LabelBox(NamedTuple):
    """The rectangle of cells that a planet's label may use."""

    x: int
    y: int
    width: int
    height: int
    whole: bool  # the name is not cut short, and it has every row that was wanted


class _Size(NamedTuple):
    width: int
    height: int
    score: float


def _sizes(name_width: int, rows: int) -> list[_Size]:
    """The sizes that a label may have, from the worst to the best, for a name so wide."""
    cuts = ((3, 30), (5, 36), (7, 38))
    shortened = [_Size(min(name_width, most), 1, score) for most, score in cuts]
    if rows == 1:
        return [*shortened, _Size(name_width, 1, 41)]
    widths = ((8, 66), (10, 73), (14, 75))
    wider = [_Size(max(name_width, least), 2, score) for least, score in widths]
    return [shortened[0], shortened[1], _Size(name_width, 1, 44), _Size(7, 2, 56), *wider]


def _masks(cells: Iterable[Cell]) -> Masks:
    masks: Masks = defaultdict(int)
    for x, y in cells:
        masks[y] |= 1 << x
    return masks


def _span(x: int, width: int) -> int:
    bits = (1 << width) - 1
    return bits << x if x >= 0 else bits >> -x


@cache
def _offsets(width: int, height: int) -> list[tuple[float, int, int]]:
    """How poorly a label reads, and its corner's offset, wherever it touches its planet."""
    found = [(0, 2, 0), (1.5, -1 - width, 0)]
    if height > 1:
        found += [(5, 2, -1), (6, -1 - width, -1)]
    for left in range(-width, 2):
        off_centre = 0.25 * abs(left + (width - 1) / 2)
        found += [(1 + off_centre, left, 1), (2.5 + off_centre, left, -height)]
    return sorted(found)


class _Grid:
    """The cells that planets, lanes and labels take up. Each row is a bit mask."""

    def __init__(
        self, galaxy: Galaxy, spots: dict[Place, Cell], lanes: Iterable[Cell], bounds: Cell
    ) -> None:
        self._bounds = bounds
        self._lanes, self._taken = _masks(lanes), _masks(spots.values())
        self._labels: Masks = defaultdict(int)
        self._near_planets: Masks = defaultdict(int)
        for x, y in map(spots.__getitem__, galaxy.surfaces):
            self._taken[y] |= _span(x - 1, 3)
            for row in (y - 1, y, y + 1):
                self._near_planets[row] |= _span(x - 2, 5)

    def toggle(self, label: LabelBox) -> None:
        """Add a label to the grid, or remove it if it is there."""
        for y in range(label.y, label.y + label.height):
            self._labels[y] ^= _span(label.x, label.width)

    def best(self, spot: Cell, size: _Size) -> tuple[float, int, int] | None:
        """The score, x and y of the best free position for a label, or None if there is none."""
        width, height, labels = size.width, size.height, self._labels
        others = ~_span(spot[0] - 2, 5)
        found = None
        for cost, across, down in _offsets(width, height):
            if found and size.score - cost <= found[0]:
                break
            x, y = spot[0] + across, spot[1] + down
            if x < 0 or y < 0 or x + width > self._bounds[0] or y + height > self._bounds[1]:
                continue
            mask = _span(x, width)
            padded = mask | mask << 1 | mask >> 1
            for row in range(y, y + height):
                if self._taken[row] & mask or labels[row] & padded:
                    break
                cost += _ON_LANE * (self._lanes[row] & mask).bit_count()
                cost += _CROWDING * bool(labels[row] & (padded << 1 | padded >> 1))
                cost += _BY_OTHER_PLANET * (self._near_planets[row] & mask & others).bit_count()
            else:
                cost += _TOUCHING * ((labels[y - 1] | labels[y + height]) & mask).bit_count()
                if found is None or size.score - cost > found[0]:
                    found = (size.score - cost, x, y)
        return found


def place_labels(
    galaxy: Galaxy,
    named: Iterable[Place],
    spots: dict[Place, Cell],
    lanes: Iterable[Cell],
    bounds: Cell,
    rows: int,
    *,
    quick: bool = False,
) -> dict[Place, LabelBox]:
    """A box for each planet in `named` that has room for one.

    `rows` is 1 for names alone, and 2 for names and bars. If `quick`, each planet keeps the first
    label that fits, trying the large ones first.
    """
    grid = _Grid(galaxy, spots, lanes, bounds)
    name_widths = {
        planet: min(cell_len(galaxy.worlds[planet].name), _MAX_NAME_WIDTH)
        + (planet in galaxy.capitals)
        for planet in sorted(named, key=lambda planet: (planet not in galaxy.capitals, planet))
    }
    labels: dict[Place, LabelBox] = {}
    chosen_sizes: dict[Place, _Size] = {}
    for size_range in _QUICK_PASSES if quick else _PASSES:
        for planet, name_width in name_widths.items():
            if quick and planet in labels:
                continue
            sizes = set(_sizes(name_width, rows)[size_range])
            if planet in labels:
                grid.toggle(labels[planet])
                sizes.add(chosen_sizes[planet])
            candidates = [
                (position, size) for size in sizes if (position := grid.best(spots[planet], size))
            ]
            if candidates:
                (_, x, y), chosen_sizes[planet] = max(candidates)
                width, height, _ = chosen_sizes[planet]
                whole = height == rows and width >= name_width
                labels[planet] = LabelBox(x, y, width, height, whole)
                grid.toggle(labels[planet])
    return labels
