"""`admiral`: rehearses several ways to play its turn, and takes the one that stands up best.

It searches for its attack, again once the first real dice have fallen, and then for where to stand.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from nineTox.ai import attacks, battle_answers
from nineTox.ai.captain import Captain, build_up, dig_in, strike
from nineTox.ai.enemy_habits import habit_of, manner_of
from nineTox.ai.evaluation import evaluate
from nineTox.ai.marine_groups import fleets
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.rollout import Step
from nineTox.ai.search import best_style
from nineTox.ai.style import PLAIN, SIEGE, SURE_THINGS_ONLY, Style
from nineTox.rules.model.orders import Concede
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import Strategy
from nineTox.rules.model.view import View

_SEARCHED_ATTACKS: Final = 2
_OUTMATCHED: Final = 1.3  # an enemy's marines, to its own
_WON: Final = 4.0  # prospects at which rules of thumb will finish the war
_FULL_SIZE: Final = 70  # planets times sides: in a larger war, a plan takes more of the budget
_MAX_STATIONS: Final = 12


class Admiral(Captain):
    """`budget` is the most plans that it rehearses for one decision."""

    def __init__(self, seed: int, style: Style, budget: int) -> None:
        super().__init__(seed, style)
        self.budget = budget

    def plan(self, turn: Turn) -> Plan:
        if is_hopeless(turn.view):
            yield Concede()
        expected = manner_of(turn.view)
        yield from build_up(turn, self.style)
        style = self.style
        for _ in range(0 if turn.view.board.truce else _SEARCHED_ATTACKS):
            before = turn.view
            style = self._best(before, strike, _ways_to_strike(before, self.style), expected)
            yield from attacks.attack(turn, style._replace(most_attacks=min(1, style.most_attacks)))
            if turn.view is before:
                break
        yield from strike(turn, style._replace(objective=None))
        stands = _ways_to_stand(turn.view, self.style, expected)
        yield from dig_in(turn, self._best(turn.view, dig_in, stands, expected))

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        return battle_answers.pick(
            view, question, self.style, self.random_for(view), habit_of(view)
        )

    def _best(self, view: View, step: Step, styles: Iterable[Style], expected: Style) -> Style:
        size = len(view.planets) * (len(view.side_names) - len(view.out))
        plans = self.budget * _FULL_SIZE // max(size, _FULL_SIZE)
        if plans < 2 or view.round < view.truce_rounds or evaluate(view) > _WON:
            return self.style
        return best_style(view, step, styles, plans, expected, self.seed)


def is_hopeless(view: View) -> bool:
    """Far behind one enemy in score and in marines alike, with nobody else to distract it."""
    prices = Prices(view, PLAIN)
    enemy, *others = prices.enemies
    outscored = 3 * view.scores[view.me] < view.scores[enemy]
    outgunned = 5 * prices.marines[view.me] < prices.marines[enemy]
    return outscored and outgunned and not others and not view.board.truce


def _ways_to_strike(view: View, style: Style) -> Iterator[Style]:
    yield style
    yield style._replace(most_attacks=0)
    yield style._replace(nerve=SURE_THINGS_ONLY)
    yield style._replace(care=style.care / 3, nerve=0, pickets_join="always")
    yield style._replace(most_attacks=0, raids=False)
    for units in fleets(view, with_pickets=True)[:1]:
        for option in attacks.options_of(Prices(view, style), units):
            aimed = style._replace(objective=option.place)
            yield aimed._replace(pickets_join="always")
            yield aimed._replace(pickets_join="never", nerve=SURE_THINGS_ONLY)


def _ways_to_stand(view: View, style: Style, expected: Style) -> Iterator[Style]:
    # A fleet on the ground can be shut in by a blockade, so it lands only with cause.
    prices = Prices(view, style)
    if prices.threat() < _OUTMATCHED * prices.marines[view.me]:
        style = style._replace(stance="afloat")
    # Pickets at home are no answer to a siege, which strands them: a siege in return is.
    siege = style._replace(besiegers=SIEGE.besiegers, siege=10 * style.siege)
    yield from (style, siege) if expected is PLAIN else (siege, style)
    yield style._replace(aloft=True, besiegers=0)
    yield style._replace(garrison=0.5, citadel=0.6, spread=False)
    yield style._replace(stance="landed")
    yield style._replace(besiegers=0)
    yield style._replace(garrison=0.7, spread=False)
    yield style._replace(stance="afloat")
    for station in range(1, _MAX_STATIONS):
        yield style._replace(station=station)
