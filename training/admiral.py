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
from itertools import cycle, islice
from statistics import fmean

import msgspec
from msgspec.structs import replace

from benchmarks.bots import BOTS
from nineTox.ai.admiral import Admiral
from nineTox.ai.candidates import candidates
from nineTox.ai.captain import Captain, build_up, dig_in, strike
from nineTox.ai.concession import is_hopeless
from nineTox.ai.levels import BUDGET
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.playbook import PLAYBOOKS, PLAYBOOKS_FILE, Kind, Playbook
from nineTox.ai.style import PLAIN, Variation
from nineTox.odds.random_stream import RandomStream
from nineTox.play.series import Entrant
from nineTox.rules.model.orders import Concede
from nineTox.scenarios import load_ruleset
from training import evaluation, plans
from training.arena import Arena, reward
from training.styles import best_response

RULESETS: dict[Kind, str] = {"fronts": "campaign", "one_fleet": "classic"}
MAX_EXPLOITERS = 3  # the latest are kept
TROUBLE = -0.7  # the mean reward from which a bot is worth training against
WHIM = 0.25  # the share of its steps in which an erratic captain tries some other plan
TRICKS = {"fronts": 0.0, "one_fleet": 0.08}  # the share of bots among the evaluation's sides
SHIPPED = 0.35  # the share of wars for the evaluation that are on the shipped maps
CROWDED = 0.15  # the share of wars for the evaluation that have more than two sides


class Erratic(Captain):
    """Takes some steps by a random plan, so that the evaluation sees where the search may lead."""

    def __init__(self, seed: int, usual: Variation, playbook: Playbook) -> None:
        super().__init__(seed, usual.of(PLAIN))
        self._playbook = playbook

    def plan(self, turn: Turn) -> Plan:
        if is_hopeless(turn.view):
            yield Concede()
        chance = RandomStream("erratic", self.seed, turn.view.round)
        yield from build_up(turn, self.style)
        for step in (strike, dig_in):
            strays = chance.happens(WHIM)
            styles = candidates(turn, step, self.style, self._playbook) if strays else [self.style]
            yield from step(turn, chance.pick(styles))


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


def opponents_of(arena: Arena, playbook: Playbook, effort: int) -> list[Entrant]:
    """Its exploiters, the bots that give it any trouble, and the captain as often as all those."""
    bots, current = list(BOTS.values()), learner(playbook, playbook.usual)
    threats = [play_off(arena, [bot], [current], 4 * effort)[0] for bot in bots]
    print(f"  rewards of the bots: {[round(each, 2) for each in threats]}", flush=True)
    others = list(map(captain, playbook.exploiters))
    others += [bot for bot, threat in zip(bots, threats, strict=True) if threat > TROUBLE]
    return [each for other in others for each in ("captain", other)] or ["captain"]


def add_exploiter(arena: Arena, kind: Kind, playbook: Playbook, effort: int) -> Playbook:
    current = learner(playbook, playbook.usual)
    found = best_response(arena, kind, captain, Variation(), [current], 2 * effort)
    return replace(playbook, exploiters=(*playbook.exploiters, found)[-MAX_EXPLOITERS:])


def train_style(arena: Arena, kind: Kind, playbook: Playbook, effort: int) -> Playbook:
    player, opponents = partial(learner, playbook), opponents_of(arena, playbook, effort)
    answer = best_response(arena, kind, player, playbook.usual, opponents, 8 * effort)
    old, new = play_off(arena, [player(playbook.usual), player(answer)], opponents, 75 * effort)
    print(f"  play-off: its style {old:+.2f}, the new one {new:+.2f}", flush=True)
    return replace(playbook, usual=answer) if new > old else playbook


def fit_evaluation(arena: Arena, kind: Kind, playbook: Playbook, effort: int) -> Playbook:
    styles = [Variation(), Variation(), playbook.usual, *playbook.exploiters[-1:]]
    bots = list(BOTS.values())

    def erratic() -> Entrant:
        if arena.random.random() < TRICKS[kind]:
            return bots[arena.random.integers(len(bots))]
        return partial(Erratic, usual=styles[arena.random.integers(len(styles))], playbook=playbook)

    counts = arena.random.choice(
        [2, 3, 4], 180 * effort, p=[1 - CROWDED, CROWDED / 3, 2 * CROWDED / 3]
    )
    wars = [arena.war([erratic() for _ in range(sides)], SHIPPED) for sides in counts]
    samples = [each.observed for each in arena.play(wars, evaluation.sample) if each.observed]
    return replace(playbook, fit=evaluation.fit(samples))


def choose_plans(arena: Arena, kind: Kind, playbook: Playbook, effort: int) -> Playbook:
    current, opponents = learner(playbook, playbook.usual), opponents_of(arena, playbook, effort)
    wars = [
        war for each in islice(cycle(opponents), 6 * effort) for war in arena.duel(current, each)
    ]
    views = [seen for each in arena.play(wars, plans.decisions) for seen in each.observed]
    views = [views[at] for at in arena.random.permutation(len(views))[: 30 * effort]]
    return replace(
        playbook,
        attacks=plans.most_useful(arena, kind, playbook, views, attack=True),
        defences=plans.most_useful(arena, kind, playbook, views, attack=False),
    )


def better_of(arena: Arena, before: Playbook, after: Playbook, effort: int) -> Playbook:
    """The playbook that does better with search. Plans may only exploit the evaluation's faults."""
    sides, opponents = [searcher(before), searcher(after)], opponents_of(arena, after, effort)
    old, new = play_off(arena, sides, opponents, 20 * effort)
    print(f"  play-off with search: as it was {old:+.2f}, as trained {new:+.2f}", flush=True)
    return after if new > old else before


STEPS = {
    "exploiter": add_exploiter,
    "style": train_style,
    "evaluation": fit_evaluation,
    "plans": choose_plans,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=RULESETS, default=list(RULESETS))
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=list(STEPS))
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--effort", type=int, default=4, help="scales the wars in each step")
    parser.add_argument("--no-play-off", action="store_true", help="keep whatever is learned")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for kind in args.kinds:
            arena = Arena(load_ruleset(RULESETS[kind]), pool, args.seed)
            for number in range(1, args.rounds + 1):
                playbook = PLAYBOOKS[kind]
                for step in args.steps:
                    print(f"{RULESETS[kind]}, round {number}: {step}", flush=True)
                    playbook = STEPS[step](arena, kind, playbook, args.effort)
                if not args.no_play_off:
                    playbook = better_of(arena, PLAYBOOKS[kind], playbook, args.effort)
                PLAYBOOKS[kind] = playbook
                PLAYBOOKS_FILE.write_bytes(
                    msgspec.json.format(msgspec.json.encode(PLAYBOOKS)) + b"\n"
                )


if __name__ == "__main__":
    main()
