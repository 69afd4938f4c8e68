import json
import shutil
from contextlib import suppress

import pytest

from nineTox.chronicle.records import PartOf
from nineTox.errors import GameError
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.play.replay import Replay
from nineTox.rules.model.orders import Appoint, EndTurn
from nineTox.rules.model.referee import Referee
from nineTox.solo import store, tour_store
from nineTox.solo.record import RECORD, TourResult, add_tour
from nineTox.solo.store import DamagedFile
from nineTox.solo.tour_store import TOUR, begin_tour, catch_up, follow, save_of
from tests.solo.tours import after, decide, new_tour, started


class Killed(BaseException):
    pass


def outcomes():
    return [each.outcome for each in catch_up().chapters]


def part(number=1):
    return PartOf("tour", TOUR.read().id, number)


def test_a_kill_before_and_after_every_write_loses_nothing_and_gives_nothing_twice(monkeypatch):
    write, steps = store.replace_file, []

    def dying(path, data):
        """Each write dies once before it is done, and once just after."""
        steps.append(path)
        if len(steps) % 2 == 0:
            write(path, data)
        raise Killed

    TOUR.update(lambda _: new_tour())
    monkeypatch.setattr(store, "replace_file", dying)
    while not RECORD.read().tours:
        with suppress(Killed):
            tour = catch_up()
            if tour.save:
                decide(save_of(tour))
            elif not tour.is_over:
                started()
    expected = new_tour()
    for _ in range(5):
        expected = after(expected)
    tour = catch_up()
    assert (tour.company, tour.rivals, outcomes()) == (
        expected.company,
        expected.rivals,
        ["won"] * 5,
    )
    assert RECORD.read().tours == (TourResult("test", "Heralds", 1, True, 5),)
    assert len(steps) == 2 * (3 * 5 + 1)  # choosing, saving and settling each war, and the record


def test_a_choice_is_for_good_and_two_games_cannot_both_make_it():
    tour = begin_tour("heralds", 1)
    started(1)
    for offer in tour.offers:
        with pytest.raises(GameError, match="Another game"):
            tour_store.start_war_of(tour, offer)
    with pytest.raises(GameError, match="Finish it"):
        begin_tour("wardens", 1)
    decide(save_of(stale := catch_up()))
    assert outcomes() == ["won"]
    with pytest.raises(GameError, match="Another game"):
        tour_store.give_up_war(stale)
    assert [each.offer for each in catch_up().chapters] == [tour.offers[1]]


def test_winning_opens_the_next_grade_and_lowering_is_recorded():
    with pytest.raises(GameError, match="grade 1 first"):
        begin_tour("heralds", 2)
    add_tour(TourResult("old", "Wardens", 4, True, 5))
    tour_store.lower_grade(begin_tour("heralds", 5), 2)
    for _ in range(5):
        path = decide(started())
    assert library.saved_war(path).summary.players[1] == tour_store.difficulty(2).level
    tour = catch_up()
    assert RECORD.read().tours[1] == TourResult(tour.id, "Heralds", 2, True, 5, lowered=True)
    assert tour_store.highest_open_grade() == 5


def test_a_tour_that_is_given_up_is_recorded_before_the_next_begins():
    tour_store.give_up_tour(first := begin_tour("heralds", 1))
    assert begin_tour("wardens", 1).id != first.id
    assert [(it.id, it.won) for it in RECORD.read().tours] == [(first.id, False)]


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"x")])
def test_a_lost_save_can_be_put_back_or_given_up_but_not_begun_again(harm):
    begin_tour("heralds", 1)
    whole = (path := started()).read_bytes()
    harm(path)
    tour = catch_up()
    assert save_of(tour) is None and outcomes() == []
    with pytest.raises(GameError):
        tour_store.start_war_of(tour, tour.chosen)
    path.write_bytes(whole)
    assert save_of(tour) == path
    harm(path)
    tour_store.give_up_war(tour)
    assert outcomes() == ["forfeited"] and catch_up().company == tour.company
    decide(started())
    assert outcomes() == ["forfeited", "won"]


def test_a_renamed_save_is_found_and_a_damaged_one_goes_on_with_the_same_dice():
    begin_tour("heralds", 1)
    path = library.rename(started(), "Mine")
    assert save_of(catch_up()) == path
    with Host.resume(path) as host:
        host.give(EndTurn())
    path.write_bytes(path.read_bytes()[:-9] + b"damaged!!")
    with Host.recover(path) as recovered:
        assert recovered.log.seed == host.log.seed and follow(recovered.path, part())
    decide(recovered.path)
    assert outcomes() == ["won"] and save_of(catch_up(), 0) == recovered.path


def test_an_older_copy_or_a_takeover_does_not_count(tmp_path):
    begin_tour("heralds", 1)
    copy = shutil.copy(path := started(), tmp_path / "copy.9tox")
    with Host.resume(path) as host:
        host.give(EndTurn())
    assert not follow(copy, part())
    (replay := Replay(path)).unlock()
    with replay.take_command(("human", "recruit")) as taken:
        assert not follow(taken.path, taken.log.part_of)
    decide(taken.path), decide(copy)
    assert outcomes() == [] and save_of(catch_up()) == path


def test_a_defeat_cannot_be_undone_from_a_copy(tmp_path):
    begin_tour("heralds", 1)
    copy = shutil.copy(path := started(), tmp_path / "copy.9tox")
    decide(path, won=False)
    assert not follow(decide(copy), part()) and outcomes() == ["lost"]


@pytest.mark.parametrize(
    ("meddle", "outcome"),
    [
        (lambda host, seats: [host.reseat(("admiral", seats[1])), host.reseat(seats)], "forfeited"),
        (lambda host, seats: [host.reseat(("human", "human")), host.reseat(seats)], "forfeited"),
        (lambda host, seats: host.give(Appoint(Referee())), "forfeited"),
        (lambda host, seats: host.reseat(("human:Anna", seats[1])), "won"),
    ],
)
def test_a_war_that_was_reseated_or_refereed_is_no_win(meddle, outcome):
    begin_tour("heralds", 1)
    with Host.resume(path := started()) as host:
        meddle(host, host.players)
    decide(path)
    assert outcomes() == [outcome] and not catch_up().is_over


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data["offers"][0].update(objective="picnic"),
        lambda data: data["company"]["perks"].append("wings"),
        lambda data: data["rivals"][0]["commander"].update(doctrine="luck"),
        lambda data: data.update(grade=11),
        lambda data: data.update(offers=[]),
        lambda data: data["company"].update(commanders=[]),
    ],
)
def test_a_tour_that_makes_no_sense_is_named_and_kept(spoil):
    begin_tour("heralds", 1)
    stored = json.loads(TOUR.path.read_text())
    spoil(stored["data"])
    TOUR.path.write_text(text := json.dumps(stored))
    for step in (catch_up, lambda: begin_tour("wardens", 1)):
        with pytest.raises(DamagedFile, match=r"tour\.json"):
            step()
    assert TOUR.path.read_text() == text
