from random import Random

from nineTox.ai.lawful import is_lawful
from nineTox.rules.engine import decide
from nineTox.rules.model.orders import Ferry, Levy, Move, TurnOrder
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from tests.ai.play import moves
from tests.kit import CLASSIC, War, guard, marine
from tests.rules.chaos import melee


def accepted(state, order):
    try:
        decide(state, order, SeededDice(0))
    except Refusal:
        return False
    return True


def test_an_order_from_a_moment_ago_is_lawful_just_when_the_engine_takes_it():
    """A plan may be overtaken by events, and its orders must then be passed over."""
    chance, verdicts = Random(1), []
    for seed in range(3):
        earlier = {side: [] for side in range(4)}
        for state, order in moves(opening_state(melee(), CLASSIC), ["random", "captain"] * 2, seed):
            if order and not state.question:
                earlier[state.turn].append(order)
                old = chance.choice(earlier[state.turn][-40:])
                assert isinstance(old, TurnOrder)
                verdicts.append(accepted(state, old))
                # It will not replace a briefing, though a commander on site could.
                if type(old).__name__ != "Council" or not verdicts[-1]:
                    assert is_lawful(view(state, state.turn), old) == verdicts[-1], old
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


def test_u7_the_guard_limit_is_foreseen():
    war = War(
        "Alba-Brae-Cull-Dun",
        units={"Alba": [guard(5), guard(2), marine(5)], "Brae": [guard(5)] * 10},
        tapped={"Brae": 10},
    )
    brae = war.place("Brae")
    orders = [Ferry((1,), brae), Levy(brae), Ferry((2,), brae), Move((3,), brae)]
    assert [is_lawful(war.view(), order) for order in orders] == [False, False, True, True]
    assert [accepted(war.state, order) for order in orders] == [False, False, True, True]
