"""The tutorial's wars, played without screens."""

from itertools import count

import pytest

from nineTox.ai import make_player
from nineTox.chronicle.news import news_lines
from nineTox.play.series import Fixture, play_war
from nineTox.play.tutorial import MISSIONS, PUPIL, first_war
from nineTox.rules.events import campaign, command, perks, war
from nineTox.rules.model.orders import EndTurn
from nineTox.rules.sections.doctrines import COUNTER_TO
from nineTox.rules.sections.triggers import FAULTS
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_war
from tests.play.pupil import Pupil
from tests.ui.help.words import old_words_in

every_mission = pytest.mark.parametrize("key", [each.scenario for each in MISSIONS])


class Idle(Pupil):
    def choose(self, view):
        return super().choose(view) if view.question else EndTurn()


class Latecomer(Pupil):
    """Gives orders by chance for two rounds, and then heeds the hints."""

    def __init__(self, seed):
        super().__init__(seed)
        self._random = make_player("random", seed)

    def choose(self, view):
        return self._random.choose(view) if view.round <= 2 else super().choose(view)


def log_of(key, player, seed):
    fixture = Fixture(1, *load_war(key), (player, "regent"), (0, 1), seed)
    return play_war(fixture, observer=lambda log, *_: log).observed


def has_learned(key, log):
    """Whether the log shows what a mission is there to teach, whatever its triggers made of it."""

    def did(kind, side=PUPIL):
        events = (event for entry in log.entries for event in entry.events)
        return any(isinstance(each, kind) and each.side == side for each in events)

    match key:
        case "tutorial":
            last = log.state.history[-1]
            own, theirs = (each.strategy for each in last.revealed)
            is_known = last.place in view(log.state, PUPIL).scouted
            return own == COUNTER_TO[theirs] and last.outcome == "won" and not is_known
        case "tutorial-2":
            news = news_lines(log, PUPIL)
            raids = [it for it in news if isinstance(it.event, war.Stepped) and it.event.by == 1]
            raided = {line.round for line in raids if line.event.cause == "raid"}
            return raided and raided != set(range(1, log.state.round))
        case "tutorial-3":
            return did(campaign.Starved)
        case "tutorial-4":
            return did(command.Commanded)
    return did(campaign.Scored) and did(perks.Upgraded)


@every_mission
def test_a_newcomer_who_heeds_the_hints_wins_in_a_few_rounds(key):
    logs = [log_of(key, Pupil, seed) for seed in range(6)]
    assert all(log.state.ending.winner == PUPIL and has_learned(key, log) for log in logs)
    assert max(log.state.round for log in logs) < logs[0].state.scenario.rounds


@every_mission
def test_a_mission_is_lost_by_doing_nothing_and_says_why(key):
    log = log_of(key, Idle, 1)
    told = [line.text for line in news_lines(log, PUPIL) if line.kind == "trigger"]
    assert log.state.ending.winner == 1 and told[-1].startswith("Time has run out")


@every_mission
def test_no_play_leaves_a_mission_without_a_goal_or_wins_it_without_its_lesson(key):
    players = ["random"] * 4 + [Latecomer] * 6
    logs = list(map(log_of, [key] * len(players), players, count()))
    for log in logs:
        for _, _, state in log.walk():
            assert state.ending or any(goal.hint for goal in view(state, PUPIL).goals)
        told = [line.text for line in news_lines(log, PUPIL) if line.kind == "trigger"]
        assert not any(text.startswith(FAULTS) for text in told)
        assert log.state.ending.winner == 1 or has_learned(key, log)
    assert sum(log.state.ending.winner == PUPIL for log in logs[4:]) >= 4


def test_the_first_war_gives_each_hint_once_and_only_to_the_pupil():
    scenario, ruleset = first_war()
    fixture = Fixture(1, scenario, ruleset, ("recruit", "recruit"), (0, 1), 1)
    log = play_war(fixture, observer=lambda log, *_: log).observed
    own, theirs = ([it.text for it in news_lines(log, s) if it.kind == "trigger"] for s in (0, 1))
    assert len(own) == len(set(own)) >= 8 and not theirs
    plain = Fixture(1, load_war("skirmish")[0], ruleset, ("recruit", "recruit"), (0, 1), 1)
    assert play_war(plain).ending == log.state.ending


def test_the_tutorial_uses_the_games_words():
    for scenario in (first_war()[0], *(load_war(each.scenario)[0] for each in MISSIONS)):
        for each in scenario.triggers:
            assert old_words_in(f"{each.goal} {each.hint} {each.text}") == []
