from statistics import fmean

import pytest
from msgspec.structs import replace

from benchmarks import picks
from nineTox.ai.enemy_habits import expected_style, habit_of
from nineTox.ai.rollout import rollout_state
from nineTox.ai.search import value_of
from nineTox.ai.style import PLAIN
from nineTox.odds.matchups import solve
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.model import orders
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.ending import Ending
from nineTox.rules.sections.battle_math import Engagement, Lineup
from nineTox.rules.sections.views import view
from tests.ai.play import final, moves, opening, turn_of
from tests.kit import CLASSIC, War, fleet, guard, marine


def gains_against(picker_for, level="admiral"):
    odds = solve(CLASSIC, Engagement("space", (Lineup(39), Lineup(39))))
    start = picks.facing_fleets()
    runs = [picks.run_of_battles(level, start, odds, picker_for(odds), run) for run in range(8)]
    return fmean(gain for gains in runs for gain in gains[5:])


@pytest.mark.parametrize("habit", ["a", "c", "o", "ao", "aco"])
def test_it_punishes_a_habit_within_ten_battles(habit):
    assert gains_against(lambda odds: picks.cycling(habit)) > 1.2


def test_trying_to_costs_it_nothing_against_a_sound_player():
    assert gains_against(picks.sound) > -1


def test_it_sees_no_habit_in_an_enemy_that_it_has_not_fought():
    war = War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(39)})
    war.give(orders.Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
    assert sum(habit_of(war.view()).values()) < 0.2


def test_it_believes_its_agents_about_a_neutrals_doctrine():
    units = {"Alba orbit": fleet(39), "Cull": [guard()] * 10}
    war = War(
        "Alba-Cull-Brae", holders="0n1", units=units, doctrines={"Cull": "bulwark"}, operations=True
    )
    war.give(orders.Operate("reconnaissance", AtPlace(war.place("Cull"))), 3)
    war.give(orders.Attack(war.ids("Alba orbit"), war.place("Cull")))
    assert known_strategy(war.view()) == "cautious"


def test_it_expects_more_of_the_same_from_an_enemy_that_lays_siege():
    lanes = ("Alba-Brae", "Brae-Cull", "Cull-Dun")
    besieged = War("Alba-Brae-Cull-Dun", units={(1, lane): [marine()] for lane in lanes})
    assert expected_style(War().view()) == PLAIN
    assert expected_style(besieged.view()).besiegers > PLAIN.besiegers


def test_its_rehearsals_start_from_the_bars_that_it_sees():
    for state, _ in moves(opening("skirmish"), ["captain"] * 2):
        if state.round == 4 and not state.question:
            seen = view(state, state.turn)
            staged = view(rollout_state(seen), state.turn)
            assert {place: bars.power for place, bars in staged.bars.items()} == {
                place: bars.power for place, bars in seen.bars.items()
            }


def test_it_values_people_marines_and_supply():
    def standing(marines=39, jobs=None, tapped=0):
        jobs = {"Alba": jobs or {"metal": 9, "starships": 3, "arms": 3, "machines": 3}}
        units = {"Alba orbit": fleet(marines), "Brae orbit": fleet(39)}
        return evaluate(War(units=units, jobs=jobs, tapped={"Alba": tapped}).view())

    assert standing(marines=26) < standing()
    assert standing(tapped=8) < standing()
    assert standing(jobs={"metal": 18}) < standing()


def test_with_the_least_budget_it_orders_as_a_captain_and_with_more_it_differs():
    def third_turn(spec):
        war = War()
        war.state = next(s for s, _ in moves(opening((12, 2, 3)), ["captain"] * 2) if s.round == 3)
        return [each for each in turn_of(war, spec) if isinstance(each, orders.TurnOrder)]

    assert third_turn("admiral:1") == third_turn("captain")
    start = opening((8, 2, 1))
    assert final(start, ["admiral:4", "captain"]) != final(start, ["admiral:1", "captain"])


def test_v3_it_takes_an_enemys_dominance_for_a_defeat():
    war = War()
    won = replace(war.state, ending=Ending("dominance", 1, (10, 20), early=True))
    assert (value_of(won, 0), value_of(won, 1)) == (-1, 1)
