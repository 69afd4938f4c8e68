"""What commanders and operations are worth on `republic`, and whether a captain uses them all.

The tables are Markdown, for docs/ai.md. This is a long run, and no test of speed.
"""

import argparse
from collections import Counter

from benchmarks.balance import RULESETS, line, share
from nineTox.ai.captain import Captain
from nineTox.ai.style import PLAIN
from nineTox.chronicle.history import History
from nineTox.play.series import Entrant, Fixture, fixtures, play_series
from nineTox.rules.events.command import Commanded
from nineTox.rules.events.covert import Operated
from nineTox.rules.model.terms import OPERATIONS
from nineTox.scenarios import load_ruleset, load_scenario

ACTIONS = ("direct", "improvise", "council")


def without_staff(seed: int) -> Captain:
    """Its commanders still lead, but it gives them no orders and tries no operation."""
    return Captain(seed, PLAIN._replace(staff=False))


def uses_in(history: History) -> Counter[str]:
    events = [event for entry in history.entries for event in entry.events]
    operations = [event.operation for event in events if isinstance(event, Operated)]
    return Counter(operations + [event.action for event in events if isinstance(event, Commanded)])


def wars_against(rival: Entrant, games: int, seed: int) -> list[Fixture]:
    wars: list[Fixture] = []
    for own_seed, ruleset in enumerate(map(load_ruleset, RULESETS), seed):
        scenario = load_scenario("republic", ruleset)
        wars += fixtures(scenario, ruleset, ["captain", rival], games // len(RULESETS), own_seed)
    return wars


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--processes", type=int, help="default: one for each core")
    args = parser.parse_args()

    wars = wars_against("captain", args.games, args.seed)
    uses = [each.observed for each in play_series(wars, args.processes, uses_in)]
    print(
        line(("order", "times used", f"in how many of {len(wars)} wars")),
        line(["---"] * 3),
        sep="\n",
    )
    for name in (*OPERATIONS, *ACTIONS):
        counts = [each[name] for each in uses]
        print(line((name.replace("_", " "), sum(counts), sum(map(bool, counts)))), flush=True)

    wars = wars_against(without_staff, args.games, args.seed)
    wins = sum(each.winning_entrant == 0 for each in play_series(wars, args.processes))
    print(f"\nwith them over without: {share(wins, len(wars))} of {len(wars)} wars (target 60%)")


if __name__ == "__main__":
    main()
