"""Parsing and checking the text of a file, to give a `Scenario` or `Ruleset` for the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import cycle, islice
from tomllib import loads
from typing import Final

import msgspec
from msgspec.structs import asdict, replace

from nineTox.errors import GameError
from nineTox.paths import assets_folder
from nineTox.rules.invariants import broken_invariants, ruleset_faults, scenario_faults
from nineTox.rules.model.board import blockaded
from nineTox.rules.model.galaxy import Galaxy, World
from nineTox.rules.model.ruleset import CommandRules, Ruleset
from nineTox.rules.model.scenario import PlanetSetup, Scenario, SideSetup
from nineTox.rules.model.scoreboard import VICTORIES
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.model.teams import Teams, teams_of
from nineTox.rules.model.terms import (
    INPUTS,
    MAX_POPULATION,
    NEUTRAL,
    RESOURCES,
    Jobs,
    PlanetId,
    Resource,
    Side,
)
from nineTox.rules.sections.flashpoints import frontier, share_each
from nineTox.scenarios.file_schema import PLANET_STATE, PlanetSchema, ScenarioSchema
from nineTox.scenarios.graph import Point
from nineTox.scenarios.layout import lay_out
from nineTox.scenarios.name_resolution import ResolvedNames, team_names, teams_problem
from nineTox.scenarios.perk_files import check_perks, perk_warnings, with_named_perks
from nineTox.scenarios.problems import Vocabulary, quoted
from nineTox.scenarios.schema_reader import read
from nineTox.scenarios.starting_forces import StartingForces
from nineTox.scenarios.toml_document import FileCheck, field_of
from nineTox.scenarios.trigger_files import TriggerReader

# The default jobs. Each product follows its raw input, and the ten supply one elite marine.
ORDINARY_JOBS: Final[tuple[Resource, ...]] = (
    *("metal", "arms", "metal", "machines", "organics", "medicine"),
    *("crystal", "electronics", "metal", "starships"),
)
ROOM_TO_RETOOL: Final = 2
DEFAULT_RULES: Final = "campaign"  # for play; a ruleset file extends classic unless it says
_BASE_NAME_LENGTH: Final = 23  # leaves room in a name for "with house rules"
SHIPPED_RULESETS: Final = ("campaign", "old-campaign", "classic")  # those with the most rules first

Warn = Callable[[str], object]


def parse_ruleset(
    text: str, *, name: str = "House rules", source: str = "The ruleset", warn: Warn | None = None
) -> Ruleset:
    """Parse a ruleset: the one that it `extends`, or `classic`, with the given values changed.

    Raises `FaultyFile` with every problem. `name` is for a text that gives none. `warn` is told
    of anything doubtful that the text does to perks.
    """
    check = FileCheck(text, source)
    if (base := field_of(check.values, "extends", take=True)) is not None:
        base = check.look_up(("extends",), str(base), Vocabulary(SHIPPED_RULESETS), "ruleset")
    return _changed(check, replace(_shipped(base or "classic"), name=name, description=""), warn)


def _changed(check: FileCheck, base: Ruleset, warn: Warn | None, *address: str) -> Ruleset:
    """A ruleset with the changes in a file, or in its table at an address."""
    ruleset = read(check, base, address)
    ruleset = replace(ruleset, command=_with_chances_in_order(ruleset.command, base.command))
    for section, numbers in asdict(ruleset).items():
        for fault in ruleset_faults(replace(base, **{section: numbers})):
            advice = "Change them, or leave them out."
            check.report((*address, section), f"With these numbers, {fault}.", advice)
    check_perks(check, ruleset, address)
    check.raise_if_problems()
    if warn:
        for warning in perk_warnings(ruleset, base, _shipped(DEFAULT_RULES)):
            warn(warning)
    return ruleset


def _with_chances_in_order(rules: CommandRules, base: CommandRules) -> CommandRules:
    """If a file moves one end of a manoeuvre's chances past the other, that goes with it."""
    if rules.most_chance == base.most_chance:
        return replace(rules, most_chance=max(rules.least_chance, rules.most_chance))
    if rules.least_chance == base.least_chance:
        return replace(rules, least_chance=min(rules.least_chance, rules.most_chance))
    return rules


def take_rules_name(check: FileCheck) -> str | None:
    """The name or file of the ruleset that a scenario asks for. Only its changes to that remain."""
    rules = field_of(check.values, "rules")
    name = field_of(rules, "extends", take=True) if isinstance(rules, dict) else rules
    if not isinstance(name, str | None):
        advice = 'Write a ruleset\'s name in "quotes", or a [rules] table.'
        check.stop(("rules",), "This does not fit here.", advice)
    return name


def with_own_rules(check: FileCheck, base: Ruleset, warn: Warn | None = None) -> Ruleset:
    """A ruleset with the changes in a scenario's [rules] table, if it has any."""
    if not isinstance(field_of(check.values, "rules"), dict):
        return base
    named = replace(base, name=f"{base.name[:_BASE_NAME_LENGTH]} with house rules")
    changed = _changed(check, named, warn, "rules")
    return base if changed == named else changed


@cache
def _shipped(name: str) -> Ruleset:
    text = (assets_folder() / "rulesets" / f"{name}.toml").read_text("utf-8")
    return msgspec.convert(loads(text), Ruleset) if name == "classic" else parse_ruleset(text)


def parse_scenario(
    text: str,
    ruleset: Ruleset,
    *,
    name: str = "A war",
    source: str = "The scenario",
    teams: Sequence[str] = (),
    warn: Warn | None = None,
) -> Scenario:
    """Parse a scenario, or raise `FaultyFile` with every problem in it.

    `name` is for a text that gives none. `teams` take the place of any that it gives.
    `warn` is told of anything that was changed to make the scenario fit the ruleset.
    """
    check = FileCheck(text, source)
    field_of(check.values, "rules", take=True)  # `ruleset` has been made from that
    field_of(check.values, "puzzle", take=True)  # which only `solo.puzzles` reads
    schema = read(check, ScenarioSchema(name))
    if not schema.planet:
        advice = 'Start each with the line [[planet]], followed by name = "…".'
        check.stop((), "There are no planets.", advice)
    truce, address = schema.truce, ["truce"]
    if not ruleset.campaign.range and schema.without_range.truce is not None:
        truce, address = schema.without_range.truce, ["without_range", "truce"]
    if truce >= schema.rounds:
        fault = f"A truce of {truce} leaves no war in {schema.rounds} rounds."
        check.report(tuple(address), fault, "Lower truce, or raise rounds.")
    resolved = ResolvedNames(check, schema)
    forces = StartingForces(check, schema, resolved, ruleset)
    doctrines = Vocabulary(ruleset.doctrines)
    setups = [
        _planet_setup(check, planet, holder, doctrines, ruleset)
        for planet, holder in zip(schema.planet, resolved.holders, strict=True)
    ]
    job_limits = list(map(partial(_most_jobs, check, ruleset), schema.planet, setups))
    sectors = resolved.sector_records()
    _check_positions(check, schema.planet)
    count = len(resolved.sides.names)
    if problem := teams_problem(schema.teams, count):
        check.report(("teams",), problem, "Give each side a label, in turn order.")
    for key in ("points", "opening_scores", "leads"):
        if len(getattr(schema, key)) not in (0, count):
            check.report((key,), f"There are {count} sides.", "Give a number for each.")
    if schema.round > schema.rounds:
        check.report(("round",), f"The war has {schema.rounds} rounds.", "Raise rounds.")
    turn = resolved.sides.number(schema.turn, ("turn",)) if schema.turn else 0
    out = [resolved.sides.number(name, ("out",)) for name in schema.out]
    checked = [resolved.sides.number(name, ("checked",)) for name in schema.checked]
    check.raise_if_problems()
    if problem := teams_problem(teams, count):
        raise GameError("Cannot make those teams", problem)
    labels = team_names(teams or schema.teams, count)

    points = lay_out([planet.position for planet in schema.planet], resolved.lanes)
    worlds = tuple(
        World(
            planet.name,
            resolved.sector_of[planet_id],
            *points[planet_id],
            job_limits[planet_id],
            planet.guard_limit and planet_id not in forces.unlimited,
        )
        for planet_id, planet in enumerate(schema.planet)
    )
    sides = tuple(
        SideSetup(
            name,
            tuple(forces.units[side]),
            tuple(forces.commanders[side]),
            labels[side],
            schema.points[side] if schema.points else 0,
            schema.opening_scores[side] if schema.opening_scores else None,
            schema.leads[side] if schema.leads else 0,
            out=side in out,
            checked=side in checked,
            briefings=tuple(forces.briefings[side]),
        )
        for side, name in enumerate(resolved.sides.names)
    )
    galaxy = Galaxy(worlds, sectors, tuple(resolved.lanes))
    allies = teams_of(tuple(labels))
    for planet_id in _first_flashpoints(schema, galaxy, resolved.holders, allies, ruleset):
        setups[planet_id] = replace(setups[planet_id], flashpoint=True)
    scenario = Scenario(
        name=schema.name,
        description=schema.description,
        rounds=schema.rounds,
        truce=truce,
        operations=schema.operations,
        galaxy=galaxy,
        planets=tuple(setups),
        sides=sides,
        neutrals=tuple(forces.units[NEUTRAL]),
        round=schema.round,
        turn=turn or 0,
        flashpoint_pay=schema.flashpoint_pay,
        turned_off=tuple(each for each in VICTORIES if each not in schema.victory),
    )
    rules = ruleset, _shipped("campaign")
    scenario = with_named_perks(check, schema, resolved, scenario, rules)
    scenario = replace(scenario, triggers=TriggerReader(check, schema, resolved, rules).triggers())
    check.raise_if_problems()
    board = opening_state(scenario, ruleset).board
    setups = list(scenario.planets)
    weak = {planet for planet in blockaded(board.planets) if galaxy.orbit(planet) in board.tokens}
    for planet_id in weak:
        setups[planet_id] = replace(setups[planet_id], blockaded=False)
    scenario = replace(scenario, planets=tuple(setups))
    _check_position(check, schema, opening_state(scenario, ruleset))
    if warn:
        for warning in _changes_made(galaxy, ruleset, forces, weak):
            warn(warning)
    return scenario


def _changes_made(
    galaxy: Galaxy, ruleset: Ruleset, forces: StartingForces, weak_blockades: set[PlanetId]
) -> Iterator[str]:
    """A warning for each way in which a scenario was made to fit its ruleset."""

    def names(planets: set[PlanetId]) -> str:
        return ", ".join(galaxy.name(planet) for planet in sorted(planets))

    limit = f"A planet keeps at most {ruleset.units.most_guards} guards under these rules"
    if forces.trimmed:
        yield (
            f"{limit}, and no more than it has people, so some militia are left out on: "
            f'{names(forces.trimmed)}. Write "up to 8 militia" where that is what you want.'
        )
    if forces.unlimited:
        yield (
            f"{limit}, so the limit is lifted where more than that are above militia: "
            f"{names(forces.unlimited)}. Give them fewer, or add guard_limit = false."
        )
    if weak_blockades:
        yield (
            f"A blockade takes a real force of {ruleset.campaign.least_force} power under these "
            f"rules, so there is none of: {names(weak_blockades)}."
        )


def _check_position(check: FileCheck, schema: ScenarioSchema, state: State) -> None:
    """Raise `FaultyFile` for a blockade that cannot be, or anything that no save could hold."""
    board = state.board
    for planet in blockaded(board.planets):
        holder, above = board.planets[planet].holder, board.force_at(board.galaxy.orbit(planet))
        if holder == NEUTRAL or above is None or not board.hostile(above, holder):
            fault = f"{board.galaxy.name(planet)} is blockaded without an enemy fleet."
            advice = "Put one above it, or take out blockaded."
            check.report(schema.planet[planet].at("blockaded"), fault, advice)
    check.raise_if_problems()
    for fault in scenario_faults(state.scenario, state.ruleset) or broken_invariants(state):
        check.report((), f"No war can open so: {fault}.", "Look at out, turn and teams.")
    check.raise_if_problems()


def _planet_setup(
    check: FileCheck, planet: PlanetSchema, holder: Side, doctrines: Vocabulary, ruleset: Ruleset
) -> PlanetSetup:
    people, jobs = planet.population, Counter(planet.jobs)
    if jobs.total() > people:
        fault = f"There are more jobs ({jobs.total()}) than people ({people})."
        advice = f"Take away {jobs.total() - people}, or set population = {jobs.total()}."
        check.report(planet.at("jobs"), fault, advice)
    jobs.update(islice(cycle(ORDINARY_JOBS), max(0, people - jobs.total())))
    if planet.tapped > people:
        fault = f"More are tapped ({planet.tapped}) than live there ({people})."
        check.report(planet.at("tapped"), fault, f"Use at most {people}.")
    if people + planet.drained > MAX_POPULATION:
        fault = f"With the drained, that is more than {MAX_POPULATION} people."
        check.report(planet.at("drained"), fault, f"Use at most {MAX_POPULATION - people}.")
    doctrine = check.look_up(planet.at("doctrine"), planet.doctrine, doctrines, "doctrine")
    staffed = {job: jobs[job] for job in RESOURCES if jobs[job]}
    work = None
    if planet.work and ruleset.works:  # under rules without works, the map plays without them
        work = check.look_up(planet.at("work"), planet.work, Vocabulary(ruleset.works), "work")
    return PlanetSetup(
        holder,
        staffed,
        doctrine or "",
        structure=planet.structure,
        scouted=planet.scouted,
        work=work,
        building=planet.building,
        next_flashpoint=planet.next_flashpoint and ruleset.campaign.flashpoints.planets_each > 0,
        **{key: value for key in PLANET_STATE if (value := getattr(planet, key))},
    )


def _first_flashpoints(
    schema: ScenarioSchema, galaxy: Galaxy, holders: list[Side], teams: Teams, ruleset: Ruleset
) -> set[int]:
    """The planets marked as flashpoints, or else the best joined of each holder's frontier."""
    rules = ruleset.campaign.flashpoints
    marked = {planet_id for planet_id, planet in enumerate(schema.planet) if planet.flashpoint}
    if not rules.planets_each:
        return set()
    if marked or schema.flashpoint_pay is not None:  # a war under way may have none
        return marked
    share = share_each(rules, len(holders), max(holders) + 1)
    frontiers = [frontier(galaxy, holders, teams, side) for side in set(holders)]
    for planets in frontiers:
        planets.sort(key=lambda planet_id: -len(galaxy.neighbours[galaxy.orbit(planet_id)]))
    return {planet_id for planets in frontiers for planet_id in planets[:share]}


def _most_jobs(check: FileCheck, rules: Ruleset, planet: PlanetSchema, setup: PlanetSetup) -> Jobs:
    """The most workers that each of a planet's jobs can hold.

    Unless it is given, each job has a little room to grow, but no shipyard can be founded.
    """
    jobs, given = setup.jobs, planet.most_jobs or {}
    room = {job: min(planet.population, jobs.get(job, 0) + ROOM_TO_RETOOL) for job in RESOURCES}
    if "starships" not in jobs:
        room["starships"] = 0
    if rules.campaign.fixed_mines:
        room |= {raw: jobs.get(raw, 0) for raw in INPUTS.values()}
    for job, most in given.items():
        if most < jobs.get(job, 0):
            fault = f"{jobs[job]} already work in {job}."
            check.report(planet.at("most_jobs", job), fault, f"Use at least {jobs[job]}.")
    return {job: most for job, most in (room | given).items() if most}


def _check_positions(check: FileCheck, planets: tuple[PlanetSchema, ...]) -> None:
    taken: dict[Point, PlanetSchema] = {}
    for planet in planets:
        if planet.position and (first := taken.setdefault(planet.position, planet)) is not planet:
            fault = f"{quoted(first.name)} is there already."
            check.report(planet.at("position"), fault, "Keep planets about 10 apart.")
