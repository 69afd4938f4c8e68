"""The base class of AI players. A turn is a generator of orders, resumed with each new view."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from nineTox.odds.random_stream import RandomStream
from nineTox.rules.knowledge.preview import is_lawful
from nineTox.rules.model.orders import Answer, EndTurn, Order, TurnOrder
from nineTox.rules.model.questions import Question
from nineTox.rules.model.view import View

Orders = Iterator[TurnOrder]


class Turn:
    """What a plan works from. After each order that it yields, `view` shows the result."""

    def __init__(self, view: View, seed: int) -> None:
        self.view = view
        self._seed = seed

    @property
    def chance(self) -> RandomStream:
        """The same random stream all turn, so that a plan plays as it did when it was simulated."""
        return RandomStream("ai", self._seed, self.view.me, "turn", self.view.round)


class Planner(ABC):
    """An AI that gives the lawful orders of its plan, skips the rest, and then ends the turn."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._under_way: tuple[Turn, Orders] | None = None

    def choose(self, view: View) -> Order:
        if view.question is not None:
            return self.answer(view, view.question)
        if self._under_way is None or self._under_way[0].view.round != view.round:
            turn = Turn(view, self.seed)
            self._under_way = turn, self.plan(turn)
        turn, plan = self._under_way
        turn.view = view
        return next((order for order in plan if is_lawful(view, order)), EndTurn())

    def random_for(self, view: View) -> RandomStream:
        """A random stream for one battle question, independent of what was asked before."""
        tried = len(view.battle_secrets.tried) if view.battle_secrets else 0
        return RandomStream(
            "ai", self.seed, view.me, type(view.question).__name__, len(view.history), tried
        )

    @abstractmethod
    def plan(self, turn: Turn) -> Orders:
        """Yield the orders of one turn."""

    @abstractmethod
    def answer(self, view: View, question: Question) -> Answer:
        """Answer a question in a battle, a raid or a council."""
