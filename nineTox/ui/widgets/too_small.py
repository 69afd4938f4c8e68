"""The notice that covers a terminal too small to play in."""

from typing import Final

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from nineTox.ui.text import dim, lines, text

MIN_SIZE: Final = Size(80, 24)


def is_too_small(size: Size) -> bool:
    return size.width < MIN_SIZE.width or size.height < MIN_SIZE.height


class TooSmall(Widget):
    """The notice. It lies over a screen instead of being one, so nothing beneath is disturbed."""

    DEFAULT_CSS = """
    TooSmall {
        overlay: screen; position: absolute; offset: 0 0; constrain: inside;
        width: 100vw; height: 100vh;
        background: $background; content-align: center middle; text-align: center;
    }
    """

    def render(self) -> Content:
        width, height = self.app.size
        return lines(
            [
                text(("Too small", "bold $accent")),
                f"Needs {MIN_SIZE.width}x{MIN_SIZE.height}",
                dim(f"has {width}x{height}"),
                dim("Ctrl+Q quits"),
            ]
        )
