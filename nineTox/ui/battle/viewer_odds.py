"""A battle's odds, turned to face the viewer."""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import NamedTuple

from nineTox.odds.matchups import Odds
from nineTox.rules.model.terms import ATTACKER, STRATEGIES, Strategy
from nineTox.rules.model.view import View

Mix = dict[Strategy, float]


class Prospect(NamedTuple):
    lost: float  # means
    dealt: float
    falls: float  # the chance of being destroyed
    fells: float  # and of destroying
    won: float  # by the attacker
    steps: float

    @property
    def edge(self) -> float:
        return self.dealt - self.lost


def known_strategy(view: View) -> Strategy | None:
    """The enemy's, where it is forced or spied."""
    attacking = view.fighting.role_of(view.me) == ATTACKER
    return view.spied or (view.fighting.forced if attacking else None)


class Prospects:
    """Where either side has no choice left, its mix is that one strategy."""

    def __init__(self, view: View, odds: Odds, open_to_me: Sequence[Strategy]) -> None:
        self._odds, self._role = odds, view.fighting.role_of(view.me)
        theirs = known_strategy(view)
        self.their_mix: Mix = {theirs: 1} if theirs else odds.equilibrium[1 - self._role]
        self.mix: Mix = odds.equilibrium[self._role]
        if theirs or len(open_to_me) == 1:
            best = max(open_to_me or STRATEGIES, key=lambda mine: self.of_strategy(mine).edge)
            self.mix = {best: 1}

    def of_matchup(self, mine: Strategy, theirs: Strategy) -> Prospect:
        each = self._odds.matchups[(theirs, mine) if self._role else (mine, theirs)]
        way = 1 if self._role == ATTACKER else -1
        lost, dealt = (each.attacker_loss, each.defender_loss)[::way]
        falls, fells = (each.attacker_destroyed, each.defender_destroyed)[::way]
        return Prospect(lost, dealt, falls, fells, each.won, each.steps)

    def of_strategy(self, mine: Strategy) -> Prospect:
        """Against their mix."""
        shares = self.their_mix.items()
        return _blend((share, self.of_matchup(mine, theirs)) for theirs, share in shares)

    def of_mix(self) -> Prospect:
        return _blend((share, self.of_strategy(mine)) for mine, share in self.mix.items())


def _blend(parts: Iterable[tuple[float, Prospect]]) -> Prospect:
    weighted = ([share * figure for figure in prospect] for share, prospect in parts)
    return Prospect(*map(fsum, zip(*weighted, strict=True)))
