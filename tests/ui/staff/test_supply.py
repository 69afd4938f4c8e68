from nineTox.rules.model.orders import Retool
from nineTox.ui.staff.supply import SupplyPage
from tests.kit import War, guard
from tests.ui.harness import OPEN, running
from tests.ui.staff.desk import giving, staff_war


def page(war, place=None, **options):
    return running(SupplyPage(war.view(), giving(war), place), **options)


def short_of_arms():
    return War(jobs={"Alba": {"metal": 4, "arms": 1}}, units={"Alba": [guard(3), guard(3)]})


async def test_each_region_has_its_balance_and_each_shortage_its_cause():
    """Keeps out supply that surprises the player."""
    async with page(staff_war()) as ui:
        assert "made 34 8 8 8 8 8 8 8" in ui.prose
        assert "used 8 2 1 3 3 2 1 2" in ui.prose
        assert "spare 26 6 7 5 5 6 7 6" in ui.prose
        assert "1 short in other networks" in ui.text
        await ui.press("right")
        assert "Network B of 2: Cull" in ui.text
        assert "! arms mach. −1 (to 2)" in ui.prose
        assert "4th Alba: arms from Alba is stopped at the Brae–Cull lane" in ui.prose
        await ui.press("w")
        assert "1 unit without machines: machines from Alba is stopped" in ui.prose


async def test_it_opens_at_the_region_of_the_maps_cursor():
    war = staff_war()
    async with page(war, war.place("Cull"), size=(140, 45)) as ui:
        assert "! 1 unit without machines: machines from Alba is stopped" in ui.prose


async def test_priorities_move_the_shortage_and_the_page_stays():
    war = short_of_arms()
    async with page(war) as ui:
        await ui.press("f")
        assert war.view().supply.lacks == {1: ("arms",)}
        await ui.press("l")
        assert war.view().supply.lacks == {2: ("arms",)}
        await ui.press("up", "n")
        assert "2nd Alba: other units take all 1 arms" in ui.text
        assert ui.result is OPEN


async def test_retooling_shows_its_effect_first_and_is_once_a_turn():
    war, expected = short_of_arms(), short_of_arms()
    expected.give(Retool(0, "metal", "arms"))
    async with page(war) as ui:
        await ui.press("r", "r")
        assert "arms 1 of 6 posts filled; 1 short" in ui.prose
        await ui.click_on("1 short")
        assert "metal shortages 1→0" in ui.prose
        await ui.press("enter")
        assert war.state == expected.state
        await ui.press("r")
        assert "already retooled" in ui.text
