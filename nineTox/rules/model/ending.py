"""The record of how a war ended, who won, and the final scores."""

from typing import Literal

from nineTox.rules.model.terms import Count, Record, Side


class Ending(Record, frozen=True):
    how: Literal["conquest", "concession", "score", "dominance"]
    winner: Side | None  # None in a draw
    scores: tuple[Count, ...]
    early: bool = False  # the loser is still in the field, so the winner may play on (V4)
