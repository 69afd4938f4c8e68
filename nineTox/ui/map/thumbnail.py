"""Draws a thumbnail of a galaxy, for the set-up screen."""

from collections.abc import Container, Sequence

from textual.content import Content
from textual.widget import Widget

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import Side
from nineTox.ui.map.symbols import CAPITAL, OBJECTIVE
from nineTox.ui.text import lines, text
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.widgets.canvas import Canvas, flatten, join_cells, merged


def sketch(
    galaxy: Galaxy,
    holders: Sequence[Side],
    width: int,
    height: int,
    goals: Container[int | None] = (),
) -> Content:
    """Draw lanes and planets without names, stretched to fill `width` by `height`."""
    if width < 1 or height < 1:
        return Content()
    columns = _spread([world.x for world in galaxy.worlds], width)
    rows = _spread([world.y for world in galaxy.worlds], height)
    cells = list(zip(columns, rows, strict=True))
    canvas = Canvas()
    canvas.plot(
        merged(join_cells(cells[one], cells[other]) for one, other in galaxy.lanes), "$faint"
    )
    for planet in sorted(galaxy.surfaces, key=lambda planet: planet in galaxy.capitals):
        glyph = CAPITAL if planet in galaxy.capitals else side_glyph(holders[planet])
        glyph = OBJECTIVE if planet in goals else glyph
        canvas.write(*cells[planet], [(glyph, side_style(holders[planet]))])
    return lines(text(*flatten([canvas], y, 0, width)) for y in range(height))


def _spread(values: list[int], cells: int) -> list[int]:
    low, span = min(values), max(values) - min(values)
    return [round((value - low) * (cells - 1) / span) if span else cells // 2 for value in values]


class Thumbnail(Widget):
    """A small map of the chosen scenario."""

    DEFAULT_CSS = "Thumbnail { height: 1fr; padding: 0 3; }"

    _scenario: Scenario | None = None

    def show(self, scenario: Scenario | None) -> None:
        self._scenario, self.display = scenario, scenario is not None
        if scenario:
            self.border_title = text(scenario.name)
            self.border_subtitle = f"{len(scenario.planets)} planets, {scenario.rounds} rounds"
        self.refresh()

    def render(self) -> Content:
        if self._scenario is None:
            return Content()
        holders = [planet.holder for planet in self._scenario.planets]
        goals = {each.planet for it in self._scenario.triggers if it.goal for each in it.conditions}
        return sketch(self._scenario.galaxy, holders, *self.size, goals)
