"""A logistic model's curve on one input, its boundary on two, or else its probabilities."""

from collections.abc import Sequence

from grader.engine.equations import monomials
from grader.engine.numbers import ZERO, Number
from grader.engine.pictures import Bar, Bars, Chart, Group, Plane, Region
from grader.engine.prose import Formula, Polynomial, Text, Valuer
from grader.models.logistic_regression.cells import P
from grader.models.logistic_regression.spec import LogisticSpec
from grader.models.parts import points
from grader.models.parts.regression.linear import column_headings
from grader.models.parts.regression.picture import Output, fitted_chart
from grader.models.parts.regression.spec import Y

MOST_BARS = 12


def sigmoid(value: Valuer, spec: LogisticSpec, output: Output, earlier: Output | None) -> Chart:
    heights = [Number(y > 0) for y in spec.targets]
    chart = fitted_chart(value, spec, heights, output, earlier)
    return chart._replace(
        caption=Text("The probability of the positive class"), axes=[chart.axes[0], P.symbol]
    )


def plane(spec: LogisticSpec, line: Sequence[Number], earlier: Sequence[Number] | None) -> Plane:
    samples = list(zip(spec.x or (), spec.targets, strict=True))
    names: Sequence[object] = spec.names or [Formula(Y, "=", level) for level in spec.levels]
    groups = [Group(names[k], [x for x, y in samples if y == spec.levels[k]]) for k in (1, 0)]
    has_line = any(line[:2])
    return Plane(
        Text("The samples and the decision boundary") if samples else Text("Decision boundary"),
        column_headings(spec)[:2],
        groups,
        [Region(0, line), Region(1, [ZERO] * 3)] if has_line else (),
        queries=points.queries(spec, spec.predict),
        earlier=earlier if earlier and earlier != line and any(earlier[:2]) else None,
        notes=[Formula(Polynomial(line, monomials(points.axes_of(2))), "=", ZERO)] * has_line,
    )


def bars(spec: LogisticSpec, probabilities: Sequence[Number]) -> Bars | None:
    if len(probabilities) > MOST_BARS:
        return None
    numbered = enumerate(probabilities, spec.first_index)
    return Bars(
        Text("The probability of the positive class"),
        [Bar(Formula(points.SAMPLE, "=", t), p, p >= spec.threshold) for t, p in numbered],
    )
