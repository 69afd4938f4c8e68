"""Exports from inside the game."""

import asyncio
import threading

import pytest

from nineTox.paths import exports_folder
from nineTox.play import library
from nineTox.play.hosted import REFEREE, HostedWar
from nineTox.play.keyboard import Keyboard
from nineTox.play.replay import Replay
from nineTox.rules.model.orders import Appoint, Concede, DeclinePlayOn
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.terms import Refusal
from nineTox.ui.remote.guest_app import GuestApp
from tests.ui.harness import Ui, running
from tests.ui.war.room import host_of, room_of

EXPORT = ("k", *"export", "enter")


def exported():
    return {each.name: each for each in exports_folder().glob("*")}


async def test_a_replay_exports_the_round_in_view_and_overwrites_nothing():
    async with running(lambda app: app.open_replay(library.find("tutorial-sample"))) as ui:
        await ui.press("r")
        for _ in range(2):
            await ui.press("x", "down", "down", "enter", "enter")
            await ui.until("Exported")
            await ui.press("enter")
        names = [f"tutorial-sample, recap, round 2{more}.md" for more in (" 2", "")]
        assert sorted(exported()) == names
        assert ui.app.clipboard == exported()[names[0]].read_text("utf-8")
        await ui.press("x", "enter", "up", "end", *"/a")
        exports_folder().joinpath("a").touch()
        await ui.press("enter")
        await ui.until("Cannot write in")


async def test_an_unfinished_war_is_exported_as_the_public_knows_it():
    async with room_of(host_of()) as room:
        await room.to_orders()
        await room.press(*EXPORT, "down", "down", "down", "enter", "enter")
        await room.until("Exported")
        (story,) = exported().values()
        assert "holds only what is public" in story.read_text("utf-8")
        await room.press("enter", *EXPORT, "end", "enter")
        assert "Unlock the secrets?" in room.text


async def test_quitting_during_an_export_is_no_crash_and_the_file_is_still_written(monkeypatch):
    export, may_finish, loop = Replay.export, threading.Event(), asyncio.get_running_loop()
    monkeypatch.setattr(Replay, "export", lambda *given: may_finish.wait(20) and export(*given))

    async def finish_once_the_screens_are_gone(app):
        while app.screen_stack:
            await asyncio.sleep(0)
        may_finish.set()

    async with room_of(host_of()) as room:
        await room.to_orders()
        await room.press(*EXPORT, "down", "down", "down", "enter", "enter")
        assert room.on == "Form" and not exported()
        finishing = loop.create_task(finish_once_the_screens_are_gone(room.app))
        room.app.exit()
    await finishing
    assert room.app._exception is None and len(exported()) == 1


@pytest.mark.parametrize("role", [0, REFEREE])
async def test_a_guest_can_export_nothing(role, tmp_path):
    war = HostedWar(Keyboard.of_owner(host_of(players=("human", "human"))))
    war.host.give(Appoint(Referee()))
    async with (app := GuestApp(war, role)).run_test(size=(140, 45)) as pilot:
        ui = Ui(app, pilot)
        await ui.press(*"x" * (role == REFEREE), "k", *"export")
        assert "export" in ui.text and "picture" not in ui.text
        await ui.press("escape")
        war.host.give(Concede())
        war.host.give(DeclinePlayOn())
        await ui.until("won by")
        assert "export" not in ui.text
    with pytest.raises(Refusal, match="Only the host"):
        Replay(war.path, war.log).for_guest().export("svg", None, range(1, 2), tmp_path)
    war.close()
    assert not exports_folder().exists()
