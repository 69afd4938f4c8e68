"""Where marines can move, attack and raid, worked out from the public board (M1, M2, R2, T3)."""

from collections.abc import Iterable, Sequence

from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.board import Bars, Board
from nineTox.rules.model.galaxy import Range
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Side
from nineTox.rules.sections.bars import is_covered, is_force, is_screened
from nineTox.rules.sections.garrison import flying_marines


def obstacles(board: Board, side: Side, units: Sequence[Unit] = ()) -> frozenset[Place]:
    """The places that a fleet, or these `units`, cannot enter without a battle."""
    barred = board.enemy_fleets(side)
    if board.truce:
        barred |= _foreign_space(board, side)
    if units and units[0].passes:
        barred -= frozenset(units[0].passes).intersection(*(unit.passes for unit in units))
    return barred


def _foreign_space(board: Board, side: Side) -> frozenset[Place]:
    """The orbits of planets that are not the side's, and their lanes: closed in a truce (T3)."""
    galaxy = board.galaxy
    orbits = [
        galaxy.orbit(at)
        for at, planet in enumerate(board.planets)
        if board.hostile(side, planet.holder)
    ]
    lanes = [place for orbit in orbits for place in galaxy.neighbours[orbit][1:]]
    return frozenset(orbits + lanes)


def in_range(board: Board, side: Side, origin: Place, units: Sequence[Unit] = ()) -> Range | None:
    """How far units at `origin` may still go, or any that begin a turn there (W2).

    It is None if the rules set no range.
    """
    lanes = board.rules.range
    return _range(board, origin, units, lanes, board.halts(side)) if lanes else None


def raid_range(board: Board, side: Side, origin: Place, units: Sequence[Unit] = ()) -> Range | None:
    """The same for a raid or for strike groups, which only a fortress stops short (W2, W7)."""
    if not (rules := board.rules).range:
        return None
    return _range(
        board, origin, units, rules.range + rules.raid_range, board.enemy_fortresses(side)
    )


def _range(
    board: Board, origin: Place, units: Sequence[Unit], lanes: int, stops: frozenset[Place]
) -> Range:
    bases = {unit.base for unit in units} or {origin}
    first, *others = [board.galaxy.nearby(base, lanes, stops) for base in bases]
    if not others:
        return first
    places = first.places.intersection(*[each.places for each in others])
    return Range(places, first.stops.union(*[each.stops for each in others]))


def flyable(board: Board, side: Side, origin: Place, units: Sequence[Unit] = ()) -> list[Place]:
    """The places that marines at `origin` could get to without a battle, `origin` included."""
    within = in_range(board, side, origin, units)
    return board.galaxy.joined(origin, obstacles(board, side, units), within)


def can_fly(board: Board, side: Side, units: Sequence[Unit], place: Place) -> bool:
    """Whether units that stand together could get to a place without a battle."""
    origin = units[0].place
    if board.rules.range:
        return place in flyable(board, side, origin, units)
    barred = obstacles(board, side, units)
    zones = board.galaxy.zones(barred - {origin} if origin in barred else barred)
    return zones[origin] == zones[place]


def may_stop(board: Board, side: Side, units: Sequence[Unit], place: Place) -> bool:
    """Whether a move may end in a place that it can reach."""
    if place in board.allied_fleets(side):
        return False
    if any(unit.raided for unit in units):
        return place in board.galaxy.orbits and not board.keeps_blockade(side, place)
    return place not in board.galaxy.surfaces or board.planets[place].holder == side


def destinations(
    board: Board, side: Side, origin: Place, units: Sequence[Unit] = ()
) -> list[Place]:
    """The other places that marines at `origin` could move to (M1)."""
    joined = flyable(board, side, origin, units)
    return [place for place in joined if place != origin and may_stop(board, side, units, place)]


def enemy_at(board: Board, side: Side, place: Place) -> Side | None:
    """The enemy that holds this surface or has a fleet in this place, if any."""
    is_surface = place in board.galaxy.surfaces
    owner = board.planets[place].holder if is_surface else board.fleets.get(place)
    return owner if owner is not None and board.hostile(side, owner) else None


def attack_route(
    board: Board, side: Side, units: Sequence[Unit], target: Place
) -> tuple[Place, ...] | None:
    """The way to the place from which marines would attack `target` (M2, M3)."""
    galaxy, origin = board.galaxy, units[0].place
    within = in_range(board, side, origin, units)
    if within and target not in attack_targets(board, side, origin, units):
        return None
    if origin in galaxy.neighbours[target]:
        return (origin,)
    barred, allied = obstacles(board, side), board.allied_fleets(side)
    origins = set(_attack_origins(board, barred | allied, target)) - allied
    if within and target not in galaxy.surfaces:
        origins -= within.stops
    # Where the nearest orbit would halt them, is out of range or is an ally's, a lane will do.
    beside = set(galaxy.neighbours[target]) - allied if within or allied else ()
    return galaxy.route(origin, origins, barred, within) or galaxy.route(
        origin, beside, barred, within
    )


def _attack_origins(board: Board, barred: frozenset[Place], target: Place) -> Sequence[Place]:
    """The orbits that border on a target, across a free lane if it is an orbit itself."""
    neighbours = board.galaxy.neighbours
    if target not in board.galaxy.orbits:
        return neighbours[target]
    free_lanes = [lane for lane in neighbours[target][1:] if lane not in barred]
    return [end for lane in free_lanes for end in neighbours[lane] if end != target]


def attack_targets(
    board: Board, side: Side, origin: Place, units: Sequence[Unit] = ()
) -> list[Place]:
    """Every fleet and surface that marines at `origin` could move up to and attack, truce aside."""
    galaxy, barred = board.galaxy, board.enemy_fleets(side)
    within = in_range(board, side, origin, units)
    reached, planets = set(galaxy.joined(origin, barred, within)), board.planets
    reached -= board.allied_fleets(side)
    places = [*galaxy.surfaces, *barred] if within is None else within.places
    onward = reached - within.stops if within else reached
    return sorted(
        place
        for place in places
        if (board.hostile(side, planets[place].holder) if place < len(planets) else place in barred)
        and not (reached if place < len(planets) else onward).isdisjoint(galaxy.neighbours[place])
    )


def raid_reach(
    board: Board,
    side: Side,
    origin: Place,
    passed: Iterable[Place] = (),
    units: Sequence[Unit] = (),
) -> list[Place]:
    """The places that a raid reaches. Its range and the interdictors not `passed` stop it (R2)."""
    closed = board.closed_lanes(side).difference(passed)
    return board.galaxy.joined(origin, closed, raid_range(board, side, origin, units))


def bordering(board: Board, reach: Iterable[Place], lanes: Iterable[Place]) -> list[Place]:
    """Those of `lanes` that lie outside a reach and have an end in it."""
    within, neighbours = set(reach), board.galaxy.neighbours
    return sorted(
        lane for lane in lanes if lane not in within and not within.isdisjoint(neighbours[lane])
    )


def raid_targets(
    board: Board, bars: dict[Place, Bars], side: Side, reach: Iterable[Place]
) -> list[PlanetId]:
    """The planets within a reach that would take a step from `side` (R1)."""
    return [at for at in _unscreened(board, side, reach) if not is_covered(board, bars, at)]


def true_raid_targets(state: State, side: Side, reach: Iterable[Place]) -> list[PlanetId]:
    """The same as `raid_targets`, but read from the state, which saves working out all bars."""
    board = state.board
    return [
        at
        for at in _unscreened(board, side, reach)
        if not is_force(board, power_of(flying_marines(state, at)))
    ]


def _unscreened(board: Board, side: Side, reach: Iterable[Place]) -> list[PlanetId]:
    planets, surfaces = board.planets, board.galaxy.surfaces
    return [
        at
        for at in reach
        if at in surfaces
        and (planet := planets[at]).holder != NEUTRAL
        and board.hostile(side, planet.holder)
        and planet.population
        and not is_screened(board, at)
    ]
