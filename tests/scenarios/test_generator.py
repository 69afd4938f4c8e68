"""Random galaxies."""

import re
from collections import Counter
from functools import cache

import pytest

from nineTox.errors import GameError
from nineTox.rules.model.galaxy import steps_from
from nineTox.rules.model.terms import NEUTRAL
from nineTox.scenarios import generate, parse_scenario
from nineTox.scenarios.check_report import check_report
from nineTox.scenarios.graph import links_of
from tests.kit import CAMPAIGN, CLASSIC
from tests.scenarios.samples import least_room, load, tangles_in

SIZES = [(planets, sides) for planets in (8, 9, 11, 16, 23, 47) for sides in range(2, 7)]
SIZES += [(121, 3), (300, 2), (299, 6)]
every_size = pytest.mark.parametrize(("planets", "sides"), SIZES)


@cache
def galaxy_of(planets, sides):
    return load(generate(planets, sides, seed=planets * sides))


def test_a_seed_gives_one_galaxy_and_another_seed_another():
    assert generate(20, 2, 7) == generate(20, 2, 7)
    assert len({load(generate(20, 2, seed)).galaxy.lanes for seed in (-1, 0, 1, 2)}) == 4


@every_size
def test_it_is_what_was_asked_for_and_starts_supplied(planets, sides):
    scenario = galaxy_of(planets, sides)
    found = check_report(scenario, CLASSIC)
    assert (len(scenario.planets), len(scenario.sides)) == (planets, sides)
    assert found.warnings == ()
    for economy in found.economies:
        assert economy.marine_power
        assert economy.made["metal"] == 3 * economy.made["starships"] == 3 * economy.planets


@every_size
def test_the_galaxy_looks_the_same_from_every_seat(planets, sides):
    scenario = galaxy_of(planets, sides)
    galaxy, setups = scenario.galaxy, scenario.planets
    links = links_of(planets, galaxy.lanes)

    def seen_by(side):
        def planet(at):
            setup, world = setups[at], galaxy.worlds[at]
            if setup.holder == NEUTRAL:
                return "neutral"
            traits = galaxy.sectors[world.sector].traits
            return repr(((setup.holder - side) % sides, setup.jobs, setup.structure, traits))

        return [
            (unit.kit, Counter((far, planet(at)) for at, far in steps_from(links, [home]).items()))
            for unit in scenario.sides[side].units
            if not unit.marine
            for home in [galaxy.planet_at(unit.place)]
        ]

    assert all(seen_by(side) == seen_by(0) for side in range(1, sides))
    economies = check_report(scenario, CLASSIC).economies
    assert len({(each.guard_power, each.marine_power) for each in economies}) == 1
    ranged = parse_scenario(generate(planets, sides, 1), CAMPAIGN)
    economies = check_report(ranged, CAMPAIGN).economies
    assert len({(each.guard_power, each.marine_power) for each in economies}) == 1


@every_size
def test_a_side_can_fly_all_over_its_realm_in_a_truce(planets, sides):
    scenario = galaxy_of(planets, sides)
    held = {at for at, planet in enumerate(scenario.planets) if planet.holder == 0}
    home_lanes = [lane for lane in scenario.galaxy.lanes if held >= set(lane)]
    assert steps_from(links_of(planets, home_lanes), [min(held)]).keys() == held


@every_size
def test_no_lanes_cross_and_the_names_have_room_and_can_be_said(planets, sides):
    scenario = galaxy_of(planets, sides)
    assert tangles_in(scenario) == 0
    assert least_room(scenario) >= 8
    for world in scenario.galaxy.worlds:
        assert re.fullmatch("[A-Z][a-z]{2,9}", world.name)
        assert not re.search("[^aeiouy]{4}", world.name.lower())


def test_sectors_meet_at_chokepoints():
    scenario = galaxy_of(121, 3)
    worlds, planets = scenario.galaxy.worlds, scenario.planets
    bridges = Counter(
        frozenset((worlds[one].sector, worlds[other].sector))
        for one, other in scenario.galaxy.lanes
        if planets[one].holder == planets[other].holder != NEUTRAL
    )
    assert len(scenario.galaxy.sectors) >= 18
    assert {count for pair, count in bridges.items() if len(pair) == 2} == {1}


@pytest.mark.parametrize(
    ("planets", "sides", "words"),
    [
        (7, 2, "8 to 300 planets"),
        (10**9, 2, "8 to 300"),
        (20, 1, "2 to 6 sides"),
        (20, 7, "2 to 6"),
    ],
)
def test_a_size_past_the_limits_is_refused(planets, sides, words):
    with pytest.raises(GameError, match=words):
        generate(planets, sides, 1)
