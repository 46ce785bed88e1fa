"""Prints a formula as a textbook would: entry by entry, with indexes and sums.

`W @ x + b` becomes ∑ⱼ Wᵢⱼ·xⱼ + bᵢ. Each part is asked for its entry at some positions, and passes
on to its own parts the positions that broadcasting, slicing or summing gives them.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import prod
from typing import TypeAlias

from grader.engine.expressions import Expr, Given, Symbol, letter
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Factor, Notation, Text, own_words
from grader.models.custom import functions, scalars
from grader.models.custom.counters import shift_for
from grader.models.custom.formulas import LOCAL
from grader.models.custom.names import symbol_of
from grader.models.custom.scalars import as_expr
from grader.models.custom.signatures import REDUCTIONS
from grader.models.custom.survey import Findings
from grader.models.custom.terms import At, Term, counting, listed, operator, related, subscripted
from grader.models.custom.tree import ABSENT, COMPARISONS, LOGIC, POSITIONS, Node, Pattern, names_in

# Gives a variable's entry at some positions.
Binding: TypeAlias = Callable[[At], Term]

_INDEX_LETTERS = "ijklmnpqrsuv"
_OPERATORS = {"sum": "∑", "prod": "∏"}
_FIRST = Term(None)
_ONE = Term(None, ONE)


class Printer:
    """`symbols` and `shifts` say how each name is shown at the line that is being printed."""

    def __init__(self, found: Findings, masks: set[Node], taken: set[str]) -> None:
        self.symbols: dict[str, Symbol] = {}
        self.shifts: dict[str, int] = {}
        self.selections: set[str] = set()  # names whose length depends on the numbers
        self.has_brackets = False  # whether a condition stood as a number
        self.has_index_from_zero = False  # whether an entry was printed with an index plus 1
        self._found = found
        self._masks = masks
        self._taken = set(taken)
        self._locals: dict[str, Binding] = {}
        self._limits: list[tuple[Expr | None, Expr]] = []  # an index, and a condition on it

    def shape(self, node: Node) -> tuple[int, ...]:
        return self._found.shapes.get(node, ())

    @contextmanager
    def indexes(self, count: int, wished: str = "") -> Iterator[tuple[At, list[Expr]]]:
        """Letters that are free, and the list that `limits_on` gives for them."""
        free = [
            each for each in dict.fromkeys([*wished, *_INDEX_LETTERS]) if each not in self._taken
        ]
        letters = [*free, *(f"i{len(self._taken) + n}" for n in range(count))][:count]
        at = tuple(counting(Symbol(each)) for each in letters)
        self._taken.update(letters)
        with self.limits_on(*at) as limits:
            yield at, limits
        self._taken.difference_update(letters)

    @contextmanager
    def limits_on(self, *at: Term) -> Iterator[list[Expr]]:
        """Afterwards the list has the conditions that masks and slices put on these indexes."""
        limits: list[Expr] = []
        yield limits
        own = {id(each.expr) for each in at}
        limits += [limit for index, limit in self._limits if id(index) in own]
        self._limits = [each for each in self._limits if id(each[0]) not in own]

    def formula(self, node: Node, at: At = ()) -> Expr:
        return self.term(node, at).shown

    def condition(self, node: Node, at: At = ()) -> Expr:
        op, parts = node.op, node.parts
        if op in COMPARISONS:
            left, right = (self._operand(node, part, at) for part in parts)
            return related(left, scalars.SIGNS[op], right)
        if op == "not":
            return Notation(Text("not"), "(", self.condition(parts[0], at), ")")
        if op in LOGIC:
            word = Text("and") if op == "and" else Text("or")
            sides = [
                Factor(side) if part.op in LOGIC else side
                for part, side in ((part, self.condition(part, at)) for part in parts)
            ]
            return Notation(*[piece for side in sides for piece in (word, side)][1:], is_loose=True)
        return related(self.term(node, at), "≠", _FIRST)

    def term(self, node: Node, at: At = ()) -> Term:
        op, parts = node.op, node.parts
        if op in ("number", "truth"):
            return Term(None, Number(node.value))
        if op == "name":
            return self._name(node.value, at)
        if op == "stale":
            return self._name(node.value[0], at)
        if op in ("+", "*") and self._joins_lists(node):
            return Term(_as_typed(node, at))
        if op in ("+", "-"):
            return self._sum(op, *(self._operand(node, part, at) for part in parts))
        if op == "index":
            return self.term(parts[0], self.positions(parts[0], parts[1:], at, node))
        if op in ("array", "transposed", "unpacked"):
            first = (Term(None, Number(node.value[0])),) if op == "unpacked" else ()
            return self.term(parts[0], at[::-1] if op == "transposed" else (*first, *at))
        if op in REDUCTIONS:
            return Term(self._reduction(node, at), Number(-(op in POSITIONS)))
        if op == "len" and (count := self._count(parts[0], 0)):
            return Term(None, Number(count))
        if op == "range" and at:
            return self.start_of(node).stepped(self.step_of(node), at[0])
        if op == "each" and at:
            self._bind_comprehension(node, at[0])
            return self.term(parts[0], at[1:])
        if op == "list" and at and at[0].expr is None and 0 <= at[0].offset < len(parts):
            return self.term(parts[int(at[0].offset)], at[1:])
        return Term(self._expression(node, at))

    def start_of(self, sequence: Node) -> Term:
        return self.term(sequence.parts[0])

    def step_of(self, sequence: Node) -> Term:
        return _ONE if sequence.parts[2].op == "absent" else self.term(sequence.parts[2])

    def bindings(self, pattern: Pattern, sequence: Node, turn: Term) -> dict[str, Binding]:
        """What each of a loop's variables stands for in one turn."""
        parts = sequence.parts
        if isinstance(pattern, str):
            return {pattern: lambda at: self.term(sequence, (turn, *at))}
        if sequence.op == "zip" and len(pattern) == len(parts):
            each = (self.bindings(*pair, turn) for pair in zip(pattern, parts, strict=True))
            return {name: binding for own in each for name, binding in own.items()}
        if sequence.op == "enumerate" and len(pattern) == 2 and isinstance(pattern[0], str):
            count = turn if parts[1].op == "absent" else turn.added(self.term(parts[1]))
            return {pattern[0]: lambda _: count} | self.bindings(pattern[1], parts[0], turn)
        return {
            name: partial(self._entry_of, sequence, (turn, Term(None, Number(position))))
            for position, name in enumerate(names_in(pattern))
        }

    def positions(self, array: Node, items: Sequence[Node], at: At, result: Node = ABSENT) -> At:
        """The positions in an array that the entry of its `result`, `array[items]`, comes from."""
        lengths = () if result in self._found.varying else self.shape(result)
        found: list[Term] = []
        rest, picked = list(at), None
        sizes = () if array in self._found.varying else self.shape(array)
        for item in items:
            size = Number(sizes[len(found)]) if len(found) < len(sizes) else None
            width = len(self.shape(item))
            if item.op in ("new_axis", "slice") or item in self._masks:
                length = lengths[-len(rest)] if 0 < len(rest) <= len(lengths) else 0
                own = rest.pop(0) if rest else _FIRST
                if item.op == "slice":
                    found.append(self._in_slice(item, own, size, length))
                elif item in self._masks:
                    self._limits.append((own.expr, self.condition(item, (own,) * width)))
                    found += [own] * width
            else:
                if width and picked is None:
                    picked, rest = tuple(rest[:width]), rest[width:]
                index = self.term(item, (picked or ())[-width:][:width])
                is_from_zero = item.op in ("name", "index") and not index.offset
                self.has_index_from_zero |= is_from_zero and index.expr is not None
                found.append(_from_the_start(index, size))
        return (*found, *rest)

    def _entry_of(self, node: Node, first: At, at: At) -> Term:
        return self.term(node, (*first, *at))

    def _name(self, name: str, at: At) -> Term:
        if name in self._locals:
            return self._locals[name](at)
        symbol = self.symbols.get(name) or symbol_of(name)
        return Term(subscripted(symbol, at), Number(-self.shifts.get(name, 0)))

    def _operand(self, whole: Node, part: Node, at: At) -> Term:
        """As broadcasting pairs it with the other operands."""
        own = self.shape(part)
        last = at[max(0, len(at) - len(own)) :] if own else ()
        outer = self.shape(whole)[-len(own) :] if own else ()
        stretched = [size == 1 < full for size, full in zip(own, outer, strict=False)]
        if len(stretched) == len(last):
            last = tuple(_FIRST if s else each for each, s in zip(last, stretched, strict=True))
        return self.term(part, last)

    def _joins_lists(self, node: Node) -> bool:
        """Whether it is longer than broadcasting would make it, as [1] + x is for a list x."""
        own = self.shape(node)
        lengths = [shape[0] for shape in map(self.shape, node.parts) if len(shape) == len(own) > 0]
        return bool(lengths) and own[0] > max(lengths)

    @staticmethod
    def _sum(sign: str, left: Term, right: Term) -> Term:
        is_shifted = right.expr is not None and right.offset == -1 and left.expr is None
        if right.expr is None or is_shifted:
            return left.added(right) if sign == "+" else left.less(right)
        if left.offset == right.offset == -1 and left.expr is not None:
            return left.added(right) if sign == "+" else left.less(right)
        return Term(left.shown + right.shown if sign == "+" else left.shown - right.shown)

    def _expression(self, node: Node, at: At) -> Expr:
        op, parts = node.op, node.parts
        if op in COMPARISONS or op in LOGIC:
            self.has_brackets = True
            return Notation("[", self.condition(node, at), "]")
        if op in ("if", "where"):
            first, second = (self._operand(node, part, at).shown for part in parts[1:])
            own = at[max(0, len(at) - len(self.shape(parts[0]))) :] if op == "where" else ()
            test = self.condition(parts[0], own if self.shape(parts[0]) else ())
            return Notation(first, Text("if"), test, ",", Text("otherwise"), second, is_loose=True)
        if op in scalars.OPERATIONS or op in functions.ENTRYWISE or op == "negative":
            operands = [self._operand(node, part, at).shown for part in parts]
            return _applied(op, operands)
        if op in ("@", "dot", "outer"):
            return self._product(node, at)
        if op in ("zeros", "ones"):
            return Given(ZERO if op == "zeros" else ONE)
        if op == "eye" and len(at) == 2:
            self.has_brackets = True
            return Notation("[", related(at[0], "=", at[1]), "]")
        if op in ("det", "inv"):
            return self._of_matrix(node, at)
        if op == "softmax" and at:
            return self._softmax(node, at)
        if op == "len":
            return self._over(parts[0], 0, at, "∑", lambda _: Given(ONE), is_counted=True)
        if op == "list":
            if all(part.op == "list" for part in parts):  # a matrix, row by row
                rows = listed(map(self.formula, parts))
                return subscripted(Notation("(", *rows, ")"), at)
            entries = listed(self.formula(part, at[1:]) for part in parts)
            return subscripted(Notation("(", *entries, ")"), at[:1])
        return _as_typed(node, at)

    def _product(self, node: Node, at: At) -> Expr:
        left, right = node.parts
        first, second = len(self.shape(left)), len(self.shape(right))
        if node.op == "outer":
            return self.formula(left, at[:1]) * self.formula(right, at[1:])
        if not (first and second):
            return self._operand(node, left, at).shown * self._operand(node, right, at).shown
        column, rows = (at[-1:], at[:-1]) if second > 1 else ((), at)
        stack = (rows[:-1] if first > 1 else rows)[len(at) :] if second < 3 else rows[: second - 2]
        with self.indexes(1) as (inner, limits):
            own_rows = rows[max(0, len(rows) - first + 1) :] if first > 1 else ()
            term = self.formula(left, (*own_rows, *inner))
            term *= self.formula(right, (*stack, *inner, *column))
        return operator("∑", _below(inner, limits), term)

    def _reduction(self, node: Node, at: At) -> Expr:
        op, operand = node.op, node.parts[0]
        axis_node = node.parts[2 if op == "norm" else 1]
        axis = int(axis_node.value) if axis_node.op == "number" else None
        is_renumbered = op in POSITIONS and self._is_filtered(operand)
        if is_renumbered or (axis is None and axis_node.op != "absent"):
            return _as_typed(node, at)
        if op in ("var", "std"):
            return self._spread(node, axis, at)
        if op == "norm" and node.parts[1].value == 1:
            return self._over(operand, axis, at, "∑", abs)
        if op == "norm":
            return _applied("sqrt", [self._over(operand, axis, at, "∑", lambda each: each**2)])
        if operand.op == "list" and len(self.shape(operand)) == 1:
            entries = list(map(self.formula, operand.parts))
            if op in _OPERATORS:
                return as_expr(functions.REDUCTIONS[op](entries))
            return operator(op, (), Notation(*listed(entries)))
        if op == "mean" and (count := self._count(operand, axis)):
            return self._over(operand, axis, at, "∑") / count
        return self._over(operand, axis, at, _OPERATORS.get(op, op))

    def _count(self, operand: Node, axis: int | None) -> int:
        """How many entries are reduced to one. It is 0 if that may differ from turn to turn."""
        if operand in self._found.varying or self._is_filtered(operand):
            return 0
        shape = self.shape(operand)
        return prod(shape) if axis is None else shape[axis] if axis < len(shape) else 0

    def _is_filtered(self, operand: Node) -> bool:
        return any(
            each in self._masks
            or (each.op == "each" and len(each.parts) > 2)
            or (each.op == "name" and each.value in self.selections)
            for each in operand.walk()
        )

    def _spread(self, node: Node, axis: int | None, at: At) -> Expr:
        operand, _, ddof = node.parts
        lost = _FIRST if ddof.op == "absent" else self.term(ddof)
        count = self._count(operand, axis)
        size = Given(count) if count else self._over(operand, axis, at, "∑", lambda _: Given(ONE))

        def squared(entry: Expr) -> Expr:
            return (entry - self._over(operand, axis, at, "mean")) ** 2

        divisor = size if lost.expr is None and not lost.offset else size - lost.shown
        variance = self._over(operand, axis, at, "∑", squared) / divisor
        return variance if node.op == "var" else _applied("sqrt", [variance])

    def _softmax(self, node: Node, at: At) -> Expr:
        operand, axis_node = node.parts
        axis = (int(axis_node.value) if axis_node.op == "number" else -1) % len(at)
        power = partial(_applied, "exp")
        total = self._over(operand, axis, at[:axis] + at[axis + 1 :], "∑", lambda x: power([x]))
        return power([self.formula(operand, at)]) / total

    def _over(
        self,
        operand: Node,
        axis: int | None,
        at: At,
        name: str,
        each: Callable[[Expr], Expr] = lambda entry: entry,
        *,
        is_counted: bool = False,
    ) -> Expr:
        """An operator such as ∑ over one axis of the operand, or over all."""
        width = len(self.shape(operand))
        if operand.op in ("each", "joined") and width == 1 + len(at) and not axis:
            return self._over_comprehension(operand, at, name, each)
        axis = axis if axis is None or not width else axis % width
        with self.indexes(width if axis is None or is_counted else 1) as (own, limits):
            whole = own if axis is None or is_counted else (*at[:axis], *own, *at[axis:])
            body = each(self.formula(operand, whole))
        return operator(name, _below(own[:1] if is_counted else own, limits), body)

    def _over_comprehension(
        self, node: Node, at: At, name: str, each: Callable[[Expr], Expr]
    ) -> Expr:
        """The author's own letter counts, between the ends of its range."""
        is_nested = node.op == "joined"
        node = node.parts[0] if is_nested else node
        element, sequence, *conditions = node.parts
        variable = node.value if isinstance(node.value, str) else ""
        is_range = sequence.op == "range" and sequence.parts[2].op == "absent"
        starts_at_zero = is_range and sequence.parts[0].value == 0
        is_counter = bool(variable) and is_range and (starts_at_zero or name not in POSITIONS)
        wished = variable.partition(LOCAL)[0] if is_counter else ""
        with self.indexes(1, wished if len(wished) == 1 else "") as (own, limits):
            below: list[object] = [own[0].plus(1).shown]
            if is_counter:
                shift = shift_for(variable, [element], starts_at_zero=starts_at_zero)
                shift = max(shift, name in POSITIONS)
                self._locals[variable] = lambda _: own[0].plus(1 - shift)
                ends = (
                    self.start_of(sequence).plus(shift),
                    self.term(sequence.parts[1]).plus(shift - 1),
                )
                below += ["=", ends[0].shown, "…", ends[1].shown]
                self._limits += [(own[0].expr, self.condition(test)) for test in conditions]
            else:
                self._bind_comprehension(node, own[0])
            if is_nested:
                body = self._over_comprehension(element, at, name, each)
            else:
                body = each(self.formula(element, at))
        return operator(name, [*below, *_conditions(limits)], body)

    def _bind_comprehension(self, node: Node, turn: Term) -> None:
        _, sequence, *conditions = node.parts
        self._locals |= self.bindings(node.value, sequence, turn)
        self._limits += [(turn.expr, self.condition(each)) for each in conditions]

    def _of_matrix(self, node: Node, at: At) -> Expr:
        (matrix,) = node.parts
        array, *items = matrix.parts if matrix.op == "index" else (matrix,)
        is_named = array.op == "name" and array.value not in self._locals
        if is_named and all(
            item.op in ("name", "number") and not self.shape(item) for item in items
        ):
            whole = self.formula(matrix)
        else:
            with self.indexes(2) as (own, _):
                whole = subscripted(Notation("[", self.formula(matrix, own), "]"), own)
        return operator("det", (), whole) if node.op == "det" else subscripted(whole**-1, at)

    def _in_slice(self, item: Node, own: Term, size: Number | None, length: int) -> Term:
        """`size` is that of the axis, and `length` that of the slice, if they never differ."""
        start, stop, step = (
            None if each.op == "absent" else self.term(each) for each in item.parts
        )
        step = step or _ONE
        is_backwards = step.expr is None and step.offset < 0
        last = Term(None, size - 1) if size else Term(letter(Symbol("n")), -ONE)
        first = _from_the_start(start, size) if start else last if is_backwards else _FIRST
        position = first.stepped(step, own)
        if stop and own.expr is not None and length:
            self._limits.append((own.expr, related(own.plus(1), "≤", Term(None, Number(length)))))
        elif stop and own.expr is not None:
            end = _from_the_start(stop, size).plus(2 * is_backwards)
            self._limits.append(
                (own.expr, related(position.plus(1), "≥" if is_backwards else "≤", end))
            )
        return position


def _as_typed(node: Node, at: At) -> Expr:
    """For a formula that has no notation entry by entry."""
    return subscripted(Notation("(", own_words(node.text), ")"), at)


def _from_the_start(index: Term, size: Number | None) -> Term:
    """A negative index counts from the end."""
    if index.expr is not None or index.offset >= 0:
        return index
    return index.plus(size) if size else Term(letter(Symbol("n")), index.offset)


def _below(at: At, limits: Sequence[Expr]) -> list[object]:
    """The indexes of a sum. Those that begin their own conditions, as in k ≤ 2, need no list."""
    heads = [limit.pieces[0] for limit in limits if type(limit) is Notation]
    if list(map(id, heads)) == [id(each.expr) for each in at]:
        return listed(limits)
    return [*listed(each.plus(1).shown for each in at), *_conditions(limits)]


def _conditions(limits: Sequence[Expr]) -> list[object]:
    return [":", *listed(limits)] if limits else []


def _applied(op: str, operands: Sequence[Expr]) -> Expr:
    first, last = operands[0], operands[-1]
    if op == "negative":
        return -first
    if op == "**" and type(last) is Given and last.symbol is None:
        return as_expr(scalars.raise_to(first, last.value))
    if op == "**":
        return first**last
    if op in scalars.OPERATIONS:
        return as_expr(scalars.OPERATIONS[op](first, last))
    return as_expr(functions.ENTRYWISE[op](*operands))
