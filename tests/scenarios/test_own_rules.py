"""Scenarios that carry their rules and teams, and a war's position as a scenario."""

from pathlib import Path

import pytest

from nineTox.chronicle.loading import load
from nineTox.errors import GameError
from nineTox.play import library
from nineTox.rules.model.orders import Concede
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.bars import all_bars
from nineTox.rules.sections.views import view
from nineTox.scenarios import generate, load_war, parse_scenario
from nineTox.scenarios.position import position_text
from tests.kit import CAMPAIGN, War
from tests.rules.test_properties import REFEREED, TEAMS, accepted

FRONTIER = (Path(__file__).parent / "frontier.toml").read_text("utf-8")
HOUSE = '\n[rules]\nextends = "classic"\nraid = { hits_per_step = 7 }\n'


def written(tmp_path, text):
    (path := tmp_path / "map.toml").write_text(text, "utf-8")
    return path


def test_a_scenario_is_played_with_the_ruleset_that_it_names_unless_another_is_asked_for(tmp_path):
    path = written(tmp_path, f'Rules = "Classic"\n{FRONTIER}')
    assert load_war(path)[1].name == "classic"
    assert load_war(path, "campaign")[1].name == "campaign"


def test_a_scenarios_own_changes_hold_under_any_ruleset(tmp_path):
    path = written(tmp_path, FRONTIER + HOUSE)
    own, asked = load_war(path)[1], load_war(path, "campaign")[1]
    assert own.raid.hits_per_step == asked.raid.hits_per_step == 7
    assert not own.campaign.range and asked.campaign.range


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (FRONTIER + HOUSE.replace("hits_per_step", "hits_per_stop"), "hits_per_step"),
        (f'rules = "clasic"\n{FRONTIER}', "classic"),
        (f'teams = ["A", "A"]\n{FRONTIER}', "team"),
        (f'teams = ["A", "B", "C"]\n{FRONTIER}', "side"),
    ],
    ids=["a key", "a name", "one team", "too many labels"],
)
def test_a_mistake_in_its_rules_or_teams_is_named(tmp_path, text, fault):
    with pytest.raises(GameError, match=fault):
        load_war(written(tmp_path, text))


def test_the_generator_makes_team_galaxies():
    scenario = parse_scenario(generate(24, 4, 1, ("A", "B", "A", "B")), CAMPAIGN)
    assert scenario.teams.groups == [[0, 2], [1, 3]]


def position(state):
    """What an exported position must keep, by name, since the turn order may change."""
    names = [*(side.name for side in state.scenario.sides), "neutral"]

    def where(place):
        return sorted(
            state.galaxy.name(place).removeprefix("the ").removesuffix(" lane").split("–")
        )

    return (
        [(names[each.holder], each.jobs, each.tapped, each.drained) for each in state.planets],
        sorted((where(at), names[bars.side], bars.power) for at, bars in all_bars(state).items()),
        sorted((each.name, where(each.place)) for each in view(state, None).officers),
    )


def assert_survives_export(tmp_path, state):
    again = opening_state(*load_war(written(tmp_path, position_text(state))))
    assert position(again) == position(state)
    assert again.scenario.sides[0].name == state.scenario.sides[state.turn].name
    assert again.ruleset.raid == state.ruleset.raid


@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
def test_a_wars_position_survives_export(tmp_path, name):
    history = load(library.find(f"{name}-sample")).history
    for part in (0.3, 0.6, 0.9):
        assert_survives_export(tmp_path, history.state_at(int(len(history) * part)))


@pytest.mark.parametrize("seed", sorted({*REFEREED, *TEAMS}))
def test_so_does_one_that_random_orders_and_edits_have_made(tmp_path, seed):
    for _, state in accepted(seed)[:-1:60]:
        assert_survives_export(tmp_path, state)


def test_a_team_keeps_the_points_of_a_side_that_is_out(tmp_path):
    war = War("Alba-Brae-Cull-Dun", holders="0123", teams=("Jade", "Jade", "Blue", None))
    war.state = war.state.with_scoreboard(points={0: 50, 1: 7})
    war.give(Concede())
    scenario, _ = load_war(written(tmp_path, position_text(war.state)))
    assert [side.points for side in scenario.sides] == [57, 0, 0] and not scenario.teams.has_allies
