import re
from decimal import Decimal

import pytest

from nineTox.chronicle.narration import narrate
from nineTox.rules.events.combat import Settled, Soaked
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import (
    Adopt,
    Direct,
    GivePoints,
    Improvise,
    Rally,
    Seal,
    Soak,
    Strike,
)
from nineTox.rules.model.terms import STRATEGIES
from nineTox.ui.battle.questions import question_screen
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.settings import Settings
from tests.kit import commander
from tests.ui.battle.scenes import (
    asked,
    engaged,
    fleets,
    invasion,
    opened,
    revealed,
    staffed,
    strike_groups,
)
from tests.ui.harness import OPEN, running


def report(war, side=None, **options):
    return RevealScreen(war.state.battle or war.state.history[-1], war.view(side), **options)


def with_every_modifier():
    war = opened(staffed())
    war.give(Direct(0), 1)
    war.give(GivePoints(((1, 2),)))
    war.give(Rally(), 3)
    war.give(Seal("aggressive"))
    war.give(Improvise(), 16)
    war.give(Adopt("false_orders"))
    war.give(Seal("cautious"), 2, 20, -1, 9, draws=(1, 1))
    return war


async def test_each_sides_lines_add_up_to_the_dice_that_it_rolled():
    war = with_every_modifier()
    async with running(report(war)) as ui:
        for role, revealed_side in enumerate(war.state.battle.revealed):
            rows = [line[40 * role + 1 : 40 * role + 38] for line in ui.lines[3:]]
            *figures, total = rows[: len(revealed_side.lines) + 1]
            assert (
                sum(Decimal(row.split()[-1].replace("−", "-")) for row in figures)
                == revealed_side.dice
            )
            assert f" {revealed_side.dice} dic" in total
        for words in ("AGGRESSIVE", "deep strike", "Direct Strategy", "bunkers", "Voss Tactics"):
            assert words in ui.text
        for words in ("enemy's False orders", "False orders: best case", "2 free soak from rally"):
            assert words in ui.text


async def test_the_report_is_the_same_for_everybody():
    war, frames = with_every_modifier(), set()
    for side in (0, 1, None):
        async with running(report(war, side)) as ui:
            frames.add(ui.text)
    assert len(frames) == 1


async def test_before_the_reveal_nothing_tells_what_was_sealed():
    war = opened(invasion())
    war.give(Seal("aggressive"))
    async with running(report(war, 0)) as ui:
        assert ui.text.count("│   secret   │") == 2
        assert not re.search("aggressive|deep strike", ui.text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("hits", "verdict"),
    [
        ((26, 3), "Brae falls to Red"),
        ((5, 3), "Brae holds"),
        ((5, 39), "Victory for Blue"),
        ((26, 39), "Both forces are destroyed"),
    ],
)
async def test_the_outcome_is_named(hits, verdict):
    async with running(report(revealed(invasion(), "aggressive", "aggressive", *hits))) as ui:
        assert verdict in ui.text
        await ui.press("enter")
        assert ui.result is None


async def test_leftovers_are_accounted_for():
    async with running(report(revealed(invasion(), "aggressive", "aggressive", 30, 10))) as ui:
        assert "39 → 33 −6 took 10 hits, soaked 4" in ui.prose
        assert "more hits than it needed, and the rest soak" in ui.prose


async def test_skirmishes_of_the_second_worked_example_are_listed():
    war = strike_groups()
    lane, picket = war.place("Cull-Khil"), war.place("Khil orbit")
    war.give(Strike((lane,), ((picket, 2), (lane, 4))), 1, 6)
    async with running(report(war)) as ui:
        assert "30 → 11 −19" in ui.prose
        assert "Khil orbit 2 2 2 dice, 1 hit all" in ui.prose
        assert "Cull–Khil lane, run 10 4 13 dice, 6 hits, 3 cancel 1" in ui.prose


async def test_soak_starts_at_the_good_answer_and_shows_its_losses_as_it_changes():
    war = revealed(invasion(), "aggressive", "cautious", 20, 10)
    async with running(question_screen(asked(war))) as ui:
        await ui.press("enter")
        assert ui.result == good_answer(asked(war), war.state.question)
    async with running(question_screen(asked(war))) as ui:
        await ui.press("0", "left")
        assert "39 → 29" in ui.prose and "26 → 6" in ui.prose
        await ui.press("a", "right", "left")
        assert "39 → 33" in ui.prose and "26 → 10" in ui.prose
        await ui.press("enter")
        war.give(ui.result)
    assert war.last(Soaked).hits == 4
    assert war.state.battle.losses == (6, 16)


async def test_the_animation_hides_the_result_until_it_is_skipped():
    war = revealed(invasion(), "aggressive", "cautious", 20, 10)
    screen = report(war, soak=war.state.question)
    async with running(screen, settings=Settings(animation=True)) as ui:
        assert not any(words in ui.text for words in ("20 hits", "→", "harm", "soak up to"))
        await ui.press("enter")
        assert ui.result is OPEN
        assert "20 hits" in ui.text and "soak up to 5" in ui.text
        await ui.press("0", "enter")
        assert ui.result == Soak(0)


@pytest.mark.parametrize(("keys", "hits"), [("10", 10), ("3", 3), ("a0", 0)])
async def test_a_soak_can_be_typed(keys, hits):
    war = revealed(invasion(), "aggressive", "cautious", 30, 24)
    async with running(question_screen(asked(war))) as ui:
        await ui.press(*keys, "enter")
        assert ui.result == Soak(hits)


async def test_the_animation_ends_by_itself(monkeypatch):
    monkeypatch.setattr("nineTox.ui.battle.reveal._ANIMATION_SECONDS", 0.4)
    war = revealed(invasion(), "aggressive", "aggressive", 26, 3)
    async with running(report(war), settings=Settings(animation=True)) as ui:
        await ui.until("Brae falls to Red")
        await ui.until("go on")


async def test_names_show_as_typed():
    war = staffed(
        names=("[/x]", "星"), commanders={0: [commander("[b]Vega")], 1: [commander("Ærø")]}
    )
    async with running(report(revealed(war, "aggressive", "aggressive", 0, 26, 0, 3))) as ui:
        for words in (
            "[/x] attacking",
            "星 defending",
            "[b]Vega Tactics",
            "Ærø Tactics",
            "to [/x]",
        ):
            assert words in ui.text


@pytest.mark.parametrize(
    ("picks", "hits", "shown", "told"),
    [
        ("AC", (30, 0), "The attackers may press on.", "free to press on"),
        (
            "OO",
            (20, 9),
            "The attackers are done for the turn.",
            "drove off the Blue fleet above Brae.",
        ),
        ("CA", (0, 30), "holds: the attackers break off", "Red broke off an attack"),
        ("CA", (0, 30), "30 hits, risked no more", "lost 13 of 52, all that it risked"),
        (
            "AO",
            (9, 20),
            "Red: out-guessed, so the loss falls on whole",
            "guessed wrong and lost 20",
        ),
    ],
)
async def test_w3_the_outcome_and_the_news_tell_of_limits_and_pressing_on(picks, hits, shown, told):
    war = engaged(fleets(commanders={}))
    before, strategies = war.view(None), {each[0].upper(): each for each in STRATEGIES}
    war.seal(*map(strategies.get, picks), *hits)
    war.finish()
    assert told in narrate(war.last(Settled), before, war.view(None)).text
    async with running(report(war), size=(140, 45)) as ui:
        assert shown in ui.prose


async def test_a_report_that_is_a_row_short_gives_up_its_last_border_and_does_not_scroll():
    async with running(report(with_every_modifier()), size=(80, 30)) as ui:
        assert ui.lines[-2].startswith("╰")
        whole, pane = ui.screen.query_one("BattleReport"), ui.screen.query_one("RevealedSidePane")
        whole.styles.height = pane.least_height + ui.screen.query_one("OutcomePane").size.height + 1
        await ui.until(lambda: ui.screen.query("OutcomePane.-open"))
        await ui.settle()
        assert ui.screen.query_one("#rolls").max_scroll_y == 0
