"""The confusion matrix as a lecturer draws it."""

from grader.engine.pictures import Board, Tile
from grader.engine.prose import Text, Valuer
from grader.models.metrics.measures import COUNTS
from grader.models.metrics.spec import MetricsSpec

MOST_CLASSES_DRAWN = 6


def confusion_board(_: Valuer, spec: MetricsSpec) -> Board | None:
    size, is_turned = len(spec.names), spec.matrix_rows == "predicted"
    if size > MOST_CLASSES_DRAWN or (spec.has_counts and spec.tn is None):
        return None
    rows = [[Tile(), *(Tile([name]) for name in spec.names)]]
    for i, name in enumerate(spec.names):
        tiles = (_tile(spec, j, i) if is_turned else _tile(spec, i, j) for j in range(size))
        rows.append([Tile([name]), *tiles])
    if is_turned:
        return Board(Text("Predicted classes in rows; the right decisions are shaded"), rows)
    return Board(Text("Actual classes in rows; the right decisions are shaded"), rows)


def _tile(spec: MetricsSpec, actual: int, predicted: int) -> Tile:
    lines: list[object] = [spec.confusions[actual][predicted]]
    if (positive := spec.positive_index) is not None:
        is_called_positive = predicted == positive
        is_true = (actual == positive) == is_called_positive
        lines.insert(0, COUNTS["ft"[is_true] + "np"[is_called_positive]].symbol)
    return Tile(lines, "tinted" if actual == predicted else "plain")
