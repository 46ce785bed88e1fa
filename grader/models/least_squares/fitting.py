"""What every method of least squares does once it has the coefficients."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import Expr, Given
from grader.engine.forms import Block
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.least_squares import cells
from grader.models.least_squares.spec import LeastSquaresSpec
from grader.models.model import WrongRule
from grader.models.parts.arrays import Quantities
from grader.models.parts.regression.linear import OUTPUT, PREDICTION, Coefficients, LinearModel
from grader.models.parts.regression.measures import Known, Measures, N
from grader.models.parts.regression.picture import regression_chart


class LeastSquares(LinearModel):
    """A subclass is one method, with its blocks, its formulas for the sheet and its wrong rules."""

    known_names: Sequence[str] = ()

    def __init__(self, spec: LeastSquaresSpec) -> None:
        super().__init__(spec)
        self.spec = spec
        self.n = Given(spec.count, N)
        self.measures = Measures(spec.measures, spec.coefficients)

    def run(self, tape: Tape) -> None:
        w, known = self.fit(tape)
        if self.x or self.queries:
            tape.draw(regression_chart, self.spec, self, w)
        if self.spec.has_residuals:
            outputs, residuals = [], []
            for x, y in tape.rows(self.samples, "fit"):
                also = self.output_from_means(x, w, known)
                outputs.append(tape.record(OUTPUT, self.weighted_sum(x, w), also=also))
                residuals.append(tape.record(cells.RESIDUAL, self.residual(y, outputs[-1])))
            tape.at("fit")
            self.measures.record(tape, (self.y, outputs, residuals), known, self.identities)
        for x in tape.rows(self.queries, "predict"):
            also = self.output_from_means(x, w, known)
            tape.record(PREDICTION, self.weighted_sum(x, w), also=also)

    def output_from_means(self, x: Quantities, w: Coefficients, known: Known) -> Expr | None:
        return None

    def identities(self, name: str, known: Known) -> Iterator[Expr]:
        """A measure's other formulas. SST = SSR + SSE holds with an intercept and no ridge."""
        if not self.spec.intercept or self.spec.ridge:
            return
        if name == "ssr" and {"sst", "sse"} <= known.keys():
            yield known["sst"] - known["sse"]
        if name == "r2" and "ssr" in known:
            yield known["ssr"] / known["sst"]

    def residual(self, y: Expr, output: Expr) -> Expr:
        return y - output

    def fit(self, tape: Tape) -> tuple[Coefficients, Known]:
        """The coefficients, and the values that later formulas may use."""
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
