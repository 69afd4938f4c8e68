"""Sides that know one trick each. They keep the captain's economy, guards and battle sense."""

from nineTox.ai import economy
from nineTox.ai.captain import Captain, build_up, dig_in, strike
from nineTox.ai.marine_groups import fleets
from nineTox.ai.one_fleet import attacks, fleet_stations, garrisons, pickets
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import PLAIN
from nineTox.rules.model.army import ids_of, power_of
from nineTox.rules.model.orders import Invest, Levy, Retool
from nineTox.rules.model.terms import NEUTRAL, Place
from nineTox.rules.model.view import View
from nineTox.rules.sections.investing import may_invest
from nineTox.rules.sections.routes import attack_targets


class AllRaids(Captain):
    """Raids whatever lies open, every turn, and never attacks."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, PLAIN._replace(most_attacks=0, besiegers=0, ruin=100))


class TokenBlockades(Captain):
    """Sends every picket to blockade or interdict, and raids the planets that this leaves open."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, PLAIN._replace(most_attacks=0, besiegers=100, siege=100))


class GreatFleet(Captain):
    """Keeps every marine in one fleet, and throws it at a capital or at what bars the way."""

    def plan(self, turn: Turn) -> Plan:
        style = PLAIN._replace(pickets_join="always", most_attacks=1, besiegers=0)
        yield from build_up(turn, style)
        before = None
        while turn.view is not before and (target := _way_to_a_capital(turn.view)) is not None:
            before = turn.view
            yield from attacks.attack(turn, style._replace(objective=target))
        yield from fleet_stations.station_fleets(turn, style)
        yield from garrisons.garrison(turn, style)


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
            yield Levy(at, planet.fresh)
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
        for step in (fleet_stations.station_fleets, pickets.post_pickets, garrisons.garrison):
            yield from step(turn, style)


BOTS = {
    "all raids": AllRaids,
    "one great fleet": GreatFleet,
    "turtle": Turtle,
    "militia flood": MilitiaFlood,
    "token blockades": TokenBlockades,
}
