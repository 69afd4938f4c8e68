"""The orders to move marines, ferry guards and declare or lift blockades (M1, M5, U6)."""

from collections.abc import Sequence

from nineTox.rules.events.units import Moved, Sortied
from nineTox.rules.events.war import BlockadeDeclared, BlockadeEnded, Marched
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.orders import Blockade, Ferry, Move
from nineTox.rules.model.terms import NEUTRAL, Place, Refusal, Side
from nineTox.rules.sections.garrison import flying_marines
from nineTox.rules.sections.losses import end_abandoned_blockade
from nineTox.rules.sections.routes import can_fly, may_stop, obstacles
from nineTox.rules.sections.supply import supply
from nineTox.rules.sections.takeoff import with_ships
from nineTox.rules.sections.transaction import Transaction


def move(tx: Transaction, order: Move) -> None:
    units = departing_marines(tx, order.units)
    place = tx.place(order.place)
    if not may_stop(tx.state.board, tx.side, units, place):
        if any(unit.raided for unit in units):
            raise Refusal(
                "After a raid, marines may only move to an orbit with no blockade of yours."
            )
        raise Refusal(f"You do not hold {tx.galaxy.name(place)}: invade it from its orbit.")
    _refuse_unreachable(tx, units, place)
    march(tx, tx.side, units, place)


def ferry(tx: Transaction, order: Ferry) -> None:
    units = tx.force(order.units)
    origin = units[0].place
    tx.own_planet(order.planet)
    on_a_surface = origin in tx.galaxy.surfaces
    if not on_a_surface or any(unit.id in order.units for unit in flying_marines(tx.state, origin)):
        raise Refusal("Only guards are ferried: marines move by themselves.")
    _refuse_unreachable(tx, units, order.planet)
    region = supply(tx.state, tx.side).region_at(origin)
    if not region.used("starships") and not region.spare("starships"):
        raise Refusal(f"The region of {tx.galaxy.name(origin)} has no starships to lend.")
    march(tx, tx.side, units, order.planet)


def departing_marines(tx: Transaction, ids: Sequence[int]) -> list[Unit]:
    """Look up units, and refuse unless they are marines free to leave one place (U2, E4)."""
    units = tx.force(ids)
    for unit in units:
        if "starships" not in unit.kit:
            raise Refusal(f"{tx.title(unit)} is a guard: it needs starships, or the ferry.")
    if units[0].place in tx.galaxy.surfaces:
        _refuse_without_ships(tx, units)
    return units


def _refuse_without_ships(tx: Transaction, units: list[Unit]) -> None:
    able = with_ships(tx.galaxy, tx.state.armies[tx.side], supply(tx.state, tx.side), units)
    if len(able) == len(units):
        return
    for unit in units:
        if "starships" in unit.denied:
            raise Refusal(f"{tx.title(unit)} cannot take off: its ships were sabotaged.")
    enough = f"only {len(able)} of them" if able else "none of them"
    raise Refusal(f"They cannot take off: the region has starships for {enough}.")


def _refuse_unreachable(tx: Transaction, units: list[Unit], place: Place) -> None:
    board, origin = tx.state.board, units[0].place
    if place == origin:
        raise Refusal("They are there already.")
    barred = obstacles(board, tx.side, units)
    if not can_fly(board, barred, origin, place):
        raise Refusal(what_bars_the_way(tx, barred, origin, place))


def what_bars_the_way(tx: Transaction, barred: frozenset[Place], origin: Place, goal: Place) -> str:
    """The refusal message that says why there is no way from `origin` to `goal`."""
    way = tx.galaxy.route(origin, [goal]) or ()
    first = next((place for place in way[1:] if place in barred), None)
    if first is None:
        return f"No lanes lead to {tx.galaxy.name(goal)}."
    if tx.state.board.truce:
        return "In the truce, fleets keep to your own planets and the lanes between them."
    return f"An enemy fleet at {tx.galaxy.name(first)} bars the way."


def march(tx: Transaction, side: Side, units: Sequence[Unit], place: Place) -> None:
    """Move units to a place without any checks, and end a blockade that they abandon."""
    origin = units[0].place
    if place != origin:
        tx.emit(Moved(side, ids_of(units), place))
        tx.emit(Marched(side, origin, place, power_of(units)))
        end_abandoned_blockade(tx, side, origin)


def sortie(tx: Transaction, units: Sequence[Unit], place: Place) -> None:
    """Bring marines to where they attack or raid from, and take their ships for the turn (E8)."""
    march(tx, tx.side, units, place)
    tx.emit(Sortied(tx.side, ids_of(units), place))


def blockade(tx: Transaction, order: Blockade) -> None:
    planet, name = tx.planet(order.planet), tx.galaxy.name(order.planet)
    fleet = tx.state.armies[tx.side].stacks.get(tx.galaxy.orbit(order.planet))
    if order.lift:
        if not (fleet and planet.blockaded):
            raise Refusal(f"You keep no blockade of {name}.")
        if all(unit.committed for unit in fleet):
            raise Refusal(f"The whole fleet above {name} is committed, and cannot lift it.")
        tx.emit(BlockadeEnded(order.planet))
        return
    tx.refuse_in_truce("blockade")
    if not tx.state.board.hostile(tx.side, planet.holder):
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
    tx.emit(BlockadeDeclared(tx.side, order.planet))
