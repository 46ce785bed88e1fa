"""The ROC curve and the precision-recall curve, each with the area under it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from grader.engine.expressions import Expr
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Text, Valuer
from grader.models.roc.cells import FPR, PPV, TPR

Point: TypeAlias = tuple[Expr, Expr]

MOST_POINTS_MARKED = 40
_UNIT_SQUARE = ((0, 1), (0, 1))


def roc_curve(value: Valuer, curve: Sequence[Point]) -> Chart:
    points = [(value(x), value(y)) for x, y in curve]
    series = [Series(points, "area"), Series([(0, 0), (1, 1)], "dashed", None)]
    series += [Series(points)] * (len(points) <= MOST_POINTS_MARKED)
    caption = Text("The ROC curve. Guessing gives the dashed line")
    return Chart(caption, [FPR.symbol, TPR.symbol], series, is_to_scale=True, spans=_UNIT_SQUARE)


def precision_recall_curve(value: Valuer, curve: Sequence[Point], has_steps: bool) -> Chart:
    points = outline = [(value(x), value(y)) for x, y in curve]
    if has_steps:
        outline = [end for (left, _), (x, y) in pairwise(points) for end in ((left, y), (x, y))]
    series = [Series(outline, "area")]
    series += [Series(points[1:])] * (len(points) <= MOST_POINTS_MARKED)
    caption = Text("The precision-recall curve")
    return Chart(caption, [TPR.symbol, PPV.symbol], series, is_to_scale=True, spans=_UNIT_SQUARE)
