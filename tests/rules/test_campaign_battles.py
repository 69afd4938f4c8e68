"""What the campaign makes of a battle (W3, W4, C6, C10, O4), with numbers of the tests' own."""

from itertools import product

import pytest

from nineTox.rules.events import witnessed
from nineTox.rules.events.campaign import Scored
from nineTox.rules.events.combat import BrokeThrough, RaidRolled
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import manoeuvre_cases
from nineTox.rules.knowledge.order_building import breakthrough_dice, raid_outlook
from nineTox.rules.model.agency import AtCommander
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import (
    Adopt,
    Attack,
    Blockade,
    Council,
    DropBriefing,
    Improvise,
    Move,
    Operate,
    Raid,
    Seal,
    Soak,
    Strike,
)
from nineTox.rules.model.questions import AskLosses, AskSoak, AskStrike
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.sections.doctrines import free_picks
from nineTox.rules.sections.views import report_on
from nineTox.scenarios import parse_ruleset
from tests.kit import CAMPAIGN, CLASSIC, War, commander, fleet, guard, marine
from tests.rules.worked_battles import A, C, O

LINE = "Alba-Brae-Cull-Dun"
LIMITS = """
campaign.retreat_percent = 50
campaign.retreat_by_pick = { aggressive = 100, cautious = 25 }
campaign.attackers_retreat = true
campaign.presses_on = ["aggressive"]
campaign.range = 2
"""


def war_with(rules, units, lanes=LINE, **setup):
    return War(lanes, ruleset=parse_ruleset(rules), units=units, **setup)


def fleets(attackers=40, defenders=40, **more):
    return {"Alba orbit": fleet(attackers), (1, "Brae orbit"): fleet(defenders), **more}


def opened(war, origin="Alba orbit", target="Brae orbit"):
    war.give(Attack(war.ids(origin), war.place(target)))
    return war


def fought(war, attacking, defending, *hits):
    """The battle for Brae orbit, in which strike groups stay with it and nobody soaks."""
    opened(war).seal(attacking, defending, *hits)
    while isinstance(question := war.state.question, AskSoak | AskStrike):
        war.give(Soak(0) if isinstance(question, AskSoak) else Strike())
    war.finish()
    return war.state.history[-1]


# W3: the limit of each pick


@pytest.mark.parametrize(("rules", "sent"), [(LIMITS, 0), ("", 2)])
def test_w3_the_suggested_strike_keeps_the_hits_that_decide_who_falls_back(rules, sent):
    war = opened(war_with(rules, {"Alba": fleet(2), **fleets()}, "Alba-Brae"))
    war.seal(A, O, 9, 10)
    strike = good_answer(war.view(1), war.state.question)
    assert sum(hits for _, hits in strike.targets) == sent


@pytest.mark.parametrize(("armada_hits", "sent"), [(10, 6), (27, 0)])
def test_b6_the_suggested_strike_does_not_hand_the_armada_the_leftovers(armada_hits, sent):
    war = opened(war_with(LIMITS, {"Alba": fleet(6), **fleets()}, "Alba-Brae"))
    war.seal(A, O, armada_hits, 48)
    strike = good_answer(war.view(1), war.state.question)
    assert sum(hits for _, hits in strike.targets) == sent
    war.give(strike, *[6] * bool(sent))
    war.finish()
    assert war.state.history[-1].losses[0] == 40


@pytest.mark.parametrize(("pick", "lost"), [(C, 10), (O, 20), (A, 40)])
def test_w3_each_pick_has_its_own_limit_for_either_side(pick, lost):
    assert fought(war_with(LIMITS, fleets()), A, pick, 50, 0).losses == (0, lost)
    assert fought(war_with(LIMITS, fleets()), pick, A, 0, 50).losses == (lost, 0)


@pytest.mark.parametrize(("power", "lost"), [(1, 1), (2, 1), (5, 2), (41, 11)])
def test_w3_a_limit_is_rounded_up(power, lost):
    assert fought(war_with(LIMITS, fleets(power)), C, A, 0, 30).losses == (lost, 0)


def test_w3_hits_past_the_attackers_limit_are_leftovers():
    assert fought(war_with(LIMITS, fleets()), C, A, 8, 13).losses == (10, 5)


def test_w3_attackers_at_their_limit_drive_nobody_off_whatever_they_dealt():
    war = war_with(LIMITS, fleets())
    battle = fought(war, C, O, 20, 10)
    assert (battle.losses, battle.outcome) == ((10, 20), "held")
    assert all(unit.committed for unit in war.units("Alba orbit"))
    assert fought(war_with(LIMITS, fleets()), C, O, 20, 9).outcome == "retreated"


def test_w3_defenders_at_their_limit_fall_back_though_they_dealt_more():
    battle = fought(war_with(LIMITS, fleets()), A, C, 10, 15)
    assert (battle.losses, battle.outcome) == ((15, 10), "retreated")


def test_w3_aggressive_defenders_never_fall_back():
    assert fought(war_with(LIMITS, fleets()), A, A, 39, 0).outcome == "held"


def test_w3_with_no_refuge_only_the_attackers_have_a_limit():
    war = opened(war_with(LIMITS, fleets(), holders="0001"))
    assert war.state.battle.limits == ({C: 10, O: 20}, {})


def test_w3_invaders_have_limits_and_a_garrison_has_none():
    units = {"Brae orbit": fleet(40), "Cull": [guard(13)] * 3}
    assert war_with(LIMITS, units).fight("Brae orbit", "Cull", O, O, (0, 35)).losses == (20, 0)
    battle = war_with(LIMITS, units).fight("Brae orbit", "Cull", O, O, (39, 20))
    assert (battle.losses, battle.outcome) == ((20, 39), "won")


def test_w3_nobody_has_a_limit_in_a_raids_battle():
    war = war_with(LIMITS, {"Brae orbit": fleet(40), (1, "Brae-Cull"): fleet(40)})
    war.give(Raid(war.ids("Brae orbit"), (Passage(war.place("Brae-Cull"), fight=True),)))
    war.seal(O, C, 0, 40)
    war.finish()
    assert war.state.history[-1].outcome == "lost"


def test_w3_a_retreat_percent_of_0_switches_every_limit_off():
    assert opened(war_with(LIMITS.replace("= 50", "= 0"), fleets())).state.battle.limits is None


# W3: pressing on


@pytest.mark.parametrize(("pick", "committed"), [(A, False), (C, True), (O, True)])
def test_w3_only_an_aggressive_attacker_presses_on(pick, committed):
    war = war_with(LIMITS, fleets())
    assert fought(war, pick, O, 8, 0).outcome == "retreated"
    assert {unit.committed for unit in war.units("Brae orbit")} == {committed}


def test_w3_an_aggressive_attacker_who_is_held_is_committed():
    war = war_with(LIMITS, fleets())
    assert fought(war, A, O, 5, 5).outcome == "held"
    assert all(unit.committed for unit in war.units("Alba orbit"))


def test_w3_a_pursuit_ends_with_the_pursuers_range():
    war = war_with(LIMITS, fleets(), holders="0011")
    fought(war, A, C, 9, 0)
    assert war.fight("Brae orbit", "Cull orbit", A, C, (9, 0)).outcome == "retreated"
    war.refuses(Attack(war.ids("Cull orbit"), war.place("Dun orbit")), "out of range")
    war.give(Attack(war.ids("Cull orbit"), war.place("Cull")))
    assert war.planet("Cull").holder == 0


def test_w3_a_pursuit_halts_at_an_enemy_planet():
    war = war_with(LIMITS, fleets(), holders="0111")
    fought(war, A, C, 9, 0)
    war.refuses(Attack(war.ids("Brae orbit"), war.place("Cull orbit")), "stops for the turn")
    war.give(Blockade(war.place("Brae")))


# W3: whole units

WHOLE = "campaign.ships_lost = true"
MIXED = [marine(5), marine(13), marine(8), marine(13)]


@pytest.mark.parametrize(("mine", "theirs"), list(product(STRATEGIES, repeat=2)))
def test_w3_only_the_out_guessed_side_loses_whole_units(mine, theirs):
    war = war_with(WHOLE, {"Alba orbit": MIXED, (1, "Brae orbit"): MIXED})
    fought(war, mine, theirs, 15, 15)
    beaten = {(A, O), (C, A), (O, C)}
    for place, picks in (("Alba orbit", (mine, theirs)), ("Brae orbit", (theirs, mine))):
        assert len(war.units(place)) == (3 if picks in beaten else 4)


def test_w3_the_strongest_and_oldest_die_first_and_nobody_is_asked():
    war = war_with(WHOLE, fleets() | {"Alba orbit": MIXED})
    opened(war).seal(A, O, 0, 15)
    assert not isinstance(war.state.question, AskLosses)
    assert [(unit.id, unit.power) for unit in war.units("Alba orbit")] == [(1, 5), (3, 8), (4, 11)]


def test_w3_a_commander_on_a_lost_ship_moves_to_the_strongest_that_is_left():
    war = war_with(WHOLE, fleets() | {"Alba orbit": MIXED}, commanders={0: [commander(unit=2)]})
    fought(war, A, O, 0, 0, 26)
    assert war.state.armies[0].commanders[0].unit == 3


def test_w3_garrisons_lose_whole_units_too_even_a_neutrals():
    war = war_with(WHOLE, {"Alba orbit": fleet(26), "Brae": [guard(5), guard(8)]}, holders="0n11")
    war.fight("Alba orbit", "Brae", C, O, (9, 0))
    assert war.powers("Brae") == [4]


# W4: overrun

OVERRUN = f"{LIMITS}campaign.overrun = true"


@pytest.mark.parametrize(("powers", "forced"), [((50, 10), A), ((49, 10), None), ((10, 50), None)])
def test_w4_defenders_outnumbered_five_to_one_must_be_aggressive(powers, forced):
    assert opened(war_with(OVERRUN, fleets(*powers))).state.battle.forced == forced


@pytest.mark.parametrize(
    ("place", "setup"),
    [
        ("Alba-Brae", {}),  # which would have had to be cautious
        ("Brae orbit", {"commanders": {1: [commander(doctrine="bulwark", headstrong=True)]}}),
        ("Brae", {"holders": "0111"}),
    ],
)
def test_w4_an_overrun_comes_before_any_other_forced_pick(place, setup):
    war = war_with(OVERRUN, {"Alba orbit": fleet(52), (1, place): fleet(8)}, **setup)
    opened(war, target=place).give(Seal(O))
    war.refuses(Seal(C), "must be aggressive")
    war.give(Seal(A))
    war.finish()
    assert (free_picks(war.state.history, 0), free_picks(war.state.history, 1)) == ([O], [])


def test_w4_neutrals_are_overrun_whatever_their_doctrine():
    war = war_with(OVERRUN, {"Alba orbit": fleet(52), "Brae": [guard(8)]}, holders="0n11")
    assert war.fight("Alba orbit", "Brae").revealed[1].strategy == A


@pytest.mark.parametrize(("picket", "ranges"), [(10, False), (11, True)])
def test_w4_an_overrun_picket_is_no_way_to_hit_the_fleet_behind_it(picket, ranges):
    war = opened(war_with(OVERRUN, fleets(50, picket) | {"Cull orbit": fleet(39)}))
    war.seal(O, A, 40, 0)
    assert isinstance(war.state.question, AskStrike) == ranges


# W4: the most that rolls

MOST = "battle.most_engaged = 60"


@pytest.mark.parametrize(("power", "dice"), [(59, 89), (60, 90), (130, 90)])
def test_w4_only_so_much_power_rolls_and_percentages_are_of_that(power, dice):
    battle = fought(war_with(MOST, fleets(power, power)), A, A)
    assert [each.dice for each in battle.revealed] == [dice, dice]


def test_w4_a_trait_of_half_a_great_fleet_counts_for_half_of_what_rolls():
    units = fleets() | {"Alba orbit": fleet(60) + fleet(60, origin=1)}
    war = war_with(MOST, units, traits={0: [Trait("pilots", 20)]})
    assert fought(war, O, O).revealed[0].dice == 66


def test_w4_the_rest_still_counts_for_losses_and_limits():
    assert fought(war_with(LIMITS + MOST, fleets(130)), C, A, 0, 50).losses == (33, 0)


def test_w4_it_holds_for_return_fire_too():
    war = opened(war_with(MOST, fleets() | {"Cull orbit": fleet(130)}))
    war.seal(O, A, 10, 0)
    war.give(Strike((), ((war.place("Cull orbit"), 10),)))
    war.finish()
    assert war.state.history[-1].sweep.skirmishes[0].dice == 60
    war = war_with(MOST, {"Brae orbit": fleet(13), (1, "Brae-Cull"): fleet(130)})
    foreseen = breakthrough_dice(war.view(), war.place("Brae-Cull"))
    war.give(Raid((1,), (Passage(war.place("Brae-Cull")),)))
    assert war.last(BrokeThrough).dice == foreseen == 60


def test_w4_splitting_a_raid_gains_no_dice():
    war = war_with(MOST, {"Brae orbit": fleet(130)})
    for units, dice in (((1, 2, 3), 39), ((4, 5, 6), 21)):
        assert raid_outlook(war.view(), war.state.survivors(0, units), ()).dice == dice
        war.give(Raid(units))
        assert war.last(RaidRolled).dice == dice
    war.give(Move((1, 2, 3), war.place("Alba orbit")))
    war.refuses(Raid((7,)), "Only 60 power can raid from Brae orbit")
    war.end_turns(2)
    war.give(Raid(war.ids("Brae orbit")))
    assert war.last(RaidRolled).dice == 60


# W4: raiders

SPENT = """campaign.raiders_spent = true
campaign.flashpoints = { planets_each = 9, points = 10 }
"""


def test_w4_those_who_have_fought_cannot_raid_until_their_next_turn():
    war = war_with(SPENT, fleets(40, 5))
    assert fought(war, O, O, 9, 0).outcome == "won"
    war.refuses(Raid((1,)), "a raid takes the whole turn")
    war.end_turns(2)
    war.give(Raid((1,)))


def test_w4_a_token_cannot_raid():
    war = war_with(f"{SPENT}campaign.least_force = 10", {"Brae orbit": [marine(5), marine(5)]})
    war.refuses(Raid((1,)), "takes 10 power")
    war.give(Raid((1, 2)))


def test_w4_being_attacked_costs_nobody_the_next_turns_raid():
    war = war_with(SPENT, {"Brae orbit": fleet(26), "Cull orbit": fleet(26)})
    war.fight("Brae orbit", "Cull orbit")
    war.end_turns()
    war.give(Raid((1,)))
    assert war.last(RaidRolled).side == 1


@pytest.mark.parametrize(("goes_to", "spent"), [(None, True), ("Alba orbit", False)])
def test_w4_a_fleet_with_a_raider_in_it_neither_covers_nor_scores(goes_to, spent):
    units = {"Brae orbit": fleet(39), "Dun orbit": fleet(13)}
    war = war_with(SPENT, units, flashpoints=["Brae"])
    war.give(Raid((1,)))
    if goes_to:
        war.give(Move((1,), war.place(goes_to)))
    war.end_turns()
    open_to_raid = raid_outlook(war.view(1), war.units("Dun orbit"), ()).planets
    assert (war.place("Brae") in open_to_raid) == spent
    war.end_turns()
    assert war.state.scoreboard.points == ({} if spent else {0: 10})
    war.end_turns(2)
    assert war.last(Scored).planets == (war.place("Brae"),)


# C6 and C7: manoeuvres that depend on a pick, and hunches

PLANS = """
command = { hunch_percent = 12, least_chance = 50, most_chance = 50, council_chance = 15 }
manoeuvres.fire_ships.best = { dice = 10, enemy_dice = -5, soak = 2, strategy = "cautious" }
manoeuvres.ghost_fleet.best = { enemy_percent = 0, dice = 10, against = "cautious" }
"""
LOW, NONE, HIGH = 1, 2, 3  # the draws for a hunch


def planned(key, hunch=NONE, strategy=2):
    """A battle in which the leader has adopted a manoeuvre."""
    war = opened(war_with(PLANS, fleets(), commanders={0: [commander(strategy=strategy)]}))
    keys = sorted(key for key, each in CLASSIC.manoeuvres.items() if each.arena == "space")
    war.give(Improvise(), 1, draws=(keys.index(key) + 1, *[hunch] * bool(strategy)))
    war.give(Adopt(key))
    return war


def shown(war, mine, theirs, rolled=1):
    war.seal(mine, theirs, draws=(1, rolled))
    war.finish()
    return war.state.history[-1].revealed


def test_c6_a_case_can_need_a_pick_of_ones_own():
    mine, theirs = shown(planned("fire_ships"), C, A)
    assert (mine.dice, mine.total_free_soak, theirs.dice) == (50, 2, 55)
    mine, theirs = shown(planned("fire_ships"), O, O)
    assert (mine.dice, mine.total_free_soak, theirs.dice) == (40, 0, 40)


@pytest.mark.parametrize(("theirs", "dice"), [(C, 50), (O, 40)])
def test_c6_or_one_of_the_enemys(theirs, dice):
    assert shown(planned("ghost_fleet"), O, theirs)[0].dice == dice


@pytest.mark.parametrize(
    ("hunch", "strategy", "chance"),
    [(LOW, 2, 26), (NONE, 2, 50), (HIGH, 2, 74), (HIGH, 4, 98), (HIGH, 0, 50)],
)
def test_c6_a_hunch_is_true_and_tells_more_for_each_point_of_strategy(hunch, strategy, chance):
    for rolled in (chance, chance + 1):
        war = planned("fire_ships", hunch, strategy)
        assert manoeuvre_cases(war.view())[0][0] == chance
        assert shown(war, O, O, rolled)[0].best_case == (rolled == chance)


def briefed(hunch):
    war = war_with(PLANS, fleets(), commanders={0: [commander()]})
    first = sorted(CLASSIC.manoeuvres).index("fire_ships") + 1
    war.give(Council(0, war.ids("Alba orbit")), 1, draws=(first, hunch))
    war.give(Adopt("fire_ships"))
    war.end_turns(2)
    return opened(war)


@pytest.mark.parametrize(("rolled", "best"), [(41, True), (42, False)])
def test_c7_a_briefing_keeps_its_hunch_until_the_battle(rolled, best):
    assert shown(briefed(LOW), O, O, rolled)[0].best_case == best


def test_c7_a_dropped_briefing_takes_its_hunch_with_it():
    war = briefed(HIGH)
    war.give(DropBriefing())
    assert war.view().battle_secrets.hunch == 0


@pytest.mark.parametrize("viewer", [1, None])
@pytest.mark.parametrize("plan", [briefed, lambda hunch: planned("fire_ships", hunch)])
def test_i2_nobody_else_can_tell_a_hunch_before_or_after(plan, viewer):
    wars = [plan(hunch) for hunch in (LOW, HIGH)]
    assert wars[0].view(0) != wars[1].view(0)
    assert wars[0].view(viewer) == wars[1].view(viewer)
    for war in wars:
        shown(war, O, O)
    assert witnessed(wars[0].events, viewer) == witnessed(wars[1].events, viewer)
    assert report_on(wars[0].state, 4) == report_on(wars[1].state, 4)


# O4: assassination


@pytest.mark.parametrize(("hits", "left", "officers"), [(5, [13, 9], 2), (6, [9], 1)])
def test_o4_an_assassin_destroys_the_unit_that_the_commander_rides_with(hits, left, officers):
    staff = {1: [commander("Okar"), commander("Rell")]}
    rules = "operations.assassination.kills_unit = true"
    war = war_with(rules, fleets(defenders=22), commanders=staff, operations=True)
    war.give(Operate("assassination", AtCommander(1, 0)), hits)
    assert (war.powers("Brae orbit"), len(war.view(None).officers)) == (left, officers)


def test_o4_a_blockade_ends_with_the_unit_that_kept_it():
    units = {(1, "Alba orbit"): fleet(13), "Alba": [guard()]}
    rules = "operations.assassination.kills_unit = true"
    war = war_with(rules, units, commanders={1: [commander()]}, operations=True)
    war.end_turns()
    war.give(Blockade(war.place("Alba")))
    war.end_turns()
    war.give(Operate("assassination", AtCommander(1, 0)), 6)
    assert not war.planet("Alba").blockaded


# C10: schools


def test_c10_everybody_knows_a_commanders_school_and_no_more():
    def seen(doctrine, rules=CAMPAIGN):
        staff = {0: [commander(doctrine=doctrine)]}
        return War(LINE, ruleset=rules, units=fleets(), commanders=staff).view(1)

    assert seen("hammer") == seen("jackal") != seen("wheel")
    assert seen("hammer", CLASSIC) == seen("wheel", CLASSIC)
    schools = [each.school for each in CAMPAIGN.doctrines.values()]
    assert None not in schools and min(map(schools.count, schools)) > 1
