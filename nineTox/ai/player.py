"""`Player`, the interface that every AI offers to the `play` layer."""

from typing import Final, Protocol

from nineTox.rules.model.orders import Order
from nineTox.rules.model.view import View

BUDGET: Final = 20  # how hard an admiral searches, unless its spec says otherwise


class Player(Protocol):
    def choose(self, view: View) -> Order:
        """A lawful order, given a view in which the decision is this side's.

        Nothing may be remembered from one turn to the next: after a load, a new player is shown
        only the views of the turn under way.
        """
