"""The numbers that a student may have taken for a line's operands: old or neighbouring ones."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from grader.engine.events import Line
from grader.engine.expressions import Expr, Given, Values
from grader.engine.forms import Form
from grader.engine.prose import Formula, Shown, Text
from grader.marking.paths import Path

Swaps: TypeAlias = Mapping[Expr, Expr]


def mix_up(path: Path, line: Line, values: Values, fits: Callable[[Swaps], bool]) -> Text | None:
    """The first exchange that `fits`: whole sets of operands first, then each one alone."""
    form = path.judge.task.exercise.form
    leaves = dict.fromkeys(node for node in line.expr.nodes() if not node.parts)
    givens = [leaf for leaf in leaves if type(leaf) is Given]
    older: Swaps = {leaf: old for leaf in leaves if (old := _older(path, leaf, values)) is not None}
    if older and fits(older):
        return Text("it comes out with the values before the last change")
    rows = [_in_other_row(form, line, givens, shift) for shift in (-1, 1)]
    if any(row and fits(row) for row in rows):
        return Text("it comes out with the numbers of a neighbouring row")
    for swaps in (older, *rows, _in_next_column(form, line, givens)):
        for leaf, other in swaps.items():
            if fits({leaf: other}):
                used, name = Shown(other.evaluate(values)), Formula(leaf)
                return Text("it comes out with {used} in place of {name}", used=used, name=name)
    return None


def _older(path: Path, leaf: Expr, values: Values) -> Given | None:
    """The value that an updated operand had before its last change."""
    readings = path.judge.readings.of
    old: Expr | None = leaf
    while type(old) is Line and (old := old.replaces) is not None:
        lines = (node for node in old.nodes() if type(node) is Line)
        value = old.evaluate({line.index: readings[line.index][0].value for line in lines})
        if value != leaf.evaluate(values):
            return Given(value)
    return None


def _in_other_row(form: Form, line: Line, givens: Sequence[Given], shift: int) -> Swaps:
    *outer, row = line.place or ("",)
    if not isinstance(row, int):
        return {}
    block, place = form.block_of(line.place, line.cell.name), (*outer, row + shift)
    others = (
        {each.name: each for each in block.givens_at(place)} if block and block.holds(place) else {}
    )
    return {given: others[given.name] for given in givens if given.name in others}


def _in_next_column(form: Form, line: Line, givens: Sequence[Given]) -> Swaps:
    """For a given such as x₁, the one with the same letter beside it."""
    block = form.block_of(line.place, line.cell.name)
    beside: dict[str, Given] = {}
    for left, right in pairwise(block.givens_at(line.place) if block else ()):
        if left.symbol and right.symbol and left.symbol.letter == right.symbol.letter:
            beside |= {left.name: right, right.name: left}
    return {given: beside[given.name] for given in givens if given.name in beside}
