"""Seeded randomness that is the same on every Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Uses only `Random.random`, whose sequence Python keeps stable, unlike that of `randint`."""

    def __init__(self, seed: int | str) -> None:
        self.fraction = Random(str(seed)).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.fraction() * (high - low + 1))

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(int(self.fraction() * len(left))) for _ in range(count)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))
