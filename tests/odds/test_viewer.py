"""The odds that a side is shown, held to the engine under the campaign's rules of battle."""

from itertools import product
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from nineTox.odds.matchups import solve
from nineTox.odds.pools import hit_chances
from nineTox.odds.viewer import ViewerOdds
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import engagement, good_soak, losses_with, outcome_with
from nineTox.rules.model.orders import Adopt, Improvise, Seal
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from tests.kit import CAMPAIGN, commander
from tests.ui.battle.scenes import GUESSING, engaged, fleets, invasion, opened

MATCHUPS = list(product(STRATEGIES, repeat=2))
# The odds leave out Tactics rolls.
NO_TACTICS = replace(GUESSING, command=replace(GUESSING.command, tactics_percent=0))


@pytest.mark.parametrize("picks", MATCHUPS)
def test_w3_w4_the_odds_are_the_sum_over_every_pair_of_rolls(picks):
    ruleset = replace(CAMPAIGN, battle=replace(CAMPAIGN.battle, most_engaged=7))
    war = engaged(fleets(11, 6, commanders={}, ruleset=ruleset))
    shown = [ViewerOdds(war.view(side)).of_matchup(picks[side], picks[1 - side]) for side in (0, 1)]
    war.seal(*picks)
    war.finish()
    fought, sums = replace(war.state.history[-1], sweep=None), [0] * 7
    rolls = [hit_chances(ruleset, each.dice).items() for each in fought.revealed]
    for (first, p), (second, q) in product(*rolls):
        sides = [
            replace(each, hits=hits)
            for each, hits in zip(fought.revealed, (first, second), strict=True)
        ]
        battle = replace(fought, revealed_sides=sides, soak=(None, None))
        soak = good_soak(ruleset, battle, 0)
        reply = good_soak(ruleset, replace(battle, soak=(soak, None)), 1)
        losses = losses_with(ruleset, battle, (soak, reply))
        outcome = outcome_with(battle, losses)
        broke_off = outcome == "held" and losses[0] == battle.limit(0)
        results = (
            *losses,
            outcome in ("won", "retreated"),
            losses[0] == 11,
            losses[1] == 6,
            outcome == "retreated",
            broke_off,
        )
        sums = [total + p * q * result for total, result in zip(sums, results, strict=True)]
    assert sums == pytest.approx([*shown[0][:2], *shown[0][4:]], abs=1e-9)
    assert (shown[1].dealt, shown[1].success) == pytest.approx((sums[0], 1 - sums[2]))


@pytest.mark.parametrize(
    ("key", "role", "picks"),
    [
        ("sun", 0, ("aggressive", "opportunistic")),
        ("sun", 0, ("opportunistic", "opportunistic")),
        ("sun", 1, ("cautious", "aggressive")),
        ("mines", 0, ("opportunistic", "aggressive")),
        ("mines", 1, ("aggressive", "cautious")),
        ("mines", 1, ("opportunistic", "aggressive")),
        ("dams", 0, ("aggressive", "opportunistic")),
    ],
)
def test_c6_the_odds_with_a_manoeuvre_match_many_battles_of_the_engine(key, role, picks):
    setup = {"commanders": {role: [commander()]}, "ruleset": NO_TACTICS}
    war = opened(invasion(30, 26, **setup)) if key == "dams" else engaged(fleets(75, 45, **setup))
    left = [Seal(pick) for pick in picks]
    if role:
        war.give(left.pop(0))
    war.give(Improvise(), 2)
    war.give(Adopt(key))
    case = ViewerOdds(war.view(role)).of_matchup(picks[role], picks[1 - role])
    results = []
    for seed in range(200):
        state, dice = war.state, SeededDice(seed)
        for order in left:
            state = decide(state, order, dice)[1]
        while state.battle and not state.battle.losses:
            question = state.question
            state = decide(state, good_answer(view(state, question.side), question), dice)[1]
        battle = state.battle or state.history[-1]
        success = (battle.outcome in ("won", "retreated")) != role
        results.append((battle.losses[role], battle.losses[1 - role], battle.steps, success))
    expected = (case.lost, case.dealt, case.steps, case.success)
    for seen, mean in zip(zip(*results, strict=True), expected, strict=True):
        assert abs(fmean(seen) - mean) <= 4 * stdev(seen) / 200**0.5 + 0.02


@pytest.mark.parametrize("side", [0, 1])
def test_each_sides_mix_is_the_equilibrium_of_the_nine_matchups(side):
    seen = engaged(fleets(52, 40)).view(side)
    odds, mixes = ViewerOdds(seen), solve(GUESSING, engagement(seen)).equilibrium
    assert odds.mix == pytest.approx(mixes[side])
    assert odds.their_mix == pytest.approx(mixes[1 - side])
