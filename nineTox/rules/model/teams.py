"""`Teams`, which says which sides are allies (G5)."""

from collections.abc import Sequence
from functools import lru_cache

from nineTox.rules.model.terms import NEUTRAL, Record, Side


class Teams(Record, frozen=True):
    """The team of each side. A side without allies is a team of one, and so are the neutrals."""

    firsts: tuple[Side, ...]  # for each side and then the neutrals, the first side of its team

    @property
    def sides(self) -> range:
        return range(len(self.firsts) - 1)

    @property
    def groups(self) -> list[list[Side]]:
        """Each team's sides, in turn order."""
        return [self.of(side) for side in self.sides if self.firsts[side] == side]

    @property
    def has_allies(self) -> bool:
        return len(set(self.firsts)) < len(self.firsts)

    def hostile(self, one: Side, other: Side) -> bool:
        return self.firsts[one] != self.firsts[other]

    def of(self, side: Side) -> list[Side]:
        """A side and its allies, in turn order."""
        own = self.firsts[side]
        return [each for each, first in enumerate(self.firsts[:-1]) if first == own] or [side]

    def allies(self, side: Side) -> list[Side]:
        return [each for each in self.of(side) if each != side]

    def count(self, sides: Sequence[Side]) -> int:
        """How many teams these sides make."""
        return len({self.firsts[side] for side in sides})

    def totals(self, figures: Sequence[int]) -> list[int]:
        """For each side, the sum of its team's figures."""
        firsts, sums = self.firsts[:-1], [0] * len(self.firsts)
        for first, figure in zip(firsts, figures, strict=False):
            sums[first] += figure
        return [sums[first] for first in firsts]


@lru_cache(maxsize=64)
def teams_of(labels: tuple[str | None, ...]) -> Teams:
    """The teams in which sides with the same label are allies. None is no team."""
    firsts = [side if label is None else labels.index(label) for side, label in enumerate(labels)]
    return Teams((*firsts, NEUTRAL))
