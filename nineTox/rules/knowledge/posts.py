"""U7: how much of a planet's guard limit is taken."""

from nineTox.rules.knowledge.order_building import is_guard
from nineTox.rules.model.terms import PlanetId
from nineTox.rules.model.view import View


def trained_guards(view: View, at: PlanetId) -> int:
    least = view.ruleset.units.limited_from
    return sum(unit.rank >= least and is_guard(view, unit) for unit in view.units_at(at))
