"""The review of a finished war."""

from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace

from nineTox.chronicle.history import History
from nineTox.chronicle.records import Entry, header_for
from nineTox.errors import GameError
from nineTox.play.advice import outline
from nineTox.play.luck import roll_effects
from nineTox.play.review import Review
from nineTox.play.series import fixtures, play_war
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Attack, Concede, EndTurn, Seal
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset, load_scenario
from tests.kit import CLASSIC, War, fleet
from tests.play.wars import busy_history


@cache
def finished(name="skirmish"):
    ruleset = load_ruleset("campaign")
    scenario = load_scenario(name, ruleset)
    (war,) = fixtures(scenario, ruleset, ["captain"] * len(scenario.sides), 1, 3)
    return play_war(war, observer=lambda history: history)


@pytest.mark.parametrize("name", ["skirmish", "warlords"])
def test_there_are_chances_for_each_rounds_scores_and_they_end_in_certainty(name):
    result = finished(name)
    by_round = Review(result.observed).by_round
    assert tuple(each.scores for each in by_round) == result.scores_by_round
    assert all(sum(each.chances) == pytest.approx(1) for each in by_round)
    assert by_round[-1].chances[result.winner] == 1


def test_the_moments_are_the_largest_swings_in_order_and_their_shares_add_up():
    review = Review(finished().observed)
    after_truce = [each.chances[0] for each in review.positions if each.round > 1]
    swings = sorted(abs(now - was) for was, now in pairwise(after_truce))
    moments = review.moments
    assert sorted(abs(each.after - each.before) for each in moments) == pytest.approx(swings[-3:])
    assert [each.point for each in moments] == sorted(each.point for each in moments)
    for each in moments:
        assert sum(each.shares.values()) == pytest.approx(each.after - each.before)


def test_a_war_that_is_not_over_has_no_review():
    with pytest.raises(GameError, match="finished war"):
        Review(busy_history().until(40))


def one_battle(picks, hits):
    """A person attacks an equal fleet, with loaded dice, and the enemy then concedes."""
    war = War(units={"Alba orbit": fleet(52), "Brae orbit": fleet(52)})
    history = History(header_for(war.state.scenario, CLASSIC, ("human", "captain"), 1))

    def give(order, *pools):
        side = war.state.decider
        history.add(Entry(side, order, war.give(order, *pools)), war.state)

    give(Attack((1, 2, 3, 4), war.place("Brae orbit")))
    give(Seal(picks[0]))
    give(Seal(picks[1]), *hits)
    while question := war.state.question:
        give(good_answer(war.view(question.side), question))
    give(EndTurn())
    give(Concede())
    return history


def test_it_tells_the_dice_from_a_pick():
    (unlucky,) = roll_effects(one_battle(["opportunistic"] * 2, (5, 45)), 0, None, 0)
    assert unlucky.dice < -3 * abs(unlucky.picks)
    (outguessed,) = roll_effects(one_battle(["cautious", "aggressive"], (23, 35)), 0, None, 0)
    assert outguessed.picks < -abs(outguessed.dice)


def test_a_moment_that_the_dice_made_is_nobodys_decision():
    first = Review(one_battle(["opportunistic"] * 2, (5, 45))).moments[0]
    assert (first.side, first.cause, first.decision) == (0, "dice", None)


def test_a_decision_comes_with_the_view_that_the_person_had():
    history = finished().observed.until(len(finished().observed))
    history.header = replace(history.header, players=("captain", "human"))
    decisions = [each.decision for each in Review(history).moments if each.decision]
    assert decisions
    for each in decisions:
        assert each.view == view(history.state_at(each.point), 1)
        assert outline(each.view).reason
