"""The dialogs that `?` and `k` open: what a screen is for, and every command in it."""

from textwrap import wrap
from typing import Any, Final, NamedTuple

from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from nineTox.ui.base_app import app_of
from nineTox.ui.help.glossary import glossary, words_in
from nineTox.ui.keys import FIXED_KEYS, Action, actions, key_name, live_actions
from nineTox.ui.text import TextLike, columns, dim, lines, text
from nineTox.ui.widgets.dialogs import Prose, Search

_WIDTH: Final = 92
_MARGINS: Final = 6  # the frame, its paddings and the scrollbar
_WORD_WIDTH: Final = 14
_KEYLESS = (
    ("help", "help", "Explain the words, then the keys"),
    ("manual", "manual", "Read and search the rules"),
)
_QUIT = ("quit", "quit", "Leave the game; a war is always saved")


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
        keyless = (*_KEYLESS, *app_of(subject).KEYLESS, _QUIT)
        self._commands += [Command(subject.app, *row) for row in keyless if row[1] not in labels]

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
    """Explains the game's words that are on a screen, and on another page the screen itself.

    That page has the `HELP` of the focused widget and of its ancestors, then the live keys.
    """

    DEFAULT_CSS = f"""
    HelpDialog #frame {{ width: {_WIDTH}; }}
    HelpDialog .prose {{ max-height: 83vh; }}
    """
    BINDINGS = actions(
        "Help",
        Action("turn_page", "right", "words or keys", "Turn to the other page", priority=True),
        Action("manual", "m", "manual", "Read the manual"),
    )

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
        title = f"Help: {Content.from_markup(pane).plain}" if pane else "Help"
        self._pages = [(title, Content("\n\n").join([*passages, table]))]
        if meanings := _meanings(subject):
            self._pages.insert(0, ("The words on this screen", meanings))
        super().__init__(*self._pages[0])

    def on_mount(self) -> None:
        self.set_titles(text(self._pages[0][0]), Content())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn_page" or len(self._pages) > 1

    def action_turn_page(self) -> None:
        self._pages.reverse()
        self.query_one("#words", Static).update(self._pages[0][1])
        self.query_one(".prose").scroll_home(animate=False)
        self.on_mount()

    async def action_manual(self) -> None:
        self.answer(None)
        await self.app.run_action("manual")


def _meanings(screen: Screen[Any]) -> Content:
    shown = " ".join(strip.text for strip in screen._compositor.render_strips())
    width, rows = min(screen.size.width, _WIDTH) - _MARGINS - _WORD_WIDTH, []
    for name in words_in(shown):
        for index, line in enumerate(wrap(glossary()[name].means, width)):
            rows.append(text((f"{'' if index else name:<{_WORD_WIDTH}}", "bold $accent"), line))
    return lines(rows)


def _rewrapped(passage: TextLike) -> Content:
    """Join each paragraph's lines, since a `HELP` string is wrapped for the source file."""
    if isinstance(passage, Content):
        return passage
    return text("\n\n".join(" ".join(part.split()) for part in passage.strip().split("\n\n")))
