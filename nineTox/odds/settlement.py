"""A battle's losses for every pair of rolls at once, on a numpy grid.

This repeats the rules for soak and leftovers (B5, B6), and the tests check it against
`battle_math.settle` and `good_soak`. Strike groups are taken to keep all their hits.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import DEFENDER, Pair, Strategy
from nineTox.rules.sections.battle_math import Engagement, leftovers_per_soak, most_soak

# What cautious sides soak: nothing, all that they may, or what the game would fill in.
SoakHabit = Literal["none", "half", "best"]
Grid = NDArray[np.int32]


class _Side(NamedTuple):
    power: int
    leftovers_per_soak: int
    hits: Grid  # after the enemy's free soak, so perhaps below 0
    most_soak: Grid


def losses_by_roll(
    ruleset: Ruleset,
    engagement: Engagement,
    strategies: Pair[Strategy],
    rolls: Pair[range],
    soak: SoakHabit,
) -> Pair[Grid]:
    """Each side's losses. The attacker's rolls are the rows, and the defender's the columns."""
    attacker, defender = (
        _Side(
            engagement.at_stake[role],
            leftovers_per_soak(ruleset, strategies[role]),
            np.array(rolls[role], np.int32).reshape(shape) - engagement.lineups[1 - role].free_soak,
            np.array(
                [most_soak(ruleset, strategies[role], hits) for hits in rolls[role]], np.int32
            ).reshape(shape),
        )
        for role, shape in enumerate([(-1, 1), (1, -1)])
    )
    # Soak takes a hit from each side alike, so only the sum of both sides' matters.
    soaked = (attacker.most_soak + defender.most_soak) * np.int32(soak == "half")
    if soak == "best":
        presses = attacker.power > engagement.lineups[DEFENDER].power
        soaked = _good_soak(attacker, defender, defender.most_soak, presses=presses)
        soaked = soaked + _good_soak(defender, attacker, soaked, presses=False)
    return _settle(attacker, defender, soaked)


def _settle(mine: _Side, theirs: _Side, soaked: Grid) -> Pair[Grid]:
    on_me, on_them = theirs.hits - soaked, mine.hits - soaked
    my_leftover = np.maximum(on_them - theirs.power, 0)
    their_leftover = np.maximum(on_me - mine.power, 0)
    lead = my_leftover - their_leftover
    on_me = on_me - (lead > 0) * (my_leftover // mine.leftovers_per_soak)
    on_them = on_them - (lead < 0) * (their_leftover // theirs.leftovers_per_soak)
    return on_me.clip(0, mine.power), on_them.clip(0, theirs.power)


def _good_soak(mine: _Side, theirs: _Side, their_soak: Grid, *, presses: bool) -> Grid:
    """`good_soak` for every roll: none, just enough to live, or enough to lose nothing."""
    best = np.zeros(np.broadcast_shapes(mine.hits.shape, theirs.hits.shape), np.int32)
    if not mine.most_soak.any():
        return best
    incoming, span = theirs.hits - their_soak, 2 * (mine.power + theirs.power) + 1

    def merit(soak: Grid) -> NDArray[np.int64]:
        lost, dealt = _settle(mine, theirs, soak + their_soak)
        fate = 2 * (lost < mine.power).astype(np.int64) + (dealt == theirs.power)
        merits: NDArray[np.int64] = (fate * span + dealt - lost) * span + (
            dealt if presses else -lost
        )
        return merits

    best_merit = merit(best)
    for wanted in (incoming - mine.power + 1, incoming):
        soak = np.minimum(wanted.clip(0), mine.most_soak)
        merits = merit(soak)
        best, best_merit = np.where(merits > best_merit, soak, best), np.maximum(merits, best_merit)
    return best
