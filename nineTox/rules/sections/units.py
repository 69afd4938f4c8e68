"""The orders that levy, equip, prioritise and disband units, and their goals (U1 to U5)."""

from collections import defaultdict
from functools import cache

from msgspec.structs import astuple, replace

from nineTox.rules.events.campaign import Drafted
from nineTox.rules.events.units import (
    Divested,
    GoalSet,
    Invested,
    Levied,
    Prioritised,
    Refit,
    StandingOrdersSet,
    WishesSet,
)
from nineTox.rules.model.army import Goal, Unit, ids_of
from nineTox.rules.model.board import Board
from nineTox.rules.model.orders import (
    Disband,
    Divest,
    Invest,
    Levy,
    Prioritise,
    SetGoal,
    SetStandingOrders,
    SetWishes,
)
from nineTox.rules.model.supply import Region
from nineTox.rules.model.terms import (
    CLASSES,
    EQUIPMENT,
    INPUTS,
    INVESTABLE,
    MAX_UNITS,
    Kit,
    Place,
    PlanetId,
    Rank,
    Refusal,
    Resource,
    Side,
    rank_of,
)
from nineTox.rules.sections.garrison import (
    flying_marines,
    garrison,
    limit_on,
    trained,
    would_become_trained,
)
from nineTox.rules.sections.losses import destroy
from nineTox.rules.sections.population import levies_left, take_steps
from nineTox.rules.sections.supply import supply
from nineTox.rules.sections.transaction import Transaction


def can_invest_at(board: Board, side: Side, place: Place) -> bool:
    """Whether a place is on or above a working planet of the side."""
    planet = board.galaxy.planet_at(place)
    return (
        planet is not None
        and board.planets[planet].holder == side
        and not board.planets[planet].idle
    )


def is_free_to_invest(unit: Unit) -> bool:
    """Whether nothing that a unit did this turn keeps it from investing, wherever it is."""
    return not ((unit.invested and not unit.may_take) or unit.committed or unit.raided)


def may_invest(board: Board, side: Side, unit: Unit) -> bool:
    """Whether a unit may take a resource now and where it is, if one is spare."""
    return is_free_to_invest(unit) and can_invest_at(board, side, unit.place)


def levy(tx: Transaction, order: Levy) -> None:
    planet = tx.working_planet(order.planet)
    world = tx.galaxy.worlds[order.planet]
    army = tx.state.armies[tx.side]
    if not planet.population:
        raise Refusal(f"{world.name} has nobody left to levy.")
    if not (most := levies_left(tx.state.board, order.planet)):
        why = f"has levied all that it can in one turn{tx.state.board.why(tx.side, 'levies')}"
        why = why if planet.fresh else "has nobody rested"
        raise Refusal(f"{world.name} {why}.")
    if not 1 <= order.count <= most:
        raise Refusal(f"{world.name} can levy from 1 to {most}.")
    if len(army.units) + order.count > MAX_UNITS:
        raise Refusal(f"A side can have at most {MAX_UNITS:,} units.")
    _refuse_unknown_class(order.goal)
    take_steps(tx, order.planet, order.count, "levy", tx.side)
    if any(astuple(tx.ruleset.campaign.manpower)):
        tx.emit(Drafted(order.planet, planet.levied + order.count))
    power = tx.ruleset.units.power[0]
    militia = [
        Unit(army.raised + number, world.sector, order.planet, power, goal=order.goal)
        for number in range(1, order.count + 1)
    ]
    tx.emit(Levied(tx.side, tuple(militia)))
    pursue_goals(tx, tx.side, militia)


def invest(tx: Transaction, order: Invest) -> None:
    units, resource = tx.units(order.units), order.resource
    if resource not in INVESTABLE:
        raise Refusal(f"A unit cannot take {resource}: it is a raw input.")
    for unit in units:
        if not may_invest(tx.state.board, tx.side, unit):
            _refuse_investment(tx, unit)
        if resource in unit.kit:
            raise Refusal(f"{tx.title(unit)} already has {resource}.")
    current = supply(tx.state, tx.side)
    zones = [current.zones[unit.place] for unit in units]
    for zone in dict.fromkeys(zones):
        _refuse_shortfall(current.region_at(zone), resource, zones.count(zone))
    tx.emit(Invested(tx.side, tuple(_refit(tx, tx.side, unit, resource) for unit in units)))


def _refuse_investment(tx: Transaction, unit: Unit) -> None:
    """Raise the `Refusal` that says why a unit may not invest."""
    tx.refuse_committed(unit)
    tx.refuse_raider(unit)
    planet = tx.galaxy.planet_at(unit.place)
    if planet is None or tx.state.planets[planet].holder != tx.side:
        raise Refusal(f"{tx.title(unit)} must be at a planet of yours to be equipped.")
    tx.working_planet(planet)
    raise Refusal(f"{tx.title(unit)} has already taken all that it can in this turn.")


def _refuse_shortfall(region: Region, resource: Resource, wanted: int) -> None:
    spare = region.spare(resource)
    if spare < wanted:
        amount = f"Only {spare}" if spare else "No"
        why = f", for want of {INPUTS[resource]}" if region.left[resource] > spare else ""
        raise Refusal(f"{amount} {resource} to spare{why or ' in its supply network'}.")


def _refit(tx: Transaction, side: Side, unit: Unit, resource: Resource) -> Refit:
    """The `Refit` for a new resource, with the power gained if it gives a new best class (U4)."""
    most = tx.ruleset.units.power
    is_new_class = resource != "starships" and unit.rank == unit.best_rank
    gain = most[unit.rank + 1] - most[unit.rank] if is_new_class else 0
    allowed = unit.may_take if unit.invested else tx.rules_of(side).units.invests
    return Refit(unit.id, resource, unit.power + gain, allowed - 1)


def divest(tx: Transaction, order: Divest) -> None:
    refits = []
    for unit in tx.units(order.units):
        if order.resource not in unit.kit:
            raise Refusal(f"{tx.title(unit)} has no {order.resource}.")
        if order.resource == "starships":
            if unit.place not in tx.galaxy.surfaces:
                raise Refusal(f"{tx.title(unit)} must land to give up its starships.")
            if unit.fought:
                raise Refusal(f"{tx.title(unit)} has fought in this turn, and keeps its ships.")
        most = tx.ruleset.units.power[unit.rank - (order.resource != "starships")]
        refits.append(Refit(unit.id, order.resource, min(unit.power, most)))
    tx.emit(Divested(tx.side, tuple(refits)))


def disband(tx: Transaction, order: Disband) -> None:
    units = tx.units(order.units)
    for unit in units:
        tx.refuse_committed(unit)
    destroy(tx, tx.side, units, "disbanded")


def prioritise(tx: Transaction, order: Prioritise) -> None:
    tx.emit(Prioritised(tx.side, ids_of(tx.units(order.units)), order.last))


def set_standing_orders(tx: Transaction, order: SetStandingOrders) -> None:
    weights = order.standing.mix.values()
    if weights and (min(weights) < 0 or not any(weights)):
        raise Refusal("Give at least one strategy a share, and none a share below 0.")
    tx.emit(StandingOrdersSet(tx.side, order.standing))


def set_wishes(tx: Transaction, order: SetWishes) -> None:
    if min([order.wishes.fleet or 0, *order.wishes.guards.values()]) < 0:
        raise Refusal("The realm's figures cannot be below 0.")
    tx.emit(WishesSet(tx.side, order.wishes))


def set_goal(tx: Transaction, order: SetGoal) -> None:
    _refuse_unknown_class(order.goal)
    tx.emit(GoalSet(tx.side, ids_of(tx.units(order.units)), order.goal))
    pursue_goals(tx, tx.side, tx.units(order.units))


def _refuse_unknown_class(goal: Goal | None) -> None:
    if goal is not None and goal.rank not in range(len(CLASSES)):
        raise Refusal("There is no such class.")


def pursue_goals(tx: Transaction, side: Side, units: list[Unit]) -> None:
    """Each unit with a goal takes a resource towards it, if an `Invest` could give it one."""
    state = tx.state
    wanting = [
        (unit, wants)
        for unit in units
        if (goal := unit.goal) and (wants := _missing(unit.kit, goal.rank, goal.marine))
    ]
    if not wanting:
        return
    current, board = supply(state, side), state.board
    regions: dict[Place, Region] = {}  # copies, used up as units take from them
    on_offer: dict[Place, set[Resource]] = {}
    promoted: dict[PlanetId, int] = defaultdict(int)
    refits = []
    for unit, wants in wanting:
        zone = current.zones[unit.place]
        if zone not in regions:
            regions[zone] = replace(found := current.region_at(zone), left=found.left.copy())
            on_offer[zone] = regions[zone].spare_kinds
        if on_offer[zone].isdisjoint(wants) or not may_invest(board, side, unit):
            continue
        region, offered = regions[zone], [each for each in wants if each in on_offer[zone]]
        needs_room = _would_count_as_trained_guard(tx, unit)
        no_room = needs_room and promoted[unit.place] >= _guard_room(tx, unit.place)
        if no_room and "starships" not in offered:
            continue
        resource = "starships" if "starships" in offered else max(offered, key=region.spare)
        region.left[resource] -= 1
        region.left[INPUTS[resource]] -= 1
        on_offer[zone] = region.spare_kinds
        promoted[unit.place] += needs_room and resource != "starships"
        refits.append(_refit(tx, side, unit, resource))
    if refits:
        tx.emit(Invested(side, tuple(refits)))
    if again := [refit.unit for refit in refits if refit.may_take]:
        pursue_goals(tx, side, tx.state.survivors(side, again))


@cache
def _missing(kit: Kit, rank: Rank, marine: bool) -> Kit:
    """The resources that would bring a unit with this kit nearer a goal."""
    wanted = ("starships",) * marine + EQUIPMENT * (rank_of(kit) < rank)
    return tuple(resource for resource in INVESTABLE if resource in wanted and resource not in kit)


def _would_count_as_trained_guard(tx: Transaction, unit: Unit) -> bool:
    """Whether one more piece of equipment would bring a unit under the guard limit (U7)."""
    return (
        would_become_trained(tx.ruleset, unit)
        and unit.place in tx.galaxy.surfaces
        and not (unit.marine and unit in flying_marines(tx.state, unit.place))
    )


def _guard_room(tx: Transaction, planet: PlanetId) -> int:
    """How many more trained guards a planet has room for (U7)."""
    return limit_on(tx.state.board, planet) - len(
        trained(tx.ruleset, garrison(tx.state, planet).guards)
    )
