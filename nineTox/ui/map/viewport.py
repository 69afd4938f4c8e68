"""Which chart is on show, and which part of it."""

from textual.geometry import clamp

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place
from nineTox.ui.map.layout import Chart, far_chart, near_chart
from nineTox.ui.widgets.canvas import Cell


class Viewport:
    def __init__(self, galaxy: Galaxy) -> None:
        self.galaxy = galaxy
        self.left = self.top = 0
        self.wish: bool | None = None  # for the near zoom, once the player has chosen
        self._window: Cell = (0, 0)
        self._room: Cell = (0, 0)  # what the charts were fitted to
        self._charts: dict[bool, Chart] = {}

    def resize(self, width: int, height: int, lent: int) -> bool:
        """Whether that is a change. Rows that are only `lent` still count in fitting the galaxy."""
        if (width, height) == self._window:
            return False
        self._window = (width, height)
        if self._room != (width, height + lent):
            self._room, self._charts = (width, height + lent), {}
        return True

    def _chart(self, near: bool) -> Chart:
        if near not in self._charts:
            self._charts[near] = (near_chart if near else far_chart)(self.galaxy, *self._room)
        return self._charts[near]

    @property
    def near(self) -> bool:
        if self.wish is None:
            far = self._chart(near=False)
            return far.brief or far.width > self._room[0] or far.height > self._room[1]
        return self.wish

    @property
    def chart(self) -> Chart:
        return self._chart(self.near)

    @property
    def beyond(self) -> str:
        """Arrows for the edges that the chart goes on past."""
        chart, (width, height) = self.chart, self._window
        more = (
            self.left > 0,
            self.top > chart.inked_rows.start,
            self.top + height < chart.inked_rows.stop,
            self.left + width < chart.width,
        )
        return "".join(arrow for arrow, shown in zip("←↑↓→", more, strict=True) if shown)

    def scroll(self, columns: int, rows: int) -> None:
        chart, (width, height) = self.chart, self._window
        self.left = clamp(self.left + columns, 0, max(0, chart.width - width))
        inked = chart.inked_rows
        if len(inked) <= height:  # the margins give way before any planet does
            self.top = max(0, inked.stop - height)
        else:
            self.top = clamp(self.top + rows, 0, chart.height - height)

    def follow(self, spot: Place, *, centre: bool = False) -> None:
        """Centre on a spot that nears an edge: one leap is easier on the eye than many nudges."""
        (x, y), (width, height) = self.chart.spots[spot], self._window
        x, y = x - self.left, y - self.top
        side, head = min(14, width // 4), min(3, height // 4)
        self.scroll(
            x - width // 2 if centre or not side <= x < width - side else 0,
            y - height // 2 if centre or not head <= y < height - head else 0,
        )
