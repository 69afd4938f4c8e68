"""The dialog for reading and writing a hosted war's chat."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from nineTox.play.chat import MAX_LINE
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.rules.model.terms import Refusal
from nineTox.ui.keys import Action, actions
from nineTox.ui.remote.company_line import chat_words
from nineTox.ui.text import dim, lines, text
from nineTox.ui.widgets.dialogs import Dialog, Field


@dataclass
class Draft:
    """A line that is not yet sent. It outlives the dialog."""

    words: str = ""
    to_allies: bool = False


class ChatDialog(Dialog[None]):
    DEFAULT_CSS = """
    ChatDialog { align: center bottom; }
    ChatDialog #frame { width: 80; }
    ChatDialog #said { height: 35vh; }
    ChatDialog #writing { height: 1; }
    ChatDialog #to { width: auto; padding-right: 1; }
    ChatDialog Field { width: 1fr; }
    """
    BINDINGS = [  # noqa: RUF012
        *actions(
            "Chat",
            Action("send", "enter", "send", "Send the line", priority=True),
            Action("audience", "tab", "all or allies", "Choose who reads it", priority=True),
        ),
        *(Binding(key, f"scroll_by({rows})") for key, rows in (("up", -1), ("down", 1))),
    ]

    def __init__(self, keyboard: HostedKeyboard, draft: Draft) -> None:
        super().__init__("Chat")
        self._keyboard, self._draft = keyboard, draft
        self._lines, self._to, self._problem = Static(), Static(id="to"), Static(id="problem")
        self._said = VerticalScroll(self._lines, id="said", can_focus=False)
        self._field = Field(draft.words, max_length=MAX_LINE, select_on_focus=False)
        self._field.cursor_blink = False  # which would be sent twice a second

    def body(self) -> ComposeResult:
        yield self._said
        yield self._problem
        yield Horizontal(self._to, self._field, id="writing")

    def on_mount(self) -> None:
        self._field.action_end()
        self._show_audience()
        self.show_lines()

    def show_lines(self) -> None:
        self._keyboard.mark_chat_read()
        self._lines.update(
            lines(map(chat_words, self._keyboard.chat)) or dim("Nothing is said yet.")
        )
        self._said.scroll_end(animate=False)

    def _show_audience(self) -> None:
        self._to.update(text(("to allies" if self._draft.to_allies else "to all", "bold $accent")))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "audience" or self._keyboard.has_allies

    def action_audience(self) -> None:
        self._draft.to_allies = not self._draft.to_allies
        self._show_audience()

    def action_scroll_by(self, rows: int) -> None:
        self._said.scroll_relative(y=rows, animate=False)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._draft.words = event.value

    def action_send(self) -> None:
        try:
            self._keyboard.say(self._field.value, to_allies=self._draft.to_allies)
        except Refusal as refusal:
            self._problem.update(text(f"! {refusal}"))
        else:
            self._problem.update(Content())
            self._field.clear()
