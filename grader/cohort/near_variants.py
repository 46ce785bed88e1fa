"""Finds the variants that a sheet may really belong to, from short runs of its numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from zlib import crc32

from grader.engine.numbers import Number

RUN = 3
MOST_HOLDERS = 40  # a run that more sheets have tells nothing, and would cost time
LEAST_SHARE = 1 / 4  # of a sheet's runs
MOST_CANDIDATES = 3


def prints_of(values: Mapping[str, object]) -> list[int]:
    """Runs along the work and down each column, at two digits, so that rounding hardly matters."""
    numbers = [f"{id}={float(v):.2g}" for id, v in sorted(values.items()) if isinstance(v, Number)]
    columns = defaultdict(list, {"": numbers})
    for number in numbers:
        columns[number.partition("=")[0].rpartition(".")[2]].append(number)
    runs = (
        " ".join(column[start : start + RUN])
        for column in columns.values()
        for start in range(max(1, len(column) - RUN + 1))
        if column
    )
    return sorted({crc32(run.encode()) for run in runs})


class Index:
    """Holds each variant's key, and the work that was done on it, which a copy may follow."""

    def __init__(self) -> None:
        self._codes: dict[frozenset[int], dict[str, None]] = defaultdict(dict)
        self._holders: dict[int, list[frozenset[int]]] = defaultdict(list)

    def add(self, code: str, prints: Iterable[int]) -> None:
        if (own := frozenset(prints)) not in self._codes:
            for each in own:
                self._holders[each].append(own)
        self._codes[own][code] = None

    def candidates(self, code: str | None, prints: Iterable[int], key: Iterable[int]) -> list[str]:
        """The other variants that have more in common with this work than its own key has."""
        own = frozenset(prints)
        rare = (self._holders.get(each, []) for each in sorted(own))
        met = Counter(other for each in rare if len(each) <= MOST_HOLDERS for other in each)
        least = max(LEAST_SHARE * len(own), len(own.intersection(key)) + 1)
        near = (
            other for other, _ in met.most_common(2 * MOST_CANDIDATES) if len(own & other) >= least
        )
        codes = (next((c for c in self._codes[other] if c != code), None) for other in near)
        return list(dict.fromkeys(filter(None, codes)))[:MOST_CANDIDATES]
