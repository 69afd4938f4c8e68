"""The dialog for choosing the units that a council will brief (C7)."""

from collections.abc import Sequence
from typing import Final

from textual.app import ComposeResult
from textual.widgets import Static

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.preview import refusal_reason
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.orders import Council
from nineTox.rules.model.terms import CommanderId, UnitId
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import unit_kind
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.dialogs import Dialog
from nineTox.ui.widgets.table import ListTable

_MAX_ROWS: Final = 24
_EXTRA_ROWS: Final = 9  # rows for the borders, the header, the verdict and the keys


class CouncilDialog(Dialog[Council]):
    """Lets the player tick the units to brief, and dismisses with the `Council` order.

    `units` are those of the commander's region. The marines at the commander's place start ticked.
    """

    DEFAULT_CSS = """
    CouncilDialog #frame { width: 90; }
    """
    BINDINGS = actions(
        "Council",
        Action("roll", "enter", "roll", "Roll for manoeuvres to brief the ticked units on"),
        Action("tick", "x,space", "tick", "Tick the marked unit, or untick it"),
        Action("tick_place", "a", "tick place", "Tick or untick every unit in its place"),
    )
    commits = ("roll",)
    AUTO_FOCUS = "ListTable"
    HELP = """\
The commander rolls Brains + Strategy, and each hit turns up a manoeuvre. The one that you adopt \
is ready from your next turn, and is carried out in the first battle of its arena in which the \
briefed units are most of your power. It is the commander's one action until your next upkeep."""

    def __init__(self, view: View, commander: CommanderId, units: Sequence[Unit]) -> None:
        super().__init__(f"The council of {view.army.commanders[commander].name}")
        self._view, self._commander, self._units = view, commander, units
        on_site = view.units_at(units[0].place)
        self._ticked = {unit.id for unit in [each for each in on_site if each.marine] or on_site}
        self._table: ListTable[UnitId] = ListTable(
            "Units to brief", ("", "unit", "class", "power", "at", "briefed on"), right=[3]
        )
        self._verdict = Static()

    def body(self) -> ComposeResult:
        yield self._table
        yield self._verdict

    def on_mount(self) -> None:
        self.query_one("#frame").styles.height = min(len(self._units), _MAX_ROWS) + _EXTRA_ROWS
        self._toggle(set())

    @property
    def _order(self) -> Council:
        return Council(self._commander, tuple(sorted(self._ticked)))

    def _toggle(self, units: set[UnitId]) -> None:
        self._ticked = self._ticked - units if units <= self._ticked else self._ticked | units
        self._table.fill(ids_of(self._units), self._cells)
        power = sum(unit.power for unit in self._units if unit.id in self._ticked)
        if reason := refusal_reason(self._view, self._order):
            self._verdict.update(text((f"! {reason}", "bold $warning")))
        else:
            self._verdict.update(text(f"{counted(len(self._ticked), 'unit')}, power {power}."))

    def _cells(self, number: UnitId) -> Sequence[TextLike]:
        view, unit, briefed = self._view, self._view.army.units[number], ""
        if unit.briefing is not None:
            briefed = view.ruleset.manoeuvres[view.army.briefings[unit.briefing].manoeuvre].name
        return (
            text(("✓", "bold $accent")) if unit.id in self._ticked else dim("·"),
            unit.title(view.galaxy),
            unit_kind(unit),
            str(unit.power),
            view.galaxy.name(unit.place),
            dim(briefed),
        )

    def action_tick(self) -> None:
        self._toggle({unit.id for unit in self._units if unit.id == self._table.current})

    def action_tick_place(self) -> None:
        place = next(unit.place for unit in self._units if unit.id == self._table.current)
        self._toggle({unit.id for unit in self._view.units_at(place)})

    def action_roll(self) -> None:
        if refusal_reason(self._view, self._order) is None:
            self.answer(self._order)
