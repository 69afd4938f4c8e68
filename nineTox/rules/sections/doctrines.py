"""Picking a strategy by doctrine (C1). Doctrines read only public facts, so they can be learned."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Final

from nineTox.rules.model.battle import Battle
from nineTox.rules.model.ruleset import Doctrine
from nineTox.rules.model.terms import ATTACKER, DEFENDER, NEUTRAL, STRATEGIES, Side, Strategy

# The strategy that beats each strategy.
COUNTER_TO: Final[dict[Strategy, Strategy]] = {
    "aggressive": "opportunistic",
    "cautious": "aggressive",
    "opportunistic": "cautious",
}


def chose_in(history: Sequence[Battle], side: Side) -> list[Battle]:
    """The battles in which a side's strategy was not forced."""
    return [
        battle
        for battle in history
        if side in battle.sides and not (battle.forced and battle.sides[DEFENDER] == side)
    ]


def before(history: Sequence[Battle], battle: Battle) -> list[Battle]:
    """The battles that came before one, which are all of them if it is still being fought."""
    return list(takewhile(lambda each: each is not battle, history))


def led_by(history: Sequence[Battle], side: Side, leader: str | None) -> list[Battle]:
    """The battles in which a side picked freely under this leader, or under none."""
    return [
        battle
        for battle in chose_in(history, side)
        if battle.revealed[battle.role_of(side)].leader == leader
    ]


def pick_in(battle: Battle, side: Side) -> Strategy:
    """The strategy that a side picked in a revealed battle."""
    return battle.revealed[battle.role_of(side)].strategy


def free_picks(history: Sequence[Battle], side: Side) -> list[Strategy]:
    """A side's past picks, oldest first, without the forced ones."""
    return [pick_in(battle, side) for battle in chose_in(history, side)]


def drills(doctrines: Mapping[str, Doctrine]) -> list[str]:
    """The doctrines that a side with habits may follow when nobody leads it: the cycles (C10)."""
    keys = sorted(doctrines)
    cycles = [key for key in keys if doctrines[key].rule == "cycle" and doctrines[key].pattern[1:]]
    return cycles or keys


def doctrine_pick(
    doctrine: Doctrine, side: Side, own: Sequence[Battle], enemy_picks: Sequence[Strategy]
) -> Strategy:
    """The strategy that a doctrine picks next.

    `own` is the battles in which this follower of the doctrine had a free pick.
    """
    pattern = doctrine.pattern
    if doctrine.rule == "repeat_win":
        return pattern[sum(not _came_off_better(battle, side) for battle in own) % len(pattern)]
    if doctrine.rule == "cycle" or not enemy_picks:
        return pattern[len(own) % len(pattern)]
    if doctrine.rule == "answer_commonest":
        return COUNTER_TO[max(STRATEGIES, key=enemy_picks.count)]
    return enemy_picks[-1] if doctrine.rule == "copy_last" else COUNTER_TO[enemy_picks[-1]]


def _came_off_better(battle: Battle, side: Side) -> bool:
    role = battle.role_of(side)
    return battle.losses is not None and battle.losses[role] < battle.losses[1 - role]


def neutral_pick(doctrine: Doctrine, history: Sequence[Battle], battle: Battle) -> Strategy:
    """What the guards of a neutral planet pick in a battle, by their doctrine."""
    own = [past for past in chose_in(history, NEUTRAL) if past.place == battle.place]
    return doctrine_pick(doctrine, NEUTRAL, own, free_picks(history, battle.sides[ATTACKER]))


def leaders_pick(
    doctrine: Doctrine, history: Sequence[Battle], battle: Battle, side: Side, leader: str | None
) -> Strategy:
    """What a side picks in a battle by a doctrine, under this leader or under none."""
    enemy_picks = free_picks(history, battle.sides[1 - battle.role_of(side)])
    return doctrine_pick(doctrine, side, led_by(history, side, leader), enemy_picks)
