from nineTox.play.host import Host
from nineTox.play.regent import REGENT
from nineTox.scenarios import load_war, parse_scenario
from tests.kit import CAMPAIGN
from tests.ui.war.room import HOT_SEAT, room_of

MISSION = """
truce = 0
planet = [
    { name = "Alba", side = "Red", capital = true, lanes = "Brae" },
    { name = "Brae", side = "Blue", capital = true },
]
trigger = [
    { text = "It is [bold]war[/]." },
    { side = "Blue", secret = true, text = "A spy writes. See the dossiers." },
    { when = { round = 2 }, text = "Peace breaks out.", result = "win" },
]
"""


async def test_each_person_is_shown_a_triggers_text_once_as_text_and_a_secret_only_by_its_side():
    host = Host.start(parse_scenario(MISSION, CAMPAIGN), CAMPAIGN, HOT_SEAT, 1)
    async with room_of(host) as room:
        for is_blue in (False, True):
            await room.until(lambda: room.on == "Curtain")
            assert "spy" not in room.text
            await room.lift_curtain()
            assert "It is [bold]war[/]." in room.text and ("A spy writes" in room.text) == is_blue
            assert ("t dossiers" in room.text) == is_blue
            assert (await room.to_orders()).count("MessageDialog") == 1
            await room.end_turn()
        await room.play_on(lambda: room.on == "MessageDialog")
        assert "Peace breaks out." in room.text


async def test_the_news_after_a_message_goes_under_the_map_and_its_briefing_takes_e():
    async with room_of(Host.start(*load_war("tutorial-2"), ("human", REGENT), 1)) as room:
        await room.play_on(lambda: "You have been raided" in room.text)
        await room.press("enter")
        await room.until(lambda: room.on == "MissionScreen" and "damage" in room.text)
        await room.press("n")
        assert room.on == "BriefingDialog"
        await room.press("e")
        assert "End the turn?" in room.text
