"""From the crisp inputs to the level of each conclusion."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from grader.engine.expressions import SQRT, Call, Expr, Extreme, Given, constant, product, total
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.mamdani import shapes
from grader.models.mamdani.cells import Cells, X, membership
from grader.models.mamdani.rules import Condition, Rule
from grader.models.mamdani.spec import MamdaniSpec
from grader.models.parts.arrays import record_each


class Conclusion(NamedTuple):
    """One of the output's sets, with the level at which the rules give it."""

    set: str
    level: Expr


def least(values: Sequence[Expr]) -> Expr:
    return Extreme(values, greatest=False) if len(values) > 1 else values[0]


def greatest(values: Sequence[Expr]) -> Expr:
    return Extreme(values, greatest=True) if len(values) > 1 else values[0]


class Inference:
    def __init__(self, spec: MamdaniSpec) -> None:
        self.spec, self.cells = spec, Cells(spec)

    def conclusions(self, tape: Tape) -> list[Conclusion]:
        rules, degrees = self.spec.read_rules, self.fuzzify(tape)
        fired = (self.strength(rule, degrees) for rule in rules)
        strengths = record_each(tape, self.cells.strengths, fired)
        remedy = Message("no rule fires for these inputs; change them, or add a rule")
        tape.require_positive(total(strengths), ("rules",), remedy)
        own = [Conclusion(rule.conclusion, w) for rule, w in zip(rules, strengths, strict=True)]
        if self.spec.aggregation == "sum":
            return own
        joined = []
        for name, piece in zip(self.spec.concluded, self.cells.pieces, strict=True):
            levels = [each.level for each in own if each.set == name]
            level = tape.record(piece.level, greatest(levels)) if len(levels) > 1 else levels[0]
            joined.append(Conclusion(name, level))
        return joined

    def fuzzify(self, tape: Tape) -> Mapping[tuple[str, str], Expr]:
        """The degree of each input in each of its sets."""
        degrees: dict[tuple[str, str], Expr] = {}
        for number, each in enumerate(self.spec.inputs, 1):
            for name, degree in each.degrees.items():
                degrees[each.name, name] = Given(degree, membership(each.name, name))
            if each.value is not None:
                x = Given(each.value, X.numbered(number))
                for name, corners in each.corners.items():
                    found = self.degree(shapes.degree(corners, x, each.value))
                    degrees[each.name, name] = tape.record(
                        self.cells.degrees[each.name, name], found
                    )
        return degrees

    def degree(self, read_off: Expr) -> Expr:
        return read_off

    def strength(self, rule: Rule, degrees: Mapping[tuple[str, str], Expr]) -> Expr:
        def truth(condition: Condition) -> Expr:
            degree = degrees[condition.variable, condition.set]
            return reduce(hedged, reversed(condition.hedges), degree)

        return self.any_of([self.all_of(list(map(truth, own))) for own in rule.alternatives])

    def all_of(self, truths: Sequence[Expr]) -> Expr:
        return least(truths) if self.spec.conjunction == "min" else product(*truths)

    def any_of(self, truths: Sequence[Expr]) -> Expr:
        if self.spec.disjunction == "max" or len(truths) == 1:
            return greatest(truths)
        if self.spec.disjunction == "bounded_sum":
            return least([constant(1), total(truths)])
        first, second, *others = truths
        return (
            1 - product(*(1 - each for each in truths))
            if others
            else first + second - first * second
        )


def hedged(degree: Expr, hedge: str) -> Expr:
    return {"not": 1 - degree, "very": degree**2, "somewhat": Call(SQRT, degree)}[hedge]
