"""The table of the units at a place, in which the viewer's own can be ticked."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import partial

from rich.cells import set_cell_size
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.planets import is_guard
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.terms import Place, UnitId
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.panes.place_details import place_title
from nineTox.ui.panes.unit_columns import Layout, UnitRow
from nineTox.ui.panes.view_cache import ViewCache
from nineTox.ui.phrases import side_named
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.dial import Dial, DialInput
from nineTox.ui.widgets.rows import Row, row_of
from nineTox.ui.widgets.table import ListTable


class UnitTable(ListTable[UnitRow], DialInput):
    """Lists a spot's units. Column widths are fixed, so they stay put as the map's cursor moves."""

    DEFAULT_CSS = """
    UnitTable { padding: 0; }
    """
    BINDINGS = actions(
        "Units",
        Action(
            "tick", "enter,space", "tick", "Tick this row, or untick it; a number ticks so many"
        ),
        Action("open(True)", "right", "open", "List the units of this stack"),
        Action("open(False)", "left", "close", "Close this stack", show=False),
    )

    HELP = """The units in orbit and on the surface, or on a lane. Like units make one row,
        which opens. Tick those that an order is for, by key or by click, or type a number to tick
        so many of a stack, the strongest first. An enemy's units show only in a reconnaissance
        report.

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
        self._stacks: list[UnitRow] = []
        self._open: set[Hashable] = set()  # the likenesses of the stacks that are open

    def show(self, views: ViewCache | None, spot: Place = 0) -> None:
        """List a spot's units. The cursor and ticks are kept if the spot and side are the same."""
        old, stays = self._views, spot == self._spot
        stays = stays and bool(old and views and old.view.side == views.view.side)
        marked = self.current if stays else None
        self._views, self._spot = views, spot
        self._stacks, self.title = [], text("Units")
        if views:
            where = "at" if spot in views.view.galaxy.surfaces else "on the"
            self._stacks = _stacks(views, spot)
            self.title = text(f"Units {where} {place_title(views.view, spot)}")
        if not stays:
            self._open.clear()
        self._list(marked)
        self.tick(self._ticks if stays else ())

    def _list(self, marked: UnitRow | None) -> None:
        """Make the rows, and put the cursor on the one that is most like `marked`."""
        rows = []
        for stack in self._stacks:
            is_open = stack.is_stack and _likeness(stack) in self._open
            rows.append(stack._replace(sign="▾ " if is_open else "▸ " * stack.is_stack))
            rows += [stack._replace(units=(unit,), sign="  ") for unit in stack.units if is_open]
        self.values, self.typed = rows, ""
        self.line = clamp(self.line, 0, max(0, len(rows) - 1)) if marked else 0
        if marked:
            holding = [
                index for index, row in enumerate(rows) if marked.unit.id in ids_of(row.units)
            ]
            same = [index for index in holding if rows[index].is_stack == marked.is_stack]
            self.line = next(iter(same + holding), self.line)

    def _is_mine(self, entry: UnitRow) -> bool:
        return not entry.reported and self._views is not None and entry.view is self._views.view

    def _ticked_in(self, entry: UnitRow) -> int:
        return len(self._ticks.intersection(ids_of(entry.units))) * self._is_mine(entry)

    @property
    def listed(self) -> tuple[Unit, ...]:
        """The viewer's own units in the table."""
        return tuple(unit for stack in self._stacks if self._is_mine(stack) for unit in stack.units)

    @property
    def ticked(self) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.listed if unit.id in self._ticks) if self._ticks else ()

    @property
    def marked_unit(self) -> Unit | None:
        """The unit under the cursor, or the weakest of a stack, if it is the viewer's."""
        entry = self.current
        return entry.units[-1] if entry and self._is_mine(entry) else None

    def tick(self, units: Iterable[UnitId]) -> None:
        """Tick these and no others."""
        before, wanted = self._ticks, frozenset(units)
        self._ticks = wanted and wanted.intersection(unit.id for unit in self.listed)
        if self._ticks != before and not self.has_focus:
            ticked = (index for index, each in enumerate(self.values) if self._ticked_in(each))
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
        ticked = self._ticked_in(entry)
        mark = "✓" if ticked == len(entry.units) else str(ticked or "")
        row = ((f"{mark if len(mark) < 3 else '✓':<2}", "bold $accent"), *layout.cells(entry))
        if self.has_focus and line == self.line:
            words = set_cell_size("".join(words for words, _ in row), width)
            return ((words, "bold reverse $accent"),)
        return (row[0], (row[1][0], "bold $accent"), *row[2:]) if ticked else row

    def subtitle(self, shown: range) -> Content:
        total, parts, entry = len(self.values), [], self.current
        # A narrow table has no origin column, and a unit's own name does not show its origin.
        if self.has_focus and entry and self._is_mine(entry):
            if entry.is_stack:
                parts.append(dim("type how many"))
            elif entry.unit.name:
                parts.append(dim(f"raised in {entry.view.galaxy.sectors[entry.unit.origin].name}"))
        if ticked := self.ticked:
            power = sum(unit.power for unit in ticked)
            parts.append(text((f"{len(ticked)} ticked, power {power}", "$accent")))
        if total > len(shown):
            last = f"–{shown.stop}" if len(shown) > 1 else ""
            parts.append(dim(f"{shown.start + 1}{last} of {total} rows"))
        elif total:
            parts.append(dim(counted(sum(len(each.units) for each in self._stacks), "unit")))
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
        if entry := self.current:
            self._tick_first(entry, 0 if self._ticked_in(entry) else len(entry.units))

    def marked_dial(self) -> Dial[int] | None:
        if not (entry := self.current):
            return None
        counts = range(len(entry.units) + 1)
        return Dial(self._ticked_in(entry), counts, partial(self._tick_first, entry))

    def _tick_first(self, entry: UnitRow, count: int) -> None:
        if self._is_mine(entry):
            ids = ids_of(entry.units)
            self.tick(self._ticks.difference(ids).union(ids[:count]))

    def action_open(self, wanted: bool) -> None:
        if entry := self.current:
            (self._open.add if wanted else self._open.discard)(_likeness(entry))
            self._list(entry)
            self.redraw()

    def row_clicked(self) -> None:
        self.action_tick()


def _likeness(entry: UnitRow) -> Hashable:
    """What units must share to be in one stack."""
    unit = entry.unit
    grounded = not entry.reported and is_guard(entry.view, unit)
    this_turn = unit.committed, unit.raided, unit.flown
    return unit.place, unit.marine, unit.rank, entry.goal, this_turn, grounded


def _stacks(views: ViewCache, spot: Place) -> list[UnitRow]:
    """A spot's stacks: in orbit, then landed marines, then guards, then reported units."""
    view, known, reported = views.view, [], []
    for place in views.places(spot):
        if own := views.owner_view(place):
            known += _stacked(own.units_at(place), own, reported=False)
        elif report := view.reports.get(place):
            reported += _stacked(report.units, view, reported=True)
    return known + reported


def _stacked(units: Iterable[Unit], view: View, *, reported: bool) -> list[UnitRow]:
    alike: dict[Hashable, list[Unit]] = {}
    for unit in sorted(units, key=lambda unit: (not unit.marine, -unit.rank, -unit.power)):
        alike.setdefault(_likeness(UnitRow((unit,), view, reported)), []).append(unit)
    return [UnitRow(tuple(stack), view, reported) for stack in alike.values()]
