"""The service record, with real processes that are killed or that run at once."""

import multiprocessing
import os
import signal
import sys
from itertools import count

import pytest

from nineTox.chronicle.records import PartOf
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.solo.record import RECORD, TourResult, add_tour
from nineTox.solo.record_keeping import catch_up
from tests.solo.wars import begun, kept, won

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they fork, to start quickly")


def started(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    return process


def win_but_die_at(step):
    """The process is killed halfway through a write, or before or after a sync or a rename."""
    steps, real_write = count(), os.write

    def may_die(last_act=lambda: None):
        if next(steps) == step:
            last_act()
            os.kill(os.getpid(), signal.SIGKILL)

    def write(handle, data):
        may_die(lambda: real_write(handle, data[: len(data) // 2]))
        return real_write(handle, data)

    os.write, os.fsync = write, lambda handle: may_die()
    won(begun())


def test_a_kill_at_any_write_loses_no_win_and_gives_none_twice(tmp_path, monkeypatch):
    caught_up = 0
    for step in count():
        monkeypatch.setenv("NINETOX_HOME", str(tmp_path / str(step)))
        (process := started(win_but_die_at, step)).join()
        if process.exitcode == 0:
            break
        assert process.exitcode == -signal.SIGKILL
        before, after = len(RECORD.read().rated), len(catch_up().rated)
        caught_up += after - before
        for path in (each for each in library.saved_paths() if tmp_path in each.parents):
            if library.saved_war(path).unfinished:
                host = Host.resume(path)
                assert after == bool(host.ending)
                won(kept(host))
            assert [war.outcome for war in catch_up().wars] == ["won"]
    assert step > 10 and caught_up >= 2


def play_a_lot(name, start):
    start.wait()
    for number in range(8):
        won(begun())
        won(begun(part_of=PartOf("puzzle", f"{name} {number}")))
        add_tour(TourResult(f"shared {number}", "Wardens", 1, True, 5))
        catch_up()


def test_three_games_at_once_lose_nothing_and_give_nothing_twice():
    start = multiprocessing.get_context("fork").Barrier(3)
    for process in [started(play_a_lot, name, start) for name in "abc"]:
        process.join()
        assert process.exitcode == 0
    record = RECORD.read()
    counts = map(len, (record.wars, record.rated, record.puzzles, record.tours))
    assert list(counts) == [24, 24, 24, 8] and record.ratings == sorted(record.ratings)
