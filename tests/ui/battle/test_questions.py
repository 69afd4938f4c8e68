import random

import pytest

from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import (
    Adopt,
    Attack,
    Council,
    Direct,
    GivePoints,
    Improvise,
    PlaceSteps,
    Raid,
    Strike,
    TakeLosses,
)
from nineTox.ui.battle.questions import question_screen
from tests.kit import War, commander, fleet
from tests.ui.battle.scenes import asked, invasion, opened, raid, revealed, staffed, strike_groups
from tests.ui.harness import OPEN, running


def after(war, order, *pools):
    war.give(order, *pools)
    return war


def losses():
    return revealed(invasion(), "aggressive", "aggressive", 5, 15)


def points():
    return after(opened(staffed()), Direct(0), 3)


def manoeuvres():
    return after(opened(staffed()), Improvise(), 3)


def council():
    return after(staffed(), Council(0, (1, 2)), 4)


def breakthrough():
    war = War(units={"Alba orbit": fleet(26), "Brae-Alba": fleet(9)})
    return after(war, Raid((1, 2), (Passage(war.place("Alba-Brae")),)), 4)


def strike_steps():
    war = after(strike_groups(), Strike())
    while war.state.battle:
        war.give(good_answer(asked(war), war.state.question))
    return war


SCENES = [losses, points, manoeuvres, council, breakthrough, strike_groups, strike_steps, raid]


def answering(war):
    return running(question_screen(asked(war)))


@pytest.mark.parametrize("scene", SCENES)
async def test_enter_takes_the_good_answer(scene):
    war = scene()
    good = good_answer(asked(war), war.state.question)
    async with answering(war) as ui:
        await ui.press("enter")
    assert after(scene(), ui.result).state == after(war, good).state


@pytest.mark.parametrize("scene", [losses, points, strike_groups, raid])
async def test_random_keys_end_in_a_lawful_answer_or_a_reason(scene):
    war, keys = scene(), random.Random(scene.__name__)
    async with answering(war) as ui:
        await ui.press(*keys.choices(["up", "down", "left", "right", "a", "0", "r"], k=20), "enter")
        if ui.result is OPEN:
            assert "! Not yet." in ui.text
            await ui.press("g", "enter")
        assert war.give(ui.result)


async def test_losses_must_all_be_placed_and_none_beyond_a_units_power():
    async with answering(losses()) as ui:
        assert "Brae holds" in ui.text
        await ui.press("c", "a", "right", "enter")
        assert ui.result is OPEN
        assert "2 of the 15 lost must still go on some unit" in ui.text
        await ui.press("down", "right", "right")
        assert "1 unit destroyed" in ui.text
        await ui.press("enter")
        assert ui.result == TakeLosses(((1, 13), (2, 2)))


async def test_one_more_on_a_line_is_taken_from_another():
    async with answering(losses()) as ui:
        await ui.press("right", "enter")
        assert sorted(loss for _, loss in ui.result.losses) == [4, 5, 6]


async def test_points_show_what_they_buy_and_move_the_odds():
    async with answering(points()) as ui:
        await ui.press("c", "a")
        assert "+2 dice, 2 free soak" in ui.text
        await ui.press("c", *["right", "right", "down"] * 3)
        assert "+6 dice, 0 free soak" in ui.text
        assert "68:39" in ui.text
        await ui.press("right", "enter")
        assert ui.result is OPEN
        assert "there are too few" in ui.prose
        await ui.press("left", "enter")
        assert ui.result == GivePoints(((1, 1), (2, 2), (3, 2)))


async def test_a_target_behind_an_interdictor_needs_its_lane_run():
    war = strike_groups()
    async with answering(war) as ui:
        await ui.press("right", "right", "enter")
        assert ui.result is OPEN
        assert "within reach" in ui.text
        await ui.press("down", "r", *["right"] * 4)
        assert "10 kept" in ui.text
        await ui.press("enter")
    lane = war.place("Cull-Khil")
    assert ui.result == Strike((lane,), ((war.place("Khil orbit"), 2), (lane, 4)))


async def test_raiders_and_strike_groups_may_spare_some_steps():
    async with answering(raid()) as ui:
        assert " score, 9 metal" in ui.text
        await ui.press("left", "enter")
        assert ui.result == PlaceSteps(((2, 11),))
    async with answering(strike_steps()) as ui:
        await ui.press("c", "enter")
        assert ui.result == PlaceSteps(())


async def test_a_councils_manoeuvres_show_their_flavour_and_both_cases_and_may_be_declined():
    war = council()
    async with answering(war) as ui:
        for key in war.state.question.manoeuvres:
            assert war.state.ruleset.manoeuvres[key].flavour in ui.text
        assert "best your dice +6" in ui.prose and "worst your dice −3" in ui.prose
        await ui.press("end", "enter")
        assert ui.result == Adopt(None)


async def test_names_show_as_typed():
    war = War(
        "Alba-[b]Vega",
        units={(0, "[b]Vega orbit"): fleet(26, name="[/x]"), "[b]Vega": fleet(13)},
        commanders={0: [commander("星")]},
    )
    war.give(Attack((1, 2), war.place("[b]Vega")))
    war.seal("aggressive", "aggressive", 0, 2, 5)
    async with answering(war) as ui:
        assert all(name in ui.text for name in ("[b]Vega holds", "[/x]", "星"))
