"""A dialog of labelled lines to fill in: choices, numbers and words."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from nineTox.errors import GameError
from nineTox.rules.model.terms import MAX_NAME_LENGTH, PRINTABLE, Refusal
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import TextLike, text
from nineTox.ui.widgets.dial import Dial, DialInput, with_arrows
from nineTox.ui.widgets.dialogs import Dialog, Field

T = TypeVar("T")


class Pick(DialInput, Generic[T], can_focus=True):
    """One of several values."""

    DEFAULT_CSS = "Pick { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }"
    BINDINGS = actions(
        "Forms",
        Action("turn(1)", "right,space", "change", "Take the next value; a number can be typed"),
        Action("turn(-1)", "left", "previous", "Take the previous value", show=False),
    )

    class Shown(Message):
        """Posted when it takes the focus or another value."""

    def __init__(
        self,
        options: Iterable[tuple[T, TextLike]],
        current: T | None = None,
        note: Callable[[T], str] | None = None,
    ) -> None:
        """`note` says what a value means, for the foot of the form."""
        super().__init__()
        self._options, self.note = list(options), note
        self._values: Sequence[T] = [value for value, _ in self._options]
        self._value = current if current in self._values else next(iter(self._values), None)

    def marked_dial(self) -> Dial[Any]:
        return Dial(self._value, self._values, self._change)

    def _change(self, value: T | None) -> None:
        self._value = value
        self.refresh()
        self.on_focus()

    def on_focus(self) -> None:
        self.post_message(self.Shown())

    def read(self) -> T:
        return cast(T, self._value)

    def label(self) -> TextLike:
        return self._options[self._values.index(self._value)][1]

    def render(self) -> Content:
        return with_arrows(self.label(), "bold reverse" if self.has_focus else "")


class Number(Pick[int]):
    """A whole number within limits. With no `value`, one must be given."""

    def __init__(self, value: int | None, least: int, most: int) -> None:
        super().__init__(())
        self._values, self._value = range(least, most + 1), value

    def marked_dial(self) -> Dial[int]:
        return Dial(self._value or 0, self._values, self._change)

    def label(self) -> str:
        return "-" if self.typed == "-" else "?" if self._value is None else str(self._value)

    def read(self) -> int:
        typed, self.typed = self.typed, ""
        if self._value is None or typed == "-" or int(typed or self._value) != self._value:
            raise Refusal(f"type a whole number from {self._values[0]} to {self._values[-1]:,}")
        return self._value


def yes_or_no(current: bool = False, note: str = "") -> Pick[bool]:
    return Pick([(False, "no"), (True, "yes")], current, (lambda _: note) if note else None)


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


Entries = list[tuple[TextLike, Pick[Any] | Words]]  # each with its label


class Form(Dialog[T]):
    """Dismisses with what `submit` makes of the entries' values, given in order.

    If `submit` raises `Refusal` or `GameError`, the form stays open and shows why. One that is
    slow can return an awaitable.
    """

    DEFAULT_CSS = """
    Form #frame { width: 78; }
    Form #entries { height: auto; max-height: 66vh; }
    Form #note { min-height: 2; margin-top: 1; }
    Form .entry { height: 1; }
    Form .entry > Static { width: 22; color: $dim; text-wrap: nowrap; text-overflow: ellipsis; }
    Form .entry:focus-within { background: $panel; }
    Form .entry:focus-within > Static { color: $accent; text-style: bold; }
    Form .entry > Field, Form .entry > Pick { width: 1fr; }
    """
    AUTO_FOCUS = "Pick, Field"
    BINDINGS = actions(
        "Forms",
        Action("submit", "enter", "do it", "Take the form as it is filled in", priority=True),
        Action("app.focus_next", "down", "next line", "Go to the line below", priority=True),
        Action("app.focus_previous", "up", "up", "Go to the line above", show=False, priority=True),
    )
    commits = ("submit",)

    def __init__(
        self,
        title: TextLike,
        entries: Entries,
        submit: Callable[..., T | Awaitable[T]],
        message: TextLike = "",
    ) -> None:
        super().__init__(title, message)
        self._entries, self._submit, self._problem = entries, submit, Static(id="problem")

    def body(self) -> ComposeResult:
        yield from super().body()
        with VerticalScroll(id="entries", can_focus=False):
            for label, entry in self._entries:
                yield Horizontal(Static(text(label)), entry, classes="entry")
        if any(isinstance(entry, Pick) and entry.note for _, entry in self._entries):
            yield Static(id="note")
        yield self._problem

    def on_pick_shown(self) -> None:
        if isinstance(pick := self.focused, Pick) and pick.note:
            self.query_one("#note", Static).update(text(pick.note(pick.read())))

    async def action_submit(self) -> None:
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
                made = self._submit(*values)
                self.answer(await made if isinstance(made, Awaitable) else made)
        except Refusal as refusal:
            self._problem.update(text(f"! {refusal}"))
        except GameError as error:
            self._problem.update(text(f"! {error.message}"))
