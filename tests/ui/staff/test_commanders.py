from nineTox.rules.model.agency import AtCommander
from nineTox.rules.model.orders import Operate
from nineTox.ui.staff.commanders import CommandersPage
from tests.ui.harness import OPEN, running
from tests.ui.staff.desk import giving, staff_war


def page(war):
    return running(CommandersPage(war.view(), giving(war)))


async def test_it_shows_figures_doctrine_place_and_contact():
    async with page(staff_war()) as ui:
        for words in (
            "Voss 3 2 2 2 wheel Alba",
            "Tace 2 2 2 2 hammer Brae orbit headstrong",
            "Alba 18 on site 5 dice Voss",
            "Brae orbit 8 1 lane 4 dice Tace",
            "Cull 5 cut off – nobody",
        ):
            assert words in ui.prose


async def test_a_transfer_is_within_the_region_and_once_a_turn():
    war = staff_war()
    async with page(war) as ui:
        await ui.press("t")
        assert "3rd Alba" in ui.prose and "4th Alba" not in ui.prose
        await ui.press("down", "enter")
        assert war.view().army.commanders[0].unit == 3
        await ui.press("t")
        assert "already transferred" in ui.text
        assert ui.result is OPEN


async def test_a_headstrong_commander_transfers_only_once_won_over():
    war = staff_war()
    war.dice.pools.append(3)
    async with page(war) as ui:
        await ui.press("down", "t")
        assert "will not transfer until won over" in ui.text
        await ui.press("w", "enter", "enter", "t", "enter")
    assert war.view().army.commanders[1].unit == 1


async def test_a_council_briefs_the_strongest_fleet_and_closes_for_its_question():
    war = staff_war()
    war.dice.pools.append(2)
    async with page(war) as ui:
        await ui.press("c")
        assert "Fleet at Alba" in ui.prose and "Fleet at Brae" in ui.prose
        await ui.press("enter")
        assert "2 hits" in ui.prose
        await ui.press("enter")
        assert ui.result is None
    assert war.state.question.units == (1,)


async def test_a_failed_council_leaves_the_page_open():
    async with page(staff_war()) as ui:
        await ui.press("c", "enter", "enter", "c")
        assert "Voss has already acted" in ui.text


async def test_a_vacant_post_says_when_it_is_filled_and_takes_no_orders():
    war = staff_war()
    war.end_turns()
    war.give(Operate("assassination", AtCommander(0, 0)), 6)
    war.end_turns()
    async with page(war) as ui:
        await ui.press("t", "c", "w")
        assert "A junior takes it in 1 turn." in ui.text
