"""Plans for wars without the campaign rules, in which one fleet can be everywhere in a turn."""

from nineTox.ai.one_fleet import attacks, fleet_stations, garrisons, pickets, raids
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import Style


def fight(turn: Turn, style: Style) -> Plan:
    yield from attacks.attack(turn, style)
    yield from raids.raid(turn, style)


def deploy(turn: Turn, style: Style) -> Plan:
    yield from fleet_stations.station_fleets(turn, style)
    if style.theatre is None:
        yield from pickets.post_pickets(turn, style)
        yield from garrisons.garrison(turn, style)
