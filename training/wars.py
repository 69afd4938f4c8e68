"""The wars that training plays: under both rulesets and under house rules, on seeds of its own."""

from random import Random

from msgspec.structs import replace

from benchmarks.bots import BOTS
from benchmarks.wars import wars_on
from nineTox.play.series import Entrant, Fixture
from nineTox.rules.model.ruleset import Ruleset
from nineTox.scenarios.catalog import load_ruleset
from nineTox.scenarios.parsing import parse_ruleset

SEEDS = (10**6, 10**7)  # which no benchmark uses
MAPS = (*["skirmish", "10x2", "12x2", "14x2", "16x2"] * 2, "skirmish", "republic", "20x2")
# For each setting, the values that a house ruleset may give it.
_HOUSE_RULES = {
    "campaign.range": (0, 1, 2, 3),
    "campaign.raid_range": (0, 1),
    "campaign.retreat_percent": (0, 35, 50, 70),
    "campaign.siege_percent": (0, 25, 50),
    "campaign.least_force": (1, 6, 10),
    "campaign.ships_lost": ("true", "false"),
    "campaign.flashpoints.planets_each": (0, 3, 4, 6),
    "campaign.flashpoints.points": (8, 24, 40),
    "campaign.manpower.levies": (0, 2, 4),
    "units.heal_with_medicine": (2, 3, 5),
    "units.invests": (1, 2, 3),
    "battle.hit_from": (5, 6, 7),
    "battle.most_engaged": (0, 40, 80),
    "battle.most_steps": (2, 3, 8),
    "raid.hits_per_step": (1, 2, 3, 5),
    "score.planet": (5, 25, 50),
    "score.fresh": (0, 1, 2),
}
_CHANGES = 6  # in a house ruleset
_AGAINST_BOTS = 0.2  # of the duels
_SPARRING = ("capital rush", "one great fleet", "militia flood")


def house_rules(seed: int) -> Ruleset:
    """One of the shipped rulesets, with some of its settings changed at random."""
    random = Random(seed)
    lines = [f'extends = "{random.choice(("campaign", "campaign", "classic"))}"']
    for key in random.sample(sorted(_HOUSE_RULES), _CHANGES):
        lines.append(f"{key} = {random.choice(_HOUSE_RULES[key])}")
    return parse_ruleset("\n".join(lines), name=f"House {seed}")


def any_rules(random: Random) -> Ruleset:
    """A shipped ruleset, or one of a few house rulesets: each has its own cache of battles."""
    rules = random.choice(("campaign",) * 10 + ("classic",) * 7 + ("house",) * 3)
    return house_rules(SEEDS[0] + random.randrange(8)) if rules == "house" else load_ruleset(rules)


def duel(random: Random, one: Entrant, other: Entrant) -> list[Fixture]:
    """One war twice, with the first entrant's wins counting for `one` and against `other`.

    Mostly they meet from both seats. Otherwise each meets the same bot, since self-play alone
    never learns to stop what it does not try.
    """
    name, seed = random.choice(MAPS), random.randrange(*SEEDS)
    (war,) = wars_on(name, any_rules(random), [one, other], 1, seed)
    if random.random() > _AGAINST_BOTS:
        return [war, replace(war, seats=(1, 0))]
    bot, seats = BOTS[random.choice(_SPARRING)], random.choice([(0, 1), (1, 0)])
    return [
        replace(war, entrants=(one, bot), seats=seats),
        replace(war, entrants=(bot, other), seats=seats[::-1]),
    ]
