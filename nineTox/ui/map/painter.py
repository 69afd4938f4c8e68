"""Paints a position onto a map layout: lanes, planets, fleets and the cursor."""

from collections.abc import Iterable, Iterator
from math import atan2, pi
from typing import Final

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.ui.map import symbols
from nineTox.ui.map.layout import MapLayout
from nineTox.ui.map.overlays import Highlights, OverlayContent
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.widgets.canvas import Canvas
from nineTox.ui.widgets.rows import Row, Run, width_of

_ARROWS: Final = "→↘↓↙←↖↑↗"
_CURSOR: Final = "bold reverse $foreground"  # the accent is too like one side's colour
_ROUTE: Final = "bold $foreground"
_LEAST_LETTERS: Final = 3  # of a name, before any of its signs give way
_GAP: Final = (" ", "")
_SCROLL_ROOM: Final = (4, 12, 4, 12)  # painted beyond the window, so that a drag seldom repaints
_FLASH: Final = "bold reverse $warning"


class Painting:
    """A painted area of a map. It is made once, and `layers` adds the cursor and the highlights."""

    def __init__(
        self, layout: MapLayout, view: View, content: OverlayContent, window: Region
    ) -> None:
        self._area = window.grow(_SCROLL_ROOM)
        self._layout, self._view, self._content = layout, view, content
        self._lanes, self._text = Canvas(), Canvas()
        self._lines: dict[Place, Region] = {}  # what the cursor lights at each spot
        self._tags: list[Region] = []  # of the fleets above planets
        self._commander_places = {officer.place for officer in view.officers}
        self._objectives = {at: each.side for each in objectives(view) for at in each.places}
        spots = sorted(layout.spots_in(self._area))
        for spot in spots:
            (self._paint_planet if spot in layout.plates else self._paint_lane)(spot)

    def covers(self, layout: MapLayout, window: Region) -> bool:
        """Whether this painting can fill a window on a layout."""
        return layout is self._layout and self._area.contains_region(window)

    def layers(
        self, cursor: Place, highlights: Highlights, window: Region
    ) -> tuple[list[Canvas], set[int]]:
        """The layers from the bottom up, and the rows that hold the cursor or a highlight."""
        under, over = Canvas(), Canvas()
        galaxy, layout, battle = self._view.galaxy, self._layout, self._view.battle
        for lane, towards in self._legs(highlights.route):
            self._plot_lane(under, lane, _ROUTE)
            under.write(*layout.spots[lane], [(self._arrow(lane, towards), _ROUTE)])
        for place in {*highlights.flash, *([battle.place] if battle else [])}:
            self._highlight(under, over, spot_of(galaxy, place), _FLASH, "**")
        self._highlight(under, over, cursor, _CURSOR, "[]")
        return [self._lanes, under, self._text, over, self._cuts(window)], {*under.rows, *over.rows}

    def _cuts(self, window: Region) -> Canvas:
        """A layer that hides the figures of lines that a window cuts, lest they be misread."""
        cuts = Canvas()
        for line in (*self._lines.values(), *self._tags):
            for edge, beyond in ((window.x, window.x - 1), (window.right - 1, window.right)):
                if edge in line.column_range and beyond in line.column_range:
                    for x in line.column_range:
                        if (self._text.at(x, line.y) or _GAP)[0].isdigit():
                            cuts.write(x, line.y, [_GAP])
                    cuts.write(edge, line.y, [("…", "$dim")])
        return cuts

    def _dim_unless_lit(self, spot: Place, row: Iterable[Run]) -> Row:
        if self._content.lit is None or spot in self._content.lit:
            return tuple(row)
        return tuple((words, style and f"dim {style.replace('bold', '')}") for words, style in row)

    def _plot_lane(self, canvas: Canvas, lane: Place, style: str) -> None:
        web = self._layout.web
        canvas.plot({cell: web[cell] for cell in self._layout.lanes[lane]}, style)

    def _arrow(self, lane: Place, towards: PlanetId) -> str:
        one, other = self._view.galaxy.ends(lane)
        (x0, y0), (x1, y1) = (self._layout.spots[at] for at in (one + other - towards, towards))
        return _ARROWS[round(atan2(2 * (y1 - y0), x1 - x0) / (pi / 4)) % len(_ARROWS)]

    def _paint_lane(self, lane: Place) -> None:
        view, content, spot = self._view, self._content, self._layout.spots[lane]
        holders = {view.planets[end].holder for end in view.galaxy.ends(lane)}
        if lane in view.board.fleets:
            style = f"bold {side_style(view.board.fleets[lane])}"
        elif content.lit is not None or lane in content.lanes:
            style = content.lanes.get(lane, "dim $dim")
        elif lane in view.variety.storms:
            style = "$storm"
        elif len(holders) == 1 and NEUTRAL not in holders:
            style = f"dim {side_style(*holders)}"
        else:
            style = "$dim"
        self._plot_lane(self._lanes, lane, style)
        if lane in view.board.fleets:
            self._paint_lane_fleet(lane)
            return
        if lane in content.arrows:
            self._lanes.write(*spot, [(self._arrow(lane, content.arrows[lane]), style)])
        elif lane in content.signs:
            self._lanes.write(*spot, [content.signs[lane]])
        if storm := symbols.storm_sign(view.variety, lane):
            x, y = spot
            self._lanes.write(x + (lane in content.arrows or lane in content.signs), y, [storm])

    def _paint_planet(self, planet: PlanetId) -> None:
        view, layout, orbit = self._view, self._layout, self._view.galaxy.orbit(planet)
        plate, sign = layout.plates[planet], self._content.signs.get(planet)
        if layout.detail.figures:
            row = self._plate_row(planet, plate.width)
            x = plate.x + min(2, (plate.width - width_of(row)) // 2)
            if orbit in view.board.fleets:
                tag = self._fleet_tag(orbit)
                left = layout.spots[planet][0] - width_of(tag) // 2
                self._tags.append(Region(left, plate.y - 1, width_of(tag), 1))
                self._text.write(left, plate.y - 1, self._dim_unless_lit(planet, tag))
            self._text.write(x - 1, plate.y, [_GAP] * (width_of(row) + 2))
        else:
            row, x = self._plate_row(planet, 1)[:1], plate.x
            if orbit in view.board.fleets:
                left_end, *_, right_end = self._fleet_tag(orbit)
                self._text.write(x - 1, plate.y, [left_end, _GAP, right_end])
        row = (sign, *row) if sign else row
        self._lines[planet] = Region(x - bool(sign), plate.y, width_of(row), 1)
        self._text.write(x - bool(sign), plate.y, self._dim_unless_lit(planet, row))

    def _plate_row(self, planet_id: PlanetId, width: int) -> Row:
        """A planet's line. What gives way is the landed marines' own figure, name, then signs."""
        view, planet = self._view, self._view.planets[planet_id]
        colour, star = side_style(planet.holder), planet_id in view.galaxy.capitals
        head = (side_glyph(planet.holder) + symbols.CAPITAL * star, f"bold {colour}")
        if not self._layout.detail.figures:
            sign = symbols.OBJECTIVE * (planet_id in self._objectives) or symbols.CAPITAL * star
            return ((sign or head[0], head[1]),)
        name, signs = view.galaxy.worlds[planet_id].name, self._signs(planet_id)
        room, letters = width - len(head[0]) - 1, min(cell_len(name), self._layout.detail.letters)
        forms = symbols.garrison_forms(view.bars.get(planet_id))
        if note := self._content.notes.get(planet_id):
            forms = [(note,), *forms][: 1 if width_of([note]) <= room else None]
        roomy = (each for each in forms if width_of(each) + len(signs) + letters <= room)
        figure = next(roomy, forms[-1])
        room -= width_of(figure)
        signs = signs[: max(planet_id in self._objectives, room - min(letters, _LEAST_LETTERS))]
        if cell_len(name) > (letters := max(0, room - len(signs))):
            name = set_cell_size(name, letters)
        style = f"bold {colour}" if star else colour
        if planet.drained >= max(1, planet.population):
            style = f"dim strike {colour}"
        return head, (name, style), *signs, _GAP, *figure

    def _signs(self, planet_id: PlanetId) -> list[Run]:
        """The signs after a planet's name, the weightiest first."""
        view, planet = self._view, self._view.planets[planet_id]
        goal = self._objectives.get(planet_id, NEUTRAL)
        signs = (
            (symbols.OBJECTIVE * (goal != NEUTRAL), f"bold reverse {side_style(goal)}"),
            (symbols.FLASHPOINT * (planet_id in view.scoreboard.flashpoints), "bold $accent"),
            (symbols.COMING * (planet_id in view.scoreboard.coming), "$accent"),
            (symbols.PRIZE * (planet_id in view.variety.prizes), "bold $accent"),
            (symbols.work_sign(planet), side_style(planet.holder) if planet.work else "$dim"),
            (symbols.COMMANDER * (planet_id in self._commander_places), side_style(planet.holder)),
        )
        return [sign for sign in signs if sign[0]]

    def _fleet_tag(self, place: Place) -> Row:
        view, side = self._view, self._view.board.fleets[place]
        planet, note = view.galaxy.planet_at(place), self._content.notes.get(place)
        abroad = planet is None or side != view.planets[planet].holder
        ends = symbols.CLOSED * 2 if planet is None else "()"
        if planet is not None and view.planets[planet].blockaded:
            ends = symbols.BLOCKADE * 2
        tag = symbols.fleet_tag(
            ends,
            side,
            view.bars[place].marine,
            led=place in self._commander_places,
            abroad=abroad,
            token=place in view.board.tokens,
        )
        return (tag[0], note, tag[-1]) if note else tag

    def _paint_lane_fleet(self, lane: Place) -> None:
        """Paint a fleet on its lane's spot, or its glyph alone where there is no room."""
        (x, y), kept = self._layout.spots[lane], self._layout.kept
        sign = self._content.signs.get(lane) or symbols.storm_sign(self._view.variety, lane)
        *tag, _ = self._fleet_tag(lane)
        whole = (sign, *tag) if sign else tuple(tag)
        bare = (side_glyph(self._view.board.fleets[lane]), tag[0][1])
        row: Row = (bare,)
        width = width_of(whole)
        for left in sorted(range(x - width + 1, x + 1), key=lambda at: abs(at + width // 2 - x)):
            free = not any((column, y) in kept for column in range(left, left + width))
            if free and left >= 0 and self._text.is_free(left - 1, y, width + 2):
                row, x = whole, left
                break
        self._lines[lane] = Region(x, y, width_of(row), 1)
        self._text.write(x, y, self._dim_unless_lit(lane, row))

    def _legs(self, route: tuple[Place, ...]) -> Iterator[tuple[Place, PlanetId]]:
        """A route's lanes, each with the end that it heads for."""
        galaxy = self._view.galaxy
        for index, place in enumerate(route):
            if place in galaxy.lane_places and len(route) > 1:
                one, other = galaxy.ends(place)
                if index:
                    yield place, other if spot_of(galaxy, route[index - 1]) == one else one
                else:
                    yield place, spot_of(galaxy, route[1])

    def _highlight(
        self, under: Canvas, over: Canvas, spot: Place, style: str, brackets: str
    ) -> None:
        """Light a planet's line, or a lane, and bracket it where that hides nothing."""
        x, y = self._layout.spots[spot]
        line = self._lines.get(spot, Region(x, y, 1, 1))
        if spot in self._layout.lanes:
            self._plot_lane(under, spot, style.replace("reverse", ""))
        for column in line.column_range:
            words, _ = self._text.at(column, y) or (symbols.LANE_TARGET, "")
            over.rows.setdefault(y, {})[column] = (words, style)
        for column, bracket in zip((line.x - 1, line.right), brackets, strict=True):
            if self._text.at(column, y) in (None, _GAP):
                over.write(column, y, [(bracket, style)])
