"""The unit table's columns, each in a long and a short form."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from rich.cells import cell_len, set_cell_size

from nineTox.rules.knowledge.planets import is_guard
from nineTox.rules.knowledge.threats import attrition_stops_at, next_upkeep
from nineTox.rules.model.army import Goal, Unit, ids_of, power_of
from nineTox.rules.model.terms import CLASSES, Kit, Resource, kit_of
from nineTox.rules.model.view import View
from nineTox.ui.map.symbols import COMMANDER
from nineTox.ui.phrases import SHORT_NAMES, signed, unit_style
from nineTox.ui.widgets.rows import Run

_KIT_LETTERS: Final[dict[Resource, str]] = {
    "arms": "Aa",
    "machines": "Mm",
    "medicine": "+-",
    "electronics": "Ee",
    "starships": "Ss",
}
_SHORT_CLASSES: Final = ("militia", "paramil.", "regular", "advanced", "elite")
_SHORTEST_CLASSES: Final = ("mil.", "para.", "reg.", "adv.", "elite")


class UnitRow(NamedTuple):
    """A unit, or a stack of like ones. If `reported`, they are known only from reconnaissance."""

    units: tuple[Unit, ...]  # the strongest first
    view: View  # their owner's, or else that of the side whose agents reported them
    reported: bool = False
    sign: str = ""  # before the name: whether a stack is open, or the indent of a unit in one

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
        return [
            f"{head}{len(ids)} × {kind}"
            for kind in (
                entry.unit.kind,
                CLASSES[entry.unit.rank],
                _SHORT_CLASSES[entry.unit.rank][:4],
            )
        ], "bold"
    return [head + entry.unit.title(entry.view.galaxy)], ""


def _where(entry: UnitRow) -> Forms:
    galaxy, place = entry.view.galaxy, entry.unit.place
    if place in galaxy.surfaces:
        return ["surface", "surf."], "$dim"
    return ["orbit" if place in galaxy.orbits else "lane"], ""


def _class_forms(kind: Goal) -> list[str]:
    letter = "M" if kind.marine else "G"
    names = (CLASSES, _SHORT_CLASSES, _SHORTEST_CLASSES)
    return [kind.title, *(f"{each[kind.rank]} {letter}" for each in names)]


def _class(entry: UnitRow) -> Forms:
    unit = entry.unit
    return _class_forms(Goal(unit.rank, unit.marine)), unit_style(unit)


def _power(entry: UnitRow) -> Forms:
    power = power_of(entry.units)
    most = entry.view.ruleset.units.power[entry.unit.rank] * len(entry.units)
    return [f"{power:>2}/{most}", f"{power:>2}"], "bold" if power == most else "$warning"


def _kit(entry: UnitRow) -> Forms:
    if any(unit.kit != entry.unit.kit for unit in entry.units):
        return ["mixed"], "$dim"
    letters = [
        pair[resource in entry.lacks] if resource in entry.unit.kit else "·"
        for resource, pair in _KIT_LETTERS.items()
    ]
    return [" ".join(letters), "".join(letters)], ""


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
    flags = (
        ("committed", unit.committed),
        ("raided", unit.raided),
        ("grounded", unit.marine and is_guard(view, unit)),
        (
            "fought",
            all(each.fought for each in entry.units) and not (unit.committed or unit.raided),
        ),
        (f"flew {unit.flown / 2:g}", unit.flown and not unit.committed),
        ("invested", all(each.invested for each in entry.units)),
        ("briefed", all(each.briefing is not None for each in entry.units)),
    )
    words = [word for word, holds in flags if holds] or ["ready"]
    return [", ".join(words), words[0]], "$warning" if unit.committed else "$dim"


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
    Column(["unit"], _name, (14, 16, 18, 24)),
    Column(["at"], _where, (5, 5, 7, 7)),
    Column(["class"], _class, (10, 10, 15, 19)),
    Column(["power"], _power, (5, 5, 5, 5)),
    Column(["kit"], _kit, (5, 5, 9, 9)),
    Column(["origin"], _origin, (0, 9, 10, 13)),
    Column(["supply"], _supply, (8, 8, 10, 15)),
    Column(["goal"], _goal, (7, 10, 10, 15)),
    Column(["state"], _state, (9, 9, 9, 12)),
    Column(["next upkeep", "upkeep", "next"], _upkeep, (4, 7, 14, 14)),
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
