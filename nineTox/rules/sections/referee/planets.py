"""The referee's edits of a planet: its holder, its people, its structure and its work (X2)."""

from collections import Counter

from msgspec.structs import replace

from nineTox.rules.events.referee import PlanetSet, SurveysLapsed
from nineTox.rules.events.war import BlockadeEnded
from nineTox.rules.model.army import NO_UNITS
from nineTox.rules.model.board import Planet
from nineTox.rules.model.referee import DrainJob, Harm, SetHolder, SetPeople, SetStructure, SetWork
from nineTox.rules.model.terms import MAX_POPULATION, NEUTRAL, RESOURCES, PlanetId, Refusal
from nineTox.rules.sections.losses import destroy
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.referee.deeds import Deed, side_name
from nineTox.rules.sections.sealing_and_reveal import survey
from nineTox.rules.sections.transaction import Transaction


def _set(tx: Transaction, planet_id: PlanetId, planet: Planet) -> None:
    tx.emit(PlanetSet(planet_id, planet, tx.state.scenario.planets[planet_id]))


def set_holder(tx: Transaction, edit: SetHolder) -> Deed:
    planet_id, planet = edit.planet, tx.planet(edit.planet)
    name, above = side_name(tx, edit.holder, or_neutral=True), tx.galaxy.orbit(planet_id)
    if edit.holder != planet.holder:
        destroy(
            tx,
            planet.holder,
            tx.state.armies[planet.holder].stacks.get(planet_id, NO_UNITS),
            "referee",
        )
        board = tx.state.board
        if planet.blockaded and (
            edit.holder == NEUTRAL or not board.hostile(edit.holder, board.fleets[above])
        ):
            tx.emit(BlockadeEnded(planet_id))
        _set(
            tx,
            planet_id,
            replace(tx.state.planets[planet_id], holder=edit.holder, idle=False, sheltered=False),
        )
        if edit.holder != NEUTRAL:
            survey(tx, edit.holder, planet_id)
    key = tx.state.variety.prizes.get(planet_id)
    prize = f", with the prize {tx.ruleset.perks[key].name}" if key else ""
    return Deed(f"{tx.galaxy.name(planet_id)} passed to {name}{prize}.", planet_id)


def set_people(tx: Transaction, edit: SetPeople) -> Deed:
    """Those who go are drained. Those who come are first the drained, and then newcomers."""
    planet_id, planet, setup = (
        edit.planet,
        tx.planet(edit.planet),
        tx.state.scenario.planets[edit.planet],
    )
    jobs = {job: edit.jobs[job] for job in RESOURCES if edit.jobs.get(job)}
    people, in_all = sum(jobs.values()), planet.population + planet.drained
    if people > MAX_POPULATION:
        raise Refusal(f"A planet has at most {MAX_POPULATION} people.")
    if edit.tapped > people:
        raise Refusal(f"Only {people} would live there, so no more can be tired.")
    if people > in_all:
        setup = replace(setup, jobs=jobs, drained=0)
    changed = replace(
        planet,
        jobs=jobs,
        fresh=people - edit.tapped,
        tapped=edit.tapped,
        drained=max(0, in_all - people),
    )
    tx.emit(PlanetSet(planet_id, changed, setup))
    staff = ", ".join(f"{count} {job}" for job, count in jobs.items()) or "no jobs"
    return Deed(
        f"{tx.galaxy.name(planet_id)} now has {people} people, {edit.tapped} tired: {staff}.",
        planet_id,
    )


def set_structure(tx: Transaction, edit: SetStructure) -> Deed:
    planet_id, planet, structure = edit.planet, tx.planet(edit.planet), edit.structure
    old = tx.state.scenario.planets[planet_id].structure
    tx.emit(
        PlanetSet(
            planet_id, planet, replace(tx.state.scenario.planets[planet_id], structure=structure)
        )
    )
    if structure != old:
        enemies = [side for side in tx.state.sides if tx.state.board.hostile(side, planet.holder)]
        tx.emit(SurveysLapsed(planet_id, tuple(enemies)))
    has = (
        f"now has {structure.name}, {structure.percent:+d}%" if structure else "lost its structure"
    )
    return Deed(f"{tx.galaxy.name(planet_id)} {has}.", planet_id)


def set_work(tx: Transaction, edit: SetWork) -> Deed:
    planet_id, planet = edit.planet, tx.planet(edit.planet)
    work = tx.ruleset.works.get(edit.work or "")
    if edit.work and work is None:
        raise Refusal("The rules of this war have no such work.")
    _set(tx, planet_id, replace(planet, work=work, site=None))
    lost = planet.any_work.name.lower() if planet.any_work else "work"
    has = f"now has a {work.name.lower()}" if work else f"lost its {lost}"
    return Deed(f"{tx.galaxy.name(planet_id)} {has}.", planet_id)


def harm(tx: Transaction, edit: Harm) -> Deed:
    """It counts as sabotage, so that a private act looks like any other agent's work."""
    steps = min(edit.steps, tx.planet(edit.planet).steps_left)
    take_steps(tx, edit.planet, steps, "sabotage")
    return Deed(f"{tx.galaxy.name(edit.planet)} took {steps} damage.", edit.planet)


def drain_job(tx: Transaction, edit: DrainJob) -> Deed:
    planet_id, planet = edit.planet, tx.planet(edit.planet)
    name, worker = tx.galaxy.name(planet_id), Counter([edit.job])
    if not planet.jobs.get(edit.job):
        raise Refusal(f"Nobody on {name} makes {edit.job}.")
    changed = replace(
        planet,
        jobs=dict(Counter(planet.jobs) - worker),
        lost_jobs=dict(Counter(planet.lost_jobs) + worker),
        fresh=planet.fresh - (not planet.tapped),
        tapped=max(0, planet.tapped - 1),
        drained=planet.drained + 1,
    )
    _set(tx, planet_id, changed)
    return Deed(f"{name} lost a worker in {edit.job}.", planet_id)
