"""The review of a war that objectives decide."""

import json
from functools import cache

import pytest
from msgspec.structs import replace

from nineTox import cli
from nineTox.play.replay import Replay
from nineTox.play.review import Review
from nineTox.play.series import Fixture, play_war
from nineTox.rules.model.orders import EndTurn
from nineTox.solo.challenge import turning_point
from nineTox.solo.short_wars import short_war
from tests.play.wars import saved
from tests.rules.test_triggers import MAP, TAKE_BRAE, war

TAKE = 'goal = "Take"\nwhen = { holds = "Brae" }\n'
KEEP = 'goal = "Keep"\nunless = { holds = "Alba" }\nresult = "lose"\n'
TAKEN = 'name = "Taken"\nwhen = { holds = "Brae" }\n'
NEVER = 'goal = "Never"\nwhen = { holds = "Cull" }\n'
LOSE_IN_ROUND_2 = 'when = { round = 2 }\nresult = "lose"'


@cache
def lost_assault():
    """A person who gives orders by chance fails against the captain."""
    scenario, ruleset = short_war(2, "assault")
    fixture = Fixture(1, scenario, ruleset, ("random", "captain"), (0, 1), 1)
    log = play_war(fixture, lambda log: log).observed
    assert log.state.ending.winner == 1
    log.header = replace(log.header, players=("human", "captain"))
    return log


def reviewed(*triggers, orders=(), head=MAP):
    host = war(*triggers, head=head)
    for order in orders:
        host.give(order)
    while not host.ending:
        host.give(EndTurn())
    return Review(host.log)


@pytest.mark.parametrize(
    ("triggers", "orders", "results"),
    [
        ([TAKE], [EndTurn(), EndTurn(), TAKE_BRAE], [(2, "Take", "met")]),
        ([TAKE + "by = 2"], [], [(2, "Take", "failed")]),
        ([KEEP + "by = 1"], [], [(1, "Keep", "met")]),
        ([KEEP.replace("unless", "when")], [], [(1, "Keep", "failed")]),
        ([KEEP, TAKE, LOSE_IN_ROUND_2], [], [(1, "Keep", "closed"), (1, "Take", "failed")]),
        ([TAKEN, NEVER + 'until = "Taken"'], [TAKE_BRAE], [(1, "Never", "closed")]),
        (
            [TAKE + 'result = "win"', KEEP, NEVER],
            [TAKE_BRAE],
            [(1, "Take", "met"), (1, "Keep", "met"), (1, "Never", "closed")],
        ),
    ],
)
def test_x4_each_objective_is_told_once_with_the_round_that_settled_it(triggers, orders, results):
    found = reviewed(*triggers, orders=orders).objectives
    assert [(each.round, each.goal, each.outcome) for each in found] == results


def test_x4_there_are_chances_only_if_the_score_can_win_and_no_trigger_decides():
    assert reviewed(TAKE).has_chances
    assert not reviewed(LOSE_IN_ROUND_2).has_chances
    assert not reviewed(TAKE, head='victory = ["conquest"]\n' + MAP).has_chances


def test_a_lost_assault_claims_no_chance_of_winning_and_has_no_turning_point(capsys):
    path = saved(lost_assault())
    assert turning_point(Replay(path)) is None
    cli.main(["analyse", str(path)])
    out = capsys.readouterr().out
    assert "Share of all power" in out and "failed: Take " in out and "Chance" not in out
    cli.main(["analyse", str(path), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert report["win_chances"] is None and report["objectives"][-1]["outcome"] == "failed"
    power = Replay(path).standings[-1].power
    assert report["power_shares"][-1] == pytest.approx([each / sum(power) for each in power])
    assert report["moments"][-1]["round"] == lost_assault().state.round
    for moment in report["moments"]:
        assert sum(moment["shares"].values()) == pytest.approx(moment["after"] - moment["before"])
