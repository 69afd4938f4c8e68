"""Rules that could once be looped or dodged."""

import pytest

from nineTox.rules.events.combat import RaidRolled
from nineTox.rules.knowledge.supply import shortages
from nineTox.rules.model.orders import (
    Attack,
    Blockade,
    Disband,
    Invest,
    Move,
    PlaceSteps,
    Prioritise,
    Raid,
)
from tests.kit import War, fleet, guard, marine

ONE_SHIP = {"Alba": {"metal": 9, "starships": 1}}


def test_e8_a_raider_that_is_disbanded_frees_its_ship_only_for_the_next_turn():
    war = War(units={"Alba": [marine(), guard()]}, jobs=ONE_SHIP)
    war.give(Raid((1,)), 1)
    war.finish()
    war.give(Disband((1,)))
    war.refuses(Invest((2,), "starships"), "No starships to spare")
    war.end_turns(2)
    war.give(Invest((2,), "starships"))


def test_e8_the_ship_of_a_unit_that_dies_carries_no_other_into_action():
    war = War(units={"Alba": [marine(), marine(), guard()], "Brae orbit": fleet(39)}, jobs=ONE_SHIP)
    war.give(Attack((1,), war.place("Brae orbit")))
    war.seal("opportunistic", "cautious", 0, 30)
    war.finish()
    assert war.ids("Alba") == (2, 3) and not war.view().supply.lacks.keys() - {2}
    war.refuses(Attack((2,), war.place("Brae orbit")), "cannot take off")
    war.refuses(Invest((3,), "starships"), "No starships to spare")


def test_e8_a_winner_that_lands_keeps_its_ship_and_may_go_on():
    war = War(
        "Alba-Cull-Brae",
        holders="011",
        capitals=("Alba", "Brae"),
        units={"Alba": [marine(), marine()]},
        jobs=ONE_SHIP,
    )
    war.give(Attack((1,), war.place("Cull")))
    war.give(Move((1,), war.place("Alba")))
    war.give(Prioritise((2,)))
    war.refuses(Raid((2,)), "cannot take off")
    war.give(Raid((1,)))


def three_elites_with_supply_for_one():
    jobs = {
        "metal": 2,
        "arms": 1,
        "machines": 1,
        "organics": 1,
        "medicine": 1,
        "crystal": 1,
        "electronics": 1,
    }
    return War(units={"Alba": [guard(13)] * 3}, jobs={"Alba": jobs}, rounds=60)


@pytest.mark.parametrize("turns_each", [1, 2, 4])
def test_e6_a_shortage_cannot_be_shuffled_away(turns_each):
    war = three_elites_with_supply_for_one()
    for turn in range(40):
        war.give(Prioritise((1 + turn // turns_each % 3,)))
        war.end_turns(2)
    assert sum(war.powers("Alba")) <= 13 + 2 + 2


def test_e6_a_wasted_unit_heals_once_its_regions_shortage_is_over():
    war = three_elites_with_supply_for_one()
    war.end_turns(6)
    war.give(Disband((1, 3)))
    war.end_turns(2)
    assert war.powers("Alba") == [12] and not war.unit(2).went_short


def test_m5_a_wholly_committed_fleet_cannot_lift_its_blockade():
    war = War(units={(0, "Brae orbit"): fleet(26), "Brae": [guard(13)] * 2})
    war.give(Blockade(1))
    war.fight("Brae orbit", "Brae", hits=(1, 1))
    war.refuses(Blockade(1, lift=True), "is done")


@pytest.mark.parametrize("order", [Move((4,), 3), Raid((4,)), Attack((4,), 2)])
def test_u7_no_take_off_may_strand_a_marine_over_the_guard_limit(order):
    units = {"Alba": [marine(5), guard(5), guard(5)], "Cull": [marine()], "Brae": [guard()]}
    war = War(
        "Alba-Cull-Brae", holders="001", units=units, jobs={"Alba": {"metal": 1, "starships": 1}}
    )
    war.refuses(order, "can keep only 2 trained guards. That would strand a marine there")


def test_r1_a_raid_need_not_place_all_its_steps():
    war = War(units={"Alba orbit": fleet(13)})
    war.give(Raid((1,)), 5)
    war.give(PlaceSteps(((1, 2),)))
    assert war.planet("Brae").tapped == 2


def test_b8_r1_harm_is_one_figure_however_few_are_left_to_take_it():
    war = War(
        "Alba-Brae-Cull",
        holders="011",
        units={"Alba orbit": fleet(39)},
        jobs={"Brae": {"metal": 1}, "Cull": {"metal": 1}},
    )
    war.give(Raid(war.ids("Alba orbit")), 30)
    assert war.last(RaidRolled).steps == war.state.question.steps == 4


def test_a_shortage_is_blamed_on_the_planet_that_used_to_supply_it():
    yards = {"metal": 1, "starships": 1}
    jobs = {"Alba": {"metal": 9}, "Cull": yards, "Dun": {"metal": 3, "starships": 3}}
    units = {"Alba orbit": fleet(13), "Brae orbit": fleet(13)}
    war = War(
        "Alba-Cull-Dun-Brae", holders="0011", capitals=("Alba", "Brae"), units=units, jobs=jobs
    )
    for at, steps in ((2, 12), (1, 4)):
        war.give(Raid((1,)), steps)
        war.give(PlaceSteps(((at, steps),)))
        war.end_turns()
    war.give(Attack((1,), war.place("Dun")))
    war.end_turns(2)
    assert [each.places for each in shortages(war.view()) if each.resource == "starships"] == [(1,)]
