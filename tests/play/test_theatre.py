import pytest

from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING
from nineTox.chronicle.verification import verify
from nineTox.play.replay import Theatre
from nineTox.rules.events import fold
from nineTox.rules.model.orders import Concede, Levy, Prioritise, Seal
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections.views import view
from tests.play.wars import (
    INVADE,
    busy_history,
    flip,
    play_on,
    record_ends,
    saved,
    table_of,
)


@pytest.fixture
def theatre():
    return Theatre(saved(busy_history()))


def stops(theatre, stride, back=False):
    found = []
    while theatre.step(stride, back):
        found.append(theatre.position)
    return found


def test_seeking_shows_what_folding_from_the_start_would(theatre):
    history = busy_history()
    states = [history.state_at(0)]
    for entry in history.entries:
        states.append(fold(states[-1], entry.events))
    theatre.watch_as(1)
    for position in reversed(range(len(theatre.steps))):
        theatre.seek(position)
        assert theatre.view() == view(states[theatre.steps[position].point], 1)


def test_it_steps_by_order_battle_turn_and_round(theatre):
    last = len(theatre.steps) - 1
    assert stops(theatre, "order") == list(range(1, last + 1))
    assert stops(theatre, "order", back=True) == list(reversed(range(last)))
    rounds = stops(theatre, "round")
    assert [theatre.steps[at].round for at in rounds] == [2, 3, 4, 5, 5] and theatre.at_end
    turns = stops(theatre, "turn", back=True)
    assert [theatre.steps[at].turn for at in reversed(turns)][:4] == [0, 1, 2, 0]
    numbers = []
    while theatre.step("battle"):
        numbers += [line.battle.number for line in theatre.dispatches() if line.kind == "battle"]
    assert numbers == [battle.number for battle in busy_history().state.history]


def test_changing_the_viewer_keeps_the_moment(theatre):
    theatre.step("battle")
    board = theatre.view().board
    theatre.watch_as(None)
    assert theatre.steps[theatre.position].battle and theatre.view().board == board


def test_everything_shows_the_units_of_whoever_holds_a_place(theatre):
    assert theatre.viewer == EVERYTHING
    assert [theatre.view(place).side for place in (None, 1, 3, 5)] == [0, 0, 1, 2]


def test_luck_and_picks_are_those_so_far(theatre):
    assert [each.dice for each in theatre.luck()] == [0, 0, 0]
    theatre.seek(theatre.position_of(theatre.standings[-1].point))
    assert theatre.at_end and all(each.dice for each in theatre.luck())
    assert all(each.chosen for each in theatre.picks())


def test_a_viewer_s_timeline_does_not_show_how_many_secret_orders_there_were():
    def seen(secrets, strategy):
        table = table_of()
        table.give(Levy(0))
        for _ in range(secrets):
            table.give(Prioritise((2,)))
        table.give(INVADE)
        table.give(Seal(strategy))
        theatre = Theatre(table.path)
        frames = []
        while theatre.step():
            frames.append((theatre.view(), theatre.dispatches(), theatre.luck()))
        return frames

    assert seen(0, "cautious") == seen(3, "aggressive") != []


@pytest.mark.parametrize(
    ("players", "first", "open_to"),
    [(("human", "human"), None, [None]), (("cadet", "human"), 1, [None, 1])],
)
def test_an_unfinished_war_is_locked(players, first, open_to):
    theatre = Theatre(table_of(players=players).path)
    assert theatre.viewer == first
    assert [each for each in theatre.viewers if not theatre.is_locked(each)] == open_to
    for deed in (lambda: theatre.watch_as(0), lambda: theatre.take_command(players)):
        with pytest.raises(Refusal, match="unlocked"):
            deed()
    theatre.unlock()
    theatre.watch_as(EVERYTHING)
    assert theatre.view(0).side == 0


def test_taking_command_in_mid_battle_makes_a_save_of_its_own_with_other_dice(theatre):
    original = theatre.path.read_bytes()
    while not (theatre.view().battle and not theatre.view().battle.showings):
        theatre.step()
    battle, point = theatre.view().battle, theatre.steps[theatre.position].point
    tables = [theatre.take_command(["random"] * 3) for _ in range(2)]
    assert theatre.path.read_bytes() == original
    theatre.path.unlink()
    seeds = {busy_history().header.seed}
    for table in tables:
        assert table.view(None).battle == battle
        reading, problem = verify(play_on(table, 25).path)
        assert problem is None
        assert reading.history.entries[:point] == busy_history().entries[:point]
        seeds.add(reading.history.seating.seed)
    assert len(seeds) == 3


def test_command_can_be_taken_again_and_no_undo_reaches_behind_it():
    first = table_of(players=("human", "cadet"))
    for _ in range(2):
        first.give(Levy(0))
    table = first
    for players in (("human", "human"), ("human", "captain")):
        theatre = Theatre(table.path)
        theatre.unlock()
        theatre.seek(99)
        table = theatre.take_command(players)
        assert table.players == players
        with pytest.raises(Refusal):
            table.undo()
        table.give(Levy(0))
    assert verify(table.path)[1] is None and len(load(table.path).history) == 4


def test_command_cannot_be_taken_of_a_side_that_is_out_or_a_war_that_is_over():
    table = table_of("Alba-Brae-Cull", holders="012", units={}, players=["human"] * 3)
    table.give(Concede())
    table.give(Concede())
    theatre = Theatre(table.path)
    for position, reason in ((1, "out of the war"), (2, "over")):
        theatre.seek(position)
        with pytest.raises(Refusal, match=reason):
            theatre.take_command(["human", "cadet", "cadet"])


def test_a_damaged_war_is_shown_up_to_its_last_good_record():
    path = saved(busy_history())
    flip(path, record_ends(path.read_bytes())[40] + 20)
    theatre = Theatre(path)
    theatre.unlock()
    theatre.watch_as(EVERYTHING)
    assert theatre.damage.record == 42 and theatre.steps[-1].point == 40
