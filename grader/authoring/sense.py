"""What makes the author's data sensible, and how much of that other data have lost.

Issued variants depend on these rules, so they may not change.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from grader.authoring.moves import Values
from grader.authoring.spec_paths import items_at, leaves_at
from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, ZERO, Number
from grader.models.fields import read_number
from grader.models.spec import Spec
from grader.models.variation import Variation

CLEAR = Number(1, 4)  # the least correlation that counts as a relation
WEAKEST = Number(1, 2)  # the part of that correlation which must remain
LEAST_RATIO = Number(3, 2)  # of two amounts, one of which was at least twice the other
MOST_CODES = 3  # a column of words with no more different numbers than this holds categories

# A column of numbers, as (column, ""), or whether a column has some word.
Feature: TypeAlias = tuple[int, str]
Pair: TypeAlias = tuple[Feature, Feature]


class _Summary(NamedTuple):
    contradictions: int  # further targets that rows with equal features have
    features: set[Feature]
    certain: set[Pair]  # a word of several rows, with the class that all of them have
    squared_correlations: dict[Pair, Number]  # each with its sign


class Sense:
    def __init__(self, spec: Spec, variation: Variation, example: Values) -> None:
        self._orders = [pair for path in _amounts(variation) for pair in _clear_orders(spec, path)]
        path, rows = _table(spec, variation)
        self._rows = [tuple(zip(*row, strict=True)) for row in rows]  # the paths, and their values
        # Points whose axes may be mirrored stand for nothing, and so have no trend to keep.
        self._has_meaning = path in (*variation.columns, *variation.measured) and (
            path not in variation.axes
        )
        columns = zip(*(own for _, own in self._rows), strict=True)
        self._are_numbers = list(map(_holds_numbers, columns))
        self._own = self._summary(example)
        self._relations = {
            pair: squared
            for pair, squared in self._own.squared_correlations.items()
            if abs(squared) >= CLEAR**2
        }

    def losses(self, values: Values) -> int:
        """New contradictions, and the words, relations and orders that are gone."""
        own, found = self._own, self._summary(values)
        weakened = sum(
            found.squared_correlations.get(pair, ZERO) / squared < WEAKEST**2
            for pair, squared in self._relations.items()
        )
        return (
            max(0, found.contradictions - own.contradictions)
            + len(own.features - found.features)
            + len(own.certain - found.certain)
            + weakened
            + sum(values[greater] < LEAST_RATIO * values[less] for greater, less in self._orders)
        )

    def _summary(self, values: Values) -> _Summary:
        rows = [tuple(map(values.get, paths, own)) for paths, own in self._rows]
        contradictions = len(set(rows)) - len({row[:-1] for row in rows})
        if not self._has_meaning:
            return _Summary(contradictions, set(), set(), {})
        columns, last = list(zip(*rows, strict=True)), len(self._are_numbers) - 1
        sums: dict[Feature, Number] = defaultdict(Number)
        squares: dict[Feature, Number] = defaultdict(Number)
        products: dict[Pair, Number] = defaultdict(Number)
        for index, column in enumerate(columns):
            for (value, result), count in Counter(zip(column, columns[last], strict=True)).items():
                feature, number = _cell(index, value, self._are_numbers[index])
                target, height = _cell(last, result, self._are_numbers[last])
                sums[feature] += count * number
                squares[feature] += count * number * number
                products[feature, target] += count * number * height
        spreads = {each: len(rows) * squares[each] - sums[each] ** 2 for each in sums}
        targets = [each for each in sums if each[0] == last]
        correlations, certain = {}, set()
        for feature, target in ((f, t) for f in sums.keys() - targets for t in targets):
            covariance = len(rows) * products[feature, target] - sums[feature] * sums[target]
            if covariance:
                spread = spreads[feature] * spreads[target]
                correlations[feature, target] = covariance * abs(covariance) / spread
            if feature[1] and target[1] and products[feature, target] == sums[feature] > 1:
                certain.add((feature, target))
        return _Summary(contradictions, set(sums), certain, correlations)


def _cell(column: int, value: Any, is_number: bool) -> tuple[Feature, Number]:
    number = _as_number(value) if is_number else None
    return ((column, str(value)), ONE) if number is None else ((column, ""), number)


def _as_number(value: Any) -> Number | None:
    try:
        return value if isinstance(value, Number) else read_number(value)
    except ValueError:
        return None


def _holds_numbers(column: Sequence[Any]) -> bool:
    may_be_codes = isinstance(column[0], str) and len(set(column)) <= MOST_CODES
    return not may_be_codes and all(_as_number(value) is not None for value in column)


def _table(spec: Spec, variation: Variation) -> tuple[str, list[list[tuple[KeyPath, Any]]]]:
    """The path of the features, and the rows. Each cell has its path. The last is the target."""
    for features, targets in variation.tables:
        rows: dict[KeyPath, list[tuple[KeyPath, Any]]] = {}
        paths = [path for path in (features, targets) if path]
        columns = [_cells_at(spec, path) for path in paths]
        for at, value in (cell for cells in columns for cell in cells):
            rows.setdefault(at[1:2], []).append((at, value))
        if all(columns) and len(set(map(len, rows.values()))) == 1:
            return features, list(rows.values())
    return "", []


def _cells_at(spec: Spec, path: str) -> list[tuple[KeyPath, Any]]:
    """A class that stands alone, as in `target: A`, is a cell too."""
    words = [(at, item) for at, item in items_at(spec, path) if isinstance(item, str)]
    return [cell for cell in words or leaves_at(spec, path) if len(cell[0]) > 1]


def _amounts(variation: Variation) -> list[str]:
    """Probabilities, losses and counts. The entries of a matrix of distances stand for nothing."""
    return [path for path in variation.positive if path not in variation.symmetric]


def _clear_orders(spec: Spec, path: str) -> Iterator[tuple[KeyPath, KeyPath]]:
    """Pairs the greatest of a table, a row or a column with each there that is at most half."""
    leaves = {at: value for at, value in leaves_at(spec, path) if isinstance(value, Number)}
    lines: dict[object, list[KeyPath]] = {}
    for at in leaves:
        for line in ((), *((at[:axis], at[axis + 1 :]) for axis in range(len(at)))):
            lines.setdefault(line, []).append(at)
    for paths in lines.values():
        greatest = max(paths, key=leaves.__getitem__)
        yield from ((greatest, at) for at in paths if 0 < 2 * leaves[at] <= leaves[greatest])
