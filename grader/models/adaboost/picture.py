"""The weights after a round, and the stumps among the samples."""

from collections.abc import Sequence
from itertools import pairwise

from grader.engine.expressions import Expr, Symbol
from grader.engine.numbers import ZERO, Number
from grader.engine.pictures import Bar, Bars, Chart, Series
from grader.engine.prose import Text, Valuer
from grader.models.adaboost.spec import AdaBoostSpec, Stump, Weak
from grader.models.parts.arrays import Quantities
from grader.models.parts.contours import span_around
from grader.models.parts.points import axes_of
from grader.models.parts.two_classes import class_values

MOST_SAMPLES_DRAWN = 16


def weight_picture(value: Valuer, spec: AdaBoostSpec, w: Quantities, weak: Weak) -> Bars | None:
    if spec.size > MOST_SAMPLES_DRAWN:
        return None
    bars = [Bar(name, value(w[t]), t in weak.wrong) for t, name in enumerate(spec.sample_names)]
    return Bars(Text("The new weights. This round's mistakes are marked"), bars)


def final_picture(
    value: Valuer, spec: AdaBoostSpec, members: Sequence[tuple[Weak, Expr]]
) -> Chart | None:
    votes = [(weak.stump, value(alpha)) for weak, alpha in members if weak.stump]
    if not spec.x or not spec.y or len(spec.x[0]) > 2 or len(votes) < len(members):
        return None
    points = [[*x, ZERO][:2] for x in spec.x]
    samples = [
        Series([x for x, y in zip(points, spec.signs, strict=True) if y == sign], "dots", k, name)
        for k, (sign, name) in enumerate(zip((1, -1), class_values(spec.classes), strict=True))
    ]
    spans = [span_around(axis) for axis in zip(*spec.x, strict=True)]
    if len(spans) == 1:
        axes = [*axes_of(1), Symbol("f", key="f")]
        caption = Text("The samples, and the weighted vote")
        return Chart(caption, axes, [_vote_along(votes, *spans[0]), *samples])
    rounds: dict[tuple[int, Number], list[int]] = {}
    for number, (stump, _) in enumerate(votes, 1):
        rounds.setdefault((stump.axis, stump.threshold), []).append(number)
    cuts = [
        Series(
            [(end, threshold) if axis else (threshold, end) for end in spans[1 - axis]],
            "dashed",
            None,
            labels=[None, numbers],
        )
        for (axis, threshold), numbers in rounds.items()
    ]
    return Chart(Text("The samples, and the stump of each round"), axes_of(2), cuts + samples)


def _vote_along(votes: Sequence[tuple[Stump, Number]], low: Number, high: Number) -> Series:
    ends = sorted({low, high, *(stump.threshold for stump, _ in votes)})
    steps = []
    for start, end in pairwise(ends):
        height = sum((alpha * stump.at([end]) for stump, alpha in votes), ZERO)
        steps += [(start, height), (end, height)]
    return Series(steps, "line", None)
