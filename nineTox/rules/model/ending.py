"""The record of how a war ended, who won, and the final scores."""

from typing import Literal

from nineTox.rules.model.terms import Record, Score, Side

How = Literal["conquest", "concession", "score", "dominance"]


class Ending(Record, frozen=True):
    how: How
    winner: Side | None  # None in a draw
    scores: tuple[Score, ...]
    early: bool = False  # the loser is still in the field, so the winner may play on (V4)
    allies: tuple[Side, ...] = ()  # of the winner, who win with it (G5)
    provisional: bool = False  # a person who has won early has yet to say whether to play on

    @property
    def winners(self) -> list[Side]:
        return [] if self.winner is None else sorted([self.winner, *self.allies])
