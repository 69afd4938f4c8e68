"""The exact odds of the battle being fought, from the viewer's side and with its manoeuvre."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import fsum
from typing import ClassVar, Final, NamedTuple

from nineTox.odds.matchups import best_mixes, matchup
from nineTox.rules.knowledge.battles import engagement, known_strategy, manoeuvre_cases
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.terms import ATTACKER, STRATEGIES, Pair, Strategy
from nineTox.rules.model.view import View

_NO_EFFECT: Final = Effect()


class Expectation(NamedTuple):
    """What the viewer can expect from a battle: means, and then chances."""

    lost: float
    dealt: float
    steps: float  # of harm to the planet below
    strike_steps: float  # that strike groups earn (K4)
    success: float  # an attacker takes the place, or a defender keeps it
    destroyed: float
    destroys: float
    retreat: float  # the defenders fall back
    break_off: float  # the attackers do

    @property
    def edge(self) -> float:
        """The enemy's mean loss less the viewer's."""
        return self.dealt - self.lost


class ViewerOdds:
    """The nine matchups with the viewer's pick first, and each side's mix of strategies.

    A manoeuvre's two cases are weighed as its planner judges them. A side that has no choice left
    has that one strategy as its mix.
    """

    # The last battle and its matchups, since one screen after another asks for the same.
    latest: ClassVar[tuple[object, dict[tuple[Effect, Strategy, Strategy], Expectation]]] = None, {}

    def __init__(self, view: View, open_to_me: Sequence[Strategy] = STRATEGIES) -> None:
        self._ruleset, self._forces = view.ruleset, engagement(view)
        self._role = view.fighting.role_of(view.me)
        self._way = 1 if self._role == ATTACKER else -1
        asked, (last, solved) = (self._role, self._forces, self._ruleset), ViewerOdds.latest
        self._solved = solved if asked == last else {}
        ViewerOdds.latest = asked, self._solved
        cases = manoeuvre_cases(view)
        self._matchups = {
            picks: _weighted_mean(
                (percent / 100, self.with_effect(effect, *picks)) for percent, effect in cases
            )
            for picks in product(STRATEGIES, STRATEGIES)
        }
        stakes = {
            self._attacker_first(*picks): self._way * each.edge
            for picks, each in self._matchups.items()
        }
        self.mix, self.their_mix = best_mixes(stakes, self._forces.forced)[0][:: self._way]
        known = known_strategy(view)
        self.answers: Sequence[Strategy] = (known,) if known else STRATEGIES  # the enemy's
        if known:
            self.their_mix = {known: 1}
        if known or len(open_to_me) == 1:
            self.mix = {max(open_to_me, key=lambda mine: self.of_strategy(mine).edge): 1}

    def of_matchup(self, mine: Strategy, theirs: Strategy) -> Expectation:
        return self._matchups[mine, theirs]

    def against_each(self, mine: Strategy) -> list[Expectation]:
        """What one strategy can expect against each answer that the enemy may give."""
        return [self.of_matchup(mine, theirs) for theirs in self.answers]

    def of_strategy(self, mine: Strategy) -> Expectation:
        """What one strategy can expect against the enemy's mix."""
        shares = self.their_mix.items()
        return _weighted_mean((share, self.of_matchup(mine, theirs)) for theirs, share in shares)

    def of_mix(self) -> Expectation:
        """What the viewer's mix can expect against the enemy's."""
        return _weighted_mean((share, self.of_strategy(mine)) for mine, share in self.mix.items())

    def with_effect(self, effect: Effect, mine: Strategy, theirs: Strategy) -> Expectation:
        """A matchup with one case of a manoeuvre, in place of any that the viewer has."""
        key = (effect if effect.applies(mine, theirs) else _NO_EFFECT, mine, theirs)
        if key not in self._solved:
            picks = self._attacker_first(mine, theirs)
            each = matchup(
                self._ruleset, self._forces.with_effect(self._role, key[0], picks), picks
            )
            lost, dealt = (each.attacker_loss, each.defender_loss)[:: self._way]
            destroyed, destroys = (each.attacker_destroyed, each.defender_destroyed)[:: self._way]
            self._solved[key] = Expectation(
                lost,
                dealt,
                each.steps,
                each.strike_steps,
                each.attacker_wins if self._role == ATTACKER else 1 - each.attacker_wins,
                destroyed,
                destroys,
                each.retreats,
                each.breaks_off,
            )
        return self._solved[key]

    def _attacker_first(self, mine: Strategy, theirs: Strategy) -> Pair[Strategy]:
        return (mine, theirs) if self._role == ATTACKER else (theirs, mine)


def _weighted_mean(parts: Iterable[tuple[float, Expectation]]) -> Expectation:
    weighted = ([share * figure for figure in expected] for share, expected in parts)
    return Expectation(*map(fsum, zip(*weighted, strict=True)))
