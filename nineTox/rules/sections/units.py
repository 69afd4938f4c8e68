"""U1 to U5: raising units, equipping them and letting them go."""

from collections import Counter

from msgspec.structs import replace

from nineTox.rules.events.units import (
    Divested,
    GoalSet,
    Invested,
    Levied,
    Prioritised,
    Refit,
    StandingOrdersSet,
)
from nineTox.rules.model.army import Goal, Unit, ids_of
from nineTox.rules.model.orders import (
    Disband,
    Divest,
    Invest,
    Levy,
    Prioritise,
    SetGoal,
    SetStandingOrders,
)
from nineTox.rules.model.supply import Region
from nineTox.rules.model.terms import (
    CLASSES,
    EQUIPMENT,
    INPUTS,
    INVESTABLE,
    MOST_UNITS,
    Place,
    PlanetId,
    Refusal,
    Resource,
    Side,
)
from nineTox.rules.sections.garrison import garrison, limited
from nineTox.rules.sections.losses import destroy
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.supply import supply
from nineTox.rules.sections.transaction import Draft


def levy(draft: Draft, order: Levy) -> None:
    planet = draft.working_planet(order.planet)
    world = draft.galaxy.worlds[order.planet]
    army = draft.state.armies[draft.side]
    if not planet.population:
        raise Refusal(f"{world.name} has nobody left to levy.")
    if not 1 <= order.count <= planet.steps_left:
        raise Refusal(f"{world.name} can levy from 1 to {planet.steps_left}.")
    if len(army.units) + order.count > MOST_UNITS:
        raise Refusal(f"A side can have at most {MOST_UNITS:,} units.")
    _refuse_unreachable(order.goal)
    take_steps(draft, order.planet, order.count, "levy", draft.side)
    power = draft.ruleset.units.power[0]
    militia = [
        Unit(army.raised + number, world.sector, order.planet, power, goal=order.goal)
        for number in range(1, order.count + 1)
    ]
    draft.emit(Levied(draft.side, tuple(militia)))
    pursue_goals(draft, draft.side, militia)


def invest(draft: Draft, order: Invest) -> None:
    units, resource = draft.units(order.units), order.resource
    if resource not in INVESTABLE:
        raise Refusal(f"A unit cannot take {resource}: it is a raw input.")
    for unit in units:
        draft.refuse_committed(unit)
        draft.refuse_raider(unit)
        at = draft.galaxy.planet_at(unit.place)
        if at is None or draft.state.planets[at].holder != draft.side:
            raise Refusal(f"{draft.title(unit)} must be at a planet of yours to be equipped.")
        draft.working_planet(at)
        if unit.invested:
            raise Refusal(f"{draft.title(unit)} has already taken a resource in this turn.")
        if resource in unit.kit:
            raise Refusal(f"{draft.title(unit)} already has {resource}.")
    current = supply(draft.state, draft.side)
    for zone, wanted in Counter([current.zones[unit.place] for unit in units]).items():
        _refuse_shortfall(current.region_at(zone), resource, wanted)
    draft.emit(Invested(draft.side, tuple(_refit(draft, unit, resource) for unit in units)))


def _refuse_shortfall(region: Region, resource: Resource, wanted: int) -> None:
    spare = region.spare(resource)
    if spare < wanted:
        amount = f"Only {spare}" if spare else "No"
        why = f", for want of {INPUTS[resource]}" if region.left[resource] > spare else ""
        raise Refusal(f"{amount} {resource} to spare{why or ' in the region'}.")


def _refit(draft: Draft, unit: Unit, resource: Resource) -> Refit:
    most = draft.ruleset.units.power
    is_new_class = resource != "starships" and unit.rank == unit.best_rank
    gain = most[unit.rank + 1] - most[unit.rank] if is_new_class else 0
    return Refit(unit.id, resource, unit.power + gain)


def divest(draft: Draft, order: Divest) -> None:
    refits = []
    for unit in draft.units(order.units):
        if order.resource not in unit.kit:
            raise Refusal(f"{draft.title(unit)} has no {order.resource}.")
        if order.resource == "starships":
            if unit.place not in draft.galaxy.surfaces:
                raise Refusal(f"{draft.title(unit)} must land to give up its starships.")
            if unit.fought:
                raise Refusal(f"{draft.title(unit)} has fought in this turn, and keeps its ships.")
        most = draft.ruleset.units.power[unit.rank - (order.resource != "starships")]
        refits.append(Refit(unit.id, order.resource, min(unit.power, most)))
    draft.emit(Divested(draft.side, tuple(refits)))


def disband(draft: Draft, order: Disband) -> None:
    units = draft.units(order.units)
    for unit in units:
        draft.refuse_committed(unit)
    destroy(draft, draft.side, units, "disbanded")


def prioritise(draft: Draft, order: Prioritise) -> None:
    draft.emit(Prioritised(draft.side, ids_of(draft.units(order.units)), order.last))


def set_standing_orders(draft: Draft, order: SetStandingOrders) -> None:
    weights = order.standing.mix.values()
    if weights and (min(weights) < 0 or not any(weights)):
        raise Refusal("Give at least one strategy a share, and none a share below 0.")
    draft.emit(StandingOrdersSet(draft.side, order.standing))


def set_goal(draft: Draft, order: SetGoal) -> None:
    _refuse_unreachable(order.goal)
    draft.emit(GoalSet(draft.side, ids_of(draft.units(order.units)), order.goal))
    pursue_goals(draft, draft.side, draft.units(order.units))


def _refuse_unreachable(goal: Goal | None) -> None:
    if goal is not None and goal.rank not in range(len(CLASSES)):
        raise Refusal("There is no such class.")


def pursue_goals(draft: Draft, side: Side, units: list[Unit]) -> None:
    """Each unit with a goal takes a resource towards it, if an `Invest` could give it one."""
    state = draft.state
    keen = [(unit, wants) for unit in units if unit.goal and (wants := _wants(draft, side, unit))]
    if not keen:
        return
    current = supply(state, side)
    regions: dict[Place, Region] = {}  # copies, used up as units take from them
    promoted: Counter[PlanetId] = Counter()
    refits = []
    for unit, wants in keen:
        zone = current.zones[unit.place]
        if zone not in regions:
            regions[zone] = replace(found := current.region_at(zone), left=found.left.copy())
        region = regions[zone]
        fills_a_post = _would_count_as_trained_guard(draft, unit)
        if fills_a_post and promoted[unit.place] >= _guard_posts(draft, unit.place):
            wants = [resource for resource in wants if resource == "starships"]
        offered = [resource for resource in wants if region.spare(resource)]
        if not offered:
            continue
        resource = "starships" if "starships" in offered else max(offered, key=region.spare)
        region.left[resource] -= 1
        region.left[INPUTS[resource]] -= 1
        promoted[unit.place] += fills_a_post and resource != "starships"
        refits.append(_refit(draft, unit, resource))
    if refits:
        draft.emit(Invested(side, tuple(refits)))


def _wants(draft: Draft, side: Side, unit: Unit) -> list[Resource]:
    """What would bring a unit nearer its goal, if it may invest now."""
    at = draft.galaxy.planet_at(unit.place)
    if unit.goal is None or at is None or unit.invested or unit.committed or unit.raided:
        return []
    if draft.state.planets[at].holder != side or draft.state.planets[at].idle:
        return []
    wants: list[Resource] = ["starships"] if unit.goal.marine and not unit.marine else []
    if unit.rank < unit.goal.rank:
        wants += [resource for resource in EQUIPMENT if resource not in unit.kit]
    return wants


def _would_count_as_trained_guard(draft: Draft, unit: Unit) -> bool:
    """Whether one more piece of equipment would bring a unit under the guard limit (U7)."""
    return (
        unit.rank + 1 == draft.ruleset.units.limited_from
        and unit.place in draft.galaxy.surfaces
        and draft.galaxy.worlds[unit.place].guard_limit
        and not (unit.marine and unit in garrison(draft.state, unit.place).marines)
    )


def _guard_posts(draft: Draft, at: PlanetId) -> int:
    trained = limited(draft.state, garrison(draft.state, at).guards)
    return draft.state.planets[at].population - len(trained)
