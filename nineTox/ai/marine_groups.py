"""Grouping and moving the AI's marines: fleets, which fight, and militia pickets, which do not."""

from collections.abc import Iterable, Sequence

from nineTox.ai.planner import Plan, Turn
from nineTox.rules.knowledge.order_building import ready_marines
from nineTox.rules.model.army import Unit, by_place, ids_of, power_of
from nineTox.rules.model.orders import Move
from nineTox.rules.model.terms import Place, Side, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections.routes import obstacles


def is_picket(unit: Unit) -> bool:
    """Whether a unit is a militia marine, with starships and no equipment."""
    return unit.kit == ("starships",)


def marines(view: View) -> list[Unit]:
    return [unit for unit in view.army.units.values() if "starships" in unit.kit]


def groups(view: View, units: Iterable[Unit]) -> list[list[Unit]]:
    """The units that could join one another without a battle, the strongest group first."""
    zones = view.galaxy.zones(obstacles(view.board, view.me))
    found: dict[Place, list[Unit]] = {}
    for unit in units:
        found.setdefault(zones[unit.place], []).append(unit)
    return sorted(found.values(), key=power_of, reverse=True)


def fleets(
    view: View, *, with_pickets: bool = False, with_raiders: bool = False
) -> list[list[Unit]]:
    """The groups of marines that could set out now, the strongest first."""
    units = [
        unit
        for unit in marines(view)
        if (with_pickets or not is_picket(unit)) and (with_raiders or not unit.raided)
    ]
    return groups(view, ready_marines(view, units))


def send(units: Sequence[Unit], place: Place) -> Plan:
    """Move units to a place, with one order for each place that they are in."""
    for origin, party in by_place(units).items():
        if origin != place:
            yield Move(ids_of(party), place)


def gather(turn: Turn, units: Sequence[Unit]) -> Plan:
    """Bring a group together where most of it is, or in the orbit above."""
    stacks, galaxy = by_place(units), turn.view.galaxy
    if len(stacks) > 1:
        place = max(stacks, key=lambda place: power_of(stacks[place]))
        yield from send(units, galaxy.orbit(place) if place in galaxy.surfaces else place)


def gathered(view: View, units: Sequence[Unit]) -> tuple[UnitId, ...]:
    """The ids of a group's strongest stack: after `gather`, the units that got there."""
    stacks = by_place([view.army.units[unit.id] for unit in units])
    return ids_of(max(stacks.values(), key=power_of))


def main_fleet_place(view: View, side: Side) -> Place | None:
    """The place that holds the most of a side's marine power, or None if it has no marines."""
    stacks = [(bars.marine, place) for place, bars in view.bars.items() if bars.side == side]
    power, place = max(stacks, default=(0, 0))
    return place if power else None
