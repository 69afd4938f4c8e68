from unittest.mock import patch

import pytest
from textual._compositor import LayoutUpdate

from nineTox.ui.text import columns, fit
from nineTox.ui.widgets.dialogs import AskText, Choice, Choose, Confirm, Notice
from tests.kit import fleet
from tests.ui.harness import OPEN, running
from tests.ui.war.room import host_of, room_of, solo


@pytest.mark.parametrize(
    ("danger", "key", "result"),
    [(False, "enter", True), (False, "n", False), (True, "enter", OPEN), (True, "y", True)],
)
async def test_enter_says_yes_only_where_nothing_can_be_lost(danger, key, result):
    async with running(Confirm("Sure?", "Really.", danger=danger)) as ui:
        await ui.press(key)
        assert ui.result is result


async def test_a_choice_starts_at_the_current_one_and_skips_those_not_on_offer():
    choices = [Choice(1, "a"), Choice(2, "b"), Choice(3, "c", enabled=False), Choice(4, "d")]
    async with running(Choose("Which?", choices, current=2)) as ui:
        await ui.press("down", "enter")
        assert ui.result == 4


async def test_text_is_checked_and_the_apps_own_keys_can_be_typed():
    async with running(AskText("Name", check=lambda name: None if name else "[b]Say")) as ui:
        await ui.press(" ", "enter")
        assert "[b]Say" in ui.text
        await ui.press("k", "?", "星", "enter")
        assert ui.result == "k?星"


async def test_a_long_message_scrolls_and_leaves_the_keys_in_sight():
    async with running(Notice("Long", "\n".join(f"line {n}." for n in range(60)))) as ui:
        assert "Enter go on" in ui.text and "line 59." not in ui.text
        await ui.press("end")
        await ui.until("line 59.")


def test_columns_count_a_wide_character_as_two_cells():
    rows = columns([("星星", "1"), ("[/x]y", "22")], right=[1])
    assert [row.plain for row in rows] == ["星星    1", "[/x]y  22"]
    assert [fit("星星星", width).cell_length for width in range(8)] == list(range(8))


async def test_a_long_note_is_wrapped_and_not_cut():
    note = " ".join(f"word{number}" for number in range(25))
    async with running(Choose("Which?", [Choice(1, "a", note), Choice(2, "b")])) as ui:
        assert f"a {note} b" in ui.prose


async def test_what_shows_behind_a_dialog_is_the_screen_under_it():
    async with running() as ui:
        await ui.press("o")
        ui.app.push_screen(Notice("Note", "Words."))
        await ui.settle()
        for _ in range(3):
            ui.screen.refresh()
            assert "Theme" in ui.text and "Tutorial" not in ui.text


@pytest.mark.parametrize("key", ["h", "9"])
async def test_a_new_screen_is_sent_to_the_terminal_whole_and_once(key):
    async with solo() as room:
        with patch.object(room.app, "_display") as display:
            await room.press(key)
        updates = [call.args[1] for call in display.call_args_list if call.args[0] is room.screen]
        (whole,) = [each for each in updates if isinstance(each, LayoutUpdate)]
        assert ["".join(strip.text for strip in line) for line in whole.strips] == room.lines


async def test_the_harness_reads_the_same_screens_whether_or_not_it_paints_every_frame():
    seen = []
    for paints in (False, True):
        host = host_of(units={"Alba orbit": fleet(39), "Brae orbit": fleet(26)})
        async with room_of(host, paints_every_frame=paints) as room:
            for keys in (["h"], ["escape", "v", "right", "j"], ["escape", "a", "enter", "down"]):
                await room.press(*keys)
                seen.append([[(it.text, str(it.style)) for it in line] for line in room.strips])
    assert seen[:3] == seen[3:]
