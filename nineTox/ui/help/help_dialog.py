"""The dialog that `?` opens: what the focused pane is for, and the keys that work there."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from nineTox.ui.base_app import game
from nineTox.ui.keys import Action, actions, key_name, live_actions
from nineTox.ui.text import TextLike, columns, lines, text
from nineTox.ui.widgets.dialogs import Dialog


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
        game(self).action_manual()


def _rewrapped(passage: TextLike) -> Content:
    """Join each paragraph's lines, since a `HELP` string is wrapped for the source file."""
    if isinstance(passage, Content):
        return passage
    return text("\n\n".join(" ".join(part.split()) for part in passage.strip().split("\n\n")))
