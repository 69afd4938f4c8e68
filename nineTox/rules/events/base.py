"""The base classes of events, which say how one is applied and who may see it."""

from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side, Tagged


class Hidden(Tagged, frozen=True):
    """An event that no side sees. Secrecy is the default: an event has to opt out of it.

    An event carries its results, so that applying it needs no rule and an old war cannot change.
    """

    def apply(self, state: State) -> State:
        return state

    def seen_by(self, side: Side | None) -> bool:
        """Whether `side` may see this event. `None` stands for the public."""
        return False


class Private(Hidden, frozen=True):
    """An event that only `side` sees."""

    side: Side

    def seen_by(self, side: Side | None) -> bool:
        return side == self.side


class Public(Hidden, frozen=True):
    """An event that everybody sees."""

    def seen_by(self, side: Side | None) -> bool:
        return True
