"""The AI follows whatever a perk changes. These perks are the tests' own, so it knows none."""

import pytest

from nineTox.ai import make_player
from nineTox.rules.model import orders
from nineTox.scenarios.parsing import parse_ruleset
from tests.ai.play import of_kind, turn_of
from tests.kit import War, fleet, guard, marine

RULES = parse_ruleset("""
extends = "campaign"
[perks]
loot = { kind = "upgrade", name = "Loot", text = "", add = { raid_bounty = 30 } }
levy = { kind = "upgrade", name = "Levy", text = "", add = { blockade_bounty = 90 } }
meek = { kind = "upgrade", name = "Meek", text = "", set = { raids = false, blockades = false } }
ram = { kind = "upgrade", name = "Ram", text = "", edges = [{ percent = 200, attacking = true }] }
wall = { kind = "upgrade", name = "Wall", text = "", edges = [{ soak = 40, attacking = false }] }
eye = { kind = "upgrade", name = "Eye", text = "", edges = [{ sight = true }] }
legs = { kind = "upgrade", name = "Legs", text = "", add = { range = 2 } }
idle = { kind = "upgrade", name = "Idle", text = "", add = { agent_dice = 1 } }
rent = { kind = "upgrade", name = "Rent", text = "", add = { turn_bounty = 60 } }
post = { kind = "upgrade", name = "Post", text = "", set = { outposts = true } }
kits = { kind = "upgrade", name = "Kits", text = "", set = { instant_works = true } }
gold = { kind = "prize", name = "Gold", text = "", add = { turn_bounty = 20 } }
""")
ELITES = [marine(13)] * 4


def war_of(lanes, held=None, **setup):
    war = War(lanes, ruleset=RULES, **setup)
    war.state = war.state.with_variety(held=held or {})
    return war


def kinds_given(held, guards=8):
    units = {"Alba orbit": ELITES, "Brae": [guard(13)] * guards}
    return {type(order) for order in turn_of(war_of("Alba-Brae", held, units=units), "admiral:4")}


def test_p2_it_does_what_a_bounty_pays_for_and_never_what_it_may_not():
    assert orders.Raid in kinds_given({0: ("loot",)}) - kinds_given({0: ("levy",)})
    assert orders.Blockade in kinds_given({0: ("levy",)})
    assert not {orders.Raid, orders.Blockade} & kinds_given({0: ("loot", "levy", "meek")})


def test_p2_it_counts_its_own_edges_and_the_enemys():
    assert orders.Attack in kinds_given({0: ("ram",)}, guards=6) - kinds_given({}, guards=6)
    assert orders.Attack in kinds_given({}, guards=1) - kinds_given({1: ("wall",)}, guards=1)


def test_p2_it_uses_a_longer_range():
    def reaches(held):
        units = {"Alba orbit": ELITES, "Esk": [guard(5)] * 5}
        war = war_of("Alba-Brae-Cull-Dun-Esk", held, holders="00001", units=units)
        turn_of(war, "captain")
        return war.planet("Esk").holder == 0

    assert reaches({0: ("legs",)}) and not reaches({})


def test_p2_it_risks_least_against_an_enemy_that_will_see_its_pick():
    def picks(held):
        units = {"Alba orbit": fleet(39), "Brae orbit": fleet(39), "Brae": [guard(13)] * 8}
        war = war_of("Alba-Brae-Cull", held, holders="011", units=units)
        war.give(orders.Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
        seals = [make_player("admiral", seed).choose(war.view(0)) for seed in range(30)]
        return {seal.strategy for seal in seals}

    assert picks({1: ("eye",)}) == {"cautious"} != picks({})


@pytest.mark.parametrize("offer", [("idle", "ram"), ("ram", "idle")])
def test_p3_it_takes_the_upgrade_that_would_win_it_a_planet(offer):
    war = war_of("Alba-Brae", units={"Alba orbit": ELITES, "Brae": [guard(13)] * 6})
    war.state = war.state.with_variety(offers={0: offer})
    assert of_kind(turn_of(war, "captain"), orders.Upgrade) == [orders.Upgrade("ram")]


@pytest.mark.parametrize("seed", range(4))
def test_p3_it_counts_what_an_upgrade_pays_without_any_order(seed):
    war = war_of("Alba-Brae", units={"Alba orbit": ELITES})
    war.state = war.state.with_variety(offers={0: ("idle", "rent")})
    assert of_kind(turn_of(war, "captain", seed), orders.Upgrade) == [orders.Upgrade("rent")]


@pytest.mark.parametrize("name", ["Brae", "Cull"])
def test_p4_of_two_like_planets_it_takes_the_one_with_the_prize(name):
    units = {"Alba orbit": ELITES[:3], "Brae": [guard(5)] * 4, "Cull": [guard(5)] * 4}
    war = war_of("Alba-Brae-Dun Alba-Cull-Dun", holders="0n1n", units=units)
    war.state = war.state.with_variety(prizes={war.place(name): "gold"})
    assert of_kind(turn_of(war, "admiral:4"), orders.Attack)[0].place == war.place(name)


def test_p2_it_sends_no_fleet_to_a_flashpoint_that_pays_without_one():
    def goes_home(held):
        units = {"Brae orbit": ELITES[:1], "Cull": [guard(13)] * 8, "Alba": [guard(13)] * 8}
        setup = {"holders": "00n1", "units": units, "flashpoints": ["Alba"]}
        war = war_of("Alba-Brae-Cull-Dun", held, **setup)
        war.state = war.state.with_scoreboard(worth=84)
        turn_of(war, "captain")
        return 1 in war.ids("Alba orbit")

    assert goes_home({}) and not goes_home({0: ("post",)})


def test_p2_it_builds_several_works_in_a_turn_when_each_is_finished_at_once():
    def builds(held):
        units = {"Dun": [guard(13)] * 8}
        war = war_of(
            "Dun-Alba Dun-Brae Dun-Cull-Esk", held, holders="n0001", units=units, rounds=12
        )
        return len(of_kind(turn_of(war, "captain"), orders.Build))

    assert (builds({}), builds({0: ("kits",)})) == (1, 3)
