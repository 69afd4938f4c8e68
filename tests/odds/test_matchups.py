from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from nineTox.odds.matchups import losses_by_roll, solve
from nineTox.odds.pools import hit_chances
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.battle import Battle, RevealedSide
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import Attack, Seal, Soak
from nineTox.rules.model.questions import AskSoak
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.sections.battle_math import (
    Engagement,
    Lineup,
    RolledSide,
    harm,
    most_soak,
    settle,
)
from nineTox.rules.sections.battle_result import good_soak, losses_with
from nineTox.rules.sections.dice import SeededDice
from tests.kit import CLASSIC, War, fleet, guard


@pytest.mark.parametrize("soak", ["none", "half"])
@pytest.mark.parametrize("lineups", [(Lineup(3), Lineup(2)), (Lineup(9), Lineup(4, free_soak=1))])
def test_the_grid_agrees_with_settling_every_pair_of_rolls(lineups, soak):
    def blows(lineup, strategy, dice):
        for hits, chance in hit_chances(CLASSIC, dice).items():
            soaked = most_soak(CLASSIC, strategy, hits) if soak == "half" else 0
            yield RolledSide(lineup.power, strategy, hits, soaked, lineup.free_soak), chance

    for strategies, cell in solve(CLASSIC, Engagement("ground", lineups), soak).matchups.items():
        sums = [0] * 6
        attacks = blows(lineups[0], strategies[0], cell.attacker_dice)
        for (one, p), (other, q) in product(
            attacks, blows(lineups[1], strategies[1], cell.defender_dice)
        ):
            lost = settle(CLASSIC, one, other)
            dead = (lost[0] == one.power, lost[1] == other.power)
            steps = harm(CLASSIC, "ground", strategies, sum(lost))
            results = (*lost, *dead, dead[1] and not dead[0], steps)
            sums = [total + p * q * result for total, result in zip(sums, results, strict=True)]
        assert sums == pytest.approx(
            [
                cell.attacker_loss,
                cell.defender_loss,
                cell.attacker_destroyed,
                cell.defender_destroyed,
                cell.won,
                cell.steps,
            ]
        )


@pytest.mark.parametrize("strategies", list(product(STRATEGIES, repeat=2)))
def test_the_odds_match_many_battles_of_the_real_engine_with_modifiers(strategies):
    war = War(
        units={"Alba orbit": fleet(18), "Brae": [guard(8), guard(3)]},
        traits={1: [Trait("stubborn", 15, strategy="cautious")]},
        structures={"Brae": Trait("bunkers", 25)},
    )
    war.give(Attack(war.ids("Alba orbit"), war.place("Brae")))
    war.give(Seal(strategies[0]))
    cell = solve(CLASSIC, engagement(war.view(1)), "half").matchups[strategies]

    results = []
    for seed in range(300):
        _, state = decide(war.state, Seal(strategies[1]), SeededDice(seed))
        while isinstance(state.question, AskSoak):
            _, state = decide(state, Soak(state.question.most), SeededDice(seed))
        battle = state.battle or state.history[-1]
        assert [each.dice for each in battle.revealed] == [cell.attacker_dice, cell.defender_dice]
        results.append((*battle.losses, battle.outcome == "won", battle.steps))
    expected = (cell.attacker_loss, cell.defender_loss, cell.won, cell.steps)
    for seen, mean in zip(zip(*results, strict=True), expected, strict=True):
        assert abs(fmean(seen) - mean) <= 4 * stdev(seen) / 300**0.5 + 0.01


def test_an_even_battle_has_a_mixed_equilibrium():
    attacker, defender = solve(CLASSIC, Engagement("space", (Lineup(200), Lineup(200)))).equilibrium
    assert list(attacker.values()) == pytest.approx([1 / 3, 1 / 9, 5 / 9], abs=0.01)
    assert defender == pytest.approx(attacker)


def test_m4_a_forced_defender_is_simply_answered():
    odds = solve(CLASSIC, Engagement("space", (Lineup(30), Lineup(30)), forced="cautious"))
    assert (odds.equilibrium[0]["aggressive"], odds.equilibrium[1]["cautious"]) == (1, 1)


@pytest.mark.parametrize("seed", range(40))
def test_b5_the_best_soak_on_the_grid_is_the_one_that_the_game_fills_in(seed):
    chance = Random(seed)
    numbers = {
        "soak_percent": chance.choice([30, 50, 50, 100]),
        "opportunistic_leftovers_per_soak": chance.randint(1, 3),
    }
    ruleset = replace(CLASSIC, battle=replace(CLASSIC.battle, **numbers))
    lineups = [Lineup(chance.randint(1, 14), free_soak=chance.choice([0, 0, 3])) for _ in range(2)]
    for role, each in enumerate(lineups):
        if each.power > 1 and chance.random() < 0.5:
            limit = chance.randrange(1, each.power)
            lineups[role] = replace(each, limits=dict.fromkeys(STRATEGIES, limit))
    strategies = chance.sample(["cautious", chance.choice(STRATEGIES)], 2)
    rolls = range(19)
    grid = losses_by_roll(ruleset, Engagement("space", lineups), strategies, (rolls, rolls), "best")
    for hits in product(rolls, rolls):
        shown = [
            RevealedSide(strategy, (), 0, (), rolled, free_soak=(("rally", lineup.free_soak),))
            for strategy, rolled, lineup in zip(strategies, hits, lineups, strict=True)
        ]
        battle = Battle(
            1, 1, "space", 0, 0, (0, 1), [each.power for each in lineups], 0, revealed_sides=shown
        )
        battle = replace(battle, limits=[each.limits for each in lineups])
        first = good_soak(ruleset, battle, 0)
        soak = first, good_soak(ruleset, replace(battle, soak=(first, None)), 1)
        assert (grid[0][hits], grid[1][hits]) == losses_with(ruleset, battle, soak)


def test_b5_the_odds_of_a_cautious_attack_are_those_of_real_battles():
    """Soak is chosen after the roll, so it need not throw away a win."""
    crushing = solve(CLASSIC, Engagement("space", (Lineup(71), Lineup(20))))
    assert crushing.matchups["cautious", "opportunistic"].won > 0.99
    odds = solve(CLASSIC, Engagement("space", (Lineup(39), Lineup(20))))
    won = []
    for seed in range(400):
        war = War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(20)})
        war.dice.pool = SeededDice(seed).pool
        won.append(
            war.fight("Alba orbit", "Brae orbit", "cautious", "opportunistic").outcome == "won"
        )
    assert sum(won) / 400 == pytest.approx(odds.matchups["cautious", "opportunistic"].won, abs=0.06)
