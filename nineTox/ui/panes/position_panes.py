"""The widget that lays out the map and its panes, for the war room and the replay."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nineTox.rules.knowledge.order_building import defence_of
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.galaxy_map import GalaxyMap
from nineTox.ui.map.overlays import OVERLAYS
from nineTox.ui.map.planet_search import PlanetSearch, marines_by_spot
from nineTox.ui.map.symbols import legend
from nineTox.ui.panes.place_details import PlaceDetails, PlacePane, place_title
from nineTox.ui.panes.standings import Standings, StatusLine
from nineTox.ui.panes.unit_table import UnitTable
from nineTox.ui.panes.view_cache import ViewCache
from nineTox.ui.text import lines, text
from nineTox.ui.widgets.dialogs import Notice
from nineTox.ui.widgets.rows import Row, Rows, row_of

_MAX_LINES: Final = 7
_DETAILS_WIDTH: Final = 60
_LEAST_TABLE_ROWS: Final = 5  # with its border
_AIMING_TABLE_ROWS: Final = 3  # while an order's target is chosen, when the map matters most
_TABLE_ROWS: Final = ((53, 13), (34, 9), (0, 6))  # (least height, table rows)
_BESIDE: Final = 120  # the least width at which the place's pane is beside the map


def _is_dim(line: Content) -> bool:
    return sum(span.end - span.start for span in line.spans if span.style == "$dim") >= len(line)


class Note(Rows):
    """A few lines under the panes. New text causes no layout unless its number of lines changes."""

    DEFAULT_CSS = "Note { display: none; padding: 0 1; background: $panel; }"

    def __init__(self) -> None:
        super().__init__()
        self._words: Content | None = None

    def say(self, words: Content | None, title: str) -> None:
        """Set the text and the title before it. With no text, the next `fit` hides the note."""
        self._words = words and text((f"{title}: " * bool(title), "bold $accent"), words)
        self.redraw()

    def fit(self, width: int) -> int:
        """Set the height that the text needs in a note so wide, and return it."""
        height = len(self._lines(width - 2))
        self.display, self.styles.height = bool(height), height
        return height

    def _lines(self, width: int) -> list[Content]:
        """The rows that fit. Whole lines are left out, the dim first, but never the last."""
        kept = self._words.split() if self._words else []
        wrapped = [line.wrap(max(2, width)) for line in kept]
        while sum(map(len, wrapped)) > _MAX_LINES and wrapped[3:]:
            lesser = [at for at in range(1, len(kept) - 1) if _is_dim(kept[at])]
            dropped = max(lesser, default=-3)
            del kept[dropped], wrapped[dropped]
        rows = [row for line in wrapped for row in line]
        return rows[: _MAX_LINES - 2] + rows[_MAX_LINES - 2 :][-2:]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return [row_of(line) for line in self._lines(width)]


class PositionPanes(Widget):
    """The status line, the map, the place under its cursor, and the units there."""

    DEFAULT_CSS = """
    PositionPanes { height: 1fr; }
    PositionPanes #panes { layout: grid; grid-size: 2 2; grid-columns: 1fr 51; grid-rows: 1fr 6; }
    PositionPanes GalaxyMap, PositionPanes UnitTable, PositionPanes #sidebar { height: 100%; }
    PositionPanes GalaxyMap { column-span: 2; }
    PositionPanes #legend { padding: 0 1; text-wrap: nowrap; }
    PositionPanes PlacePane { height: 1fr; }
    PositionPanes Standings, PositionPanes #legend { display: none; }
    PositionPanes #panes.-listing #sidebar { display: none; }
    PositionPanes #panes.-listing UnitTable { column-span: 2; }
    PositionPanes #panes.-wide { grid-columns: 1fr 40; }
    PositionPanes #panes.-vast { grid-columns: 1fr 48; }
    PositionPanes #panes.-wide GalaxyMap { column-span: 1; }
    PositionPanes #panes.-wide #sidebar { row-span: 2; }
    PositionPanes #panes.-wide.-tall Standings { display: block; }
    PositionPanes #panes.-wide.-annotated #legend { display: block; }
    PositionPanes #panes.-whole.-whole GalaxyMap { column-span: 2; row-span: 2; }
    PositionPanes #panes.-whole #sidebar, PositionPanes #panes.-whole UnitTable { display: none; }
    """
    BINDINGS = actions(
        "Map",
        Action("overlay", "v", "overlay", "Show owners, supply, reach or threat", show=False),
        Action("zoom", "z", "zoom", "See the whole galaxy, or look closer", show=False),
        Action("find", "j", "jump", "Jump to a planet by name, or to a fleet", show=False),
        Action("next", "w", "next", "Go to the next target, or your next force", show=False),
        Action("details", "h", "details", "Read all that is known of this place", show=False),
        Action("tick_all", "y", "tick all", "Tick all the listed units, or none", show=False),
    )

    def __init__(self, perks_action: str = "war_room.perks", race_action: str = "") -> None:
        """The arguments are the ids of the screen's actions that open those pages."""
        super().__init__()
        self._perks_action, self._race_action = perks_action, race_action
        self.status = StatusLine()
        self.map = GalaxyMap(self._map_keys, self._show_place)
        self.units = UnitTable()
        self._pane = PlacePane()
        self._standings = Standings()
        self._panes = Container(id="panes")
        self._note = Note()
        self._views: ViewCache | None = None
        self._held: Place | None = None

    def compose(self) -> ComposeResult:
        yield self.status
        with self._panes:
            yield self.map
            signs = Static(lines(legend()), id="legend", classes="pane")
            signs.border_title = "Legend"
            yield Vertical(self._pane, self._standings, signs, id="sidebar")
            yield self.units
        yield self._note

    def show(self, view: View, others: Sequence[View] = ()) -> None:
        """Show `view`. `others` add their sides' secrets to the panes, but not to the overlays."""
        self._views = ViewCache(view, others)
        self.status.show(view)
        self._standings.show(view)
        self.map.show(view)
        self._show_place()
        self.map.measure_reach(self.units.ticked)

    def reset(self) -> None:
        """Clear all that the last player saw or did. The panes are blank until the next `show`."""
        self._views = self._held = None
        self.status.set_tail("")
        self.status.show(None)
        self._standings.show(None)
        self.map.reset()
        self._panes.remove_class("-whole")
        self._show_place()
        self.set_note(None)
        if self.is_attached and self.units.has_focus:
            self.screen.set_focus(self.map)

    @property
    def view(self) -> View | None:
        return self._views.view if self._views else None

    @property
    def cursor(self) -> Place:
        """Where the map's cursor is: a planet or a lane, never an orbit."""
        return self.map.cursor

    def move_cursor(self, place: Place) -> None:
        self.map.move_cursor(place)

    def hold_units(self, place: Place | None) -> None:
        """Keep the table and its ticks on a place. With None it follows the cursor again."""
        if self._views and place is not None:
            place = spot_of(self._views.view.galaxy, place)
        self._held = place
        self._show_place()

    def set_note(self, content: Content | None, title: str = "") -> None:
        """Show `content` in the note under the panes. None hides the note."""
        self._note.say(content, title)
        self._arrange()

    def note_holds(self, content: Content, *, dim_too: bool = True) -> bool:
        """Whether the note could show all of `content`, or else all but its dim lines."""
        width = max(2, self.size.width - 2)
        kept = (line for line in content.split() if dim_too or not _is_dim(line))
        return sum(len(line.wrap(width)) for line in kept) <= _MAX_LINES

    def _map_keys(self) -> Content:
        zoom = "see all" if self.map.is_near else "closer"
        labels = {self._race_action: "the race"} if self._race_action else {}
        labels |= {"map.overlay": "overlay", "map.zoom": zoom, "map.find": "jump"}
        if self._views and self._views.view.has_perks:
            labels[self._perks_action] = "perks"
        return Content("  ").join(
            text((key_for(self.app, action), "$accent"), f" {words}")
            for action, words in labels.items()
        )

    def _show_place(self) -> None:
        self._pane.show(self._views, self.cursor)
        self.units.show(self._views, self.cursor if self._held is None else self._held)

    def on_unit_table_ticks_changed(self) -> None:
        self.map.measure_reach(self.units.ticked)

    def _arrange(self) -> None:
        width, height = self.size
        if not height:
            return
        self._panes.update_classes(
            {
                "-listing": width < _BESIDE and self.units.has_focus,
                "-wide": width >= _BESIDE,
                "-vast": width >= 180,
                "-tall": height >= 32,
                "-annotated": height >= 42,
            }
        )
        usual = next(rows for least, rows in _TABLE_ROWS if height >= least)
        # The note takes its rows from the table first, and then from the map.
        note = self._note.fit(width)
        more = 2 * self.units.has_focus
        aiming = self.map.highlights.targets and not more
        table = max(
            _AIMING_TABLE_ROWS if aiming else _LEAST_TABLE_ROWS + more, max(usual, 6 + more) - note
        )
        self._panes.styles.grid_rows = ("1fr", table)
        self.map.lent_rows = note if self._panes.has_class("-whole") else table + note - usual

    on_resize = on_descendant_focus = _arrange

    def action_overlay(self) -> None:
        self.map.overlay = OVERLAYS[(OVERLAYS.index(self.map.overlay) + 1) % len(OVERLAYS)]

    def action_zoom(self) -> None:
        """Change the zoom. Where the whole galaxy needs the room, the other panes give way."""
        near = not self.map.is_near
        self._panes.set_class(whole := not near and self.map.is_cramped, "-whole")
        if whole and self.units.has_focus:
            self.screen.set_focus(self.map)
        if whole and not self.map.highlights.targets:  # an order's note has to stay
            self._note.say(None, "")
        self._arrange()
        self.map.zoom(near)

    def action_tick_all(self) -> None:
        """Tick all or none. An order for some of the marines takes the rest before any guard."""
        marines = [unit for unit in self.units.listed if unit.marine]
        if self._held is not None and set() < {*self.units.ticked} < {*marines}:
            self.units.tick(ids_of(marines))
        else:
            self.units.tick_all()

    def action_find(self) -> None:
        def jump(spot: Place | None) -> None:
            if spot is not None:
                self.move_cursor(spot)

        if self._views:
            self.app.push_screen(PlanetSearch(self._views.view), jump)

    def action_next(self) -> None:
        if self._views is None:
            return
        view = self._views.view
        side = view.turn if view.side is None else view.side
        targets = sorted(self.map.highlights.targets)
        targets.sort(key=partial(defence_of, view))
        self.go_to_next(targets or [*marines_by_spot(view)] or view.held_by(side))

    def go_to_next(self, places: Sequence[Place]) -> None:
        """Move the cursor to the one of these places that follows it, or else to the first."""
        if self.view and places:
            spots = list(dict.fromkeys(spot_of(self.view.galaxy, place) for place in places))
            after = spots.index(self.cursor) + 1 if self.cursor in spots else 0
            self.move_cursor(spots[after % len(spots)])

    def action_details(self) -> None:
        if self._views:
            sections = PlaceDetails(self._views, self.cursor, _DETAILS_WIDTH).sections()
            body = Content("\n\n").join(lines(section) for section in sections)
            self.app.push_screen(Notice(place_title(self._views.view, self.cursor), body))
