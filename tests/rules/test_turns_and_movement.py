"""Sections T, M and V."""

import pytest

from nineTox.rules.model.agency import AtCommander, AtPlace
from nineTox.rules.model.orders import (
    Attack,
    Blockade,
    Concede,
    Disband,
    EndTurn,
    Ferry,
    Invest,
    Levy,
    Move,
    Operate,
    Raid,
    Retool,
    Seal,
    Soak,
)
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.terms import NEUTRAL
from tests.kit import War, commander, fleet, guard, marine

LINE = "Alba-Brae-Cull-Dun"


def test_t1_sides_take_turns_and_round_one_has_no_upkeep():
    war = War(units={"Brae": [guard(1)]})
    seen = []
    for _ in range(3):
        war.end_turns()
        seen.append((war.state.round, war.state.turn, war.unit(1, 1).power))
    assert seen == [(1, 1, 1), (2, 0, 1), (2, 1, 2)]


def test_t1_an_open_question_must_be_answered_first():
    war = War(units={"Alba": [marine()], "Brae": [guard()]})
    war.refuses(Seal("cautious"), "Nothing has been asked")
    war.give(Attack((1,), 1))
    war.refuses(EndTurn(), "does not answer")
    war.refuses(Soak(0), "does not answer")


def test_t2_a_failed_attack_commits_until_the_next_turn():
    war = War(LINE, units={"Alba": [marine(5)], (1, "Brae orbit"): [marine(5)]})
    war.fight("Alba", "Brae orbit")
    for order in (
        Move((1,), 0),
        Attack((1,), 5),
        Raid((1,)),
        Invest((1,), "medicine"),
        Disband((1,)),
    ):
        war.refuses(order, "is done")
    war.end_turns(2)
    assert war.give(Move((1,), 0))


def test_t2_a_winner_may_go_on():
    war = War(LINE, units={"Alba": [marine(13)], "Cull": [guard()], "Dun": [guard()]})
    war.fight("Alba", "Cull", hits=(2, 0))
    war.fight("Cull orbit", "Dun", hits=(2, 0))
    assert [planet.holder for planet in war.state.planets] == [0] * 4


@pytest.mark.parametrize(
    "order",
    [
        Attack((1,), 2),
        Raid((1,)),
        Blockade(2),
        Move((1,), 6),
        Move((1,), 9),
        Operate("assassination", AtCommander(1, 0)),
        Operate("sabotage", AtPlace(2)),
        Operate("demolition", AtPlace(0)),
        Operate("critical_location", AtPlace(2)),
    ],
)
def test_t3_the_truce_forbids_war_and_foreign_space(order):
    units = {"Alba": [marine()], "Dun": [guard()]}
    war = War(LINE, truce=2, operations=True, units=units, commanders={1: [commander()]})
    war.end_turns(2)
    war.refuses(order, "truce")


def test_t3_the_truce_allows_home_moves_and_spying_and_then_ends():
    war = War(LINE, truce=1, operations=True, units={"Alba": [marine()], "Dun": [guard()]})
    war.give(Move((1,), war.place("Alba-Brae")))
    war.give(Operate("reconnaissance", AtPlace(3)))
    war.give(Operate("espionage", AtPlace(3)))
    war.end_turns(2)
    assert war.give(Attack((1,), war.place("Cull")))


def test_m1_marines_move_any_distance_past_enemy_surfaces():
    war = War(LINE, holders="0110", units={"Alba": fleet(26), "Brae": [marine(13)]})
    war.give(Move((2,), war.place("Dun")))
    assert (war.ids("Alba"), war.ids("Dun")) == ((1,), (2,))


@pytest.mark.parametrize("post", ["Alba orbit", "Alba-Brae", "Brae orbit"])
def test_m1_an_enemy_fleet_stops_them_unless_there_is_a_way_round(post):
    units = {"Alba": [marine()], (1, post): [marine()]}
    War(LINE, units=units).refuses(Move((1,), 7), "bars the way")
    if post != "Alba orbit":
        assert War(LINE + "-Alba", units=units).give(Move((1,), 7))


def test_m1_marines_move_together_from_one_place():
    war = War(LINE, units={"Alba": [marine()], "Brae": [marine()]})
    war.refuses(Move((1, 2), 4), "one place")
    war.refuses(Move((1, 1), 4), "twice")
    war.refuses(Move((9,), 4), "no such unit")
    war.refuses(Move((1,), 99), "no such place")


@pytest.mark.parametrize(
    ("origin", "target"),
    [
        ("Alba orbit", "Alba-Brae"),
        ("Alba-Brae", "Brae orbit"),
        ("Alba orbit", "Brae orbit"),
        ("Alba", "Alba orbit"),
    ],
)
@pytest.mark.parametrize("hits", [1, 2])
def test_m2_attackers_take_the_place_of_a_destroyed_fleet_or_stay(origin, target, hits):
    war = War(LINE, units={origin: [marine(5)], (1, target): [marine(2)]})
    war.fight(origin, target, "cautious", "cautious", hits=(hits, 0))
    assert war.unit(1).place == war.place(target if hits == 2 else origin)


def test_m2_an_attack_on_a_distant_fleet_moves_up_to_it_first():
    war = War(LINE, units={"Alba": [marine(5)], "Dun orbit": [marine(5)]})
    assert war.fight("Alba", "Dun orbit").origin == war.place("Cull orbit") == war.unit(1).place


def test_m2_an_interdicted_lane_shields_the_orbit_behind_it():
    war = War(
        units={"Alba orbit": [marine()], (1, "Alba-Brae"): [marine()], "Brae orbit": [marine()]}
    )
    war.refuses(Attack((1,), war.place("Brae orbit")), "Alba–Brae lane bars the way")


def test_m3_every_unit_on_the_surface_defends_and_the_invaders_stay_in_orbit():
    war = War(units={"Alba": [marine(13)], "Brae": [guard(2), marine(3)]})
    assert war.fight("Alba", "Brae", hits=(5, 1)).powers == (13, 5)
    assert (war.planet("Brae").holder, war.powers("Brae orbit")) == (0, [12])


def test_m3_a_planet_does_not_fall_when_nobody_is_left():
    war = War(units={"Alba": [marine()], "Brae": [guard()]})
    assert war.fight("Alba", "Brae", hits=(2, 2)).outcome == "both_destroyed"
    assert war.planet("Brae").holder == 1


def test_m3_an_empty_planet_falls_without_a_roll_and_is_idle_until_the_next_turn():
    war = War(LINE, jobs={"Dun": {"crystal": 5}}, units={"Alba": [marine(), guard()]})
    war.give(Attack((1,), 3))
    assert (war.planet("Dun").holder, war.state.rolls, war.state.history) == (0, 0, ())
    war.give(Move((1,), 3))
    war.give(Ferry((2,), 3))
    for order in (Levy(3), Invest((2,), "arms"), Retool(3, "crystal", "arms")):
        war.refuses(order, "idle")
    before = war.view().supply.region_at(3).workers["crystal"]
    war.end_turns(2)
    assert war.view().supply.region_at(3).workers["crystal"] == before + 5


def test_m4_an_interdictor_must_be_cautious_only_when_attacked():
    war = War(units={"Alba": [marine(5)], (1, "Alba-Brae"): [marine(5)]})
    assert war.bars("Alba-Brae").forced == "cautious"
    war.give(Attack((1,), war.place("Alba-Brae")))
    war.give(Seal("aggressive"))
    war.refuses(Seal("opportunistic"), "must be cautious")
    war.give(Seal("cautious"))
    war.end_turns()
    assert war.fight("Alba-Brae", "Alba orbit", "aggressive", "aggressive").forced is None


def besieged():
    war = War(LINE, units={(0, "Cull orbit"): fleet(15), "Cull": [marine(13)], "Dun": fleet(26)})
    war.give(Blockade(2))
    return war


def test_m5_a_blockade_acts_at_once_despite_landed_marines_and_must_be_aggressive():
    war = besieged()
    assert (war.planet("Cull").blockaded, war.bars("Cull orbit").forced) == (True, "aggressive")
    assert war.view(1).supply.region_at(3).planets == (3,)


def test_m5_a_blockade_lasts_until_lifted_or_the_fleet_is_gone_or_the_planet_falls():
    lifted, left, fallen, beaten = (besieged() for _ in range(4))
    lifted.give(Blockade(2, lift=True))
    left.give(Move((1,), 0))
    assert left.planet("Cull").blockaded
    left.give(Move((2,), 0))
    fallen.fight("Cull orbit", "Cull", hits=(13, 0))
    beaten.end_turns()
    beaten.fight("Cull", "Cull orbit", "aggressive", "aggressive", hits=(15, 0))
    assert not any(war.planet("Cull").blockaded for war in (lifted, left, fallen, beaten))


def test_m5_a_wholly_committed_fleet_cannot_declare_one():
    war = War(units={"Alba": [marine(), marine()], "Brae": [guard(13)]})
    war.refuses(Blockade(1), "no fleet above")
    war.give(Attack((1,), 1))
    war.seal("cautious", "cautious")
    war.refuses(Blockade(1), "is done")
    war.give(Move((2,), war.place("Brae orbit")))
    war.give(Blockade(1))
    assert war.planet("Brae").blockaded


def test_v1_a_side_is_out_only_when_it_ends_its_own_turn_without_a_capital():
    war = War(LINE, units={"Alba": [marine()], "Dun": [guard()]})
    war.give(Attack((1,), 2))
    war.end_turns()
    assert war.state.ending is None
    war.end_turns()
    assert (war.state.ending.how, war.state.ending.winner) == ("conquest", 0)
    war.refuses(EndTurn(), "over")


def test_v1_any_sectors_capital_will_do():
    war = War(LINE, units={"Alba": [marine()], "Dun orbit": [marine()]})
    war.give(Attack((1,), 2))
    war.give(Move((1,), 2))
    war.end_turns()
    war.give(Attack((1,), 0))
    war.end_turns(3)
    assert war.state.out == ()


def test_v1_a_side_that_concedes_leaves_neutral_planets_and_the_rest_fight_on():
    war = War(LINE, holders="0112", units={(1, "Dun orbit"): [marine()], "Brae": [guard()]})
    war.end_turns()
    war.give(Blockade(3))
    war.give(Concede())
    assert [planet.holder for planet in war.state.planets] == [0, NEUTRAL, NEUTRAL, 2]
    assert (war.view().bars, war.planet("Dun").blockaded) == ({}, False)
    war.end_turns(2)
    war.give(Concede())
    assert (war.state.ending.how, war.state.ending.winner) == ("concession", 0)


def test_v2_the_score_leaves_out_a_planet_taken_in_the_last_round():
    jobs = {"Alba": {"starships": 1, "metal": 6}, "Cull": {"metal": 9}}
    war = War(LINE, rounds=1, jobs=jobs, units={"Alba": [marine()]})
    war.give(Attack((1,), 3))
    war.end_turns(2)
    assert war.state.ending == Ending("score", 0, (7 + 10 + 2 * 5 + 10, 9 + 5 + 10))


def test_v2_equal_scores_draw():
    war = War(rounds=2)
    war.end_turns(4)
    assert (war.state.ending.how, war.state.ending.winner) == ("score", None)
