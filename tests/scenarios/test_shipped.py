"""The scenarios that come with the game. Their balance is measured by benchmarks/balance.py."""

from collections import Counter

import pytest

from nineTox.paths import assets_folder
from nineTox.rules.model.terms import NEUTRAL
from nineTox.scenarios import parse_scenario
from nineTox.scenarios.catalog import load_scenario
from nineTox.scenarios.check_report import check_report
from nineTox.scenarios.generator import generate
from nineTox.scenarios.parsing import parse_ruleset
from tests.kit import CAMPAIGN, CLASSIC
from tests.scenarios.samples import duel, least_room, load, points, tangles_in

NAMES = ("skirmish", "republic", "warlords")


def shipped(name):
    return load((assets_folder() / "scenarios" / f"{name}.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", NAMES)
def test_it_starts_supplied_with_two_shipyards_a_side(name):
    scenario = shipped(name)
    assert check_report(scenario, CLASSIC).warnings == ()
    yards = Counter(each.holder for each in scenario.planets if "starships" in each.jobs)
    assert all(yards[side] >= 2 for side in range(len(scenario.sides)))


@pytest.mark.parametrize("ruleset", [CAMPAIGN, CLASSIC], ids=lambda each: each.name)
@pytest.mark.parametrize("source", [*NAMES, (8, 2), (20, 2), (31, 3), (60, 6)], ids=str)
def test_it_and_a_random_galaxy_load_without_a_warning(source, ruleset):
    warnings = []
    if source in NAMES:
        scenario = load_scenario(source, ruleset, warn=warnings.append)
    else:
        scenario = parse_scenario(generate(*source, seed=1), ruleset, warn=warnings.append)
    assert [*warnings, *check_report(scenario, ruleset).warnings] == []


@pytest.mark.parametrize("name", NAMES)
def test_its_map_is_wide_and_untangled_with_room_for_the_names(name):
    scenario = shipped(name)
    width, height = map(max, zip(*points(scenario), strict=True))
    assert tangles_in(scenario) == 0
    assert least_room(scenario) >= 10
    assert 1.6 <= width / height <= 2.6
    assert all(len(world.name) <= 10 for world in scenario.galaxy.worlds)


def test_skirmish_has_mirrored_realms_with_leaders_and_no_operations():
    scenario = shipped("skirmish")
    west, east = ([each for each in scenario.planets if each.holder == side] for side in (0, 1))
    assert [each.jobs for each in west] == [each.jobs for each in east]
    assert all(side.commanders for side in scenario.sides) and not scenario.operations


def test_republic_has_the_places_of_the_sources():
    scenario = shipped("republic")
    worlds = {world.name: world for world in scenario.galaxy.worlds}
    sectors = {sector.name: sector for sector in scenario.galaxy.sectors}
    assert [side.name for side in scenario.sides] == ["Republic", "Tion Cluster"]
    assert [name for name, world in worlds.items() if not world.guard_limit] == ["Coruscant"]
    assert {"Corellia", "Khil", "Tion"} <= worlds.keys()
    (trait,) = sectors["Corellian"].traits
    assert (trait.strategy, trait.against, trait.posture) == (
        "opportunistic",
        "aggressive",
        "space",
    )
    assert CLASSIC.battle.matchups["opportunistic"]["aggressive"] + trait.percent == 20


def test_republic_has_traits_fortresses_agents_and_a_headstrong_commander_on_each_side():
    scenario = shipped("republic")
    assert scenario.operations
    assert all(sector.traits for sector in scenario.galaxy.sectors)
    assert {0, 1} <= {planet.holder for planet in scenario.planets if planet.structure}
    assert all(any(each.headstrong for each in side.commanders) for side in scenario.sides)


def test_warlords_has_four_sides_with_commanders_and_neutrals_between():
    scenario = shipped("warlords")
    holders = [planet.holder for planet in scenario.planets]
    assert [bool(side.commanders) for side in scenario.sides] == [True] * 4
    assert all(
        holders[one] == holders[other] or NEUTRAL in (holders[one], holders[other])
        for one, other in scenario.galaxy.lanes
    )


def test_without_a_range_a_map_can_have_a_longer_truce_and_more_militia():
    text = duel(top="truce = 1\nwithout_range = { truce = 3, militia_percent = 250 }")
    ranged = parse_scenario(text, parse_ruleset("campaign.range = 2"))
    open_space = parse_scenario(text, CLASSIC)
    assert (ranged.truce, len(ranged.sides[0].units)) == (1, 20)
    assert (open_space.truce, len(open_space.sides[0].units)) == (3, 50)
