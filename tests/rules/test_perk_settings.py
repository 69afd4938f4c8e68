"""Each setting that a perk can change: for its holder alone, and just as a house rule would."""

from functools import partial
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from nineTox.rules.engine import decide
from nineTox.rules.events.campaign import FlashpointsMoved, Scored, Starved
from nineTox.rules.events.combat import RaidRolled
from nineTox.rules.events.covert import Operated
from nineTox.rules.events.perks import Earned, Offered, StormsMoved
from nineTox.rules.knowledge.order_building import raid_outlook
from nineTox.rules.knowledge.planets import guard_posts, has_cover, levies_left
from nineTox.rules.knowledge.race import lead_of
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import Attack, Blockade, Build, EndTurn, Invest, Move, Operate, Raid
from nineTox.rules.model.perks import FOR_EVERYBODY, Number, Switch
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import STRATEGIES, Refusal
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios.schema_reader import read
from nineTox.scenarios.toml_document import FileCheck
from tests.chronicle.random_wars import any_order, scenario_for
from tests.kit import fleet, guard
from tests.rules.perk_kit import PLAIN, holding, perk, rules_with, war_with

FLEET = {"A orbit": fleet(26)}
FLEETS = {"A orbit": fleet(52), "B orbit": fleet(52)}
SPARE = perk(name="Spare", turn_bounty=1)  # so that there is an upgrade to offer
SIEGE = {(0, "B orbit"): fleet(26), "B": [guard(13), guard(13)]}

# Each scene makes a war with `new`, and returns what came of it for Red.


def allows(war, *orders):
    try:
        for order in orders:
            war.give(order)
    except Refusal:
        return False
    return True


def earned(war):
    return [(it.deed, it.points) for it in war.events if isinstance(it, Earned) and it.side == 0]


def flies(holders, goal, new):
    war = new("A-B-C-D-E", holders=holders, units=FLEET)
    return allows(war, Move((1, 2), war.place(f"{goal} orbit")))


def raid_reaches(new):
    war = new("A-B-C-D", holders="0001", units=FLEET)
    return list(raid_outlook(war.view(), war.units("A orbit"), ()).planets)


def raid(new):
    war = new("A-B", units=FLEET)
    war.give(Raid((1, 2)), 6)
    war.finish()
    return war


def blockades(power, new):
    return allows(new("A-B", units={(0, "B orbit"): fleet(power)}), Blockade(1))


def siege(new):
    war = new("A-B", units=SIEGE)
    war.give(Blockade(1))
    war.end_turns(2)
    return war


def besieged(new):
    war = new("A-B", units={(1, "A orbit"): fleet(26), "A": [guard(13), guard(13)]})
    war.end_turns()
    war.give(Blockade(0))
    war.end_turns(2)
    return sum(each.loss for each in war.events if isinstance(each, Starved))


def battle(new, picks=("opportunistic", "opportunistic"), hits=(10, 8)):
    war = new("A-B-C", holders="011", units=FLEETS, capitals=("A", "C"))
    war.fight("A orbit", "B orbit", *picks, hits=hits)
    return war


def stake(pick, new):
    return battle(new, (pick, pick), (0, 0)).state.history[-1].limits_of(0).get(pick)


def red_powers(war):
    return sorted(unit.power for unit in war.state.armies[0].units.values())


def capture(new):
    war = new("A-B-C", holders="011", units=FLEET, capitals=("A", "C"))
    war.give(Attack((1, 2), 1))
    return war


def a_round(new, *lanes, rounds=1, **setup):
    war = new(*lanes or ["A-B"], **setup)
    war.end_turns(2 * rounds)
    return war


def healed_after_battle(new):
    war = battle(new)
    war.end_turns(2)
    return sum(red_powers(war))


def agents(new):
    war = new("A-B", operations=True)
    war.give(Operate("reconnaissance", AtPlace(1)))
    return war


def flashpoint_moves(new):
    war = a_round(new, "A-B-C-D", rounds=5, flashpoints="B")
    return [each.worth for each in war.events if isinstance(each, FlashpointsMoved)]


def forced(new):
    war = new("A-B", units={"A-B": fleet(26)})
    return war.bars("A-B").forced


def committed(new):
    return battle(new, hits=(30, 0)).unit(1).committed


def builds_two(new):
    return allows(new("A-B-C-D"), Build(0, "guns"), Build(1, "guns"))


def invests_thrice(new):
    war = new("A-B", units={"A": [guard(2)]})
    return allows(war, *(Invest((1,), each) for each in ("arms", "machines", "medicine")))


def offers(new):
    war = a_round(new, rounds=4)
    return sum(isinstance(each, Offered) and each.side == 0 for each in war.events)


def flashpoints_paid(new):
    war = a_round(new, "A-B-C-D", flashpoints="BC")
    return [each.planets for each in war.events if isinstance(each, Scored) and each.side == 0]


def built(new):
    war = new("A-B")
    war.give(Build(0, "guns"))
    return war.planet("A").work is not None


def storms(new):
    war = a_round(new, "A-B-C-D")
    return [len(each.coming) for each in war.events if isinstance(each, StormsMoved)]


# For each setting: a change, the house rule that does the same, and a scene without and with it.
CASES = {
    "range": (1, "campaign.range = 3", partial(flies, "00001", "D"), False, True),
    "raid_range": (1, "campaign.raid_range = 1", raid_reaches, [], [3]),
    "least_force": (-5, "campaign.least_force = 5", partial(blockades, 5), False, True),
    "siege_percent": (
        25,
        "campaign.siege_percent = 50",
        lambda new: siege(new).last(Starved).loss,
        6,
        13,
    ),
    "levies": (
        -1,
        "campaign.manpower.levies = 1",
        lambda new: levies_left(new().state.board, 0),
        2,
        1,
    ),
    "works_at_once": (1, "campaign.works_at_once = 2", builds_two, False, True),
    "salvage_percent": (
        50,
        "campaign.salvage_percent = 50",
        lambda new: sum(red_powers(battle(new))),
        44,
        49,
    ),
    "rising": (3, "campaign.rising = 3", lambda new: capture(new).powers("B"), [], [5, 5, 5]),
    "guard_cover": (
        13,
        "campaign.guard_cover = 13",
        lambda new: has_cover(new("A-B", units={"A": [guard(13)]}).view(), 0),
        False,
        True,
    ),
    "gun": (
        20,
        "campaign.gun = 20",
        lambda new: a_round(new, units=FLEETS).bars("B orbit").power,
        52,
        32,
    ),
    "aggressive_stake": (
        -50,
        "campaign.retreat_by_pick.aggressive = 50",
        partial(stake, "aggressive"),
        None,
        26,
    ),
    "cautious_stake": (
        25,
        "campaign.retreat_by_pick.cautious = 50",
        partial(stake, "cautious"),
        13,
        26,
    ),
    "opportunistic_stake": (
        -25,
        "campaign.retreat_by_pick.opportunistic = 25",
        partial(stake, "opportunistic"),
        26,
        13,
    ),
    "heal": (
        2,
        "units = { heal = 4, heal_with_medicine = 5 }",
        lambda new: a_round(
            new, units={"A": [guard(1, kit=()), guard(1, kit=("medicine",))]}
        ).powers("A"),
        [3, 4],
        [5, 6],
    ),
    "invests": (1, "units.invests = 3", invests_thrice, False, True),
    "most_guards": (-5, "units.most_guards = 3", lambda new: guard_posts(new().view(), 0), 8, 3),
    "most_engaged": (
        -30,
        "battle.most_engaged = 20",
        lambda new: battle(new).state.history[-1].revealed[0].dice,
        50,
        20,
    ),
    "hits_per_step": (
        -1,
        "raid.hits_per_step = 2",
        lambda new: raid(new).last(RaidRolled).steps,
        2,
        3,
    ),
    "resolve": (
        2,
        f"agents.resolve = {PLAIN.agents.resolve + 2}",
        lambda new: new(operations=True).view().agency.resolve - PLAIN.agents.resolve,
        0,
        2,
    ),
    "agent_dice": (
        3,
        f"agents.dice = {PLAIN.agents.dice + 3}",
        lambda new: agents(new).last(Operated).dice - PLAIN.agents.dice,
        0,
        3,
    ),
    "lead_percent": (
        -25,
        f"victory.lead_percent = {PLAIN.victory.lead_percent - 25}",
        lambda new: lead_of(new().view(1), 0).short < 70,
        False,
        True,
    ),
    "raid_bounty": (4, "bounties.raid = 4", lambda new: earned(raid(new)), [], [("raid", 8)]),
    "kill_bounty": (2, "bounties.kill = 2", lambda new: earned(battle(new)), [], [("kill", 20)]),
    "capture_bounty": (
        9,
        "bounties.capture = 9",
        lambda new: earned(capture(new)),
        [],
        [("capture", 9)],
    ),
    "blockade_bounty": (
        7,
        "bounties.blockade = 7",
        lambda new: earned(siege(new)),
        [],
        [("blockade", 7)],
    ),
    "work_bounty": (
        2,
        "bounties.work = 2",
        lambda new: earned(a_round(new, "A-B-C-D", works=dict.fromkeys("ABC", "guns"))),
        [],
        [("work", 4)],
    ),
    "turn_bounty": (5, "bounties.turn = 5", lambda new: earned(a_round(new)), [], [("turn", 5)]),
    "flashpoint_percent": (
        50,
        "bounties.flashpoint_percent = 50",
        lambda new: a_round(new, units=FLEET, flashpoints="A").last(Scored).points,
        24,
        36,
    ),
    "flashpoint_rounds": (-1, "campaign.flashpoints.rounds = 2", flashpoint_moves, [54], [54, 84]),
    "flashpoint_growth": (-20, "campaign.flashpoints.growth = 10", flashpoint_moves, [54], [34]),
    "storms": (2, "campaign.storms = 2", storms, [], [2]),
    "halts": (False, "campaign.halts = false", partial(flies, "01111", "C"), False, True),
    "blockades": (False, "campaign.blockades = false", partial(blockades, 26), True, False),
    "raids": (
        False,
        "campaign.raids = false",
        lambda new: allows(new("A-B", units=FLEET), Raid((1, 2))),
        True,
        False,
    ),
    "raiders_spent": (
        False,
        "campaign.raiders_spent = false",
        lambda new: raid(new).state.board.force_at(2),
        None,
        0,
    ),
    "ships_lost": (
        False,
        "campaign.ships_lost = false",
        lambda new: len(red_powers(battle(new, ("aggressive", "opportunistic"), (0, 13)))),
        3,
        4,
    ),
    "presses_on": (True, f"campaign.presses_on = {list(STRATEGIES)}", committed, True, False),
    "forced_picks": (False, "campaign.forced_picks = false", forced, "cautious", None),
    "starves": (False, "campaign.starves = false", besieged, 6, 0),
    "heals_after_battle": (True, "units.heals_after_battle = true", healed_after_battle, 44, 52),
    "instant_works": (True, "campaign.instant_works = true", built, False, True),
    "extra_offers": (True, "campaign.extra_offers = true", offers, 0, 2),
    "outposts": (True, "campaign.outposts = true", flashpoints_paid, [], [(1,)]),
}


def perk_for(setting):
    return perk("twist" if setting in FOR_EVERYBODY else "upgrade", **{setting: CASES[setting][0]})


@pytest.mark.parametrize("setting", get_args(Number) + get_args(Switch))
def test_p2_a_setting_changes_the_war_for_its_holder_and_not_for_the_enemy(setting):
    *_, scene, plain, changed = CASES[setting]
    odd = perk_for(setting)
    assert scene(partial(war_with, [SPARE])) == plain
    if odd.kind == "twist":
        assert scene(partial(war_with, [odd])) == changed
    else:
        assert scene(partial(war_with, [odd, SPARE], held={0: ("odd",)})) == changed
        assert scene(partial(war_with, [odd, SPARE], held={1: ("odd",)})) == plain


def outcome(state, order, dice):
    """The events as text, without the perk's name, and the next state. None for a refusal."""
    try:
        events, state = decide(state, order, dice)
    except Refusal:
        return None, state
    text = msgspec.json.encode(events).decode()
    return text.replace("power engaged (Odd)", "power").replace("power engaged", "power"), state


def compare_with_house_rule(setting, seed):
    """Give the same random orders in both wars, and return whether the setting came into play.

    Neutrals hold no perk, so there are none.
    """
    chance, dice, odd = Random(seed), SeededDice(seed), perk_for(setting)
    rounds = 5 if setting in FOR_EVERYBODY else 3
    scenario = replace(scenario_for(chance, PLAIN, None), neutrals=(), rounds=rounds, truce=0)
    plain, mattered = opening_state(scenario, rules_with(SPARE)), False
    house = opening_state(scenario, read(FileCheck(CASES[setting][1], ""), rules_with(SPARE)))
    if odd.kind == "twist":
        scenario = holding(scenario, twist="odd")
    else:
        scenario = holding(scenario, dict.fromkeys(range(4), ("odd",)))
    perked = opening_state(scenario, rules_with(odd, SPARE))
    while not house.ending:
        is_over = not house.questions and chance.random() < 0.06
        order = EndTurn() if is_over else any_order(chance, view(house, house.decider), False)
        expected, house = outcome(house, order, dice)
        found, perked = outcome(perked, order, dice)
        assert found == expected, order
        if not mattered:
            usual, plain = outcome(plain, order, dice)
            mattered = usual != expected
    return mattered


@pytest.mark.parametrize("setting", CASES)
def test_p2_a_perk_that_every_side_holds_is_a_house_rule(setting):
    assert any(compare_with_house_rule(setting, seed) for seed in range(100, 160))
