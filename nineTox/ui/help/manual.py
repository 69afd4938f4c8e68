"""The manual's screen: its Markdown set as lines, with a table of contents and a search."""

import re
from functools import lru_cache
from io import StringIO
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, TableElement
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text
from rich.theme import Theme
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Input, OptionList

from nineTox.paths import assets_folder
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import text
from nineTox.ui.theme import Palette
from nineTox.ui.widgets.dialogs import Closable, Field, Menu
from nineTox.ui.widgets.key_bar import KeyBar

_HEADING = re.compile(r"^(#{1,3}) +(.+)\n", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")
_MIN_WIDTH = 20


class Heading(NamedTuple):
    title: str
    depth: int
    line: int


class Match(NamedTuple):
    """Where a search found its words. They may run on into the next line."""

    line: int
    start: int
    length: int


class Pages(NamedTuple):
    """The rendered manual: its lines, and where the headings are among them."""

    lines: list[Text]
    headings: list[Heading]

    def find(self, words: str) -> list[Match]:
        if not words.split():
            return []
        whole = "\n".join(line.plain for line in self.lines)
        pattern = r"\s+".join(map(re.escape, words.split()))
        found = []
        for start, end in (each.span() for each in re.finditer(pattern, whole, re.IGNORECASE)):
            column = start - whole.rfind("\n", 0, start) - 1
            found.append(Match(whole.count("\n", 0, start), column, end - start))
        return found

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


class Reader(ScrollView, can_focus=True):
    """The manual's scrolling text, with the matches of a search highlighted."""

    DEFAULT_CSS = "Reader { overflow-x: hidden; overflow-y: scroll; padding-left: 1; }"

    class Moved(Message):
        """Posted when the text scrolls, or the current match changes."""

    def __init__(self, markdown: str) -> None:
        super().__init__()
        self._markdown = markdown
        self._search_text = ""
        self.pages = Pages([], [])
        self.matches: list[Match] = []
        self.match = 0
        self.section = 0

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._typeset())

    def on_resize(self) -> None:
        self._typeset()

    def _typeset(self) -> None:
        width = max(_MIN_WIDTH, self.outer_size.width - 4)
        pages = typeset(self._markdown, width, app_of(self).palette)
        if pages is self.pages:
            return
        heading = self.pages.headings[self.section].line if self.pages.headings else 0
        below = max(0, self.scroll_offset.y - heading)
        self.pages = pages
        self.matches = self.pages.find(self._search_text)
        self.virtual_size = Size(width, len(self.pages.lines))
        if self.matches:
            self.call_after_refresh(self.step, 0)
        else:
            self.call_after_refresh(self.turn_to, self.section, below)

    def turn_to(self, section: int, below: int = 0) -> None:
        """Scroll to `below` lines under a section's heading."""
        self._show(self.pages.headings[section].line + below, section)

    def seek(self, words: str) -> None:
        """Search for `words`, and scroll to the likeliest match."""
        self._search_text, self.matches = words, self.pages.find(words)
        # A match in a heading is most likely the one wanted.
        titles = {heading.line for heading in self.pages.headings}
        self.match = next((n for n, each in enumerate(self.matches) if each.line in titles), 0)
        self.step(0)

    def step(self, by: int) -> None:
        """Scroll to the match that is `by` after the current one, wrapping round."""
        if self.matches:
            self.match = (self.match + by) % len(self.matches)
            line = self.matches[self.match].line
            self._show(max(0, line - self.size.height // 3), self.pages.section_at(line))
        self.post_message(self.Moved())
        self.refresh()

    def _show(self, top: int, section: int) -> None:
        self.scroll_to(y=top, animate=False, immediate=True)
        self.section = section
        self.post_message(self.Moved())

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.section = self.pages.section_at(round(new_value))
        self.post_message(self.Moved())

    def render_line(self, y: int) -> Strip:
        number = y + self.scroll_offset.y
        line = self.pages.lines[number].copy() if number < len(self.pages.lines) else Text()
        for index, match in enumerate(self.matches):
            if match.line in (number, number - 1):
                start = match.start
                if match.line < number:
                    start -= len(self.pages.lines[match.line]) + 1
                if start + match.length > 0:
                    look = "reverse" if index == self.match else "bold underline"
                    line.stylize(look, max(0, start), start + match.length)
        strip = Strip(line.render(self.app.console)).adjust_cell_length(self.size.width)
        return strip.apply_style(self.rich_style)


class ManualScreen(Closable[None]):
    HELP = """The rules, and how to play. The arrows choose a chapter in the contents, and Enter
    goes into its text. A search lights every place where its words occur."""
    DEFAULT_CSS = """
    ManualScreen { align-horizontal: center; }
    ManualScreen > Horizontal { max-width: 132; }
    ManualScreen #contents { width: 30%; max-width: 37; }
    ManualScreen.-narrow.-reading #contents { display: none; }
    ManualScreen Menu { height: 1fr; max-height: 100%; }
    ManualScreen Reader { height: 1fr; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (104, "-wide")]  # noqa: RUF012
    AUTO_FOCUS = "Menu"
    BINDINGS = actions(
        "Manual",
        Action("search", "s", "search", "Search the manual"),
        Action("contents", "c", "contents", "Choose a chapter"),
        Action("step(1)", "n", "next", "Go to the next place found"),
        Action("step(-1)", "p", "previous", "Go to the previous place found"),
    )

    def compose(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="contents", classes="pane") as contents:
                contents.border_title = "Contents"
                yield Menu()
            with Vertical(id="text", classes="pane") as page:
                page.border_title = "Manual"
                yield Reader((assets_folder() / "manual.md").read_text("utf-8"))
                search = Field(placeholder="Search", max_length=60)
                search.display = False
                yield search
        yield KeyBar()

    def on_reader_moved(self) -> None:
        reader, menu = self.query_one(Reader), self.query_one(Menu)
        with menu.prevent(OptionList.OptionHighlighted):
            if not menu.option_count:
                menu.set_options(
                    text("  " * (heading.depth == 3), heading.title)
                    for heading in reader.pages.headings
                )
            menu.highlighted = reader.section
        found = f"{reader.match + 1} of {len(reader.matches)}" if reader.matches else "not found"
        self.query_one("#text").border_subtitle = found if self.query_one(Field).value else ""
        self.refresh_bindings()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one(Reader).turn_to(event.option_index)

    def on_option_list_option_selected(self) -> None:
        self.query_one(Reader).focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.query_one(Reader).seek(event.value)

    def on_input_submitted(self) -> None:
        self.query_one(Reader).focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "step" or any(reader.matches for reader in self.query(Reader))

    def action_search(self) -> None:
        search = self.query_one(Field)
        search.display = True
        search.focus()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.set_class(not isinstance(event.widget, Menu), "-reading")

    def action_contents(self) -> None:
        self.remove_class("-reading")
        self._end_search()
        self.query_one(Menu).focus()

    def action_step(self, by: int) -> None:
        self.query_one(Reader).step(by)

    def _end_search(self) -> None:
        search = self.query_one(Field)
        search.clear()
        search.display = False

    def action_cancel(self) -> None:
        if isinstance(self.focused, Field):
            self._end_search()
            self.query_one(Reader).focus()
        else:
            self.answer(None)
