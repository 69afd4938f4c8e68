"""The admiral's search: it simulates each plan through the enemies' replies, and evaluates that."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from math import fsum
from typing import Final, NamedTuple

from nineTox.ai import fronts
from nineTox.ai.captain import build_up, dig_in, strike
from nineTox.ai.evaluation import odds_of, win_chances
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.playbook import Fit
from nineTox.ai.prices import has_fronts
from nineTox.ai.rollout import Rollout, Step, rollout_state
from nineTox.ai.style import Style
from nineTox.rules.model.orders import TurnOrder
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.rules.sections import views

_FINALISTS: Final = 3
_TURNS_JUDGED: Final = 3  # its own, the enemies' replies, and its next
_PLANS_PER_SAMPLE: Final = 16  # finalists get one run with random dice for each so many plans
_SAMPLE_WEIGHT: Final = 0.35  # of those runs together
_FINAL_SCORE_SPREAD: Final = 0.03  # of all score: a simulated final lead of this is odds of e to 1


class Trial(NamedTuple):
    """A style's chance of winning after each simulated turn, and the state after the last."""

    style: Style
    state: State
    chances: tuple[float, ...]

    @property
    def chance(self) -> float:
        """The mean, since the evaluation errs in a different way at each turn."""
        return fsum(self.chances) / len(self.chances)


class Search:
    """Compares ways to take one step of a turn, from a view.

    `usual` is how the searcher takes its other steps. The first of `replies` is how it expects its
    enemies to play, and the others are how else they might.
    """

    def __init__(
        self, view: View, step: Step, usual: Style, replies: Sequence[Style], fit: Fit, seed: int
    ) -> None:
        self._view, self._step, self._fit, self._seed = view, step, fit, seed
        # One fleet can go for the weakest garrison, so a roughly simulated defence misleads.
        hasty = has_fronts(view) or step is strike or usual.theatre is not None
        self._usual = usual._replace(hasty=hasty)
        self._replies = [each._replace(hasty=hasty, theatre=usual.theatre) for each in replies]
        self._start, self._average = rollout_state(view), Rollout(view.ruleset, seed)

    def best(self, styles: Iterable[Style], plans: int, margin: float) -> Style:
        """The best of the first `plans` styles that give different orders.

        All are simulated with average dice. The best few are then followed for a turn more, and
        meet random dice and other replies. The first is the usual, and is given a `margin`.
        """
        played = list(islice(self._distinct(styles), plans))
        if len(played) == 1:
            return played[0][0]
        usual, *others = [self._trial(*each) for each in played]
        better = [each for each in others if each.chance > usual.chance + margin / 2]
        finalists = sorted(better, key=lambda each: -each.chance)[: _FINALISTS - 1]
        if not finalists:
            return usual.style
        samples = 1 + (plans - 1) // _PLANS_PER_SAMPLE
        replies = list(islice(cycle(self._replies[1:] or self._replies), samples))

        def score(trial: Trial) -> float:
            longer = self._one_turn_on(self._average, trial, self._replies[0]).chance
            sampled = fsum([self._sample(trial.style, *each) for each in enumerate(replies)])
            return (
                longer + _SAMPLE_WEIGHT * (sampled / samples - longer) + margin * (trial is usual)
            )

        return max([usual, *finalists], key=score).style

    def chances(self, styles: Iterable[Style]) -> list[float]:
        """The chance of winning after each style, with average dice."""
        found: dict[object, float] = {}
        chances = []
        for style in styles:
            after, orders = self._play(self._average, style)
            if orders not in found:
                found[orders] = self._trial(style, after).chance
            chances.append(found[orders])
        return chances

    def _distinct(self, styles: Iterable[Style]) -> Iterator[tuple[Style, State]]:
        seen = set()
        for style in styles:
            after, orders = self._play(self._average, style)
            if orders not in seen:
                seen.add(orders)
                yield style, after

    def _play(self, rollout: Rollout, style: Style) -> tuple[State, tuple[TurnOrder, ...]]:
        return rollout.play(self._start, self._step, style._replace(hasty=self._usual.hasty))

    def _trial(self, style: Style, after: State) -> Trial:
        return self._play_on(self._average, style, after, self._replies[0])

    def _sample(self, style: Style, number: int, reply: Style) -> float:
        rollout = Rollout(self._view.ruleset, self._seed, (self._view.round, number))
        return self._play_on(rollout, style, self._play(rollout, style)[0], reply).chance

    def _play_on(self, rollout: Rollout, style: Style, state: State, reply: Style) -> Trial:
        """Finish the turn from the state after the step, and simulate the turns that follow."""
        if self._step is strike:
            state, _ = rollout.play(state, dig_in, self._usual)
        state = rollout.end_turn(state)
        trial = Trial(style, state, (value_of(state, self._view.me, self._fit),))
        while len(trial.chances) < _TURNS_JUDGED:
            trial = self._one_turn_on(rollout, trial, reply)
        return trial

    def _one_turn_on(self, rollout: Rollout, trial: Trial, reply: Style) -> Trial:
        """The trial after the searcher's next turn, or after all the turns that come before it."""
        me, state = self._view.me, trial.state
        if state.turn == me and not (state.ending or me in state.out):
            state = play_turn(rollout, state, self._usual)
        else:
            while not (state.ending or me in state.out or state.turn == me):
                state = play_turn(rollout, state, reply)
        return Trial(trial.style, state, (*trial.chances, value_of(state, me, self._fit)))


def play_turn(rollout: Rollout, state: State, style: Style) -> State:
    """Simulate a whole turn. In a theatre, only the sides that have marines there do anything."""
    stacks = state.armies[state.turn].stacks
    if any(stack.marines and style.covers(at) for at, stack in stacks.items()) or not style.theatre:
        state, _ = rollout.play(state, _whole_turn, style)
    return rollout.end_turn(state)


def _whole_turn(turn: Turn, style: Style) -> Plan:
    if style.theatre is None:
        yield from build_up(turn, style)
    if has_fronts(turn.view):
        yield from fronts.fight_and_deploy(turn, style)
    else:
        yield from strike(turn, style)
        yield from dig_in(turn, style)


def value_of(state: State, me: Side, fit: Fit) -> float:
    """A side's chance of winning from a simulated state."""
    if set(state.board.teams.of(me)) <= set(state.out):
        return 0.0
    if state.ending and state.ending.how == "score":
        # The dice will not really fall as they did here, so the margin matters.
        teams, spread = state.board.teams, _FINAL_SCORE_SPREAD * sum(state.ending.scores) + 1
        scores = teams.totals(state.ending.scores)
        best = max(scores[side] for side in state.sides if teams.hostile(me, side))
        odds = odds_of((scores[me] - best) / spread)
        return odds / (1 + odds)
    return win_chances(views.view(state, None), fit)[me]
