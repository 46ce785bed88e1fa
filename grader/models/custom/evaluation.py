"""Works a formula out, to constants and to expression trees that hold no calculated number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray

from grader.engine.decisions import Decision, Step
from grader.engine.expressions import Expr, Pi, Symbol
from grader.engine.numbers import LARGEST, ONE, ZERO, Number
from grader.engine.ranking import Best
from grader.errors import Message, quoted
from grader.models.custom import arrays, scalars
from grader.models.custom.analysis import counts_from_one, levels_of
from grader.models.custom.arrays import Data, described, shape_of
from grader.models.custom.calls import CALLS
from grader.models.custom.functions import NOTHING_TO_COMPARE
from grader.models.custom.limits import (
    MAX_OPTIONS,
    AlgorithmError,
    BadValueError,
    Budget,
    ShapeError,
)
from grader.models.custom.program import Program
from grader.models.custom.scalars import Scalar, Test, as_expr
from grader.models.custom.tree import COMPARISONS, POSITIONS, Node, Pattern

_PI = Pi()
_SIGN_LEVELS = (ONE, ZERO, -ONE)
# Each is a demand and a remedy. They are made once, because every run passes them on many times.
_ONE_CONDITION = (
    Message("a condition must be true or false"),
    Message("pick one entry, count with sum(…) > 0, or choose for each with where(…, a, b)"),
)
_ONE_WHOLE_NUMBER = (
    Message("an axis, a length or a count must be one whole number"),
    Message("pick one entry, or check the brackets"),
)
_JOINED_ARRAYS = (
    Message("and, or and a < b < c join single conditions"),
    Message("for arrays write (a < b) * (b < c) for and, or maximum(a < b, b < c) for or"),
)


class Evaluator(ABC):
    """`values` has what each name stands for. A subclass says how conditions are decided."""

    def __init__(self, program: Program, givens: Mapping[str, Data], budget: Budget) -> None:
        self.values: dict[str, Data] = {"pi": _PI, **givens}
        self.budget: Budget = budget
        self.program = program

    @abstractmethod
    def decide(self, test: Test, node: Node) -> Scalar:
        """Whether the test holds: a bool, or a quantity where that cannot be known."""

    @abstractmethod
    def choose(self, decision: Decision, node: Node) -> Scalar:
        """The position, from 0, that argmin or argmax takes."""

    @abstractmethod
    def index_from(self, expr: Expr, node: Node) -> Number:
        """The number that an index or a length comes to."""

    @abstractmethod
    def aside(self, node: Node, value: Scalar, symbol: Symbol) -> Scalar:
        """Write down a value that a function uses many times."""

    @abstractmethod
    def stale(self, name: str, depth: int | None) -> Data:
        """A name's value before its latest change, or when the loop at this depth began."""

    def either(self, condition: Node, first: Node, second: Node) -> Data:
        """The result of `first if condition else second`."""
        return self.value(first if self.holds(condition) else second)

    def value(self, node: Node) -> Data:
        self.budget.spend(1)
        return _RULES[node.op](self, node)

    def array(self, node: Node) -> Data:
        """As `value`, but a list is made an array."""
        return arrays.as_array(self.value(node), self.budget)

    def entrywise(self, function: Callable[..., object], *operands: Data) -> Data:
        return arrays.entrywise(function, operands, self.budget)

    def undecided(self, node: Node) -> Data:
        """As `value`, but a last decision is left open, as a Test or a Decision, to be written."""
        op, parts = node.op, node.parts
        if op in COMPARISONS:
            compare = partial(scalars.compared, scalars.SIGNS[op], self.budget)
            return self.entrywise(compare, self.value(parts[0]), self.value(parts[1]))
        if op == "not":
            test = self.test(parts[0])
            return test.opposite() if isinstance(test, Test) else not test
        if op in ("and", "or"):
            return self._joined_conditions(node, self.undecided)
        if op in POSITIONS or counts_from_one(node):
            call = node if op in POSITIONS else parts[0]
            best = partial(self._best, greatest=call.op == "argmax")
            return arrays.reduced(best, self.array(call.parts[0]), self.axis(call.parts[1]))
        if op == "sign":
            return self.entrywise(lambda x: Step(as_expr(x), _SIGN_LEVELS), self.value(parts[0]))
        if op in ("if", "where") and levels_of(node):
            return self._level(node)
        if op in ("each", "joined", "list", "array"):
            return self.collected(node, self.undecided)
        return self.value(node)

    def test(self, node: Node) -> Test | bool:
        """One condition, as in `if` and `while`."""
        is_comparison = node.op in COMPARISONS or node.op == "not"
        if node.op in ("and", "or"):
            found = self._joined_conditions(node, self.test)
        else:
            found = self.undecided(node) if is_comparison else self.array(node)
        return self._as_test(_single(found, node, *_ONE_CONDITION))

    def whole(self, node: Node) -> int:
        value = _single(self.array(node), node, *_ONE_WHOLE_NUMBER)
        return self.as_whole(value, node)

    def as_whole(self, value: Scalar, node: Node) -> int:
        number = self.index_from(value, node) if isinstance(value, Expr) else value
        if number.denominator != 1 or abs(number.numerator) > 10**9:
            raise BadValueError(
                Message(
                    "{text} must be a whole number below 10^9, but it is {number}; "
                    "use floor, or check the givens",
                    text=quoted(node.text),
                    number=format(float(max(-LARGEST, min(number, LARGEST))), "g"),
                )
            )
        return int(number)

    def axis(self, node: Node) -> int | None:
        return None if node.op == "absent" else self.whole(node)

    def index(self, items: Sequence[Node]) -> list[Any]:
        """What stands in square brackets, as numpy takes it."""
        return [self._item(item) for item in items]

    def turns(self, node: Node) -> list[Data]:
        """What a loop takes in each turn."""
        sequence = self.value(node)
        if type(sequence) not in (list, ndarray):
            raise AlgorithmError(
                Message(
                    "{text} is one number, so it has no entries; "
                    "use a vector, or write range(n) to count to n",
                    text=quoted(node.text),
                )
            )
        self.budget.spend(len(sequence))
        return list(sequence)

    def bound(self, pattern: Pattern, value: Data) -> Iterator[tuple[str, Data]]:
        """Each of a loop's variables, with its value in one turn."""
        if isinstance(pattern, str):
            yield pattern, value
        else:
            self.budget.spend(len(pattern))
            for inner, part in zip(pattern, _unpacked(value, len(pattern)), strict=True):
                yield from self.bound(inner, part)

    def collected(self, node: Node, element: Callable[[Node], Data]) -> Data:
        """A list or a comprehension, whose entries are worked out by `element`."""
        if node.op == "list":
            return [element(part) for part in node.parts]
        if node.op == "array":
            return arrays.as_array(element(node.parts[0]), self.budget)
        if node.op == "joined":
            return [entry for row in self.collected(node.parts[0], element) for entry in row]
        formula, sequence, *conditions = node.parts
        found = []
        for turn in self.turns(sequence):
            self.values.update(self.bound(node.value, turn))
            if all(self.holds(each) is not False for each in conditions):
                found.append(element(formula))
        return found

    def holds(self, node: Node) -> Scalar:
        found: Scalar = self._decided(self.test(node), node)
        return found

    def _decided(self, entry: Any, node: Node) -> Any:
        if isinstance(entry, Decision):
            if scalars.is_constant(entry, self.budget):
                return scalars.worked_out(lambda: entry.evaluate({})) - 1
            return self.choose(entry, node)
        return self.decide(entry, node) if type(entry) is Test else entry

    def _as_test(self, entry: Any) -> Test | bool:
        if type(entry) in (Test, bool):
            return entry  # type: ignore[no-any-return]
        return scalars.compared("≠", self.budget, entry, ZERO)

    def _joined_conditions(self, node: Node, last: Callable[[Node], Data]) -> Data:
        """As in Python, `and` and `or` give the operand that settles them."""
        settles, unknown = node.op == "or", None
        for part in node.parts[:-1]:
            found = _single(self.array(part), part, *_JOINED_ARRAYS)
            holds = self._decided(self._as_test(found), part)
            if holds is settles:
                return found
            unknown = unknown if type(holds) is bool else holds
        found = last(node.parts[-1])
        return found if unknown is None or found is settles else unknown

    def _best(self, values: Sequence[Scalar], *, greatest: bool) -> Best:
        if not values:
            raise BadValueError(NOTHING_TO_COMPARE)
        if len(values) > MAX_OPTIONS:
            raise ShapeError(
                Message(
                    "it chooses among more than the limit of {most} values; use fewer",
                    most=MAX_OPTIONS,
                )
            )
        self.budget.spend(len(values) ** 2 // 8)  # where they tie, each meets every other
        options = ((Number(position), as_expr(each)) for position, each in enumerate(values, 1))
        return Best(options, self.program.ties, greatest=greatest)

    def _level(self, node: Node) -> Data:
        condition, first, second = node.parts
        if first.op != "number" or second.op != "number":
            return self.value(node)

        def level(entry: Any) -> object:
            if isinstance(test := self._as_test(entry), Test):
                return test.decision(first.value, second.value)
            return first.value if test else second.value

        if node.op == "if":
            return level(self.test(condition))
        is_comparison = condition.op in COMPARISONS
        return self.entrywise(level, (self.undecided if is_comparison else self.value)(condition))

    def _item(self, node: Node) -> Any:
        if node.op == "new_axis":
            return None
        if node.op == "slice":
            ends = slice(*map(self.axis, node.parts))
            if ends.step == 0:
                raise AlgorithmError(Message("the step of a slice cannot be 0; write 1 or −1"))
            return ends
        data = self.array(node)
        if type(data) is ndarray:
            self.budget.spend(data.size)
        if node in self.program.analysis.masks:
            if type(data) is not ndarray:
                raise AlgorithmError(
                    Message("one condition cannot be an index; write 1 * (condition)")
                )
            truths = [self._decided(self._as_test(each), node) is not False for each in data.flat]
            return np.array(truths, bool).reshape(data.shape)
        if type(data) is not ndarray:
            return self.as_whole(data, node)
        positions = [self.as_whole(entry, node) for entry in data.flat]
        return np.array(positions, int).reshape(data.shape)

    def _name(self, node: Node) -> Data:
        if node.value not in self.values:
            raise BadValueError(
                Message(
                    "{text} has no value here, since the lines that assign it were skipped; "
                    "give it a first value above them",
                    text=quoted(node.value),
                )
            )
        return self.values[node.value]

    def _arithmetic(self, node: Node) -> Data:
        left, right = self.value(node.parts[0]), self.value(node.parts[1])
        if type(left) is list or type(right) is list:
            joined = self._list_arithmetic(node, left, right)
            if joined is not None:
                return joined
        return arrays.entrywise(scalars.OPERATIONS[node.op], (left, right), self.budget)

    def _list_arithmetic(self, node: Node, left: Data, right: Data) -> list[Data] | None:
        """As in Python, + joins two lists, and * repeats one."""
        if node.op == "+" and type(left) is type(right):
            _refuse_named_lists(node, node.parts, Message("joins"))
            self.budget.spend_on_array([len(left) + len(right)])
            return [*left, *right]
        entries, times = (left, right) if type(left) is list else (right, left)
        is_count = times.denominator == 1 if type(times) is Number else len(entries) == 1
        if node.op != "*" or type(times) in (list, ndarray) or not is_count:
            return None
        _refuse_named_lists(node, [node.parts[type(left) is not list]], Message("repeats"))
        count = max(0, self.as_whole(times, node))
        self.budget.spend_on_array([len(entries) * count])
        return list(entries) * count

    def _decision(self, node: Node) -> Data:
        return self.entrywise(partial(self._decided, node=node), self.undecided(node))

    def _where(self, node: Node) -> Data:
        def picked(entry: Scalar, first: Scalar, second: Scalar) -> Scalar:
            holds = self._decided(self._as_test(entry), node)
            return (first if holds else second) if type(holds) is bool else holds

        return self.entrywise(picked, *map(self.value, node.parts))

    def _indexed(self, node: Node) -> Data:
        data, index = self.value(node.parts[0]), self.index(node.parts[1:])
        if type(data) is list and len(index) == 1 and type(index[0]) in (int, slice):
            if type(index[0]) is int:
                arrays.check_position(index[0], len(data))
            else:
                self.budget.spend(len(data))
            return data[index[0]]
        return arrays.select(arrays.as_array(data, self.budget), index, self.budget)


def _refuse_named_lists(node: Node, lists: Sequence[Node], effect: str) -> None:
    """A list with a name looks like a vector, so its author hardly means what Python does."""
    if all(each.op == "name" for each in lists):
        name = lists[0].text
        raise ShapeError(
            Message(
                "{name} is a list, which {op} {effect} in Python; "
                "write array({other}) to work entry by entry, or {other}[:] if you mean that",
                name=quoted(name),
                op=node.op,
                effect=effect,
                other=name,
            )
        )


def _single(data: Data, node: Node, demand: str, remedy: str) -> Any:
    if type(data) is ndarray:
        raise AlgorithmError(
            Message(
                "{demand}, but {text} is {shape}; {remedy}",
                demand=demand,
                text=quoted(node.text),
                shape=described(data.shape),
                remedy=remedy,
            )
        )
    return data


def _unpacked(value: Data, count: int) -> list[Data]:
    length = len(value) if type(value) in (list, ndarray) else None
    if length != count:
        have = (
            Message("one number") if length is None else Message("{length} values", length=length)
        )
        raise AlgorithmError(
            Message(
                "{count} names are given {have}; write one name for each value",
                count=count,
                have=have,
            )
        )
    return list(value)


def _transposed(evaluator: Evaluator, node: Node) -> Data:
    array = evaluator.array(node.parts[0])
    return array.T if shape_of(array) else array


_RULES: Mapping[str, Callable[[Evaluator, Node], Data]] = {
    **CALLS,
    **dict.fromkeys(("number", "truth"), lambda _, node: node.value),
    **dict.fromkeys(scalars.OPERATIONS, Evaluator._arithmetic),
    **dict.fromkeys((*COMPARISONS, *POSITIONS, "not"), Evaluator._decision),
    **dict.fromkeys(("and", "or"), lambda self, node: self._joined_conditions(node, self.value)),
    **dict.fromkeys(
        ("list", "array", "each", "joined"), lambda self, node: self.collected(node, self.value)
    ),
    "name": Evaluator._name,
    "if": lambda self, node: self.either(*node.parts),
    "where": Evaluator._where,
    "index": Evaluator._indexed,
    "negative": lambda self, node: self.entrywise(scalars.negate, self.value(node.parts[0])),
    "transposed": _transposed,
    "unpacked": lambda self, node: _unpacked(self.value(node.parts[0]), node.value[1])[
        node.value[0]
    ],
    "stale": lambda self, node: self.stale(*node.value),
}
