"""Works out the cells of each planet and lane. Nothing that a war changes affects it.

A planet is a plate: one line that holds its owner, name, signs and garrison. The line above the
plate's middle is kept for its fleet, and no other plate touches that. So no figure is in doubt.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import dist, inf
from statistics import median
from typing import Final, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, clamp

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.ui.widgets.canvas import Cell, Dots, join_cells, merged

Pitch = tuple[float, float]  # the columns and the rows between neighbouring planets

TAG_WIDTH: Final = 7
_GAP: Final = 3  # columns between two plates
_MAX_PITCH: Final = (34, 7)
_NEAR_PITCH: Final = (16, 4.5)
_MAX_LAYOUT_SIZE: Final = (900, 300)  # a galaxy with a far outlier is squeezed into this
_LARGE: Final = 80  # planets, beyond which a layout is made quickly and serves every window
_LARGE_PITCH: Final = (22, 5.5)
_MAX_SHIFT: Final = 10  # columns that a plate may be moved to make a galaxy fit
_LANE_COST: Final = 0.7  # in columns of shift, for each cell of others' lanes that a plate hides
# A cell is about twice as high as wide. The .0001 keeps every spot off the diagonals.
_ROW_HEIGHT: Final = 2.0001


class Detail(NamedTuple):
    """The most letters of a name that a plate has room for, and its room for signs and figures."""

    letters: int
    figures: int

    def width(self, galaxy: Galaxy, planet: PlanetId) -> int:
        name = min(cell_len(galaxy.worlds[planet].name), self.letters)
        return 1 + (planet in galaxy.capitals) + name + self.figures if self.figures else 1


# From the fullest. The last is an outline: each planet is its owner's glyph alone.
_DETAILS: Final = tuple(
    Detail(*each) for each in ((20, 8), (9, 6), (7, 5), (5, 4), (3, 4), (0, 4), (0, 0))
)
_READABLE: Final = Detail(7, 5)


@dataclass(frozen=True)
class MapLayout:
    """Where a galaxy's planets and lanes are drawn, at one zoom."""

    galaxy: Galaxy
    width: int
    height: int
    detail: Detail
    plates: dict[PlanetId, Region]

    def tag(self, planet: PlanetId) -> Region:
        """The cells that are kept for the fleet above a planet."""
        x, y = _middle(self.plates[planet])
        return Region(x - TAG_WIDTH // 2, y - 1, TAG_WIDTH, bool(self.detail.figures))

    @cached_property
    def lanes(self) -> dict[Place, Dots]:
        ends = zip(self.galaxy.lane_places, self.galaxy.lanes, strict=True)
        return {lane: _join(self.plates[one], self.plates[other]) for lane, (one, other) in ends}

    @cached_property
    def web(self) -> Dots:
        """All the lanes together."""
        return merged(self.lanes.values())

    @cached_property
    def kept(self) -> dict[Cell, PlanetId]:
        """The cells of each plate, with one to each side, and of its fleet's tag."""
        return {
            (x, area.y): planet
            for planet, plate in self.plates.items()
            for area in (plate.grow((0, 1, 0, 1)), self.tag(planet))
            for x in area.column_range
            if area
        }

    @cached_property
    def spots(self) -> dict[Place, Cell]:
        """Where the cursor stands for each planet and each lane."""
        spots = {planet: _middle(plate) for planet, plate in self.plates.items()}
        taken = set(self.kept)
        for lane, dots in self.lanes.items():
            spots[lane] = self._anchor(dots, taken)
            taken.add(spots[lane])
        return spots

    def _anchor(self, dots: Dots, taken: set[Cell]) -> Cell:
        """A free cell near the middle of what shows of a lane, and off any crossing."""
        if free := [cell for cell in dots if cell not in taken]:
            alone = [cell for cell in free if self.web[cell] == dots[cell]] or free
            return alone[len(alone) // 2]
        x, y = list(dots)[len(dots) // 2]
        around = ((x + across, y + down) for _, across, down in _shifts())
        return next(cell for cell in around if cell not in taken and min(cell) >= 0)

    def used_rows(self, orbited: Iterable[PlanetId]) -> range:
        """The rows from the first to the last that hold a planet, or a fleet above these."""
        tags = [self.plates[planet].y - 1 for planet in orbited if self.detail.figures]
        return range(min([self._plate_rows.start, *tags]), self._plate_rows.stop)

    @cached_property
    def _plate_rows(self) -> range:
        rows = [plate.y for plate in self.plates.values()]
        return range(min(rows), max(rows) + 1)

    def spots_in(self, area: Region) -> list[Place]:
        """The planets inside an area, and the lanes that may cross it."""
        left, top, right, bottom = area.corners
        return [
            spot
            for spot, (x0, y0, x1, y1) in self._bounds.items()
            if x0 < right and x1 >= left and y0 < bottom and y1 >= top
        ]

    @cached_property
    def _bounds(self) -> dict[Place, tuple[int, int, int, int]]:
        bounds = {planet: plate.corners for planet, plate in self.plates.items()}
        for lane, dots in self.lanes.items():
            (x0, y0), (x1, y1) = next(iter(dots)), next(reversed(dots))
            bounds[lane] = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        return bounds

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
        """What a click on a cell means: a planet or its fleet, a lane, or whatever is close by."""
        if cell in self.kept:
            return self.kept[cell]
        distance, nearest = min(
            (abs(cell[0] - column) + abs(cell[1] - row) * _ROW_HEIGHT, place)
            for place, (column, row) in self.spots.items()
        )
        on_lane = next((lane for lane, dots in self.lanes.items() if cell in dots), None)
        return nearest if distance <= (5 if on_lane is None else 2) else on_lane


def _middle(plate: Region) -> Cell:
    return plate.x + plate.width // 2, plate.y


def _join(one: Region, other: Region) -> Dots:
    """A line between two plates' middles, or their ends if it would run along beneath them."""
    if abs(one.y - other.y) > 1:
        return join_cells(_middle(one), _middle(other))
    start, end = clamp(other.x, one.x, one.right - 1), clamp(one.x, other.x, other.right - 1)
    return join_cells((start, one.y), (end, other.y))


def fitted_layout(galaxy: Galaxy, width: int, height: int) -> MapLayout | None:
    """A layout of the whole galaxy in this much room, if one has readable names."""
    found = (_fit(galaxy, each, width, height) for each in _DETAILS if each >= _READABLE)
    return next(filter(None, found), None)


@lru_cache(maxsize=8)
def far_layout(galaxy: Galaxy, width: int, height: int) -> MapLayout:
    """A layout of the whole galaxy, in as much detail as fits. An outline may overflow the room."""
    outline = _DETAILS[-1]
    found = (_fit(galaxy, detail, width, height) for detail in _DETAILS)
    across, down = _fitting_pitch(galaxy, outline, width, height)
    pitch = (max(across, 4), max(down, 1.25))
    return next(filter(None, found), None) or _spread(galaxy, outline, pitch, width, height)


def near_layout(galaxy: Galaxy, width: int, height: int) -> MapLayout:
    """A layout in full detail, at a larger scale."""
    if len(galaxy.worlds) > _LARGE:
        return _spread(galaxy, _DETAILS[0], _LARGE_PITCH, 0, 0)
    across, down = _fitting_pitch(galaxy, _DETAILS[0], width, height)
    pitch = (max(_NEAR_PITCH[0], 1.35 * across), max(_NEAR_PITCH[1], 1.35 * down))
    return _spread(galaxy, _DETAILS[0], pitch, width, height)


@lru_cache(maxsize=32)
def _fit(galaxy: Galaxy, detail: Detail, width: int, height: int) -> MapLayout | None:
    """A layout that fills the room, unless its plates would be far from their true places."""
    rows = 2 if detail.figures else 1
    needed = sum(detail.width(galaxy, planet) + _GAP for planet in galaxy.surfaces) * rows
    if needed > 0.6 * width * height:
        return None
    wanted = _wanted(galaxy, detail, _fitting_pitch(galaxy, detail, width, height), width, height)
    plates = _place(galaxy, detail, wanted, Region(1, 0, width - 2, height), _MAX_SHIFT)
    return MapLayout(galaxy, width, height, detail, plates) if plates else None


@lru_cache(maxsize=8)
def _spread(galaxy: Galaxy, detail: Detail, pitch: Pitch, width: int, height: int) -> MapLayout:
    """A layout at a pitch, as large as it needs to be and no smaller than the room."""
    across, down = _extent(galaxy)
    pitch = min(pitch[0], _MAX_LAYOUT_SIZE[0] / across), min(pitch[1], _MAX_LAYOUT_SIZE[1] / down)
    wanted = _wanted(galaxy, detail, pitch, width, height)
    plates = _place(galaxy, detail, wanted, Region(2, 0, 10_000, 10_000), inf)
    width = max(width, *(plate.right + 2 for plate in plates.values()))
    height = max(height, *(plate.bottom for plate in plates.values()))
    return MapLayout(galaxy, width, height, detail, plates)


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


def _extent(galaxy: Galaxy) -> tuple[float, float]:
    points = _positions(galaxy)
    return max(x for x, _ in points) or 0.01, max(y for _, y in points) or 0.01


def _usual_width(galaxy: Galaxy, detail: Detail) -> int:
    return int(median(detail.width(galaxy, planet) for planet in galaxy.surfaces[:40]))


def _fitting_pitch(galaxy: Galaxy, detail: Detail, width: int, height: int) -> Pitch:
    across, down = _extent(galaxy)
    columns, rows = width - _usual_width(galaxy, detail) - 4, height - 1 - bool(detail.figures)
    return clamp(columns / across, 0, _MAX_PITCH[0]), clamp(rows / down, 0, _MAX_PITCH[1])


def _wanted(galaxy: Galaxy, detail: Detail, pitch: Pitch, width: int, height: int) -> list[Cell]:
    """Each planet's true cell at a pitch, with a small galaxy centred in the room."""
    (across, down), tags = _extent(galaxy), bool(detail.figures)
    left = max(_usual_width(galaxy, detail) / 2 + 2, (width - across * pitch[0]) / 2)
    top = max(tags, int((height + tags - 1 - down * pitch[1]) / 2))
    return [(int(left + x * pitch[0]), top + round(y * pitch[1])) for x, y in _positions(galaxy)]


def _shifts() -> Iterator[tuple[float, int, int]]:
    """Every move from a cell, with its cost, the least first."""
    ring = 0
    while True:
        yield from _ring(ring)
        ring += 1


@cache
def _ring(cost: int) -> list[tuple[float, int, int]]:
    downs = range(-(cost // 2), cost // 2 + 1)
    return [(cost, x, y) for y in downs for x in sorted({cost - 2 * abs(y), 2 * abs(y) - cost})]


def _span(x: int, width: int, margin: int = 0) -> int:
    """A bit mask of some columns, and of a margin on each side."""
    x, bits = x - margin, (1 << width + 2 * margin) - 1
    return bits << x if x >= 0 else bits >> -x


def _place(
    galaxy: Galaxy, detail: Detail, wanted: list[Cell], room: Region, most: float
) -> dict[PlanetId, Region]:
    """Put each plate near its wanted cell, or give none if one must be shifted more than `most`.

    The rows of `barred` and `used` are bit masks: where no plate may go, and where plates are.
    """
    barred: defaultdict[int, int] = defaultdict(int)
    used: defaultdict[int, int] = defaultdict(int)
    tags, gap = bool(detail.figures), _GAP if detail.figures else 2
    lanes = _lanes_by_row(galaxy, wanted) if tags and len(wanted) <= _LARGE else {}
    plates = {}
    for planet in sorted(galaxy.surfaces, key=lambda each: wanted[each][::-1]):
        width, best, least = detail.width(galaxy, planet), None, inf
        overhang = max(0, TAG_WIDTH // 2 - width // 2) * tags
        first, last = room.x + overhang, room.right - width - overhang
        x0, y0 = clamp(wanted[planet][0] - width // 2, first, last), wanted[planet][1]
        for cost, across, down in _shifts():
            if cost >= least or cost > most:
                break
            x, y = x0 + across, y0 + down
            if not (first <= x <= last and tags <= y < room.bottom):
                continue
            plate, padded = _span(x, width), _span(x, width, gap)
            left = x + width // 2 - TAG_WIDTH // 2
            # What stays clear of other plates in the tag's row, and in the row above that.
            beside, over = _span(left, TAG_WIDTH, _GAP) | padded, _span(left, TAG_WIDTH, 1)
            if barred[y] & plate or (tags and (used[y - 1] & beside or used[y - 2] & over)):
                continue
            hidden = (mask & plate for ends, mask in lanes.get(y, ()) if planet not in ends)
            if (cost := cost + _LANE_COST * sum(map(int.bit_count, hidden))) < least:
                best, least = (x, y, plate, padded, beside, over), cost
        if best is None:
            return {}
        x, y, plate, padded, beside, over = best
        plates[planet] = Region(x, y, width, 1)
        used[y] |= plate
        barred[y] |= padded
        barred[y - 1] |= beside * tags
        barred[y - 2] |= over * tags
    return dict(sorted(plates.items()))


def _lanes_by_row(galaxy: Galaxy, cells: list[Cell]) -> dict[int, list[tuple[Cell, int]]]:
    """For each row, the ends of every lane that crosses it, and a bit mask of where it does."""
    rows: defaultdict[int, defaultdict[Cell, int]] = defaultdict(lambda: defaultdict(int))
    for ends in galaxy.lanes:
        for x, y in join_cells(cells[ends[0]], cells[ends[1]]):
            rows[y][ends] |= 1 << x
    return {y: list(masks.items()) for y, masks in rows.items()}
