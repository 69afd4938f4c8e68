"""A dialog of labelled lines to fill in: choices, numbers and words."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nineTox.errors import GameError
from nineTox.rules.model.terms import MAX_NAME_LENGTH, PRINTABLE, Refusal
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.dialogs import Dialog, Field

T = TypeVar("T")

_MAX_DIGITS: Final = 9


class Pick(Widget, Generic[T], can_focus=True):
    """One of several values, which left and right change."""

    DEFAULT_CSS = """
    Pick { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS = actions(
        "Forms",
        Action("turn(1)", "right,space", "change", "Take the next value"),
        Action("turn(-1)", "left", "previous", "Take the previous value", show=False),
    )

    def __init__(self, options: Iterable[tuple[T, TextLike]], current: T | None = None) -> None:
        super().__init__()
        self._options = list(options)
        values = [value for value, _ in self._options]
        self._at = values.index(current) if current in values else 0

    def read(self) -> T:
        return self._options[self._at][0]

    def render(self) -> Content:
        shown = text(self._options[self._at][1])
        return text(
            dim("‹ "), shown.stylize("bold reverse") if self.has_focus else shown, dim(" ›")
        )

    def action_turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._options)
        self.refresh()

    def on_click(self) -> None:
        self.action_turn(1)


def yes_or_no(current: bool = False) -> Pick[bool]:
    return Pick([(False, "no"), (True, "yes")], current)


class Words(Field):
    """A line of text."""

    def __init__(
        self,
        value: str = "",
        longest: int = MAX_NAME_LENGTH,
        hint: str = "",
        *,
        required: bool = False,
    ) -> None:
        super().__init__(value, hint, max_length=longest)
        self._required = required

    def read(self) -> str:
        if not re.match(PRINTABLE, self.value):
            raise Refusal("it cannot hold control characters")
        if self._required and not self.value.strip():
            raise Refusal("type a few words")
        return self.value.strip()


class Number(Field):
    """A whole number within limits. An empty line is 0, unless one is `required`."""

    def __init__(self, value: int | None, least: int, most: int, *, required: bool = False) -> None:
        super().__init__("" if value is None else str(value), max_length=_MAX_DIGITS)
        self._limits, self._blank = range(least, most + 1), "" if required else "0"

    def read(self) -> int:
        typed = self.value.replace("−", "-").strip().removesuffix("%") or self._blank
        if not (re.fullmatch(r"[+-]?\d+", typed) and int(typed) in self._limits):
            raise Refusal(f"type a whole number from {self._limits[0]} to {self._limits[-1]:,}")
        return int(typed)


Entry = Pick[Any] | Words | Number


class Form(Dialog[T]):
    """Dismisses with what `submit` makes of the entries' values, given in order.

    If `submit` raises `Refusal` or `GameError`, the form stays open and shows why.
    """

    DEFAULT_CSS = """
    Form #frame { width: 78; }
    Form #entries { height: auto; max-height: 66vh; }
    Form .entry { height: 1; }
    Form .entry > Static { width: 22; color: $dim; text-wrap: nowrap; text-overflow: ellipsis; }
    Form .entry:focus-within > Static { color: $accent; text-style: bold; }
    Form .entry > Field, Form .entry > Pick { width: 1fr; }
    Form #message { margin-bottom: 1; }
    Form #problem { color: $warning; }
    """
    AUTO_FOCUS = "Pick, Field"
    BINDINGS = actions(
        "Forms",
        Action("submit", "enter", "do it", "Take the form as it is filled in", priority=True),
        Action("app.focus_next", "down", "next line", "Go to the line below", priority=True),
        Action("app.focus_previous", "up", "up", "Go to the line above", show=False, priority=True),
    )

    def __init__(
        self,
        title: TextLike,
        entries: Sequence[tuple[TextLike, Entry]],
        submit: Callable[..., T],
        message: TextLike = "",
    ) -> None:
        super().__init__(title)
        self._entries, self._submit, self._message = entries, submit, text(message)
        self._problem = Static(id="problem")

    def body(self) -> ComposeResult:
        if self._message:
            yield Static(self._message, id="message")
        with VerticalScroll(id="entries", can_focus=False):
            for label, entry in self._entries:
                yield Horizontal(Static(text(label)), entry, classes="entry")
        yield self._problem

    def action_submit(self) -> None:
        values = []
        for label, entry in self._entries:
            try:
                values.append(entry.read())
            except Refusal as refusal:
                entry.focus()
                self._problem.update(text("! ", label, f": {refusal}."))
                return
        try:
            if self.app.screen is self:
                self.answer(self._submit(*values))
        except Refusal as refusal:
            self._problem.update(text(f"! {refusal}"))
        except GameError as error:
            self._problem.update(text(f"! {error.message}"))
