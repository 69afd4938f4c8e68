"""A table with a cursor, which draws only the rows in sight and may be filled again in place."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from nineTox.ui.keys import Action, actions
from nineTox.ui.text import Words, dim, fit, lines, text

T = TypeVar("T")
_GAP = 2


class Listing(Widget, Generic[T], can_focus=True):
    """Each row stands for a value, and the cursor stays with its value when the rows change."""

    DEFAULT_CSS = """
    Listing { height: 1fr; padding: 0 1 0 0; text-wrap: nowrap; }
    """
    BINDINGS = actions(
        "Lists",
        Action("step(-1)", "up", "up", "Mark the line above", show=False),
        Action("step(1)", "down", "down", "Mark the line below", show=False),
        Action("leaf(-1)", "pageup", "page up", "Go up a page", show=False),
        Action("leaf(1)", "pagedown", "page down", "Go down a page", show=False),
    )

    class Moved(Message):
        """The player moved the cursor."""

        def __init__(self, listing: Widget) -> None:
            super().__init__()
            self.listing = listing

    def __init__(
        self,
        title: Words,
        header: Sequence[str] = (),
        *,
        right: Iterable[int] = (),
        empty: str = "",
        id: str | None = None,
    ) -> None:
        super().__init__(id=id, classes="pane")
        self.border_title = text(title)
        self.header = header
        self.empty = empty  # what is said in place of no rows
        self._right = set(right)
        self._values: list[T] = []
        self._rows: list[list[Content]] = []
        self._widths: list[int] = []
        self._at = self._top = 0

    @property
    def current(self) -> T | None:
        return self._values[self._at] if self._values else None

    def fill(self, rows: Iterable[tuple[T, Sequence[Words]]]) -> None:
        marked, given = self.current, list(rows)
        self._values = [value for value, _ in given]
        self._rows = [[text(cell) for cell in cells] for _, cells in given]
        headed = [[dim(words) for words in self.header]] if self.header else []
        self._widths = [
            max(cell.cell_length for cell in column)
            for column in zip(*headed, *self._rows, strict=True)
        ]
        self._go(self._values.index(marked) if marked in self._values else self._at)
        self.refresh(layout=True)

    def mark(self, value: T) -> None:
        if value in self._values:
            self._go(self._values.index(value))

    def _go(self, at: int) -> None:
        self._at = max(0, min(at, len(self._rows) - 1))
        self._count_rows()
        self.refresh()

    def _count_rows(self) -> None:
        hidden = len(self._rows) > self._room
        self.border_subtitle = f"{self._at + 1} of {len(self._rows)}" if hidden else ""

    @property
    def _room(self) -> int:
        return max(1, self.size.height - bool(self.header))

    def action_step(self, rows: int) -> None:
        self._go(self._at + rows)
        self.post_message(self.Moved(self))

    def action_leaf(self, pages: int) -> None:
        self.action_step(pages * self._room)

    def on_click(self, event: events.Click) -> None:
        row = event.y - self.gutter.top - bool(self.header)
        if 0 <= row < self._room:
            self.action_step(self._top + row - self._at)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_resize(self) -> None:
        self._count_rows()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows) + bool(self.header) if self._rows else 1

    def render(self) -> Content:
        if not self._rows:
            return text(" ", dim(self.empty))
        room, widths = self._room, self._narrowed()
        self._top = max(0, self._at - room + 1, min(self._top, self._at, len(self._rows) - room))
        drawn = [text(" ", self._line(map(dim, self.header), widths))] if self.header else []
        for at in range(self._top, min(self._top + room, len(self._rows))):
            line = self._line(self._rows[at], widths)
            drawn.append(self._marked(line) if at == self._at else text(" ", line))
        return lines(drawn)

    def _marked(self, line: Content) -> Content:
        if not self.has_focus:
            return text(dim("▹"), line)
        marked = fit(text(("▸", "$accent"), line), self.size.width)
        return marked.stylize_before("bold on $panel")

    def _narrowed(self) -> list[int]:
        """The widest columns give way until all fit."""
        widths = self._widths.copy()
        for _ in range(1 + sum(widths) + _GAP * (len(widths) - 1) - self.size.width):
            widths[widths.index(max(widths))] -= 1
        return widths

    def _line(self, cells: Iterable[Content], widths: list[int]) -> Content:
        return Content(" " * _GAP).join(
            fit(cell, width, "right" if column in self._right else "left")
            for column, (cell, width) in enumerate(zip(cells, widths, strict=True))
        )
