import pytest
from msgspec.structs import replace

from nineTox.odds.matchups import solve
from nineTox.odds.phrases import percent
from nineTox.odds.pools import uncertain
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.army import Gift
from nineTox.rules.model.orders import Attack, Direct, Improvise, Operate, Seal
from nineTox.rules.model.state import opening_state
from nineTox.scenarios import load_scenario
from nineTox.ui.battle import pick_history
from nineTox.ui.battle.forecast import ForecastScreen
from nineTox.ui.battle.questions import question_screen
from tests.kit import CLASSIC, War, commander, fleet
from tests.ui.battle.scenes import (
    BUNKERS,
    GUESSING,
    attack,
    engaged,
    fleets,
    invade,
    invasion,
    opened,
    revealed,
    staffed,
)
from tests.ui.harness import OPEN, SUMS, running


def forecast(war):
    return ForecastScreen(war.view(), invade(war))


@pytest.mark.parametrize(("key", "commits"), [("enter", True), ("escape", False)])
async def test_enter_commits_and_escape_does_not(key, commits):
    war = invasion()
    async with running(forecast(war)) as ui:
        await ui.press(key)
        assert ui.result == (invade(war) if commits else None)


async def test_all_nine_matchups_show_their_exact_odds_at_either_size():
    odds = solve(CLASSIC, engagement(opened(invasion()).view()))
    async with running(forecast(invasion())) as ui:
        await ui.press("n")
        for size, colon in (((80, 24), ":"), ((140, 45), " : ")):
            await ui.resize(*size)
            for each in odds.matchups.values():
                assert f"{each.attacker_dice}{colon}{each.defender_dice}" in ui.text
                assert f"{each.attacker_loss:.1f}{colon}{each.defender_loss:.1f}" in ui.text
                chances = (
                    percent(uncertain(CLASSIC, each.attacker_destroyed)),
                    percent(uncertain(CLASSIC, each.defender_destroyed)),
                )
                assert colon.join(chances) in ui.text
                assert (
                    f"damage {each.steps:.0f}" if colon == ":" else f" {each.steps:.1f} "
                ) in ui.text
            wins = sum(
                share * odds.matchups["aggressive", theirs].won
                for theirs, share in odds.equilibrium[1].items()
            )
            assert f"To win against their mix: aggressive {percent(wins)}," in ui.text
            for share in odds.equilibrium[0].values():
                assert f"your mix {percent(share)}" in ui.text
        assert "The odds leave out Tactics rolls" in ui.text


async def test_it_is_whole_on_the_smallest_terminal():
    async with running(forecast(invasion()), size=(80, 24)) as ui:
        assert ui.text.count(", deal ") == 9
        assert all(words in ui.text for words in ("You 39", "Opportunistic", "Enter"))


async def test_an_unseen_structure_and_commander_make_no_difference():
    """Keeps out a preview that gives secrets away."""
    frames = []
    for structures, brains in (({}, 0), ({"Brae": BUNKERS}, 4)):
        war = staffed(structures=structures, commanders={1: [commander("Okar", brains=brains)]})
        async with running(forecast(war)) as ui:
            frames.append(ui.text)
    assert frames[0] == frames[1]


async def test_what_agents_have_learned_is_shown():
    war = staffed()
    war.give(Operate("reconnaissance", AtPlace(war.place("Brae"))), 1)
    war.give(Operate("espionage", AtPlace(war.place("Brae"))), 3)
    war.give(Operate("demolition", AtPlace(war.place("Brae"))), 3)
    async with running(forecast(war), size=(140, 50)) as ui:
        for words in ("+20% bunkers when cautious", "riposte: Picks", "+2 dice demolitions"):
            assert words in ui.text
        assert "Your agents see" in ui.text
        assert "Your espionage is waiting" in ui.text


async def test_the_enemys_picks_are_shown_by_commander():
    war = staffed()
    for pick in ("cautious", "cautious", "aggressive"):
        revealed(war, "opportunistic", pick).finish()
        war.end_turns(2)
    async with running(forecast(war), size=(140, 45)) as ui:
        assert "Okar leads; so far C C A" in ui.text


async def test_a_forced_strategy_is_marked_with_its_best_answer():
    war = War(units={"Alba orbit": fleet(30), "Brae-Alba": fleet(18)})
    attack = Attack(war.ids("Alba orbit"), war.place("Alba-Brae"))
    async with running(ForecastScreen(war.view(), attack)) as ui:
        assert "They must be cautious: the fleet is closing a lane." in ui.text
        assert (
            "▾ forced" in ui.text and "▸1 Aggressive" in ui.text and ui.text.count(", deal ") == 3
        )
        await ui.press("n")
        assert "FORCED" in ui.text
        best = next(row for row, line in enumerate(ui.lines) if "best answer" in line)
        assert "aggressive" in ui.lines[best - 2]


async def test_large_pools_show_their_dice_at_once_and_their_odds_when_ready():
    async with running(forecast(invasion(400, 300)), settings=SUMS) as ui:
        assert "600:450" in ui.text
        await ui.until("To win")
        assert "working out" not in ui.text


async def test_a_battle_too_large_for_exact_odds_says_so_and_can_be_fought():
    war = invasion(20_000, 26)
    async with running(forecast(war)) as ui:
        assert "too large a " in ui.text and "battle for exact" in ui.text
        await ui.press("enter")
        assert ui.result == invade(war)


async def test_it_opens_on_the_cards_unless_a_setting_asks_for_the_figures():
    odds = solve(CLASSIC, engagement(opened(invasion()).view()))
    async with running(forecast(invasion())) as ui:
        for each in odds.matchups.values():
            assert f"lose {each.attacker_loss:.0f}, deal {each.defender_loss:.0f}" in ui.text
        assert "mix" not in ui.text and "Nobody leads them." in ui.text
    async with running(forecast(invasion()), settings=SUMS) as ui:
        assert "your mix" in ui.text


async def test_a_doctrine_that_everybody_knows_is_known_before_committing():
    war = War()
    war.state = opening_state(load_scenario("tutorial", CLASSIC), CLASSIC)
    attack = Attack(war.ids("Haven orbit"), war.place("Bellow"))
    async with running(ForecastScreen(war.view(), attack)) as ui:
        assert "Always cautious." in ui.text and "▾ doctrine" in ui.text


@pytest.mark.parametrize(
    ("key", "then"), [("2", Seal("cautious")), ("d", Direct(0)), ("t", Improvise())]
)
async def test_a_first_decision_commits_to_the_attack_too(key, then):
    war = fleets()
    async with running(ForecastScreen(war.view(), attack(war))) as ui:
        await ui.press(key)
        assert ui.result[:2] == (attack(war), then)
        assert ui.result.still_holds(engaged(war).view())


@pytest.mark.parametrize("doctrine", ["hammer", "wheel", "mirror"])
async def test_c10_it_shows_the_leader_and_the_school_that_the_sealing_screen_will(doctrine):
    war = fleets(doctrine=doctrine)
    async with running(ForecastScreen(war.view(), attack(war))) as ui:
        foreseen = ui.lines[1:-1]
    async with running(question_screen(engaged(war).view())) as ui:
        assert f"Okar, {GUESSING.doctrines[doctrine].school}, leads" in ui.text
        assert ui.lines[1:-1] == foreseen


async def test_c2_it_does_not_guess_which_of_two_commanders_leads():
    gifted = replace(commander("Okar"), gift=Gift("Steady", soak=5))
    war = fleets(commanders={1: [commander("Hale", 2, brains=0), gifted]})
    async with running(ForecastScreen(war.view(), attack(war))) as ui:
        assert "Hale or Okar (Steady) will lead them" in ui.text
        await ui.press("1")
        assert not ui.result.still_holds(engaged(war).view())


async def test_w4_it_says_how_much_of_a_great_fleet_rolls_and_who_is_overrun():
    war = fleets(200, 39)
    async with running(ForecastScreen(war.view(), attack(war))) as ui:
        assert "only 60 a side roll" in ui.text
        assert "They must be aggressive: the defenders are outnumbered five to one." in ui.text


async def test_where_no_pick_can_matter_it_takes_none():
    war = War(units={"Alba orbit": fleet(260), "Brae orbit": fleet(2)})
    async with running(ForecastScreen(war.view(), attack(war))) as ui:
        await ui.press("1")
        assert ui.result is OPEN and "No pick can better aggressive here" in ui.text


@pytest.mark.parametrize(("key", "holds"), [("3", True), ("2", False)])
async def test_c10_a_pick_is_not_asked_again_if_it_beats_the_habit_of_the_leader_named(key, holds):
    gifted = commander("Okar", doctrine="hammer", gift=Gift("Steady", soak=5))
    leaders = [commander("Hale", 2, brains=0), gifted]
    war, players = fleets(commanders={1: leaders}), ("human", "captain")
    war.fight("Alba orbit", "Brae orbit", "cautious", "aggressive")
    war.end_turns(2)
    async with running(ForecastScreen(war.view(), attack(war), players)) as ui:
        assert "Okar (Steady, aggressive?) will lead them" in ui.text
        await ui.press(key)
        assert ui.result.still_holds(engaged(war).view(), players) == holds


async def test_c10_the_dossier_is_as_sure_of_a_habit_as_the_enemys_level_warrants():
    war = fleets()
    war.fight("Alba orbit", "Brae orbit", "cautious", "aggressive")
    war.end_turns(2)
    view = engaged(war).view()
    captain, unknown, admiral, person = (
        pick_history.enemy_dossier(view, ("human", enemy)).chances["aggressive"]
        for enemy in ("captain", "my own bot", "admiral:4", "human")
    )
    assert captain > unknown > admiral == person == pytest.approx(1 / 3)
