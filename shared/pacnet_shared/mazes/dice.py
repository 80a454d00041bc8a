"""Chance that is the same on every computer and every Python, which `random` does not promise."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar

T = TypeVar("T")

MOST_SEED: Final = 2**64 - 1


class Dice:
    """SplitMix64, whose numbers are unrelated even for neighbouring seeds."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        bits = self._state = (self._state + 0x9E3779B97F4A7C15) & MOST_SEED
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MOST_SEED
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MOST_SEED
        return (bits ^ bits >> 31) % limit

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result: list[T] = []
        for item in items:
            result.insert(self.below(len(result) + 1), item)
        return result
