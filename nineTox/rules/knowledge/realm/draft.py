"""Orders that are tried one after another, and kept if they are lawful."""

from nineTox.rules.engine import decide
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import Goal, Unit, ids_of
from nineTox.rules.model.orders import Ferry, Levy, TurnOrder
from nineTox.rules.model.terms import PlanetId, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.population import levies_left


class Draft:
    """The orders so far, and the imagined state that they lead to."""

    def __init__(self, view: View) -> None:
        self.side, self.state = view.me, imagine(view)
        self.orders: list[TurnOrder] = []

    def give(self, order: TurnOrder) -> bool:
        """Add an order unless it would be refused, and return whether it was added."""
        try:
            self.state = decide(self.state, order, SeededDice(0))[1]
        except Refusal:
            return False
        self.orders.append(order)
        return True

    def levy(self, at: PlanetId, most: int, goal: Goal | None = None) -> list[Unit]:
        """Levy up to so many of a planet's fresh people, and return the new units."""
        count = min(most, self.state.planets[at].fresh, levies_left(self.state.board, at))
        if count <= 0 or not self.give(Levy(at, count, goal)):
            return []
        army = self.state.armies[self.side]
        return [army.units[army.raised - back] for back in range(count)]

    def levy_for(self, at: PlanetId, goal: PlanetId, most: int) -> int:
        """Levy on one planet for another, only if the ferry will take them. Returns how many."""
        state, given = self.state, len(self.orders)
        if (units := self.levy(at, most)) and self.give(Ferry(ids_of(units), goal)):
            return len(units)
        self.state, self.orders[given:] = state, []
        return 0

    @property
    def units(self) -> list[Unit]:
        return list(self.state.armies[self.side].units.values())

    def units_on(self, at: PlanetId) -> list[Unit]:
        return self.state.armies[self.side].stacks.get(at, [])

    def view(self) -> View:
        return views.view(self.state, self.side)
