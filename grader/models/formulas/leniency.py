"""What formulas cannot say: which values are optional, and which follow from others."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any, cast

from grader.engine.events import Array, Cell
from grader.engine.expressions import Expr, total
from grader.engine.tape import Tape
from grader.models.custom.running import Algorithm


@dataclass(frozen=True, eq=False, kw_only=True)
class LenientAlgorithm(Algorithm):
    """`optional` has names of cells, and the other two have names of arrays."""

    optional: Set[str]
    summing_to_one: Sequence[str]
    symmetric: Sequence[str]

    def run(self, tape: Tape) -> None:
        is_lenient = self.optional or self.summing_to_one or self.symmetric
        super().run(cast(Tape, _LenientTape(tape, self)) if is_lenient else tape)


class _LenientTape:
    """Passes everything on to a tape, and adds to the numbers that are recorded."""

    def __init__(self, tape: Tape, algorithm: LenientAlgorithm) -> None:
        self._tape, self._algorithm = tape, algorithm
        self._entries: dict[str, list[Expr]] = defaultdict(list)  # of each array, as recorded

    def __getattr__(self, name: str) -> Any:
        return getattr(self._tape, name)

    def record(self, cell: Cell, expr: Expr, replaces: Expr | None = None) -> Expr:
        """Returns what stands for the value from now on."""
        if cell.name in self._algorithm.optional:
            value = self._tape.repeat(cell, expr)
        else:
            also = self._from_earlier_entries(cell.array) if cell.array else None
            value = self._tape.record(cell, expr, replaces, also)
        if cell.array:
            self._entries[cell.array.name].append(value)
        return value

    def _from_earlier_entries(self, array: Array) -> Expr | None:
        """Another formula for the array's next entry, if there is one."""
        entries, width = self._entries[array.name], array.columns
        row, column = divmod(len(entries) % width**2, width)
        if array.name in self._algorithm.summing_to_one and 0 < column == width - 1:
            return 1 - total(entries[-column:])
        if array.name in self._algorithm.symmetric and column < row:
            return entries[(column - row) * (width - 1)]
        return None
