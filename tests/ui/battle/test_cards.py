"""The words on the nine cards, held to what the engine does."""

import re
from itertools import product
from statistics import fmean

import pytest

from nineTox.odds.viewer import ViewerOdds
from nineTox.play.auto_answers import auto_answer
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Attack, Seal
from nineTox.rules.model.perks import Edge
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset
from nineTox.ui.battle.questions import question_screen
from nineTox.ui.battle.strategy_cards import card, kind_of
from tests.kit import CLASSIC, fleet, marine
from tests.rules.perk_kit import perk, war_with
from tests.rules.worked_battles import A, C, O
from tests.ui.battle.scenes import GUESSING, asked, engaged, fleets, invasion, opened
from tests.ui.harness import running

OLD_CAMPAIGN = load_ruleset("old-campaign")


def words(seen, mine, theirs):
    verdict, chance, losses, notes = card(
        seen, ViewerOdds(seen).of_matchup(mine, theirs), mine, theirs
    )
    return [each.plain for each in (verdict, chance, losses, *notes)]


def endings(war, picks, times=24):
    for seed in range(times):
        state, dice = war.state, SeededDice(seed)
        for pick in picks:
            state = decide(state, Seal(pick), dice)[1]
        while question := state.question:
            state = decide(state, good_answer(view(state, question.side), question), dice)[1]
        yield state


def claims(state, before, role):
    """For each thing that a card can say, whether this battle bore it out."""
    battle = state.history[-1]
    dead = [loss == power for loss, power in zip(battle.losses, battle.powers, strict=True)]
    sunk = [len(before.armies[side].units) > len(state.armies[side].units) for side in (0, 1)]
    hurt = [sunk[each] or 4 * battle.losses[each] >= battle.powers[each] for each in (0, 1)]
    held, fell_back = battle.outcome in ("held", "lost"), battle.outcome == "retreated"
    free = not any(unit.committed for unit in state.armies[0].units.values())
    return {
        "both destroyed": all(dead),
        "the planet falls": state.planets[1].holder == 0,
        "you are destroyed": dead[role],
        "you destroy them": dead[1 - role],
        "fall back": fell_back,
        "both bleed": held and 4 * min(battle.losses) >= min(battle.powers),
        "you (are|win,|hold,) mauled": hurt[role],
        "they (are|win,|hold,) mauled": hurt[1 - role],
        "break off": held and battle.losses[0] == battle.limit(0),
        "a stand-off": held,
        "press on": (fell_back or battle.outcome == "won") and free,
        r"(ship|unit)s? lost": sunk[role],
        "they lose (ships|units)": sunk[1 - role],
    }


@pytest.mark.parametrize(
    "scene",
    [
        lambda: engaged(fleets(65, 39, commanders={})),
        lambda: engaged(fleets(20, 70, commanders={})),
        lambda: opened(invasion(52, 26, ruleset=GUESSING)),
        lambda: engaged(fleets(45, 30, commanders={}, ruleset=OLD_CAMPAIGN)),
        lambda: engaged(fleets(45, 20, commanders={}, ruleset=CLASSIC)),
    ],
)
def test_what_a_card_says_is_what_mostly_happens(scene):
    war = scene()
    for picks in product(STRATEGIES, repeat=2):
        states = list(endings(war, picks))
        won = fmean(each.history[-1].outcome in ("won", "retreated") for each in states)
        for role in (0, 1):
            said = " | ".join(words(war.view(role), picks[role], picks[1 - role]))
            borne_out = [claims(state, war.state, role) for state in states]
            found = [claim for claim in borne_out[0] if re.search(claim, said)]
            assert found or "a toss-up" in said
            for claim in found:
                assert fmean(each[claim] for each in borne_out) >= 0.5, (picks, said, claim)
            chance = int(re.search(r"(\d+)%", said)[1]) / 100
            assert chance == pytest.approx(1 - won if role else won, abs=0.25), (picks, said)
            if said.startswith(("you are mauled", "they are mauled")):
                assert (chance > 0.5) == said.startswith("they"), (picks, said)


def test_w3_a_card_tells_of_pressing_on_and_of_the_ships_that_a_wrong_guess_costs():
    war = engaged(fleets())
    assert words(war.view(0), A, C)[:2] == ["they fall back", "win >99%, press on"]
    assert words(war.view(0), C, O)[:2] == ["they fall back", "win 99%"]
    assert words(war.view(0), A, O)[2::2] == ["lose 40, deal 17", "3 units lost"]
    assert words(war.view(1), C, A)[0] == "you fall back"
    assert words(war.view(1), C, A)[3:] == ["1 unit lost", "they press on"]


def test_a_card_calls_nobody_the_only_one_mauled_who_loses_less_than_the_other():
    war = opened(invasion(52, 26, ruleset=GUESSING))
    assert words(war.view(0), C, A)[:3:2] == ["both bleed", "lose 12, deal 9"]
    assert words(war.view(1), A, C)[0] == "both bleed"


def test_c1_a_commander_is_at_risk_only_with_no_other_unit_to_escape_to():
    war = engaged(fleets(20, 70))
    assert "Voss dies" in words(war.view(0), A, O)
    assert "kills Voss" in words(war.view(1), O, A)
    war = fleets(units={"Alba orbit": [*fleet(20), marine(2)], "Brae orbit": fleet(70)})
    war.give(Attack((1, 2), war.place("Brae orbit")))
    assert words(war.view(0), A, O)[0] == "you are destroyed"
    assert "Voss" not in str(words(war.view(0), A, O))


def test_w3_each_pick_says_what_it_beats_and_risks_under_the_wars_own_rules():
    def kinds(ruleset, side):
        seen = engaged(fleets(ruleset=ruleset)).view(side)
        return [list(kind_of(seen, mine)) for mine in (A, C)]

    assert kinds(GUESSING, 0) == [
        ["beats cautious", "risks all 52", "can press on"],
        ["beats opportunistic", "risks 13 of 52", "can soak hits"],
    ]
    assert kinds(GUESSING, 1)[0][2] == "never falls back"
    assert [each[1] for each in kinds(OLD_CAMPAIGN, 1)] == ["risks 26 of 52"] * 2
    assert [each[1] for each in kinds(OLD_CAMPAIGN, 0) + kinds(CLASSIC, 1)] == ["risks all 52"] * 4


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_all_nine_cards_are_whole_and_the_likely_column_is_marked(size):
    war = fleets()
    war.fight("Alba orbit", "Brae orbit", C, A)
    war.end_turns(2)
    async with running(question_screen(asked(engaged(war))), size=size) as ui:
        for picks in product(STRATEGIES, repeat=2):
            shown = ui.text.replace(", go on", ", press on")  # as a narrow card has it
            assert all(each in shown for each in words(war.view(), *picks)[:4])
        assert "Okar, stubborn, leads them. Expect aggressive" in ui.text
        row = next(index for index, line in enumerate(ui.lines) if "▾ likely" in line)
        assert ui.lines[row].index("▾") == ui.lines[row - 1].index("aggressive")


@pytest.mark.parametrize(
    ("doctrine", "said"),
    [
        ("jackal", "33% jackal: Always opportunistic."),
        ("feint", "Unlikely to be cautious (19%)."),
    ],
)
async def test_c10_a_leaders_school_is_a_clue_before_its_first_pick(doctrine, said):
    screen = question_screen(asked(engaged(fleets(doctrine=doctrine))))
    async with running(screen, size=(140, 45)) as ui:
        assert said in ui.text


async def test_a_defender_is_told_that_it_is_attacked_and_the_first_time_what_to_do():
    war = fleets()
    for is_first in (True, False):
        engaged(war).give(Seal(C))
        async with running(question_screen(asked(war))) as ui:
            assert "You are attacked" in ui.lines[0]
            assert ("your chance to stay put" in ui.text) == is_first
        war.give(Seal(C), 0, 0)
        war.finish()
        war.end_turns(2)


@pytest.mark.parametrize(("defenders", "is_asked"), [(13, False), (24, True)])
async def test_where_the_planet_falls_to_any_pick_a_pick_is_asked_for_only_with_its_cost(
    defenders, is_asked
):
    liberators = perk(edges=[Edge(percent=100)])
    units = {(0, "Brae orbit"): fleet(60), "Brae": fleet(defenders)}
    war = opened(war_with([liberators], "Alba-Brae", held={0: ("odd",)}, units=units))
    seen = war.view(0)
    answer = auto_answer(seen, seen.question, (0, 1), seed=1)
    assert (answer is None) == is_asked
    if is_asked:
        async with running(question_screen(seen)) as ui:
            assert "falls, at a cost" in ui.text and "falls cheaply" in ui.text
            assert re.search(r"The guess sets the cost: you lose 0 to \d+\.", ui.prose)
    else:
        cases = ViewerOdds(seen).against_each(answer.strategy)
        assert all(each.success > 0.99 and each.lost < 1.5 for each in cases)
