import re
import textwrap

import pytest
from msgspec.structs import replace

from nineTox.play.seat import Seat
from nineTox.play.table import Table
from nineTox.rules.model.orders import Attack, Disband, Invest, Levy, Move, Seal
from nineTox.scenarios import load_scenario
from nineTox.ui.tutorial import advice, is_tutorial
from nineTox.ui.tutorial.lessons import LESSONS
from tests.kit import CLASSIC, place_in
from tests.ui.harness import QUICK, running
from tests.ui.tutorial.pupil import follow, task, title, tutorial
from tests.ui.war.room import Room, room_of, script

FIXED = [each for each in vars(advice).values() if isinstance(each, advice.Advice)]
TAUGHT = ["Levy", "Invest", "Move", "Aggressive", "Cautious", "Soak", "Opportunistic", "Supply"]
TAUGHT += ["Raid", "Blockade", "Conquest", "Victory"]


def attack(table, name, strategy, units=(1, 2, 3)):
    table.give(Attack(units, place_in(table.view(0).galaxy, name)))
    if table.view(0).question:
        table.give(Seal(strategy))
    while table.view(0).battle:
        table.give(table.fallback())


async def test_a_newcomer_who_does_as_told_learns_every_lesson_and_wins():
    async with room_of(tutorial()) as room:
        before, keys = await follow(room, until="Cautious")
        assert room.table.view(0).history[0].outcome == "won" and keys <= 16
        after, _ = await follow(room)
        assert [each for each in before + after if each in TAUGHT] == TAUGHT
        assert room.table.ending.winner == 0


async def test_the_lesson_follows_an_undo_and_a_quit_in_the_middle_of_a_battle():
    table = tutorial()
    async with room_of(table) as room:
        await follow(room, until="Invest")
        await room.press("u")
        assert title(room) == "Levy"
        await follow(room, until="The odds")
        await room.press("enter")
    async with running() as ui:
        await ui.press("c")
        await ui.until("Press 1 to seal deep strike")
        await follow(Room(ui), until="Cautious")


async def test_a_pupil_who_takes_the_neutrals_in_another_way_is_still_taught_the_rest():
    table = script(tutorial())
    for name in ("Gleam", "Bellow", "Ashby"):
        attack(table, name, "aggressive")
    async with room_of(table) as room:
        titles, _ = await follow(room, until="Raid")
        assert [each for each in titles if each in TAUGHT] == ["Levy", "Invest", "Soak", "Supply"]


async def test_a_pupil_whose_attack_fails_is_told_to_end_the_turn():
    table = script(tutorial())
    async with room_of(table) as room:
        await follow(room, until="Aggressive")
    table = script(Table.resume(table.path))
    attack(table, "Bellow", "cautious", units=(6,))
    table.give(Disband((2, 3)))
    attack(table, "Ashby", "cautious", units=(1,))
    async with room_of(table) as room:
        assert title(room) == "Aggressive" and "done for this turn. Press e" in task(room)


async def test_a_pupil_who_wanders_onto_a_lane_is_led_back_to_where_a_raid_can_start():
    table = script(tutorial())
    table.give(Levy(0))
    table.give(Invest((6,), "arms"))
    for name, strategy in ("Ashby", "aggressive"), ("Bellow", "cautious"), ("Gleam", "aggressive"):
        attack(table, name, strategy)
    table.give(Move((1, 2, 3), place_in(table.view(0).galaxy, "Gleam-Tithe")))
    async with room_of(table) as room:
        await follow(room, until="Raid")
        await room.point("Gleam-Tithe")
        await room.press("b")
        assert "press Esc" in task(room)
        await follow(room, until="Blockade")


async def test_a_pupil_without_marines_is_shown_how_to_raise_some():
    table = script(tutorial())
    table.give(Levy(0))
    table.give(Invest((6,), "arms"))
    table.give(Disband((1, 2, 3)))
    async with room_of(table) as room:
        assert title(room) == "Move" and "no marines" in task(room)
        await follow(room, until="Aggressive")


async def test_the_coach_names_the_players_own_keys():
    settings = replace(QUICK, keys={"war_room.levy": "L", "sealing.seal(0)": "A"})
    async with room_of(tutorial(), settings=settings) as room:
        assert task(room).startswith("Press L,")
        await follow(room, until="The odds")
        await room.press("enter")
        assert task(room) == "Press A to seal deep strike."


@pytest.mark.parametrize("said", [*LESSONS, *FIXED], ids=lambda said: said.title)
def test_all_that_the_coach_says_fits_the_narrowest_terminal(said):
    idea, line = (re.sub(r"\{.+?\}", "x", words) for words in (said.idea, said.task))
    assert len(textwrap.wrap(idea, 78)) <= 2 and len(line) <= 76


def test_only_the_shipped_tutorial_with_one_person_is_guided():
    namesake = replace(load_scenario("skirmish", CLASSIC), name="Tutorial")
    with tutorial(enemy="captain") as solo, tutorial(enemy="human") as shared:
        assert is_tutorial(Seat(solo)) and not is_tutorial(Seat(shared))
    with Table.start(namesake, CLASSIC, ("human", "cadet")) as other:
        assert not is_tutorial(Seat(other))
