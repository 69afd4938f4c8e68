"""What an order or a battle would come to, as far as the viewer can know."""

from msgspec.structs import replace

from nineTox.rules.engine import decide
from nineTox.rules.events import Event, witnessed
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import power_of
from nineTox.rules.model.battle import Camp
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
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    Place,
    Record,
    Refusal,
    Role,
    posture,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.battle_math import Engagement, Lineup
from nineTox.rules.sections.battle_opening import line_up
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.operation_targets import terms_of
from nineTox.rules.sections.routes import attack_route, obstacles


class Preview(Record, frozen=True):
    """`after` is None, and `events` empty, where dice or another side would decide them."""

    route: tuple[Place, ...] = ()  # from where the units stand to their target
    events: tuple[Event, ...] = ()
    after: View | None = None  # of an attack: as its battle opens, ready for `engagement`


def preview(view: View, order: TurnOrder) -> Preview:
    """Try an order on a state imagined from the view. Raises the `Refusal` that it would get."""
    if not view.gives_orders:
        raise Refusal("It is not your turn to give orders.")
    if isinstance(order, Operate):
        terms_of(view, order.operation, order.target, order.resolve)
        return Preview()
    events, state = decide(imagine(view), order, SeededDice(0))
    if isinstance(order, Raid | Council | EndTurn | Concede):
        return Preview()
    after = replace(views.view(state, view.me), reports=view.reports, moles=view.moles)
    return Preview(_route(view, order), witnessed(events, view.me), after)


def _route(view: View, order: TurnOrder) -> tuple[Place, ...]:
    if not isinstance(order, Move | Ferry | Attack):
        return ()
    units = [view.army.units[unit] for unit in order.units]
    origin, barred = units[0].place, obstacles(view.board, view.me, units)
    goal = order.planet if isinstance(order, Ferry) else order.place
    way = (
        attack_route(view.board, view.me, origin, goal) if isinstance(order, Attack) else (origin,)
    )
    if way is None:
        return ()
    return way[:-1] + (view.galaxy.route(way[-1], [goal], barred - {goal}) or ())


def engagement(view: View) -> Engagement:
    """The battle being fought, before its reveal, with just the modifiers that the viewer knows.

    Tactics rolls and manoeuvres are left out: nobody knows yet how they will fall.
    """
    battle = view.fighting
    return Engagement(
        battle.arena, (_lineup(view, ATTACKER), _lineup(view, DEFENDER)), battle.forced
    )


def _lineup(view: View, role: Role) -> Lineup:
    battle = view.fighting
    stance, structure = posture(battle.arena, role), view.structures.get(battle.place)
    if view.camp and battle.sides[role] == view.side:
        units = [view.army.units[unit] for unit in view.camp.units]
        return line_up(view.galaxy, units, stance, structure, view.camp)
    place = battle.origin if role == ATTACKER else battle.place
    seen = view.reports[place].units if place in view.agency.watching else ()
    # A report tells their origins only if it accounts for exactly those who fight.
    known = seen if power_of(seen) == battle.powers[role] else ()
    lineup = line_up(view.galaxy, known, stance, structure, Camp(()))
    return replace(lineup, power=battle.powers[role])
