"""Each side's chance of winning as a turn opens, judged by public facts alone.

A side's standing is a weighted sum of its features, corrected by a small network that also sees
those of the enemy with the best score. The chances are the softmax of the standings.
"""

from collections.abc import Sequence
from math import fsum
from operator import mul
from typing import NamedTuple

from nineTox.ai.features import Assets, Features, features
from nineTox.ai.playbook import Fit, playbook_for
from nineTox.rules.model.caching import cache_last
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View


def win_chances(view: View, fit: Fit | None = None) -> list[float]:
    """Each side's chance of winning, which allies share. In a draw, those who drew divide it."""
    if ending := view.ending:
        totals = view.teams.totals(ending.scores)
        left = [side for side in view.teams.sides if side not in view.out]
        drew = [side for side in left if totals[side] == max(totals[each] for each in left)]
        odds = {view.teams.firsts[side]: 1.0 for side in ending.winners or drew}
    else:
        found = standings(features(view), fit or playbook_for(view).fit)
        odds = {side: odds_of(each - max(found.values())) for side, each in found.items()}
    return [odds.get(first, 0.0) / fsum(odds.values()) for first in view.teams.firsts[:-1]]


def standings(position: Features, fit: Fit) -> dict[Side, float]:
    """Each team's standing, by its first side. A lead of 1 is odds of e to 1."""
    weights, teams = _in_order(None, fit), position.teams
    found, factor = {}, fit.among_many if len(teams) > 2 else 1.0
    for side, own in teams.items():
        rival = max(teams, key=lambda other: (other != side, teams[other][0]))  # by score
        inputs = [*own, *teams[rival], *position.phases]
        active = [max(0.0, _dot(neuron, inputs)) for neuron in weights.neurons]
        summed = _dot(position.phases, [_dot(phase, own) for phase in weights.phases])
        found[side] = factor * (summed + _dot(active, weights.outputs))
    return found


class _Weights(NamedTuple):
    """A fit's weights, in the order of the figures that they weigh."""

    phases: list[list[float]]
    neurons: list[list[float]]
    outputs: list[float]


@cache_last
def _in_order(_: None, fit: Fit) -> _Weights:
    def listed(weights: dict[str, float]) -> list[float]:
        return [weights.get(name, 0.0) for name in Assets._fields]

    return _Weights(
        [listed(fit.early), listed(fit.middle), listed(fit.late)],
        [[*listed(each.own), *listed(each.rival), *each.biases] for each in fit.neurons],
        [each.output for each in fit.neurons],
    )


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return fsum(map(mul, one, other))


def odds_of(lead: float) -> float:
    """Nearly `exp(lead)`, by arithmetic that every machine rounds alike."""
    odds = 1 + abs(lead) / 1024
    for _ in range(10):
        odds *= odds
    return odds if lead > 0 else 1 / odds
