"""The samples of a regression with the fitted curve; or with several inputs, ŷ against y."""

from collections.abc import Callable, Sequence

from grader.engine.expressions import Expr, Given
from grader.engine.numbers import Number
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Formula, Text, Valuer
from grader.models.parts.arrays import flat
from grader.models.parts.regression.linear import Y_HAT, Coefficients, LinearModel, column_headings
from grader.models.parts.regression.spec import DataSpec, Y

CURVE_STEPS = 40

Output = Callable[[Sequence[Expr]], Expr]


def curve(value: Valuer, output: Output, across: Sequence[Number]) -> list[tuple[Number, Number]]:
    """Points of a model's output over the span of these inputs."""
    low, high = min(across), max(across)
    if low == high:
        low, high = low - 1, high + 1
    steps = [low + (high - low) * step / CURVE_STEPS for step in range(CURVE_STEPS + 1)]
    return [(x, value(output([Given(x)]))) for x in steps]


def fitted_chart(
    value: Valuer, spec: DataSpec, heights: Sequence[Number], output: Output, earlier: Output | None
) -> Chart:
    """The samples stand at their `heights`. `earlier` is the model before its training."""
    samples = [(x, y) for (x,), y in zip(spec.x or (), heights, strict=True)]
    new = [(x, value(output([Given(x)]))) for (x,) in spec.predict or ()]
    across = [x for x, _ in (*samples, *new)]
    series = [Series(curve(value, output, across), "line", 1, Text("Model"))]
    if earlier:
        series.append(Series(curve(value, earlier, across), "dashed", None, Text("At the start")))
    series += [Series(samples, "dots", 0, Text("Samples"))] * bool(samples)
    series += [Series(new, "rings", 1, Text("Predictions"))] * bool(new)
    return Chart(Text("The data and the fitted model"), column_headings(spec), series)


def regression_chart(
    value: Valuer,
    spec: DataSpec,
    model: LinearModel,
    w: Coefficients,
    first: Coefficients | None = None,
) -> Chart | None:
    if spec.inputs > 1:
        return _fitted_against_observed(value, model, w) if model.x else None
    earlier = None if first is None else lambda x: model.weighted_sum(x, first)
    return fitted_chart(value, spec, spec.targets, lambda x: model.weighted_sum(x, w), earlier)


def _fitted_against_observed(value: Valuer, model: LinearModel, w: Coefficients) -> Chart:
    pairs = [(y.value, value(model.weighted_sum(x, w))) for x, y in model.samples]
    numbers = flat(pairs)
    diagonal = [(end, end) for end in (min(numbers), max(numbers))]
    return Chart(
        Text("The fitted values against the observed ones"),
        [Y, Y_HAT],
        [
            Series(diagonal, "dashed", None, Formula(Y_HAT, "=", Y)),
            Series(pairs, "dots", 0, Text("Samples")),
        ],
    )
