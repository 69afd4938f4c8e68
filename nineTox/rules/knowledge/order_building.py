"""Turning an intent, such as "these units to that planet", into orders and lawful targets."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nineTox.rules.events import Event
from nineTox.rules.knowledge.advice import is_fussy
from nineTox.rules.knowledge.planets import is_guard
from nineTox.rules.knowledge.preview import Draft, preview
from nineTox.rules.knowledge.race import pay_due
from nineTox.rules.model.army import Unit, by_place, ids_of, power_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.caching import cache_last
from nineTox.rules.model.galaxy import places_at, spot_of
from nineTox.rules.model.orders import Attack, Ferry, Invest, Move, TurnOrder
from nineTox.rules.model.questions import AskSteps
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Record, Refusal, Resource, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes
from nineTox.rules.sections.bars import may_raid
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.population import steps_to_wreck
from nineTox.rules.sections.raids import raid_dice
from nineTox.rules.sections.supply import with_ships
from nineTox.rules.sections.units import can_invest_at, is_free_to_invest


class Reach(Record, frozen=True):
    """The places that a force could move to or attack, and the planets that it could raid."""

    moves: frozenset[Place] = frozenset()
    attacks: frozenset[Place] = frozenset()
    raids: frozenset[PlanetId] = frozenset()  # past no interdictor


def reach_of(view: View, units: Sequence[Unit]) -> Reach:
    """The reach of some of the viewer's own units, in this turn."""
    if any(unit.committed for unit in units):
        return Reach()
    moves = frozenset(destinations(view, units))
    if len(ready_marines(view, units, to_fight=True)) < len(units):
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
    cannot_raid |= len(fit_to_raid(view, units)) < len(units)
    cannot_raid |= not may_raid(board, side, power_of(units) or view.bars[origin].marine)
    return Reach(moves, frozenset(attacks), frozenset(() if cannot_raid else raids))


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
        route, events = step.route or done.route, done.events + step.events
        done = OrdersPreview(route, events, before, step.after)
    return done


def ready_marines(view: View, units: Iterable[Unit], *, to_fight: bool = False) -> list[Unit]:
    """The marines that could set out now. If starships are short, the strongest go (E4)."""
    free = [
        unit for unit in units if unit.marine and not (unit.committed or (to_fight and unit.raided))
    ]
    free.sort(key=lambda unit: -unit.power)
    return with_ships(view.galaxy, view.army, view.supply, free)


def fit_to_raid(view: View, units: Sequence[Unit]) -> list[Unit]:
    """`units`, without those that have fought if a raid takes the whole turn (W4)."""
    return [unit for unit in units if not (unit.fought and view.ruleset.campaign.raiders_spent)]


def detachment(view: View, units: Sequence[Unit], power: int) -> list[Unit]:
    """The part of a force with the least power that is at least `power`.

    Commanders stay with the larger part, if the smaller can be made up without them.
    """
    rest = power_of(units) - power
    led = {commander.unit for commander in view.army.commanders}
    unled = [unit for unit in units if unit.id not in led]
    pool = unled if unled and power_of(unled) >= min(power, rest) else units
    last: dict[int, Unit | None] = {0: None}  # for each sum of powers, the unit that makes it up
    for unit in sorted(pool, key=lambda unit: -unit.power):
        last = {total + unit.power: unit for total in last} | last
    if goes := power <= rest:
        total = min(each for each in last if each >= power)
    else:
        total = max(each for each in last if each <= max(0, rest))
    smaller = set()
    while part := last[total]:
        smaller.add(part.id)
        total -= part.power
    return [unit for unit in units if (unit.id in smaller) == goes]


def tidy_detachment(view: View, units: Sequence[Unit], power: int) -> list[Unit]:
    """A `detachment` whose smaller part is from one place if it can be: a flashpoint, at best."""
    going = detachment(view, units, power)
    smaller = min(going, [unit for unit in units if unit not in going], key=power_of)
    led = {commander.unit for commander in view.army.commanders}
    stacks = by_place([unit for unit in units if unit.id not in led])
    paying = set(map(view.galaxy.orbit, pay_due(view, view.me)))
    for place in sorted(stacks, key=lambda place: place not in paying) if len(stacks) > 1 else ():
        part = detachment(view, stacks[place], power_of(smaller))
        if power_of(part) == power_of(smaller):
            return [unit for unit in units if (unit in part) == (smaller is going)]
    return going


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


def attack_orders(view: View, units: Sequence[Unit], target: Place) -> list[TurnOrder]:
    """The orders for marines to meet, wherever they are, and attack a target together."""
    if len({spot_of(view.galaxy, unit.place) for unit in units}) > 1:
        meeting = moves(view, units, staging_place(view, units, target))
    else:
        meeting = assembly(view, units)
    return [*meeting, Attack(ids_of(units), target)]


def has_enemy(view: View, place: Place) -> bool:
    """Whether a place has anything that the viewer could attack, in range or not."""
    return routes.enemy_at(view.board, view.me, place) is not None


def attack_targets(view: View, units: Sequence[Unit]) -> list[Place]:
    """The places that the units could attack once assembled. There are none in a truce."""
    if view.board.truce:
        return []
    return routes.attack_targets(view.board, view.me, max(by_place(units)), units)


def staging_place(
    view: View, units: Sequence[Unit], target: Place, first: Sequence[Unit] = ()
) -> Place:
    """The place next to a target that most of the units can get to: an orbit, if that will do.

    Those that come `first` count for more than all the rest.
    """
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

    def merit(place: Place) -> tuple[int, int, bool, bool]:
        planet = galaxy.planet_at(place)
        is_home = planet is not None and view.planets[planet].holder == view.me
        leading = power_of(_able_by_way_of(view, first, place, target))
        return leading, able[place], planet is not None, is_home

    return max(able, key=merit, default=units[0].place)


def in_reach_of(view: View, target: Place) -> list[Unit]:
    """The ready marines that could each attack a target, together or not."""
    return list(_in_reach_of(None, target, view))


@cache_last
def _in_reach_of(_: None, target: Place, view: View) -> list[Unit]:
    ready = ready_marines(view, view.army.units.values(), to_fight=True)
    return [unit for unit in ready if target in attack_targets(view, [unit])]


def able_to_attack(view: View, target: Place, chosen: Sequence[Unit] = ()) -> list[Unit]:
    """All the ready marines that could meet in one place and attack a target from there.

    They meet where the `chosen` ones can, if there is such a place.
    """
    able = in_reach_of(view, target)
    if len(by_place(able)) < 2:
        return able
    return _able_by_way_of(view, able, staging_place(view, able, target, chosen), target)


def _able_by_way_of(view: View, units: Sequence[Unit], place: Place, target: Place) -> list[Unit]:
    board, me = view.board, view.me
    return [unit for unit in units if routes.can_attack_by_way_of(board, me, unit, place, target)]


def furthest_towards(view: View, units: Sequence[Unit], goal: Place) -> Place | None:
    """The planet or orbit within the units' range that is nearest to a goal beyond it (W2)."""
    galaxy, away = view.galaxy, view.galaxy.distances_from(goal)
    kind = galaxy.orbits if all(unit.marine for unit in units) else galaxy.surfaces
    places = sorted(destinations(view, units).intersection(kind, away))
    best = min(places, key=away.__getitem__, default=None)
    return best if best is not None and away[best] + 1 < away.get(units[0].place, 0) else None


def target_at(view: View, place: Place) -> Place:
    """The place that an attack on `place` meets first: any enemy fleet above a planet."""
    planet = view.galaxy.planet_at(place)
    if planet is None:
        return place
    orbit = view.galaxy.orbit(planet)
    return planet if routes.enemy_at(view.board, view.me, orbit) is None else orbit


def defence_of(view: View, place: Place) -> int:
    """The enemy power that an attack on `place` meets first."""
    target = target_at(view, place)
    return view.power_at(target) if has_enemy(view, target) else 0


def blockade_targets(view: View, units: Sequence[Unit]) -> list[PlanetId]:
    """The enemy planets, not yet blockaded, whose orbits the units could reach."""
    within_reach = destinations(view, units)
    return [
        planet_id
        for planet_id, planet in enumerate(view.planets)
        if view.galaxy.orbit(planet_id) in within_reach
        and planet.holder != NEUTRAL
        and view.is_enemy(planet.holder)
        and not planet.blockaded
    ]


class RaidOutlook(NamedTuple):
    """What a raid could reach, hit and pass next."""

    reach: list[Place]
    planets: list[PlanetId]  # open to it
    lanes: list[Place]  # interdicted, and next on its way
    dice: int  # if nothing is lost on the way


def raid_outlook(view: View, units: Sequence[Unit], passages: Sequence[Passage]) -> RaidOutlook:
    """The outlook of a raid by units that makes these passages (R1, R2)."""
    board, me, origin = view.board, view.me, units[0].place
    passed = [each.lane for each in passages]
    reach = routes.raid_reach(board, me, origin, passed, units)
    planets = routes.raid_targets(board, view.bars, me, reach)
    lanes = routes.interdictors_ahead(board, me, origin, passed, units)
    orbit = view.galaxy.orbit(origin) if origin in view.galaxy.surfaces else origin
    return RaidOutlook(reach, planets, lanes, raid_dice(view.ruleset, view.army, orbit, units))


def breakthrough_dice(view: View, lane: Place) -> int:
    """The dice that an interdictor rolls at raiders who break through (R2)."""
    return engaged_power(view.board.rules_of(view.bars[lane].side), view.bars[lane].power)


def after_raid(view: View, units: Sequence[Unit]) -> View:
    """The view once units have raided from their orbit, but for the dice and the steps (R3, W4)."""
    draft, planet = Draft(view), view.galaxy.planet_at(units[0].place)
    for order in [] if planet is None else moves(view, units, view.galaxy.orbit(planet)):
        draft.give(order)
    draft.state = draft.state.with_units(view.me, ids_of(units), raided=True)
    return draft.view()


def steps_are_plain(view: View, question: AskSteps) -> bool:
    """Whether steps can only tap the fresh, wherever they go, and their side wants no say (K4)."""
    planets = [view.planets[planet] for planet in question.planets]
    return not is_fussy(view) and all(
        question.steps <= planet.fresh and not 0 < steps_to_wreck(planet) <= question.steps
        for planet in planets
    )


def marines_for(view: View, place: Place, *, spare: bool) -> list[Unit]:
    """The marines elsewhere that could fly to a place.

    The `spare` ones leave behind every blockade, interdiction and flashpoint, those who could not
    go on training there, raiders who would make the fleet no force (W4), and each planet's weakest
    marine, if it keeps raiders off (R1).
    """
    kept = _on_duty(view, place) if spare else set()
    others = [unit for unit in view.army.units.values() if unit.place != place]
    if spare and not can_invest_at(view.board, view.me, place):
        kept.update(ids_of(in_training(others)))
    able = [
        unit
        for unit in others
        if unit.marine
        and unit.id not in kept
        and routes.may_stop(view.board, view.me, [unit], place)
        and routes.can_fly(view.board, view.me, [unit], place)
    ]
    return ready_marines(view, able)


def following(view: View, place: Place, *, spare: bool) -> dict[Place, list[Unit]]:
    """The marines that cannot join a gathering yet, by the home orbit that they can go on to."""
    galaxy, away = view.galaxy, view.galaxy.distances_from(place)
    kept = _on_duty(view, place) if spare else set()
    kept.update(ids_of(marines_for(view, place, spare=spare)))
    home = {galaxy.orbit(planet) for planet in view.held_by(view.me)}.intersection(away)
    found: dict[Place, list[Unit]] = {}
    for unit in ready_marines(view, [u for u in view.army.units.values() if u.id not in kept]):
        stops = sorted(home.intersection(destinations(view, [unit])))
        best = min(stops, key=away.__getitem__, default=None)
        if best is not None and away[best] + 1 < away.get(unit.place, 0):
            found.setdefault(best, []).append(unit)
    return found


def _on_duty(view: View, gathering_at: Place | None = None) -> set[int]:
    """The ids of the units that are not spare (see `marines_for`)."""
    galaxy = view.galaxy
    kept = {
        unit.id
        for unit in view.army.units.values()
        if unit.place in galaxy.lane_places or view.board.keeps_blockade(view.me, unit.place)
    }
    kept.update(
        unit.id for planet in pay_due(view, view.me) for unit in view.units_at(galaxy.orbit(planet))
    )
    if view.ruleset.campaign.raiders_spent:
        kept.update(unit.id for unit in view.army.units.values() if unit.raided)
    for planet in view.held_by(view.me) if view.ruleset.campaign.least_force == 1 else ():
        here = view.units_at(planet) + view.units_at(galaxy.orbit(planet))
        pickets = [unit for unit in here if not is_guard(view, unit)]
        if pickets and view.planets[planet].population and galaxy.orbit(planet) != gathering_at:
            kept.add(min(pickets, key=lambda unit: unit.power).id)
    return kept


def forces(view: View, *, to_fight: bool = False) -> list[list[Unit]]:
    """The side's ready marines, grouped by spot, with the strongest group first."""
    by_spot: dict[Place, list[Unit]] = {}
    for unit in view.army.units.values():
        by_spot.setdefault(spot_of(view.galaxy, unit.place), []).append(unit)
    ready = [ready_marines(view, units, to_fight=to_fight) for units in by_spot.values()]
    return sorted(filter(None, ready), key=power_of, reverse=True)


def can_act(view: View, units: Sequence[Unit]) -> bool:
    """Whether any of some ready marines could still go to another spot, or attack."""
    spot = spot_of(view.galaxy, units[0].place)
    kinds = {(unit.place, unit.flown, unit.raided): unit for unit in units}.values()
    return any(
        any(spot_of(view.galaxy, place) != spot for place in destinations(view, [unit]))
        or (not unit.raided and attack_targets(view, [unit]))
        for unit in kinds
    )


def idle_marines(view: View) -> list[Unit]:
    """The ready marines that have had no order in this turn, keep no post and are not training."""
    units = view.army.units.values()
    landed = [unit for unit in units if unit.place in view.galaxy.surfaces]
    busy = _on_duty(view).union(ids_of(in_training(landed)))
    unused = [unit for unit in units if not (unit.flown or unit.fought or unit.raided)]
    return ready_marines(view, [unit for unit in unused if unit.id not in busy])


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
