"""What the dice, the picks, perks and the referee did to each side's figure in a review.

That is its chance of winning, or its share of all power in a war whose chances cannot be judged.

Each battle, raid and assassination is played again many times from the moment before its roll: with
the same picks, and with the sound mix of the exact odds. The real result is set against these.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from statistics import fmean
from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from nineTox.ai.chances import win_chances
from nineTox.chronicle.records import Entry
from nineTox.chronicle.war_log import WarLog
from nineTox.odds.matchups import MAX_POWER, solve
from nineTox.odds.pools import hit_chances
from nineTox.odds.viewer import ViewerOdds
from nineTox.rules.engine import decide
from nineTox.rules.events.combat import RaidRolled, Revealed
from nineTox.rules.events.covert import Operated
from nineTox.rules.events.perks import Earned, Upgraded
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.orders import Act, Order, Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import STRATEGIES, Faces, Pair, Refusal, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import SeededDice, typed_faces
from nineTox.rules.sections.views import view

Cause = Literal["orders", "picks", "dice", "referee", "perks"]

_SAMPLES: Final = 24
# Irrational steps, whose multiples fill the range evenly. That halves the error of so few samples.
_STRIDES: Final = (0.618034, 0.414214, 0.732051, 0.236068)
_SAME_POWER: Final = 0.05  # mean losses that differ by less look the same on the battle screen


class Effect(NamedTuple):
    """What one cause added to each side's figure, between two points."""

    cause: Cause
    since: int
    until: int
    changes: Sequence[float]


class _SpreadDice(SeededDice):
    """One sample's dice. Over all the samples, each roll covers its range of luck evenly."""

    def __init__(self, ruleset: Ruleset, sample: int) -> None:
        super().__init__(sample)
        self._ruleset, self._sample = ruleset, sample

    def pool(self, roll: int, dice: int) -> Faces:
        luck = (0.5 + self._sample * _STRIDES[roll % len(_STRIDES)]) % 1
        least, chances = hit_chances(self._ruleset, dice)
        return typed_faces(least + bisect(list(accumulate(chances)), luck))


def has_chances(state: State) -> bool:
    """Whether `win_chances` is true of a war. It goes by the score, and knows no objective."""
    is_scored = "score" not in state.scoreboard.turned_off
    return is_scored and not any(each.result for each in state.triggers)


def figures_in(state: State) -> list[float]:
    """Each side's chance of winning, or else its share of all power. Allies have one figure."""
    public = view(state, None)
    if has_chances(state):
        return win_chances(public)
    bars, teams = public.bars.values(), public.teams
    power = [sum(each.power for each in bars if each.side == side) for side in teams.sides]
    return [each / max(1, sum(power)) for each in teams.totals(power)]


def difference(after: Sequence[float], *others: Sequence[float]) -> list[float]:
    """Each side's figure, less its figures in the others."""
    return [first - sum(rest) for first, *rest in zip(after, *others, strict=True)]


def effects(log: WarLog, since: int, until: int) -> Iterator[Effect]:
    """The effects of the referee's acts, perks, the dice and the picks, between two points."""
    steps = dict(enumerate(log.walk(since, until), since))
    acts = [
        Effect("referee", point, point + 1, difference(figures_in(after), figures_in(before)))
        for point, (before, entry, after) in steps.items()
        if isinstance(entry.order, Act)
    ]
    yield from acts
    for point, (before, entry, after) in steps.items():
        if entry.has(Earned, Upgraded):
            changes = difference(
                figures_in(after), figures_in(_without_perks(before, entry, after))
            )
            yield Effect("perks", point, point + 1, changes)
    quiet = [at + 1 for at, (*_, after) in steps.items() if not (after.questions or after.awaited)]
    end = since
    for point, (before, entry, _) in steps.items():
        if point < end or not _rolls(entry):  # a raid's roll is played again with its battle
            continue
        if not (end := next((each for each in quiet if each > point), 0)):
            return
        order = before.awaited.order if before.awaited else entry.order
        before = replace(before, referee=None, awaited=None)  # the game rolls these dice
        try:
            as_picked = _mean_figures([(before, order)] * _SAMPLES)
            redrawn = [_resealed(before, order, picks) for picks in _sound_picks(before)]
            sound = _mean_figures(redrawn) if redrawn else as_picked
        except Refusal:  # today's rules may not allow what an earlier revision did
            continue
        meanwhile = [act.changes for act in acts if point < act.since < end]
        real = figures_in(steps[end - 1][2])
        yield Effect("dice", point, end, difference(real, as_picked, *meanwhile))
        yield Effect("picks", point, end, difference(as_picked, sound))


def _without_perks(before: State, entry: Entry, after: State) -> State:
    """The state after an entry, less its upgrade, its bounties and its trade."""
    for event in entry.events:
        if isinstance(event, Earned):
            after = replace(event, points=-event.points).apply(after)
    return after.with_variety(held=before.variety.held)


def is_sound(seen: View, pick: Strategy) -> bool:
    """Whether no pick does better by the exact odds, against the enemy's known pick or its mix."""
    if sum(seen.fighting.powers) > MAX_POWER:
        return False
    odds = ViewerOdds(seen)
    edges = {mine: odds.of_strategy(mine).edge for mine in STRATEGIES}
    return edges[pick] > max(edges.values()) - _SAME_POWER


def _rolls(entry: Entry) -> bool:
    """Whether an entry has a roll that changes what is public at once."""
    operations = [event.operation for event in entry.events if isinstance(event, Operated)]
    return entry.has(Revealed, RaidRolled) or "assassination" in operations


def _mean_figures(samples: Sequence[tuple[State, Order]]) -> list[float]:
    """The mean of the figures after each order, each with other dice."""
    found = []
    for sample, (state, order) in enumerate(samples):
        state = decide(state, order, dice := _SpreadDice(state.ruleset, sample))[1]
        while question := state.question:
            state = decide(state, good_answer(view(state, question.side), question), dice)[1]
        found.append(figures_in(state))
    return [fmean(column) for column in zip(*found, strict=True)]


def _sound_picks(state: State) -> Iterator[Pair[Strategy]]:
    """A pair of picks for each sample, in the shares of the equilibrium, if there is a battle."""
    if state.battle and sum(state.battle.powers) <= MAX_POWER:
        mixes = solve(state.ruleset, engagement(view(state, state.decider))).equilibrium
        pairs = list(product(*mixes))
        bounds = list(accumulate(mixes[0][one] * mixes[1][other] for one, other in pairs))
        for sample in range(_SAMPLES):
            yield pairs[bisect(bounds, (sample + 0.5) / _SAMPLES)]


def _resealed(state: State, order: Order, picks: Pair[Strategy]) -> tuple[State, Order]:
    """A battle about to be revealed and its last seal, with other picks."""
    question, drawn = state.question, dict(zip(state.fighting.sides, picks, strict=True))
    for each, secrets in state.battle_secrets.items():
        if secrets.sealed:
            state = state.with_secrets(each, sealed=drawn[each])
    if isinstance(question, AskStrategy) and drawn[question.side] in question.strategies:
        order = Seal(drawn[question.side])
    return state, order
