"""Average dice (D3) and open sides (C11): what is foreseen is exactly what the engine does."""

import json
from itertools import product

import pytest
from msgspec.structs import replace

from nineTox.ai.estimate import estimate
from nineTox.cli import main
from nineTox.odds.matchups import matchup
from nineTox.odds.pools import hit_chances, mean_hits, operation_odds
from nineTox.rules.engine import decide
from nineTox.rules.events.covert import Operated
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import engagement, forecast, known_strategy, manoeuvre_cases
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import Adopt, Attack, Improvise, Operate, Seal
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import STRATEGIES, Refusal
from nineTox.rules.sections.dice import SeededDice, average_hits
from nineTox.rules.sections.operation_targets import operation_terms
from nineTox.rules.sections.views import view
from tests.kit import CAMPAIGN, CLASSIC, commander, fleet, guard, scenario_of

AVERAGE = CAMPAIGN.with_average_dice()
GROUND, SPACE = 1, 4  # Brae, and its orbit


def opening(mine, theirs, place=SPACE, doctrine="hammer", ruleset=AVERAGE, **more):
    enemy = (
        {"Brae orbit": fleet(theirs)} if place == SPACE else {"Brae": [guard(13)] * (theirs // 13)}
    )
    units = {"Alba orbit": fleet(mine), **enemy}
    scenario = scenario_of("Alba-Brae-Cull", holders="011", units=units, **more)
    sides = scenario.sides[0], replace(scenario.sides[1], doctrine=doctrine)
    state = opening_state(replace(scenario, sides=sides), ruleset)
    return state, Attack(tuple(state.armies[0].units), place)


def fought(state, *orders, seed=0):
    """The battle, if the attacker gives these orders and all else is answered as suggested."""
    orders = list(orders)
    while orders or state.question:
        seen = view(state, state.decider)
        order = orders.pop(0) if orders and seen.side == 0 else good_answer(seen, seen.question)
        state = decide(state, order, SeededDice(seed))[1]
    return state.history[-1]


@pytest.mark.parametrize("hit_from", [2, 6, 9])
def test_d3_a_pool_scores_its_mean_to_the_nearest_hit(hit_from):
    rolled = replace(CLASSIC, battle=replace(CLASSIC.battle, hit_from=hit_from))
    for dice in range(400, 409):
        hits = average_hits(rolled, dice)
        assert hits == round(mean_hits(rolled, dice))
        assert hit_chances(rolled.with_average_dice(), dice).items() == [(hits, 1.0)]


@pytest.mark.parametrize("ruleset", [AVERAGE, CLASSIC.with_average_dice()], ids=lambda it: it.name)
@pytest.mark.parametrize("place", [GROUND, SPACE])
@pytest.mark.parametrize("powers", [(26, 39), (39, 26), (52, 52), (78, 13), (20, 65)])
def test_d3_the_forecast_is_the_battle(ruleset, place, powers):
    for mine, doctrine, led in product(STRATEGIES, ("hammer", "bulwark", "jackal"), (False, True)):
        staff = {0: [commander(brains=4)], 1: [commander("Dray", doctrine=doctrine, strategy=0)]}
        state, attack = opening(*powers, place, doctrine, ruleset, commanders=staff if led else {})
        seen = forecast(preview(view(state, 0), attack).after)
        picks = mine, known_strategy(seen)
        odds, battle = matchup(ruleset, engagement(seen), picks), fought(state, attack, Seal(mine))
        assert tuple(each.strategy for each in battle.revealed) == picks
        assert (odds.attacker_dice, odds.defender_dice) == tuple(it.dice for it in battle.revealed)
        assert (odds.attacker_loss, odds.defender_loss, odds.steps) == (
            *battle.losses,
            battle.steps,
        )
        assert odds.attacker_wins == (battle.outcome in ("won", "retreated"))
        if "cautious" not in picks:  # where the AI takes a fixed share for the soak
            guess = estimate((ruleset, ruleset), engagement(seen), picks)
            assert (guess.attacker_loss, guess.defender_loss) == pytest.approx(
                battle.losses, abs=0.6
            )
            assert guess.beaten == odds.attacker_wins


def test_d3_no_seed_changes_a_battle_but_with_rolled_dice_it_does():
    for ruleset, is_fixed in ((AVERAGE, True), (CAMPAIGN, False)):
        state, attack = opening(52, 52, ruleset=ruleset)
        losses = {fought(state, attack, Seal("aggressive"), seed=seed).losses for seed in range(6)}
        assert (len(losses) == 1) == is_fixed


def test_d3_a_manoeuvre_has_the_case_that_its_planner_foresees():
    cases = set()
    for seed in range(12):
        state, attack = opening(39, 39, commanders={0: [commander()]})
        for order in (attack, Improvise()):
            state = decide(state, order, SeededDice(seed))[1]
        state = decide(state, Adopt(state.question.manoeuvres[0]), SeededDice(seed))[1]
        best = fought(state, Seal("cautious"), seed=seed).revealed[0].best_case
        assert manoeuvre_cases(view(state, 0))[0][0] == 100 * best
        cases.add(best)
    assert cases == {False, True}


@pytest.mark.parametrize("operation", ["reconnaissance", "espionage", "sabotage", "demolition"])
@pytest.mark.parametrize("resolve", [1, 3])
def test_d3_an_operation_goes_as_its_odds_say(operation, resolve):
    state, _ = opening(13, 13, GROUND, operations=True)
    terms = operation_terms(view(state, 0), operation, AtPlace(GROUND), resolve)
    odds = operation_odds(AVERAGE, operation, terms)
    events, _ = decide(state, Operate(operation, AtPlace(GROUND), resolve), SeededDice(resolve))
    (done,) = (each for each in events if isinstance(each, Operated))
    assert (odds.success, odds.worth, odds.exposure) == (
        1,
        done.worth,
        done.detected_by is not None,
    )


def test_c11_an_open_side_cannot_stray_and_any_other_shows_nothing():
    staff = {1: [commander("Dray", doctrine="jackal")]}
    state, attack = opening(39, 39, commanders=staff)
    assert view(state, 0).officers[0].known.doctrine == "jackal"
    for order in (attack, Seal("cautious")):
        state = decide(state, order, SeededDice(0))[1]
    with pytest.raises(Refusal):
        decide(state, Seal("aggressive"), SeededDice(0))
    state, attack = opening(39, 39, doctrine=None, commanders=staff)
    assert view(state, 0).officers[0].known is None
    assert known_strategy(preview(view(state, 0), attack).after) is None


def test_d3_the_commands_take_average_dice_and_agree(capsys):
    forces = ["50", "40", "--arena", "space", "--average-dice"]
    assert main(["odds", *forces, "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)["matchups"][0]
    assert main(["battle", *forces, "--strategies", "aggressive,aggressive", "--json"]) == 0
    battle = json.loads(capsys.readouterr().out)
    for key in ("attacker_loss", "defender_loss"):
        assert battle[key] == odds[key] > 0
    assert main(["battle", *forces, "--strategies", "aggressive,aggressive"]) == 0
    assert "--seed" not in capsys.readouterr().out
