"""Playing AI sides on the bare engine."""

from functools import cache

from nineTox.ai import make_player
from nineTox.rules.engine import decide
from nineTox.rules.model.orders import Concede, EndTurn
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios import generate, load_ruleset, load_scenario, parse_scenario

LEVELS = ("random", "recruit", "captain", "admiral:4")


@cache
def opening(name, rules="classic"):
    """`name` is a shipped scenario's, or the planets, sides and seed of a generated one."""
    ruleset = load_ruleset(rules)
    if isinstance(name, str):
        return opening_state(load_scenario(name, ruleset), ruleset)
    return opening_state(parse_scenario(generate(*name), ruleset), ruleset)


def moves(state, players, seed=1):
    """Each state with the order given in it, and last the final state with `None`.

    A refusal is raised.
    """
    players = [make_player(each, seed) if isinstance(each, str) else each for each in players]
    while not state.ending:
        order = players[state.decider].choose(view(state, state.decider))
        yield state, order
        state = decide(state, order, SeededDice(seed))[1]
    yield state, None


def final(state, players, seed=1):
    return list(moves(state, players, seed))[-1][0]


def turn_of(war, spec, seed=1):
    """Play one turn of a `kit.War` with real dice, the enemy answering as a captain would."""
    side, given = war.state.turn, []
    players = [spec if each == side else "captain" for each in war.state.sides]
    for state, order in moves(war.state, players, seed):
        war.state = state
        if state.decider == side:
            given.append(order)
            if isinstance(order, EndTurn | Concede):
                return given
    return given


def of_kind(orders, kind):
    return [order for order in orders if isinstance(order, kind)]
