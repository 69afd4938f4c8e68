"""The page of operations, with their targets and chances, and the dialog for resolve (O1 to O9)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from nineTox.chronicle.phrases import counted, dice
from nineTox.odds.phrases import chance_by_dice, percent
from nineTox.odds.pools import operation_odds
from nineTox.rules.knowledge import staff
from nineTox.rules.knowledge.planets import steps_to_wreck
from nineTox.rules.model.agency import AtCommander, AtPlace, Target
from nineTox.rules.model.army import Unit
from nineTox.rules.model.orders import Operate
from nineTox.rules.model.ruleset import OperationRules
from nineTox.rules.model.terms import NEUTRAL, OPERATIONS, Operation, Place, PlanetId, Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.roll_dialog import Roll, roll_with_result
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import BesideInset, Inset
from nineTox.ui.map.letters import letters_of
from nineTox.ui.phrases import owner_of, place_label, sentence, signed_dice
from nineTox.ui.staff.page import Give, StaffPage
from nineTox.ui.text import TextLike, dim, side_label, text
from nineTox.ui.widgets.dialogs import Choice, Choose
from nineTox.ui.widgets.table import ListTable

_PURPOSES: Final[dict[Operation, str]] = {
    "reconnaissance": "See a place's units, structure and commander's doctrine until your next "
    "turn, and keep a dated report.",
    "espionage": "Until your next turn, see what these units pick in your first battle with "
    "them. Spoiled if it is seen.",
    "assassination": "Kill an enemy commander{and_unit}.",
    "sabotage": "Damage an enemy planet: {worth}, whatever guards it, and more for further "
    "hits. Or wreck the convoy of a unit that you have seen.",
    "demolition": "Bank dice: +{worth}, or +{great_worth} from {great_hits} hits, for your next "
    "battle on or above a planet. These add up.",
    "critical_location": "Bank +{worth}%, or +{great_worth}% from {great_hits} hits, for your next "
    "battle on or above a planet. Only the best one counts.",
    "rally": "Gain {worth} free soak in a battle, and more for further hits. Resolve that you keep "
    "can rally your defenders in the enemy's turn.",
    "take_charge": "Win a headstrong commander of yours over for good.",
}
_WORTH_UNITS: Final[dict[Operation, str]] = {
    "sabotage": " damage",
    "demolition": " dice",
    "critical_location": "%",
}
_MAX_COLUMNS: Final = 3  # columns of chances; the dialog lists every amount of resolve


def operation_name(operation: Operation) -> str:
    return operation.replace("_", " ")


def purpose(operation: Operation, rules: OperationRules) -> str:
    """What an operation does, in words, with the ruleset's figures."""
    figures = {"worth": rules.worth, "great_worth": rules.great_worth}
    and_unit = ", and destroy the unit that the commander rides with" * rules.kills_unit
    return _PURPOSES[operation].format(**figures, great_hits=rules.great_hits, and_unit=and_unit)


def locate(view: View, target: Target) -> tuple[str, Side, Place]:
    """A lawful target's name, its side, and where it is or was last seen."""
    if isinstance(target, AtPlace):
        side = owner_of(view, target.place)
        return place_label(view, target.place), NEUTRAL if side is None else side, target.place
    if isinstance(target, AtCommander):
        who = (target.side, target.commander)
        officer = next(each for each in view.officers if (each.side, each.commander) == who)
        return officer.name, officer.side, officer.place
    unit = _last_seen(view, target.side, target.unit)
    return f"{target.resource} for {unit.title(view.galaxy)}", target.side, unit.place


def _last_seen(view: View, side: Side, number: int) -> Unit:
    latest_first = sorted(view.reports.values(), key=lambda report: -report.round)
    theirs = (unit for report in latest_first if report.side == side for unit in report.units)
    return next(unit for unit in theirs if unit.id == number)


def resolve_dialog(view: View, operation: Operation, target: Target) -> Choose[Operate]:
    """The dialog for how much resolve to spend. Raises `Refusal` if it cannot be tried at all."""
    least = staff.operation_terms(view, operation, target, 1)
    choices = []
    for resolve in range(1, view.agency.resolve + 1):
        terms = staff.operation_terms(view, operation, target, resolve)
        odds = operation_odds(view.ruleset, operation, terms)
        note = f"{chance_by_dice(view.ruleset, odds.success):>4} to succeed"
        if operation in _WORTH_UNITS and isinstance(target, AtPlace):
            note += f", {odds.worth:.1f}{_WORTH_UNITS[operation]} on average"
        order = Operate(operation, target, resolve)
        choices.append(
            Choice(order, f"{resolve} resolve, {dice(terms.dice)}", note, enabled=odds.success > 0)
        )
    exposure = operation_odds(view.ruleset, operation, least).exposure
    risk = f"Chance of being seen: {percent(exposure)}." if exposure else "It cannot be seen."
    title = f"{sentence(operation_name(operation))}: {locate(view, target)[0]}"
    return Choose(title, choices, message=f"It needs {counted(least.needed, 'hit')}. {risk}")


class OperationsPage(StaffPage):
    DEFAULT_CSS = """
    OperationsPage #kinds { height: auto; }
    OperationsPage #purpose { height: auto; min-height: 2; max-height: 4; padding: 0 2; }
    """
    BINDINGS = actions(
        "Operations",
        Action("choose", "enter", "choose", "Go on to a target, and then to the resolve to spend"),
        Action("spend(1)", "1", "spend ●", "Try it on the marked target, with 1 resolve"),
        Action("spend(2)", "2", "●●", "Try it on the marked target, with 2 resolve"),
        Action("spend(3)", "3", "●●●", "Try it on the marked target, with 3 resolve"),
        Action("back", "escape", "back", "Go back to the operations, or close the page"),
    )
    commits = ("spend",)
    AUTO_FOCUS = "#kinds"
    HELP = """\
Press an operation's number, a target's letter, and then how much resolve to spend: each further \
point adds dice. A letter that is pressed again goes to its next target. The arrows and Enter do \
the same. The columns under ● give the chance of success for each amount. Nothing is spent until \
the last choice, and resolve is refilled as your turn opens.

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
        title = "Chance of success, by resolve spent"
        header = ("operation", *terms, "")
        self._kinds = ListTable[Operation](title, header, right=figures, id="kinds")
        self._targets = ListTable[Target]("", ("target", *terms, ""), right=figures)
        self._purpose = Static(id="purpose")
        self._inset = Inset(view)
        self._places: list[Place] = []  # of the targets that are listed
        self._lawful: dict[Operation, list[Target]] = {}
        self._letters: Mapping[PlanetId, str] = {}

    def body(self) -> ComposeResult:
        self._letters = letters_of(self, self.view.galaxy)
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
            kind: staff.lawful_targets(view, kind) if view.operations else []
            for kind in self._offered
        }
        self._kinds.fill(self._offered, self._kind_cells)
        self._inset.show(view)
        self._show_targets()
        self._kinds.focus()

    def show_roll(self, roll: Roll) -> None:
        self.redraw_or_close()
        self._purpose.update(roll_with_result(self.view, roll))

    def _rank(self, target: Target) -> tuple[bool, bool, bool, bool, int]:
        """Sort key: targets under the map's cursor, the enemy's, neutrals, and one's own.

        Among those, works that sabotage could wreck come first, and then the strongest forces.
        """
        view, cursor = self.view, self._place
        _, side, place = locate(view, target)
        pointed_at = cursor is not None and cursor in (place, view.galaxy.planet_at(place))
        wrecks = _is_harmed(self._operation, target) and steps_to_wreck(view.planets[place])
        by_side = not view.is_enemy(side), side == NEUTRAL
        return not pointed_at, *by_side, not wrecks, -view.power_at(place)

    def _letter(self, target: Target) -> str:
        """The letter of the planet that a target is on or above. One on a lane has none."""
        planet = self.view.galaxy.planet_at(locate(self.view, target)[2])
        return "" if planet is None else self._letters.get(planet, "")

    def _kind_cells(self, kind: Operation) -> Sequence[TextLike]:
        rules, targets = self.view.ruleset.operations[kind], len(self._lawful[kind])
        pools = [staff.agents_dice(self.view.ruleset, amount) for amount in self._amounts]
        terms = [staff.OperationTerms(dice, rules.hits, rules.exposure, None) for dice in pools]
        return (
            text(
                (f"{self._offered.index(kind) + 1} ", "bold $accent"),
                (operation_name(kind), "" if targets else "$dim"),
            ),
            *self._figures(kind, terms),
            dim(counted(targets, "target") if targets else self._why_none(kind)),
        )

    def _figures(
        self, kind: Operation, terms: Sequence[staff.OperationTerms]
    ) -> Iterator[TextLike]:
        odds = [operation_odds(self.view.ruleset, kind, each) for each in terms]
        yield str(terms[0].needed) if terms else ""
        yield percent(odds[0].exposure) if odds and odds[0].exposure else dim("–")
        for amount, each in enumerate(odds, 1):
            affordable = amount <= self.view.agency.resolve
            yield text(
                (
                    chance_by_dice(self.view.ruleset, each.success),
                    "$accent" if affordable else "$dim",
                )
            )

    def _why_none(self, kind: Operation) -> str:
        if not self.view.operations:
            return "this war has no operations"
        if kind == "rally":
            return "in a battle, before picking"
        if self.view.board.truce and kind in staff.HOSTILE_ACTS:
            return "not in the truce"
        return "no target now"

    def _show_targets(self) -> None:
        kind, view = self._operation, self.view
        self._purpose.update(text(purpose(kind, view.ruleset.operations[kind])))
        self._targets.title = text(f"Targets for {operation_name(kind)}")
        self._targets.empty = f"None: {self._why_none(kind)}."
        self._places = [locate(view, each)[2] for each in self._lawful[kind]]
        ranked = sorted(self._lawful[kind], key=self._rank)
        self._targets.fill(ranked, partial(self._target_cells, kind))
        self._update_inset()

    def _target_cells(self, kind: Operation, target: Target) -> Sequence[TextLike]:
        view, refilled = self.view, self._with_full_resolve
        name, side, place = locate(view, target)
        terms = [staff.operation_terms(refilled, kind, target, amount) for amount in self._amounts]
        note: TextLike = view.galaxy.name(place)
        if isinstance(target, AtPlace):
            note = (_harm_note if _is_harmed(kind, target) else _place_note)(view, place)
        label = text((f"{self._letter(target):1} ", "bold $accent"), side_label(side, name))
        return label, *self._figures(kind, terms), text(note).stylize_before("$dim")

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

    def on_key(self, event: events.Key) -> None:
        """A number marks an operation, and a letter the next target that has it."""
        if event.key in self.active_bindings:
            return
        targets, numbers = self._targets, [str(each + 1) for each in range(len(self._offered))]
        if event.key in numbers:
            self._kinds.focus()
            self._kinds.action_step(numbers.index(event.key) - self._kinds.line)
        elif found := [at for at, it in enumerate(targets.values) if self._letter(it) == event.key]:
            is_again = targets.has_focus and targets.line in found
            line = found[(found.index(targets.line) + 1) % len(found) if is_again else 0]
            targets.focus()
            targets.action_step(line - targets.line)
        elif event.key in self._letters.values():
            self._kinds.focus()  # so that a number typed ahead spends nothing on another target
            self.refuse(f"No target for {operation_name(self._operation)} is lettered {event.key}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "spend" or (self._targets.has_focus and parameters[0] in self._amounts)

    def action_spend(self, resolve: int) -> None:
        view, kind, target = self.view, self._operation, self._targets.current
        if target is None:
            return
        with self.showing_refusals():
            terms = staff.operation_terms(view, kind, target, resolve)
            if operation_odds(view.ruleset, kind, terms).success:
                self.give(Operate(kind, target, resolve))
            else:
                self.refuse(f"It cannot succeed with {resolve} resolve.")

    def action_choose(self) -> None:
        target = self._targets.current
        if target is None:
            self.refuse(f"No {operation_name(self._operation)}: {self._why_none(self._operation)}.")
        elif not self._targets.has_focus:
            self._targets.focus()
        else:
            with self.showing_refusals():
                self.ask_and_give(resolve_dialog(self.view, self._operation, target))

    def action_back(self) -> None:
        if self._targets.has_focus:
            self._kinds.focus()
        else:
            self.answer(None)


def _is_harmed(operation: Operation, target: Target) -> bool:
    """Whether an operation does damage to a planet."""
    return operation == "sabotage" and isinstance(target, AtPlace)


def _harm_note(view: View, planet_id: PlanetId) -> TextLike:
    """What damage would do to a planet: any work and what wrecks it, and who is rested."""
    planet = view.planets[planet_id]
    rested = f"{planet.fresh} rested"
    if not (work := planet.any_work):
        return rested
    if not (steps := steps_to_wreck(planet)):
        return f"{work.name.lower()}, {rested}"
    return text((f"{steps} wrecks {work.name.lower()}", "$foreground"), f", {rested}")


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
