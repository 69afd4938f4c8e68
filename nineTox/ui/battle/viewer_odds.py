"""A battle's odds as "mine" and "theirs", in place of the attacker's and the defender's."""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import NamedTuple

from nineTox.odds.matchups import Odds
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.model.terms import ATTACKER, STRATEGIES, Strategy
from nineTox.rules.model.view import View

Mix = dict[Strategy, float]


class Expectation(NamedTuple):
    """What the viewer can expect from a battle."""

    lost: float  # the viewer's mean loss
    dealt: float  # the enemy's mean loss
    p_destroyed: float  # the chance of being destroyed
    p_destroys: float  # the chance of destroying the enemy
    won: float  # the chance that the attacker destroys the defender or drives it off
    steps: float
    strike_steps: float  # the mean harm to the planet

    @property
    def edge(self) -> float:
        """The enemy's mean loss less the viewer's."""
        return self.dealt - self.lost


class ViewerOdds:
    """The odds from the viewer's side, with each side's mix of strategies.

    A side that has no choice left has that one strategy as its mix.
    """

    def __init__(self, view: View, odds: Odds, open_to_me: Sequence[Strategy]) -> None:
        self._odds, self._role = odds, view.fighting.role_of(view.me)
        theirs = known_strategy(view)
        self.their_mix: Mix = {theirs: 1} if theirs else odds.equilibrium[1 - self._role]
        self.mix: Mix = odds.equilibrium[self._role]
        if theirs or len(open_to_me) == 1:
            best = max(open_to_me or STRATEGIES, key=lambda mine: self.of_strategy(mine).edge)
            self.mix = {best: 1}

    def of_matchup(self, mine: Strategy, theirs: Strategy) -> Expectation:
        each = self._odds.matchups[(theirs, mine) if self._role else (mine, theirs)]
        way = 1 if self._role == ATTACKER else -1
        lost, dealt = (each.attacker_loss, each.defender_loss)[::way]
        p_destroyed, p_destroys = (each.attacker_destroyed, each.defender_destroyed)[::way]
        won = each.attacker_wins
        return Expectation(lost, dealt, p_destroyed, p_destroys, won, each.steps, each.strike_steps)

    def of_strategy(self, mine: Strategy) -> Expectation:
        """What one strategy can expect against the enemy's mix."""
        shares = self.their_mix.items()
        return _weighted_mean((share, self.of_matchup(mine, theirs)) for theirs, share in shares)

    def of_mix(self) -> Expectation:
        """What the viewer's mix can expect against the enemy's."""
        return _weighted_mean((share, self.of_strategy(mine)) for mine, share in self.mix.items())


def _weighted_mean(parts: Iterable[tuple[float, Expectation]]) -> Expectation:
    weighted = ([share * figure for figure in expected] for share, expected in parts)
    return Expectation(*map(fsum, zip(*weighted, strict=True)))
