"""The tree as it grows, and how a solution tells of it and draws it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.engine.pictures import Edge, Graph, Node
from grader.engine.prose import Text, Valuer
from grader.models.id3.spec import Id3Spec

MOST_LEAVES_DRAWN = 12


@dataclass(eq=False)
class Branch:
    """The examples that meet some conditions. `rows` are their positions in the table."""

    spec: Id3Spec
    rows: Sequence[int]
    conditions: Sequence[tuple[str, str]] = ()
    feature: str | None = None
    children: list["Branch"] = field(default_factory=list)

    @property
    def counts(self) -> list[int]:
        """Of each class."""
        found = Counter(self.spec.rows[t][-1] for t in self.rows)
        return [found[name] for name in self.spec.names]

    @property
    def is_pure(self) -> bool:
        return sum(map(bool, self.counts)) <= 1

    @property
    def can_split(self) -> bool:
        spec = self.spec
        differ = len({tuple(spec.rows[t][:-1]) for t in self.rows}) > 1
        return differ and not self.is_pure and len(self.conditions) < spec.levels

    @property
    def tally(self) -> list[Text]:
        pairs = zip(self.spec.names, self.counts, strict=True)
        return [Text("{name}: {value}", name=name, value=count) for name, count in pairs if count]

    def by_value(self, column: int) -> list["Branch"]:
        """One for each of the column's values, even those that do not occur here."""
        spec = self.spec
        rows: dict[str, list[int]] = {value: [] for value in spec.values[column]}
        for t in self.rows:
            rows[spec.rows[t][column]].append(t)
        return [
            Branch(spec, own, [*self.conditions, (spec.columns[column], v)])
            for v, own in rows.items()
        ]


def root_of(spec: Id3Spec) -> Branch:
    return Branch(spec, range(len(spec.rows)))


def _conditions(branch: Branch) -> list[Text]:
    return [Text("{name} = {value}", name=name, value=value) for name, value in branch.conditions]


def described(node: Branch) -> Text:
    if not node.conditions:
        return Text("All the examples ({tally}).", tally=node.tally)
    return Text(
        "The examples with {conditions} ({tally}).", conditions=_conditions(node), tally=node.tally
    )


def outcome(child: Branch) -> Text:
    condition = _conditions(child)[-1]
    if child.can_split:
        return Text(
            "{condition}: to be split further ({tally}).", condition=condition, tally=child.tally
        )
    return Text("{condition}: a leaf ({tally}).", condition=condition, tally=child.tally)


def drawn(value: Valuer, root: Branch) -> Graph | None:
    nodes: list[Node] = []
    edges: list[Edge] = []
    leaves: list[Branch] = []

    def place(branch: Branch) -> int:
        """Leaves stand side by side, and each other node above the middle of its own."""
        below = [place(child) for child in branch.children]
        row = len(branch.conditions)
        if below:
            middle = (nodes[below[0]].column + nodes[below[-1]].column) / 2
            nodes.append(Node(middle, row, branch.feature, "box"))
        else:
            name = root.spec.names[branch.counts.index(max(branch.counts))]
            note = None if branch.is_pure else " : ".join(map(str, branch.counts))
            nodes.append(Node(len(leaves), row, name, "leaf", note))
            leaves.append(branch)
        pairs = zip(below, branch.children, strict=True)
        edges.extend(Edge(len(nodes) - 1, end, child.conditions[-1][1]) for end, child in pairs)
        return len(nodes) - 1

    place(root)
    return Graph(Text("The tree"), nodes, edges) if len(leaves) <= MOST_LEAVES_DRAWN else None
