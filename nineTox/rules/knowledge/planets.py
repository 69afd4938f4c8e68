"""What can be told of the planets: their guards, their cover, and what steps would do."""

from collections import Counter

from msgspec.structs import replace

from nineTox.rules.events.perks import Deed
from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import PlanetId, Side, replaced_at
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_covered
from nineTox.rules.sections.garrison import (
    NO_LIMIT,
    guard_limit,
    limit_on,
    over_limit,
    trained,
    why_limit,
)
from nineTox.rules.sections.population import after_steps, levies_left, steps_to_wreck
from nineTox.rules.sections.sieges import starvation
from nineTox.rules.sections.spoils import income, rising_on, trade_of
from nineTox.rules.sections.victory import is_conquered
from nineTox.rules.sections.works import free_builders, turns_to_build

__all__ = [
    "after_steps",
    "free_builders",
    "has_capital",
    "has_cover",
    "levies_left",
    "rising_on",
    "steps_to_wreck",
    "trade_of",
    "turns_to_build",
    "why_limit",
]


def is_guard(view: View, unit: Unit) -> bool:
    """Whether a unit counts as a guard, as a stranded marine does too (U2)."""
    stranded = "starships" in view.supply.lacks.get(unit.id, ())
    return not unit.marine or (stranded and unit.place in view.galaxy.surfaces)


def guard_posts(view: View, planet: PlanetId) -> int | None:
    """How many trained guards a planet can keep, or None if it has no limit."""
    limit = limit_on(view.board, planet)
    return None if limit == NO_LIMIT else limit


def trained_guards(view: View, planet: PlanetId) -> int:
    """How many of the viewer's guards on a planet count against its limit."""
    return sum(is_guard(view, unit) for unit in trained(view.ruleset, view.units_at(planet)))


def surplus_guards(view: View, planet: PlanetId) -> list[Unit]:
    """The viewer's guards on a planet that are over its limit, and sit out its battles."""
    guards = [unit for unit in view.units_at(planet) if is_guard(view, unit)]
    return over_limit(view.ruleset, view.army, guards, limit_on(view.board, planet))


def loses_its_guards(view: View, planet: PlanetId, steps: int) -> bool:
    """Whether so much damage would leave a planet too few people for half of its guards (U7)."""
    people = after_steps(view.planets[planet], steps).population
    posts = guard_limit(view.ruleset, view.galaxy.worlds[planet], people)
    return posts != NO_LIMIT and posts <= trained_guards(view, planet) / 2 > 0


def safe_posts(view: View, planet: PlanetId) -> int:
    """The room for more trained guards that is left even if every landed marine is stranded."""
    return (guard_posts(view, planet) or view.planets[planet].population) - len(
        trained(view.ruleset, view.units_at(planet))
    )


def has_cover(view: View, planet: PlanetId) -> bool:
    """Whether marines keep raids and strike groups off a planet (R1, K4)."""
    return is_covered(view.board, view.bars, planet)


def starving(view: View, planet: PlanetId) -> int:
    """The power that a planet's garrison would lose in a turn, if the fleet above blockaded it."""
    if (fleet := view.bars.get(view.galaxy.orbit(planet))) is None:
        return 0
    holder = view.planets[planet].holder
    return starvation(view.board, fleet.side, fleet.power, holder, view.power_at(planet))


def as_if_taken(view: View, planet: PlanetId) -> View:
    """The view with a planet in the viewer's hands, unharmed and not yet working."""
    taken = replace(view.planets[planet], holder=view.me, blockaded=False, idle=True)
    planets = replaced_at(view.board.planets, planet, taken)
    return replace(view, board=replace(view.board, planets=planets))


def income_gain(view: View, planet: PlanetId) -> dict[Deed, int]:
    """How each of the viewer's incomes would change if it took a planet unharmed (W7, P2)."""
    gains = Counter(income(as_if_taken(view, planet).board, view.me))
    gains.subtract(income(view.board, view.me))
    return {deed: points for deed, points in gains.items() if points}


def has_capital(view: View, side: Side) -> bool:
    """Whether a side could end its turn and stay in the war (V1)."""
    return not is_conquered(view.board, view.scoreboard, side)


def borderlands(view: View) -> list[PlanetId]:
    """The hostile planets that a lane joins to one of the viewer's."""
    held = set(view.held_by(view.me))
    ends = {end for lane in view.galaxy.lanes if held.intersection(lane) for end in lane}
    return [end for end in sorted(ends) if view.is_enemy(view.planets[end].holder)]
