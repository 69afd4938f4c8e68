"""A war for staff pages to give orders in."""

from nineTox.rules.events import witnessed
from nineTox.ui.staff.page import OrderResult
from tests.kit import War, commander, fleet, guard, marine
from tests.ui.battle.scenes import BUNKERS


def staff_war(**setup):
    """Red holds Alba, Brae and Cull, and a Blue picket cuts Cull off."""
    defaults = {
        "holders": "00011",
        "units": {
            "Alba": [marine(13), guard(5)],
            "Brae orbit": [marine(8)],
            "Cull": [guard(5)],
            (1, "Brae-Cull"): [marine(5)],
            "Dun": [*fleet(26), guard(5)],
        },
        "commanders": {
            0: [commander("Voss", brains=3), commander("Tace", 3, "hammer", headstrong=True)],
            1: [commander("Okar", 2, "riposte")],
        },
        "structures": {"Dun": BUNKERS},
        "operations": True,
    }
    return War("Alba-Brae-Cull-Dun-Esk", **defaults | setup)


def giving(war):
    def give(order):
        events = war.give(order)
        return OrderResult(war.view(), witnessed(events, 0))

    return give
