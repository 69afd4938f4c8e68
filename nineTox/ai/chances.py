"""Each side's chance of winning, judged by public facts alone.

A team's standing is a weighted sum of its assets, and the chances are the softmax of the standings.
`python -m training` fits the weights to wars under many rulesets.
"""

import json
from functools import cache
from math import fsum
from operator import mul
from typing import Final, NamedTuple

from nineTox.ai.attacks import Attacks
from nineTox.ai.prices import Prices
from nineTox.ai.replies import threat_of
from nineTox.ai.weights import TRAINED, worth_of_perk
from nineTox.paths import assets_folder
from nineTox.rules.knowledge.race import lead_of, pay_due
from nineTox.rules.knowledge.threats import suppliable_power
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.spoils import income

FIT_FILE: Final = assets_folder() / "ai" / "chances.json"
_HORIZON: Final = 7  # rounds, in which the end of a war begins to matter
_LEAST_SCORE: Final = 40  # added to the mean score, so that a ruined galaxy's figures stay small
_LEAST_FLEET: Final = 10  # likewise, in power


class Assets(NamedTuple):
    """A team's position. Amounts are in points of score, as shares of a team's mean score."""

    score: float
    pay: float  # due from the flashpoints that its fleets are above, and any other income
    marines: float
    supply: float  # the marines that its workers could keep
    guards: float
    fresh: float
    works: float
    threat: float  # what it could gain in its next turn
    first_threat: float  # the same, if it is to move
    surplus: float  # its score, with the pay due, beyond a winning lead
    command: float  # its share of all marines
    officers: float
    capitals: float
    homeless: float  # 1 if it holds no capital
    leading: float  # 1 if its last turn opened with a winning lead
    to_move: float
    perks: float  # their worth, by `worth_of_perk`


class Fit(NamedTuple):
    """The weight of each asset: always, and more as the end nears or there are several enemies."""

    always: Assets
    late: Assets
    among_many: Assets


@cache
def trained_fit() -> list[float]:
    tables = json.loads(FIT_FILE.read_text("utf-8"))
    return [tables[part][name] for part in Fit._fields for name in Assets._fields]


def win_chances(view: View) -> list[float]:
    """Each side's chance of winning, which allies share, from the public view.

    In a draw, those who drew divide it.
    """
    if ending := view.ending:
        totals = view.teams.totals(ending.scores)
        left = [side for side in view.teams.sides if side not in view.out]
        drew = [side for side in left if totals[side] == max(totals[each] for each in left)]
        odds = {view.teams.firsts[side]: 1.0 for side in ending.winners or drew}
    else:
        found = _standings(view)
        odds = {side: _odds_of(each - max(found.values())) for side, each in found.items()}
    return [odds.get(first, 0.0) / fsum(odds.values()) for first in view.teams.firsts[:-1]]


def _standings(view: View) -> dict[Side, float]:
    """Each team's standing, by its first side. A lead of 1 is odds of e to 1."""
    return {side: fsum(map(mul, trained_fit(), each)) for side, each in features(view).items()}


def features(view: View) -> dict[Side, list[float]]:
    """The figures that a `Fit` weighs, for each team that is still in, by its first side."""
    attacks = Attacks(Prices(view, TRAINED))
    teams = {
        team[0]: members
        for team in view.teams.groups
        if (members := [side for side in team if side not in view.out])
    }
    size = sum(view.scores) / len(teams) + _LEAST_SCORE
    late = max(0.0, 1 - (view.last_round - view.round) / _HORIZON)
    return {
        first: [part * each for part in (1.0, late, len(teams) > 2) for each in assets]
        for first, members in teams.items()
        for assets in [_assets(attacks, members, size)]
    }


def _assets(attacks: Attacks, team: list[Side], size: float) -> Assets:
    view, prices = attacks.view, attacks.prices
    own = [bars for bars in view.bars.values() if bars.side in team]
    held = [planet for side in team for planet in view.held_by(side)]
    marines = sum([bars.marine for bars in own])
    due = [each for side in team for each in (pay_due(view, side), income(view.board, side))]
    pay = sum([sum(each.values()) for each in due])
    threats = {side: threat_of(attacks, side) for side in team}
    capitals, lead = len(view.galaxy.capitals.intersection(held)), lead_of(view, team[0])
    return Assets(
        score=sum([view.scores[side] for side in team]) / size,
        pay=pay / size,
        marines=marines * prices.power / size,
        supply=sum([suppliable_power(view, side) for side in team]) * prices.power / size,
        guards=sum([bars.guard for bars in own]) * prices.guard / size,
        fresh=sum([view.planets[planet].fresh for planet in held]) * prices.tap / size,
        works=fsum(map(prices.work, held)) / size,
        threat=min(1.0, fsum(threats.values()) / size),
        first_threat=min(1.0, threats.get(view.turn, 0.0) / size),
        surplus=max(0, pay - lead.short) / size if lead else 0.0,
        command=marines / (sum([bars.marine for bars in view.bars.values()]) + _LEAST_FLEET),
        officers=sum([each.side in team for each in view.officers]) / 4,
        capitals=min(2, capitals) / 2,
        homeless=not capitals,
        leading=prices.is_about_to_win(team[0]),
        to_move=view.turn in team,
        perks=fsum([worth_of_perk(key) for side in team for key in _own_perks(view, side)])
        / len(team),
    )


def _own_perks(view: View, side: Side) -> list[str]:
    return [key for key in view.board.perks[side] if key != view.variety.twist]


def _odds_of(lead: float) -> float:
    """Nearly `exp(lead)`, by arithmetic that every machine rounds alike."""
    odds = 1 + abs(lead) / 1024
    for _ in range(10):
        odds *= odds
    return odds if lead > 0 else 1 / odds
