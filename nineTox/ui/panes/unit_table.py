"""The units at a place, of which the viewer's own can be ticked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.cells import set_cell_size
from textual import events
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from nineTox.chronicle.phrases import counted
from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import Place, UnitId
from nineTox.ui.keys import Action, actions
from nineTox.ui.panes.place_details import place_title
from nineTox.ui.panes.unit_columns import Entry, Layout
from nineTox.ui.panes.view_cache import Sight
from nineTox.ui.phrases import side_named
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.rows import Row, Rows, row_of


class UnitTable(Rows, can_focus=True):
    """Only the rows in sight are ever put into words, so a place may hold thousands."""

    BINDINGS = actions(
        "Units",
        Action("tick", "enter,space", "tick", "Tick this unit, or take its tick away"),
        Action("browse(-1)", "up", "up", "Go to the unit above", show=False),
        Action("browse(1)", "down", "down", "Go to the unit below", show=False),
        Action("page(-1)", "left,pageup", "page up", "Go up a page", show=False),
        Action("page(1)", "right,pagedown", "page down", "Go down a page", show=False),
        Action("end(0)", "home", "first", "Go to the first unit", show=False),
        Action("end(1)", "end", "last", "Go to the last unit", show=False),
    )
    HELP = """The units in orbit and on the surface, or on a lane. Tick those that an order is
        for, by key or by click. An enemy's units show only in a reconnaissance report.

        Kit: A arms, M machines, + medicine, E electronics, S starships. A small letter, or - for
        medicine, is invested but not delivered. G is a guard and M a marine.

        The last column is the power that a unit will gain or lose at your next upkeep, if its
        supply stays as it is. A committed unit can do nothing more in this turn, and a grounded
        marine counts as a guard until its starships come."""

    @dataclass
    class TicksChanged(Message):
        units: tuple[Unit, ...]

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._sight: Sight | None = None
        self._spot: Place = 0
        self._entries: list[Entry] = []
        self._ticks: frozenset[UnitId] = frozenset()
        self._line = self._top = 0

    def show(self, sight: Sight | None, spot: Place = 0) -> None:
        old, stays = self._sight, spot == self._spot
        stays = stays and bool(old and sight and old.view.side == sight.view.side)
        marked = self.current if stays else None
        self._sight, self._spot = sight, spot
        self._entries = _entries(sight, spot) if sight else []
        if not stays:
            self._line = self._top = 0
        for line, entry in enumerate(self._entries if marked else ()):
            if marked and self._is_mine(entry) and entry.unit.id == marked.id:
                self._line = line
        self._line = clamp(self._line, 0, max(0, len(self._entries) - 1))
        self.tick(self._ticks if stays else ())

    def _is_mine(self, entry: Entry) -> bool:
        return not entry.reported and self._sight is not None and entry.view is self._sight.view

    def _is_ticked(self, entry: Entry) -> bool:
        return entry.unit.id in self._ticks and self._is_mine(entry)

    @property
    def listed(self) -> tuple[Unit, ...]:
        """The viewer's own."""
        return tuple(entry.unit for entry in self._entries if self._is_mine(entry))

    @property
    def ticked(self) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.listed if unit.id in self._ticks) if self._ticks else ()

    @property
    def current(self) -> Unit | None:
        """The unit under the cursor, if it is the viewer's."""
        if self._entries and self._is_mine(self._entries[self._line]):
            return self._entries[self._line].unit
        return None

    def tick(self, units: Iterable[UnitId]) -> None:
        """Tick these and no others."""
        before, wanted = self._ticks, frozenset(units)
        self._ticks = wanted and wanted.intersection(unit.id for unit in self.listed)
        if self._ticks != before and not self.has_focus:
            ticked = (at for at, each in enumerate(self._entries) if self._is_ticked(each))
            self._line = next(ticked, self._line)
        self.redraw()
        if self._ticks != before:
            self.post_message(self.TicksChanged(self.ticked))

    def tick_all(self) -> None:
        """Or none, if all are ticked already."""
        everyone = {unit.id for unit in self.listed}
        self.tick(() if self._ticks == everyone else everyone)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._sight is None:
            self.entitle(text("Units"), Content())
            return ()
        page = max(1, height - 1)
        self._top = clamp(self._top, self._line - page + 1, self._line)
        self._top = clamp(self._top, 0, max(0, len(self._entries) - page))
        view = self._sight.view
        where = "at" if self._spot in view.galaxy.surfaces else "on the"
        self.entitle(text(f"Units {where} {place_title(view, self._spot)}"), self._summary(page))
        unseen = [row_of(text("  ", line)) for line in self._unseen(self._sight)]
        if not self._entries:
            return unseen or [(("  No units here.", "$dim"),)]
        layout = Layout(width - 3)
        lines = range(self._top, min(self._top + page, len(self._entries)))
        rows = [self._row(layout, line, width) for line in lines]
        return [(("  ", ""), *layout.titles()), *rows, *unseen] if height > 1 else rows

    def _row(self, layout: Layout, line: int, width: int) -> Row:
        entry = self._entries[line]
        ticked = self._is_ticked(entry)
        row = (("✓ " if ticked else "  ", "bold $accent"), *layout.cells(entry))
        if self.has_focus and line == self._line:
            words = set_cell_size("".join(words for words, _ in row), width)
            return ((words, "bold reverse $accent"),)
        return (row[0], (row[1][0], "bold $accent"), *row[2:]) if ticked else row

    def _summary(self, page: int) -> Content:
        total, parts = len(self._entries), []
        # A narrow table has no column for origin, which only a given name fails to tell.
        if self.has_focus and self._sight and (unit := self.current) and unit.name:
            parts.append(dim(f"raised in {self._sight.view.galaxy.sectors[unit.origin].name}"))
        if ticked := self.ticked:
            power = sum(unit.power for unit in ticked)
            parts.append(text((f"{len(ticked)} ticked, power {power}", "$accent")))
        if total > page:
            last = f"–{self._top + page}" if page > 1 else ""
            parts.append(dim(f"{self._top + 1}{last} of {total}"))
        elif total:
            parts.append(dim(counted(total, "unit")))
        return dim(" · ").join(parts)

    def _unseen(self, sight: Sight) -> Iterable[Content]:
        """A line for each force here whose units the viewer cannot list."""
        view = sight.view
        for place in sight.places(self._spot):
            bars = view.bars.get(place)
            if bars and not sight.own(bars.side) and place not in view.agency.watching:
                where = "on the surface" if place in view.galaxy.surfaces else "in orbit"
                where = "on the lane" if place in view.galaxy.lane_places else where
                hint = " Reconnaissance would list the units." * view.operations
                yield text(
                    side_named(view, bars.side),
                    dim(f": power {bars.power} {where}.{hint if view.side is not None else ''}"),
                )

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.redraw()

    def action_browse(self, lines: int) -> None:
        self._line = clamp(self._line + lines, 0, max(0, len(self._entries) - 1))
        self.redraw()

    def action_page(self, pages: int) -> None:
        self.action_browse(pages * max(1, self.size.height - 1))

    def action_end(self, last: int) -> None:
        self.action_browse(len(self._entries) * (1 if last else -1))

    def action_tick(self) -> None:
        if unit := self.current:
            self.tick(self._ticks ^ {unit.id})

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Not on the click: a small table grows with the focus, and moves from under the mouse."""
        offset = event.get_content_offset(self)
        row = -1 if offset is None else offset.y - (self.size.height > 1)
        if 0 <= row < len(self._entries) - self._top:
            self._line = self._top + row
            self.action_tick()
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._wheel(2)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-2)

    def _wheel(self, lines: int) -> None:
        self._top += lines
        self.action_browse(lines)


def _entries(sight: Sight, spot: Place) -> list[Entry]:
    """Those in orbit, then the marines on the surface, then its guards; reports come last."""
    view, known, reported = sight.view, [], []
    for place in sight.places(spot):
        if own := sight.owner_view(place):
            units = sorted(own.units_at(place), key=lambda unit: not unit.marine)
            known += [Entry(unit, own) for unit in units]
        elif report := view.reports.get(place):
            reported += [Entry(unit, view, reported=True) for unit in report.units]
    return known + reported
