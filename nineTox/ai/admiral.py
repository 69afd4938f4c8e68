"""`admiral`: rehearses several ways to play its turn, each against the enemy's best reply.

It searches twice a turn: for the attack, and when the real dice have fallen, for where to stand.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from nineTox.ai import tactics
from nineTox.ai.captain import Captain, build_up, dig_in, strike
from nineTox.ai.forces import fleets
from nineTox.ai.habits import habit_of
from nineTox.ai.offence import options_of
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prospects import prospects
from nineTox.ai.rehearsal import Step, end_turn, rehearse, stage
from nineTox.ai.style import PLAIN, Style
from nineTox.ai.worth import Appraisal
from nineTox.rules.model.orders import Concede
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections import sight

_DECISIVE: Final = 100.0  # the prospects of a war that is won
_FULL_SIZE: Final = 40  # planets: in a larger galaxy, each plan takes more of the budget
_REPLIES: Final = (PLAIN,)
_DEPTH = 0
_MARGIN = 0.0


class Admiral(Captain):
    def __init__(self, seed: int, style: Style, budget: int) -> None:
        super().__init__(seed, style)
        self.budget = budget

    def plan(self, turn: Turn) -> Plan:
        if is_hopeless(turn.view):
            yield Concede()
        yield from build_up(turn, self.style)
        size = max(1.0, len(turn.view.planets) / _FULL_SIZE)
        plans = int(self.budget / (size * size))
        if not turn.view.board.truce:
            attacks = _ways_to_strike(turn.view, self.style)
            yield from strike(turn, self._best(turn.view, strike, attacks, plans - plans // 2))
        stands = _ways_to_stand(self.style)
        yield from dig_in(turn, self._best(turn.view, dig_in, stands, plans // 2))

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        return tactics.pick(view, question, self.style, self.luck_in(view), habit_of(view))

    def _best(self, view: View, step: Step, styles: Iterable[Style], plans: int) -> Style:
        """The style in which a step does best, out of the first few that differ in their orders."""
        if plans < 2 or view.round < view.truce_rounds:
            return self.style
        best, to_beat = self.style, -2 * _DECISIVE
        for style, state in islice(_distinct(stage(view), step, styles), plans):
            if step is strike:
                state, _ = rehearse(state, dig_in, self.style)
            worth = _after_replies(end_turn(state), view.me, to_beat)
            if worth > to_beat:
                best, to_beat = style, worth + _MARGIN * (style is self.style)
        return best


def is_hopeless(view: View) -> bool:
    """Far behind one enemy in score and in marines alike, with nobody else to distract it."""
    appraisal = Appraisal(view, PLAIN)
    enemy, *others = appraisal.enemies
    outscored = 3 * view.scores[view.me] < view.scores[enemy]
    outgunned = 5 * appraisal.marines[view.me] < appraisal.marines[enemy]
    return outscored and outgunned and not others and not view.board.truce


def _distinct(state: State, step: Step, styles: Iterable[Style]) -> Iterator[tuple[Style, State]]:
    seen = set()
    for style in styles:
        after, orders = rehearse(state, step, style)
        if orders not in seen:
            seen.add(orders)
            yield style, after


def _ways_to_strike(view: View, style: Style) -> Iterator[Style]:
    yield style
    yield style._replace(most_attacks=0)
    yield style._replace(nerve=1_000)  # only what is sure
    yield style._replace(care=style.care / 3, nerve=0, pickets_join="always")
    yield style._replace(most_attacks=0, raids=False)
    yield style._replace(pickets_join="never")
    for units in fleets(view, with_pickets=True)[:1]:
        for option in options_of(Appraisal(view, style), units):
            yield style._replace(objective=option.place, pickets_join="always")
            yield style._replace(objective=option.place, pickets_join="never", nerve=1_000)


def _ways_to_stand(style: Style) -> Iterator[Style]:
    yield style
    yield style._replace(stance="landed")
    yield style._replace(stance="afloat")
    yield style._replace(stance="scattered")
    yield style._replace(garrison=0.5, citadel=0.6, spread=False)
    yield style._replace(besiegers=0)
    yield style._replace(reserve=100)
    yield style._replace(garrison=0.5, citadel=0.6)
    yield style._replace(garrison=0.7, spread=False)
    for station in range(1, 12):
        yield style._replace(station=station)


def _after_replies(state: State, me: Side, to_beat: float) -> float:
    """The prospects after the reply that hurts most. One bad enough to rule a plan out will do."""
    worst = _DECISIVE
    for style in _REPLIES:
        worst = min(worst, _judge(_reply(state, me, style), me))
        if worst <= to_beat:
            break
    return worst


def _reply(state: State, me: Side, style: Style) -> State:
    while not state.ending and state.turn != me and me not in state.out:
        state, _ = rehearse(state, strike, style)
        if _DEPTH:
            state, _ = rehearse(state, dig_in, style)
        state = end_turn(state)
    if _DEPTH == 2 and not state.ending and me not in state.out:
        state, _ = rehearse(state, build_up, style)
        state, _ = rehearse(state, strike, style)
        state, _ = rehearse(state, dig_in, style)
        state = end_turn(state)
    return state


def _judge(state: State, me: Side) -> float:
    if me in state.out:
        return -_DECISIVE
    if state.ending is None:
        return prospects(sight.view(state, me))
    if state.ending.how != "score":
        return _DECISIVE
    # The dice will not really fall at their mean, so the margin matters.
    scores = state.ending.scores
    return (scores[me] - max(score for side, score in enumerate(scores) if side != me)) / 10
