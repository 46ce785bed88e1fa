"""Finds the variants that a sheet may really belong to, by the numbers that they share with it."""

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import TypeVar
from zlib import crc32

from grader.engine.numbers import Number

MOST_CANDIDATES = 3

Variant = TypeVar("Variant", bound=Hashable)


def prints_of(values: Mapping[str, object]) -> list[int]:
    """A short hash of each number with its id. It keeps two digits, so rounding hardly matters."""
    numbers = (f"{id}={float(v):.2g}" for id, v in values.items() if isinstance(v, Number))
    return sorted({crc32(number.encode()) for number in numbers})


def nearer_variants(
    work: Set[int], own_key: Iterable[int], known: Iterable[tuple[Variant, Set[int]]]
) -> list[Variant]:
    """The few variants that share more of the work's prints than its own key does, best first."""
    unexplained = set(work).difference(own_key)
    to_beat = len(work) - len(unexplained)
    nearer = [
        (shared, variant)
        for variant, prints in known
        if not prints.isdisjoint(unexplained) and (shared := len(prints & work)) > to_beat
    ]
    nearer.sort(key=lambda pair: -pair[0])
    return list(dict.fromkeys(variant for _, variant in nearer))[:MOST_CANDIDATES]
