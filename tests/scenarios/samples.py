"""Scenario texts to vary, and what every scenario that loads must satisfy."""

from pathlib import Path

import msgspec
import pytest

from nineTox.rules.invariants import broken_invariants, scenario_faults
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.state import opening_state
from nineTox.scenarios import FaultyFile, parse_scenario
from nineTox.scenarios.graph import tangles
from tests.kit import CLASSIC

FRONTIER_FILE = Path(__file__).with_name("frontier.toml")
FRONTIER = FRONTIER_FILE.read_text("utf-8")


def duel(alba="", brae="", top="", rest=""):
    """The least that can be played. `top` is on line 1, `alba` on 7 and `brae` on 12."""
    return f"""{top}
[[planet]]
name = "Alba"
side = "Red"
capital = true
lanes = ["Brae"]
{alba}
[[planet]]
name = "Brae"
side = "Blue"
capital = true
{brae}
{rest}"""


def load(text, ruleset=CLASSIC):
    scenario = parse_scenario(text, ruleset)
    assert scenario_faults(scenario, ruleset) == []
    assert broken_invariants(opening_state(scenario, ruleset)) == []
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(scenario), type=Scenario) == scenario
    return scenario


def problems(text, ruleset=CLASSIC):
    with pytest.raises(FaultyFile) as caught:
        parse_scenario(text, ruleset)
    return caught.value.problems


def points(scenario):
    return [(world.x, world.y) for world in scenario.galaxy.worlds]


def tangles_in(scenario):
    return tangles(points(scenario), scenario.galaxy.lanes)


def least_room(scenario):
    """How far apart the nearest two planets are, in x or in y."""
    spots = points(scenario)
    return min(
        max(abs(x - u), abs(y - v)) for at, (x, y) in enumerate(spots) for u, v in spots[:at]
    )
