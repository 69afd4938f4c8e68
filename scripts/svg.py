"""A screen as an SVG that needs no particular font.

Lanes, borders and bars are drawn as shapes, and every word is pinned to its cells, so the picture
holds together in whatever monospaced face the reader has.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import Final

from rich.cells import cell_len
from textual.strip import Strip

WIDE: Final = 9
HIGH: Final = 18
_MARGIN: Final = 12
_FONTS: Final = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"

# Paths from a cell's top left corner.
_STROKES: Final = {
    "─": "m0 9h9",
    "│": "m4.5 0v18",
    "╭": "m4.5 18v-5q0-4 4.5-4",
    "╮": "m4.5 18v-5q0-4-4.5-4",
    "╰": "m4.5 0v5q0 4 4.5 4",
    "╯": "m4.5 0v5q0 4-4.5 4",
}
_BLOCKS: Final = {
    **{
        block: f"m0 {HIGH}h9v-{HIGH * eighths / 8:g}h-9z"
        for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)
    },
    "▀": "h9v9h-9z",
    "━": "m0 8h9v2h-9z",
    "▬": "m0 7h9v5h-9z",
}
_BRAILLE: Final = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # by bit
_LOOKS: Final = {
    "stroke": 'fill="none" stroke="{}"',
    "block": 'fill="{}" shape-rendering="crispEdges"',
    "dots": 'stroke="{}" stroke-width="2.2" stroke-linecap="round"',
}


def picture(strips: Sequence[Strip], title: str, background: str, foreground: str) -> str:
    grounds: dict[tuple[str, str], list[str]] = defaultdict(list)
    shapes: dict[tuple[str, str], list[str]] = defaultdict(list)
    words = []
    for row, strip in enumerate(strips):
        left, top = 0, row * HIGH
        for text, style, _ in strip.simplify():
            ink = style.color.get_truecolor().hex if style and style.color else foreground
            item = style.bgcolor.get_truecolor().hex if style and style.bgcolor else background
            if style and style.reverse:
                ink, item = item, ink
            width = cell_len(text) * WIDE
            if item != background:
                grounds["block", item].append(f"M{left} {top}h{width}v{HIGH}h-{width}z")
            for piece in re.finditer(r"[!-~]+(?: [!-~]+)*|\S", text):
                x = left + cell_len(text[: piece.start()]) * WIDE
                if shape := _shape(piece.group(), x, top):
                    shapes[shape[0], ink].append(shape[1])
                else:
                    words.append(_words(piece.group(), x, top, ink, bool(style and style.bold)))
            left += width
    paths = [
        f'<path {_LOOKS[look].format(colour)} d="{"".join(parts)}"/>'
        for (look, colour), parts in (*grounds.items(), *shapes.items())
    ]
    width, height = strips[0].cell_length * WIDE + 2 * _MARGIN, len(strips) * HIGH + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'font-family="{_FONTS}" font-size="15"><title>{escape(title)}</title>',
            f'<rect width="{width}" height="{height}" rx="8" fill="{background}"/>',
            f'<g transform="translate({_MARGIN} {_MARGIN})">',
            *paths,
            *words,
            "</g></svg>\n",
        ]
    )


def _shape(glyph: str, x: int, y: int) -> tuple[str, str] | None:
    if glyph in _STROKES:
        return "stroke", f"M{x} {y}{_STROKES[glyph]}"
    if glyph in _BLOCKS:
        return "block", f"M{x} {y}{_BLOCKS[glyph]}"
    if "\u2800" <= glyph <= "\u28ff":
        dots = [dot for bit, dot in enumerate(_BRAILLE) if ord(glyph) >> bit & 1]
        return "dots", "".join(
            f"M{x + (across + 0.5) * WIDE / 2:g} {y + (down + 0.5) * HIGH / 4:g}h.01"
            for across, down in dots
        )
    return None


def _words(words: str, x: int, y: int, ink: str, bold: bool) -> str:
    width = cell_len(words) * WIDE
    place = (
        f'x="{x}" textLength="{width}"'
        if len(words) > 1
        else f'x="{x + width / 2:g}" text-anchor="middle"'
    )
    weight = ' font-weight="bold"' * bold
    return f'<text {place} y="{y + 14}" fill="{ink}"{weight}>{escape(words)}</text>'
