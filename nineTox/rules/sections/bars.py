"""What everybody sees of each place: its power, a forced strategy, and cover from raids (I1)."""

from typing import Final

from nineTox.rules.model.army import Unit
from nineTox.rules.model.board import Bars, Board
from nineTox.rules.model.caching import cache_last, cached_by_side
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Side, Strategy
from nineTox.rules.sections.garrison import garrison_power
from nineTox.rules.sections.supply import supply


def forced_strategy(board: Board, side: Side, place: Place, fleet: list[Unit]) -> Strategy | None:
    """The strategy that a fleet must pick if it is attacked, if any (M4, M5, R3)."""
    if not board.rules_of(side).campaign.forced_picks:
        return None
    if place in board.galaxy.lane_places:
        return "cautious"
    if board.keeps_blockade(side, place):
        return "aggressive"
    return "opportunistic" if any(unit.raided for unit in fleet) else None


# Each side's last bars, and all that they were made from. Most orders touch only one army.
_BARS_CACHE: Final[dict[Side, tuple[object, dict[Place, Bars]]]] = {}


def _bars_of(state: State, side: Side) -> dict[Place, Bars]:
    """One side's bars, reused while nothing that they depend on has changed."""
    board, army = state.board, state.armies[side]
    key = (id(army), army, _supply_inputs(board, side), board.rulesets[side])
    last = _BARS_CACHE.get(side)
    bars = last[1] if last and last[0] == key else _new_bars(state, side)
    _BARS_CACHE[side] = key, bars
    return bars


@cached_by_side
def _supply_inputs(board: Board, side: Side) -> object:
    return board.holdings(side), board.supply_cuts(side), board.galaxy


def _new_bars(state: State, side: Side) -> dict[Place, Bars]:
    found = {}
    surfaces, lacks = len(state.planets), supply(state, side).lacks
    for place, stack in state.armies[side].stacks.items():
        if place < surfaces:
            guard, marine = garrison_power(state, place, stack, lacks)
            if guard or marine:
                found[place] = Bars(side, guard, marine)
        else:
            forced = forced_strategy(state.board, side, place, stack)
            found[place] = Bars(side, 0, stack.power, forced)
    return found


def all_bars(state: State) -> dict[Place, Bars]:
    """The bars of every occupied place, sorted by place so as not to leak any unit order."""
    return _merged(None, *[_bars_of(state, side) for side in (*state.sides, NEUTRAL)])


@cache_last
def _merged(_: None, *bars_by_side: dict[Place, Bars]) -> dict[Place, Bars]:
    found: dict[Place, Bars] = {}
    for bars in bars_by_side:
        found |= bars
    return {place: found[place] for place in sorted(found)}


def is_force(board: Board, side: Side, power: int) -> bool:
    """Whether a side's marines with this much power are more than a token (W4)."""
    return power >= board.rulesets[side].campaign.least_force


def may_blockade(board: Board, side: Side, power: int) -> bool:
    return board.rules_of(side).campaign.blockades and is_force(board, side, power)


def may_raid(board: Board, side: Side, power: int) -> bool:
    """Whether so much power can raid. A token would give up nothing by being spent (W4)."""
    rules = board.rules_of(side).campaign
    return rules.raids and (power >= rules.least_force or not rules.raiders_spent)


def keeps_raiders_off(board: Board, side: Side, marines: int, guards: int) -> bool:
    """Whether so much marine and guard power on a side's planet covers it (R1, P2)."""
    rules = board.rulesets[side].campaign
    return marines >= rules.least_force or 0 < rules.guard_cover <= marines + guards


def is_covered(board: Board, bars: dict[Place, Bars], planet: PlanetId) -> bool:
    """Whether a planet is kept safe from raids by its holder's units or a fortress (R1)."""
    found = bars.get(planet)
    landed = found is not None and keeps_raiders_off(board, found.side, found.marine, found.guard)
    return landed or is_screened(board, planet)


def is_screened(board: Board, planet_id: PlanetId) -> bool:
    """Whether a planet is covered by a fleet, a fortress or a turn of grace, without its units."""
    planet, above = board.planets[planet_id], board.force_at(board.galaxy.orbit(planet_id))
    friend_above = above is not None and not board.hostile(above, planet.holder)
    return planet.sheltered or planet.fortified or friend_above
