"""The review and the adviser, on the screen."""

from msgspec.structs import replace

from nineTox.play.replay import Replay
from nineTox.rules.model.army import Gift
from nineTox.ui.replay.end_screen import EndScreen
from nineTox.ui.replay.screen import ReplayScreen
from tests.kit import commander, fleet, guard
from tests.play.test_mission_review import lost_assault
from tests.play.test_review import finished, unlucky
from tests.play.wars import busy_history, saved
from tests.ui.harness import running
from tests.ui.war.room import Room, hot_seat, solo

WEAK = {"Brae orbit": fleet(52), "Cull": [guard()], "Dun": [guard()] * 60}


def solo_war():
    log = finished().observed.until(len(finished().observed))
    log.header = replace(log.header, players=("human", "captain"))
    return Replay(saved(log))


async def test_the_end_screen_charts_the_chances_and_its_review_jumps_to_a_moment():
    replay = solo_war()
    async with running(EndScreen(replay)) as ui:
        assert "Chance of winning" in ui.text
        await ui.press("a", "down")
        moment = replay.review.moments[1]
        assert f"Round {moment.round}, the turn of" in ui.text and "dice" in ui.text
        await ui.press("enter")
        assert isinstance(ui.screen, ReplayScreen) and f"round {moment.round}" in ui.lines[0]


async def test_the_review_shows_the_admirals_choice_and_offers_command_there():
    replay = Replay(saved(unlucky()))
    at, moment = next(each for each in enumerate(replay.review.moments) if each[1].decision)
    async with running(EndScreen(replay), size=(140, 45)) as ui:
        await ui.press("a", *["down"] * at)
        await ui.until(lambda: "The admiral's choice" in ui.text)
        await ui.press("m", "enter", "enter")
        await ui.until(lambda: "ReviewScreen" not in str(ui.app.screen_stack))
        assert Room(ui).host.view(0) == moment.decision.view


async def test_a_war_that_objectives_decided_shows_them_and_no_chances():
    async with running(EndScreen(Replay(saved(lost_assault())))) as ui:
        assert "Score by round" in ui.text and "hance" not in ui.text
        await ui.press("a")
        assert "failed  Take " in ui.text and "share of all power" in ui.text
        assert "hance" not in ui.text and "challenge" not in ui.text


async def test_a_war_that_is_not_over_shows_no_chances_and_has_no_review():
    async with running(ReplayScreen(Replay(saved(busy_history().until(60))))) as ui:
        await ui.press("a")
        assert isinstance(ui.screen, ReplayScreen)
        await ui.press("c")
        assert "Score by round" in ui.text and "hance" not in ui.text


async def test_the_adviser_can_be_left_or_taken():
    async with solo("Alba-Brae-Cull-Dun", units=WEAK) as room:
        await room.press("5")
        await room.until(lambda: "Invade Cull" in room.text)
        await room.press("escape")
        assert room.host.now == 0
        await room.press("5")
        await room.until(lambda: "Invade Cull" in room.text)
        await room.press("enter")
        await room.until(lambda: room.planet("Cull").holder == 0)


async def test_advice_that_rolls_no_dice_goes_on_to_the_end_of_the_turn():
    async with solo("Alba-Brae-Cull-Dun", units=WEAK, truce=2) as room:
        await room.press("5")
        await room.until(lambda: "It would then end the turn" in room.text)
        await room.press("enter")
        await room.until(lambda: "End the turn?" in room.text)
        assert room.host.now
        await room.press("enter")
        await room.until(lambda: room.host.view(None).round == 2)


async def test_there_is_no_adviser_between_people():
    async with hot_seat("Alba-Brae-Cull-Dun", units=WEAK) as room:
        await room.lift_curtain()
        await room.press("5")
        assert room.on == "WarScreen"


async def test_a_dossier_gives_a_commanders_character_and_gift_in_a_war_without_agents():
    hale = replace(commander("Hale"), character="Bites.", gift=Gift("Fangs", 15, posture="space"))
    async with solo(units={"Brae": [guard()]}, commanders={1: [hale]}) as room:
        await room.press("t")
        assert "Bites." in room.text and "Fangs: +15% in space." in room.text
