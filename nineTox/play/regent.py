"""The tutorial's enemy, whose few habits the lessons can count on."""

from typing import Final

from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.preview import is_lawful
from nineTox.rules.model.army import ids_of, power_of
from nineTox.rules.model.orders import Attack, EndTurn, Order, Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import ATTACKER, STRATEGIES
from nineTox.rules.model.view import View

REGENT: Final = "regent"  # its name in a war's list of players


class Regent:
    """Attacks any enemy in reach short of twice its power, always aggressively, and builds nothing.

    It defends with the three strategies in turn, by the round.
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
        attacks = (
            Attack(ids_of(units), place)
            for units in order_building.forces(view, to_fight=True)
            for place in sorted(order_building.attack_targets(view, units))
            if place in view.bars and view.bars[place].power < 2 * power_of(units)
        )
        return next((each for each in attacks if is_lawful(view, each)), EndTurn())
