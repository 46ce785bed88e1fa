"""The samples, and the boundary on which the total potential is 0."""

from collections.abc import Callable, Sequence

from grader.engine.expressions import Expr, Given
from grader.engine.numbers import Number, UndefinedError, as_number
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Text, Valuer
from grader.models.parts.arrays import Quantities
from grader.models.parts.contours import span_around, zero_lines
from grader.models.parts.labelled_points import of_class
from grader.models.parts.points import axes_of
from grader.models.potential_functions.spec import PotentialSpec

MOST_SAMPLES_DRAWN = 12
CURVE_POINTS = 60


def boundary(
    value: Valuer, spec: PotentialSpec, total_at: Callable[[Quantities], Expr]
) -> Chart | None:
    """For one input, it is the graph of the total potential."""
    if spec.size > 2 or len(spec.samples) > MOST_SAMPLES_DRAWN:
        return None
    x = [Given(0) for _ in range(spec.size)]
    total = total_at(x)

    def height(*point: float) -> float:
        for entry, coordinate in zip(x, point, strict=True):
            entry.value = as_number(coordinate)
        return float(value(total))

    cases = spec.classify or []
    axes = zip(*(each.x for each in spec.samples), *cases, strict=True)
    spans = [(float(low), float(high)) for low, high in (span_around(axis, 4) for axis in axes)]
    marks = [
        Series(_in_plane(of_class(spec.samples, name)), "dots", k, name)
        for k, name in enumerate(spec.names)
    ]
    if cases:
        numbers = range(spec.first_index, spec.first_index + len(cases))
        marks.append(Series(_in_plane(cases), "rings", None, labels=numbers))
    try:
        lines = list(zero_lines(height, spans)) if spec.size == 2 else [_graph(height, *spans[0])]
    except UndefinedError:
        return None
    series = [*(Series(line, "line", None) for line in lines), *marks]
    if spec.size == 1:
        return Chart(Text("The total potential"), [*axes_of(1), Text("potential")], series)
    caption = Text("The samples, and the boundary on which the total potential is 0")
    return Chart(caption, axes_of(2), series, is_to_scale=True)


def _in_plane(points: Sequence[Sequence[Number]]) -> list[Sequence[Number | float]]:
    return [point if len(point) == 2 else (point[0], 0.0) for point in points]


def _graph(height: Callable[[float], float], low: float, high: float) -> list[tuple[float, float]]:
    xs = (low + (high - low) * i / CURVE_POINTS for i in range(CURVE_POINTS + 1))
    return [(x, height(x)) for x in xs]
