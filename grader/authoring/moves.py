"""The changes that lead from a spec's own numbers to a variant's."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from grader.authoring.dice import Dice
from grader.authoring.spec_paths import items_at, leaves_at, vectors_in
from grader.engine.expressions import KeyPath
from grader.engine.numbers import TEN, ZERO, Number, decimal_places
from grader.engine.roots import spell_root
from grader.models.spec import Spec, Variants
from grader.models.variation import Variation, key_of

Values: TypeAlias = Mapping[KeyPath, Any]

LEAST_STEPS = 5  # to either side of zero, or across the plane
MOST_CHOICES = 2_001
CANDIDATES, SIFTINGS, MOST_PASSING, MOST_KNOBS_SIFTED = 4_000, 6, 8, 100
LOOKED_AT_FIRST = 1_000  # candidates, among which one nearly always passes
THROWS = 12
TRUTH_TABLE = {-1, 0, 1}


class Knob(NamedTuple):
    """One value of a spec, with those that it may take. A matrix's entry has its mirror image."""

    paths: Sequence[KeyPath]
    choices: Sequence[Any]


class Moves:
    def __init__(
        self, spec: Spec, variation: Variation, wishes: Variants, *, finely: bool = False
    ) -> None:
        """`finely` takes steps of the last decimal place: 0.01 and not 0.05 for 0.1 and 0.85."""
        self._spec, self._variation, self._wishes = spec, variation, wishes
        self._finely = finely
        self.knobs = [knob for path in variation.paths for knob in self._knobs(path)]
        self.sieve = variation.sieve if 0 < len(self.knobs) <= MOST_KNOBS_SIFTED else None
        self.choices = {path: knob.choices for knob in self.knobs for path in knob.paths}
        self._sums = {path: row for row in self._rows_with_a_sum() for path in row}
        self.example: Values = {
            at: value
            for path in (*variation.paths, *variation.negated)
            for at, value in leaves_at(spec, path)
        }

    def whole_changes(self, dice: Dice) -> Iterator["Change"]:
        """Each is made on the values as they are by then, and need not be kept."""
        yield lambda values: self._exchanged(values, dice)
        yield lambda values: self._mirrored(values, dice)
        if dice.below(2):
            yield self._negated
        for path in self._variation.groups:
            for at, group in items_at(self._spec, path):
                yield partial(self._shifted, list(vectors_in(at, group)), dice)

    def turned(
        self,
        values: Values,
        knobs: Sequence[Knob],
        dice: Dice,
        *,
        far: bool,
        fits: Callable[[Values], bool] | None = None,
    ) -> Values:
        """A near turn is likelier to leave the run as long as it was.

        A knob stays as it is if a few throws give no values that pass `fits`.
        """
        changes: dict[KeyPath, Any] = {}
        for paths, choices in knobs:
            old = values[paths[0]]
            if old in choices and not far:
                index = choices.index(old)
                reach = max(2, len(choices) // 8) if self._wishes.drawing > 1 else 2
                choices = choices[max(0, index - reach) : index + reach + 1]
            may_stay = len(knobs) > 1 and len(choices) < 4  # or bits would all turn over together
            others = [choice for choice in choices if may_stay or choice != old] or choices
            for _ in range(min(THROWS, len(others))):
                own: Values = dict.fromkeys(paths, new := dice.pick(others))
                if paths[0] in self._sums:
                    own = self._transferred({**values, **changes}, paths[0], new, dice)
                if fits is None or new == old or fits({**values, **changes, **own}):
                    changes |= own
                    break
        return changes

    def _transferred(self, values: Values, path: KeyPath, new: Number, dice: Dice) -> Values:
        """A probability changes only if another of its row can make up the difference."""
        gain, choices = new - values[path], self.choices[path]
        others = [at for at in self._sums[path] if at != path and values[at] - gain in choices]
        if not others:
            return {}
        other = dice.pick(others)
        return {path: new, other: values[other] - gain}

    def _rows_with_a_sum(self) -> Iterator[list[KeyPath]]:
        for path, axes in self._variation.summed.items():
            rows: dict[KeyPath, list[KeyPath]] = {}
            for at, _ in leaves_at(self._spec, path):
                depth = path.count(".") + 1
                table, index = at[:depth], at[depth:]
                summed = {axis % len(index) for axis in axes}
                fixed = tuple(each for axis, each in enumerate(index) if axis not in summed)
                rows.setdefault((*table, *fixed), []).append(at)
            yield from rows.values()

    def sifted(self, spec: Spec, dice: Dice, rounds: int) -> Iterator[Values]:
        """Wholly new numbers that pass the model's sieve."""
        if self.sieve is None:
            return
        import numpy as np

        floats = {paths[0]: np.array(choices, float) for paths, choices in self.knobs}
        for _ in range(SIFTINGS):
            thrown = np.frombuffer(dice.bytes(2 * CANDIDATES * len(floats)), "<u2")
            room = MOST_PASSING
            for part in np.hsplit(thrown.reshape(len(floats), -1), [LOOKED_AT_FIRST]):
                rows = zip(floats.items(), part, strict=True)
                picks = {at: row % len(own) for (at, own), row in rows}
                drawn = {at: floats[at].take(row) for at, row in picks.items()}
                passing = self.sieve(spec, partial(_column, drawn, part.shape[1]), rounds)
                if passing is None:
                    return
                for index in np.flatnonzero(passing[1:])[:room]:
                    room -= 1
                    yield {at: self.choices[at][row[index]] for at, row in picks.items()}

    def _axes(self) -> list[Sequence[KeyPath]]:
        found = (items_at(self._spec, path) for path in self._variation.axes)
        vectors = [vector for own in found for at, item in own for vector in vectors_in(at, item)]
        return vectors if len(set(map(len, vectors))) == 1 else []

    def _exchanged(self, values: Values, dice: Dice) -> Values:
        vectors = self._axes()
        order = dice.shuffled(range(len(vectors[0]))) if vectors else []
        return {v[i]: values[v[j]] for v in vectors for i, j in enumerate(order)}

    def _mirrored(self, values: Values, dice: Dice) -> Values:
        changes: dict[KeyPath, Any] = {}
        for axis in zip(*self._axes(), strict=True):
            if dice.below(2):
                numbers = [values[path] for path in axis]
                middle = min(numbers) + max(numbers) if self._variation.placed else 0
                changes |= {path: middle - values[path] for path in axis}
        return changes

    def _negated(self, values: Values) -> Values:
        paths = [at for path in self._variation.negated for at, _ in leaves_at(self._spec, path)]
        targets = {values[path] for path in paths if path not in self.choices}
        is_balanced = targets == {-each for each in targets}  # 0 and 1 have no negatives
        return (
            {path: -values[path] for path in paths}
            if is_balanced and "target" not in self._wishes.keep
            else {}
        )

    def _shifted(self, vectors: Sequence[Sequence[KeyPath]], dice: Dice, values: Values) -> Values:
        changes: dict[KeyPath, Any] = {}
        for axis in zip(*vectors, strict=False):
            choices = self.choices.get(axis[0], ())
            numbers = [values[path] for path in axis]
            room = [c - min(numbers) for c in choices if c - min(numbers) + max(numbers) in choices]
            shift = dice.pick(room or [0])
            changes |= {path: values[path] + shift for path in axis}
        return changes

    def _knobs(self, path: str) -> Iterator[Knob]:
        variation, key = self._variation, key_of(path)
        leaves = dict(leaves_at(self._spec, path))
        if not leaves or not {*path.split(".")}.isdisjoint(self._wishes.keep):
            return
        if path in variation.columns:
            yield from (Knob([at], self._alternatives(at, leaves)) for at in leaves)
            return
        wished = self._wishes.ranges.get(key) or variation.ranges.get(key)
        if any(map(spell_root, (*leaves.values(), *(wished or ())))):
            return  # √2 is on no scale of steps
        if key == "x" and set(leaves.values()) <= TRUTH_TABLE and len(leaves) > 3 and not wished:
            return
        if path in variation.measured:
            yield from self._knobs_by_column(path, leaves, wished)
        elif path in variation.near:
            for at, count in leaves.items():
                if count:
                    yield Knob([at], self._choices(path, {count}, wished or _span_around(count)))
        else:
            yield from self._knobs_in_one_range(path, leaves, wished)

    def _alternatives(self, at: KeyPath, leaves: Values) -> list[Any]:
        """What a word or a bit may become. All bits, and all words of a flat list, are a column."""
        if self._variation.alternatives:
            return sorted(self._variation.alternatives(self._spec, at))
        is_one_column = isinstance(leaves[at], Number) or isinstance(at[-2], str)
        return sorted({v for other, v in leaves.items() if is_one_column or other[-1] == at[-1]})

    def _knobs_in_one_range(
        self, path: str, leaves: Values, wished: Sequence[Number] | None
    ) -> Iterator[Knob]:
        variation = self._variation
        choices = self._choices(path, set(leaves.values()), wished)
        for at, value in leaves.items():
            if path in variation.symmetric and len(at) > 1 and isinstance(at[-2], int):
                *matrix, i, j = at
                if int(j) >= int(i) + (path in variation.hollow):
                    yield Knob([at, (*matrix, j, i)], choices)
            elif path in variation.sized:
                if same_sign := [choice for choice in choices if choice * value > 0]:
                    yield Knob([at], same_sign)
            elif value or path not in variation.positive:
                yield Knob([at], choices)

    def _knobs_by_column(
        self, path: str, leaves: Values, wished: Sequence[Number] | None
    ) -> Iterator[Knob]:
        """The columns of a table may be in different units, such as years and metres."""
        columns: dict[KeyPath, list[KeyPath]] = {}
        for at in leaves:
            indexes = tuple(part for part in at if isinstance(part, int))
            columns.setdefault(indexes[1:], []).append(at)
        for column_paths in columns.values():
            numbers = {leaves[at] for at in column_paths}
            choices = self._choices(path, numbers, wished or _span_of(numbers))
            yield from (Knob([at], choices) for at in column_paths)

    def _choices(
        self, path: str, numbers: set[Number], wished: Sequence[Number] | None
    ) -> list[Number]:
        """In the example's own steps, such as tenths, and about as large as its numbers."""
        variation = self._variation
        step = Number(1, math.lcm(*(int(n.denominator) for n in (*numbers, *(wished or ())))))
        if self._finely and (places := decimal_places(step)):
            step = TEN**-places
        if path in variation.placed:
            numbers = {v for each in variation.placed for _, v in leaves_at(self._spec, each)}
            numbers = {each for each in numbers if not spell_root(each)}
        most = max([*(abs(each) for each in numbers), LEAST_STEPS * step])
        if wished:
            low, high = sorted(wished)
        elif path in variation.placed:
            low = min(ZERO, *numbers)
            high = max(max(numbers) + step, low + 2 * LEAST_STEPS * step - step)
        elif path in variation.positive:
            low, high = step, min(1 - step, most + most) if max(numbers) < 1 else most + most // 2
        else:
            low, high = -most, most
        step *= -(-(high - low) / step // MOST_CHOICES) or 1
        found = [low + index * step for index in range(int((high - low) / step) + 1)]
        is_signed = path in variation.signed and 0 not in numbers
        return [n for n in found if n or not is_signed] or found


def _span_of(numbers: set[Number]) -> tuple[Number, Number]:
    """A little wider than these numbers.

    It has no negative number, and no 0, unless they do. Probabilities stay probabilities.
    """
    step = Number(1, math.lcm(*(int(each.denominator) for each in numbers)))
    low, high = min(numbers), max(numbers)
    margin = step * max(2, (high - low) / step // 4)
    if low < 0:
        return low - margin, high + margin
    are_probabilities = high <= 1 and step < 1
    top = min(high + margin, max(high, 1 - step)) if are_probabilities else high + margin
    return max(low - margin, min(low, step)), top


def _span_around(count: Number) -> tuple[Number, Number]:
    """A third to either side, or at least 2, and never below 1."""
    margin = max(2, count // 3)
    return max(Number(1), count - margin), count + margin


def _column(drawn: Values, count: int, path: KeyPath, example: Any) -> Any:
    """A value of the spec in the example, and then in each candidate."""
    import numpy as np

    column = np.full(1 + count, float(example))
    if path in drawn:
        column[1:] = drawn[path]
    return column


Change: TypeAlias = Callable[[Values], Values]
