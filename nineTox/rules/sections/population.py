"""A planet's people: steps, the jobs that drains take, rebuilding and retooling (G3, E2, W6)."""

from collections import Counter
from typing import Final

from msgspec.structs import replace

from nineTox.rules.events.campaign import Rebuilt, Wrecked
from nineTox.rules.events.war import Retooled, StepCause, Stepped
from nineTox.rules.model.board import Board, Planet
from nineTox.rules.model.orders import Retool
from nineTox.rules.model.terms import Jobs, LostJobs, PlanetId, Refusal, Resource, Side
from nineTox.rules.sections.transaction import Transaction

DRAINED_FIRST: Final[tuple[Resource, ...]] = (
    "electronics",
    "medicine",
    "starships",
    "machines",
    "arms",
    "crystal",
    "organics",
    "metal",
)


def take_steps(
    tx: Transaction, planet: PlanetId, steps: int, cause: StepCause, by: Side | None = None
) -> None:
    """Put steps on a planet (G3). Steps beyond the last of its population are lost."""
    before = tx.state.planets[planet]
    if steps := min(steps, before.steps_left):
        after = after_steps(before, steps)
        stepped = Stepped(planet, cause, steps, after.fresh, after.tapped, by=by)
        if after.drained > before.drained:
            stepped = replace(stepped, jobs=after.jobs, lost_jobs=_lost_jobs(before, after.jobs))
        tx.emit(stepped)
    if cause in ("raid", "strike", "sabotage") and 0 < steps_to_wreck(before) <= steps:
        tx.emit(Wrecked(planet))


def _lost_jobs(planet: Planet, kept: Jobs) -> LostJobs:
    """All the workers that a planet will have lost once it has only those `kept`."""
    jobs, lost = planet.jobs, planet.lost_jobs
    totals = {job: lost.get(job, 0) + jobs.get(job, 0) - kept.get(job, 0) for job in lost | jobs}
    return {job: count for job, count in totals.items() if count}


def steps_to_wreck(planet: Planet) -> int:
    """The steps that would wreck a planet's work if they fell at once, or 0 if none would (W7)."""
    work = planet.any_work
    return min(work.wrecked_by, planet.steps_left) if work else 0


def after_steps(planet: Planet, steps: int) -> Planet:
    """A planet as it would be after so many steps (G3, E2)."""
    taps = min(steps, planet.fresh)
    drains = min(steps, planet.steps_left) - taps
    return replace(
        planet,
        fresh=planet.fresh - taps,
        tapped=planet.tapped + taps - drains,
        drained=planet.drained + drains,
        jobs=_after_drains(planet.jobs, drains) if drains else planet.jobs,
    )


def _after_drains(jobs: Jobs, drains: int) -> Jobs:
    staffed = {job: jobs[job] for job in DRAINED_FIRST if job in jobs}
    for _ in range(drains):
        staffed[max(staffed, key=staffed.__getitem__)] -= 1
    return {job: staffed[job] for job in jobs if staffed[job]}


def levies_left(board: Board, planet_id: PlanetId) -> int:
    """How many more militia a planet can raise in this turn (U3, W6)."""
    planet = board.planets[planet_id]
    most = board.rules_of(planet.holder).campaign.manpower.levies
    return min(planet.fresh, max(0, most - planet.levied)) if most else planet.steps_left


def rebuilding(board: Board, side: Side) -> list[PlanetId]:
    """The planets of a side that would win workers back if its turn opened now (W6)."""
    held = board.holdings(side).ids if board.rules.manpower.rebuilds else []
    planets = [(planet, board.planets[planet]) for planet in held]
    return [
        planet for planet, each in planets if each.drained and not (each.levied or each.blockaded)
    ]


def rebuild(tx: Transaction, planets: list[PlanetId]) -> None:
    """Bring drained workers back on these planets, to the jobs that are most missed (W6)."""
    most = tx.ruleset.campaign.manpower.rebuilds
    for planet_id in planets:
        planet, room = tx.state.planets[planet_id], Counter(tx.galaxy.worlds[planet_id].most_jobs)
        jobs, lost = Counter(planet.jobs), Counter(planet.lost_jobs)
        for _ in range(workers := min(most, planet.drained)):
            vacant = (room - jobs) or lost or Counter(DRAINED_FIRST)  # a referee may overfill it
            job = max(sorted(vacant), key=lambda job: (lost[job], vacant[job]))
            jobs[job] += 1
            lost -= Counter([job])
        tx.emit(Rebuilt(planet_id, workers, dict(jobs), dict(lost)))


def retool(tx: Transaction, order: Retool) -> None:
    planet = tx.working_planet(order.planet)
    world = tx.galaxy.worlds[order.planet]
    old, new = order.old, order.new
    if planet.retooled:
        raise Refusal(f"{world.name} has already retooled in this turn.")
    if old == new:
        raise Refusal("Choose a different job.")
    if not planet.jobs.get(old):
        raise Refusal(f"Nobody on {world.name} makes {old}.")
    most = world.most_jobs.get(new, 0)
    if planet.jobs.get(new, 0) >= most:
        room = f"has room for only {most} in" if most else "cannot make"
        raise Refusal(f"{world.name} {room} {new}.")
    jobs = {**planet.jobs, old: planet.jobs[old] - 1, new: planet.jobs.get(new, 0) + 1}
    tx.emit(Retooled(order.planet, old, new, {job: n for job, n in jobs.items() if n}))
