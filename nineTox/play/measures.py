"""Measures of how good the wars of a series were, after those of the Ludii game system."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from nineTox.play.series import Result
from nineTox.rules.model.battle import is_walkover


class Measures(NamedTuple):
    """The measures of a series. docs/balance.md defines each."""

    real_battles: float  # a round
    walkovers: float  # as a share of all battles
    dead_rounds: float
    comebacks: float  # as a share of the wars that had a leader half way
    planets_taken: float
    drained: float
    rounds: float


def measure(results: Sequence[Result]) -> Measures:
    battles = [powers for each in results for powers in each.battles]
    walkovers = sum(map(is_walkover, battles))
    led = [(each, leader) for each in results if (leader := leader_half_way(each)) is not None]
    return Measures(
        real_battles=(len(battles) - walkovers) / sum(each.rounds for each in results),
        walkovers=walkovers / max(1, len(battles)),
        dead_rounds=fmean(map(dead_rounds, results)),
        comebacks=sum(leader not in each.ending.winners for each, leader in led) / max(1, len(led)),
        planets_taken=median(each.captures for each in results),
        drained=fmean(each.drained for each in results),
        rounds=median(each.rounds for each in results),
    )


def dead_rounds(result: Result) -> int:
    """The rounds played after the winner got a quarter more score than anyone, and kept it."""
    kept = 0
    rounds = list(map(result.teams.totals, result.scores_by_round))
    for scores in reversed(rounds) if (winner := result.winner) is not None else ():
        rival = max(score for side, score in enumerate(scores) if side not in result.ending.winners)
        if 4 * scores[winner or 0] < 5 * rival:
            break
        kept += 1
    return max(0, kept - 1)


def leader_half_way(result: Result) -> int | None:
    """A side of the team that led after half of the rounds played, or None if two were level."""
    scores = result.teams.totals(result.scores_by_round[result.rounds // 2])
    leaders = [side for side, score in enumerate(scores) if score == max(scores)]
    return leaders[0] if result.teams.count(leaders) == 1 else None
