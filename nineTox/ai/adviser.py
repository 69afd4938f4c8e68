"""What the admiral would do next, given any side's view."""

from typing import Final

from nineTox.ai.admiral import Admiral
from nineTox.ai.levels import BUDGET
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.rollout import Rollout, rollout_state
from nineTox.ai.style import PLAIN, Style
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Attack, Concede, Council, EndTurn, Operate, Order, Raid
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import views

ROLLED: Final = (Attack, Raid, Operate, Council)  # what follows these depends on the dice


def next_orders(view: View, seed: int) -> tuple[Order, ...]:
    """The admiral's answer to the open question, or its orders to the next roll or the turn's end.

    It never advises conceding.
    """
    admiral = Admiral(seed, PLAIN, BUDGET)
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
    admiral, fought = (
        Admiral(seed, PLAIN._replace(operations=False), BUDGET),
        list[tuple[View, Attack | Raid]](),
    )

    def step(turn: Turn, _: Style) -> Plan:
        for order in admiral.plan(turn):
            if isinstance(order, Attack | Raid):
                before = turn.view
                yield order
                if turn.view is not before:
                    fought.append((before, order))
            elif not isinstance(order, Concede):
                yield order

    after, _ = Rollout(view.ruleset, seed).play(rollout_state(view), step, PLAIN)
    return fought, views.view(after, view.me)
