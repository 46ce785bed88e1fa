"""The net, and the answer to a query as bars."""

from collections.abc import Sequence
from functools import cache

from grader.engine.events import Line
from grader.engine.pictures import Bar, Bars, Edge, Graph, Node
from grader.engine.prose import Text, Valuer
from grader.models.bayes_net.spec import BayesNetSpec

MOST_SIDE_BY_SIDE = 5
MOST_LEVELS = 6
MOST_BARS = 8
_LEVEL_HEIGHT = 0.7  # of that in a tree, whose edges have labels


def net(spec: BayesNetSpec) -> Graph | None:
    """Each variable stands one level below its lowest parent."""

    @cache
    def level(name: str) -> int:
        return 1 + max(map(level, spec.by_name[name].parents), default=-1)

    names = list(spec.by_name)
    rows = [[n for n in names if level(n) == row] for row in range(max(map(level, names)) + 1)]
    width = max(map(len, rows))
    if width > MOST_SIDE_BY_SIDE or len(rows) > MOST_LEVELS:
        return None
    arrows = [(parent, each.name) for each in spec.variables for parent in each.parents]
    passed = {row for start, end in arrows for row in range(level(start) + 1, level(end))}

    def column(name: str) -> float:
        """A level that an arrow passes is set aside, so that the arrow goes through no box."""
        row = rows[level(name)]
        return (
            (width - len(row)) / 2 + row.index(name) + 0.75 * level(name) * (level(name) in passed)
        )

    nodes = [Node(column(name), _LEVEL_HEIGHT * level(name), name, "box") for name in names]
    edges = [Edge(names.index(start), names.index(end)) for start, end in arrows]
    return Graph(Text("The Bayes net"), nodes, edges)


def distribution(value: Valuer, answers: Sequence[Line]) -> Bars | None:
    if not 1 < len(answers) <= MOST_BARS:
        return None
    greatest = max(map(value, answers))
    bars = [Bar(line.symbol, value(line), value(line) == greatest) for line in answers]
    return Bars(Text("The probability of each value"), bars)
