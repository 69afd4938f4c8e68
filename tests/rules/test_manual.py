"""The manual has every rule that is cited, and says all that `campaign` changes, in few words."""

import re
from pathlib import Path

import msgspec
import pytest

import nineTox
from nineTox.paths import assets_folder
from tests.kit import CAMPAIGN, CLASSIC

MANUAL = (assets_folder() / "manual.md").read_text("utf-8")
CHAPTER = MANUAL[MANUAL.index("## The campaign\n") : MANUAL.index("## Perks\n")]
PERKS = MANUAL[MANUAL.index("## Perks\n") : MANUAL.index("## The galaxy\n")]

# What the chapter says, with a setting's path in place of each number.
NUMBERS = [
    "scores {campaign.flashpoints.points} as your turn opens. Every {campaign.flashpoints.rounds}",
    "pay {campaign.flashpoints.growth} more",
    "go {campaign.range} lanes a turn",
    "at most {campaign.retreat_by_pick.cautious}% of its power, opportunistic "
    "{campaign.retreat_percent}%",
    "Under {campaign.least_force} power",
    "a raid takes {campaign.least_force} power",
    "At most {battle.most_engaged} power rolls",
    "share the {battle.most_engaged}",
    "loses {campaign.siege_percent}% of your",
    "at most {units.most_guards} guards",
    "levies {campaign.manpower.levies} rested",
    "{campaign.manpower.rebuilds} lost return",
    "(+{works.fortress.percent}% on and above it",
    "(a starship; heals {works.shipyard.heal})",
    "(+{works.battery.support_percent}% in space",
    "(scores {works.exchange.pay} a lane abroad)",
    *(
        f"tires {{works.{work}.steps}} people, takes {{works.{work}.turns}} turns"
        for work in CAMPAIGN.works
    ),
    *(
        f"{{works.{work}.wrecked_by}} damage at once"
        for work in CAMPAIGN.works.keys() - {"fortress"}
    ),
    "count from round {victory.first_round}",
    "Up to {dealing.most_prizes} neutral",
    "by {command.hunch_percent} for each point",
    "| {units.power}; {units.invests} |",
    "medicine | {units.heal}; {units.heal_with_medicine} |",
    "| +{battle.matchups.aggressive.cautious}%; {battle.matchups.cautious.aggressive}% |",
    "| +{battle.matchups.cautious.opportunistic}%; {battle.matchups.opportunistic.cautious}% |",
    "| +{battle.matchups.opportunistic.aggressive}%; {battle.matchups.aggressive.opportunistic}% |",
    "a point | {battle.most_steps}; {raid.hits_per_step} |",
    "| {command.dice_lost_per_lane}; {command.tactics_percent}%; {command.most_tactics_percent}% |",
    "free points | {command.points_per_hit}; {command.free_points} |",
    "| {command.least_chance}% to {command.most_chance}% |",
    "| {operations.sabotage.worth}; {operations.rally.worth}, and",
    "| {operations.demolition.worth} or {operations.demolition.great_worth};",
    "; {operations.critical_location.worth}% or {operations.critical_location.great_worth}% |",
    "| {score.planet}; {score.capital}; {score.fresh} |",
    "attacks at -{campaign.first_blow_percent}%",
    "lead | {victory.lead_percent}% |",
]
# The settings that it gives in words, and the values of which those words are true.
IN_WORDS = {
    "campaign.flashpoints.planets_each": 4,
    "campaign.retreat_by_pick.aggressive": 100,
    "campaign.attackers_retreat": True,
    "campaign.presses_on": "aggressive",
    "campaign.overrun": True,
    "campaign.ships_lost": True,
    "campaign.raiders_spent": True,
    "campaign.fixed_mines": True,
    "campaign.works_at_once": 1,
    "units.limited_from": 0,
    "victory.last_stand": True,
    **{f"works.{work}.name": work.title() for work in CAMPAIGN.works},
    "works.fortress.fortified": True,
    "dealing.upgrade_rounds": "3, 5, 7",
    "dealing.more_if_behind": 1,
    "dealing.offer": 3,
    "dealing.openings": True,
    "works.shipyard.output.starships": 1,
    **{f"works.laboratory.output.{job}": 1 for job in ("medicine", "electronics")},
    **{f"works.laboratory.output.{job}": 1 for job in ("organics", "crystal")},
    "operations.assassination.kills_unit": True,
    "operations.sabotage.hits_per_more": 1,
    "operations.rally.hits_per_more": 1,
}
SETTING = re.compile(r"{(.*?)}")


def settings(value, path=""):
    """Every value in a ruleset, by its path. The screens tell of the last three tables."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if not isinstance(value, dict):
        return {path[1:]: ", ".join(map(str, value)) if isinstance(value, tuple) else value}
    left_out = () if path else ("name", "description", "doctrines", "manoeuvres", "perks")
    parts = [settings(each, f"{path}.{key}") for key, each in value.items() if key not in left_out]
    return {key: each for part in parts for key, each in part.items()}


def test_the_campaigns_numbers_are_those_of_its_ruleset():
    values, text = settings(CAMPAIGN), " ".join((CHAPTER + PERKS).split())
    phrases = [SETTING.sub(lambda path: str(values[path[1]]), each) for each in NUMBERS]
    assert [each for each in phrases if each not in text] == []
    assert {path: values[path] for path in IN_WORDS} == IN_WORDS


def test_nothing_differs_from_classic_that_the_chapter_leaves_out():
    classic, told = settings(CLASSIC), {*SETTING.findall("".join(NUMBERS)), *IN_WORDS}
    changed = {path for path, each in settings(CAMPAIGN).items() if each != classic.get(path, 0)}
    assert changed - told == set()


def test_the_campaign_is_no_longer_than_it_was_in_0_2_0():
    assert len(CHAPTER.splitlines()) <= 52
    assert len(CHAPTER.split()) <= 616


@pytest.mark.parametrize(
    ("folder", "files"),
    [(Path(nineTox.__file__).parent, "*.py"), (assets_folder() / "rulesets", "*.toml")],
)
def test_every_rule_that_is_cited_is_in_the_manual(folder, files):
    text = "".join(path.read_text("utf-8") for path in folder.rglob(files))
    cited = set(re.findall(r"\b[BCDEGIKMORTUVWX][1-9]\d?\b", text))
    assert cited and cited <= set(re.findall(r"\*\*([A-Z]\d+)\b", MANUAL))
