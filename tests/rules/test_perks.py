"""Holding perks, edges in battle, upgrades, prizes, storms, and the works that support or pay."""

import pytest
from msgspec.structs import replace

from nineTox.play.host import Host
from nineTox.rules.engine import decide
from nineTox.rules.events.campaign import Scored
from nineTox.rules.events.perks import Earned, Offered, Salvaged, Shelled, StormsMoved
from nineTox.rules.knowledge.battles import seer_in
from nineTox.rules.knowledge.order_building import raid_outlook
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.knowledge.race import next_gain, offer_rounds, pay_due
from nineTox.rules.knowledge.threats import coming_shots
from nineTox.rules.model import referee as edits
from nineTox.rules.model.orders import (
    Act,
    Appoint,
    Attack,
    Blockade,
    Build,
    EndTurn,
    Ferry,
    Levy,
    Move,
    Raid,
    Seal,
    Upgrade,
)
from nineTox.rules.model.perks import Edge
from nineTox.rules.model.terms import NEUTRAL, Refusal
from nineTox.rules.sections.dice import SeededDice
from tests.kit import CLASSIC, fleet, guard, scenario_of
from tests.rules.perk_kit import PLAIN, holding, perk, rules_with, war_with

RED = {0: ("odd",)}
FLEET = {"A orbit": fleet(26)}
UPGRADES = [perk(name=f"U{number}", turn_bounty=number) for number in range(1, 9)]


def earned(war):
    return [(it.side, it.deed, it.points) for it in war.events if isinstance(it, Earned)]


def test_p1_numbers_add_up_before_they_are_limited_and_the_last_switch_wins():
    perks = perk(name="A", range=-5, halts=False), perk(name="B", range=6, halts=True)
    rules = rules_with(*perks).with_perks
    found = [rules(keys).campaign for keys in (("a",), ("a", "b"), ("b", "a"))]
    assert [(it.range, it.halts) for it in found] == [(1, False), (3, True), (3, False)]


def test_p1_a_perk_does_not_switch_on_a_rule_that_is_off():
    rules = rules_with(perk(range=1, most_engaged=10), base=CLASSIC)
    assert rules.with_perks(("odd",)) == rules


def test_p1_everybody_sees_each_sides_perks_and_a_view_has_its_own_rules():
    war = war_with([perk("faction", range=1)], held=RED)
    assert [war.view(side).ruleset.campaign.range for side in (0, 1, None)] == [3, 2, 2]
    board = war.view(1).board
    assert (board.faction_of(0), board.faction_of(1)) == ("Odd", None)
    assert (board.why(0, "range"), board.why(0, "heal")) == (" (Odd)", "")


@pytest.mark.parametrize(
    ("change", "orders", "reason"),
    [
        ({"range": -1}, [Move((1, 2), 6)], "flies 1 lane in a turn"),
        ({"raids": False}, [Raid((1, 2))], "You cannot raid"),
        ({"least_force": 20}, [Raid((1, 2))], "A raid takes 30 power"),
        ({"most_engaged": -37}, [Raid((1,)), Raid((2,))], "Only 13 power can raid .* in a turn"),
        ({"blockades": False}, [Move((1, 2), 6), Blockade(2)], "You cannot blockade"),
        ({"least_force": 20}, [Move((1, 2), 6), Blockade(2)], "A blockade takes 30 power"),
        ({"levies": -1}, [Levy(1), Levy(1)], "all that it can in one turn"),
        ({"most_guards": -7}, [Levy(1), Levy(1)], "B can keep only 1 guard"),
        ({"works_at_once": -1}, [Build(0, "guns")], "you can build 0 at a time"),
    ],
)
def test_p2_a_refusal_names_the_perk_and_so_does_its_preview(change, orders, reason):
    war = war_with([perk(**change)], "A-B-C-D", held=RED, units=FLEET)
    for order in orders[:-1]:
        war.give(order)
    war.refuses(orders[-1], rf"{reason} \(Odd\)")
    with pytest.raises(Refusal, match=rf"{reason} \(Odd\)"):
        preview(war.view(), orders[-1])


# Red holds A, its capital, and B. Each battle is where, who attacks, and Red's power against 26.
BATTLES = {
    "invades": ("C", 0, 39),
    "attacks abroad": ("C orbit", 0, 13),
    "attacks at home": ("B orbit", 0, 26),
    "holds the capital": ("A", 1, 13),
    "defends a lane": ("B-C", 1, 39),
}


def battle_for(edge, name, picks=("opportunistic", "opportunistic")):
    """Red's side of a battle, as it is revealed."""
    place, attacker, power = BATTLES[name]
    forces, origin = (fleet(power), fleet(26)), ("A orbit", "C orbit")[attacker]
    units = {(attacker, origin): forces[attacker], (1 - attacker, place): forces[1 - attacker]}
    odd = perk(edges=[edge], forced_picks=False, halts=False)
    scout = perk(name="Scout", halts=False)
    war = war_with([odd, scout], "A-B-C-D", held=RED | {1: ("scout",)}, units=units)
    war.end_turns(attacker)
    return war.fight(origin, place, *picks[:: 1 - 2 * attacker]).revealed[attacker]


@pytest.mark.parametrize(
    ("condition", "battles"),
    [
        ({}, set(BATTLES)),
        ({"posture": "invading"}, {"invades"}),
        ({"posture": "defending"}, {"holds the capital"}),
        ({"posture": "space"}, {"attacks abroad", "attacks at home", "defends a lane"}),
        ({"attacking": True}, {"invades", "attacks abroad", "attacks at home"}),
        ({"attacking": False}, {"holds the capital", "defends a lane"}),
        ({"where": "home"}, {"attacks at home", "holds the capital"}),
        ({"where": "capital"}, {"holds the capital"}),
        ({"where": "abroad"}, {"invades", "attacks abroad", "defends a lane"}),
        ({"outnumbered": True}, {"attacks abroad", "holds the capital"}),
        ({"outnumbered": False}, {"invades", "attacks at home", "defends a lane"}),
        ({"where": "abroad", "attacking": False}, {"defends a lane"}),
    ],
)
def test_p2_an_edge_counts_in_the_battles_that_meet_all_its_conditions(condition, battles):
    for name in BATTLES:
        revealed = battle_for(Edge(30, soak=4, **condition), name)
        percents = [line.percent for line in revealed.lines if line.label == "Odd"]
        expected = ([30], (("Odd", 4),)) if name in battles else ([], ())
        assert (percents, revealed.free_soak) == expected, name


@pytest.mark.parametrize(
    ("picks", "dice"),
    [(("aggressive", "aggressive"), 52), (("opportunistic", "opportunistic"), 26)],
)
@pytest.mark.parametrize("condition", ["strategy", "against"])
def test_p2_an_edges_percent_can_need_a_pick(condition, picks, dice):
    edge = Edge(50, **{condition: "aggressive"})
    assert battle_for(edge, "attacks at home", picks).dice == dice


@pytest.mark.parametrize(("holders", "seer"), [((0,), 0), ((1,), 1), ((0, 1), None), ((), None)])
def test_p2_sight_shows_the_enemys_pick_unless_both_have_it(holders, seer):
    held, units = dict.fromkeys(holders, ("odd",)), FLEET | {"B orbit": fleet(26)}
    war = war_with([perk(edges=[Edge(sight=True)])], "A-B", held=held, units=units)
    war.give(Attack((1, 2), war.place("B orbit")))
    assert seer_in(war.view(None)) == seer
    assert war.state.fighting.sighted == (seer is not None)
    war.give(Seal("cautious"))
    second = war.state.decider
    assert war.view(second).spied == ("cautious" if seer is not None else None)
    assert seer in (None, second)


def test_p2_salvage_mends_only_wounds_and_an_invasion_gives_neither_that_nor_a_kill_bounty():
    odd, units = perk(salvage_percent=100, kill_bounty=1), {"B orbit": fleet(13), "B": [guard(13)]}
    war = war_with([odd], "A-B-C", holders="011", held=RED, units=FLEET | units)
    war.fight("A orbit", "B orbit", "aggressive", "aggressive", hits=(13, 4))
    assert (war.last(Salvaged).power, war.powers("B orbit")) == (4, [13, 13])
    war.end_turns(2)
    war.fight("B orbit", "B", "aggressive", "aggressive", hits=(13, 4))
    assert (sum(war.powers("B orbit")), earned(war)) == (22, [(0, "kill", 13)])


def test_p2_no_more_militia_rise_than_the_planet_can_keep_and_they_tap_nobody():
    setup = {"holders": "011", "units": FLEET, "jobs": {"B": {"metal": 2}}, "capitals": "AC"}
    war = war_with([perk(rising=5)], "A-B-C", held=RED, **setup)
    war.give(Attack((1, 2), 1))
    assert (war.powers("B"), war.planet("B").fresh) == ([5, 5], 2)


def test_p2_a_bounty_adds_to_the_score_from_the_round_in_which_flashpoints_pay():
    war = war_with([perk(turn_bounty=5)], held=RED, truce=2)
    before, gains = war.view().scores[0], []
    for _ in range(4):
        war.end_turns(2)
        gains.append(war.view().scores[0] - before)
    assert gains == [0, 0, 5, 10]


def offers(war):
    return [(it.side, len(it.perks)) for it in war.events if isinstance(it, Offered)]


def test_p2_a_gun_destroys_whole_units_in_the_strongest_enemy_fleet_as_the_victim_could_foresee():
    units = {"A orbit": fleet(65), "B orbit": fleet(26), "C orbit": fleet(31), "C": fleet(52)}
    war = war_with([perk(gun=15)], "A-B-C", holders="011", held=RED, units=units)
    war.end_turns()
    ((foreseen, _),) = coming_shots(war.view(1))
    war.end_turns()
    assert war.last(Shelled) == foreseen == Shelled(0, 1, war.place("C orbit"), 15)
    assert sorted(war.powers("C orbit")) == [5, 11]


def test_p2_t3_a_gun_keeps_the_truce_and_ends_the_blockade_of_a_fleet_that_it_destroys():
    war = war_with([perk(gun=30)], "A-B", held=RED, units={"B orbit": fleet(26)}, truce=2)
    war.end_turns()
    assert not list(coming_shots(war.view(1)))
    war.end_turns(2)
    assert war.bars("B orbit").power == 26
    war = war_with([perk(gun=30)], "A-B", held=RED, units={(1, "A orbit"): fleet(26)})
    war.end_turns()
    war.give(Blockade(0))
    war.end_turns()
    assert war.last(Shelled).loss == 26 and not war.planet("A").blockaded


@pytest.mark.parametrize(("above", "paid"), [(0, [0]), (1, [1, 0])])
def test_p2_w1_an_outpost_pays_once_whoever_is_above_it_and_needs_no_fleet_to_stay(above, paid):
    units = {(above, "A orbit"): fleet(26)}
    war = war_with([perk(outposts=True)], "A-B", held=RED, units=units, flashpoints="A")
    war.end_turns(2)
    war.events.clear()
    assert next_gain(war.view(), 0).flashpoints == {0: 24} and not pay_due(war.view(), 0)
    war.end_turns(2)
    scored = [each for each in war.events if isinstance(each, Scored)]
    assert scored == [Scored(side, (0,), 24) for side in paid]


def test_p2_w7_instant_works_need_no_free_builder_and_leave_one_under_way_as_it_was():
    war = war_with([perk(instant_works=True)], "A-B-C-D", holders="0001", offers=RED)
    war.give(Build(0, "guns"))
    war.refuses(Build(1, "guns"), "builders are busy")
    for order in (Upgrade("odd"), Build(1, "guns"), Build(2, "fortress")):
        war.give(order)
    assert [war.planet(name).work is not None for name in "ABC"] == [False, True, True]


def test_p3_p4_a_prize_can_add_offers_to_the_usual_ones():
    perks = [*UPGRADES, perk("prize", "Books", extra_offers=True)]
    war = war_with(perks, "A-B", prizes={"A": "books"}, deal=("upgrades",), rounds=7)
    assert [offer_rounds(war.view(side)) for side in (0, 1, None)] == [[2, 3, 4, 5], [2, 4], [2, 4]]
    war.end_turns(12)
    assert [each.side for each in war.events if isinstance(each, Offered)] == [0, 1, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("banned", "offered"), [("blockades", {"loot", "fire"}), ("raids", {"toll", "siege"})]
)
def test_p3_a_side_is_offered_nothing_for_a_deed_that_it_cannot_do(banned, offered):
    perks = [perk(name="Loot", raid_bounty=1), perk(name="Fire", hits_per_step=-1)]
    perks += [perk(name="Toll", blockade_bounty=1), perk(name="Siege", siege_percent=1)]
    war = war_with([*perks, perk("faction", **{banned: False})], held=RED, deal=("upgrades",))
    war.end_turns(2)
    assert set(war.last(Offered).perks) == offered


def test_p2_a_perk_that_allows_a_deed_can_also_pay_for_it():
    base = replace(PLAIN, campaign=replace(PLAIN.campaign, raids=False))
    rules = rules_with(odd := perk(raids=True, raid_bounty=3), base=base)
    assert rules.is_changed_by(odd) and rules.with_perks(("odd",)).bounties.raid == 3


def test_p3_offers_come_in_their_rounds_and_are_longer_for_a_side_that_is_behind():
    war = war_with(
        UPGRADES, "A-B-C-D-E", holders="00011", deal=("upgrades",), jobs={"C": {"metal": 1}}
    )
    war.end_turns(5)
    assert offers(war) == [(0, 3), (1, 4)]
    war.end_turns(2)
    assert offers(war)[2:] == [(0, 3), (1, 4)]


def test_p3_a_side_is_behind_by_its_teams_score_and_a_tie_is_not_behind():
    war = war_with(UPGRADES, "A-B-C-D-E-F", holders="001233", teams="AABB", deal=("upgrades",))
    war.end_turns(7)
    assert offers(war) == [(side, 3) for side in range(4)]


def test_p3_a_war_that_does_not_ask_has_no_offers():
    war = war_with(UPGRADES)
    war.end_turns(4)
    assert offers(war) == []
    war.refuses(Upgrade("u1"), "No upgrade is on offer")


def test_p3_an_offer_has_nothing_that_is_held_useless_or_not_dealt():
    others = [perk(name="Idle", halts=True), perk(name="Spy", resolve=1), perk("prize", range=1)]
    others.append(perk(name="Kept", dealt=False, range=1))
    war = war_with([*UPGRADES[:2], *others], held={0: ("u1",)}, deal=("upgrades",))
    war.end_turns(2)
    assert war.last(Offered).perks == ("u2",)


def test_p3_an_offer_stays_open_until_one_is_taken_which_works_at_once():
    war = war_with([perk(range=1), *UPGRADES], offers={0: ("odd", "u1")})
    war.end_turns(2)
    war.refuses(Upgrade("u2"), "That upgrade is not on offer")
    war.give(Upgrade("odd"))
    assert war.view().ruleset.campaign.range == 3
    war.refuses(Upgrade("u1"), "No upgrade is on offer")


def test_p3_the_next_offer_replaces_one_that_is_open():
    war = war_with([perk(range=1, dealt=False), *UPGRADES], offers=RED, deal=("upgrades",))
    war.end_turns(2)
    assert war.state.variety.offers[0] == war.last(Offered).perks
    war.refuses(Upgrade("odd"), "not on offer")


def test_p3_offers_depend_on_the_seed_and_neither_use_nor_follow_the_dice():
    def offered(seed, rolls):
        state = replace(war_with(UPGRADES, deal=("upgrades",)).state, rolls=rolls)
        for _ in range(3):
            state = decide(state, EndTurn(), SeededDice(seed))[1]
        assert state.rolls == rolls
        return state.variety.offers

    assert offered(1, 0) == offered(1, 7) != offered(2, 0)
    assert offered(1, 0)[0] != offered(1, 0)[1]


def test_p3_undo_takes_back_the_pick_and_never_the_offer():
    scenario = holding(scenario_of(), deal=("upgrades",))
    with Host.start(scenario, rules_with(*UPGRADES), ["human"] * 2, 1) as host:
        host.give(EndTurn())
        host.give(EndTurn())
        before = host.view(0).variety
        host.give(Upgrade(before.offers[0][0]))
        host.undo()
        assert host.view(0).variety == before
        with pytest.raises(Refusal, match="nothing to undo"):
            host.undo()


def test_p3_an_upgrade_that_lowers_the_guard_limit_can_be_taken_and_the_rest_sit_out():
    war = war_with([perk(most_guards=-7)], "A-B", offers=RED, units={"A": [guard(13), guard(13)]})
    war.give(Upgrade("odd"))
    assert (war.bars("A").guard, war.powers("A")) == (13, [13, 13])


def test_p4_a_prize_is_lost_with_its_planet_and_serves_the_taker_from_its_next_turn():
    setup = {"holders": "011", "capitals": "AC", "units": FLEET, "prizes": {"B": "odd"}}
    war = war_with([perk("prize", range=1)], "A-B-C", **setup)

    def ranges():
        return [war.view(side).ruleset.campaign.range for side in (0, 1)]

    assert ranges() == [2, 3]
    war.give(Attack((1, 2), 1))
    war.end_turns()
    assert ranges() == [2, 2]
    war.end_turns()
    assert ranges() == [3, 2]


def test_p4_a_prize_does_not_serve_neutrals_or_an_ally_and_never_counts_twice():
    prizes = dict.fromkeys("ABE", "odd")
    setup = {"holders": "0012n", "teams": "AAB", "prizes": prizes, "held": RED}
    board = war_with([perk("prize", range=1)], "A-B-C-D-E", **setup).state.board
    assert [board.rules_of(side).campaign.range for side in (0, 1, 2, NEUTRAL)] == [3, 2, 2, 2]


def test_p5_a_twist_is_everybodys_from_the_first_turn_and_the_neutrals_too():
    war = war_with([perk("twist", most_engaged=-20, resolve=2)], operations=True)
    assert [rules.battle.most_engaged for rules in war.state.board.rulesets] == [30] * 3
    assert war.view().agency.resolve == PLAIN.agents.resolve + 2


def test_p5_a_storm_is_forecast_a_round_ahead_and_moves_on():
    war = war_with([perk("twist", storms=1)], "A-B-C-D")
    war.end_turns(6)
    first, second, third = (each for each in war.events if isinstance(each, StormsMoved))
    assert (first.lanes, second.lanes, third.lanes) == ((), first.coming, second.coming)
    assert len(second.lanes) == len(second.coming) == 1 and second.lanes != second.coming


def test_p5_moves_ferries_and_raids_stop_in_a_storm_even_for_a_side_that_never_halts():
    perks, units = [perk("twist", storms=1), perk(name="Bold", halts=False)], {"A": [guard()]}
    war = war_with(perks, "A-B-C", holders="001", held={0: ("bold",)}, units=FLEET | units)

    def raidable():
        return list(raid_outlook(war.view(), war.units("A orbit"), ()).planets)

    assert raidable() == [2]
    war.state = war.state.with_variety(storms=(war.place("A-B"),))
    assert raidable() == []
    war.refuses(Move((1, 2), war.place("B orbit")), r"stops for the turn in a storm \(Odd\)")
    war.refuses(Ferry((3,), 1), "storm")
    war.give(Move((1, 2), war.place("A-B")))
    war.refuses(Move((1, 2), war.place("B orbit")), "storm")
    war.end_turns(2)
    war.state = war.state.with_variety(storms=(war.place("A-B"),))
    war.give(Move((1, 2), war.place("B orbit")))


def refereed(*perks, **setup):
    war = war_with(perks, "A-B", **setup)
    war.give(Appoint(edits.Referee()))
    return war


def act(*edit):
    return Act(edits.SetPerk(*edit), "a whim")


def test_p1_x2_a_referee_grants_a_perk_and_takes_it_away():
    war = refereed(perk(range=1))
    assert war.give(act(1, "odd"))[0].deed == "Blue gained Odd."
    assert war.view(1).ruleset.campaign.range == 3
    war.refuses(act(1, "odd"), "would change nothing")
    assert war.give(act(1, "odd", False))[0].deed == "Blue lost Odd."
    assert war.view(1).ruleset.campaign.range == 2


def test_p1_x2_but_not_a_twist_a_planets_prize_or_what_the_rules_lack():
    war = refereed(perk("twist", range=1), perk("prize", "Gem", heal=1), prizes={"A": "gem"})
    war.refuses(act(0, "odd"), "Odd is a twist")
    war.refuses(act(0, "gem", False), "Red has Gem by a planet")
    war.refuses(act(0, "folly"), "no such perk")
    war.refuses(act(NEUTRAL, "gem"), "side")


@pytest.mark.parametrize("change", [{"blockades": False}, {"least_force": 20}])
def test_p2_a_blockade_ends_when_a_new_perk_rules_it_out(change):
    war = refereed(perk(**change), units={(0, "B orbit"): fleet(26)})
    war.give(Blockade(1))
    war.give(act(0, "odd"))
    assert not war.planet("B").blockaded


@pytest.mark.parametrize(
    ("place", "percents"),
    [
        ("A orbit", [20]),
        ("B orbit", [20]),
        ("C orbit", [20]),
        ("D orbit", []),
        ("C", []),
        ("A-B", []),
    ],
)
def test_w7_a_work_supports_fleets_above_it_and_its_neighbours_and_two_do_not_add_up(
    place, percents
):
    units = {(0, "E orbit"): fleet(26), (1, place): fleet(26)}
    setup = {"holders": "00110", "works": dict.fromkeys("AB", "guns"), "units": units}
    war = war_with([], "A-B-C-D-E-A E-C", **setup)
    ours, theirs = war.fight("E orbit", place, defending="cautious").revealed
    assert [line.percent for line in ours.lines if line.label == "Guns"] == percents
    assert "Guns" not in [line.label for line in theirs.lines]


def test_w7_trade_pays_for_each_lane_abroad_unless_the_planet_is_blockaded():
    units = {"C orbit": fleet(26)}
    war = war_with([], "A-B-C-D B-D", works={"B": "emporium"}, units=units)
    war.end_turns(3)
    assert earned(war) == [(0, "trade", 6)]  # for C and D, and not for its own A
    war.give(Move((1, 2), war.place("B orbit")))
    war.give(Blockade(1))
    war.end_turns()
    assert len(earned(war)) == 1
