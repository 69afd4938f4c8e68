import asyncio
from concurrent.futures import Future

import pytest

from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING
from nineTox.chronicle.verification import verify
from nineTox.cli import main
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.play.replay import Replay
from nineTox.play.seats import RefereeSeat, Seat
from nineTox.rules.model.orders import (
    Appoint,
    Concede,
    EndTurn,
    Levy,
    Move,
    Reseat,
    Seal,
    Soak,
)
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.terms import Refusal
from tests.play.wars import INVADE, finish_battle, host_of, invade


def not_yours():
    return pytest.raises(Refusal, match="not your decision")


def test_a_hot_seat_keyboard_shows_no_secret_until_the_person_who_is_wanted_sits():
    keyboard = Keyboard.of_owner(host_of())
    assert (keyboard.seat.side, keyboard.wanted, keyboard.seat.view.army.units) == (None, 0, {})
    with not_yours():
        keyboard.give(Levy(0))
    keyboard.sit()
    keyboard.give(EndTurn())
    assert (keyboard.seat.view.side, keyboard.wanted) == (0, 1)
    with not_yours():
        keyboard.give(Levy(1))
    keyboard.sit()
    assert keyboard.seat.view.side == 1


@pytest.mark.parametrize(
    "orders",
    [
        (EndTurn(), Concede()),
        (INVADE, Seal("cautious"), Seal("cautious")),
        (Levy(0), Reseat(("human", "cadet"))),
        (Appoint(Referee()),),
    ],
)
def test_each_order_is_checked_against_whose_decision_it_is(orders):
    with host_of() as host, not_yours():
        Seat(host, 0).give(*orders)
    assert host.now == 0


def test_a_seat_neither_answers_nor_undoes_for_another_side():
    host = host_of()
    guest = Keyboard(host, [1])
    host.give(Levy(0))
    with not_yours():
        guest.seat.undo()
    invade(host, "cautious", "aggressive")
    assert (guest.wanted, guest.open_soak, guest.owner) == (None, None, None)
    with not_yours():
        guest.give(Soak(0))
    guest.sit()
    assert guest.seat.side is None
    Keyboard.of_owner(host).give(Soak(0))


def test_a_seat_cannot_act_while_an_ai_has_its_side():
    with not_yours():
        Seat(host_of(players=("captain", "human")), 0).give(EndTurn())


def test_orders_given_together_are_all_or_none_and_are_undone_as_one_after_a_reload():
    with host_of() as host:
        opening = host.state_hash
        with pytest.raises(Refusal):
            host.give(Levy(0), Move((1,), 1))
        assert host.state_hash == opening
        host.give(Levy(0), Levy(0), Move((1,), 0))
    with Host.resume(host.path) as host:
        assert host.undo() == Levy(0) and host.state_hash == opening


async def test_the_ai_plays_while_somebody_waits_and_its_news_is_read_once():
    keyboard, news = Keyboard.of_owner(host_of(players=("captain", "human"))), []
    while keyboard.wanted is None:
        assert await keyboard.wait() is None
        news += keyboard.unread_news()
    assert news and keyboard.wanted == 1 and not keyboard.unread_news()


async def test_an_ai_decides_once_for_all_who_wait_and_not_for_a_war_that_has_moved_on():
    host, asked = host_of(players=("captain", "human")), []
    host.think = lambda: asked.append(Future()) or asked[-1]

    async def watched_by_two(meanwhile):
        waits = asyncio.gather(*[Keyboard(host, []).wait() for _ in range(2)])
        for _ in range(3):
            await asyncio.sleep(0)
        meanwhile()
        asked[-1].set_result(Levy(0))
        await waits

    await watched_by_two(lambda: None)
    await watched_by_two(lambda: host.reseat(("human", "human")))
    assert len(asked) == 2
    assert [type(entry.order) for entry in host.log.entries] == [Levy, Reseat]


async def test_a_watcher_is_woken_by_an_undo_and_misses_nothing_after_it():
    host = host_of()
    watcher = Keyboard(host, [])
    host.give(Levy(0, 3))
    watcher.unread_news()
    waiting = asyncio.create_task(watcher.wait())
    await asyncio.sleep(0)
    assert not waiting.done()
    host.undo()
    await waiting
    host.give(Levy(0, 2))
    (scene,) = watcher.unread_news()
    assert "levied 2" in scene.news_lines[0].text


@pytest.mark.parametrize("goes_on", [True, False])
def test_v4_secrets_stay_locked_until_an_early_winner_has_said_whether_to_play_on(goes_on, capsys):
    def is_locked():
        main(["export", str(host.path), "--format", "jsonl"])
        told, replay = capsys.readouterr().out, Replay(host.path)
        found = {"seed" not in told, 'levied"' not in told, replay.is_locked(EVERYTHING)}
        found |= {replay.review is None, library.latest_unfinished() is not None}
        (locked,) = found
        return locked

    with host_of() as host:
        host.give(Levy(0), Concede())
        with pytest.raises(Refusal, match="not over"):
            Seat(host, 1).replay()
    assert is_locked()
    with Host.resume(host.path) as host:
        with pytest.raises(Refusal, match="has won early"):
            Seat(host, 0).play_on(goes_on)
        Keyboard.of_owner(host).winner.play_on(goes_on)
    assert is_locked() == goes_on and verify(host.path).problem is None


def refereed(**setup):
    host = host_of(**setup)
    host.give(Appoint(Referee(dice="battles")))
    invade(host)
    return host, RefereeSeat(host)


def test_x3_the_referee_takes_typed_rolls_back_one_by_one_on_the_record():
    host, referee = refereed()
    first = referee.roll
    referee.type_hits(88)
    referee.type_hits(4)
    finish_battle(host)
    assert host.view(None).planets[1].holder == 0
    assert referee.undo() == "the roll of 4 hits" and referee.roll.side == 1
    assert referee.undo() == "the roll of 88 hits" and referee.roll == first
    referee.type_hits(18)
    referee.type_hits(20)
    host.close()
    assert [each.hits for each in load(host.path).log.state.history[-1].revealed] == [18, 20]
    assert verify(host.path).problem is None
    told = [line.text for line in Seat(host, None).all_news() if line.kind == "ruling"]
    assert told == [f"The referee took back a roll of {hits} hits." for hits in (4, 88)]


def test_x3_a_roll_stands_once_a_person_has_played_on_from_it():
    host, referee = refereed()
    referee.type_hits(18)
    referee.type_hits(20)
    finish_battle(host)
    host.give(EndTurn())
    with pytest.raises(Refusal, match="has played since"):
        referee.undo()


def test_x3_a_guest_types_only_its_own_rolls():
    host, _ = refereed()
    red, blue = Keyboard(host, [0]), Keyboard(host, [1])
    assert (red.awaits_roll, blue.awaits_roll) == (True, False)
    with pytest.raises(Refusal, match="not yours"):
        blue.type_hits(0)
    red.type_hits(18)
    assert (red.awaits_roll, blue.awaits_roll) == (False, True)
