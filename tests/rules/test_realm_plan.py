"""The orders that the realm page works out."""

import pytest
from msgspec.structs import replace

from nineTox.rules.events import witnessed
from nineTox.rules.knowledge.order_building import in_training
from nineTox.rules.knowledge.realm import plan_realm, standing_plan, wishes_of
from nineTox.rules.knowledge.realm.economy import fleet_gain, strongest_fleet
from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.army import Goal, Wishes
from nineTox.rules.model.orders import Ferry, Levy, SetWishes
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import INVESTABLE
from nineTox.scenarios import load_scenario
from tests.kit import CAMPAIGN, CLASSIC, PLENTY, War, fleet, guard, scenario_of

LINE = "Alba-Brae-Cull-Dun-Esk-Fife"
SIX = replace(CAMPAIGN, units=replace(CAMPAIGN.units, power=(5, 6, 8, 10, 13), most_guards=6))


def carry_out(war, **wishes):
    plan = plan_realm(war.view(), replace(wishes_of(war.view()), **wishes))
    for order in plan.orders:
        war.give(order)
    return plan


def opening(name, ruleset):
    war = War()
    war.state = opening_state(load_scenario(name, ruleset), ruleset)
    return war


def guards(frontier=0, capitals=0, elsewhere=0):
    return {"frontier": frontier, "capitals": capitals, "elsewhere": elsewhere}


@pytest.mark.parametrize("ruleset", [CAMPAIGN, CLASSIC], ids=lambda each: each.name)
@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
def test_taken_each_turn_it_gives_about_the_fleet_that_it_promised_supplied(name, ruleset):
    war = opening(name, ruleset)
    first = carry_out(war)
    while war.view().round <= first.ready:
        war.end_turns(len(war.state.sides))
        last = carry_out(war)
    view = war.view()
    assert marine_power(view, 0) >= 0.9 * first.power and not last.fleet.levied
    assert not view.supply.lacks and not any(planet.drained for planet in view.planets)


@pytest.mark.parametrize("ruleset", [CAMPAIGN, CLASSIC], ids=lambda each: each.name)
@pytest.mark.parametrize("name", ["skirmish", "republic"])
def test_it_gives_the_elites_that_it_promised_on_time(name, ruleset):
    war = opening(name, ruleset)
    first = carry_out(war, fleet=99)
    while war.view().round < first.ready:
        war.end_turns(len(war.state.sides))
        carry_out(war, fleet=first.most_elites)
    units = war.view().army.units.values()
    assert sum(unit.kit == INVESTABLE for unit in units) >= first.most_elites > 2


def test_the_usual_fleet_with_plain_guards_is_all_that_the_realm_could_supply():
    view = opening("skirmish", CAMPAIGN).view()
    usual = wishes_of(view)
    # A frontier planet of six people can have 30 in militia. Any more takes the fleet's equipment.
    plain = replace(usual, guards={post: min(30, least) for post, least in usual.guards.items()})
    assert plan_realm(view, plain).power == strongest_fleet(view)[0] > plan_realm(view, usual).power


def realm_with(**jobs):
    """A war in which Alba, the only planet of side 0, has room for these jobs and no others."""
    scenario = scenario_of(
        "Alba-Brae-Cull", holders="0n1", jobs={"Alba": jobs, "Brae": {"metal": 2}}
    )
    alba, brae, cull = scenario.galaxy.worlds
    worlds = (replace(alba, most_jobs=jobs), replace(brae, most_jobs={"metal": 2}), cull)
    war = War()
    war.state = opening_state(
        replace(scenario, galaxy=replace(scenario.galaxy, worlds=worlds)), SIX
    )
    return war


def test_scarce_metal_goes_into_starships_and_is_named_as_the_limit():
    war = realm_with(metal=3, starships=6, arms=3, machines=3)
    plan = carry_out(war, guards={})
    assert (plan.power, plan.limit, plan.limits["metal"]) == (15, "metal", 10)
    assert fleet_gain(war.view(), war.place("Brae")) == 10


def test_a_planet_adds_nothing_where_something_else_is_the_limit():
    war = realm_with(metal=6, starships=2)
    assert carry_out(war).limit == "starships"
    assert fleet_gain(war.view(), war.place("Brae")) == 0


def test_w6_guards_are_levied_and_ferried_only_as_far_as_the_guard_limit():
    war = War(LINE, ruleset=SIX, units={"Cull": [guard(5, [])] * 5, "Brae": [guard(5, [])] * 6})
    plan = carry_out(war, fleet=0, guards=guards(frontier=50, elsewhere=5))
    assert war.bars("Cull").guard == 30 and not plan.guards["frontier"].short


def test_an_equipped_guard_joins_the_fleet_only_if_militia_can_take_its_place():
    def recruited(least):
        war = War(LINE, ruleset=SIX, units={"Cull": [guard(13), *[guard(5, [])] * 5]})
        carry_out(war, fleet=1, guards=guards(frontier=least))
        return war.unit(1).marine, war.bars("Cull").guard

    assert (recruited(30), recruited(38)) == ((True, 30), (False, 38))


def test_a_marine_does_not_wait_for_equipment_that_cannot_be_made():
    war = realm_with(metal=2, starships=2)
    war.give(Levy(0, 1, Goal(4, marine=True)))
    carry_out(war, guards={})
    assert not in_training(war.units("Alba"))


def test_the_standing_plan_needs_wishes_and_waits_in_the_last_round():
    def plan(wishes, rounds=20):
        war = War(ruleset=SIX, rounds=rounds)
        if wishes:
            war.give(SetWishes(wishes))
        return standing_plan(war.view())

    usual = Wishes(None, "none", {})
    assert plan(usual).orders
    assert plan(None) is plan(replace(usual, by_hand=True)) is plan(usual, rounds=1) is None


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
    war = opening(name, ruleset)
    before = war.view().bars
    carry_out(war, guards={})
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
    carry_out(war, fleet=0, pickets="frontier", guards={})
    (picket,) = war.view().units_at(war.place("Cull"))
    assert picket.goal.title == "advanced marine"
    assert not carry_out(war, fleet=0, pickets="frontier", guards={}).orders


def test_u6_nobody_is_levied_for_a_planet_that_the_ferry_cannot_take_them_to():
    war = War(LINE, jobs={"Alba": {"metal": 10}}, ruleset=CAMPAIGN)
    plan = carry_out(war, fleet=0, guards=guards(frontier=20))
    assert plan.orders == [Levy(war.place("Cull"), 2)] and plan.guards["frontier"].levied == 2


def test_in_the_last_round_it_spends_no_score_on_recruits_unasked():
    war = War(ruleset=CAMPAIGN, rounds=1)
    before = war.view().scores
    carry_out(war, guards={})
    assert war.view().scores == before
