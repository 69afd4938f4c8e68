"""How long the nine matchups take, from a cold cache."""

import subprocess
import sys
from statistics import median
from time import process_time

from nineTox.odds.matchups import solve
from nineTox.rules.sections.battle_math import Engagement, Lineup
from nineTox.rules.sections.retreat import loss_limits
from nineTox.scenarios import load_ruleset


def once(rules: str) -> float:
    ruleset = load_ruleset(rules)
    attacker, defender = (
        Lineup(200, limits=each) for each in loss_limits((ruleset.campaign,) * 2, (200, 200), True)
    )
    started = process_time()
    solve(ruleset, Engagement("space", (attacker, defender)))
    return process_time() - started


def main() -> None:
    for rules in ("classic", "campaign"):
        # A new process each time, so that no pool is remembered.
        command = [
            sys.executable,
            "-c",
            f"from benchmarks.odds import once; print(once({rules!r}))",
        ]
        taken = 1000 * median(float(subprocess.check_output(command)) for _ in range(5))
        print(f"nine matchups at 200 against 200, {rules}: {taken:.0f} ms (target: 50 or less)")


if __name__ == "__main__":
    main()
