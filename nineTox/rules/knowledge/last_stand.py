"""Where a last stand can be fought: what the loser can reach, and what the leader must hold."""

from typing import NamedTuple

from msgspec.structs import replace

from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.knowledge.race import LastStand
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.army import ids_of, power_of
from nineTox.rules.model.orders import Attack
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.battle_math import Engagement


class Assault(NamedTuple):
    """An attack on a planet by every marine that can get there."""

    planet: PlanetId
    power: int
    fleet: int  # the enemy's above it, which must be beaten first
    garrison: int


def assaults(view: View, stand: LastStand) -> list[Assault]:
    """The attacks within the viewer's reach that would stop a leader, the least defended first."""
    found = []
    for planet in sorted({*stand.planets, *stand.flashpoints}):
        target = order_building.target_at(view, planet)
        if power := power_of(order_building.able_to_attack(view, target)):
            fleet = view.power_at(target) if target != planet else 0
            garrison = 0 if planet in stand.flashpoints else view.power_at(planet)
            found.append(Assault(planet, power, fleet, garrison))
    return sorted(found, key=lambda each: (each.fleet + each.garrison) / each.power)


def engagements(view: View, assault: Assault) -> list[Engagement]:
    """An assault's battles in order, each with the attackers at full strength."""
    target = order_building.target_at(view, assault.planet)
    units, found = order_building.able_to_attack(view, target), []
    for place, defence in ((target, assault.fleet), (assault.planet, assault.garrison)):
        if defence:
            orders = order_building.attack_orders(view, units, target)
            orders[-1] = Attack(ids_of(units), place)
            seen = view if place == target else _without_fleet(view, target)
            if (after := order_building.preview_orders(seen, orders).after) and after.battle:
                found.append(engagement(after))
    return found


def _without_fleet(view: View, orbit: Place) -> View:
    bars = {place: each for place, each in view.bars.items() if place != orbit}
    return views.view(imagine(replace(view, bars=bars)), view.me)


def dangers(view: View, stand: LastStand) -> list[Assault]:
    """The attacks that an enemy could make next turn to stop the viewer's win, the worst first."""
    mustered, found = threats(view).mustered, []
    for planet in sorted({*stand.planets, *stand.flashpoints}):
        orbit = view.galaxy.orbit(planet)
        if power := max(mustered.get(planet, 0), mustered.get(orbit, 0)):
            fleet = power_of(view.units_at(orbit))
            mine = view.planets[planet].holder == view.me
            if planet in stand.flashpoints or mine:
                garrison = 0 if planet in stand.flashpoints else view.power_at(planet)
                found.append(Assault(planet, power, fleet, garrison))
    return sorted(found, key=lambda each: (each.fleet + each.garrison) / each.power)


def fronts(view: View, stand: LastStand) -> list[Assault]:
    """The viewer's `assaults` or `dangers`, whichever side of the last stand it is on."""
    return assaults(view, stand) if view.is_enemy(stand.leader) else dangers(view, stand)
