"""Where marines end the turn: the fleet at a chokepoint, pickets at home, besiegers abroad."""

from collections.abc import Sequence
from typing import Final

from nineTox.ai.chokepoints import behind
from nineTox.ai.forces import airworthy, fleets, groups, is_picket, marines, send
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import Style
from nineTox.ai.worth import Appraisal
from nineTox.rules.model.army import Unit
from nineTox.rules.model.orders import Blockade
from nineTox.rules.model.terms import INVESTABLE, NEUTRAL, Place, PlanetId, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.draft import power_of
from nineTox.rules.sections.garrison import is_covered
from nineTox.rules.sections.routes import obstacles

_SHIELDED: Final = 0.38  # the share of a planet's worth that keeping the enemy from it saves
_CUT_OFF: Final = 0.12  # the share of a worker's worth that a turn without its output costs
_GROUNDED: Final = 0.03  # the share of a fleet's worth that it risks by landing
_DETACHED: Final = 0.4
_HAVEN: Final = 0.09
_RAIDED: Final = 0.5  # the chance that the enemy will spend its turn on a planet left open
_INTERDICTED: Final = 0.7  # against a blockade: the planets cut off still supply one another
_MOST_FLEETS: Final = 4


def flagship_of(view: View, side: Side) -> Place | None:
    """Where most of a side's marine power is."""
    stacks = [(bars.marine, place) for place, bars in view.bars.items() if bars.side == side]
    power, place = max(stacks, default=(0, 0))
    return place if power else None


def station_fleets(turn: Turn, style: Style) -> Plan:
    for units in fleets(turn.view, with_raiders=True)[:_MOST_FLEETS]:
        appraisal = Appraisal(turn.view, style)
        place = _best_station(appraisal, units)
        if place is None:
            continue
        yield from send(units, place)
        if place in turn.view.galaxy.orbits:
            yield Blockade(place - turn.view.galaxy.orbits.start)


def _best_station(appraisal: Appraisal, units: Sequence[Unit]) -> Place | None:
    view, style, power = appraisal.view, appraisal.style, power_of(units)
    galaxy, origin = view.galaxy, units[0].place
    zones = galaxy.zones(obstacles(view.board, view.me))
    near = [at for at in galaxy.surfaces if zones[at] == zones[origin]]
    raided = any(unit.raided for unit in units)
    shielded = _shielded(appraisal, power)
    risk = appraisal.exposure(power, "opportunistic" if raided else None)
    siege_risk = appraisal.exposure(power, "aggressive")
    merits: dict[Place, float] = {}
    for at in near:
        orbit, planet = galaxy.orbit(at), view.planets[at]
        if planet.holder == view.me:
            tiebreak = appraisal.planet(at) / 100
            merits[orbit] = shielded.get(orbit, 0.0) - risk + tiebreak
            if not raided and style.stance != "afloat":
                merits[at] = _haven(appraisal, at, units) + tiebreak
                merits[at] += 1_000 * (style.stance == "landed")
        elif planet.holder != NEUTRAL and not raided:
            merits[orbit] = shielded.get(orbit, 0.0) - siege_risk + _siege_worth(appraisal, at)
        elif not view.board.keeps_blockade(view.me, orbit):
            merits[orbit] = shielded.get(orbit, 0.0) - risk - 1
    ranked = sorted(merits, key=lambda place: -merits[place])[: style.station + 1]
    return ranked[-1] if ranked else None


def _shielded(appraisal: Appraisal, power: int) -> dict[Place, float]:
    """What a fleet in each orbit would save, by standing between enemies and their prey."""
    view = appraisal.view
    worths = {at: appraisal.planet(at) * _SHIELDED for at in view.held_by(view.me)}
    for at in worths:
        if appraisal.is_vital(at) and not all(appraisal.capitals[e] for e in appraisal.enemies):
            worths[at] *= 5
    saved: dict[Place, float] = {}
    for enemy in appraisal.enemies:
        threat, origin = appraisal.marines[enemy], flagship_of(view, enemy)
        if origin is None or not appraisal.moves_next(enemy):
            continue
        holds = 1 - appraisal.forecast("space", threat, power).clash.won
        weight = holds * min(1.0, threat / max(1, power)) / len(appraisal.enemies)
        for place, worth in behind(view.galaxy, origin, worths).items():
            saved[place] = saved.get(place, 0.0) + weight * worth
    return saved


def _haven(appraisal: Appraisal, at: PlanetId, units: Sequence[Unit]) -> float:
    """On the ground a fleet has the guards beside it, but a blockade may keep it there."""
    view = appraisal.view
    jobs = view.planets[at].jobs
    own_berths = min(jobs.get("starships", 0), jobs.get("metal", 0), len(units))
    grounded = _GROUNDED * (2 - own_berths / len(units))
    return appraisal.planet(at) * _HAVEN - power_of(units) * appraisal.marine * grounded


def _siege_worth(appraisal: Appraisal, at: PlanetId) -> float:
    """A planet's output, factories above all, and the marines who would be stranded on it."""
    view = appraisal.view
    planet, bars = view.planets[at], view.bars.get(at)
    output = planet.population + sum([planet.jobs.get(job, 0) for job in INVESTABLE]) / 2
    stranded = bars.marine * appraisal.marine / 3 if bars else 0.0
    hurt = output * appraisal.worker * _CUT_OFF * appraisal.future + stranded
    return hurt * appraisal.spite * appraisal.style.siege


def post_pickets(turn: Turn, style: Style) -> Plan:
    """R1: a marine on every planet that a raid could hurt. Those left over lay siege."""
    view = turn.view
    appraisal = Appraisal(view, style)
    zones = view.galaxy.zones(obstacles(view.board, view.me))
    everybody = style.stance == "scattered"
    free = [
        unit
        for unit in marines(view)
        if (everybody or is_picket(unit)) and not unit.raided and not unit.committed
    ]
    raidable = any(appraisal.moves_next(enemy) for enemy in appraisal.enemies)
    free_ids = {unit.id for unit in free}
    homes = [
        at
        for at in view.held_by(view.me)
        if raidable
        and view.planets[at].population
        and not any(
            unit.marine and unit.id not in free_ids
            for unit in (*view.units_at(at), *view.units_at(view.galaxy.orbit(at)))
        )
    ]
    homes.sort(key=lambda at: -appraisal.planet(at))
    for group in groups(view, free):
        zone = zones[group[0].place]
        wanted = [at for at in homes if zones[at] == zone][: len(group)]
        posts = _siege_posts(appraisal, group[0].place)[: style.besiegers]
        # A post abroad goes unmanned unless it is worth more than the least planet's cover.
        for index, (worth, _) in enumerate(posts):
            if len(wanted) + index < len(group):
                continue
            if wanted and worth > appraisal.harm(wanted[-1], appraisal.raid_steps()) * _RAIDED:
                wanted.pop()
        spare = []
        for unit in group:
            if unit.place in wanted:
                wanted.remove(unit.place)
            else:
                spare.append(unit)
        spare = airworthy(turn.view, spare)
        for at, unit in zip(wanted, spare, strict=False):
            yield from send([unit], at)
        besiegers = [unit for unit in spare[len(wanted) :] if is_picket(unit)]
        yield from _lay_siege(turn, besiegers, [place for _, place in posts])
    yield from _cover_with_the_fleet(turn, style)


def _cover_with_the_fleet(turn: Turn, style: Style) -> Plan:
    """With too few pickets, the fleet's weakest units stand in, while a raid would cost more."""
    view = turn.view
    appraisal = Appraisal(view, style)
    steps = appraisal.raid_steps()
    bare = [at for at in view.held_by(view.me) if not is_covered(view.board, view.bars, at)]
    bare.sort(key=lambda at: -appraisal.harm(at, steps))
    for units in fleets(view)[:1]:
        weakest = units[::-1][: len(units) // 3]
        for at, unit in zip(bare, weakest, strict=False):
            if appraisal.harm(at, steps / len(bare)) > unit.power * appraisal.marine * _DETACHED:
                yield from send([unit], at)


def _lay_siege(turn: Turn, pickets: Sequence[Unit], posts: Sequence[Place]) -> Plan:
    """A militia marine is soon swept away, but not before the enemy's upkeep has gone short."""
    view = turn.view
    galaxy = view.galaxy
    for place, unit in zip(posts, pickets, strict=False):
        yield from send([unit], place)
        if place in galaxy.orbits:
            yield Blockade(place - galaxy.orbits.start)
    homes = view.held_by(view.me)
    afloat = [unit for unit in pickets[len(posts) :] if unit.place not in galaxy.surfaces]
    if homes and afloat:
        yield from send(afloat, max(homes, key=lambda at: view.planets[at].population))


def _best_cut(
    view: View, enemy: Side, flagship: Place, worths: dict[Place, float], zone: Place
) -> dict[Place, float]:
    """The lane, or the two, that would part an enemy's fleet from most of its planets."""
    galaxy, closed = view.galaxy, view.board.closed_lanes(enemy)
    zones = galaxy.zones(obstacles(view.board, view.me))
    at = galaxy.planet_at(flagship)
    exits = () if at is None else galaxy.neighbours[galaxy.orbit(at)][1:]
    cuts: list[tuple[float, tuple[Place, ...]]] = [(0.0, ())]
    for first in [(), *[(lane,) for lane in exits if zones[lane] == zone]]:
        cuts += [
            (worth * _INTERDICTED / (1 + len(first)), (*first, lane))
            for lane, worth in behind(galaxy, flagship, worths, closed.union(first)).items()
            if lane in galaxy.lane_places and zones[lane] == zone
        ]
    worth, lanes = max(cuts)
    return dict.fromkeys(lanes, worth)


def _siege_posts(appraisal: Appraisal, origin: Place) -> list[tuple[float, Place]]:
    """The orbits to blockade and the lanes to interdict, the most hurtful first."""
    view = appraisal.view
    if view.board.truce or not appraisal.style.besiegers:
        return []
    galaxy = view.galaxy
    zones = galaxy.zones(obstacles(view.board, view.me))
    merits: dict[Place, float] = {}
    for enemy in appraisal.enemies:
        flagship = flagship_of(view, enemy)
        if flagship is None or not appraisal.moves_next(enemy):
            continue
        worths = {at: _siege_worth(appraisal, at) for at in view.held_by(enemy)}
        merits |= {galaxy.orbit(at): worth for at, worth in worths.items()}
        merits |= _best_cut(view, enemy, flagship, worths, zones[origin])
    picket = 2 * appraisal.marine
    posts = [
        (worth, place)
        for place, worth in merits.items()
        if worth > picket
        and zones[place] == zones[origin]
        and all(is_picket(unit) for unit in view.units_at(place))
    ]
    return sorted(posts, reverse=True)
