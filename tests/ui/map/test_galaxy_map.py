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
from tests.kit import CLASSIC, War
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
        for sign in ("●★Alba⚑ 7+8", "(●13)", "●Brae 0", "⊘■11⊘", "╳■7", "■★Dun 12", "○Fell 0"):
            assert sign in drawn

        await ui.press("v")
        drawn = words_of(ui, panes.map)
        assert "Galaxy: supply" in ui.text
        assert "A●★Alba" in drawn and "C●Cull !1" in drawn


async def test_a_fleet_abroad_and_a_ruined_planet_show_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    war = front()
    planets = list(war.state.planets)
    planets[1] = replace(planets[1], blockaded=False)
    planets[2] = replace(planets[2], fresh=0, drained=10, jobs={})
    async with showing(view(replace(war.state, planets=tuple(planets)), 0)) as (ui, _):
        styles = {segment.text: segment.style for strip in ui.strips for segment in strip}
        assert styles["(■11)"].reverse and not styles["(●13)"].reverse
        assert styles["Cull"].strike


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
        await ui.click_on("╳■7")
        assert panes.cursor == war.place("Brae-Cull")
        await ui.click_on("╳■7")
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
        assert panes.map.is_near == (zoom == "near")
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


async def test_at_80_by_24_one_key_shows_every_planet_of_the_republic():
    view = opening(load_scenario("republic", CLASSIC))
    async with showing(view, size=(80, 24)) as (ui, panes):
        names = [world.name for world in view.galaxy.worlds]
        assert not all(name in ui.text for name in names)
        await ui.press("z")
        assert all(name[:2] in ui.text for name in names)
        assert len(re.findall(r"[●■○]\S+ \d+", words_of(ui, panes.map))) == len(names)
        await ui.press("z")
        assert "Units at" in ui.text
