"""A tree over one or two numeric features, drawn among its examples."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from grader.engine.numbers import Number
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Text, Valuer
from grader.models.cart.spec import CartSpec
from grader.models.parts.contours import span_around
from grader.models.parts.trees.branches import Branch

# The least and the greatest value along each feature.
Box: TypeAlias = Sequence[tuple[Number, Number]]


def plot(value: Valuer, spec: CartSpec, root: Branch) -> Chart | None:
    size = len(spec.features)
    if any(map(spec.is_categorical, range(size))) or size != (2 if spec.classes else 1):
        return None
    columns = zip(*(example.values for example in spec.examples), strict=True)
    nodes = list(_with_boxes(root, [span_around(column) for column in columns]))
    if spec.classes:
        cuts = [_border(node, box) for node, box in nodes if node.children]
        points = [
            Series([each.values for each in spec.examples if each.target == name], "dots", k, name)
            for k, name in enumerate(spec.classes)
        ]
        return Chart(Text("The examples, and where the tree cuts"), spec.features, cuts + points)
    steps = [
        (x, value(node.mean))
        for node, box in nodes
        for x in box[0]
        if node.mean is not None and not node.children
    ]
    examples = Series([(each.values[0], each.target) for each in spec.examples])
    caption = Text("The examples, and what the tree predicts")
    return Chart(caption, spec.columns, [Series(steps, "line", 1), examples])


def _with_boxes(node: Branch, box: Box) -> Iterator[tuple[Branch, Box]]:
    yield node, box
    low, high = box[node.column]
    for index, child in enumerate(node.children):
        side = (_threshold(node), high) if index else (low, _threshold(node))
        yield from _with_boxes(child, [*box[: node.column], side, *box[node.column + 1 :]])


def _border(node: Branch, box: Box) -> Series:
    ends = [(_threshold(node), end) for end in box[1 - node.column]]
    return Series([end[::-1] for end in ends] if node.column else ends, "line", None)


def _threshold(node: Branch) -> Number:
    threshold = node.children[0].conditions[-1].threshold
    assert threshold is not None
    return threshold
