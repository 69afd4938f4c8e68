"""Saying where a force goes and how much of it, and what the note says of that."""

from itertools import combinations
from string import ascii_lowercase

import pytest
from msgspec.structs import replace

from nineTox.play.host import Host
from nineTox.rules.model.army import Goal
from nineTox.scenarios import load_scenario
from nineTox.ui.map.letters import planet_letters
from tests.kit import CAMPAIGN, War, commander, fleet, guard, marine, scenario_of
from tests.ui.masher import check_that_it_answers
from tests.ui.war.room import SOLO, room_of, script

LINE = "Alba-Brae-Cull-Dun"  # Red holds the first two
RULES = replace(
    CAMPAIGN,
    battle=replace(CAMPAIGN.battle, most_engaged=60),
    campaign=replace(CAMPAIGN.campaign, range=2, least_force=10, presses_on=("aggressive",)),
    units=replace(CAMPAIGN.units, power=(5, 6, 8, 10, 13), most_guards=6),
)
FLEET = [marine(13), marine(13), marine(13), marine(5, []), marine(5, [])]


def campaign(lanes=LINE, **setup):
    return room_of(script(Host.start(scenario_of(lanes, **setup), RULES, SOLO, seed=1)))


def power(room, name):
    return sum(unit.power for unit in room.units(name))


@pytest.mark.parametrize(
    ("keys", "sent"),
    [("", 49), ("s", 10), ("s s", 39), ("s 3 0", 31), ("s 1 3 s", 36), ("s right", 23)],
)
async def test_a_move_is_a_letter_and_an_amount(keys, sent):
    async with campaign(units={"Alba orbit": FLEET}) as room:
        await room.press("m", "b", *keys.split(), "enter")
        assert (power(room, "Brae orbit"), power(room, "Alba orbit")) == (sent, 49 - sent)


async def test_a_part_keeps_its_size_while_the_target_changes_and_the_commander_stays_with_most():
    setup = {"units": {"Alba orbit": fleet(39)}, "commanders": {0: [commander(unit=1)]}}
    async with campaign(**setup) as room:
        await room.press("m", "s")
        assert "Send ◂ 13 ▸ of 39, and leave 26." in room.text
        await room.press("b", "enter")
        assert [unit.id for unit in room.units("Brae orbit")] == [2]


@pytest.mark.parametrize(("order", "words"), [("m", "Move 5 marines"), ("a", "49 against 13")])
async def test_esc_goes_back_from_a_part_to_the_whole(order, words):
    async with campaign(units={"Alba orbit": FLEET, "Cull": [guard(13)]}) as room:
        await room.press(order, "s", "3", "0")
        assert words not in room.prose
        await room.press("escape")
        assert words in room.prose and len(room.war.panes.units.ticked) == 5


async def test_a_power_typed_after_the_forecast_is_a_new_number():
    async with campaign(units={"Alba orbit": FLEET, "Cull": [guard(13)]}) as room:
        await room.press("a", "s", "3", "9", "enter")
        assert room.on == "ForecastScreen"
        await room.press("escape", "2", "6")
        assert "Send ◂ 26 ▸" in room.text and "is not from" not in room.text


async def test_part_of_a_fleet_attacks():
    async with campaign(units={"Alba orbit": FLEET, "Cull": [guard(13)]}) as room:
        await room.press("a", "s", "s")
        assert "Invade Cull, by way of Brae: 39 against 13." in room.text


async def test_a_letter_is_never_a_command_and_a_planet_has_its_initial_if_it_can():
    async with campaign("Alba-Hove-Ash-Dun", holders="0001", units={"Alba orbit": FLEET}) as room:
        await room.press("m")
        letters = dict(room.war.panes.map.highlights.letters)
        assert letters == {"a": 0, "o": 1, "b": 2}
        await room.press("o")
        assert "Fly to Hove orbit." in room.text


async def test_an_attack_out_of_the_fleets_reach_is_made_by_those_who_can_get_there():
    units = {"Alba orbit": fleet(39), "Cull orbit": fleet(13), "Dun": [guard(5)]}
    async with campaign(holders="0001", units=units) as room:
        await room.press("a")
        assert "Invade Dun: 13 against 5." in room.text


async def test_a_gathering_draws_distant_marines_nearer():
    units = {"Alba": [marine(13)], "Dun orbit": fleet(26)}
    async with campaign(f"{LINE}-Esk", holders="00001", units=units) as room:
        await room.press("f")
        assert "can come as far as Cull orbit." in room.prose
        await room.press("enter")
        assert power(room, "Cull orbit") == 13


async def test_w4_an_attacks_note_gives_its_terms_and_an_invasions_its_prize():
    units = {"Brae orbit": fleet(78), "Cull orbit": fleet(39)}
    async with campaign(units=units) as room:
        await room.press("a")
        assert "Only 60 a side roll dice." in room.text and "only if aggressive" in room.text
    async with campaign(units={"Brae orbit": fleet(26)}, capitals=("Alba", "Dun")) as room:
        score = room.host.view(0).scores[0]
        await room.press("a")
        note = room.prose
        await room.press("enter")
        assert f"Taking it unharmed: +{room.host.view(0).scores[0] - score} score, supply" in note


async def test_w4_a_raids_note_has_its_true_dice_and_its_cost():
    setup = {"units": {"Brae orbit": fleet(78)}, "flashpoints": ["Brae"]}
    async with campaign(**setup, works={"Cull": "shipyard"}) as room:
        await room.press("r")
        assert "60 dice" in room.text and "wreck the shipyard on Cull" in room.prose.replace(
            "│ │ ", ""
        )
        await room.press("s")
        assert "13 dice" in room.text and "holds nothing, scores nothing" in room.text
        assert "That gives up the flashpoint at Brae." in room.text


async def test_w4_those_who_have_fought_are_left_out_of_a_raid():
    async with campaign(units={"Brae orbit": [marine(13, fought=True), marine(10)]}) as room:
        await room.press("r")
        assert "Raid with 2nd Alba (power 10)" in room.text


async def test_w4_a_token_is_called_one():
    async with campaign(units={"Alba orbit": FLEET}) as room:
        await room.press("m", "b", "s", "5")
        assert "Under 10 power it is no force" in room.text


async def test_w6_a_planet_with_all_its_guards_can_still_levy_marines():
    async with campaign(units={"Alba": [guard(5, [])] * 6}) as room:
        await room.press("l")
        assert "Alba can keep only 6 guards." in room.prose
        await room.press("down", "enter")
        assert room.units("Alba")[-1].marine


@pytest.mark.parametrize(("keys", "sent"), [("", 26), ("s", 13)])
async def test_w2_marines_that_have_flown_their_range_stay_when_their_fleet_moves_on(keys, sent):
    units = {"Alba orbit": fleet(39), "Cull orbit": fleet(26)}
    async with campaign(LINE + "-Esk", holders="00001", units=units) as room:
        await room.press("m", "c", "enter", "m", "d")
        assert "Out of range, and left here: 3 marines (power 39)." in room.prose
        await room.press(*keys.split(), "enter")
        assert (power(room, "Cull orbit"), power(room, "Dun orbit")) == (65 - sent, sent)


async def test_w2_a_fleet_that_has_halted_is_said_to_go_no_further():
    async with campaign(units={"Brae orbit": fleet(26)}) as room:
        await room.press("m", "c", "enter", "m")
        assert "no further in this turn. A unit flies 2 lanes, and stops at the" in room.prose


async def test_an_attack_passes_over_the_fleet_at_the_cursor_if_it_can_fight_no_more():
    units = {"Brae orbit": fleet(26), "Alba orbit": fleet(13), "Cull": [guard(5)] * 3}
    async with campaign(units=units) as room:
        await room.press("r", "enter")
        await room.to_orders()
        await room.point("Brae")
        await room.press("a")
        assert "Invade Cull, by way of Brae: 13 against 15." in room.prose


async def test_w7_a_work_is_offered_where_it_belongs_wherever_the_cursor_is():
    async with campaign() as room:
        await room.point("Dun")
        await room.press("2")
        assert "Fortress on Brae" in room.prose and "Shipyard on Alba" in room.prose


@pytest.mark.parametrize(
    ("when", "opening", "ending"),
    [("", True, True), ("right", False, True), ("right right", False, False)],
)
async def test_the_realm_runs_by_itself_when_it_is_told_to(when, opening, ending):
    async with campaign() as room:

        def units():
            return len(room.host.view(0).army.units)

        await room.press("1", "end", *when.split(), "enter")
        await room.end_turn()
        await room.to_orders()
        assert ("The realm gave orders to levy" in room.prose) == opening
        if opening:
            raised = units()
            await room.press("u")
            assert units() < raised
        before = units()
        await room.end_turn()
        await room.to_orders()
        assert (units() > before) == ending


async def test_all_that_can_get_there_includes_the_fleet_that_was_chosen():
    units = {"Alba orbit": fleet(13), "Esk orbit": fleet(39), "Cull orbit": fleet(26)}
    async with campaign(f"{LINE}-Esk", holders="00100", units=units) as room:
        await room.point("Alba")
        await room.press("a", "c", "2")
        assert "13 against 26" in room.prose and "that can join up" not in room.prose


async def test_a_part_is_landed_by_a_key_that_is_no_digit():
    async with campaign(units={"Alba orbit": FLEET}) as room:
        await room.press("m", "b", "s", "2", "1")
        assert "Send ◂ 23 ▸ of 49" in room.text and "n (•) to orbit" in room.text
        await room.press("n", "enter")
        assert (power(room, "Brae"), power(room, "Alba orbit")) == (23, 26)


async def test_the_table_ticks_just_those_that_the_order_takes():
    units = {"Alba orbit": fleet(39), "Cull orbit": fleet(26)}
    async with campaign(LINE + "-Esk", holders="00001", units=units) as room:
        await room.press("m", "c", "enter", "m", "d")
        assert "Move 2 marines (power 26)" in room.text and "2 ticked, power 26" in room.text
        await room.press("y", "y", "enter")
        assert "Tick the units that are to go." in room.text and not room.units("Dun orbit")


@pytest.mark.parametrize(("keys", "warned"), [("a", True), ("a s", False)])
async def test_w1_an_attack_from_a_flashpoint_warns_unless_a_force_stays(keys, warned):
    units = {"Brae orbit": fleet(39), "Cull orbit": fleet(26)}
    async with campaign(units=units, flashpoints=["Brae"]) as room:
        await room.press(*keys.split())
        assert ("A win gives up the flashpoint at Brae." in room.text) == warned


async def test_w1_an_attack_that_first_flies_from_a_flashpoint_warns_too():
    units = {"Alba orbit": fleet(39), "Cull": [guard(13)]}
    async with campaign(units=units, flashpoints=["Alba"]) as room:
        await room.press("a")
        assert "That gives up the flashpoint at Alba." in room.text


async def test_a_refused_order_leaves_nothing_for_a_tick_to_wake():
    units = {"Brae orbit": fleet(26), "Brae": [guard(5)], "Cull orbit": fleet(13)}
    async with campaign("Alba-Brae-Cull", holders="001", units=units) as room:
        await room.press("r")
        assert "No planet within reach" in room.text
        await room.press("tab", "enter", "m", "a", "enter")
        assert power(room, "Alba orbit") == 26
        await check_that_it_answers(room)


async def test_the_masher_knows_a_war_room_that_does_not_answer():
    async with campaign() as room:
        room.war._presenter.enter("aiming")  # with no order to aim
        with pytest.raises(AssertionError, match="Esc is dead"):
            await check_that_it_answers(room)


async def test_w2_raiders_that_have_flown_too_far_stay_behind():
    units = {"Brae orbit": [marine(13), marine(13), marine(10, flown=4)]}
    async with campaign(units=units) as room:
        await room.press("r")
        assert "Raid with 2 marines (power 26)" in room.prose
        await room.press("escape", "y", "r")
        assert "Some have flown too far to raid anything. 2 marines (power 26) could" in room.prose


async def test_the_recruits_are_added_to_a_move_without_the_guards():
    recruit = marine(5, [], goal=Goal(4, marine=True))
    async with campaign(units={"Alba": [marine(13), recruit, guard(5)]}) as room:
        await room.press("m")
        assert "y adds them" in room.prose
        await room.press("y", "b", "enter")
        assert (power(room, "Brae orbit"), power(room, "Alba")) == (18, 5)


def test_planets_share_a_letter_only_once_none_is_left_and_then_from_afar():
    galaxy = War("Alba-Wyvern-Yarrow-Zenith").view().galaxy
    assert planet_letters(galaxy, "wyz") == {0: "a", 1: "v", 2: "r", 3: "e"}
    assert planet_letters(galaxy, ascii_lowercase[3:]) == {0: "a", 1: "b", 2: "c", 3: "a"}
    galaxy = load_scenario("republic", CAMPAIGN).galaxy
    letters = planet_letters(galaxy, "hjknqsvwyz")
    sharing = [
        pair for pair in combinations(galaxy.surfaces, 2) if len({*map(letters.get, pair)}) < 2
    ]
    routes = [galaxy.route(one, [other]) for one, other in sharing]
    assert min(len({*route} & {*galaxy.lane_places}) for route in routes) >= 4


async def test_a_planet_keeps_its_letter_and_a_shared_one_goes_to_the_target_first():
    names = [f"P{number}" for number in range(17)]  # one more than there are letters
    setup = {"holders": "0" * 16 + "1", "units": {"P1 orbit": fleet(26), "P15 orbit": fleet(13)}}
    async with campaign("-".join(names), **setup) as room:
        panes = room.war.panes
        for start, near, far in (("P1", 0, 16), ("P15", 16, 0)):
            await room.point(start)
            await room.press("m")
            assert ("p", near) in panes.map.highlights.letters
            await room.press("p")
            assert panes.cursor == near
            await room.press("p")
            assert panes.cursor == far
            await room.press("escape")


async def test_a_fleet_is_jumped_to_by_its_number_the_strongest_first():
    units = {"Alba orbit": fleet(13), "Alba-Brae": fleet(26), "Brae": fleet(39)}
    async with campaign(units=units) as room:
        for number, place in (("3", "Alba"), ("2", "Alba-Brae"), ("1", "Brae")):
            await room.press("j")
            assert "1 Brae 39 power 2 the Alba–Brae lane 26 power" in room.prose
            await room.press(number)
            assert room.war.panes.cursor == room.place(place) and "m move" in room.lines[-1]


async def test_one_key_sends_a_share_and_the_next_order_is_for_the_rest():
    async with campaign(units={"Alba orbit": [*fleet(78), marine(10)]}) as room:
        await room.press("m", "b")
        assert "4 just 10 5 half, 49 6 62 for full dice 7 all but 10" in room.prose
        for key, sent in (("4", 10), ("5", 49), ("6", 62), ("7", 78)):
            await room.press(key)
            assert (power(room, "Brae orbit"), power(room, "Alba orbit")) == (sent, 88 - sent)
            assert f"moved {sent} power" in room.text
            await room.press("u", "m", "b")
        await room.press("4", "m", "c", "5")
        assert [power(room, f"{name} orbit") for name in ("Alba", "Brae", "Cull")] == [39, 10, 39]


@pytest.mark.parametrize(("defenders", "then"), [("Cull", "Brae"), ("Cull orbit", "Cull")])
async def test_the_cursor_follows_a_part_only_if_it_can_attack_again(defenders, then):
    units = {"Brae orbit": fleet(104), "Cull": [guard(5)], defenders: [marine(5)]}
    async with campaign("Alba-Brae-Cull", holders="001", capitals=("Alba",), units=units) as room:
        await room.press("a", "c", "5")
        await room.to_orders()
        assert power(room, "Brae orbit") == 52 and room.war.panes.cursor == room.place(then)
