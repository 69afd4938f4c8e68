import re
from random import Random

import pytest

from nineTox.errors import GameError
from nineTox.ui.keys import EVERYWHERE, GROUPS
from nineTox.ui.menus.settings import (
    keys_of,
    remappable,
    remapped,
    rivals_for,
    without_clashes,
)
from nineTox.ui.settings import Settings, load_settings
from tests.ui.harness import running
from tests.ui.war.room import host_of, room_of


async def test_settings_take_effect_at_once_and_in_the_next_game():
    async with running(settings=Settings()) as ui:
        await ui.press("o", "enter", "down", "right", "down", "left")
        assert ui.app.theme == "light"
        await ui.press(*["down"] * 6, "enter")
        assert "A key for “move”" in ui.text
        await ui.press("k")
        assert "k is “commands”" in ui.prose
        await ui.press("M")
        assert re.search(r"move +M \*", ui.text)
    assert load_settings() == Settings("light", False, "slow", {"war_room.move": "M"})
    async with room_of(host_of()) as room:
        assert room.app.theme == "light"
        await room.until("M move")
        await room.press("m")
        assert "no units here" not in room.text
        await room.press("M")
        assert "no units here" in room.text


async def test_all_keys_can_be_put_back():
    async with running(settings=Settings(keys={"main_menu.settings": "x"})) as ui:
        assert "x settings" in ui.text
        await ui.press("x", "d", "y", "escape")
        assert "o settings" in ui.text
    assert load_settings().keys == {}


async def test_an_action_keeps_its_key_when_one_that_shared_it_is_given_another():
    settings = Settings(animation=False, keys={"playback.pause": "P"})
    async with room_of(host_of(), settings=settings) as room:
        await room.to_orders()
        await room.press("p")
        assert room.on == "StandingOrdersPage"


@pytest.mark.parametrize("key", ["a", "v", "question_mark", "enter", "up", "ctrl+q", "ctrl+at"])
def test_a_key_that_is_needed_on_the_same_screen_is_refused(key):
    remappable()
    with pytest.raises(GameError):
        remapped({}, "war_room.move", key)


@pytest.mark.parametrize(
    ("action_id", "key"), [("odds.matchups", "1"), ("referee.act", "j"), ("playback.pause", "q")]
)
def test_a_key_of_another_group_on_the_same_screen_is_refused(action_id, key):
    remappable()
    with pytest.raises(GameError, match="Give that another key first"):
        remapped({}, action_id, key)


def test_any_key_of_the_players_wins_and_leaves_every_action_a_key_of_its_own():
    ids = [each for group in remappable().values() for each in group]
    chance = Random(1)
    for _ in range(40):
        mine = dict(zip(chance.sample(ids, 3), chance.sample("1235acmnqw", 3), strict=True))
        warnings = []
        keys = without_clashes(mine, warnings.append)
        assert keys | mine == keys and len(warnings) >= len(keys) - len(mine)
        assert not any(rivals_for(keys, each, keys_of(keys, each)[0]) for each in keys)


def test_two_keys_can_be_swapped_by_way_of_a_third():
    remappable()
    keys = remapped({}, "war_room.move", "f5")
    keys = remapped(keys, "war_room.attack", "m")
    keys = remapped(keys, "war_room.move", "a")
    assert keys == {"war_room.move": "a", "war_room.attack": "m"}


def test_no_screen_takes_the_keys_of_help_and_the_palette_or_needs_a_rare_one():
    kept = {action.keys for action in remappable()[EVERYWHERE].values()}
    for group in GROUPS.keys() - {EVERYWHERE}:
        for action in GROUPS[group].values():
            keys = action.keys.split(",")
            assert not kept & set(keys), action
            plain = r"[a-zA-Z0-9]|up|down|left|right|tab|enter|escape"
            scrolls = keys[0] in ("pageup", "pagedown", "home", "end")
            assert scrolls or any(re.fullmatch(plain, key) for key in keys), action
