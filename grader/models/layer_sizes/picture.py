"""The network as a chain of boxes, each with the shape of a layer's output."""

from collections.abc import Sequence

from grader.engine.expressions import Expr
from grader.engine.pictures import Edge, Graph, Node
from grader.engine.prose import Text, Valuer
from grader.models.layer_sizes.names import NAMES
from grader.models.layer_sizes.spec import LayerSizesSpec
from grader.models.parts.windows import shape_text

MOST_LAYERS_DRAWN = 9


def network_picture(
    value: Valuer, spec: LayerSizesSpec, shapes: Sequence[tuple[Sequence[Expr], Expr]]
) -> Graph | None:
    if len(spec.layers) > MOST_LAYERS_DRAWN:
        return None
    nodes = [
        Node(0, row, shape_text(*map(value, (*sides, channels))), "box")
        for row, (sides, channels) in enumerate(shapes)
    ]
    edges = [Edge(row, row + 1, NAMES[layer.type]) for row, layer in enumerate(spec.layers)]
    return Graph(Text("The output of each layer, with the channels last"), nodes, edges)
