"""A player who follows the adviser to the letter, and fails on advice that is not true.

It knows only `advise` and what the battle screen shows, so it holds any AI behind them to the same.
"""

import re

from nineTox.odds.viewer import ViewerOdds
from nineTox.play.advice import advise
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import forecast, known_strategy, seer_in
from nineTox.rules.knowledge.order_building import preview_orders
from nineTox.rules.knowledge.planets import has_capital
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Attack, EndTurn, Move, Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import ATTACKER, STRATEGIES
from nineTox.ui.battle.strategy_cards import card

MOST_ADVICE_IN_A_TURN = 60
CHANCES = r"[<>]?\d+%(?: to [<>]?\d+%)?"


def chances_on_cards(view):
    """Each strategy's least and most chance to win or to hold, as its cards word them."""
    odds, found = ViewerOdds(view), {}
    for mine in STRATEGIES:
        answers = sorted(odds.answers, key=lambda theirs: odds.of_matchup(mine, theirs).success)
        cards = [card(view, odds.of_matchup(mine, each), mine, each) for each in answers]
        chances = [re.search(CHANCES, each.chance.plain)[0] for each in cards]
        found[mine] = " to ".join(dict.fromkeys([chances[0], chances[-1]]))
    return found


def quoted_chance(advice):
    return re.search(rf"(?:wins|holds) ({CHANCES})", advice.reason)[1]


def is_a_loss(view):
    """Whether with any pick an attack fails 3 times in 4, and costs more than it destroys.

    A step of harm counts as a point of power. An attacker that will see the enemy's pick makes a
    loss if it has no better answer to one of them.
    """
    odds = ViewerOdds(view)
    columns = [map(odds.of_strategy, STRATEGIES)]
    if seer_in(view) == ATTACKER and not known_strategy(view):
        columns = zip(*map(odds.against_each, STRATEGIES), strict=True)
    return any(all(it.success < 0.25 and it.edge + it.steps < 0 for it in each) for each in columns)


def as_foreseen(view, foreseen):
    """Whether a battle opened with no news: of the enemy's pick, its supply or who leads it."""
    seen = [(each.spied, each.fighting.powers, each.leaders) for each in (view, foreseen)]
    return seen[0] == seen[1]


class Follower:
    """A side for `play_war`, which fails the war on any order that is refused."""

    def __init__(self, seed):
        self._orders, self._advice = [], None
        self._round = self._asked = 0
        self._forecast = None  # of the battle that the last order opened

    def choose(self, view):
        foreseen, self._forecast = self._forecast, None
        if foreseen and view.battle and as_foreseen(view, foreseen):
            self._check_chance(view)
        if isinstance(view.question, AskStrategy):
            return self._before_sealing(view)
        if view.question:
            return good_answer(view, view.question)
        if not self._orders:
            self._ask(view)
        order = self._orders.pop(0)
        if isinstance(order, Attack) and (opened := preview(view, order).after).battle:
            self._forecast = opened = forecast(opened)
            self._check_chance(opened)
            at_bay = any(side in view.scoreboard.leads for side in view.enemies)
            desperate = at_bay or not has_capital(view, view.me)
            assert desperate or not is_a_loss(opened), f"an attack at a loss: {self._advice}"
        return order

    def _check_chance(self, view):
        assert quoted_chance(self._advice) in chances_on_cards(view).values(), self._advice

    def _before_sealing(self, view):
        advice = advise(view)
        (answer,) = advice.orders
        if isinstance(answer, Seal):
            assert quoted_chance(advice) == chances_on_cards(view)[answer.strategy], advice
        return answer

    def _ask(self, view):
        self._asked = 1 + self._asked * (view.round == self._round)
        self._round, self._advice = view.round, advise(view)
        self._orders = list(orders := self._advice.orders)
        assert self._asked <= MOST_ADVICE_IN_A_TURN, f"the turn does not end: {self._advice}"
        if {type(order) for order in orders} == {Move, EndTurn}:
            moved = preview_orders(view, orders).before_last
            assert moved.bars != view.bars, f"there and back: {self._advice}"
