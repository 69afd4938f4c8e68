"""Where marines can move, attack and raid, worked out from the public board (M1, M2, R2, T3)."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from nineTox.rules.model.army import NO_UNITS, Unit
from nineTox.rules.model.board import Bars, Board
from nineTox.rules.model.galaxy import Range
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Side
from nineTox.rules.sections.bars import is_covered, is_screened, keeps_raiders_off
from nineTox.rules.sections.garrison import garrison_power
from nineTox.rules.sections.supply import supply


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
        galaxy.orbit(planet_id)
        for planet_id, planet in enumerate(board.planets)
        if board.hostile(side, planet.holder)
    ]
    lanes = [place for orbit in orbits for place in galaxy.neighbours[orbit][1:]]
    return frozenset(orbits + lanes)


def in_range(
    board: Board,
    side: Side,
    origin: Place,
    units: Sequence[Unit] = (),
    barred: frozenset[Place] = frozenset(),
) -> Range | None:
    """How far units at `origin` may still fly, or any that begin a turn there (W2).

    The way round a `barred` place counts in full. It is None if the rules set no range.
    """
    lanes = board.rulesets[side].campaign.range
    return _range(board, origin, units, lanes, board.halts(side), barred) if lanes else None


def raid_range(
    board: Board,
    side: Side,
    origin: Place,
    units: Sequence[Unit] = (),
    barred: frozenset[Place] = frozenset(),
) -> Range | None:
    """The same for a raid or for strike groups, which a fortress or a storm halts (W2, W7)."""
    if not (rules := board.rulesets[side].campaign).range:
        return None
    halts = board.enemy_fortresses(side).union(board.storms)
    return _range(board, origin, units, rules.range + rules.raid_range, halts, barred)


def _range(
    board: Board,
    origin: Place,
    units: Sequence[Unit],
    lanes: int,
    halts: frozenset[Place],
    barred: frozenset[Place],
) -> Range:
    galaxy, moves = board.galaxy, moves_left(lanes, units)
    has_halted = moves < 2 * lanes and (
        origin in halts or (origin in galaxy.surfaces and galaxy.orbit(origin) in halts)
    )
    return galaxy.nearby(origin, 0 if has_halted else moves, halts, barred)


def moves_left(lanes: int, units: Sequence[Unit]) -> int:
    """What is left of a range of so many lanes, for the unit that has flown furthest."""
    return 2 * lanes - max([unit.flown for unit in units], default=0)


def moves_to(board: Board, side: Side, units: Sequence[Unit], place: Place) -> int:
    """The moves of their range that units would use up to get to a place that they can reach."""
    within = in_range(board, side, units[0].place, units, obstacles(board, side, units))
    return within.places.get(place, 0) if within else 0


def flyable(board: Board, side: Side, origin: Place, units: Sequence[Unit] = ()) -> list[Place]:
    """The places that marines at `origin` could get to without a battle, `origin` included."""
    barred = obstacles(board, side, units)
    return board.galaxy.joined(origin, barred, in_range(board, side, origin, units, barred))


def flight(
    board: Board, side: Side, origin: Place, goals: Container[Place], units: Sequence[Unit] = ()
) -> tuple[Place, ...] | None:
    """The shortest way that marines at `origin` could fly to any of `goals` without a battle."""
    barred = obstacles(board, side, units)
    return board.galaxy.route(origin, goals, barred, in_range(board, side, origin, units, barred))


def can_fly(board: Board, side: Side, units: Sequence[Unit], place: Place) -> bool:
    """Whether units that stand together could get to a place without a battle."""
    origin, barred = units[0].place, obstacles(board, side, units)
    if within := in_range(board, side, origin, units, barred):
        return place in within.places and place not in barred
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
    galaxy, origin, barred = board.galaxy, units[0].place, obstacles(board, side)
    within = in_range(board, side, origin, units, barred)
    beside = _approaches(board, side, target, within)
    if origin in beside:
        return (origin,)
    lanes = [place for place in beside if place in galaxy.lane_places]
    orbits = {end for lane in lanes for end in galaxy.neighbours[lane]} - board.allied_fleets(side)
    # They strike from the next orbit or, where an ally is in that, from the lane.
    way = galaxy.route(origin, orbits, barred, within) if orbits else None
    return way or galaxy.route(origin, beside, barred, within)


def _approaches(board: Board, side: Side, target: Place, within: Range | None) -> list[Place]:
    """The places next to a target in which attackers could stand, with the range to go on."""
    galaxy, others = board.galaxy, board.fleets
    beside = [place for place in galaxy.neighbours[target] if others.get(place, side) == side]
    if within is None:
        return beside
    is_surface = target in galaxy.surfaces
    return [
        where
        for where in beside
        if where in within.places and (is_surface or where not in within.stops)
    ]


def can_attack_by_way_of(board: Board, side: Side, unit: Unit, place: Place, target: Place) -> bool:
    """Whether a marine could fly to a place, and have the range left to attack `target`."""
    if not can_fly(board, side, [unit], place):
        return False
    there = replace(unit, place=place, flown=unit.flown + moves_to(board, side, [unit], place))
    within = in_range(board, side, place, [there], obstacles(board, side))
    return within is None or bool(_approaches(board, side, target, within))


def attack_targets(
    board: Board, side: Side, origin: Place, units: Sequence[Unit] = ()
) -> list[Place]:
    """Every fleet and surface that marines at `origin` could move up to and attack, truce aside."""
    galaxy, barred = board.galaxy, board.enemy_fleets(side)
    within = in_range(board, side, origin, units, barred)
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
    return board.galaxy.joined(origin, closed, raid_range(board, side, origin, units, closed))


def interdictors_ahead(
    board: Board,
    side: Side,
    origin: Place,
    passed: Iterable[Place] = (),
    units: Sequence[Unit] = (),
) -> list[Place]:
    """The interdicted lanes that a raid could pass next (R2)."""
    closed = board.closed_lanes(side).difference(passed)
    return barriers(board, origin, closed, raid_range(board, side, origin, units, closed))


def barriers(
    board: Board, origin: Place, closed: frozenset[Place], within: Range | None
) -> list[Place]:
    """The `closed` lanes that a force at `origin` would come up against, within its range."""
    closed -= {origin}
    if within:
        return sorted(closed.intersection(within.places))
    reach, neighbours = set(board.galaxy.joined(origin, closed)), board.galaxy.neighbours
    return sorted(lane for lane in closed if not reach.isdisjoint(neighbours[lane]))


def raid_targets(
    board: Board, bars: dict[Place, Bars], side: Side, reach: Iterable[Place]
) -> list[PlanetId]:
    """The planets within a reach that would take a step from `side` (R1)."""
    return [
        planet for planet in _unscreened(board, side, reach) if not is_covered(board, bars, planet)
    ]


def true_raid_targets(state: State, side: Side, reach: Iterable[Place]) -> list[PlanetId]:
    """The same as `raid_targets`, but read from the state, which saves working out all bars."""
    board, found = state.board, []
    for planet in _unscreened(board, side, reach):
        holder = state.planets[planet].holder
        stack = state.armies[holder].stacks.get(planet, NO_UNITS)
        lacks = supply(state, holder).lacks if stack.marines else {}
        guards, marines = garrison_power(state, planet, stack, lacks)
        if not keeps_raiders_off(board, holder, marines, guards):
            found.append(planet)
    return found


def _unscreened(board: Board, side: Side, reach: Iterable[Place]) -> list[PlanetId]:
    planets, surfaces = board.planets, board.galaxy.surfaces
    return [
        planet_id
        for planet_id in reach
        if planet_id in surfaces
        and (planet := planets[planet_id]).holder != NEUTRAL
        and board.hostile(side, planet.holder)
        and planet.population
        and not is_screened(board, planet_id)
    ]
