"""Battles too uneven to be worth a decision: how to answer in one, and which could be swept up."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from nineTox.rules.engine import decide
from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.advice import good_answer, sparing_steps
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.battle import Battle, is_walkover
from nineTox.rules.model.orders import Answer, Attack, Seal, TurnOrder
from nineTox.rules.model.questions import AskSteps, AskStrategy, Question
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    Faces,
    Place,
    Refusal,
    Side,
    Strategy,
    UnitId,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.doctrines import COUNTER_TO, chose_in

# Of the three, it is the only one whose pool never shrinks and that harms a planet least.
_STRONGER_SIDES_PICK: Final[Strategy] = "aggressive"
_HIT: Final = 9


def attacker_walks_over(ruleset: Ruleset, battle: Battle) -> bool:
    """Whether the attacker has five times the power, and enough of it rolls dice to be sure."""
    attack, defence = battle.powers
    return is_walkover(battle.powers) and engaged_power(ruleset, attack) >= 2 * defence


def walkover_answer(view: View, question: Question) -> Answer:
    """Either side's plain answer in a walkover. The weaker picks what beats the stronger's pick."""
    if isinstance(question, AskStrategy) and not view.spied:
        battle = view.fighting
        stronger = battle.powers[battle.role_of(view.me)] == max(battle.powers)
        pick = _STRONGER_SIDES_PICK if stronger else COUNTER_TO[_STRONGER_SIDES_PICK]
        kills = view.board.rules_of(battle.sides[DEFENDER]).campaign.ships_lost
        if battle.forced and battle.role_of(view.me) == ATTACKER and kills:
            pick = COUNTER_TO[battle.forced]
        if pick in question.strategies:
            return Seal(pick)
    if isinstance(question, AskSteps):
        return sparing_steps(view, question)
    return good_answer(view, question)


def walkover_orders(view: View, force: Sequence[UnitId], target: Place) -> list[TurnOrder]:
    """The orders for a force to attack a place, or none unless that would be a lawful walkover."""
    units = _ready(view, force)
    try:
        orders = [*order_building.assembly(view, units), Attack(ids_of(units), target)]
        after = order_building.preview_orders(view, orders).after
    except Refusal:
        return []
    return (
        orders if after and after.battle and attacker_walks_over(view.ruleset, after.battle) else []
    )


def _ready(view: View, force: Sequence[UnitId]) -> list[Unit]:
    alive = [view.army.units[unit] for unit in force if unit in view.army.units]
    return order_building.ready_marines(view, alive, to_fight=True)


class Walkover(NamedTuple):
    place: Place
    defence: int  # power


class _AllHits:
    """Dice with which every walkover goes as it should."""

    def pool(self, roll: int, dice: int) -> Faces:
        return (_HIT,) * dice

    def die(self, roll: int, faces: int) -> int:
        return 1


def sweep(view: View, force: Sequence[UnitId]) -> list[Walkover]:
    """The walkovers that a force could fight one after another: fleets first, the nearest first."""
    found: list[Walkover] = []
    while step := _next_walkover(view, force, {each.place for each in found}):
        target, orders = step
        found.append(Walkover(target, view.bars[target].power))
        state = imagine(view)
        for order in orders:
            state = decide(state, order, _AllHits())[1]
        while question := state.question:
            answer = walkover_answer(views.view(state, question.side), question)
            state = decide(state, answer, _AllHits())[1]
        view = views.view(state, view.me)
    return found


def _next_walkover(
    view: View, force: Sequence[UnitId], done: set[Place]
) -> tuple[Place, list[TurnOrder]] | None:
    if not (view.gives_orders and (units := _ready(view, force))):
        return None
    galaxy, power = view.galaxy, power_of(units)
    away = galaxy.distances_from(units[0].place)
    weak = [
        place
        for place in order_building.attack_targets(view, units)
        if place in view.bars and place not in done and is_walkover((power, view.bars[place].power))
    ]
    for place in sorted(weak, key=lambda place: (place in galaxy.surfaces, away[place])):
        if orders := walkover_orders(view, force, place):
            return place, orders
    return None


def telling(view: View, side: Side, *, earlier: bool = False) -> list[Battle]:
    """The battles in which a side's pick may show a habit: not forced, seen, or in a walkover.

    With `earlier`, those of earlier wars come first (C12).
    """
    return [
        battle
        for battle in chose_in(view.all_battles if earlier else view.history, side)
        if not battle.sighted
        and not attacker_walks_over(view.board.rules_of(battle.sides[ATTACKER]), battle)
    ]
