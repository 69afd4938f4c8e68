"""What everybody sees of each place: its power, a forced strategy, and cover from raids (I1)."""

from typing import Final

from nineTox.rules.model.army import Unit
from nineTox.rules.model.board import Bars, Board
from nineTox.rules.model.caching import remember_last
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Side, Strategy
from nineTox.rules.sections.garrison import garrison_power


def forced_strategy(board: Board, side: Side, place: Place, fleet: list[Unit]) -> Strategy | None:
    """M4, M5, R3: what a fleet must pick when it is attacked."""
    if place in board.galaxy.lane_places:
        return "cautious"
    if board.keeps_blockade(side, place):
        return "aggressive"
    return "opportunistic" if any(unit.raided for unit in fleet) else None


# Each side's last bars, and all that they were made from. Most orders touch only one army.
_LAST: Final[dict[Side, tuple[object, dict[Place, Bars]]]] = {}


def _bars_of(state: State, side: Side) -> dict[Place, Bars]:
    board, army = state.board, state.armies[side]
    given = (
        id(army),
        army,
        board.holdings(side),
        board.supply_cuts(side),
        board.galaxy,
        state.ruleset,
    )
    last = _LAST.get(side)
    bars = last[1] if last and last[0] == given else _new_bars(state, side)
    _LAST[side] = given, bars
    return bars


def _new_bars(state: State, side: Side) -> dict[Place, Bars]:
    found = {}
    surfaces = state.galaxy.surfaces
    for place, stack in state.armies[side].stacks.items():
        if place in surfaces:
            guard, marine = garrison_power(state, place, stack)
            if guard or marine:
                found[place] = Bars(side, guard, marine)
        else:
            forced = forced_strategy(state.board, side, place, stack)
            found[place] = Bars(side, 0, stack.power, forced)
    return found


def all_bars(state: State) -> dict[Place, Bars]:
    """In order of place: the order of an army's units is its own secret."""
    return _merged(None, *[_bars_of(state, side) for side in (*state.sides, NEUTRAL)])


@remember_last
def _merged(_: None, *of_armies: dict[Place, Bars]) -> dict[Place, Bars]:
    found: dict[Place, Bars] = {}
    for bars in of_armies:
        found |= bars
    return {place: found[place] for place in sorted(found)}


def is_covered(board: Board, bars: dict[Place, Bars], at: PlanetId) -> bool:
    """Whether a planet has any of its holder's marines on or above it (R1, K4)."""
    return is_screened(board, at) or (at in bars and bars[at].marine > 0)


def is_screened(board: Board, at: PlanetId) -> bool:
    """Whether a planet is covered whatever has landed on it: from orbit, or by a turn of grace."""
    planet = board.planets[at]
    return planet.sheltered or board.fleets.get(board.galaxy.orbit(at)) == planet.holder
