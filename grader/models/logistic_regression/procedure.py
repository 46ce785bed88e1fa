"""Logistic regression: the probability p = σ(z), its loss, and the class that it gives."""

from collections.abc import Sequence

from grader.engine.decisions import Step
from grader.engine.equations import Equation, monomials
from grader.engine.events import Cell
from grader.engine.expressions import EXP, LN, Call, Expr, Given, Value, constant, product, total
from grader.engine.pictures import Picture
from grader.engine.prose import Valuer
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.logistic_regression import cells, pictures
from grader.models.logistic_regression.spec import LogisticSpec
from grader.models.parts.activations import SMOOTH
from grader.models.parts.arrays import Quantities
from grader.models.parts.boundaries import boundary_cells
from grader.models.parts.points import CLASS_ALIASES
from grader.models.parts.regression.descent import ERROR, Descent, Row
from grader.models.parts.regression.linear import Y_HAT, Coefficients
from grader.models.parts.regression.picture import Output
from grader.models.parts.regression.spec import Y, input_symbols

_NO_BOUNDARY = Message(
    "all the weights end as 0, so there is none; change the numbers, or leave it out"
)


class Logistic(Descent):
    spec: LogisticSpec

    def __init__(self, spec: LogisticSpec) -> None:
        super().__init__(spec, spec.loss)
        self.y = [Given(y, Y, "y") for y in spec.targets]  # the spec has them as words
        self.is_bipolar = spec.levels[0] < 0
        self.is_squared = spec.loss in ("squared", "half_squared")
        self.ascends = spec.loss == "log_likelihood"
        if self.ascends:
            self.loss_cell = cells.LIKELIHOOD
        self.class_cell = Cell("class", cells.CLASS, Y_HAT, CLASS_ALIASES, tuple(spec.names))
        self.prediction_cells = [cells.Z, *[cells.ODDS] * spec.odds, cells.P, self.class_cell]
        (self.boundary_cell,) = boundary_cells("01", monomials(input_symbols(spec.inputs)))

    def row_cells(self, *, has_gradient: bool, sums_losses: bool) -> list[Cell]:
        if self.is_squared:
            return [cells.Z, cells.P, ERROR]
        return [cells.Z, cells.P, *[ERROR] * has_gradient, *[cells.SAMPLE_LOSS] * sums_losses]

    def row(
        self, tape: Tape, x: Quantities, y: Expr, w: Coefficients, wanted: Sequence[Cell]
    ) -> Row:
        z = tape.record(cells.Z, self.weighted_sum(x, w))
        p = tape.record(cells.P, self.probability(z))
        error = self.error(p, self.target(y))
        if ERROR in wanted:
            error = tape.record(ERROR, error)
        if self.is_squared:
            return Row(x, y, p, error, error**2)
        is_positive = y.evaluate({}) > 0
        loss = self.sample_loss(p, is_positive=is_positive)
        from_sum = self.loss_from_sum(-z if is_positive else z)
        if cells.SAMPLE_LOSS in wanted:
            return Row(x, y, p, error, tape.record(cells.SAMPLE_LOSS, loss, also=from_sum))
        return Row(x, y, p, error, loss, from_sum)

    def probability(self, z: Expr) -> Expr:
        return SMOOTH["sigmoid"].output(z)

    def target(self, y: Expr) -> Expr:
        """What p should be: 1 or 0."""
        return (1 + y) / 2 if self.is_bipolar else y

    def sample_loss(self, p: Expr, *, is_positive: bool) -> Expr:
        """One of the cross-entropy's two terms is multiplied by 0, and is not written."""
        likelihood = self.logarithm(p if is_positive else 1 - p)
        return likelihood if self.ascends else -likelihood

    def loss_from_sum(self, against: Expr) -> Expr:
        """The same without p. `against` is −z for the positive class, and z for the other."""
        loss = self.logarithm(1 + Call(EXP, against))
        return -loss if self.ascends else loss

    def logarithm(self, value: Expr) -> Expr:
        return Call(LN, value)

    def term(self, row: Row, x: Expr | None) -> Expr:
        return product(row.error, *self.derivative(row.output), x)

    def derivative(self, p: Expr) -> Quantities:
        """The factors of the sigmoid's derivative, which the cross-entropy cancels."""
        return [p, 1 - p] if self.is_squared else []

    def predict(self, tape: Tape, w: Coefficients) -> None:
        if self.spec.boundary:
            tape.at("final")
            tape.require_positive(total(map(abs, w.weights)), ("boundary",), _NO_BOUNDARY)
            tape.record(self.boundary_cell, self.boundary(w))
        outcomes: Sequence[Value] = self.spec.names or self.spec.levels
        negative, positive = outcomes
        for x in tape.rows(self.queries, "predict"):
            z = tape.record(cells.Z, self.weighted_sum(x, w))
            odds = tape.record(cells.ODDS, Call(EXP, z)) if self.spec.odds else None
            from_odds = None if odds is None else odds / (1 + odds)
            p = tape.record(cells.P, self.probability(z), also=from_odds)
            decision = Step(p, (positive, positive, negative), pivot=Given(self.spec.threshold))
            tape.record(self.class_cell, decision)

    def boundary(self, w: Coefficients) -> Equation:
        """Where p is the threshold."""
        threshold, offset = self.spec.threshold, constant(0) if w.bias is None else w.bias
        if threshold * 2 == 1:
            return Equation((*w.weights, offset))
        return Equation((*w.weights, offset - Call(LN, Given(threshold / (1 - threshold)))))

    def picture(self, value: Valuer, w: Coefficients) -> Picture | None:
        spec, start = self.spec, self.start if self.spec.trains else None
        if spec.inputs == 2:
            earlier = None if start is None else value(self.boundary(start))
            return pictures.plane(spec, value(self.boundary(w)), earlier)

        def output_with(own: Coefficients) -> Output:
            return lambda x: self.probability(self.weighted_sum(x, own))

        if spec.inputs == 1:
            return pictures.sigmoid(value, spec, output_with(w), start and output_with(start))
        return pictures.bars(spec, [value(output_with(w)(x)) for x in self.queries or self.x])
