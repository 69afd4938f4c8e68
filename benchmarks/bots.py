"""Sides that know one trick each. They keep the captain's economy, guards and battle sense."""

from collections.abc import Callable

from nineTox.ai import commanders, economy, fronts, operations
from nineTox.ai.captain import Captain, build_up, dig_in, strike
from nineTox.ai.fronts import guards, works
from nineTox.ai.fronts.assignment import ATTACKS
from nineTox.ai.fronts.posts import Act, Post
from nineTox.ai.marine_groups import fleets, gathered, marines, send
from nineTox.ai.one_fleet import attacks, fleet_stations, garrisons, pickets
from nineTox.ai.outlook import Outlook
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import has_fronts
from nineTox.ai.style import PLAIN
from nineTox.rules.knowledge.order_building import attack_targets as targets_of
from nineTox.rules.knowledge.order_building import (
    destinations,
    furthest_towards,
    ready_marines,
    staging_place,
)
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.orders import Attack, Blockade, Invest, Levy, Raid, Retool
from nineTox.rules.model.terms import EQUIPMENT, NEUTRAL, Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.routes import attack_targets
from nineTox.rules.sections.units import may_invest

_RUSH = 1_000  # points for each step nearer a capital, which is more than any other prize


class AllRaids(Captain):
    """Raids whatever lies open, every turn, and never attacks."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, PLAIN._replace(most_attacks=0, besiegers=0, ruin=100))


class TokenBlockades(Captain):
    """Sends every picket to blockade or interdict, and raids the planets that this leaves open."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, PLAIN._replace(most_attacks=0, besiegers=100, siege=100))


class GreatFleet(Captain):
    """Keeps every marine in one fleet. It goes for the best prize in range, or a capital."""

    def plan(self, turn: Turn) -> Plan:
        style = PLAIN._replace(pickets_join="always", most_attacks=1, besiegers=0)
        yield from build_up(turn, style)
        if has_fronts(turn.view):
            yield from _fight_as_one(turn, marines, to_a_capital=False)
            yield from _hold_the_rest(turn)
            return
        before = None
        while turn.view is not before and (target := _way_to_a_capital(turn.view)) is not None:
            before = turn.view
            yield from attacks.attack(turn, style._replace(objective=target))
        yield from fleet_stations.station_fleets(turn, style)
        yield from garrisons.garrison(turn, style)


class CapitalRush(GreatFleet):
    """Drives one stack of trained marines at the nearest enemy capital, through anything."""

    def plan(self, turn: Turn) -> Plan:
        if not has_fronts(turn.view):
            yield from super().plan(turn)
            return
        yield from build_up(turn, PLAIN)
        yield from _fight_as_one(turn, _elites, to_a_capital=True)
        yield from _hold_the_rest(turn)


def _elites(view: View) -> list[Unit]:
    return [unit for unit in marines(view) if unit.rank == len(EQUIPMENT)]


def _fight_as_one(turn: Turn, chosen: Callable[[View], list[Unit]], to_a_capital: bool) -> Plan:
    """Take the chosen marines to one post, and attack there, for as long as they can go on."""
    before = None
    while turn.view is not before:
        before = view = turn.view
        outlook, units = Outlook(view, PLAIN), ready_marines(view, chosen(view), to_fight=True)
        offers = [_offer(outlook, units, at, to_a_capital) for at in view.galaxy.surfaces]
        if not any(offers):
            return
        _, at, able, act = max(filter(None, offers), key=lambda offer: offer[0])
        orbit = view.galaxy.orbit(at)
        if act not in ATTACKS:
            for unit in units:
                if (place := furthest_towards(view, [unit], orbit)) is not None:
                    yield from send([unit], place)
            if act == "blockade":
                yield Blockade(at)
            elif not to_a_capital and (there := turn.view.units_at(orbit)):
                yield Raid(ids_of(there))
            return
        target = at if act == "invade" else orbit
        yield from send(able, staging_place(view, able, target))
        force = [turn.view.army.units[unit] for unit in gathered(turn.view, able)]
        yield from commanders.join(turn, force)
        yield Attack(ids_of(force), target)
        if turn.view.history is view.history and turn.view.planets is view.planets:
            return


def _offer(
    outlook: Outlook, units: list[Unit], at: PlanetId, to_a_capital: bool
) -> tuple[float, PlanetId, list[Unit], Act] | None:
    """What the units that can get to a planet would do there, and how much the bot likes that."""
    view, orbit = outlook.view, outlook.view.galaxy.orbit(at)
    able = [
        unit
        for unit in units
        if orbit in destinations(view, [unit]) or orbit in targets_of(view, [unit])
    ]
    if 2 * power_of(able) <= power_of(units):
        return None
    worth, act = Post(outlook, orbit).best_task(power_of(able), not view.board.truce)
    if act == "attack" and worth <= 0:
        return None
    if to_a_capital:
        goals = [each for each in view.galaxy.capitals if view.planets[each].holder in view.enemies]
        worth -= _RUSH * view.galaxy.distances(goals).get(at, 0)
    return worth, at, able, act


def _hold_the_rest(turn: Turn) -> Plan:
    yield from economy.equip(turn, PLAIN)
    yield from works.build(turn, PLAIN)
    yield from guards.garrison(turn, PLAIN)
    yield from operations.spend_the_rest(turn, PLAIN)


def _way_to_a_capital(view: View) -> Place | None:
    for units in fleets(view, with_pickets=True)[:1]:
        targets = attack_targets(view.board, view.me, units[0].place)
        held = {place: view.bars[place].power if place in view.bars else 0 for place in targets}
        weaker = [place for place in targets if held[place] < power_of(units)]
        capitals = [
            at for at in weaker if at in view.galaxy.capitals and view.planets[at].holder != NEUTRAL
        ]
        in_the_way = [place for place in weaker if place not in view.galaxy.surfaces]
        return min(capitals or in_the_way, key=held.__getitem__, default=None)
    return None


class Turtle(Captain):
    """Sits behind all the guards that it can raise, and comes out only for the last two rounds."""

    def plan(self, turn: Turn) -> Plan:
        view, style = turn.view, PLAIN._replace(garrison=2, vital_garrison=2, besiegers=0)
        yield from build_up(turn, style)
        homeless = all(view.planets[at].holder != view.me for at in view.galaxy.capitals)
        if homeless or view.round >= view.last_round - 1:
            yield from strike(turn, style)
        yield from dig_in(turn, style)


class MilitiaFlood(Captain):
    """Levies every fresh hand, makes nothing but ships, and fights with all that can fly."""

    def plan(self, turn: Turn) -> Plan:
        style = PLAIN._replace(pickets_join="always")
        for at in turn.view.held_by(turn.view.me):
            planet = turn.view.planets[at]
            yield Levy(at, min(planet.fresh, levies_left(turn.view.board, at)))
            for old in [job for job in planet.jobs if job not in ("starships", "metal")]:
                yield Retool(at, old, "starships")
                if not turn.view.supply.region_at(at).left["metal"]:
                    yield Retool(at, old, "metal")
        for at in turn.view.held_by(turn.view.me):
            view = turn.view
            guards = [
                u for u in view.units_at(at) if not u.marine and may_invest(view.board, view.me, u)
            ]
            ships = view.supply.region_at(at).spare("starships")
            yield Invest(ids_of(guards[:ships]), "starships")
        yield from economy.serve_marines_first(turn)
        yield from strike(turn, style)
        if has_fronts(turn.view):
            yield from fronts.deploy(turn, style)
            return
        for step in (fleet_stations.station_fleets, pickets.post_pickets, garrisons.garrison):
            yield from step(turn, style)


BOTS = {
    "all raids": AllRaids,
    "one great fleet": GreatFleet,
    "capital rush": CapitalRush,
    "turtle": Turtle,
    "militia flood": MilitiaFlood,
    "token blockades": TokenBlockades,
}
