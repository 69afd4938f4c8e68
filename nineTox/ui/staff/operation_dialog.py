"""Descriptions of operations, and the dialog for how much resolve to spend on one."""

from typing import Final

from nineTox.chronicle.phrases import counted, dice
from nineTox.odds.phrases import percent
from nineTox.odds.pools import operation_odds
from nineTox.rules.knowledge.staff import operation_terms
from nineTox.rules.model.agency import AtCommander, AtPlace, Target
from nineTox.rules.model.army import Unit
from nineTox.rules.model.orders import Operate
from nineTox.rules.model.ruleset import OperationRules
from nineTox.rules.model.terms import Operation, Place, Side
from nineTox.rules.model.view import View
from nineTox.ui.phrases import place_label, sentence
from nineTox.ui.widgets.dialogs import Choice, Choose

_PURPOSES: Final[dict[Operation, str]] = {
    "reconnaissance": "See a place's units, structure and commander's doctrine until your next "
    "upkeep, and keep a dated report.",
    "espionage": "Until your next upkeep, see what these units seal in your first battle with "
    "them. Spoiled if it is seen.",
    "assassination": "Kill an enemy commander{and_unit}.",
    "sabotage": "Put steps on an enemy planet: {worth}, whatever guards it, and more for further "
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
    "sabotage": " steps",
    "demolition": " dice",
    "critical_location": "%",
}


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
        place = target.place
        side = view.planets[place].holder if place in view.galaxy.surfaces else None
        name = place_label(view, place)
        return name, view.bars[place].side if side is None else side, place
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
    least = operation_terms(view, operation, target, 1)
    choices = []
    for resolve in range(1, view.agency.resolve + 1):
        terms = operation_terms(view, operation, target, resolve)
        odds = operation_odds(view.ruleset, operation, terms)
        note = f"{percent(odds.success):>4} to succeed"
        if operation in _WORTH_UNITS and isinstance(target, AtPlace):
            note += f", {odds.worth:.1f}{_WORTH_UNITS[operation]} on average"
        order = Operate(operation, target, resolve)
        choices.append(Choice(order, f"{resolve} resolve, {dice(terms.dice)}", note))
    exposure = operation_odds(view.ruleset, operation, least).exposure
    risk = f"Chance of being seen: {percent(exposure)}." if exposure else "It cannot be seen."
    return Choose(
        f"{sentence(operation_name(operation))}: {locate(view, target)[0]}",
        choices,
        message=f"It needs {counted(least.needed, 'hit')}. {risk}",
    )
