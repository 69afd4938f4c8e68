import pytest

from nineTox.paths import assets_folder
from nineTox.ui.help.manual import ManualScreen, typeset
from nineTox.ui.theme import PALETTES
from tests.ui.harness import running
from tests.ui.war.room import solo


async def test_help_follows_the_focus_and_lists_the_keys():
    async with solo() as room:
        await room.to_orders()
        await room.resize(120, 70)
        seen = []
        for pane in (room.war.panes.map, room.war.panes.units):
            pane.focus()
            await room.press("?", "?")
            assert " ".join(str(pane.HELP).split()[:6]) in room.prose
            assert "l Raise militia" in room.prose
            seen.append(room.prose)
            await room.press("escape")
            assert room.on == "WarScreen"
        assert seen[0] != seen[1]


async def test_the_palette_finds_and_runs_what_the_key_bar_leaves_out():
    async with solo() as room:
        await room.to_orders()
        await room.press("k", *"zzz", "enter")
        assert room.on == "CommandPalette"
        await room.press("ctrl+u", *"conc", "enter")
        assert "Concede the war?" in room.text
        await room.press("escape", "k", *"operations")
        assert "Send agents" not in room.text  # this war has none
        await room.press("ctrl+u", *"main", "enter")
        assert room.on == "MainMenu"


async def test_the_manual_turns_to_a_chapter_and_steps_through_a_search():
    async with running(ManualScreen()) as ui:
        await ui.press("end", "enter")
        assert "X1" in ui.text
        await ui.press("s", *"SPARE HITS", "enter")
        assert "B6, spare hits" in ui.text and " 1 of " in ui.text
        await ui.press("n")
        assert " 2 of " in ui.text
        await ui.resize(140, 45)
        assert "B6, spare hits" in ui.text and "Contents" in ui.text
        await ui.press("s", *"[/x](")
        assert "not found" in ui.text
        await ui.press("escape", "escape")
        assert ui.result is None


def test_a_search_finds_words_that_run_over_a_line_break():
    pages = typeset("# Title\n\nOne two three [four](x.md) five\n", 14, PALETTES["dark"])
    (match,) = pages.find("three  FOUR")
    assert pages.lines[match.line].plain[match.start :] == "three"


@pytest.mark.parametrize("width", [50, 73])
def test_no_letter_of_the_manual_is_cut_off(width):
    source = (assets_folder() / "manual.md").read_text("utf-8")
    pages = typeset(source, width, PALETTES["dark"])
    assert max(line.cell_len for line in pages.lines) <= width
    assert sum(line.plain.count("g") for line in pages.lines) == source.count("g")
