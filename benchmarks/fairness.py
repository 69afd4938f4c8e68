"""How fair single random galaxies are: many wars between equal AI sides on each one.

A galaxy is unfair if one seat wins three wars in four. This is a long run, and no test of speed.
"""

import argparse
import sys
from collections import Counter
from itertools import cycle

from benchmarks.wars import headings, line, share
from nineTox.cli.arguments import whole_number
from nineTox.errors import GameError
from nineTox.play.series import fixtures, play_series
from nineTox.scenarios import SHAPES, generate, load_ruleset, parse_scenario

UNFAIR = 0.75
SEATS = (0, 1)


def main() -> None:
    parser, some = argparse.ArgumentParser(description=__doc__), whole_number(1, 10_000)
    parser.add_argument("--galaxies", type=some, default=12, help="they take the shapes by turns")
    parser.add_argument("--games", type=some, default=40, help="wars on each galaxy")
    parser.add_argument("--planets", type=int, default=16)
    parser.add_argument("--rules", default="campaign", help="a ruleset's name or file")
    parser.add_argument("--player", default="captain", help="the AI in both seats")
    parser.add_argument("--seed", type=int, default=9800, help="of the first galaxy")
    parser.add_argument("--processes", type=int, help="default: one for each core")
    args = parser.parse_args()
    ruleset = load_ruleset(args.rules)
    print(headings(("seed", "shape", "first seat's wins", "share (95% interval)", "verdict")))
    unfair = first_seat = 0
    for seed, shape in zip(range(args.seed, args.seed + args.galaxies), cycle(SHAPES)):
        galaxy = parse_scenario(generate(args.planets, len(SEATS), seed, shape=shape), ruleset)
        wars = fixtures(galaxy, ruleset, [args.player for _ in SEATS], args.games, seed)
        wins = Counter(result.winner for result in play_series(wars, args.processes))
        is_unfair = any(wins[seat] >= UNFAIR * args.games for seat in SEATS)
        unfair += is_unfair
        first_seat += wins[0]
        cells = (f"{wins[0]} of {args.games}", share(wins[0], args.games))
        print(line((seed, shape, *cells, "unfair" if is_unfair else "fair")), flush=True)
    print(f"\nUnfair galaxies: {unfair} of {args.galaxies}.")
    print(f"The first seat over all: {share(first_seat, args.galaxies * args.games)}.")


if __name__ == "__main__":
    try:
        main()
    except GameError as error:
        sys.exit(str(error))
