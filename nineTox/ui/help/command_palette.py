"""The command palette: every action that can be taken now, found by typing."""

from dataclasses import dataclass
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from nineTox.ui.keys import FIXED_KEYS, key_name, live_actions
from nineTox.ui.text import columns, dim, text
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
