"""Blockades and interdictions: what each would cost the enemy, and sending pickets to keep them."""

from collections.abc import Sequence
from typing import Final

from nineTox.ai.chokepoints import worth_cut_off
from nineTox.ai.marine_groups import is_picket, main_fleet_place, send
from nineTox.ai.planner import Plan
from nineTox.ai.prices import Prices
from nineTox.rules.model.army import Unit
from nineTox.rules.model.orders import Blockade
from nineTox.rules.model.terms import INVESTABLE, Place, PlanetId, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.routes import obstacles

_LOST_OUTPUT_SHARE: Final = 0.12  # of a worker's worth, lost in a turn without its output


def siege_worth(prices: Prices, at: PlanetId) -> float:
    """The worth of blockading a planet: its output, factories above all, and marines stranded."""
    view = prices.view
    planet, bars = view.planets[at], view.bars.get(at)
    output = planet.population + sum([planet.jobs.get(job, 0) for job in INVESTABLE]) / 2
    stranded = bars.marine * prices.marine / 3 if bars else 0.0
    hurt = output * prices.worker * _LOST_OUTPUT_SHARE * prices.future + stranded
    return hurt * prices.harm_to(planet.holder) * prices.style.siege


def lay_siege(view: View, pickets: Sequence[Unit], posts: Sequence[Place]) -> Plan:
    """Send pickets to blockade or interdict at `posts`, and land any left over at home.

    A picket is soon destroyed, but not before the enemy's upkeep has gone short.
    """
    galaxy = view.galaxy
    for place, unit in zip(posts, pickets, strict=False):
        yield from send([unit], place)
        if place in galaxy.orbits:
            yield Blockade(place - galaxy.orbits.start)
    homes = view.held_by(view.me)
    in_space = [unit for unit in pickets[len(posts) :] if unit.place not in galaxy.surfaces]
    if homes and in_space:
        yield from send(in_space, max(homes, key=lambda at: view.planets[at].population))


def _best_cut(
    prices: Prices, enemy: Side, main_fleet: Place, worths: dict[Place, float], zone: Place
) -> dict[Place, float]:
    """The lane, or the two, that would part an enemy's fleet from most of its planets."""
    view = prices.view
    galaxy, closed = view.galaxy, view.board.closed_lanes(enemy)
    zones = galaxy.zones(obstacles(view.board, view.me))
    at = galaxy.planet_at(main_fleet)
    exits = () if at is None or prices.style.hasty else galaxy.neighbours[galaxy.orbit(at)][1:]
    cuts: list[tuple[float, tuple[Place, ...]]] = [(0.0, ())]
    for first in [(), *[(lane,) for lane in exits if zones[lane] == zone]]:
        cuts += [
            (worth * prices.style.fleet.interdiction / (1 + len(first)), (*first, lane))
            for lane, worth in worth_cut_off(
                galaxy, main_fleet, worths, closed.union(first)
            ).items()
            if lane in galaxy.lane_places and zones[lane] == zone
        ]
    worth, lanes = max(cuts)
    return dict.fromkeys(lanes, worth)


def siege_posts(prices: Prices, origin: Place) -> list[tuple[float, Place]]:
    """The orbits to blockade and the lanes to interdict, the most hurtful first."""
    view = prices.view
    if view.board.truce or not prices.style.besiegers:
        return []
    galaxy = view.galaxy
    zones = galaxy.zones(obstacles(view.board, view.me))
    post_worths: dict[Place, float] = {}
    for enemy in prices.enemies:
        main_fleet = main_fleet_place(view, enemy)
        if main_fleet is None or not prices.moves_next(enemy):
            continue
        worths = {at: siege_worth(prices, at) for at in view.held_by(enemy)}
        post_worths |= {galaxy.orbit(at): worth for at, worth in worths.items()}
        post_worths |= _best_cut(prices, enemy, main_fleet, worths, zones[origin])
    picket_cost = 2 * prices.marine
    posts = [
        (worth, place)
        for place, worth in post_worths.items()
        if worth > picket_cost
        and zones[place] == zones[origin]
        and place not in view.board.allied_fleets(view.me)
        and place not in prices.capitals_for_allies
        and all(is_picket(unit) for unit in view.units_at(place))
    ]
    return sorted(posts, reverse=True)
