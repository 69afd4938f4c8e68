"""What an order or a battle would come to, as far as the viewer can know."""

from msgspec.structs import replace

from nineTox.rules.engine import decide
from nineTox.rules.events import Event, witnessed
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.orders import (
    Attack,
    Concede,
    Council,
    EndTurn,
    Ferry,
    Move,
    Operate,
    Raid,
    TurnOrder,
)
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    Place,
    Record,
    Refusal,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.operation_targets import operation_terms
from nineTox.rules.sections.routes import attack_route, in_range, obstacles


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
