"""Least squares: a line or a linear model, its predictions, and how well it fits."""

from collections.abc import Iterator

from grader.engine.expressions import letter
from grader.engine.forms import Block, Form
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.derivation import with_cells
from grader.models.least_squares import cells
from grader.models.least_squares.fitting import LeastSquares
from grader.models.least_squares.line import ByDeviations, ByGivenSums, BySums
from grader.models.least_squares.normal_equations import NormalEquations
from grader.models.least_squares.screening import promising
from grader.models.least_squares.spec import LeastSquaresSpec
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import points, usual_names
from grader.models.parts.regression import linear
from grader.models.parts.regression.measures import defined
from grader.models.parts.regression.spec import Y, input_symbols
from grader.models.variation import Variation

_METHODS = {"deviations": ByDeviations, "sums": BySums, "normal_equations": NormalEquations}


def procedure(spec: LeastSquaresSpec) -> LeastSquares:
    return ByGivenSums(spec) if spec.sums else _METHODS[spec.method_in_force](spec)


def form(spec: LeastSquaresSpec) -> Form:
    method = procedure(spec)
    blocks = method.blocks()
    scored = max(blocks, key=lambda block: len(block.place))
    if spec.has_residuals:
        place = "fit", points.counter(spec, spec.count)
        blocks.append(Block(place, title=Text("The fit"), givens=method.givens_in_rows))
    if spec.measures:
        blocks.append(Block(("fit",), title=Text("The fit")))
    blocks += linear.prediction_blocks(spec, method)
    return with_cells(Form(blocks, scored, meanings=linear.MEANINGS, has_steps=False), method)


def statement(spec: LeastSquaresSpec) -> Statement:
    method = procedure(spec)
    x = list(map(letter, input_symbols(spec.inputs)))
    output = letter(linear.Y_HAT)
    model = Formula(output, "=", method.weighted_sum(x, method.coefficient_letters()))
    task = [
        Text("Fit {model} to the data by least squares.", model=model)
        .needed()
        .stating(Text("The model is {model}.", model=model).needed())
    ]
    conventions = list(method.conventions())
    if spec.correlation:
        task.append(Text("Find the correlation coefficient.").asking("r"))
    if spec.has_residuals:
        task.append(Text("Find each sample's fitted value and residual.").asking("y_hat", "e"))
        conventions.append(
            defined(cells.RESIDUAL, method.residual(letter(Y), output)).examined(
                usual_names.TARGET_MINUS_OUTPUT
            )
        )
    task += method.measures.task()
    task += linear.prediction_task(spec)
    conventions += method.measures.conventions(method.known_names)
    tables = list(linear.data_tables(spec))
    if isinstance(method, ByGivenSums):
        givens = [method.n, *method.givens().values()]
        header, row = [each.symbol for each in givens], [each.value for each in givens]
        tables.insert(0, Table(Text("Given values"), header, [row]))
    return Statement(task, tables, conventions)


def wrong_rules(spec: LeastSquaresSpec) -> Iterator[WrongRule]:
    yield from procedure(spec).wrong_rules()
    if spec.intercept and (spec.has_residuals or spec.predict):
        yield linear.bias_left_out(Text("the intercept"))
    if spec.has_residuals:
        description = Text("the residuals have the opposite sign")
        changes = {"residual": lambda self, y, output: output - y}
        yield WrongRule("residual_sign", "residual", description, changes)


MODEL = Model(
    name="least_squares",
    title=Text("Least squares"),
    spec=LeastSquaresSpec,
    skills=cells.SKILLS,
    form=form,
    procedure=procedure,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(measured=("x", "y", "predict", "sums.y", "sums.xy"), sieve=promising),
    area=Area.REGRESSION,
    common_names=(
        *("linear regression", "line of best fit", "normal equations", "OLS"),
        *("polynomial regression", "ridge regression", "R squared", "correlation"),
    ),
)
