"""What a guest sees and can do while others decide, and when the move comes."""

import sys

import pytest

from nineTox.play.hosted import HOST, REFEREE, WATCHER
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.rules.model.orders import Appoint, Concede, EndTurn, Levy, Move, Seal
from nineTox.rules.model.referee import Referee
from nineTox.ui.remote.attendance import YOUR_MOVE
from tests.play.wars import INVADE, host_of
from tests.ui.harness import running
from tests.ui.remote.guests import hosting, joined, settle
from tests.ui.war.room import script

RED, BLUE = 0, 1
NAMED = ("human:[b]Anna", "human:Bo")


async def test_every_screen_says_who_is_waited_for_and_the_move_rings_once():
    async with hosting(host_of(players=NAMED), BLUE) as (war, blue):
        for key in ("left", "s", "t", "c", "n", "?", "k", "/"):
            await blue.press(key)
            assert "Waiting for ● [b]Anna: orders" in blue.lines[0], blue.text
            assert "here ■ Bo  away ● [b]Anna" in blue.lines[0]
            await blue.press("escape")
        assert "\a" not in blue.sent()
        war.host.give(EndTurn())
        await blue.until("Your move")
        sent = blue.sent()
        assert sent.count("\a") == 1 and f"\x1b]2;{YOUR_MOVE}" in sent
        await blue.press("enter", "e", "enter")
        sent = blue.sent()
        assert "\x1b]2;nineTox" in sent and "\a" not in sent


async def test_a_guest_who_is_typing_or_studying_is_left_alone_until_it_goes_on():
    async with hosting(host_of(), BLUE) as (war, blue):
        await blue.press("/", "h", "i")
        war.host.give(INVADE)
        await blue.settle()
        await blue.press("1", "escape", "2", "e", "left")
        assert blue.on == "HostedRoom" and "Enter goes on" in blue.text
        cursor = blue.screen.panes.cursor
        war.host.give(Seal("aggressive"))
        await blue.settle()
        assert blue.screen.panes.cursor == cursor and len(war.log) == 2
        await blue.hold("enter")
        assert blue.on == "SealingScreen" and len(war.log) == 2
        await blue.press("/", "enter")
        assert war.chat.read_by(None)[-1].words == "hi1"


async def test_a_page_that_was_opened_to_look_gives_no_order_when_the_turn_has_come():
    async with hosting(host_of(), BLUE) as (war, blue):
        await blue.press("s")
        war.host.give(EndTurn())
        await blue.press("tab", "f", "tab", "f", "l")
        assert blue.on == "SupplyPage" and len(war.log) == 1


async def test_both_seal_at_once_and_neither_screen_is_disturbed_by_the_other():
    async with hosting(host_of(), RED, BLUE) as (war, red, blue):
        await red.press("a", "enter", "enter")
        await blue.until_on("SealingScreen")
        sealing = red.screen
        await blue.press("3")
        assert "Your choice is in" in blue.prose and red.screen is sealing
        await red.press("1")
        await blue.until_on("RevealScreen")
        assert red.on == "RevealScreen"
        (battle,) = war.log.state.history or [war.log.state.battle]
        assert [each.strategy for each in battle.revealed] == ["aggressive", "opportunistic"]


async def test_a_question_that_is_withdrawn_closes_and_the_chat_line_is_kept():
    async with hosting(host_of(), BLUE) as (war, blue):
        war.host.give(INVADE)
        await blue.until_on("SealingScreen")
        await blue.press("/", "o", "h")
        war.host.undo()
        await blue.until(lambda: len(blue.app.screen_stack) == 3)
        await blue.press("!", "enter", "escape")
        assert blue.on == "HostedRoom" and "taken back" in blue.text
        assert war.chat.read_by(None)[-1].words == "oh!"


@pytest.mark.parametrize("keys", ["a", "a enter", "l", "s"])
async def test_a_turn_that_is_passed_in_mid_order_leaves_the_room_in_good_order(keys):
    async with hosting(host_of(), RED) as (war, red):
        await red.press(*keys.split())
        war.pass_turn()
        await red.until("! The host passes for Red.")
        await red.press("enter", "1")
        war.host.give(EndTurn())
        await red.until("It is your turn")
        await red.press("enter", "l", "enter")
        assert [type(each.order) for each in war.log.entries] == [EndTurn, EndTurn, Levy]


async def test_a_watcher_is_told_of_a_move_and_of_its_undoing():
    async with hosting(host_of("Alba-Brae-Cull-Dun"), WATCHER) as (war, watcher):
        before = watcher.lines[:-6]
        war.host.give(Move((1, 2, 3), 5))
        await watcher.until(lambda: watcher.lines[:-6] != before)
        war.host.undo()
        await watcher.until("An order has been taken back.")
        assert watcher.lines[:-6] == before


async def test_a_guest_hands_its_seat_to_an_ai_and_is_told_on_its_return_what_it_missed():
    async with hosting(script(host_of(), INVADE)) as (war,):
        async with joined(war, RED) as red:
            await red.press("6", "enter")
            await red.until("An AI plays your side")
        while war.log.state.turn == RED:
            war.pass_turn(BLUE) if war.host.decider == BLUE else await war.changed()
        async with joined(war, RED) as red:
            assert "While you were away" in red.text and "Brae" in red.prose
            await red.press("enter", "6", "y")
            assert war.host.humans == (RED, BLUE)


async def test_a_second_window_takes_the_seat_and_the_processs_streams_are_left_alone(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    streams = sys.stdout, sys.stderr
    async with hosting(host_of(), RED, RED) as (war, first, second):
        assert not first.app.is_running
        assert "38;2;" in second.sent() and (sys.stdout, sys.stderr) == streams
        assert war.connected(RED) == 1


async def test_a_guests_crash_shows_nothing_and_stops_nobody_else(caplog):
    async with hosting(host_of(), RED) as (war, red):
        with pytest.raises(ZeroDivisionError):
            async with joined(war, BLUE) as blue:
                blue.screen.action_race = lambda: 1 / 0
                await blue.press("9")
        assert "Division" not in blue.sent() and "Division" in caplog.text
        await red.until("away ■")
        await red.press("l", "enter")
        assert len(war.log) == 1


async def test_the_referee_is_appointed_follows_the_war_and_rolls_the_tables_dice():
    async with hosting(host_of(), REFEREE, BLUE) as (war, referee, blue):
        await referee.press("y")
        assert referee.on == "RefereeRoom" and war.log.state.referee
        war.host.give(Appoint(Referee(dice="battles")))
        war.host.give(INVADE)
        await referee.until("has not picked")
        await blue.press("3")
        war.host.give(Seal("aggressive"))
        await referee.until("has dice to roll")
        await referee.press("r", "9", "enter")
        await blue.until_on("Form")
        await referee.press("r", "8", "enter")
        await blue.until(lambda: blue.on != "Form")
        battle = war.log.state.battle or war.log.state.history[-1]
        assert [each.hits for each in battle.revealed] == [9, 8]


async def test_the_host_plays_beside_its_guests_with_no_curtain_and_passes_for_one():
    async with hosting(host_of(), BLUE, here=[RED]) as (war, blue):
        async with running(lambda app: app.open_war(HostedKeyboard(war, HOST))) as host:
            await host.press("e", "enter")
            await host.until("Waiting for ■ Blue: orders")
            await host.press("6", "down", "enter", "enter")
            await host.until("It is your turn")
            await host.press("q")
            assert "chat" not in host.text and war.connected(RED) == 0
        await blue.until("! The host passes for Blue.")
        assert war.owner.is_saved and war.log.state.round == 2


async def test_after_the_war_each_has_its_own_result_and_a_replay_that_makes_no_file(home):
    async with hosting(host_of(), RED, BLUE) as (war, red, blue):
        war.host.give(Levy(0))
        war.host.give(Concede())
        await red.until("Waiting for ■ Blue: whether to play on")
        await blue.press("enter")
        await red.until("D E F E A T")
        await blue.until("V I C T O R Y")
        files = sorted(home.rglob("*"))
        await blue.press("w", "m", "x", "k")
        assert blue.app.screen_stack[-2].__class__.__name__ == "ReplayScreen"
        offered = {each.label for each in blue.screen._commands}
        assert not offered & {"command", "export", "settings", "main menu", "hosting"}
        await settle(red, blue)
        assert sorted(home.rglob("*")) == files and "The war is over" in blue.lines[0]
