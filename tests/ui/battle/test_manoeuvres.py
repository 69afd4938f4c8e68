"""Manoeuvres: on offer, on the cards, in council and at the reveal."""

import re

import pytest

from nineTox.odds.viewer import ViewerOdds
from nineTox.rules.model.orders import Adopt, Council, Improvise, Seal
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.terms import STRATEGIES
from nineTox.ui.battle.questions import question_screen
from nineTox.ui.battle.reveal import RevealScreen
from tests.kit import commander
from tests.rules.worked_battles import A, C, O
from tests.ui.battle.scenes import GUESSING, asked, engaged, fleets
from tests.ui.harness import OPEN, running


def offered(**setup):
    """Voss doubts Mines, and likes Out of the sun."""
    war = engaged(fleets(**setup))
    war.give(Improvise(), 2, draws=(1, 1, 1, 3))
    return war


async def test_c6_each_offer_has_its_cases_in_this_battles_terms_and_a_hunch_in_words():
    war = offered()
    odds, mines = ViewerOdds(war.view()), GUESSING.manoeuvres["mines"].best
    spared = max(
        odds.with_effect(Effect(), mine, A).lost - odds.with_effect(mines, mine, A).lost
        for mine in STRATEGIES
    )
    async with running(question_screen(asked(war))) as ui:
        assert re.search(
            f"Mines .*at best if they are aggressive, .*lose {spared:.0f} less", ui.prose
        )
        assert re.search("Out of the sun +╭ at best +if you are aggressive, deal ", ui.text)
        assert re.search("“I doubt it” +╰ at worst", ui.text) and "chance" not in ui.prose
        assert "→" not in ui.text  # the only chances are the cards' own


async def test_c6_the_cursor_does_not_go_round_to_no_manoeuvre():
    async with running(question_screen(asked(offered()))) as ui:
        await ui.press("home", "up", "enter")
        assert ui.result == Adopt("mines")


async def test_c6_the_cards_show_the_marked_offer_as_they_will_once_it_is_adopted():
    def cards(ui):
        return re.findall(r"lose \d+, deal \d+", ui.text)

    war = offered()
    async with running(question_screen(asked(war))) as ui:
        await ui.press("end")
        plain = cards(ui)
        await ui.press("up")
        marked = cards(ui)
        assert "▸Out of the sun" in ui.text
        await ui.press("enter")
        war.give(ui.result)
    assert len(plain) == 9 and plain[:3] != marked[:3] and plain[3:] == marked[3:]
    async with running(question_screen(asked(war))) as ui:
        assert cards(ui) == marked and "Out of the sun" in ui.text


async def test_c6_one_key_adopts_the_marked_offer_and_seals():
    war = offered()
    async with running(question_screen(asked(war))) as ui:
        await ui.press("d", "t", "home", "3")
        assert ui.result[:2] == (Adopt("mines"), Seal(O))
        war.give(ui.result.first)
        assert ui.result.still_holds(war.view())


async def test_c8_an_offer_that_needs_a_pick_which_is_not_open_says_so():
    war = offered(commanders={0: [commander(doctrine="bulwark", headstrong=True)]})
    async with running(question_screen(asked(war))) as ui:
        assert "nothing here: only if you are aggressive" in ui.prose
        await ui.press("1")
        assert ui.result is OPEN and "Voss is headstrong" in ui.text


async def test_c7_a_council_words_the_picks_that_a_manoeuvre_needs():
    war = fleets()
    war.give(Council(0, (1, 2)), 3)
    async with running(question_screen(asked(war))) as ui:
        assert "best if you are aggressive, your dice +60%" in ui.prose
        assert "best if they are aggressive, their dice −70%" in ui.prose
        assert "“I like it”" in ui.prose


@pytest.mark.parametrize(("pick", "told"), [(A, "best case"), (C, "did not apply")])
async def test_c6_the_reveal_says_when_a_manoeuvre_did_not_apply(pick, told):
    war = offered()
    war.give(Adopt("sun"))
    war.seal(pick, A, draws=(1, 1))
    war.finish()
    async with running(RevealScreen(war.state.history[-1], war.view(None))) as ui:
        assert f"Out of the sun: {told}" in ui.text
        assert ("only when aggressive" in ui.text) == (pick == C)
