"""What reading an enemy's commanders is worth, in wars against the captain.

Each side plays its turns as a captain does, and has no habits itself. The table is Markdown, for
docs/ai.md. This is a long run, and no test of speed.
"""

import argparse
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.bots import Captain
from benchmarks.wars import add_series_options, headings, line, share, wars_on
from nineTox.ai import chance_of_habits
from nineTox.ai.battles import Stakes, pick
from nineTox.ai.estimate import equilibrium, estimate
from nineTox.chronicle.war_log import WarLog
from nineTox.odds.tells import Dossier, enemy_dossier
from nineTox.play.series import Entrant, play_series
from nineTox.rules.events.combat import Revealed
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import DEFENDER, NEUTRAL, STRATEGIES, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset


def _dossier(view: View) -> Dossier | None:
    """The dossier that a person who plays against the captain is shown."""
    return enemy_dossier(view, chance_of_habits("captain") or 0)


class Sound(Captain):
    """Draws each pick from the battle's equilibrium, whoever leads."""

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        if not question.strategies[1:]:
            return question.strategies[0]
        return pick(Stakes(view, self.weights), self.random_for(view), self.habit(view))

    def habit(self, view: View) -> dict[Strategy, float] | None:
        return None


class Reader(Sound):
    """Picks by what the dossiers on its screen suggest."""

    def habit(self, view: View) -> dict[Strategy, float] | None:
        return dossier.habit if (dossier := _dossier(view)) else None


SIDES: dict[str, Entrant] = {"reads nothing": Sound, "reads the dossiers": Reader}


class Guess(NamedTuple):
    """A real battle in which both sides picked freely."""

    called: bool | None  # whether a dossier foretold the captain's pick, or None if none tried
    gain: float  # the captain's mean loss less its enemy's, beyond what sound picks would give


def guesses(log: WarLog) -> list[Guess]:
    captain, found = log.header.players.index("captain"), list[Guess]()
    for before, entry, _ in log.walk():
        battle = before.battle
        if battle and entry.has(Revealed) and NEUTRAL not in battle.sides:
            if battle.forced or max(battle.powers) >= 3 * min(battle.powers):
                continue
            (reveal,) = [each for each in entry.events if isinstance(each, Revealed)]
            attack, defence = (each.strategy for each in reveal.revealed_sides)
            seen, role = view(before, 1 - captain), battle.role_of(captain)
            likely = (dossier := _dossier(seen)) and dossier.likely_pick
            gain = attackers_gain(seen, attack, defence)
            called = likely == (attack, defence)[role] if likely else None
            found.append(Guess(called, gain if role == DEFENDER else -gain))
    return found


def attackers_gain(seen: View, attack: Strategy, defence: Strategy) -> float:
    """The difference in mean losses that two picks give, less that of the equilibrium."""
    forces = engagement(seen)
    rules = seen.ruleset, seen.ruleset
    table = [[estimate(rules, forces, (a, d)) for d in STRATEGIES] for a in STRATEGIES]
    trades = [[each.defender_loss - each.attacker_loss for each in row] for row in table]
    return trades[STRATEGIES.index(attack)][STRATEGIES.index(defence)] - equilibrium(trades).value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_series_options(parser, ("skirmish", "republic", "16x2"), seed=8500)
    args = parser.parse_args()
    print(
        headings(
            ("side", *args.scenarios, "all", "picks called", "called rightly", "gain in a battle")
        )
    )
    for name, side in SIDES.items():
        wins, battles = [], []
        for scenario in args.scenarios:
            wars = wars_on(
                scenario, load_ruleset(args.rules), [side, "captain"], args.games, args.seed
            )
            results = list(play_series(wars, args.processes, guesses))
            wins.append(sum(each.winning_entrant == 0 for each in results))
            battles += [guess for each in results for guess in each.observed]
        made = [each.called for each in battles if each.called is not None]
        gains = [each.gain for each in battles]
        gain = f"{fmean(gains):+.1f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.1f}"
        cells = [f"{each / args.games:.0%}" for each in wins]
        cells += [share(sum(wins), args.games * len(wins)), f"{len(made) / len(battles):.0%}"]
        print(line((name, *cells, f"{sum(made) / len(made):.0%}", gain)), flush=True)


if __name__ == "__main__":
    main()
