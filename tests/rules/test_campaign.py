"""The campaign rules, W1 to W7, each switched on by itself."""

import pytest

from nineTox.chronicle.rule_summaries import own_rules
from nineTox.rules.events.campaign import FlashpointsNamed, Retreated, Scored, Starved
from nineTox.rules.knowledge.battles import strike_reach
from nineTox.rules.knowledge.order_building import able_to_attack, furthest_towards
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.knowledge.race import next_pay, pay_due
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.army import Goal
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.board import Bars
from nineTox.rules.model.orders import (
    Attack,
    Blockade,
    Build,
    Divest,
    Ferry,
    Invest,
    Levy,
    Move,
    PlaceSteps,
    Raid,
    SetGoal,
)
from nineTox.rules.model.terms import EQUIPMENT
from nineTox.scenarios import load_ruleset
from nineTox.scenarios.parsing import parse_ruleset
from tests.kit import War, fleet, guard, marine
from tests.scenarios.samples import duel, load

LINE = "Alba-Brae-Cull-Dun-Esk-Fife-Gask-Holm"
WORKS = """works_at_once = 1
[works.fort]
name = "Fort"
steps = 2
turns = 1
percent = 50
fortified = true
[works.yard]
name = "Yard"
steps = 3
turns = 2
heal = 3
wrecked_by = 5
output = { starships = 1, metal = 1 }
"""
FLASHPOINTS = "flashpoints = { planets_each = 9, rounds = 2, points = 10, growth = 5 }"


def war_with(rules, *lanes, **setup):
    return War(*lanes, ruleset=parse_ruleset(f"[campaign]\n{rules}"), **setup)


def move(war, origin, place):
    return Move(war.ids(origin), war.place(place))


def test_campaign_has_each_of_its_rules_and_classic_none():
    assert len(list(own_rules(load_ruleset("campaign")))) == 10
    assert len(list(own_rules(load_ruleset("old-campaign")))) == 7
    assert not list(own_rules(load_ruleset("classic")))


# W1


def flashpoint_war(**setup):
    return war_with(FLASHPOINTS, "Alba-Brae-Cull-Dun", flashpoints=["Brae"], **setup)


def test_w1_a_fleet_is_paid_as_its_turn_opens_once_everybody_could_contest_it():
    war = flashpoint_war(units={"Brae orbit": fleet(20)}, truce=1)
    before = war.view().scores
    war.end_turns(2)
    assert war.view().scores == before
    assert pay_due(war.view(), 0) == {war.place("Brae"): 10}
    war.end_turns(2)
    assert war.last(Scored) == Scored(0, (war.place("Brae"),), 10)
    assert war.view().scores == (before[0] + 10, before[1])


def test_w1_it_pays_whoever_is_above_it_and_never_the_ground():
    war = flashpoint_war(units={"Brae": fleet(20), (1, "Brae orbit"): fleet(5)})
    war.end_turns(3)
    assert war.state.scoreboard.points == {1: 10}


def test_w1_they_are_named_a_round_ahead_one_on_each_frontier_and_then_pay_more():
    war = flashpoint_war()
    war.end_turns(4)
    assert war.last(FlashpointsNamed).planets == (war.place("Brae"), war.place("Cull"))
    assert next_pay(war.view(), 1) == {war.place("Brae"): 10}
    assert set(next_pay(war.view(), 0).values()) == {15}
    war.end_turns(2)
    scoreboard = war.state.scoreboard
    assert (len(scoreboard.flashpoints), scoreboard.worth, scoreboard.coming) == (2, 15, ())


@pytest.mark.parametrize(("spent", "points"), [("false", {0: 10}), ("true", {})])
def test_w1_a_token_that_heals_into_a_force_is_paid_only_under_the_older_rules(spent, points):
    rules = f"{FLASHPOINTS}\nleast_force = 6\nraiders_spent = {spent}"
    war = war_with(rules, flashpoints=["Alba"], units={"Alba orbit": [marine(5, kit=EQUIPMENT)]})
    war.end_turns(2)
    assert (war.powers("Alba orbit"), war.state.scoreboard.points) == ([7], points)


def test_w1_none_are_named_for_after_the_last_round():
    war = flashpoint_war(rounds=3)
    war.end_turns(6)
    assert not any(isinstance(event, FlashpointsNamed) for event in war.events)


# W2


def test_w2_a_unit_flies_so_many_lanes_in_a_turn_whichever_way_it_goes():
    war = war_with("range = 2", LINE, units={"Alba": fleet(13)})
    war.refuses(move(war, "Alba", "Dun orbit"), "out of range")
    war.give(move(war, "Alba", "Brae-Cull"))
    war.refuses(move(war, "Brae-Cull", "Alba-Brae"), "flown 1.5 of their 2 lanes")
    war.give(move(war, "Brae-Cull", "Brae orbit"))
    war.refuses(move(war, "Brae orbit", "Alba orbit"), "out of range")
    war.give(move(war, "Brae orbit", "Brae"))
    war.end_turns(2)
    war.give(move(war, "Brae", "Dun orbit"))


def ring_war(units, holders="010001"):
    """Blue interdicts the lane from Alba to Brae, so the way between them is four lanes long."""
    lanes, units = "Alba-Brae-Cull-Dun-Esk-Alba Brae-Fife", {(1, "Alba-Brae"): fleet(13)} | units
    return war_with("range = 2\nraid_range = 1", lanes, holders=holders, units=units)


def test_w2_the_way_round_an_interdictor_counts_in_full_for_every_order():
    war = ring_war({"Alba orbit": fleet(13)})
    war.refuses(Raid((1,)), "No planet within reach")
    war.refuses(Attack((1,), war.place("Brae")), "bars the way")
    war.give(move(war, "Alba orbit", "Dun orbit"))
    war.refuses(Raid((1,)), "No planet within reach")
    war = ring_war({"Alba orbit": fleet(13), "Alba": [guard()]}, holders="000001")
    war.refuses(move(war, "Alba orbit", "Cull orbit"), "bars the way")
    war.refuses(Ferry(war.ids("Alba"), war.place("Cull")), "bars the way")
    war.give(move(war, "Alba orbit", "Dun orbit"))
    war.refuses(move(war, "Dun orbit", "Cull orbit"), "out of range")


def test_w2_a_raid_that_passes_the_interdictor_takes_the_short_way():
    war = ring_war({"Alba orbit": fleet(13)})
    war.give(Raid((1,), (Passage(war.place("Alba-Brae")),)), 0, 3)
    assert war.state.question.planets == (war.place("Brae"), war.place("Fife"))


def test_w2_taking_a_fleets_place_uses_range():
    units = {"Brae orbit": fleet(39), (1, "Alba orbit"): fleet(2), (1, "Cull orbit"): fleet(2)}
    war = war_with("range = 2", LINE, units=units)
    assert war.fight("Brae orbit", "Alba orbit", hits=(9, 0)).outcome == "won"
    war.refuses(Attack(war.ids("Alba orbit"), war.place("Cull orbit")), "out of range")
    war.give(move(war, "Alba orbit", "Brae orbit"))


def test_w2_attackers_gather_only_where_they_have_the_range_left_to_strike():
    units = {"Alba orbit": fleet(13), "Esk orbit": fleet(26), (1, "Cull orbit"): fleet(13)}
    lanes = "Alba-Brae-Cull-Dun-Esk Alba-Fife-Dun Cull-Gask"
    war = war_with("range = 2", lanes, holders="0000001", units=units)
    able = able_to_attack(war.view(), war.place("Cull orbit"))
    assert {unit.place for unit in able} == {war.place("Esk orbit")}


def far_interdictor(lane, holders="01111", rules="", **setup):
    units = {"Alba orbit": fleet(13), (1, lane): fleet(13)}
    rules = f"range = 2\nraid_range = 1\n{rules}"
    war = war_with(rules, "Alba-Brae-Cull-Dun-Esk", holders=holders, units=units, **setup)
    return war, Raid((1,), (Passage(war.place(lane), fight=True),))


def test_w2_a_raid_meets_no_interdictor_beyond_its_reach_or_a_fortress():
    war, raid = far_interdictor("Dun-Esk")
    war.refuses(raid, "in reach")
    war, raid = far_interdictor("Cull-Dun", rules=WORKS, works={"Cull": "fort"})
    war.refuses(raid, "in reach")


@pytest.mark.parametrize(("holders", "stops"), [("01111", "Alba orbit"), ("00111", "Cull orbit")])
def test_w2_raiders_who_are_beaten_off_stop_only_where_they_could_have_moved(holders, stops):
    war, raid = far_interdictor("Cull-Dun", holders)
    war.give(raid)
    war.seal("cautious", "cautious")
    assert war.unit(1).place == war.place(stops)


@pytest.mark.parametrize(("lane", "in_reach"), [("Dun-Esk", True), ("Esk-Fife", False)])
def test_w2_strike_groups_hit_no_interdictor_beyond_a_raids_reach(lane, in_reach):
    units = {"Alba orbit": fleet(26), (1, "Brae orbit"): fleet(26), (1, lane): fleet(13)}
    units[1, "Cull orbit"] = fleet(2)
    war = war_with("range = 2\nraid_range = 1", LINE, units=units)
    war.give(Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
    war.seal("opportunistic", "aggressive", 9, 0)
    assert (war.place(lane) in dict(war.state.question.targets)) == in_reach
    assert (
        war.place(lane) in strike_reach(war.state.board, war.state.battle, 0, [war.place(lane)], ())
    ) == in_reach


def test_w2_the_ferry_has_the_same_range():
    war = war_with("range = 2", LINE, units={"Alba": [guard()]})
    war.give(Ferry((1,), war.place("Cull")))
    war.refuses(Ferry((1,), war.place("Dun")), "out of range")


def test_w2_a_fleet_halts_at_the_first_planet_that_is_not_its_own():
    war = war_with("range = 2", LINE, units={"Dun orbit": fleet(13)})
    war.refuses(move(war, "Dun orbit", "Fife orbit"), "stops for the turn")
    war.give(move(war, "Dun orbit", "Esk orbit"))
    war.refuses(move(war, "Esk orbit", "Dun orbit"), "stops for the turn")


def test_w2_a_fleet_on_a_lane_is_told_of_the_halt_ahead():
    war = war_with("range = 2", LINE, units={(0, "Dun-Esk"): fleet(13)})
    war.refuses(move(war, "Dun-Esk", "Fife orbit"), "stops for the turn")


def test_w2_it_can_only_go_back_from_there_until_it_has_held_the_planet_for_a_turn():
    war = war_with(
        "range = 2", LINE, units={(0, "Esk orbit"): fleet(13)}, capitals=["Alba", "Holm"]
    )
    war.refuses(move(war, "Esk orbit", "Fife orbit"), "Esk was not yours .* leave it only for")
    war.refuses(Attack((1,), war.place("Fife")), "Esk was not yours .* leave it only for")
    war.give(Attack((1,), war.place("Esk")))
    war.refuses(Attack((1,), war.place("Fife")), "Esk was not yours .* leave it only for")
    war.end_turns(2)
    war.give(Attack((1,), war.place("Fife")))


def test_w2_a_fleet_with_no_planet_of_its_own_beside_it_may_still_move():
    war = war_with("range = 2", LINE, units={(0, "Gask orbit"): fleet(13)})
    war.give(move(war, "Gask orbit", "Fife orbit"))


def test_w2_raids_slip_past_planets_as_far_as_their_own_range():
    war = war_with("range = 2\nraid_range = 1", LINE, units={"Dun orbit": fleet(13)})
    war.give(Raid((1,)), 3)
    assert war.state.question.planets == tuple(map(war.place, ("Esk", "Fife", "Gask")))


def test_w2_threats_allow_for_range_and_for_a_planet_that_the_enemy_has_just_taken():
    units = {"Esk orbit": fleet(30), "Holm orbit": fleet(50)}
    war = war_with("range = 2", LINE, units=units)
    assert threats(war.view()).attacks == {war.place("Dun"): 30}
    war.end_turns()
    war.give(Attack(war.ids("Esk orbit"), war.place("Dun")))
    war.end_turns()
    assert threats(war.view()).attacks == {war.place("Cull"): 30}


def test_w2_an_order_can_be_built_for_all_in_range_or_for_part_of_a_long_way():
    units = {f"{name} orbit": fleet(13) for name in ("Alba", "Cull", "Dun")}
    war = war_with("range = 2", LINE, units=units)
    view = war.view()
    assert {unit.id for unit in able_to_attack(view, war.place("Esk"))} == {2, 3}
    far = furthest_towards(view, war.units("Alba orbit"), war.place("Esk orbit"))
    assert far == war.place("Cull orbit")


# W3


def retreat_war(lanes="Alba-Brae-Cull-Dun"):
    units = {"Alba orbit": fleet(26), (1, "Brae orbit"): fleet(26)}
    return war_with("retreat_percent = 50", lanes, units=units)


def test_w3_a_fleet_that_loses_more_falls_back_and_the_attackers_take_its_place():
    war = retreat_war()
    assert war.fight("Alba orbit", "Brae orbit", hits=(8, 7)).outcome == "retreated"
    assert war.last(Retreated) == Retreated(1, war.place("Brae orbit"), war.place("Cull orbit"), 18)
    assert [unit.committed for unit in war.units("Brae orbit")] == [True, True]


def test_w3_a_fleet_that_loses_no_more_stays():
    war = retreat_war()
    assert war.fight("Alba orbit", "Brae orbit", hits=(7, 7)).outcome == "held"
    assert war.bars("Brae orbit").side == 1


def test_w3_it_breaks_off_at_half_its_power_and_further_hits_are_leftovers():
    battle = retreat_war().fight("Alba orbit", "Brae orbit", "aggressive", "aggressive", (30, 20))
    assert (battle.outcome, battle.losses) == ("retreated", (3, 13))


def test_w3_with_no_orbit_to_go_to_it_lands_on_its_own_planet_or_else_fights_to_the_end():
    war = retreat_war("Alba-Brae")
    war.fight("Alba orbit", "Brae orbit", hits=(8, 7))
    assert war.bars("Brae").marine == 18
    war = retreat_war("Brae-Alba-Cull-Dun")
    assert war.fight("Alba orbit", "Brae orbit", hits=(26, 7)).outcome == "won"


@pytest.mark.parametrize(
    ("holders", "ends_at"),
    [
        ("0011", "Cull orbit"),
        ("0001", None),  # it would halt at Cull
        ("0111", "Cull orbit"),
        ("0121", "Brae"),
    ],
)
def test_w3_a_retreat_keeps_to_w2s_halts(holders, ends_at):
    units = {"Alba orbit": fleet(26), (1, "Brae orbit"): fleet(26)}
    rules = "retreat_percent = 50\nrange = 2"
    war = war_with(rules, "Alba-Brae-Cull-Dun", holders=holders, units=units)
    battle = war.fight("Alba orbit", "Brae orbit", hits=(8, 7))
    assert battle.outcome == ("retreated" if ends_at else "held")
    assert war.unit(1, side=1).place == war.place(ends_at or "Brae orbit")


@pytest.mark.parametrize(("lanes", "outcome"), [(1, "held"), (2, "retreated")])
def test_w3_a_retreat_keeps_to_w2s_range(lanes, outcome):
    units = {"Alba orbit": fleet(26), (1, "Alba-Brae"): fleet(26), (2, "Brae orbit"): fleet(2)}
    rules = f"retreat_percent = 50\nrange = {lanes}"
    war = war_with(rules, "Alba-Brae-Cull", holders="021", teams="ABB", units=units)
    battle = war.fight("Alba orbit", "Alba-Brae", "aggressive", "cautious", hits=(8, 0))
    assert battle.outcome == outcome


def test_w3_a_retreat_ends_a_blockade():
    war = retreat_war()
    war.end_turns()
    war.give(Blockade(war.place("Brae")))
    war.end_turns()
    war.fight("Alba orbit", "Brae orbit", "cautious", "aggressive", hits=(20, 2))
    assert not war.planet("Brae").blockaded


# W4


def test_w4_a_token_cannot_blockade_and_a_blockade_that_shrinks_to_one_ends():
    war = war_with("least_force = 6", units={(0, "Brae orbit"): fleet(5), "Alba": fleet(2)})
    war.refuses(Blockade(1), "takes 6 power, and this fleet has 5")
    war.give(move(war, "Alba", "Brae orbit"))
    war.give(Blockade(1))
    war.give(Move((2,), war.place("Alba")))
    assert not war.planet("Brae").blockaded


def test_w4_a_blockade_ends_when_its_fleet_is_divested_to_a_token():
    war = war_with("least_force = 6", units={(0, "Brae orbit"): fleet(13)})
    war.give(Blockade(1))
    war.give(Divest((1,), "arms"))
    assert war.planet("Brae").blockaded
    war.give(Divest((1,), "machines"))
    assert war.powers("Brae orbit") == [5] and not war.planet("Brae").blockaded


def test_w4_a_token_cuts_no_supply_and_covers_no_planet():
    units = {"Alba orbit": fleet(13), (1, "Alba-Brae"): fleet(5), "Brae": fleet(5)}
    war = war_with("least_force = 6", units=units)
    assert not war.state.board.closed_lanes(0)
    war.give(Raid((1,)), 2)
    assert war.state.question.planets == (war.place("Brae"),)


def test_w4_a_token_cannot_raid_where_raiders_are_spent():
    units = {"Alba orbit": fleet(5)}
    war_with("least_force = 6", units=units).give(Raid((1,)))
    war_with("least_force = 6\nraiders_spent = true", units=units).refuses(Raid((1,)), "takes 6")


def test_w4_a_real_force_covers_its_planet():
    war = war_with("least_force = 6", units={"Alba orbit": fleet(13), "Brae": fleet(6)})
    war.refuses(Raid((1,)), "No planet within reach")


def test_w4_a_token_holds_no_flashpoint():
    rules = f"{FLASHPOINTS}\nleast_force = 6"
    war = war_with(rules, flashpoints=["Alba"], units={"Alba orbit": fleet(5)})
    war.end_turns(2)
    assert not war.state.scoreboard.points


# W5


def test_w5_a_garrison_starves_as_its_blockaders_turn_opens_and_does_not_heal():
    units = {(0, "Brae orbit"): fleet(39), "Brae": [guard(13), guard(13)]}
    war = war_with("siege_percent = 25", units=units)
    war.give(Blockade(1))
    war.end_turns()
    assert war.bars("Brae").guard == 26
    war.end_turns(2)
    assert war.last(Starved) == Starved(0, 1, 9)
    assert war.bars("Brae").guard == 17


# W6


def test_w6_a_planet_levies_only_so_many_in_a_turn():
    war = war_with("manpower = { levies = 2 }")
    war.refuses(Levy(0, 3), "from 1 to 2")
    war.give(Levy(0))
    war.give(Levy(0))
    war.refuses(Levy(0), "all that it can")
    war.end_turns(2)
    war.give(Levy(0, 2))


def test_w6_a_levy_takes_only_the_fresh():
    war = war_with("manpower = { levies = 2 }", jobs={"Alba": {"metal": 3}})
    war.give(Levy(0, 2))
    war.end_turns(2)
    war.refuses(Levy(0, 2), "from 1 to 1")
    war.give(Levy(0))
    war.refuses(Levy(0), "nobody rested")


def test_w6_a_planet_that_rests_wins_back_the_jobs_that_it_lost():
    jobs = {"Brae": {"metal": 4, "arms": 1}}
    war = war_with("manpower = { rebuilds = 2 }", "Alba-Brae-Cull", holders="001", jobs=jobs)
    war.give(Levy(1, 8))
    war.end_turns(2)
    assert war.planet("Brae").drained == 3
    war.end_turns(2)
    assert (war.planet("Brae").drained, war.planet("Brae").jobs) == (1, {"metal": 3, "arms": 1})
    war.end_turns(2)
    assert (war.planet("Brae").fresh, war.planet("Brae").jobs) == (0, jobs["Brae"])


def garrisoned(guards=6, marines=(), people=10, **setup):
    """Brae has so many militia, who count against a limit of 6."""
    ruleset = parse_ruleset("units = { limited_from = 0, most_guards = 6 }")
    units = {"Brae": [*[guard()] * guards, *marines], "Alba": [guard()], **setup.pop("units", {})}
    jobs = {"Brae": {"metal": people}}
    return War("Alba-Brae-Cull", holders="001", ruleset=ruleset, units=units, jobs=jobs, **setup)


@pytest.mark.parametrize(("people", "most"), [(10, 6), (4, 4)])
def test_w6_a_planet_keeps_so_many_guards_militia_included_and_no_more_than_its_people(
    people, most
):
    war = garrisoned(most - 1, [marine()], people)
    war.give(Levy(1))
    for order in (Levy(1), Ferry(war.ids("Alba"), 1), Divest((most,), "starships")):
        war.refuses(order, f"Brae can keep only {most} guards")


def test_w6_a_full_planet_can_still_train_its_guards_and_raise_marines():
    war = garrisoned()
    war.give(Invest((1,), "arms"))
    war.give(Levy(1, 2, Goal(0, marine=True)))
    assert (war.bars("Brae").guard, war.bars("Brae").marine) == (13, 4)


def test_w6_a_planet_without_a_guard_limit_has_none_here_either():
    assert garrisoned(unlimited=["Brae"]).give(Levy(1, 5))


def test_w6_stranded_marines_all_fight_in_their_turn_of_grace_and_then_only_the_best_six():
    war = garrisoned(marines=fleet(104), units={(1, "Brae orbit"): fleet(39)})
    war.end_turns()
    war.give(Blockade(1))
    for defence in (116, 72):  # they waste by 1 in between
        assert war.bars("Brae") == Bars(0, defence, 0)
        assert preview(war.view(1), Attack((1, 2, 3), 1)).after.battle.powers == (39, defence)
        war.end_turns(2)


def test_w6_guards_over_the_limit_are_lost_with_the_planet():
    war = garrisoned(9, units={(1, "Brae orbit"): fleet(39)})
    war.end_turns()
    assert war.fight("Brae orbit", "Brae", hits=(12, 0)).powers == (39, 12)
    assert (war.planet("Brae").holder, war.units("Brae")) == (1, [])


@pytest.mark.parametrize(("most_jobs", "room"), [("", 3), ("most_jobs = { metal = 5 }", 5)])
def test_w6_mines_cannot_grow_unless_the_scenario_gives_them_room(most_jobs, room):
    scenario = load(duel(most_jobs), parse_ruleset("campaign.fixed_mines = true"))
    jobs = scenario.galaxy.worlds[0].most_jobs
    assert [jobs[job] for job in ("metal", "crystal", "organics", "arms")] == [room, 1, 1, 3]


def equipping(count=1, **setup):
    return War(
        ruleset=parse_ruleset("units.invests = 2"), units={"Alba": [guard()] * count}, **setup
    )


def test_u4_a_unit_may_take_two_resources_a_turn_and_saves_none_up():
    war = equipping()
    war.give(Invest((1,), "arms"))
    war.end_turns(2)
    assert war.unit(1) == guard(3, id=1)
    war.give(Invest((1,), "machines"))
    war.give(Invest((1,), "medicine"))
    war.refuses(Invest((1,), "starships"), "all that it can")
    assert war.unit(1).power == 8


def test_u4_giving_one_back_earns_no_third():
    war = equipping()
    for order in (Invest, Divest, Invest, Divest):
        war.give(order((1,), "arms"))
    war.refuses(Invest((1,), "arms"), "all that it can")


def test_u4_a_goal_shares_the_two_with_orders():
    war = equipping()
    war.give(Invest((1,), "medicine"))
    for _ in range(2):
        war.give(SetGoal((1,), Goal(4, marine=True)))
    assert war.unit(1).kit == ("starships", "medicine")
    war.end_turns(2)
    assert war.unit(1).kind == "advanced marine"


def test_u4_every_unit_with_a_goal_takes_one_before_any_takes_two():
    war = equipping(2, jobs={"Alba": {"arms": 2, "machines": 2, "metal": 3}})
    war.give(SetGoal((1, 2), Goal(4, marine=False)))
    assert [unit.rank for unit in war.units("Alba")] == [2, 1]


def test_v2_where_the_fresh_score_more_a_levy_costs_score():
    war = War(ruleset=parse_ruleset("score.fresh = 2"))
    before = war.view().scores[0]
    war.give(Levy(0, 3))
    assert war.view().scores[0] == before - 6


# W7


def test_w7_a_work_takes_steps_and_turns_and_then_adds_its_output():
    war = war_with(WORKS, "Alba-Brae-Cull", holders="001")
    war.give(Build(1, "yard"))
    assert war.planet("Brae").tapped == 3
    war.refuses(Build(0, "fort"), "builders are busy")
    war.end_turns(2)
    assert war.view().supply.region_at(1).workers["starships"] == 8
    war.end_turns(2)
    assert war.view().supply.region_at(1).workers["starships"] == 9
    war.refuses(Build(1, "fort"), "room for one work")
    war.refuses(Build(0, "palace"), "no such work")


def test_w7_there_are_none_in_classic():
    War().refuses(Build(0, "fortress"), "no such work")


def test_w7_a_blockade_stops_the_building_and_a_capture_ends_it():
    war = war_with(WORKS, "Alba-Brae-Cull", holders="001", units={(1, "Brae orbit"): fleet(13)})
    war.give(Build(1, "fort"))
    war.end_turns()
    war.give(Blockade(1))
    war.end_turns(2)
    assert war.planet("Brae").site.turns == 1
    war.give(Attack((1,), 1))
    assert war.planet("Brae").any_work is None


def test_w7_a_work_that_a_blockade_has_halted_leaves_the_builders_free():
    war = war_with(WORKS, "Alba-Brae-Cull", holders="001", units={(1, "Brae orbit"): fleet(13)})
    war.give(Build(1, "yard"))
    war.end_turns()
    war.give(Blockade(1))
    war.end_turns()
    war.give(Build(0, "fort"))
    assert war.planet("Alba").site and war.planet("Brae").site


def test_w7_a_fortress_helps_its_holder_on_and_above_the_planet():
    units = {"Alba orbit": fleet(20), "Brae orbit": fleet(20)}
    war = war_with(WORKS, units=units, works={"Brae": "fort"})
    battle = war.fight("Alba orbit", "Brae orbit")
    assert [each.dice for each in battle.revealed] == [20, 30]


def test_w7_raids_neither_hit_a_fortress_nor_pass_it():
    rules = f"range = 2\nraid_range = 1\n{WORKS}"
    war = war_with(rules, LINE, units={"Dun orbit": fleet(13)}, works={"Fife": "fort"})
    war.give(Raid((1,)), 3)
    assert war.state.question.planets == (war.place("Esk"),)


def test_w7_marines_heal_faster_at_a_yard():
    wounded = marine(3, kit=("arms", "machines", "medicine", "electronics"))
    war = war_with(WORKS, units={"Alba orbit": [wounded]}, works={"Alba": "yard"})
    war.end_turns(2)
    assert war.powers("Alba orbit") == [8]


def test_w7_enough_steps_at_once_wreck_a_yard_and_the_advice_goes_for_that():
    for steps, left in ((4, "Yard"), (5, None)):
        war = war_with(WORKS, LINE, units={"Dun orbit": fleet(13)}, works={"Holm": "yard"})
        war.give(Raid((1,)), steps)
        if left:
            war.give(PlaceSteps(((war.place("Holm"), steps),)))
        war.finish()
        assert (war.planet("Holm").work and "Yard") == left
