"""A spec's givens as the values that an algorithm starts from."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from grader.engine.expressions import Expr, Given, KeyPath, Symbol
from grader.models.custom.arrays import Data, Shape, entries_of, shape_of, shaped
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

    def holders_of(self, entry: Expr) -> set[str]:
        """The givens that this may be an entry of. A loop's renamed entry may be one of any."""
        if type(entry) is not Given or entry.symbol is None:
            return set()
        return {self._holders[entry]} if entry in self._holders else set(self.values)

    @cached_property
    def _holders(self) -> Mapping[Expr, str]:
        return {entry: name for name, data in self.values.items() for entry in entries_of(data)}

    def known_rows(self, loop: Loop) -> Sequence[Mapping[str, Data]]:
        """As `rows_of`, once a run or a survey has reached the loop."""
        return self._rows.get(loop, ())


def _given(name: str, numbers: Any, path: KeyPath) -> Data:
    shape, flat = [], [numbers]
    while type(flat[0]) is list:
        shape.append(len(flat[0]))
        flat = [entry for row in flat for entry in row]
    entries = (
        Given(number, symbol, own, path and (*path, *index))
        for number, (index, symbol, own) in zip(flat, _entries(name, (*shape,)), strict=True)
    )
    return shaped(entries, (*shape,))


def _renamed(name: str, data: Data, evaluator: Evaluator) -> Data:
    if type(data) is list:
        return data
    flat, shape = entries_of(data), shape_of(data)
    evaluator.budget.spend(2 * len(flat))
    entries = (
        Given(entry.value, symbol, own, entry.path) if type(entry) is Given else entry
        for entry, (_, symbol, own) in zip(flat, _entries(name, shape), strict=True)
    )
    return shaped(entries, shape)


@lru_cache(maxsize=256)
def _entries(name: str, shape: Shape) -> Sequence[tuple[tuple[int, ...], Symbol, str]]:
    """The index, the symbol and the name on a sheet, of each entry."""
    symbol = symbol_of(name)
    return [(at, entry_symbol(symbol, at), entry_name(name, at)) for at in np.ndindex(shape)]
