import json

import pytest

from nineTox.chronicle.loading import load
from nineTox.paths import scenarios_folder, setup_file
from nineTox.play.host import Host
from nineTox.scenarios import generate, parse_scenario
from tests.kit import CAMPAIGN
from tests.play.wars import saved_wars
from tests.ui.harness import running


def own_wars():
    return [war for war in saved_wars() if not war.sample]


async def past_the_perks(ui, words):
    await ui.until("The twist")
    await ui.press("enter")
    await ui.until(words)


async def test_a_new_player_is_offered_the_tutorial_and_a_returning_one_the_latest_war():
    async with running() as ui:
        assert ui.text.index("Tutorial") < ui.text.index("New war") and "Continue" not in ui.text
        await ui.press("n", "s")
        await past_the_perks(ui, "League to move")
        await ui.press("q")
        assert ui.text.index("Continue") < ui.text.index("New war") and "t tutorial" in ui.text
        assert "Skirmish, round 1" in ui.text
        await ui.press("enter")
        await past_the_perks(ui, "League to move")
        await ui.press("0", "y", "escape")
        assert "Continue" not in ui.text
        await ui.press("c", "n")
        assert "Start the war" in ui.text
    (war,) = own_wars()
    assert (war.summary.rules, war.summary.players) == ("campaign", ("human", "captain"))


async def test_rules_names_players_and_temperaments_reach_the_war():
    async with running() as ui:
        await ui.press("n", "down", "right", "down", "r", *"dominion", "enter")
        assert "Another side is called dominion." in ui.text
        await ui.press("ctrl+u", *"[b]星", "enter", "down", "enter", "up", "enter")
        await ui.press("t", "down", "enter")
        assert "● [b]星" in ui.text and "lieutenant, raider" in ui.text
        await ui.press("end", "enter")
        await ui.until("[b]星 to move")
    summary = own_wars()[0].summary
    assert summary.rules == "classic" and summary.sides == ("[b]星", "Dominion")
    assert summary.players == ("human", "lieutenant:raider")


async def test_a_random_galaxy_is_the_one_that_its_numbers_make():
    async with running() as ui:
        await ui.press("n", "enter", "end", "enter", "down", "enter", *"301", "enter")
        assert "type a whole number from 8 to 300" in ui.text
        await ui.press("ctrl+u", *"13", "enter", "left", "down", *["right"] * 6)
        await ui.press("down", "enter", *"77", "enter", "down")
        assert "◂ any" in ui.text
        await ui.press("enter", "down", "enter", "right")
        assert "Its shape is ring." in ui.prose
        assert "12 planets" in ui.text and "Start the war" in ui.text
        await ui.press("s")
        await past_the_perks(ui, "to move")
    with Host.resume(own_wars()[0].path) as host:
        ring = parse_scenario(generate(12, 6, 77, shape="ring"), CAMPAIGN)
        assert host.view(None).galaxy == ring.galaxy


async def test_the_players_own_files_are_listed_and_a_faulty_one_says_what_is_wrong():
    scenarios_folder().mkdir(parents=True)
    (scenarios_folder() / "mine.toml").write_text(generate(8, 3, 1), "utf-8")
    (scenarios_folder() / "wrong.toml").write_text("ruonds = 3")
    async with running() as ui:
        await ui.press("n", "enter")
        assert "3 sides, 8 planets (your own)" in ui.text
        await ui.press("end", "up", "enter")
        assert "ruonds" in ui.text and "Start the war" not in ui.text
        await ui.press("s")
        assert "ruonds" in ui.prose
    assert not own_wars()


async def test_the_last_choices_are_remembered_after_a_restart():
    async with running() as ui:
        await ui.press("n", "right", "down", "right", "down", "down", "right")
        chosen = ui.lines[:8]
        await ui.press("s")
        await ui.until("Galaxy")
    async with running() as ui:
        await ui.press("n")
        assert [line[:46] for line in ui.lines[:8]] == [line[:46] for line in chosen]
        assert "commodore" in ui.text


@pytest.mark.parametrize("way_out", ["s", "escape"])
async def test_teams_a_referee_and_a_seed_are_remembered_however_set_up_is_left(way_out):
    def form(ui):
        return [line[:46] for line in ui.lines[:16]]

    async with running() as ui:
        await ui.press("n", "enter", "end", "enter", "down", "left", "down", "right", "right")
        await ui.click_on("Teams")
        await ui.press("end", "up", "right")
        chosen = form(ui)
        assert "●▲ against ■◆" in ui.text and "◂ yes" in ui.text
        await ui.press(way_out)
        await ui.until(lambda: "Start the war" not in ui.text)
    async with running() as ui:
        await ui.press("n")
        assert form(ui) == chosen


@pytest.mark.parametrize(
    "bad",
    [
        {"ruleset": "gone"},
        {"planets": 1},
        {"seed": "x"},
        {"teams": ["A", "B"]},
        {"new": 1},
        {"shape": "cube"},
    ],
)
async def test_a_bad_value_in_the_last_set_up_costs_only_itself(bad, home):
    chosen = {"scenario": "warlords", "referee": "game"} | bad
    seats = [{"player": "wizard", "name": "Ember"}, {"player": "admiral", "temperament": 3}]
    home.mkdir()
    setup_file().write_text(json.dumps([chosen, seats]), "utf-8-sig")
    async with running() as ui:
        await ui.press("n")
        for words in ("Warlords", "Ember", "admiral", "each for itself", "◂ yes"):
            assert words in ui.text


async def test_files_of_the_same_name_can_be_told_apart():
    scenarios_folder().mkdir(parents=True)
    for name in ("one", "two"):
        (scenarios_folder() / f"{name}.toml").write_text(generate(8, 2, 1))
    async with running() as ui:
        await ui.press("n", "enter")
        assert "(one.toml)" in ui.text and "(two.toml)" in ui.text


async def test_teams_a_persons_name_and_a_referee_reach_the_war():
    async with running() as ui:
        await ui.press("n", "enter")
        await ui.click_on("Warlords")
        await ui.press("down", "down", "n", *"Anna", "enter")
        await ui.click_on("Teams")
        assert "●▲ against ■◆" in ui.text
        await ui.press("end", "up", "right", "right", "s")
        await past_the_perks(ui, "The war has a referee, and the table rolls")
        assert "twist" not in ui.text
    log = load(own_wars()[0].path).log
    assert log.teams.groups == [[0, 2], [1, 3]] and log.players[0] == "human:Anna"
    assert log.state.referee.dice == "battles"


def perks_named(kind):
    return [key for key, perk in CAMPAIGN.perks.items() if perk.kind == kind]


async def test_p6_factions_the_twist_and_the_switches_are_remembered_and_reach_the_war():
    faction, twist = perks_named("faction")[0], perks_named("twist")[0]
    async with running() as ui:
        await ui.press("n", "end", "up", "up", "enter", "right", "right")
        assert CAMPAIGN.perks[faction].text in ui.prose
        await ui.press("down", "right", "down", "right", "right", "down", "down", "left", "enter")
    async with running() as ui:
        await ui.press("n")
        assert "as chosen" in ui.text
        await ui.press("s")
        await ui.until("The twist")
    with Host.resume(own_wars()[0].path) as host:
        variety = host.view(None).variety
    assert (variety.held, variety.twist) == ({0: (faction,)}, twist)
    assert variety.upgrades and not variety.prizes


async def test_p6_one_key_turns_perks_off_and_rules_that_have_none_hide_the_line():
    async with running() as ui:
        await ui.press("n", "down", "right")
        assert "classic" in ui.text and "Perks" not in ui.text
        await ui.press("left", "end", "up", "up", "right", "s")
        await ui.until("League to move")
    with Host.resume(own_wars()[0].path) as host:
        assert not host.view(None).has_perks


async def test_p6_six_sides_fit_and_remembered_perks_that_have_gone_are_dealt_instead():
    chosen = {"scenario": "", "sides": 6, "perks": {"factions": ["gone", "none"], "twist": "gone"}}
    setup_file().parent.mkdir(parents=True, exist_ok=True)
    setup_file().write_text(json.dumps([chosen, []]))
    async with running() as ui:
        await ui.press("n", "end", "up", "up")
        assert "Start the war" in ui.text and "Twist: dealt" in ui.text
        await ui.press("enter")
        assert (ui.prose.count("◂ dealt ▸"), ui.prose.count("◂ none ▸")) == (6, 1)
        assert "Dealt opening" in ui.prose and "Esc back" in ui.prose
