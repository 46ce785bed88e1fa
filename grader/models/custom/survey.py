"""Goes through an algorithm without its numbers, to find every value that it may write.

Both sides of each branch are taken, and each open loop runs to its limit. So what a survey finds
says nothing of where a branch is taken, or of how often a loop turns.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from grader.engine.decisions import Decision
from grader.engine.events import Place
from grader.engine.expressions import Expr, Given, Symbol
from grader.engine.numbers import ZERO, Number, bounded
from grader.errors import Message, quoted
from grader.models.custom import arrays
from grader.models.custom.analysis import Basis
from grader.models.custom.arrays import Data, RaggedError, Shape, described, shape_of
from grader.models.custom.givens import Givens
from grader.models.custom.interpreter import Entry, Index, Interpreter
from grader.models.custom.limits import (
    MAX_COUNTED_TURNS,
    AlgorithmError,
    BadValueError,
    Budget,
    ShapeError,
)
from grader.models.custom.program import Program
from grader.models.custom.scalars import Scalar, Test, size_of, worked_out
from grader.models.custom.tree import If, Loop, Node, Target


class _Unknown(Expr):
    __slots__ = ()

    def evaluate(self, values: object) -> NoReturn:
        raise KeyError


_UNKNOWN = _Unknown()


class Written(NamedTuple):
    """An entry of a target, at one place."""

    loops: tuple[Loop, ...]
    place: Place
    target: Target
    shape: Shape
    entry: Index


class Unasked(NamedTuple):
    """A decision or a helping value within a formula, or the test that ends a turn."""

    loops: tuple[Loop, ...]
    place: Place
    node: Node
    role: str | Symbol


@dataclass
class Findings:
    notes: list[Written | Unasked] = field(default_factory=list)
    shapes: dict[Node, Shape] = field(default_factory=dict)  # the first that each formula had
    varying: set[Node] = field(default_factory=set)  # formulas that also had another shape
    name_shapes: dict[Target, Shape] = field(default_factory=dict)  # of the whole name
    turns: dict[Loop, int] = field(default_factory=dict)  # the most of each loop
    counters: dict[Loop, set[tuple[int, Number | None]]] = field(default_factory=dict)  # by turn
    # The givens whose numbers, and not only their shapes, led to these findings: a count of epochs.
    deciding: set[str] = field(default_factory=set)


def survey(
    program: Program,
    givens: Givens,
    formulas: Mapping[Target | If, Node],
    budget: Budget,
    turns: int,
) -> Findings:
    """`turns` is how far a `while` is followed. Raises AlgorithmError."""
    surveyor = _Surveyor(program, givens, formulas, budget, turns)
    try:
        surveyor.run(program.body)
    except AlgorithmError as error:
        error.line = error.line or surveyor.line
        if isinstance(error, ShapeError) and error.formulas and error.formulas[0].text:
            error.args = (
                Message(
                    "in {text}, {error}", text=quoted(error.formulas[0].text), error=str(error)
                ),
            )
        raise
    return surveyor.found


def find_rows(program: Program, givens: Givens, found: Findings) -> None:
    """Makes the givens know their rows, as a survey of their own would have."""
    surveyor = _Surveyor(program, givens, {}, Budget(), 0)
    for loop in found.turns:
        givens.rows_of(loop, surveyor)


class _Surveyor(Interpreter):
    def __init__(
        self,
        program: Program,
        givens: Givens,
        formulas: Mapping[Target | If, Node],
        budget: Budget,
        turns: int,
    ) -> None:
        super().__init__(program, givens, formulas, budget)
        self.found = Findings()
        self._most_turns = turns
        self._loops: tuple[Loop, ...] = ()
        self._worked_out: dict[Expr, set[str]] = {}  # hidden values, with the givens behind each

    def value(self, node: Node) -> Data:
        try:
            found = self._measured(node, super().value(node))
        except AlgorithmError as error:
            error.formulas.append(node)
            raise
        return _UNKNOWN if node in self.program.analysis.calculated_lengths else found

    def _measured(self, node: Node, data: Data) -> Data:
        shape, inner = list[int](), data
        while type(inner) is list and len(shape) < 8:
            shape.append(len(inner))
            inner = inner[0] if inner else None
        whole = (*shape, *shape_of(inner))
        if self.found.shapes.setdefault(node, whole) != whole:
            self.found.varying.add(node)
        return data

    def undecided(self, node: Node) -> Data:
        return self._measured(node, super().undecided(node))

    def decide(self, test: Test, node: Node) -> Scalar:
        self.budget.spend(4 + size_of(test.left) + size_of(test.right))
        self._note(node, "if")
        return _UNKNOWN

    def choose(self, decision: Decision, node: Node) -> Scalar:
        self.budget.spend(4 + size_of(decision))
        self._note(node, "choice")
        return _UNKNOWN

    def index_from(self, expr: Expr, node: Node) -> Number:
        self.budget.spend(size_of(expr))
        try:
            number = worked_out(lambda: expr.evaluate({}))
        except KeyError:
            self._note(node, "index")
            return ZERO
        except BadValueError:
            self.found.deciding.update(self.givens.values)
            raise
        self.found.deciding |= self._givens_behind(expr)
        return number

    def aside(self, node: Node, value: Scalar, symbol: Symbol) -> Scalar:
        self._note(node, symbol)
        if isinstance(value, Expr):
            self.budget.spend(size_of(value))
        return self._worked_out_if_possible(value)

    def either(self, condition: Node, first: Node, second: Node) -> Data:
        if type(holds := self.holds(condition)) is bool:
            return self.value(first if holds else second)
        results = []
        for side in (first, second):
            with suppress(BadValueError):
                results.append(self.array(side))
        if len(set(map(shape_of, results))) > 1:
            raise AlgorithmError(_two_shapes(Message("the result"), *map(shape_of, results)))
        return self._unknown(results[0] if results else self.array(first))

    def stored(self, target: Target, shape: Shape, entries: list[Entry]) -> list[Scalar]:
        self.found.name_shapes.setdefault(target, shape)
        return super().stored(target, shape, entries)

    def write(self, target: Target, shape: Shape, entries: Sequence[Entry]) -> list[Scalar]:
        role, stored = self.program.analysis.roles[target], list[Scalar]()
        for index, _, new in entries:
            self.found.notes.append(Written(self._loops, self.place, target, shape, index))
            is_known = target.is_hidden and role.basis is Basis.GIVENS
            stored.append(self._worked_out_if_possible(new) if is_known else _UNKNOWN)
        return stored

    def branch(self, statement: If) -> bool:
        if self.holds(statement.condition) is False:
            return self.run(statement.otherwise)
        before, going_on, breaks = self.values, [], 0
        for holds, arm in ((True, statement.body), (False, statement.otherwise)):
            self.values = dict(before)
            with self._perhaps():
                if self.run(arm):
                    breaks += 1
                for target in self.program.skipped_updates[statement][holds]:
                    self.keep(target)
            going_on.append(self.values)
        self.line = statement.line
        self.values = self._merged(*going_on)
        return breaks == 2

    def loop(self, loop: Loop) -> None:
        outer, is_open = self._loops, loop in self.program.analysis.open_loops
        turns = self._turns_of_while(loop) if loop.pattern is None else self.turns_of(loop)
        begun = 0
        try:
            for begun, _ in enumerate(turns, 1):
                self._loops = (*outer, loop)
                self._count(loop, begun)
                if self.run(loop.body):
                    break
                if is_open:
                    self._note(loop.header, "stop")
        except BadValueError:  # such as an index that only a turn too many would pass
            if not (is_open and begun > 1):
                raise
        finally:
            self._loops = outer
        changed = self.program.changed_in_open_loops.get(loop, set())
        self.budget.spend(len(changed))
        for name in self.values.keys() & changed:
            with suppress(RaggedError):
                self.values[name] = self._unknown(self.values[name])

    def _turns_of_while(self, loop: Loop) -> Iterator[None]:
        outer, number = self.place, 0
        is_open = loop in self.program.analysis.open_loops
        while not (is_open and number == self._most_turns):
            self.line, number = loop.line, number + 1
            if self.holds(loop.header) is False:
                return
            if number > MAX_COUNTED_TURNS:
                raise AlgorithmError(
                    Message(
                        "this loop does not end; "
                        "in its body, change a value that its condition tests"
                    )
                )
            self.move_to((*outer, number))
            yield
        self.holds(loop.header)

    def _count(self, loop: Loop, turn: int) -> None:
        self.found.turns[loop] = max(turn, self.found.turns.get(loop, 0))
        value = self.values.get(self.program.counter_of(loop) or "")
        known = value if type(value) is Number else None
        self.found.counters.setdefault(loop, set()).add((turn, known))

    def _worked_out_if_possible(self, value: Scalar) -> Scalar:
        if not isinstance(value, Expr):
            return value if type(value) is Number else _UNKNOWN
        try:
            known = Given(worked_out(lambda: bounded(value.evaluate({}))), Symbol("x"))
        except KeyError:
            return _UNKNOWN
        except BadValueError:
            self.found.deciding.update(self.givens.values)
            return _UNKNOWN
        self._worked_out[known] = self._givens_behind(value)
        return known

    def _givens_behind(self, expr: Expr) -> set[str]:
        if expr.parts:
            return set().union(*map(self._givens_behind, expr.parts))
        return self._worked_out.get(expr) or self.givens.holders_of(expr)

    def _note(self, node: Node, role: str | Symbol) -> None:
        self.found.notes.append(Unasked(self._loops, self.place, node, role))

    @contextmanager
    def _perhaps(self) -> Iterator[None]:
        """For lines that the numbers may never reach. A real run reports their errors."""
        place = self.place
        with suppress(BadValueError):
            yield
        self.move_to(place)

    def _unknown(self, data: Data) -> Data:
        found = self.entrywise(lambda _: _UNKNOWN, data)
        return list(found) if type(data) is list else found

    def _merged(self, first: Mapping[str, Data], second: Mapping[str, Data]) -> dict[str, Data]:
        self.budget.spend(len(first) // 8)
        merged = {**second, **first}
        for name in first.keys() & second.keys():
            if first[name] is not second[name] and name.isidentifier():
                with suppress(RaggedError):
                    one, other = (arrays.as_array(e[name], self.budget) for e in (first, second))
                    if shape_of(one) != shape_of(other):
                        raise AlgorithmError(
                            _two_shapes(f"'{name}'", shape_of(one), shape_of(other))
                        )
                    merged[name] = self._unknown(first[name])
        return merged


def _two_shapes(what: str, *shapes: Shape) -> str:
    return Message(
        "{what} is {shape} or {other}, as the condition goes; give it the same shape on both sides",
        what=what,
        shape=described(shapes[0]),
        other=described(shapes[1]),
    )
