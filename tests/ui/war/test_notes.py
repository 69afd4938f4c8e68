"""Notes, briefings and signs tell all that bears on an order, and keys give the order shown."""

import pytest
from msgspec.structs import replace

from nineTox.chronicle.news import briefing, news_lines
from nineTox.play.host import Host
from nineTox.rules.knowledge.order_building import tidy_detachment
from nineTox.rules.knowledge.race import coming_leads
from nineTox.rules.model.army import Gift, Goal
from nineTox.rules.model.orders import Attack, Blockade, Build, EndTurn, Move, Upgrade
from nineTox.ui.phrases import taking_words
from nineTox.ui.settings import Settings
from nineTox.ui.war.headlines import headlines
from nineTox.ui.war.moments import moment_of
from tests.kit import CAMPAIGN, commander, fleet, guard, marine, place_in, scenario_of
from tests.ui.war.room import HOT_SEAT, SOLO, host_of, room_of, script
from tests.ui.war.test_perks import FLEETS, RULES, host_with

ROUND_2 = {"round": 2}


def at(host, name):
    return place_in(host.view(0).galaxy, name)


def campaign(lanes="Alba-Brae-Cull-Dun", players=SOLO, rules=RULES, more=ROUND_2, **setup):
    return Host.start(replace(scenario_of(lanes, **setup), **more), rules, players, seed=1)


async def test_p2_perks_that_cancel_out_are_named_in_the_note_and_the_forecast():
    async with room_of(host_with(("eyes",), ("eyes",), units=FLEETS, more=ROUND_2)) as room:
        await room.to_orders()
        for key in ("a", "enter"):
            await room.press(key)
            assert "No pick is seen: your Eyes and their Eyes cancel out." in room.prose


async def test_a_full_note_drops_its_dim_lines_before_the_enemys_perks():
    units = FLEETS | {"Alba orbit": fleet(26)}
    setup = {"units": units, "flashpoints": ["Brae"], "more": ROUND_2 | {"flashpoint_pay": 20}}
    async with room_of(host_with(("wrecks",), ("line",), **setup)) as room:
        await room.to_orders()
        await room.press("a")
        assert "They: all 65 power rolls dice (Line)" in room.prose
        assert "gives up the flashpoint" in room.prose and "that can join up" in room.prose


async def test_w2_those_with_the_range_blockade_without_the_rest():
    units = {"Brae orbit": [marine(13, flown=4), marine(13, flown=4), marine(10)]}
    async with room_of(script(campaign(units=units))) as room:
        await room.to_orders()
        await room.press("b")
        assert "Out of range, and left here: 2 marines (power 26)." in room.prose
        await room.press("enter")
        assert room.planet("Cull").blockaded and len(room.units("Cull orbit")) == 1
        await room.press("u")
        assert room.text.count("Undone: ") == 2


async def test_w7_a_work_has_its_sign_only_once_it_is_finished():
    host = script(campaign())
    host.give(Build(0, "a"))
    async with room_of(host) as room:
        await room.to_orders()
        assert "Alba◌" in room.text and "♜" not in room.text
        await room.end_turn()
        await room.to_orders()
        assert "Alba♜" in room.text


async def test_the_realm_tells_a_hurt_fleets_power_as_it_is():
    async with room_of(script(campaign(units={"Alba orbit": [marine(3), marine(4)]}))) as room:
        await room.to_orders()
        await room.press("1")
        assert "if all heal." in room.prose and "up to" in room.prose
        await room.press("0")
        assert "you have a fleet" not in room.prose


@pytest.mark.parametrize(("marines", "told"), [(2, False), (12, True)])
async def test_e6_the_realm_suggests_disbanding_marines_too_short_of_supply_to_heal(marines, told):
    hurt = [marine(3)] * marines
    async with room_of(script(campaign(units={"Alba": hurt}))) as room:
        await room.to_orders()
        await room.press("1")
        assert ("Too short of supply to heal" in room.prose) == told
        assert ("Disband the weakest" in room.prose.replace("│ │ ", "")) == told


def test_w7_taking_a_planet_counts_the_trade_that_is_lost_or_won():
    view = host_with(works={1: "e", 3: "e"}, more=ROUND_2).view(0)
    assert "−4 a turn from trade" in taking_words(view, 2)
    assert "+4 a turn from trade" in taking_words(view, 3)


async def test_marines_that_could_attack_only_from_another_side_are_named():
    units = {"Alba orbit": fleet(39), "Brae orbit": fleet(26), "Cull orbit": fleet(39)}
    host = campaign("Alba-Cull-Brae Cull-Dun", holders="0101", units=units)
    async with room_of(script(host)) as room:
        await room.to_orders()
        await room.press("a")
        assert "39 against 39. 26 more could attack only separately." in room.prose


async def test_w1_a_flashpoint_that_is_only_passed_is_not_given_up():
    units = {"Alba orbit": fleet(26), "Cull orbit": fleet(26)}
    host = campaign(units=units, flashpoints=["Brae"], more=ROUND_2 | {"flashpoint_pay": 20})
    async with room_of(script(host)) as room:
        await room.to_orders()
        await room.press("a")
        assert "26 against 26" in room.prose and "gives up" not in room.prose


@pytest.mark.parametrize("power", [10, 31])
def test_the_small_part_of_a_scattered_force_is_from_one_place(power):
    units = {
        "Alba orbit": [marine(13), marine(5, [])],
        "Brae orbit": [marine(13), marine(5, []), marine(5, [])],
    }
    view = campaign(units=units).view(0)
    going = tidy_detachment(view, list(view.army.units.values()), power)
    assert [unit.id for unit in going] == ([4, 5] if power == 10 else [1, 2, 3])


async def test_an_order_under_the_briefing_is_for_the_marines_that_it_points_at():
    units = {"Alba orbit": fleet(39), "Brae": [marine(10)], "Cull orbit": fleet(13)}
    host = campaign(units=units)
    script(host, Move((1,), at(host, "Brae orbit")))
    async with room_of(host) as room:
        await room.to_orders()
        await room.end_turn()
        await room.until(lambda: room.on == "BriefingDialog")
        await room.press("m")
        assert "Move 4th Alba" in room.prose and room.war.panes.cursor == 1


def test_the_briefing_has_an_enemys_upgrade_and_a_capture_where_there_was_other_news():
    units = {"Brae": [guard(13)], "Dun orbit": fleet(65), (0, "Cull orbit"): [marine(5, [])]}
    scenario = replace(scenario_of("Alba-Brae-Cull-Dun", holders="00n1", units=units), round=2)
    red, blue = scenario.sides
    scenario = replace(scenario, sides=(red, replace(blue, offer=("eyes",))))
    host = Host.start(scenario, RULES, HOT_SEAT, seed=1)
    host.give(EndTurn())
    host.give(Upgrade("eyes"))
    for place in ("Cull orbit", "Cull"):
        host.give(Attack(tuple(host.view(1).army.units), at(host, place)))
        while host.view(host.decider).question:
            host.give(host.fallback())
    host.give(EndTurn())
    news = [line for line in briefing(host.log, 0) if line.kind != "harm"]
    told = [each.news.kind for each in headlines(host.view(0), news, ())]
    assert told == ["perk", "battle", "capture"]


async def test_a_fleet_that_destroys_its_enemy_is_told_that_it_can_press_on():
    units = {"Brae orbit": fleet(52), "Cull orbit": [marine(5, [])], "Cull": [guard(13)]}
    async with room_of(script(campaign(units=units)), size=(140, 45)) as room:
        await room.to_orders()
        await room.press("a", "enter")
        await room.to_orders()
        assert room.units("Cull orbit") and "press on" in room.text


async def test_the_curtain_does_not_ask_for_a_pick_that_is_forced():
    units = {"Alba orbit": fleet(26), (1, "Brae orbit"): fleet(26)}
    host = campaign(players=HOT_SEAT, units=units, commanders={1: [commander(unit=1)]})
    host.give(EndTurn())
    host.give(Blockade(1))
    host.give(EndTurn())
    host.give(Attack((1, 2), at(host, "Brae orbit")))
    while host.decider == 0:
        host.give(host.fallback())
    async with room_of(host) as room:
        assert "Brae orbit: you must be" in room.text and "aggressive." in room.text


async def test_a_gathering_says_why_recruits_stop_short():
    units = {"Alba": [marine(5, [], goal=Goal(4, marine=True))]}
    async with room_of(script(campaign(units=units))) as room:
        await room.to_orders()
        await room.press("f", "c")
        assert "Those in training stay above your planets." in room.prose


async def test_an_order_begun_on_a_reveal_loses_no_key_to_the_banner_of_a_rout():
    units = {"Brae orbit": fleet(60), "Cull orbit": [marine(7)] * 3, "Alba orbit": fleet(13)}
    host = script(host_of("Alba-Brae-Cull-Dun", units=units))
    async with room_of(host, settings=Settings(playback="instant")) as room:
        await room.point("Brae")
        await room.press("a", "enter")
        await room.play_on(lambda: getattr(room.screen, "onward_hint", ""))
        await room.press("space")  # which lets the dice land
        assert room.screen.is_passable
        assert moment_of(host.view(0), news_lines(host.log, 0), [0]).word == "ROUT"
        await room.press("f", "a")
        assert "Gather" in room.text and room.war.panes.cursor == room.place("Alba")


async def test_the_race_tells_bounties_apart_from_what_is_due():
    async with room_of(host_with(("monks",), more=ROUND_2)) as room:
        await room.to_orders()
        await room.press("9")
        assert "Red: nothing. It would earn 11 for each planet taken (Monks)." in room.prose


def test_v3_a_side_that_would_win_by_its_income_is_not_said_to_lead():
    more = ROUND_2 | {"flashpoint_pay": 200}
    view = campaign(units={"Cull orbit": fleet(26)}, flashpoints=["Cull"], more=more).view(0)
    assert view.scores[0] == view.scores[1]
    assert "unless you cut its income." in headlines(view, (), ())[0].words.plain


def test_v3_a_winning_lead_that_pay_has_already_cut_is_not_told_as_a_threat():
    setup = {"units": {"Brae orbit": fleet(26)}, "flashpoints": ["Brae"]}
    red, blue = scenario_of("Alba-Brae-Cull-Dun", **setup).sides
    sides = (red, replace(blue, points=900, opening_score=0))
    more = {"round": 6, "flashpoint_pay": 900, "sides": sides}
    host = campaign(players=HOT_SEAT, more=more, **setup)
    host.give(EndTurn())
    host.give(EndTurn())
    view = host.view(0)
    short = next(each.short for each in coming_leads(view) if each.side == 1)
    told = " ".join(each.words.plain for each in headlines(view, briefing(host.log, 0), ()))
    assert f"Blue reached a winning lead, but is now {short} points short of keeping it" in told
    assert "the war is over" not in told


@pytest.mark.parametrize("rested", [0, 1, 10])
async def test_w7_the_build_form_says_when_a_work_would_cost_lives(rested):
    steps, tired = CAMPAIGN.works["fortress"].steps, 10 - rested
    toll = {0: f"kills {steps} (", 1: f"tires 1 and kills {steps - 1} (", 10: f"tires {steps} ("}
    async with room_of(script(campaign(rules=CAMPAIGN, tapped={"Brae": tired}))) as room:
        await room.to_orders()
        await room.point("Brae")
        await room.press("2")
        assert f"Fortress on Brae {toll[rested]}" in room.prose


async def test_a_split_says_when_what_it_leaves_is_scattered():
    units = {"Alba orbit": [marine(13), marine(5, [])], "Brae orbit": [marine(13), marine(5, [])]}
    async with room_of(script(campaign(units=units | {"Cull orbit": fleet(13)}))) as room:
        await room.to_orders()
        await room.press("a", "2", "s", "s")
        assert "of 36, and leave 10 in 2 places." in room.prose


async def test_a_pick_that_is_asked_for_again_stays_marked():
    units = {"Brae orbit": fleet(39), "Cull orbit": fleet(39), "Dun orbit": fleet(13)}
    leaders = {1: [commander("Voss", 1, gift=Gift("Bold", percent=50)), commander("Kade", 2)]}
    host = script(host_of("Alba-Brae-Cull-Dun", units=units, commanders=leaders))
    async with room_of(host) as room:
        await room.point("Brae")
        await room.press("a", "c", "enter", "3")
        assert room.on == "SealingScreen" and "choose again" in room.prose
        await room.press("enter")
        await room.to_orders()
        assert host.view(0).history[-1].revealed[0].strategy == "opportunistic"


async def test_a_key_typed_after_a_report_is_closed_is_not_lost_to_the_banner_of_a_rout():
    units = {"Brae orbit": fleet(60), "Cull orbit": [marine(7)] * 3}
    host = script(host_of("Alba-Brae-Cull-Dun", units=units))
    async with room_of(host, settings=Settings(playback="instant")) as room:
        await room.point("Brae")
        await room.press("a", "enter")
        await room.play_on(lambda: room.on == "MomentScreen")
        await room.mash("j", "d", "u", "n", "enter")
        assert (room.on, room.war.panes.cursor) == ("WarScreen", room.place("Dun"))
