"""Writing a war's position as a scenario file, with its rules."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from nineTox.rules.model.army import Commander, Unit
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import EQUIPMENT, NEUTRAL, RESOURCES, Place, PlanetId, Side
from nineTox.scenarios.catalog import load_ruleset
from nineTox.scenarios.toml_writer import Table, document

_COMMANDER_KEYS: Final = ("character", "brains", "clout", "reaction", "strategy", "doctrine")


def position_text(state: State) -> str:
    """A scenario file that opens in this position, with the side that is to move going first."""
    scenario, galaxy = state.scenario, state.galaxy
    order = [*state.sides[state.turn :], *state.sides[: state.turn]]
    sides = [side for side in order if side not in state.out]
    left = scenario.rounds if state.ending else scenario.rounds - state.round + 1
    teams, paid = state.board.teams, Counter[Side]()
    for side, earned in state.scoreboard.points.items():
        # The points of a side that is out still count for its team.
        for heir in [each for each in (side, *teams.allies(side)) if each in sides][:1]:
            paid[heir] += earned
    points = [paid[side] for side in sides]
    head = {
        "name": scenario.name,
        "description": f"The position in round {state.round} of a war.",
        "rules": _rules(state),
        "rounds": left,
        "truce": max(0, scenario.truce - state.round + 1),
        "operations": scenario.operations,
        "under_way": True,
        "sides": [scenario.sides[side].name for side in sides],
        "teams": [ascii_uppercase[teams.firsts[side]] for side in sides]
        if teams.count(sides) < len(sides)
        else None,
        "points": points if any(points) else None,
    }
    away = [
        place for place, side in state.board.fleets.items() if _home(state, side, place) is None
    ]
    arrays = {
        "planet": [_planet(state, at) for at in galaxy.surfaces],
        "fleet": [_fleet(state, place) for place in away],
        "sector": [
            {"name": each.name, "traits": msgspec.to_builtins(each.traits)}
            for each in galaxy.sectors
            if each.traits
        ],
        "commander": [
            _commander(state, side, each, away)
            for side in sides
            for each in state.armies[side].commanders
            if each.unit is not None
        ],
    }
    return document(head, arrays)


def _rules(state: State) -> str | Table:
    """The nearer shipped ruleset's name, or a table of what differs from it."""
    ruleset = state.ruleset
    if state.scoreboard.flashpoints:  # they go on from what they pay now
        paying = replace(ruleset.campaign.flashpoints, points=min(100, state.scoreboard.worth))
        ruleset = replace(ruleset, campaign=replace(ruleset.campaign, flashpoints=paying))
    base = load_ruleset("campaign" if ruleset.campaign.range else "classic")
    unnamed: Ruleset = replace(ruleset, name=base.name, description=base.description)
    changes = _differences(unnamed, base)
    return {"extends": base.name, "name": ruleset.name, **changes} if changes else base.name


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
    at = state.galaxy.planet_at(place)
    return at if at is not None and state.planets[at].holder == side else None


def _planet(state: State, at: PlanetId) -> Table:
    galaxy, planet, setup = state.galaxy, state.planets[at], state.scenario.planets[at]
    world, stacks, neutral = (
        galaxy.worlds[at],
        state.armies[planet.holder].stacks,
        planet.holder == NEUTRAL,
    )
    work = next((key for key, each in state.ruleset.works.items() if each == planet.work), None)
    optional = {
        "side": not neutral and state.scenario.sides[planet.holder].name,
        "capital": at in galaxy.capitals,
        "tapped": planet.tapped,
        "drained": planet.drained,
        "blockaded": planet.blockaded,
        "fleet": _units(state, stacks.get(galaxy.orbit(at), [])),
        "structure": msgspec.to_builtins(setup.structure),
        "work": work,
        "flashpoint": at in state.scoreboard.flashpoints,
        "doctrine": neutral and setup.doctrine,
        "scouted": neutral and setup.scouted,
    }
    return {
        "name": world.name,
        "sector": galaxy.sectors[world.sector].name,
        "position": (world.x, world.y),
        "lanes": [galaxy.name(other) for one, other in galaxy.lanes if one == at],
        "population": planet.population,
        "jobs": planet.jobs,
        "most_jobs": {
            job: max(world.most_jobs.get(job, 0), planet.jobs.get(job, 0)) for job in RESOURCES
        },
        "units": _units(state, stacks.get(at, [])),
        "guard_limit": None if world.guard_limit else False,
        **{key: value for key, value in optional.items() if value},
    }


def _fleet(state: State, place: Place) -> Table:
    side, at = state.board.fleets[place], state.galaxy.planet_at(place)
    return {
        "side": state.scenario.sides[side].name,
        "where": [
            state.galaxy.name(each) for each in (state.galaxy.ends(place) if at is None else [at])
        ],
        "units": _units(state, state.armies[side].stacks[place]),
    }


def _units(state: State, units: Sequence[Unit]) -> list[Table]:
    """An entry for each set of units that are alike."""
    alike = Counter(Unit(0, each.origin, 0, each.power, each.kit, name=each.name) for each in units)
    entries = []
    for unit, count in alike.items():
        equipment = tuple(each for each in unit.kit if each != "starships")
        entries.append(
            {
                "kind": f"{count} {unit.kind}",
                "name": unit.name,
                "power": unit.power if unit.power < state.ruleset.units.power[unit.rank] else None,
                "equipment": None if equipment == EQUIPMENT[: unit.rank] else equipment,
                "origin": state.galaxy.sectors[unit.origin].name,
            }
        )
    return entries


def _commander(state: State, side: Side, commander: Commander, away: list[Place]) -> Table:
    place = state.armies[side].units[commander.unit or 0].place
    home = _home(state, side, place)
    return {
        "name": commander.name,
        "planet": None if home is None else state.galaxy.name(home),
        "landed": None if home is None else place == home,
        "fleet": away.index(place) + 1 if home is None else None,
        **{key: getattr(commander, key) for key in _COMMANDER_KEYS},
        "headstrong": commander.headstrong or None,
        "gift": msgspec.to_builtins(commander.gift),
    }
