"""The orders to move marines and to ferry guards (M1, U6)."""

from collections.abc import Sequence

from nineTox.rules.events.units import Moved, SetOut, Sortied
from nineTox.rules.events.war import Marched
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.orders import Ferry, Move
from nineTox.rules.model.terms import Place, Refusal, Side
from nineTox.rules.sections.garrison import flying_marines
from nineTox.rules.sections.losses import end_abandoned_blockade
from nineTox.rules.sections.routes import (
    can_fly,
    in_range,
    may_stop,
    moves_left,
    moves_to,
    obstacles,
)
from nineTox.rules.sections.supply import supply, with_ships
from nineTox.rules.sections.transaction import Transaction


def move(tx: Transaction, order: Move) -> None:
    units = departing_marines(tx, order.units)
    place = tx.place(order.place)
    refuse_allys_place(tx, place)
    if not may_stop(tx.state.board, tx.side, units, place):
        if any(unit.raided for unit in units):
            raise Refusal(
                "After a raid, marines may only move to an orbit with no blockade of yours."
            )
        if not tx.state.board.hostile(tx.side, tx.state.planets[place].holder):
            raise Refusal(f"{tx.galaxy.name(place)} is your ally's: you may only stand above it.")
        raise Refusal(f"You do not hold {tx.galaxy.name(place)}: invade it from its orbit.")
    _refuse_unreachable(tx, units, place)
    march(tx, tx.side, units, place)


def refuse_allys_place(tx: Transaction, place: Place) -> None:
    if place in tx.state.board.allied_fleets(tx.side):
        name = tx.galaxy.name(place)
        raise Refusal(f"Your ally's fleet is at {name}, and two sides never stop in one place.")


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
        raise Refusal(f"The network of {tx.galaxy.name(origin)} has no starships to lend.")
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
    raise Refusal(f"They cannot take off: the network has starships for {enough}.")


def _refuse_unreachable(tx: Transaction, units: list[Unit], place: Place) -> None:
    board, origin = tx.state.board, units[0].place
    if place == origin:
        raise Refusal("They are there already.")
    if not can_fly(board, tx.side, units, place):
        raise Refusal(what_bars_the_way(tx, units, place))


def what_bars_the_way(tx: Transaction, units: Sequence[Unit], goal: Place) -> str:
    """The refusal message that says why the units have no way to `goal`."""
    board, origin = tx.state.board, units[0].place
    barred, within = obstacles(board, tx.side, units), in_range(board, tx.side, origin, units)
    way = tx.galaxy.route(origin, [goal], within=within) or ()
    if within is not None and not way:
        most = tx.rules_of(tx.side).campaign.range
        moves = moves_left(most, units)
        in_storms = 0 if origin in board.storms and moves < 2 * most else moves
        if goal in tx.galaxy.nearby(origin, in_storms, frozenset(board.storms), frozenset()).places:
            # Only a halt at the start keeps units with all their range out of the first lane.
            direct = tx.galaxy.route(origin, [goal]) or ()
            ahead = [place for place in direct[1:] if place in tx.galaxy.lane_places]
            start = tx.galaxy.planet_at(origin)
            if start is not None and moves == 2 * most and ahead and ahead[0] not in within.places:
                return (
                    f"{tx.galaxy.name(start)} was not yours as the turn began, "
                    "so they can leave it only for a planet that was."
                )
            return "A unit stops for the turn at the first planet that was not yours as it began."
        if goal in tx.galaxy.nearby(origin, moves, frozenset(), frozenset()).places:
            return f"A unit stops for the turn in a storm{board.why(tx.side, 'storms')}."
        lanes, used = f"{most} lane" + "s" * (most > 1), most - moves / 2
        why = f"they have flown {used:g} of their" if used else "a unit flies"
        return f"That is out of range: {why} {lanes} in a turn{board.why(tx.side, 'range')}."
    first = next((place for place in way[1:] if place in barred), None)
    if first is None and way:
        return "Your ally's fleet stands where they would have to stop."
    if first is None:
        return f"No lanes lead to {tx.galaxy.name(goal)}."
    if tx.state.board.truce:
        return "In the truce, fleets keep to your own planets and the lanes between them."
    return f"An enemy fleet at {tx.galaxy.name(first)} bars the way."


def march(tx: Transaction, side: Side, units: Sequence[Unit], place: Place) -> None:
    """Move units to a place without any checks, and end a blockade that they abandon."""
    origin = units[0].place
    if place != origin:
        moves = 0
        if tx.ruleset.campaign.range:
            moves = moves_to(tx.state.board, side, units, place)
            if new := [unit for unit in units if unit.start is None]:
                tx.emit(SetOut(side, ids_of(new), origin))
        tx.emit(Moved(side, ids_of(units), place, moves))
        tx.emit(Marched(side, origin, place, power_of(units)))
        end_abandoned_blockade(tx, origin)


def sortie(tx: Transaction, units: Sequence[Unit], place: Place) -> None:
    """Bring marines to where they attack or raid from, and take their ships for the turn (E8)."""
    march(tx, tx.side, units, place)
    tx.emit(Sortied(tx.side, ids_of(units), place))
