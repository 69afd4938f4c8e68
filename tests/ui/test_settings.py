import pytest

from nineTox.errors import GameError
from nineTox.paths import settings_file
from nineTox.ui.settings import Settings, load_settings, save_settings
from tests.ui.harness import running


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
    "data",
    [
        b"",
        b'{"theme": "lig',
        b'{"theme": "pink"}',
        b'{"keys": {"a": ","}}',
        b"\xff\xfe",
        b"[" * 9999,
    ],
    ids=range(6),
)
def test_each_damaged_file_is_named_and_kept(data, home):
    for number in (1, 2):
        write(data)
        with pytest.raises(GameError, match=f"settings-damaged-{number}.json"):
            load_settings()
    save_settings(Settings())
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [data, data]


async def test_the_game_says_so_and_goes_on_with_its_defaults():
    write(b'{"playback": "[/x]"}')
    async with running() as ui:
        assert "Invalid enum value '[/x]' - at `$.playback`" in ui.prose
        await ui.press("enter")
        assert "New war" in ui.text


async def test_settings_that_cannot_be_saved_still_take_effect():
    async with running() as ui:
        settings_file().with_suffix(".new").mkdir()
        ui.app.change_settings(Settings(theme="light"))
        await ui.until("could not be saved")
        assert ui.app.theme == "light"
