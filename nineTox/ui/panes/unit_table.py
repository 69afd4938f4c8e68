"""The table of the units at a place, in which the viewer's own can be ticked."""

from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.order_building import attack_targets
from nineTox.rules.knowledge.planets import is_guard, surplus_guards
from nineTox.rules.knowledge.threats import attrition_stops_at, next_upkeep
from nineTox.rules.model.army import Goal, Unit, ids_of, power_of
from nineTox.rules.model.terms import CLASSES, Kit, Place, UnitId, kit_of
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.symbols import COMMANDER
from nineTox.ui.panes.place_details import place_title
from nineTox.ui.panes.view_cache import ViewCache
from nineTox.ui.phrases import SHORT_NAMES, side_named, signed, unit_style
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.dial import Dial, DialInput
from nineTox.ui.widgets.rows import Row, Run, row_of
from nineTox.ui.widgets.table import ListTable

_ROWS_WITHOUT_HEADER: Final = 4
_SHORT_CLASSES: Final = ("militia", "paramil.", "regular", "advanced", "elite")
_SHORTEST_CLASSES: Final = ("mil.", "para.", "reg.", "adv.", "elite")


class UnitRow(NamedTuple):
    """A unit, or a stack of like ones. If `reported`, they are known only from reconnaissance."""

    units: tuple[Unit, ...]  # the strongest first
    view: View  # their owner's, or else that of the side whose agents reported them
    reported: bool = False
    sign: str = ""  # before the name: whether a stack is open, or the indent of a unit in one
    sits_out: bool = False  # whether they are guards over the planet's limit

    @property
    def unit(self) -> Unit:
        return self.units[0]

    @property
    def is_stack(self) -> bool:
        return len(self.units) > 1

    @property
    def goal(self) -> Goal | None:
        """The units' goal, unless they have reached it."""
        unit = self.unit
        return None if unit.goal == Goal(unit.rank, unit.marine) else unit.goal

    @property
    def lacks(self) -> Kit:
        """What any of the units goes short of."""
        lacks = {} if self.reported else self.view.supply.lacks
        return kit_of(*(each for unit in self.units for each in lacks.get(unit.id, ())))


# A cell's possible texts, from the longest to the shortest, and its style.
Forms = tuple[Sequence[str], str]


def _name(entry: UnitRow) -> Forms:
    ids = ids_of(entry.units)
    led = not entry.reported and any(each.unit in ids for each in entry.view.army.commanders)
    head = entry.sign + f"{COMMANDER} " * led
    if entry.is_stack:
        kinds = (f"× {entry.unit.kind}", f"× {CLASSES[entry.unit.rank]}", "units")
        return [f"{head}{len(ids)} {kind}" for kind in kinds], "bold"
    return [head + entry.unit.title(entry.view.galaxy)], ""


def _where(entry: UnitRow) -> Forms:
    galaxy, place = entry.view.galaxy, entry.unit.place
    if place in galaxy.surfaces:
        return ["surface", "land"], "$dim"
    return ["orbit" if place in galaxy.orbits else "lane"], ""


def _class_forms(kind: Goal) -> list[str]:
    noun = "marine" if kind.marine else "guard"
    return [
        kind.title,
        *(f"{each[kind.rank]} {noun}" for each in (_SHORT_CLASSES, _SHORTEST_CLASSES)),
    ]


def _class(entry: UnitRow) -> Forms:
    unit = entry.unit
    return _class_forms(Goal(unit.rank, unit.marine)), unit_style(unit)


def _power(entry: UnitRow) -> Forms:
    power = power_of(entry.units)
    most = entry.view.ruleset.units.power[entry.unit.rank] * len(entry.units)
    return [f"{power:>2}/{most}", f"{power:>3}"], "bold" if power == most else "$warning"


def _origin(entry: UnitRow) -> Forms:
    first, *others = {unit.origin for unit in entry.units}
    return ["mixed" if others else entry.view.galaxy.sectors[first].name], "$dim"


def _supply(entry: UnitRow) -> Forms:
    lacks = entry.lacks
    if not lacks:
        return ["?" if entry.reported else "full"], "$dim"
    if entry.is_stack:
        short = f"{sum(unit.id in entry.view.supply.lacks for unit in entry.units)} short"
        return [f"{short} of {', '.join(lacks)}", short], "$warning"
    brief = [SHORT_NAMES[resource] for resource in lacks]
    return [f"no {', '.join(lacks)}", f"no {', '.join(brief)}", f"lacks {len(lacks)}"], "$warning"


def _goal(entry: UnitRow) -> Forms:
    return (_class_forms(entry.goal) if entry.goal else [""]), "$dim"


def _state(entry: UnitRow) -> Forms:
    unit, view = entry.unit, entry.view
    if entry.reported:
        live = unit.place in view.agency.watching
        return ["watched" if live else f"round {view.reports[unit.place].round}"], "$dim"
    fought = all(each.fought for each in entry.units) and not (unit.committed or unit.raided)
    goes_on = fought and unit.marine and view.turn == view.side and attack_targets(view, [unit])
    flags = (
        ("sit out" if entry.is_stack else "sits out", entry.sits_out),
        ("done", unit.committed),
        ("raided", unit.raided),
        ("stranded", unit.marine and is_guard(view, unit)),
        ("press on" if goes_on else "fought", fought),
        (f"flew {unit.flown / 2:g}", unit.flown and not unit.committed),
        ("equipped", all(each.invested for each in entry.units)),
        ("prepared", all(each.briefing is not None for each in entry.units)),
    )
    words = [word for word, holds in flags if holds] or ["ready"]
    return [", ".join(words), words[0]], "$warning" if unit.committed or entry.sits_out else "$dim"


def _upkeep(entry: UnitRow) -> Forms:
    unit, view = entry.unit, entry.view
    change = 0 if entry.reported else sum(next_upkeep(view, each) for each in entry.units)
    if change >= 0 or entry.is_stack:
        return [signed(change) if change else ""], "$guard" if change >= 0 else "$warning"
    loss, level = signed(change), attrition_stops_at(view, unit)
    if not level:
        return [f"{loss}, until lost", f"{loss} to 0", loss], "$warning"
    return [f"{loss}, stops at {level}", f"{loss} to {level}", loss], "$warning"


class Column(NamedTuple):
    """A column's titles from long to short, the function that fills it, and its widths."""

    titles: Sequence[str]
    cell: Callable[[UnitRow], Forms]
    widths: tuple[int, ...]  # from a narrow table to a wide one; with 0 it is left out


_COLUMNS: Final = (
    Column(["unit"], _name, (13, 13, 18, 24)),
    Column(["at"], _where, (5, 5, 7, 7)),
    Column(["class"], _class, (13, 13, 15, 19)),
    Column(["power", ""], _power, (3, 5, 5, 5)),
    Column(["origin"], _origin, (0, 0, 10, 13)),
    Column(["supply"], _supply, (0, 8, 10, 15)),
    Column(["goal"], _goal, (0, 12, 12, 15)),
    Column(["state"], _state, (8, 8, 9, 12)),
    Column(["next turn", "next"], _upkeep, (0, 4, 9, 14)),
)


def _fitted(forms: Sequence[str], width: int) -> str:
    words = next((form for form in forms if cell_len(form) <= width), None)
    if words is None:
        return set_cell_size(forms[-1], width - 1) + "…"
    return set_cell_size(words, width)


class Layout:
    """The widest set of columns that fits, with what is left over shared out as gaps."""

    def __init__(self, width: int) -> None:
        tiers = [
            [(column, column.widths[tier]) for column in _COLUMNS if column.widths[tier]]
            for tier in range(len(_COLUMNS[0].widths))
        ]
        spare = [width + 1 - sum(cells + 1 for _, cells in tier) for tier in tiers]
        best = max((index for index, left in enumerate(spare) if left >= 0), default=0)
        self._columns = tiers[best]
        self._gap = " " * (1 + min(2, max(0, spare[best]) // (len(self._columns) - 1)))

    def titles(self) -> list[Run]:
        return [
            (_fitted(column.titles, cells) + self._gap, "$dim") for column, cells in self._columns
        ]

    def cells(self, entry: UnitRow) -> list[Run]:
        filled = [(column.cell(entry), cells) for column, cells in self._columns]
        return [(_fitted(forms, cells) + self._gap, style) for (forms, style), cells in filled]


class UnitTable(ListTable[UnitRow], DialInput):
    """Lists a spot's units. Column widths are fixed, so they stay put as the map's cursor moves."""

    DEFAULT_CSS = "UnitTable { padding: 0; }"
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
        report. Guards over the planet's limit sit out its battles, and the map leaves them out.

        The last column is the power that a unit will gain or lose as your next turn opens, if its
        supply stays as it is. The lower border says what equipment the marked unit has."""

    class TicksChanged(Message):
        """Posted when other units are ticked."""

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
            wanted = marked.unit.id
            holding = [index for index, row in enumerate(rows) if wanted in ids_of(row.units)]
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
            self.post_message(self.TicksChanged())

    def tick_all(self) -> None:
        """Tick all the viewer's units here, or none if all are ticked already."""
        everyone = {unit.id for unit in self.listed}
        self.tick(() if self._ticks == everyone else everyone)

    @property
    def has_header(self) -> bool:
        return self.size.height > _ROWS_WITHOUT_HEADER

    def draw_rows(self, shown: range, width: int) -> list[Row]:
        if self._views is None:
            return []
        unseen = [row_of(text("  ", line)) for line in self._unseen(self._views)]
        if not shown:
            return unseen or [(("  No units here.", "$dim"),)]
        layout = Layout(width - 3)
        rows = [self._row(layout, line, width) for line in shown]
        return [*[(("  ", ""), *layout.titles())] * self.has_header, *rows, *unseen]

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
            if all(unit.kit == entry.unit.kit for unit in entry.units):
                parts.append(dim(", ".join(entry.unit.kit) or "no equipment"))
            if entry.is_stack:
                parts.append(dim("type how many"))
            elif entry.unit.name:
                parts.append(dim(f"raised in {entry.view.galaxy.sectors[entry.unit.origin].name}"))
        if ticked := self.ticked:
            parts.append(text((f"{len(ticked)} ticked, power {power_of(ticked)}", "$accent")))
        if total > len(shown):
            last = f"–{shown.stop}" if len(shown) > 1 else ""
            parts.append(dim(f"{shown.start + 1}{last} of {total} rows"))
        elif total and len(parts) < 2:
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
                has_agents = view.operations and view.side is not None
                line = side_named(view, bars.side) + dim(f": {bars.power} {where}.")
                hinted = line + dim(" Reconnaissance would list the units.")
                yield hinted if has_agents and hinted.cell_length <= self.size.width - 2 else line

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Digits tick units here, so the key bar must not offer them for anything else."""
        return bool(self.current and key.isdecimal())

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
    return unit.place, unit.marine, unit.rank, entry.goal, this_turn, grounded, entry.sits_out


def _stacks(views: ViewCache, spot: Place) -> list[UnitRow]:
    """A spot's stacks: in orbit, then landed marines, then guards, then reported units."""
    view, known, reported = views.view, [], []
    for place in views.places(spot):
        if own := views.owner_view(place):
            surplus = surplus_guards(own, place) if place in view.galaxy.surfaces else []
            known += _stacked(own.units_at(place), own, surplus=set(ids_of(surplus)))
        elif report := view.reports.get(place):
            reported += _stacked(report.units, view, reported=True)
    return known + reported


def _stacked(
    units: Iterable[Unit], view: View, *, reported: bool = False, surplus: Container[UnitId] = ()
) -> list[UnitRow]:
    alike: dict[Hashable, list[UnitRow]] = {}
    for unit in sorted(units, key=lambda unit: (not unit.marine, -unit.rank, -unit.power)):
        row = UnitRow((unit,), view, reported, sits_out=unit.id in surplus)
        alike.setdefault(_likeness(row), []).append(row)
    return [rows[0]._replace(units=tuple(row.unit for row in rows)) for rows in alike.values()]
