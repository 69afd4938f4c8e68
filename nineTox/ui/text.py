"""Builds styled text. Nothing here parses markup, so a name shows as it was typed.

Hand widgets, border titles, options and table cells a `Content` from here, never a bare `str` that
may hold a name.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Literal

from textual.content import Content

from nineTox.rules.model.terms import Side
from nineTox.ui.theme import side_glyph, side_style

TextLike = str | Content
Part = TextLike | tuple[str, str]
Align = Literal["left", "right"]


def text(*parts: Part) -> Content:
    """Plain strings, `Content` and (string, style) pairs, joined: `text("lost ", ("3", "b"))`."""
    return Content.assemble(*parts)


def dim(words: str) -> Content:
    return text((words, "$dim"))


def lines(rows: Iterable[TextLike]) -> Content:
    return Content("\n").join(text(row) for row in rows)


def side_mark(side: Side) -> Content:
    """A side's glyph in its colour."""
    return text((side_glyph(side), side_style(side)))


def side_label(side: Side, name: str) -> Content:
    """A side's glyph and a name in its colour, such as "● Republic"."""
    return text((f"{side_glyph(side)} {name}", side_style(side)))


def fit(words: TextLike, width: int, align: Align = "left") -> Content:
    """`words` in exactly `width` cells: padded, or cut with an ellipsis."""
    if width <= 0:
        return Content()
    content = text(words).truncate(width, ellipsis=True)
    spare = width - content.cell_length
    return content.pad_right(spare) if align == "left" else content.pad_left(spare)


def columns(
    rows: Sequence[Sequence[TextLike]], right: Iterable[int] = (), gap: int = 2
) -> list[Content]:
    """Rows of cells as lines with aligned columns. Those indexed in `right` are right-aligned."""
    cells = [[text(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)]
    return [in_columns(row, widths, set(right), gap) for row in cells]


def in_columns(
    cells: Sequence[TextLike], widths: Sequence[int], right: Container[int], gap: int = 2
) -> Content:
    """One row of cells as a line, in columns of these widths."""
    return Content(" " * gap).join(
        fit(cell, width, "right" if index in right else "left")
        for index, (cell, width) in enumerate(zip(cells, widths, strict=True))
    )
