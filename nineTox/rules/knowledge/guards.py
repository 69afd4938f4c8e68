"""Which of the viewer's units are guards, and how much room a planet has for more (U2, U7)."""

from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections.guard_limit import NO_LIMIT, guard_limit, trained


def is_guard(view: View, unit: Unit) -> bool:
    """Whether a unit counts as a guard, as a stranded marine does too (U2)."""
    stranded = "starships" in view.supply.lacks.get(unit.id, ())
    return not unit.marine or (stranded and unit.place in view.galaxy.surfaces)


def guard_posts(view: View, at: PlanetId) -> int | None:
    """How many trained guards a planet can keep, or None if it has no limit."""
    limit = guard_limit(view.galaxy.worlds[at], view.planets[at].population)
    return None if limit == NO_LIMIT else limit


def trained_guards(view: View, at: PlanetId) -> int:
    """How many of the viewer's guards on a planet count against its limit."""
    return sum(is_guard(view, unit) for unit in trained(view.ruleset, view.units_at(at)))


def safe_posts(view: View, at: PlanetId) -> int:
    """The room for more trained guards that is left even if every landed marine is stranded."""
    return view.planets[at].population - len(trained(view.ruleset, view.units_at(at)))
