"""How much of a turn's swing in a side's chance of winning was the dice, and how much the picks.

Each battle and raid is played again many times from the moment before its roll: with the same
picks, and with those that sound players would draw. The results are compared with the real one.
"""

from collections.abc import Iterator
from statistics import fmean
from typing import Final, NamedTuple

from msgspec.structs import replace

from nineTox.ai.battle_estimate import forecaster
from nineTox.ai.evaluation import win_chances
from nineTox.chronicle.history import History
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.engine import decide
from nineTox.rules.events.combat import RaidRolled, Revealed
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Order, Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Refusal, Side, Strategy
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view

_SAMPLES: Final = 24


class RollEffect(NamedTuple):
    """What one battle's or raid's dice and picks added to a side's chance of winning."""

    point: int  # just before the roll
    dice: float
    picks: float


def roll_effects(
    history: History, since: int, until: int | None, side: Side
) -> Iterator[RollEffect]:
    """The effects of the battles and raids between two points."""
    steps = list(history.walk(since, until))
    for index, (before, entry, _) in enumerate(steps):
        if not entry.has(Revealed, RaidRolled):
            continue
        settled = next(
            (after for _, _, after in steps[index:] if not (after.questions or after.awaited)), None
        )
        order = before.awaited.order if before.awaited else entry.order
        before = replace(before, referee=None, awaited=None)  # the game rolls these dice
        try:
            as_picked = _mean_chance(before, order, side, redraw=False)
            sound = _mean_chance(before, order, side, redraw=True) if before.battle else as_picked
        except Refusal:  # today's rules may not allow what an earlier revision did
            continue
        if settled:
            yield RollEffect(since + index, _chance(settled, side) - as_picked, as_picked - sound)


def _chance(state: State, side: Side) -> float:
    return win_chances(view(state, None))[side]


def _mean_chance(before: State, order: Order, side: Side, *, redraw: bool) -> float:
    chances = []
    for sample in range(_SAMPLES):
        state, given = _redrawn(before, order, sample) if redraw else (before, order)
        state = decide(state, given, dice := SeededDice(sample))[1]
        while question := state.question:
            state = decide(state, good_answer(view(state, question.side), question), dice)[1]
        chances.append(_chance(state, side))
    return fmean(chances)


def _redrawn(state: State, order: Order, sample: int) -> tuple[State, Order]:
    """A battle about to be revealed and its last seal, with each free pick drawn afresh."""
    battle, question, rng = state.fighting, state.question, RandomStream("review", sample)
    mixes = forecaster(state.ruleset)(battle.arena, *battle.powers, battle.forced).shares
    drawn: dict[Side, Strategy] = {
        each: list(mix)[rng.weighted(list(mix.values()))]
        for each, mix in zip(battle.sides, mixes, strict=True)
    }
    for each, secrets in state.battle_secrets.items():
        if secrets.sealed:
            state = state.with_secrets(each, sealed=drawn[each])
    if isinstance(question, AskStrategy) and drawn[question.side] in question.strategies:
        order = Seal(drawn[question.side])
    return state, order
