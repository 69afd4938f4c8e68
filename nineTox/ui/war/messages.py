"""The dialog that shows what a scenario's triggers have told a side (X4)."""

from collections.abc import Sequence

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.ui.text import text
from nineTox.ui.widgets.dialogs import Notice


class MessageDialog(Notice):
    """It stands at the foot of the screen, so that the map can be seen."""

    DEFAULT_CSS = """
    MessageDialog { align: center bottom; background: transparent; }
    MessageDialog #frame { width: 80; }
    """
    commits = ("close",)  # so that a key held in a battle does not close it unread

    def __init__(self, title: str, messages: Sequence[NewsLine]) -> None:
        super().__init__(title, Content("\n\n").join(text(each.text) for each in messages))
