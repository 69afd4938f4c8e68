"""The orders that the realm page works out."""

import pytest

from nineTox.rules.knowledge.realm import plan_realm, usual_wishes
from nineTox.rules.model.orders import Ferry, Levy
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import INVESTABLE
from nineTox.scenarios import load_scenario
from tests.kit import CAMPAIGN, CLASSIC, War, guard

LINE = "Alba-Brae-Cull-Dun-Esk-Fife"


def carry_out(war, **wishes):
    plan = plan_realm(war.view(), usual_wishes(war.view())._replace(**wishes))
    for order in plan.orders:
        war.give(order)
    return plan


def guards(frontier=0, capitals=0, elsewhere=0):
    return {"frontier": frontier, "capitals": capitals, "elsewhere": elsewhere}


@pytest.mark.parametrize("ruleset", [CAMPAIGN, CLASSIC], ids=lambda each: each.name)
@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
def test_taken_each_turn_it_gives_the_fleet_that_it_promised_supplied_and_on_time(name, ruleset):
    war = War()
    war.state = opening_state(load_scenario(name, ruleset), ruleset)
    first = carry_out(war)
    while war.view().round <= first.ready:
        war.end_turns(len(war.state.sides))
        carry_out(war)
    view = war.view()
    assert sum(unit.kit == INVESTABLE for unit in view.army.units.values()) >= first.most
    assert not view.supply.lacks and not any(planet.drained for planet in view.planets)


def test_it_names_the_job_that_limits_the_fleet():
    war = War()
    war.state = opening_state(load_scenario("republic", CAMPAIGN), CAMPAIGN)
    assert carry_out(war).limit == "metal"  # whose mines cannot grow


def test_spare_guards_are_ferried_before_anybody_is_levied():
    war = War(LINE, units={"Brae": [guard(2)] * 6})
    plan = carry_out(war, fleet=0, pickets="none", guards=guards(frontier=10, elsewhere=4))
    assert [type(order) for order in plan.orders] == [Ferry, Levy]
    assert [war.view().bars[war.place(name)].guard for name in ("Brae", "Cull")] == [4, 10]


def test_a_line_left_as_it_is_gives_up_no_guard():
    war = War(LINE, units={"Brae": [guard(2)] * 6})
    carry_out(war, fleet=0, pickets="none", guards=guards(frontier=10))
    assert war.view().bars[war.place("Brae")].guard == 12


def test_w4_a_picket_is_trained_until_it_is_a_real_force():
    war = War(LINE, ruleset=CAMPAIGN)
    carry_out(war, fleet=0, pickets="frontier")
    (picket,) = war.view().units_at(war.place("Cull"))
    assert picket.goal.title == "advanced marine"
    assert not carry_out(war, fleet=0, pickets="frontier").orders


def test_u6_nobody_is_levied_for_a_planet_that_the_ferry_cannot_take_them_to():
    war = War(LINE, jobs={"Alba": {"metal": 10}}, ruleset=CAMPAIGN)
    plan = carry_out(war, fleet=0, guards=guards(frontier=20))
    assert plan.orders == [Levy(war.place("Cull"), 2)] and plan.guards["frontier"].levied == 2


def test_in_the_last_round_it_spends_no_score_on_recruits_unasked():
    war = War(ruleset=CAMPAIGN, rounds=1)
    before = war.view().scores
    carry_out(war)
    assert war.view().scores == before
