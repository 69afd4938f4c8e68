"""Sections G and U."""

import pytest

from nineTox.rules.model.army import Goal
from nineTox.rules.model.orders import (
    Attack,
    Blockade,
    Disband,
    Divest,
    Ferry,
    Invest,
    Levy,
    Move,
    Raid,
    SetGoal,
)
from nineTox.rules.model.terms import EQUIPMENT, NEUTRAL
from tests.kit import War, fleet, guard, marine

LINE = "Alba-Brae-Cull-Dun"


def test_g1_lanes_run_both_ways_and_a_sector_has_a_capital():
    war = War(LINE, units={"Alba": [marine()]})
    war.give(Move((1,), war.place("Dun orbit")))
    war.give(Move((1,), war.place("Alba")))
    assert war.ids("Alba") == (1,)
    assert war.state.galaxy.capitals == {war.place("Alba"), war.place("Cull")}


def test_g2_six_sides_take_turns_and_all_are_hostile():
    war = War("A-B-C-D-E-F", holders="012345", units={"F": [marine()]})
    war.end_turns(5)
    war.give(Attack((1,), war.place("C")))
    assert war.planet("C").holder == 5


def test_g2_neutrals_pick_by_doctrine_and_neither_heal_nor_starve():
    war = War(
        "Alba-Brae-Cull",
        holders="0n1",
        units={"Alba": [marine(5)], "Brae": [guard(13)]},
        doctrines={"Brae": "bulwark"},
        jobs={"Brae": {"organics": 10}},
    )
    battle = war.fight("Alba", "Brae", hits=(2, 0))
    assert (battle.sides[1], battle.revealed[1].strategy) == (NEUTRAL, "cautious")
    war.end_turns(6)
    assert war.powers("Brae") == [11]


def test_g3_steps_tap_and_then_drain_and_tapped_people_still_work():
    war = War(LINE, jobs={"Brae": {"crystal": 3}})
    war.give(Levy(1, 3))
    assert (war.planet("Brae").tapped, war.planet("Brae").jobs) == (3, {"crystal": 3})
    war.give(Levy(1))
    planet = war.planet("Brae")
    assert (planet.fresh, planet.tapped, planet.drained, planet.jobs) == (0, 2, 1, {"crystal": 2})


def test_g3_an_emptied_planet_is_still_held_and_further_steps_are_lost():
    war = War(LINE, jobs={"Dun": {"metal": 1}}, units={"Alba": fleet(26), "Dun": [guard(13)]})
    assert war.fight("Alba", "Dun", hits=(6, 6)).steps == 2
    assert (war.planet("Dun").holder, war.planet("Dun").drained) == (1, 1)


def test_g4_a_place_never_holds_two_sides():
    war = War(LINE, units={"Alba": [marine()], "Cull orbit": [marine()]})
    war.refuses(Move((1,), war.place("Cull orbit")), "enemy fleet at Cull orbit")
    war.refuses(Move((1,), war.place("Dun")), "do not hold Dun")


def test_u1_five_turns_from_levy_to_elite_marine():
    war = War()
    war.give(Levy(0))
    powers = []
    for resource in (*EQUIPMENT, "starships"):
        war.give(Invest((1,), resource))
        powers.append(war.unit(1).power)
        war.end_turns(2)
    assert (powers, war.unit(1).kind) == ([3, 5, 8, 13, 13], "elite marine")


def test_u2_a_guard_stays_on_a_surface():
    war = War(units={"Alba": [guard()]})
    war.refuses(Move((1,), war.place("Alba orbit")), "is a guard")
    war.refuses(Attack((1,), war.place("Brae")), "is a guard")


def test_u2_a_landed_marine_without_starships_counts_as_a_guard():
    war = War(jobs={"Alba": {"starships": 1, "metal": 1}}, units={"Alba": [marine(2), marine(1)]})
    assert (war.bars("Alba").marine, war.bars("Alba").guard) == (2, 1)


def test_u3_a_levy_raises_full_militia_of_the_planets_sector():
    war = War(LINE, holders="0011", units={"Alba": [marine()]})
    war.give(Attack((1,), war.place("Dun")))
    war.end_turns(2)
    war.give(Levy(war.place("Dun"), 2))
    assert [(each.kind, each.power, each.origin) for each in war.units("Dun")] == [
        ("militia guard", 2, 1)
    ] * 2
    assert war.planet("Dun").tapped == 2


def test_u3_a_levy_needs_a_held_planet_with_people():
    war = War(LINE, jobs={"Brae": {"metal": 1}})
    war.refuses(Levy(war.place("Cull")), "do not hold")
    war.refuses(Levy(1, 3), "from 1 to 2")
    war.give(Levy(1, 2))
    war.refuses(Levy(1), "nobody left")


def test_u4_one_resource_a_turn_and_the_unit_may_still_fight():
    war = War(units={"Alba": [guard()]})
    war.give(Invest((1,), "starships"))
    war.refuses(Invest((1,), "arms"), "already taken all that it can")
    war.give(Attack((1,), war.place("Brae")))
    assert war.planet("Brae").holder == 0


def test_u4_investing_needs_an_own_planet_and_a_spare_resource():
    war = War(
        jobs={"Alba": {"starships": 3, "metal": 4, "arms": 2}},
        units={"Alba orbit": [marine(), marine()], "Alba-Brae": [marine()]},
    )
    war.refuses(Invest((3,), "arms"), "at a planet of yours")
    war.refuses(Invest((1,), "medicine"), "No medicine to spare")
    war.refuses(Invest((1,), "metal"), "raw input")
    war.refuses(Invest((1,), "starships"), "already has")
    war.refuses(Invest((1, 2), "arms"), "Only 1 arms to spare, for want of metal")
    war.give(Invest((1,), "arms"))
    assert war.unit(1).power == 3


def test_u4_only_a_class_reached_for_the_first_time_adds_power():
    war = War(units={"Alba": [guard(4)]})
    war.give(Invest((1,), "medicine"))
    assert war.unit(1).power == 7
    war.end_turns(2)
    war.give(Divest((1,), "medicine"))
    war.give(Invest((1,), "electronics"))
    assert war.unit(1).power == 5


def test_u5_divesting_frees_the_resource_and_cuts_power():
    war = War(jobs={"Alba": {"arms": 1, "metal": 1}}, units={"Alba": [guard(3), guard()]})
    war.give(Divest((1,), "arms"))
    war.give(Invest((2,), "arms"))
    assert war.powers("Alba") == [2, 3]


def test_u5_starships_come_only_from_a_landed_unit_that_has_not_fought():
    war = War(units={"Alba orbit": [marine(5), marine()], "Brae": [guard()]})
    war.refuses(Divest((1,), "starships"), "must land")
    war.give(Attack((1,), war.place("Brae")))
    war.seal("aggressive", "aggressive", 2, 0)
    war.give(Move((1,), war.place("Brae")))
    war.refuses(Divest((1,), "starships"), "has fought")
    war.give(Move((2,), war.place("Alba")))
    war.give(Divest((2,), "starships"))
    assert war.unit(2).kind == "militia guard"


def test_u5_disbanding_frees_resources_and_returns_no_people():
    war = War(jobs={"Alba": {"arms": 1, "metal": 1}})
    war.give(Levy(0, goal=Goal(1, marine=False)))
    war.give(Disband((1,)))
    assert (war.view().supply.region_at(0).spare("arms"), war.planet("Alba").tapped) == (1, 1)


def test_u6_guards_are_ferried_as_often_as_wanted_and_invest_nothing():
    war = War("Alba-Cull-Brae", holders="010", units={"Alba": [guard()]})
    for planet in ("Brae", "Alba", "Brae"):
        war.give(Ferry((1,), war.place(planet)))
    war.give(Invest((1,), "arms"))
    assert war.units("Brae")[0].kit == ("arms",)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"jobs": {"Alba": {"metal": 5}}}, "no starships to lend"),
        ({"jobs": {"Alba": {"starships": 5}, "Brae": {"crystal": 1}}}, "no starships to lend"),
        ({"units": {"Alba": [guard()], (1, "Alba-Brae"): [marine()]}}, "enemy fleet"),
        ({"units": {"Alba": [guard()], (1, "Brae orbit"): [marine()]}}, "enemy fleet"),
        ({"units": {"Alba": [marine()]}}, "Only guards"),
    ],
)
def test_u6_the_ferry_needs_starships_and_a_free_route(setup, reason):
    War(LINE, **{"units": {"Alba": [guard()]}} | setup).refuses(Ferry((1,), 1), reason)


def test_u6_starships_that_are_all_delivered_can_still_be_lent():
    war = War(LINE, jobs={"Alba": {"starships": 1}}, units={"Alba": [marine(), guard()]})
    war.give(Ferry((2,), 1))
    assert war.ids("Brae") == (2,)


def crowded(**more):
    stacks = {"Brae": [guard(5), guard(3), marine(5)], "Alba": [guard(5)]}
    return War(LINE, jobs={"Brae": {"metal": 1}}, tapped={"Brae": 1}, units=stacks, **more)


@pytest.mark.parametrize(
    "order", [Ferry((4,), 1), Invest((2,), "medicine"), Divest((3,), "starships"), Levy(1)]
)
def test_u7_an_order_that_would_break_the_guard_limit_is_refused(order):
    crowded().refuses(order, r"can keep (only 1 trained guard|no trained guards)\.")
    assert crowded(unlimited=["Brae"]).give(order)


def test_u7_guards_over_the_limit_count_for_nothing_and_fall_with_the_planet():
    war = War(
        LINE,
        jobs={"Dun": {"metal": 1}},
        units={"Alba": fleet(26), "Dun": [guard(5), guard(8), guard(2)]},
    )
    assert war.bars("Dun").guard == 10
    assert war.fight("Alba", "Dun", hits=(10, 0)).powers == (26, 10)
    assert (war.planet("Dun").holder, war.state.armies[1].units) == (0, {})


def test_u2_u7_marines_do_not_count_against_the_limit_in_the_turn_that_strands_them():
    war = War(LINE, jobs={"Dun": {"metal": 1}}, units={"Alba": [marine()], "Dun": fleet(39)})
    war.end_turns(2)
    war.give(Move((1,), war.place("Dun orbit")))
    war.give(Blockade(war.place("Dun")))
    assert (war.bars("Dun").guard, war.bars("Dun").marine) == (39, 0)
    war.end_turns()
    assert war.bars("Dun").guard == 12


def test_a_goal_invests_by_itself_each_turn_until_it_is_reached():
    war = War()
    war.give(Levy(0, 2, Goal(2, marine=True)))
    kinds = []
    for _ in range(4):
        kinds.append(war.unit(2).kind)
        war.end_turns(2)
    assert kinds == ["militia marine", "paramilitary marine", "regular marine", "regular marine"]


def test_u7_a_goal_keeps_to_the_guard_limit_and_to_what_is_spare():
    war = War(LINE, jobs={"Brae": {"metal": 1}}, units={"Brae": [guard(3), guard(3)]})
    war.give(SetGoal((1, 2), Goal(4, marine=False)))
    assert war.powers("Brae") == [5, 3]
    war = War(jobs={"Alba": {"arms": 5, "machines": 5, "metal": 2}})
    war.give(Levy(0, 3, Goal(4, marine=False)))
    assert (war.powers("Alba"), war.view().supply.lacks) == ([3, 3, 2], {})


def test_r3_a_goal_does_not_equip_a_raider():
    war = War(units={"Alba": [marine()]})
    war.give(Raid((1,)))
    war.give(SetGoal((1,), Goal(4, marine=True)))
    assert war.unit(1).kit == ("starships",)
