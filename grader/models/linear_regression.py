"""Linear regression by gradient descent, or the predictions and the loss of given weights."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from pydantic import Field

from grader.engine.events import Cell
from grader.engine.expressions import Expr, letter
from grader.engine.pictures import Chart
from grader.engine.prose import Formula, Statement, Text, Valuer
from grader.engine.tape import Tape
from grader.models.fields import Vector, intact
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.arrays import Quantities
from grader.models.parts.regression import descent, descent_sheet, linear, measures
from grader.models.parts.regression.descent import ERROR, Descent, Row
from grader.models.parts.regression.descent_rules import wrong_descents
from grader.models.parts.regression.descent_spec import DescentSpec
from grader.models.parts.regression.linear import OUTPUT, PREDICTION, Coefficients
from grader.models.parts.regression.measures import (
    MEASURES,
    MeasureName,
    Measures,
    measure_flaws,
)
from grader.models.parts.regression.picture import regression_chart
from grader.models.parts.regression.spec import Y, input_symbols
from grader.models.spec import Flaw
from grader.models.variation import Variation


class LinearRegressionSpec(DescentSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **descent.LETTERS,
        **linear.letters_for([OUTPUT.symbol, PREDICTION.symbol]),
        **measures.LETTERS,
    }

    y: Vector | None = None
    """The value to fit, for each sample."""
    loss: Literal["half_squared", "squared"] = "half_squared"
    """The loss of one sample. `half_squared` is e²/2, and `squared` is e², which leaves a factor of
    2 in the gradient."""
    measures: list[MeasureName] = Field(default_factory=list)
    """The measures of fit to work out with the final weights, as in `least_squares`. Without
    training they take the place of the loss, unless `final_loss` is true."""

    @property
    def has_final_loss(self) -> bool:
        return self.final_loss if self.measures else super().has_final_loss

    @property
    def has_final_pass(self) -> bool:
        return super().has_final_pass or bool(self.measures)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if intact(self):
            yield from measure_flaws(self, self.measures, self.inputs + self.intercept)


class LinearRegression(Descent):
    def __init__(self, spec: LinearRegressionSpec) -> None:
        super().__init__(spec, spec.loss)
        self.measures = Measures(spec.measures, spec.inputs + spec.intercept)

    def row_cells(self, *, has_gradient: bool, sums_losses: bool) -> list[Cell]:
        return [OUTPUT, ERROR]

    def row(
        self, tape: Tape, x: Quantities, y: Expr, w: Coefficients, wanted: Sequence[Cell]
    ) -> Row:
        output = tape.record(OUTPUT, self.weighted_sum(x, w))
        error = tape.record(ERROR, self.error(output, y))
        return Row(x, y, output, error, error**2)

    @property
    def evaluation_cells(self) -> list[Cell]:
        return super().evaluation_cells + self.measures.cells

    def evaluate(self, tape: Tape, rows: Sequence[Row], w: Coefficients) -> None:
        super().evaluate(tape, rows, w)
        columns = self.y, [row.output for row in rows], [row.error for row in rows]
        self.measures.record(tape, columns, {})

    def picture(self, value: Valuer, w: Coefficients) -> Chart | None:
        return regression_chart(value, self.spec, self, w, self.start if self.spec.trains else None)


def statement(spec: LinearRegressionSpec) -> Statement:
    regression = LinearRegression(spec)
    x, y = list(map(letter, input_symbols(spec.inputs))), letter(Y)
    output, error = letter(OUTPUT.symbol), letter(ERROR.symbol)
    formula = regression.weighted_sum(x, descent_sheet.weight_letters(regression))
    task = [
        Text("The model is {model}.", model=Formula(output, "=", formula)).needed(),
        *descent_sheet.task(regression, descent_sheet.TRAINING),
        *regression.measures.task(),
        *linear.prediction_task(spec),
    ]
    conventions = [descent_sheet.error_convention(regression, regression.error(output, y))] * bool(
        spec.x
    )
    if spec.trains or spec.has_final_loss or spec.final_gradient:
        conventions += descent_sheet.conventions(regression, Row(x, y, output, error, error**2))
    conventions += regression.measures.conventions()
    return Statement(task, descent_sheet.givens(regression), conventions)


def wrong_rules(spec: LinearRegressionSpec) -> Iterator[WrongRule]:
    yield from wrong_descents(spec, spec.loss)
    if spec.trains and spec.intercept:
        description = Text("the bias was updated first, and then used in the weights' gradient")
        yield WrongRule("new_bias_used", "gradient", description, {"gradient": _with_new_bias})


def _with_new_bias(regression: Descent, rows: Sequence[Row], w: Coefficients) -> list[Expr]:
    by_bias = regression.slope(rows, None)
    outputs = [regression.moved(row.output, by_bias) for row in rows]
    anew = [
        row._replace(error=regression.error(output, row.y))
        for row, output in zip(rows, outputs, strict=True)
    ]
    return [*Descent.gradient(regression, anew, w)[:-1], by_bias]


MODEL = Model(
    name="linear_regression",
    title=Text("Linear regression by gradient descent"),
    spec=LinearRegressionSpec,
    skills=(*descent.SKILLS, MEASURES, linear.PREDICTIONS),
    form=lambda spec: descent_sheet.form(LinearRegression(spec)),
    procedure=LinearRegression,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(measured=("x", "y", "predict"), sized=("weights", "bias")),
    area=Area.REGRESSION,
    common_names=(
        *("batch gradient descent", "stochastic gradient descent", "SGD", "mini-batch"),
        *("cost function", "mean squared error"),
    ),
)
