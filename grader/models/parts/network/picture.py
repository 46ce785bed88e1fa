"""A network, drawn with its weights."""

from collections.abc import Sequence

from grader.engine.expressions import Symbol
from grader.engine.pictures import Edge, Graph, Node
from grader.engine.prose import Formula, Shown, Text, Valuer
from grader.models.parts.arrays import Rows
from grader.models.parts.points import axes_of

MOST_UNITS_DRAWN = 6
MOST_LAYERS_DRAWN = 4
MOST_LABELS = 12  # between two layers; more would cover each other


def network(
    value: Valuer,
    caption: Text,
    layers: Sequence[tuple[Sequence[Symbol | None], Symbol | None, Rows]],
    *,
    blank: bool = False,
) -> Graph | None:
    """Each layer has its units' names, its offset's symbol, and its rows of parameters."""
    inputs = len(layers[0][2][0]) - bool(layers[0][1])
    tallest = max(inputs, *(len(names) for names, _, _ in layers))
    if tallest > MOST_UNITS_DRAWN or len(layers) > MOST_LAYERS_DRAWN:
        return None
    nodes = [Node(0, i + (tallest - inputs) / 2, x, "input") for i, x in enumerate(axes_of(inputs))]
    edges: list[Edge] = []
    sources = range(inputs)
    for column, (names, offset, rows) in enumerate(layers, 1):
        labelled = not blank and len(sources) * len(rows) <= MOST_LABELS
        for j, (name, row) in enumerate(zip(names, rows, strict=True)):
            edges += [
                Edge(source, len(nodes), Shown(value(w)) if labelled else None)
                for source, w in zip(sources, row, strict=False)
            ]
            note = Formula(offset, "=", Shown(value(row[-1]))) if offset and not blank else None
            nodes.append(Node(column, j + (tallest - len(rows)) / 2, name, "unit", note))
        sources = range(sources.stop, len(nodes))
    return Graph(caption, nodes, edges)
