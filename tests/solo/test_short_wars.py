from itertools import combinations

import pytest
from msgspec.structs import replace

from nineTox.play.series import Fixture, play_war
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import EndTurn
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import replaced_at
from nineTox.rules.sections.losses import whole_units_lost
from nineTox.rules.sections.views import view
from nineTox.solo.short_wars import FIGURES, YOU, objectives, short_war
from nineTox.solo.tour import scenario_of
from nineTox.solo.tour_rules import difficulty, numbers, ruleset
from tests.solo.tours import at_last_war, new_tour


class Idle:
    def __init__(self, seed):
        pass

    def choose(self, view):
        return good_answer(view, view.question) if view.question else EndTurn()


def played(tour, objective, seed, player):
    scenario = scenario_of(tour, replace(tour.offers[0], objective=objective, seed=seed))
    war = Fixture(1, scenario, ruleset(), (player, difficulty(tour.grade).level), (0, 1), seed)
    return play_war(war, lambda log: log.state).observed


@pytest.mark.parametrize("objective", objectives())
def test_a_short_war_is_small_supplied_and_has_an_enemy_in_reach(objective):
    for seed in range(6):
        scenario, rules = short_war(seed, objective)
        assert 8 <= len(scenario.planets) <= 10 and (scenario.rounds, scenario.truce) == (6, 0)
        assert "$" not in scenario.name + scenario.description
        seen = view(opening_state(scenario, rules), YOU)
        assert not seen.supply.lacks
        mine, theirs = ([at for at, by in seen.board.fleets.items() if by == it] for it in (0, 1))
        away = seen.galaxy.distances(mine)
        assert min(away[at] for at in theirs) <= 2 * rules.campaign.range


@pytest.mark.parametrize("objective", sorted(objectives().keys() - {"hunt", "race"}))
def test_a_war_is_named_for_a_planet_of_its_aim(objective):
    scenario, _ = short_war(1, objective)
    assert scenario.name.split()[-1] in scenario.description


@pytest.mark.parametrize("objective", objectives())
def test_veterans_are_the_last_to_go_short_and_the_last_lost(objective):
    tour = new_tour()
    state = opening_state(
        scenario_of(tour, replace(tour.offers[0], objective=objective)), ruleset()
    )
    units, home = state.armies[YOU].units.values(), min(state.board.holdings(YOU).ids)
    veterans = {unit.id for unit in units if unit.name in tour.company.veterans}
    poor = replace(
        state.planets[home], jobs={job: n // 2 for job, n in state.planets[home].jobs.items()}
    )
    lacks = view(replace(state, planets=replaced_at(state.planets, home, poor)), YOU).supply.lacks
    assert veterans and lacks and veterans.isdisjoint(lacks)
    fleet = state.armies[YOU].stacks[state.armies[YOU].units[min(veterans)].place]
    assert veterans.isdisjoint(whole_units_lost(fleet, 13))


def test_a_seed_gives_one_war_and_maps_differ():
    assert short_war(3, "raid") == short_war(3, "raid")
    galaxies = [short_war(seed, "raid")[0].galaxy for seed in range(8)]
    assert all(one.lanes != other.lanes for one, other in combinations(galaxies, 2))


@pytest.mark.parametrize("objective", objectives())
def test_doing_nothing_loses_with_the_strongest_company_at_the_lowest_grade(objective):
    tour = new_tour(faction="wardens")
    veterans = numbers().veterans[: numbers().most_veterans]
    perks = ("wardens", *numbers().upgrades)
    tour = replace(tour, company=replace(tour.company, veterans=veterans, perks=perks))
    assert [played(tour, objective, seed, Idle).ending.winner for seed in range(2)] == [1, 1]


@pytest.mark.parametrize("objective", objectives())
def test_the_weakest_company_can_win_the_last_war(objective):
    tour = at_last_war(new_tour())
    junior = replace(tour.company.commanders[0], gift=None, **dict.fromkeys(FIGURES, 1))
    perks = tour.company.perks[: len(new_tour().company.perks) + 3]  # it has won three wars
    weakest = replace(tour.company, commanders=(junior,), veterans=(), perks=perks)
    ends = (
        played(replace(tour, company=weakest), objective, seed, "captain") for seed in range(20)
    )
    assert any(end.ending.winner == YOU for end in ends)


@pytest.mark.parametrize("objective", ["escort", "hunt"])
def test_c8_an_envoy_or_a_courier_cannot_transfer(objective):
    scenario, _ = short_war(1, objective)
    named = {it.commander for trigger in scenario.triggers for it in trigger.conditions}
    found = [it for side in scenario.sides for it in side.commanders if it.name in named]
    assert [each.headstrong for each in found] == [True]
