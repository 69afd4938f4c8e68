"""The settings that a release stored open whole.

`action-ids.txt` lists the actions to which that release, or an earlier one, could give a key.
"""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from nineTox.chronicle.loading import load
from nineTox.paths import saves_folder, settings_file
from nineTox.ui.menus.settings import remappable
from nineTox.ui.settings import Settings, load_settings, write_json
from tests.ui.harness import running
from tests.ui.war.room import host_of, room_of

HERE = Path(__file__).parent
# A council now briefs a whole fleet, so it has no units to tick.
RETIRED = {"council.tick": "f9", "council.tick_place": "f8"}


@pytest.fixture
def install(home):
    home.mkdir()
    return lambda name: shutil.copy(HERE / name, home)


async def test_a_key_from_0_1_0_wins_and_the_command_that_it_displaces_is_named_once(install):
    install("format1/settings.json")
    assert load_settings(pytest.fail) == Settings("light", False, "slow", {"war_room.levy": "1"})
    for first_run in (True, False):
        async with room_of(host_of()) as room:
            said = [toast.message for toast in room.app._notifications]
            assert (
                said == ["1 stays your key for “levy”, so “realm” (War room) is now l."] * first_run
            )
            await room.press("1")
            assert room.on == "LevyForm"
            await room.press("escape", "l")
            assert room.on == "RealmPage"


def as_stored(settings, keys):
    """The settings, without the keys that newer actions were moved to."""
    return replace(settings, keys={each: settings.keys[each] for each in keys})


async def test_the_settings_of_0_2_0_open_whole_and_a_new_action_gives_way(install):
    install("format2/settings.json")
    keys = {"war_room.levy": "9", "war_room.raid": "8"}
    stored = Settings("light", False, "fast", keys, True, ("tutorial", "tutorial-2"))
    async with room_of(host_of()) as room:
        assert as_stored(room.app.settings, keys) == stored
        assert {each.message[:16] for each in room.app._notifications} == {
            "8 stays your key",
            "9 stays your key",
        }
        await room.press("9")
        assert room.on == "LevyForm"
    assert as_stored(load_settings(pytest.fail), keys) == stored


async def test_the_last_set_up_of_0_2_0_opens_whole(install):
    kept = Path(install("format2/last-setup.json"))
    before = json.loads(kept.read_bytes())
    async with running() as ui:
        await ui.press("n", "s")
        await ui.until("Ember to move")
    log = load(next(saves_folder().glob("*.9tox"))).log
    assert (log.header.scenario.name, log.header.ruleset.name) == ("Warlords", "classic")
    assert log.players == ("human:Anna", "admiral:raider", "captain", "captain")
    assert log.teams.groups == [[0, 2], [1, 3]] and log.state.referee.dice == "battles"
    assert json.loads(kept.read_bytes()) == before


async def test_the_settings_of_0_3_0_open_whole(install):
    install("format2-0.3.0/settings.json")
    keys = {"war_room.race": "f2", "everywhere.chat": "f3"}
    stored = Settings("light", False, "instant", keys, True, ("tutorial", "tutorial-5"))
    assert load_settings(pytest.fail) == stored
    async with room_of(host_of()) as room:
        await room.press("f2")
        assert room.on == "RacePage"


async def test_the_last_set_up_of_0_3_0_opens_whole(install):
    kept = Path(install("format2-0.3.0/last-setup.json"))
    before = json.loads(kept.read_bytes())
    async with running() as ui:
        await ui.press("n", "s")
        await ui.until(lambda: any(saves_folder().glob("*.9tox")))
    log = load(next(saves_folder().glob("*.9tox"))).log
    scenario = log.header.scenario
    assert (len(scenario.planets), scenario.twist) == (12, "open_lanes")
    assert [side.perks for side in scenario.sides] == [("corsairs",), ()]
    assert log.players == ("human:Anna", "commodore:besieger")
    assert log.header.ruleset.battle.average_dice and log.state.referee.dice == "all"
    assert json.loads(kept.read_bytes()) == before


@pytest.mark.parametrize(
    "listing", sorted(HERE.glob("format*/action-ids.txt")), ids=lambda path: path.parent.name
)
def test_a_key_that_was_given_to_any_action_still_finds_it(listing):
    released = listing.read_text("utf-8").splitlines()
    write_json(settings_file(), {"keys": dict.fromkeys(released, "f9")})
    found = load_settings(pytest.fail).keys.keys()
    assert len(found) == len(released)
    gone = found - {each for group in remappable().values() for each in group}
    assert gone == RETIRED.keys() & set(released)


async def test_a_key_for_a_retired_action_is_kept_in_the_file_and_does_nothing(install):
    stored = json.loads(Path(install("format2/settings.json")).read_bytes())
    stored["keys"] = {"war_room.levy": "f8"} | RETIRED
    write_json(settings_file(), stored)
    before = settings_file().read_bytes()
    async with room_of(host_of()) as room:
        assert room.app.settings == Settings(
            "light", False, "fast", stored["keys"], True, ("tutorial", "tutorial-2")
        )
        opened = room.on
        await room.press("f9")
        assert room.on == opened
        await room.press("f8")  # which the file gives to a living action as well
        assert room.on == "LevyForm" and not room.app._notifications
    assert settings_file().read_bytes() == before
