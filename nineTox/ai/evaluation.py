"""The admiral's evaluation function: how well a side stands as its turn opens, by public facts."""

import json
from itertools import chain
from math import fsum
from operator import mul
from typing import Final, NamedTuple

from nineTox.ai.chokepoints import worth_cut_off
from nineTox.ai.marine_groups import main_fleet_place
from nineTox.ai.prices import has_fronts
from nineTox.paths import assets_folder
from nineTox.rules.knowledge.muster import marine_power, suppliable_power
from nineTox.rules.knowledge.race import pay_due
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_covered

WEIGHTS_FILE: Final = assets_folder() / "ai" / "evaluation.json"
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
    pay: float  # due from the flashpoints that its fleets are above
    besieged: float  # the score of its planets under blockade
    yards: float  # the output of its works, those being built included
    wounds: float  # the marine power that its workers could keep, and that it lacks
    capitals: float
    homeless: float  # 1 if it holds no capital


class Fit(NamedTuple):
    """The weights of the features early in a war and at its end."""

    early: Assets
    late: Assets


# Under each kind of rules. `python -m training.evaluation` refits them.
FITS: Final = {
    kind: Fit(Assets(**fit["early"]), Assets(**fit["late"]))
    for kind, fit in json.loads(WEIGHTS_FILE.read_text("utf-8")).items()
}


def assets(view: View, side: Side) -> Assets:
    """Measure a side's position."""
    planets, rules, held = view.planets, view.ruleset.score, view.held_by(side)
    own = [bars for bars in view.bars.values() if bars.side == side]
    worths = {at: rules.planet + rules.population * planets[at].population for at in held}
    capitals = sum([at in view.galaxy.capitals for at in held])
    marines, upkeep = marine_power(view, side), suppliable_power(view, side)
    return Assets(
        score=view.scores[side],
        population=sum([planets[at].population for at in held]),
        fresh=sum([planets[at].fresh for at in held]),
        marines=marines,
        guards=sum([bars.guard for bars in own]),
        upkeep=upkeep,
        unsettled=sum([worths[at] for at in held if planets[at].taken_in >= view.round - 1 > 0]),
        open=sum(
            [planets[at].population for at in held if not is_covered(view.board, view.bars, at)]
        ),
        weak=_worth_at_risk(view, side, worths),
        pay=sum(pay_due(view, side).values()),
        besieged=sum([worths[at] for at in held if planets[at].blockaded]),
        yards=sum([sum(work.output.values()) for at in held if (work := planets[at].any_work)]),
        wounds=max(0, upkeep - marines),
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
        at: worth * max(0.0, min(1.0, 2 - 3 * view.power_at(at) / threat))
        for at, worth in worths.items()
    }
    station = main_fleet_place(view, side)
    shielded = 0.0
    if station is not None and 2 * view.bars[station].marine > threat:
        shielded = worth_cut_off(view.galaxy, origin, at_risk).get(station, 0.0)
    return fsum(at_risk.values()) - shielded


def features(view: View) -> dict[Side, list[float]]:
    """For each side still in, the figures that a `Fit` weighs: the early ones and then the late."""
    sides = [side for side in range(len(view.side_names)) if side not in view.out]
    future = min(1.0, (view.last_round - view.round) / _HORIZON)
    # Leads count for more in a small or a ruined galaxy, but capitals count the same in any.
    size = sum([view.scores[side] for side in sides]) / len(sides) + _MIN_SIZE
    found = {}
    for side in sides:
        *amounts, capitals, homeless = assets(view, side)
        scaled = [*(amount / size for amount in amounts), capitals, homeless]
        found[side] = [share * each for share in (future, 1 - future) for each in scaled]
    return found


def fit_name(view: View) -> str:
    """The key of the `Fit` for a war's rules."""
    return "fronts" if has_fronts(view) else "one_fleet"


def evaluate(view: View) -> float:
    """The viewer's lead over its enemies. With one enemy, it is the log of its odds of winning."""
    weights = list(chain(*FITS[fit_name(view)]))
    standings = {side: fsum(map(mul, weights, each)) for side, each in features(view).items()}
    mine, theirs = standings.pop(view.me), list(standings.values())
    return mine - (max(theirs) + fsum(theirs) / len(theirs)) / 2
