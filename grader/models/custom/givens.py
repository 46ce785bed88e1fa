"""A spec's givens as the values that an algorithm starts from."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from grader.engine.expressions import Given, KeyPath, Symbol
from grader.models.custom.arrays import Data, entries_of, shape_of, shaped
from grader.models.custom.evaluation import Evaluator
from grader.models.custom.names import entry_name, entry_symbol, symbol_of
from grader.models.custom.program import Program
from grader.models.custom.spec import CustomSpec
from grader.models.custom.tree import Loop


class Givens:
    def __init__(self, program: Program, spec: CustomSpec) -> None:
        self._program = program
        self._rows: dict[Loop, Sequence[Mapping[str, Data]]] = {}
        self.numbers = numbers = spec.given
        self.drawing = spec.drawing()
        self.values = {
            name: _given(name, each, spec.path_of(name)) for name, each in numbers.items()
        }

    def rows_of(self, loop: Loop, evaluator: Evaluator) -> Sequence[Mapping[str, Data]]:
        """For a loop over the givens, its variables in each turn. Empty for any other loop.

        The entries take the variable's name, so that a row of X is printed as x₁, x₂.
        """
        if loop not in self._rows and loop in self._program.loops_over_givens:
            assert loop.pattern is not None
            turns = [evaluator.bound(loop.pattern, each) for each in evaluator.turns(loop.header)]
            evaluator.budget.spend(len(turns))
            self._rows[loop] = [
                {name: _renamed(name, v, evaluator) for name, v in t} for t in turns
            ]
        return self.known_rows(loop)

    def known_rows(self, loop: Loop) -> Sequence[Mapping[str, Data]]:
        """As `rows_of`, once a run or a survey has reached the loop."""
        return self._rows.get(loop, ())


def _given(name: str, numbers: Any, path: KeyPath) -> Data:
    array, symbol = np.array(numbers, object), symbol_of(name)
    entries = (
        Given(
            array.item(index),
            entry_symbol(symbol, index),
            entry_name(name, index),
            path and (*path, *index),
        )
        for index in np.ndindex(array.shape)
    )
    return shaped(entries, array.shape)


def _renamed(name: str, data: Data, evaluator: Evaluator) -> Data:
    if type(data) is list:
        return data
    symbol: Symbol = symbol_of(name)
    evaluator.budget.spend(2 * len(entries_of(data)))
    entries = (
        Given(entry.value, entry_symbol(symbol, index), entry_name(name, index), entry.path)
        if type(entry) is Given
        else entry
        for index, entry in zip(np.ndindex(shape_of(data)), entries_of(data), strict=True)
    )
    return shaped(entries, shape_of(data))
