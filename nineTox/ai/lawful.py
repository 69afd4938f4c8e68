"""Whether an order would be accepted, told quickly from a view.

A preview is exact but costs a whole imagined state, so it is kept for the few hard cases.
"""

from collections import Counter
from collections.abc import Sequence

from nineTox.rules.knowledge.order_building import is_guard
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model import orders
from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import MOST_UNITS, NEUTRAL, Place, PlanetId, Refusal, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes


def is_lawful(view: View, order: orders.TurnOrder) -> bool:
    ids: Sequence[UnitId] = getattr(order, "units", ())
    units = [view.army.units[unit] for unit in ids if unit in view.army.units]
    if hasattr(order, "units") and not 0 < len(units) == len(ids):
        return False
    match order:
        case orders.Move():
            lawful = _can_move(view, units, order.place)
            return lawful and _fits(view, order, order.place, count_trained(view, units))
        case orders.Ferry():
            lawful = _can_ferry(view, units, order.planet)
            return lawful and _fits(view, order, order.planet, count_trained(view, units))
        case orders.Levy():
            return _can_levy(view, order)
        case orders.Invest():
            return _can_invest(view, units, order) and _fits(view, order, *_promoted(view, units))
        case orders.Retool():
            return _can_retool(view, order) and _fits(view, order)
        case orders.Prioritise():
            return _fits(view, order)
        case orders.Attack():
            return _can_attack(view, units, order.place)
        case orders.Raid() if not order.passages:
            return _can_raid(view, units)
        case orders.Blockade():
            return _can_blockade(view, order)
        case orders.Transfer():
            return _can_transfer(view, order)
        case orders.Council():
            return _can_brief(view, units, order)
        case orders.SetGoal() | orders.EndTurn() | orders.Concede():
            return True
    return _previews(view, order)


def _previews(view: View, order: orders.TurnOrder) -> bool:
    try:
        preview(view, order)
    except Refusal:
        return False
    return True


def is_working(view: View, at: PlanetId) -> bool:
    return view.planets[at].holder == view.me and not view.planets[at].idle


def is_port(view: View, place: Place) -> bool:
    """U4: whether units can be equipped there."""
    at = view.galaxy.planet_at(place)
    return at is not None and is_working(view, at)


def may_invest(view: View, unit: Unit) -> bool:
    return not (unit.invested or unit.committed or unit.raided) and is_port(view, unit.place)


def count_trained(view: View, units: Sequence[Unit]) -> int:
    least = view.ruleset.units.limited_from
    return sum([unit.rank >= least for unit in units])


def _promoted(view: View, units: Sequence[Unit]) -> tuple[PlanetId | None, int]:
    """Where an investment may add trained guards, if in one place only, and how many."""
    least = view.ruleset.units.limited_from
    places = [unit.place for unit in units if unit.rank + 1 == least]
    return (places[0] if len(set(places)) == 1 else None), len(places)


def _fits(view: View, order: orders.TurnOrder, at: int | None = None, more: int = 0) -> bool:
    """U7, for an order that takes `more` posts `at` a planet, or anywhere if that is `None`.

    Any order may strand landed marines elsewhere, so a planet is safe only with room for them too.
    """
    planets = view.planets
    for place in {*view.army.stacks, at or 0}:
        if place >= len(planets) or not view.galaxy.worlds[place].guard_limit:
            continue
        stack, added = view.units_at(place), more if at in (None, place) else 0
        room = planets[place].population - added
        crowded = len(stack) > room and count_trained(view, stack) > room
        if crowded and (added or any(unit.marine for unit in stack)):
            return _previews(view, order)
    return True


def _together(units: Sequence[Unit]) -> bool:
    return all(unit.place == units[0].place and not unit.committed for unit in units)


def _can_leave(view: View, units: Sequence[Unit]) -> bool:
    if not _together(units) or not all(unit.marine for unit in units):
        return False
    if units[0].place not in view.galaxy.surfaces or view.army.self_sufficient:
        return True
    berths = view.supply.region_at(units[0].place).berths
    return berths >= len(units) and not any("starships" in unit.denied for unit in units)


def _has_way(view: View, units: Sequence[Unit], place: int) -> bool:
    barred, origin = routes.obstacles(view.board, view.me, units), units[0].place
    return place != origin and routes.can_fly(view.board, barred, origin, place)


def _can_move(view: View, units: Sequence[Unit], place: int) -> bool:
    return (
        _can_leave(view, units)
        and routes.may_stop(view.board, view.me, units, place)
        and _has_way(view, units, place)
    )


def _can_ferry(view: View, units: Sequence[Unit], at: PlanetId) -> bool:
    region = view.supply.region_at(units[0].place)
    return (
        view.planets[at].holder == view.me
        and bool(region.used("starships") or region.spare("starships"))
        and _together(units)
        and all(is_guard(view, unit) for unit in units)
        and _has_way(view, units, at)
    )


def _can_levy(view: View, order: orders.Levy) -> bool:
    planet = view.planets[order.planet]
    if not is_working(view, order.planet) or not 1 <= order.count <= planet.steps_left:
        return False
    posts = max(0, order.count - planet.fresh)  # lost with the people who are drained
    if view.ruleset.units.limited_from <= 1:
        posts += order.count
    return len(view.army.units) + order.count <= MOST_UNITS and _fits(
        view, order, order.planet, posts
    )


def _can_invest(view: View, units: Sequence[Unit], order: orders.Invest) -> bool:
    wanted = Counter([view.supply.zones[unit.place] for unit in units])
    return all(may_invest(view, unit) and order.resource not in unit.kit for unit in units) and all(
        view.supply.region_at(zone).spare(order.resource) >= count for zone, count in wanted.items()
    )


def _can_retool(view: View, order: orders.Retool) -> bool:
    planet, most = view.planets[order.planet], view.galaxy.worlds[order.planet].most_jobs
    return (
        is_working(view, order.planet)
        and not planet.retooled
        and order.old != order.new
        and planet.jobs.get(order.old, 0) > 0
        and planet.jobs.get(order.new, 0) < most.get(order.new, 0)
    )


def _can_sortie(view: View, units: Sequence[Unit]) -> bool:
    fresh = not any(unit.raided for unit in units)
    return not view.board.truce and fresh and _can_leave(view, units)


def _can_attack(view: View, units: Sequence[Unit], place: int) -> bool:
    return (
        _can_sortie(view, units)
        and routes.enemy_at(view.board, view.me, place) is not None
        and routes.attack_route(view.board, view.me, units[0].place, place) is not None
    )


def _can_raid(view: View, units: Sequence[Unit]) -> bool:
    board, me, at = view.board, view.me, view.galaxy.planet_at(units[0].place)
    if at is None or not _can_sortie(view, units):
        return False
    orbit = view.galaxy.orbit(at)
    if routes.enemy_at(board, me, orbit) is not None or board.keeps_blockade(me, orbit):
        return False
    return bool(routes.raid_targets(board, view.bars, me, routes.raid_reach(board, me, orbit)))


def _can_blockade(view: View, order: orders.Blockade) -> bool:
    planet, fleet = view.planets[order.planet], view.units_at(view.galaxy.orbit(order.planet))
    if order.lift:
        return bool(fleet) and planet.blockaded
    return (
        not (view.board.truce or planet.blockaded)
        and planet.holder not in (view.me, NEUTRAL)
        and not all(unit.committed for unit in fleet)
        and not any(unit.raided for unit in fleet)
    )


def _in_contact(view: View, rider: UnitId | None, units: Sequence[Unit]) -> bool:
    if rider is None:
        return False
    zones = view.supply.zones
    return all(zones[unit.place] == zones[view.army.units[rider].place] for unit in units)


def _can_transfer(view: View, order: orders.Transfer) -> bool:
    commander, unit = view.army.commanders[order.commander], view.army.units.get(order.unit)
    return (
        unit is not None
        and not (commander.headstrong or commander.transferred or commander.unit == order.unit)
        and _in_contact(view, commander.unit, [unit])
    )


def _can_brief(view: View, units: Sequence[Unit], order: orders.Council) -> bool:
    commander = view.army.commanders[order.commander]
    return (
        not commander.acted
        and commander.brains + commander.strategy > 0
        and _in_contact(view, commander.unit, units)
        and all(unit.briefing is None for unit in units)
    )
