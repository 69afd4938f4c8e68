from datetime import date, timedelta

import pytest

from nineTox import version
from nineTox.chronicle.loading import load
from nineTox.cli import main
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.rules.model.orders import Concede
from nineTox.solo.record import RECORD
from nineTox.solo.record_keeping import enter_war
from nineTox.solo.today import next_try, try_under_way, war_of
from tests.solo.wars import kept, won

DAY = date(2027, 3, 1)


def a_try(day=DAY):
    keyboard = war_of(day).start(next_try(RECORD.read(), day))
    keyboard.owner.report_to(enter_war)
    keyboard.close()
    return keyboard.owner.path


def test_everybody_gets_the_same_war_and_dice_on_a_date(tmp_path, monkeypatch):
    first = a_try().read_bytes()
    monkeypatch.setenv("NINETOX_HOME", str(tmp_path / "another player"))
    assert a_try().read_bytes() == first


def test_no_two_days_of_a_year_give_the_same_war():
    wars = [war_of(DAY + timedelta(days)) for days in range(366)]
    assert len({repr(war.scenario.galaxy.worlds) for war in wars}) == 366
    assert [war.enemy for war in wars[:7:6]] == ["recruit", "admiral"]
    assert len({war.scenario.name.split()[0] for war in wars[:6]}) == 6


@pytest.mark.parametrize("day", [date.min, date.max])
def test_any_date_has_a_war(day):
    assert load(a_try(day)).log.part_of.key == day.isoformat()


def test_an_unfinished_try_is_kept_under_any_name():
    renamed = library.rename(a_try(), "Mine")
    assert try_under_way(RECORD.read(), DAY) == renamed
    assert try_under_way(RECORD.read(), DAY + timedelta(1)) is None


def test_the_line_names_the_version_the_try_and_any_help_but_nothing_of_the_war(capsys):
    library.delete(a_try())  # which does not make the next the first
    with kept(Host.resume(a_try())) as host:
        host.note_advice()
        host.give(Concede())
    won(kept(Host.resume(a_try(DAY + timedelta(1)))))
    for day in ("2027-03-01", "2027-03-02"):
        assert main(["today", "--date", day, "--result"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        f"nineTox {version()}, 2027-03-01: lost in round 1, try 2, advised",
        f"nineTox {version()}, 2027-03-02: won in round 1, first try",
    ]
    assert not RECORD.read().rated


def test_a_bad_date_and_a_day_with_no_result_are_told(capsys):
    with pytest.raises(SystemExit):
        main(["today", "--date", "2027-02-30"])
    assert main(["today", "--result"]) == 1
    told = capsys.readouterr().err
    assert "'2027-02-30' is not a date" in told and "You have not finished" in told
