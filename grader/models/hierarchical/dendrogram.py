"""The tree of merges, and its picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.expressions import Expr
from grader.engine.numbers import ZERO, Number
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Formula, Shown, Text, Valuer
from grader.models.hierarchical.spec import HierarchicalSpec
from grader.models.parts.arrays import Quantities

MOST_LEAVES_DRAWN = 26
MOST_HEIGHTS_WRITTEN = 9


@dataclass(frozen=True, eq=False)
class Cluster:
    """`members` are positions of points, in order. A single point has no `parts`."""

    members: Sequence[int]
    centre: Quantities
    parts: Sequence["Cluster"] = ()
    height: Expr | None = None


def dendrogram(
    value: Valuer,
    spec: HierarchicalSpec,
    trees: Sequence[Cluster],
    coloured: Sequence[Cluster],
    height_name: Expr,
) -> Chart | None:
    """Each of the `coloured` clusters has its own colour, and the merges above them are grey."""
    if spec.count > MOST_LEAVES_DRAWN:
        return None
    leaves: list[str] = []
    series: list[Series] = []
    colours = {cluster: index for index, cluster in enumerate(c for c in coloured if c.parts)}

    def level(height: Number) -> Number:
        """Similar clusters merge first, so similarities are drawn from 1 upwards to 0."""
        return 1 - height if spec.similarities else height

    def draw(cluster: Cluster, colour: int | None) -> tuple[Number, Number]:
        """Returns the middle of the cluster's own bar."""
        if cluster.height is None:
            leaves.append(spec.labels[cluster.members[0]])
            return Number(len(leaves)), ZERO
        colour, height = colours.get(cluster, colour), value(cluster.height)
        left, right = (draw(part, colour) for part in cluster.parts)
        middle = (left[0] + right[0]) / 2, level(height)
        corners = [left, (left[0], middle[1]), middle, (right[0], middle[1]), right]
        labels = [None, None, Shown(height)] * (spec.steps <= MOST_HEIGHTS_WRITTEN)
        series.append(Series(corners, "line", colour, labels=labels))
        return middle

    for tree in trees:
        draw(tree, None if coloured else 0)
    caption = Text("The dendrogram")
    if spec.cut is not None:
        series.append(Series([(x + 0.5, level(spec.cut)) for x in (0, spec.count)], "dashed", None))
        caption = Text("The dendrogram. The dashed line is the cut")
    axis = Formula(1 - height_name if spec.similarities else height_name)
    return Chart(caption, [None, axis], series, list(enumerate(leaves, 1)))
