"""What enemies could field, attack or raid next turn, and what the viewer's next upkeep will do."""

from collections import Counter
from collections.abc import Callable, Iterator

from nineTox.rules.events.perks import Shelled
from nineTox.rules.knowledge.fleet_supply import Means, best_fleet
from nineTox.rules.knowledge.race import next_gain, next_round
from nineTox.rules.model.army import Unit
from nineTox.rules.model.board import Bars, Board
from nineTox.rules.model.terms import (
    Place,
    PlanetId,
    Record,
    Resource,
    Side,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_covered, may_blockade, may_raid
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.dice import average_hits
from nineTox.rules.sections.perks import gun_shot
from nineTox.rules.sections.routes import attack_targets, raid_reach
from nineTox.rules.sections.supply import attrition_floor, upkeep_change
from nineTox.rules.sections.victory import is_conquered


def marine_power(view: View, side: Side) -> int:
    return sum([bars.marine for bars in view.bars.values() if bars.side == side])


def suppliable_power(view: View, side: Side) -> int:
    """The marine power that a side's planets could keep supplied, with their jobs as they are."""
    made = sum(map(Counter, view.board.holdings(side).jobs), Counter[Resource]())
    return best_fleet(view.ruleset, Means(made, made.total()))[0]


def mustered(view: View, side: Side, marines: int, guards: int) -> int:
    """The most that so much of a side's marine and guard power could become in one turn.

    Marines heal or rise in class, and guards are given starships, as far as its output allows.
    """
    power, rise = view.ruleset.units.power, view.board.rules_of(side).units.invests
    grown = max(
        marines * power[min(rank + rise, len(power) - 1)] // now for rank, now in enumerate(power)
    )
    room = max(0, suppliable_power(view, side) - marine_power(view, side))
    return marines + min(room, grown - marines + guards)


class Threats(Record, frozen=True):
    """For each place, the most power that one enemy could bring without a battle first."""

    attacks: dict[Place, int]  # on the side's surfaces and fleets, by the marines that it has now
    mustered: dict[Place, int]  # the same, with all that it could add in its turn
    raids: dict[PlanetId, int]  # on its planets without marines, past no interdictor
    blockades: dict[PlanetId, int]  # of its planets without a fleet above
    damage: dict[PlanetId, int]  # that those raids would do, with average dice


def threats(view: View) -> Threats:
    """The attacks, raids and blockades that enemies could make on the viewer next turn."""
    board, me = view.board, view.me
    found, held = Threats({}, {}, {}, {}, {}), view.held_by(me)
    exposed = {planet for planet in held if view.planets[planet].population}
    exposed -= {planet for planet in held if is_covered(board, view.bars, planet)}
    for enemy in view.enemies:
        if not view.truce_rounds < view.round + (enemy <= view.turn) <= view.last_round:
            continue
        near = _power_in_reach(view, enemy, attack_targets, {*held, *view.army.stacks})
        for place, (marines, guards) in near.items():
            _raise_to(found.attacks, place, marines)
            _raise_to(found.mustered, place, mustered(view, enemy, marines, guards))
            if place in view.galaxy.surfaces and may_blockade(board, enemy, marines):
                _raise_to(found.blockades, place, marines)
        for planet, (marines, _) in _power_in_reach(view, enemy, raid_reach, exposed).items():
            raiders, rules = marines * may_raid(board, enemy, marines), board.rules_of(enemy)
            hits = average_hits(rules, engaged_power(rules, raiders))
            _raise_to(found.raids, planet, raiders)
            _raise_to(found.damage, planet, hits // rules.raid.hits_per_step)
    return found


def _raise_to(powers: dict[Place, int], place: Place, power: int) -> None:
    if power > powers.get(place, 0):
        powers[place] = power


def _power_in_reach(
    view: View, enemy: Side, reach: Callable[[Board, Side, Place], list[Place]], among: set[Place]
) -> dict[Place, tuple[int, int]]:
    """The enemy's marine power and guard power that could get at each of some places."""
    board, galaxy = view.board, view.galaxy
    # Without a range, all that can join up have the same reach, so it is worked out once.
    barred = board.enemy_fleets(enemy) if reach is attack_targets else board.closed_lanes(enemy)
    starts = galaxy.places if board.rules.range else galaxy.zones(barred)
    groups: dict[Place, list[tuple[Place, Bars]]] = {}
    for place, bars in view.bars.items():
        if bars.side == enemy:
            groups.setdefault(starts[place], []).append((place, bars))
    found: dict[Place, tuple[int, int]] = {}
    for group in groups.values():
        marines, guards = (
            sum(each.marine for _, each in group),
            sum(each.guard for _, each in group),
        )
        for place in among.intersection(reach(board, enemy, group[0][0])):
            had = found.get(place, (0, 0)) if board.rules.range else (0, 0)
            found[place] = max(found.get(place, had), (had[0] + marines, had[1] + guards))
    return found


def next_upkeep(view: View, unit: Unit) -> int:
    """The power that a unit will gain or lose, if its supply stays as it is."""
    return upkeep_change(view.ruleset, view.board, view.army, view.supply, unit)


def attrition_stops_at(view: View, unit: Unit) -> int:
    """The power that a unit will fall to, if its supply stays as it is."""
    return attrition_floor(view.ruleset, view.galaxy, unit, view.supply.lacks.get(unit.id, ()))


class Warnings(Record, frozen=True):
    """What a side should know before it ends its turn."""

    starving: tuple[Unit, ...]
    no_capital: bool  # ending the turn would put it out of the war (V1)


def warnings(view: View) -> Warnings:
    starving = tuple(unit for unit in view.army.units.values() if next_upkeep(view, unit) < 0)
    return Warnings(starving, is_conquered(view.board, view.scoreboard, view.me))


def coming_shots(view: View) -> Iterator[tuple[Shelled, Board]]:
    """What each enemy's gun would do as its next turn opens, and the board as it is then (P2)."""
    for side in view.enemies:
        if view.truce_rounds < next_round(view, side) <= view.last_round:
            board = next_gain(view, side).board
            if shot := gun_shot(board, view.bars, side):
                yield shot, board
