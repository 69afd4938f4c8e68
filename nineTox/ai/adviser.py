"""What the admiral would do next, given any side's view."""

from typing import Final

from nineTox.ai.planner import Turn
from nineTox.ai.player import BUDGET
from nineTox.ai.rehearsal import rehearse
from nineTox.ai.skills import make_strategist
from nineTox.ai.strategist import Strategist
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Attack, Concede, Council, EndTurn, Operate, Order, Raid
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import View

ROLLED: Final = (Attack, Raid, Operate, Council)  # what follows these depends on the dice


def next_orders(view: View, seed: int) -> tuple[Order, ...]:
    """The admiral's answer to the open question, or its orders to the next roll or the turn's end.

    It never advises conceding.
    """
    admiral = _admiral(seed)
    if view.question:
        return (admiral.answer(view, view.question),)
    turn, orders = Turn(view, seed), list[Order]()
    for order in admiral.plan(turn):
        if isinstance(order, Concede):
            continue
        try:
            turn.view = preview(turn.view, order).after or turn.view
        except Refusal:
            continue
        orders.append(order)
        if isinstance(order, ROLLED):
            return tuple(orders)
    return (*orders, EndTurn())


def imagined_turn(view: View, seed: int) -> tuple[list[tuple[View, Attack | Raid]], View]:
    """The admiral's turn with average dice and no agents: its attacks and raids, and the result.

    Each comes with the view in which it is ordered.
    """
    return rehearse(view, seed, _admiral(seed).plan)


def _admiral(seed: int) -> Strategist:
    """One whose attacks are sound by their power alone, with no staff and no reading."""
    admiral = make_strategist("admiral", seed, BUDGET)
    admiral.weights = admiral.weights._replace(attack=1.0, staff=0.0, reading=0.0)
    return admiral
