import pytest

from nineTox.play.seat import Seat
from nineTox.play.table import Table
from nineTox.rules.model.orders import EndTurn, Levy, Move
from nineTox.rules.model.terms import Refusal
from tests.play.wars import table_of


def test_a_shared_seat_shows_no_secret_until_the_person_who_is_wanted_sits():
    seat = Seat(table_of())
    assert (seat.side, seat.wanted, seat.view.army.units) == (None, 0, {})
    with pytest.raises(Refusal, match="not your decision"):
        seat.give(Levy(0))
    seat.sit()
    seat.give(EndTurn())
    assert (seat.view.side, seat.wanted) == (0, 1)
    with pytest.raises(Refusal, match="not your decision"):
        seat.give(Levy(1))
    seat.sit()
    assert seat.view.side == 1


def test_orders_given_together_are_all_or_none_and_are_undone_as_one_after_a_reload():
    with table_of() as table:
        opening = table.state_hash
        with pytest.raises(Refusal):
            table.give(Levy(0), Move((1,), 1))
        assert table.state_hash == opening
        table.give(Levy(0), Levy(0), Move((1,), 0))
    with Table.resume(table.path) as table:
        assert table.undo() == Levy(0) and table.state_hash == opening


async def test_the_ai_plays_until_a_person_is_wanted_and_its_news_is_read_once():
    seat = Seat(table_of(players=("captain", "human")))
    pauses = [pause async for pause in seat.play_ai_sides()]
    assert pauses and not any(pauses) and seat.wanted == 1
    assert seat.unread_news() and not seat.unread_news()
