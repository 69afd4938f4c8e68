import pytest

from nineTox.odds.matchups import solve
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import (
    Adopt,
    Council,
    Direct,
    DropBriefing,
    Improvise,
    Operate,
    Rally,
    Seal,
)
from nineTox.ui.battle.questions import question_screen
from tests.kit import CLASSIC, commander
from tests.ui.battle.scenes import asked, invasion, opened, staffed
from tests.ui.harness import OPEN, SUMS, running


def sealing(war):
    return running(question_screen(asked(war)), settings=SUMS)


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ("1", Seal("aggressive")),
        ("2", Seal("cautious")),
        ("3", Seal("opportunistic")),
        ("d", Direct(0)),
        ("t", Improvise()),
        ("r down enter", Rally(2)),
        ("r escape escape", None),
    ],
)
async def test_each_key_gives_its_order(keys, order):
    async with sealing(opened(staffed())) as ui:
        await ui.press(*keys.split())
        assert ui.result == order


async def test_enter_takes_the_largest_share_of_the_mix_or_the_marked_strategy():
    war = opened(invasion())
    mix = solve(CLASSIC, engagement(war.view())).equilibrium[0]
    best = max(mix, key=mix.get)
    async with sealing(war) as ui:
        await ui.press("enter")
        assert ui.result == Seal(best)
    async with sealing(war) as ui:
        await ui.click_on("general advance")
        await ui.press("up", "enter")
        assert ui.result == Seal("cautious")


async def test_a_lot_is_drawn_in_the_shares_of_the_mix(monkeypatch):
    war, drawn = opened(invasion()), {}

    def choices(strategies, weights):
        drawn.update(zip(strategies, weights, strict=True))
        return ["cautious"]

    monkeypatch.setattr("random.choices", choices)
    async with sealing(war) as ui:
        await ui.press("m")
        assert ui.result == Seal("cautious")
    assert drawn == solve(CLASSIC, engagement(war.view())).equilibrium[0]


async def test_options_that_are_not_open_are_neither_shown_nor_taken():
    async with sealing(opened(invasion())) as ui:
        screen = ui.screen
        assert not any(word in ui.text for word in ("direct", "manoeuvre", "rally", "briefing"))
        await ui.press(*"dtrx")
        assert ui.screen is screen
        assert ui.result is OPEN


async def test_a_rally_shows_its_chance_before_resolve_is_spent():
    async with sealing(opened(staffed())) as ui:
        assert "rally 88%" in ui.prose
        await ui.press("r")
        assert "3 resolve, 12 dice 97% to succeed" in ui.prose


async def test_a_defender_sees_its_own_names_and_figures_first_and_may_keep_its_losses():
    war = opened(invasion())
    war.give(Seal("aggressive"))
    async with sealing(war) as ui:
        row = next(line for line in ui.lines if "1 aggressive" in line)
        assert "39:59" in row
        await ui.press("l", "2")
        assert ui.result == Seal("cautious", own_losses=True)


@pytest.mark.parametrize(("keys", "director"), [("d", 1), ("l d enter", 1), ("l d down enter", 0)])
async def test_c5_the_best_commander_directs_unless_every_detail_is_asked_for(keys, director):
    officers = {0: [commander("Voss"), commander("Ilse", 2, clout=4)]}
    async with sealing(opened(staffed(commanders=officers))) as ui:
        *first, last = keys.split()
        await ui.press(*first)
        assert ui.result is OPEN
        await ui.press(last)
        assert ui.result == Direct(director)


async def test_the_second_to_seal_sees_the_same_whatever_the_first_sealed():
    """Keeps out a hand-over through which a secret shows."""
    frames = set()
    for order in (Seal("aggressive"), Seal("cautious"), Seal("opportunistic")):
        war = opened(staffed())
        if order.strategy == "cautious":
            war.give(Rally(3), 5)
        war.give(order)
        async with sealing(war) as ui:
            frames.add(ui.text)
    assert len(frames) == 1


async def test_a_headstrong_leader_allows_one_strategy_and_says_why():
    stubborn = commander("Voss", doctrine="hammer", headstrong=True)
    async with sealing(opened(staffed(commanders={0: [stubborn]}))) as ui:
        await ui.press("2")
        assert ui.result is OPEN
        assert "! Voss is headstrong" in ui.text
        await ui.press("enter")
        assert ui.result == Seal("aggressive")


async def test_a_spied_strategy_is_shown_and_enter_answers_it():
    war = staffed()
    war.give(Operate("espionage", AtPlace(war.place("Brae"))), 3)
    opened(war).give(Seal("cautious"))
    async with sealing(war) as ui:
        assert "they are cautious" in ui.text
        await ui.press("enter")
        assert ui.result == Seal("aggressive")


async def test_a_briefing_is_shown_and_can_be_dropped():
    war = staffed()
    war.give(Council(0, war.ids("Brae orbit")), 16)
    war.give(Adopt("night_drop"))
    war.end_turns(2)
    async with sealing(opened(war)) as ui:
        assert "Night drop ▲ best" in ui.prose
        await ui.press("x", "enter")
        assert ui.result == DropBriefing()


async def test_among_the_cards_no_key_picks_for_the_player():
    war = opened(invasion())
    async with running(question_screen(asked(war))) as ui:
        await ui.press("m")
        assert ui.result is OPEN
        await ui.click_on("Opportunistic")
        await ui.press("left", "enter")
        assert ui.result == Seal("cautious")
