"""The questions that the table answers for a person, who is then not called."""

from collections.abc import Sequence
from itertools import accumulate

from nineTox.play.players import stream
from nineTox.rules.knowledge.advice import good_answer, only_answer
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.orders import Answer, Seal
from nineTox.rules.model.questions import AskLosses, AskStrategy, Question
from nineTox.rules.model.terms import DEFENDER, STRATEGIES, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import SeededDice


def auto_answer(view: View, question: Question, humans: Sequence[Side], seed: int) -> Answer | None:
    if answer := only_answer(view, question):
        return answer
    if view.side == view.turn:
        return None
    # K4's steps are placed once the battle is over.
    battle, standing = view.battle or view.history[-1], view.army.standing
    hot_seat = sum(side not in view.out for side in humans) > 1
    covered = _covers(standing, battle)
    match question:
        case AskStrategy() if battle.forced:
            unasked = (hot_seat or covered) and not standing.call_when_forced
        case AskStrategy() if covered and len(question.strategies) > 1 and not view.spied:
            return Seal(_drawn(standing, battle, stream(seed, "standing orders", view.me)))
        case AskStrategy():
            unasked = covered
        case AskLosses():
            unasked = (hot_seat or covered) and not (
                view.battle_secrets and view.battle_secrets.own_losses
            )
        case _:
            # Only one who was called, to rally or command, can be asked anything before the reveal.
            unasked = covered and battle.revealed_sides is not None
    return good_answer(view, question) if unasked else None


def _covers(standing: StandingOrders, battle: Battle) -> bool:
    small = standing.under is None or battle.powers[DEFENDER] < standing.under
    return small and any(standing.mix.values())


def _drawn(standing: StandingOrders, battle: Battle, seed: int) -> Strategy:
    bounds = list(accumulate(standing.mix.get(strategy, 0) for strategy in STRATEGIES))
    lot = SeededDice(seed).die(battle.number, bounds[-1])
    return next(each for each, bound in zip(STRATEGIES, bounds, strict=True) if lot <= bound)
