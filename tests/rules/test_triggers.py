"""Triggers (X4), from a scenario's file to its save."""

import re
from pathlib import Path

import pytest

from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING, news_lines
from nineTox.play.host import Host
from nineTox.play.series import Fixture, play_war
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.model.orders import Attack, EndTurn, Levy
from nineTox.rules.model.terms import Refusal
from nineTox.scenarios import FaultyFile, parse_scenario
from nineTox.scenarios.check_report import check_report
from nineTox.scenarios.position import position_text
from tests.kit import CAMPAIGN

MAP = """
rounds = 3
truce = 0
planet = [
    { name = "Alba", side = "Red", capital = true, units = [], fleet = "elite marine" },
    { name = "Brae", units = [], lanes = ["Alba", "Cull", "Dun"] },
    { name = "Cull", side = "Blue", capital = true },
    { name = "Dun" },
]
commander = { name = "Voss", planet = "Alba" }
"""
THIRD_SIDE = MAP.replace('{ name = "Dun" }', '{ name = "Dun", side = "Gold", capital = true }')
TAKE_BRAE = Attack((1,), 1)
EVERY_EFFECT = """do = [
    { give = "Dun" }, { units = "2 regular guards", planet = "Dun" },
    { fleet = "advanced marine", planet = "Dun" }, { damage = 2, planet = "Cull" },
    { work = "battery", planet = "Dun" }, { perk = "Drop pods" }, { perk = "flak" },
    { lose_perk = "Flak" }, { award = { dice = 3 }, planet = "Cull" }, { show = "Cull" },
]"""
CIRCLE = (
    'name = "Ebb"\nrepeat = true\nwhen = { holds = "Brae" }\ndo = { give = "Brae", side = "Blue" }',
    'name = "Flow"\nrepeat = true\nunless = { holds = "Brae" }\ndo = { give = "Brae" }',
)


def scenario(*triggers, head=MAP):
    return parse_scenario("\n[[trigger]]\n".join([head, *triggers]), CAMPAIGN)


def war(*triggers, head=MAP):
    opening = scenario(*triggers, head=head)
    return Host.start(opening, CAMPAIGN, ["human"] * len(opening.sides), 1)


def told(host, viewer=None):
    return [line.text for line in news_lines(host.log, viewer) if line.kind == "trigger"]


def pass_turns(host, turns):
    for _ in range(turns):
        host.give(EndTurn())


@pytest.mark.parametrize(
    "condition",
    [
        'when = { holds = "brae" }',
        'unless = { holds = "Brae", side = "neutral" }',
        'when = { commander = "voss", planet = "Brae" }',
        'when = { fleet = 13, planet = "Brae" }',
        "when = { score = 260 }",
        'when = { event = "capture", planet = "Brae" }',
    ],
)
def test_x4_a_trigger_fires_once_as_its_condition_comes_to_hold(condition):
    with war(f'{condition}\ntext = "Now"') as host:
        assert told(host) == []
        host.give(TAKE_BRAE)
        assert told(host) == ["Now"]
        pass_turns(host, 2)
        assert told(host) == ["Now"]


def test_x4_every_effect_is_made_and_is_in_the_save():
    with war(EVERY_EFFECT, "do = { points = 50 }") as host:
        seen = host.view(0)
        assert (seen.planets[3].holder, seen.planets[3].work.name) == (0, "Battery")
        assert (seen.power_at(3), seen.power_at(seen.galaxy.orbit(3))) == (16, 10)
        assert seen.planets[2].tapped == 2 and seen.board.perks[0] == ("drop_pods",)
        assert seen.agency.boons[0].dice == 3 and 2 in seen.reports
        assert seen.scoreboard.points == {0: 50}
        assert load(host.path).log.state == host.log.state


def test_x4_an_effect_that_cannot_be_is_left_out_and_the_rest_are_made():
    with war('do = [{ units = "militia", planet = "Cull" }, { points = 5 }]') as host:
        assert "Only the holder of Cull" in told(host, 0)[0] and host.view(0).scoreboard.points


def test_x4_a_secret_trigger_changes_nothing_that_others_see_not_even_undo():
    secret = """side = "Blue"\nsecret = true\nwhen = { event = "levy", side = "Red" }
        text = "A spy writes"\ndo = { award = { sight = true } }"""
    with war(secret) as host, war() as plain:
        for each in (host, plain):
            each.give(Levy(0, 1))
        assert host.view(0) == plain.view(0) and told(host, 0) == told(host) == []
        assert told(host, 1) == told(host, EVERYTHING) and told(host, 1)[0] == "A spy writes"
        host.undo()
        assert told(host, 1) == []


def test_x4_undo_stops_at_a_trigger_that_the_side_saw():
    with war('when = { event = "levy" }\ntext = "Unrest"') as host:
        host.give(Levy(0, 1))
        with pytest.raises(Refusal, match="set something off"):
            host.undo()


def test_x4_an_objective_is_seen_while_it_is_live_without_what_follows_from_it():
    first = 'name = "One"\nwhen = { round = 2 }'
    goal = 'after = "one"\nby = 2\ngoal = "Take Dun"\nwhen = { holds = "Dun" }\ntext = "Gold!"'
    with war(first, goal) as host:
        shown = []
        for _ in range(3):
            shown.append([(it.text, it.places, it.deadline) for it in objectives(host.view(1))])
            assert "Gold!" not in repr(host.view(0).goals)
            pass_turns(host, 2)
        assert shown == [[], [("Take Dun", (3,), 2)], []]


def test_x4_events_are_counted_afresh_after_a_repeat_or_a_turn():
    again = 'repeat = true\nwhen = { event = "turn", side = "Blue" }\ntext = "Again"'
    twice = 'when = { event = "levy", times = 2 }\ntext = "Twice"'
    with war(again, twice, twice.replace("Twice", "At once") + "\nper_turn = true") as host:
        for _ in range(2):
            host.give(Levy(0, 1))
            pass_turns(host, 2)
        assert told(host) == ["Again", "Twice", "Again"]


@pytest.mark.parametrize(
    ("trigger", "winner"),
    [('result = "win"', 0), ('result = "lose"', 1), ('text = "Time"', None)],
)
def test_x4_triggers_have_the_last_word_as_time_runs_out(trigger, winner):
    with war("when = { round = 4 }\n" + trigger, head="victory = []" + MAP) as host:
        pass_turns(host, 6)
        assert (host.ending.how, host.ending.winner) == ("objective", winner)
        assert load(host.path).log.state == host.log.state


def test_x4_a_side_that_loses_in_its_own_turn_leaves_the_others_to_fight_on():
    with war('when = { holds = "Brae" }\nresult = "lose"', head=THIRD_SIDE) as host:
        host.give(TAKE_BRAE)
        assert (host.view(None).out, host.decider, host.ending) == ((0,), 1, None)
        assert load(host.path).log.state == host.log.state


def test_x4_triggers_that_set_each_other_off_are_named_and_the_war_goes_on():
    with war(CIRCLE[0], CIRCLE[1] + '\nafter = "Ebb"') as host:
        host.give(TAKE_BRAE)
        assert told(host)[-1].endswith("without end, and were switched off: Ebb, Flow.")
        pass_turns(host, 2)
        assert load(host.path).log.state == host.log.state
    report = check_report(scenario(*CIRCLE), CAMPAIGN)
    assert any("Ebb, Flow" in warning for warning in report.warnings)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ('when = { holds = "Bray" }', 'no planet called "Bray". Did you mean "Brae"?'),
        ('when = { commander = "Okar" }', 'no commander called "Okar"'),
        ('when = { hold = "Brae" }', 'no key called "hold"'),
        ('when = { event = "feast" }', 'called "feast"'),
        ('when = { event = "turn", planet = "Brae" }', "happens at no planet"),
        ('when = { holds = "Brae", round = 2 }', "both round and holds"),
        ("when = { round = 2, times = 2 }", "means nothing to round"),
        ("when = { round = 5 }", "can never fire"),
        ('when = { side = "Red" }', "says nothing"),
        ('when = { score = 5, side = "neutral" }', 'no side called "neutral"'),
        ('when = "holds Brae"', "does not fit here"),
        ('side = "Green"', 'no side called "Green"'),
        ('after = "Dusk"', 'no trigger called "Dusk"'),
        ('after = "Dawn"', "waits for itself"),
        ('hint = "Go"', "about a goal"),
        ("do = { damage = 2 }", "does not say where"),
        ('do = { fleet = "2 elite guards", planet = "Alba" }', "guard cannot be in a fleet"),
        ('do = { units = "0 militia", planet = "Alba" }', "out of range"),
        ('do = { perk = "Luck" }', 'no perk called "Luck"'),
        ('do = { work = "moat", planet = "Alba" }', 'no work called "moat"'),
        ("do = { award = {} }", "gives nothing"),
    ],
)
def test_a_faulty_trigger_is_named_with_its_line(lines, fault):
    with pytest.raises(FaultyFile) as caught:
        scenario(f'name = "Dawn"\ntext = "Hello"\n{lines}')
    (problem,) = caught.value.problems
    assert fault in str(problem) and problem.place.startswith('trigger "Dawn"')
    assert problem.line == MAP.count("\n") + 5


def test_a_trigger_that_does_nothing_and_a_war_that_nobody_can_win_are_pointed_out():
    with pytest.raises(FaultyFile, match="trigger 1: It does nothing"):
        scenario("when = { round = 2 }")
    warnings = check_report(scenario(head="victory = []" + MAP), CAMPAIGN).warnings
    assert any("Nobody can win" in warning for warning in warnings)


def test_an_exported_position_keeps_the_triggers_that_have_not_fired():
    waiting = """after = "Opening"\ngoal = "Levy"\nhint = "Twice"\nby = 3\nsecret = true
        when = [{ event = "levy", times = 2 }, { commander = "Voss" }, { guards = 5 }]
        unless = [{ blockades = "Alba", side = "Blue" }, { round = 3 }]\nresult = "win"\n"""
    triggers = 'name = "Opening"\ntext = "Gone"', waiting + EVERY_EFFECT, 'text = "Gone too"'
    with war(*triggers, head='victory = "conquest"' + MAP) as host:
        host.give(Levy(0, 1))
        text = position_text(host.log.state)
        position = parse_scenario(text, CAMPAIGN)
        assert "Gone" not in text and position.turned_off == ("score", "dominance")
        assert position.triggers[1:] == host.log.state.triggers[1:2]
    with Host.start(position, CAMPAIGN, ("human", "human"), 1) as host:
        host.give(Levy(0, 1))
        assert host.ending.winner == 0


def test_the_mission_in_the_docs_is_sound_and_either_side_can_win_it():
    page = (Path(__file__).parents[2] / "docs" / "missions.md").read_text("utf-8")
    example, _puzzle = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    relief = parse_scenario(example, CAMPAIGN)
    wars = [Fixture(1, relief, CAMPAIGN, ("captain", "captain"), (0, 1), seed) for seed in range(6)]
    endings = [play_war(each).ending for each in wars]
    assert {(each.how, each.winner) for each in endings} == {("objective", 0), ("objective", 1)}
