"""Turning what a side wants of its whole realm into the ordinary orders of one turn.

- `marines`: who is to be a picket, and who an elite marine.
- `economy`: the retooling that would supply them.
- `garrisons`: levying and ferrying guards.
"""

from typing import NamedTuple

from nineTox.rules.knowledge.preview import Draft
from nineTox.rules.knowledge.realm import economy, garrisons, marines
from nineTox.rules.knowledge.realm.garrisons import Reinforcement
from nineTox.rules.knowledge.realm.marines import Recruitment
from nineTox.rules.model.army import Pickets, Post, Wishes
from nineTox.rules.model.orders import TurnOrder
from nineTox.rules.model.terms import INVESTABLE, Resource
from nineTox.rules.model.view import View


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


def wishes_of(view: View) -> Wishes:
    """The side's last wishes, or else for the largest fleet and no more guards."""
    # Without a range, raiders can reach every planet.
    pickets: Pickets = "none" if view.board.rules.range else "everywhere"
    return view.army.wishes or Wishes(None, pickets, {})


def plan_realm(view: View, wishes: Wishes) -> RealmPlan:
    """The orders that do most towards the wishes in this turn. None of them drains a planet."""
    least = garrisons.least_guards(view.board, view.me, wishes.guards)
    roster = marines.Roster(view, wishes.pickets, {planet for planet in least if not least[planet]})
    most, limit = economy.largest_fleet(view, roster.demands)
    most = max(most, roster.elites)
    wanted = most if wishes.fleet is None else min(most, wishes.fleet)
    if wishes.fleet is None and view.round == view.last_round:
        wanted = min(wanted, len(view.army.units))  # a levy now would only cost score
    draft, retooling = Draft(view), economy.retool_for(view, roster.demands(wanted))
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
