"""The table of the units at a place, in which the viewer's own can be ticked."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.cells import set_cell_size
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from nineTox.chronicle.phrases import counted
from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import Place, UnitId
from nineTox.ui.keys import Action, actions
from nineTox.ui.panes.place_details import place_title
from nineTox.ui.panes.unit_columns import Layout, UnitRow
from nineTox.ui.panes.view_cache import ViewCache
from nineTox.ui.phrases import side_named
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.rows import Row, row_of
from nineTox.ui.widgets.table import ListTable


class UnitTable(ListTable[UnitRow]):
    """Lists a spot's units. Column widths are fixed, so they stay put as the map's cursor moves."""

    DEFAULT_CSS = """
    UnitTable { padding: 0; }
    """
    BINDINGS = actions(
        "Units",
        Action("tick", "enter,space", "tick", "Tick this unit, or take its tick away"),
        Action("page(-1)", "left", "page up", "Go up a page", show=False),
        Action("page(1)", "right", "page down", "Go down a page", show=False),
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
        super().__init__("Units")
        self._views: ViewCache | None = None
        self._spot: Place = 0
        self._ticks: frozenset[UnitId] = frozenset()

    def show(self, views: ViewCache | None, spot: Place = 0) -> None:
        """List a spot's units. The cursor and ticks are kept if the spot and side are the same."""
        old, stays = self._views, spot == self._spot
        stays = stays and bool(old and views and old.view.side == views.view.side)
        marked = self.marked_unit if stays else None
        self._views, self._spot = views, spot
        self.values, self.title = [], text("Units")
        if views:
            where = "at" if spot in views.view.galaxy.surfaces else "on the"
            self.values = _entries(views, spot)
            self.title = text(f"Units {where} {place_title(views.view, spot)}")
        self.line = clamp(self.line, 0, max(0, len(self.values) - 1)) if stays else 0
        for line, entry in enumerate(self.values if marked else ()):
            if marked and self._is_mine(entry) and entry.unit.id == marked.id:
                self.line = line
        self.tick(self._ticks if stays else ())

    def _is_mine(self, entry: UnitRow) -> bool:
        return not entry.reported and self._views is not None and entry.view is self._views.view

    def _is_ticked(self, entry: UnitRow) -> bool:
        return entry.unit.id in self._ticks and self._is_mine(entry)

    @property
    def listed(self) -> tuple[Unit, ...]:
        """The viewer's own units in the table."""
        return tuple(entry.unit for entry in self.values if self._is_mine(entry))

    @property
    def ticked(self) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.listed if unit.id in self._ticks) if self._ticks else ()

    @property
    def marked_unit(self) -> Unit | None:
        """The unit under the cursor, if it is the viewer's."""
        entry = self.current
        return entry.unit if entry and self._is_mine(entry) else None

    def tick(self, units: Iterable[UnitId]) -> None:
        """Tick these and no others."""
        before, wanted = self._ticks, frozenset(units)
        self._ticks = wanted and wanted.intersection(unit.id for unit in self.listed)
        if self._ticks != before and not self.has_focus:
            ticked = (at for at, each in enumerate(self.values) if self._is_ticked(each))
            self.line = next(ticked, self.line)
        self.redraw()
        if self._ticks != before:
            self.post_message(self.TicksChanged(self.ticked))

    def tick_all(self) -> None:
        """Tick all the viewer's units here, or none if all are ticked already."""
        everyone = {unit.id for unit in self.listed}
        self.tick(() if self._ticks == everyone else everyone)

    @property
    def has_header(self) -> bool:
        return True

    def draw_rows(self, shown: range, width: int) -> list[Row]:
        if self._views is None:
            return []
        unseen = [row_of(text("  ", line)) for line in self._unseen(self._views)]
        if not shown:
            return unseen or [(("  No units here.", "$dim"),)]
        layout = Layout(width - 3)
        rows = [self._row(layout, line, width) for line in shown]
        return [(("  ", ""), *layout.titles()), *rows, *unseen]

    def _row(self, layout: Layout, line: int, width: int) -> Row:
        entry = self.values[line]
        ticked = self._is_ticked(entry)
        row = (("✓ " if ticked else "  ", "bold $accent"), *layout.cells(entry))
        if self.has_focus and line == self.line:
            words = set_cell_size("".join(words for words, _ in row), width)
            return ((words, "bold reverse $accent"),)
        return (row[0], (row[1][0], "bold $accent"), *row[2:]) if ticked else row

    def subtitle(self, shown: range) -> Content:
        total, parts = len(self.values), []
        # A narrow table has no origin column, and a unit's own name does not show its origin.
        if self.has_focus and self._views and (unit := self.marked_unit) and unit.name:
            parts.append(dim(f"raised in {self._views.view.galaxy.sectors[unit.origin].name}"))
        if ticked := self.ticked:
            power = sum(unit.power for unit in ticked)
            parts.append(text((f"{len(ticked)} ticked, power {power}", "$accent")))
        if total > len(shown):
            last = f"–{shown.stop}" if len(shown) > 1 else ""
            parts.append(dim(f"{shown.start + 1}{last} of {total}"))
        elif total:
            parts.append(dim(counted(total, "unit")))
        return dim(" · ").join(parts)

    def _unseen(self, views: ViewCache) -> Iterable[Content]:
        """A line for each force here whose units the viewer cannot list."""
        view = views.view
        for place in views.places(self._spot):
            bars = view.bars.get(place)
            if bars and not views.own(bars.side) and place not in view.agency.watching:
                where = "on the surface" if place in view.galaxy.surfaces else "in orbit"
                where = "on the lane" if place in view.galaxy.lane_places else where
                hint = " Reconnaissance would list the units." * view.operations
                yield text(
                    side_named(view, bars.side),
                    dim(f": power {bars.power} {where}.{hint if view.side is not None else ''}"),
                )

    def action_tick(self) -> None:
        if unit := self.marked_unit:
            self.tick(self._ticks ^ {unit.id})

    def row_clicked(self) -> None:
        self.action_tick()


def _entries(views: ViewCache, spot: Place) -> list[UnitRow]:
    """A spot's rows: units in orbit, then landed marines, then guards, then reported units."""
    view, known, reported = views.view, [], []
    for place in views.places(spot):
        if own := views.owner_view(place):
            units = sorted(own.units_at(place), key=lambda unit: not unit.marine)
            known += [UnitRow(unit, own) for unit in units]
        elif report := view.reports.get(place):
            reported += [UnitRow(unit, view, reported=True) for unit in report.units]
    return known + reported
