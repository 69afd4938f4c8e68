import pytest

from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import Council, Operate, Raid
from nineTox.ui.battle.roll_dialog import Roll, RollScreen
from tests.ui.harness import running
from tests.ui.staff.desk import staff_war

DUN = AtPlace(3)
BRAE_CULL = 11


@pytest.mark.parametrize(
    ("order", "hits", "exposure", "words"),
    [
        (Raid((3,), (Passage(BRAE_CULL),)), 3, 10, "The raiders lose 3, and 5 go on."),
        (Operate("sabotage", DUN, 2), 5, 10, "2 damage. The exposure die shows 10"),
        (Operate("espionage", DUN), 3, 1, "Spoiled"),
        (Operate("demolition", DUN), 0, 1, "It fails. The exposure die shows 1: they are seen"),
        (Council(0, (1,)), 0, 10, "Voss rolls 5 dice, for Brains + Strategy."),
    ],
)
async def test_a_roll_shows_its_hits_and_what_came_of_them(order, hits, exposure, words):
    war = staff_war()
    events = war.give(order, hits, draws=[exposure])
    roll = next(event for event in events if isinstance(event, Roll))
    async with running(RollScreen(war.view(), roll)) as ui:
        assert f"{hits} hits" in ui.prose
        assert words in ui.prose
        await ui.press("enter")
        assert ui.result is None


async def test_a_raid_tells_of_botches_carried_over():
    war = staff_war()
    war.give(Raid((3,), (Passage(BRAE_CULL),)), 0, -2)
    events = war.give(Raid((1,), (Passage(BRAE_CULL),)), 0, 5)
    async with running(
        RollScreen(war.view(), [e for e in events if isinstance(e, Roll)][-1])
    ) as ui:
        assert "3 damage. Botches from the last raid cancel 2 hits." in ui.prose
