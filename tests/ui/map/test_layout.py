"""The geometry of the map, on shipped, generated and awkward galaxies."""

import re
from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace
from textual.geometry import Region

from nineTox.rules.model.board import Bars
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.views import view
from nineTox.scenarios import generate, load_scenario, parse_scenario
from nineTox.scenarios.generator.shapes import SHAPES
from nineTox.ui.map.layout import far_layout, near_layout
from nineTox.ui.map.overlays import Highlights, OverlayContent
from nineTox.ui.map.painter import Painting
from nineTox.ui.theme import side_glyph
from nineTox.ui.widgets.canvas import flatten
from tests.kit import CLASSIC, scenario_of

GALAXIES = ["tutorial", "skirmish", "republic", "warlords", 8, 45, 120, "heap", "outlier", "row"]
ROOMS = ((78, 20), (98, 32), (150, 43))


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
    return [draw(galaxy_of(name), *room) for room in ROOMS for draw in (far_layout, near_layout)]


@pytest.mark.parametrize("name", GALAXIES)
def test_plates_fleets_and_the_cursors_spots_never_share_a_cell(name):
    galaxy = galaxy_of(name)
    for layout in charts_of(name):
        areas = [*layout.plates.values(), *map(layout.tag, galaxy.surfaces)]
        cells = [(x, area.y) for area in areas if area for x in area.column_range]
        cells += [layout.spots[lane] for lane in galaxy.lane_places]
        assert len(cells) == len(set(cells))
        assert all(0 <= x < layout.width and 0 <= y < layout.height for x, y in cells)


@pytest.mark.parametrize("name", GALAXIES)
def test_every_lane_runs_unbroken_from_planet_to_planet(name):
    galaxy = galaxy_of(name)
    for layout in charts_of(name):
        for lane, dots in layout.lanes.items():
            cells, (one, other) = list(dots), galaxy.ends(lane)
            assert cells[0] in layout.plates[one] and cells[-1] in layout.plates[other]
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


@pytest.mark.parametrize("name", GALAXIES[:4])
def test_the_far_zoom_fits_a_shipped_galaxy_whole_and_with_figures_even_at_80x24(name):
    small, _, usual, *_ = charts_of(name)
    assert (small.width, small.height, usual.width, usual.height) == (78, 20, 98, 32)
    assert small.detail.figures and usual.detail.letters >= 9


def with_a_fleet_everywhere(scenario):
    """A view in which no two forces have the same power, and every ninth planet is empty."""
    seen = view(opening_state(scenario, CLASSIC), None)
    galaxy, bars = seen.galaxy, {}
    for at in galaxy.surfaces:
        bars[galaxy.orbit(at)] = Bars(at % 2, 0, 500 + at)
        if at % 9:
            bars[at] = Bars(seen.planets[at].holder, at, 0)
    fleets = {place: each.side for place, each in bars.items() if each.marine}
    return replace(seen, bars=bars, board=replace(seen.board, fleets=fleets))


def drawn(layout, seen):
    whole = Region(0, 0, layout.width, layout.height)
    lane = seen.galaxy.lane_places[0]
    layers, _ = Painting(layout, seen, OverlayContent(), whole).layers(lane, Highlights(), whole)
    rows = (flatten(layers, y, 0, layout.width) for y in range(layout.height))
    return ["".join(words for words, _ in row) for row in rows]


def apart(one, other):
    """How far apart two runs of text look, where a row is as high as two columns are wide."""
    return max(0, one.x - other.right, other.x - one.right) + 2 * abs(one.y - other.y)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("planets", "sides"), [(8, 2), (20, 2), (45, 4), (100, 6)])
def test_no_figure_seems_to_belong_to_a_neighbour(shape, planets, sides):
    """It reads the drawn text as a player would, and knows nothing of the layout's plates."""
    seen = with_a_fleet_everywhere(parse_scenario(generate(planets, sides, 7, (), shape), CLASSIC))
    layouts = [near_layout(seen.galaxy, 78, 14), *(far_layout(seen.galaxy, *it) for it in ROOMS)]
    for layout in (each for each in layouts if each.detail.figures):
        lines, fleets = [], {}
        for y, row in enumerate(drawn(layout, seen)):
            for found in re.finditer(r"\(.(\d+)⚑?\)|([●■▲◆▼✚○])★?(\w*)\S* (\d+)\b", row):
                area = Region(found.start(), y, len(found[0]), 1)
                if found[1]:
                    fleets[int(found[1]) - 500] = area
                else:
                    lines.append((area, found[2], found[3], int(found[4])))
        assert len(lines) == len(fleets) == planets
        for at, fleet in fleets.items():
            own, nearest_other, *_ = sorted(lines, key=lambda line: apart(fleet, line[0]))
            area, glyph, name, guards = own
            assert area.y == fleet.y + 1 and apart(fleet, area) < apart(fleet, nearest_other[0])
            assert (glyph, guards) == (side_glyph(seen.planets[at].holder), at if at % 9 else 0)
            assert seen.galaxy.name(at).startswith(name)
