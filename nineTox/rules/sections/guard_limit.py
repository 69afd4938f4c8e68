"""How many trained guards a planet can keep, and which classes count as trained (U7)."""

from collections.abc import Iterable
from typing import Final, Protocol

from nineTox.rules.model.army import Unit
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import MAX_UNITS, Rank

NO_LIMIT: Final = MAX_UNITS


class Limited(Protocol):
    """Anything that says if a planet has a guard limit: a `World`, or a scenario file's planet."""

    @property
    def guard_limit(self) -> bool: ...


def guard_limit(world: Limited, population: int) -> int:
    """How many trained guards a planet with this population can keep, or `NO_LIMIT`."""
    return population if world.guard_limit else NO_LIMIT


def is_trained(ruleset: Ruleset, rank: Rank) -> bool:
    return rank >= ruleset.units.limited_from


def trained(ruleset: Ruleset, units: Iterable[Unit]) -> list[Unit]:
    """The units whose class counts against the guard limit."""
    least = ruleset.units.limited_from
    return [unit for unit in units if (unit.kit or not least) and unit.rank >= least]


def would_become_trained(ruleset: Ruleset, unit: Unit) -> bool:
    """Whether one more piece of equipment would make a unit count against the limit."""
    return unit.rank + 1 == ruleset.units.limited_from


def best_untrained_rank(ruleset: Ruleset) -> Rank:
    return max(0, ruleset.units.limited_from - 1)
