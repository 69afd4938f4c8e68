"""Orders for a side's planets: where to build, and one levy or change of job on all of them."""

from nineTox.rules.knowledge.planets import borderlands, free_builders
from nineTox.rules.knowledge.preview import Draft, is_lawful
from nineTox.rules.model.army import Goal
from nineTox.rules.model.orders import Build, Retool, TurnOrder
from nineTox.rules.model.terms import PlanetId, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections.spoils import trade_of


def levies_everywhere(view: View, count: int, goal: Goal | None) -> list[TurnOrder]:
    """A levy of up to so many fresh people on each working planet. Raises `Refusal` if none can."""
    draft = Draft(view)
    for planet in view.held_by(view.me):
        draft.levy(planet, count, goal)
    if not draft.orders:
        raise Refusal("No planet has both somebody rested to levy and room for another guard.")
    return draft.orders


def building_sites(view: View, work: str) -> list[PlanetId]:
    """Where a work could be begun, the best first.

    A work that pays goes where it pays most, and nowhere that it would not. A defence goes to the
    front, and anything else behind it.
    """
    away = view.galaxy.distances(borderlands(view))
    rules = view.ruleset.works[work]
    towards = 1 if rules.percent or rules.fortified or rules.support_percent else -1
    sites = [planet for planet in view.held_by(view.me) if is_lawful(view, Build(planet, work))]
    return sorted(
        [planet for planet in sites if trade_of(view.board, planet, rules) or not rules.pay],
        key=lambda planet: (
            -trade_of(view.board, planet, rules),
            view.planets[planet].fresh < rules.steps,
            towards * away.get(planet, 0),
            planet not in view.scoreboard.flashpoints,
        ),
    )


def can_build(view: View) -> bool:
    """Whether the viewer could begin any work now."""
    held, works = view.held_by(view.me), view.ruleset.works
    empty = [planet for planet in held if not view.planets[planet].any_work]
    orders = (Build(planet, work) for planet in empty for work in works)
    return free_builders(view.board, view.me) > 0 and any(is_lawful(view, it) for it in orders)


def retooling_everywhere(view: View, order: Retool) -> list[Retool]:
    """The same change of job on every planet that can make it."""
    orders = [Retool(planet, order.old, order.new) for planet in view.held_by(view.me)]
    return [each for each in orders if is_lawful(view, each)]
