"""M1, M5, U6: moves, ferries and blockades."""

from collections.abc import Sequence

from nineTox.rules.events.units import Moved
from nineTox.rules.events.war import BlockadeDeclared, BlockadeEnded, Marched
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.orders import Blockade, Ferry, Move
from nineTox.rules.model.terms import NEUTRAL, Place, Refusal, Side, hostile
from nineTox.rules.sections.garrison import garrison
from nineTox.rules.sections.losses import end_abandoned_blockade
from nineTox.rules.sections.routes import can_fly, may_stop, obstacles
from nineTox.rules.sections.supply import supply
from nineTox.rules.sections.transaction import Draft


def move(draft: Draft, order: Move) -> None:
    units = ready_marines(draft, order.units)
    place = draft.place(order.place)
    if not may_stop(draft.state.board, draft.side, units, place):
        if any(unit.raided for unit in units):
            raise Refusal(
                "After a raid, marines may only move to an orbit with no blockade of yours."
            )
        raise Refusal(f"You do not hold {draft.galaxy.name(place)}: invade it from its orbit.")
    _refuse_no_way(draft, units, place)
    march(draft, draft.side, units, place)


def ferry(draft: Draft, order: Ferry) -> None:
    units = draft.force(order.units)
    origin = units[0].place
    draft.own_planet(order.planet)
    if origin not in draft.galaxy.surfaces or any(
        unit.marine and unit in garrison(draft.state, origin).marines for unit in units
    ):
        raise Refusal("Only guards are ferried: marines move by themselves.")
    _refuse_no_way(draft, units, order.planet)
    region = supply(draft.state, draft.side).region_at(origin)
    if not region.used("starships") and not region.spare("starships"):
        raise Refusal(f"The region of {draft.galaxy.name(origin)} has no starships to lend.")
    march(draft, draft.side, units, order.planet)


def ready_marines(draft: Draft, ids: Sequence[int]) -> list[Unit]:
    """Marines in one place that are free to leave it (U2, E4)."""
    units = draft.force(ids)
    for unit in units:
        if not unit.marine:
            raise Refusal(f"{draft.title(unit)} is a guard: it needs starships, or the ferry.")
    origin = units[0].place
    if origin in draft.galaxy.surfaces and not draft.state.armies[draft.side].self_sufficient:
        berths = supply(draft.state, draft.side).region_at(origin).berths
        if berths < len(units):
            enough = f"only {berths} of them" if berths else "none of them"
            raise Refusal(f"They cannot take off: the region has starships for {enough}.")
        for unit in units:
            if "starships" in unit.denied:
                raise Refusal(f"{draft.title(unit)} cannot take off: its ships were sabotaged.")
    return units


def _refuse_no_way(draft: Draft, units: list[Unit], place: Place) -> None:
    board, origin = draft.state.board, units[0].place
    if place == origin:
        raise Refusal("They are there already.")
    barred = obstacles(board, draft.side, units)
    if not can_fly(board, barred, origin, place):
        raise Refusal(what_bars_the_way(draft, barred, origin, place))


def what_bars_the_way(draft: Draft, barred: frozenset[Place], origin: Place, goal: Place) -> str:
    way = draft.galaxy.route(origin, [goal]) or ()
    first = next((place for place in way[1:] if place in barred), None)
    if first is None:
        return f"No lanes lead to {draft.galaxy.name(goal)}."
    if draft.state.board.truce:
        return "In the truce, fleets keep to your own planets and the lanes between them."
    return f"An enemy fleet at {draft.galaxy.name(first)} bars the way."


def march(draft: Draft, side: Side, units: Sequence[Unit], place: Place) -> None:
    origin = units[0].place
    if place != origin:
        draft.emit(Moved(side, ids_of(units), place))
        draft.emit(Marched(side, origin, place, power_of(units)))
        end_abandoned_blockade(draft, side, origin)


def blockade(draft: Draft, order: Blockade) -> None:
    planet, name = draft.planet(order.planet), draft.galaxy.name(order.planet)
    fleet = draft.state.armies[draft.side].stacks.get(draft.galaxy.orbit(order.planet))
    if order.lift:
        if not (fleet and planet.blockaded):
            raise Refusal(f"You keep no blockade of {name}.")
        draft.emit(BlockadeEnded(order.planet))
        return
    draft.refuse_in_truce("blockade")
    if not hostile(draft.side, planet.holder):
        raise Refusal(f"{name} is your own.")
    if planet.holder == NEUTRAL:
        raise Refusal(f"{name} is neutral, and has no supply to cut.")
    if not fleet:
        raise Refusal(f"You have no fleet above {name}.")
    if planet.blockaded:
        raise Refusal(f"{name} is already blockaded.")
    if all(unit.committed for unit in fleet):
        raise Refusal(f"The whole fleet above {name} is committed.")
    if any(unit.raided for unit in fleet):
        raise Refusal("No blockade can be declared where there are raiders.")
    draft.emit(BlockadeDeclared(draft.side, order.planet))
