"""The trellis: a column for each time, and a row for each state."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

from grader.engine.expressions import Expr
from grader.engine.pictures import Edge, Graph, Node
from grader.engine.prose import Shown, Text, Valuer
from grader.models.hmm.spec import HmmSpec

MOST_STATES_DRAWN = 5
MOST_STEPS_DRAWN = 7
_COLUMN_WIDTH = 0.6  # of the distance between a network's layers

STATE_PROBABILITIES = Text("The trellis, with the probability of each state")


def trellis(
    value: Valuer, spec: HmmSpec, caption: Text, columns: Sequence[Sequence[Expr]]
) -> Graph | None:
    def is_possible(time: int, old: int, new: int) -> bool:
        return bool(spec.transitions[old][new])

    return _graph(value, spec, caption, columns, is_possible)


def best_path(
    value: Valuer,
    spec: HmmSpec,
    columns: Sequence[Sequence[Expr]],
    pointers: Sequence[Mapping[int, Expr]],
    path: Sequence[Expr],
) -> Graph | None:
    def is_best(time: int, old: int, new: int) -> bool:
        return new in pointers[time] and value(pointers[time][new]) == spec.names[old]

    caption = Text("The trellis, with the best way into each state. The best path is marked")
    taken = [spec.names.index(value(state)) for state in path]
    return _graph(value, spec, caption, columns, is_best, taken)


def _graph(
    value: Valuer,
    spec: HmmSpec,
    caption: Text,
    columns: Sequence[Sequence[Expr]],
    is_drawn: Callable[[int, int, int], bool],
    path: Sequence[int] = (),
) -> Graph | None:
    count = len(spec.names)
    if count > MOST_STATES_DRAWN or len(columns) > MOST_STEPS_DRAWN:
        return None
    nodes = [
        Node(time * _COLUMN_WIDTH, 0.6 + row, name, note=Shown(value(column[row])))
        for time, column in enumerate(columns)
        for row, name in enumerate(spec.names)
    ]
    nodes += [
        Node(time * _COLUMN_WIDTH, 0, seen, "box") for time, seen in enumerate(spec.observations)
    ]
    edges = [
        Edge(t * count + old, (t + 1) * count + new, is_chosen=[*path[t : t + 2]] == [old, new])
        for t, old, new in product(range(len(columns) - 1), range(count), range(count))
        if is_drawn(t, old, new)
    ]
    return Graph(caption, nodes, edges)
