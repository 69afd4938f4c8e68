"""The dialogs that `?` and `k` open: what a screen is for, and every command in it."""

from dataclasses import dataclass
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from nineTox.ui.base_app import app_of
from nineTox.ui.keys import FIXED_KEYS, Action, actions, key_name, live_actions
from nineTox.ui.text import TextLike, columns, dim, lines, text
from nineTox.ui.widgets.dialogs import Dialog, Field, Menu

_KEYLESS = (
    ("help", "help", "Explain this pane and its keys"),
    ("manual", "manual", "Read and search the rules"),
    ("open_settings", "settings", "Theme, animation, playback speed and keys"),
    ("main_menu", "main menu", "Leave for the main menu; a war is always saved"),
    ("quit", "quit", "Leave the game; a war is always saved"),
)


@dataclass(frozen=True)
class Command:
    """An entry of the palette: an action, and the node to run it on."""

    node: DOMNode
    action: str
    label: str
    help: str
    key: str = ""


class CommandPalette(Dialog[None]):
    """Lists the actions of the screen `subject`, filters them by typing, and runs one."""

    DEFAULT_CSS = """
    CommandPalette #frame { width: 92; height: 24; }
    CommandPalette Menu { height: 1fr; max-height: 100%; margin-top: 1; }
    CommandPalette Menu > .option-list--option-highlighted {
        color: $block-cursor-foreground; background: $block-cursor-background; text-style: bold;
    }
    """
    BINDINGS = [  # noqa: RUF012
        Binding("up", "steer('cursor_up')"),
        Binding("down", "steer('cursor_down')"),
        Binding("pageup", "steer('page_up')"),
        Binding("pagedown", "steer('page_down')"),
    ]

    def __init__(self, subject: Screen[Any]) -> None:
        super().__init__("Commands")
        self._commands = [
            Command(node, binding.action, binding.description, tooltip, key_name(binding.key))
            for node, binding, enabled, tooltip in live_actions(subject)
            if enabled and node is not subject.app and binding.key not in FIXED_KEYS
        ]
        labels = {command.label for command in self._commands}
        self._commands += [Command(subject.app, *row) for row in _KEYLESS if row[1] not in labels]

    def body(self) -> ComposeResult:
        yield Field(placeholder="Type a few letters, or choose with the arrows")
        menu = Menu()
        menu.can_focus = False
        yield menu

    def on_mount(self) -> None:
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(event.value.casefold().strip())

    def _list(self, typed: str) -> None:
        listed = sorted(
            (
                command
                for command in self._commands
                if all(
                    word in f"{command.label} {command.help}".casefold() for word in typed.split()
                )
            ),
            key=lambda each: (not each.label.startswith(typed), typed not in each.label),
        )
        menu = self.query_one(Menu)
        rows = [(text((each.key, "bold $accent")), each.label, dim(each.help)) for each in listed]
        menu.set_options(
            Option(row.rstrip(), str(self._commands.index(command)))
            for row, command in zip(columns(rows), listed, strict=True)
        )
        menu.action_first()

    async def action_steer(self, movement: str) -> None:
        await self.query_one(Menu).run_action(movement)

    def on_input_submitted(self) -> None:
        self.query_one(Menu).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id and self.app.screen is self:
            command = self._commands[int(event.option_id)]
            self.dismiss()
            self.app.call_later(self.app.run_action, command.action, command.node)


class HelpDialog(Dialog[None]):
    """Shows the `HELP` of the focused widget and of its ancestors, then the live keys."""

    DEFAULT_CSS = """
    HelpDialog #frame { width: 92; }
    HelpDialog .prose { max-height: 83vh; }
    HelpDialog .paragraph { margin-bottom: 1; }
    """
    BINDINGS = actions("Help", Action("manual", "m", "manual", "Read the manual"))

    def __init__(self, subject: Screen[Any]) -> None:
        nodes = (subject.focused or subject).ancestors_with_self
        titles = (node.border_title for node in nodes if isinstance(node, Widget))
        pane = next((title for title in titles if title), None)
        super().__init__(text("Help: ", Content.from_markup(pane).plain) if pane else "Help")
        self._passages = [_rewrapped(words) for node in nodes if (words := node.HELP)]
        self._keys = [
            (
                text((key_name(active.binding.key), "bold $accent")),
                active.tooltip or active.binding.description.capitalize(),
            )
            for active in live_actions(subject)
        ]

    def body(self) -> ComposeResult:
        with VerticalScroll(classes="prose"):
            for passage in self._passages:
                yield Static(passage, classes="paragraph")
            yield Static(text(("Keys", "bold")))
            yield Static(lines(row.rstrip() for row in columns(self._keys)))

    def action_manual(self) -> None:
        self.answer(None)
        app_of(self).action_manual()


def _rewrapped(passage: TextLike) -> Content:
    """Join each paragraph's lines, since a `HELP` string is wrapped for the source file."""
    if isinstance(passage, Content):
        return passage
    return text("\n\n".join(" ".join(part.split()) for part in passage.strip().split("\n\n")))
