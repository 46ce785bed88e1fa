"""Goes through an algorithm's statements. A subclass says what becomes of each value and branch."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from grader.engine.events import Place
from grader.engine.expressions import Expr
from grader.errors import Message
from grader.models.custom import arrays
from grader.models.custom.analysis import Role
from grader.models.custom.arrays import Data, RaggedError, entries_of, shape_of, shaped
from grader.models.custom.evaluation import Evaluator
from grader.models.custom.givens import Givens
from grader.models.custom.limits import AlgorithmError, BadValueError, Budget
from grader.models.custom.program import Program
from grader.models.custom.scalars import Scalar, size_of
from grader.models.custom.tree import Assignment, Body, Break, If, Loop, Node, Target

Index = tuple[int, ...]


class Entry(NamedTuple):
    """One entry of a name. `new` is None where a branch leaves it as it is."""

    at: Index
    old: Scalar | None
    new: Any


class Interpreter(Evaluator):
    """`formulas` stand in for those of some targets, under a wrong rule."""

    def __init__(
        self, program: Program, givens: Givens, formulas: Mapping[Target | If, Node], budget: Budget
    ) -> None:
        super().__init__(program, givens.values, budget)
        self.givens = givens
        self.formulas = formulas
        self.place: Place = ()
        self.line = 0
        self._previous: dict[str, Data] = {}
        self._before_loops: list[dict[str, Data]] = []

    @abstractmethod
    def write(self, target: Target, shape: arrays.Shape, entries: Sequence[Entry]) -> list[Scalar]:
        """Write down entries of an array of this shape, and say what each stands for now."""

    @abstractmethod
    def branch(self, statement: If) -> bool:
        """Follow an `if` on the givens or on calculated values. True if it ended in `break`."""

    @abstractmethod
    def loop(self, loop: Loop) -> None: ...

    def formula_of(self, target: Target) -> Data:
        return self.value(self.formulas.get(target, target.formula))

    def move_to(self, place: Place) -> None:
        self.place = place

    def run(self, body: Body) -> bool:
        """True if it ended in `break`."""
        for statement in body:
            self.line = statement.line
            if type(statement) is Assignment:
                results = [self.formula_of(target) for target in statement.targets]
                for target, result in zip(statement.targets, results, strict=True):
                    self._assign(target, result)
            elif type(statement) is Loop:
                outer = self.place
                self._before_loops.append(dict(self.values))
                try:
                    self.loop(statement)
                finally:
                    self._before_loops.pop()
                self.move_to(outer)
            elif isinstance(statement, Break) or (
                isinstance(statement, If) and self._if(statement)
            ):
                return True
        return False

    def stale(self, name: str, depth: int | None) -> Data:
        earlier = self._previous if depth is None else self._before_loops[depth]
        return earlier[name] if name in earlier else self.value(Node("name", value=name))

    def turns_of(self, loop: Loop) -> Iterator[bool]:
        """Begins each turn of a `for`, and says whether it is the last."""
        assert loop.pattern is not None
        outer, rows = self.place, self.givens.rows_of(loop, self)
        turns = rows or self.turns(loop.header)
        for number in range(len(turns)):
            self.line = loop.line
            self.budget.spend(2)
            if number and loop in self.program.loops_over_changes:
                turns = self.turns(loop.header)
            self.values.update(turns[number] if rows else self.bound(loop.pattern, turns[number]))
            self.move_to((*outer, number + 1))
            yield number + 1 == len(turns)

    def keep(self, target: Target) -> None:
        """Write down, unchanged, the entries that a skipped update might have changed."""
        if target.name not in self.values:
            return
        try:
            old = arrays.as_array(self.values[target.name], self.budget)
            positions = self._candidates(target, old)
        except (BadValueError, RaggedError):  # the condition may be there to prevent just this
            return
        self._change(target, old, dict.fromkeys(positions))

    def _if(self, statement: If) -> bool:
        if statement in self.program.analysis.branches:
            return self.branch(statement)
        return self.run(statement.body if self.holds(statement.condition) else statement.otherwise)

    def _assign(self, target: Target, result: Data) -> None:
        name, role = target.name, self.program.analysis.roles[target]
        before = self.values.get(name)
        if before is not None:
            self._previous[name] = before
        try:
            new = arrays.as_array(result, self.budget)
        except RaggedError:
            if target.index or not (target.is_hidden or role.is_bookkeeping):
                raise
            self.values[name] = result  # such as a list of layers, which is never written down
            return
        if target.index:
            self._assign_entries(target, role, new)
            return
        shape = shape_of(new)
        old = arrays.as_array(before, self.budget) if role.is_update else None
        olds = entries_of(old) if shape_of(old) == shape else [None] * prod(shape)
        entries = list(map(Entry, indexes_of(shape), olds, entries_of(new)))
        stored = shaped(self.stored(target, shape, entries), shape)
        self.values[name] = list(stored) if type(result) is list else stored

    def _assign_entries(self, target: Target, role: Role, new: Data) -> None:
        old = self.array(Node("name", value=target.name))
        chosen = arrays.select(_numbered(old), self.index(target.index), self.budget)
        changes = dict.fromkeys(self._candidates(target, old) if role.calculated_axes else ())
        values = entries_of(arrays.stretched(new, shape_of(chosen)))
        changes.update(zip(map(int, entries_of(chosen)), values, strict=True))
        self._change(target, old, changes)

    def _change(self, target: Target, old: Data, changes: Mapping[int, Any]) -> None:
        """`changes` has the new values by their positions in the flattened array."""
        shape, flat = shape_of(old), entries_of(old)
        self.budget.spend(len(flat) // 8)
        indexes = indexes_of(shape)
        entries = [Entry(indexes[at], flat[at], new) for at, new in changes.items()]
        for at, stored in zip(changes, self.stored(target, shape, entries), strict=True):
            flat[at] = stored
        is_list, array = type(self.values[target.name]) is list, shaped(flat, shape)
        self.values[target.name] = list(array) if is_list else array

    def _candidates(self, target: Target, old: Data) -> list[int]:
        """The positions that a target may change, whatever its calculated indexes come to."""
        calculated = self.program.analysis.roles[target].calculated_axes
        index = [
            slice(None) if axis in calculated else self.index([item])[0]
            for axis, item in enumerate(target.index)
        ]
        if not index:
            return list(range(prod(shape_of(old))))
        return list(map(int, entries_of(arrays.select(_numbered(old), index, self.budget))))

    def stored(self, target: Target, shape: arrays.Shape, entries: list[Entry]) -> list[Scalar]:
        """What the entries stand for from now on. All but bookkeeping are written down."""
        for entry in entries:
            self.budget.spend(4 + size_of(entry.new) // 2 if isinstance(entry.new, Expr) else 2)
        if self.program.analysis.roles[target].is_bookkeeping:
            return [entry.new for entry in entries]
        return self.write(target, shape, entries)


def _numbered(array: Data) -> Data:
    """An array of the same shape, which holds each entry's position."""
    shape = shape_of(array)
    if not shape:
        raise AlgorithmError(
            Message("one number has no entries to assign to; make it a vector first")
        )
    return np.arange(prod(shape)).reshape(shape)


@lru_cache(maxsize=64)
def indexes_of(shape: arrays.Shape) -> Sequence[Index]:
    return list(np.ndindex(shape))
