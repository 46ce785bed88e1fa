"""What every method of least squares does once it has the coefficients."""

from collections.abc import Iterator, Mapping, Sequence

from grader.engine.expressions import Expr, Given
from grader.engine.forms import Block
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.least_squares import cells
from grader.models.least_squares.spec import LeastSquaresSpec
from grader.models.model import WrongRule
from grader.models.parts.regression.linear import OUTPUT, Coefficients, LinearModel
from grader.models.parts.regression.measures import Measures, N
from grader.models.parts.regression.picture import regression_chart

# By the names of their cells, values that the measures of fit need not work out again.
Known = Mapping[str, Expr]


class LeastSquares(LinearModel):
    """A subclass is one method, with its blocks, its formulas for the sheet and its wrong rules."""

    known_names: Sequence[str] = ()

    def __init__(self, spec: LeastSquaresSpec) -> None:
        super().__init__(spec)
        self.spec = spec
        self.n = Given(len(spec.x), N)
        self.measures = Measures(spec.measures, spec.coefficients)

    def run(self, tape: Tape) -> None:
        w, known = self.fit(tape)
        tape.draw(regression_chart, self.spec, self, w)
        if self.spec.has_residuals:
            outputs, residuals = [], []
            for x, y in tape.rows(self.samples, "fit"):
                outputs.append(tape.record(OUTPUT, self.weighted_sum(x, w)))
                residuals.append(tape.record(cells.RESIDUAL, self.residual(y, outputs[-1])))
            tape.at("fit")
            self.measures.record(tape, (self.y, outputs, residuals), known)
        self.predict(tape, w)

    def residual(self, y: Expr, output: Expr) -> Expr:
        return y - output

    def fit(self, tape: Tape) -> tuple[Coefficients, Known]:
        raise NotImplementedError

    def coefficient_letters(self) -> Coefficients:
        raise NotImplementedError

    def blocks(self) -> list[Block]:
        """Without their cells."""
        raise NotImplementedError

    def conventions(self) -> Iterator[Text]:
        raise NotImplementedError

    def wrong_rules(self) -> Iterator[WrongRule]:
        raise NotImplementedError
