"""Why a battle went as it did, from its pools and its dice."""

from collections.abc import Iterator
from typing import Final

from nineTox.chronicle.phrases import counted, dice
from nineTox.odds.pools import mean_hits
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Role
from nineTox.rules.sections.doctrines import COUNTER_TO

_LEAST: Final = 3  # dice, for a cause to be worth telling
_FOR_THE_MEAN: Final = 20  # dice, in which botches are seldom lost


def why_won(ruleset: Ruleset, battle: Battle, names: tuple[str, str]) -> str:
    """A sentence with the one or two things that did most for the winner, or else nothing."""
    if battle.outcome == "both_destroyed":
        return ""
    role = ATTACKER if battle.outcome in ("won", "retreated") else DEFENDER
    ranked = sorted(_causes(ruleset, battle, role), key=lambda cause: -cause[0])
    chief = [words for worth, words in ranked[:2] if worth >= max(_LEAST, ranked[0][0] / 2)]
    if not chief:
        return ""
    own, enemy = battle.powers[role], battle.powers[1 - role]
    who = battle.revealed[role].leader or names[role]
    odds = f"With only {own} against {enemy}, " if 4 * own < 3 * enemy else ""
    sentence = f"{odds}{who} {', and '.join(chief)}."
    return sentence[0].upper() + sentence[1:]


def _causes(ruleset: Ruleset, battle: Battle, role: Role) -> Iterator[tuple[float, str]]:
    """All that may have told for a side, each with its worth in dice and in words."""
    own, enemy = battle.revealed[role], battle.revealed[1 - role]
    mine, theirs = battle.powers[role], battle.powers[1 - role]
    yield mine - theirs, f"had the numbers, {mine} to {theirs}"

    guesses = f"{own.strategy} against {enemy.strategy}", f"{enemy.strategy} against {own.strategy}"
    guess = 0.0
    for sign, side, label in ((1, own, guesses[0]), (-1, enemy, guesses[1])):
        for line in side.lines[1:]:  # the first is its power
            worth = sign * line.hundredths / 100
            if line.label == label:
                guess += worth
            elif sign > 0:
                yield worth, f"gained {dice(round(worth))} from {line.label}"
            else:
                yield worth, f"saw {line.label} cost the enemy {dice(round(worth))}"
    if own.strategy == COUNTER_TO[enemy.strategy] and not (battle.forced and role == ATTACKER):
        yield guess, f"guessed right, {guesses[0]}"

    per_die = mean_hits(ruleset, _FOR_THE_MEAN) / _FOR_THE_MEAN
    for source, soak in own.free_soak:
        yield soak / per_die, f"had {soak} free soak from {source}"
    good, bad = (each.hits / per_die - each.dice for each in (own, enemy))
    yield good, f"rolled well, {counted(own.hits, 'hit')} on {dice(own.dice)}"
    yield -bad, f"saw the enemy roll badly, {counted(enemy.hits, 'hit')} on {dice(enemy.dice)}"
