"""Levying guards where the danger is worth their price, and ferrying spare ones to the front."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import fsum
from typing import Final, NamedTuple

from nineTox.ai.one_fleet.garrisons import guards_to_ferry
from nineTox.ai.outlook import Outlook
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import PLAIN, Style
from nineTox.rules.knowledge.planets import safe_posts
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.orders import Ferry, Levy
from nineTox.rules.model.terms import PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections.garrison import is_trained
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.routes import flyable

_FERRY_PRICE: Final = 0.02  # of a point of power, so that guards do not move for nothing
_LEVELS: Final = (4, 8, 14, 22, 32, 44, 60, 80, 110)  # the reinforcements that are weighed
_LEAST_SHIFT: Final = 6  # power
_MOST_IN_HASTE: Final = 2  # planets reinforced, and planets that each is reinforced from

Risk = Callable[[int], float]


class Source(NamedTuple):
    """Guards that could be had from a planet, and the price of each point of their power."""

    price: float
    planet: PlanetId
    power: int
    levied: bool


def garrison(turn: Turn, style: Style) -> Plan:
    """Reinforce the planets in most danger first, and then move idle guards towards the front."""
    outlook = Outlook(turn.view, style)
    view = turn.view
    risks = {at: _risks(outlook, at) for at in view.held_by(view.me)}
    planned = [at for at in risks if style.covers(at)]
    dangers = {at: danger for at in planned if (danger := risks[at](view.power_at(at)))}
    most = _MOST_IN_HASTE if style.hasty else None
    for at in sorted(dangers, key=lambda at: -dangers[at])[:most]:
        yield from _reinforce(turn, outlook, at, risks)
    lanes = outlook.lanes_to_the_fighting
    for at in () if style.hasty else planned:
        guards = _unmoved_guards(turn.view, at)
        if power_of(guards) >= _LEAST_SHIFT and not risks[at](0):
            goal = min(
                _planets_in_reach(turn.view, at),
                key=lambda each: (lanes[each], turn.view.power_at(each)),
            )
            if lanes[goal] < lanes[at]:
                yield Ferry(
                    ids_of(guards_to_ferry(turn.view, guards, goal, power_of(guards))), goal
                )


def _unmoved_guards(view: View, at: PlanetId) -> list[Unit]:
    return [unit for unit in view.units_at(at) if unit.start is None and not unit.marine]


def _risks(outlook: Outlook, at: PlanetId) -> Callable[[int], float]:
    """A planet's danger in the next two turns, for any garrison. A fleet above it lessens that."""
    view = outlook.view
    orbit, weight = view.galaxy.orbit(at), outlook.style.garrison / PLAIN.garrison
    above = power_of(view.units_at(orbit))
    open_now = 1 - outlook.stand(orbit, above).shields if above else 1.0
    far, far_weight = outlook.far_threats.get(at, 0), outlook.weights.far_threat
    far_weight *= 1.0 if at in outlook.frontier else outlook.weights.rear

    @cache
    def risk(defence: int) -> float:
        now, later = outlook.danger(at, defence), outlook.danger(at, defence, far)
        return weight * (open_now * now + far_weight * later)

    return risk


def _planets_in_reach(view: View, at: PlanetId) -> list[PlanetId]:
    """A planet, and then the side's others that the ferry joins it to."""
    joined = [each for each in flyable(view.board, view.me, at) if each in view.galaxy.surfaces]
    return [at, *(each for each in joined if each != at and view.planets[each].holder == view.me)]


def _sources(
    view: View, outlook: Outlook, goal: PlanetId, risks: dict[PlanetId, Risk]
) -> list[Source]:
    """Where guards for a planet could come from, the cheapest first."""
    militia, levy = view.ruleset.units.power[0], outlook.weights.levy
    found = []
    for at in _planets_in_reach(view, goal):
        if at != goal and goal not in flyable(view.board, view.me, at):
            continue
        planet, defence = view.planets[at], view.power_at(at)
        spare, price = power_of(_unmoved_guards(view, at)) * (at != goal), _FERRY_PRICE
        for power in (spare // 3, spare // 3, spare - 2 * (spare // 3)):
            if power:
                loss = risks[at](defence - power) - risks[at](defence)
                defence, price = defence - power, max(price, _FERRY_PRICE + loss / power)
                found.append(Source(price, at, power, levied=False))
        if not planet.idle:
            most = levies_left(view.board, at)
            fresh = max(0, min(most, planet.fresh - outlook.style.reserve))
            price = levy * outlook.tap / militia + _FERRY_PRICE * (at != goal)
            found.append(Source(price, at, fresh * militia, levied=True))
    return sorted(found, key=lambda source: source.price)


def _taken(sources: Sequence[Source], power: int) -> Iterator[Source]:
    """The first of the sources, cut to give this much power in all."""
    for source in sources:
        if amount := min(power, source.power):
            yield source._replace(power=amount)
            power -= amount


def _best_level(sources: Sequence[Source], risk: Risk, defence: int) -> int:
    """The reinforcement whose price and remaining risk come to least."""
    best, least = 0, risk(defence)
    for level in _LEVELS:
        taken = list(_taken(sources, level))
        price, power = (
            fsum([each.price * each.power for each in taken]),
            sum([each.power for each in taken]),
        )
        if price >= least:
            break
        if (cost := price + risk(defence + power)) < least:
            best, least = level, cost
        if power < level:
            break
    return best


def _reinforce(turn: Turn, outlook: Outlook, goal: PlanetId, risks: dict[PlanetId, Risk]) -> Plan:
    """Ferry and levy as many guards for a planet as its danger pays for."""
    view = turn.view
    sources = _sources(view, outlook, goal, risks)
    if is_trained(view.ruleset, 0):
        room = max(0, safe_posts(view, goal)) * view.ruleset.units.power[0]
        sources = list(_taken(sources, room))
    ferried: Counter[PlanetId] = Counter()
    levied: Counter[PlanetId] = Counter()
    for source in _taken(sources, _best_level(sources, risks[goal], view.power_at(goal))):
        (levied if source.levied else ferried)[source.planet] += source.power
    givers = ferried + levied
    for at in sorted(dict(givers.most_common(_MOST_IN_HASTE if outlook.style.hasty else None))):
        guards = guards_to_ferry(turn.view, _unmoved_guards(turn.view, at), goal, ferried[at])
        raised = turn.view.army.raised
        if count := levied[at] // view.ruleset.units.power[0]:
            yield Levy(at, count)
        if at != goal:
            yield Ferry((*ids_of(guards), *range(raised + 1, turn.view.army.raised + 1)), goal)
