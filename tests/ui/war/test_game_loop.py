"""Turns, battles, playback and the ways out of a war, with one person or none."""

import errno
import os
from concurrent.futures import Future

import pytest

from nineTox.errors import GameError
from nineTox.play.host import Host
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model import questions
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import (
    Attack,
    Direct,
    EndTurn,
    Improvise,
    Levy,
    Move,
    Raid,
    Seal,
    SetStandingOrders,
)
from nineTox.scenarios import generate, parse_scenario
from nineTox.ui.settings import Settings
from tests.kit import CLASSIC, commander, fleet, guard, marine
from tests.ui.war.room import host_of, room_of, script, solo

LINE = "Alba-Brae-Cull-Dun"
ALBA, BRAE, CULL, DUN = range(4)
SLOW = Settings(animation=False, playback="slow")


@pytest.mark.parametrize("strategy", "12")
async def test_a_routine_battle_takes_five_keys_at_most_with_its_animation(strategy):
    host = script(host_of(LINE, units={"Alba orbit": fleet(39), "Cull": [guard(13)] * 3}))
    async with room_of(host, settings=Settings(playback="instant")) as room:
        await room.press("a", "enter")
        await room.press("enter", strategy)
        assert 2 + len(await room.to_orders()) <= 5
        assert len(host.view(0).history) == 1


async def test_the_briefing_gives_causes_opens_battles_and_can_be_read_again():
    units = {"Brae": [guard(5)] * 3, "Dun orbit": [marine(13)], "Cull orbit": [marine(13)]}
    ai = [Attack((1,), BRAE), Raid((2,))]
    async with solo(LINE, units=units, jobs={"Alba": {"metal": 10}}, ai=ai) as room:
        await room.end_turn()
        passed = await room.play_on(lambda: room.on == "BriefingDialog")
        assert "Curtain" not in passed
        assert "Red held Brae against Blue" in room.prose
        await room.press("n")
        assert "power in the battle" in room.prose
        assert "for want of arms and machines" in room.prose
        assert "Blue raided from Cull orbit" in room.prose

        await room.press("n", "d")
        assert room.on == "RevealScreen"
        await room.press("escape", "escape", "n")
        assert room.on == "BriefingDialog"


async def test_an_ai_turn_is_played_move_by_move_and_can_be_paused_and_skipped():
    ai = [Move((1,), CULL), Levy(DUN, 2), Move((1,), DUN)]
    host = script(host_of(LINE, units={"Dun": [marine(13)]}), *ai)
    async with room_of(host, settings=SLOW) as room:
        await room.end_turn()
        assert "Blue moved 13 power from Dun to Cull." in room.text
        assert room.war.panes.map.highlights.flash == {CULL, DUN}
        await room.press("2")
        assert room.app.settings.playback == "normal"
        await room.press("p")
        assert "paused" in room.lines[0]
        assert host.view(0).planets[DUN].tapped == 0
        await room.press("p")
        assert "Blue moved 13 power from Cull to Dun." in room.text  # a levy is not worth a pause
        await room.press("escape")
        assert "All the news is routine." in room.text


async def test_keys_answer_while_the_ai_thinks():
    """Keeps out an AI's turn that freezes the window."""
    host, thought = host_of(LINE), Future()
    host.think = lambda: thought
    async with room_of(host) as room:
        await room.end_turn()
        await room.press("right", "right", "l")
        assert (room.on, room.war.panes.cursor) == ("WarScreen", BRAE)
        assert "Blue to move" in room.lines[0]
        await room.press("?")
        thought.set_result(EndTurn())
        await room.until(lambda: host.decider == 0)
        assert room.on == "HelpDialog"
        await room.press("escape")
        await room.to_orders()


async def test_keys_answer_while_real_ais_think_on_the_largest_galaxy():
    galaxy = parse_scenario(generate(300, 6, seed=1), CLASSIC)
    host = Host.start(galaxy, CLASSIC, ["human", *["admiral"] * 5], seed=1)
    async with room_of(host) as room:
        await room.end_turn()
        await room.until(lambda: host.decider == 2)
        before = room.war.panes.cursor
        await room.press("left")
        assert room.war.panes.cursor != before
        assert host.decider != 0


async def test_a_war_goes_on_when_its_ai_fails():
    host, thought = host_of(LINE), Future()
    thought.set_exception(GameError("The AI failed", "Its process has stopped."))
    host.think = lambda: thought
    async with room_of(host) as room:
        await room.end_turn()
        assert "Its process has stopped." in room.prose
        await room.to_orders()
        assert host.view(0).round == 2


async def test_a_war_with_no_people_plays_itself_to_the_end():
    async with room_of(script(host_of(LINE, players=("captain", "cadet"), rounds=2))) as room:
        await room.until(lambda: room.on == "EndScreen")
        await room.press("escape")
        assert room.on == "MainMenu"


async def test_a_person_who_is_out_is_told_and_watches_the_rest():
    players = ("human", "captain", "captain")
    host = script(host_of("Alba-Brae-Cull", holders="012", players=players, rounds=2))
    async with room_of(host) as room:
        await room.press("0", "enter")
        assert host.now == 0
        await room.press("y")
        assert "Red conceded. The war goes on" in room.prose
        await room.press("enter")
        await room.until(lambda: room.on == "EndScreen")


async def test_a_question_can_be_put_aside_to_look_at_the_map_or_to_undo():
    async with solo(LINE, units={"Alba orbit": fleet(26), "Cull": [guard(8)]}) as room:
        await room.press("a", "enter", "enter", "escape", "l")
        assert room.on == "WarScreen"
        assert "A question is waiting." in room.text
        await room.press("enter")
        assert room.on == "SealingScreen"
        await room.press("escape", "u")
        assert room.host.now == 0
        assert "m move" in room.lines[-1]


def _stopped_at(kind):
    """The save of a war in which Red has been asked a question of this kind."""
    units = {"Alba orbit": fleet(39), "Cull orbit": fleet(26), "Dun orbit": [marine(2)]}
    commanders = {0: [commander(clout=4, reaction=4, strategy=4)]}
    strategy = "cautious" if kind is questions.AskSoak else "opportunistic"
    extra = {questions.AskPoints: Direct(0), questions.AskManoeuvre: Improvise()}.get(kind)
    with host_of(LINE, units=units, commanders=commanders) as host:
        host.give(SetStandingOrders(StandingOrders(call_when_forced=True)))
        host.give(Attack((1, 2, 3), host.view(0).galaxy.orbit(CULL)))
        while not isinstance(host.view(0).question, kind):
            view = host.view(host.decider)
            if isinstance(view.question, questions.AskStrategy):
                host.give(Seal("aggressive") if view.side else extra or Seal(strategy))
            else:
                host.give(good_answer(view, view.question))
    return host.path


@pytest.mark.parametrize("kind", questions.Question.__args__)
async def test_a_war_resumes_in_the_middle_of_any_question(kind):
    async with room_of(script(Host.resume(_stopped_at(kind)))) as room:
        passed = await room.to_orders()
        assert passed
        assert "BriefingDialog" not in passed
        assert len(room.host.view(0).history) == 1


@pytest.fixture
def full_disk(monkeypatch):
    """The saves in it cannot be written."""
    full, fsync = set(), os.fsync

    def failing(handle):
        if any(os.path.samestat(os.fstat(handle), path.stat()) for path in full):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(handle)

    monkeypatch.setattr(os, "fsync", failing)
    return full


async def test_a_full_disk_is_named_and_the_order_can_be_dropped_or_tried_again(full_disk):
    async with solo(LINE) as room:
        full_disk.add(room.host.path)
        await room.press("l", "enter")
        assert "No space left on device" in room.prose
        await room.press("escape")
        assert room.units("Alba") == []

        await room.press("l", "enter")
        full_disk.clear()
        await room.press("enter")
        assert len(room.units("Alba")) == 1


async def test_after_a_failed_write_the_war_goes_on_in_another_folder(full_disk, tmp_path):
    async with solo(LINE) as room:
        full_disk.add(room.host.path)
        await room.press("p", "e", "enter", "enter", "escape")
        await room.press("down", "enter")
        room.screen.query_one("Field").value = str(tmp_path / "spare")
        await room.press("enter", "l", "enter")
        assert room.host.path.parent == tmp_path / "spare"
        assert len(room.units("Alba")) == 1


async def test_the_briefing_tells_a_sides_smaller_moves_and_many_levies_in_a_line_each():
    units = {"Cull orbit": [marine(power) for power in (1, 2, 13, 8, 5)]}
    moves = [Move((unit,), 3) for unit in range(1, 6)] + [Levy(2, 2), Levy(3)] * 3
    async with solo("Alba-Brae-Cull-Dun", units=units, ai=moves) as room:
        await room.end_turn()
        await room.until("All the news is routine.")
        await room.press("n")
        assert "Blue moved 13 power from Cull orbit to Dun." in room.prose
        assert "Blue made 2 smaller moves, to Dun." in room.prose
        assert "Blue levied 9 militia on Cull and Dun." in room.prose
        assert "moved 2 power" not in room.prose


async def test_the_end_screen_and_its_replay_need_no_file():
    async with solo() as room:
        await room.press("0", "y")
        await room.until(lambda: room.on == "EndScreen")
        room.host.path.unlink()
        await room.press("w")
        assert room.on == "ReplayScreen"


async def test_k4_the_forecast_says_what_an_armada_leaves_open():
    units = {"Alba orbit": fleet(39), "Brae orbit": fleet(39)}
    async with solo(
        "Cull-Alba-Brae", holders="001", capitals=("Alba", "Brae"), units=units
    ) as room:
        await room.press("a", "enter")
        assert "they may damage planets with no marines: Cull and Alba" in room.prose


async def test_the_supply_page_says_that_products_share_their_metal():
    async with solo(jobs={"Alba": {"metal": 6, "arms": 6, "machines": 6}}) as room:
        await room.press("s")
        assert "arms and machines share 6 spare metal" in room.text
