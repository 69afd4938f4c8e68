"""Sections K and R."""

import pytest
from msgspec.structs import replace

from nineTox.rules.events.combat import BrokeThrough, RaidRolled
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import (
    Attack,
    Blockade,
    Invest,
    Move,
    PlaceSteps,
    Raid,
    Strike,
    TakeLosses,
)
from nineTox.rules.model.questions import AskLosses, AskSteps, AskStrike
from tests.kit import CLASSIC, War, fleet, guard, marine
from tests.rules.worked_battles import A, C, O


def struck(units, hits=(16, 15), power=30, lanes="Alba-Brae-Khil-Dun", holders="0111"):
    """Strike groups attack an armada of 40 above Brae."""
    war = War(
        lanes, holders=holders, units={"Alba orbit": fleet(power), "Brae orbit": fleet(40)} | units
    )
    war.give(Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
    war.seal(O, A, *hits)
    return war


def strike(war, targets, run=()):
    sent = tuple((war.place(name), hits) for name, hits in targets.items())
    return Strike(tuple(map(war.place, run)), sent)


def until_steps(war):
    while isinstance(question := war.state.question, AskLosses):
        war.give(good_answer(war.view(question.side), question))
    return war.state.question


def test_k1_to_k4_a_picket_above_khil():
    war = struck({"Khil orbit": [marine(2)]})
    war.give(strike(war, {"Khil orbit": 2}), 1)
    question = until_steps(war)
    assert (war.state.history[-1].losses, war.units("Khil orbit")) == ((16, 14), [])
    assert question == AskSteps(0, "strike", 4, (war.place("Khil"), war.place("Dun")))
    war.give(PlaceSteps(((war.place("Khil"), 4),)))
    assert war.planet("Khil").tapped == 4


def test_k1_to_k4_a_picket_behind_an_interdictor():
    war = struck({"Khil orbit": [marine(2)], "Brae-Khil": [marine(10)]})
    war.give(strike(war, {"Khil orbit": 2, "Brae-Khil": 4}, run=["Brae-Khil"]), 1, 6)
    question = until_steps(war)
    battle = war.state.history[-1]
    assert [(each.dice, each.cancelled, each.loss) for each in battle.sweep.skirmishes] == [
        (2, 0, 2),
        (13, 3, 1),
    ]
    assert (battle.losses, war.powers("Brae-Khil"), question.steps) == ((19, 10), [9], 3)


def test_k1_an_interdictor_can_be_hit_but_shields_what_is_behind_it_unless_run():
    war = struck({"Dun": [marine(2)], "Brae-Khil": [marine(3)], "Khil-Dun": [marine(3)]})
    war.refuses(strike(war, {"Dun": 1}), "within reach")
    war.refuses(strike(war, {"Dun": 1}, run=["Brae-Khil"]), "within reach")
    war.refuses(strike(war, {}, run=["Khil-Dun"]), "cannot get to")
    war.refuses(strike(war, {}, run=["Alba-Brae"]), "has closed")
    war.refuses(strike(war, {"Brae-Khil": 17}), "only 16 hits")
    war.give(strike(war, {"Brae-Khil": 9}))
    assert (war.state.battle.losses[1], war.units("Brae-Khil")) == (7, [])


def test_k1_a_third_side_closes_a_lane_and_guards_are_no_target():
    war = struck(
        {"Khil": [guard(5)], "Dun": [marine()], (2, "Khil-Dun"): [marine()]},
        lanes="Alba-Brae-Khil-Dun-Eld",
        holders="01112",
    )
    assert until_steps(war).planets == (war.place("Khil"),)


def test_k1_defending_strike_groups_strike_too_but_only_in_space():
    def question(target):
        war = War(units={"Alba": [marine()], "Alba orbit": fleet(20), target: fleet(20)})
        war.give(Attack(war.ids("Alba orbit"), war.place(target)))
        war.seal(A, O, 5, 5)
        return war.state.question

    assert question("Brae orbit") == AskStrike(1, 5, (), ((0, 2),))
    assert isinstance(question("Brae"), AskLosses)


def test_k2_an_interdictor_that_is_only_run_fires_once_and_still_heals():
    war = struck({"Brae-Khil": [marine(10)]})
    war.give(strike(war, {}, run=["Brae-Khil"]), 6)
    assert (war.state.battle.losses, war.units("Brae-Khil")[0].bloodied) == ((21, 16), False)


def test_k2_no_unit_of_the_main_battle_rolls_again():
    war = War(units={"Alba-Brae": fleet(26), "Brae orbit": fleet(20)})
    war.give(Attack((1,), war.place("Brae orbit")))
    war.seal(A, O, 0, 5)
    assert war.state.question.targets == ((war.place("Alba-Brae"), 13),)


def test_k3_the_owner_spreads_distant_losses():
    war = struck({"Khil": [marine(3), marine(3), guard(3)]}, hits=(4, 0))
    war.give(strike(war, {"Khil": 4}))
    assert war.state.question == AskLosses(1, "strike", war.place("Khil"), (5, 6), 4)
    war.give(TakeLosses(((5, 3), (6, 1))))
    assert war.powers("Khil") == [2, 3]


def test_k4_steps_are_optional_and_hold_even_if_the_strike_groups_died():
    war = struck({}, hits=(9, 10), power=10)
    assert (until_steps(war).steps, war.state.history[-1].outcome) == (2, "lost")
    war.refuses(PlaceSteps(((war.place("Brae"), 1),)), "has marines")
    war.refuses(PlaceSteps(((war.place("Dun"), 3),)), "2 damage")
    war.give(PlaceSteps(()))
    assert war.state.question is None


LINE = "Alba-Brae-Cull-Dun"


def test_r1_a_raid_reaches_any_distance_past_fleets_and_guards():
    war = War(
        LINE,
        holders="0111",
        units={"Alba": [marine(8)], "Brae orbit": fleet(40), "Dun": [guard(13)]},
    )
    war.give(Raid((1,)), 5)
    assert (war.last(RaidRolled).dice, war.state.question) == (8, AskSteps(0, "raid", 5, (2, 3)))
    war.refuses(PlaceSteps(((2, 6),)), "5 damage")
    war.give(PlaceSteps(((2, 1), (3, 4))))
    assert (war.planet("Dun").tapped, war.ids("Alba orbit")) == (4, (1,))


def test_r1_landed_marines_protect_a_planet_unless_they_are_stranded():
    units = {"Alba": [marine()], "Brae": [marine()]}
    War(units=units).refuses(Raid((1,)), "No planet")
    assert War(units=units, jobs={"Brae": {"metal": 5}}).give(Raid((1,)))


def cut_off():
    """Side 0's second turn, in which it has just stranded the picket on Brae."""
    units = {"Alba": [marine(), marine(13), marine(5)], "Brae": [marine(), guard(13)]}
    war = War(
        LINE,
        holders="0111",
        capitals=["Alba", "Dun"],
        units=units | {"Cull": [marine()], "Dun": [marine()]},
    )
    war.end_turns(2)
    war.give(Move((1,), war.place("Brae orbit")))
    war.give(Blockade(1))
    assert war.bars("Brae").marine == 0
    return war


def test_r1_marines_protect_a_planet_until_the_end_of_the_turn_that_strands_them():
    war = cut_off()
    war.refuses(Raid((2,)), "No planet")
    war.end_turns(2)
    war.give(Raid((2,)), 1)
    assert war.state.question.planets == (1,)


def test_r1_they_protect_it_no_longer_once_they_are_destroyed():
    war = cut_off()
    war.give(Attack((3,), 1))
    war.seal(O, O, 2, 0)
    war.give(TakeLosses(((1, 2),)))
    war.give(Raid((2,)), 1)
    assert war.state.question.planets == (1,)


def test_r1_a_marine_that_was_stranded_all_along_gives_no_shelter():
    jobs = {"Brae": {"starships": 1, "metal": 5}}
    war = War(jobs=jobs, units={"Alba": [marine(), marine()], "Brae": [marine(), marine()]})
    war.end_turns(2)
    war.give(Attack((1,), 1))
    war.seal(O, O, 2, 0)
    war.give(TakeLosses(((1, 2),)))
    assert not war.planet("Brae").sheltered


def test_r1_a_raid_starts_from_an_orbit_without_a_blockade():
    war = War(LINE, units={(0, "Cull orbit"): [marine()], "Alba-Brae": [marine()]})
    war.give(Blockade(2))
    war.refuses(Raid((1,)), "blockade")
    war.refuses(Raid((2,)), "not from a lane")


def test_r1_botches_left_over_cancel_hits_in_the_turns_next_raid():
    war = War(units={"Alba": [marine(5) for _ in range(4)]})
    war.give(Raid((1,)), -2)
    war.give(Raid((2,)), 3)
    assert war.state.question.steps == 1
    war.finish()
    war.give(Raid((3,)), -2)
    war.end_turns(2)
    war.give(Raid((4,)), 3)
    assert war.state.question.steps == 3


def test_r1_a_ruleset_may_ask_for_more_hits_a_step():
    ruleset = replace(CLASSIC, raid=replace(CLASSIC.raid, hits_per_step=4))
    war = War(units={"Alba": [marine(13)]}, ruleset=ruleset)
    war.give(Raid((1,)), 11)
    assert war.state.question.steps == 2


def fenced(more=None):
    units = {"Alba orbit": [marine(13)], (1, "Brae-Cull"): [marine(5)], "Cull-Dun": [marine(3)]}
    war = War(LINE, units=units | (more or {}))
    return war, war.place("Brae-Cull"), war.place("Cull-Dun")


def test_r2_interdicted_lanes_limit_the_reach_and_are_passed_in_order():
    war, near, far = fenced()
    war.refuses(Raid((1,)), "No planet")
    war.refuses(Raid((1,), (Passage(far), Passage(near))), "next on the raiders' way")
    war.refuses(Raid((1,), (Passage(near), Passage(near))), "next on the raiders' way")
    war.give(Raid((1,), (Passage(near),)), 0, 1)
    assert war.state.question.planets == (2,)


def test_r2_breaking_through_takes_plain_fire_and_the_survivors_go_on():
    war, near, far = fenced()
    war.give(Raid((1,), (Passage(near), Passage(far))), 3, 2, 4)
    war.finish()
    assert [each.dice for each in war.events if isinstance(each, BrokeThrough)] == [5, 3]
    assert (war.last(RaidRolled).dice, war.powers("Alba orbit")) == (8, [8])


def test_r2_raiders_can_die_breaking_through():
    war, near, _ = fenced()
    war.give(Raid((1,), (Passage(near),)), 13)
    assert (war.state.raid, war.state.question, war.units("Alba orbit")) == (None, None, [])


def test_r2_a_won_fight_lets_the_raid_go_on_without_moving():
    war, near, _ = fenced()
    war.give(Raid((1,), (Passage(near, fight=True),)))
    war.seal(A, C, 5, 0, 2)
    assert (war.state.question.steps, war.ids("Alba orbit"), war.ids("Brae-Cull")) == (2, (1,), ())


@pytest.mark.parametrize(
    ("units", "stops"), [({}, "Brae orbit"), ({(1, "Brae orbit"): [marine()]}, "Alba orbit")]
)
def test_r2_a_failed_fight_calls_the_raid_off_and_commits(units, stops):
    war, near, _ = fenced(units)
    war.give(Raid((1,), (Passage(near, fight=True),)))
    war.seal(A, C)
    unit = war.unit(1)
    assert (unit.place, unit.committed, unit.raided, war.state.raid) == (
        war.place(stops),
        True,
        False,
        None,
    )


def test_r3_raiders_may_only_move_to_an_orbit_and_cross_a_lane_they_broke_through():
    war, near, _ = fenced()
    war.give(Raid((1,), (Passage(near),)))
    for order in (Raid((1,)), Attack((1,), near), Invest((1,), "arms")):
        war.refuses(order, "has raided")
    for place in ("Alba", "Alba-Brae"):
        war.refuses(Move((1,), war.place(place)), "only move to an orbit")
    war.refuses(Move((1,), war.place("Dun orbit")), "Cull–Dun lane")
    war.give(Move((1,), war.place("Cull orbit")))
    war.refuses(Blockade(2), "raiders")
    assert war.powers("Cull orbit") == [13]


def test_r3_raiders_cannot_join_a_blockade_and_force_their_fleets_strategy_for_a_turn():
    war = War(LINE, units={"Alba orbit": [marine(), marine()], (0, "Cull orbit"): [marine()]})
    war.give(Blockade(2))
    war.give(Raid((1,)))
    war.refuses(Move((1,), war.place("Cull orbit")), "no blockade")
    war.end_turns()
    assert war.bars("Alba orbit").forced == O
    war.end_turns()
    assert war.bars("Alba orbit").forced is None


def test_r3_only_raiders_who_were_fired_on_miss_their_healing():
    wounded = [marine(9), marine(9)]
    war = War(LINE, holders="0111", units={"Alba orbit": wounded, "Brae-Cull": [marine()]})
    war.give(Raid((1,)))
    war.give(Raid((2,), (Passage(war.place("Brae-Cull")),)))
    war.end_turns(2)
    assert war.powers("Alba orbit") == [11, 9]
