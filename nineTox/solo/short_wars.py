"""Short wars: a small random map, two companies, and an objective from `objectives.toml`."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from tomllib import loads
from typing import Any, Final, NamedTuple

from msgspec.structs import asdict, replace

from nineTox.odds.random_stream import RandomStream
from nineTox.paths import assets_folder
from nineTox.rules.model.army import Commander
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import Name, Record, replaced_at
from nineTox.scenarios import load_ruleset, parse_scenario
from nineTox.scenarios.dealing import dealt
from nineTox.scenarios.generator.names_and_traits import CHARACTERS, GIFTS, SIDE_NAMES, names
from nineTox.scenarios.parsing import ORDINARY_JOBS
from nineTox.scenarios.toml_writer import TomlTable, document, filled

YOU: Final = 0
ENEMY: Final = 1
FIGURES: Final = ("strategy", "brains", "clout", "reaction")  # a commander's
_COLUMNS: Final = (
    ("home",),
    ("base", "flank"),
    ("middle", "crossing"),
    ("fort", "wing"),
    ("seat",),
)
_SPACING: Final = (15, 9)  # between columns and between rows
_JITTER: Final = 2
_MOST_SPARE_PLANETS: Final = 2
_LANES_WITHIN_A_COLUMN: Final = 0.7


class Objective(NamedTuple):
    """A kind of short war."""

    title: str
    needs: str | None  # a setting of the campaign's rules, without which a side cannot win it
    last: bool  # whether it can be a tour's last war


class Company(Record, frozen=True):
    """What a side brings to a short war, beside the forces that the objective gives it."""

    name: Name
    commanders: tuple[Commander, ...]
    perks: tuple[Name, ...] = ()  # keys of `Ruleset.perks`
    veterans: tuple[Name, ...] = ()  # the name of each one, which is an elite marine


@cache
def _file() -> TomlTable:
    return loads((assets_folder() / "tours" / "objectives.toml").read_text("utf-8"))


def objectives() -> dict[str, Objective]:
    """The kinds of short war, by key."""
    kinds = {key: kind for key, kind in _file().items() if key != "every"}
    return {
        key: Objective(kind["title"], kind.get("needs"), kind.get("last", True))
        for key, kind in kinds.items()
    }


def new_commander(rng: RandomStream, name: str) -> Commander:
    """A commander with random figures, doctrine and gift, and no unit yet."""
    brains, clout, reaction, strategy = rng.shuffled((1, 2, 2, 3))
    doctrine = rng.pick(list(CHARACTERS))
    gift = rng.pick([gift for gift in GIFTS if not gift.wariness])  # a short war has no assassins
    figures = brains, clout, reaction, strategy
    return Commander(name, *figures, doctrine, None, character=CHARACTERS[doctrine], gift=gift)


def short_war(
    seed: int,
    objective: str,
    companies: tuple[Company, Company] | None = None,
    ruleset: Ruleset | None = None,
) -> tuple[Scenario, Ruleset]:
    """A short war in which `YOU` move first, and its rules. Its description is your aim.

    Without `companies`, each side has one random commander and no perks.
    """
    ruleset, rng = ruleset or load_ruleset("campaign"), RandomStream("short war", seed)
    name_source = names(rng)
    planets = _map(rng, name_source)
    words = {role: planet["name"] for role, planet in planets.items()}
    yours, theirs = companies or [
        Company(side, (new_commander(rng, f"{next(name_source)} {next(name_source)}"),))
        for side in rng.shuffled(SIDE_NAMES)[:2]
    ]
    every, kind = _file()["every"], _file()[objective]
    for role, planet in planets.items():
        planet |= every["planet"].get(role, every["planet"]["spare"])
        planet |= kind["planet"].get(role, {})
    _add_veterans(planets, yours.veterans)
    words |= {"you": yours.name, "enemy": theirs.name, "envoy": next(name_source)}
    words["mark"] = _opening_score(planets, ruleset) + every["mark"]
    head = {key: kind.get(key, every[key]) for key in ("rounds", "truce", "victory", "deal")}
    head |= {"name": kind["name"], "description": kind["aim"]}
    head["sides"] = ["$you", "$enemy"]
    tables = {
        "planet": list(planets.values()),
        "fleet": kind.get("fleet", []),
        "commander": [
            *(_posted(each, "$base") for each in yours.commanders),
            *(_posted(each, "$seat") for each in theirs.commanders),
            *kind.get("commander", []),
        ],
        "perks": [
            {"side": each.name, "has": [ruleset.perks[key].name for key in each.perks]}
            for each in (yours, theirs)
        ],
        "trigger": [*kind.get("trigger", []), *every["trigger"]],
    }
    text = document(_named(head, words), _named(tables, words))
    scenario = _supplied_first(parse_scenario(text, ruleset), yours.veterans)
    return dealt(scenario, ruleset, seed), ruleset


def _map(rng: RandomStream, name_source: Iterator[str]) -> dict[str, TomlTable]:
    """A planet for each role, with its name, its position, and its lanes, none of which cross."""
    columns = [rng.shuffled(column) for column in _COLUMNS]
    spares = rng.below(_MOST_SPARE_PLANETS + 1)
    for number, column in enumerate(rng.shuffled(columns[1:-1])[:spares]):
        column.insert(rng.pick((0, len(column))), f"spare {number}")
    planets: dict[str, TomlTable] = {}
    for x, column in enumerate(columns):
        for y, role in enumerate(column):
            across, down = x * _SPACING[0], (y + (3 - len(column)) / 2) * _SPACING[1]
            position = [round(at + rng.between(0, 2 * _JITTER)) for at in (across, down)]
            planets[role] = {"name": next(name_source), "position": position, "lanes": []}
    lanes = [lane for left, right in pairwise(columns) for lane in _lanes_between(left, right, rng)]
    within = [lane for column in columns for lane in pairwise(column)]
    lanes += [lane for lane in within if rng.happens(_LANES_WITHIN_A_COLUMN)]
    for one, other in lanes:
        planets[one]["lanes"].append(planets[other]["name"])
    return planets


def _lanes_between(
    left: list[str], right: list[str], rng: RandomStream
) -> Iterator[tuple[str, str]]:
    """Join two columns from the top down, stepping down one of them or both at a time."""
    one = other = 0
    while True:
        yield left[one], right[other]
        steps = [(one + 1, other), (one, other + 1), (one + 1, other + 1)]
        if not (open_ := [step for step in steps if step[0] < len(left) and step[1] < len(right)]):
            return
        one, other = rng.pick(open_)


def _add_veterans(planets: dict[str, TomlTable], veterans: tuple[str, ...]) -> None:
    """Add veterans, and people to supply them. Last in their fleet, they are the last lost."""
    named = [{"kind": "elite marine", "name": name} for name in veterans]
    planets["base"]["fleet"] = [planets["base"]["fleet"], *named]
    planets["home"]["population"] += len(ORDINARY_JOBS) * len(veterans)


def _supplied_first(scenario: Scenario, veterans: tuple[str, ...]) -> Scenario:
    """Put veterans at the head of the queue for supply (E4). Their numbers stay as they are."""
    yours = scenario.sides[YOU]
    units = tuple(sorted(yours.units, key=lambda unit: unit.name not in veterans))
    return replace(scenario, sides=replaced_at(scenario.sides, YOU, replace(yours, units=units)))


def _opening_score(planets: dict[str, TomlTable], ruleset: Ruleset) -> int:
    score, yours = ruleset.score, [each for each in planets.values() if each.get("side") == "$you"]
    people = sum(each.get("population", len(ORDINARY_JOBS)) for each in yours)
    return int(
        people * (score.population + score.fresh) + len(yours) * score.planet + score.capital
    )


def _posted(commander: Commander, planet: str) -> TomlTable:
    figures = {key: getattr(commander, key) for key in FIGURES}
    return filled(asdict(commander)) | figures | {"planet": planet}


def _named(value: Any, words: TomlTable) -> Any:
    """A value from the file, with each word after a dollar sign replaced by what it stands for."""
    if isinstance(value, dict):
        return {key: _named(each, words) for key, each in value.items()}
    if isinstance(value, list):
        return [_named(each, words) for each in value]
    if not isinstance(value, str):
        return value
    if value.startswith("$") and value[1:] in words:  # it may stand for a number
        return words[value[1:]]
    return re.sub(r"\$(\w+)", lambda found: str(words[found[1]]), value)
