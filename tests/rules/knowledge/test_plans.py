import pytest

from nineTox.rules.knowledge import order_building
from nineTox.rules.model.army import Goal
from nineTox.rules.model.orders import Blockade, Ferry, Move
from nineTox.rules.model.terms import Refusal
from tests.kit import War, guard, marine

LINE = "Alba-Brae-Cull-Dun"


def test_a_rehearsal_tries_each_order_on_what_the_last_left():
    war = War(LINE, units={"Alba": [marine(13)]})
    orders = [Move((1,), war.place("Cull orbit")), Blockade(war.place("Cull"))]
    tried = order_building.preview_orders(war.view(), orders)
    assert tried.after.planets[war.place("Cull")].blockaded
    assert tried.route[-1] == war.place("Cull orbit")
    with pytest.raises(Refusal, match="no fleet above Cull"):
        order_building.preview_orders(war.view(), orders[::-1])


def test_scarce_starships_go_to_the_strongest_and_stranded_marines_take_the_ferry():
    jobs = {"Alba": {"metal": 5, "starships": 1, "arms": 1}}
    war = War(LINE, jobs=jobs, units={"Alba": [marine(3), marine(2), guard()]})
    view, units, brae = war.view(), war.units("Alba"), war.place("Brae")
    assert [unit.id for unit in order_building.ready_marines(view, units)] == [1]
    orders = order_building.moves(view, units, brae)
    assert orders == [Ferry((2, 3), brae), Move((1,), brae)]
    for order in orders:
        war.give(order)
    assert war.ids("Brae") == (1, 2, 3)


def test_spare_marines_leave_pickets_interdictors_blockades_and_recruits_sent_abroad():
    units = {
        "Alba": [marine(2), marine(13), marine(3, goal=Goal(4, marine=True))],
        "Alba-Brae": [marine(5)],
        (0, "Cull orbit"): [marine(8)],
    }
    war = War(LINE, units=units)
    war.give(Blockade(war.place("Cull")))

    def powers(spare, place="Brae orbit"):
        found = order_building.marines_for(war.view(), war.place(place), spare=spare)
        return [unit.power for unit in found]

    assert powers(spare=True) == [13, 3]  # the recruit can go on training there
    assert powers(spare=True, place="Brae-Cull") == [13]
    assert powers(spare=False) == [13, 8, 5, 3, 2]


def test_marines_behind_an_enemy_fleet_are_not_gathered():
    war = War(LINE, units={"Alba orbit": [marine(13)], (1, "Alba-Brae"): [marine(2)]})
    assert order_building.marines_for(war.view(), war.place("Brae orbit"), spare=False) == []


def test_an_investment_stops_at_the_guard_limit_or_says_why_there_is_none():
    war = War(LINE, jobs={"Brae": {"metal": 2}}, units={"Brae": [guard(3)] * 3})
    assert order_building.investment(war.view(), war.units("Brae"), "medicine").units == (1, 2)
    with pytest.raises(Refusal, match="already has arms"):
        order_building.investment(war.view(), war.units("Brae"), "arms")
