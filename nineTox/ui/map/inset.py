"""A small map to go beside a list of places, to show where they lie."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.map.galaxy_map import GalaxyMap
from nineTox.ui.map.highlights import Highlights
from nineTox.ui.map.overlays import Overlay


class Inset(Vertical, can_focus_children=False):
    """A galaxy map that never takes the focus."""

    DEFAULT_CSS = """
    Inset { height: 1fr; }
    """

    def __init__(self, view: View, overlay: Overlay = "owners") -> None:
        super().__init__()
        self._map = GalaxyMap()
        self._map.show(view)
        self._map.overlay = overlay

    def compose(self) -> ComposeResult:
        yield self._map

    def show(self, view: View) -> None:
        self._map.show(view)

    def point_at(self, place: Place | None, among: Iterable[Place] = ()) -> None:
        """Put the cursor on `place`, and mark the places `among` as targets."""
        self._map.mark(Highlights(targets=frozenset(among)))
        if place is not None:
            self._map.move_cursor(place)


class BesideInset(Horizontal):
    """A column of widgets, with the map at its side if the screen is wide."""

    DEFAULT_CSS = """
    .-wide BesideInset > .column { width: 80; }
    .-narrow BesideInset > Inset { display: none; }
    """
    SCOPED_CSS = False

    def __init__(self, inset: Inset, *column: Widget) -> None:
        super().__init__(Vertical(*column, classes="column"), inset)
