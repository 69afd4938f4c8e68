"""A turn as a value: where each squad of marines goes, and what is done in each place."""

from collections.abc import Container, Sequence
from typing import Final, Literal, NamedTuple

from nineTox.rules.knowledge.order_building import ready_marines
from nineTox.rules.knowledge.planets import is_guard
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes

Task = Literal["hold", "blockade", "attack", "raid"]  # an attack is on a fleet, or else the planet
_MOST_SQUADS: Final = 24  # in a larger army, the marines in one place are planned for in groups


class Squad(NamedTuple):
    """Marines that stand together, and are sent to one place."""

    units: tuple[Unit, ...]
    power: int
    place: Place
    tasks: frozenset[Task]  # those that it can take part in
    reach: frozenset[Place]  # where it can end the turn, or attack a fleet


class Plan(NamedTuple):
    places: tuple[Place, ...]  # for each squad
    tasks: dict[Place, Task]  # in orbits and on lanes. Where there is none, the fleet holds

    def squads_at(self, place: Place, squads: Sequence[Squad]) -> list[Squad]:
        return [squad for squad, goal in zip(squads, self.places, strict=True) if goal == place]


def squads_of(view: View, theatre: Container[Place]) -> list[Squad]:
    """All of a side's marines, with what each could still do in this turn within some places."""
    marines = [unit for unit in view.army.units.values() if unit.marine]
    ready = set(ids_of(ready_marines(view, marines)))
    alike: dict[tuple[object, ...], list[Unit]] = {}
    for unit in marines:
        key = (unit.place, unit.id in ready, unit.flown, unit.raided, unit.fought, unit.passes)
        alike.setdefault(key, []).append(unit)
    size, squads = -(-len(marines) // _MOST_SQUADS), []
    for units in alike.values():
        place, is_ready = units[0].place, units[0].id in ready
        if not is_ready and place in view.galaxy.surfaces and is_guard(view, units[0]):
            continue
        tasks, reach = (
            _options(view, units, theatre) if is_ready else (frozenset[Task](), frozenset([place]))
        )
        units.sort(key=lambda unit: -unit.power)
        step = size if is_ready else len(units)
        for group in (units[at : at + step] for at in range(0, len(units), step)):
            squads.append(Squad(tuple(group), power_of(group), place, tasks, reach))
    return squads


def _options(
    view: View, units: list[Unit], theatre: Container[Place]
) -> tuple[frozenset[Task], frozenset[Place]]:
    board, me, first, origin = view.board, view.me, units[0], units[0].place
    reach = {origin}
    reach.update(
        place
        for place in routes.flyable(board, me, origin, units)
        if place in theatre and routes.may_stop(board, me, units, place)
    )
    if first.raided or board.truce:
        return frozenset(), frozenset(reach)
    fleets = board.fleets
    reach.update(
        at
        for at in routes.attack_targets(board, me, origin, units)
        if at in fleets and at in theatre
    )
    tasks: set[Task] = {"attack", "blockade"} if view.ruleset.campaign.blockades else {"attack"}
    if raid_targets_of(view, units):
        tasks.add("raid")
    return frozenset(tasks), frozenset(reach)


def raid_targets_of(view: View, units: Sequence[Unit]) -> list[PlanetId]:
    """The planets that marines could raid from where they stand."""
    first, at = units[0], view.galaxy.planet_at(units[0].place)
    rules = view.ruleset.campaign
    if at is None or not rules.raids or (first.fought and rules.raiders_spent):
        return []
    if view.board.fleets.get(view.galaxy.orbit(at), view.me) != view.me:
        return []
    reach = routes.raid_reach(view.board, view.me, first.place, (), units)
    return routes.raid_targets(view.board, view.bars, view.me, reach)
