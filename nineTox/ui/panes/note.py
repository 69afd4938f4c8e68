"""The box in which a screen says what an order would do, or what has just happened."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from nineTox.ui.widgets.rows import Row, Rows, row_of

_MAX_LINES: Final = 6


class Note(Rows):
    """A box of a few lines. New text causes no layout unless its number of lines changes."""

    DEFAULT_CSS = """
    Note { display: none; padding: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._words: Content | None = None

    def say(self, words: Content | None, title: Content) -> None:
        """Set the text and the title. With no text, the next `fit` hides the box."""
        self._words = words
        self.set_titles(title, Content())
        self.redraw()

    def fit(self, width: int) -> int:
        """Set the height that the text needs in a box so wide, and return it."""
        lines = self._lines(width - 4)
        self.display = bool(lines)
        self.styles.height = len(lines) + 2
        return len(lines) + 2 if lines else 0

    def _lines(self, width: int) -> list[Content]:
        return self._words.wrap(max(2, width))[:_MAX_LINES] if self._words else []

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return [row_of(line) for line in self._lines(width)]
