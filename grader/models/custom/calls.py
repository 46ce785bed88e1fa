"""Calls of the language's functions: their arguments are worked out, and their shapes checked."""

from collections.abc import Callable, Mapping
from functools import partial
from math import prod
from typing import TYPE_CHECKING

import numpy as np
from numpy import ndarray

from grader.engine.numbers import ONE, ZERO, Number
from grader.errors import Message, joined, quoted
from grader.models.custom import arrays, functions
from grader.models.custom.arrays import Data, entries_of, shape_of, shaped
from grader.models.custom.limits import AlgorithmError, ShapeError
from grader.models.custom.scalars import divide, multiply
from grader.models.custom.tree import Node

if TYPE_CHECKING:
    from grader.models.custom.evaluation import Evaluator


def _entrywise(run: "Evaluator", call: Node) -> Data:
    return run.entrywise(functions.ENTRYWISE[call.op], *map(run.value, call.parts))


def _operand(run: "Evaluator", call: Node) -> Data:
    """The first argument, which the function is about to go through."""
    array = run.array(call.parts[0])
    run.budget.spend(2 * prod(shape_of(array)))
    return array


def _reduction(run: "Evaluator", call: Node) -> Data:
    if call.value:  # as in max(a, b)
        return _of_several(run, call)
    return arrays.reduced(
        functions.REDUCTIONS[call.op], _operand(run, call), run.axis(call.parts[1])
    )


def _of_several(run: "Evaluator", call: Node) -> Data:
    """As Python's max(a, b), which takes only single values."""
    values = run.value(call.parts[0])
    if any(type(each) in (list, ndarray) for each in values):
        raise AlgorithmError(
            Message(
                "{op}(a, b) takes single numbers; write {op}imum(a, b) to compare arrays entry by "
                "entry, or {op}(a, axis=0) for an axis",
                op=call.op,
            )
        )
    return functions.REDUCTIONS[call.op](values)


def _spread(run: "Evaluator", call: Node) -> Data:
    """A variance or a standard deviation."""
    _, axis, ddof = call.parts
    of_row = partial(
        functions.variance, lost_degrees=run.axis(ddof) or 0, aside=partial(run.aside, call)
    )
    variances = arrays.reduced(of_row, _operand(run, call), run.axis(axis))
    return variances if call.op == "var" else run.entrywise(functions.ENTRYWISE["sqrt"], variances)


def _norm(run: "Evaluator", call: Node) -> Data:
    array, order, axis = _operand(run, call), run.axis(call.parts[1]), run.axis(call.parts[2])
    if order not in (None, 1, 2) or (order and axis is None and len(shape_of(array)) > 1):
        raise AlgorithmError(
            Message(
                "norm takes ord=1 or ord=2, for a vector or along an axis; "
                "write any other norm out, as in max(abs(x))"
            )
        )
    return arrays.reduced(partial(functions.length, order=order or 2), array, axis)


def _softmax(run: "Evaluator", call: Node) -> Data:
    """Along the last axis, unless another is named."""
    powers = run.entrywise(functions.ENTRYWISE["exp"], run.value(call.parts[0]))
    axis = -1 if (named := run.axis(call.parts[1])) is None else named
    sums = arrays.reduced(arrays.summed, powers, axis)
    return run.entrywise(divide, powers, np.expand_dims(sums, axis) if shape_of(sums) else sums)


def _sort(run: "Evaluator", call: Node) -> Data:
    array = run.array(call.parts[0])
    if len(shape := shape_of(array)) != 1:
        raise ShapeError(
            Message("the argument is {shape}; sort takes a vector", shape=arrays.described(shape))
        )
    run.budget.spend(shape[0] ** 2)
    return shaped(functions.in_order(entries_of(array)), shape)


def _matrix_product(run: "Evaluator", call: Node) -> Data:
    left, right = map(run.array, call.parts)
    dimensions = len(shape_of(left)), len(shape_of(right))
    if call.op == "dot" and not min(dimensions):
        return run.entrywise(multiply, left, right)
    if call.op == "dot" and dimensions[1] > 2:
        raise AlgorithmError(
            Message("dot takes vectors and matrices; write @ for a stack of matrices")
        )
    return arrays.matrix_product(left, right, run.budget)


def _outer(run: "Evaluator", call: Node) -> Data:
    left, right = (entries_of(run.array(part)) for part in call.parts)
    return run.entrywise(multiply, shaped(left, (len(left), 1)), shaped(right, (len(right),)))


def _filled(run: "Evaluator", call: Node) -> Data:
    """zeros, ones or eye."""
    size = call.parts[0]
    sizes = [run.whole(size)] * 2 if call.op == "eye" else []
    arrays.check_dimensions(len(given := [] if sizes else entries_of(run.array(size))))
    shape = tuple(sizes or [run.as_whole(each, size) for each in given])
    if not shape or min(shape) < 1:
        raise AlgorithmError(
            Message("{text} has no entries; each length must be at least 1", text=quoted(call.text))
        )
    run.budget.spend_on_array(shape)
    if call.op == "eye":
        return shaped((Number(i == j) for i, j in np.ndindex(shape)), shape)
    return arrays.stretched(ZERO if call.op == "zeros" else ONE, shape)


def _range(run: "Evaluator", call: Node) -> Data:
    start, stop, step = run.whole(call.parts[0]), run.whole(call.parts[1]), run.axis(call.parts[2])
    if step == 0:
        raise AlgorithmError(Message("the step of a range cannot be 0; write 1 or −1"))
    numbers = range(start, stop, step or 1)
    run.budget.spend_on_array([len(numbers)])
    return list(map(Number, numbers))


def _enumerate(run: "Evaluator", call: Node) -> Data:
    numbered = enumerate(run.turns(call.parts[0]), run.axis(call.parts[1]) or 0)
    return [[Number(number), turn] for number, turn in numbered]


def _zip(run: "Evaluator", call: Node) -> Data:
    sequences = [run.turns(part) for part in call.parts]
    is_sliced = call.value  # as in zip(x, x[1:]), where the lengths are meant to differ
    if len(set(map(len, sequences))) > 1 and not is_sliced:
        lengths = zip(call.parts, sequences, strict=True)
        raise AlgorithmError(
            Message(
                "the lengths differ: {names}, so zip would leave some out; "
                "give them the same length",
                names=joined(
                    Message("{text} has {count}", text=quoted(part.text), count=len(entries))
                    for part, entries in lengths
                ),
            )
        )
    return [list(row) for row in zip(*sequences, strict=False)]


CALLS: Mapping[str, Callable[["Evaluator", Node], Data]] = {
    **dict.fromkeys(functions.ENTRYWISE, _entrywise),
    **dict.fromkeys(functions.REDUCTIONS, _reduction),
    **dict.fromkeys(("var", "std"), _spread),
    **dict.fromkeys(("@", "dot"), _matrix_product),
    **dict.fromkeys(("zeros", "ones", "eye"), _filled),
    "norm": _norm,
    "softmax": _softmax,
    "sort": _sort,
    "outer": _outer,
    "det": lambda run, call: functions.determinant(run.array(call.parts[0]), run.budget),
    "inv": lambda run, call: functions.inverse(
        run.array(call.parts[0]), partial(run.aside, call), run.budget
    ),
    "len": lambda run, call: Number(len(run.turns(call.parts[0]))),
    "range": _range,
    "enumerate": _enumerate,
    "zip": _zip,
}
