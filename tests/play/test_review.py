"""The review of a finished war."""

import json
import re
from functools import cache
from itertools import pairwise
from statistics import fmean
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from nineTox import cli
from nineTox.ai.chances import win_chances
from nineTox.chronicle.news import EVERYTHING, news_lines
from nineTox.chronicle.records import Entry, header_for
from nineTox.chronicle.war_log import WarLog
from nineTox.cli import analyse
from nineTox.errors import GameError
from nineTox.odds.phrases import percent
from nineTox.odds.viewer import ViewerOdds
from nineTox.play import review
from nineTox.play.advice import Advice, outline
from nineTox.play.review import Review
from nineTox.play.series import fixtures, play_war
from nineTox.rules.engine import decide
from nineTox.rules.events.combat import RaidRolled, Revealed
from nineTox.rules.events.covert import Operated
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.agency import AtCommander
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import (
    Act,
    Appoint,
    Attack,
    Concede,
    Operate,
    Seal,
    SetStandingOrders,
)
from nineTox.rules.model.referee import Referee, SetPoints
from nineTox.rules.model.terms import NEUTRAL, STRATEGIES
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset, load_scenario
from tests.kit import CAMPAIGN, War, commander, fleet
from tests.play.wars import busy_history, saved


@cache
def finished_on(name):
    ruleset = load_ruleset("campaign")
    scenario = load_scenario(name, ruleset)
    (war,) = fixtures(scenario, ruleset, ["captain"] * len(scenario.sides), 1, 3)
    return play_war(war, observer=lambda log: log)


def finished():
    return finished_on("skirmish")


@pytest.mark.parametrize("name", ["skirmish", "warlords"])
def test_there_are_chances_for_each_rounds_scores_and_they_end_in_certainty(name):
    result = finished_on(name)
    by_round = Review(result.observed).by_round
    assert tuple(each.scores for each in by_round) == result.scores_by_round
    assert all(sum(each.figures) == pytest.approx(1) for each in by_round)
    assert by_round[-1].figures[result.winner] == 1


def test_a_war_that_is_not_over_has_no_review():
    with pytest.raises(GameError, match="finished war"):
        Review(busy_history().until(40))


class LoggedWar(War):
    """A person's fleet faces an equal one, and every order is logged."""

    def __init__(self, **setup):
        super().__init__(units={"Alba orbit": fleet(52), "Brae orbit": fleet(52)}, **setup)
        self.log = WarLog(
            header_for(self.state.scenario, self.state.ruleset, ("human", "captain"), 1)
        )

    def give(self, order, *pools, draws=()):
        side = NEUTRAL if isinstance(order, Act | Appoint) else self.state.decider
        self.log.add(Entry(side, order, super().give(order, *pools)), self.state)

    def conceded(self):
        """The log, once the round is over and the enemy has won or conceded in the next."""
        self.end_turns(3)
        if not self.state.ending:
            self.give(Concede())
        return self.log


def one_battle(picks, hits):
    war = LoggedWar()
    war.fight("Alba orbit", "Brae orbit", *picks, hits)
    return war.conceded()


def unlucky():
    return one_battle(["opportunistic"] * 2, (5, 45))


def outguessed():
    return one_battle(["cautious", "aggressive"], (23, 35))


def refereed():
    """The referee gives the enemy points, before a battle and in the middle of it."""
    war = LoggedWar()
    war.give(Appoint(Referee()))
    war.give(Act(SetPoints(1, 100), "A gift"))
    war.give(Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
    war.seal("cautious", "cautious", 15, 15)
    war.give(Act(SetPoints(1, 600), "A robbery"))
    war.finish()
    return war.conceded()


def test_a_moment_that_the_dice_made_is_nobodys_decision():
    first = Review(unlucky()).moments[0]
    assert (first.side, first.cause, first.decision) == (0, "dice", None)


def test_a_sound_pick_that_lost_is_called_that():
    first = Review(outguessed()).moments[0]
    assert first.cause == "picks" and first.decision.sound
    assert first.decision.done == "At Brae orbit, Red picked cautious: a sound pick that lost."


def test_the_admiral_never_offers_what_was_done_as_another_choice():
    decision = Review(outguessed()).moments[0].decision
    said = review.admirals_choice(decision, Advice((Seal("cautious"),), "Pick it.", ""))
    assert said == ("The admiral would have picked the same.", "It was a sound pick.")


def test_the_admirals_choice_can_be_set_beside_any_order():
    orders = [SetStandingOrders(StandingOrders({"cautious": 1}))]
    decision = Review(outguessed()).moments[0].decision._replace(orders=orders)
    said = review.admirals_choice(decision, Advice((Seal("cautious"),), "Pick it.", "It is safe."))
    assert said == ("The admiral's choice: Pick it.", "It is safe.")


def test_a_referees_act_is_a_cause_of_its_own():
    first = Review(refereed()).moments[0]
    assert (first.cause, first.decision) == ("referee", None)
    assert first.text.startswith("The referee: The score of Blue")


@pytest.mark.parametrize(("hits", "side"), [((5, 45), 1), ((45, 5), 0)])
def test_a_battle_in_the_enemys_turn_is_headed_by_its_losers_chance(hits, side):
    war = LoggedWar()
    war.end_turns(1)
    war.fight("Brae orbit", "Alba orbit", "opportunistic", "opportunistic", hits)
    first = Review(war.conceded()).moments[0]
    assert (first.round, first.turn, first.side) == (1, 1, side)
    assert first.after < first.before


def test_an_assassins_roll_is_put_down_to_the_dice():
    war = LoggedWar(ruleset=CAMPAIGN, operations=True, commanders={1: [commander("Hale")]})
    war.give(Operate("assassination", AtCommander(1, 0)), 20)
    assert not war.view().officers and Review(war.conceded()).moments[0].shares["dice"] > 0


def chances(state):
    return win_chances(view(state, None))


def round_openings(log):
    """The points at which each round opened, and the end."""
    steps = enumerate(log.walk(), 1)
    return [0, *(at for at, (old, _, new) in steps if new.round > old.round), len(log)]


def is_sound_on_screen(seen, pick):
    odds = ViewerOdds(seen)
    edges = {each: odds.of_strategy(each).edge for each in STRATEGIES}
    return edges[pick] == pytest.approx(max(edges.values()), abs=0.05)


@pytest.mark.parametrize("war", [finished, busy_history, unlucky, outguessed, refereed])
def test_every_figure_and_cause_of_a_review_follows_from_the_log(war, capsys):
    log, made = getattr(played := war(), "observed", played), []  # a review is slow to make twice
    names, points = [side.name for side in log.header.scenario.sides], round_openings(log)
    with patch.object(analyse, "Review", lambda it: made.append(Review(it)) or made[0]):
        cli.main(["analyse", str(saved(log)), "--json"])
    report = json.loads(capsys.readouterr().out)
    chart = [chances(log.state_at(point)) for point in points]
    assert report["win_chances"] == chart
    if war is busy_history:
        assert len(report["win_chances"]) == len(report["scores_by_round"]) > 2
        assert {each["cause"] for each in report["moments"]} <= {"orders", "picks", "dice"}

    steps = [max(abs(a - b) for a, b in zip(*step, strict=True)) for step in pairwise(chart)]
    told = [steps[each["round"] - 1] for each in report["moments"]]
    assert sorted(told) == pytest.approx(sorted(filter(None, steps))[-3:])
    for found, moment in zip(report["moments"], made[0].moments, strict=True):
        side, shares, at = found["side"], found["shares"], found["round"] - 1
        before, after = chart[at][side], chart[at + 1][side]
        assert (found["before"], found["after"]) == (before, after)
        changes = [new - old for old, new in zip(*chart[at : at + 2], strict=True)]
        if after > before:
            assert changes[side] == pytest.approx(steps[at]) and found["turn"] == side
        else:
            assert changes[side] == pytest.approx(min(changes))
        headline = f"{names[side]} {percent(before)} → {percent(after)}"
        assert review.swing(moment, names) == headline

        writer = list(log.walk(points[at], points[at + 1]))
        acts = [(old, new) for old, entry, new in writer if isinstance(entry.order, Act)]
        by_acts = sum(chances(new)[side] - chances(old)[side] for old, new in acts)
        assert shares["referee"] == pytest.approx(by_acts)
        assert not shares["picks"] or any(entry.has(Revealed) for _, entry, _ in writer)
        assert not shares["dice"] or any(
            e.has(Revealed, RaidRolled, Operated) for _, e, _ in writer
        )
        assert sum(shares.values()) == pytest.approx(after - before)
        assert shares[found["cause"]] == (max if after > before else min)(shares.values())
        shown = re.findall(r"[+-]\d+", review.shares(moment).replace("−", "-"))
        assert sum(map(int, shown)) == round(100 * after) - round(100 * before)

        unexplained = found["text"]
        for line in news_lines(log, EVERYTHING, points[at], points[at + 1]):
            unexplained = unexplained.replace(line.summary, "")
        for old, entry, _ in writer:
            if isinstance(entry.order, Seal):
                pick, where = entry.order.strategy, old.galaxy.name(old.battle.place)
                said = f"At {where}, {names[entry.side]} picked {pick}"
                if said in found["text"] or said in (found["decision"] or {}).get("done", ""):
                    sound = is_sound_on_screen(view(old, entry.side), pick)
                    verdict = ": a sound pick that (lost|won)." if sound else r"\."
                    unexplained = re.sub(said + verdict, "", unexplained)
                    assert found["cause"] != "picks" or found["decision"]["sound"] == sound
        assert unexplained.strip() in ("", "No fleet moved.")
        if decision := moment.decision:
            assert decision.view == view(log.state_at(decision.point), decision.view.me)
            assert decision.orders[0] == log.entries[decision.point].order


def test_the_shares_of_dice_and_picks_are_those_of_many_more_rolls():
    logs = unlucky(), outguessed()
    sealing = logs[0].state_at(1)

    def mean_chance(picks):
        found = []
        for seed in range(100, 300):
            state, dice = sealing, SeededDice(seed)
            for pick in picks:
                state = decide(state, Seal(pick), dice)[1]
            while question := state.question:
                state = decide(state, good_answer(view(state, question.side), question), dice)[1]
            found.append(chances(state)[0])
        return fmean(found)

    odds = ViewerOdds(view(sealing, 0))
    means = {(a, b): mean_chance((a, b)) for a in STRATEGIES for b in STRATEGIES}
    sound = sum(odds.mix[a] * odds.their_mix[b] * mean for (a, b), mean in means.items())
    for log in logs:
        assert log.state_at(1) == sealing
        as_picked = means[tuple(entry.order.strategy for entry in log.entries[1:3])]
        real = next(chances(new)[0] for _, _, new in log.walk() if new.history)
        shares = Review(log).moments[0].shares
        assert shares["dice"] == pytest.approx(real - as_picked, abs=0.04)
        assert shares["picks"] == pytest.approx(as_picked - sound, abs=0.04)


def test_a_decision_comes_with_the_view_that_the_person_had():
    log = finished().observed.until(len(finished().observed))
    log.header = replace(log.header, players=("captain", "human"))
    decisions = [each.decision for each in Review(log).moments if each.decision]
    assert decisions
    for each in decisions:
        assert each.view == view(log.state_at(each.point), 1)
        assert outline(each.view).reason
