"""The frame of every page that fills the screen, and a bordered panel of text to go in one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from nineTox.rules.model.terms import Refusal
from nineTox.ui.text import TextLike, lines, text
from nineTox.ui.widgets.dialogs import Closable
from nineTox.ui.widgets.key_bar import KeyBar

T = TypeVar("T")


class Page(Closable[T]):
    """A whole screen with a heading, a line for what went wrong, and keys. Override `body`."""

    DEFAULT_CSS = """
    Page #heading { height: 1; padding: 0 1; background: $panel; }
    Page #heading > Static { text-wrap: nowrap; text-overflow: ellipsis; }
    Page #heading > #subject { width: 1fr; text-style: bold; }
    Page #heading > #aside { width: auto; max-width: 50%; padding-left: 2; }
    Page #body { height: 1fr; }
    Page #remark { display: none; height: auto; max-height: 3; padding: 0 1; }
    Page.-short .tall-only, Page.-tall .short-only { display: none; }
    """
    SCOPED_CSS = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (128, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]  # noqa: RUF012

    def __init__(self, subject: TextLike, aside: TextLike = "") -> None:
        super().__init__()
        self._subject = Static(text(subject), id="subject")
        self.aside = Static(text(aside), id="aside")
        self._remark = Static(id="remark")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._subject, self.aside, id="heading")
        with Vertical(id="body"):
            yield from self.body()
        yield self._remark
        yield KeyBar()

    def body(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """Fill the body's widgets, as the page opens and after a change."""

    def remark(self, words: TextLike = "") -> None:
        """Show a line above the keys. With no words, hide it."""
        self._remark.update(text(words))
        self._remark.display = bool(words)

    def refuse(self, reason: str) -> None:
        """Show, as a warning above the keys, why something cannot be done."""
        self.remark(text((f"! {reason}", "bold $warning")))

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refuse(str(refusal))


class Panel(VerticalScroll):
    """Lines in a titled border. Tab stops at it only when there is more to scroll to."""

    DEFAULT_CSS = "Panel { height: auto; padding: 0 1; }"

    def __init__(self, title: TextLike = "", *, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=f"pane {classes}")
        self.border_title = text(title)
        self._words, self._shown = Static(), text()

    def compose(self) -> ComposeResult:
        yield self._words

    def allow_focus(self) -> bool:
        return self.max_scroll_y > 0

    def show(self, rows: Iterable[TextLike], title: TextLike | None = None) -> None:
        if not (words := lines(rows)).is_same(self._shown):  # an update costs a pass of layout
            self._shown = words
            self._words.update(words)
        if title is not None:
            self.border_title = text(title)
