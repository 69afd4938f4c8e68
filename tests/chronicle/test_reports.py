import json
import re

import pytest
from msgspec import convert, to_builtins
from msgspec.structs import replace

from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING
from nineTox.chronicle.phrases import escaped
from nineTox.chronicle.recap import recap
from nineTox.chronicle.records import Entry
from nineTox.chronicle.statistics import MAX_TURNING_POINTS, luck, picks, standings, turning_points
from nineTox.chronicle.story import ALL_ROUNDS, story
from nineTox.play import library
from nineTox.play.series import fixtures, play_war
from nineTox.rules.engine import decide
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import Attack, EndTurn, Levy, Operate, Prioritise, Seal
from nineTox.rules.model.scenario import Scenario
from tests.kit import CLASSIC, LoadedDice, fleet, guard
from tests.play.wars import (
    INVADE,
    busy_history,
    busy_scenario,
    finish_battle,
    host_of,
    plain_records,
)


def conquest(**setup):
    host = host_of(units={"Alba orbit": fleet(39), "Brae": [guard(2)]}, **setup)
    host.give(Levy(0))
    host.give(INVADE)
    host.give(Seal("opportunistic"))
    finish_battle(host)
    host.give(EndTurn())
    host.give(EndTurn())
    return load(host.path).log


def test_the_luck_page_matches_a_recount_of_the_log():
    """Keeps out triplea 2778: players who were sure that the AI rolled better."""
    log = busy_history()
    pools = {side: [] for side in (-1, 0, 1, 2)}
    for record in plain_records(log)[1:]:
        for event in record["events"]:
            if event["type"] == "battle_opened":
                sides = event["battle"]["sides"]
            for role, revealed_side in enumerate(event.get("showings", [])):
                pools[sides[role]] += [revealed_side["faces"], revealed_side.get("tactics", [])]
            for skirmish in event.get("sweep", {}).get("skirmishes", []):
                pools[sides[1 - event["sweep"]["role"]]].append(skirmish["faces"])
            if "faces" in event:
                pools[event.get("interdictor", event["side"])].append(event["faces"])
    for side, found in enumerate(luck(log, EVERYTHING)):
        hits = [sum(face >= 6 for face in faces) - faces.count(1) for faces in pools[side]]
        assert found.hits == sum(max(0, each) for each in hits)
        assert found.dice == sum(face < 10 for faces in pools[side] for face in faces)
        assert found.expected == pytest.approx(found.dice * 4 / 9, rel=0.06)
        assert abs(found.hits - found.expected) < 4 * found.spread


def test_luck_counts_only_witnessed_dice():
    host = host_of(operations=True)
    host.give(Operate("demolition", AtPlace(0)))
    log = load(host.path).log
    assert [luck(log, viewer)[0].dice for viewer in (0, 1, None)] == [6, 0, 0]


def test_standings_follow_the_war_turn_by_turn():
    first, second, last = standings(conquest())
    assert (first.power, first.planets) == ((39, 2), (1, 1))
    assert (second.turn, second.planets, second.power[1]) == (1, (2, 0), 0)
    assert last.population[0] > first.population[0] and last.score[1] == 0


def test_a_forced_strategy_is_no_pick():
    (battle,) = conquest().state.history
    battles = [battle, replace(battle, forced="opportunistic")]
    assert picks(battles, 0).counts == {"aggressive": 0, "cautious": 0, "opportunistic": 2}
    assert (picks(battles, 1).chosen, picks(battles, 1).forced) == (("opportunistic",), 1)


def test_turning_points_are_few_and_in_order():
    log = conquest()
    assert [each.headline for each in turning_points(log, standings(log))] == [
        "The bloodiest battle",
        "A capital falls",
        "The lead",
        "A side is out",
    ]
    points = [each.point for each in turning_points(busy_history(), standings(busy_history()))]
    assert points == sorted(points) and 2 < len(points) <= MAX_TURNING_POINTS


def test_the_lead_is_dated_by_the_round_that_it_leads_to():
    log = conquest()
    first, last = standings(log)[0], standings(log)[-1]
    points = turning_points(log, [first, replace(last, round=2)])
    (lead,) = (each for each in points if each.headline == "The lead")
    assert (lead.point, lead.round) == (last.point, 2)


def test_the_story_tells_the_war_with_names_as_text():
    page = "\n".join(story(conquest(names=("[/x]", "*星|@all")), "<b>Ærø", EVERYTHING))
    assert page.startswith("# \\<b\\>Ærø\n")
    assert "**\\[/x\\] took Brae, a capital, from \\*星\\|\\@all.**" in page
    assert "**\\[/x\\] won by conquest** in round 1 of 20." in page


def test_every_name_is_inert_in_a_chat():
    def loud(value):
        """A part of a header, with each name and text in it made to call on everybody."""
        if isinstance(value, dict):
            return {
                key: f"```@everyone<{each}"
                if key in ("name", "team", "description")
                else loud(each)
                for key, each in value.items()
            }
        return [loud(each) for each in value] if isinstance(value, tuple) else value

    scenario = replace(
        busy_scenario(),
        sides=tuple(
            replace(side, team=team)
            for side, team in zip(busy_scenario().sides, "ABA", strict=True)
        ),
    )
    scenario = convert(loud(to_builtins(scenario)), Scenario)
    (war,) = fixtures(scenario, replace(CLASSIC, name="@everyone"), ["random"] * 3, 1, 2)
    log = play_war(war, observer=lambda log: log).observed
    log.header = replace(log.header, players=("human:@everyone",) * 3)
    for tell in (story, recap):
        page = "\n".join(tell(log, "@everyone", EVERYTHING, ALL_ROUNDS))
        parts = page.split("```")  # a chat ends a block at any three backticks
        assert "@everyone" not in page and len(parts) % 2
        assert all(part.endswith("* capital\n") for part in parts[1::2])
        assert "everyone" in parts[0] and not re.search(r"(?<!\\)[`<@]", "".join(parts[::2]))
        assert (len(parts) > 1) == (tell is story)


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("1. Red", "1\\. Red"),
        ("- Red", "\\- Red"),
        ("http://x", "http\\://x"),
        ("a-b", "a-b"),
        ("chat.gg/x", "chat\\.gg/x"),
        (":wave:", "\\:wave:"),
        ("At 1.5: so", "At 1.5: so"),
    ],
)
def test_a_name_cannot_begin_a_list_or_be_a_link_or_an_emoji(text, safe):
    assert escaped(text) == safe


def test_public_reports_are_the_same_whatever_the_secrets_the_seed_and_the_records():
    def reports(seed, secrets, strategy):
        host = host_of(seed=seed)
        for _ in range(secrets):
            host.give(Prioritise((2,)))
        host.give(INVADE)
        host.give(Seal(strategy))
        log = load(host.path).log
        return [*story(log, "War", None), *event_lines(log, None)]

    assert reports(1, 0, "cautious") == reports(2, 3, "aggressive")


def test_event_lines_are_json_with_the_seed_only_for_everything():
    log = conquest()
    war, *events = map(json.loads, event_lines(log, EVERYTHING))
    assert (war["seed"], war["sides"], war["places"][2]) == (1, ["Red", "Blue"], "Alba orbit")
    assert events[-1]["type"] == "war_ended" and events[-1]["text"] == "Red won by conquest."
    assert "seed" not in json.loads(next(event_lines(log, 0)))


def test_the_story_tells_a_run_of_like_deeds_in_one_sentence():
    host = host_of("Alba-Brae-Cull-Dun", holders="0111", units={"Alba orbit": fleet(39)})
    for order in (Levy(0), Levy(0, 2), Attack((1, 2, 3), 2), Attack((1, 2, 3), 3), INVADE):
        host.give(order)
    page = list(story(load(host.path).log, "War", None))
    told = page[page.index("### Year 1, Q1 (round 1)") + 2 :]
    assert told[0] == "- **Red took Cull and Dun from Blue.**"
    assert told[1] == "- **Red took Brae, a capital, from Blue.**"
    assert any(line.startswith("*Besides: 3 militia levied. Score: ") for line in told)


@pytest.mark.parametrize("rounds", [range(1, 100), range(2, 3)])
def test_a_recap_fits_a_chat_and_has_no_table(rounds):
    log = load(library.find("warlords-sample")).log
    post = "\n".join(recap(log, "War", EVERYTHING, rounds))
    assert 200 < len(post) <= 2_000 and "|" not in post and "Score: " in post
    assert (" won by " in post) == (len(rounds) > 1)


def test_only_a_story_of_everything_tells_who_sabotaged_and_who_had_spied():
    host = host_of(operations=True)
    log = load(host.path).log
    orders = [Operate("sabotage", AtPlace(1)), Operate("espionage", AtPlace(1)), INVADE]
    for order in (*orders, Seal("cautious"), Seal("aggressive")):
        dice = LoadedDice()
        dice.pools.append(3)
        events, state = decide(log.state, order, dice)
        log.add(Entry(log.state.decider, order, events), state)
    told, public = ("\n".join(story(log, "War", viewer)) for viewer in (EVERYTHING, None))
    assert "The saboteurs who struck Blue at Brae were sent by Red" in told
    assert "Red had read the plans of Blue before Brae in round 1." in told
    assert "sent by" not in public and "had read" not in public


def test_the_story_names_whoever_played_a_side_at_the_time():
    host = host_of("Alba-Brae-Cull", holders="011", players=("human:Anna", "human"))
    host.give(Attack((1, 2, 3), 2))
    host.reseat(("human:Cleo", "human"))
    host.give(EndTurn())
    host.give(EndTurn())
    log = load(host.path).log
    first, second = ("\n".join(recap(log, "War", None, range(n, n + 1))) for n in (1, 2))
    assert "Red (Anna) took Cull" in first and "Red (Anna, then Cleo) against" in first
    assert "Red (Cleo) against" in second
