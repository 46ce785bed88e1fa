"""The picture of a tree."""

from grader.engine.pictures import Edge, Graph, Node
from grader.engine.prose import Shown, Text, Valuer
from grader.models.parts.trees.branches import Branch
from grader.models.parts.trees.spec import TreeSpec

MOST_LEAVES_DRAWN = 12


def tree_picture(value: Valuer, spec: TreeSpec, root: Branch) -> Graph | None:
    """If there is a single new case, its path is marked."""
    if len(root.leaves) > MOST_LEAVES_DRAWN:
        return None
    nodes: list[Node] = []
    edges: list[Edge] = []
    leaves = root.leaves
    taken = root.path_of(spec.cases[0]) if len(spec.cases) == 1 else []

    def place(branch: Branch) -> int:
        """Leaves stand side by side, and each other node above the middle of its own."""
        below = [place(child) for child in branch.children]
        if below:
            middle = (nodes[below[0]].column + nodes[below[-1]].column) / 2
            nodes.append(Node(middle, len(branch.conditions), spec.features[branch.column], "box"))
        else:
            nodes.append(_leaf(value, branch, leaves.index(branch)))
        for end, child in zip(below, branch.children, strict=True):
            edges.append(Edge(len(nodes) - 1, end, child.conditions[-1].label, child in taken))
        return len(nodes) - 1

    place(root)
    return Graph(Text("The tree"), nodes, edges)


def _leaf(value: Valuer, leaf: Branch, column: int) -> Node:
    row = len(leaf.conditions)
    if leaf.mean is not None:
        return Node(column, row, Shown(value(leaf.mean)), "leaf")
    name = leaf.classes[leaf.counts.index(max(leaf.counts))]
    note = None if leaf.is_pure else " : ".join(map(str, leaf.counts))
    return Node(column, row, name, "leaf", note)
