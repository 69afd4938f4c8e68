"""The review of a finished war, and the adviser."""

from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.chronicle.history import History
from nineTox.chronicle.records import Entry, header_for
from nineTox.errors import GameError
from nineTox.play.advice import advise, outline
from nineTox.play.host import Host
from nineTox.play.luck import roll_effects
from nineTox.play.review import Review
from nineTox.play.series import fixtures, play_war
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Attack, Concede, EndTurn, Seal
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset, load_scenario
from tests.ai.play import opening
from tests.ai.test_levels import with_other_secrets
from tests.kit import CLASSIC, War, fleet, guard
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


@pytest.mark.parametrize("rules", ["campaign", "classic"])
def test_a_player_who_takes_all_its_advice_gives_lawful_orders_and_gets_through_each_turn(rules):
    start = opening((8, 2, 1), rules)
    table, enemy = (
        Host.start(start.scenario, start.ruleset, ["human", "cadet"], 1),
        make_player("cadet", 1),
    )
    while not table.ending and (seen := table.view(table.decider)).round <= 5:
        if seen.me == 1:
            table.give(enemy.choose(seen))
        elif seen.question and not hasattr(seen.question, "strategies"):
            table.give(table.fallback())
        else:
            advice = advise(seen)
            assert advice.action.endswith(".") and len(advice.reason) < 130
            table.give(*advice.orders, *[EndTurn()] * advice.ends_turn)
    assert table.view(None).history and table.now < 1_000


def test_it_advises_taking_a_weak_planet_and_says_why():
    war = War(
        "Alba-Brae-Cull-Dun",
        units={"Brae orbit": fleet(52), "Cull": [guard()], "Dun": [guard()] * 60},
    )
    advice = advise(war.view())
    assert advice.action == "Invade Cull with 52 power."
    assert advice.reason == "Against 2, its chance is >99%, and the planet scores 95."


def test_a_review_outlines_the_admirals_whole_turn():
    units = {"Brae orbit": fleet(52), "Cull": [guard()], "Dun": [guard()], "Esk": [guard()] * 60}
    advice = outline(War("Alba-Brae-Cull-Dun-Esk", holders="00111", units=units).view())
    assert advice.action.startswith("Invade") and not advice.orders
    assert "With average dice, then invade" in advice.reason
    assert "and stand with 52 at" in advice.reason


def test_its_advice_uses_none_of_the_enemys_secrets():
    history = finished().observed
    state = history.state_at(
        next(each.point for each in Review(history).positions if each[1:3] == (4, 0))
    )
    for told in (advise, outline):
        assert told(view(state, 0)) == told(view(with_other_secrets(state, 1), 0))
