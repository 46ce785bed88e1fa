"""Turns Python's syntax tree of one formula into the language's own, or refuses it.

A helper from a `def` is written out where it is called, so nothing later knows of helpers.
"""

import ast
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple, TypeAlias

from grader.engine.numbers import LARGEST, Number, as_number
from grader.errors import Message, quoted, suggestion
from grader.models.custom.limits import LONGEST_NAME, MAX_NESTING, MAX_NODES, AlgorithmError
from grader.models.custom.refusals import refusal, unknown_function, usage_of
from grader.models.custom.signatures import REDUCTIONS, SIGNATURES, Signature, write
from grader.models.custom.tree import ABSENT, Node, Pattern, names_in

# Follows the name of a comprehension's variable, so that no other name can be mistaken for it.
LOCAL = "'"

_PRINTED_TWICE = ("var", "std", "softmax")  # their printed formulas repeat the argument
_SIGNS: Mapping[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.MatMult: "@",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.And: "and", ast.Or: "or", ast.Not: "not", ast.USub: "negative",
}  # fmt: skip


class Helper(NamedTuple):
    parameters: Sequence[str]
    result: ast.expr
    helpers: Mapping[str, "Helper"]  # those above it, which it may call


class Argument(NamedTuple):
    formula: ast.expr
    scope: "Scope"


Local: TypeAlias = Argument | str


class Scope(NamedTuple):
    """The helpers that may be called, and what each parameter or local variable stands for."""

    helpers: Mapping[str, Helper]
    locals: Mapping[str, Local]


def fail(syntax: ast.AST, message: str) -> AlgorithmError:
    return AlgorithmError(message, getattr(syntax, "lineno", 0))


def note_lines(module: ast.AST, text: str) -> None:
    """Each part keeps its line for quoting, since a helper may be called from another text."""
    lines = text.encode().split(b"\n")
    for syntax in ast.walk(module):
        if hasattr(syntax, "lineno"):
            vars(syntax)["line"] = lines[syntax.lineno - 1]


def text_of(syntax: Any) -> str:
    end = syntax.end_col_offset if syntax.end_lineno == syntax.lineno else None
    line: bytes = getattr(syntax, "line", b"")
    return line[syntax.col_offset : end].decode()


def name_of(syntax: ast.expr) -> str:
    """The name that is assigned to."""
    if not isinstance(syntax, ast.Name):
        remedy = Message("assign to a name or to its entries, as in w or W[i, j]")
        raise fail(syntax, refusal(syntax) if isinstance(syntax, ast.Attribute) else remedy)
    if len(syntax.id) > LONGEST_NAME:
        raise fail(
            syntax,
            Message("a name may have at most {most} characters; shorten it", most=LONGEST_NAME),
        )
    return syntax.id


def pattern_of(syntax: ast.expr, suffix: str = "") -> Pattern:
    if isinstance(syntax, ast.Tuple | ast.List):
        return tuple(pattern_of(each, suffix) for each in syntax.elts)
    return name_of(syntax) + suffix


class Converter:
    """The nodes are numbered from `first`."""

    def __init__(self, first: int = 1) -> None:
        self._numbers = count(first)
        self._visits = 0
        self._depth = 0
        self._sequence_sizes: dict[str, int] = {}  # by each variable of a comprehension

    def node(self, op: str, syntax: ast.AST, parts: Sequence[Node] = (), value: Any = None) -> Node:
        return Node(op, tuple(parts), value, text_of(syntax), next(self._numbers))

    def sign_of(self, operator: ast.AST, syntax: ast.AST) -> str:
        if type(operator) not in _SIGNS:
            raise fail(syntax, refusal(operator))
        return _SIGNS[type(operator)]

    def formula(self, syntax: ast.expr, scope: Scope) -> Node:
        self._visits += 1
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise fail(
                syntax, Message("this formula is nested too deeply; split it into several lines")
            )
        found = self._converted(syntax, scope)
        self._depth -= 1
        if self._visits > MAX_NODES:
            raise fail(
                syntax, Message("the algorithm is too long once it is written out; shorten it")
            )
        return found

    def operation(
        self, sign: ast.operator, syntax: ast.AST, left: ast.expr, right: ast.expr, scope: Scope
    ) -> Node:
        """`//`, `%`, `&` and `|` are written out in the other operations."""
        parts = self._all(scope, left, right)
        if isinstance(sign, ast.FloorDiv | ast.Mod):
            whole = self.node("floor", syntax, [self.node("/", syntax, parts)])
            if isinstance(sign, ast.FloorDiv):
                return whole
            product = self.node("*", syntax, [self.formula(right, scope), whole])
            return self.node("-", syntax, [self.formula(left, scope), product])
        if isinstance(sign, ast.BitAnd | ast.BitOr) and all(map(_is_a_condition, (left, right))):
            return self.node("*" if isinstance(sign, ast.BitAnd) else "maximum", syntax, parts)
        return self.node(self.sign_of(sign, syntax), syntax, parts)

    def items(self, syntax: ast.expr, scope: Scope) -> list[Node]:
        """What stands in square brackets, one item for each axis."""
        found = []
        for item in syntax.elts if isinstance(syntax, ast.Tuple) else [syntax]:
            if isinstance(item, ast.Slice):
                ends = (item.lower, item.upper, item.step)
                parts = [self.formula(end, scope) if end else ABSENT for end in ends]
                found.append(self.node("slice", item, parts))
            elif isinstance(item, ast.Constant) and item.value is None:
                found.append(self.node("new_axis", item))
            else:
                found.append(self.formula(item, scope))
        return found

    def _all(self, scope: Scope, *formulas: ast.expr) -> list[Node]:
        return [self.formula(each, scope) for each in formulas]

    def _converted(self, syntax: ast.expr, scope: Scope) -> Node:
        match syntax:
            case ast.Constant(bool(truth)):
                return self.node("truth", syntax, value=truth)
            case ast.Constant(int(number) | float(number)):
                return self.node("number", syntax, value=_exact(number, syntax))
            case ast.Name(name):
                if name in scope.helpers and name not in scope.locals:
                    raise fail(
                        syntax,
                        Message(
                            "{name} is a function; write {other}(x)", name=quoted(name), other=name
                        ),
                    )
                local = scope.locals.get(name, name)
                if isinstance(local, Argument):
                    return self.formula(*local)
                self._visits += self._sequence_sizes.get(local, 0)  # which is printed in its place
                return self.node("name", syntax, value=local)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.formula(operand, scope)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
                return self.node("number", syntax, value=-_exact(number, syntax))
            case ast.UnaryOp(operator, operand):
                return self.node(self.sign_of(operator, syntax), syntax, self._all(scope, operand))
            case ast.BinOp(left, sign, right):
                return self.operation(sign, syntax, left, right, scope)
            case ast.BoolOp(word, operands):
                return self.node(self.sign_of(word, syntax), syntax, self._all(scope, *operands))
            case ast.Compare(left, signs, others):
                links = [
                    self.node(self.sign_of(sign, syntax), syntax, self._all(scope, *sides))
                    for sign, sides in zip(signs, pairwise([left, *others]), strict=True)
                ]
                return links[0] if len(links) == 1 else self.node("and", syntax, links)
            case ast.IfExp(condition, first, second):
                return self.node("if", syntax, self._all(scope, condition, first, second))
            case ast.List(entries) | ast.Tuple(entries):
                return self.node("list", syntax, self._all(scope, *entries))
            case ast.ListComp(_, loops) | ast.GeneratorExp(_, loops):
                return self._comprehension(syntax, loops, scope)
            case ast.Subscript(array, index):
                parts = [self.formula(array, scope), *self.items(index, scope)]
                return self.node("index", syntax, parts)
            case ast.Attribute(array, "T"):
                return self.node("transposed", syntax, self._all(scope, array))
            case ast.Call(ast.Name(name)):
                return self._call(name, syntax, scope)
            case ast.Call(ast.Attribute() | ast.Lambda() as function):
                raise fail(syntax, refusal(function))
            case ast.Call():
                raise fail(syntax, Message("only a function can be called; write * to multiply"))
        raise fail(syntax, refusal(syntax))

    def _comprehension(
        self, syntax: ast.ListComp | ast.GeneratorExp, loops: list[ast.comprehension], scope: Scope
    ) -> Node:
        loop, *inner = loops
        if len(inner) > 2 or loop.is_async:
            raise fail(
                syntax, Message("a comprehension may have at most three plain loops; split it")
            )
        visits_before = self._visits
        sequence, suffix = self.formula(loop.iter, scope), f"{LOCAL}{next(self._numbers)}"
        pattern = pattern_of(loop.target, suffix)
        self._sequence_sizes |= dict.fromkeys(names_in(pattern), self._visits - visits_before)
        own = {name.removesuffix(suffix): name for name in names_in(pattern)}
        scope = scope._replace(locals={**scope.locals, **own})
        conditions = self._all(scope, *loop.ifs)
        element = (
            self._comprehension(syntax, inner, scope) if inner else self.formula(syntax.elt, scope)
        )
        each = self.node("each", syntax, [element, sequence, *conditions], pattern)
        return self.node("joined", syntax, [each]) if inner else each

    def _call(self, name: str, call: ast.Call, scope: Scope) -> Node:
        if helper := scope.helpers.get(name):
            signature = Signature(tuple(helper.parameters), len(helper.parameters))
            given = _arguments(name, signature, call)
            own: dict[str, Local] = {key: Argument(each, scope) for key, each in given.items()}
            return self.formula(helper.result, Scope(helper.helpers, own))
        if name not in SIGNATURES:
            raise fail(call, unknown_function(name, scope.helpers))
        signature = SIGNATURES[name]
        if name in ("min", "max") and len(call.args) > 1 and not call.keywords:
            values = self.node("list", call, self._all(scope, *call.args))
            return self.node(name, call, [values, ABSENT], value=len(call.args))
        if signature.repeats and call.args and not call.keywords:
            sequences = self._all(scope, *call.args)
            is_sliced = any(node.op == "slice" for each in sequences for node in each.walk())
            return self.node(name, call, sequences, is_sliced)
        given, visits_before = _arguments(name, signature, call), self._visits
        if name in REDUCTIONS and name != "norm" and isinstance(given["x"], ast.GeneratorExp):
            # As with Python's own sum, terms that are vectors give a vector.
            given.setdefault("axis", ast.copy_location(ast.Constant(0), call))
        parts = [
            self.formula(given[key], scope) if key in given else ABSENT
            for key in signature.parameters
        ]
        if name in _PRINTED_TWICE:
            self._visits += self._visits - visits_before
        if name == "range" and parts[1] is ABSENT:
            parts[:2] = self.node("number", call, value=Number(0)), parts[0]
        return self.node(name, call, parts)


def _is_a_condition(syntax: ast.expr) -> bool:
    is_joined = isinstance(syntax, ast.BinOp) and isinstance(syntax.op, ast.BitAnd | ast.BitOr)
    return is_joined or isinstance(syntax, ast.Compare)


def _arguments(name: str, signature: Signature, call: ast.Call) -> dict[str, ast.expr]:
    usage = write(usage_of(name, signature))
    if len(call.args) > len(signature.parameters):
        raise fail(call, Message("{name} has too many arguments; {usage}", name=name, usage=usage))
    given = dict(zip(signature.parameters, call.args, strict=False))
    for keyword in call.keywords:
        key = keyword.arg or "**"
        if key not in signature.parameters or key in given:
            others = [each for each in signature.parameters if each not in given]
            remedy = suggestion(key, others) if others else usage
            if key == "keepdims":
                remedy = Message("add the axis again with [:, None]")
            raise fail(
                call,
                Message(
                    "{name} does not take {other} here; {remedy}",
                    name=name,
                    other=quoted(key),
                    remedy=remedy,
                ),
            )
        given[key] = keyword.value
    if any(key not in given for key in signature.parameters[: signature.required]):
        raise fail(call, Message("{name} lacks an argument; {usage}", name=name, usage=usage))
    return given


def _exact(number: float, syntax: ast.AST) -> Number:
    if number and not 1e-30 <= number <= LARGEST:
        raise fail(
            syntax, Message("this number is out of range; keep sizes between 1e-30 and 1e30")
        )
    return as_number(number)
