import pytest

from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING
from nineTox.chronicle.verification import verify
from nineTox.play.replay import Replay
from nineTox.rules.events import fold
from nineTox.rules.model.orders import Concede, DeclinePlayOn, Levy, Prioritise, Seal
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections.views import view
from tests.play.wars import (
    INVADE,
    busy_history,
    flip,
    host_of,
    play_on,
    record_ends,
    saved,
)


@pytest.fixture
def replay():
    return Replay(saved(busy_history()))


def stops(replay, step_size, back=False):
    found = []
    while replay.step(step_size, back):
        found.append(replay.position)
    return found


def test_seeking_shows_what_folding_from_the_start_would(replay):
    log = busy_history()
    states = [log.state_at(0)]
    for entry in log.entries:
        states.append(fold(states[-1], entry.events))
    replay.watch_as(1)
    for position in reversed(range(len(replay.steps))):
        replay.seek(position)
        assert replay.view() == view(states[replay.steps[position].point], 1)


def test_it_steps_by_order_battle_turn_and_round(replay):
    last = len(replay.steps) - 1
    assert stops(replay, "order") == list(range(1, last + 1))
    assert stops(replay, "order", back=True) == list(reversed(range(last)))
    rounds = stops(replay, "round")
    assert [replay.steps[at].round for at in rounds] == [2, 3, 4, 5, 5] and replay.at_end
    turns = stops(replay, "turn", back=True)
    assert [replay.steps[at].turn for at in reversed(turns)][:4] == [0, 1, 2, 0]
    numbers = []
    while replay.step("battle"):
        numbers += [line.battle.number for line in replay.news_lines() if line.kind == "battle"]
    assert numbers == [battle.number for battle in busy_history().state.history]


def test_changing_the_viewer_keeps_the_moment(replay):
    replay.step("battle")
    board = replay.view().board
    replay.watch_as(None)
    assert replay.steps[replay.position].battle and replay.view().board == board


def test_everything_shows_the_units_of_whoever_holds_a_place(replay):
    assert replay.viewer == EVERYTHING
    assert [replay.view(place).side for place in (None, 1, 3, 5)] == [0, 0, 1, 2]


def test_luck_and_picks_are_those_so_far(replay):
    assert [each.dice for each in replay.luck()] == [0, 0, 0]
    replay.seek(replay.position_of(replay.standings[-1].point))
    assert replay.at_end and all(each.dice for each in replay.luck())
    assert all(each.chosen for each in replay.picks())


def test_a_viewer_s_timeline_does_not_show_how_many_secret_orders_there_were():
    def seen(secrets, strategy):
        host = host_of()
        host.give(Levy(0))
        for _ in range(secrets):
            host.give(Prioritise((2,)))
        host.give(INVADE)
        host.give(Seal(strategy))
        replay = Replay(host.path)
        frames = []
        while replay.step():
            frames.append((replay.view(), replay.news_lines(), replay.luck()))
        return frames

    assert seen(0, "cautious") == seen(3, "aggressive") != []


@pytest.mark.parametrize(
    ("players", "first", "open_to"),
    [(("human", "human"), None, [None]), (("cadet", "human"), 1, [None, 1])],
)
def test_an_unfinished_war_is_locked(players, first, open_to):
    replay = Replay(host_of(players=players).path)
    assert replay.viewer == first
    assert [each for each in replay.viewers if not replay.is_locked(each)] == open_to
    for deed in (lambda: replay.watch_as(0), lambda: replay.take_command(players)):
        with pytest.raises(Refusal, match="unlocked"):
            deed()
    replay.unlock()
    replay.watch_as(EVERYTHING)
    assert replay.view(0).side == 0


def test_taking_command_in_mid_battle_makes_a_save_of_its_own_with_other_dice(replay):
    original = replay.path.read_bytes()
    while not (replay.view().battle and not replay.view().battle.revealed_sides):
        replay.step()
    battle, point = replay.view().battle, replay.steps[replay.position].point
    tables = [replay.take_command(["random"] * 3) for _ in range(2)]
    assert replay.path.read_bytes() == original
    replay.path.unlink()
    seeds = {busy_history().header.seed}
    for host in tables:
        assert host.view(None).battle == battle
        loaded, problem, *_ = verify(play_on(host, 25).path)
        assert problem is None
        assert loaded.log.entries[:point] == busy_history().entries[:point]
        seeds.add(loaded.log.seed)
    assert len(seeds) == 3


def test_command_can_be_taken_again_and_no_undo_reaches_behind_it():
    first = host_of(players=("human", "cadet"))
    for _ in range(2):
        first.give(Levy(0))
    host = first
    for players in (("human", "human"), ("human", "captain")):
        replay = Replay(host.path)
        replay.unlock()
        replay.seek(99)
        host = replay.take_command(players)
        assert host.players == players
        with pytest.raises(Refusal):
            host.undo()
        host.give(Levy(0))
    assert verify(host.path).problem is None and len(load(host.path).log) == 4


def test_command_cannot_be_taken_of_a_side_that_is_out_or_a_war_that_is_over():
    host = host_of("Alba-Brae-Cull", holders="012", units={}, players=["human"] * 3)
    host.give(Concede())
    host.give(Concede())
    host.give(DeclinePlayOn())
    replay = Replay(host.path)
    for position, reason in ((1, "out of the war"), (2, "over")):
        replay.seek(position)
        with pytest.raises(Refusal, match=reason):
            replay.take_command(["human", "cadet", "cadet"])


def test_a_damaged_war_is_shown_up_to_its_last_good_record():
    path = saved(busy_history())
    flip(path, record_ends(path.read_bytes())[40] + 20)
    replay = Replay(path)
    replay.unlock()
    replay.watch_as(EVERYTHING)
    assert replay.damage.record == 42 and replay.steps[-1].point == 40
