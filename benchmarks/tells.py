"""What reading an enemy's commanders is worth, in wars against the captain.

Each side plays its turns as a captain does, and has no habits itself. The table is Markdown, for
docs/ai.md. This is a long run, and no test of speed.
"""

import argparse
from functools import partial

from benchmarks.wars import add_series_options, headings, line, share, wars_on
from nineTox.ai import battle_answers
from nineTox.ai.captain import Captain
from nineTox.ai.enemy_habits import tells_of
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import PLAIN, Variation
from nineTox.chronicle.history import History
from nineTox.odds.tells import enemy_dossier
from nineTox.play.series import Entrant, play_series
from nineTox.rules.events.combat import Revealed
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import DEFENDER, NEUTRAL, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset


class Sound(Captain):
    """Draws each pick from the battle's equilibrium, whoever leads."""

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        return battle_answers.pick(view, question, self.style, self.random_for(view))


class Reader(Captain):
    """Picks, and chooses its battles, by what the dossiers on its screen suggest."""

    def plan(self, turn: Turn) -> Plan:
        self.style = self.style._replace(tells=tells_of(turn.view))
        yield from super().plan(turn)

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        habit = dossier.habit if (dossier := enemy_dossier(view)) else None
        return battle_answers.pick(view, question, self.style, self.random_for(view), habit)


SIDES: dict[str, Entrant] = {
    "reads nothing": Sound,
    "reads the dossiers": Reader,
    "and scouts commanders": partial(Reader, style=Variation(weights={"scouting": 80}).of(PLAIN)),
    "and assassinates": partial(
        Reader, style=Variation(weights={"scouting": 80, "assassination": 40}).of(PLAIN)
    ),
}


def forecasts(history: History) -> list[bool | None]:
    """For each free pick of the captain's, whether a dossier foretold it, or None if none tried."""
    captain, found = history.header.players.index("captain"), list[bool | None]()
    for before, entry, _ in history.walk():
        if entry.has(Revealed) and (battle := before.battle) and NEUTRAL not in battle.sides:
            role = battle.role_of(captain)
            if not (battle.forced and role == DEFENDER):
                dossier = enemy_dossier(view(before, 1 - captain))
                likely = dossier and dossier.likely_pick
                (reveal,) = [each for each in entry.events if isinstance(each, Revealed)]
                found.append(likely == reveal.revealed_sides[role].strategy if likely else None)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_series_options(parser, ("skirmish", "republic", "16x2"), seed=8500)
    args = parser.parse_args()
    print(headings(("side", *args.scenarios, "all", "picks called", "called rightly")))
    for name, side in SIDES.items():
        wins, calls = [], []
        for scenario in args.scenarios:
            wars = wars_on(
                scenario, load_ruleset(args.rules), [side, "captain"], args.games, args.seed
            )
            results = list(play_series(wars, args.processes, forecasts))
            wins.append(sum(each.winning_entrant == 0 for each in results))
            calls += [call for each in results for call in each.observed]
        made = [call for call in calls if call is not None]
        cells = [f"{each / args.games:.0%}" for each in wins]
        cells += [share(sum(wins), args.games * len(wins)), f"{len(made) / len(calls):.0%}"]
        print(line((name, *cells, f"{sum(made) / len(made):.0%}")), flush=True)


if __name__ == "__main__":
    main()
