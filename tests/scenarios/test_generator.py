"""Random galaxies."""

import re
from collections import Counter
from functools import cache
from math import dist
from statistics import fmean

import pytest

from nineTox.errors import GameError
from nineTox.rules.model.galaxy import steps_from
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import NEUTRAL
from nineTox.rules.sections.views import view
from nineTox.scenarios import SHAPES, generate, parse_scenario
from nineTox.scenarios.check_report import check_report
from nineTox.scenarios.graph import islands, links_of
from tests.kit import CAMPAIGN, CLASSIC
from tests.scenarios.samples import least_room, load, points, tangles_in

# Each size has one shape, and each shape comes with every number of sides.
SIZES = [
    (planets, sides, shape)
    for row, planets in enumerate((8, 9, 11, 16, 23, 47))
    for sides, shape in zip(range(2, 7), ([*SHAPES] * 2)[row:], strict=False)
]
SIZES += [(121, 3, "arms"), (300, 2, "clusters"), (299, 6, "ring")]
every_size = pytest.mark.parametrize(("planets", "sides", "shape"), SIZES)
every_shape = pytest.mark.parametrize("shape", SHAPES)


@cache
def galaxy_of(planets, sides, shape):
    return load(generate(planets, sides, planets * sides, shape=shape))


def planets_of(scenario, side):
    return {at for at, planet in enumerate(scenario.planets) if planet.holder == side}


def links_among(scenario, planets):
    lanes = [lane for lane in scenario.galaxy.lanes if planets >= set(lane)]
    return links_of(len(scenario.planets), lanes)


def test_a_seed_gives_one_galaxy_and_another_seed_another():
    assert generate(20, 2, 7) == generate(20, 2, 7)
    assert len({load(generate(20, 2, seed)).galaxy.lanes for seed in (-1, 0, 1, 2)}) == 4


def test_the_seed_picks_a_shape_and_naming_it_gives_the_same_galaxy():
    picked = set()
    for seed in range(25):
        text = generate(16, 2, seed)
        shape = re.search(r"Its shape is (\w+)", text)[1]
        assert generate(16, 2, seed, shape=shape) == text
        picked.add(shape)
    assert picked == SHAPES.keys()


@every_size
def test_it_is_what_was_asked_for_and_starts_supplied(planets, sides, shape):
    scenario = galaxy_of(planets, sides, shape)
    found = check_report(scenario, CLASSIC)
    assert (len(scenario.planets), len(scenario.sides)) == (planets, sides)
    assert found.warnings == ()
    for economy in found.economies:
        assert economy.marine_power
        assert economy.made["metal"] == 3 * economy.made["starships"] == 3 * economy.planets


@every_size
def test_the_galaxy_looks_the_same_from_every_seat(planets, sides, shape):
    scenario = galaxy_of(planets, sides, shape)
    galaxy, setups = scenario.galaxy, scenario.planets
    links = links_of(planets, galaxy.lanes)

    def seen_by(side):
        def planet(at):
            setup, world = setups[at], galaxy.worlds[at]
            if setup.holder == NEUTRAL:
                return "neutral"
            traits = galaxy.sectors[world.sector].traits
            return repr(((setup.holder - side) % sides, setup.jobs, setup.structure, traits))

        kinds = list(map(planet, range(planets)))

        @cache
        def seen_from(home):
            return Counter((far, kinds[at]) for at, far in steps_from(links, [home]).items())

        return [
            (unit.kit, seen_from(galaxy.planet_at(unit.place)))
            for unit in scenario.sides[side].units
            if not unit.marine
        ]

    first, *others = map(seen_by, range(sides))
    assert all(seen == first for seen in others)
    economies = check_report(scenario, CLASSIC).economies
    assert len({(each.guard_power, each.marine_power) for each in economies}) == 1
    ranged = parse_scenario(generate(planets, sides, 1, shape=shape), CAMPAIGN)
    economies = check_report(ranged, CAMPAIGN).economies
    assert len({(each.guard_power, each.marine_power) for each in economies}) == 1


@every_size
def test_a_side_can_fly_all_over_its_realm_in_a_truce(planets, sides, shape):
    scenario = galaxy_of(planets, sides, shape)
    held = planets_of(scenario, 0)
    assert steps_from(links_among(scenario, held), [min(held)]).keys() == held


@every_size
def test_no_lanes_cross_and_the_names_have_room_and_can_be_said(planets, sides, shape):
    scenario = galaxy_of(planets, sides, shape)
    assert tangles_in(scenario) == 0
    assert least_room(scenario) >= 8
    for world in scenario.galaxy.worlds:
        assert re.fullmatch("[A-Z][a-z]{2,9}", world.name)
        assert not re.search("[^aeiouy]{4}", world.name.lower())


@every_shape
@pytest.mark.parametrize(("planets", "sides"), [(12, 2), (13, 2), (16, 2), (24, 4), (40, 6)])
def test_neutrals_part_the_sides_and_each_has_three_to_attack_first(planets, sides, shape):
    scenario = load(generate(planets, sides, planets, shape=shape), CAMPAIGN)
    state, neutrals = opening_state(scenario, CAMPAIGN), planets_of(scenario, NEUTRAL)
    assert {view(state, None).power_at(at) for at in neutrals} <= {26, 31}
    links = links_of(planets, scenario.galaxy.lanes)
    for side in range(sides):
        held = planets_of(scenario, side)
        assert {to for at in held for to in links[at]} <= held | neutrals
        steps = steps_from(links_among(scenario, held), held & set(scenario.galaxy.capitals))
        near = [at for at in held if steps[at] <= CAMPAIGN.campaign.range]
        assert len({to for at in near for to in links[at]} & neutrals) >= 3


@every_shape
def test_the_first_flashpoints_favour_no_seat(shape):
    scenario = load(generate(24, 3, 1, shape=shape), CAMPAIGN)
    links = links_of(24, scenario.galaxy.lanes)
    flashpoints = [at for at, planet in enumerate(scenario.planets) if planet.flashpoint]
    steps = [steps_from(links, planets_of(scenario, side)) for side in range(3)]
    assert len(flashpoints) == 12
    assert len({tuple(sorted(each[at] for at in flashpoints)) for each in steps}) == 1


def test_a_ring_has_a_hollow_middle_and_two_fronts():
    scenario = galaxy_of(40, 2, "ring")
    spots, neutrals = points(scenario), planets_of(scenario, NEUTRAL)
    middle = [fmean(each) for each in zip(*spots, strict=True)]
    assert min(dist(spot, middle) for spot in spots) > 35
    fronts = [group for group in islands(links_among(scenario, neutrals)) if group[0] in neutrals]
    assert len(fronts) == 2


def test_arms_meet_at_one_hub_of_rich_neutrals():
    scenario = galaxy_of(40, 3, "arms")
    neutrals = planets_of(scenario, NEUTRAL)
    assert set(islands(links_among(scenario, neutrals))[0]) == neutrals
    assert {sum(scenario.planets[at].jobs.values()) for at in neutrals} == {12}


def test_two_clusters_are_joined_by_a_single_lane():
    scenario = galaxy_of(20, 2, "clusters")
    spots, held = points(scenario), planets_of(scenario, 0)
    lanes = [lane for lane in scenario.galaxy.lanes if held >= set(lane)]
    lanes.remove(max(lanes, key=lambda lane: dist(spots[lane[0]], spots[lane[1]])))
    assert [len(group) for group in islands(links_of(20, lanes))[:2]] == [4, 4]


def test_a_belt_has_deeper_realms_than_a_disc():
    def depth(shape):
        scenario = galaxy_of(60, 2, shape)
        links = links_of(60, scenario.galaxy.lanes)
        return fmean(steps_from(links, planets_of(scenario, NEUTRAL)).values())

    assert depth("belt") > 1.25 * depth("disc")


def test_sectors_meet_at_chokepoints():
    scenario = galaxy_of(121, 3, "disc")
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
