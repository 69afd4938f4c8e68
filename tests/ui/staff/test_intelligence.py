from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import Adopt, Council, Operate
from nineTox.ui.staff.intelligence import IntelligencePage
from tests.ui.battle.scenes import invasion, revealed, staffed
from tests.ui.harness import running


async def test_everything_learned_and_prepared_is_on_file():
    war = staffed()
    brae = AtPlace(war.place("Brae"))
    war.give(Operate("reconnaissance", brae), 1)
    revealed(war, "cautious", "aggressive").finish()
    war.end_turns(2)
    for operation in ("espionage", "demolition", "critical_location"):
        war.give(Operate(operation, brae), 3)
    war.give(Council(0, (1, 2)), 16)
    war.give(Adopt("night_drop"))
    async with running(IntelligencePage(war.view())) as ui:
        for words in (
            "spy Brae waiting for a battle",
            "banked Brae +2 dice of demolitions, +10% for a critical location",
            "briefing Night drop ground, 2 units, ready next turn",
            "report ■ Brae round 2: 4 units",
            "dossier ■ Okar Doctrine: riposte, but 1 pick went against it.",
            "structure ■ Brae bunkers +20% when cautious",
        ):
            assert words in ui.prose
        await ui.click_on("report")
        assert "Okar: riposte" in ui.text and "1st Alba elite marine 13/13" in ui.prose
        await ui.press("up")
        assert "1 Okar aggressive cautious" in ui.prose


async def test_an_empty_file_says_what_will_come():
    async with running(IntelligencePage(invasion().view())) as ui:
        assert "Nothing yet." in ui.text
        await ui.press("down", "escape")
        assert ui.result is None
