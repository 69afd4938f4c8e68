from math import fsum

import pytest
from msgspec.structs import replace

from nineTox.ai.estimate import die_moments, equilibrium, estimate
from nineTox.odds.equilibrium import solve_game
from nineTox.odds.matchups import solve
from nineTox.odds.pools import hit_chances, mean_hits
from nineTox.rules.sections.battle_math import Engagement, Lineup, Modifier
from nineTox.rules.sections.dice import AverageDice, hits_of
from tests.kit import CLASSIC


@pytest.mark.parametrize("hit_from", [4, 6, 8])
def test_a_dies_mean_and_variance_are_the_exact_ones(hit_from):
    ruleset = replace(CLASSIC, battle=replace(CLASSIC.battle, hit_from=hit_from))
    chances = hit_chances(ruleset, 200).items()
    mean = fsum(hits * chance for hits, chance in chances)
    variance = fsum((hits - mean) ** 2 * chance for hits, chance in chances)
    assert die_moments(ruleset) == pytest.approx((mean / 200, variance / 200), rel=1e-3)


@pytest.mark.parametrize("hit_from", range(2, 10))
def test_average_dice_score_the_mean_under_any_ruleset(hit_from):
    ruleset = replace(CLASSIC, battle=replace(CLASSIC.battle, hit_from=hit_from))
    assert hits_of(ruleset, AverageDice(ruleset).pool(0, 90)) == round(mean_hits(ruleset, 90))


@pytest.mark.parametrize(
    ("attacker", "defender"), [(13, 5), (26, 26), (20, 45), (52, 26), (60, 36), (90, 20), (200, 90)]
)
@pytest.mark.parametrize("extras", [False, True])
def test_the_estimate_is_close_to_the_exact_odds(attacker, defender, extras):
    modifiers = (Modifier("walls", 20, dice=2),) * extras
    lineups = (Lineup(attacker, free_soak=2 * extras), Lineup(defender, modifiers))
    engagement = Engagement("ground", lineups)
    half, none = (solve(CLASSIC, engagement, soak).matchups for soak in ("half", "none"))
    for pair in half:
        presses = pair[0] == "cautious" and attacker > defender
        if presses and pair[1] == "cautious":
            continue  # the exact odds have no case in which just one of the two soaks
        exact, means = (
            (none if presses else half)[pair],
            estimate((CLASSIC, CLASSIC), engagement, pair),
        )
        assert means.attacker_loss == pytest.approx(exact.attacker_loss, abs=0.8)
        assert means.defender_loss == pytest.approx(exact.defender_loss, abs=0.8)
        assert means.won == pytest.approx(exact.won, abs=0.05)
        assert means.steps == pytest.approx(exact.steps, abs=1.5)


@pytest.mark.parametrize("stakes", [[[3, 1], [4, 2]], [[1, -1], [-1, 1]], [[0], [5], [2]]])
def test_the_short_cut_agrees_with_the_simplex(stakes):
    quick, full = equilibrium(stakes), solve_game(stakes)
    assert quick.rows == pytest.approx(full.rows)
    assert quick.value == pytest.approx(full.value)
