"""How long the nine matchups take, from a cold cache."""

import subprocess
import sys
from statistics import median
from time import process_time

from nineTox.odds.matchups import solve
from nineTox.rules.sections.battle_math import Engagement, Lineup
from nineTox.scenarios import load_ruleset


def once() -> float:
    ruleset = load_ruleset("classic")
    started = process_time()
    solve(ruleset, Engagement("ground", (Lineup(200), Lineup(200))))
    return process_time() - started


def main() -> None:
    # A new process each time, so that no pool is remembered.
    command = [sys.executable, "-c", "from benchmarks.odds import once; print(once())"]
    times = [float(subprocess.check_output(command)) for _ in range(5)]
    print(f"nine matchups at 200 against 200: {1000 * median(times):.0f} ms (target: 50 or less)")


if __name__ == "__main__":
    main()
