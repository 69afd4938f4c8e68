"""The galaxy map widget, with its cursor, zoom, overlays and mouse handling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final

from textual import events
from textual.content import Content
from textual.geometry import Offset
from textual.message import Message

from nineTox.chronicle.narration import NewsLine
from nineTox.rules.knowledge.order_building import Reach, reach_at, reach_of
from nineTox.rules.model.army import Unit
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.map import overlays
from nineTox.ui.map.overlays import Highlights, Overlay, OverlayContent, traces
from nineTox.ui.map.painter import Painting
from nineTox.ui.map.symbols import legend
from nineTox.ui.map.viewport import Viewport
from nineTox.ui.text import lines, text
from nineTox.ui.widgets.canvas import flatten
from nineTox.ui.widgets.rows import Row, Rows

_BORDER_ROOM: Final = 4  # cells that a title in the border leaves free
_WHOLE_NAME: Final = 7  # letters; with fewer on the map, the title names the planet at the cursor


class GalaxyMap(Rows, can_focus=True):
    """The map of a View. Its cursor stands on a planet (surface and orbit) or on a lane."""

    BINDINGS = actions(
        "Map",
        Action("step(0, -1)", "up", "up", "Go to the nearest planet or lane above", show=False),
        Action("step(0, 1)", "down", "down", "Go to the nearest one below", show=False),
        Action("step(-1, 0)", "left", "left", "Go to the nearest one on the left", show=False),
        Action("step(1, 0)", "right", "right", "Go to the nearest one on the right", show=False),
        Action("choose", "enter", "choose", "Choose the place under the cursor", show=False),
    )
    HELP = lines(  # type: ignore[assignment]
        [
            "Arrows go to the nearest planet or lane. Click one to go there, and again to choose "
            "it. Drag or use the wheel to scroll. A planet's line has its holder's shape and "
            "colour, and ends with the power of its garrison. Its fleet is on the line above.",
            "",
            *legend(),
            "",
            "A fleet away from its own planets is in reverse video. After a commander's name, "
            "B, C, R and S are Brains, Clout, Reaction and Strategy.",
            "",
            "The supply overlay letters your networks, and shows flows, cuts and units that go "
            "short. Reach shows where the ticked units, or any marines under the cursor, could "
            "move, attack and raid. Threat shows what an enemy could raid, blockade or attack next "
            "turn: the most power that it could muster, against yours.",
            "",
            "The last turn lies on the map until you give an order: routes flown, and a sign for "
            "each battle, raid and capture. A ruined planet's name is struck through.",
        ]
    )

    class CursorMoved(Message):
        """Posted when the cursor moves to another planet or lane."""

    @dataclass
    class Chosen(Message):
        """Posted on Enter, or on a click where the cursor already is."""

        place: Place

    def __init__(
        self, hint: Callable[[], Content] = Content, on_move: Callable[[], None] = lambda: None
    ) -> None:
        """`hint` gives the text for the lower border while no overlay needs it.

        `on_move` is called as the cursor moves, since a handler of `CursorMoved` is a frame late.
        """
        super().__init__(classes="pane")
        # Rows given up for now to the note or the table. The layout still counts them, so that
        # the planets do not jump.
        self.lent_rows = 0
        self._viewport: Viewport | None = None
        self._hint, self._on_move = hint, on_move
        self._pressed_at = Offset()
        self.reset()

    def reset(self) -> None:
        """Forget everything that a player saw or did."""
        self.cursor: Place = 0
        self.highlights = Highlights()
        self._view: View | None = None
        self._overlay: Overlay = "owners"
        self._chosen: tuple[Unit, ...] = ()
        self._traced: Sequence[NewsLine] = ()
        self._reach: Reach | None = None
        self._content: OverlayContent | None = None
        self._painting: Painting | None = None
        # The window that was last drawn, and its rows that had the cursor or a highlight.
        self._drawn: tuple[object, set[int]] = (None, set())
        self._needs_centring = True  # on the cursor, at the next draw
        if self._viewport:
            self._viewport.wants_near = None
        self.redraw()

    def show(self, view: View) -> None:
        if self._viewport is None or self._viewport.galaxy != view.galaxy:
            self._viewport, self._view = Viewport(view.galaxy), None
        if self._view is None:
            self.cursor, self._needs_centring = _home(view), True
        self._view, orbits = view, view.galaxy.orbits
        self._viewport.orbited = [view.galaxy.below(at) for at in view.board.fleets if at in orbits]
        if self._viewport.region and not self._needs_centring:
            self._viewport.scroll(0, 0)
        self._repaint()

    def move_cursor(self, place: Place) -> None:
        if self._view is None or self._viewport is None:
            return
        spot = spot_of(self._view.galaxy, place)
        moved, self.cursor = spot != self.cursor, spot
        if not self._needs_centring:
            self._viewport.follow(spot)
        if self._overlay == "reach" and self._find_reach() != self._reach:
            self._repaint()
        else:
            self.redraw()
        if moved:
            self._on_move()
            self.post_message(self.CursorMoved())

    def mark(self, highlights: Highlights) -> None:
        """Replace the highlights."""
        old, self.highlights = self.highlights, highlights
        if replace(old, route=highlights.route, flash=highlights.flash) != highlights:
            self._repaint()
        elif old != highlights:
            self.redraw()

    def trace(self, news: Sequence[NewsLine], *, repaint: bool = True) -> None:
        """Draw the routes, battles, raids and captures of some news, under no other overlay."""
        if news or self._traced:
            self._traced = tuple(news)
            if repaint:
                self._repaint()

    def measure_reach(self, units: Sequence[Unit]) -> None:
        """Set the units whose reach the overlay shows; with none, the marines under the cursor."""
        self._chosen = tuple(units)
        if self._overlay == "reach":
            self._repaint()

    @property
    def overlay(self) -> Overlay:
        return self._overlay

    @overlay.setter
    def overlay(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._repaint()

    @property
    def is_near(self) -> bool:
        return self._viewport is not None and self._viewport.near

    @property
    def is_cramped(self) -> bool:
        """Whether the far zoom would be too crowded in the room that the map has now."""
        return self._viewport is not None and self._viewport.cramped

    def zoom(self, near: bool) -> None:
        """Take the near or the far zoom."""
        if self._view and self._viewport and self.size:
            self._viewport.wants_near, self._needs_centring = near, True
            self.redraw()

    def _repaint(self) -> None:
        self._content = self._painting = None
        self.redraw()

    def _find_reach(self) -> Reach | None:
        if self._view is None:
            return None
        if self._chosen:
            return reach_of(self._view, self._chosen)
        return reach_at(self._view, self.cursor)

    def _make_overlay(self, view: View) -> OverlayContent:
        if self.highlights.targets or self.highlights.reach:
            return overlays.targets_overlay(view, self.highlights)
        if self._overlay == "supply":
            return overlays.supply_overlay(view)
        if self._overlay == "threat":
            return overlays.threat_overlay(view)
        if self._overlay == "reach":
            self._reach = self._find_reach()
            return overlays.reach_overlay(view, self._reach)
        return overlays.with_last_stand(view, traces(view, self._traced))

    def draw(self, width: int, height: int) -> Sequence[Row]:
        view, viewport = self._view, self._viewport
        if view is None or viewport is None:
            self.set_titles(text("Galaxy"), Content())
            return ()
        if viewport.resize(width, height, self.lent_rows) or self._needs_centring:
            viewport.follow(self.cursor, centre=self._needs_centring)
            self._needs_centring = False
        layout = viewport.layout
        content = self._content = self._content or self._make_overlay(view)
        if self._painting is None or not self._painting.covers(layout, viewport.region):
            self._painting = Painting(layout, view, content, viewport.region)
        painting = self._painting
        self._set_titles(viewport, content)

        layers, highlighted = painting.layers(self.cursor, self.highlights, viewport.region)
        window = (painting, viewport.left, viewport.top, width, height)
        last_window, stale = self._drawn
        self._drawn = (window, highlighted)
        return [
            self._rows[y - viewport.top]
            if window == last_window and y not in highlighted and y not in stale
            else flatten(layers, y, viewport.left, width)
            for y in range(viewport.top, viewport.top + height)
        ]

    def _set_titles(self, viewport: Viewport, content: OverlayContent) -> None:
        zoom = viewport.beyond
        if viewport.layout.detail.letters < _WHOLE_NAME and self.cursor in viewport.galaxy.surfaces:
            zoom = f"{zoom} {viewport.galaxy.name(self.cursor)}".lstrip()
        shown = "" if self._overlay == "owners" else f": {self._overlay}"
        both = Content("   ").join(filter(None, [content.key, self._hint()]))
        plain = self._overlay == "owners" and content.lit is None
        room, key = self.size.width - _BORDER_ROOM, content.key
        roomy = plain and both.cell_length < room
        key = key if key.cell_length <= room else Content(" ").join(key.split("  "))
        title = text(f"Galaxy{shown}", (f" {zoom}".rstrip(), "not bold $dim"))
        self.set_titles(title, both if roomy else key or self._hint())

    def action_step(self, across: int, down: int) -> None:
        if self._view and self._viewport:
            self.move_cursor(self._viewport.layout.step(self.cursor, across, down))

    def action_choose(self) -> None:
        if self._view:
            self.post_message(self.Chosen(self.cursor))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_at = event.screen_offset

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._scroll_by(-event.delta_x, -event.delta_y)

    def on_click(self, event: events.Click) -> None:
        offset, viewport = event.get_content_offset(self), self._viewport
        dragged = event.screen_offset.get_distance_to(self._pressed_at) > 1
        if offset is None or viewport is None or self._view is None or dragged:
            return
        place = viewport.layout.place_at((offset.x + viewport.left, offset.y + viewport.top))
        if place == self.cursor:
            self.action_choose()
        elif place is not None:
            self.move_cursor(place)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll_by(*((6, 0) if event.shift else (0, 2)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll_by(*((-6, 0) if event.shift else (0, -2)))

    def on_mouse_scroll_right(self) -> None:
        self._scroll_by(6, 0)

    def on_mouse_scroll_left(self) -> None:
        self._scroll_by(-6, 0)

    def _scroll_by(self, columns: int, rows: int) -> None:
        if self._view and self._viewport:
            self._viewport.scroll(columns, rows)
            self.redraw()


def _home(view: View) -> Place:
    """The viewer's capital, or that of the side whose turn it is."""
    held = view.held_by(view.turn if view.side is None else view.side)
    return min(held, key=lambda planet: planet not in view.galaxy.capitals, default=0)
