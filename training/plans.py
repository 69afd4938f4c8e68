"""Choosing the variations that the admiral tries in its search, from a random pool of them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Final

import numpy as np

from nineTox.ai.admiral import Admiral
from nineTox.ai.captain import dig_in, strike
from nineTox.ai.evaluation import win_chances
from nineTox.ai.playbook import Kind, Playbook
from nineTox.ai.style import PLAIN, Variation
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.model.orders import Attack, Move
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view
from training.arena import Arena
from training.styles import NUMBERS, WEIGHTS, random_variation, variation

KEPT: Final = 16  # for each step
NEW: Final = 28  # in the pool, beside those that it has
LEAST_GAIN: Final = 0.02  # a smaller one would not be acted on
UNSETTLED: Final = (0.1, 0.9)  # the chances of winning at which a position is worth learning from
# The switches that a variation may set, and their other values.
SWITCHES: Final[dict[Kind, dict[str, tuple[Any, ...]]]] = {
    "fronts": {"most_attacks": (0, 1), "raids": (False,), "besiegers": (0,)},
    "one_fleet": {
        "most_attacks": (0, 1),
        "raids": (False,),
        "pickets_join": ("never", "always"),
        "aloft": (True,),
        "stance": ("afloat", "landed"),
        "station": (1, 2, 3, 4, 5),
        "spread": (False,),
    },
}


def decisions(log: WarLog) -> list[View]:
    """Each side's view as it first moved or attacked in each turn of an unsettled war."""
    found: dict[tuple[int, int], View] = {}
    for point, entry in enumerate(log.entries):
        if isinstance(entry.order, Move | Attack):
            seen = view(log.state_at(point), entry.side)
            if not seen.board.truce and UNSETTLED[0] < win_chances(seen)[seen.me] < UNSETTLED[1]:
                found.setdefault((seen.round, seen.me), seen)
    return list(found.values())


def candidate(kind: Kind, random: np.random.Generator) -> Variation:
    """A variation in all its numbers, or a bold one in a few. It may also set some switches."""
    size = len(NUMBERS[kind]) + len(WEIGHTS[kind])
    bold = variation(kind, random.normal(0, 2, size) * (random.random(size) < 0.25))
    varied = bold if random.random() < 0.6 else random_variation(kind, random, 1)
    values = {
        name: options[random.integers(len(options))]
        for name, options in SWITCHES[kind].items()
        if random.random() < 0.16
    }
    return Variation(varied.numbers, varied.weights, values)


def gains(playbook: Playbook, pool: Sequence[Variation], attack: bool, seen: View) -> list[float]:
    """What each variation gains in chance of winning, as the search judges it."""
    admiral = Admiral(0, PLAIN, 1, playbook)
    usual = admiral.usual_style(seen)
    search = admiral.search(seen, strike if attack else dig_in, usual)
    plain, *varied = search.chances([usual, *(each.of(usual) for each in pool)])
    return [max(0, each - plain - LEAST_GAIN) for each in varied]


def most_useful(
    arena: Arena, kind: Kind, playbook: Playbook, views: Sequence[View], *, attack: bool
) -> tuple[Variation, ...]:
    """One by one, the variations that add most to the best of those before, over all the views."""
    pool = [*(playbook.attacks if attack else playbook.defences), *playbook.exploiters]
    pool += [candidate(kind, arena.random) for _ in range(NEW)]
    table = np.array(list(arena.pool.map(partial(gains, playbook, pool, attack), views)))
    best, chosen = np.zeros((len(views), 1)), list[int]()
    for _ in range(KEPT):
        worth = np.maximum(table, best).sum(0)
        worth[chosen] = -1
        chosen.append(int(worth.argmax()))
        best = np.maximum(best, table[:, chosen[-1:]])
    print(f"  {'attacks' if attack else 'defences'} gain {best.mean():.3f}", flush=True)
    return tuple(pool[at] for at in chosen)
