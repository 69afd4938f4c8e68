"""Declaring and lifting blockades, and what they do to a garrison (M5, W4, W5)."""

from nineTox.rules.events.campaign import Starved
from nineTox.rules.events.war import BlockadeDeclared, BlockadeEnded
from nineTox.rules.model.army import power_of
from nineTox.rules.model.board import Board
from nineTox.rules.model.orders import Blockade
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side
from nineTox.rules.sections.garrison import garrison
from nineTox.rules.sections.losses import damage, spread_losses
from nineTox.rules.sections.transaction import Transaction


def blockade(tx: Transaction, order: Blockade) -> None:
    planet, name = tx.planet(order.planet), tx.galaxy.name(order.planet)
    fleet = tx.state.armies[tx.side].stacks.get(tx.galaxy.orbit(order.planet))
    if order.lift:
        if not (fleet and planet.blockaded):
            raise Refusal(f"You keep no blockade of {name}.")
        if all(unit.committed for unit in fleet):
            raise Refusal(f"The whole fleet above {name} is done for the turn, and cannot lift it.")
        tx.emit(BlockadeEnded(order.planet))
        return
    tx.refuse_in_truce("blockade")
    rules, why = tx.rules_of(tx.side).campaign, tx.state.board.why
    if not rules.blockades:
        raise Refusal(f"You cannot blockade{why(tx.side, 'blockades')}.")
    if not tx.state.board.hostile(tx.side, planet.holder):
        raise Refusal(f"{name} is " + ("your own." if planet.holder == tx.side else "your ally's."))
    if planet.holder == NEUTRAL:
        raise Refusal(f"{name} is neutral, and has no supply to cut.")
    if not fleet:
        raise Refusal(f"You have no fleet above {name}.")
    if planet.blockaded:
        raise Refusal(f"{name} is already blockaded.")
    if all(unit.committed for unit in fleet):
        raise Refusal(f"The whole fleet above {name} is done for the turn.")
    if any(unit.raided for unit in fleet):
        raise Refusal("No blockade can be declared where there are raiders.")
    if tx.galaxy.orbit(order.planet) in tx.state.board.tokens:
        least = f"{rules.least_force} power{why(tx.side, 'least_force')}"
        raise Refusal(f"A blockade takes {least}, and this fleet has {fleet.power}.")
    tx.emit(BlockadeDeclared(tx.side, order.planet))


def starvation(board: Board, side: Side, blockaders: int, holder: Side, garrison_power: int) -> int:
    """The power that a holder's garrison loses to each turn of a side's blockade."""
    percent = board.rules_of(side).campaign.siege_percent * board.rules_of(holder).campaign.starves
    return min(garrison_power, blockaders * percent // 100)


def starve_garrisons(tx: Transaction, side: Side) -> None:
    """As a side's turn opens, wear down the garrisons under its blockades (W5)."""
    for place, fleet in tx.state.armies[side].stacks.items():
        state = tx.state
        if state.board.keeps_blockade(side, place):
            planet = tx.galaxy.below(place)
            holder, (guards, marines, _) = state.planets[planet].holder, garrison(state, planet)
            units = guards + marines
            if loss := starvation(state.board, side, fleet.power, holder, power_of(units)):
                tx.emit(Starved(side, planet, loss))
                losses = spread_losses(tx.ruleset, state.armies[holder], units, loss)
                damage(tx, holder, losses, "siege")
