"""How often captains use each operation and command action on `republic`.

The table is Markdown, for docs/ai.md. This is a long run, and no test of speed.
"""

import argparse
from collections import Counter

from benchmarks.wars import add_series_options, headings, line, wars_on
from nineTox.chronicle.war_log import WarLog
from nineTox.play.series import play_series
from nineTox.rules.events.command import Commanded
from nineTox.rules.events.covert import Operated
from nineTox.rules.model.terms import OPERATIONS
from nineTox.scenarios import load_ruleset

ACTIONS = ("direct", "improvise", "council")


def uses_in(log: WarLog) -> Counter[str]:
    events = [event for entry in log.entries for event in entry.events]
    operations = [event.operation for event in events if isinstance(event, Operated)]
    return Counter(operations + [event.action for event in events if isinstance(event, Commanded)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_series_options(parser, ["republic"], seed=7000)
    args = parser.parse_args()
    ruleset = load_ruleset(args.rules)
    wars = [
        war
        for name in args.scenarios
        for war in wars_on(name, ruleset, ["captain"], args.games, args.seed)
    ]
    uses = [each.observed for each in play_series(wars, args.processes, uses_in)]
    print(headings(("order", "times used", f"in how many of {len(wars)} wars")))
    for name in (*OPERATIONS, *ACTIONS):
        counts = [each[name] for each in uses]
        print(line((name.replace("_", " "), sum(counts), sum(map(bool, counts)))))


if __name__ == "__main__":
    main()
