"""Where some units could move, attack and raid from where they stand."""

from collections.abc import Sequence

from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.spots import places_at
from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import Place, PlanetId, Record, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes


class Reach(Record, frozen=True):
    moves: frozenset[Place] = frozenset()
    attacks: frozenset[Place] = frozenset()
    raids: frozenset[PlanetId] = frozenset()  # past no interdictor


def reach_of(view: View, units: Sequence[Unit]) -> Reach:
    """Of the viewer's own units, in this turn."""
    if any(unit.committed for unit in units):
        return Reach()
    moves = frozenset(order_building.destinations(view, units))
    if len(order_building.ready_marines(view, units, to_fight=True)) < len(units):
        return Reach(moves)
    return _with_prey(view, view.me, max(unit.place for unit in units), moves)


def reach_at(view: View, spot: Place) -> Reach | None:
    """Of anybody's marines on a lane, or above or on a planet, by what everybody sees."""
    for place in places_at(view.galaxy, spot):
        if (bars := view.bars.get(place)) and bars.marine:
            moves = routes.destinations(view.board, bars.side, place)
            return _with_prey(view, bars.side, place, frozenset([place, *moves]))
    return None


def _with_prey(view: View, side: Side, origin: Place, moves: frozenset[Place]) -> Reach:
    board = view.board
    if board.truce:
        return Reach(moves)
    attacks = routes.attack_targets(board, side, origin)
    raids = routes.raid_targets(board, view.bars, side, routes.raid_reach(board, side, origin))
    penned = origin in board.galaxy.surfaces and board.galaxy.orbit(origin) not in moves
    grounded = penned or board.keeps_blockade(side, origin)
    return Reach(moves, frozenset(attacks), frozenset(() if grounded else raids))
