"""Drawing a scenario's map in plain text."""

import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Final

from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import NEUTRAL, Side

_COLUMNS_PER_UNIT: Final = 1.3
_ROWS_PER_UNIT: Final = 0.3
_MAX_HEIGHT: Final = 100


def text_map(scenario: Scenario, width: int, holders: Sequence[Side] = ()) -> str:
    """The map and its key, in at most `width` columns.

    Planets show their side's number, and their names where there is room. `holders` take the
    place of those that the scenario opens with.
    """
    worlds = scenario.galaxy.worlds
    margin = min(8, width // 8)
    x_scale = min(_COLUMNS_PER_UNIT, (width - 2 * margin) / max(1, *(each.x for each in worlds)))
    y_scale = min(_ROWS_PER_UNIT, x_scale / 2, _MAX_HEIGHT / max(1, *(each.y for each in worlds)))
    spots = [(margin + round(each.x * x_scale), round(each.y * y_scale)) for each in worlds]
    rows = [[" "] * width for _ in range(max(y for _, y in spots) + 1)]
    for one, other in scenario.galaxy.lanes:
        (x, y), (end_x, end_y) = spots[one], spots[other]
        dx, dy = end_x - x, end_y - y
        steps, glyph = max(abs(dx), abs(dy)), "." if dx and dy else "-" if dx else "|"
        for step in range(1, steps):
            rows[y + round(dy * step / steps)][x + round(dx * step / steps)] = glyph
    holders = holders or [planet.holder for planet in scenario.planets]
    marks = ["o" if holder == NEUTRAL else str(holder + 1) for holder in holders]
    for capital in scenario.galaxy.capitals:
        marks[capital] += "*"
    taken = {(x + dx, y) for x, y in spots for dx in (0, 1)}
    for (x, y), mark, world in zip(spots, marks, worlds, strict=True):
        own = {(x, y), (x + 1, y)}
        for label in (f" {mark} {world.name} ", f" {mark} {world.name[:3]} ", mark):
            cells = _cells(label)
            start = max(0, min(x - (len(cells) - 1) // 2, width - len(cells)))
            span = {(column, y) for column in range(start, start + len(cells))}
            if len(cells) <= width and span & taken <= own:
                break
        taken |= span
        rows[y][start : start + len(cells)] = cells
    key = [f"{number} {side.name}" for number, side in enumerate(scenario.sides, 1)]
    lines = ["".join(row).rstrip() for row in rows]
    legend = textwrap.fill(", ".join([*key, "o neutral", "* capital"]), width)
    return "\n".join([*lines, "", legend])


def width_of(text: str) -> int:
    """How many terminal cells a text takes."""
    return len(_cells(text))


def _cells(text: str) -> list[str]:
    """One string for each cell of a terminal: a wide character's second cell is empty."""
    cells: list[str] = []
    for char in text:
        if cells and unicodedata.combining(char):
            cells[-1] += char
        else:
            cells += [char, ""] if unicodedata.east_asian_width(char) in "WF" else [char]
    return cells
