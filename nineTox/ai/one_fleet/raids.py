"""Choosing the AI's raid, which is the last thing that its fleet does in a turn."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from nineTox.ai.marine_groups import fleets, gather, gathered
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.style import Style
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import Blockade, Move, Raid
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections.routes import (
    interdictors_ahead,
    obstacles,
    raid_reach,
    raid_targets,
)

_MAX_LANES_WEIGHED: Final = 4


class RaidOption(NamedTuple):
    """A possible raid: its worth, and the interdicted lanes that it passes."""

    worth: float
    passages: tuple[Passage, ...]


def raid(turn: Turn, style: Style) -> Plan:
    """Raid with the strongest fleet, if that is worth it, first leaving any lane or blockade."""
    if turn.view.board.truce:
        return
    for units in fleets(turn.view)[:1]:
        if (option := best_raid(Prices(turn.view, style), units)) is None:
            return
        yield from gather(turn, units)
        view = turn.view
        raiders = gathered(view, units)
        place = view.army.units[raiders[0]].place
        if place in view.galaxy.lane_places:
            barred = obstacles(view.board, view.me)
            ends = [end for end in view.galaxy.neighbours[place] if end not in barred]
            yield from (Move(raiders, end) for end in ends[:1])
        elif view.board.keeps_blockade(view.me, place):
            yield Blockade(place - view.galaxy.orbits.start, lift=True)
        yield Raid(raiders, option.passages)


def best_raid(prices: Prices, units: Sequence[Unit]) -> RaidOption | None:
    """The raid worth most, breaking through one interdictor at most, if any is worth its risk."""
    view, power, origin = prices.view, power_of(units), units[0].place
    if not prices.style.raids:
        return None
    reach = raid_reach(view.board, view.me, origin)
    options = [RaidOption(_raid_worth(prices, power, _targets_in(view, reach)), ())]
    for lane in interdictors_ahead(view.board, view.me, origin)[:_MAX_LANES_WEIGHED]:
        loss = view.bars[lane].power * prices.hits_per_die
        beyond = _targets_in(view, raid_reach(view.board, view.me, origin, [lane]))
        worth = _raid_worth(prices, power - loss, beyond) - loss * prices.marine_price(view.me)
        options.append(RaidOption(worth, (Passage(lane),)))
    best = max(options, key=lambda option: option.worth)
    if best.worth <= 0:
        return None
    # Raiders cannot land, and must be opportunistic if they are attacked (R3).
    worth = best.worth - prices.exposure(power, "opportunistic") / 2
    return RaidOption(worth, best.passages) if worth > 0 else None


def _targets_in(view: View, reach: Sequence[Place]) -> list[PlanetId]:
    return raid_targets(view.board, view.bars, view.me, reach)


def _raid_worth(prices: Prices, power: float, targets: Sequence[PlanetId]) -> float:
    planets, steps, worth = prices.view.planets, prices.raid_steps(power), 0.0
    for at in sorted(targets, key=lambda at: planets[at].fresh):
        if steps <= 0:
            break
        worth += prices.harm(at, steps) * prices.harm_to(planets[at].holder)
        steps -= planets[at].steps_left
    return worth * prices.style.ruin
