"""Small wars that are reported to the service record, as the app reports any that it opens."""

from nineTox.play.host import Host
from nineTox.rules.model.orders import Concede, DeclinePlayOn, EndTurn
from nineTox.solo.record_keeping import enter_war
from tests.kit import CLASSIC, fleet, guard, scenario_of

EVEN = {"Alba orbit": fleet(39), "Brae": [guard(13)] * 3}


def kept(host):
    host.report_to(enter_war)
    return host


def begun(
    *enemies, players=(), ruleset=CLASSIC, seed=None, part_of=None, lanes="Alba-Brae", **setup
):
    scenario = scenario_of(lanes, **{"units": EVEN} | setup)
    players = players or ("human", *(enemies or ["captain"]))
    return kept(Host.start(scenario, ruleset, players, seed, part_of=part_of))


def win_early(host):
    """Each enemy of the first side concedes."""
    while not host.ending:
        host.give(Concede() if host.log.teams.hostile(0, host.decider) else EndTurn())


def won(host):
    with host:
        win_early(host)
        if host.ending.provisional:
            host.give(DeclinePlayOn())
    return host


def lost(host):
    with host:
        host.give(Concede())
    return host
