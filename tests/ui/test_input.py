"""Keys as keyboards really send them: held, in bursts, or under Caps Lock."""

import string

import pytest
from textual._xterm_parser import XTermParser
from textual.keys import _character_to_key

from nineTox.rules.model.army import Goal
from nineTox.ui.keys import key_name
from nineTox.ui.menus.settings import remappable, remapped
from nineTox.ui.settings import Settings
from tests.kit import fleet, guard, marine
from tests.ui.harness import CODES, running
from tests.ui.war.room import hot_seat, solo

SIEGE = {"Alba orbit": fleet(39), "Brae": [guard(13)] * 3}


async def test_a_held_key_makes_no_choice_after_its_first():
    async with solo(units=SIEGE) as room:
        await room.press("a")
        await room.hold("enter")
        assert room.on == "ForecastScreen" and room.host.now == 0 and "held down" in room.text
        await room.press("enter")
        assert room.on == "SealingScreen"


async def test_harmless_keys_in_one_write_all_count():
    async with running() as ui:
        await ui.burst("n", *["down"] * 6, "enter", "enter")
        assert "yes; we roll battles" in ui.text and "held down" not in ui.text
    async with solo(units={"Alba": [guard()] * 12}) as room:
        await room.burst("enter", "enter")
        assert room.war.aiming == "move"
        await room.burst("escape", "tab", "1", "1")
        assert len(room.war.panes.units.ticked) == 11


async def test_a_repeat_in_the_same_write_commits_to_nothing():
    async with solo(units=SIEGE) as room:
        await room.burst("a", "enter", "enter")
        assert room.on == "ForecastScreen" and "held down" in room.text


@pytest.mark.parametrize(
    ("key", "screen"), [("enter", "OrderMenu"), ("1", "RealmPage"), ("0", "Confirm")]
)
async def test_an_esc_and_the_key_after_it_in_one_write_are_two_keys(key, screen):
    async with solo() as room:
        before = room.units("Alba")
        await room.burst("l", "escape", key)
        assert room.on == screen and room.units("Alba") == before


async def test_where_the_game_cannot_be_suspended_it_says_so():
    async with running() as ui:
        await ui.press("ctrl+z")
        assert "cannot be suspended here" in ui.text


async def test_ctrl_z_is_the_players_if_they_have_given_it_to_an_action():
    async with running(settings=Settings(keys={"main_menu.settings": "ctrl+z"})) as ui:
        await ui.press("ctrl+z")
        assert "AI playback" in ui.text


async def test_two_brisk_presses_are_not_taken_for_a_held_key():
    async with solo(units=SIEGE) as room:
        await room.mash("a", "enter", "enter", gaps=[2, 0.2, 0.2])
        assert room.on == "SealingScreen"


async def test_a_key_that_is_meant_to_repeat_does():
    async with solo() as room:
        await room.press("l")
        await room.hold("right", 4)
        await room.press("enter")
        assert len(room.units("Alba")) == 6


async def test_a_burst_does_what_the_same_keys_do_one_by_one():
    async with solo(operations=True, units=SIEGE) as room:
        await room.mash("l", "3", "down", "enter", "o", "tab", "down", "tab", "down", "down")
        assert [unit.goal for unit in room.units("Alba")] == [Goal(4, marine=True)] * 3
        assert room.on == "OperationsPage"


async def test_a_levy_does_not_keep_the_last_ones_goal():
    async with solo() as room:
        await room.press("l", "down", "enter", "l", "enter")
        assert [unit.goal for unit in room.units("Alba")] == [Goal(4, marine=True), None]


async def test_caps_lock_makes_no_difference_and_another_layout_is_named():
    async with hot_seat(units={"Alba": [marine()]}) as room:
        await room.press("G", "X")
        assert "Disband" in room.prose
        await room.press("escape", "ь")
        assert "“ь” is not a key here" in room.text


async def test_ctrl_c_answers_in_plain_words():
    async with running() as ui:
        await ui.press("ctrl+c")
        assert "Ctrl+Q quits" in ui.text


def test_any_punctuation_can_be_given_to_an_action():
    remappable()
    for character in set(string.punctuation) - {"?", "/"}:  # help and chat have these
        key = _character_to_key(character)
        assert remapped({}, "war_room.move", key) == {"war_room.move": key}
        assert key_name(key) == character


async def test_a_toast_that_has_just_expired_sets_no_timer_below_zero():
    async with running() as ui:
        ui.app.notify("Going", timeout=60)
        await ui.settle()
        (toast,) = ui.app._notifications
        toast.timeout = -1
        assert toast.has_expired and toast.time_left > 0


@pytest.mark.parametrize("key", ["b", "f", "tab", "backspace"])
def test_an_esc_is_its_own_key_before_those_that_alt_also_goes_with(key):
    parser = XTermParser()
    events = [*parser.feed("\x1b" + CODES.get(key, key)), *parser.feed("")]
    assert [event.key for event in events] == ["escape", key]
