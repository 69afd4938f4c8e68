"""Renders the manual's Markdown as lines of a given width, and searches those lines."""

import re
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, TableElement
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from nineTox.ui.theme import Palette

_HEADING = re.compile(r"^(#{1,3}) +(.+)\n", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")


@dataclass(frozen=True)
class Heading:
    title: str
    depth: int
    line: int


@dataclass(frozen=True)
class Match:
    """Where a search found its words. They may run on into the next line."""

    line: int
    start: int
    length: int


@dataclass(frozen=True)
class Pages:
    """The rendered manual: its lines, and where the headings are among them."""

    lines: list[Text]
    headings: list[Heading]

    def find(self, words: str) -> list[Match]:
        if not words.split():
            return []
        whole = "\n".join(line.plain for line in self.lines)
        pattern = r"\s+".join(map(re.escape, words.split()))
        return [
            Match(
                whole.count("\n", 0, found.start()),
                found.start() - whole.rfind("\n", 0, found.start()) - 1,
                len(found.group()),
            )
            for found in re.finditer(pattern, whole, re.IGNORECASE)
        ]

    def section_at(self, line: int) -> int:
        """The index of the heading that a line comes under."""
        return max(0, sum(heading.line <= line for heading in self.headings) - 1)


class _Table(TableElement):
    """A Markdown table that has no outer edge, and folds long words instead of cutting them."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            table.show_edge = False
            for column in table.columns:
                column.overflow = "fold"
            yield table


class _Markdown(Markdown):
    elements = Markdown.elements | {"table_open": _Table}


@lru_cache(maxsize=4)
def typeset(markdown: str, width: int, colours: Palette) -> Pages:
    """Render Markdown as lines of `width` cells. Links become plain text."""
    styles = {
        "markdown.code": colours.accent,
        "markdown.code_block": colours.foreground,
        "markdown.block_quote": colours.dim,
        "markdown.h4": "bold",
        "markdown.hr": colours.faint,
        "markdown.item.bullet": colours.accent,
        "markdown.item.number": colours.accent,
        "markdown.table.border": colours.faint,
        "markdown.table.header": "bold",
    }
    console = Console(file=StringIO(), width=width, theme=Theme(styles))
    pages = Pages([], [])
    _, *parts = _HEADING.split(_LINK.sub(r"\1", markdown))
    for hashes, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        pages.headings.append(Heading(title, len(hashes), len(pages.lines)))
        pages.lines.append(Text.assemble((title, f"bold {colours.accent}")))
        if len(hashes) < 3:
            pages.lines.append(Text.assemble(("─" * width, colours.faint)))
        for segments in console.render_lines(_Markdown(body, code_theme="ansi_dark"), pad=False):
            line = _line(segments)
            if line or pages.lines[-1]:
                pages.lines.append(line)
        if pages.lines[-1]:
            pages.lines.append(Text())
    return pages


def _line(segments: list[Segment]) -> Text:
    line = Text.assemble(*((words, style or Style()) for words, style, _ in segments))
    line.rstrip()
    return line
