"""The pane that describes the planet or lane under the cursor."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from nineTox.rules.model.terms import Place
from nineTox.ui.base_app import key_for
from nineTox.ui.panes.place_details import PlaceDetails, place_title
from nineTox.ui.panes.view_cache import ViewCache
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.rows import Row, Rows, row_of

_ROOMY: Final = 22  # rows; a shorter pane uses the brief wording


class PlacePane(Rows):
    DEFAULT_CSS = """
    PlacePane { padding: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._shown: tuple[ViewCache, Place] | None = None

    def show(self, views: ViewCache | None, spot: Place = 0) -> None:
        self._shown = (views, spot) if views else None
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._shown is None:
            self.set_titles(Content(), Content())
            return ()
        views, spot = self._shown
        sections = PlaceDetails(views, spot, width, brief=height < _ROOMY).sections()
        spare = height - sum(map(len, sections))
        # Blank lines go between sections only if everything still fits.
        gap = [Content()] if spare >= len(sections) - 1 else []
        more = text((key_for(self.app, "map.details"), "$accent"), dim(" more"))
        self.set_titles(
            text((place_title(views.view, spot), "bold")), more if spare < 0 else Content()
        )
        return [row_of(line) for section in sections for line in section + gap][:height]
