"""Naive Bayes: p(x, k) = P(k)·Π p(xⱼ|k)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.engine.expressions import (
    EXP,
    SQRT,
    Call,
    Expr,
    Given,
    Pi,
    constant,
    product,
    total,
)
from grader.engine.numbers import Number
from grader.engine.tape import Tape
from grader.models.fields import read_number
from grader.models.naive_bayes.form import Cells
from grader.models.naive_bayes.spec import NaiveBayesSpec
from grader.models.parts.arrays import scatter_by_squares
from grader.models.parts.deciding.cells import prior_of
from grader.models.parts.deciding.procedure import Decider, decider_fields
from grader.models.parts.points import X

_2 = constant(2)
_ROOT_OF_2_PI = Call(SQRT, _2 * Pi())


class Learned(NamedTuple):
    """What is known of one class. `moments` has a mean and a variance for each Gaussian column."""

    name: str
    rows: Sequence[Sequence[str]]
    prior: Expr
    moments: Mapping[int, tuple[Expr, Expr]]


@dataclass(frozen=True, kw_only=True)
class NaiveBayes(Decider):
    spec: NaiveBayesSpec
    cells: Cells

    smoothing: Number
    lost_degrees: int  # 1 where the divisor is n − 1
    smooths_divisor: bool = True
    counts_all_rows: bool = False
    takes_variance_for_deviation: bool = False

    def run(self, tape: Tape) -> None:
        classes = [self.learn(tape, k, name) for k, name in enumerate(self.spec.names, 1)]
        for t, case in enumerate(self.spec.classify):
            joints = []
            for k, own in enumerate(classes, 1):
                tape.at(t + 1, k)
                factors = [self.likelihood(tape, own, j, text) for j, text in enumerate(case)]
                score = product(own.prior if self.uses_priors else None, *factors)
                joints.append(tape.record(self.cells.joint, score))
            tape.at(t + 1)
            self.decide(tape, joints, t, ("classify", t))

    def learn(self, tape: Tape, k: int, name: str) -> Learned:
        tape.at("class", k)
        spec, rows = self.spec, self.spec.rows_of(name)
        prior: Expr
        if spec.priors:
            prior = Given(spec.priors[name], prior_of(name))
        else:
            kinds = len(spec.names) if spec.smooth_prior else 0
            share = self.frequency(constant(len(rows)), constant(len(spec.rows)), kinds)
            prior = tape.record(self.cells.prior, share)
        moments: dict[int, tuple[Expr, Expr]] = {}
        for j, (mean_cell, variance_cell) in self.cells.moments.items():
            column = [Given(read_number(row[j]), X) for row in rows]
            mean = tape.record(mean_cell, total(column) / constant(len(rows)))
            scatter = total((x - mean) ** 2 for x in column)
            divisor = constant(len(rows) - self.lost_degrees)
            shortcut = scatter_by_squares(column, column, mean, mean) / divisor
            variance = tape.record(variance_cell, scatter / divisor, also=shortcut)
            remedy = f"{spec.columns[j]} does not vary in the class {name}, so it has no density"
            tape.require_positive(variance, ("rows",), f"{remedy}; change a value")
            moments[j] = mean, variance
        return Learned(name, rows, prior, moments)

    def likelihood(self, tape: Tape, own: Learned, j: int, text: str) -> Expr:
        spec, cell = self.spec, self.cells.likelihoods[j]
        if j in own.moments:
            x, (mean, variance) = Given(read_number(text), X), own.moments[j]
            deviation = Call(SQRT, variance)
            by_z = Call(EXP, -(((x - mean) / deviation) ** 2 / _2)) / (deviation * _ROOT_OF_2_PI)
            return tape.record(cell, self.density(x, mean, variance), also=by_z)
        count = constant(sum(row[j] == text for row in own.rows))
        rows = constant(len(spec.rows if self.counts_all_rows else own.rows))
        return tape.record(cell, self.frequency(count, rows, len(spec.values[j])))

    def frequency(self, count: Expr, rows: Expr, kinds: int | Expr) -> Expr:
        """With smoothing, as if each of the `kinds` had been seen that many more times."""
        if not self.smoothing or (isinstance(kinds, int) and not kinds):
            return count / rows
        extra = Given(self.smoothing)
        many = constant(kinds) if isinstance(kinds, int) else kinds
        added = product(None if self.smoothing == 1 else extra, many)
        return (count + extra) / (rows + added if self.smooths_divisor else rows)

    def density(self, x: Expr, mean: Expr, variance: Expr) -> Expr:
        spread = variance**2 if self.takes_variance_for_deviation else variance
        return Call(EXP, -((x - mean) ** 2 / (_2 * spread))) / Call(SQRT, _2 * Pi() * spread)


def procedure(spec: NaiveBayesSpec) -> NaiveBayes:
    return NaiveBayes(
        **decider_fields(spec),
        cells=Cells(spec),
        smoothing=spec.smoothing,
        lost_degrees=int(spec.divisor == "n-1"),
    )
