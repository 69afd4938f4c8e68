"""What enemies could attack or raid next turn, and what the viewer's next upkeep will do."""

from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import Place, PlanetId, Record
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_covered
from nineTox.rules.sections.routes import attack_targets, raid_reach
from nineTox.rules.sections.supply import attrition_floor, upkeep_change
from nineTox.rules.sections.victory import holds_a_capital


class Threats(Record, frozen=True):
    """For each place, the most marine power that one enemy could bring without a battle first."""

    attacks: dict[Place, int]  # on the side's surfaces and fleets
    raids: dict[PlanetId, int]  # on its planets without marines, past no interdictor


def threats(view: View) -> Threats:
    """The attacks and raids that enemies could make on the viewer in their next turns."""
    board, me = view.board, view.me
    found = Threats({}, {})
    open_to_raids = {
        at
        for at in view.held_by(me)
        if view.planets[at].population and not is_covered(board, view.bars, at)
    }
    mine = {*view.held_by(me), *view.army.stacks}
    for enemy in view.enemies:
        next_round = view.round + (enemy <= view.turn)
        if not view.truce_rounds < next_round <= view.last_round:
            continue
        for powers, barred, reach, targets in (
            (found.attacks, board.enemy_fleets(enemy), attack_targets, mine),
            (found.raids, board.closed_lanes(enemy), raid_reach, open_to_raids),
        ):
            for place, power in _power_by_zone(view, enemy, barred).items():
                for target in targets.intersection(reach(board, enemy, place)):
                    powers[target] = max(powers.get(target, 0), power)
    return found


def _power_by_zone(view: View, enemy: int, barred: frozenset[Place]) -> dict[Place, int]:
    """An enemy's marine power, added up over each set of places that it can move between."""
    zones = view.galaxy.zones(barred)
    powers: dict[Place, int] = {}
    for place, bars in view.bars.items():
        if bars.side == enemy and bars.marine:
            powers[zones[place]] = powers.get(zones[place], 0) + bars.marine
    return powers


def next_upkeep(view: View, unit: Unit) -> int:
    """The power that a unit will gain or lose, if its supply stays as it is."""
    return upkeep_change(view.ruleset, view.galaxy, view.army, view.supply, unit)


def attrition_stops_at(view: View, unit: Unit) -> int:
    """The power that a unit will fall to, if its supply stays as it is."""
    return attrition_floor(view.ruleset, view.galaxy, unit, view.supply.lacks.get(unit.id, ()))


class Warnings(Record, frozen=True):
    """What a side should know before it ends its turn."""

    starving: tuple[Unit, ...]
    open_to_raids: tuple[PlanetId, ...]
    no_capital: bool  # ending the turn would put it out of the war (V1)


def warnings(view: View) -> Warnings:
    starving = tuple(unit for unit in view.army.units.values() if next_upkeep(view, unit) < 0)
    open_to_raids = tuple(sorted(threats(view).raids))
    return Warnings(starving, open_to_raids, not holds_a_capital(view.board, view.me))
