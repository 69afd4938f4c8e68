"""What the long series of wars share: their maps, their options, and their Markdown tables."""

import argparse
from collections.abc import Sequence

from msgspec.structs import replace

from nineTox.play.series import Entrant, Fixture, fixtures, wilson_interval
from nineTox.rules.model.ruleset import Ruleset
from nineTox.scenarios import generate, load_scenario, parse_scenario

RULESETS = ("classic", "campaign")
MAPS = ("skirmish", "republic", "warlords", "20x2", "24x4")


def wars_on(
    name: str,
    ruleset: Ruleset,
    entrants: Sequence[Entrant],
    games: int,
    seed: int,
    teams: Sequence[str] = (),
) -> list[Fixture]:
    """A series in which the entrants take the seats by turns, and change seats after each war.

    A name such as 20x2 stands for random galaxies of that many planets and sides, one a war, and
    20x2:ring for those of one shape.
    """
    size, _, shape = name.partition(":")
    planets, _, sides = size.partition("x")
    if planets.isdecimal() and sides.isdecimal():
        wars = []
        for own_seed in range(seed * games, (seed + 1) * games):
            text = generate(int(planets), int(sides), own_seed, teams, shape or None)
            galaxy = parse_scenario(text, ruleset)
            wars += fixtures(galaxy, ruleset, [entrants[0]] * int(sides), 1, own_seed)
    else:
        scenario = load_scenario(name, ruleset, teams)
        wars = fixtures(scenario, ruleset, [entrants[0]] * len(scenario.sides), games, seed)
    return [
        replace(
            war,
            entrants=tuple(entrants),
            seats=tuple((side + game) % len(entrants) for side in range(len(war.seats))),
        )
        for game, war in enumerate(wars)
    ]


def add_series_options(parser: argparse.ArgumentParser, maps: Sequence[str], seed: int) -> None:
    parser.add_argument(
        "scenarios",
        nargs="*",
        default=maps,
        help="names, files, or such as 20x2 for random galaxies of 20 planets and 2 sides",
    )
    parser.add_argument("--rules", default="campaign", help="a ruleset's name or file")
    parser.add_argument("--games", type=int, default=200, help="wars for each figure")
    parser.add_argument("--seed", type=int, default=seed)
    parser.add_argument("--processes", type=int, help="default: one for each core")


def share(wins: int, wars: int) -> str:
    low, high = wilson_interval(wins, wars)
    return f"{wins / wars:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def line(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def headings(names: Sequence[str]) -> str:
    return f"{line(names)}\n{line(['---'] * len(names))}"
