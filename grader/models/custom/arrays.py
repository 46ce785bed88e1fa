"""Arrays of values, with numpy's rules for shapes. numpy only holds the values."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import repeat
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy import ndarray

from grader.engine.expressions import Product, total
from grader.engine.numbers import ZERO, Number
from grader.errors import Message
from grader.models.custom.limits import MAX_DIMENSIONS, Budget, OutsideError, ShapeError
from grader.models.custom.scalars import Scalar, add, as_expr, multiply

# A single value, an array of them, or a Python list, for which + and * mean other things.
Data: TypeAlias = Any
Shape: TypeAlias = tuple[int, ...]


class RaggedError(ShapeError):
    """A list's entries have different shapes."""


def _both(first: str, second: str) -> str:
    return Message("{first} and {second}", first=first, second=second)


def described(shape: Shape) -> str:
    if len(shape) < 2:
        return Message("a vector of {size}", size=shape[0]) if shape else Message("one number")
    sizes = "×".join(map(str, shape))
    if len(shape) == 2:
        return Message("a {sizes} matrix", sizes=sizes)
    return Message("a {sizes} array", sizes=sizes)


def shape_of(data: Data) -> Shape:
    """A list must have been made an array."""
    return data.shape if type(data) is ndarray else ()


def shaped(entries: Iterable[object], shape: Shape) -> Data:
    flat = np.fromiter(entries, object)
    return flat if len(shape) == 1 else flat.reshape(shape) if shape else flat[0]


def entries_of(data: Data) -> list[Any]:
    return data.ravel().tolist() if type(data) is ndarray else [data]


def as_array(data: Data, budget: Budget, depth: int = 1) -> Data:
    """A list becomes an array. Anything else stays as it is."""
    if type(data) is not list:
        return data
    budget.spend(1 + len(data))
    check_dimensions(depth)
    rows = [as_array(row, budget, depth + 1) for row in data]
    first, *others = dict.fromkeys(map(shape_of, rows)) or [()]
    if others:
        raise RaggedError(
            Message(
                "a list holds both {shape} and {other}; give all its entries the same shape",
                shape=described(first),
                other=described(others[0]),
            )
        )
    check_dimensions(1 + len(first))
    budget.spend_on_array((len(rows), *first))
    return shaped((entry for row in rows for entry in entries_of(row)), (len(rows), *first))


def check_dimensions(count: int) -> None:
    if count > MAX_DIMENSIONS:
        raise ShapeError(
            Message("an array may have at most {most} axes; use fewer", most=MAX_DIMENSIONS)
        )


def entrywise(function: Callable[..., object], operands: Sequence[Data], budget: Budget) -> Data:
    """Applies a function entry by entry, with broadcasting."""
    arrays = [as_array(each, budget) if type(each) is list else each for each in operands]
    shapes = [each.shape for each in arrays if type(each) is ndarray]
    if not shapes:
        return function(*arrays)
    shape = shapes[0] if shapes.count(shapes[0]) == len(shapes) else common_shape(shapes)
    budget.spend_on_array(shape)
    columns = [
        stretched(each, shape).flat if type(each) is ndarray else repeat(each) for each in arrays
    ]
    return shaped(map(function, *columns), shape)


def common_shape(shapes: Sequence[Shape]) -> Shape:
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError as error:
        raise ShapeError(
            Message(
                "the shapes do not fit: {names}; "
                "give them the same length, or use .T, @ or [:, None]",
                names=reduce(_both, map(described, shapes)),
            )
        ) from error


def stretched(data: Data, shape: Shape) -> Data:
    """The data repeated to fill a shape, as when a number is assigned to a row."""
    if shape_of(data) == shape:
        return data
    if type(data) is not ndarray:
        return shaped(repeat(data, prod(shape)), shape)
    try:
        return np.broadcast_to(data, shape)
    except ValueError as error:
        raise ShapeError(
            Message(
                "{shape} does not fit where {other} belongs; give both sides of = the same shape",
                shape=described(data.shape),
                other=described(shape),
            )
        ) from error


def summed(terms: Sequence[Scalar]) -> Scalar:
    """A sum in which each term keeps its brackets."""
    if all(type(term) is Number for term in terms):
        result: Scalar = ZERO
        for term in terms:
            result = add(result, term)
        return result
    return total(map(as_expr, terms))


def multiplied(factors: Sequence[Scalar]) -> Scalar:
    if len(factors) > 1 and any(type(factor) is not Number for factor in factors):
        return Product(tuple(map(as_expr, factors)))
    result: Scalar = Number(1)
    for factor in factors:
        result = multiply(result, factor)
    return result


def matrix_product(left: Data, right: Data, budget: Budget) -> Data:
    first, second = shape_of(left), shape_of(right)
    if not (first and second):
        raise ShapeError(
            Message("@ needs two vectors or matrices; write * to multiply by one number")
        )
    if first[-1] != second[-2:][0]:
        raise ShapeError(
            Message(
                "the shapes do not fit: {shape} times {other}, where {first} and {second} must be "
                "equal; check the lengths, or add .T",
                shape=described(first),
                other=described(second),
                first=first[-1],
                second=second[-2:][0],
            )
        )
    if len(second) > 1:
        left, right = left[..., None, :], right.swapaxes(-1, -2)
        right = right[..., None, :, :] if len(first) > 1 else right
    terms = entrywise(multiply, (left, right), budget)
    return reduced(summed, terms, -1)


def reduced(function: Callable[[list[Any]], object], array: Data, axis: int | None) -> Data:
    """Applies a function to all the entries, or to each row along an axis."""
    shape = shape_of(array)
    if axis is not None and not -len(shape) <= axis < len(shape):
        remedy = (
            Message("axes count from 0, so the last is {count}", count=len(shape) - 1)
            if shape
            else Message("use a vector")
        )
        raise ShapeError(
            Message(
                "{shape} has no axis {axis}; {remedy}",
                shape=described(shape),
                axis=axis,
                remedy=remedy,
            )
        )
    if axis is None or len(shape) == 1:
        return function(entries_of(array))
    moved = np.moveaxis(array, axis, -1)
    rows = moved.reshape(prod(moved.shape[:-1]), moved.shape[-1]).tolist()
    return shaped(map(function, rows), moved.shape[:-1])


def select(array: Data, index: Sequence[Any], budget: Budget) -> Data:
    """`index` has whole numbers, slices, None, and numpy's own arrays of positions or of truths."""
    shape, axis, sliced = shape_of(array), 0, list[int]()
    for item in (each for each in index if each is not None):
        width = item.ndim if type(item) is ndarray and item.dtype == bool else 1
        if axis + width > len(shape):
            raise ShapeError(
                Message(
                    "there are too many indexes for {shape}; remove one", shape=described(shape)
                )
            )
        _check_item(item, shape[axis : axis + width])
        if type(item) is slice:
            sliced.append(len(range(shape[axis])[item]))
        axis += width
    if picks := [
        (int(item.sum()),) if item.dtype == bool else item.shape
        for item in index
        if type(item) is ndarray
    ]:
        budget.spend_on_array((*common_shape(picks), *sliced, *shape[axis:]))
    check_dimensions(sum(item is None for item in index))
    found = (array if shape else shaped([array], (1,)).reshape(()))[tuple(index)]
    check_dimensions(len(shape_of(found)))
    return found


def _check_item(item: Any, sizes: Shape) -> None:
    if type(item) is ndarray and item.dtype == bool:
        if item.shape != sizes:
            raise ShapeError(
                Message(
                    "the condition is {shape}, but it selects from {other}; "
                    "give them the same length",
                    shape=described(item.shape),
                    other=described(sizes),
                )
            )
    elif type(item) is not slice:
        for position in entries_of(item):
            check_position(position, sizes[0])


def check_position(position: int, size: int) -> None:
    if not -size <= position < size:
        remedy = (
            Message("indexes count from 0, so the last is {count}", count=size - 1)
            if size
            else Message("guard it with an if")
        )
        raise OutsideError(
            Message(
                "the index {position} is too far for a length of {size}; {remedy}",
                position=position,
                size=size,
                remedy=remedy,
            )
        )
