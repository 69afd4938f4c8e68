"""Each operation, command action and order of the staff pages, by keys from the war room."""

import re

import pytest

from nineTox.chronicle.news import news_lines
from nineTox.rules.events.command import Commanded
from nineTox.rules.events.covert import Operated
from nineTox.rules.model.agency import AtUnit
from nineTox.rules.model.terms import OPERATIONS
from tests.kit import LoadedDice, commander, fleet, guard, marine
from tests.ui.war.room import solo

LINE = "Alba-Brae-Cull-Dun"


@pytest.fixture(autouse=True)
def sure_dice(monkeypatch):
    """Every die of a small pool hits, no agent is seen, and no large force is hurt."""

    class Sure(LoadedDice):
        def pool(self, roll, dice):
            return (6 if dice < 10 else 2,) * dice

    monkeypatch.setattr("nineTox.play.host.SeededDice", lambda seed: Sure())


def witnessed(room, kind):
    return [line.event for line in news_lines(room.host.log, 0, 0) if isinstance(line.event, kind)]


async def next_turn(room):
    await room.end_turn()
    await room.to_orders()


async def test_every_operation():
    units = {"Alba orbit": fleet(26), "Cull": [guard(13), guard(13)]}
    commanders = {0: [commander(headstrong=True)], 1: [commander("Ilse")]}
    async with solo(LINE, units=units, commanders=commanders, operations=True) as room:

        async def operate(operation, *to_the_target):
            await room.point("Cull")
            await room.press("o", *["down"] * OPERATIONS.index(operation), "enter")
            await room.press(*to_the_target, "enter", "enter")
            assert re.search(r"^  [A-Z][a-z ]+: ([·\d✱✗] ){6,} \d+ hit", room.text, re.MULTILINE)
            while room.on != "WarScreen":
                await room.press("escape")

        for operation in ("reconnaissance", "assassination", "sabotage"):
            await operate(operation)
        await room.press("t")
        assert "1st Alba" in room.text  # the report
        await room.press("escape")
        await next_turn(room)
        await operate("sabotage", "down")
        await operate("demolition")
        await operate("critical_location")
        await next_turn(room)
        await operate("take_charge")
        await operate("espionage")

        await room.press("a", "enter", "enter")
        assert "Your spy reports" in room.text
        await room.press("r", "enter")
        assert "Your spy reports" in room.text and "The rally gave" in room.text
        await room.press("1")
        for line in ("demolition", "critical location"):
            assert line in room.text

        tried = witnessed(room, Operated)
        assert {each.operation for each in tried if each.worth} == set(OPERATIONS)
        assert any(isinstance(each.target, AtUnit) for each in tried)


async def test_every_command_action():
    units = {"Alba orbit": fleet(39), "Cull": [guard(13), guard(13)]}
    officers = [commander(name, unit) for unit, name in enumerate(("Voss", "Ilse", "Orr"), 1)]
    async with solo(LINE, units=units, commanders={0: officers}) as room:
        await room.press("c", "t", "enter", "c", "enter")
        assert "Voss rolls 4 dice" in room.prose
        await room.press("enter")
        assert room.on == "ManoeuvreScreen"
        assert room.host.view(0).army.commanders[0].unit == 2
        ruleset, offered = room.host.view(0).ruleset, room.host.view(0).question.manoeuvres
        await room.click_on(
            next(
                each.name for each in map(ruleset.manoeuvres.get, offered) if each.arena == "ground"
            )
        )
        await room.to_orders()
        await next_turn(room)

        await room.press("a", "enter", "enter", "x", "enter")
        assert room.host.view(0).battle_secrets.manoeuvre is None
        await room.press("t")
        assert "mark a manoeuvre, then pick" in room.prose
        await room.press("enter", "d")
        assert "Hand out 8 points" in room.prose
        await room.press("enter", "1")
        assert "Direct Strategy" in room.text

        actions = [each.action for each in witnessed(room, Commanded)]
        assert actions == ["council", "improvise", "direct"]
        assert "dropped the prepared manoeuvre" in str(news_lines(room.host.log, 0, 0))


async def test_priorities_and_retooling_are_given_on_the_supply_page_and_undone_outside_it():
    jobs = {"Alba": {"metal": 5, "starships": 1}}
    async with solo(LINE, jobs=jobs, units={"Alba": [marine(), marine()]}) as room:
        await room.press("s", "n", "f")
        assert list(room.host.view(0).army.units) == [2, 1]
        await room.press("escape", "u")
        assert list(room.host.view(0).army.units) == [1, 2]

        await room.press("s", "tab", "r", "enter", "enter")
        assert room.planet("Alba").retooled
