"""Hosting from the game's own screens."""

import re
import socket

import pyperclip

from nineTox.hosting.sessions import Goodbye
from nineTox.play.keyboard import resume_war, start_war
from nineTox.scenarios import load_war
from nineTox.ui.remote.hosting import Wishes
from tests.hosting.kit import Guest
from tests.ui.harness import running


def new_war():
    return start_war(*load_war("skirmish", "classic"), ["human", "human"], seed=1)


def link_shown(ui):
    return re.search(r"http://\S+", ui.text)[0]


async def test_a_war_is_hosted_from_the_menu_and_goes_on_there_until_the_game_is_left(monkeypatch):
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    async with running() as ui:
        await ui.press("h", "enter", "s")
        await ui.until("only this machine")
        await ui.press("c")
        await ui.until(lambda: copied)
        assert copied == [link_shown(ui)] == [ui.app.clipboard]
        guest = await Guest(copied[0]).join()
        await guest.sees("Galaxy")
        await ui.until("Dominion     connected")
        await ui.press("enter")
        await ui.until("Your move")
        await ui.press("q")
        await ui.until("Hosting         Skirmish")
        await ui.press("c")
        await ui.until("Your move")
        save = ui.screen.keyboard.owner.path
    assert await guest.goodbye() == Goodbye.STOPPED.value
    resume_war(save).close()


async def test_a_war_moves_from_hot_seat_to_hosted_and_back():
    async with running(lambda app: app.open_war(new_war())) as ui:
        await ui.press("ctrl+l")
        await ui.until("Who can reach it")
        assert ui.text.count("at this keyboard") == 2
        await ui.press("home", "down", "h")
        guest = await Guest(link_shown(ui)).join()
        await guest.sees("Galaxy")
        await ui.press("w", "down", "down", "down", *"http://a.example", "enter")
        assert "Without https" in ui.prose
        await ui.press("escape", "x", "y")
        assert await guest.goodbye() == Goodbye.STOPPED.value
        await ui.until(lambda: ui.app.hosted_title is None)
        keyboard = ui.app._keyboard
        assert (keyboard.sides, keyboard.is_hosted, keyboard.seat.side) == ([0, 1], False, None)


async def test_if_its_port_is_taken_it_offers_another():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        wishes = Wishes({"port": busy.getsockname()[1]})
        async with running(lambda app: app.host_war(new_war(), wishes)) as ui:
            await ui.until("Cannot listen")
            await ui.press("y")
            await ui.until("Who can reach it")
