"""Retooling, recruiting and equipping, for the strongest fleet that the realm can supply."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from nineTox.ai.planner import Orders, Turn
from nineTox.ai.weights import Weights
from nineTox.rules.knowledge.fleet_supply import Demand
from nineTox.rules.knowledge.planets import is_guard, safe_posts
from nineTox.rules.knowledge.realm.economy import retool_realm, strongest_fleet
from nineTox.rules.model.army import Goal, Unit, ids_of
from nineTox.rules.model.orders import Divest, Invest, Levy, Move, Prioritise
from nineTox.rules.model.terms import EQUIPMENT, INPUTS, Place, Resource
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_force
from nineTox.rules.sections.flashpoints import frontier_of
from nineTox.rules.sections.garrison import would_become_trained
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.routes import flyable
from nineTox.rules.sections.units import can_invest_at, is_free_to_invest

_MOST_PICKETS: Final = 0.6  # as a share of the starships


def pickets_wanted(view: View, weights: Weights) -> int:
    """How many militia marines to keep as they are. It is none unless one keeps raiders off."""
    if not is_force(view.board, view.me, view.ruleset.units.power[0]):
        return 0
    planets = [view.planets[at] for at in view.held_by(view.me)]
    peopled = sum([planet.population > 2 and not planet.fortified for planet in planets])
    ships = sum([planet.output.get("starships", 0) for planet in planets])
    # Within a range, few planets lie open, and a picket is of most use above a flashpoint.
    posts = (
        len(view.scoreboard.flashpoints) / 2
        if view.board.rules.range
        else peopled * weights.pickets
    )
    return min(round(posts), round((ships + 2) * _MOST_PICKETS))


def can_train(view: View, unit: Unit) -> bool:
    """Whether a marine could be given more equipment at home."""
    if unit.kit == ("starships",) and is_force(view.board, view.me, unit.power):
        return False  # it is a picket
    regions = view.supply.regions.values()
    return any(each.spare(job) for each in regions for job in EQUIPMENT if job not in unit.kit)


def build_up(turn: Turn, weights: Weights) -> Orders:
    """Retool, and then give every unit that can use them its resources for the turn."""
    pickets = pickets_wanted(turn.view, weights)
    _, demand = strongest_fleet(turn.view, pickets)
    if turn.view.round < turn.view.last_round:
        yield from retool_realm(turn.view, demand)
    yield from _serve_marines_first(turn.view)
    if not turn.view.board.rules.range:  # so the journey costs nothing
        yield from _come_home_to_train(turn.view)
    yield from equip(turn, pickets, demand)


def _serve_marines_first(view: View) -> Orders:
    marines = [unit for unit in view.army.units.values() if unit.marine]
    if any(unit.id in view.supply.lacks for unit in marines):
        ids = ids_of(sorted(marines, key=lambda unit: (unit.rank > 0, -unit.rank)))
        if tuple(view.army.units)[: len(ids)] != ids:
            yield Prioritise(ids)


def _come_home_to_train(view: View) -> Orders:
    """Send marines that lack equipment to a planet that can give it, if they are abroad (U4)."""
    board, me = view.board, view.me
    for place, stack in view.army.stacks.items():
        units = [unit for unit in stack.marines if unit.rank < len(EQUIPMENT)]
        units = [unit for unit in units if unit.rank and can_train(view, unit)]
        if units and not can_invest_at(board, me, place):
            homes = [at for at in flyable(board, me, place, units) if can_invest_at(board, me, at)]
            if homes := [at for at in homes if at in view.galaxy.orbits]:
                best = max(homes, key=lambda at: len(view.supply.region_at(at).planets))
                yield Move(ids_of(units), best)


def equip(turn: Turn, pickets: int, demand: Demand) -> Orders:
    for zone in list(turn.view.supply.regions):
        yield from _recruit(turn, zone, demand["starships"])
        for _ in range(turn.view.ruleset.units.invests):
            yield from _invest(turn, zone, pickets, demand)


def _free_to_invest(view: View, zone: Place) -> list[Unit]:
    zones = view.supply.zones
    return [
        unit
        for place, stack in view.army.stacks.items()
        if zones[place] == zone and can_invest_at(view.board, view.me, place)
        for unit in stack
        if is_free_to_invest(unit)
    ]


def _recruit(turn: Turn, zone: Place, wanted: int) -> Orders:
    """Give spare starships to the best guards that are not at the front, and then to new levies."""
    view = turn.view
    region = view.supply.region_at(zone)
    # Stranded marines are replaced, since only a fleet can free them.
    short = wanted - sum([not is_guard(view, unit) for unit in view.army.units.values()])
    if (short := min(short, region.spare("starships"))) <= 0:
        return
    front = view.galaxy.distances(frontier_of(view.board, view.me))
    guards = [unit for unit in _free_to_invest(view, zone) if not unit.marine]
    guards.sort(key=lambda unit: (-unit.rank, front.get(unit.place, 0), -unit.power))
    if guards := guards[:short]:
        yield Invest(ids_of(guards), "starships")
    short -= len(guards)
    for at in sorted(region.planets, key=lambda at: (not view.planets[at].fresh, front.get(at, 0))):
        planet = view.planets[at]
        count = min(short, planet.fresh or planet.population // 3, levies_left(view.board, at))
        if count > 0 and not planet.idle:
            yield Levy(at, count, Goal(0, marine=True))
            short -= count


def _invest(turn: Turn, zone: Place, pickets: int, demand: Demand) -> Orders:
    """Give one more piece of equipment to marines, the best first, and what is over to guards."""
    view = turn.view
    units = sorted(_free_to_invest(view, zone), key=lambda unit: (-unit.rank, -unit.power))
    marines = [unit for unit in units if unit.marine and unit.rank < len(EQUIPMENT)]
    bare = [unit for unit in view.army.units.values() if unit.kit == ("starships",)]
    to_train = max(0, len(bare) - pickets)
    recruits = [unit for unit in marines if not unit.rank]
    marines = [unit for unit in marines if unit.rank] + recruits[:to_train]
    yield from _strip_guards(view, zone, marines)
    view, grants = turn.view, dict[Resource, list[Unit]]()
    left = dict(view.supply.region_at(zone).left)

    def grant(unit: Unit) -> None:
        offered = {
            job: min(left[job], left[INPUTS[job]]) for job in EQUIPMENT if job not in unit.kit
        }
        if offered and offered[job := max(offered, key=offered.__getitem__)] > 0:
            left[job] -= 1
            left[INPUTS[job]] -= 1
            grants.setdefault(job, []).append(unit)

    for unit in marines:
        grant(unit)
    # Guards get only what the whole fleet will not need.
    used = Counter(job for unit in view.army.units.values() if unit.marine for job in unit.kit)
    for job, count in (demand - used - Counter({job: len(grants[job]) for job in grants})).items():
        left[job] -= count
        left[INPUTS[job]] -= count
    front = set(frontier_of(view.board, view.me)) | view.galaxy.capitals
    rooms = {at: safe_posts(view, at) for at in front if at in view.army.stacks}
    for unit in units if any(min(left[job], left[INPUTS[job]]) > 0 for job in EQUIPMENT) else ():
        if not unit.marine and unit.place in rooms:
            rooms[unit.place] -= would_become_trained(view.ruleset, unit)
            if rooms[unit.place] >= 0 or not would_become_trained(view.ruleset, unit):
                grant(unit)
    for job in EQUIPMENT:
        if job in grants:
            yield Invest(ids_of(grants[job]), job)


def _strip_guards(view: View, zone: Place, marines: Sequence[Unit]) -> Orders:
    """Take from guards the equipment that marines are waiting for."""
    region, zones = view.supply.region_at(zone), view.supply.zones
    donors = [
        unit
        for unit in view.army.units.values()
        if unit.kit and not unit.marine and zones[unit.place] == zone
    ]
    donors.sort(key=lambda unit: unit.rank)
    stripped: dict[Resource, list[Unit]] = {}
    for unit in marines if donors else ():
        if not any(region.spare(job) for job in EQUIPMENT if job not in unit.kit):
            for donor in donors:
                lacking = view.supply.lacks.get(donor.id, ())
                if wanted := [job for job in donor.kit if job not in (*unit.kit, *lacking)]:
                    stripped.setdefault(wanted[0], []).append(donor)
                    donors.remove(donor)
                    break
    for job, units in stripped.items():
        yield Divest(ids_of(units), job)
