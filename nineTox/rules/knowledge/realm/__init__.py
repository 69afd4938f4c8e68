"""Turning what a side wants of its whole realm into the ordinary orders of one turn.

- `marines`: who is to be a picket, and who is in the fleet.
- `economy`: the retooling that would supply them.
- `garrisons`: levying and ferrying guards.
"""

from typing import NamedTuple

from nineTox.rules.knowledge.fleet_supply import Limit
from nineTox.rules.knowledge.preview import Draft
from nineTox.rules.knowledge.race import coming_leads
from nineTox.rules.knowledge.realm import economy, garrisons, marines
from nineTox.rules.knowledge.realm.garrisons import Reinforcement
from nineTox.rules.knowledge.realm.marines import Recruitment
from nineTox.rules.model.army import Pickets, Post, Unit, Wishes
from nineTox.rules.model.orders import TurnOrder
from nineTox.rules.model.terms import INVESTABLE, rank_of
from nineTox.rules.model.view import View


class RealmPlan(NamedTuple):
    """This turn's orders towards some wishes, and what they come to."""

    orders: list[TurnOrder]
    after: View
    fleet: Recruitment
    power: int  # of the fleet, once it is whole
    most_elites: int  # that the realm could supply
    limits: dict[Limit, int]  # see `fleet_supply.limits`
    ready: int  # the round in which the fleet should be whole
    retooling: economy.Retooling
    pickets: Recruitment
    guards: dict[Post, Reinforcement]

    @property
    def limit(self) -> Limit:
        """What the fleet would gain most from having more of."""
        return next(iter(self.limits))


def wishes_of(view: View) -> Wishes:
    """The side's last wishes, or else those for the strongest fleet and plain garrisons."""
    # Without a range, raiders can reach every planet.
    pickets: Pickets = "none" if view.board.rules.range else "everywhere"
    rules, guards = view.ruleset.units, dict[Post, int]()
    if full := rules.most_guards * rules.power[0]:
        guards = {"frontier": full, "capitals": full, "elsewhere": rules.power[0]}
    return view.army.wishes or Wishes(None, pickets, guards, early=True)


def plan_realm(view: View, wishes: Wishes) -> RealmPlan:
    """The orders that do most towards the wishes in this turn. None of them drains a planet."""
    roster = marines.Roster(view, wishes.pickets, garrisons.free_guards(view, wishes.guards))
    most = roster.most_elites()
    kits = roster.strongest() if wishes.fleet is None else [INVESTABLE] * min(most, wishes.fleet)
    if wishes.fleet is None and view.round == view.last_round:
        kits = roster.enlisted(kits)  # a levy now would only cost score
    draft, retooling = Draft(view), economy.retool_for(view, roster.demands(kits))
    for order in retooling.now:
        draft.give(order)
    pickets, fleet = roster.post_pickets(draft), roster.raise_fleet(draft, kits)
    guards = garrisons.reinforce(draft, wishes.guards, roster.claimed(len(kits)))
    training = [_turns_to_train(view, unit) for unit in marines.fleet_of(draft.units)]
    turns = max([*training, retooling.turns if any(training) else 0]) + bool(fleet.short)
    power = sum([view.ruleset.units.power[rank_of(kit)] for kit in kits])
    return RealmPlan(
        draft.orders,
        draft.view(),
        fleet,
        power,
        most,
        roster.limits(),
        view.round + turns,
        retooling,
        pickets,
        guards,
    )


def _turns_to_train(view: View, unit: Unit) -> int:
    missing = max(0, unit.goal.rank - unit.rank) + (not unit.marine) if unit.goal else 0
    return -(-missing // view.ruleset.units.invests)


def standing_plan(view: View) -> RealmPlan | None:
    """The plan that is carried out for a side in each turn, if it has left wishes for that.

    There is none when it could only cost score: in the last round, or with a winning lead at stake.
    """
    wishes = view.army.wishes
    if wishes is None or wishes.by_hand or view.round == view.last_round:
        return None
    plan = plan_realm(view, wishes)
    was, now = (
        {lead.side for lead in coming_leads(each) if lead.short <= 0} for each in (view, plan.after)
    )
    costs_the_lead = any(view.is_enemy(side) for side in now - was) or bool(was - now)
    return plan if plan.orders and not costs_the_lead else None
