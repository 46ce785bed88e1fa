"""Chance that is the same on every machine and in every release: SHA-256 of a counter."""

import hashlib
import json
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def digest(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(parts).encode()).digest())


class Dice:
    def __init__(self, seed: str, number: int) -> None:
        self._key = digest("dice", seed, number)
        self._throws = 0

    def below(self, limit: int) -> int:
        self._throws += 1
        return digest(self._key, self._throws) % limit

    def bytes(self, count: int) -> bytes:
        self._throws += 1
        return hashlib.shake_256(f"{self._key} {self._throws}".encode()).digest(count)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
