import json

import pytest
from msgspec.structs import replace

from nineTox.cli import main
from nineTox.rules.model.state import opening_state
from nineTox.solo.short_wars import ENEMY, FIGURES, YOU
from nineTox.solo.tour import enemy_of, scenario_of
from nineTox.solo.tour_rules import difficulty, grade_words, numbers, ruleset
from nineTox.solo.tour_story import chapter_words, summary_words
from tests.solo.tours import after, at_last_war, battle, new_tour


def names_in(tour):
    yours = scenario_of(tour, replace(tour.offers[0], objective="race")).sides[YOU]
    return sorted(each.name for each in (*yours.commanders, *yours.units) if each.name)


def with_reward(tour, what):
    return next(offer for offer in tour.offers if getattr(offer.reward, what))


def wiped_out(state):
    dead = tuple(replace(each, unit=None) for each in state.armies[YOU].commanders)
    return state.with_army(YOU, units={}, commanders=dead)


@pytest.mark.parametrize(
    ("results", "is_won"),
    [
        ("WWWWW", True),
        ("WlWWW", True),
        ("WWWWlW", True),
        ("WWWWll", False),
        ("lWWWl", False),
        ("ll", False),
        ("dWd", False),
    ],
)
def test_one_defeat_is_survived_and_the_last_war_must_be_won(results, is_won):
    tour = new_tour()
    for result in results:
        assert not tour.is_over and len({offer.objective for offer in tour.offers}) == 3
        tour = after(tour, {"W": YOU, "l": ENEMY, "d": None}[result])
    assert (tour.is_over, tour.is_won, tour.offers) == (True, is_won, ())
    assert ("Grade 2 is open." in summary_words(tour)) == is_won


def test_each_survivor_arrives_once_and_only_a_win_is_rewarded():
    tour = new_tour()
    before, offer = names_in(tour), with_reward(tour, "veteran")
    lost, won = after(tour, ENEMY, offer), after(tour, YOU, offer)
    assert lost.company == tour.company and names_in(lost) == before
    assert names_in(won) == sorted([*before, offer.reward.veteran])
    perks = scenario_of(won, won.offers[0]).sides[YOU].perks
    assert perks == (*tour.company.perks, *offer.reward.upgrades)
    recruit = with_reward(won, "commander")
    assert names_in(after(won, YOU, recruit)) == sorted(
        [*names_in(won), recruit.reward.commander.name]
    )


def test_the_dead_stay_dead_and_somebody_is_promoted():
    tour = new_tour()
    dead, tour = names_in(tour), after(tour, ENEMY, change=wiped_out)
    assert sorted(tour.chapters[0].fallen) == dead and names_in(tour) == [tour.chapters[0].joined]
    while not tour.is_at_last_war:
        tour = after(tour, offer=next((it for it in tour.offers if it.reward.veteran), None))
        assert not {*dead} & {*names_in(tour)}


def test_a_commander_grows_by_leading():
    tour = new_tour()
    (first,) = tour.company.commanders
    led = [battle("cautious", "aggressive", None, first.name)]
    grown = after(tour, battles=led).company.commanders[0]
    assert sorted(getattr(grown, each) for each in FIGURES) == [2, 2, 2, 3]
    assert after(tour).company.commanders[0] == first


def test_rivals_come_back_with_their_doctrines_and_the_best_known_fights_the_last_war():
    tour = first = new_tour()
    for rival in (2, 1, 2, 0):
        tour = after(tour, offer=next(it for it in tour.offers if it.rival == rival))
    assert [it.commander for it in tour.rivals] == [it.commander for it in first.rivals]
    assert [len(it.upgrades) for it in tour.rivals] == [2, 2, 3]
    assert {offer.rival for offer in tour.offers} == {2}
    (student,) = enemy_of(tour, 2).commanders
    assert student.gift.studies and not enemy_of(first, 2).commanders[0].gift.studies


def test_a_rival_who_is_killed_is_followed_by_a_stranger():
    tour = new_tour()
    index = tour.offers[0].rival
    dead = tour.rivals[index].commander.name
    tour = after(tour, change=lambda state: state.with_commander(ENEMY, 0, unit=None))
    successor = tour.rivals[index]
    assert (successor.met, len(successor.upgrades)) == (0, 1)
    assert dead not in [each.commander.name for each in at_last_war(tour).rivals]
    assert f"{dead} was killed. {successor.commander.name}" in " ".join(
        chapter_words(tour.chapters[0])
    )


def test_only_the_finished_story_gives_away_the_doctrine_and_the_habit_that_was_noticed():
    tour = at_last_war(new_tour())
    rival = tour.rivals[tour.student].commander
    tour = replace(tour, battles=(battle("cautious", "aggressive", rival.name),) * 7)
    assert "doctrine" not in " ".join(summary_words(tour))
    story = " ".join(summary_words(after(tour)))
    assert f"doctrine was {rival.doctrine}." in story and "cautious: 7 times in 7" in story


def test_a_faction_that_cannot_raid_is_offered_no_war_of_raids():
    for seed in range(6):
        tour = new_tour(seed, "tollmen")
        while not tour.is_over:
            assert all(it.objective != "raid" for it in tour.offers)
            tour = after(tour)


def test_a_faction_is_offered_nothing_that_it_cannot_win_or_use():
    for seed in range(6):
        tour = new_tour(seed, "corsairs")
        while not tour.is_over:
            assert all(it.objective != "siege" for it in tour.offers)
            assert all("siege_train" not in it.reward.upgrades for it in tour.offers)
            tour = after(tour)


def test_each_grade_adds_one_thing_and_the_enemy_gets_only_perks():
    assert len(numbers().grades) == len({grade_words(grade) for grade in range(1, 11)}) == 10
    for grade in range(2, 11):
        pairs = zip(difficulty(grade - 1), difficulty(grade), strict=True)
        assert sum(old != new for old, new in pairs) == 1
    easy = new_tour()
    low, high = (scenario_of(it, easy.offers[0]) for it in (easy, replace(easy, grade=10)))
    assert (
        replace(high, sides=(high.sides[0], replace(high.sides[1], perks=low.sides[1].perks)))
        == low
    )
    assert {*difficulty(10).perks} < {*opening_state(high, ruleset()).variety.held[ENEMY]}


def test_every_faction_of_the_campaign_can_set_out():
    assert {*numbers().factions} == {
        key for key, it in ruleset().perks.items() if it.kind == "faction"
    }


def test_simulate_gives_each_tour_and_its_wars(capsys):
    words = "tour simulate --player Recruit --grade 5 --games 1 --seed 3 --faction WARDENS --json"
    assert main(words.split()) == 0
    (tour,) = json.loads(capsys.readouterr().out)["tours"]
    assert tour["faction"] == "Wardens" and len(tour["wars"]) >= 2
    assert tour["won"] == (sum(not war["won"] for war in tour["wars"]) < 2)
    assert all(war["objective"] and 1 <= war["rounds"] <= 6 for war in tour["wars"])


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--player=human", "human"),
        ("--player=major", "major"),
        ("--faction=elves", "elves"),
        ("--faction=none", "faction"),
    ],
)
def test_simulate_names_a_bad_argument(option, cause, capsys):
    assert main(["tour", "simulate", option]) == 1
    assert cause in capsys.readouterr().err
