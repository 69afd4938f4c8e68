"""Positions for planets that were given none."""

import re
from itertools import pairwise

import pytest

from nineTox.paths import assets_folder
from nineTox.scenarios import generate
from nineTox.scenarios.graph import tangles
from nineTox.scenarios.layout import lay_out
from tests.scenarios.samples import FRONTIER, duel, least_room, load, points, tangles_in


def without_positions(text):
    return re.sub("position = .*", "", text)


def test_tangles_are_crossings_and_lanes_through_planets():
    square = [(0, 0), (20, 0), (20, 20), (0, 20)]
    assert tangles(square, [(0, 1), (1, 2), (0, 2)]) == 0
    assert tangles(square, [(0, 2), (1, 3)]) == 1
    assert tangles([*square, (10, 2)], [(0, 1)]) == 1


def test_a_small_galaxy_lies_wide_and_untangled_with_its_first_planet_in_the_west():
    scenario = load(FRONTIER)
    width, height = map(max, zip(*points(scenario), strict=True))
    assert tangles_in(scenario) == 0
    assert points(scenario)[0][0] < width / 2 < width > height


@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
def test_a_shipped_map_is_drawn_again_with_one_tangle_at_most(name):
    text = (assets_folder() / "scenarios" / f"{name}.toml").read_text("utf-8")
    scenario = load(without_positions(text))
    assert tangles_in(scenario) <= 1
    assert least_room(scenario) >= 10


def test_a_large_galaxy_has_few_tangles():
    scenario = load(without_positions(generate(150, 4, 1)))
    assert tangles_in(scenario) < len(scenario.galaxy.lanes) / 20
    assert least_room(scenario) >= 10


def test_given_positions_are_kept_and_the_rest_are_put_between():
    west, middle, east = lay_out([(-12, 7), None, (12, 7)], [(0, 1), (1, 2)])
    assert (east[0] - west[0], east[1]) == (24, west[1])
    assert west[0] < middle[0] < east[0]


def test_negative_positions_are_shifted():
    assert points(load(duel("position = [-20, 5]", "position = [0, -5]"))) == [(0, 10), (20, 0)]


def test_the_longest_chain_stays_within_the_map():
    spots = lay_out([None] * 500, list(pairwise(range(500))))
    assert len(set(spots)) == 500
    assert max(map(max, spots)) <= 5_000
