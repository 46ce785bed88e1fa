"""Runs an algorithm on the tape."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NoReturn

from grader.engine.decisions import NO, YES, AtLimit, Decision, Selected, Settled, WholeNumber
from grader.engine.events import Cell, Line, Place
from grader.engine.expressions import Expr, Given, KeyPath, Symbol, Value
from grader.engine.numbers import ONE, ZERO, Number, UndefinedError, bounded
from grader.engine.prose import Formula, Text, Valuer
from grader.engine.ranking import Best
from grader.engine.solving import Step, UnsolvableError
from grader.engine.tape import Tape
from grader.errors import Message, quoted
from grader.models.custom import arrays
from grader.models.custom.analysis import Basis, Outcome
from grader.models.custom.arrays import Data, Shape
from grader.models.custom.givens import Givens
from grader.models.custom.interpreter import Entry, Interpreter
from grader.models.custom.limits import MAX_OPTIONS, AlgorithmError, BadValueError, Budget
from grader.models.custom.picture import Drawing, Moment
from grader.models.custom.program import Program
from grader.models.custom.scalars import (
    Scalar,
    Test,
    as_expr,
    compared,
    is_constant,
    size_of,
    worked_out,
)
from grader.models.custom.tree import If, Loop, Node, Target
from grader.models.custom.variables import Variable, unasked_cell


def line_path(line: int, *path: str) -> KeyPath:
    """Leads to one line of a text in the spec."""
    text = path or ("algorithm",)
    return (*text, f"line {line}") if line else text


@dataclass(frozen=True, eq=False)
class Algorithm:
    """A procedure. `formulas` stand in for some of its own, under a wrong rule.

    A bundled model has a `remedy` for a value that cannot be worked out, and blames no line.
    """

    program: Program
    variables: Mapping[Target, Variable]
    shapes: Mapping[Target, Shape]  # of each formula that always has the same
    givens: Givens
    formulas: Mapping[Target | If, Node] = field(default_factory=dict)
    remedy: str = ""

    def under(self, changes: Mapping[Any, Any]) -> "Algorithm":
        """`changes` has formulas by target or `if`, and the procedure's fields by their names."""
        formulas = {key: new for key, new in changes.items() if not isinstance(key, str)}
        fields = {key: new for key, new in changes.items() if isinstance(key, str)}
        return replace(replace(self, **fields), formulas=formulas)

    def run(self, tape: Tape) -> None:
        run = _Run(self, tape)
        try:
            run.to_the_end()
        except UnsolvableError as error:
            path = () if self.remedy else line_path(run.line)
            raise UnsolvableError(run.explained(error, self.remedy), path) from error


class _Undefined(Expr):
    """Stands where a run cannot go on. The key is then refused, and a sheet goes to a person."""

    __slots__ = ("why",)

    def __init__(self, why: str) -> None:
        self.why = why

    def evaluate(self, values: object) -> NoReturn:
        raise UndefinedError(self.why)


class _Run(Interpreter):
    def __init__(self, algorithm: Algorithm, tape: Tape) -> None:
        super().__init__(algorithm.program, algorithm.givens, algorithm.formulas, Budget())
        self._variables = algorithm.variables
        self._shapes = algorithm.shapes
        self._tape = tape
        # By their lines' indexes, the values that need no follower: decisions that were taken,
        # and hidden values that rest on the givens alone.
        self._known: dict[int, Any] = {}
        self._written_at: set[tuple[Place, str]] = set()
        self._unasked: Counter[tuple[Place, object, int]] = Counter()
        self._latest: Cell | None = None
        self._drawn: Moment = {}  # as the latest picture showed it

    def to_the_end(self) -> None:
        try:
            self.run(self.program.body)
            if self.givens.drawing and not self._drawn:
                self._draw(self.givens.drawing)
        except AlgorithmError as error:
            self._latest = None
            self._tape.record(unasked_cell("undefined", 0, 1), _Undefined(str(error)))

    def explained(self, error: UnsolvableError, remedy: str) -> str:
        why = str(error.__cause__ or "")
        if not why:
            return str(error)
        if self._latest is None:
            return self._in_this_turn(why)
        remedy = remedy or Message("change the givens, or guard the line with an if")
        is_hidden = self._latest.name[0] == "_"
        what = Message("a value on this line") if is_hidden else Step.at(self.place, self._latest)
        cause = Message(
            "{what} cannot be worked out, since {why}; {remedy}", what=what, why=why, remedy=remedy
        )
        return self._in_this_turn(cause) if is_hidden else cause

    def _in_this_turn(self, cause: str) -> str:
        if not self.place:
            return cause
        return Message("at {step}, {cause}", step=Step.at(self.place), cause=cause)

    def move_to(self, place: Place) -> None:
        drawing = self.givens.drawing
        if drawing and drawing.is_for_each_turn and self.place and self.place[:1] != place[:1]:
            self._tape.at(self.place[0])
            self._draw(drawing)
        self.place = place
        self._tape.at(*place)

    def _draw(self, drawing: Drawing) -> None:
        before, self._drawn = self._drawn or self.givens.values, dict(self.values)
        self._tape.draw(drawing.draw, before, self._drawn)

    def formula_of(self, target: Target) -> Data:
        variable, formula = self._variables.get(target), self.formulas.get(target, target.formula)
        found = self.undecided(formula) if variable and variable.outcome else self.value(formula)
        if formula is not target.formula and (shape := self._shapes.get(target)):
            # A mistaken formula may give one number for all the entries.
            return arrays.stretched(arrays.as_array(found, self.budget), shape)
        return found

    def decide(self, test: Test, node: Node) -> bool:
        decision = test.decision(YES, NO)
        if self._is_settled(test.left) and self._is_settled(test.right):
            return bool(decision.evaluate(self._known) == YES)
        return bool(self._choose_unasked("if", node, decision) == YES)

    def choose(self, decision: Decision, node: Node) -> Scalar:
        position: Number = self._choose_unasked("choice", node, decision)
        return position - 1

    def index_from(self, expr: Expr, node: Node) -> Number:
        self.budget.spend(size_of(expr))
        try:
            return worked_out(lambda: expr.evaluate(self._known))
        except KeyError:
            number: Number = self._choose_unasked("index", node, WholeNumber((expr,)))
            return number

    def aside(self, node: Node, value: Scalar, symbol: Symbol) -> Scalar:
        if not isinstance(value, Expr) or is_constant(value, self.budget):
            return value
        self.budget.spend(size_of(value))
        line = self._tape.record(self._unasked_cell(symbol, node), value)
        if all(each.index in self._known for each in line.inputs):
            self._remember(line)
        return line

    def write(self, target: Target, shape: Shape, entries: Sequence[Entry]) -> list[Scalar]:
        variable, stored = self._variables[target], list[Scalar]()
        for index, old, new in entries:
            cell = self._latest = variable.cell(shape, index)
            if (self.place, cell.name) in self._written_at:
                if new is not None:  # only givens other than the example's can lead here
                    raise BadValueError(
                        Message("{name} is assigned twice; use another name", name=cell.name)
                    )
                stored.append(_present(old))
            elif new is None:
                stored.append(self._unchanged(cell, variable, _present(old)))
            elif variable.outcome:
                stored.append(self._decided_value(cell, variable, target, new))
            else:
                stored.append(self._number(cell, variable, target, old, new))
            self._written_at.add((self.place, cell.name))
        return stored

    def branch(self, statement: If) -> bool:
        test = self.test(self.formulas.get(statement, statement.condition))
        if isinstance(test, Test) and self._is_settled(test.left) and self._is_settled(test.right):
            self._tape.draw(_remark, test)
        holds = self.decide(test, statement.condition) if isinstance(test, Test) else test
        if self.run(statement.body if holds else statement.otherwise):
            return True
        for target in self.program.skipped_updates[statement][holds]:
            self.keep(target)
        return False

    def loop(self, loop: Loop) -> None:
        if loop.pattern is None:
            self._while(loop)
            return
        last_test = self.program.stop_tests.get(loop)
        for is_last in self.turns_of(loop):
            if self.run(loop.body[:-1] if last_test else loop.body):
                return
            if last_test and self._stops(loop, last_test, is_last=is_last):
                return

    def _while(self, loop: Loop) -> None:
        outer, is_open = self.place, loop in self.program.analysis.open_loops
        last_test = self.program.stop_tests.get(loop) if loop.header.op == "truth" else None
        if not self.holds(loop.header):
            return
        for turn in count(1):
            if is_open and turn > self.program.most_turns:
                self.place = outer
                raise BadValueError(
                    Message(
                        "this loop does not end within {most_turns} turns; change its condition or "
                        "the givens, or allow more turns with the key max_rounds",
                        most_turns=self.program.most_turns,
                    )
                )
            self.move_to((*outer, turn))
            if self.run(loop.body[:-1] if last_test else loop.body):
                return
            self.line = loop.line
            if last_test:
                is_over = self._stops(loop, last_test)
            elif loop in self.program.analysis.tested_loops:
                is_over = self._stops(loop, None)
            else:
                is_over = not self.holds(loop.header)
            if is_over:
                return
            self.line = loop.line

    def _stops(self, loop: Loop, last_test: If | None, *, is_last: bool = False) -> bool:
        """The test that ends a turn: a last `if …: break`, or else the condition of a `while`."""
        self.line = (last_test or loop).line
        test = self.test(last_test.condition if last_test else loop.header)
        holds, fails = (YES, NO) if last_test else (NO, YES)
        decision: Decision = Settled(holds if test else fails)
        if isinstance(test, Test):
            decision = test.decision(holds, fails)
        self.budget.spend(4 + size_of(decision))
        cell = self._latest = unasked_cell("stop", loop.header.number, 1)
        return self._tape.stop(cell, AtLimit(decision) if is_last else decision)

    def _number(
        self, cell: Cell, variable: Variable, target: Target, old: Scalar | None, new: Scalar
    ) -> Scalar:
        role, expr = self.program.analysis.roles[target], as_expr(new)
        if target.is_hidden and not expr.parts:
            return new
        if role.is_copy and not expr.parts:
            return self._tape.repeat(cell, expr)
        is_update = role.is_update and old is not None
        if is_update and not role.may_be_skipped:
            is_update = variable.version == 1 and isinstance(old, Expr)
        line = self._tape.record(cell, expr, _as_leaf(old) if is_update else None)
        if target.is_hidden and role.basis is Basis.GIVENS:
            self._remember(line)
        return line

    def _remember(self, line: Line) -> None:
        """For a hidden value that rests on the givens alone."""
        self._known[line.index] = worked_out(lambda: bounded(line.expr.evaluate(self._known)))

    def _unchanged(self, cell: Cell, variable: Variable, old: Scalar) -> Scalar:
        if variable.outcome or not cell.kind.asked:
            return old
        return self._tape.repeat(cell, as_expr(old))

    def _decided_value(self, cell: Cell, variable: Variable, target: Target, new: Any) -> Scalar:
        if variable.outcome is Outcome.POSITION:
            return self._position(cell, variable, target, new)
        if isinstance(new, Expr) and not isinstance(new, Decision):
            is_truth = variable.outcome is Outcome.TRUTH
            new = compared("≠", self.budget, new, ZERO) if is_truth else self._level_of(new, target)
        if type(new) is Test:
            new = new.decision(ONE, ZERO)
        elif not isinstance(new, Decision):
            if target.is_hidden:
                return _present(new)
            new = Selected(Number(new), variable.levels)
        self.budget.spend(size_of(new))
        line = self._tape.choose(cell, new)
        self._known[line.index] = line.outcome
        return line

    def _level_of(self, value: Expr, target: Target) -> Number:
        """Under a wrong rule, a decision's formula may give a plain number."""
        try:
            return worked_out(lambda: value.evaluate(self._known))
        except KeyError:
            raise BadValueError(
                Message(
                    "{name} must be a decision, as in 1 if s > 0 else 0", name=quoted(target.name)
                )
            ) from None

    def _position(self, cell: Cell, variable: Variable, target: Target, new: Any) -> Number:
        """It is written from 1 or by its label, and used from 0."""
        labels: Sequence[Value] = variable.labels
        if isinstance(new, Best):
            if labels and len(labels) != len(new.parts):
                raise AlgorithmError(
                    Message(
                        "{name} has {count} labels, but chooses among {other} values; "
                        "give one label for each",
                        name=quoted(target.name),
                        count=len(labels),
                        other=len(new.parts),
                    )
                )
            options = zip(labels or new.labels, new.parts, strict=True)
            outcome: Any = self._tape.choose(
                cell, Best(options, new.ties, greatest=new.greatest)
            ).outcome
        else:
            position = self.as_whole(new, target.formula)
            if target.is_hidden:
                return Number(position)
            arrays.check_position(position, len(labels) or MAX_OPTIONS)
            outcome = labels[position] if labels else Number(position + 1)
            others = labels or [Number(each + 1) for each in range(max(2, position + 2))]
            if cell.kind.implied:
                self._tape.repeat(cell, Selected(outcome, others))
            else:
                outcome = self._tape.choose(cell, Selected(outcome, others)).outcome
        if labels and outcome not in labels:
            raise BadValueError(Message("{name} is none of its labels", name=cell.name))
        return Number(labels.index(outcome)) if labels else outcome - 1

    def _is_settled(self, expr: Expr) -> bool:
        """Whether it takes no calculation, so that no student can get it otherwise."""
        return type(expr) is Given or (type(expr) is Line and expr.outcome is not None)

    def _unasked_cell(self, role: str | Symbol, node: Node) -> Cell:
        key = self.place, role, node.number
        self._unasked[key] += 1
        self._latest = unasked_cell(role, node.number, self._unasked[key])
        return self._latest

    def _choose_unasked(self, role: str, node: Node, decision: Decision) -> Any:
        self.budget.spend(4 + size_of(decision))
        return self._tape.choose(self._unasked_cell(role, node), decision).outcome


def _present(value: Scalar | None) -> Scalar:
    assert value is not None
    return value


def _as_leaf(old: Scalar | None) -> Expr | None:
    """An old value can be left standing only if it is one number, and not a formula."""
    expr = as_expr(_present(old))
    return None if expr.parts else expr


def _remark(value: Valuer, test: Test) -> Text:
    """A condition that takes no calculation, as it turned out: y ≠ d."""
    left, right = Given(value(test.left)), Given(value(test.right))
    _, sign, _ = Test(left, test.sign, right).decision(YES, NO).grounds({})
    return Text("{sentence}.", sentence=Formula(test.left, sign, test.right))
