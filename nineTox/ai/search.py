"""The admiral's search: it simulates each plan through the enemy's reply and a little beyond."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import fsum
from typing import Final

from nineTox.ai.captain import build_up, dig_in, strike
from nineTox.ai.evaluation import evaluate
from nineTox.ai.rollout import Rollout, Step, rollout_state
from nineTox.ai.style import PLAIN, SIEGE, Style
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.rules.sections import views

_OTHER_REPLIES: Final = (
    PLAIN._replace(care=PLAIN.care / 2, commitment_cost=0, pickets_join="always"),  # all out
    SIEGE,
)
_FINALISTS: Final = 3
_PLANS_PER_SAMPLE: Final = 5  # finalists get one run with random dice for each so many plans
_TURNS_JUDGED: Final = 2  # after the reply, since a planet that is taken may be taken back
_MARGIN: Final = 0.035  # by which a plan must beat the usual one, as some look best by luck
_HALF_WIN_EVALUATION: Final = 2.0  # the evaluation that counts as half a win
_POINTS_PER_EVALUATION: Final = 8.0  # the lead in final score that equals an evaluation of 1


def best_style(
    view: View, step: Step, styles: Iterable[Style], plans: int, expected: Style, seed: int
) -> Style:
    """The style in which a step does best, of the first `plans` that give different orders.

    The first of `styles` is the usual one. All are simulated with average dice, against the
    `expected` reply. The finalists then meet the worst of several replies, and random dice.
    """
    start, average = rollout_state(view), Rollout(view.ruleset)
    tried = dict(islice(_distinct(average, start, step, styles), plans))
    usual, *others = tried
    if not others:
        return usual

    def outcome(rollout: Rollout, state: State, reply: Style = expected) -> float:
        if step is strike:
            state, _ = rollout.play(state, dig_in, usual)
        return _play_on(rollout, rollout.end_turn(state), view.me, reply, expected)

    first = {style: outcome(average, state) for style, state in tried.items()}
    rivals = sorted(others, key=lambda style: -first[style])[: _FINALISTS - 1]
    rivals = [style for style in rivals if first[style] > first[usual]]
    if not rivals:
        return usual

    def score(style: Style) -> float:
        replies = [outcome(average, tried[style], reply) for reply in _OTHER_REPLIES]
        results = [first[style], min(first[style], *replies)]
        for sample in range(plans // _PLANS_PER_SAMPLE):
            sampled = Rollout(view.ruleset, (seed, view.round, sample))
            results.append(outcome(sampled, sampled.play(start, step, style)[0]))
        return fsum(results) / len(results) + _MARGIN * (style is usual)

    return max([usual, *rivals], key=score)


def _distinct(
    rollout: Rollout, state: State, step: Step, styles: Iterable[Style]
) -> Iterator[tuple[Style, State]]:
    """Play a step in each style, and yield those that give new orders, each with its state."""
    seen = set()
    for style in styles:
        after, orders = rollout.play(state, step, style)
        if orders not in seen:
            seen.add(orders)
            yield style, after


def _play_on(rollout: Rollout, state: State, me: Side, reply: Style, expected: Style) -> float:
    """Simulate the enemies' replies and the turns after, and score those from -1 to 1."""

    def play_turn(state: State, style: Style) -> State:
        if state.ending or me in state.out:
            return state
        for step in (build_up, strike, dig_in):
            state, _ = rollout.play(state, step, style)
        return rollout.end_turn(state)

    for _ in range(len(state.sides) - len(state.out) - 1):
        state = play_turn(state, reply)
    values = []
    for _ in range(_TURNS_JUDGED):
        state = play_turn(state, PLAIN if state.turn == me else expected)
        values.append(value_of(state, me))
    return fsum(values) / len(values)


def value_of(state: State, me: Side) -> float:
    """Score a state for `me`, from -1 (lost) to 1 (won)."""
    if me in state.out:
        return -1.0
    if state.ending is None:
        lead = evaluate(views.view(state, me))
    elif state.ending.how == "score":
        # The dice will not really fall as they did here, so the margin matters.
        scores = list(state.ending.scores)
        lead = (scores.pop(me) - max(scores)) / _POINTS_PER_EVALUATION
    else:
        return 1.0 if state.ending.winner == me else -1.0
    return lead / (_HALF_WIN_EVALUATION + abs(lead))
