"""Growing a tree level by level, and what a sheet says about that."""

from collections import deque
from collections.abc import Callable, Iterator

from grader.engine.decisions import NO, YES, Settled
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.parts.rounds import stop_cell
from grader.models.parts.trees.branches import Branch, described, outcome
from grader.models.parts.trees.spec import TreeSpec

STOP = stop_cell("splits")
G = Symbol("G", key="gain")
SPLIT_INFORMATION, GAIN_RATIO = Symbol("I", key="split_info"), Symbol("GR", key="ratio")
RATIO = Cell("ratio", Kind("gain_ratio", Text("gain ratio"), "gains"), GAIN_RATIO)
_FEATURE = Kind("split", Text("split by"), "splits", Sort.DECISION)


def feature_cell(spec: TreeSpec) -> Cell:
    return Cell("feature", _FEATURE, None, ("attribute", "cecha", "признак"), tuple(spec.features))


def grow(tape: Tape, spec: TreeSpec, split: Callable[[int, Branch], None]) -> Branch:
    """Returns the root. `split` gets a node with its number, and gives it its children."""
    root = spec.root()
    waiting = deque([root])
    for number in tape.rounds():
        node = waiting.popleft()
        tape.at(number)
        tape.show(described(node))
        split(number, node)
        for child in node.children:
            is_leaf = not spec.can_split(child)
            tape.show(outcome(child, is_leaf=is_leaf))
            if not is_leaf:
                waiting.append(child)
        if spec.most_nodes == 1:
            break
        if tape.stop(STOP, Settled(NO if waiting else YES)) or not waiting:
            break
    return root


def node_axis(spec: TreeSpec) -> Axis:
    most = spec.most_nodes
    return Axis("node", most, Text("Node"), Text("Node {number}"), open=most > 1)


def tree_task(spec: TreeSpec, target: object) -> Text:
    if spec.most_nodes == 1:
        task = Text("Choose the root of the decision tree that predicts {name}.", name=target)
    else:
        task = Text("Build the decision tree that predicts {name}.", name=target)
    return task.asking("feature", "threshold", "values").stating(
        Text("The target is {name}.", name=target)
    )


def criterion_in_words(name: Text) -> Text:
    return Text("The criterion for a split: {name}.", name=name)


def depth_convention(spec: TreeSpec) -> Iterator[Text]:
    if spec.depth and spec.most_nodes > 1:
        yield Text("The greatest depth of the tree is {depth}.", depth=spec.depth)
