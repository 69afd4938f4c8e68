"""The one table widget: rows of values under a cursor."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Final, Generic, TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Size, clamp
from textual.message import Message
from textual.widget import Widget

from nineTox.ui.keys import Action, actions
from nineTox.ui.text import TextLike, dim, fit, in_columns, text
from nineTox.ui.widgets.rows import Row, Rows, row_of

T = TypeVar("T")

_GAP: Final = 2


class ListTable(Rows, Generic[T], can_focus=True):
    """A table with a row for each value. The cursor stays with its value when the rows change.

    Only the visible rows are formatted, so a table may hold thousands.
    """

    DEFAULT_CSS = "ListTable { height: 1fr; padding: 0 1 0 0; }"
    BINDINGS = actions(
        "Lists",
        Action("step(-1)", "up", "up", "Mark the line above", show=False),
        Action("step(1)", "down", "down", "Mark the line below", show=False),
        Action("page(-1)", "pageup", "page up", "Go up a page", show=False),
        Action("page(1)", "pagedown", "page down", "Go down a page", show=False),
        Action("end(0)", "home", "first", "Mark the first line", show=False),
        Action("end(1)", "end", "last", "Mark the last line", show=False),
    )

    ROWS_MEASURED_FIRST: ClassVar[int] = 40  # so that scrolling seldom widens a column

    @dataclass
    class Moved(Message):
        """Posted when the player moves the cursor."""

        table: Widget

    def __init__(
        self,
        title: TextLike,
        header: Sequence[str] = (),
        *,
        right: Iterable[int] = (),
        empty: str = "",
        id: str | None = None,
    ) -> None:
        """`right` lists the right-aligned columns, and `empty` is shown when there are no rows."""
        super().__init__(id=id, classes="pane")
        self.title = text(title)
        self.empty = empty
        self.values: Sequence[T] = ()
        self.line = 0  # the index of the row under the cursor
        self._header = [dim(words) for words in header]
        self._right = set(right)
        self._cells_of: Callable[[T], Sequence[TextLike]] = lambda _: ()
        self._cells: dict[int, list[Content]] = {}
        self._top = 0

    @property
    def current(self) -> T | None:
        """The value under the cursor, or None if the table is empty."""
        return self.values[self.line] if self.values else None

    def fill(self, values: Iterable[T], cells: Callable[[T], Sequence[TextLike]]) -> None:
        """Show a row for each value. `cells` is called when a row is first drawn."""
        marked, rows = self.current, len(self.values)
        self.values, self._cells_of, self._cells = list(values), cells, {}
        self.go_to(self.values.index(marked) if marked in self.values else self.line)
        if len(self.values) != rows:
            self.refresh(layout=True)

    def clear(self) -> None:
        self.fill((), self._cells_of)

    def mark(self, value: T) -> None:
        """Put the cursor on `value`, if it is in the table."""
        if value in self.values:
            self.go_to(self.values.index(value))

    def go_to(self, line: int) -> None:
        self.line = clamp(line, 0, max(0, len(self.values) - 1))
        self.redraw()

    # Keys and the mouse

    def action_step(self, rows: int) -> None:
        self.go_to(self.line + rows)
        self.post_message(self.Moved(self))

    def action_page(self, pages: int) -> None:
        self.action_step(pages * self._room(self.size.height))

    def action_end(self, last: int) -> None:
        self.action_step(len(self.values) * (1 if last else -1))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Not on the click: a small table grows with the focus, and moves from under the mouse.
        offset, height = event.get_content_offset(self), self.size.height
        row = -1 if offset is None else offset.y - (height - self._room(height))
        if 0 <= row < len(self.values) - self._top:
            self.action_step(self._top + row - self.line)
            self.row_clicked()

    def row_clicked(self) -> None:
        """Called once a click has moved the cursor."""

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.redraw()

    # Drawing

    @property
    def has_header(self) -> bool:
        return bool(self._header)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.values) + self.has_header if self.values else 1

    def _room(self, height: int) -> int:
        return max(1, height - self.has_header)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        room, rows = self._room(height), len(self.values)
        self._top = clamp(self._top, self.line - room + 1, self.line)
        self._top = clamp(self._top, 0, max(0, rows - room))
        shown = range(self._top, min(self._top + room, rows))
        self.set_titles(self.title, self.subtitle(shown))
        drawn = self.draw_rows(shown, width)
        return drawn[1:] if shown and self.has_header and height == 1 else drawn

    def subtitle(self, shown: range) -> Content:
        """The text for the lower border, given the visible rows."""
        hidden = len(shown) < len(self.values)
        return text(f"{self.line + 1} of {len(self.values)}" if hidden else "")

    def draw_rows(self, shown: range, width: int) -> list[Row]:
        """Draw the header, if there is one, and the rows in `shown`."""
        if not shown:
            return [row_of(text(" ", dim(self.empty)))]
        for line in (*range(min(len(self.values), self.ROWS_MEASURED_FIRST)), *shown):
            if line not in self._cells:
                self._cells[line] = [text(cell) for cell in self._cells_of(self.values[line])]
        widths = self._column_widths(width)
        drawn = [text(" ", in_columns(self._header, widths, self._right))] if self._header else []
        for line in shown:
            cells = in_columns(self._cells[line], widths, self._right)
            drawn.append(self._marked(cells, width) if line == self.line else text(" ", cells))
        return [row_of(line) for line in drawn]

    def _marked(self, line: Content, width: int) -> Content:
        if not self.has_focus:
            return text(dim("▹"), line)
        return fit(text(("▸", "$accent"), line), width).stylize_before("bold on $panel")

    def _column_widths(self, width: int) -> list[int]:
        """Widths that suit every row drawn so far. The widest columns shrink until all fit."""
        rows = [self._header, *self._cells.values()] if self._header else self._cells.values()
        widths = [max(cell.cell_length for cell in column) for column in zip(*rows, strict=True)]
        for _ in range(1 + sum(widths) + _GAP * (len(widths) - 1) - width):
            widths[widths.index(max(widths))] -= 1
        return widths
