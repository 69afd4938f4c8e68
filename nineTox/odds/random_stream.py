"""Seeded random numbers for AI sides and random galaxies, separate from a war's dice."""

from collections.abc import Iterable, Sequence
from random import Random

from nineTox.rules.model.terms import T


class RandomStream:
    """Random numbers seeded by some keys. It uses only `random()`, which no Python will change."""

    def __init__(self, *keys: int | str) -> None:
        self.fraction = Random(" ".join(map(str, keys))).random

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        return int(self.fraction() * limit)

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self.fraction()

    def happens(self, share: float) -> bool:
        """True with a probability of `share`."""
        return self.fraction() < share

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def some(self, options: Sequence[T]) -> list[T]:
        """A random selection of the options: at least one, and half of the time all."""
        if self.below(2):
            return list(options)
        return [each for each in options if self.below(2)] or [self.pick(options)]

    def weighted(self, weights: Sequence[float]) -> int:
        """A random index into `weights`, which are chances that add up to 1."""
        left = self.fraction()
        for index, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return index
        return max(range(len(weights)), key=weights.__getitem__)
