"""Where some units could move, attack and raid from where they stand."""

from collections.abc import Sequence

from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.spots import places_at
from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import Place, PlanetId, Record, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes


class Reach(Record, frozen=True):
    """The places that a force could move to or attack, and the planets that it could raid."""

    moves: frozenset[Place] = frozenset()
    attacks: frozenset[Place] = frozenset()
    raids: frozenset[PlanetId] = frozenset()  # past no interdictor


def reach_of(view: View, units: Sequence[Unit]) -> Reach:
    """The reach of some of the viewer's own units, in this turn."""
    if any(unit.committed for unit in units):
        return Reach()
    moves = frozenset(order_building.destinations(view, units))
    if len(order_building.ready_marines(view, units, to_fight=True)) < len(units):
        return Reach(moves)
    return _with_targets(view, view.me, max(unit.place for unit in units), moves, units)


def reach_at(view: View, spot: Place) -> Reach | None:
    """The reach of any side's marines at a spot, from public facts. None if it has no marines."""
    for place in places_at(view.galaxy, spot):
        if (bars := view.bars.get(place)) and bars.marine:
            moves = routes.destinations(view.board, bars.side, place)
            return _with_targets(view, bars.side, place, frozenset([place, *moves]))
    return None


def _with_targets(
    view: View, side: Side, origin: Place, moves: frozenset[Place], units: Sequence[Unit] = ()
) -> Reach:
    """A `Reach` of these moves, with the attacks and raids that are possible from `origin`."""
    board = view.board
    if board.truce:
        return Reach(moves)
    attacks = routes.attack_targets(board, side, origin, units)
    raids = routes.raid_targets(
        board, view.bars, side, routes.raid_reach(board, side, origin, (), units)
    )
    orbit_barred = origin in board.galaxy.surfaces and board.galaxy.orbit(origin) not in moves
    cannot_raid = orbit_barred or board.keeps_blockade(side, origin)
    return Reach(moves, frozenset(attacks), frozenset(() if cannot_raid else raids))
