"""The clusters after a round, and how their centres moved."""

from collections.abc import Sequence

from grader.engine.pictures import Group, Plane, Segment
from grader.engine.prose import Text, Valuer
from grader.models.parts.arrays import Rows
from grader.models.parts.clustering.form import Layout
from grader.models.parts.points import axes_of


def clusters(
    value: Valuer, layout: Layout, members: Sequence[Sequence[int]], old: Rows, new: Rows
) -> Plane | None:
    size = len(layout.samples[0])
    if size > 2:
        return None
    groups, moves = [], []
    for label, own, *ends in zip(layout.cluster.labels, members, old, new, strict=True):
        start, end = (list(map(value, centre)) for centre in ends)
        points = [list(map(value, layout.samples[t])) for t in own]
        groups.append(Group(Text("cluster {name}", name=label), points, [end]))
        moves += [Segment(start, end, "move")] * (start != end)
    caption = Text("The clusters after this round. Crosses are centres, and arrows their moves")
    return Plane(caption, axes_of(size), groups, segments=moves)
