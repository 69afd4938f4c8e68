import re
import shutil
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import Disband, EndTurn, Operate
from nineTox.scenarios import load_scenario
from nineTox.ui.tutorial import advice, mission_of
from nineTox.ui.tutorial.missions import MISSIONS
from tests.kit import CAMPAIGN
from tests.ui.harness import QUICK, running
from tests.ui.tutorial.pupil import follow, mission, obey, task, title
from tests.ui.war.room import Room, room_of, script

FIGHT, HOLD, SPIES = MISSIONS
FIXED = [each for each in vars(advice).values() if isinstance(each, advice.Advice)]
LESSONS = [lesson for each in MISSIONS for lesson in each.lessons]
every_mission = pytest.mark.parametrize("which", MISSIONS, ids=lambda each: each.scenario)


@every_mission
async def test_a_newcomer_who_does_as_told_meets_every_lesson_and_wins(which):
    async with room_of(mission(which)) as room:
        titles, _ = await follow(room)
        assert {lesson.title for lesson in which.lessons} <= set(titles)
        assert f"Mission won: {which.title}" in room.text
        assert room.app.settings.missions_done == (which.scenario,)


@every_mission
async def test_a_mission_is_lost_by_doing_nothing_and_can_be_tried_again(which):
    async with room_of(mission(which)) as room:
        while "Mission lost" not in room.text:
            await room.until(lambda: room.on != "MissionScreen" or "e end turn" in room.text)
            if "Mission lost" not in room.text:
                await room.press({"MissionScreen": "e", "Confirm": "y"}.get(room.on, "enter"))
        assert not room.app.settings.missions_done
        await room.press("enter")
        await room.until(lambda: title(room) == which.lessons[0].title)


async def test_the_menu_remembers_the_missions_and_then_points_to_a_first_war():
    async with running(settings=replace(QUICK, missions_done=(FIGHT.scenario,))) as ui:
        assert "1 mission done" in ui.text
        await ui.press("t")
        assert "✓ 1. Fight" in ui.text and "✓ 2." not in ui.text
        await ui.press("enter")
        await ui.until(lambda: title(ui) == HOLD.lessons[0].title)
    all_done = replace(QUICK, missions_done=tuple(each.scenario for each in MISSIONS))
    async with running(settings=all_done) as ui:
        await ui.press("t", "enter")
        await ui.until("The twist")
        await ui.press("enter")
        await ui.until("League to move")


async def test_the_lesson_follows_an_undo():
    async with room_of(mission(HOLD)) as room:
        await follow(room, until="Fortress")
        await room.press("u")
        assert title(room) == "The realm"


async def test_the_lesson_follows_a_quit_in_the_middle_of_a_battle():
    async with room_of(mission(FIGHT)) as room:
        await follow(room, until="The odds")
        await room.press("enter")
    async with running() as ui:
        await ui.press("c")
        await ui.until("Press 1 to seal deep strike")
        await follow(Room(ui), until="Cautious")


async def test_a_pupil_without_marines_is_told_to_try_again():
    host = mission(FIGHT)
    host.give(Disband((1, 2, 3, 4)))
    async with room_of(host) as room:
        assert "no marines left" in task(room)


async def test_a_reconnaissance_that_fails_gives_no_doctrine_away():
    async with room_of(mission(SPIES, seed=4)) as room:
        await follow(room, until="Assassination")
        assert not room.host.view(0).reports
        assert "have not learned" in room.text and "headstrong" not in room.text
        titles, _ = await follow(room)
        assert "Your pick" in titles and "Reading a leader" not in titles


@pytest.mark.parametrize(("turns", "resolve", "due"), [(0, 3, "Blockade"), (2, 1, "Commanders")])
async def test_the_coach_asks_for_no_resolve_that_is_spent(turns, resolve, due):
    host = mission(SPIES)
    for _ in range(turns):
        host.give(EndTurn())
    host.give(Operate("demolition", AtPlace(2), resolve))
    async with room_of(host) as room:
        assert title(room) == due


async def test_the_coach_asks_for_no_fortress_while_the_builders_are_busy():
    async with room_of(mission(HOLD)) as room:
        await follow(room, until="Fortress")
        await room.press("2", "down", "enter")
        assert title(room) == "A fleet above"


async def test_the_coach_names_the_players_own_keys():
    settings = replace(QUICK, keys={"war_room.attack": "L", "sealing.seal(0)": "A"})
    async with room_of(mission(FIGHT), settings=settings) as room:
        assert task(room).startswith("Press L to")
        await follow(room, until="The odds")
        await room.press("enter")
        assert task(room) == "Press A to seal deep strike."


@pytest.mark.parametrize("said", [*LESSONS, *FIXED], ids=lambda said: said.title)
def test_all_that_the_coach_says_fits_the_narrowest_terminal(said):
    _, other = getattr(said, "otherwise", None) or (None, "")
    texts = (said.idea, other, said.task, getattr(said, "on_page", ""))
    idea, other, *tasks = (re.sub(r"\{.+?\}", "x", words) for words in texts)
    assert not textwrap.wrap(idea, 78)[2:] and not textwrap.wrap(other, 78)[2:]
    assert max(map(len, tasks)) <= 76


def test_only_a_shipped_mission_with_one_person_is_guided():
    namesake = replace(load_scenario("skirmish", CAMPAIGN), name="Tutorial")
    with mission(FIGHT, enemy="captain") as solo, mission(FIGHT, enemy="human") as shared:
        assert mission_of(Keyboard.of_owner(solo)) is FIGHT and not mission_of(
            Keyboard.of_owner(shared)
        )
    with Host.start(namesake, CAMPAIGN, ("human", "cadet")) as other:
        assert not mission_of(Keyboard.of_owner(other))


async def test_a_mission_has_no_seats_and_no_referee_but_its_pupil_can_be_named():
    host = mission(FIGHT)
    host.close()
    async with running(lambda app: app.open_save(host.path, ("human:Anna", "cadet"))) as ui:
        await ui.until(lambda: type(ui.screen).__name__ != "MainMenu")
        room = Room(ui)
        await room.play_on(lambda: room.on == "MissionScreen")
        await room.press("6", "7")
        assert room.on == "MissionScreen" and room.host.players[0] == "human:Anna"


async def test_the_regent_attacks_gate_aggressively_and_the_coach_says_what_beats_that():
    async with room_of(mission(HOLD)) as room:
        await follow(room, until="A habit")
        assert room.host.view(0).fighting.place == room.place("Gate orbit")
        await obey(room)
        await follow(room, until="Hold on")
        picks = [each.strategy for each in room.host.view(0).history[0].revealed]
        assert picks == ["aggressive", "opportunistic"]


@every_mission
async def test_a_mission_that_0_2_0_saved_goes_on_without_lessons_in_other_rules(which, tmp_path):
    saved = Path(__file__).parents[2] / f"old_saves/format2/{which.scenario}-under-way.9tox"
    async with room_of(script(Host.resume(Path(shutil.copy(saved, tmp_path))))) as room:
        await room.to_orders()
        assert not title(room) and "Alliance to move" in room.text
