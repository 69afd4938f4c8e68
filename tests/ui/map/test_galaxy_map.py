"""The map as a player sees and works it."""

import re

import pytest
from msgspec.structs import replace
from textual import events

from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.views import view
from nineTox.scenarios import generate, load_scenario, parse_scenario
from nineTox.ui.map.overlays import Highlights
from tests.kit import CLASSIC, War, fleet
from tests.ui.panes.stage import front, rows_of, showing, words_of


def opening(scenario):
    return view(opening_state(scenario, CLASSIC), 0)


async def test_without_colour_owner_and_supply_can_be_read_from_glyphs(monkeypatch):
    """Keeps out sides that look alike to the colour-blind."""
    monkeypatch.setenv("NO_COLOR", "1")
    war = front()
    async with showing(war.view()) as (ui, panes):
        panes.move_cursor(war.place("Dun-Eyre"))
        await ui.settle()
        drawn = words_of(ui, panes.map)
        assert [drawn.count(glyph) for glyph in "●○★⚑"] == [4, 1, 2, 1]
        for sign in ("(●)", "(●13▬)", "⊘●⊘", "⊘■11▬", "╳■7▬", "★Alba", "★Dun"):
            assert sign in drawn
        assert "G7 M8" in drawn.replace("▬", "")

        await ui.press("v")
        drawn = words_of(ui, panes.map)
        assert "Galaxy: supply" in ui.text
        assert "AAlba" in drawn.replace("★", "") or "AlbaA" in drawn
        assert "C●" in drawn
        assert "! 1 short" in drawn
        assert drawn.count("supplied") == 2


async def test_an_enemy_fleet_above_a_planet_and_devastation_show():
    war = front()
    planets = list(war.state.planets)
    planets[1] = replace(planets[1], blockaded=False)
    planets[2] = replace(planets[2], fresh=0, drained=10, jobs={})
    planets[4] = replace(planets[4], fresh=9, drained=1)
    async with showing(view(replace(war.state, planets=tuple(planets)), 0)) as (ui, panes):
        drawn = words_of(ui, panes.map)
        assert "»●«" in drawn
        assert "»■11▬" in drawn
        assert "Cull▓" in drawn or "▓Cull" in drawn
        assert "Eyre░" in drawn or "░Eyre" in drawn


async def test_arrows_enter_and_the_mouse_work_the_cursor():
    war = front()
    async with showing(war.view()) as (ui, panes):
        await ui.press("right")
        assert panes.cursor == war.place("Alba-Brae")
        assert "Units on the Alba–Brae lane" in ui.text
        await ui.press("right", "enter")
        assert ui.screen.chosen == [war.place("Brae")]

        await ui.click_on("Eyre")
        assert panes.cursor == war.place("Eyre")
        assert "Units at Eyre" in ui.text
        await ui.click_on("╳■7▬")
        assert panes.cursor == war.place("Brae-Cull")
        await ui.click_on("╳■7▬")
        assert ui.screen.chosen[1:] == [war.place("Brae-Cull")]


async def test_names_show_as_typed_and_can_be_jumped_to():
    war = War("[/x]-[b]Vega-Ærø-星-Éos", names=("[/x]", "星"))
    async with showing(war.view()) as (ui, panes):
        for name in ("[/x]", "[b]Vega", "Ærø", "星"):
            assert name in words_of(ui, panes.map)
        for typed, name in (("VEG", "[b]Vega"), ("eos", "Éos"), ("[/", "[/x]")):
            await ui.press("j", *typed, "enter")
            assert f"Units at {name}" in ui.text
        await ui.press("j", "z", "enter")
        assert "No planet has that name." in ui.text


async def test_the_planets_to_jump_to_are_listed_with_numbers_as_numbers():
    async with showing(War("Moon10-Moon2-Moon1-Moon30-Moon4").view()) as (ui, _):
        await ui.press("j")
        assert re.findall(r"[●■] Moon(\d+)", ui.prose) == ["1", "2", "4", "10", "30"]


async def test_targets_and_a_route_are_marked_and_w_goes_round_the_targets():
    war = front()
    async with showing(war.view()) as (ui, panes):
        plain = rows_of(ui, panes.map)
        route = tuple(map(war.place, ("Alba orbit", "Alba-Brae", "Brae orbit")))
        targets = frozenset(map(war.place, ("Eyre orbit", "Fell", "Dun-Eyre")))
        panes.map.mark(Highlights(targets, route))
        await ui.settle()
        drawn = words_of(ui, panes.map)
        assert [drawn.count(sign) for sign in "▸◇→"] == [2, 1, 1]

        visited = []
        for _ in range(4):
            await ui.press("w")
            visited.append(panes.cursor)
        assert set(visited) == set(map(war.place, ("Eyre", "Fell", "Dun-Eyre")))
        assert visited[0] == visited[3]

        panes.map.mark(Highlights())
        panes.move_cursor(0)
        await ui.settle()
        assert rows_of(ui, panes.map) == plain


async def test_the_reach_and_threat_overlays():
    war = front()
    async with showing(war.view()) as (ui, panes):
        await ui.press("v", "v")
        drawn = words_of(ui, panes.map)
        assert [drawn.count(sign) for sign in "×↯"] == [1, 2]  # the blockader; Dun and Eyre
        await ui.press("y")
        assert "↯" not in words_of(ui, panes.map)  # guards are among the ticked

        await ui.press("v")
        cull = f"{threats(war.view()).mustered[war.place('Cull')]}>2"
        assert cull in words_of(ui, panes.map)
        panes.show(war.view(None))
        await ui.settle()
        assert "choose a side's view" in ui.text
        assert cull not in words_of(ui, panes.map)


@pytest.mark.parametrize(("size", "zoom"), [((80, 24), "near"), ((140, 45), "far")])
async def test_it_opens_in_the_zoom_that_shows_the_galaxy_best(size, zoom):
    seen = opening(load_scenario("republic", CLASSIC))
    async with showing(seen, size=size) as (ui, panes):
        assert f"Galaxy {zoom}" in ui.text
        if zoom == "near":
            await ui.press("z")
        drawn = words_of(ui, panes.map)
        assert sum(map(drawn.count, "●■○")) >= len(seen.planets)


async def test_a_large_galaxy_scrolls_with_the_cursor_the_wheel_and_a_drag():
    seen = opening(parse_scenario(generate(120, 4, seed=2), CLASSIC))
    async with showing(seen, size=(80, 24)) as (ui, panes):
        for at in range(0, 120, 11):
            panes.move_cursor(at)
            await ui.settle()
            assert seen.galaxy.name(at)[:5] in words_of(ui, panes.map)
        middle = min(seen.galaxy.surfaces, key=lambda at: seen.galaxy.worlds[at].y)
        panes.move_cursor(middle)
        await ui.settle()
        before = rows_of(ui, panes.map)
        ui.app.post_message(events.MouseScrollDown(None, 9, 9, 0, 0, 0, False, False, False, 9, 9))
        await ui.settle()
        assert rows_of(ui, panes.map)[:-2] == before[2:]

        for kind, y, down in (
            (events.MouseDown, 7, 0),
            (events.MouseMove, 9, 2),
            (events.MouseUp, 9, 0),
        ):
            ui.app.post_message(kind(None, 9, y, 0, down, 1, False, False, False, 9, y))
            await ui.settle()
        assert rows_of(ui, panes.map) == before
        assert (panes.cursor, ui.screen.chosen) == (middle, [])


async def test_a_great_fleet_looks_greater_than_a_picket():
    war = War(units={"Alba orbit": fleet(2), "Brae orbit": fleet(91)})
    async with showing(war.view()) as (ui, panes):
        assert "(●2)" in ui.text and "(■91▬▬▬▬)" in words_of(ui, panes.map)


async def test_at_80_by_24_one_key_shows_every_planet_of_the_republic():
    view = opening(load_scenario("republic", CLASSIC))
    async with showing(view, size=(80, 24)) as (ui, _):
        names = [world.name for world in view.galaxy.worlds]
        assert not all(name in ui.text for name in names)
        await ui.press("z")
        assert all(name in ui.text for name in names)
        await ui.press("z")
        assert "Units at" in ui.text
