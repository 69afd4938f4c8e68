"""Sealing at once in a hosted war: the second to seal may answer before the rules ask it."""

from msgspec.structs import replace

from nineTox.chronicle.records import EarlyAnswer, humans_among
from nineTox.chronicle.war_log import WarLog
from nineTox.play.auto_answers import auto_answer
from nineTox.rules.engine import decide
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Refusal, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.sealing_and_reveal import strategy_question
from nineTox.rules.sections.views import view


class EarlyAnswers:
    """Who may answer early in a war, and what. The host saves the answer, and later gives it."""

    def __init__(self, log: WarLog) -> None:
        self._log = log
        self._view: tuple[State, View | None] | None = None

    @property
    def second_to_seal(self) -> Side | None:
        """The person who seals after another, while that one has yet to. It is no secret."""
        state, humans = self._log.state, humans_among(self._log.players)
        if not (battle := state.battle) or battle.revealed_sides:
            return None
        first, second = battle.sides[battle.first], battle.sides[1 - battle.first]
        return second if state.decider == first and {first, second} <= {*humans} else None

    def view_of(self, side: Side) -> View | None:
        """A side's view as it will be when it is asked for its strategy, if it may answer now.

        A side that will see the enemy's pick waits for that, and one that needs no asking has none.
        """
        log, state = self._log, self._log.state
        if side != self.second_to_seal or log.early or state.battle_secrets[side].spying:
            return None
        if self._view is None or self._view[0] is not state:
            question = strategy_question(state, side)
            seen = replace(view(state, side), decider=side, question=question, awaits_roll=False)
            is_needless = auto_answer(seen, question, humans_among(log.players), log.seed)
            self._view = state, None if is_needless else seen
        return self._view[1]

    def checked(self, side: Side, answer: Answer) -> EarlyAnswer:
        """The record of a side's early answer. Raises `Refusal` if the rules would not take it."""
        seen = self.view_of(side)
        if seen is None or seen.question is None:
            raise Refusal("It is not your decision.")
        asked = replace(self._log.state, questions=(seen.question,), awaited=None)
        decide(asked, answer, SeededDice(self._log.seed))
        return EarlyAnswer(side, answer)


def still_applies(state: State) -> bool:
    """Whether the open question is as it was answered early. A referee may have changed it."""
    return isinstance(state.question, AskStrategy) and not view(state, state.decider).spied
