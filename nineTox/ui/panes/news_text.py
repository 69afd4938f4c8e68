"""Styles a line of news for the briefing, the war room and the replay."""

from typing import Final

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.ui.text import text
from nineTox.ui.theme import side_glyph, side_style

_BAD_NEWS: Final = frozenset({"loss", "alarm", "death", "lead", "out"})


def marked(line: NewsLine, words: Content | None = None) -> Content:
    """A line of news, or `words` in its place, after the glyph of the side that it is about."""
    glyph = (" ", "") if line.side is None else (side_glyph(line.side), side_style(line.side))
    return text(glyph, " ", coloured(line) if words is None else words)


def coloured(line: NewsLine) -> Content:
    """A line's text: in the warning colour if it is bad news, bold for a capture or a ruling."""
    if line.kind in ("capture", "ruling"):
        return text((line.text, "bold"))
    return text((line.text, "$warning")) if line.kind in _BAD_NEWS else text(line.text)
