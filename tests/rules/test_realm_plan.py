"""The orders that the realm page works out."""

import pytest
from msgspec.structs import replace

from nineTox.rules.events import witnessed
from nineTox.rules.knowledge.realm import plan_realm, wishes_of
from nineTox.rules.model.army import Wishes
from nineTox.rules.model.orders import Ferry, Levy, SetWishes
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import INVESTABLE
from nineTox.scenarios import load_scenario
from tests.kit import CAMPAIGN, CLASSIC, PLENTY, War, fleet, guard

LINE = "Alba-Brae-Cull-Dun-Esk-Fife"


def carry_out(war, **wishes):
    plan = plan_realm(war.view(), replace(wishes_of(war.view()), **wishes))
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


@pytest.mark.parametrize("scarce", ["metal", "crystal", "organics"])
def test_it_names_the_job_that_limits_the_fleet(scarce):
    war = War(jobs={"Alba": PLENTY | {scarce: 6}})  # which is all that the job has room for
    assert carry_out(war).limit == scarce


def test_spare_guards_are_ferried_before_anybody_is_levied():
    war = War(LINE, units={"Brae": [guard(2)] * 6})
    plan = carry_out(war, fleet=0, pickets="none", guards=guards(frontier=10, elsewhere=4))
    assert [type(order) for order in plan.orders] == [Ferry, Levy]
    assert [war.view().bars[war.place(name)].guard for name in ("Brae", "Cull")] == [4, 10]


def test_a_line_left_as_it_is_gives_up_no_guard():
    war = War(LINE, units={"Brae": [guard(2)] * 6})
    carry_out(war, fleet=0, pickets="none", guards=guards(frontier=10))
    assert war.view().bars[war.place("Brae")].guard == 12


@pytest.mark.parametrize("ruleset", [CAMPAIGN, CLASSIC], ids=lambda each: each.name)
@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
def test_guards_left_as_they_are_are_not_recruited(name, ruleset):
    war = War()
    war.state = opening_state(load_scenario(name, ruleset), ruleset)
    before = war.view().bars
    carry_out(war)
    assert all(war.view().bars[at].guard >= each.guard for at, each in before.items() if each.guard)


def test_guards_above_a_least_are_recruited_before_anybody_is_levied():
    war = War(LINE, units={"Brae": [guard(13), guard(2)]})
    plan = carry_out(war, fleet=1, pickets="none", guards=guards(elsewhere=2))
    assert (plan.fleet.trained, plan.fleet.levied, war.bars("Brae").guard) == (1, 0, 2)


def cut_off(jobs):
    """Cull has a guard with arms, and a lane that is interdicted. Alba lacks electronics."""
    return War(
        LINE,
        jobs={"Alba": PLENTY | {"electronics": 1}, "Cull": jobs},
        units={"Cull": [guard(3, ["arms"])], (1, "Brae-Cull"): fleet(13)},
    )


def test_e3_a_planet_that_is_cut_off_keeps_the_workers_that_its_guard_needs():
    war = cut_off({"arms": 1, "metal": 1})
    plan = carry_out(war, pickets="none")
    assert war.planet("Cull").jobs == {"arms": 1, "metal": 1} and not war.view().supply.lacks
    assert plan.retooling.now and not war.units("Cull")[1:]


def test_e3_a_region_is_retooled_for_its_own_units_or_its_lack_is_told():
    war = cut_off({"metal": 2})
    carry_out(war, pickets="none")
    assert not war.view().supply.lacks
    assert carry_out(cut_off({"metal": 1}), pickets="none").retooling.short == {"arms": 1}


def test_the_wishes_are_kept_and_are_a_secret():
    war, wishes = War(), Wishes(3, "frontier", {"capitals": 12})
    public, enemys = war.view(None), war.view(1)
    events = war.give(SetWishes(wishes))
    assert wishes_of(war.view()) == wishes and not witnessed(events, 1)
    assert (war.view(None), war.view(1)) == (public, enemys)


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
