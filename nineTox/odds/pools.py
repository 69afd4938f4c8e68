"""The chance of each number of hits from a pool of exploding d10s, and so of an operation."""

from functools import lru_cache
from math import fsum, nextafter
from typing import NamedTuple

from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import Operation, Record
from nineTox.rules.sections.dice import average_hits, true_chance
from nineTox.rules.sections.operation_targets import OperationTerms, worth_of

# Explosions make the tail endless. It is cut at chances too small to change a float of 1.
NEGLIGIBLE = 1e-17
_ONE = 2**64
_DIGIT_BYTES = 16  # room for a chance below 1, in units of _ONE squared


class Spread(NamedTuple):
    """A distribution over integers: `chances[i]` is the chance of `least + i`."""

    least: int
    chances: tuple[float, ...]

    @property
    def values(self) -> range:
        return range(self.least, self.least + len(self.chances))

    def items(self) -> list[tuple[int, float]]:
        return list(enumerate(self.chances, self.least))


def hit_chances(ruleset: Ruleset, dice: int) -> Spread:
    """The distribution of a pool's hits, which are never below 0 (D1 to D3)."""
    if ruleset.battle.average_dice:
        return Spread(average_hits(ruleset, dice), (1.0,))
    least, chances = _net_hits(ruleset.battle.hit_from, dice)
    if least >= 0:
        return Spread(least, chances)
    return Spread(0, (fsum(chances[: 1 - least]), *chances[1 - least :]))


def tail_chance(ruleset: Ruleset, dice: int, net: int) -> float:
    """The chance of so many hits less botches, or of a result still further from the usual."""
    rolls = _net_hits(ruleset.battle.hit_from, dice).items()
    below = fsum(chance for hits, chance in rolls if hits <= net)
    return min(below, fsum(chance for hits, chance in rolls if hits >= net))


def uncertain(ruleset: Ruleset, chance: float) -> float:
    """Clamp a chance to strictly between 0 and 1, unless the dice are average.

    Any pool can miss and any can explode, so rounding must not make a result look certain.
    """
    if ruleset.battle.average_dice:
        return chance
    return min(max(float(chance), nextafter(0, 1)), nextafter(1, 0))


def mean_hits(ruleset: Ruleset, dice: int) -> float:
    """A pool's mean hits.

    For a small pool that is a little over 4/9 a die, since botches cannot take it below 0.
    """
    return fsum(hits * chance for hits, chance in hit_chances(ruleset, dice).items())


@lru_cache(maxsize=2048)
def _net_hits(hit_from: int, dice: int) -> Spread:
    if dice == 0:
        return Spread(0, (1.0,))
    if dice == 1:
        return _one_die(hit_from)
    # Splitting at a power of two lets pools of all sizes share their parts.
    part = 1 << ((dice - 1).bit_length() - 1)
    return _convolve(_net_hits(hit_from, part), _net_hits(hit_from, dice - part))


def _one_die(hit_from: int) -> Spread:
    """The distribution of one die's net hits.

    A 10 is one hit more than a fresh die gives, so each chance includes a tenth of the one before.
    """
    last_face = [0.1, (hit_from - 2) / 10, (10 - hit_from) / 10]  # botch, miss, plain hit
    chances = [last_face.pop(0)]
    while last_face or chances[-1] > NEGLIGIBLE:
        chances.append((last_face.pop(0) if last_face else 0) + chances[-1] / 10)
    return Spread(-1, tuple(chances))


def _convolve(one: Spread, other: Spread) -> Spread:
    """Convolve by one multiplication of long integers, whose digits are fixed-point chances.

    That is several times faster than a loop, and rounds the same on every machine.
    """
    size = _DIGIT_BYTES * (len(one.chances) + len(other.chances) - 1)
    digits = (_packed(one) * _packed(other)).to_bytes(size)
    sums = [
        int.from_bytes(digits[index : index + _DIGIT_BYTES])
        for index in range(0, size, _DIGIT_BYTES)
    ]
    chances = [total / _ONE**2 for total in sums]
    kept = [index for index, chance in enumerate(chances) if chance > NEGLIGIBLE]
    return Spread(one.least + other.least + kept[0], tuple(chances[kept[0] : kept[-1] + 1]))


def _packed(spread: Spread) -> int:
    digits = [round(chance * _ONE).to_bytes(_DIGIT_BYTES) for chance in spread.chances]
    return int.from_bytes(b"".join(digits))


class OperationOdds(Record, frozen=True):
    """An operation's chances of success and of being found out, and its mean gain."""

    success: float  # for espionage, also undetected
    exposure: float
    worth: float  # the mean steps, dice, percent or soak, with a failure as 0


def operation_odds(ruleset: Ruleset, operation: Operation, terms: OperationTerms) -> OperationOdds:
    rules, exposure = ruleset.operations[operation], true_chance(ruleset, 10 * terms.exposure) / 100
    unspoiled = 1 - exposure if operation == "espionage" else 1
    rolls = [each for each in hit_chances(ruleset, terms.dice).items() if each[0] >= terms.needed]
    success = fsum(chance for _, chance in rolls)
    success = success and uncertain(ruleset, success)
    worth = fsum(chance * worth_of(rules, terms.needed, hits) for hits, chance in rolls)
    return OperationOdds(success * unspoiled, exposure, worth * unspoiled)
