from nineTox.rules.knowledge.order_building import Reach, reach_at, reach_of
from nineTox.rules.knowledge.planets import trained_guards
from nineTox.rules.knowledge.supply import flows, sole_products, supply_line
from tests.kit import War, guard, marine

LANES = "Alba-Brae-Cull-Dun"
JOBS = {"Alba": {"arms": 4}, "Brae": {"organics": 4}, "Cull": {"metal": 4}}


def test_supply_flows_from_the_nearest_maker_to_where_it_is_used():
    war = War(LANES, holders="0001", jobs=JOBS, units={"Alba": [guard(3)]})
    assert supply_line(war.view(), 0, "metal")[-1] == war.place("Cull")
    assert flows(war.view()) == {war.place("Alba-Brae"): 0, war.place("Brae-Cull"): 1}
    assert sole_products(war.view(), war.place("Cull")) == ["metal"]
    assert sole_products(war.view(), war.place("Brae")) == []  # nobody uses its organics


def test_nothing_flows_across_an_interdicted_lane():
    war = War(LANES, holders="0001", jobs=JOBS, units={(1, "Brae-Cull"): [marine(2)]})
    assert supply_line(war.view(), 0, "metal") is None
    assert flows(war.view()) == {}


def test_reach_stops_at_an_enemy_fleet_and_raids_pass_it():
    war = War(LANES, units={"Alba": [marine(5), guard(2)], "Cull orbit": [marine(2)]})
    marines, guards = ([unit] for unit in war.units("Alba"))
    reach = reach_of(war.view(), marines)
    assert war.place("Brae-Cull") in reach.moves
    assert war.place("Dun orbit") not in reach.moves
    assert (reach.attacks, reach.raids) == ({war.place("Cull orbit")}, {war.place("Dun")})
    assert reach_at(war.view(None), war.place("Alba")) == reach
    assert reach_of(war.view(), guards) == Reach(frozenset({0, 1}))
    assert reach_at(war.view(), war.place("Brae")) is None


def test_in_a_truce_nothing_is_within_reach_of_a_blow():
    war = War(LANES, units={"Alba": [marine(5)]}, truce=2)
    reach = reach_at(war.view(), 0)
    assert not reach.attacks | reach.raids


def test_only_trained_guards_count_against_the_limit():
    war = War(units={"Alba": [guard(5), guard(3), marine(5)]})
    assert trained_guards(war.view(), 0) == 1
