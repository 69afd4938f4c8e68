"""The routine of a turn: building, and the keys that decide nothing."""

import pytest
from msgspec.structs import replace

from nineTox.play.host import Host
from nineTox.rules.knowledge.planets import is_guard
from nineTox.rules.model.army import Goal
from nineTox.rules.model.orders import Attack, Levy
from nineTox.scenarios import load_scenario
from nineTox.ui.war.order_warnings import end_of_turn
from nineTox.ui.widgets.dialogs import Choice, Choose
from tests.kit import CAMPAIGN, fleet, guard, scenario_of
from tests.ui.war.room import SOLO, room_of, script, solo

LINE = "Alba-Brae-Cull-Dun"  # Red holds the first two


def campaign(*ai, size=(80, 24), **setup):
    scenario = replace(scenario_of(LINE, **setup), round=2)
    return room_of(script(Host.start(scenario, CAMPAIGN, SOLO, seed=1), *ai), size=size)


def skirmish(size):
    host = Host.start(load_scenario("skirmish", CAMPAIGN), CAMPAIGN, SOLO, seed=4103)
    return room_of(script(host), size=size)


async def test_w7_the_build_list_says_why_a_planet_cannot_build_and_no_builder_is_called_idle():
    setup = {"jobs": {"Brae": {"metal": 6}}, "tapped": {"Brae": 6}, "works": {"Alba": "fortress"}}
    async with campaign(units={"Brae": [guard(5)] * 6}, **setup) as room:
        await room.press("2")
        assert room.on == "WarScreen"
        assert "With the people that this would cost, Brae can keep only 3" in room.prose
        await room.press("e")
        assert room.on == "Confirm" and "builders" not in room.text


async def test_w7_with_a_work_on_every_planet_build_says_so():
    async with campaign(works=dict.fromkeys(("Alba", "Brae"), "fortress")) as room:
        await room.press("2")
        assert "each of yours has one" in room.prose


async def test_w7_the_build_list_is_whole_on_a_small_screen_or_says_that_it_is_not():
    async with skirmish((80, 24)) as room:
        await room.press("enter", "2")
        assert "5 Exchange on Garrow" in room.prose and "There: +30 a turn." in room.prose
        assert "for more" not in room.text
    async with room_of(script(Host.start(scenario_of(LINE), CAMPAIGN, SOLO, seed=1))) as room:
        many = [Choice(number, f"line {number}") for number in range(30)]
        await room.app.push_screen(Choose("Many", many))
        await room.settle()
        assert "line 19" in room.text and "30 in all: ↓ for more" in room.text


async def test_the_map_beside_a_page_is_whole():
    async with skirmish((140, 45)) as room:
        await room.press("enter", "1")
        assert room.lines[1].endswith("╮") and "Zenith" in room.text and "Aurel" in room.text


async def test_a_warning_that_was_passed_over_is_not_asked_again_but_a_new_one_is():
    async with campaign(units={"Brae orbit": fleet(13), "Dun orbit": fleet(13)}) as room:
        await room.press("e")
        assert "Your builders are idle." in room.prose
        await room.press("enter")
        await room.to_orders()
        await room.press("e")
        await room.to_orders()
        assert room.host.view(0).round == 4
        await room.press("w", "x", "enter", "w", "e")
        assert room.on == "Confirm" and room.host.view(0).round == 4


async def test_the_key_bar_offers_the_next_fleet_and_a_way_out_of_the_table():
    async with campaign(units={"Alba orbit": fleet(26), "Brae orbit": fleet(13)}) as room:
        assert "w next fleet" in room.lines[-1]
        await room.press("w")
        assert room.war.panes.cursor == room.place("Brae")
        await room.press("tab", "escape")
        assert room.war.focused is room.war.panes.map


@pytest.mark.parametrize(("keys", "place"), [("m a 2 enter", "Alba"), ("w", "Alba orbit")])
async def test_an_orders_key_closes_the_briefing_and_is_taken(keys, place):
    units = {"Alba orbit": fleet(26), "Cull orbit": fleet(13)}
    async with campaign(Attack((1,), 1), units=units) as room:
        await room.end_turn()
        await room.until(lambda: room.on == "BriefingDialog")
        await room.mash(*keys.split())
        assert room.on == "WarScreen" and len(room.units(place)) == 2


async def test_a_raid_warning_comes_again_when_an_open_planet_has_a_new_work():
    async with campaign(units={"Cull orbit": fleet(13)}, works={"Alba": "fortress"}) as room:
        await room.press("e")
        assert "Open to raids" in room.prose and "wreck" not in room.prose
        await room.press("enter")
        await room.to_orders()
        await room.point("Brae")
        await room.press("2")
        await room.click_on("Exchange")
        await room.press("w", "e")
        assert room.on == "Confirm" and "A raid could wreck your work on Brae." in room.prose


@pytest.mark.parametrize(("tired", "is_warned"), [(6, True), (0, False)])
async def test_u7_a_raid_that_would_leave_too_few_people_for_the_guards_is_warned_of(
    tired, is_warned
):
    units = {"Brae": [guard(5)] * 6, "Cull orbit": fleet(26)}
    setup = {"jobs": {"Brae": {"metal": 6}}, "tapped": {"Brae": tired}}
    async with campaign(units=units, **setup) as room:
        await room.press("e")
        assert "Open to raids" in room.prose
        assert ("too few people for the guards on Brae" in room.prose) == is_warned


async def test_a_fleet_that_has_fought_and_has_no_target_left_is_said_to_be_done():
    units = {"Brae orbit": fleet(52), "Cull": [guard(2)]}
    async with campaign(units=units) as room:
        await room.point("Cull")
        await room.press("a", "enter")
        await room.to_orders()
        assert room.planet("Cull").holder == 0
        await room.press("a")
        assert "This fleet has fought, and is done attacking for this turn." in room.prose


async def test_guards_over_the_limit_have_a_row_that_says_so():
    setup = {"jobs": {"Brae": {"metal": 2}}, "units": {"Brae": [guard(5)] * 6}}
    async with campaign(**setup) as room:
        await room.point("Brae")
        assert room.host.view(0).bars[room.place("Brae")].guard == 10
        rows = [line for line in room.lines if "regular guard" in line]
        assert len(rows) == 2 and "10 ready" in rows[0] and "20 sit out" in rows[1]


async def test_w7_a_work_is_begun_by_its_number_and_an_exchange_where_it_pays():
    async with campaign(jobs={"Brae": {"metal": 6}}, tapped={"Brae": 5}) as room:
        await room.point("Dun")
        await room.press("2", "5")
        assert room.planet("Brae").any_work.name == "Exchange"


@pytest.mark.parametrize(("idle", "asks"), [([], False), (fleet(13), True)])
async def test_once_no_force_is_idle_a_lesser_warning_is_shown_and_e_does_not_ask(idle, asks):
    units = {"Brae orbit": fleet(13), "Cull orbit": fleet(13), "Alba": [guard(13)] * 3 + idle}
    async with campaign(units=units, works={"Alba": "fortress", "Brae": "shipyard"}) as room:
        await room.point("Brae")
        await room.press("m", "a", "enter")
        assert ("Open to raids" in room.prose) != asks
        await room.press("e")
        assert (room.on == "Confirm") == asks


async def test_a_warning_is_not_new_for_having_other_figures():
    units = {"Cull orbit": fleet(26), "Dun": [guard(2)]}
    levy = Levy(3, 2, Goal(4, marine=True))
    async with campaign(levy, units=units) as room:
        await room.press("e")
        before = room.prose
        await room.press("enter")
        await room.to_orders()
        weak = [
            it.words.plain for it in end_of_turn(room.host.view(0)) if "invade" in it.words.plain
        ]
        assert weak and weak[0] not in before
        await room.press("e")
        assert room.on != "Confirm"


async def test_a_planets_letter_after_a_refused_order_does_not_end_the_turn():
    async with campaign(works=dict.fromkeys(("Alba", "Brae"), "fortress")) as room:
        await room.press("m", "e")
        assert room.on == "Confirm" and "No warning stands." in room.prose


async def test_an_attack_opens_on_the_weakest_and_w_goes_on_to_the_next():
    units = {"Brae orbit": fleet(39), "Alba": [guard(5)], "Cull": [guard(13)], "Dun": [guard(8)]}
    async with solo(LINE, units=units) as room:
        await room.press("a")
        assert "Invade Dun" in room.prose
        await room.press("w")
        assert "Invade Cull" in room.prose


async def test_the_letter_of_a_planet_out_of_range_sends_a_fleet_towards_it():
    async with campaign(units={"Alba orbit": fleet(26)}) as room:
        await room.press("m", "d")
        assert "as near to Dun as it can get" in room.prose


async def test_w_passes_over_a_fleet_that_can_do_no_more():
    units = {"Alba orbit": fleet(39), "Brae orbit": fleet(13), "Cull": [guard(13)] * 8}
    async with campaign(units=units) as room:
        await room.press("a", "c", "enter", "2")
        await room.to_orders()
        await room.press("w", "w")
        assert room.war.panes.cursor == room.place("Brae")


@pytest.mark.parametrize(("key", "shown"), [("l", "You do not hold Cull."), ("e", "Enter yes")])
async def test_an_orders_key_closes_the_report_of_ones_own_battle(key, shown):
    defenders = [guard(13), guard(13), guard(8), guard(5)]  # whose side has losses to spread
    async with campaign(units={"Brae orbit": fleet(52), "Cull": defenders}) as room:
        await room.press("a", "enter", "1")
        await room.until("next: m move")
        await room.press(key)
        assert shown in room.prose and room.host.view(0).round == 2


async def test_w7_no_exchange_is_proposed_where_it_would_score_nothing():
    async with campaign(works={"Brae": "fortress"}) as room:
        await room.point("Brae")
        await room.press("2")
        assert "Shipyard on Alba" in room.prose and "Exchange" not in room.prose


async def test_w7_an_exchange_that_would_score_nothing_here_gives_its_number_to_one_that_would():
    async with campaign() as room:
        await room.point("Alba")
        await room.press("2")
        assert "5 Exchange on Brae" in room.prose and "Exchange on Alba" not in room.prose


async def test_r3_the_first_part_of_a_fleet_with_raiders_is_the_raiders():
    async with campaign(units={"Brae orbit": fleet(52)}) as room:
        await room.press("r", "s", "3", "0", "enter")
        await room.to_orders()
        await room.press("m", "a", "s", "enter")
        assert [unit.raided for unit in room.units("Alba orbit")] == [True] * 3
        assert [unit.raided for unit in room.units("Brae orbit")] == [False]


async def test_a_planet_that_an_order_was_said_to_open_to_raids_is_not_asked_about():
    units = {"Brae orbit": fleet(26), "Alba orbit": fleet(13), "Cull orbit": fleet(13)}
    garrisons = {"Alba": [guard(13)], "Brae": [guard(13)]}
    async with campaign(units=units | garrisons) as room:
        await room.end_turn()  # past the idle builders
        await room.to_orders()
        await room.press("m", "a")
        assert "That opens Brae to raids." in room.prose
        await room.press("enter", "e")
        assert room.on != "Confirm"
        await room.to_orders()
        assert room.host.view(0).round == 4


async def test_a_fortress_begun_on_a_planet_that_is_open_to_raids_is_no_new_warning():
    async with campaign(units={"Cull orbit": fleet(13)}) as room:
        await room.end_turn()
        await room.to_orders()
        await room.point("Brae")
        await room.press("2", "1")
        await room.point("Alba")
        await room.press("e")
        assert room.on != "Confirm" and room.planet("Brae").any_work.name == "Fortress"


async def test_u2_a_stranded_marine_does_not_make_a_fleet_land():
    units = {"Brae orbit": fleet(13), "Brae": fleet(13)}
    async with campaign(
        units=units, jobs={"Alba": {"metal": 1, "starships": 1}, "Brae": {}}
    ) as room:
        assert is_guard(room.host.view(0), room.units("Brae")[0])
        await room.press("m", "a")
        assert "(•) to the surface" not in room.prose and "to the surface" in room.prose
