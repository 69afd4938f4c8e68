"""Works out the cells of each planet, lane and label. Nothing that a war changes affects it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count
from math import dist, inf
from statistics import median
from typing import Final

from textual.geometry import Region, clamp

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place
from nineTox.ui.map.label_placement import LabelBox, place_labels
from nineTox.ui.widgets.canvas import Cell, Dots, join_cells, merged

Pitch = tuple[float, float]  # the columns and the rows between neighbouring planets

_MIN_PITCH: Final = (3.6, 1.25)
_MAX_PITCH: Final = (30, 9)
_MIN_ROOM_FOR_BARS: Final = 24  # cells for each planet
_MAX_LAYOUT_SIZE: Final = (900, 300)  # a galaxy with a far outlier is squeezed into this
_LARGE: Final = 80  # planets, beyond which a layout is made quickly and serves every window
_LARGE_PITCH: Final = (16, 5.5)
# A cell is about twice as high as wide. The .0001 keeps every spot off the diagonals.
_ROW_HEIGHT: Final = 2.0001


@dataclass(frozen=True)
class MapLayout:
    """Where a galaxy's planets, lanes and labels are drawn, at one zoom."""

    width: int
    height: int
    spots: dict[Place, Cell]  # where the cursor stands for each planet and each lane
    lanes: dict[Place, Dots]
    web: Dots  # all the lanes together
    labels: dict[Place, LabelBox]  # only for planets with room for a label
    brief: bool = False  # too crowded for bars, so it has names alone

    @cached_property
    def used_rows(self) -> range:
        """The rows from the first to the last that hold a spot or a label."""
        rows = [y for _, y in self.spots.values()]
        rows += [y for label in self.labels.values() for y in (label.y, label.y + label.height - 1)]
        return range(min(rows), max(rows) + 1)

    def spots_in(self, area: Region) -> list[Place]:
        """The planets inside an area, and the lanes that may cross it."""
        left, top, right, bottom = area.corners
        return [
            spot
            for spot, (x0, y0, x1, y1) in self._bounds.items()
            if x0 < right and x1 >= left and y0 < bottom and y1 >= top
        ]

    def step(self, origin: Place, across: int, down: int) -> Place:
        """The nearest spot in the quarter that an arrow points to, else that half, else `origin`.

        Distance is counted along rows and columns. By that measure the nearest spot in a quarter is
        closer than `origin` to every other spot in it, so the arrows lead everywhere.
        """
        x0, y0 = self.spots[origin]
        best = (True, float("inf"), origin)
        for place, (x, y) in self.spots.items():
            dx, dy = x - x0, (y - y0) * _ROW_HEIGHT
            ahead, aside = dx * across + dy * down, abs(dx * down + dy * across)
            if ahead > 0:
                best = min(best, (aside > ahead, ahead + aside, place))
        return best[2]

    def place_at(self, cell: Cell) -> Place | None:
        """What a click on a cell means: a planet or its label, a lane, or whatever is close by."""
        x, y = cell
        for at, label in self.labels.items():
            if 0 <= x - label.x < label.width and 0 <= y - label.y < label.height:
                return at
        distance, nearest = min(
            (abs(x - column) + abs(y - row) * _ROW_HEIGHT, place)
            for place, (column, row) in self.spots.items()
        )
        if distance <= 1:
            return nearest
        on_lane = next((lane for lane, dots in self.lanes.items() if cell in dots), None)
        return nearest if on_lane is None and distance <= 5 else on_lane

    @cached_property
    def _bounds(self) -> dict[Place, tuple[int, int, int, int]]:
        bounds = {spot: (x, y, x, y) for spot, (x, y) in self.spots.items()}
        for lane, dots in self.lanes.items():
            (x0, y0), (x1, y1) = next(iter(dots)), next(reversed(dots))
            bounds[lane] = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        return bounds

    @property
    def whole_labels(self) -> int:
        """How many labels are not shortened in any way."""
        return sum(label.whole for label in self.labels.values())

    @property
    def labels_with_bars(self) -> int:
        return sum(label.height > 1 for label in self.labels.values())


def has_room_for_bars(galaxy: Galaxy, width: int, height: int) -> bool:
    """Whether a far layout in this much room is worth trying with bars."""
    across, down = _fitting_pitch(galaxy, width, height)
    return across * down >= _MIN_ROOM_FOR_BARS


@lru_cache(maxsize=8)
def far_layout(galaxy: Galaxy, width: int, height: int) -> MapLayout:
    """A layout of the whole galaxy in this much room, unless its planets would then overlap.

    On a crowded map the bars are dropped, and then all names but the capitals'.
    """
    bare = _bare_layout(galaxy, _fitting_pitch(galaxy, width, height), (width, height))
    if has_room_for_bars(galaxy, width, height):
        layout = _labelled(galaxy, bare, rows=2)
        if layout.whole_labels >= 0.75 * len(galaxy.worlds):
            return layout
    layout = _labelled(galaxy, bare, rows=1)
    if layout.whole_labels >= 0.6 * len(galaxy.worlds):
        return layout
    return _labelled(galaxy, bare, rows=1, named=galaxy.capitals)


def near_layout(galaxy: Galaxy, width: int, height: int) -> MapLayout:
    """A layout at a larger scale, at which every planet has its bars and few names are cut."""
    if len(galaxy.worlds) > _LARGE:
        return _large_layout(galaxy)
    return _fitted_near_layout(galaxy, width, height)


@lru_cache(maxsize=1)
def _large_layout(galaxy: Galaxy) -> MapLayout:
    return _labelled(galaxy, _bare_layout(galaxy, _LARGE_PITCH, (0, 0), 10, 2), rows=2)


@lru_cache(maxsize=8)
def _fitted_near_layout(galaxy: Galaxy, width: int, height: int) -> MapLayout:
    across, down = _fitting_pitch(galaxy, width, height)
    across, down = (
        max(clamp(width / 7, 11, 18), 1.35 * across),
        max(clamp(height / 6, 4.5, 6), 1.35 * down),
    )
    planets = len(galaxy.worlds)
    for stretch in (1, 1.25, 1.5, 1.9):
        bare = _bare_layout(galaxy, (across * stretch, down * stretch), (width, height), 10, 2)
        layout = _labelled(galaxy, bare, rows=2)
        if layout.whole_labels >= 0.96 * planets and layout.labels_with_bars == planets:
            break
    return layout


def _labelled(galaxy: Galaxy, bare: MapLayout, rows: int, named: Iterable[Place] = ()) -> MapLayout:
    bounds = (bare.width, bare.height)
    named, quick = named or galaxy.surfaces, len(galaxy.worlds) > _LARGE
    labels = place_labels(galaxy, named, bare.spots, bare.web, bounds, rows, quick=quick)
    return replace(bare, labels=labels, brief=rows == 1)


@lru_cache(maxsize=1)
def _positions(galaxy: Galaxy) -> list[tuple[float, float]]:
    """Each planet's offset from the top left, in units of the median gap between neighbours."""
    points = [(world.x, world.y) for world in galaxy.worlds]
    sample = points[:: 1 + len(points) // 40]
    gaps = [
        min((dist(one, other) for other in points if other != one), default=1) for one in sample
    ]
    usual, left, top = median(gaps), min(x for x, _ in points), min(y for _, y in points)
    return [((x - left) / usual, (y - top) / usual) for x, y in points]


def _extent(points: list[tuple[float, float]]) -> tuple[float, float]:
    return max(x for x, _ in points) or 0.01, max(y for _, y in points) or 0.01


def _fitting_pitch(galaxy: Galaxy, width: int, height: int) -> Pitch:
    across, down = _extent(_positions(galaxy))
    margins = (min(11, width // 14) * 2 + 1, min(3, height // 12) * 2 + 1)
    columns = clamp((width - margins[0]) / across, _MIN_PITCH[0], _MAX_PITCH[0])
    most_rows = clamp(height / 2.5, 5, _MAX_PITCH[1])
    return columns, clamp((height - margins[1]) / down, _MIN_PITCH[1], most_rows)


def _bare_layout(
    galaxy: Galaxy, pitch: Pitch, room: Cell, margin_x: int = 1, margin_y: int = 0
) -> MapLayout:
    """A layout without labels, centred in `room`, with at least the given margins."""
    points = _positions(galaxy)
    across, down = _extent(points)
    columns = min(pitch[0], _MAX_LAYOUT_SIZE[0] / across)
    rows = min(pitch[1], _MAX_LAYOUT_SIZE[1] / down)
    wide, high = round(across * columns) + 1, round(down * rows) + 1
    left, top = max(margin_x, (room[0] - wide) // 2), max(margin_y, (room[1] - high) // 2)

    spots: dict[Place, Cell] = {}
    taken: set[Cell] = set()
    for index, (x, y) in enumerate(points):
        wanted = (left + round(x * columns), top + round(y * rows))
        spots[index] = next(cell for cell in _around(wanted) if taken.isdisjoint(_core(cell)))
        taken.update(_core(spots[index]))
    lanes = {
        lane: join_cells(spots[one], spots[other])
        for lane, (one, other) in zip(galaxy.lane_places, galaxy.lanes, strict=True)
    }
    web = merged(lanes.values())
    for lane, dots in lanes.items():
        spots[lane] = _anchor(dots, web, taken)
        taken.add(spots[lane])

    width = max(room[0], max(x for x, _ in spots.values()) + margin_x + 1)
    height = max(room[1], max(y for _, y in spots.values()) + margin_y + 1)
    return MapLayout(width, height, spots, lanes, web, {})


def _core(cell: Cell) -> list[Cell]:
    """The cells of a planet's glyph and of the one on each side, which show its orbit."""
    return [(cell[0] + step, cell[1]) for step in (-1, 0, 1)]


def _around(cell: Cell) -> Iterator[Cell]:
    """A cell, then ever wider rings round it."""
    x, y = cell
    for ring in count():
        steps = [
            (dx, dy)
            for dy in range(-(ring // 2), ring // 2 + 1)
            for dx in {ring - 2 * abs(dy), 2 * abs(dy) - ring}
        ]
        yield from ((x + dx, y + dy) for dx, dy in sorted(steps) if x + dx >= 1 and y + dy >= 0)


def _anchor(dots: Dots, web: Dots, taken: set[Cell]) -> Cell:
    """A free cell near the middle of a lane, and off any crossing."""
    cells = list(dots)
    best, least = None, inf
    for distance, index in _from_the_middle(len(cells)):
        if distance >= least:
            break
        cell = cells[index]
        if cell not in taken and (cost := distance + 3 * (web[cell] != dots[cell])) < least:
            best, least = cell, cost
    return best or next(cell for cell in _around(cells[len(cells) // 2]) if cell not in taken)


@lru_cache(maxsize=256)
def _from_the_middle(length: int) -> list[tuple[float, int]]:
    return sorted((abs(index - (length - 1) / 2), index) for index in range(length))
