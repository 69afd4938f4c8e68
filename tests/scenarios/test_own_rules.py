"""Scenarios that carry their rules and teams."""

from pathlib import Path

import pytest

from nineTox.errors import GameError
from nineTox.scenarios import generate, load_war, parse_scenario
from tests.kit import CAMPAIGN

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
