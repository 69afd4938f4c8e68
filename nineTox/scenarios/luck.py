"""Seeded choices that are the same on every Python: only `Random.random` is promised to be."""

from collections.abc import Iterable, Sequence
from random import Random

from nineTox.rules.model.terms import T


class Luck:
    def __init__(self, seed: int) -> None:
        self._random = Random(f"{seed}")  # as text, or a seed and its negative would be one

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self._random.random()

    def chance(self, share: float) -> bool:
        return self._random.random() < share

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.between(0, len(items)))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random.random())
