import re
from itertools import combinations
from random import Random

import pytest
from rich.cells import cell_len
from textual.screen import Screen

from nineTox.ui.keys import live_actions
from nineTox.ui.menus.settings import remappable, rivals_for
from tests.ui.help.words import old_words_in
from tests.ui.masher import commits, mash, saved_bytes, verify_saves
from tests.ui.tour import STOPS, at

NAMELESS = {
    "AdviceDialog",
    "SettingsScreen",
    "AskKey",
    "HelpDialog",
    "MessageDialog",
    "MissionScreen",
    "ManoeuvreScreen",
    "SetOutScreen",
    "TodayScreen",
    "TodayWarScreen",
}


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


def words_in_front(ui):
    """A dialog cuts into the names behind it."""
    left, top, right, bottom = next(iter(ui.screen.query("#frame")), ui.screen).region.corners
    return "\n".join(strip.crop(left, right).text for strip in ui.strips[top:bottom])


def keys_that_could_be_shared(ui):
    """Pairs of actions that are live now, and which the settings would let have one key."""
    ids = {each for group in remappable().values() for each in group}
    live = ids.intersection(active.binding.id for active in live_actions(ui.screen))
    return [
        (one, other)
        for one, other in combinations(live, 2)
        if other not in rivals_for({other: "f9"}, one, "f9")
    ]


def test_the_tour_stops_at_every_screen():
    remappable()  # which imports them all
    ours = [kind for kind in descendants(Screen) if kind.__module__.startswith("nineTox")]
    assert {kind.__name__ for kind in ours if not {*kind.__subclasses__()} & {*ours}} <= set(STOPS)


@pytest.mark.parametrize("stop", STOPS)
async def test_names_show_as_typed_and_mashed_keys_break_nothing(stop):
    async with at(stop) as ui:
        assert type(ui.screen).__name__ == stop, ui.text
        words = words_in_front(ui)
        assert stop in NAMELESS or re.search(r"\[b\]Vega|\[/x\](Ærø|星)", words), ui.text
        assert not re.search(r"(?<!\[b\])Vega|(?<!\[/x\])Ærø|\\\[", words), ui.text
        assert stop == "ManualScreen" or not old_words_in(words), ui.text
        assert {cell_len(line) for line in ui.lines} == {80}
        assert not keys_that_could_be_shared(ui)

        screen, saved = ui.screen, saved_bytes()
        for key in [active.binding.key for active in live_actions(screen)]:
            if commits(screen, key):
                await ui.repeat(key)
                assert (ui.screen, saved_bytes()) == (screen, saved), key

        chance = Random(stop)
        await ui.resize(chance.randrange(81, 130), chance.randrange(25, 40))
        await mash(ui, chance, 15, [])
    verify_saves()
