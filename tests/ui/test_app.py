import subprocess
import sys

import pytest

from nineTox.ui.widgets.dialogs import Confirm
from tests.ui.harness import OPEN, running
from tests.ui.war.room import solo


async def test_a_small_terminal_gets_a_notice_that_fits_and_nothing_is_lost():
    async with running(Confirm("Sure?", "Really.")) as ui:
        for size in ((79, 24), (80, 23), (14, 4)):
            await ui.resize(*size)
            assert ui.text.split()[:4] == ["Too", "small", "Needs", "80x24"]
            await ui.press("y")
        await ui.resize(80, 24)
        assert "Really." in ui.text and ui.result is OPEN
        await ui.press("y")
        assert "New war" in ui.text


async def test_the_game_can_be_started_in_a_small_terminal_and_quit_there():
    async with running(size=(40, 10)) as ui:
        assert "has 40x10" in ui.text
        await ui.press("ctrl+q")
        assert ui.app.return_code == 0


async def test_keys_behind_the_one_that_quits_do_nothing():
    async with running() as ui:
        await ui.mash("q", "n")
    assert ui.app.return_code == 0


async def test_the_key_bar_leaves_out_what_does_not_fit_and_can_be_clicked():
    async with solo() as room:
        await room.to_orders()
        assert room.lines[-1].endswith("k commands  ? help ")
        assert "supply" not in room.lines[-1]
        await room.resize(200, 60)
        assert "s supply" in room.lines[-1]
        await room.click(room.lines[-1].index("levy"), 59)
        assert "Levy on Alba" in room.text


async def test_a_crash_report_holds_no_variables(capsys):
    def fail(app):
        secret = "aggressive".upper()
        raise ValueError(len(secret))

    with pytest.raises(ValueError):
        async with running(fail):
            pass
    report = "".join(capsys.readouterr())
    assert "ValueError: 10" in report and "AGGRESSIVE" not in report


def test_the_main_menu_loads_no_more_than_it_shows():
    code = "import sys, nineTox.ui.launch, nineTox.ui.menus.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nineTox.rules.engine", "nineTox.scenarios", "nineTox.ui.war"} & set(loaded)
