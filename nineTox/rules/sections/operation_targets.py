"""What an operation may be aimed at, and on what terms (O1). It needs only the spy's view."""

from collections.abc import Iterable
from typing import Final

from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit, Target
from nineTox.rules.model.ruleset import OperationRules, Ruleset
from nineTox.rules.model.terms import NEUTRAL, Operation, Record, Refusal, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.routes import enemy_at

# The operations that a truce forbids (T3).
HOSTILE_ACTS: Final = ("assassination", "sabotage", "demolition", "critical_location")


class OperationTerms(Record, frozen=True):
    """What an operation would roll, need and risk."""

    dice: int
    needed: int  # hits, with what the victim's alertness and wariness add
    exposure: int  # the chance of being found out, in tenths
    victim: Side | None


def operation_terms(
    view: View, operation: Operation, target: Target | None, resolve: int
) -> OperationTerms:
    """The terms of an operation, or a `Refusal`. Only a rally has no target."""
    if not view.operations:
        raise Refusal("This war has no operations.")
    _refuse_switched_off(view, operation)
    if not 1 <= resolve <= view.agency.resolve:
        left = view.agency.resolve
        raise Refusal(f"Spend from 1 to {left} resolve." if left else "You have no resolve left.")
    if (operation == "rally") != (target is None):
        raise Refusal("A rally is called in a battle, before picking.")
    victim = None if target is None else victim_of(view, operation, target)
    agents, rules = view.ruleset.agents, view.ruleset.operations[operation]
    alertness = sum(side == victim for side in view.agency.alerted) * agents.hits_per_alert
    return OperationTerms(
        dice=agents_dice(view.ruleset, resolve),
        needed=rules.hits + alertness + _wariness(view, operation, target),
        exposure=0 if victim in (None, NEUTRAL) else rules.exposure,
        victim=victim,
    )


def _wariness(view: View, operation: Operation, target: Target | None) -> int:
    """The hits that a commander's gift adds to what an assassin needs (C9)."""
    return sum(
        each.gift.wariness
        for each in view.officers
        if each.gift and operation == "assassination"
        if target == AtCommander(each.side, each.commander)
    )


def _refuse_switched_off(view: View, operation: Operation) -> None:
    if operation not in view.ruleset.operations:
        raise Refusal(f"The rules of this war have no {operation.replace('_', ' ')}.")


def agents_dice(ruleset: Ruleset, resolve: int) -> int:
    """The pool that an operation rolls for so much resolve (O1)."""
    return ruleset.agents.dice + (resolve - 1) * ruleset.agents.dice_per_resolve


def worth_of(rules: OperationRules, needed: int, hits: int) -> int:
    """What so many hits achieve: 0 is a failure. Alertness raises every threshold alike."""
    further = hits - needed
    if further < 0:
        return 0
    if rules.great_hits is not None and rules.hits + further >= rules.great_hits:
        return rules.great_worth
    return rules.worth + (further // rules.hits_per_more if rules.hits_per_more else 0)


def victim_of(view: View, operation: Operation, target: Target) -> Side | None:
    """The side that holds a target, or `None` if it is one's own. Refuses an unlawful target."""
    if view.board.truce and operation in HOSTILE_ACTS:
        raise Refusal(
            f"That is an act of war, and the truce lasts through round {view.truce_rounds}."
        )
    if _was_tried(view, operation, target):
        raise Refusal("Your agents have tried that there already in this turn.")
    match operation, target:
        case "reconnaissance" | "espionage", AtPlace(place) if place in view.galaxy.places:
            enemy = enemy_at(view.board, view.me, place)
            if enemy is None or (operation == "espionage" and place not in view.bars):
                raise Refusal(f"There is no enemy at {view.galaxy.name(place)}.")
            return enemy
        case "sabotage", AtPlace(place) if place in view.galaxy.surfaces:
            if enemy_at(view.board, view.me, place) in (None, NEUTRAL):
                raise Refusal("Sabotage is for an enemy's planets.")
            if not view.planets[place].population:
                raise Refusal(f"{view.galaxy.name(place)} has nothing left to wreck.")
            return view.planets[place].holder
        case "demolition" | "critical_location", AtPlace(place) if place in view.galaxy.surfaces:
            return enemy_at(view.board, view.me, place)
        case "sabotage", AtUnit():
            if target not in _convoys(view):
                raise Refusal("Your agents have not seen such a unit with that resource.")
            return target.side
        case "assassination", AtCommander():
            if target not in _enemy_officers(view):
                raise Refusal("There is no such enemy commander.")
            return target.side
        case "take_charge", AtCommander():
            if target not in _headstrong(view):
                raise Refusal("Only a headstrong commander of your own needs winning over.")
            return None
    raise Refusal(f"That is no target for {operation.replace('_', ' ')}.")


def lawful_targets(view: View, operation: Operation) -> list[Target]:
    """Everything that an operation could be aimed at now, ignoring its cost in resolve."""
    if operation not in view.ruleset.operations or (view.board.truce and operation in HOSTILE_ACTS):
        return []
    places = map(AtPlace, sorted({*view.galaxy.surfaces, *view.bars}))
    if operation == "assassination":
        candidates: Iterable[Target] = _enemy_officers(view)
    elif operation == "take_charge":
        candidates = _headstrong(view)
    else:
        candidates = () if operation == "rally" else places
    found = [target for target in candidates if _is_lawful(view, operation, target)]
    if operation == "sabotage":
        found += [target for target in _convoys(view) if not _was_tried(view, operation, target)]
    return found


def _was_tried(view: View, operation: Operation, target: Target) -> bool:
    return any(
        kind == operation and _same_target(tried, target) for kind, tried in view.agency.tried
    )


def _is_lawful(view: View, operation: Operation, target: Target) -> bool:
    try:
        victim_of(view, operation, target)
    except Refusal:
        return False
    return True


def _same_target(one: Target, other: Target) -> bool:
    if isinstance(one, AtUnit) and isinstance(other, AtUnit):
        return (one.side, one.unit) == (other.side, other.unit)
    return one == other


def _convoys(view: View) -> dict[AtUnit, None]:
    """Each resource of each reported enemy unit, in order and without repeats."""
    return dict.fromkeys(
        AtUnit(report.side, unit.id, resource)
        for report in view.reports.values()
        if report.side in view.enemies
        for unit in report.units
        for resource in unit.kit
    )


def _enemy_officers(view: View) -> list[AtCommander]:
    return [
        AtCommander(each.side, each.commander) for each in view.officers if view.is_enemy(each.side)
    ]


def _headstrong(view: View) -> list[AtCommander]:
    return [
        AtCommander(view.me, index)
        for index, commander in enumerate(view.army.commanders)
        if commander.headstrong and commander.unit is not None
    ]
