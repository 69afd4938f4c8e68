"""What the admiral would do next, given any side's view."""

from typing import Final

from nineTox.ai.admiral import Admiral
from nineTox.ai.levels import BUDGET
from nineTox.ai.planner import Turn
from nineTox.ai.style import PLAIN
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Attack, Concede, Council, Operate, Order, Raid
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import View

ROLLED: Final = (Attack, Raid, Operate, Council)  # what follows these depends on the dice


def next_orders(view: View, seed: int, *, agents: bool = True) -> tuple[Order, ...]:
    """The admiral's answer to the open question, or its orders as far as the next roll.

    If the last is no roll, it would then end its turn. It never advises conceding.
    """
    admiral = Admiral(seed, PLAIN._replace(operations=agents), BUDGET)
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
            break
    return tuple(orders)
