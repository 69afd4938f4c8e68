"""Paints a position onto a map layout: lanes, planets, labels, fleets and the cursor."""

from collections.abc import Iterable, Iterator
from math import atan2, inf, pi
from typing import Final

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.ui.map import symbols
from nineTox.ui.map.label_placement import (
    LabelBox,
    TagPosition,
    lane_tag_positions,
    orbit_tag_positions,
)
from nineTox.ui.map.layout import MapLayout
from nineTox.ui.map.overlays import Highlights, OverlayContent
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.widgets.canvas import Canvas, Cell
from nineTox.ui.widgets.rows import Row, Run, width_of

_ARROWS: Final = "→↘↓↙←↖↑↗"
_CURSOR: Final = "bold reverse $foreground"  # the accent is too like one side's colour
_ROUTE: Final = "bold $foreground"
_MAX_BAR_LENGTH: Final = 5
_SAMPLE: Final = 40
_GAP: Final = (" ", "")
_SCROLL_ROOM: Final = (4, 12, 4, 12)  # painted beyond the window, so that a drag seldom repaints
_LABEL_ROOM: Final = (4, 24, 4, 24)  # how far from its planet a label or a tag may reach
_FLASH: Final = "bold reverse $warning"


class Painting:
    """A painted area of a map. It is made once, and `layers` adds the cursor and the highlights."""

    def __init__(
        self, layout: MapLayout, view: View, content: OverlayContent, window: Region
    ) -> None:
        self._area = window.grow(_SCROLL_ROOM)
        self._layout, self._view, self._content = layout, view, content
        self._lanes, self._text = Canvas(), Canvas()
        self._names: dict[Place, tuple[int, int, int]] = {}  # each name's x, y and width
        self._commander_places = {officer.place for officer in view.officers}
        self._strongest = max((bars.power for bars in view.bars.values()), default=1)
        self._longest_bar = self._bar_scale()
        self._anchors = {layout.spots[lane] for lane in layout.lanes}
        spots = set(layout.spots_in(self._area.grow(_LABEL_ROOM)))
        planets = sorted(spots.intersection(view.galaxy.surfaces))
        fleets = [place for place in view.board.fleets if spot_of(view.galaxy, place) in spots]
        for lane in sorted(spots.intersection(layout.lanes)):
            self._paint_lane(lane)
        for planet in planets:
            self._paint_planet(planet)
        for planet in planets:
            self._paint_badges(planet)
        # Tags take what room the labels leave, and those with a sign choose first.
        for place in sorted(fleets, key=lambda place: not self._fleet_sign(place)):
            self._paint_fleet(place)
        for planet in () if layout.brief else planets:
            self._paint_detached_bars(planet)

    def covers(self, layout: MapLayout, window: Region) -> bool:
        """Whether this painting can fill a window on a layout."""
        return layout is self._layout and self._area.contains_region(window)

    def layers(self, cursor: Place, highlights: Highlights) -> tuple[list[Canvas], set[int]]:
        """The layers from the bottom up, and the rows that hold the cursor or a highlight."""
        under, over = Canvas(), Canvas()
        galaxy, layout, battle = self._view.galaxy, self._layout, self._view.battle
        for lane, towards in self._legs(highlights.route):
            self._plot_lane(under, lane, _ROUTE)
            under.write(*layout.spots[lane], [(self._arrow(lane, towards), _ROUTE)])
        for place in {*highlights.flash, *([battle.place] if battle else [])}:
            self._highlight(under, over, spot_of(galaxy, place), _FLASH, "**")
        self._highlight(under, over, cursor, _CURSOR, "[]")
        return [self._lanes, under, self._text, over], {*under.rows, *over.rows}

    def _bar_scale(self) -> int:
        """The map's longest bar: the greatest length that nearly every label has room for."""
        bars, labels = self._view.bars, self._layout.labels
        sample = [place for place in labels if place in bars][:_SAMPLE]
        rooms = [(bars[place], labels[place].width) for place in sample]
        for longest in range(_MAX_BAR_LENGTH, 2, -1):
            cramped = sum(
                width_of(symbols.power_row(each, self._strongest, longest)) > room
                for each, room in rooms
            )
            if cramped <= len(rooms) // 8:
                break
        return longest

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
            style = "$warning"
        elif len(holders) == 1 and NEUTRAL not in holders:
            style = f"dim {side_style(*holders)}"
        else:
            style = "$dim"
        self._plot_lane(self._lanes, lane, style)
        if lane in view.board.fleets:
            return
        if lane in content.arrows:
            self._lanes.write(*spot, [(self._arrow(lane, content.arrows[lane]), style)])
        elif lane in content.signs:
            self._lanes.write(*spot, [content.signs[lane]])
        if storm := symbols.storm_sign(view.variety, lane):
            x, y = spot
            self._lanes.write(x + (lane in content.arrows or lane in content.signs), y, [storm])

    def _fleet_sign(self, place: Place) -> str:
        """The sign for an interdicting, blockading or visiting fleet; "" above its own planet."""
        view = self._view
        planet = view.galaxy.planet_at(place)
        if planet is None:
            return symbols.INTERDICTION
        if view.board.fleets[place] == view.planets[planet].holder:
            return ""
        return symbols.BLOCKADE if view.planets[planet].blockaded else "»"

    def _paint_planet(self, planet: PlanetId) -> None:
        view = self._view
        holder, orbit = view.planets[planet].holder, view.galaxy.orbit(planet)
        left = right = _GAP
        if orbit in view.board.fleets:
            sign, style = self._fleet_sign(orbit), f"bold {side_style(view.board.fleets[orbit])}"
            pair = {"": "()", "»": "»«"}.get(sign, sign * 2)
            style = f"reverse {style}" if sign else style
            left, right = (pair[0], style), (pair[1], style)
        x, y = self._layout.spots[planet]
        glyph = (side_glyph(holder), f"bold {side_style(holder)}")
        self._text.write(x - 1, y, self._dim_unless_lit(planet, (left, glyph, right)))
        if label := self._layout.labels.get(planet):
            self._paint_label(planet, label)

    def _paint_label(self, planet: PlanetId, label: LabelBox) -> None:
        x, y = self._layout.spots[planet]
        rows = [self._name_row(planet, label.width)]
        if label.height > 1 and (below := self._second_row(planet, label.width)):
            rows.append(below)
        # The text stays next to its planet, whichever side the label's box is on.
        top = label.y + label.height - len(rows) if label.y < y else label.y
        for line, row in enumerate(rows, top):
            width = width_of(row)
            left = min(max(x - (width - 1) // 2, label.x), label.x + label.width - width)
            self._text.write(left, line, self._dim_unless_lit(planet, row))
            if line == top:
                self._names[planet] = (left, line, width)

    def _name_row(self, planet: PlanetId, width: int) -> Row:
        view = self._view
        colour, star = side_style(view.planets[planet].holder), planet in view.galaxy.capitals
        name = symbols.CAPITAL * star + view.galaxy.worlds[planet].name
        if cell_len(name) > width:
            name = set_cell_size(name, width) if width < 6 else set_cell_size(name, width - 1) + "…"
        style = f"bold {colour}" if star else colour
        if view.planets[planet].drained >= max(1, view.planets[planet].population):
            style = f"dim strike {colour}"
        is_flashpoint = planet in view.scoreboard.flashpoints
        return ((name, f"bold underline {colour}" if is_flashpoint else style),)

    def _paint_badges(self, planet_id: PlanetId) -> None:
        """Paint the overlay's sign by the planet, and its other signs by its name."""
        planet, (x, y) = self._view.planets[planet_id], self._layout.spots[planet_id]
        badges = (
            self._content.signs.get(planet_id, ("", "")),
            (symbols.FLASHPOINT * (planet_id in self._view.scoreboard.flashpoints), "bold $accent"),
            (symbols.COMING * (planet_id in self._view.scoreboard.coming), "$accent"),
            (symbols.PRIZE * (planet_id in self._view.variety.prizes), "bold $accent"),
            (symbols.work_sign(planet), side_style(planet.holder) if planet.work else "$dim"),
            (symbols.COMMANDER * (planet_id in self._commander_places), side_style(planet.holder)),
            (symbols.ruin(planet), "$dim"),
        )
        for index, badge in enumerate(badges):
            if not badge[0]:
                continue
            left, line, width = self._names.get(planet_id, (x - 1, y, 3))
            flanks = [(cell, y) for cell in (x - 1, x + 1) if self._text.at(cell, y) == _GAP]
            beside = (left + width, left - 1)
            ends = [(cell, line) for cell in beside if self._is_clear(cell, line, 1, planet_id)]
            for cell in (ends + flanks[::-1] if index else flanks + ends[::-1])[:1]:
                self._text.write(*cell, self._dim_unless_lit(planet_id, [badge]))
                if cell in ends:
                    self._names[planet_id] = (min(left, cell[0]), line, width + 1)

    def _second_row(self, planet: PlanetId, width: int) -> Row:
        forms = list(self._content.notes.get(planet, ()))
        if bars := self._view.bars.get(planet):
            guard, _, marine = bare = symbols.power_row(bars, self._strongest, 0)
            barred = symbols.power_row(bars, self._strongest, self._longest_bar)
            forms += [barred, bare, (guard, marine), (marine,)]
        return next((row for row in forms if width_of(row) <= width), ())

    def _paint_detached_bars(self, planet: PlanetId) -> None:
        """Paint a planet's forces nearby if its label has no row for them, lest it look empty."""
        label, bars = self._layout.labels.get(planet), self._view.bars.get(planet)
        if bars and (label is None or label.height == 1):
            row = symbols.power_row(bars, self._strongest, 0)
            if corner := self._place_tag(planet, width_of(row), orbit_tag_positions(width_of(row))):
                self._text.write(*corner, self._dim_unless_lit(planet, row))

    def _paint_fleet(self, place: Place) -> None:
        view, spot = self._view, spot_of(self._view.galaxy, place)
        side, sign = view.board.fleets[place], self._fleet_sign(place)
        led, token = place in self._commander_places, place in view.board.tokens
        tags = symbols.fleet_tags(sign, side, view.bars[place].marine, led, token)
        on_lane = place == spot
        overlay_sign = self._content.signs.get(place) if on_lane else None
        overlay_sign = overlay_sign or symbols.storm_sign(view.variety, place)
        for bare in tags if sign or not self._layout.brief else ():
            tag = (overlay_sign, *bare) if overlay_sign else bare
            width = width_of(tag)
            positions = (lane_tag_positions if on_lane else orbit_tag_positions)(width)
            if corner := self._place_tag(spot, width, positions):
                self._text.write(*corner, self._dim_unless_lit(spot, tag))
                if on_lane:
                    self._names[spot] = (*corner, width)
                break
        if on_lane and not self._text.at(*self._layout.spots[spot]):
            mark = (sign, f"bold reverse {side_style(side)}")
            self._text.write(*self._layout.spots[spot], self._dim_unless_lit(spot, [mark]))

    def _is_clear(self, x: int, y: int, width: int, spot: Place) -> bool:
        layout = self._layout
        covered = self._anchors.intersection((column, y) for column in range(x, x + width))
        return (
            0 <= x <= layout.width - width
            and 0 <= y < layout.height
            and self._text.is_free(x, y, width)
            and covered <= {layout.spots[spot]}
        )

    def _place_tag(self, spot: Place, width: int, positions: list[TagPosition]) -> Cell | None:
        """The best free position for a tag, with costs for hiding lanes and for touching text."""
        x0, y0 = self._layout.spots[spot]
        best, least = None, inf
        for cost, across, down in positions:
            if cost >= least:
                break
            x, y = x0 + across, y0 + down
            if self._is_clear(x, y, width, spot):
                cost += 0.8 * sum((column, y) in self._layout.web for column in range(x, x + width))
                cost += 3 * bool(self._text.at(x - 1, y) or self._text.at(x + width, y))
                if cost < least:
                    best, least = (x, y), cost
        return best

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
        """Highlight a planet and its name, or a lane, without hiding anything."""
        x, y = self._layout.spots[spot]
        cells: list[Cell] = []
        if spot in self._names:
            left, line, width = self._names[spot]
            cells += [(column, line) for column in range(left, left + width)]
        if spot in self._layout.lanes:
            self._plot_lane(under, spot, style.replace("reverse", ""))
        if (x, y) not in cells:
            middle = self._text.at(x, y) or (symbols.LANE_TARGET, "")
            over.write(x, y, [(middle[0], style)])
            flanks = {column: self._text.at(column, y) or _GAP for column in (x - 1, x + 1)}
            if set(flanks.values()) != {_GAP}:
                brackets = "  "
            for (column, beside), bracket in zip(flanks.items(), brackets, strict=True):
                if beside == _GAP:
                    over.write(column, y, [(bracket, style)])
                elif spot not in self._layout.lanes and "reverse" not in beside[1]:
                    cells.append((column, y))
        for column, line in cells:
            if held := self._text.at(column, line):
                over.rows.setdefault(line, {})[column] = (held[0], style)
