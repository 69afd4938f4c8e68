"""Whatever is wrong with a save, the player is told, has a way on, and loses nothing."""

import pytest

from nineTox.chronicle import loading
from nineTox.paths import saves_folder
from nineTox.play.host import Host
from nineTox.rules.model.orders import Levy
from tests.ui.harness import running
from tests.ui.war.room import host_of


@pytest.fixture
def save():
    with host_of() as host:
        for _ in range(3):
            host.give(Levy(0))
    return host.path


def opened(path):
    return running(lambda app: app.open_save(path))


def units_in_the_other_save(save):
    (other,) = set(saves_folder().glob("*.9tox")) - {save}
    with Host.resume(other) as host:
        return len(host.view(0).army.units)


async def test_a_damaged_war_goes_on_from_its_last_good_record_in_a_new_file(save):
    data = bytearray(save.read_bytes())
    data[-20] ^= 1
    save.write_bytes(data)
    async with opened(save) as ui:
        assert "Record 4" in ui.prose and "from record 3, the last good one" in ui.prose
        await ui.press("enter")
        await ui.until("Red to move")
    assert save.read_bytes() == data
    assert units_in_the_other_save(save) == 2


async def test_a_torn_last_order_is_mentioned(save):
    save.write_bytes(save.read_bytes()[:-5])
    async with opened(save) as ui:
        await ui.until("half an order")


async def test_a_war_that_is_open_elsewhere_can_be_tried_again_or_copied(save):
    with Host.resume(save):
        async with opened(save) as ui:
            await ui.press("enter")
            assert "Try again" in ui.text
            await ui.press("down", "enter")
            await ui.until("Red to move")
    assert units_in_the_other_save(save) == 3


async def test_a_newer_save_is_refused_and_left_alone(save, monkeypatch):
    data = save.read_bytes()
    monkeypatch.setattr(loading, "FORMAT", 0)
    async with opened(save) as ui:
        assert "from a later nineTox" in ui.prose
        await ui.press("enter")
        assert "New war" in ui.text
    assert save.read_bytes() == data


async def test_a_war_that_cannot_be_saved_can_be_kept_in_another_folder(home, tmp_path):
    home.mkdir()
    saves_folder().write_text("a file in the folder's place")
    async with running() as ui:
        await ui.press("t", "enter", "down", "enter")
        ui.screen.focused.value = str(tmp_path / "stick")
        await ui.press("enter")
        await ui.until("Alliance to move")
    assert len(list((tmp_path / "stick").glob("*.9tox"))) == 1


@pytest.mark.parametrize("keys", ["cc", "cn", "ns"])
async def test_keys_that_arrive_together_open_one_war(save, keys):
    async with running() as ui:
        await ui.mash(*keys)
        opened = ["MainMenu", "WarScreen", *["PerksPage"] * (keys == "ns")]
        assert [type(each).__name__ for each in ui.app.screen_stack] == opened
    assert len(list(saves_folder().glob("*.9tox"))) == 1 + (keys == "ns")
