"""The map's zoom and scroll position."""

from textual.geometry import Region, clamp

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.ui.map.layout import MapLayout, far_layout, fitted_layout, near_layout
from nineTox.ui.widgets.canvas import Cell


class Viewport:
    """Which layout of a galaxy is shown, near or far, and which part of it."""

    def __init__(self, galaxy: Galaxy) -> None:
        self.galaxy = galaxy
        self.left = self.top = 0
        self.orbited: list[PlanetId] = []  # the planets that have a fleet above them
        self.wants_near: bool | None = None  # None until the player chooses a zoom
        self._window: Cell = (0, 0)
        self._room: Cell = (0, 0)  # what the layouts were fitted to
        self._layouts: dict[bool, MapLayout] = {}

    def resize(self, width: int, height: int, lent: int) -> bool:
        """Set the window's size, and return whether it changed.

        Rows that are `lent` to another pane for now still count in fitting the galaxy.
        """
        if (width, height) == self._window:
            return False
        self._window = (width, height)
        if self._room != (width, height + lent):
            self._room, self._layouts = (width, height + lent), {}
        return True

    def _layout(self, near: bool) -> MapLayout:
        if near not in self._layouts:
            self._layouts[near] = (near_layout if near else far_layout)(self.galaxy, *self._room)
        return self._layouts[near]

    @property
    def cramped(self) -> bool:
        """Whether the far zoom has no room for the planets' names."""
        return fitted_layout(self.galaxy, *self._room) is None

    @property
    def near(self) -> bool:
        """Whether the zoom is near: by the player's choice, or else if far would be cramped."""
        return self.cramped if self.wants_near is None else self.wants_near

    @property
    def layout(self) -> MapLayout:
        return self._layout(self.near)

    @property
    def beyond(self) -> str:
        """An arrow for each edge of the window past which the map goes on."""
        layout, (width, height) = self.layout, self._window
        used_rows = layout.used_rows(self.orbited)
        more = (
            self.left > 0,
            self.top > used_rows.start,
            self.top + height < used_rows.stop,
            self.left + width < layout.width,
        )
        return "".join(arrow for arrow, shown in zip("←↑↓→", more, strict=True) if shown)

    @property
    def region(self) -> Region:
        """The cells of the layout that the window shows."""
        return Region(self.left, self.top, *self._window)

    def scroll(self, columns: int, rows: int) -> None:
        layout, (width, height) = self.layout, self._window
        self.left = clamp(self.left + columns, 0, max(0, layout.width - width))
        used_rows = layout.used_rows(self.orbited)
        if len(used_rows) <= height:  # crop the margins before any planet
            self.top = max(0, used_rows.stop - height)
        else:
            self.top = clamp(self.top + rows, 0, layout.height - height)

    def follow(self, spot: Place, *, centre: bool = False) -> None:
        """Centre on a spot that nears an edge: one jump is easier to follow than many nudges."""
        (x, y), (width, height) = self.layout.spots[spot], self._window
        x, y = x - self.left, y - self.top
        margin_x, margin_y = min(14, width // 4), min(2, height // 4)
        self.scroll(
            x - width // 2 if centre or not margin_x <= x < width - margin_x else 0,
            y - height // 2 if centre or not margin_y <= y < height - margin_y else 0,
        )
