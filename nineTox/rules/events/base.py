"""What all events share: how one is applied, and who may know of it."""

from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side, Tagged


class Hidden(Tagged, frozen=True):
    """An event that no side sees. Secrecy is the default: an event has to opt out of it.

    An event carries its results, so that applying it needs no rule and an old war cannot change.
    """

    def apply(self, state: State) -> State:
        return state

    def seen_by(self, side: Side | None) -> bool:
        """`None` is the public."""
        return False


class Private(Hidden, frozen=True):
    side: Side

    def seen_by(self, side: Side | None) -> bool:
        return side == self.side


class Public(Hidden, frozen=True):
    def seen_by(self, side: Side | None) -> bool:
        return True
