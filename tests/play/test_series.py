import sys
from unittest.mock import Mock

import pytest

from nineTox.chronicle.verification import verify
from nineTox.errors import GameError
from nineTox.play.series import fixtures, play_series, play_war, wilson_interval
from nineTox.rules.model.orders import Concede, EndTurn, Levy
from nineTox.rules.model.state import state_hash
from tests.kit import CLASSIC, scenario_of
from tests.play.wars import busy_scenario


def always(order):
    class Stubborn:
        def __init__(self, seed):
            pass

        def choose(self, view):
            return order

    return Stubborn


def test_seats_rotate_and_a_win_is_the_entrant_s():
    results = list(
        play_series(fixtures(scenario_of(), CLASSIC, [always(Concede()), "cadet"], 4, 1), 1)
    )
    assert [each.players[0] for each in results] == ["Stubborn", "cadet"] * 2
    assert [(each.winner, each.winning_entrant) for each in results] == [(1, 1), (0, 1)] * 2
    assert len({each.seed for each in results}) == 4


def test_results_are_the_same_on_any_number_of_processes(home):
    wars = fixtures(busy_scenario(rounds=2), CLASSIC, ["random"] * 3, 3, 1)
    alone = list(play_series(wars, 1, observer=len))
    assert list(play_series(wars, 2, observer=len)) == alone
    assert all(each.observed == each.orders for each in alone) and not home.exists()


@pytest.mark.parametrize(("platform", "workers"), [("win32", 61), ("linux", 64)])
def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch, platform, workers):
    wars = fixtures(scenario_of(), CLASSIC, [always(Concede())] * 2, 64, 1)
    pool = Mock()
    monkeypatch.setattr("nineTox.play.series.ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "platform", platform)
    assert len(list(play_series(wars, 128))) == 64 and pool.call_args.args[0] == workers


def test_a_saved_war_verifies_to_the_state_that_was_reported(tmp_path):
    (war,) = fixtures(busy_scenario(rounds=2), CLASSIC, ["random"] * 3, 1, 1)
    result = play_war(war, save_dir=tmp_path / "wars")
    loaded, problem, *_ = verify(result.save)
    assert problem is None and state_hash(loaded.log.state) == result.state_hash
    assert list(result.save.parent.iterdir()) == [result.save]


def test_a_refused_order_names_the_war_and_the_player():
    (war,) = fixtures(scenario_of(), CLASSIC, [always(EndTurn()), always(Levy(0))], 1, 1)
    with pytest.raises(GameError, match=f"seed {war.seed}.*Stubborn gave Levy.*do not hold Alba"):
        play_war(war)


def test_wilson_intervals():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))
    assert wilson_interval(20, 20)[1] == 1
