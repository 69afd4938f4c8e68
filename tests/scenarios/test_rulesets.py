"""A ruleset file changes only the numbers that it names."""

import pytest
from msgspec.structs import replace

from nineTox.scenarios import FaultyFile, load_ruleset, parse_ruleset
from tests.kit import CLASSIC
from tests.scenarios.samples import duel, load


def numbers(ruleset):
    return replace(ruleset, name="", description="")


def test_classic_is_the_default():
    assert load_ruleset() == CLASSIC


def test_a_file_extends_classic_unless_it_names_campaign():
    campaign = load_ruleset("campaign")
    assert numbers(parse_ruleset("")) == numbers(CLASSIC)
    assert numbers(parse_ruleset('Extends = "Campaign"')) == numbers(campaign)
    slower = parse_ruleset('extends = "campaign"\ncampaign.range = 1')
    assert slower.campaign == replace(campaign.campaign, range=1)
    with pytest.raises(FaultyFile, match='no ruleset called "champagne"'):
        parse_ruleset('extends = "champagne"')


def test_one_number_deep_in_a_table_leaves_its_neighbours_alone():
    ruleset = parse_ruleset(
        'battle.matchups.Cautious.AGGRESSIVE = 5\noperations."critical location".hits = 9'
    )
    matchups, operations = CLASSIC.battle.matchups, CLASSIC.operations
    assert ruleset.battle.matchups == matchups | {
        "cautious": matchups["cautious"] | {"aggressive": 5}
    }
    assert ruleset.operations == operations | {
        "critical_location": replace(operations["critical_location"], hits=9)
    }
    assert numbers(load_ruleset()) == numbers(parse_ruleset("")) == numbers(CLASSIC)


def test_a_doctrine_can_be_changed_or_added_and_a_scenario_can_use_it():
    ruleset = parse_ruleset(
        'doctrines.Hammer.pattern = ["cautious"]\n'
        'doctrines.fox = { description = "Sly.", rule = "copy_last", pattern = ["cautious"] }'
    )
    assert ruleset.doctrines.keys() == {*CLASSIC.doctrines, "fox"}
    assert ruleset.doctrines["hammer"].pattern == ("cautious",)
    assert load(duel('doctrine = "fox"'), ruleset).planets[0].doctrine == "fox"


def test_every_problem_is_listed_with_its_line():
    text = """[raid]
    hits_per_stp = 2
    [battle]
    losses_per_step = 0
    [units]
    power = [5, 4, 3, 2, 1]
    [manoeuvres.ram]
    name = "Ram"
    arena = "sea"
    best = {}
    worst = {}"""
    with pytest.raises(FaultyFile) as caught:
        parse_ruleset(text)
    found = [str(problem) for problem in caught.value.problems]
    expected = [
        ("line 2", 'Did you mean "hits_per_step"?'),
        ("line 4", "Use 1 to 100"),
        ("line 5", "less power than the one below"),
        ("line 7", "It has no flavour"),
        ("line 9", "ground, space"),
    ]
    for problem, (line, words) in zip(found, expected, strict=True):
        assert problem.startswith(line)
        assert words in problem


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("campaign.retreat_by_pick = { cautios = 25 }", 'Did you mean "cautious"?'),
        ("campaign.retreat_by_pick.cautious = 101", "Use 0 to 100"),
        ("campaign.retreat_by_pick = 25", "Write a table"),
        ('campaign.presses_on = ["bold"]', "aggressive, cautious, opportunistic"),
        ("campaign.overrun = 5", "true or false"),
        ('victory.last_stand = "yes"', "true or false"),
        ("units.invests = 0", "Use 1 to 100"),
        ("units.most_guards = -1", "Use 0 to 100"),
        ("battle.most_engaged = 0.5", "a whole number"),
        ("command.hunch_percent = 500", "Use 0 to 100"),
        ("command = { least_chance = 70, most_chance = 20 }", "least chance is above its most"),
        ('doctrines.hammer.school = ""', "This is empty"),
        ('manoeuvres.fire_ships.best.against = "agressive"', 'Did you mean "aggressive"?'),
    ],
)
def test_a_bad_value_for_a_campaign_rule_says_where_it_is_and_what_would_do(setting, words):
    with pytest.raises(FaultyFile) as caught:
        parse_ruleset(f'extends = "campaign"\n{setting}')
    (problem,) = caught.value.problems
    assert problem.line == 2 and words in str(problem)
