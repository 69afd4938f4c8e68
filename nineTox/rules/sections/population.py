"""Steps on a planet's population, the jobs that drains take, and retooling (G3, E2)."""

from collections import Counter
from typing import Final

from msgspec.structs import replace

from nineTox.rules.events.war import Retooled, StepCause, Stepped
from nineTox.rules.model.board import Planet
from nineTox.rules.model.orders import Retool
from nineTox.rules.model.terms import Jobs, PlanetId, Refusal, Resource, Side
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
    tx: Transaction, at: PlanetId, steps: int, cause: StepCause, by: Side | None = None
) -> None:
    """Put steps on a planet (G3). Steps beyond the last of its population are lost."""
    before = tx.state.planets[at]
    if steps := min(steps, before.steps_left):
        after = after_steps(before, steps)
        stepped = Stepped(at, cause, steps, after.fresh, after.tapped, by=by)
        if after.drained > before.drained:
            lost = Counter(before.lost_jobs) + (Counter(before.jobs) - Counter(after.jobs))
            stepped = replace(stepped, jobs=after.jobs, lost_jobs=dict(lost))
        tx.emit(stepped)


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
