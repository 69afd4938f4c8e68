"""The galaxy in a picture: territories, lanes, planets and fleets, and names where they fit."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Final, NamedTuple

from nineTox.chronicle.picture import signs
from nineTox.chronicle.picture.svg import element, placed, text, text_width
from nineTox.colours import SIDE_COLOURS
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId
from nineTox.rules.model.view import View

_SPACING: Final = 140  # between a planet and its nearest neighbour, for all but the closest few
_TERRITORY: Final = 52
_NAME_SIZE, _NOTE_SIZE = 17, 13
_COVERING: Final = 10  # how much worse it is to cover a sign or a name than a lane

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle, by its middle and its size."""

    x: float
    y: float
    width: float
    height: float

    def overlap(self, other: "Box") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        return max(0, across) * max(0, down)


class Drawing(NamedTuple):
    markup: str
    bounds: Box


def draw_galaxy(view: View) -> Drawing:
    return _Galaxy(view).draw()


def _scaled(points: Sequence[Point]) -> list[Point]:
    """The planets' coordinates in pixels."""
    gaps = sorted(
        min((dist(one, other) for other in points if other != one), default=1) for one in points
    )
    scale = _SPACING / gaps[len(gaps) // 5]
    return [(x * scale, y * scale) for x, y in points]


class _Galaxy:
    def __init__(self, view: View) -> None:
        self._view, self._galaxy = view, view.galaxy
        self._at = _scaled([(each.x, each.y) for each in view.galaxy.worlds])
        self._taken = [Box(*at, 2 * signs.RADIUS + 8, 2 * signs.RADIUS + 8) for at in self._at]
        self._goals = {at: each.side for each in objectives(view) for at in each.places}

    def draw(self) -> Drawing:
        view, planets = self._view, self._galaxy.surfaces
        layers = [
            *map(self._territory, view.teams.sides),
            *map(self._lane, self._galaxy.lane_places),
            *map(self._planet, planets),
            *(self._fleet(place) for place in sorted(view.board.fleets, reverse=True)),
            *map(self._label, planets),
        ]
        boxes = [*self._taken, *(Box(*at, 2 * _TERRITORY, 2 * _TERRITORY) for at in self._at)]
        xs = [box.x + edge * box.width / 2 for box in boxes for edge in (-1, 1)]
        ys = [box.y + edge * box.height / 2 for box in boxes for edge in (-1, 1)]
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        bounds = Box(min(xs) + width / 2, min(ys) + height / 2, width, height)
        return Drawing("\n".join(layers), bounds)

    def _line(self, one: PlanetId, other: PlanetId, /, **style: str | float) -> str:
        (x1, y1), (x2, y2) = self._at[one], self._at[other]
        return element("line", x1=x1, y1=y1, x2=x2, y2=y2, **style)

    def _territory(self, side: int) -> str:
        """A wash of a side's colour round its planets, and along the lanes between them."""
        held, colour = set(self._view.held_by(side)), SIDE_COLOURS[side]
        discs = [
            element("circle", cx=x, cy=y, r=_TERRITORY, fill=colour)
            for x, y in (self._at[planet] for planet in sorted(held))
        ]
        bands = [self._line(*ends) for ends in self._galaxy.lanes if held.issuperset(ends)]
        joined = element("g", *bands, stroke=colour, stroke_width=_TERRITORY)
        return element("g", *discs, joined, opacity=0.13)

    def _lane(self, lane: Place) -> str:
        view, ends = self._view, self._galaxy.ends(lane)
        if lane in view.variety.storms:
            return self._line(*ends, **signs.STORM)
        one, other = (view.planets[end].holder for end in ends)
        if one == other != NEUTRAL:
            return self._line(*ends, stroke=SIDE_COLOURS[one], stroke_width=2, stroke_opacity=0.5)
        return self._line(*ends, stroke=signs.LANE, stroke_width=2)

    def _planet(self, at: PlanetId) -> str:
        view, planet, (x, y) = self._view, self._view.planets[at], self._at[at]
        parts = [
            signs.TAKEN * (planet.taken_in == view.round),
            signs.BLOCKADE * planet.blockaded,
            signs.planet(planet.holder, view.power_at(at)),
        ]
        flashpoint = signs.COMING_FLASHPOINT * (at in view.scoreboard.coming)
        flashpoint = signs.FLASHPOINT if at in view.scoreboard.flashpoints else flashpoint
        for sign, dx in ((signs.CAPITAL * (at in self._galaxy.capitals), -20), (flashpoint, 21)):
            if sign:
                parts.append(placed(dx, -19, sign))
                self._taken.append(Box(x + dx, y - 19, 20, 20))
        return placed(x, y, *parts)

    def _fleet(self, place: Place) -> str:
        """A fleet on its lane, or beside the planet that it orbits."""
        side, power = self._view.board.fleets[place], self._view.power_at(place)
        size = signs.fleet_width(power), signs.FLEET_HEIGHT
        if (planet := self._galaxy.planet_at(place)) is None:
            ends = self._galaxy.ends(place)
            box = self._claim([Box(*self._along(*ends, it), *size) for it in (0.5, 0.4, 0.6)], [])
        else:
            box = self._beside(planet, *size, above=True)
        return placed(box.x, box.y, signs.fleet(side, power))

    def _along(self, one: PlanetId, other: PlanetId, share: float) -> Point:
        (x1, y1), (x2, y2) = self._at[one], self._at[other]
        return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share

    def _label(self, at: PlanetId) -> str:
        rows = [(self._galaxy.name(at), _NAME_SIZE, signs.BRIGHT)]
        rows += [(words, _NOTE_SIZE, colour) for words, colour in self._notes(at)]
        width = max(text_width(words, size) for words, size, _ in rows)
        box = self._beside(at, width, sum(size + 3 for _, size, _ in rows), above=False)
        # It leans to its planet, so that a font that is narrower than thought leaves no gap.
        lean = (box.x > self._at[at][0]) - (box.x < self._at[at][0])
        x, y, lines = box.x - lean * width / 2, box.y - box.height / 2, []
        for words, size, colour in rows:
            lines.append(text(words, x, y + (size + 3) / 2, size, colour))
            y += size + 3
        halo: dict[str, str | float] = {"stroke": signs.GROUND, "stroke_width": 3}
        anchor = ("middle", "start", "end")[lean]
        return element(
            "g", *lines, text_anchor=anchor, paint_order="stroke", stroke_linejoin="round", **halo
        )

    def _notes(self, at: PlanetId) -> Iterator[tuple[str, str]]:
        view, planet = self._view, self._view.planets[at]
        if at in self._goals:
            yield f"objective of {view.side_name(self._goals[at])}", SIDE_COLOURS[self._goals[at]]
        if prize := view.variety.prizes.get(at):
            yield f"prize: {view.ruleset.perks[prize].name}", signs.GOLD
        if planet.work:
            yield planet.work.name.lower(), signs.DIM

    def _beside(self, planet: PlanetId, width: float, height: float, *, above: bool) -> Box:
        """Find room next to a planet, and by choice right above it or right below."""
        (x, y), reach = self._at[planet], signs.RING
        dx, dy = reach + width / 2 + 3, (reach + height / 2) * (-1 if above else 1)
        offsets = [(0, dy), (dx, 0), (-dx, 0), (0, -dy)]
        offsets += [(way * (dx - 12), rise * 0.85) for rise in (dy, -dy) for way in (1, -1)]
        lanes = [
            Box(*self._along(planet, other, step / dist((x, y), self._at[other])), 8, 8)
            for other in self._galaxy.adjoining(planet)
            if self._at[other] != (x, y)
            for step in range(reach, _SPACING, 8)
        ]
        # Close to another planet, it would be taken for that one's.
        others = [
            Box(*at, 2 * _TERRITORY, 2 * _TERRITORY)
            for at in self._at
            if 0 < dist(at, (x, y)) < width + _SPACING
        ]
        choices = [Box(x + dx, y + dy, width, height) for dx, dy in offsets]
        return self._claim(choices, [*lanes, *others])

    def _claim(self, choices: Sequence[Box], shunned: Sequence[Box]) -> Box:
        """Take whichever box covers least of what is drawn or shunned, and in a tie the first."""
        first = choices[0]
        region = Box(first.x, first.y, 4 * first.width + _SPACING, 4 * first.height + _SPACING)
        near = [box for box in self._taken if box.overlap(region)]
        best = min(
            choices,
            key=lambda it: _COVERING * sum(map(it.overlap, near)) + sum(map(it.overlap, shunned)),
        )
        self._taken.append(best)
        return best
