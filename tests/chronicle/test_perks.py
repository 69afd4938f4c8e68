"""Perks in the news, the story, the statistics, the review, the advice and the exports."""

import json

from msgspec.structs import replace

from nineTox.chronicle import statistics
from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.narration import narrate
from nineTox.chronicle.news import EVERYTHING, briefing, news_lines
from nineTox.chronicle.recap import recap
from nineTox.chronicle.rule_summaries import own_rules, work_effects
from nineTox.chronicle.story import story
from nineTox.play import advice, luck
from nineTox.play.host import Host
from nineTox.rules.events.combat import Settled
from nineTox.rules.events.war import Led
from nineTox.rules.model.orders import Attack, Blockade, Build, EndTurn, Raid, Upgrade
from tests.chronicle.test_narration import said
from tests.kit import fleet, scenario_of
from tests.rules.perk_kit import WORKS, holding, perk, rules_with, war_with

RED, FLEET = {0: ("odd",)}, {"A orbit": fleet(26)}
OPENING = ["The twist is Gales.", "Red: the faction Odd.", "B has the prize Gem."]


def short_war():
    """Red takes an upgrade and Blue's prize, and is paid in every way."""
    rules = rules_with(
        perk("faction", capture_bounty=30, rising=2, flashpoint_percent=50),
        perk("twist", "Gales", storms=1),
        perk("prize", "Gem", turn_bounty=7),
        perk(name="Burn", range=1),
        perk(name="Flak", heal=1),
    )
    rules = replace(rules, victory=replace(rules.victory, turns=0))
    setup = {"holders": "011", "capitals": "AC", "flashpoints": "B", "works": {"A": "emporium"}}
    scenario = scenario_of("A-B-C A-C", units=FLEET, rounds=3, **setup)
    scenario = holding(
        scenario, RED, offers={0: ("burn",)}, prizes={"B": "gem"}, twist="gales", deal=("upgrades",)
    )
    with Host.start(scenario, rules, ["human"] * 2, 1) as host:
        briefings = [briefing(host.log, 0)]
        for order in (Upgrade("burn"), Attack((1, 2), 1), *[EndTurn()] * 6):
            host.give(order)
            briefings.append(briefing(host.log, host.log.state.turn))
    return host.log, briefings


def test_the_news_names_the_perk_behind_each_thing():
    told = [line.text for line in news_lines(short_war()[0], None)]
    for words in (
        "Red took the upgrade Burn. “What Burn does.”",
        "Red took B, with the prize Gem, from Blue.",
        "Red scored 30 for the victory on B (Odd).",
        "Militia of 10 power rose for Red on B (Odd).",
        "Red scored 36 above B (Odd).",
        "Red scored 3 by trade.",
        "Red scored 7 as the turn opened (Gem).",
        "Red may take an upgrade: Flak.",
    ):
        assert words in told
    first, second = (each for each in told if "storms" in each.lower())
    lane = first.removeprefix("Next round storms fall on ")
    assert lane in ("the A–B lane.", "the B–C lane.") and second.startswith(
        f"Storms fell on {lane}"
    )


def test_each_sides_first_briefing_and_no_later_one_tells_the_opening():
    heads = [[line.brief for line in lines[:3]] == OPENING for lines in short_war()[1]]
    assert heads == [True] * 4 + [False] * 5


def test_the_story_and_the_recap_tell_the_opening_the_upgrade_and_the_prize():
    log = short_war()[0]
    whole, short = (
        "\n".join(story(log, "War", None)),
        "\n".join(recap(log, "War", None, range(1, 4))),
    )
    for words in (
        *OPENING,
        "Red took the upgrade Burn.",
        "Red took B, with the prize Gem, from Blue.",
    ):
        assert words in whole and words in short
    assert "flashpoints paid 36 to Red; trade paid 3 to Red; bounties paid 7 to Red" in whole
    assert "| Side | Flashpoints | Trade | Bounties |" in whole and "| Red | 72 | 6 | 44 |" in whole
    assert "**A prize changes hands**" in whole
    assert OPENING[0] not in "\n".join(recap(log, "War", None, range(2, 4)))
    assert statistics.pay(log)[0].total() == log.state.scoreboard.points[0]


def test_the_json_lines_say_what_each_perks_key_means():
    head, *events = map(json.loads, event_lines(short_war()[0], EVERYTHING))
    assert (head["twist"], head["held"], head["prizes"]) == (
        "gales",
        [["odd"], []],
        [None, "gem", None],
    )
    (taken,) = (each for each in events if each["type"] == "upgraded")
    assert head["perks"][taken["perk"]] == {"name": "Burn", "text": "What Burn does."}


def test_the_review_gives_perks_what_their_points_did_to_the_chances(monkeypatch):
    monkeypatch.setattr(luck, "win_chances", lambda seen: [each / 1000 for each in seen.scores])
    log = short_war()[0]
    found = [each.changes[0] for each in luck.effects(log, 0, len(log)) if each.cause == "perks"]
    assert [round(1000 * each) for each in found][:3] == [0, 30, 10]


def test_spoils_sieges_and_works_are_told():
    odd = perk(
        kill_bounty=2, salvage_percent=50, raid_bounty=1, siege_percent=25, blockade_bounty=9
    )
    war = war_with([odd], "A-B", held=RED, units=FLEET | {"B orbit": fleet(13), "B": fleet(26)})
    before = war.view(None)
    war.fight("A orbit", "B orbit", "aggressive", "aggressive", hits=(13, 4))
    spoils = [narrate(each, before, war.view(None)) for each in war.events[-4:]]
    assert [line.text for line in spoils if line] == [
        "Red scored 26 for the power destroyed above B (Odd).",
        "Red regained 4 power from the wrecks (Odd).",
    ]
    assert said(war, None, Build(0, "emporium")) == ["Red began an emporium on A."]
    war.give(Blockade(1))
    war.end_turns()
    assert {
        "The blockade by Red cost the garrison of B 13 power (Odd), leaving 13.",
        "Red scored 9 for keeping blockades (Odd).",
    } <= set(said(war, None, EndTurn()))


def test_a_gun_is_told_to_all_and_the_units_that_it_hit_to_their_side_alone():
    told = {}
    for viewer in (None, 1):
        war = war_with([perk(gun=13)], "A-B", held=RED, units={"B orbit": fleet(39)})
        war.end_turns()
        told[viewer] = said(war, viewer, EndTurn())
    assert "Red fired on the fleet of Blue above B (Odd): 13 power lost, 26 left." in told[None]
    (secret,) = set(told[1]) - set(told[None])
    assert secret.startswith("Blue lost 13 power above B to the enemy's gun: ")


def test_a_battle_is_told_by_each_sides_own_rules():
    units = {"A orbit": fleet(52), "B orbit": fleet(52)}
    odd = perk(ships_lost=False, presses_on=True)
    war = war_with([odd], "A-B-C", holders="011", held=RED, units=units)
    war.give(Attack(war.ids("A orbit"), war.place("B orbit")))
    before = war.view(None)
    war.seal("opportunistic", "cautious", 30, 5)
    war.finish()
    text = narrate(war.last(Settled), before, war.view(None)).text
    assert "free to press on" in text and "guessed wrong" not in text


def test_the_adviser_names_an_upgrade_a_bounty_and_a_prize(monkeypatch):
    perks = perk(capture_bounty=30, raid_bounty=2), perk("prize", "Gem", heal=1)
    war = war_with(perks, "A-B", offers=RED, prizes={"B": "gem"}, units=FLEET)

    def advised(last):
        monkeypatch.setattr(advice, "next_orders", lambda *_: (Upgrade("odd"), last))
        return advice.advise(war.view())

    found = advised(Attack((1, 2), 1))
    assert found.rest == ("Take the upgrade Odd.",)
    assert found.reason.endswith("Taking it pays 30 (Odd). It has the prize Gem.")
    assert advised(Raid((1, 2))).reason == "It can hit B. Each point scores 2 (Odd)."


def test_the_summaries_count_the_perks_and_tell_what_the_works_do():
    rules = rules_with(perk(name="A", heal=1), perk(name="B", heal=1), perk("twist", heal=1))
    found = dict(
        own_rules(replace(rules, works={key: WORKS[key] for key in ("fortress", "emporium")}))
    )
    assert found["Perks"] == "2 upgrades and 1 twist."
    assert found["Works"] == "Build a fortress or an emporium, 1 at a time."
    assert work_effects(WORKS["guns"]) == "+20% dice for your fleets above it and its neighbours"
    assert work_effects(WORKS["emporium"]) == "scores 3 a turn for each neighbour that is not yours"


def beaten_raiders(flashpoints=()):
    """Blue drives off Red's raiders, who fall back on Red's fleet above A. Returns its news."""
    units = {"A orbit": fleet(13), "B orbit": fleet(52), "C orbit": fleet(52)}
    war = war_with([], "A-B-C-D", units=units, flashpoints=flashpoints)
    war.end_turns(2)
    war.give(Raid(war.ids("B orbit")))
    war.end_turns()
    war.give(Attack(war.ids("C orbit"), war.place("B orbit")))
    before, start = war.view(None), len(war.events)
    war.seal("cautious", "opportunistic", 26, 0)
    war.finish()
    lines = [narrate(event, before, war.view(None)) for event in war.events[start:]]
    return " ".join(line.text for line in lines if line)


def test_r3_a_forced_fleet_did_not_guess_and_the_pay_that_it_spoils_is_told():
    assert "had no choice and lost 26" in beaten_raiders() and "guessed" not in beaten_raiders()
    assert "will not score" not in beaten_raiders()
    assert "the fleet there will not score for A." in beaten_raiders("A")


def test_v3_a_lead_with_no_turn_left_is_not_said_to_win():
    for rounds, words in ((2, "the war is over if"), (1, "too late to win")):
        seen = war_with([], rounds=rounds).view(None)
        assert words in narrate(Led(0, seen.ruleset.victory.turns - 1), seen, seen).text
