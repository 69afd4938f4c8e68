"""Train all that the AI has learned further, and write it to `assets/ai`."""

import argparse
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from nineTox.ai.chances import FIT_FILE
from nineTox.ai.weights import PERKS_FILE, WEIGHTS_FILE
from nineTox.play.series import prepare_worker
from training.chances import fitted
from training.perks import measured
from training.weights import tuned


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=80, help="of the weights, 80 wars each")
    parser.add_argument("--perks", type=int, default=1500, help="wars to weigh the perks by")
    parser.add_argument("--wars", type=int, default=1500, help="to fit the chances to")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    # Each step has new processes, which read what the last one wrote.
    context = multiprocessing.get_context("spawn")
    if args.updates:
        with ProcessPoolExecutor(None, context, prepare_worker) as pool:
            _write(WEIGHTS_FILE, tuned(pool, args.updates, args.seed)._asdict())
    if args.perks:
        with ProcessPoolExecutor(None, context, prepare_worker) as pool:
            _write(PERKS_FILE, measured(pool, args.perks, args.seed))
    if args.wars:
        with ProcessPoolExecutor(None, context, prepare_worker) as pool:
            _write(FIT_FILE, fitted(pool, args.wars, args.seed))


def _write(path: Path, learned: object) -> None:
    path.write_text(json.dumps(learned, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
