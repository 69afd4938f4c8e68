"""Two hundred wars of captain against random: no order is refused, and every log verifies."""

import sys
import tempfile
from pathlib import Path

from nineTox.chronicle.verification import verify
from nineTox.play.series import fixtures, play_series, wilson_interval
from nineTox.rules.model.state import state_hash
from nineTox.scenarios import load_ruleset, load_scenario

WARS = 100  # on each map
LINE_UPS = {
    "skirmish": ["captain", "random"],
    "warlords": ["captain", "random", "random", "random"],  # four sides, and neutrals
}


def main() -> None:
    ruleset, sound = load_ruleset(), 0
    for name, players in LINE_UPS.items():
        wars = fixtures(load_scenario(name, ruleset), ruleset, players, WARS, seed=2)
        wins = 0
        with tempfile.TemporaryDirectory() as folder:
            # A refused order, like any error, ends the run.
            for result in play_series(wars, save_dir=Path(folder)):
                loaded, problem, *_ = verify(result.save)
                sound += not problem and state_hash(loaded.log.state) == result.state_hash
                wins += result.winning_entrant == 0
        low, high = wilson_interval(wins, WARS)
        print(
            f"captain over random on {name}: {wins} of {WARS}, {low:.0%} to {high:.0%} (target 95%)"
        )
    total = WARS * len(LINE_UPS)
    print(f"wars that ended without a refusal, and verify: {sound} (target {total})")
    if sound < total:
        sys.exit(1)


if __name__ == "__main__":
    main()
