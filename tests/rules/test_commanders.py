"""Section C."""

import pytest
from msgspec.structs import replace

from nineTox.rules.events.command import Commanded
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.agency import AtCommander
from nineTox.rules.model.army import Gift
from nineTox.rules.model.orders import (
    Adopt,
    Attack,
    Blockade,
    Council,
    Direct,
    Disband,
    DropBriefing,
    GivePoints,
    Improvise,
    Operate,
    Seal,
    Transfer,
)
from nineTox.rules.model.questions import AskPoints
from nineTox.rules.model.terms import EQUIPMENT
from tests.kit import CLASSIC, War, commander, fleet, guard, marine
from tests.rules.worked_battles import A, C, O

LINE = "Alba-Brae-Cull-Dun"


def invading(*commanders, home=(), attackers=None, **setup):
    """Side 0 invades Dun, three lanes from the units at `home`, which are numbered last."""
    attackers = attackers or [marine(5) for _ in range(6)]
    units = {(0, "Dun orbit"): attackers, "Alba": home, "Dun": [guard(13), guard(13)]}
    return War(LINE, units=units, commanders={0: commanders}, **setup)


def attack(war):
    war.give(Attack(war.ids("Dun orbit"), war.place("Dun")))
    return war


def revealed_side(war, role=0):
    return (war.state.battle or war.state.history[-1]).revealed[role]


def test_c1_a_commander_transfers_once_a_turn_within_the_region():
    units = {"Alba": [guard(), guard()], "Brae": [guard()], (1, "Alba-Brae"): [marine()]}
    war = War(LINE, units=units, commanders={0: [commander()]})
    war.refuses(Transfer(0, 3), "outside the network")
    war.give(Transfer(0, 2))
    war.refuses(Transfer(0, 1), "already transferred")
    war.end_turns(2)
    assert war.give(Transfer(0, 1))


def test_c1_a_lost_units_commander_joins_another_or_dies_and_a_junior_follows():
    chief = commander(doctrine="mirror", headstrong=True)
    units = {"Alba": [guard(), guard(3)], "Brae": [guard(), guard(8)]}
    war = War(LINE, units=units, commanders={0: [chief]})
    war.give(Disband((1,)))
    assert war.view().army.commanders[0].unit == 2
    war.give(Disband((2,)))
    war.end_turns(2)
    assert war.view(None).officers == ()
    war.end_turns(2)
    junior = war.view().army.commanders[0]
    assert junior == commander(junior.name, 4, "mirror", brains=1, clout=1, reaction=1, strategy=1)


@pytest.mark.parametrize(
    ("doctrine", "picks"),
    [
        ("hammer", [A, A, A, A]),
        ("wheel", [A, C, O, A]),
        ("riposte", [C, A, A, O]),
        ("scholar", [O, A, A, A]),
        ("mirror", [A, C, C, A]),
        ("gambler", [A, A, O, O]),
    ],
)
def test_c1_doctrines_can_be_learned_from_the_public_record(doctrine, picks):
    units = {(0, "Brae orbit"): [marine(13)], "Brae": [guard(13)]}
    war = War("Alba-Brae-Cull", holders="0n1", units=units, doctrines={"Brae": doctrine})
    seen = []
    for mine, hits in ((C, (0, 1)), (C, (1, 0)), (A, (0, 1)), (O, (0, 0))):
        seen.append(war.fight("Brae orbit", "Brae", mine, hits=hits).revealed[1].strategy)
        war.end_turns(2)
    assert seen == picks


@pytest.mark.parametrize(
    ("commanders", "leader", "dice"),
    [
        ([commander("Far", 7, brains=4, strategy=4), commander("Near", brains=0)], "Near", 2),
        ([commander("Less"), commander("More", brains=3)], "More", 5),
        ([commander("First"), commander("Second")], "First", 4),
        ([commander("Far", 7)], "Far", 1),
        ([commander("Far", 7, brains=1)], None, 0),
    ],
)
def test_c2_who_leads_and_with_how_many_dice(commanders, leader, dice):
    war = attack(invading(*commanders, home=[guard()]))
    war.seal(O, O)
    assert (revealed_side(war).leader, len(revealed_side(war).tactics)) == (leader, dice)


def test_c2_a_commander_outside_the_region_is_out_of_contact():
    units = {"Alba": [guard()], "Brae": [guard()], (1, "Brae orbit"): [marine()]}
    war = War(LINE, units=units, commanders={0: [commander(brains=4)]})
    war.end_turns()
    war.give(Blockade(1))
    assert war.fight("Brae orbit", "Brae").revealed[1].leader is None


@pytest.mark.parametrize(("net", "dice"), [(0, 50), (3, 53), (-2, 48), (8, 56), (-8, 44)])
def test_c3_tactics_shift_the_pool_up_to_twelve_percent_either_way(net, dice):
    war = attack(invading(commander(brains=4, strategy=4), attackers=fleet(50)))
    war.seal(O, O, net)
    assert revealed_side(war).dice == dice


def test_c4_one_command_action_between_upkeeps():
    war = invading(commander())
    war.give(Council(0, (1,)))
    war.refuses(Council(0, (1,)), "already acted")
    assert not attack(war).state.question.has_options
    war.refuses(Direct(0), "Direct Strategy needs")
    war.refuses(Improvise(), "Tactical Strategy needs")
    war.seal(O, O)
    war.end_turns(2)
    assert attack(war).state.question.directors == (0,)


def directed(hits, points, **setup):
    war = attack(invading(commander(clout=3), **setup))
    war.give(Direct(0), hits)
    assert (war.last(Commanded).dice, war.state.question) == (5, AskPoints(0, 2 * hits))
    war.give(GivePoints(points))
    return war


def test_c5_two_hits_with_all_four_points_on_one_unit():
    war = directed(2, ((1, 4),))
    assert dict(war.view().battle_secrets.points) == {1: 4, 2: -1, 3: -1}
    war.seal(O, O, 0, 0, 5)
    assert (revealed_side(war).dice, war.state.battle.losses) == (32, (4, 0))


def test_c5_three_hits_spread_as_two_two_and_two_come_before_percentages():
    war = directed(3, ((1, 2), (2, 2), (3, 2)))
    war.seal(A, A)
    assert (revealed_side(war).dice, revealed_side(war).free_soak) == (54, ())


def test_c5_points_beyond_two_need_others_to_pay_and_unspent_ones_are_lost():
    war = attack(invading(commander(), attackers=[marine(5), marine(1)]))
    war.give(Direct(0), 3)
    war.refuses(GivePoints(((1, 4),)), "too few")
    war.refuses(GivePoints(((1, 3), (2, 1))), "too few")
    war.refuses(GivePoints(((1, 7),)), "only 6 points")
    war.give(GivePoints(((1, 3),)))
    assert dict(war.view().battle_secrets.points) == {1: 3, 2: -1}


def test_c5_needs_a_commander_on_site_with_two_units():
    alone = attack(invading(commander(), attackers=[marine(13)]))
    afar = attack(invading(commander(unit=7, brains=4), home=[guard()]))
    assert alone.state.question.directors == afar.state.question.directors == ()


@pytest.mark.parametrize("hits", [1, 2, 3, 5])
@pytest.mark.parametrize("attackers", [[marine(1), marine(1)], fleet(40)])
def test_c5_the_good_answer_is_lawful_and_gains(hits, attackers):
    war = attack(invading(commander(), attackers=attackers))
    war.give(Direct(0), hits)
    war.give(good_answer(war.view(), war.state.question))
    assert sum(dict(war.view().battle_secrets.points).values()) >= 2


def improvised(war, manoeuvre):
    war.give(Improvise(), 9)
    war.give(Adopt(manoeuvre))
    return war


def test_c6_each_hit_turns_up_a_different_manoeuvre_of_the_arena():
    war = attack(invading(commander(reaction=1)))
    war.give(Improvise(), 3)
    offered = war.state.question.manoeuvres
    assert (war.last(Commanded).dice, len(set(offered))) == (3, 3)
    assert {CLASSIC.manoeuvres[key].arena for key in offered} == {"ground"}
    war.refuses(Adopt("fire_ships"), "did not turn up")
    war.give(Adopt(None))
    war.seal(O, O)
    assert revealed_side(war).manoeuvre is None


@pytest.mark.parametrize(
    ("unit", "drawn", "rolled", "dice"),
    [
        (1, 1, 35, 39),
        (1, 1, 36, 23),
        (1, 41, 75, 39),
        (1, 41, 76, 23),
        (7, 1, 20, 39),
        (7, 1, 21, 23),
    ],
)
def test_c6_the_best_case_comes_35_to_75_in_a_hundred_less_5_a_lane(unit, drawn, rolled, dice):
    war = improvised(attack(invading(commander(unit=unit), home=[guard()])), "night_drop")
    war.seal(O, O, draws=(drawn, rolled))
    assert revealed_side(war).dice == dice


def test_c6_a_manoeuvre_can_touch_the_enemy_the_soak_and_the_planet():
    def fought(manoeuvre):
        war = improvised(attack(invading(commander())), manoeuvre)
        war.seal(O, O, 0, 6, 6, draws=(1, 1))
        return revealed_side(war, 1).dice, war.state.battle.losses[0], war.state.battle.steps

    assert fought("break_the_dams") == (18, 6, 9)
    assert fought("shield_wall") == (26, 1, 3)


def test_c6_there_are_a_dozen_manoeuvres_and_each_has_a_price():
    manoeuvres = CLASSIC.manoeuvres.values()
    assert len({(each.best, each.worst, each.arena) for each in manoeuvres}) >= 12
    for worst in (each.worst for each in manoeuvres):
        assert min(worst.percent, worst.dice) < 0 or max(worst.enemy_percent, worst.harm) > 0


def briefed(units=(1, 2, 3, 4), manoeuvre="night_drop", rides=7, wait=2):
    war = invading(commander(unit=rides, brains=1), home=[guard()])
    war.give(Council(0, units), 16)
    war.give(Adopt(manoeuvre))
    war.end_turns(wait)
    return war


@pytest.mark.parametrize(("rolled", "dice"), [(50, 39), (51, 23)])
def test_c7_a_briefing_is_carried_out_once_with_no_leader_and_15_more_chance(rolled, dice):
    war = attack(briefed())
    war.seal(O, O, draws=(1, rolled))
    assert (revealed_side(war).leader, revealed_side(war).dice) == (None, dice)
    assert {unit.briefing for unit in war.units("Dun orbit")} == {None}


@pytest.mark.parametrize("setup", [{"wait": 0}, {"units": (1, 2, 3)}, {"manoeuvre": "fire_ships"}])
def test_c7_a_briefing_waits_for_its_turn_its_arena_and_a_majority(setup):
    war = attack(briefed(**setup))
    war.seal(O, O)
    assert (revealed_side(war).manoeuvre, war.unit(1).briefing) == (None, 0)


def test_c7_only_a_commander_on_site_drops_or_replaces_a_briefing():
    afar = briefed()
    afar.refuses(Council(0, (1,)), "on site")
    attack(afar).refuses(DropBriefing(), "on site")
    dropping = attack(briefed(rides=1))
    dropping.give(DropBriefing())
    replacing = improvised(attack(briefed(rides=1)), "tunnel_rats")
    assert (
        dropping.view().battle_secrets.manoeuvre,
        replacing.view().battle_secrets.manoeuvre,
    ) == (
        None,
        "tunnel_rats",
    )
    assert dropping.unit(1).briefing is replacing.unit(1).briefing is None


def test_c8_a_headstrong_commander_stays_put_and_picks_by_doctrine_until_won_over():
    war = invading(commander(doctrine="bulwark", headstrong=True), operations=True)
    war.refuses(Transfer(0, 2), "headstrong")
    war.give(Attack((1,), war.place("Dun")), draws=[1])
    war.refuses(Seal(A), "headstrong leader will only be cautious")
    war.seal(C, O)
    war.give(Operate("take_charge", AtCommander(0, 0)), 3)
    war.give(Transfer(0, 2))
    war.give(Attack((2,), war.place("Dun")), draws=[1])
    assert (war.state.question.strategies, war.state.question.counsel) == ((A, C, O), C)


def test_c8_a_forced_strategy_overrules_a_headstrong_commander():
    chief = commander(doctrine="hammer", headstrong=True)
    war = War(units={"Alba": [marine()], (1, "Alba-Brae"): [marine()]}, commanders={1: [chief]})
    assert war.fight("Alba", "Alba-Brae", O, C).revealed[1].strategy == C


def gifted(gift, unit=1):
    return replace(commander(unit=unit), gift=gift)


def lines_of(battle):
    return {line.label: line.percent for line in battle.revealed[0].lines}


@pytest.mark.parametrize(
    ("gift", "percent"),
    [
        (Gift("Knack", 20), 20),
        (Gift("Knack", 20, strategy=O, against=O, posture="invading"), 20),
        (Gift("Knack", 20, strategy=A), None),
        (Gift("Knack", 20, posture="space"), None),
    ],
)
def test_c9_a_leaders_gift_adds_its_percentage_where_its_conditions_hold(gift, percent):
    units = {"Brae orbit": fleet(26), "Cull": [guard(13), guard(13)]}
    war = War(LINE, units=units, commanders={0: [gifted(gift)]})
    assert lines_of(war.fight("Brae orbit", "Cull")).get("Knack") == percent


def test_c9_a_gift_of_soak_cancels_hits_and_the_forecast_counts_the_enemys():
    units = {"Brae orbit": fleet(26), "Cull": [guard(13), guard(13)]}
    war = War(LINE, units=units, commanders={1: [gifted(Gift("Dugouts", soak=3))]})
    war.give(Attack((1, 2), war.place("Cull")))
    assert engagement(war.view()).lineups[1].free_soak == 3
    war.seal(O, O, 10, 0, 0)
    assert war.state.battle.losses == (0, 7)


@pytest.mark.parametrize(("reach", "dice"), [(0, 1), (1, 2), (5, 4)])
def test_c9_a_gift_of_reach_makes_so_many_lanes_free(reach, dice):
    units = {
        "Cull orbit": fleet(26),
        "Alba": [guard()],
        "Dun": [guard(13)],
    }  # they invade from three lanes off
    war = War(
        LINE, holders="0001", units=units, commanders={0: [gifted(Gift("Relay", reach=reach), 3)]}
    )
    assert len(war.fight("Cull orbit", "Dun").revealed[0].tactics) == dice


def test_c9_a_gift_of_healing_mends_only_the_commanders_own_place():
    units = {"Alba": [marine(5, EQUIPMENT)] * 2, "Brae": [marine(5, EQUIPMENT)]}
    war = War(LINE, units=units, commanders={0: [gifted(Gift("Surgeons", heal=3))]})
    war.end_turns(2)
    assert (war.powers("Alba"), war.powers("Brae")) == ([10, 10], [7])


def test_c9_a_wary_commander_needs_more_hits_to_kill_and_a_junior_has_no_gift():
    units = {"Alba": [guard()], "Brae": [guard()]}
    war = War(units=units, commanders={1: [gifted(Gift("Doubles", wariness=2))]}, operations=True)
    war.give(Operate("assassination", AtCommander(1, 0)), 7)
    assert war.view().officers[0].gift.name == "Doubles"
    war.end_turns(2)
    war.give(Operate("assassination", AtCommander(1, 0)), 8)
    war.end_turns(3)
    assert [each.gift for each in war.view().officers] == [None]


def test_c2_everybody_knows_who_leads_as_a_battle_opens():
    units = {"Brae orbit": fleet(26), "Cull": [guard(13)], "Dun": [guard()]}
    war = War(LINE, units=units, commanders={1: [commander("Hale", 2)]})
    war.give(Attack((1, 2), war.place("Cull")))
    assert [each and each.name for each in war.view(None).leaders] == [None, "Hale"]
