"""Turning what a side wants of its whole realm into the ordinary orders of one turn.

- `draft`: orders tried one after another.
- `marines`: who is to be a picket, and who an elite marine.
- `economy`: the retooling that would supply them.
- `garrisons`: levying and ferrying guards.
"""

from typing import NamedTuple

from nineTox.rules.knowledge.realm import economy, garrisons, marines
from nineTox.rules.knowledge.realm.draft import Draft
from nineTox.rules.knowledge.realm.garrisons import Post, Reinforcement
from nineTox.rules.knowledge.realm.marines import Pickets, Recruitment
from nineTox.rules.model.orders import TurnOrder
from nineTox.rules.model.terms import INVESTABLE, Resource
from nineTox.rules.model.view import View


class Wishes(NamedTuple):
    """What a side wants to have."""

    fleet: int | None  # elite marines; None for as many as it could supply
    pickets: Pickets
    guards: dict[Post, int]  # the least power on each planet of a kind


class RealmPlan(NamedTuple):
    """This turn's orders towards some wishes, and what they come to."""

    orders: list[TurnOrder]
    after: View
    fleet: Recruitment
    elites: int  # the elite marines that it has now
    most: int  # the elite marines that the realm could supply
    limit: Resource  # what it lacks for one more
    ready: int  # the round in which the fleet should be whole
    retooling: economy.Retooling
    pickets: Recruitment
    guards: dict[Post, Reinforcement]


def usual_wishes(view: View) -> Wishes:
    """The largest fleet, and no more guards. Without a range, raiders can reach every planet."""
    pickets: Pickets = "none" if view.board.rules.range else "everywhere"
    return Wishes(None, pickets, dict.fromkeys(garrisons.POSTS, 0))


def plan_realm(view: View, wishes: Wishes) -> RealmPlan:
    """The orders that do most towards the wishes in this turn. None of them drains a planet."""
    roster = marines.Roster(view, wishes.pickets)
    most, limit = economy.largest_fleet(view, roster.demand)
    most = max(most, roster.elites)
    wanted = most if wishes.fleet is None else min(most, wishes.fleet)
    if wishes.fleet is None and view.round == view.last_round:
        wanted = min(wanted, len(view.army.units))  # a levy now would only cost score
    draft, retooling = Draft(view), economy.retool_for(view, roster.demand(wanted))
    for order in retooling.now:
        draft.give(order)
    pickets, fleet = roster.post_pickets(draft), roster.raise_fleet(draft, wanted)
    guards = garrisons.reinforce(draft, wishes.guards, roster.claimed(wanted))
    training = [len(INVESTABLE) - len(unit.kit) for unit in marines.fleet_of(draft.units)]
    ready = view.round + max([*training, retooling.turns if any(training) else 0])
    return RealmPlan(
        draft.orders,
        draft.view(),
        fleet,
        roster.elites,
        most,
        limit,
        ready,
        retooling,
        pickets,
        guards,
    )
