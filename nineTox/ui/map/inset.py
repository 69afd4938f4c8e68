"""A small map to go beside a list of places, to show where they lie."""

from collections.abc import Iterable

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.map.galaxy_map import GalaxyMap
from nineTox.ui.map.overlays import Highlights, Overlay


class Inset(GalaxyMap, can_focus=False):
    """A galaxy map that never takes the focus."""

    DEFAULT_CSS = "Inset { height: 1fr; }"

    def __init__(self, view: View | None, overlay: Overlay = "owners") -> None:
        super().__init__()
        self.overlay = overlay
        if view:
            self.show(view)

    def point_at(self, place: Place | None, among: Iterable[Place] = ()) -> None:
        """Put the cursor on `place`, and mark the places `among` as targets."""
        self.mark(Highlights(targets=frozenset(among)))
        if place is not None:
            self.move_cursor(place)


class BesideInset(Horizontal):
    """A column of widgets, with the map at its side if the screen is wide."""

    DEFAULT_CSS = """
    .-wide BesideInset > .column { width: 80; }
    BesideInset > Inset { width: 1fr; }
    .-narrow BesideInset > Inset { display: none; }
    """
    SCOPED_CSS = False

    def __init__(self, inset: Inset, *column: Widget) -> None:
        super().__init__(Vertical(*column, classes="column"), inset)
