"""Every number is set by the same keys."""

import re

import pytest
from rich.cells import cell_len

from nineTox.ui.settings import Settings
from nineTox.ui.widgets.form import Form, Number, Pick
from tests.kit import guard
from tests.ui.harness import OPEN, running
from tests.ui.tour import at
from tests.ui.war.room import solo


def form(value=5, least=-20, most=500):
    return Form("Numbers", [("A number", Number(value, least, most))], int)


@pytest.mark.parametrize(
    ("keys", "number"),
    [
        ("", 5),
        ("right right left", 6),
        ("1 2 0", 120),
        ("1 2 right 7", 7),
        ("1 2 backspace 7", 17),
        ("backspace", 0),
        ("- 1 2", -12),
        ("− 2 0 left", -20),
        ("+ 2 0 %", 20),
        ("5 0 0 right", 500),
        ("6 0 0 backspace", 60),
        ("6 0 0 0 0 backspace", 60),
    ],
)
async def test_a_number_is_turned_or_typed(keys, number):
    async with running(form()) as ui:
        await ui.press(*keys.split(), "enter")
        assert ui.result == number


@pytest.mark.parametrize("keys", ["600", "-21", "-", "1,000", "9" * 40])
async def test_a_form_refuses_a_number_that_is_not_the_one_typed(keys):
    async with running(form()) as ui:
        await ui.burst(*keys, "enter")
        assert ui.result is OPEN and "type a whole number from -20 to 500" in ui.prose


async def test_a_number_with_no_default_must_be_given_and_can_be_pasted():
    async with running(form(None)) as ui:
        await ui.paste("12 hits of 30")
        await ui.press("enter")
        assert ui.result is OPEN
        await ui.paste(" −7\n")
        await ui.press("enter")
        assert ui.result == -7


async def test_a_choice_goes_round_and_leaving_a_line_ends_its_number():
    entries = [("Pick", Pick([("a", "a"), ("b", "b")])), ("Number", Number(0, 0, 99))]
    async with running(Form("Two", entries, lambda *values: values)) as ui:
        await ui.press("left", "3", "down", "1", "up", "down", "2", "enter")
        assert ui.result == ("b", 2)


@pytest.mark.parametrize(
    ("stop", "keys"),
    [
        ("LevyForm", ""),
        ("RealmPage", "down down"),
        ("StandingOrdersPage", ""),
        ("LossesScreen", ""),
        ("StepsScreen", ""),
        ("PointsScreen", ""),
        ("SetupScreen", "home enter end enter down down"),
    ],
)
async def test_each_screen_takes_digits_arrows_and_clicks(stop, keys):
    async with at(stop) as ui:
        await ui.press(*keys.split(), "2")
        assert ui.screen.marked_dial().value == 2
        y, line = next(each for each in enumerate(ui.lines) if re.search(r"◂ +2 ", each[1]))
        await ui.press("right")
        turned = ui.screen.marked_dial().value
        await ui.press("2")
        await ui.click(cell_len(line[: line.rindex("▸")]), y)
        assert type(ui.screen).__name__ == stop and ui.screen.marked_dial().value == turned > 2


@pytest.mark.parametrize(
    ("stack", "ticked", "said"), [(6, 4, False), (12, 12, True), (40, 34, False)]
)
async def test_a_number_past_the_limit_is_named_unless_only_one_digit_fits(stack, ticked, said):
    async with solo(units={"Alba": [guard()] * stack}) as room:
        await room.press("tab", "3", "4")
        assert len(room.war.panes.units.ticked) == ticked
        assert (f"34 is not from 0 to {stack}." in room.text) == said


async def test_a_digit_that_the_player_has_given_to_a_command_runs_it():
    async with at("StepsScreen", Settings(keys={"handing_out.clear": "2"})) as ui:
        await ui.press("2")
        assert ui.screen.handed == ()


async def test_a_forms_bold_label_follows_the_cursor():
    entries = [(label, Number(0, 0, 9)) for label in ("First", "Second")]
    async with running(Form("Two", entries, max)) as ui:
        await ui.press("down")
        bold = [
            part.text.strip()
            for strip in ui.strips
            for part in strip
            if part.style and part.style.bold
        ]
        assert "Second" in bold and "First" not in bold
