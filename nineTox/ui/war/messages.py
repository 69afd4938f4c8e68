"""The dialog that shows what a scenario's triggers have told a side (X4)."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.ui.base_app import key_for
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.dialogs import Notice

# What a text may send the player to, and the war room's action that opens it.
_PAGES: Final = {
    "realm page": "realm",
    "race page": "race",
    "commanders page": "commanders",
    "dossiers": "intelligence",
    "advice": "advice",
}


class MessageDialog(Notice):
    """It stands at the foot of the screen, so that the map can be seen.

    Its lower border has the keys of the pages that it names.
    """

    DEFAULT_CSS = """
    MessageDialog { align: center bottom; background: transparent; }
    MessageDialog #frame { width: 80; }
    """
    commits = ("close",)  # so that a key held in a battle does not close it unread

    def __init__(self, title: str, messages: Sequence[NewsLine]) -> None:
        super().__init__(title, Content("\n\n").join(text(each.text) for each in messages))
        self._named = [page for page in _PAGES if any(page in each.text for each in messages)]

    def on_mount(self) -> None:
        keys = [f"{key_for(self.app, f'war_room.{_PAGES[it]}')} {it}" for it in self._named]
        if keys:
            self.set_titles(self._heading, dim(f"after this box: {', '.join(keys)}"))
