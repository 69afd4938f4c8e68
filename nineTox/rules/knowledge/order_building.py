"""Turning an intent, such as "these units to that planet", into orders and lawful targets."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nineTox.rules.events import Event
from nineTox.rules.knowledge.guards import is_guard
from nineTox.rules.knowledge.preview import is_lawful, preview
from nineTox.rules.knowledge.race import pay_due
from nineTox.rules.knowledge.spots import spot_of
from nineTox.rules.model.army import Goal, Unit, by_place, ids_of, power_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import Ferry, Invest, Levy, Move, Retool, TurnOrder
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Refusal, Resource
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes
from nineTox.rules.sections.investing import can_invest_at, is_free_to_invest
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.takeoff import with_ships


class OrdersPreview(NamedTuple):
    """The combined preview of several orders, with the views before and after the last."""

    route: tuple[Place, ...]  # the last order's
    events: tuple[Event, ...]
    before_last: View
    after: View | None  # as in a `Preview`


def preview_orders(view: View, orders: Sequence[TurnOrder]) -> OrdersPreview:
    """Preview orders one after another. Raises the first `Refusal` that they would get."""
    done = OrdersPreview((), (), view, view)
    for order in orders:
        before = done.after or view
        step = preview(before, order)
        done = OrdersPreview(
            step.route or done.route, done.events + step.events, before, step.after
        )
    return done


def ready_marines(view: View, units: Iterable[Unit], *, to_fight: bool = False) -> list[Unit]:
    """The marines that could set out now. If starships are short, the strongest go (E4)."""
    free = [
        unit for unit in units if unit.marine and not (unit.committed or (to_fight and unit.raided))
    ]
    free.sort(key=lambda unit: -unit.power)
    return with_ships(view.galaxy, view.army, view.supply, free)


def in_training(units: Sequence[Unit]) -> list[Unit]:
    """The units below their goal's class, which can invest only while they stay at home."""
    return [unit for unit in units if unit.goal and unit.rank < unit.goal.rank]


def moves(view: View, units: Sequence[Unit], place: Place) -> list[TurnOrder]:
    """The orders that send units to `place`: marines fly, and guards are ferried to its surface."""
    planet = view.galaxy.planet_at(place)
    orders: list[TurnOrder] = []
    for origin, stack in by_place(units).items():
        ferried = [
            unit
            for unit in stack
            if planet is not None and is_guard(view, unit) and (place == planet or not unit.marine)
        ]
        flying = [unit for unit in stack if unit not in ferried]
        if ferried and planet is not None and origin != planet:
            orders.append(Ferry(ids_of(ferried), planet))
        if flying and origin != place:
            orders.append(Move(ids_of(flying), place))
    return orders


def destinations(view: View, units: Sequence[Unit]) -> set[Place]:
    """The places that all of the units could be in after `moves`."""
    found = set(view.galaxy.places)
    for origin, stack in by_place(units).items():
        found &= {origin, *routes.destinations(view.board, view.me, origin, stack)}
    return found if all(unit.marine for unit in units) else found.intersection(view.galaxy.surfaces)


def assembly(view: View, units: Sequence[Unit]) -> list[TurnOrder]:
    """The orders that bring units on a surface up to those above it, to fight as one (M1)."""
    places = by_place(units)
    return moves(view, units, max(places)) if len(places) > 1 else []


def attack_targets(view: View, units: Sequence[Unit]) -> list[Place]:
    """The places that the units could attack once assembled. There are none in a truce."""
    if view.board.truce:
        return []
    return routes.attack_targets(view.board, view.me, max(by_place(units)), units)


def staging_place(view: View, units: Sequence[Unit], target: Place) -> Place:
    """The place next to a target that most of the units can get to: an orbit, if that will do."""
    galaxy = view.galaxy
    places = galaxy.neighbours[target]
    if target in galaxy.orbits:
        places += tuple(
            end
            for lane in places[1:]
            for end in galaxy.neighbours[lane]
            if routes.enemy_at(view.board, view.me, lane) is None
        )
    able = {
        place: power_of(_able_by_way_of(view, units, place, target))
        for place in places
        if place != target and routes.may_stop(view.board, view.me, units, place)
    }

    def merit(place: Place) -> tuple[int, bool, bool]:
        at = galaxy.planet_at(place)
        return able[place], at is not None, at is not None and view.planets[at].holder == view.me

    return max(able, key=merit, default=units[0].place)


def able_to_attack(view: View, target: Place) -> list[Unit]:
    """All the ready marines that could meet in one place and attack a target from there."""
    ready = ready_marines(view, view.army.units.values(), to_fight=True)
    able = [unit for unit in ready if target in attack_targets(view, [unit])]
    place = staging_place(view, able, target) if able else target
    return _able_by_way_of(view, able, place, target)


def _able_by_way_of(view: View, units: Sequence[Unit], place: Place, target: Place) -> list[Unit]:
    board, me = view.board, view.me
    return [unit for unit in units if routes.can_attack_by_way_of(board, me, unit, place, target)]


def furthest_towards(view: View, units: Sequence[Unit], goal: Place) -> Place | None:
    """The planet or orbit within the units' range that is nearest to a goal beyond it (W2)."""
    galaxy, away = view.galaxy, view.galaxy.distances_from(goal)
    kind = galaxy.orbits if all(unit.marine for unit in units) else galaxy.surfaces
    places = [
        place for place in sorted(destinations(view, units)) if place in kind and place in away
    ]
    best = min(places, key=away.__getitem__, default=None)
    return best if best is not None and away[best] + 1 < away.get(units[0].place, 0) else None


def target_at(view: View, place: Place) -> Place:
    """The place that an attack on `place` meets first: any enemy fleet above a planet."""
    at = view.galaxy.planet_at(place)
    if at is None:
        return place
    orbit = view.galaxy.orbit(at)
    return at if routes.enemy_at(view.board, view.me, orbit) is None else orbit


def blockade_targets(view: View, units: Sequence[Unit]) -> list[PlanetId]:
    """The enemy planets, not yet blockaded, whose orbits the units could reach."""
    within_reach = destinations(view, units)
    return [
        at
        for at, planet in enumerate(view.planets)
        if view.galaxy.orbit(at) in within_reach
        and planet.holder != NEUTRAL
        and view.is_enemy(planet.holder)
        and not planet.blockaded
    ]


class RaidOutlook(NamedTuple):
    """What a raid could reach, hit and pass next."""

    reach: list[Place]
    planets: list[PlanetId]  # open to it
    lanes: list[Place]  # interdicted, and next on its way


def raid_outlook(view: View, units: Sequence[Unit], passages: Sequence[Passage]) -> RaidOutlook:
    """The outlook of a raid by units that makes these passages (R1, R2)."""
    board, me, origin = view.board, view.me, units[0].place
    passed = [each.lane for each in passages]
    reach = routes.raid_reach(board, me, origin, passed, units)
    planets = routes.raid_targets(board, view.bars, me, reach)
    return RaidOutlook(reach, planets, routes.interdictors_ahead(board, me, origin, passed, units))


def marines_for(view: View, place: Place, *, spare: bool) -> list[Unit]:
    """The marines elsewhere that could fly to a place.

    The `spare` ones leave behind every blockade, interdiction and flashpoint, those who could not
    go on training there, and each planet's weakest marine, if it keeps raiders off (R1).
    """
    kept = _on_duty(view, place) if spare else set()
    others = [unit for unit in view.army.units.values() if unit.place != place]
    able = [
        unit
        for unit in others
        if unit.marine
        and unit.id not in kept
        and routes.may_stop(view.board, view.me, [unit], place)
        and routes.can_fly(view.board, view.me, [unit], place)
    ]
    return ready_marines(view, able)


def _on_duty(view: View, gathering_at: Place) -> set[int]:
    """The ids of the units that are not spare (see `marines_for`)."""
    galaxy = view.galaxy
    kept = {
        unit.id
        for unit in view.army.units.values()
        if unit.place in galaxy.lane_places or view.board.keeps_blockade(view.me, unit.place)
    }
    kept.update(
        unit.id for at in pay_due(view, view.me) for unit in view.units_at(galaxy.orbit(at))
    )
    if not can_invest_at(view.board, view.me, gathering_at):
        kept.update(ids_of(in_training(list(view.army.units.values()))))
    for at in view.held_by(view.me) if view.board.rules.least_force == 1 else ():
        here = view.units_at(at) + view.units_at(galaxy.orbit(at))
        pickets = [unit for unit in here if not is_guard(view, unit)]
        if pickets and view.planets[at].population and galaxy.orbit(at) != gathering_at:
            kept.add(min(pickets, key=lambda unit: unit.power).id)
    return kept


def forces(view: View, *, to_fight: bool = False) -> list[list[Unit]]:
    """The side's ready marines, grouped by spot, with the strongest group first."""
    by_spot: dict[Place, list[Unit]] = {}
    for unit in view.army.units.values():
        by_spot.setdefault(spot_of(view.galaxy, unit.place), []).append(unit)
    ready = [ready_marines(view, units, to_fight=to_fight) for units in by_spot.values()]
    return sorted(filter(None, ready), key=power_of, reverse=True)


def investment(view: View, units: Sequence[Unit], resource: Resource) -> Invest:
    """An `Invest` for as many of `units` as can take a resource now.

    If none can, it raises the `Refusal` that says why.
    """
    wanting = [unit for unit in units if resource not in unit.kit]
    free = [unit for unit in wanting if is_free_to_invest(unit)]
    spare = view.supply.region_at(units[0].place).spare(resource)
    takers = free[:spare] or (free or wanting or list(units))[:1]  # or one, to be refused
    while True:
        order = Invest(ids_of(takers), resource)
        try:
            preview(view, order)
        except Refusal:
            if len(takers) == 1:
                raise
            takers.pop()  # the guard limit may leave room for fewer (U7)
        else:
            return order


def levies_everywhere(view: View, count: int, goal: Goal | None) -> list[Levy]:
    """A levy of up to so many fresh people on each working planet. Raises `Refusal` if none can."""
    most = {
        at: min(count, view.planets[at].fresh, levies_left(view.board, at))
        for at in view.held_by(view.me)
        if not view.planets[at].idle
    }
    if not any(most.values()):
        raise Refusal("No planet has anybody fresh to levy in this turn.")
    return [Levy(at, each, goal) for at, each in most.items() if each]


def retooling_everywhere(view: View, order: Retool) -> list[Retool]:
    """The same change of job on every planet that can make it."""
    orders = [Retool(at, order.old, order.new) for at in view.held_by(view.me)]
    return [
        each
        for each in orders
        if view.planets[each.planet].jobs.get(order.old) and is_lawful(view, each)
    ]
