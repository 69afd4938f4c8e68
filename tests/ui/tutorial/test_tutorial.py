import shutil
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.chronicle.loading import load
from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.play.players import ai_player
from nineTox.play.regent import REGENT
from nineTox.play.tutorial import MISSIONS, mission_of
from nineTox.rules.model.orders import EndTurn
from nineTox.scenarios import load_scenario, load_war
from tests.kit import CAMPAIGN
from tests.ui.harness import QUICK, running
from tests.ui.war.room import Room, room_of, script

GUESS = MISSIONS[0]
ALL = tuple(each.scenario for each in MISSIONS)


def mission(which, seed=1, enemy=REGENT):
    return Host.start(*load_war(which.scenario), ("human", enemy), seed)


async def play_until(room, words, key="enter"):
    """Close whatever opens, and press `key` in the war room, until some words are shown."""
    for _ in range(60):
        await room.until(lambda: room.on != "MissionScreen" or "e end turn" in room.lines[-1])
        if words in room.prose or words in room.text:
            return
        await room.press({"MissionScreen": key, "Confirm": "y"}.get(room.on, "enter"))
    pytest.fail(room.text)


async def attack(room, planet, *keys):
    await room.play_on(lambda: room.on == "MissionScreen" and "m move" in room.lines[-1])
    await room.point(planet)
    await room.press("a", "enter", *keys)


async def test_the_first_mission_is_won_by_a_guess_and_the_last_win_offers_a_real_war():
    settings = replace(QUICK, missions_done=ALL[1:])
    async with room_of(mission(GUESS), settings=settings) as room:
        await room.until("You lead the")
        assert "Take Ashby" in room.lines[0]
        await attack(room, "Ashby")
        await play_until(room, "Ashby is yours")
        for round_, planet, pick in ((2, "Bellow", "1"), (3, "Gleam", "2")):
            await play_until(room, f"round {round_} of 8 ● Alliance", "e")
            assert planet in room.lines[0]
            await attack(room, planet, pick)
        await play_until(room, "You read them")
        await play_until(room, "Mission won: The guess")
        assert room.app.settings.missions_done == ALL and "ready for a real war" in room.prose
        await room.press("enter")
        await room.until("Your first real war. Round 1")
        assert Room(room).host.players == ("human", "recruit")


async def test_a_mission_that_is_lost_says_why_and_can_be_tried_again():
    host = mission(GUESS)
    while (host.log.state.round, host.decider) != (8, 0):
        host.give(EndTurn())
    async with room_of(host) as room:
        await play_until(room, "Time has run out", "e")
        await play_until(room, "Mission lost")
        assert not room.app.settings.missions_done
        await room.press("enter")
        await room.until("round 1 of 8")


async def test_the_menu_remembers_the_missions():
    async with running(settings=replace(QUICK, missions_done=(GUESS.scenario,))) as ui:
        assert "1 mission done" in ui.text
        await ui.press("t")
        assert "✓ 1. The guess" in ui.text and "✓ 2." not in ui.text
        await ui.press("enter")
        await ui.until("Regent moves first")
        await ui.press("enter")
        await ui.until("You have been raided")


async def test_the_coach_names_the_players_own_keys_and_a_mission_has_no_seats_or_referee():
    async with room_of(
        mission(GUESS), settings=replace(QUICK, keys={"war_room.attack": "L"})
    ) as room:
        await play_until(room, "m move")
        assert "L attack" in room.lines[3]
        await room.press("6", "7")
        assert room.on == "MissionScreen"


@pytest.mark.parametrize("key", ALL)
def test_each_goal_and_hint_fits_the_narrowest_terminal(key):
    for each in load_war(key)[0].triggers:
        assert len(each.goal) <= 72 and not textwrap.wrap(each.hint, 78)[2:], each.hint


def test_only_a_shipped_mission_with_one_person_is_guided():
    namesake = replace(load_scenario("skirmish", CAMPAIGN), name="Tutorial 1")
    for each in MISSIONS:
        with mission(each, enemy="captain") as solo:
            assert mission_of(Keyboard.of_owner(solo)) is each
    with mission(GUESS, enemy="human") as shared:
        assert not mission_of(Keyboard.of_owner(shared))
    with Host.start(namesake, CAMPAIGN, ("human", "cadet")) as other:
        assert not mission_of(Keyboard.of_owner(other))


@pytest.mark.parametrize("key", ALL[:3])
async def test_a_mission_that_0_2_0_saved_goes_on_as_an_ordinary_war_to_its_end(key, tmp_path):
    saved = Path(__file__).parents[2] / f"old_saves/format2/{key}-under-way.9tox"
    path = Path(shutil.copy(saved, tmp_path))
    async with room_of(script(Host.resume(path))) as room:
        await room.to_orders()
        assert room.on == "WarScreen" and "to move" in room.lines[0]
    with Host.resume(path) as host:
        players = make_player("captain", 1), ai_player(host.players[1], 1)
        while not host.ending:
            host.give(players[host.decider].choose(host.view(host.decider)))
        assert load(path).log.state.ending == host.ending
