"""Real numpy executes an algorithm's text, and each assignment is logged with its loop turns.

The text is changed only so that an assignment copies, a whole float may be an index, and a
decision that rounding could turn raises NearTieError.
"""

import ast
import builtins
import operator
from collections import defaultdict
from copy import deepcopy
from types import GeneratorType
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

NEAR = 1e-7
LARGEST = 1e6  # beyond it, floats lose the digits that are compared
_COMPARISONS = {
    ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne",
}  # fmt: skip


class NearTieError(ArithmeticError):
    """Floats cannot tell what exact numbers would do."""


class Write(NamedTuple):
    line: int
    place: tuple[int, ...]
    name: str
    index: tuple[int, ...]
    value: float


class Log(NamedTuple):
    writes: list[Write]
    held: dict[tuple[str, tuple[int, ...]], list[float]]  # every value that an entry has had


def run_in_numpy(text, given):
    """Raises ArithmeticError or ValueError where a value is undefined."""
    recorder = _Recorder()
    names = recorder.names
    for name, numbers in given.items():
        names[name] = np.array(numbers, float)[()]
        recorder.note_held(name)
    tree = ast.fix_missing_locations(_Instrumented().visit(ast.parse(text)))
    with np.errstate(all="raise", under="ignore"):
        exec(compile(tree, "<algorithm>", "exec"), names)
    return recorder.log


def _apart(gaps):
    if np.any((np.abs(gaps) < NEAR) & (gaps != 0)):
        raise NearTieError


def _compared(relation, left, right):
    _apart(np.subtract(left, right, dtype=float))
    return getattr(operator, relation)(left, right)


def _stepping(function, nearest_step):
    def checked(x):
        _apart(x - nearest_step(x))
        return function(x)

    return checked


def _position(function):
    def checked(x, axis=None):
        entries = np.ravel(x).astype(float)
        _apart(entries[:, None] - entries)
        return function(x, axis=axis)

    return checked


def _reduction(name):
    def reduced(x, *others, **keywords):
        if others and name in ("min", "max"):
            return getattr(builtins, name)(x, *others)
        if name == "sum" and isinstance(x, GeneratorType):
            return builtins.sum(x)  # numpy leaves a generator to Python
        entries = list(x) if isinstance(x, GeneratorType) else x
        if name in ("mean", "var", "std") and not len(entries):
            raise ValueError("no values")
        return getattr(np, name)(entries, *others, **keywords)

    return reduced


def _inverse(matrix):
    if abs(np.linalg.det(matrix)) < 1e-3:
        raise NearTieError
    return np.linalg.inv(matrix)


_SAME_IN_NUMPY = "array zeros ones eye abs sqrt exp log log2 log10 sin cos tanh maximum minimum"
FUNCTIONS = {
    **{name: getattr(np, name) for name in (*_SAME_IN_NUMPY.split(), "dot", "outer", "pi")},
    **{name: _reduction(name) for name in ("sum", "prod", "mean", "var", "std", "min", "max")},
    "range": lambda *ends: range(*map(int, ends)),
    "where": lambda *parts: np.where(*parts)[()],
    "argmin": _position(np.argmin),
    "argmax": _position(np.argmax),
    "sign": _stepping(np.sign, np.zeros_like),
    "floor": _stepping(np.floor, np.round),
    "ceil": _stepping(np.ceil, np.round),
    "norm": np.linalg.norm,
    "det": np.linalg.det,
    "inv": _inverse,
    "sigmoid": expit,
    "relu": lambda x: np.maximum(x, 0),
    "softmax": lambda x, axis=-1: softmax(x, axis),
}


def _copied(value):
    """Whole numbers become floats, as the givens are, so that no later entry is cut off."""
    if isinstance(value, np.ndarray | np.integer) and value.dtype != bool:
        return value.astype(float)
    return tuple(map(_copied, value)) if isinstance(value, tuple) else deepcopy(value)


def _as_index(item):
    if isinstance(item, tuple):
        return tuple(map(_as_index, item))
    is_float = isinstance(item, np.ndarray | float) and np.asarray(item).dtype == float
    return np.asarray(item).astype(int)[()] if is_float else item


class _Recorder:
    def __init__(self):
        self.log = Log([], defaultdict(list))
        self.place = []
        self.names = {**FUNCTIONS, "__run": self}

    compared, copied, as_index = map(staticmethod, (_compared, _copied, _as_index))
    index = np.s_

    def note_held(self, name):
        for index, value in np.ndenumerate(np.array(self.names[name], float)):
            if abs(value) > LARGEST:
                raise NearTieError
            self.log.held[name, index].append(value)

    def assign(self, line, name, brackets, value):
        if brackets:
            owner = self.names[name]
            for index in brackets[:-1]:
                owner = owner[index]
            owner[brackets[-1]] = value
        else:
            self.names[name] = _copied(value)
        self.note_held(name)
        array = np.array(self.names[name], float)
        positions = np.arange(array.size).reshape(array.shape)
        for index in brackets:
            positions = positions[index]
        for position in np.unique(positions):
            index = tuple(map(int, np.unravel_index(position, array.shape)))
            self.log.writes.append(Write(line, tuple(self.place), name, index, array[index]))


def _statements(code):
    return ast.parse(code).body


class _Instrumented(ast.NodeTransformer):
    def visit_Compare(self, node):
        self.generic_visit(node)
        sides = [ast.unparse(each) for each in (node.left, *node.comparators)]
        links = (
            f"__run.compared({_COMPARISONS[type(sign)]!r}, ({left}), ({right}))"
            for sign, left, right in zip(node.ops, sides, sides[1:], strict=False)
        )
        return ast.parse(" and ".join(links), mode="eval").body

    def visit_Subscript(self, node):
        self.generic_visit(node)
        code = f"__run.as_index(__run.index[{_inside(node)}])"
        node.slice = ast.parse(code, mode="eval").body
        return node

    def visit_Assign(self, node):
        self.generic_visit(node)
        lines = [f"__value = __run.copied(({ast.unparse(node.value)}))"]
        for target in node.targets:
            lines += _assignments(node.lineno, target, "__value")
        return _statements("\n".join(lines))

    def visit_AugAssign(self, node):
        value = ast.BinOp(deepcopy(node.target), node.op, node.value)
        return self.visit_Assign(ast.Assign([node.target], value, lineno=node.lineno))

    def visit_For(self, node):
        self.generic_visit(node)
        copies = [n.id for n in ast.walk(node.target) if isinstance(n, ast.Name)]
        node.body[:0] = _statements("\n".join(f"{n} = __run.copied({n})" for n in copies))
        return self._counted(node)

    def visit_While(self, node):
        return self._counted(self.generic_visit(node))

    def _counted(self, loop):
        loop.body[:0] = _statements("__run.place[-1] += 1")
        return [*_statements("__run.place.append(0)"), loop, *_statements("__run.place.pop()")]


def _inside(subscript):
    """What stands in its square brackets."""
    return ast.unparse(ast.Subscript(ast.Name(""), subscript.slice))[1:-1]


def _assignments(line, target, value):
    if isinstance(target, ast.Tuple):
        parts = (_assignments(line, each, f"{value}[{n}]") for n, each in enumerate(target.elts))
        return [code for part in parts for code in part]
    brackets = []
    while isinstance(target, ast.Subscript):
        brackets.insert(0, ast.unparse(target.slice))
        target = target.value
    return [f"__run.assign({line}, {target.id!r}, [{', '.join(brackets)}], {value})"]
