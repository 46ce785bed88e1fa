"""The fuzzy sets of each variable, and the output's joined set with its crisp value."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import Expr
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Text, Valuer
from grader.models.mamdani.cells import DEGREE, OUTPUT
from grader.models.mamdani.inference import Conclusion
from grader.models.mamdani.shapes import Corner, degree_at
from grader.models.mamdani.spec import Input, MamdaniSpec, Variable

MOST_SETS_DRAWN = 7
MOST_VARIABLES_DRAWN = 4
_OUTLINE_STEPS = 120


def variables(spec: MamdaniSpec) -> Iterator[Chart]:
    drawn = [each for each in (*spec.inputs, spec.output) if 0 < len(each.sets) <= MOST_SETS_DRAWN]
    for each in drawn if len(drawn) <= MOST_VARIABLES_DRAWN else ():
        lines = [Series(_outline(each, name), "line", k, name) for k, name in enumerate(each.sets)]
        if isinstance(each, Input) and each.value is not None:
            lines.append(Series([(each.value, ZERO), (each.value, ONE)], "dashed", None))
        caption = Text("The sets of {name}", name=each.name)
        yield Chart(caption, [each.name, DEGREE], lines, is_small=True)


def result(
    value: Valuer,
    spec: MamdaniSpec,
    conclusions: Sequence[Conclusion],
    degrees: Sequence[Expr],
    crisp: Expr,
) -> Chart:
    output, levels = spec.output, [(name, value(level)) for name, level in conclusions]
    series = [Series(_outline(output, name), "dashed", None) for name in spec.concluded]
    if spec.averages_peaks or spec.has_single_points:
        peaks = [(output.shapes[name].peak, level) for name, level in levels]
        series += [Series([(z, ZERO), (z, level)], "line") for z, level in peaks]
        series.append(Series(peaks))
    else:
        sampled = list(zip(spec.sampled_points, map(value, degrees), strict=True))
        series.append(Series(sampled if output.universe else _joined(spec, levels), "area"))
        series += [Series(sampled)] * bool(sampled)
    series.append(Series([(value(crisp), ZERO), (value(crisp), ONE)], "line", 1, OUTPUT.symbol))
    return Chart(Text("The joined set, and the crisp output"), [output.name, DEGREE], series)


def _outline(variable: Variable, name: str) -> Sequence[Corner]:
    """A shoulder at the end of the axis is drawn without its upright side."""
    if not (shape := variable.shapes.get(name)):
        return variable.corners[name]
    (low, high), outline = variable.span, list(zip(shape, (ZERO, ONE, ONE, ZERO), strict=True))
    return outline[low == shape.b < shape.d : 4 - (shape.a < shape.c == high)]


def _joined(spec: MamdaniSpec, levels: Sequence[tuple[str, Number]]) -> list[Corner]:
    def degree(z: Number) -> Number:
        own = [(level, degree_at(spec.output.corners[name], z)) for name, level in levels]
        implied = [min(h, d) if spec.implication == "clip" else h * d for h, d in own]
        return max(implied) if spec.aggregation == "max" else sum(implied, ZERO)

    low, high = spec.output.span
    points = {low + (high - low) * k / _OUTLINE_STEPS for k in range(_OUTLINE_STEPS + 1)}
    points.update(*spec.output.shapes.values())
    return [(z, degree(z)) for z in sorted(points)]
