from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import SetStandingOrders
from nineTox.ui.staff.standing_orders import StandingOrdersPage
from tests.ui.harness import running
from tests.ui.staff.desk import giving, staff_war


def page(war):
    return running(StandingOrdersPage(war.view(), giving(war)))


async def test_a_mix_a_size_and_the_call_when_forced_are_set_by_keys():
    war = staff_war()
    async with page(war) as ui:
        await ui.press("e", "right", "right", "down", "left", "left")
        assert "75%" in ui.text
        await ui.press("down", "down", "right", "right", "down", "right")
        assert "less than 10 of your power" in ui.text
        await ui.press("enter")
        assert ui.result is None
    mix = {"aggressive": 3, "opportunistic": 1}
    assert war.view().army.standing == StandingOrders(mix, under=10, call_when_forced=True)


async def test_escape_keeps_the_old_orders_and_they_can_be_cleared():
    war, old = staff_war(), StandingOrders({"cautious": 1}, under=7)
    war.give(SetStandingOrders(old))
    async with page(war) as ui:
        await ui.press("c", "escape")
    assert war.view().army.standing == old
    async with page(war) as ui:
        await ui.press("c", "enter")
    assert war.view().army.standing == StandingOrders()
