"""The dialogs that `?` and `k` open: what a screen is for, and every command in it."""

from typing import Any, NamedTuple

from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from nineTox.ui.keys import FIXED_KEYS, Action, actions, key_name, live_actions
from nineTox.ui.text import TextLike, columns, dim, lines, text
from nineTox.ui.widgets.dialogs import Prose, Search

_KEYLESS = (
    ("help", "help", "Explain this pane and its keys"),
    ("manual", "manual", "Read and search the rules"),
    ("open_settings", "settings", "Theme, animation, playback speed and keys"),
    ("main_menu", "main menu", "Leave for the main menu; a war is always saved"),
    ("quit", "quit", "Leave the game; a war is always saved"),
)


class Command(NamedTuple):
    """An entry of the palette: an action, and the node to run it on."""

    node: DOMNode
    action: str
    label: str
    help: str
    key: str = ""


class CommandPalette(Search[Command]):
    """Lists the actions of the screen `subject`, filters them by typing, and runs one."""

    DEFAULT_CSS = """
    CommandPalette #frame { width: 92; height: 24; }
    CommandPalette Menu { height: 1fr; max-height: 100%; margin-top: 1; }
    CommandPalette Menu > .option-list--option-highlighted {
        color: $block-cursor-foreground; background: $block-cursor-background; text-style: bold;
    }
    """

    def __init__(self, subject: Screen[Any]) -> None:
        hint = "Type a few letters, or choose with the arrows"
        super().__init__("Commands", hint, "No command has those words.")
        self._commands = [
            Command(node, binding.action, binding.description, tooltip, key_name(binding.key))
            for node, binding, enabled, tooltip in live_actions(subject)
            if enabled and node is not subject.app and binding.key not in FIXED_KEYS
        ]
        labels = {command.label for command in self._commands}
        self._commands += [Command(subject.app, *row) for row in _KEYLESS if row[1] not in labels]

    def matching(self, typed: str) -> list[tuple[Command, Content]]:
        typed = typed.casefold().strip()
        listed = [
            each
            for each in self._commands
            if all(word in f"{each.label} {each.help}".casefold() for word in typed.split())
        ]
        listed.sort(key=lambda each: (not each.label.startswith(typed), typed not in each.label))
        rows = [(text((each.key, "bold $accent")), each.label, dim(each.help)) for each in listed]
        return [(each, row.rstrip()) for each, row in zip(listed, columns(rows), strict=True)]

    def answer(self, result: Command | None) -> None:
        is_on_top = self.app.screen is self
        super().answer(result)
        if result and is_on_top:
            self.app.call_later(self.app.run_action, result.action, result.node)


class HelpDialog(Prose[None]):
    """Shows the `HELP` of the focused widget and of its ancestors, then the live keys."""

    DEFAULT_CSS = """
    HelpDialog #frame { width: 92; }
    HelpDialog .prose { max-height: 83vh; }
    """
    BINDINGS = actions("Help", Action("manual", "m", "manual", "Read the manual"))

    def __init__(self, subject: Screen[Any]) -> None:
        nodes = (subject.focused or subject).ancestors_with_self
        titles = (node.border_title for node in nodes if isinstance(node, Widget))
        pane = next((title for title in titles if title), None)
        passages = [_rewrapped(words) for node in nodes if (words := node.HELP)]
        keys = columns(
            [
                (
                    text((key_name(binding.key), "bold $accent")),
                    tooltip or binding.description.capitalize(),
                )
                for _, binding, _, tooltip in live_actions(subject)
            ]
        )
        table = lines([text(("Keys", "bold")), *(row.rstrip() for row in keys)])
        title = text("Help: ", Content.from_markup(pane).plain) if pane else "Help"
        super().__init__(title, Content("\n\n").join([*passages, table]))

    async def action_manual(self) -> None:
        self.answer(None)
        await self.app.run_action("manual")


def _rewrapped(passage: TextLike) -> Content:
    """Join each paragraph's lines, since a `HELP` string is wrapped for the source file."""
    if isinstance(passage, Content):
        return passage
    return text("\n\n".join(" ".join(part.split()) for part in passage.strip().split("\n\n")))
