"""Nothing that was shown is ever lost."""

import errno
import os
import shutil
import subprocess
import sys
from unittest.mock import ANY, Mock

import pytest

from benchmarks.kills import kill_and_resume
from nineTox.chronicle import log_writer
from nineTox.chronicle.errors import SaveFailed, SaveInUse
from nineTox.chronicle.loading import load
from nineTox.chronicle.verification import verify
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.rules.model.orders import EndTurn, Levy
from nineTox.rules.model.state import state_hash
from tests.kit import CLASSIC, scenario_of
from tests.play.wars import HOT_SEAT, host_of


def on_disk(path):
    loaded, problem, *_ = verify(path)
    assert problem is None
    return state_hash(loaded.log.state)


def fill_the_disk(patch, room):
    """So many more bytes can be written."""
    write = os.write

    def short_write(handle, data):
        nonlocal room
        if not room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        written = write(handle, data[:room])
        room -= written
        return written

    patch.setattr(os, "write", short_write)


def test_a_save_is_only_appended_to_even_by_undo():
    host = host_of()
    before = host.path.read_bytes()
    for act in (lambda: host.give(Levy(0)), host.undo, lambda: host.give(EndTurn())):
        act()
        after = host.path.read_bytes()
        assert after.startswith(before) and len(after) > len(before)
        before = after


def test_a_record_is_synced_before_its_result_can_be_seen(monkeypatch):
    host = host_of()
    at_sync = []
    monkeypatch.setattr(
        os, "fsync", lambda _: at_sync.append((host.state_hash, on_disk(host.path)))
    )
    before = host.state_hash
    host.give(Levy(0))
    assert at_sync == [(before, host.state_hash)]


@pytest.mark.parametrize("refusal", [None, OSError(errno.ENOTSUP, "a network drive")])
def test_on_macos_the_drive_is_asked_to_empty_its_cache(monkeypatch, refusal):
    host, fcntl = host_of(), Mock(**{"fcntl.side_effect": refusal})
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", fcntl)
        host.give(Levy(0))
    fcntl.fcntl.assert_called_once_with(ANY, fcntl.F_FULLFSYNC)
    assert on_disk(host.path) == host.state_hash


@pytest.mark.parametrize("room", [0, 1, 40])
@pytest.mark.parametrize("act", [lambda host: host.give(Levy(0)), Host.undo])
def test_a_full_disk_changes_nothing_and_a_retry_goes_on(monkeypatch, act, room):
    """Keeps out OpenRCT2 1713: a failed autosave that destroyed the only save."""
    host = host_of()
    host.give(Levy(0))
    data, before = host.path.read_bytes(), host.state_hash
    with monkeypatch.context() as patch, pytest.raises(SaveFailed, match="No space left"):
        fill_the_disk(patch, room)
        act(host)
    assert (host.path.read_bytes(), host.state_hash) == (data, before)
    act(host)
    assert on_disk(host.path) == host.state_hash != before


def test_a_write_that_cannot_be_synced_does_not_count(monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    host = host_of()
    before = host.state_hash
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SaveFailed):
        host.give(Levy(0))
    assert on_disk(host.path) == host.state_hash == before


def test_a_new_save_appears_whole_or_not_at_all(monkeypatch, home):
    with monkeypatch.context() as patch, pytest.raises(SaveFailed):
        fill_the_disk(patch, 100)
        host_of()
    assert list((home / "saves").iterdir()) == []


@pytest.mark.parametrize("then", [lambda host: host.give(EndTurn()), Host.undo, Host.close])
def test_a_war_whose_file_is_gone_is_written_back_from_memory(then):
    host = host_of()
    host.give(Levy(0))
    shutil.rmtree(host.path.parent)
    then(host)
    assert on_disk(host.path) == host.state_hash


def test_a_war_that_is_saved_elsewhere_stays_in_the_library(tmp_path):
    with host_of() as host:
        host.path.unlink()
        host.save_elsewhere(tmp_path / "elsewhere")
        host.give(EndTurn())
    assert host.path.parent == tmp_path / "elsewhere" and on_disk(host.path) == host.state_hash
    script = "from nineTox.play import library; print(library.latest_unfinished().path)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(
        host.path
    )
    assert (
        library.find("Renamed") != library.rename(host.path, "Renamed") == library.find("Renamed")
    )


def test_a_folder_that_cannot_be_written_is_named_and_another_serves(home, tmp_path):
    home.write_text("a file, where the folder should be")
    with pytest.raises(SaveFailed, match=r"Cannot write to .*saves"):
        host_of()
    assert Host.start(scenario_of(), CLASSIC, HOT_SEAT, folder=tmp_path / "other").path.exists()


def test_a_save_in_a_read_only_folder_goes_on_in_a_copy(monkeypatch, tmp_path):
    with Host.start(scenario_of(), CLASSIC, HOT_SEAT, folder=tmp_path / "disc") as host:
        host.give(Levy(0))
    real_open = os.open

    def read_only(path, flags, *more, **named):
        if "disc" in str(path) and flags & (os.O_WRONLY | os.O_RDWR):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return real_open(path, flags, *more, **named)

    monkeypatch.setattr(os, "open", read_only)
    with pytest.raises(SaveFailed, match="Read-only"):
        Host.resume(host.path)
    assert Host.recover(host.path).state_hash == host.state_hash


def test_a_second_game_cannot_write_but_can_watch():
    host = host_of()
    script = "import sys, pathlib, nineTox.chronicle.log_writer as log; "
    script += "log.SaveLock(pathlib.Path(sys.argv[1]))"
    other = subprocess.run(
        [sys.executable, "-c", script, host.path], capture_output=True, text=True
    )
    assert "is open in another game" in other.stderr
    with pytest.raises(SaveInUse):
        Host.resume(host.path)
    assert load(host.path).records == 1
    host.close()
    Host.resume(host.path).close()
    assert list(host.path.parent.iterdir()) == [host.path]


def test_records_that_something_else_appended_are_not_overwritten():
    host = host_of()
    twin = host.path.with_name("twin.9tox")
    os.link(host.path, twin)  # a second name, which the lock knows nothing of
    other = Host.resume(twin)
    other.give(Levy(0))
    host.give(EndTurn())
    assert on_disk(twin) == other.state_hash
    assert host.title == "Test (2)" and on_disk(host.path) == host.state_hash


def test_a_new_war_never_replaces_an_old_one():
    assert [host_of().title for _ in range(3)] == ["Test", "Test (2)", "Test (3)"]


def test_nothing_is_written_that_would_be_too_large_to_read(monkeypatch):
    host = host_of()
    monkeypatch.setattr(log_writer, "MAX_SAVE_BYTES", host.path.stat().st_size + 10)
    with pytest.raises(SaveFailed, match="at most"):
        host.give(Levy(0))


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_game_resumes_with_every_order_that_it_showed(seed, tmp_path):
    kill = kill_and_resume(tmp_path, seed)
    assert kill.shown > 0 and kill.kept
