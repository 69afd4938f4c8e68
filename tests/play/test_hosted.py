import asyncio
import errno
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from nineTox.chronicle.errors import SaveFailed
from nineTox.chronicle.log_writer import LogWriter, writing_to
from nineTox.chronicle.verification import verify
from nineTox.play import hosted
from nineTox.play.chat import MAX_LINE
from nineTox.play.host import Host
from nineTox.play.hosted import HOST, REFEREE, WATCHER, HostedWar, Waiting
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.army import StandingOrders, Wishes
from nineTox.rules.model.orders import (
    Act,
    Attack,
    Concede,
    Council,
    EndTurn,
    Levy,
    Seal,
    SetStandingOrders,
    SetWishes,
    Soak,
)
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.referee import Award, Boon
from nineTox.rules.model.terms import Refusal
from tests.kit import commander, fleet, guard
from tests.play.wars import INVADE, finish_battle, host_of
from tests.ui.war.room import script

RED, BLUE = 0, 1


def hosted_war(host=None, **options):
    war = HostedWar(Keyboard.of_owner(host or host_of()), **options)
    return war, HostedKeyboard(war, RED), HostedKeyboard(war, BLUE)


def restarted(war):
    war.close()
    return hosted_war(Host.resume(war.path))


@asynccontextmanager
async def going(war):
    task = asyncio.create_task(war.run())
    try:
        yield
    finally:
        task.cancel()


async def until(holds):
    async with asyncio.timeout(10):
        while not holds():
            await asyncio.sleep(0.001)


def picks(war):
    state = war.log.state
    return [each.strategy for each in (state.battle or state.history[-1]).revealed]


# Sealing at once


@pytest.mark.parametrize("order", [(RED, BLUE), (BLUE, RED)])
def test_b1_either_side_may_seal_first_and_the_battle_is_the_same(order):
    war, *keyboards = hosted_war()
    keyboards[RED].give(INVADE)
    assert [each.question for each in keyboards] == [AskStrategy] * 2
    for side in order:
        keyboards[side].give(Seal(("aggressive", "opportunistic")[side]))
        assert keyboards[side].question is not AskStrategy
    in_turn = host_of()
    for each in (INVADE, Seal("aggressive"), Seal("opportunistic")):
        in_turn.give(each)
    assert war.host.state_hash == in_turn.state_hash and not verify(war.path).problem


def test_an_early_seal_is_in_the_save_and_a_restart_rolls_the_same_dice():
    hashes = []
    for restarts in (False, True):
        war, red, blue = hosted_war()
        red.give(INVADE)
        blue.give(Seal("cautious"))
        if restarts:
            war.owner.save_elsewhere(war.path.parent / "other")
            war, red, blue = restarted(war)
        assert blue.has_answered and not blue.is_called
        red.give(Seal("aggressive"))
        assert picks(war) == ["aggressive", "cautious"]
        hashes.append(war.host.state_hash)
    assert hashes[0] == hashes[1]


def test_an_early_seal_lapses_with_the_attack_that_is_undone():
    war, red, blue = hosted_war()
    red.give(INVADE)
    blue.give(Seal("cautious"))
    red.seat.undo()
    red.give(INVADE)
    war, red, blue = restarted(war)
    assert blue.question is AskStrategy


def test_a_side_that_is_asked_early_can_do_nothing_else():
    war, red, blue = hosted_war()
    red.give(INVADE)
    for act in (blue.seat.undo, lambda: blue.give(Soak(1)), lambda: blue.give(EndTurn())):
        with pytest.raises(Refusal):
            act()
    assert len(war.log) == 1 and war.log.early is None


@pytest.mark.parametrize("has_sealed", [False, True])
def test_o3_a_side_that_will_see_the_enemys_pick_is_asked_after_it(has_sealed):
    war, red, blue = hosted_war()
    red.give(INVADE)
    if has_sealed:
        blue.give(Seal("cautious"))
    HostedKeyboard(war, REFEREE).referee().give(Act(Award(BLUE, Boon(sight=True)), "a spy"))
    assert not blue.is_called
    red.give(Seal("aggressive"))
    assert blue.question is AskStrategy and blue.seat.view.spied == "aggressive"


# Who is waited for


def test_nobody_can_tell_an_early_seal_or_standing_orders_from_a_defender_who_thinks():
    told = []
    for mix, seals in (({}, False), ({}, True), ({"cautious": 1}, False)):
        war, red, blue = hosted_war()
        red.give(EndTurn())
        blue.give(SetStandingOrders(StandingOrders(mix)), EndTurn())
        red.give(INVADE)
        if seals:
            blue.give(Seal("cautious"))
        assert blue.is_called == (not mix and not seals)
        told += [red.waiting, HostedKeyboard(war, WATCHER).waiting]
    assert set(told) == {Waiting((RED, BLUE), "a strategy")}


def test_a_secret_question_is_waited_for_as_part_of_the_turn():
    war, red, blue = hosted_war(host_of(commanders={RED: [commander(clout=4, strategy=4)]}))
    red.give(Council(0, (1, 2, 3)))
    assert red.question and war.waiting == Waiting((RED,), "orders") and not blue.has_news


def test_a_defender_with_nothing_to_decide_is_never_called():
    war, red, blue = hosted_war(host_of(units={"Alba orbit": fleet(39), "Brae": [guard(1)]}))
    calls = []
    war.listen(lambda: calls.append(blue.is_called))
    red.give(INVADE)
    finish_battle(war.host)
    assert war.log.state.history and calls and not any(calls)


# Absent players


async def test_the_ai_sides_play_on_with_nobody_connected():
    war = HostedWar(Keyboard.of_owner(script(host_of(players=("captain", "human")))))
    async with going(war):
        await until(lambda: war.waiting == Waiting((BLUE,), "orders"))
    assert war.roles == [BLUE, REFEREE, WATCHER]


def test_a_clock_starts_when_the_decision_is_first_a_players_and_no_order_winds_it(monkeypatch):
    now = [0]
    monkeypatch.setattr(hosted, "monotonic", lambda: now[0])
    war, red, _ = hosted_war(clock=60)
    now[0] = 50
    red.give(Levy(0))
    assert war.deadline == 60
    red.give(EndTurn())
    assert war.deadline == 110


async def test_the_clock_ends_a_turn_after_the_realms_plan_and_says_so():
    war, red, blue = hosted_war()
    red.give(SetWishes(Wishes(fleet=60, pickets="none", guards={})))
    war.set_clock(0.01)
    async with going(war):
        await until(lambda: blue.is_called or war.log.state.round > 1)
    assert any(isinstance(each.order, Levy) for each in war.log.entries)
    assert "The clock has run out, and passes for Red." in [line.words for line in blue.chat]


def test_a_passed_turn_ends_even_if_the_realms_plan_is_refused(monkeypatch):
    war, _, blue = hosted_war()
    monkeypatch.setattr(hosted, "standing_plan", lambda _: SimpleNamespace(orders=[Soak(1)]))
    war.pass_turn()
    assert blue.is_called


async def test_a_fault_in_moving_for_a_side_is_told_once_without_its_words_and_tried_again(
    monkeypatch, caplog
):
    war, _, blue = hosted_war(clock=0.001)
    faults = [KeyError("Red's secret")] * 3

    def plan(_):
        if faults:
            raise faults.pop()
        war.set_clock(None)

    monkeypatch.setattr(hosted, "standing_plan", plan)
    monkeypatch.setattr(hosted, "_RETRY_SECONDS", 0)
    async with going(war):
        await until(lambda: blue.is_called)
    said = " ".join(line.words for line in blue.chat)
    assert said.count("failed") == 1 and "secret" not in said
    assert caplog.text.count("KeyError") == 1


async def test_the_shortest_clock_leaves_time_for_everything_else():
    war, *_ = hosted_war(clock=1e-9)
    async with going(war):
        await asyncio.sleep(0)
        assert (war.log.state.round, war.log.state.turn) == (1, BLUE)


def test_a_stand_in_gives_its_rival_no_adviser_and_opens_no_view_to_the_host():
    war, red, _ = hosted_war()
    war.stand_in(BLUE)
    assert not red.seat.people_are_allies
    assert war.owner.replay().is_locked(RED)


async def test_a_pass_answers_for_a_defender_through_one_battle_and_no_more():
    units = {"Alba orbit": fleet(78), "Brae": [guard(13)] * 3, "Cull": [guard(13)] * 3}
    war, red, blue = hosted_war(host_of("Brae-Alba-Cull", holders="101", units=units))
    async with going(war):
        red.give(Attack((1, 2, 3), 0))
        war.pass_turn(BLUE)
        red.give(Seal("aggressive"))
        while war.log.state.battle:
            await until(lambda: red.is_called)
            if red.question:
                red.give(war.host.fallback())
        red.give(Attack((4, 5, 6), 2))
        red.give(Seal("aggressive"))
        await asyncio.sleep(0.01)
        assert blue.question is AskStrategy
        with pytest.raises(Refusal, match="not waiting"):
            war.pass_turn(RED)


async def test_an_ai_stands_in_and_gives_the_seat_back_even_after_a_restart():
    war, red, _ = hosted_war(script(host_of(players=("human:Anna", "human:Bo"))))
    async with going(war):
        red.stand_in("cadet")
        await until(lambda: war.log.state.turn == BLUE)
    war, red, blue = restarted(war)
    assert blue.company.people[RED].stand_in == "cadet" and RED in war.roles
    blue.give(EndTurn())
    with pytest.raises(Refusal):
        red.give(EndTurn())
    red.take_back()
    assert red.is_called and war.host.players == ("human:Anna", "human:Bo")


# What a guest holds


def test_a_guest_has_no_owner_no_other_seat_and_no_file():
    war = HostedWar(
        Keyboard.of_owner(
            host_of("A-B-C", holders="012", units={}, players=("human", "human", "captain"))
        ),
        here=[RED],
    )
    for role in (RED, 2, 7, -1, "owner"):
        with pytest.raises(Refusal):
            HostedKeyboard(war, role)
    for role in (BLUE, WATCHER):
        guest = HostedKeyboard(war, role)
        assert guest.owner is None and guest.hosted is None
        for act in (guest.referee, guest.replay, guest.give_up, guest.take_back):
            with pytest.raises(Refusal):
                act()
        with pytest.raises(Refusal):
            guest.give(EndTurn())
    assert HostedKeyboard(war, HOST).sides == [RED] and not war.log.entries


def test_a_guests_replay_names_no_file_and_can_make_none():
    war, red, blue = hosted_war()
    red.give(Concede())
    war.pass_turn()
    replay = blue.replay().again()
    assert len(replay.path.parts) == 1
    with pytest.raises(Refusal, match="host"):
        replay.take_command(["human", "human"])


def test_a_full_disk_is_told_without_the_hosts_folder(monkeypatch):
    war, red, _ = hosted_war()

    def fail(*_):
        with writing_to(war.path.parent):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(LogWriter, "append", fail)
    with pytest.raises(SaveFailed, match="No space left") as failure:
        red.give(EndTurn())
    assert war.path.parent.name not in str(failure.value).split("/") and red.is_called


def test_the_later_of_two_windows_has_the_seat_and_watchers_share_theirs():
    war, first, _ = hosted_war()
    dismissed = []
    for each in (first, *(HostedKeyboard(war, role) for role in (RED, WATCHER, WATCHER))):
        each.arrive(lambda each=each: dismissed.append(each))
    first.leave()
    assert dismissed == [first] and (war.connected(RED), war.connected(WATCHER)) == (1, 2)


def test_a_war_goes_back_to_hot_seat_with_its_early_seal():
    war, red, blue = hosted_war()
    red.give(INVADE)
    blue.give(Seal("cautious"))
    keyboard = war.stop()
    keyboard.sit()
    keyboard.give(Seal("aggressive"))
    assert keyboard.sides == [RED, BLUE] and picks(war) == ["aggressive", "cautious"]


# Chat


def test_a_line_to_allies_is_read_by_nobody_else_and_pushes_out_nothing(monkeypatch):
    monkeypatch.setattr("nineTox.play.chat._BURST_SECONDS", 0)
    host = host_of("A-B-C", holders="012", units={}, teams="ABA", players=["human"] * 3)
    war, red, blue = hosted_war(host)
    red.say("  hello\x1b[2J\nall ")
    for _ in range(200):
        red.say("at dawn", to_allies=True)
    assert HostedKeyboard(war, 2).chat[-1].words == "at dawn"
    for role in (BLUE, WATCHER, REFEREE, HOST):
        assert [line.words for line in HostedKeyboard(war, role).chat] == ["hello?[2J all"]
    with pytest.raises(Refusal, match="no allies"):
        blue.say("psst", to_allies=True)


def test_chat_has_limits_for_each_sender():
    _, red, blue = hosted_war()
    with pytest.raises(Refusal, match=str(MAX_LINE)):
        red.say("x" * (MAX_LINE + 1))
    with pytest.raises(Refusal, match="too many"):
        for _ in range(7):
            red.say("x")
    blue.say("enough")
    assert len(blue.chat) == 7


def test_a_person_who_is_out_of_the_war_is_among_the_company_while_connected():
    war, red, blue = hosted_war(host_of("A-B-C", holders="012", units={}, players=["human"] * 3))
    red.arrive()
    red.give(Concede())
    assert RED in war.log.state.out and RED in [each.side for each in blue.company.people]
    red.leave()
    assert RED not in [each.side for each in blue.company.people]
