import shutil
from random import Random

import pytest
from msgspec.structs import replace

from nineTox.chronicle.records import PartOf
from nineTox.chronicle.summary import summary
from nineTox.chronicle.verification import verify
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.play.replay import Replay
from nineTox.rules.model.orders import Appoint, Concede, EndTurn, Levy, PlayOn
from nineTox.rules.model.referee import Referee
from nineTox.solo.rating import FIRST_RATING, RATINGS, chance_of_winning, even_match, rating_after
from nineTox.solo.record import RECORD, TourResult, add_tour
from nineTox.solo.record_keeping import catch_up
from tests.kit import CLASSIC, fleet
from tests.play.wars import finish_battle, flip, invade
from tests.solo.wars import begun, kept, lost, win_early, won

FOUR = {"lanes": "Alba-Brae-Cull-Dun", "holders": "0123"}


def entries():
    return [(war.outcome, *war.marks) for war in catch_up().wars]


def test_a_win_raises_the_rating_and_conceding_lowers_it():
    won(begun("cadet:raider"))
    lost(begun("admiral"))
    first, second, third = (record := RECORD.read()).ratings
    assert [(war.enemies, war.outcome) for war in record.rated] == [
        (("cadet",), "won"),
        (("admiral",), "lost"),
    ]
    assert first < third < second


def test_a_war_that_runs_out_level_is_drawn():
    with begun(rounds=1, units={}) as host:
        host.give(EndTurn())
        host.give(EndTurn())
    assert entries() == [("drawn",)]


def test_advice_outlasts_an_undo_a_resume_a_copy_and_a_rewrite():
    with begun() as host:
        host.give(Levy(0))
        host.note_advice()
        host.undo()
    RECORD.path.unlink()  # so that only the save can tell
    with Host.recover(host.path) as copy:
        copy.path.unlink()
    assert verify(copy.path).problem is None
    won(kept(Host.resume(copy.path)))
    assert entries() == [("won", "advised")] and not RECORD.read().rated


def test_advice_taken_in_one_copy_marks_the_war_in_another(tmp_path):
    with begun() as host:
        clean = shutil.copy(host.path, tmp_path / "clean.9tox")
        host.note_advice()
    won(kept(Host.resume(clean)))
    assert entries() == [("won", "advised")]


@pytest.mark.parametrize(
    ("marks", "change"),
    [
        (["refereed"], lambda host: host.give(Appoint(Referee()))),
        (["seats changed"], lambda host: host.reseat(("human", "recruit"))),
        (
            ["seats changed"],
            lambda host: [host.reseat((each, "captain")) for each in ("admiral", "human")],
        ),
        ([], lambda host: host.reseat(("human:Anna", "captain"))),
    ],
)
def test_a_change_at_the_table_sets_a_war_apart_unless_it_only_gives_a_name(marks, change):
    change(host := begun())
    won(host)
    assert entries() == [("won", *marks)]
    assert len(RECORD.read().rated) == (not marks)


@pytest.mark.parametrize(
    ("mark", "setup"),
    [
        ("between people", {"players": ("human", "human:Bo")}),
        ("house rules", {"ruleset": replace(CLASSIC, manoeuvres={})}),
        ("head start", {"units": {"Alba orbit": fleet(39)}}),
        ("with allies", {"players": ("human", *["cadet"] * 3), "teams": "ABAB", **FOUR}),
    ],
)
def test_a_war_that_was_never_an_even_test_is_set_apart(mark, setup):
    won(begun(**setup))
    assert entries() == [("won", mark)] and RECORD.read().ratings == [FIRST_RATING]


def test_average_dice_are_no_house_rule():
    won(begun(ruleset=CLASSIC.with_average_dice()))
    assert entries() == [("won",)]


def test_a_war_taken_over_is_another_war_and_no_part_of_what_the_first_was():
    first = lost(begun(part_of=PartOf("today", "2027-01-02", 1)))
    second = won(kept(Replay(first.path).take_command(first.players)))
    assert entries() == [("lost",), ("won", "taken over")]
    assert summary(first.path).part_of.kind == "today" and summary(second.path).part_of is None


@pytest.mark.parametrize(
    "players", [("captain", "cadet"), ("human", "regent"), ("human", "random")]
)
def test_a_watched_war_a_mission_and_a_test_are_not_entered(players):
    won(begun(players=players))
    assert not RECORD.path.exists()


def test_v4_an_early_win_stands_whatever_comes_of_playing_on():
    with begun() as host:
        win_early(host)
        record = RECORD.read()
        host.give(PlayOn())
        while not host.ending:
            host.give(Concede() if host.decider == 0 else EndTurn())
    assert host.ending.winner == 1 and entries() == [("won",)] and RECORD.read() == record


def test_a_player_who_is_out_has_lost_without_watching_the_rest():
    assert not lost(begun(*["cadet"] * 3, **FOUR)).ending
    assert entries() == [("lost",)]


def test_of_the_copies_of_a_war_the_first_to_end_counts(tmp_path):
    with begun(seed=7) as host:
        host.give(Levy(0))
    copy, damaged = (shutil.copy(host.path, tmp_path / f"{name}.9tox") for name in "ab")
    flip(damaged, -20)
    lost(kept(Host.resume(library.rename(host.path, "Renamed"))))
    for again in (kept(Host.resume(copy)), kept(Host.recover(damaged)), begun(seed=7)):
        won(again)
    assert entries() == [("lost",)]


def test_an_abandoned_war_stays_unfinished_though_its_name_goes_to_another():
    with begun() as first:
        library_name = first.path
    library.delete(library_name)
    assert won(begun()).path == library_name
    assert entries() == [(None,), ("won",)]


def test_a_war_that_was_moved_and_then_ended_unreported_is_found(tmp_path):
    host = begun()
    host.save_elsewhere(tmp_path / "100%41 星 \udcff")
    host.report_to(lambda path, log: None)
    won(host)
    assert RECORD.read().wars[0].outcome is None and entries() == [("won",)]


def test_only_picks_that_the_player_made_unaided_are_judged():
    for advised in (False, True):
        host = begun()
        invade(host, "cautious", "opportunistic")
        finish_battle(host)
        if advised:
            host.note_advice()
        lost(host)
    ((pick,),) = RECORD.read().own_picks
    assert (pick.mine, pick.theirs, pick.attacking, pick.edge) == (
        "cautious",
        "opportunistic",
        True,
        1,
    )


def test_a_puzzle_is_solved_by_a_try_without_help_and_leaves_no_war_behind():
    part_of = PartOf("puzzle", "pincer")
    lost(begun(part_of=part_of))
    (advised := begun(part_of=part_of)).note_advice()
    won(advised)
    assert RECORD.read().puzzles == ()
    begun(part_of=part_of).close()
    for _ in range(2):
        won(begun(part_of=part_of))
    assert (RECORD.read().puzzles, entries()) == (("pincer",), [])


def test_a_tour_is_entered_once_and_its_wars_are_not_rated():
    won(begun(part_of=PartOf("tour", "a", 1)))
    for grade in (3, 4):
        add_tour(TourResult("a", "Wardens", grade, True, 5))
    record = RECORD.read()
    assert (len(record.tours), record.best_grade, record.rated) == (1, 3, [])


def test_a_win_never_lowers_a_rating_and_counts_for_more_against_more():
    for rating in (0, 850, 2_500):
        after = [rating_after(rating, 3, [level], 1) for level in RATINGS]
        assert rating <= after[0] and after == sorted(after)
        assert 0 <= rating_after(rating, 3, ["admiral"], 0) <= rating
    assert rating_after(850, 3, ["cadet"] * 3, 1) > rating_after(850, 3, ["cadet"], 1)


@pytest.mark.parametrize("level", RATINGS)
def test_a_player_who_takes_each_suggestion_is_soon_within_a_level_of_an_even_match(level):
    near = 0
    for chance in map(Random, range(10)):
        rating = FIRST_RATING
        for wars in range(15):
            enemy = [even_match(rating)]
            wins = chance.random() < chance_of_winning(RATINGS[level], enemy)
            rating = rating_after(rating, wars, enemy, wins)
        near += abs(RATINGS[even_match(rating)] - RATINGS[level]) <= 150
    assert near >= 8
