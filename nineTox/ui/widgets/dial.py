"""The one way to set a value: left and right turn it, and a number can be typed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Generic, TypeVar

from textual import events
from textual.content import Content
from textual.geometry import clamp
from textual.widget import Widget

from nineTox.ui.keys import Action
from nineTox.ui.text import TextLike, text

T = TypeVar("T")

LESS_AND_MORE: Final = (
    Action("turn(-1)", "left", "less", "Turn it down", priority=True),
    Action("turn(1)", "right", "more", "Turn it up; a number can also be typed", priority=True),
)
_MAX_TYPED: Final = 12  # characters


@dataclass(frozen=True)
class Dial(Generic[T]):
    """A value that `change` sets. If `values` is a range, it is a number."""

    value: T
    values: Sequence[T]
    change: Callable[[T], object]
    stops: Sequence[int] = ()  # the numbers that the arrows go to, if not all

    def turned(self, by: int) -> Any:
        """The next value up or down. A number stops at its limits, and a choice goes round."""
        if isinstance(self.values, range) and isinstance(number := self.value, int):
            stops = self.stops or self.values
            index = bisect_right(stops, number) if by > 0 else bisect_left(stops, number) - 1
            return stops[index] if 0 <= index < len(stops) else number
        index = self.values.index(self.value) + by if self.value in self.values else 0
        return self.values[index % len(self.values)]


def with_arrows(value: TextLike, style: str = "bold $accent") -> Content:
    """A dial's value as it is shown, between arrows that can be clicked."""
    down, up = text(("◂ ", "turn='down'")), text((" ▸", "turn='up'"))
    return text(down.stylize("$faint"), text(value).stylize_before(style), up.stylize("$faint"))


class DialInput(Widget):
    """A base that gives a screen or a widget the keys and clicks of its `marked_dial`.

    The subclass binds `turn`, as `LESS_AND_MORE` does.
    """

    typed = ""  # the number so far, which any other key or a click ends

    def marked_dial(self) -> Dial[Any] | None:
        raise NotImplementedError

    def action_turn(self, by: int) -> None:
        self.typed = ""
        if dial := self.marked_dial():
            dial.change(dial.turned(by))

    def on_click(self, event: events.Click) -> None:
        self.typed = ""
        if way := event.style.meta.get("turn"):
            self.action_turn(1 if way == "up" else -1)

    def on_blur(self) -> None:
        self.typed = ""

    on_list_table_moved = on_blur

    def on_screen_suspend(self) -> None:
        # A priority key, such as the Enter that opens another screen, never reaches `on_key`.
        if self.typed:
            self.typed = ""
            self.app.clear_notifications()

    def on_key(self, event: events.Key) -> None:
        typed, self.typed = self.typed, ""
        dial, bound = self.marked_dial(), self.screen.active_bindings.get(event.key)
        if not (dial and isinstance(dial.values, range)):
            return
        is_digit = (event.character or "").isdecimal()
        if bound and not typed and (bound.node is self or not is_digit):
            return  # a key that is a command here can go on with a number, but not begin one
        if is_digit:  # where one digit is all that fits, each takes the place of the last
            typed = f"{typed if dial.values[-1] > 9 or typed == '-' else ''}{event.character}"
        elif event.key == "backspace":
            typed = (typed or str(dial.value))[:-1]
            while typed.isdecimal() and int(typed) > dial.values[-1]:  # digits that never showed
                typed = typed[:-1]
        elif event.character in ("-", "−"):
            typed = "-"
        else:
            self.typed = typed if event.character == "," else ""
            return
        event.stop()
        self._take(dial, typed)

    def on_paste(self, event: events.Paste) -> None:
        typed = event.text.strip().replace("−", "-").removeprefix("+").removesuffix("%")
        dial = self.marked_dial()
        if dial and isinstance(dial.values, range) and re.fullmatch(r"-?\d+", typed):
            self._take(dial, typed)

    def _take(self, dial: Dial[int], typed: str) -> None:
        """Set a typed number, or the nearest that is allowed."""
        self.typed, least, most = typed[:_MAX_TYPED], dial.values[0], dial.values[-1]
        number = int(self.typed) if typed.strip("-") else 0
        self.app.clear_notifications()
        if not min(least, 0) <= number <= most:  # a small one may be on its way to a larger
            self.app.notify(f"{number:,} is not from {least:,} to {most:,}.", timeout=3)
        dial.change(clamp(number, least, most))
