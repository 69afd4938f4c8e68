"""Train the admiral against its own exploiters, and write its playbooks.

In the manner of policy-space response oracles, each round
1. searches for the captain's style that beats it most, and adds that to its opponents;
2. searches for its best answer to them all, and keeps that if it wins a play-off;
3. refits its evaluation, on wars among those sides;
4. chooses the plans that its search tries;
5. keeps what it has learned only if the whole admiral, search and all, wins a play-off with it.

The first two steps play it without its search, which would make each war ten times as long.
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

import msgspec
from msgspec.structs import replace

from benchmarks.bots import BOTS
from nineTox.ai.admiral import Admiral
from nineTox.ai.captain import Captain
from nineTox.ai.levels import BUDGET
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.playbook import PLAYBOOKS, PLAYBOOKS_FILE, Kind, Playbook
from nineTox.ai.style import PLAIN, Variation
from nineTox.odds.random_stream import RandomStream
from nineTox.play.series import Entrant
from nineTox.scenarios import load_ruleset
from training import evaluation, plans
from training.arena import Arena, reward
from training.styles import best_response

RULESETS: dict[Kind, str] = {"fronts": "campaign", "one_fleet": "classic"}
WHIM = 0.3  # the share of its turns in which an erratic captain tries some other plan
SHIPPED = 0.35  # the share of wars for the evaluation that are on the shipped maps
CROWDED = 0.08  # the share of wars for the evaluation that have more than two sides


class Erratic(Captain):
    """Takes some turns in a random plan, so that the evaluation sees where the search may lead."""

    def __init__(self, seed: int, usual: Variation, others: Sequence[Variation]) -> None:
        super().__init__(seed)
        self._usual, self._others = usual.of(PLAIN), others

    def plan(self, turn: Turn) -> Plan:
        chance = RandomStream("erratic", self.seed, turn.view.round)
        strays = self._others and chance.happens(WHIM)
        self.style = chance.pick(self._others).of(self._usual) if strays else self._usual
        yield from super().plan(turn)


def captain(varied: Variation) -> Entrant:
    return partial(Captain, style=varied.of(PLAIN))


def learner(playbook: Playbook, usual: Variation) -> Entrant:
    """An admiral with this usual style, and no search."""
    return partial(Admiral, style=PLAIN, budget=1, playbook=replace(playbook, usual=usual))


def searcher(playbook: Playbook) -> Entrant:
    return partial(Admiral, style=PLAIN, budget=BUDGET, playbook=playbook)


def play_off(
    arena: Arena, sides: Sequence[Entrant], against: Sequence[Entrant], duels: int
) -> list[float]:
    """Each side's mean reward over the same wars, in which the opponents take turns."""
    wars = [
        war
        for number in range(duels)
        for war in arena.duel(sides[0], against[number % len(against)])
    ]
    return [
        fmean(
            map(
                reward, arena.play([replace(war, entrants=(side, war.entrants[1])) for war in wars])
            )
        )
        for side in sides
    ]


def train_round(arena: Arena, kind: Kind, playbook: Playbook, effort: int) -> Playbook:
    """One round of training. `effort` scales the number of wars and positions in each step."""
    current = learner(playbook, playbook.usual)
    exploiter = best_response(arena, kind, captain, Variation(), [current], effort)
    playbook = replace(playbook, exploiters=(*playbook.exploiters, exploiter))
    before, bots = playbook, list(BOTS.values())
    threats = [play_off(arena, [bot], [current], effort)[0] for bot in bots]
    print(f"  rewards of the bots: {[round(each, 2) for each in threats]}", flush=True)
    opponents: list[Entrant] = ["captain", *map(captain, playbook.exploiters)]
    opponents += [bot for bot, threat in zip(bots, threats, strict=True) if threat > -0.5]

    answer = best_response(
        arena, kind, partial(learner, playbook), playbook.usual, opponents, effort
    )
    old, new = play_off(arena, [current, learner(playbook, answer)], opponents, 15 * effort)
    print(f"  play-off: its style {old:+.2f}, the new one {new:+.2f}", flush=True)
    playbook = replace(playbook, usual=answer if new > old else playbook.usual)

    styles = [Variation(), Variation(), playbook.usual, *playbook.exploiters[-1:]]
    others = (*playbook.attacks, *playbook.defences)

    def erratic() -> Entrant:
        return partial(Erratic, usual=styles[arena.random.integers(len(styles))], others=others)

    counts = arena.random.choice(
        [2, 3, 4], 180 * effort, p=[1 - CROWDED, CROWDED / 3, 2 * CROWDED / 3]
    )
    wars = [arena.war([erratic() for _ in range(sides)], SHIPPED) for sides in counts]
    samples = [each.observed for each in arena.play(wars, evaluation.sample) if each.observed]
    playbook = replace(playbook, fit=evaluation.fit(samples))

    current = learner(playbook, playbook.usual)
    wars = [
        war for n in range(3 * effort) for war in arena.duel(current, opponents[n % len(opponents)])
    ]
    views = [seen for each in arena.play(wars, plans.decisions) for seen in each.observed]
    views = [views[at] for at in arena.random.permutation(len(views))[: 16 * effort]]
    playbook = replace(
        playbook,
        attacks=plans.most_useful(arena, kind, playbook, views, attack=True),
        defences=plans.most_useful(arena, kind, playbook, views, attack=False),
    )
    # The plans are chosen by the evaluation, so they may only have found its blind spots.
    old, new = play_off(arena, [searcher(before), searcher(playbook)], opponents, 15 * effort)
    print(f"  play-off with search: as it was {old:+.2f}, as trained {new:+.2f}", flush=True)
    return playbook if new > old else before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=RULESETS, default=list(RULESETS))
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--effort", type=int, default=4, help="scales the wars in each step")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for kind in args.kinds:
            arena = Arena(load_ruleset(RULESETS[kind]), pool, args.seed)
            playbook = replace(PLAYBOOKS[kind], exploiters=())
            for number in range(1, args.rounds + 1):
                print(f"{RULESETS[kind]}, round {number}", flush=True)
                PLAYBOOKS[kind] = playbook = train_round(arena, kind, playbook, args.effort)
                PLAYBOOKS_FILE.write_bytes(
                    msgspec.json.format(msgspec.json.encode(PLAYBOOKS)) + b"\n"
                )


if __name__ == "__main__":
    main()
