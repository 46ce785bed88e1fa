"""The form and the statement of a model that gives only its procedure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from grader.engine.decisions import Decision
from grader.engine.events import Line, Place
from grader.engine.expressions import Expr, Given, Symbol, Value
from grader.engine.forms import Axis, Block, Form, Nesting
from grader.engine.numbers import LARGEST
from grader.engine.prose import Formula, Statement, Table, Text
from grader.engine.tape import Procedure, Tape
from grader.models.derivation.blocks import FormBuilder
from grader.models.derivation.survey import Surveyor, by_arrays

_COUNTERS = "tijk"


class NotDerivableError(Exception):
    """The model's author has to write this part. The message says which, and why."""


class _Explorer(Surveyor):
    """At each branch, takes the outcome with the number `way` among all that are possible."""

    def __init__(self, way: int) -> None:
        super().__init__()
        self.ways = 1  # the most outcomes that one branch had
        self._way = way

    def branch(self, line: Line) -> Value:
        self.take(line)
        assert isinstance(line.expr, Decision)
        outcomes = line.expr.possible(list(map(self._span, line.expr.parts)))
        self.ways = max(self.ways, len(outcomes))
        return outcomes[self._way % len(outcomes)]

    def _span(self, part: Expr) -> tuple[Any, Any]:
        if type(part) is Line and isinstance(part.expr, Decision):
            outcome = self[part.index] if part.outcome is None else part.outcome
            return outcome, outcome
        return -LARGEST, LARGEST


class _Work(Tape):
    """All the lines of a procedure whose loops have fixed lengths, on one way through it."""

    def __init__(self, procedure: Procedure, way: int = 0) -> None:
        explorer = _Explorer(way)
        super().__init__(explorer)
        self.has_rounds = False
        procedure.run(self)
        self.lines, self.ways = explorer.lines, explorer.ways

    def rounds(self, fixed: int | None = None) -> Iterator[int]:
        if fixed is None:
            raise NotDerivableError(
                "the procedure does not say how many rounds there can be; give the model a form "
                "and a statement"
            )
        self.has_rounds = True
        return super().rounds(fixed)


def default_form(procedure: Procedure, first_index: int) -> Form:
    """A block for each loop, with the cells of every arm of each branch."""
    work = _Work(procedure)
    lines = work.lines
    for way in range(1, work.ways):
        lines += _Work(procedure, way).lines
    nestings = _nestings([line.place for line in lines], work.has_rounds, first_index)
    builder = FormBuilder()
    for line in lines:
        builder.note(nestings[line.place], line.place, line.cell)
    blocks = []
    for block in builder.blocks():
        own = _givens_in(line for line in lines if nestings[line.place] == block.place)
        named = _rows_of_givens(block, ((place, given) for place, given in own if given.name))
        givens = named if named and named[0] else ()
        title = Text("Result") if block.place == ("final",) else None
        blocks.append(replace(block, cells=by_arrays(block.cells), title=title, givens=givens))
    scored = max(blocks, key=lambda block: len(block.place))
    return Form(blocks, scored, has_steps=any(isinstance(part, Axis) for part in scored.place))


def _nestings(places: Sequence[Place], has_rounds: bool, first_index: int) -> dict[Place, Nesting]:
    """Gives each number in a place an axis, which runs up to the greatest number there."""
    counts: dict[Place, int] = {}
    for place in places:
        for depth, turn in enumerate(place, 1):
            if isinstance(turn, int):
                loop = _loop_of(place[:depth])
                counts[loop] = max(turn, counts.get(loop, 0))
    axes: dict[Place, Axis] = {}
    for loop, count in counts.items():
        if has_rounds and len(loop) == 1:
            axes[loop] = Axis("round", count, Text("Round"), Text("Round {number}"))
        else:
            name = _COUNTERS[loop[:-1].count(0) - (has_rounds and loop[0] == 0)]
            axes[loop] = Axis(name, count, Symbol(name), first=first_index)
    return {
        place: tuple(
            part if isinstance(part, str) else axes[_loop_of(place[:depth])]
            for depth, part in enumerate(place, 1)
        )
        for place in dict.fromkeys(places)
    }


def _loop_of(place: Place) -> Place:
    """What all turns have in common: the place with 0 for each of its numbers."""
    return tuple(part if isinstance(part, str) else 0 for part in place)


def _givens_in(lines: Iterable[Line]) -> Iterator[tuple[Place, Given]]:
    for line in lines:
        nodes = line.expr.nodes()
        yield from ((line.place, node) for node in nodes if type(node) is Given and node.symbol)


def _rows_of_givens(
    block: Block, givens: Iterable[tuple[Place, Given]]
) -> list[list[Given]] | None:
    """The givens for each value of the block's last axis; None if they make no such table."""
    axis = block.place[-1] if block.place else None
    if not isinstance(axis, Axis):
        return None
    rows: list[dict[Symbol | None, Given]] = [{} for _ in range(axis.count)]
    for place, given in givens:
        if rows[int(place[-1]) - 1].setdefault(given.symbol, given).value != given.value:
            return None
    if any(row.keys() != rows[0].keys() for row in rows):
        return None
    return [[row[symbol] for symbol in rows[0]] for row in rows]


def default_statement(procedure: Procedure, form: Form) -> Statement:
    """The givens that the procedure uses, and the formula of each cell."""
    lines = _Work(procedure).lines
    formulas = list(_formulas(lines))
    task = Text("Work out each value by hand, by the rules below.").examined(
        Text("Work by hand, and write down each value on the way.")
    )
    return Statement([task], list(_tables(form, list(_givens_in(lines)))), formulas)


def _formulas(lines: Sequence[Line]) -> Iterator[Text]:
    first: dict[str, Line] = {}
    for line in lines:
        name, usual = line.cell.name, first.setdefault(line.cell.name, line)
        if isinstance(line.expr, Decision):
            raise NotDerivableError(f"{name} is a decision; give the model a statement")
        if _wording(line.expr) != _wording(usual.expr):
            raise NotDerivableError(
                f"{name} has more than one formula; give each number from the spec a symbol, or "
                "give the model a statement"
            )
    for line in first.values():
        sign = "=" if line.replaces is None else "←"
        formula = Formula(line.symbol or Symbol(line.cell.name), sign, line.expr)
        yield Text("{name} ({value})", name=formula, value=line.cell.kind.caption).examined()


def _wording(expr: Expr) -> list[object]:
    """Equal for two expressions that read the same in letters."""
    return list(map(_word_for, expr.nodes()))


def _word_for(node: Expr) -> object:
    if type(node) is Given:
        return node.symbol or node.value
    if type(node) is Line:
        return node.symbol
    return type(node), len(node.parts), getattr(node, "exponent", None)


def _tables(form: Form, givens: Sequence[tuple[Place, Given]]) -> Iterator[Table]:
    """One of the givens that hold throughout, and one for each loop whose turns have their own."""
    constants = {given.symbol: given.value for _, given in givens}
    varying = {given.symbol for _, given in givens if given.value != constants[given.symbol]}
    if fixed := {symbol: value for symbol, value in constants.items() if symbol not in varying}:
        yield Table(Text("Given values"), list(fixed), [list(fixed.values())])
    for block in {block.place: block for block in form.blocks}.values():
        own = [(at, given) for at, given in givens if given.symbol in varying and block.holds(at)]
        if not own:
            continue
        axis, rows = block.place[-1] if block.place else None, _rows_of_givens(block, own)
        if rows is None or not isinstance(axis, Axis):
            raise NotDerivableError(
                "one symbol stands for several givens; give each its own, or give the model a "
                "statement"
            )
        header = [axis.heading, *(given.symbol for given in rows[0])]
        body = [[axis.shown(t), *(given.value for given in row)] for t, row in enumerate(rows, 1)]
        yield Table(Text("Values for each step"), header, body)
