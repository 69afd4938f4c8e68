"""The frame of every dialog, and the common ones. Esc dismisses any of them with None."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from typing import Final, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.style import Style
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from nineTox.errors import GameError
from nineTox.ui.keys import Action, actions, character_of, key_name
from nineTox.ui.text import TextLike, dim, fit, lines, text
from nineTox.ui.widgets.key_bar import KeyBar
from nineTox.ui.widgets.screen import BaseScreen, room_on

T = TypeVar("T")

_CHOOSE_WIDTH: Final = 90
_FRAME: Final = 4  # the rows of a dialog's border and keys, and the columns of border and padding
_MENU_MARGINS: Final = 4  # an option's padding, and the scroll bar
_MIN_NOTE_WIDTH: Final = 20


class Answerable(BaseScreen[T | None]):
    """A screen that dismisses with an answer, or with None."""

    def answer(self, result: T | None) -> None:
        """Dismiss if this is the top screen, so a doubled key cannot close the one beneath."""
        if self in self.app.screen_stack[-1:]:  # which is empty if the game has been quit
            self.dismiss(result)

    action_answer = answer


class Closable(Answerable[T]):
    """A screen that Esc dismisses with None."""

    BINDINGS = actions("Dialogs", Action("cancel", "escape", "back", "Close this"))

    def action_cancel(self) -> None:
        self.answer(None)


class Passable(Closable[T]):
    """A screen that only tells something, and that a key meant for the one beneath closes too."""

    _onward: Container[str] = ()
    onward_hint = ""
    passed_with: str | None = None  # the key that closed it, if that was such a one

    def let_pass(self, keys: Container[str], hint: str) -> None:
        """Have these keys close it, where they have no other use. `hint` names the chief ones."""
        self._onward, self.onward_hint = keys, hint

    @property
    def is_passable(self) -> bool:
        return True

    def on_key(self, event: events.Key) -> None:
        key = key_name(event.key)
        if key in self._onward and event.key not in self.active_bindings and self.is_passable:
            event.stop()
            self.passed_with = key
            self.answer(None)


class Dialog(ModalScreen[T | None], Closable[T]):
    """A titled frame with its own key bar. Override `body`, and size `#frame` in CSS."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog #frame {
        width: 66; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $accent;
        border-title-color: $accent; border-title-style: bold; border-subtitle-color: $dim;
    }
    Dialog.-broad #frame { width: 80; }
    Dialog #frame > KeyBar { height: 2; padding: 1 0 0 0; }
    Dialog #message { margin-bottom: 1; }
    Dialog #problem { color: $warning; }
    Dialog .prose { height: auto; max-height: 70vh; }
    """
    SCOPED_CSS = False

    def __init__(self, title: TextLike, message: TextLike = "") -> None:
        super().__init__()
        self._heading, self._message = text(title), text(message)
        self._frame = Vertical(id="frame")

    def compose(self) -> ComposeResult:
        with self._frame:
            self._frame.border_title = self._heading
            yield from self.body()
            yield KeyBar()

    def set_titles(self, title: Content, subtitle: Content) -> None:
        self._frame.border_title = title
        self._frame.border_subtitle = subtitle

    def body(self) -> ComposeResult:
        """What is in the frame. An override begins with this, to show any message."""
        if self._message:
            yield Static(self._message, id="message")


class Prose(Dialog[T]):
    """A dialog that is all message, and scrolls if that is long."""

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(self._message, id="words"), classes="prose")


class Notice(Prose[None]):
    BINDINGS = actions(
        "Dialogs", Action("close", "enter", "go on", "Close this and go on", runs="cancel")
    )


class ErrorDialog(Notice):
    DEFAULT_CSS = "ErrorDialog #frame { border: round $warning; border-title-color: $warning; }"
    commits = ("close",)  # the message cannot be opened again

    def __init__(self, error: GameError) -> None:
        super().__init__(error.title, error.message)


class Confirm(Prose[bool]):
    """A yes-or-no dialog, which dismisses with True for yes. With `danger`, Enter is not yes."""

    BINDINGS = actions(
        "Dialogs",
        Action("accept", "enter", "yes", "Answer yes, where nothing can be lost by it"),
        Action("yes", "y", "yes", "Answer yes", runs="answer(True)"),
        Action("no", "n", "no", "Answer no", runs="answer(False)"),
    )
    commits = ("accept", "yes")

    def __init__(self, title: TextLike, message: TextLike, *, danger: bool = False) -> None:
        super().__init__(title, message)
        self._danger = danger

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "accept" or not self._danger

    def action_accept(self) -> None:
        self.answer(True)


@dataclass(frozen=True)
class Choice(Generic[T]):
    """An entry of a `Choose` dialog."""

    value: T
    label: TextLike
    note: TextLike = ""
    enabled: bool = True


class Menu(OptionList):
    """A list whose Enter shows in the key bar."""

    DEFAULT_CSS = """
    Menu, Menu:focus {
        border: none; padding: 0; background: transparent; background-tint: transparent;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    Menu > .option-list--option { padding: 0 1; }
    Menu > .option-list--option-disabled { color: $faint; }
    """
    BINDINGS = actions("Lists", Action("select", "enter", "choose", "Take the marked line"))

    def on_click(self, event: events.Click) -> None:
        """A click on a dial's arrow marks its line, and does not choose it."""
        if "turn" in (meta := event.style.meta):
            event.prevent_default()
            self.highlighted = meta["option"]

    def get_visual_style(self, *component_classes: str, partial: bool = False) -> Style:
        """Reverse the marked line under NO_COLOR, where nothing else would show the cursor.

        Textual drops `reverse` from a component's style, so CSS cannot do it.
        """
        style = super().get_visual_style(*component_classes, partial=partial)
        marked = "option-list--option-highlighted" in component_classes
        return style + Style(reverse=True) if marked and self.app.no_color else style


class Choose(Dialog[T]):
    """A dialog that lists choices, and dismisses with the value of the chosen one."""

    DEFAULT_CSS = f"Choose #frame {{ width: {_CHOOSE_WIDTH}; }}"

    def __init__(
        self,
        title: TextLike,
        choices: Sequence[Choice[T]],
        *,
        message: TextLike = "",
        current: T | None = None,
        harmless: bool = False,
    ) -> None:
        """A choice is `harmless` if it only leads on to another screen, or is easily changed."""
        super().__init__(title, message)
        self.commits: tuple[str, ...] = () if harmless else ("select",)
        self._choices, self._current, self._menu = _told_apart(choices), current, Menu()

    def body(self) -> ComposeResult:
        """The cursor starts on the current choice, or else on the first that is enabled."""
        yield from super().body()
        enabled = [index for index, each in enumerate(self._choices) if each.enabled]
        current = [index for index in enabled if self._choices[index].value == self._current]
        self._list(next(iter(current + enabled), None))
        yield self._menu

    def on_resize(self) -> None:
        self._list(self._menu.highlighted)

    def _list(self, highlighted: int | None) -> None:
        """Fit the choices to the screen, and say so if some have to be scrolled to."""
        width = min(self.app.size.width, _CHOOSE_WIDTH) - _FRAME
        indent = 2 + max((text(choice.label).cell_length for choice in self._choices), default=0)
        rows = [_row(each, indent, width - _MENU_MARGINS) for each in self._choices]
        self._menu.set_options(
            Option(lines(row), disabled=not each.enabled)
            for row, each in zip(rows, self._choices, strict=True)
        )
        above = len(self._message.wrap(max(2, width))) + 1 if self._message else 0
        height, room = sum(map(len, rows)), max(1, room_on(self) - _FRAME - above)
        self._menu.styles.height = self._menu.styles.max_height = min(height, room)
        self._menu.highlighted = highlighted
        self.set_titles(self._heading, dim(f"{len(rows)} in all: ↓ for more" * (height > room)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._choices[event.option_index].value)


def _told_apart(choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """The choices, with a number on each that would read the same as one before it."""
    seen: Counter[tuple[str, str]] = Counter()
    numbered = []
    for choice in choices:
        seen[words := (text(choice.label).plain, text(choice.note).plain)] += 1
        label = text(choice.label, f" ({seen[words]})")
        numbered.append(replace(choice, label=label) if seen[words] > 1 else choice)
    return numbered


def _row(choice: Choice[T], indent: int, width: int) -> list[Content]:
    """A choice's label and note. A long note wraps with a hanging indent."""
    note = text(choice.note).stylize_before("$dim" if choice.enabled else "")
    first, *rest = note.wrap(max(_MIN_NOTE_WIDTH, width - indent)) or [note]
    return [fit(choice.label, indent) + first, *(line.pad_left(indent) for line in rest)]


class Field(Input):
    """A line to type in, whose Enter shows in the key bar."""

    DEFAULT_CSS = """
    Field, Field:focus { height: 1; border: none; padding: 0 1; background: $panel; }
    """
    BINDINGS = actions("Lists", Action("submit", "enter", "accept", "Take what is typed"))

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Textual does not know that some keys, such as "slash", type a character."""
        return super().check_consume_key(key, character or character_of(key))


class AskText(Dialog[str]):
    """A dialog that asks for a line of text. `check` returns what is wrong with it, or None."""

    def __init__(
        self,
        title: TextLike,
        *,
        message: TextLike = "",
        value: str = "",
        longest: int = 80,
        check: Callable[[str], str | None] = lambda _: None,
    ) -> None:
        super().__init__(title, message)
        self._field, self._check = Field(value, max_length=longest), check

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._field
        yield Static(id="problem")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        answer = event.value.strip()
        if problem := self._check(answer):
            self.query_one("#problem", Static).update(text(problem))
        else:
            self.answer(answer)


class Search(Dialog[T]):
    """A line to type in, above a list of what `matching` makes of it."""

    BINDINGS = [  # noqa: RUF012
        Binding("up", "steer('cursor_up')"),
        Binding("down", "steer('cursor_down')"),
        Binding("pageup", "steer('page_up')"),
        Binding("pagedown", "steer('page_down')"),
    ]

    def __init__(self, title: str, hint: str, empty: str) -> None:
        super().__init__(title)
        self._hint, self._empty, self._menu = hint, empty, Menu()
        self._menu.can_focus = False

    def matching(self, typed: str) -> list[tuple[T, Content]]:
        """The values to list, each with its line."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Field(placeholder=self._hint, max_length=40)
        yield self._menu
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(event.value)

    def _list(self, typed: str) -> None:
        self._found = self.matching(typed)
        options = [Option(line) for _, line in self._found]
        self._menu.set_options(options or [Option(dim(self._empty), disabled=True)])
        self._menu.action_first()

    async def action_steer(self, movement: str) -> None:
        await self._menu.run_action(movement)

    def on_input_submitted(self) -> None:
        self._menu.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._found[event.option_index][0])
