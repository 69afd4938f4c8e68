from statistics import fmean

import pytest

from benchmarks import picks
from nineTox.ai.chances import win_chances
from nineTox.ai.habits import habit_of
from nineTox.ai.prices import Prices
from nineTox.ai.weights import TRAINED
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.model import orders
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.sections.views import view
from tests.ai.play import final, moves, opening
from tests.kit import War, fleet, guard


def gains_against(picker_for, level="admiral"):
    start = picks.facing_fleets()
    odds = picks.odds_of(start)
    runs = [picks.run_of_battles(level, start, odds, picker_for(odds), run) for run in range(8)]
    return fmean(gain for gains in runs for gain in gains[5:])


@pytest.mark.parametrize("habit", ["a", "c", "o", "ao", "aco"])
def test_it_punishes_a_habit_within_ten_battles(habit):
    assert gains_against(lambda odds: picks.cycling(habit)) > 1.2


@pytest.mark.parametrize("habit", ["a", "c", "o"])
def test_even_the_captain_punishes_a_pick_that_never_changes(habit):
    assert gains_against(lambda odds: picks.cycling(habit), "captain") > 1.2


def test_c10_the_commodore_leaves_its_doctrine_once_it_has_read_a_habit():
    assert gains_against(lambda odds: picks.cycling("aco"), "commodore") > 1.2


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


def test_it_values_people_marines_and_supply():
    def standing(marines=39, jobs=None, tapped=0):
        jobs = {"Alba": jobs or {"metal": 9, "starships": 3, "arms": 3, "machines": 3}}
        units = {"Alba orbit": fleet(marines), "Brae orbit": fleet(39)}
        return win_chances(War(units=units, jobs=jobs, tapped={"Alba": tapped}).view(None))[0]

    assert standing(marines=26) < standing()
    assert standing(tapped=8) < standing()
    assert standing(jobs={"metal": 18}) < standing()


def test_a_larger_budget_changes_its_play():
    start = opening((8, 2, 1))
    assert final(start, ["admiral:8", "captain"]) != final(start, ["admiral:1", "captain"])


def war_at(name, round_, rules="campaign"):
    start = opening(name, rules)
    played = moves(start, ["captain"] * len(start.sides))
    return next(state for state, _ in played if state.round == round_)


def test_v3_among_several_enemies_it_turns_on_the_one_with_a_winning_lead():
    state = war_at("warlords", 3)
    for leader in (1, 2, 3):
        seen = view(state.with_scoreboard(points={leader: 600}, leads={leader: 1}), 0)
        shares = Prices(seen, TRAINED).shares
        assert shares[leader] > 3 * shares[leader % 3 + 1]


@pytest.mark.parametrize("name", ["skirmish", "warlords"])
def test_the_chances_add_up(name):
    chances = win_chances(view(war_at(name, 4), None))
    assert sum(chances) == pytest.approx(1) and min(chances) > 0
