"""The panes round the map."""

from msgspec.structs import replace
from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.rules.events.war import Captured, Marched, Stepped
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.army import Goal
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import Move, Operate
from nineTox.ui.map.overlays import Highlights
from nineTox.ui.panes.place_details import PlacePane
from nineTox.ui.settings import Settings
from nineTox.ui.text import text
from tests.kit import CAMPAIGN, War, fleet, guard
from tests.ui.panes.stage import front, rows_of, showing, words_of


async def pane_at(ui, panes, place):
    panes.move_cursor(place)
    await ui.settle()
    return words_of(ui, panes.query_one(PlacePane)).replace("▇", "").replace("  ", " ")


def inked(rows):
    return [row for row in rows if row.strip()]


async def test_the_status_line_fits_any_width():
    async with showing(front(operations=True).view()) as (ui, _):
        assert "nineTox Test   round 2 of 20   ● Red to move" in ui.lines[0]
        await ui.resize(80, 24)
        assert all(part in ui.lines[0] for part in ("round 2", "Red to move", "resolve ●●●"))


async def test_the_pane_tells_of_a_planet_and_of_a_lane():
    war = front(structures={"Alba": Trait("Citadel", 20), "Dun": Trait("Hidden guns", 10)})
    async with showing(war.view()) as (ui, panes):
        alba = await pane_at(ui, panes, war.place("Alba"))
        for words in ("Red ★ capital", "Guards 7 Marines 8", "Fleet 13", "⚑ Voss", "metal 24"):
            assert words in alba
        assert "1 of 80 trained guards" in alba
        assert "Citadel +20%" in alba

        brae = await pane_at(ui, panes, war.place("Brae"))
        for words in ("Guards none", "Blue blockades", "forced: aggressive", "! Blockaded"):
            assert words in brae

        cull = await pane_at(ui, panes, war.place("Cull"))
        assert "metal 6, no source" in cull
        assert "1 unit short of medicine: medicine from Alba is stopped at the Brae–Cull" in cull

        lane = await pane_at(ui, panes, war.place("Brae-Cull"))
        assert "Blue closes it forced: cautious" in lane
        assert "Hidden guns" not in await pane_at(ui, panes, war.place("Dun"))


async def test_what_a_small_pane_leaves_out_is_a_key_away():
    async with showing(front().view(), size=(80, 24)) as (ui, _):
        assert "h more" in ui.text
        assert "Lanes" not in ui.text
        await ui.press("h")
        assert "Makes" in ui.prose


async def test_units_are_ticked_by_key_and_by_mouse():
    war = front()
    async with showing(war.view()) as (ui, panes):
        table = panes.units
        assert [unit.power for unit in table.listed] == [13, 8, 5, 2]
        await ui.press("tab", "enter", "down", "down", "space")
        assert [unit.power for unit in table.ticked] == [13, 5]
        assert "2 ticked, power 18" in ui.text
        await ui.click_on("militia")
        assert [unit.power for unit in table.ticked] == [13, 5, 2]

        panes.show(war.view())
        assert len(table.ticked) == 3
        panes.hold_units(war.place("Alba orbit"))
        panes.move_cursor(war.place("Cull"))
        assert len(table.ticked) == 3
        panes.hold_units(None)
        assert table.ticked == ()

        await ui.press("y")
        assert table.ticked == table.listed
        await ui.press("y")
        assert table.ticked == ()


async def test_a_row_says_what_a_unit_lacks_and_what_upkeep_will_do():
    war = War(
        jobs={"Alba": {"arms": 1, "metal": 1}},
        units={"Alba": [guard(8, kit=("arms", "machines", "electronics"), name="[b]Vega 星")]},
    )
    async with showing(war.view(), size=(200, 60)) as (ui, panes):
        assert words_of(ui, panes.units).endswith(
            "[b]Vega 星 surface advanced guard 8/8 Alba no mach., elec. ready −1, stops at 3"
        )


async def test_an_enemy_s_units_show_only_in_a_report_or_to_an_eye_that_sees_everything():
    war = front(operations=True)
    async with showing(war.view()) as (ui, panes):
        panes.move_cursor(war.place("Dun"))
        await ui.settle()
        assert "Secret Rifles" not in ui.text
        assert "Blue: 12 on the surface" in ui.text

        panes.show(war.view(), [war.view(1)])
        await ui.settle()
        assert "Secret Rifles" in ui.text

        war.give(Operate("reconnaissance", AtPlace(war.place("Dun"))), 1)
        panes.show(war.view())
        await ui.press("y")
        assert "Secret Rifles" in ui.text
        assert "watched" in ui.text
        assert panes.units.ticked == ()


async def test_a_thousand_units_scroll():
    war = War(units={"Alba": [guard(2)] * 1000})
    async with showing(war.view(), size=(80, 24)) as (ui, panes):
        await ui.press("tab", "right", "end")
        assert "1000th Alba" in ui.text
        await ui.press("pageup", "enter")
        assert [unit.id for unit in panes.units.ticked] == [995]


async def test_after_a_reset_nothing_of_the_last_player_s_remains():
    """Keeps out a map and a side panel that show through the hand-over."""
    war = front()
    async with showing(war.view(1)) as (ui, panes):
        fresh = ui.text
        panes.reset()
        panes.show(war.view(0))
        panes.map.mark(Highlights(targets=frozenset([1])))
        panes.set_note(Content("a secret plan"), "Secret")
        panes.status.set_tail("secret")
        panes.hold_units(0)
        await ui.press("right", "v", "z", "tab", "down", "enter")

        panes.reset()
        await ui.settle()
        assert not any(word in ui.text for word in ("Alba", "Red", "ecret", "supply", "✓"))
        panes.show(war.view(1))
        await ui.settle()
        assert ui.text == fresh


async def test_a_note_borrows_rows_without_redrawing_the_galaxy_or_hiding_a_planet():
    async with showing(front().view(), size=(80, 24)) as (ui, panes):
        before = rows_of(ui, panes.map)
        for words in ("one\ntwo\nthree", "four\nfive\nsix"):
            panes.set_note(Content(words), "Plan")
            await ui.settle()
            assert words[-3:] in ui.text
            assert len(rows_of(ui, panes.map)) == len(before) - 2
            assert inked(rows_of(ui, panes.map)) == inked(before)
            panes.set_note(None)
            await ui.settle()
            assert rows_of(ui, panes.map) == before


async def test_resizing_and_a_change_of_theme_lose_nothing():
    war = front()
    async with showing(war.view()) as (ui, panes):
        await ui.press("v", "y")
        before = ui.text
        for size in ((80, 24), (200, 60), (140, 45)):
            await ui.resize(*size)
            assert "4 ticked" in ui.text
        assert ui.text == before

        ui.app.change_settings(replace(Settings(), theme="light"))
        await ui.settle()
        for widget in (panes.map, panes.units, panes.status):
            style = ui.screen.get_style_at(*widget.content_region.offset)
            assert style.bgcolor.triplet.hex == "#ffffff"


async def test_like_units_are_one_row_of_which_a_typed_number_ticks_the_strongest():
    war = War(units={"Alba": [guard(1), *[guard(2)] * 20, guard(5)], "Alba orbit": fleet(26)})
    async with showing(war.view(), size=(80, 24)) as (ui, panes):
        assert "21 units" in ui.text and "2 × elite" in ui.text and "24 units" in ui.text
        await ui.press("tab")
        await ui.press("end", "1", "2")
        assert [unit.power for unit in panes.units.ticked] == [2] * 12
        await ui.press("enter")
        assert not panes.units.ticked


async def test_units_that_have_used_some_of_their_range_say_so_in_a_row_of_their_own():
    units = {"Alba orbit": fleet(26), "Alba-Brae": fleet(39)}
    war = War(ruleset=CAMPAIGN, units=units)
    war.give(Move(war.ids("Alba-Brae"), war.place("Alba orbit")))
    async with showing(war.view()) as (ui, _):
        assert "2 × elite" in ui.text and "3 × elite" in ui.text and "flew 0.5" in ui.text


async def test_at_80_by_24_the_table_in_use_has_four_rows_even_above_a_note():
    war = War(units={"Alba": [guard(power) for power in (2, 3, 5, 8, 13)]})
    async with showing(war.view(), size=(80, 24)) as (ui, panes):
        panes.set_note(text("one\ntwo\nthree"))
        await ui.press("tab")
        assert "1–4 of 5" in ui.text


async def test_a_goal_is_whole_on_the_smallest_screen():
    war = War(units={"Alba": [guard(2, goal=Goal(3, marine=True))]})
    async with showing(war.view(), size=(80, 24)) as (ui, _):
        await ui.press("tab")
        assert "adv. marine" in ui.text


async def test_the_fullest_legend_is_whole_on_the_smallest_screen():
    war = War("Alba-Brae-Cull-Dun-Esk", units={"Alba orbit": fleet(39), "Dun orbit": fleet(39)})
    war.fight("Alba orbit", "Dun orbit", "cautious", "cautious")
    march = Marched(0, war.place("Alba orbit"), war.place("Brae orbit"), 5)
    raid = Stepped(2, "raid", 1, 9, 1, by=0)
    news = [NewsLine("move", "", 1, each) for each in (march, raid, Captured(0, 4, 1))]
    news.append(NewsLine("battle", "", 1, None, battle=war.view().history[0]))
    async with showing(war.view(), size=(80, 24)) as (ui, panes):
        panes.map.trace(news)
        await ui.settle()
        assert "↗ left  ↘ arrived  ↯ raid  × battle  ⚐ taken" in ui.text
