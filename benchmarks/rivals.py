"""How often a handicapped side beats a whole captain. Each share should be low.

The sides are captains that are denied one system, and the one-trick bots. With four
seats, each has two of them. The table is Markdown, for docs/balance.md. This is a long run.
"""

import argparse
from functools import partial

from msgspec.structs import replace

from benchmarks.bots import BOTS, Captain
from benchmarks.wars import MAPS, add_series_options, headings, line, wars_on
from nineTox.ai.planner import Orders, Turn
from nineTox.play.series import Entrant, Fixture, play_series
from nineTox.rules.model.orders import Build, Operate
from nineTox.scenarios import load_ruleset

LAST_BUILDING_ROUND = 4


class NoLateWorks(Captain):
    """Starts no work after the first rounds."""

    def plan(self, turn: Turn) -> Orders:
        late = turn.view.round > LAST_BUILDING_ROUND
        yield from (each for each in super().plan(turn) if not (late and isinstance(each, Build)))


def without_commanders(war: Fixture) -> Fixture:
    """The same war, with no commanders for the first entrant."""
    sides = tuple(
        replace(side, commanders=()) if entrant == 0 else side
        for side, entrant in zip(war.scenario.sides, war.seats, strict=True)
    )
    return replace(war, scenario=replace(war.scenario, sides=sides))


class NoOperations(Captain):
    def plan(self, turn: Turn) -> Orders:
        yield from (each for each in super().plan(turn) if not isinstance(each, Operate))


RIVALS: dict[str, Entrant] = {
    "no raids": partial(Captain, shunned=["raid"]),
    "no sieges": partial(Captain, shunned=["blockade"]),
    "no late works": NoLateWorks,
    "no flashpoints": partial(Captain, pay=0),
    "no commanders": "captain",
    "no operations": NoOperations,
    **BOTS,
}


def cell(rival: str, name: str, args: argparse.Namespace) -> str:
    entrants = [RIVALS[rival], "captain"]
    wars = wars_on(name, load_ruleset(args.rules), entrants, args.games, args.seed)
    if rival == "no operations" and not wars[0].scenario.operations:
        return "none here"
    if rival == "no commanders":
        wars = [without_commanders(war) for war in wars]
    wins = sum(each.winning_entrant == 0 for each in play_series(wars, args.processes))
    return f"{wins / len(wars):.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_series_options(parser, MAPS, seed=8000)
    parser.add_argument("--only", nargs="+", choices=RIVALS, default=RIVALS, metavar="SIDE")
    args = parser.parse_args()
    print(headings(("side", *args.scenarios)))
    for rival in args.only:
        print(line((rival, *(cell(rival, name, args) for name in args.scenarios))), flush=True)


if __name__ == "__main__":
    main()
