"""What an order or a battle would come to, as far as the viewer can know."""

from msgspec.structs import replace

from nineTox.rules.engine import decide
from nineTox.rules.events import Event, witnessed
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import Goal, Unit, ids_of
from nineTox.rules.model.orders import (
    Attack,
    Concede,
    Council,
    EndTurn,
    Ferry,
    Levy,
    Move,
    Operate,
    Raid,
    TurnOrder,
)
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Place, PlanetId, Record, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.garrison import NO_LIMIT, garrison, is_trained, limit_on
from nineTox.rules.sections.operation_targets import operation_terms
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.routes import attack_route, in_range, obstacles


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

    def levy(self, planet: PlanetId, most: int, goal: Goal | None = None) -> list[Unit]:
        """Levy up to so many of a planet's fresh people, and return the new units."""
        count = min(most, self.state.planets[planet].fresh, levies_left(self.state.board, planet))
        while count > 0 and not self.give(Levy(planet, count, goal)):
            count -= 1  # the guard limit may leave room for fewer (U7)
        army = self.state.armies[self.side]
        return [army.units[army.raised - back] for back in range(count)]

    def levy_for(self, planet: PlanetId, goal: PlanetId, most: int) -> int:
        """Levy on one planet for another, only if the ferry will take them. Returns how many."""
        state, given = self.state, len(self.orders)
        if (units := self.levy(planet, most)) and self.give(Ferry(ids_of(units), goal)):
            return len(units)
        self.state, self.orders[given:] = state, []
        return 0

    def room_on(self, planet: PlanetId) -> int:
        """How many more militia a planet can keep (U7)."""
        state = self.state
        if not is_trained(state.ruleset, 0):
            return NO_LIMIT
        return limit_on(state.board, planet) - len(garrison(state, planet).guards)

    @property
    def units(self) -> list[Unit]:
        return list(self.state.armies[self.side].units.values())

    def units_on(self, planet: PlanetId) -> list[Unit]:
        return self.state.armies[self.side].stacks.get(planet, [])

    def view(self) -> View:
        return views.view(self.state, self.side)


class Preview(Record, frozen=True):
    """What an order would do.

    `after` is None, and `events` is empty, where dice or another side would decide them.
    """

    route: tuple[Place, ...] = ()  # from where the units stand to their target
    events: tuple[Event, ...] = ()
    after: View | None = None  # of an attack: as its battle opens, ready for `engagement`


def preview(view: View, order: TurnOrder) -> Preview:
    """Try an order on a state imagined from the view. Raises the `Refusal` that it would get."""
    result = _try_order(view, order)
    if result is None or isinstance(order, Raid | Council):
        return Preview()
    events, state = result
    after = replace(
        views.view(state, view.me),
        juniors=view.juniors,
        reports=view.reports,
        moles=view.moles,
        scouted=view.scouted,
        referee=view.referee,
    )
    return Preview(_route(view, order), witnessed(events, view.me), after)


def refusal_reason(view: View, order: TurnOrder) -> str | None:
    """Why an order would be refused, or None. It is quicker than a whole preview."""
    try:
        _try_order(view, order)
    except Refusal as refusal:
        return str(refusal)
    return None


def is_lawful(view: View, order: TurnOrder) -> bool:
    return refusal_reason(view, order) is None


def _try_order(view: View, order: TurnOrder) -> tuple[tuple[Event, ...], State] | None:
    """Decide an order on an imagined state, or return None where that would tell nothing."""
    if not view.gives_orders:
        raise Refusal("It is not your turn to give orders.")
    if isinstance(order, Operate):
        operation_terms(view, order.operation, order.target, order.resolve)
    if isinstance(order, Operate | EndTurn | Concede):
        return None
    return decide(imagine(view), order, SeededDice(0))


def _route(view: View, order: TurnOrder) -> tuple[Place, ...]:
    if not isinstance(order, Move | Ferry | Attack):
        return ()
    units = [view.army.units[unit] for unit in order.units]
    origin, barred = units[0].place, obstacles(view.board, view.me, units)
    goal = order.planet if isinstance(order, Ferry) else order.place
    way = attack_route(view.board, view.me, units, goal) if isinstance(order, Attack) else (origin,)
    if way is None:
        return ()
    within = in_range(view.board, view.me, origin, units, barred)
    return way[:-1] + (view.galaxy.route(way[-1], [goal], barred - {goal}, within) or ())
