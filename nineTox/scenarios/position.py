"""Writing a war's position as a scenario file, with its rules."""

from collections import Counter, defaultdict
from itertools import groupby
from string import ascii_uppercase
from typing import Any, Final, get_args

import msgspec
from msgspec.structs import replace

from nineTox.rules.model.army import Army, Commander, Unit
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scoreboard import VICTORIES
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import CLASSES, EQUIPMENT, NEUTRAL, RESOURCES, Place, PlanetId, Side
from nineTox.rules.sections.victory import still_in
from nineTox.scenarios.catalog import load_ruleset
from nineTox.scenarios.file_schema import COMMANDER_KEYS, PLANET_STATE, Mark, PlanetSchema
from nineTox.scenarios.graph import MAX_COORDINATE
from nineTox.scenarios.parsing import SHIPPED_RULESETS
from nineTox.scenarios.toml_writer import TomlTable, document, filled
from nineTox.scenarios.trigger_files import trigger_tables

_LEFT_OUT: Final = """\
# A position from a war. A scenario cannot hold all of one, so a battle's odds may not be the same.
# These are left out:
# - what each side has learned: enemy structures, reports, and the past picks behind its dossiers
# - where each commander and neutral planet is in the pattern of its doctrine
# - what agents have spent or prepared: resolve, spies, sabotage, demolitions, critical locations
# - a battle or raid under way, a turn of grace, and the ships, lanes and botches of earlier sorties
# - dead commanders, whom no junior will follow
# - standing orders, aims for the realm, and the referee with any awards

"""


def position_text(state: State) -> str:
    """A scenario file that opens in this position: its round, its turn, its race and its supply."""
    scenario, galaxy, race = state.scenario, state.galaxy, state.scoreboard
    names, teams, variety = [it.name for it in scenario.sides], state.board.teams, state.variety
    # A war that has ended goes on from just before that.
    turn = still_in(state)[-1] if state.turn in state.out else state.turn
    most_turns = max(0, state.ruleset.victory.turns - 1)
    by_side = {
        "points": [race.points.get(side, 0) for side in state.sides],
        "opening_scores": race.opening_scores,
        "leads": [min(race.leads.get(side, 0), most_turns) for side in state.sides],
    }
    head = {
        "name": scenario.name,
        "description": f"The position in round {state.round} of a war.",
        "rules": _rules(state),
        "rounds": scenario.rounds,
        "truce": scenario.truce,
        "checked": [names[side] for side in race.checked],
        "operations": scenario.operations,
        "sides": names,
        "teams": [ascii_uppercase[it] for it in teams.firsts[:-1]] if teams.has_allies else None,
        "under_way": True,
        "round": state.round,
        "turn": names[turn],
        "out": [names[side] for side in state.out] or None,
        **{key: figures for key, figures in by_side.items() if any(figures)},
        "flashpoint_pay": race.worth if state.board.rules.flashpoints.planets_each else None,
        "deal": ["upgrades"] if variety.upgrades else None,
        "twist": variety.twist,
        "victory": [it for it in VICTORIES if it not in off] if (off := race.turned_off) else None,
    }
    units = _units_by_place(state)
    away = [at for at, side in state.board.fleets.items() if _home(state, side, at) is None]
    arrays = {
        "planet": [_planet(state, planet, units) for planet in galaxy.surfaces],
        "fleet": [_fleet(state, place, units[place]) for place in away],
        "sector": [
            {"name": each.name, "traits": each.traits} for each in galaxy.sectors if each.traits
        ],
        "commander": [
            _commander(state, side, each, away)
            for side in state.sides
            for each in state.armies[side].commanders
            if each.unit is not None
        ],
        "perks": [
            filled({"side": name, "has": variety.held.get(side), "offer": variety.offers.get(side)})
            for side, name in enumerate(names)
            if side in variety.held | variety.offers
        ],
        "storm": [
            filled({"lane": [*map(galaxy.name, galaxy.ends(lane))], "coming": coming})
            for coming, lanes in ((False, variety.storms), (True, variety.coming_storms))
            for lane in lanes
        ],
        "trigger": list(trigger_tables(state)),
    }
    return _LEFT_OUT + document(head, arrays)


def _rules(state: State) -> str | TomlTable:
    """A shipped ruleset's name, or a table of what differs from one."""
    ruleset = state.ruleset
    if state.scoreboard.played_on_from:  # no lead can win it again (V4)
        ruleset = replace(ruleset, victory=replace(ruleset.victory, turns=0))
    # A file can change what it extends, but can take nothing away. Classic has the least.
    bases = [load_ruleset(name) for name in SHIPPED_RULESETS]
    base = next((each for each in bases if _has_all_of(ruleset, each)), load_ruleset("classic"))
    unnamed: Ruleset = replace(ruleset, name=base.name, description=base.description)
    changes = _differences(unnamed, base)
    return {"extends": base.name, "name": ruleset.name, **changes} if changes else base.name


def _has_all_of(value: Any, base: Any) -> bool:
    """Whether a record has a value wherever another has one."""
    if isinstance(base, msgspec.Struct) and value is not None:
        value, base = msgspec.structs.asdict(value), msgspec.structs.asdict(base)
    if isinstance(base, dict) and value is not None:
        return all(_has_all_of(value.get(key), each) for key, each in base.items())
    return value is not None or base is None


def _differences(value: Any, base: Any) -> Any:
    """The parts of a record that differ from another's, as plain values."""
    if isinstance(value, msgspec.Struct):
        value, base = msgspec.structs.asdict(value), msgspec.structs.asdict(base) if base else {}
    if not isinstance(value, dict):
        return value
    base = base or {}
    return {
        key: _differences(each, base.get(key))
        for key, each in value.items()
        if each != base.get(key)
    }


def _home(state: State, side: Side, place: Place) -> PlanetId | None:
    """The planet that a place is on or above, if it is the side's own."""
    planet = state.galaxy.planet_at(place)
    return planet if planet is not None and state.planets[planet].holder == side else None


def _planet(state: State, planet_id: PlanetId, units: dict[Place, list[TomlTable]]) -> TomlTable:
    galaxy, works = state.galaxy, state.ruleset.works
    planet, setup = state.planets[planet_id], state.scenario.planets[planet_id]
    world, orbit = galaxy.worlds[planet_id], galaxy.orbit(planet_id)
    optional = {
        "side": planet.holder != NEUTRAL and state.scenario.sides[planet.holder].name,
        "capital": planet_id in galaxy.capitals,
        **{key: getattr(planet, key) for key in PLANET_STATE},
        "blockaded": planet.blockaded and orbit not in state.board.tokens,  # as 0.2.0 allowed
        "fleet": state.board.fleets.get(orbit) == planet.holder and units[orbit],
        "structure": setup.structure,
        "work": next((key for key in works if works[key] == planet.any_work), None),
        "building": planet.site and planet.site.turns,
        "flashpoint": planet_id in state.scoreboard.flashpoints,
        "next_flashpoint": planet_id in state.scoreboard.coming,
        "doctrine": setup.doctrine != PlanetSchema("").doctrine and setup.doctrine,
        "scouted": setup.scouted,
        "prize": state.variety.prizes.get(planet_id),
    }
    # The map was shifted to have no place below 0, which may have taken it past a file's limit.
    shift = MAX_COORDINATE * any(max(it.x, it.y) > MAX_COORDINATE for it in galaxy.worlds)
    return {
        "name": world.name,
        "sector": galaxy.sectors[world.sector].name,
        "position": (world.x - shift, world.y - shift),
        "lanes": [galaxy.name(other) for one, other in galaxy.lanes if one == planet_id],
        "population": planet.population,
        "jobs": planet.jobs,
        "most_jobs": {
            job: max(world.most_jobs.get(job, 0), planet.jobs.get(job, 0)) for job in RESOURCES
        },
        "units": units[planet_id],
        "guard_limit": None if world.guard_limit else False,
        **filled(optional),
    }


def _fleet(state: State, place: Place, units: list[TomlTable]) -> TomlTable:
    galaxy, side = state.galaxy, state.scenario.sides[state.board.fleets[place]]
    ends = galaxy.ends(place) if (planet := galaxy.planet_at(place)) is None else [planet]
    return {"side": side.name, "where": [galaxy.name(each) for each in ends], "units": units}


def _units_by_place(state: State) -> dict[Place, list[TomlTable]]:
    """An entry for each run of like units in the order of supply, or for all that need none."""
    entries: dict[Place, list[TomlTable]] = defaultdict(list)
    for army in state.armies:
        runs = _supply_runs(army)
        for priority, run in enumerate(runs, 1):
            entries[run[0].place].append(_entry(state, army, run[0], len(run), priority))
        queued = {unit.id for run in runs for unit in run}
        others = Counter(_unnumbered(it) for it in army.units.values() if it.id not in queued)
        for unit, count in others.items():
            entries[unit.place].append(_entry(state, army, unit, count, None))
    return entries


def _unnumbered(unit: Unit) -> Unit:
    return replace(unit, id=0, start=None, passes=())


def _supply_runs(army: Army) -> list[list[Unit]]:
    """The runs of like units in the queue for supply, in which a commander's unit is put too."""
    ridden = {each.unit for each in army.commanders}
    queue = [it for it in army.units.values() if it.kit or it.goal or it.id in ridden]
    return [] if army.self_sufficient else [list(run) for _, run in groupby(queue, _unnumbered)]


def _entry(state: State, army: Army, unit: Unit, count: int, priority: int | None) -> TomlTable:
    galaxy, planet = state.galaxy, state.galaxy.planet_at(unit.place)
    equipment = tuple(each for each in unit.kit if each != "starships")
    is_local = planet is not None and galaxy.worlds[planet].sector == unit.origin
    entry = {
        "kind": f"{count} {unit.kind}",
        "name": unit.name,
        "power": unit.power < state.ruleset.units.power[unit.rank] and unit.power,
        "equipment": equipment != EQUIPMENT[: unit.rank] and equipment,
        "origin": not is_local and galaxy.sectors[unit.origin].name,
        "priority": priority,
        "goal": unit.goal and unit.goal.title,
        "best_class": unit.best_rank > unit.rank and CLASSES[unit.best_rank],
        "denied": unit.denied,
        "flown": unit.flown,
        "marks": [mark for mark in get_args(Mark) if getattr(unit, mark)],
        "may_take": unit.may_take,
        "briefing": unit.briefing is not None and army.briefings[unit.briefing],
    }
    return filled(entry)


def _commander(state: State, side: Side, commander: Commander, away: list[Place]) -> TomlTable:
    unit = state.armies[side].units[commander.unit or 0]
    place, runs = unit.place, enumerate(_supply_runs(state.armies[side]), 1)
    home = _home(state, side, place)
    written = {key: getattr(commander, key) for key in ("doctrine", *COMMANDER_KEYS)}
    return {
        "name": commander.name,
        "planet": None if home is None else state.galaxy.name(home),
        "landed": None if home is None else place == home,
        "fleet": away.index(place) + 1 if home is None else None,
        "rides_with": next(priority for priority, run in runs if unit in run),
        **{key: value for key, value in written.items() if value is not False},
    }
