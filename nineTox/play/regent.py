"""The tutorial's enemy, whose few habits the missions can count on."""

from typing import Final

from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.preview import is_lawful
from nineTox.rules.model.army import ids_of, power_of
from nineTox.rules.model.orders import Attack, EndTurn, Order, Raid, Seal, TurnOrder
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import ATTACKER, STRATEGIES
from nineTox.rules.model.view import View

REGENT: Final = "regent"  # its name in a war's list of players


class Regent:
    """Raids if it can, and otherwise attacks any weaker fleet in reach. It builds nothing.

    It attacks aggressively, and defends with the three strategies in turn, by the round.
    """

    def choose(self, view: View) -> Order:
        question = view.question
        if isinstance(question, AskStrategy):
            attacking = view.fighting.role_of(view.me) == ATTACKER
            pick = "aggressive" if attacking else STRATEGIES[view.round % len(STRATEGIES)]
            if pick in question.strategies:
                return Seal(pick)
        if question:
            return good_answer(view, question)
        forces = order_building.forces(view, to_fight=True)
        orders: list[TurnOrder] = [Raid(ids_of(units)) for units in forces]
        orders += [
            Attack(ids_of(units), place)
            for units in forces
            for place in sorted(order_building.attack_targets(view, units))
            if place in view.board.fleets and view.power_at(place) < power_of(units)
        ]
        return next((each for each in orders if is_lawful(view, each)), EndTurn())
