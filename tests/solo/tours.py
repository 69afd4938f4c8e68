"""Tours whose wars are decided at once, and battles to put on their record."""

from msgspec.structs import replace

from nineTox.play.host import Host
from nineTox.rules.model.battle import Battle, RevealedSide
from nineTox.rules.model.orders import Concede, EndTurn
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.state import opening_state
from nineTox.solo import tour_store
from nineTox.solo.tour import after_war, begin, scenario_of
from nineTox.solo.tour_rules import ruleset


def new_tour(seed=1, faction="heralds", grade=1):
    return begin("test", seed, faction, grade)


def battle(yours, theirs, rival, commander=None, attacker=0):
    shown = [
        RevealedSide(pick, (), 0, (), 0, by) for pick, by in ((yours, commander), (theirs, rival))
    ]
    sides = (attacker, 1 - attacker)
    revealed = tuple(shown[side] for side in sides)
    return Battle(0, 0, "space", 0, 0, sides, (39, 39), 0, revealed_sides=revealed, losses=(5, 9))


def after(tour, winner=0, offer=None, change=lambda state: state, battles=()):
    """The tour after a war that ends as it opened, but for `change` and `battles`."""
    offer = offer or tour.offers[0]
    end = change(opening_state(scenario_of(tour, offer), ruleset()))
    end = replace(end, history=tuple(battles), ending=Ending("objective", winner, (0, 0)))
    return after_war(replace(tour, chosen=offer), end)


def at_last_war(tour):
    while not tour.is_at_last_war:
        tour = after(tour)
    return tour


def started(index=0):
    """Start a war of the stored tour, close it, and return its save."""
    tour = tour_store.catch_up()
    keyboard = tour_store.start_war_of(tour, tour.chosen or tour.offers[index])
    keyboard.close()
    return keyboard.owner.path


def decide(path, won=True):
    with Host.resume(path) as host:
        if won:
            host.give(EndTurn())
        host.give(Concede())
    return path
