"""Section E, and the causes of shortages."""

import random

import pytest

from nineTox.rules.knowledge.supply import shortages
from nineTox.rules.knowledge.threats import next_upkeep
from nineTox.rules.model.orders import Attack, Blockade, Invest, Levy, Move, Prioritise, Retool
from nineTox.rules.model.terms import INVESTABLE, RESOURCES
from tests.kit import War, guard, marine

LINE = "Alba-Brae-Cull-Dun"


def blockaded(war, planet):
    war.end_turns()
    war.give(Blockade(war.place(planet)))
    return war


@pytest.mark.parametrize(
    ("made", "raw"),
    [
        ("arms", "metal"),
        ("machines", "metal"),
        ("starships", "metal"),
        ("medicine", "organics"),
        ("electronics", "crystal"),
    ],
)
def test_e1_each_product_needs_its_raw_input_and_nothing_is_stockpiled(made, raw):
    war = War(jobs={"Alba": {made: 3, raw: 2}})
    war.end_turns(4)
    assert war.view().supply.region_at(0).spare(made) == 2


def test_e2_a_drain_takes_from_the_most_staffed_job_with_ties_in_order():
    war = War(jobs={"Alba": dict.fromkeys(RESOURCES, 1) | {"metal": 2}}, tapped={"Alba": 9})
    lost = []
    for _ in range(9):
        before = war.planet("Alba").jobs
        war.give(Levy(0))
        lost += [job for job in before if war.planet("Alba").jobs.get(job, 0) < before[job]]
    assert (
        " ".join(lost)
        == "metal electronics medicine starships machines arms crystal organics metal"
    )


def test_e2_one_worker_a_turn_retools_within_the_planets_limits():
    war = War(jobs={"Alba": {"metal": 3, "arms": 5}})
    war.refuses(Retool(0, "crystal", "arms"), "Nobody on Alba makes crystal")
    war.give(Retool(0, "metal", "arms"))
    war.refuses(Retool(0, "arms", "metal"), "already retooled")
    war.end_turns(2)
    war.refuses(Retool(0, "metal", "arms"), "room for only 6")
    assert war.planet("Alba").jobs == {"metal": 2, "arms": 6}


def test_e3_supply_passes_enemy_planets_fleets_and_blockades_on_its_way():
    war = War(
        "Alba-Brae-Cull-Dun",
        holders="0010",
        units={"Dun": [guard(13)], "Cull orbit": [marine()], (1, "Brae orbit"): [marine()]},
    )
    assert blockaded(war, "Brae").view().supply.lacks == {}


def test_e3_only_an_enemys_interdiction_cuts_a_lane():
    def lacks(side):
        war = War(LINE, units={"Brae": [guard(3)], (side, "Alba-Brae"): [marine()]})
        return war.view().supply.lacks

    assert (lacks(0), lacks(1)) == ({}, {1: ("arms",)})


def test_e3_a_blockaded_planet_levies_and_invests_only_what_it_makes():
    war = War(
        LINE,
        jobs={"Brae": {"metal": 1, "arms": 1, "medicine": 4}},
        units={(1, "Brae orbit"): [marine()]},
    )
    blockaded(war, "Brae").end_turns()
    war.give(Levy(1))
    war.refuses(Invest((1,), "medicine"), "for want of organics")
    war.give(Invest((1,), "arms"))
    assert war.unit(1).kit == ("arms",)


def test_e4_fleets_get_starships_first_and_then_units_are_served_by_priority():
    war = War(
        jobs={"Alba": {"metal": 3, "arms": 3, "starships": 3}},
        units={"Alba": [guard(3), marine(3)], "Alba orbit": [marine(3)]},
    )
    assert war.view().supply.lacks == {2: ("arms",), 3: ("arms",)}
    war.give(Prioritise((3,)))
    assert war.view().supply.lacks == {2: ("starships", "arms")}
    war.give(Prioritise((1, 3), last=True))
    assert war.view().supply.lacks == {1: ("arms",), 3: ("arms",)}


def test_e4_marines_take_off_only_if_all_would_have_starships():
    war = War(
        jobs={"Alba": {"metal": 5, "starships": 2}},
        units={"Alba": [marine(), marine()], "Alba orbit": [marine()]},
    )
    war.refuses(Move((1, 2), war.place("Alba orbit")), "starships for only 1")
    war.give(Move((2,), war.place("Alba orbit")))
    war.refuses(Attack((1,), war.place("Brae")), "starships for none")


def test_e5_a_supplied_unit_heals_one_or_two_with_medicine_up_to_its_most():
    war = War(units={"Alba": [guard(1, ["arms"]), guard(1, ["arms", "medicine"]), guard(12)]})
    war.end_turns(2)
    assert war.powers("Alba") == [2, 3, 13]


def test_e5_a_battle_since_the_last_upkeep_stops_healing_once():
    war = War(units={"Alba": [marine(5)], "Brae": [guard(5)]})
    war.fight("Alba", "Brae", hits=(2, 2))
    war.end_turns(3)
    assert (war.unit(1, 0).power, war.unit(1, 1).power) == (3, 3)
    war.end_turns(2)
    assert (war.unit(1, 0).power, war.unit(1, 1).power) == (4, 4)


def test_e6_a_unit_short_of_equipment_wastes_to_the_class_it_is_supplied_for():
    jobs = {"metal": 3, "arms": 1, "machines": 1, "medicine": 1, "organics": 1, "electronics": 1}
    war = War(jobs={"Alba": jobs}, units={"Alba": [guard(10, INVESTABLE[1:])]})
    powers = []
    for _ in range(3):
        war.end_turns(2)
        powers.append(war.unit(1).power)
    assert (powers, war.unit(1).kind) == ([9, 8, 8], "elite guard")
    war.give(Retool(0, "metal", "crystal"))
    assert next_upkeep(war.view(), war.unit(1)) == 2


def test_e6_a_unit_short_of_equipment_does_not_heal():
    war = War(jobs={"Alba": {"metal": 1}}, units={"Alba": [guard(1, ["arms"])]})
    war.end_turns(2)
    assert war.powers("Alba") == [1]


def test_e7_a_fleet_without_starships_loses_one_a_turn_until_it_is_destroyed():
    war = War(jobs={"Alba": {"metal": 1}}, units={"Alba orbit": [marine(3)]})
    powers = []
    for _ in range(3):
        war.end_turns(2)
        powers += war.powers("Alba orbit")
    assert powers == [2, 1]


def test_e7_it_can_still_fight_and_land_and_then_heals():
    war = War(jobs={"Alba": {"metal": 1}}, units={"Alba orbit": [marine(1)]})
    war.give(Attack((1,), war.place("Brae")))
    war.give(Move((1,), war.place("Alba")))
    war.give(Retool(0, "metal", "crystal"))
    assert next_upkeep(war.view(), war.unit(1)) == 1


def test_e6_e7_a_marine_that_wasted_in_orbit_heals_once_landed_though_it_is_stranded():
    war = War(jobs={"Alba": {"metal": 1}}, units={"Alba orbit": [marine(2)]})
    war.end_turns(2)
    war.give(Move((1,), war.place("Alba")))
    assert war.unit(1).went_short and war.powers("Alba") == [1]
    war.end_turns(2)
    assert war.bars("Alba").guard == 2


def cause(war):
    (shortage,) = shortages(war.view())
    return shortage.cause, [war.state.galaxy.name(place) for place in shortage.places]


def test_each_shortage_names_its_cause():
    arms = {"Alba": {"arms": 1}, "Brae": {"metal": 1}}
    unit = {"Alba": [guard(3)]}
    cut = War(LINE, jobs=arms, units=unit | {(1, "Alba-Brae"): [marine()]})
    assert cause(cut) == ("lane", ["the Alba–Brae lane"])
    assert "metal from Brae" in shortages(cut.view())[0].reason
    for planet in ("Alba", "Brae"):
        war = War(LINE, jobs=arms, units=unit | {(1, f"{planet} orbit"): [marine()]})
        assert cause(blockaded(war, planet)) == ("blockade", [planet])
    drained = War(LINE, jobs=arms, units=unit)
    drained.give(Levy(1, 2))
    assert cause(drained) == ("drained", ["Brae"])
    assert cause(War(LINE, jobs=arms, units={"Alba": [guard(3), guard(3)]})) == ("demand", [])


@pytest.mark.parametrize("seed", range(25))
def test_e3_regions_on_random_galaxies_equal_an_independent_reachability_check(seed):
    """Supply on the map never surprises."""
    chance = random.Random(seed)
    names = [f"P{number}" for number in range(12)]
    lanes = {(chance.choice(names[:at]), names[at]) for at in range(1, 12)}
    lanes = sorted(
        lanes | {tuple(sorted(chance.sample(names, 2), key=names.index)) for _ in range(4)}
    )
    owners = {lane: chance.choice([0, 1, 1, None, None]) for lane in lanes}
    fleets = {
        (side, "-".join(lane)): [marine()] for lane, side in owners.items() if side is not None
    }
    war = War(
        " ".join(map("-".join, lanes)),
        units=fleets | {(1, "P1 orbit"): [marine()], "P1": [guard(13)]},
    )
    groups = {name: {name} for name in names}
    for one, other in (lane for lane in lanes if owners[lane] != 1):
        merged = groups[one] | groups[other]
        groups.update(dict.fromkeys(merged, merged))
    groups = {name: {name} if name == "P1" else group - {"P1"} for name, group in groups.items()}

    view = blockaded(war, "P1").view()
    held = set(view.held_by(0))
    for at in held:
        expected = {war.place(name) for name in groups[view.galaxy.name(at)]} & held
        assert set(view.supply.region_at(at).planets) == expected
    assert len(shortages(view)) == sum(map(len, view.supply.lacks.values())) > 0
