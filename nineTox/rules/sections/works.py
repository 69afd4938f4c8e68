"""Beginning works, and building them turn by turn (W7)."""

from nineTox.rules.events.campaign import Worked
from nineTox.rules.model.board import Board, Site
from nineTox.rules.model.orders import Build
from nineTox.rules.model.ruleset import Ruleset, Work
from nineTox.rules.model.terms import Refusal, Side
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.transaction import Transaction


def free_builders(board: Board, side: Side) -> int:
    """How many more works a side could begin now. One that a blockade has halted does not count."""
    planets = [board.planets[planet_id] for planet_id in board.holdings(side).ids]
    sites = sum([planet.site is not None and not planet.blockaded for planet in planets])
    rules = board.rules_of(side).campaign
    return rules.works_at_once - (0 if rules.instant_works else sites)


def turns_to_build(ruleset: Ruleset, work: Work) -> int:
    return 0 if ruleset.campaign.instant_works else work.turns


def build(tx: Transaction, order: Build) -> None:
    at_once, work = tx.rules_of(tx.side).campaign.works_at_once, tx.ruleset.works.get(order.work)
    why = tx.state.board.why(tx.side, "works_at_once")
    if not (at_once or why) or work is None:
        raise Refusal("The rules of this war have no such work.")
    planet, name = tx.working_planet(order.planet), tx.galaxy.name(order.planet)
    if other := planet.any_work:
        raise Refusal(f"{name} has room for one work, and has its {other.name.lower()}.")
    if planet.blockaded:
        raise Refusal(f"Nothing can be built while {name} is blockaded.")
    if free_builders(tx.state.board, tx.side) <= 0:
        raise Refusal(f"Your builders are busy: you can build {at_once} at a time{why}.")
    if planet.steps_left < work.steps:
        raise Refusal(f"It takes {work.steps} workers, and {name} has too few.")
    take_steps(tx, order.planet, work.steps, "work", tx.side)
    tx.emit(Worked(order.planet, Site(work, turns_to_build(tx.rules_of(tx.side), work))))


def advance_works(tx: Transaction, side: Side) -> None:
    for planet_id in tx.state.board.holdings(side).ids:
        planet = tx.state.planets[planet_id]
        if planet.site and not planet.blockaded:
            tx.emit(Worked(planet_id, Site(planet.site.work, planet.site.turns - 1)))
