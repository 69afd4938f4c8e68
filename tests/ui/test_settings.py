import json

import pytest

from nineTox.paths import settings_file
from nineTox.ui.settings import Settings, load_settings, save_settings
from tests.ui.harness import running
from tests.ui.war.room import host_of


def write(data):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().write_bytes(data)


def test_settings_come_back_as_saved():
    assert load_settings() == Settings()
    chosen = Settings("light", False, "slow", {"war_room.move": "M"})
    save_settings(chosen)
    assert load_settings() == chosen


def test_a_file_from_a_windows_editor_reads_the_same():
    write('{\r\n"theme": "light"\r\n}'.encode("utf-8-sig"))
    assert load_settings() == Settings(theme="light")


@pytest.mark.parametrize(
    "data", [b"", b'{"theme": "lig', b"[]", b"\xff\xfe", b"[" * 9999], ids=range(5)
)
def test_each_damaged_file_is_named_and_kept(data, home):
    for number in (1, 2):
        write(data)
        warnings = []
        assert load_settings(warnings.append) == Settings()
        assert len(warnings) == 1 and f"settings-damaged-{number}.json" in warnings[0]
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [data, data]


GOOD = {"theme": "light", "keys": {"war_room.move": "M"}, "missions_done": ["tutorial"]}


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ({"playback": "warp"}, '"playback":"warp"'),
        ({"animation": "no"}, '"animation":"no"'),
        ({"matchups": None}, '"matchups":null'),
        ({"animaton": False}, '"animaton":false'),
        ({"keys": {"a": ",", "war_room.move": "M"}}, '"keys":{"a":","}'),
        ({"missions_done": [2, "tutorial"]}, '"missions_done":[2]'),
    ],
)
def test_a_bad_value_costs_only_itself_and_is_named_once(bad, named, home):
    write(data := json.dumps(GOOD | bad).encode())
    good = Settings("light", keys={"war_room.move": "M"}, missions_done=("tutorial",))
    warnings = []
    assert load_settings(warnings.append) == load_settings(warnings.append) == good
    assert len(warnings) == 1 and f"left out: {named}. " in warnings[0]
    assert (home / "settings-damaged-1.json").read_bytes() == data


def test_a_huge_file_of_bad_values_gets_a_short_warning():
    write(json.dumps({"theme": "light", "keys": list(range(5000))}).encode())
    warnings = []
    assert load_settings(warnings.append).theme == "light" and len(warnings[0]) < 500


async def test_the_game_says_so_even_when_it_opens_on_a_saved_war():
    host = host_of()
    host.close()
    write(b'{"playback": "[/x]", "theme": "light"}')
    async with running(lambda app: app.open_save(host.path)) as ui:
        await ui.until("to move")
        await ui.until('"playback":"[/x]"')
        assert ui.app.theme == "light"


async def test_settings_that_cannot_be_saved_still_take_effect():
    async with running() as ui:
        settings_file().with_suffix(".new").mkdir()
        ui.app.change_settings(Settings(theme="light"))
        await ui.until("could not be saved")
        assert ui.app.theme == "light"
