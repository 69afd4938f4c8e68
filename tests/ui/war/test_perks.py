"""Perks on screen: their page, picking an upgrade, the map, and the notes that name them."""

import pytest
from msgspec.structs import replace

from nineTox.chronicle.news import briefing, news_lines
from nineTox.play.host import Host
from nineTox.rules.model.orders import Attack, Blockade, EndTurn
from nineTox.rules.model.perks import Edge, Perk
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.ruleset import Work
from nineTox.ui.phrases import taking_words
from nineTox.ui.war.headlines import headlines
from nineTox.ui.war.order_warnings import end_of_turn
from tests.kit import CAMPAIGN, fleet, guard, place_in, scenario_of
from tests.rules.perk_kit import holding
from tests.ui.harness import running
from tests.ui.war.room import HOT_SEAT, SOLO, room_of, script

PERKS = {
    "pirates": Perk(
        "faction", "Pirates", "Raids pay.", {"raid_bounty": 7, "range": 1}, {"blockades": False}
    ),
    "monks": Perk(
        "faction", "Monks", "No raids.", {"capture_bounty": 11, "rising": 2}, {"raids": False}
    ),
    "tolls": Perk("upgrade", "Tolls", "Tolls pay.", {"blockade_bounty": 9, "siege_percent": 25}),
    "wrecks": Perk(
        "upgrade",
        "Wrecks",
        "Mend.",
        {"kill_bounty": 3, "salvage_percent": 40, "cautious_stake": 25},
    ),
    "eyes": Perk("upgrade", "Eyes", "See.", edges=(Edge(sight=True), Edge(30, against="cautious"))),
    "line": Perk("upgrade", "Line", "More roll.", {"most_engaged": 20}, {"ships_lost": False}),
    "skiffs": Perk("upgrade", "Skiffs", "Small.", {"least_force": -5, "flashpoint_percent": 100}),
    "posts": Perk("upgrade", "Posts", "They pay.", {}, {"outposts": True, "instant_works": True}),
    "cannon": Perk("prize", "Cannon", "It fires.", {"gun": 7}),
    "mint": Perk("prize", "Mint", "It coins.", {"turn_bounty": 13}),
    "altar": Perk("prize", "Altar", "It pays.", {"flashpoint_percent": 50}),
    "gales": Perk("twist", "Gales", "It blows.", {"storms": 1}),
}
RULES = replace(
    CAMPAIGN,
    perks=PERKS,
    works={
        "a": Work("Wall", 2, 1, percent=50),
        "b": Work("Forge", 2, 1, output={"metal": 1}),
        "c": Work("Spa", 2, 1, heal=3),
        "d": Work("Gun", 2, 1, support_percent=25),
        "e": Work("Bank", 2, 1, pay=4),
    },
    battle=replace(CAMPAIGN.battle, most_engaged=50),
    campaign=replace(
        CAMPAIGN.campaign,
        range=2,
        retreat_by_pick={"aggressive": 100, "cautious": 25, "opportunistic": 50},
        least_force=10,
        siege_percent=25,
        first_blow_percent=20,
    ),
    dealing=replace(CAMPAIGN.dealing, upgrade_rounds=(2, 6), offer=3, more_if_behind=0),
)
FLEETS = {"Brae orbit": fleet(65), "Cull orbit": fleet(65)}


def host_with(red=(), blue=(), offer=(), players=SOLO, more=None, referee=None, **setup):
    """Red holds Alba and Brae, and Blue holds Cull and Dun, which has the prize."""
    works, prize = setup.pop("works", {}), setup.pop("prize", "mint")
    scenario = scenario_of("Alba-Brae-Cull-Dun", **setup)
    sides = (
        replace(scenario.sides[0], perks=red, offer=offer),
        replace(scenario.sides[1], perks=blue),
    )
    planets = [replace(it, work=works.get(at)) for at, it in enumerate(scenario.planets)]
    planets[3] = replace(planets[3], prize=prize)
    scenario = replace(scenario, sides=sides, planets=tuple(planets), **more or {})
    return script(Host.start(scenario, RULES, players, seed=1, referee=referee))


def held(room, side=0):
    return room.host.view(None).variety.held.get(side, ())


async def test_p1_the_page_opens_the_war_and_is_a_key_away_in_it_in_a_battle_and_in_the_replay():
    more = {"twist": "gales", "deal": ("upgrades",)}
    host = host_with(("pirates",), ("monks",), units=FLEETS, more=more)
    async with room_of(host) as room:
        page = room.lines[1:]
        for words in ("Gales It blows.", "Pirates Raids pay.", "Monks No raids."):
            assert words in room.prose
        assert "Mint On Dun: It coins." in room.prose and "offered in rounds 2 and 6." in room.prose
        for keys in ("enter 8", "escape a 8", "escape enter i"):
            await room.press(*keys.split())
            assert room.lines[1:] == page
        await room.press("escape")
        assert room.on == "ForecastScreen"
    async with running(lambda app: app.open_replay(host.path)) as ui:
        await ui.press("i")
        assert "Pirates Raids pay." in ui.prose


async def test_a_war_with_no_perks_has_no_page():
    async with room_of(script(Host.start(scenario_of(), RULES, SOLO, seed=1))) as room:
        await room.press("8")
        assert room.on == "WarScreen" and "perks" not in room.text


@pytest.mark.parametrize("keys", ["2", "down enter", "escape 8 2", "escape enter 8 2"])
async def test_p3_an_upgrade_is_taken_at_once_or_after_a_look_at_the_map(keys):
    async with room_of(host_with(blue=("monks",), offer=("tolls", "line"))) as room:
        assert "2 Line More roll." in room.prose and "Monks No raids." in room.prose
        await room.press(*keys.split())
        assert held(room) == ("line",) and "Red took the upgrade Line." in room.prose
        await room.press("u", "e")
        assert held(room) == () and "You have not taken an upgrade." in room.prose


async def test_p3_at_a_shared_keyboard_each_is_shown_the_perks_and_then_gets_an_offer():
    host = host_with(players=HOT_SEAT, more={"deal": ("upgrades",)})
    async with room_of(host) as room:
        for _ in range(4):
            await room.lift_curtain()
            assert (await room.to_orders()).count("PerksPage") == 1
            await room.end_turn()
        assert [len(held(room, side)) for side in (0, 1)] == [1, 1]


@pytest.mark.parametrize(
    ("red", "keys", "words"),
    [
        ("pirates", "b", "You cannot blockade (Pirates)."),
        ("pirates", "m", "range 3 (Pirates)"),
        ("pirates", "r", "Each point scores 7 (Pirates)."),
        ("monks", "r", "You cannot raid (Monks)."),
        ("monks", "a", "a bounty of 11 (Monks)"),
        ("monks", "a", "2 militia rise (Monks)"),
        (
            "tolls",
            "b",
            "26 loses 10 a turn, 50% of the 20 above (Tolls). It scores 9 a turn (Tolls).",
        ),
        ("skiffs", "m b", "It scores 40 (Skiffs) if"),
        ("skiffs", "9", "Red: +40 above ✦ Brae (Skiffs)"),
        ("posts", "9", "Red: +20 for ✦ Brae (Posts)"),
        ("posts", "2", "Each is finished at once (Posts)."),
        ("skiffs", "9", "Blue: +13 in any case (Mint)."),
    ],
)
async def test_p2_a_note_names_the_perk_that_changes_it(red, keys, words):
    units = {"Brae orbit": fleet(20), "Cull": [guard(13), guard(13)]}
    if keys == "m b":
        units["Alba orbit"] = units.pop("Brae orbit")
    host = host_with(
        (red,), units=units, flashpoints=["Brae"], more={"round": 2, "flashpoint_pay": 20}
    )
    async with room_of(host) as room:
        await room.press("enter", *keys.split())
        assert words in room.prose.replace(" │ │", "")


async def test_p4_the_pane_counts_a_prize_just_taken_in_a_flashpoints_pay():
    more, units = {"round": 2, "flashpoint_pay": 20}, {(0, "Dun orbit"): fleet(20)}
    setup = {"flashpoints": ["Brae"], "capitals": ["Alba", "Cull"], "prize": "altar"}
    host = host_with(units=units, more=more, **setup)
    host.give(Attack((1, 2), 3))
    async with room_of(host) as room:
        await room.press("enter")
        await room.point("Brae")
        assert "pays 30 in" in room.text and "(Altar)" in room.text


async def test_w4_a_perk_is_not_blamed_for_a_planet_that_is_open_to_raids():
    host = host_with(("skiffs",), units={"Cull orbit": fleet(20)}, more={"round": 2})
    warnings = [risk.words.plain for risk in end_of_turn(host.view(0))]
    assert "! Open to raids, with no force of marines on or above: Alba and Brae." in warnings


async def test_p2_the_forecast_gives_each_side_its_own_rules():
    host = host_with(("wrecks",), ("eyes", "line"), units=FLEETS, truce=1, more={"round": 2})
    async with room_of(host) as room:
        await room.press("enter", "a", "enter")
        assert "They will see your pick first (Eyes)." in room.prose
        assert "You: −20% (first blow), +3 score for each power destroyed (Wrecks)" in room.prose
        assert (
            "heal by 40% of what is dealt (Wrecks), 33 at risk when cautious (Wrecks)."
            in room.prose
        )
        assert "They: +30% against cautious (Eyes), all 65 power rolls dice (Line)" in room.prose
        assert "they lose units" not in room.text and "a side roll" not in room.text
        assert "unit lost" in room.text or "units lost" in room.text


async def test_p2_a_defender_who_sees_the_pick_is_told_so():
    host = host_with(("eyes",), units=FLEETS, more={"round": 2})
    host.give(EndTurn())
    host.give(Attack((1, 2, 3, 4, 5), place_in(host.view(0).galaxy, "Brae orbit")))
    async with room_of(host) as room:
        await room.until("You see that they are")


async def test_p4_p5_w7_the_map_and_the_pane_show_prizes_storms_and_works():
    lanes = scenario_of("Alba-Brae-Cull-Dun").galaxy.lane_places
    more = {"round": 2, "twist": "gales", "storms": (lanes[0],), "coming_storms": (lanes[2],)}
    works = dict(enumerate("bcde"))
    async with room_of(host_with(works=works, more=more)) as room:
        await room.press("enter")
        galaxy = "".join(room.lines[1:16])
        assert [galaxy.count(sign) for sign in "⚙✚☼$⚜≈~"] == [1] * 7
        await room.point("Dun")
        assert "⚜ Mint: It coins." in room.text
        await room.press("h")
        assert "$ Bank" in room.text
        await room.press("escape")
        room.war.panes.move_cursor(lanes[2])
        await room.until("~ next round")


async def test_w7_the_build_form_says_what_each_work_would_give_there():
    async with room_of(host_with(more={"round": 2}), size=(100, 40)) as room:
        await room.press("enter")
        await room.point("Alba")
        await room.press("2")
        assert "Bank on Alba" not in room.prose  # where it would score nothing
        assert "There: it reaches Brae." in room.prose
        assert (
            "Bank on Brae tires 2 (4 score): " in room.prose and "There: +4 a turn." in room.prose
        )


async def test_the_referee_grants_a_perk_and_takes_it_away():
    async with room_of(host_with(referee=Referee(), more={"round": 2})) as room:
        await room.to_orders()
        await room.press("7", "g", "a", "end", "up", "enter", "down", "right")
        assert "Monks (faction)" in room.text and "No raids." in room.text
        await room.press("down", "down", "down", "x", "enter")
        assert held(room) == ("monks",)
        await room.press("a", "end", "up", "enter", "down", "right", "down", "right")
        await room.press("down", "down", "x", "enter")
        assert held(room) == ()


async def test_p2_a_pick_that_is_seen_names_the_perk_and_leaves_nothing_to_expect():
    host = host_with(("eyes",), units=FLEETS, more={"round": 2})
    host.give(EndTurn())
    host.give(Attack((1, 2, 3, 4, 5), place_in(host.view(0).galaxy, "Brae orbit")))
    async with room_of(host) as room:
        await room.until("You see that they are")
        pick = room.host.view(0).spied
        assert f"they are {pick} (Eyes)." in room.prose and f"have picked {pick}." in room.prose
        assert "▾ seen" in room.text and "Unlikely" not in room.text and "Expect" not in room.text
        await room.press("1")
        await room.play_on(lambda: room.host.view(0).history)
        told = [line.text for line in news_lines(room.host.log, None) if line.kind == "battle"]
        assert "saw the enemy's pick (Eyes)" in told[0]


async def test_p2_a_forecast_shows_no_neutrals_pick_before_the_attack():
    setup = {"holders": "00n1", "units": {"Brae orbit": fleet(26), "Cull": [guard(13)] * 2}}
    async with room_of(host_with(("eyes",), more={"round": 2}, **setup)) as room:
        await room.press("enter", "a", "c", "enter")
        assert room.on == "ForecastScreen" and room.screen.view.spied is None
        assert "You will see their pick first (Eyes)." in room.prose


@pytest.mark.parametrize(
    ("people", "words"), [(20, "0 of 12 guards (Hosts)"), (5, "0 of 5 guards ")]
)
async def test_p2_a_perk_is_named_for_a_limit_only_where_it_sets_it(people, words):
    hosts = {"hosts": Perk("upgrade", "Hosts", "More.", {"most_guards": 4, "levies": 2})}
    rules = replace(RULES, perks=hosts, units=replace(RULES.units, most_guards=8))
    scenario = scenario_of(jobs={"Alba": {"metal": people}}, tapped={"Alba": 4})
    scenario = holding(scenario, {0: ("hosts",)})
    async with room_of(script(Host.start(scenario, rules, SOLO, seed=1)), size=(140, 45)) as room:
        await room.press("enter")
        assert words in room.text and ("(Hosts)" in room.text) == (people == 20)
        await room.press("l")
        assert ("(Hosts)" in room.prose) == (people == 20)


async def test_w1_a_side_that_flashpoints_pay_nothing_is_not_warned_of_leaving_one():
    rules = replace(RULES, perks={"x": Perk("faction", "X", "No.", {"flashpoint_percent": -100})})
    scenario = scenario_of("Alba-Brae-Cull-Dun", units=FLEETS, flashpoints=["Brae"])
    for held in ((), ("x",)):
        host = Host.start(holding(scenario, {0: held}, round=2), rules, SOLO, seed=1)
        async with room_of(script(host)) as room:
            await room.to_orders()
            await room.press("a")
            assert ("gives up the flashpoint" in room.prose) == (not held)


async def test_p2_a_fleet_is_warned_of_a_gun_whose_shot_is_a_headline_for_both_sides():
    host = host_with(units={"Alba orbit": fleet(26)}, more={"round": 2}, prize="cannon")
    async with room_of(host) as room:
        await room.press("enter", "m", "b")
        assert "As the strongest fleet, it will lose 7 (Cannon)." in room.prose
    host = host_with(units={"Alba orbit": fleet(26)}, players=HOT_SEAT, prize="cannon")
    host.give(EndTurn())
    host.give(EndTurn())
    for side, words in ((1, "(Cannon): 7 power lost"), (0, "Alba to the enemy's gun")):
        host.give(EndTurn())
        (first, *_) = headlines(host.view(side), briefing(host.log, side), [])
        assert words in first.words.plain


async def test_p2_an_invasion_is_told_the_pay_of_the_outpost_that_it_would_win():
    setup = {"units": {"Brae orbit": fleet(26)}, "flashpoints": ["Cull"]}
    async with room_of(host_with(("posts",), more={"round": 2}, **setup)) as room:
        await room.press("enter", "a")
        assert "24 next turn for its flashpoint (Posts)" in room.prose.replace(" │ │", "")
    host = host_with(("posts",), more={"round": 2}, prize="altar", flashpoints=["Dun"])
    assert "36 next turn for its flashpoint (Posts, Altar)" in taking_words(host.view(0), 3)


def test_p2_an_invasion_is_told_the_toll_that_it_would_end():
    units = {(0, "Cull orbit"): fleet(26), "Cull": [guard(13)]}
    host = host_with(("tolls",), more={"round": 2}, units=units)
    host.give(Blockade(2))
    assert "−9 a turn for blockades (Tolls)" in taking_words(host.view(0), 2)


async def test_p2_a_walkover_names_its_perks_too():
    units = {"Brae orbit": fleet(65), "Cull": [guard(5)]}
    async with room_of(host_with(blue=("eyes",), more={"round": 2}, units=units)) as room:
        await room.press("enter", "a")
        assert "A walkover" in room.prose and "against cautious (Eyes)" in room.prose


async def test_p2_nothing_is_expected_of_an_enemy_that_will_see_the_pick():
    host = host_with(blue=("eyes",), players=["human", "cadet"], units=FLEETS, more={"round": 2})
    async with room_of(host) as room:
        await room.press("enter", "a", "enter")
        assert "They will see your pick, and can answer it." in room.prose


@pytest.mark.parametrize(("red", "barred"), [("pirates", "blockade"), ("monks", "raid")])
async def test_p2_a_places_menu_leaves_out_an_order_that_a_perk_forbids(red, barred):
    async with room_of(host_with((red,), units=FLEETS, more={"round": 2})) as room:
        await room.press("enter", "enter")
        listed = {each for each in ("blockade", "raid") if f" {each} " in room.prose.lower()}
        assert listed == {"blockade", "raid"} - {barred}


async def test_m5_p2_a_blockade_is_lifted_only_by_going_to_it_and_the_toll_is_told():
    units = {(0, "Cull orbit"): fleet(13), "Alba orbit": fleet(26)}
    scenario = scenario_of("Cull-Alba-Brae-Dun", holders="1001", units=units)
    host = Host.start(holding(scenario, {0: ("tolls",)}, round=2), RULES, SOLO, seed=1)
    host.give(Blockade(0))
    async with room_of(script(host)) as room:
        await room.to_orders()
        await room.point("Alba")
        await room.press("b")
        assert "Blockade Dun" in room.prose
        await room.press("c")
        assert "Stop blockading" in room.prose and "gives up 9 a turn (Tolls)." in room.prose
