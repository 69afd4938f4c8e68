"""The admiral's evaluation function: how well a side stands as its turn opens, by public facts."""

from math import fsum
from typing import Final, NamedTuple

from nineTox.ai.chokepoints import worth_cut_off
from nineTox.ai.marine_groups import main_fleet_place
from nineTox.rules.knowledge.muster import suppliable_power
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_covered

_HORIZON: Final = 6  # rounds
_MIN_SIZE: Final = 40  # points of score


class Assets(NamedTuple):
    """The features of one side's position, or the weight of each."""

    score: float
    population: float
    fresh: float  # people who can still be levied, or take a step unharmed
    marines: float
    guards: float
    upkeep: float  # the marine power that its workers could keep
    unsettled: float  # the score of planets just taken
    open: float  # the population that a raid could reach
    weak: float  # the score of planets that an enemy's fleet could get to and overrun
    capitals: float
    homeless: float  # 1 if it holds no capital


# What each is worth early in a war and at its end: a logistic fit to the results of captains' wars.
_EARLY: Final = Assets(5.0, 0.5, 1.8, 3.5, 0.9, 1.2, -3.0, -0.7, -2.6, 0.03, -0.45)
_LATE: Final = Assets(9.7, 0.8, 0.6, 0.2, 0.3, 0.0, -1.3, 0.0, -2.8, 0.0, -0.15)


def assets(view: View, side: Side) -> Assets:
    """Measure a side's position."""
    planets, rules, held = view.planets, view.ruleset.score, view.held_by(side)
    own = [bars for bars in view.bars.values() if bars.side == side]
    worths = {at: rules.planet + rules.population * planets[at].population for at in held}
    capitals = sum([at in view.galaxy.capitals for at in held])
    return Assets(
        score=view.scores[side],
        population=sum([planets[at].population for at in held]),
        fresh=sum([planets[at].fresh for at in held]),
        marines=sum([bars.marine for bars in own]),
        guards=sum([bars.guard for bars in own]),
        upkeep=suppliable_power(view, side),
        unsettled=sum([worths[at] for at in held if planets[at].taken_in >= view.round - 1 > 0]),
        open=sum(
            [planets[at].population for at in held if not is_covered(view.board, view.bars, at)]
        ),
        weak=_worth_at_risk(view, side, worths),
        capitals=min(2, capitals),
        homeless=not capitals,
    )


def _worth_at_risk(view: View, side: Side, worths: dict[int, int]) -> float:
    """The worth of a side's planets that the strongest enemy fleet could reach and overrun."""
    stacks = [
        (bars.marine, at) for at, bars in view.bars.items() if view.board.hostile(side, bars.side)
    ]
    threat, origin = max(stacks, default=(0, 0))
    if not threat:
        return 0.0
    at_risk = {
        at: worth
        * max(0.0, min(1.0, 2 - 3 * (view.bars[at].power if at in view.bars else 0) / threat))
        for at, worth in worths.items()
    }
    station = main_fleet_place(view, side)
    shielded = 0.0
    if station is not None and 2 * view.bars[station].marine > threat:
        shielded = worth_cut_off(view.galaxy, origin, at_risk).get(station, 0.0)
    return fsum(at_risk.values()) - shielded


def evaluate(view: View) -> float:
    """The viewer's lead over its enemies. With one enemy, it is the log of its odds of winning."""
    sides = [side for side in range(len(view.side_names)) if side not in view.out]
    future = min(1.0, (view.last_round - view.round) / _HORIZON)
    weights = [
        early * future + late * (1 - future) for early, late in zip(_EARLY, _LATE, strict=True)
    ]
    # Leads count for more in a small or a ruined galaxy, but capitals count the same in any.
    size = sum([view.scores[side] for side in sides]) / len(sides) + _MIN_SIZE
    standings = {}
    for side in sides:
        *amounts, capitals, homeless = [
            weight * amount for weight, amount in zip(weights, assets(view, side), strict=True)
        ]
        standings[side] = fsum(amounts) / size + capitals + homeless
    mine, theirs = standings.pop(view.me), list(standings.values())
    return mine - (max(theirs) + fsum(theirs) / len(theirs)) / 2
