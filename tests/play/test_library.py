import errno
import os
from pathlib import Path, PureWindowsPath

import pytest

from nineTox.chronicle.errors import SaveInUse
from nineTox.chronicle.records import FORMAT
from nineTox.chronicle.summary import summary
from nineTox.errors import GameError
from nineTox.paths import other_saves_file
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.play.replay import Replay
from nineTox.rules.model.orders import Concede, DeclinePlayOn, EndTurn
from tests.play.wars import HOT_SEAT, flip, forged, host_of, saved_wars


def war(*orders, time=1, players=HOT_SEAT):
    with host_of(players=players) as host:
        for order in orders:
            host.give(order)
    os.utime(host.path, (time, time))
    return host.path


def own_wars():
    return [each for each in saved_wars() if not each.sample]


def test_a_first_run_lists_the_samples_and_they_cannot_be_changed(home):
    samples = saved_wars()
    assert samples and all(each.sample and each.summary.ending for each in samples)
    for deed in (library.delete, lambda path: library.rename(path, "Mine")):
        with pytest.raises(GameError, match="ships with the game"):
            deed(samples[0].path)
    assert library.latest_unfinished() is None and not home.exists()


def test_wars_saved_at_one_time_are_listed_by_name_with_numbers_as_numbers():
    for title in ("War 10", "War 2", "war 3"):
        library.rename(war(), title)
    assert [each.title for each in own_wars()] == ["War 2", "war 3", "War 10"]


def test_wars_are_listed_latest_first_with_round_and_result():
    war(EndTurn(), EndTurn(), time=10)
    war(Concede(), DeclinePlayOn(), time=20)
    over, under_way = own_wars()
    assert (over.result, over.unfinished) == ("Blue won by concession", False)
    assert (under_way.result, under_way.summary.round) == ("Under way", 2)
    assert (under_way.summary.scenario, under_way.summary.sides) == ("Test", ("Red", "Blue"))
    assert under_way.saved.timestamp() == 10


def test_the_list_follows_a_war_as_it_goes_on_and_changes_hands():
    path = war()
    assert own_wars()[0].summary.round == 1
    with Host.resume(path) as host:
        host.give(EndTurn())
        host.give(EndTurn())
    assert own_wars()[0].summary.round == 2
    replay = Replay(path)
    replay.unlock()
    taken = replay.take_command(["cadet", "human"])
    assert library.saved_war(taken.path).summary.players == ("cadet", "human")


def test_bad_files_are_marked_and_do_not_break_the_list():
    damaged = war(EndTurn(), EndTurn())
    flip(damaged, -40)
    forged(damaged.with_name("newer.9tox"), [{"game": "nineTox", "format": FORMAT + 1}])
    damaged.with_name("junk\x1b.9tox").write_text("junk")
    damaged.with_name("empty.9tox").touch()
    damaged.with_name("folder.9tox").mkdir()
    assert {each.title: each.result for each in own_wars()} == {
        "Test": "Damaged at record 3",
        "newer": "Newer save",
        "junk?": "Not a save",
        "empty": "Damaged at record 1",
        "folder": "No such save",
    }


def test_continuing_takes_the_latest_war_that_a_person_has_not_finished():
    war(time=1)
    wanted = war(time=2)
    war(Concede(), DeclinePlayOn(), time=3)
    war(time=4, players=("cadet", "cadet"))
    assert library.latest_unfinished().path == wanted


@pytest.mark.parametrize(
    "title", ["[/x]", "[b]Vega", "Ærø", "星" * 60, "../up", "a\\b: c?", "NUL", ".", "50%25", "100%"]
)
def test_a_new_name_stays_text_and_the_log_stays_as_it_was(title):
    path = war(EndTurn())
    data = path.read_bytes()
    renamed = library.rename(path, title)
    assert list(path.parent.iterdir()) == [renamed] and renamed.read_bytes() == data
    assert [each.title for each in own_wars()] == [title]
    assert library.find(title) == renamed
    assert not set(renamed.name) & set("\\:?/") and not renamed.name.startswith((".", "NUL"))


@pytest.mark.parametrize("title", ["", "  ", "x" * 61, "a\nb", "Test (2)"])
def test_a_bad_or_taken_name_is_refused_and_nothing_is_lost(title):
    path, other = war(), war()
    with pytest.raises(GameError):
        library.rename(path, title)
    assert sorted(path.parent.iterdir()) == sorted([path, other])


def test_a_war_in_use_is_neither_renamed_nor_deleted():
    with host_of() as host:
        for deed in (library.delete, lambda path: library.rename(path, "Other")):
            with pytest.raises(SaveInUse):
                deed(host.path)
    library.delete(host.path)
    assert list(host.path.parent.iterdir()) == []


def test_a_title_with_a_tilde_is_found_and_not_taken_for_somebodys_home():
    renamed = library.rename(war(), "~draft")
    assert library.find("~draft") == renamed


@pytest.mark.parametrize("data", [b"junk", b"\x94\xce and no more of a save"])
def test_the_name_of_a_bad_file_cannot_steer_the_terminal_from_its_problem(data):
    path = war().with_name("odd\x1b[2J.9tox")
    path.write_bytes(data)
    assert "odd?[2J.9tox" in library.saved_war(path).problem.message


@pytest.mark.parametrize("title", ["a.9tox", "CON .x", "COM¹", "conout$", "lpt9", "Ærø"])
def test_any_title_works(title):
    library.rename(war(EndTurn()), "a")
    path = library.rename(war(EndTurn()), title)
    assert library.find(title) == path and library.saved_war(path).title == title
    assert not PureWindowsPath(path.name).is_reserved()


def test_finding_the_latest_war_reads_no_finished_one(monkeypatch):
    under_way, _ = war(EndTurn()), [war(Concede(), DeclinePlayOn()) for _ in range(3)]
    read = []
    monkeypatch.setattr(library, "summary", lambda path: read.append(path) or summary(path))
    assert library.latest_unfinished().path == under_way and read == [under_way]


def test_a_full_disk_does_not_empty_the_list_of_wars_in_other_folders(tmp_path, monkeypatch):
    def fill_up(path, *_):
        path.write_bytes(b"")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    first, second = (war().rename(tmp_path / f"{name}.9tox") for name in ("first", "second"))
    library.remember(first)
    listed = other_saves_file().read_bytes()
    monkeypatch.setattr(Path, "write_text", fill_up)
    library.remember(second)
    assert other_saves_file().read_bytes() == listed and b"first" in listed
