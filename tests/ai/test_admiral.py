from statistics import fmean

import pytest
from msgspec.structs import replace

from benchmarks import picks
from nineTox.ai import make_player
from nineTox.ai.candidates import candidates
from nineTox.ai.captain import dig_in
from nineTox.ai.enemy_habits import expected_style, habit_of
from nineTox.ai.evaluation import win_chances
from nineTox.ai.features import Assets
from nineTox.ai.outlook import prices_for
from nineTox.ai.planner import Turn
from nineTox.ai.playbook import PLAYBOOKS
from nineTox.ai.rollout import Rollout, rollout_state
from nineTox.ai.search import value_of
from nineTox.ai.style import PLAIN, Variation
from nineTox.ai.theatre import theatre_of
from nineTox.odds.matchups import solve
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.model import orders
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.terms import RESOURCES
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
    def expected(lanes):
        units = {(1, lane): [marine()] for lane in lanes}
        return expected_style(War("Alba-Brae-Cull-Dun-Esk", units=units).view())

    lanes = ("Alba-Brae", "Brae-Cull", "Cull-Dun", "Dun-Esk")
    assert expected(lanes[:3]) == PLAIN  # no more than a captain's fleet and besiegers
    assert expected(lanes).besiegers > PLAIN.besiegers


def test_its_pickets_stand_in_orbit_only_while_the_enemy_keeps_from_attacking():
    war = War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(39)})
    aloft = []
    for _ in range(3):
        aloft.append(make_player("admiral", 1).usual_style(war.view(0)).aloft)
        war.end_turns(2)
    war.end_turns(1)
    war.fight("Brae orbit", "Alba orbit", "cautious", "cautious")
    war.end_turns(1)
    aloft.append(make_player("admiral", 1).usual_style(war.view(0)).aloft)
    assert aloft == [False, False, True, False]


def imagined(war, place):
    stack = rollout_state(war.view(0)).armies[1].stacks[war.place(place)]
    return sorted((unit.power, unit.rank) for unit in stack.marines)


def test_o2_it_simulates_the_very_units_that_its_agents_have_seen():
    wounded = [replace(unit, power=4) for unit in fleet(39)]
    war = War(units={"Alba orbit": fleet(39), "Brae orbit": wounded}, operations=True)
    assert imagined(war, "Brae orbit") == [(12, 4)]
    war.give(orders.Operate("reconnaissance", AtPlace(war.place("Brae orbit"))), 3)
    assert imagined(war, "Brae orbit") == [(4, 4)] * 3


def test_it_takes_a_small_stack_apart_from_the_one_fleet_for_pickets():
    war = War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(39), (1, "Alba-Brae"): fleet(5)})
    assert imagined(war, "Alba-Brae") == [(1, 0), (2, 0), (2, 0)]


def test_it_scouts_a_fleet_that_is_weaker_than_its_side_could_keep():
    scouted = []
    for state, order in moves(war_at((12, 2, 1), 3, "classic"), ["admiral:2", "captain"]):
        if state.decider == 0 and getattr(order, "operation", None) == "reconnaissance":
            bars = view(state, 0).bars
            greatest = max(each.marine for each in bars.values() if each.side == 1)
            scouted.append(bars[order.target.place].marine == greatest)
        if state.round > 5:
            break
    assert any(scouted)


def test_its_plans_can_send_all_to_one_place_or_nobody_to_another():
    state = war_at("republic", 3)
    seen = view(state, state.turn)
    styles = candidates(Turn(seen, 1), dig_in, PLAIN, PLAYBOOKS["fronts"])

    def power_at(place, style):
        after, _ = Rollout(seen.ruleset).play(rollout_state(seen), dig_in, style)
        return sum(
            unit.power for unit in after.armies[seen.me].units.values() if unit.place == place
        )

    shunning = next(each for each in styles if each.shunned is not None)
    assert power_at(shunning.shunned, shunning) < power_at(shunning.shunned, PLAIN)
    aiming = [each for each in styles if each.objective is not None]
    gains = [power_at(each.objective, each) - power_at(each.objective, PLAIN) for each in aiming]
    assert min(gains) >= 0 and max(gains) > 0


@pytest.mark.parametrize("kind", PLAYBOOKS)
def test_its_playbooks_name_only_features_and_weights_that_exist(kind):
    playbook, fit = PLAYBOOKS[kind], PLAYBOOKS[kind].fit
    tables = [fit.early, fit.middle, fit.late]
    tables += [table for each in fit.neurons for table in (each.own, each.rival)]
    assert fit.neurons and set().union(*tables) <= set(Assets._fields)
    known = {*PLAIN.weights._fields, *PLAIN.fleet._fields, *PLAIN.agents._fields}
    for each in (playbook.usual, *playbook.attacks, *playbook.defences, *playbook.exploiters):
        assert set(each.weights) <= known and set(each.numbers) <= set(PLAIN._fields)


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
        return win_chances(War(units=units, jobs=jobs, tapped={"Alba": tapped}).view())[0]

    assert standing(marines=26) < standing()
    assert standing(tapped=8) < standing()
    assert standing(jobs={"metal": 18}) < standing()


def test_a_larger_budget_changes_its_play():
    start = opening((8, 2, 1))
    assert final(start, ["admiral:4", "captain"]) != final(start, ["admiral:1", "captain"])


def test_v3_it_takes_an_enemys_dominance_for_a_defeat():
    war = War()
    won = replace(war.state, ending=Ending("dominance", 1, (10, 20), early=True))
    assert [value_of(won, side, PLAYBOOKS["fronts"].fit) for side in (0, 1)] == [0, 1]


def war_at(name, round_, rules="campaign"):
    start = opening(name, rules)
    played = moves(start, ["captain"] * len(start.sides))
    return next(state for state, _ in played if state.round == round_)


def test_it_expects_a_fleet_that_it_has_hurt_to_heal():
    jobs = {"Brae": dict.fromkeys(RESOURCES, 4) | {"metal": 12}}
    war = War(units={"Alba orbit": fleet(52), "Brae orbit": fleet(52)}, jobs=jobs)
    war.give(orders.Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
    war.give(orders.Seal("aggressive"))
    war.give(orders.Seal("aggressive"), 24, 0)
    war.finish()
    guessed = rollout_state(war.view(0)).armies[1].stacks[war.place("Brae orbit")]
    assert [(unit.power, unit.rank, unit.bloodied) for unit in guessed] == [(7, 4, True)] * 4


def test_v3_among_several_enemies_it_turns_on_the_one_with_a_winning_lead():
    state = war_at("warlords", 3)
    admiral = make_player("admiral", 1)
    for leader in (1, 2, 3):
        seen = view(state.with_scoreboard(points={leader: 600}, leads={leader: 1}), 0)
        prices = prices_for(seen, admiral.usual_style(seen))
        assert max(seen.enemies, key=prices.harm_to) == leader
        assert prices.harm_to(leader) > 3 * prices.harm_to(leader % 3 + 1)


def test_in_a_large_galaxy_it_searches_the_front_where_most_marines_could_meet():
    state = war_at((60, 2, 1), 4)
    seen, war = view(state, 0), War()
    theatre = theatre_of(seen)
    assert len(theatre.intersection(seen.galaxy.surfaces)) == 14
    assert {seen.bars[at].side for at in theatre if at in seen.bars and seen.bars[at].marine} == {
        0,
        1,
    }
    turns = []
    for spec in ("admiral:1", "admiral:8"):
        war.state = state
        turns.append(turn_of(war, spec))
    assert turns[0] != turns[1]


@pytest.mark.parametrize("name", ["skirmish", "warlords"])
def test_the_chances_add_up_and_use_no_secret(name):
    state = war_at(name, 4)
    chances = win_chances(view(state, None))
    assert sum(chances) == pytest.approx(1) and chances == win_chances(view(state, 1))


def test_a_variation_on_a_weight_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="no gread"):
        Variation(weights={"gread": 2}).of(PLAIN)
