"""A realm peopled and armed, turned once for each side, and written out as a scenario file."""

import json
from collections.abc import Iterator
from typing import Any, Final

import msgspec

from nineTox.odds.random_stream import RandomStream
from nineTox.scenarios.generator.geometry import on_map
from nineTox.scenarios.generator.jobs import deal_jobs
from nineTox.scenarios.generator.names_and_traits import CHARACTERS, REALMS, STRUCTURES, names
from nineTox.scenarios.generator.realm import Realm
from nineTox.scenarios.graph import from_origin

Table = dict[str, Any]

_MAX_COMMANDERS: Final = 4
_FIGURES: Final = ("brains", "clout", "reaction", "strategy")
_DOCTRINES: Final = ("wheel", "feint", "riposte", "scholar", "mirror", "gambler")
_LIGHTEST_FROM: Final = 200  # planets: heavy garrisons on so many would only slow the game


def write_galaxy(realm: Realm, seed: int, luck: RandomStream) -> str:
    wedge, supply = realm.wedge, names(luck)
    sides = luck.shuffled(REALMS)[: wedge.sides]
    named = [[next(supply) for _ in wedge.stars] for _ in sides]
    core = [next(supply) for _ in wedge.core]
    planets = _planets(realm, sides, named, core, luck)
    head = {
        "name": f"The {next(supply)} Expanse",
        "description": f"A random galaxy of {len(planets)} planets for {len(sides)} sides, "
        f"from seed {seed}.",
        "rounds": min(30, 16 + len(wedge.stars) // 8),
        "truce": 2,
        "operations": True,
        "sides": sides,
    }
    tables = {
        "planet": planets,
        "sector": _sectors(realm, named, luck),
        "commander": _commanders(realm, named, supply, luck),
    }
    blocks = [f"[[{key}]]\n{_lines(table)}" for key in tables for table in tables[key]]
    return "\n".join([_lines(head), *blocks])


def _planets(
    realm: Realm, sides: list[str], named: list[list[str]], core: list[str], luck: RandomStream
) -> list[Table]:
    wedge, alike = realm.wedge, _what_all_sides_have(realm, luck)
    sky = [wedge.turned(star, turn) for turn in range(len(sides)) for star in wedge.stars]
    points = iter(from_origin([on_map(star) for star in (*sky, *wedge.core)]))
    planets = []
    for turn, (side, ours) in enumerate(zip(sides, named, strict=True)):
        theirs = named[(turn + 1) % len(sides)]
        for star, name in enumerate(ours):
            capital = realm.capital_of[star]
            lanes = [ours[other] for one, other in realm.lanes if one == star]
            lanes += [theirs[other] for one, other in realm.borders if one == star]
            planets.append(
                {
                    "name": name,
                    "side": star in realm.held and side,
                    **({"capital": True} if star == capital else {"sector": ours[capital]}),
                    "position": next(points),
                    "lanes": lanes,
                    **alike[star],
                }
            )
    for name in core:
        is_hub = name == core[0]
        planets.append(
            {
                "name": name,
                "position": next(points),
                "lanes": [ours[wedge.gate] for ours in named] if is_hub else core[:1],
                "units": _neutral_guards(realm),
            }
        )
    return planets


def _what_all_sides_have(realm: Realm, luck: RandomStream) -> dict[int, Table]:
    """For each star of the wedge: its jobs, its forces and its structure."""
    frontier, muster = realm.frontier, _muster(realm)
    alike: dict[int, Table] = {
        star: {"units": _neutral_guards(realm), "doctrine": luck.pick(_DOCTRINES)}
        for star in range(realm.neutrals)
    }
    for capital in realm.capitals:
        stars = [capital, *luck.shuffled(star for star in realm.sector(capital) if star != capital)]
        for star, jobs in zip(stars, deal_jobs(len(stars), luck), strict=True):
            militia = round(muster * (16 if star == capital else 10 if star in frontier else 6))
            alike[star] = {"jobs": jobs, "units": [f"{militia} militia"]}
            if star == capital or (star in frontier and luck.happens(0.5)):
                alike[star]["structure"] = msgspec.to_builtins(luck.pick(STRUCTURES))
        # A planet's output keeps one elite marine, and a sector starts with about half its due.
        elite, regular = divmod(len(stars), 2)
        alike[capital]["fleet"] = ["elite marine"] * elite + ["regular marine"] * regular
    return alike


def _muster(realm: Realm) -> float:
    """What garrisons are multiplied by: a larger realm builds a larger fleet to be stopped."""
    planets = len(realm.wedge.stars) * realm.wedge.sides
    return max(1, min(len(realm.held) / 4 - 1, _LIGHTEST_FROM / planets))


def _neutral_guards(realm: Realm) -> list[str]:
    return [f"{min(8, max(2, len(realm.held) // 3))} elite guards", "2 regular guards"]


def _sectors(realm: Realm, named: list[list[str]], luck: RandomStream) -> list[Table]:
    traits = {capital: msgspec.to_builtins(luck.pick(CHARACTERS)) for capital in realm.capitals}
    return [{"name": ours[at], "traits": traits[at]} for ours in named for at in traits]


def _commanders(
    realm: Realm, named: list[list[str]], supply: Iterator[str], luck: RandomStream
) -> list[Table]:
    talents = {
        capital: dict(zip(_FIGURES, luck.shuffled((1, 2, 2, 3)), strict=True))
        | {"doctrine": luck.pick(_DOCTRINES)}
        for capital in realm.capitals[:_MAX_COMMANDERS]
    }
    return [
        {"name": f"{next(supply)} {next(supply)}", "planet": ours[at], **talents[at]}
        for ours in named
        for at in talents
    ]


def _lines(table: Table) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in table.items() if value)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value)
