"""Giving a realm its names, jobs and forces, copying it for each side, and writing the TOML."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Final, get_args

from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.perks import Dealt
from nineTox.rules.model.terms import RESOURCES, Jobs, Resource
from nineTox.scenarios.generator.geometry import on_map
from nineTox.scenarios.generator.names_and_traits import (
    CHARACTERS,
    GIFTS,
    SECTOR_TRAITS,
    SIDE_NAMES,
    STRUCTURES,
    names,
)
from nineTox.scenarios.generator.realm import Realm
from nineTox.scenarios.generator.shapes import SHAPES
from nineTox.scenarios.graph import from_origin
from nineTox.scenarios.parsing import ORDINARY_JOBS
from nineTox.scenarios.toml_writer import TomlTable, document, filled

_MAX_COMMANDERS: Final = 4
_MARCH_POPULATION: Final = 6  # of planets on a frontier, so that losing one is no disaster
_CAPITAL_POPULATION: Final = 24  # from which a capital takes in no more of their people
# A neutral planet has one whole trade, so that it matters which a side takes.
_PRIZE_JOBS: Final[tuple[Jobs, ...]] = (
    {"crystal": 3, "electronics": 3},
    {"organics": 3, "medicine": 3},
    {"metal": 4, "starships": 2},
)
# Weaker guards are a gift to whoever moves first, and stronger ones freeze the war.
_NEUTRAL_GUARDS: Final = ("2 elite guards",)
_RICH_NEUTRAL_GUARDS: Final = (*_NEUTRAL_GUARDS, "militia")
_FIGURES: Final = ("brains", "clout", "reaction", "strategy")
_DOCTRINES: Final = tuple(CHARACTERS)
_UNSCALED_GARRISONS_FROM: Final = 200  # planets: with so many, heavy garrisons only slow the game


def deal_jobs(planets: int, rng: RandomStream) -> list[Jobs]:
    """The jobs of each planet in a sector.

    There are as many of each job as ordinary planets would have, but dealt in groups of up to three
    workers. The first planet has a shipyard, and no planet has more than one.
    """
    group_size = min(3, (planets + 1) // 2)
    groups: list[list[Resource]] = [
        [job] * min(group_size, planets - first)
        for job in ORDINARY_JOBS
        for first in range(0, planets, group_size)
    ]
    shipyards = (workers for workers in groups if "starships" in workers)
    others = rng.shuffled(workers for workers in groups if "starships" not in workers)
    queue = (job for workers in others for job in workers)
    dealt = []
    for _ in range(planets):
        jobs = Counter(next(shipyards, []))
        jobs.update(islice(queue, len(ORDINARY_JOBS) - jobs.total()))
        dealt.append({job: jobs[job] for job in RESOURCES if jobs[job]})
    return dealt


def move_workers(jobs: Jobs, to: Jobs, left: int) -> None:
    """Move a planet's workers to another, from its biggest jobs, until only `left` remain."""
    while sum(jobs.values()) > left:
        job = max(jobs, key=jobs.__getitem__)
        jobs[job] -= 1
        to[job] = to.get(job, 0) + 1


def write_galaxy(
    realm: Realm, shape: str, seed: int, teams: Sequence[str], rng: RandomStream
) -> str:
    """The text of a scenario file in which each side has a copy of `realm`."""
    wedge, name_source = realm.wedge, names(rng)
    sides = rng.shuffled(SIDE_NAMES)[: wedge.sides]
    names_by_side = [[next(name_source) for _ in wedge.stars] for _ in sides]
    core = [next(name_source) for _ in wedge.core]
    neutrals = _neutral_fields(SHAPES[shape].rich, rng)
    planets = _planets(realm, sides, names_by_side, core, neutrals, rng)
    head = {
        "name": f"The {next(name_source)} Expanse",
        "description": f"A random galaxy of {len(planets)} planets for {len(sides)} sides, "
        f"from seed {seed}. Its shape is {shape}. {SHAPES[shape].description}",
        "rounds": min(30, 16 + len(wedge.stars) // 8),
        "truce": 1,
        "without_range": {"truce": 2, "militia_percent": 200},
        "operations": True,
        "deal": get_args(Dealt),
        "sides": sides,
        "teams": teams,
    }
    tables = {
        "planet": planets,
        "sector": _sectors(realm, names_by_side, rng),
        "commander": _commanders(realm, names_by_side, name_source, rng),
    }
    return document(filled(head), {key: list(map(filled, each)) for key, each in tables.items()})


def _planets(
    realm: Realm,
    sides: list[str],
    names_by_side: list[list[str]],
    core: list[str],
    neutrals: Iterator[TomlTable],
    rng: RandomStream,
) -> list[TomlTable]:
    wedge = realm.wedge
    shared = {star: next(neutrals) for star in realm.neutrals} | _held_fields(realm, rng)
    for star in _first_flashpoints(realm, rng):
        shared[star]["flashpoint"] = True
    points = iter(from_origin([on_map(star) for star in (*wedge.all_stars(), *wedge.core)]))
    planets = []
    for turn, (side, ours) in enumerate(zip(sides, names_by_side, strict=True)):
        theirs = names_by_side[(turn + 1) % len(sides)]
        for star, name in enumerate(ours):
            capital = realm.capital_of[star]
            lanes = [ours[other] for one, other in realm.lanes if one == star]
            lanes += [theirs[other] for one, other in realm.borders if one == star]
            sector = {"capital": True} if star == capital else {"sector": ours[capital]}
            planet: TomlTable = {"name": name, "side": star in realm.held and side, **sector}
            planets.append(planet | {"position": next(points), "lanes": lanes} | shared[star])
    for name in core:
        lanes = [ours[wedge.gate] for ours in names_by_side] if name == core[0] else core[:1]
        planets.append({"name": name, "position": next(points), "lanes": lanes} | next(neutrals))
    return planets


def _first_flashpoints(realm: Realm, rng: RandomStream) -> list[int]:
    """The neutrals, and as many of the frontier. Left to the rules, they might favour a seat."""
    return [*realm.neutrals, *rng.shuffled(sorted(realm.frontier))[: max(1, len(realm.neutrals))]]


def _neutral_fields(rich: bool, rng: RandomStream) -> Iterator[TomlTable]:
    """The jobs and forces of one neutral after another. They take the trades by turns."""
    for trade in cycle(rng.shuffled(_PRIZE_JOBS)):
        jobs = {job: workers * (2 if rich else 1) for job, workers in trade.items()}
        yield {
            "population": sum(jobs.values()),
            "jobs": jobs,
            "units": _RICH_NEUTRAL_GUARDS if rich else _NEUTRAL_GUARDS,
            "doctrine": rng.pick(_DOCTRINES),
        }


def _held_fields(realm: Realm, rng: RandomStream) -> dict[int, TomlTable]:
    """For each held star of the wedge: its jobs, its forces and its structure."""
    frontier, scale = realm.frontier, _garrison_scale(realm)
    shared: dict[int, TomlTable] = {}
    for capital in realm.capitals:
        stars = [capital, *rng.shuffled(star for star in realm.sector(capital) if star != capital)]
        dealt = deal_jobs(len(stars), rng)
        for star, jobs in zip(stars[1:], dealt[1:], strict=True):
            if star in frontier and sum(dealt[0].values()) < _CAPITAL_POPULATION:
                move_workers(jobs, dealt[0], _MARCH_POPULATION)
        for star, jobs in zip(stars, dealt, strict=True):
            militia = round(scale * (11 if star == capital else 7 if star in frontier else 4))
            shared[star] = {
                "population": sum(jobs.values()),
                "jobs": jobs,
                "units": [f"up to {militia} militia"],
            }
            if star == capital or star in frontier:
                shared[star]["structure"] = rng.pick(STRUCTURES)
        if len(realm.capitals) == 1:  # a side with several can lose one, and chooses their works
            shared[capital]["work"] = "fortress"
        # A planet's output supplies one elite marine, and a sector starts with about half that.
        elite, regular = divmod(len(stars), 2)
        shared[capital]["fleet"] = ["elite marine"] * elite + ["regular marine"] * regular
    return shared


def _garrison_scale(realm: Realm) -> float:
    """The factor for garrisons, which grows with the realm since its fleets will be larger."""
    planets = len(realm.wedge.stars) * realm.wedge.sides
    return max(1, min(len(realm.held) / 4 - 1, _UNSCALED_GARRISONS_FROM / planets))


def _sectors(realm: Realm, names_by_side: list[list[str]], rng: RandomStream) -> list[TomlTable]:
    traits = {capital: rng.pick(SECTOR_TRAITS) for capital in realm.capitals}
    return [{"name": ours[at], "traits": traits[at]} for ours in names_by_side for at in traits]


def _commanders(
    realm: Realm, names_by_side: list[list[str]], name_source: Iterator[str], rng: RandomStream
) -> list[TomlTable]:
    """Each side's commanders. The sides' match in figures and gifts, but not in doctrines.

    Otherwise a player could read the enemy's doctrines off its own roster.
    """
    capitals = realm.capitals[:_MAX_COMMANDERS]
    profiles = [
        dict(zip(_FIGURES, rng.shuffled((1, 2, 2, 3)), strict=True)) | {"gift": gift}
        for gift in rng.shuffled(GIFTS)[: len(capitals)]
    ]
    return [
        {
            "name": f"{next(name_source)} {next(name_source)}",
            "character": CHARACTERS[doctrine],
            "planet": ours[planet],
            "doctrine": doctrine,
            **profile,
        }
        for ours in names_by_side
        for planet, profile, doctrine in zip(
            capitals, profiles, rng.shuffled(_DOCTRINES), strict=False
        )
    ]
