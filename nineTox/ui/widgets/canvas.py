"""A sparse grid of character cells, and lines of braille dots to draw on it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Final

from rich.cells import cell_len

from nineTox.ui.widgets.rows import Row, Run

Cell = tuple[int, int]
Dots = dict[Cell, int]  # for each cell, its braille dots as bits

DOTS_ACROSS: Final = 2
DOTS_DOWN: Final = 4
_BITS: Final = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_BLANK: Final = (" ", "")


def trace(start: tuple[int, int], end: tuple[int, int]) -> Dots:
    """A straight line between two dots. Its cells come in order from `start`."""
    (x0, y0), (x1, y1) = start, end
    steps = max(abs(x1 - x0), abs(y1 - y0), 1)
    dots: Dots = {}
    for step in range(steps + 1):
        x = x0 + ((x1 - x0) * 2 * step + steps) // (2 * steps)
        y = y0 + ((y1 - y0) * 2 * step + steps) // (2 * steps)
        cell = (x // DOTS_ACROSS, y // DOTS_DOWN)
        dots[cell] = dots.get(cell, 0) | _BITS[y % DOTS_DOWN][x % DOTS_ACROSS]
    return dots


def join_cells(one: Cell, other: Cell) -> Dots:
    """A line from the middle of one cell to the middle of another."""
    x, y = one
    shape = _line_to(other[0] - x, other[1] - y)
    return {(x + across, y + down): bits for (across, down), bits in shape.items()}


@lru_cache(maxsize=1024)
def _line_to(across: int, down: int) -> Dots:
    return trace((0, 2), (DOTS_ACROSS * across, DOTS_DOWN * down + 2))


def merged(lines: Iterable[Dots]) -> Dots:
    """The dots of several lines combined."""
    together: Dots = {}
    for dots in lines:
        for cell, bits in dots.items():
            together[cell] = together.get(cell, 0) | bits
    return together


class Canvas:
    """A sparse grid of styled characters. The cell after a wide character holds ""."""

    def __init__(self) -> None:
        self.rows: dict[int, dict[int, Run]] = {}

    def at(self, x: int, y: int) -> Run | None:
        return self.rows.get(y, {}).get(x)

    def is_free(self, x: int, y: int, width: int) -> bool:
        return self.rows.get(y, {}).keys().isdisjoint(range(x, x + width))

    def write(self, x: int, y: int, runs: Iterable[Run]) -> None:
        row = self.rows.setdefault(y, {})
        for words, style in runs:
            for character in words:
                width = 1 if character.isascii() else cell_len(character)
                if width:
                    row[x] = (character, style)
                    if width > 1:
                        row[x + 1] = ("", style)
                    x += width
                elif x - 1 in row:
                    row[x - 1] = (row[x - 1][0] + character, style)

    def plot(self, dots: Dots, style: str) -> None:
        for (x, y), bits in dots.items():
            self.rows.setdefault(y, {})[x] = (chr(0x2800 + bits), style)


def flatten(layers: Sequence[Canvas], y: int, left: int, width: int) -> Row:
    """`width` cells of one row. Later layers cover earlier ones."""
    row: dict[int, Run] = {}
    for layer in layers:
        row.update(layer.rows.get(y, ()))
    cells = [row.get(x, _BLANK) for x in range(left, left + width)]
    if not cells[0][0]:
        cells[0] = _BLANK
    if cell_len(cells[-1][0]) > 1:
        cells[-1] = _BLANK
    return tuple(
        ("".join([character for character, _ in run]), style)
        for style, run in groupby(cells, itemgetter(1))
    )
