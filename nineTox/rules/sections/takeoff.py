"""Which landed marines have the starships to leave their planet (E4, O5)."""

from collections.abc import Iterable

from nineTox.rules.model.army import Army, Unit
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.supply import Supply
from nineTox.rules.model.terms import Place


def with_ships(galaxy: Galaxy, army: Army, supply: Supply, marines: Iterable[Unit]) -> list[Unit]:
    """The marines that are in space or could take off. If starships are short, the first go."""
    taken: dict[Place, int] = {}
    in_action = dict(army.sorties)
    able = []
    for unit in marines:
        if unit.place in galaxy.surfaces and not army.self_sufficient:
            if unit.id in in_action and "starships" not in supply.lacks.get(unit.id, ()):
                able.append(unit)  # it has kept its own ship (E8)
                continue
            zone = supply.zones[unit.place]
            if (
                "starships" in unit.denied
                or taken.get(zone, 0) >= supply.region_at(unit.place).takeoff_ships
            ):
                continue
            taken[zone] = taken.get(zone, 0) + 1
        able.append(unit)
    return able
