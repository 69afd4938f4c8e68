"""The geometry of the map, on shipped, generated and awkward galaxies."""

from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace

from nineTox.scenarios import generate, load_scenario, parse_scenario
from nineTox.ui.map.layout import far_layout, near_layout
from tests.kit import CLASSIC, scenario_of

GALAXIES = ["tutorial", "skirmish", "republic", "warlords", 8, 45, 120, "heap", "outlier", "row"]


def placed(*points):
    galaxy = scenario_of("-".join(f"World{at}" for at in range(len(points)))).galaxy
    moved = (replace(w, x=x, y=y) for w, (x, y) in zip(galaxy.worlds, points, strict=True))
    return replace(galaxy, worlds=tuple(moved))


@cache
def galaxy_of(name):
    if isinstance(name, int):
        return parse_scenario(generate(name, 4, seed=name), CLASSIC).galaxy
    awkward = {
        "heap": [(7, 7)] * 9,
        "outlier": [(0, 0), (1, 0), (0, 1), (1, 1), (5000, 5000)],
        "row": [(10 * at, 3) for at in range(6)],
    }
    return placed(*awkward[name]) if name in awkward else load_scenario(name, CLASSIC).galaxy


@cache
def charts_of(name):
    rooms = ((46, 14), (98, 32), (150, 43))
    return [draw(galaxy_of(name), *room) for room in rooms for draw in (far_layout, near_layout)]


@pytest.mark.parametrize("name", GALAXIES)
def test_labels_never_overlap_each_other_or_hide_a_planet(name):
    galaxy = galaxy_of(name)
    for layout in charts_of(name):
        cells = [layout.spots[lane] for lane in galaxy.lane_places]
        for at in galaxy.surfaces:
            x, y = layout.spots[at]
            cells += [(x - 1, y), (x, y), (x + 1, y)]
        for label in layout.labels.values():
            cells += [
                (label.x + x, label.y + y) for x in range(label.width) for y in range(label.height)
            ]
        assert len(cells) == len(set(cells))
        assert all(0 <= x < layout.width and 0 <= y < layout.height for x, y in cells)


@pytest.mark.parametrize("name", GALAXIES)
def test_every_lane_runs_unbroken_from_planet_to_planet(name):
    galaxy = galaxy_of(name)
    for layout in charts_of(name):
        for lane, dots in layout.lanes.items():
            cells = list(dots)
            assert [cells[0], cells[-1]] == [layout.spots[end] for end in galaxy.ends(lane)]
            steps = pairwise(cells)
            assert all(abs(a - c) <= 1 and abs(b - d) <= 1 for (a, b), (c, d) in steps)


@pytest.mark.parametrize("name", GALAXIES)
def test_the_arrows_lead_from_anywhere_to_everywhere(name):
    for layout in charts_of(name)[:2]:
        ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
        onward = {at: {layout.step(at, *way) for way in ways} for at in layout.spots}
        back = {at: {other for other in onward if at in onward[other]} for at in onward}
        for links in (onward, back):
            reached = [0]
            for at in reached:
                reached += links[at].difference(reached)
            assert set(reached) == set(layout.spots)


@pytest.mark.parametrize("name", GALAXIES[:7])
def test_the_near_zoom_has_room_for_the_bars_of_every_planet(name):
    for layout in charts_of(name)[1::2]:
        assert layout.labels_with_bars == len(galaxy_of(name).worlds)


@pytest.mark.parametrize("name", GALAXIES[:4])
def test_the_far_zoom_fits_a_shipped_galaxy_whole_even_at_80x24(name):
    small, _, usual, *_ = charts_of(name)
    assert (small.width, small.height) == (46, 14)
    assert (usual.width, usual.height) == (98, 32)
    assert usual.whole_labels >= len(galaxy_of(name).worlds) - 1
