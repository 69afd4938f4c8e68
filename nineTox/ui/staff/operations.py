"""The page that lists every operation, with its targets and its chances (O1 to O9)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widgets import Static

from nineTox.chronicle.phrases import counted
from nineTox.odds.phrases import percent
from nineTox.odds.pools import operation_odds
from nineTox.rules.knowledge.staff import (
    HOSTILE_ACTS,
    OperationTerms,
    agents_dice,
    lawful_targets,
    operation_terms,
)
from nineTox.rules.model.agency import AtPlace, Target
from nineTox.rules.model.terms import NEUTRAL, OPERATIONS, Operation, Place, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import BesideInset, Inset
from nineTox.ui.phrases import signed_dice
from nineTox.ui.staff.operation_dialog import locate, operation_name, purpose, resolve_dialog
from nineTox.ui.staff.page import Give, StaffPage
from nineTox.ui.text import TextLike, dim, side_label, text
from nineTox.ui.widgets.table import ListTable

_MAX_COLUMNS: Final = 3  # columns of chances; the dialog lists every amount of resolve


class OperationsPage(StaffPage):
    DEFAULT_CSS = """
    OperationsPage #kinds { height: auto; }
    OperationsPage #purpose { height: 2; padding: 0 2; }
    """
    BINDINGS = actions(
        "Operations",
        Action("choose", "enter", "choose", "Go on to a target, and then to the resolve to spend"),
        Action("back", "escape", "back", "Go back to the operations, or close the page"),
    )
    AUTO_FOCUS = "#kinds"
    HELP = """\
Choose an operation, then a target, then how much resolve to spend: each further point adds dice. \
The columns under ● give the chance of success for each amount. Nothing is spent until the last \
step, and resolve is refilled at your upkeep.

Seen is the chance that the victim learns of it, whether or not it works. Each operation that a \
side has seen makes further ones against it harder for the rest of the turn. Each kind can be \
tried once a turn on a target."""

    def __init__(self, view: View, give: Give, place: Place | None = None) -> None:
        super().__init__("Operations", view, give)
        self._place = place
        self._offered = [kind for kind in OPERATIONS if kind in view.ruleset.operations]
        self._amounts = range(1, min(_MAX_COLUMNS, view.ruleset.agents.resolve) + 1)
        terms = ("needs", "seen", *("●" * amount for amount in self._amounts))
        figures = range(1, len(terms) + 1)
        self._kinds: ListTable[Operation] = ListTable(
            "Chance of success, by resolve spent",
            ("operation", *terms, ""),
            right=figures,
            id="kinds",
        )
        self._targets: ListTable[Target] = ListTable(
            "", ("target", *terms, ""), right=figures, id="targets"
        )
        self._purpose = Static(id="purpose")
        self._inset = Inset(view)
        self._places: list[Place] = []  # of the targets that are listed
        self._lawful: dict[Operation, list[Target]] = {}

    def body(self) -> ComposeResult:
        yield BesideInset(self._inset, self._kinds, self._purpose, self._targets)

    @property
    def _operation(self) -> Operation:
        return self._kinds.current or self._offered[0]

    @property
    def _with_full_resolve(self) -> View:
        """The view with full resolve, so that chances can still be shown after it is spent."""
        agency = replace(self.view.agency, resolve=self.view.ruleset.agents.resolve)
        return replace(self.view, agency=agency, operations=True)

    def redraw(self) -> None:
        view = self.view
        self._lawful = {
            kind: lawful_targets(view, kind) if view.operations else [] for kind in self._offered
        }
        self._kinds.fill(self._offered, self._kind_cells)
        self._inset.show(view)
        self._show_targets()
        self._kinds.focus()

    def _rank(self, target: Target) -> tuple[bool, bool, bool, int]:
        """Sort key: targets under the map's cursor, the enemy's strongest, neutrals, one's own."""
        _, side, place = locate(self.view, target)
        pointed_at = self._place is not None and self._place in (
            place,
            self.view.galaxy.planet_at(place),
        )
        bars = self.view.bars.get(place)
        return (
            not pointed_at,
            not self.view.is_enemy(side),
            side == NEUTRAL,
            -bars.power if bars else 0,
        )

    def _kind_cells(self, kind: Operation) -> Sequence[TextLike]:
        rules, targets = self.view.ruleset.operations[kind], len(self._lawful[kind])
        pools = [agents_dice(self.view.ruleset, amount) for amount in self._amounts]
        terms = [OperationTerms(dice, rules.hits, rules.exposure, None) for dice in pools]
        return (
            text((operation_name(kind), "" if targets else "$dim")),
            *self._figures(kind, terms),
            dim(counted(targets, "target") if targets else self._why_none(kind)),
        )

    def _figures(self, kind: Operation, terms: Sequence[OperationTerms]) -> Iterator[TextLike]:
        odds = [operation_odds(self.view.ruleset, kind, each) for each in terms]
        yield str(terms[0].needed) if terms else ""
        yield percent(odds[0].exposure) if odds and odds[0].exposure else dim("–")
        for amount, each in enumerate(odds, 1):
            affordable = amount <= self.view.agency.resolve
            yield text((percent(each.success), "$accent" if affordable else "$dim"))

    def _why_none(self, kind: Operation) -> str:
        if not self.view.operations:
            return "this war has no operations"
        if kind == "rally":
            return "in a battle, before sealing"
        if self.view.board.truce and kind in HOSTILE_ACTS:
            return "not in the truce"
        return "no target now"

    def _show_targets(self) -> None:
        kind, view = self._operation, self.view
        self._purpose.update(text(purpose(kind, view.ruleset.operations[kind])))
        self._targets.title = text(f"Targets for {operation_name(kind)}")
        self._targets.empty = f"None: {self._why_none(kind)}."
        self._places = [locate(view, each)[2] for each in self._lawful[kind]]
        self._targets.fill(
            sorted(self._lawful[kind], key=self._rank), partial(self._target_cells, kind)
        )
        self._update_inset()

    def _target_cells(self, kind: Operation, target: Target) -> Sequence[TextLike]:
        view, refilled = self.view, self._with_full_resolve
        name, side, place = locate(view, target)
        terms = [operation_terms(refilled, kind, target, amount) for amount in self._amounts]
        note = _place_note(view, place) if isinstance(target, AtPlace) else view.galaxy.name(place)
        return side_label(side, name), *self._figures(kind, terms), dim(note)

    def _update_inset(self) -> None:
        marked = self._targets.current
        self._inset.point_at(None if marked is None else locate(self.view, marked)[2], self._places)

    def on_list_table_moved(self, event: ListTable.Moved) -> None:
        self.remark()
        if event.table is self._kinds:
            self._targets.clear()
            self._show_targets()
        else:
            self._update_inset()

    def action_choose(self) -> None:
        target = self._targets.current
        if target is None:
            self.refuse(f"No {operation_name(self._operation)}: {self._why_none(self._operation)}.")
        elif not self._targets.has_focus:
            self._targets.focus()
        else:
            try:
                self.ask_and_give(resolve_dialog(self.view, self._operation, target))
            except Refusal as refusal:
                self.refuse(str(refusal))

    def action_back(self) -> None:
        if self._targets.has_focus:
            self._kinds.focus()
        else:
            self.answer(None)


def _place_note(view: View, place: Place) -> str:
    """A note on a target place: its power, and what agents have done there already."""
    agency, planet = view.agency, view.galaxy.planet_at(place)
    notes = [f"power {view.bars[place].power}" if place in view.bars else "empty"]
    if place in agency.watching:
        notes.append("watched")
    if place in view.moles:
        notes.append("spy in place")
    if planet is not None and planet in agency.demolitions:
        notes.append(signed_dice(agency.demolitions[planet]))
    if planet is not None and planet in agency.critical_locations:
        notes.append(f"+{agency.critical_locations[planet]}%")
    return ", ".join(notes)
