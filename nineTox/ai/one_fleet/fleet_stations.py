"""Where the fleet ends its turn: at a chokepoint, over an enemy planet, or safe on the ground."""

from collections.abc import Sequence
from typing import Final

from nineTox.ai.chokepoints import worth_cut_off
from nineTox.ai.marine_groups import fleets, main_fleet_place, send
from nineTox.ai.one_fleet.sieges import siege_worth
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.style import Style
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.orders import Blockade
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.sections.routes import obstacles

_MAX_FLEETS: Final = 4


def station_fleets(turn: Turn, style: Style) -> Plan:
    """Send each fleet to its best place for the enemy's turn, and blockade from it if lawful."""
    for units in fleets(turn.view, with_raiders=True)[:_MAX_FLEETS]:
        prices = Prices(turn.view, style)
        place = _best_station(prices, units)
        if place is None:
            continue
        view = prices.view
        yield from send(units, place)
        at = place - view.galaxy.orbits.start
        if place in view.galaxy.orbits and view.planets[at].holder in prices.enemies:
            yield Blockade(at)


def _best_station(prices: Prices, units: Sequence[Unit]) -> Place | None:
    """The best place for a fleet to end the turn in, or a lesser one if `style.station` says so."""
    view, style, power = prices.view, prices.style, power_of(units)
    galaxy, origin = view.galaxy, units[0].place
    zones = galaxy.zones(obstacles(view.board, view.me))
    near = [at for at in galaxy.surfaces if zones[at] == zones[origin]]
    raided = any(unit.raided for unit in units)
    shielded = _shielding_worths(prices, power)
    risk = prices.exposure(power, "opportunistic" if raided else None)
    siege_risk = prices.exposure(power, "aggressive")
    scores: dict[Place, float] = {}
    for at in near:
        orbit, planet = galaxy.orbit(at), view.planets[at]
        if planet.holder == view.me:
            tiebreak = prices.planet(at) / 100
            scores[orbit] = shielded.get(orbit, 0.0) - risk + tiebreak
            if not raided and style.stance != "afloat":
                scores[at] = _landing_worth(prices, at, units) + tiebreak
                scores[at] += 1_000 * (style.stance == "landed")
        elif planet.holder in prices.enemies and not raided:
            scores[orbit] = shielded.get(orbit, 0.0) - siege_risk + siege_worth(prices, at)
        elif not view.board.keeps_blockade(view.me, orbit):
            scores[orbit] = shielded.get(orbit, 0.0) - risk - 1
    allied = view.board.allied_fleets(view.me) | prices.capitals_for_allies
    free = [place for place in scores if place not in allied]
    ranked = sorted(free, key=lambda place: -scores[place])[: style.station + 1]
    return ranked[-1] if ranked else None


def _shielding_worths(prices: Prices, power: int) -> dict[Place, float]:
    """What a fleet in each orbit would save, by standing between enemies and the side's planets."""
    view = prices.view
    held = [at for side in view.teams.of(view.me) for at in view.held_by(side)]
    worths = {at: prices.planet(at) * prices.style.fleet.shield for at in held}
    for at in worths:
        if prices.is_vital(at) and not all(prices.capitals[e] for e in prices.enemies):
            worths[at] *= 5
    saved: dict[Place, float] = {}
    for enemy in prices.enemies:
        threat, origin = prices.marines[enemy], main_fleet_place(view, enemy)
        if origin is None or not prices.moves_next(enemy):
            continue
        holds = 1 - prices.forecast("space", threat, power).means.won
        weight = holds * min(1.0, threat / max(1, power)) / len(prices.enemies)
        for place, worth in worth_cut_off(view.galaxy, origin, worths).items():
            saved[place] = saved.get(place, 0.0) + weight * worth
    return saved


def _landing_worth(prices: Prices, at: PlanetId, units: Sequence[Unit]) -> float:
    """The worth of landing a fleet on a planet.

    It has the guards beside it there, but a blockade may keep it on the ground.
    """
    view, weights = prices.view, prices.style.fleet
    jobs = view.planets[at].jobs
    own_ships = min(jobs.get("starships", 0), jobs.get("metal", 0), len(units))
    risk = weights.landing * (2 - own_ships / len(units))
    return prices.planet(at) * weights.shelter - power_of(units) * prices.marine * risk
