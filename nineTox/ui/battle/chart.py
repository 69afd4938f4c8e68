"""The galaxy beside a list of places, to show where they lie."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Vertical

from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.map.galaxy_map import GalaxyMap
from nineTox.ui.map.marks import Marks


class Chart(Vertical, can_focus_children=False):
    DEFAULT_CSS = """
    Chart { height: 1fr; }
    """

    def __init__(self, view: View) -> None:
        super().__init__()
        self._map = GalaxyMap()
        self._map.show(view)

    def compose(self) -> ComposeResult:
        yield self._map

    def show(self, view: View) -> None:
        self._map.show(view)

    def point_at(self, place: Place | None, among: Iterable[Place]) -> None:
        self._map.mark(Marks(targets=frozenset(among)))
        if place is not None:
            self._map.move_cursor(place)
