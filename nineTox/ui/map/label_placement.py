"""Room for each planet's label: clear of all else, and covering as little lane as it can.

Every planet first gets the smallest plate, and then each in turn tries a larger one, so a crowded
chart shortens all its names a little before it loses any. A row of the sheet is a bit mask.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from rich.cells import cell_len

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place
from nineTox.ui.widgets.canvas import Cell

Masks = defaultdict[int, int]

_MAX_NAME_WIDTH: Final = 20
# What a plate loses for each cell that is on a lane, beside another planet or touching a plate.
_ON_LANE: Final = 2.0
_BY_STRANGER: Final = 1.2
_TOUCHING: Final = 0.4
_CROWDING: Final = 2.5  # for each row with only one blank between it and the next plate


class LabelBox(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    whole: bool  # the name is not cut short, and it has every row that was wanted


class _Size(NamedTuple):
    width: int
    height: int
    worth: float


def _sizes(name: int, rows: int) -> list[_Size]:
    """From the least to the best, for a name of so many cells."""
    cut = [_Size(min(name, 3), 1, 30), _Size(min(name, 5), 1, 36), _Size(min(name, 7), 1, 38)]
    if rows == 1:
        return [*cut, _Size(name, 1, 41)]
    wider = [_Size(max(name, least), 2, worth) for least, worth in ((8, 66), (10, 73), (14, 75))]
    return [cut[0], cut[1], _Size(name, 1, 44), _Size(7, 2, 56), *wider]


def _masks(cells: Iterable[Cell]) -> Masks:
    masks: Masks = defaultdict(int)
    for x, y in cells:
        masks[y] |= 1 << x
    return masks


def _span(x: int, width: int) -> int:
    bits = (1 << width) - 1
    return bits << x if x >= 0 else bits >> -x


def _positions(spot: Cell, width: int, height: int) -> Iterator[tuple[int, int, float]]:
    """The corners at which a plate would touch its planet, and how poorly each reads."""
    x, y = spot
    yield x + 2, y, 0
    yield x - 1 - width, y, 1.5
    if height > 1:
        yield x + 2, y - 1, 5
        yield x - 1 - width, y - 1, 6
    for left in range(x - width, x + 2):
        askew = 0.25 * abs(left + (width - 1) / 2 - x)
        yield left, y + 1, 1 + askew
        yield left, y - height, 2.5 + askew


class _Grid:
    def __init__(
        self, galaxy: Galaxy, spots: dict[Place, Cell], lanes: Iterable[Cell], bounds: Cell
    ) -> None:
        self._bounds = bounds
        self._lanes, self._taken = _masks(lanes), _masks(spots.values())
        self._labels: Masks = defaultdict(int)
        self._halos: Masks = defaultdict(int)
        for x, y in map(spots.__getitem__, galaxy.surfaces):
            self._taken[y] |= _span(x - 1, 3)
            for row in (y - 1, y, y + 1):
                self._halos[row] |= _span(x - 2, 5)

    def toggle(self, label: LabelBox) -> None:
        for y in range(label.y, label.y + label.height):
            self._labels[y] ^= _span(label.x, label.width)

    def best(self, spot: Cell, size: _Size) -> tuple[float, int, int] | None:
        """The worth and the corner of the best free berth for a size."""
        width, height, labels = size.width, size.height, self._labels
        strangers = ~_span(spot[0] - 2, 5)
        found = None
        for x, y, cost in _positions(spot, width, height):
            if x < 0 or y < 0 or x + width > self._bounds[0] or y + height > self._bounds[1]:
                continue
            mask = _span(x, width)
            padded = mask | mask << 1 | mask >> 1
            for row in range(y, y + height):
                if self._taken[row] & mask or labels[row] & padded:
                    break
                cost += _ON_LANE * (self._lanes[row] & mask).bit_count()
                cost += _CROWDING * bool(labels[row] & (padded << 1 | padded >> 1))
                cost += _BY_STRANGER * (self._halos[row] & mask & strangers).bit_count()
            else:
                cost += _TOUCHING * ((labels[y - 1] | labels[y + height]) & mask).bit_count()
                if found is None or size.worth - cost > found[0]:
                    found = (size.worth - cost, x, y)
        return found


def place_labels(
    galaxy: Galaxy,
    named: Iterable[Place],
    spots: dict[Place, Cell],
    lanes: Iterable[Cell],
    bounds: Cell,
    rows: int,
) -> dict[Place, LabelBox]:
    """`rows` is 1 for names alone, and 2 for names and bars."""
    sheet = _Grid(galaxy, spots, lanes, bounds)
    names = {
        at: min(cell_len(galaxy.worlds[at].name), _MAX_NAME_WIDTH) + (at in galaxy.capitals)
        for at in sorted(named, key=lambda at: (at not in galaxy.capitals, at))
    }
    labels: dict[Place, LabelBox] = {}
    held: dict[Place, _Size] = {}
    for rungs in (slice(0, 1), slice(1, 2), slice(2, 5), slice(3, 6), slice(4, None, 2)):
        for at, name in names.items():
            sizes = set(_sizes(name, rows)[rungs])
            if at in labels:
                sheet.toggle(labels[at])
                sizes.add(held[at])
            offers = [(berth, size) for size in sizes if (berth := sheet.best(spots[at], size))]
            if offers:
                (_, x, y), held[at] = max(offers)
                width, height, _ = held[at]
                labels[at] = LabelBox(x, y, width, height, height == rows and width >= name)
                sheet.toggle(labels[at])
    return labels
