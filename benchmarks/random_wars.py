"""The random wars' long run. Each save is read back after every order, then verified and told.

Each turn's position is exported and loaded too. It exits with a failure if anything broke.
"""

import argparse
import os
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from nineTox.chronicle.news import EVERYTHING, news_lines
from nineTox.chronicle.story import story
from nineTox.chronicle.verification import verify
from tests.chronicle.random_wars import RandomWar
from tests.scenarios.positions import assert_every_turn_survives_export


def play(seed: int, folder: Path) -> int:
    """Play and check one war, and return how many orders it had."""
    war = RandomWar(seed, folder)
    log = war.play()
    if problem := verify(war.host.path).problem:
        raise problem
    news_lines(log, EVERYTHING, 0)
    list(story(log, "War", EVERYTHING))
    assert_every_turn_survives_export(log, folder)
    return len(log)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wars", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=100, help="that of the first war")
    args = parser.parse_args()
    orders = faults = 0
    for seed in range(args.seed, args.seed + args.wars):
        with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
            try:
                orders += play(seed, Path(os.environ["NINETOX_HOME"]))
            except Exception:
                faults += 1
                print(f"seed {seed}", traceback.format_exc(-4), sep="\n", flush=True)
    print(f"{args.wars:,} wars, {orders:,} orders, {faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
