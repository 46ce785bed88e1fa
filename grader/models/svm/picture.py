"""The samples with the boundary and its margin. On one axis, the decision function above them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from grader.engine.expressions import Expr, Given
from grader.engine.numbers import ZERO, Number
from grader.engine.pictures import Board, Chart, Series, Tile
from grader.engine.prose import Shown, Text, Valuer
from grader.models.parts.arrays import Quantities
from grader.models.parts.contours import contours
from grader.models.parts.points import X, axes_of
from grader.models.parts.two_classes import class_values
from grader.models.svm.form import F
from grader.models.svm.spec import SvmSpec

CURVE_STEPS = 24


def machine(
    value: Valuer, spec: SvmSpec, support: Sequence[int], formula: Callable[[Quantities], Expr]
) -> Chart | None:
    def f(*point: Number) -> Number:
        return Number(value(formula(list(map(Given, point)))))

    size = spec.size
    if size > 2:
        return None
    steps = 1 if spec.is_linear else CURVE_STEPS
    grid = [_spaced(axis, steps) for axis in zip(*spec.samples, *spec.classify or (), strict=True)]
    if size == 1:
        curve = Series([(x, f(x)) for x in grid[0]], "line", None)
        caption = Text("The decision function. Rings mark the support vectors")
        return Chart(caption, [X, F], [curve, *_samples(spec, support)])
    across, up = grid
    heights = [[f(x, y) for y in up] for x in across]
    series = [Series(piece, "line", None) for piece in contours(across, up, heights, 0)]
    for level in (-1, 1) if spec.is_linear else ():
        series += [Series(piece, "dashed", None) for piece in contours(across, up, heights, level)]
    caption = Text("The boundary. Rings mark the support vectors")
    return Chart(caption, axes_of(2), [*series, *_samples(spec, support)], is_to_scale=True)


def similarities(value: Valuer, spec: SvmSpec, gram: Mapping[tuple[int, int], Expr]) -> Board:
    entries = {pair: value(entry) for pair, entry in gram.items()}
    low, high = min(entries.values()), max(entries.values())

    def tile(entry: Number) -> Tile:
        return Tile([Shown(entry)], "tinted" if 2 * entry > low + high else "plain")

    rows = [[tile(entries[i, j]) for j in spec.gram_rows] for i in spec.gram_rows]
    return Board(Text("The Gram matrix. Its larger entries are tinted"), rows)


def _spaced(coordinates: Sequence[Number], steps: int) -> list[Number]:
    """From a little below them to a little above."""
    low, high = min(coordinates), max(coordinates)
    room = (high - low) / 6 or 1
    return [low - room + (high - low + 2 * room) * step / steps for step in range(steps + 1)]


def _samples(spec: SvmSpec, support: Sequence[int]) -> Iterator[Series]:
    spots = [[*x, ZERO][:2] for x in spec.samples]
    for colour, name in enumerate(spec.names):
        own = [t for t, label in enumerate(spec.labels or ()) if label == name]
        numbers = [t + spec.first_index for t in own]
        if own:
            yield Series(
                [spots[t] for t in own], "dots", colour, class_values(spec.names)[colour], numbers
            )
    if support:
        yield Series([spots[t] for t in support], "rings", None)
    if spec.classify:
        yield Series(
            [[*z, ZERO][:2] for z in spec.classify], "crosses", 2, Text("Points to classify")
        )
