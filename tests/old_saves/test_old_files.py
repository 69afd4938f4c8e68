"""The scenarios and rulesets that worked in 0.2.0 still load, and its `campaign` can be kept."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from nineTox.chronicle.loading import load
from nineTox.cli import main
from nineTox.scenarios import load_ruleset, load_war, parse_ruleset, parse_scenario
from tests.kit import CAMPAIGN
from tests.scenarios.positions import exported
from tests.scenarios.samples import duel

HERE = Path(__file__).parent
OLD = load_ruleset("old-campaign")
SIX_GUARDS = parse_ruleset('extends = "campaign"\nunits.most_guards = 6\ncampaign.least_force = 10')


def numbers(ruleset):
    return replace(ruleset, name="", description="")


@pytest.mark.parametrize("name", ["solo-mid-turn", "teams", "won-early"])
def test_old_campaign_is_the_ruleset_that_0_2_0_saved(name):
    saved = load(HERE / "format2" / f"{name}.9tox").log.header.ruleset
    assert saved.name == "campaign"
    assert numbers(saved) == numbers(OLD) == numbers(parse_ruleset('extends = "old-campaign"'))


@pytest.mark.parametrize("name", ["format1/solo-mid-turn", "format2/solo-mid-turn"])
def test_an_old_wars_position_is_exported_with_its_own_rules(name, tmp_path):
    state = load(HERE / f"{name}.9tox").log.state
    assert numbers(exported(state, tmp_path).ruleset) == numbers(state.ruleset)


@pytest.mark.parametrize("path", sorted(HERE.glob("scenarios-*/*.toml")), ids=lambda it: it.stem)
def test_an_old_scenario_loads_and_check_says_what_campaign_does_to_its_garrisons(path, capsys):
    def about_guards(*options):
        assert main(["scenario", "check", str(path), "--json", *options]) == 0
        warnings = json.loads(capsys.readouterr().out)["warnings"]
        return [each for each in warnings if "guards" in each.lower()]

    assert load_war(path)[1] == CAMPAIGN
    assert len(about_guards()) == (path.stem != "skirmish")  # whose garrisons all fit
    assert about_guards("--rules", "old-campaign") == []


def fitted(text):
    """A scenario that 0.2.0's rules take as it is, and the warnings that today's give."""
    warnings = []
    parse_scenario(text, OLD, warn=warnings.append)
    assert warnings == []
    return parse_scenario(text, SIX_GUARDS, warn=warnings.append), warnings


@pytest.mark.parametrize(
    ("keys", "kept", "limited", "said"),
    [
        ("", 6, True, []),
        ('units = ["up to 9 militia", "2 regular guards"]', 6, True, []),
        ('units = ["9 militia", "2 regular guards"]', 6, True, ["left out on: Alba."]),
        ('units = ["9 militia"]\npopulation = 4', 4, True, ["left out on: Alba."]),
        ('units = ["9 militia"]\nguard_limit = false', 9, False, []),
        ('units = ["9 militia marines", "6 militia"]', 15, True, []),
        ('units = ["7 elite guards"]', 7, False, ["lifted"]),
        ('units = ["15 paramilitary", "militia"]', 15, False, ["left out", "lifted"]),
    ],
)
def test_w6_a_garrison_is_fitted_to_the_guard_limit(keys, kept, limited, said):
    scenario, warnings = fitted(duel(keys))
    units = scenario.sides[0].units
    assert (len(units), scenario.galaxy.worlds[0].guard_limit) == (kept, limited)
    assert sum(unit.rank == 2 for unit in units) == 2 * ("regular" in keys)
    assert all(words in warning for words, warning in zip(said, warnings, strict=True))


def test_w4_a_blockade_by_what_is_now_a_token_is_left_out():
    fleet = '[[fleet]]\nside = "Red"\nwhere = "Brae"\nunits = { kind = "elite", power = 7 }'
    scenario, (warning,) = fitted(duel(brae="blockaded = true", rest=fleet))
    assert not scenario.planets[1].blockaded and "none of: Brae." in warning


def test_an_army_within_the_old_limit_of_power_loads_though_its_units_are_stronger():
    scenario, _ = fitted(duel('units = ["4900 militia"]\nguard_limit = false'))
    assert len(scenario.sides[0].units) == 4_900


@pytest.mark.parametrize(("key", "percent"), [("least_chance", 75), ("most_chance", 35)])
def test_c6_one_end_of_the_chances_may_be_set_anywhere_that_it_could(key, percent):
    command = parse_ruleset(f'extends = "campaign"\ncommand.{key} = {percent}').command
    assert command.least_chance <= getattr(command, key) == percent <= command.most_chance
