"""The values that a student may have gone on from.

A right value has one reading. A wrong one has two: as written, and as it should have been. A
value that is not written has one for each consistent way to read the mistakes before it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from grader.engine.decisions import Decision
from grader.engine.events import Line
from grader.engine.expressions import Expr, Value
from grader.engine.numbers import Number, UndefinedError, bounded

MAX_COMBINATIONS = 64  # of one line's operands
MAX_READINGS = 8  # of one unwritten value

# For the index of a mistaken line: whether the student went on from the mistake.
Assumptions: TypeAlias = Mapping[int, bool]
NO_ASSUMPTIONS: Assumptions = {}


class Reading:
    """A value of `line`: worked out by `expr` from `operands`, or else written down.

    A written one has a `basis`: the worked-out reading that it was judged against.
    It is `tainted` if a mistake may have changed it.
    """

    __slots__ = ("assumes", "basis", "expr", "line", "operands", "tainted", "value")

    def __init__(
        self,
        line: Line,
        value: Any,
        tainted: bool,
        assumes: Assumptions = NO_ASSUMPTIONS,
        expr: Expr | None = None,
        operands: Sequence["Reading"] = (),
        basis: "Reading | None" = None,
    ) -> None:
        self.line = line
        self.value = value
        self.tainted = tainted
        self.assumes = assumes
        self.expr = expr
        self.operands = operands
        self.basis = basis

    @property
    def values(self) -> dict[int, Any]:
        """The operands' values, for evaluating an expression."""
        return {operand.line.index: operand.value for operand in self.operands}

    def assuming(self, assumes: Assumptions) -> "Reading":
        return Reading(self.line, self.value, self.tainted, assumes, self.expr, self.operands)

    def with_value(self, value: Value) -> "Reading":
        return Reading(self.line, value, self.tainted, self.assumes, self.expr, self.operands)


class Readings:
    """Each line's readings so far, the likeliest first."""

    def __init__(self) -> None:
        self.of: list[Sequence[Reading]] = []
        self.carried: set[int] = set()  # mistakes that the student evidently went on from
        self.diverted = False  # whether a mistake has led off the key's branch
        self.overflowed = False  # whether a reading was ever dropped for lack of room
        self.undefined_at: str | None = None
        self.effort = 0  # how many operands have been looked at
        self.evident: dict[int, bool] = {}  # for a mistake, what the latest evidence says

    def work_out(self, line: Line) -> list[Reading]:
        """Every value that the line can have from its operands' readings."""
        found: list[Reading] = []
        expr = line.expr
        for operands, assumes in self._combinations(line):
            values, tainted = {}, self.diverted
            for operand in operands:
                values[operand.line.index] = operand.value
                tainted = tainted or operand.tainted
            try:
                for value in _values_of(expr, values):
                    found.append(Reading(line, value, tainted, assumes, expr, operands))
            except UndefinedError:
                if not found:
                    self.undefined_at = self.undefined_at or line.id
        return found

    def learn(self, options: Sequence[Reading], fitting: Sequence[Reading]) -> None:
        """Only the `fitting` options agree with the sheet: note what the student evidently used."""
        if len(fitting) == len(options):
            return
        for mistake, astray in fitting[0].assumes.items():
            if all(option.assumes.get(mistake) == astray for option in fitting) and any(
                option.assumes.get(mistake) == (not astray) for option in options
            ):
                self.evident[mistake] = astray
                if astray:
                    self.carried.add(mistake)
        for position, source in enumerate(fitting[0].line.operands):
            readings = self.of[source.index]
            # A written value keeps both its readings; an unwritten one is now known better.
            if len(readings) > 1 and all(reading.expr is not None for reading in readings):
                used = dict.fromkeys(option.operands[position] for option in fitting)
                self.of[source.index] = list(used)

    def distinct(self, options: Sequence[Reading]) -> Sequence[Reading]:
        """One reading for each value, assuming only what all the ways to that value assume."""
        if len(options) == 1:
            return options
        by_value: dict[Value, Reading] = {}
        for option in options:
            first = by_value.setdefault(option.value, option)
            if first is not option:
                shared = dict(first.assumes.items() & option.assumes.items())
                by_value[option.value] = first.assuming(shared)
        self.overflowed = self.overflowed or len(by_value) > MAX_READINGS
        kept = list(by_value.values())[:MAX_READINGS]
        # What they all assume tells none apart, and would pile up down a long sheet.
        common = set(kept[0].assumes.items()).intersection(*(each.assumes.items() for each in kept))
        return [each.assuming(dict(sorted(each.assumes.items() - common))) for each in kept]

    def _combinations(self, line: Line) -> Sequence[tuple[Sequence[Reading], Assumptions]]:
        of = self.of
        firsts = [of[source.index][0] for source in line.operands]
        combinations: list[tuple[Sequence[Reading], Assumptions]] = [(firsts, NO_ASSUMPTIONS)]
        for position, source in enumerate(line.operands):
            if len(readings := of[source.index]) > 1:
                combinations = self._extended(combinations, position, readings)
        self.effort += 1 + len(firsts) * len(combinations)
        if len(combinations) > 1 and self.evident:
            combinations.sort(key=self._surprise)
        return combinations

    def _extended(
        self,
        combinations: list[tuple[Sequence[Reading], Assumptions]],
        position: int,
        readings: Sequence[Reading],
    ) -> list[tuple[Sequence[Reading], Assumptions]]:
        extended: list[tuple[Sequence[Reading], Assumptions]] = []
        for operands, assumes in combinations:
            for reading in readings:
                merged = {**reading.assumes, **assumes}
                if reading.assumes.items() <= merged.items():
                    changed = list(operands)
                    changed[position] = reading
                    extended.append((changed, merged))
        self.effort += len(combinations) * len(readings)
        if len(extended) > MAX_COMBINATIONS:
            self.overflowed = True
            # People are consistent: keep the ways that mix the two readings least.
            extended.sort(key=lambda way: min(n := sum(way[1].values()), len(way[1]) - n))
            del extended[MAX_COMBINATIONS:]
        return extended or combinations

    def _surprise(self, combination: tuple[object, Assumptions]) -> int:
        evident = self.evident
        return sum([evident.get(line, astray) != astray for line, astray in combination[1].items()])


def _values_of(expr: Expr, values: Mapping[int, Value]) -> Sequence[Value]:
    if isinstance(expr, Decision):
        return expr.outcomes(values)
    value = expr.evaluate(values)
    return (bounded(value) if type(value) is Number else value,)
