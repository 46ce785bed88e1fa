"""The ways to divide a node's examples, and the decisions that pick among them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.expressions import Expr, Given, Value
from grader.engine.numbers import TIE, Number
from grader.engine.prose import Formula, Shown, Text
from grader.models.cart.spec import CartSpec
from grader.models.parts.trees.branches import Branch, Condition, Example, equal_to

MOST_IN_DOUBT = 6


def at_threshold(spec: CartSpec, node: Branch, column: int, threshold: Number) -> list[Branch]:
    def condition(sign: str, *, is_first: bool) -> Condition:
        label = Formula(sign, threshold)
        text = Text("{name} {value}", name=spec.features[column], value=label)
        return Condition(
            text, label, lambda value: spec.goes_first(value, threshold) == is_first, threshold
        )

    first, second = "≤>" if spec.at_threshold == "first" else "<≥"
    return node.parted(column, [condition(first, is_first=True), condition(second, is_first=False)])


def by_values(
    spec: CartSpec, node: Branch, column: int, sides: Iterable[Sequence[str]]
) -> list[Branch]:
    """A branch's condition names only the values that occur in the node."""
    name, present = spec.features[column], {each.values[column] for each in node.examples}

    def condition(side: Sequence[str]) -> Condition:
        values = [value for value in side if value in present]
        if len(values) == 1:
            return equal_to(name, values[0])
        text = Text("{name} ∈ {values}", name=name, values=Shown(tuple(values)))
        return Condition(text, values, values.__contains__)

    return node.parted(column, map(condition, sides))


class Gaps:
    """The gaps between a node's neighbouring values of one feature, counted from 0."""

    def __init__(self, spec: CartSpec, node: Branch, column: int) -> None:
        self._spec, self._node, self._column = spec, node, column
        groups: dict[Number, list[Example]] = defaultdict(list)
        for example in node.examples:
            groups[example.values[column]].append(example)
        self._values = sorted(groups)
        self._targets = [{each.target for each in groups[value]} for value in self._values]
        sizes = (sum(each.frequency for each in groups[value]) for value in self._values[:-1])
        self.sizes = list(map(Number, accumulate(sizes)))  # of the first branch

    def next_to_try(self, start: int) -> int | None:
        for gap in range(start, len(self.sizes)):
            has_a_change = len(self._targets[gap] | self._targets[gap + 1]) > 1
            if has_a_change or self._spec.cuts != "class_changes":
                return gap
        return None

    def threshold(self, gap: int) -> Expr:
        low, high = Given(self._values[gap]), Given(self._values[gap + 1])
        if self._spec.cuts == "values":
            return low if self._spec.at_threshold == "first" else high
        return (low + high) / 2

    def branches(self, gap: int) -> list[Branch]:
        return at_threshold(self._spec, self._node, self._column, self.threshold(gap).evaluate({}))

    def holding(self, threshold: Number) -> int:
        """A threshold beyond all the values is taken to be in the nearest gap."""
        search = bisect_right if self._spec.at_threshold == "first" else bisect_left
        return min(max(search(self._values, threshold), 1), len(self.sizes)) - 1

    def leaving(self, size: Value | None) -> int:
        """The gap that leaves this many examples in the first branch, or else the next one."""
        assert isinstance(size, Number)
        return min(bisect_left(self.sizes, size), len(self.sizes) - 1)


class SizeBelow(Decision):
    """How many examples a threshold sends into the first branch."""

    __slots__ = ("gaps",)

    def __init__(self, threshold: Expr, gaps: Gaps) -> None:
        self.parts = (threshold,)
        self.gaps = gaps

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        first, last = map(self.gaps.holding, spans[0])
        return tuple(self.gaps.sizes[first : last + 1])


class AnyOf(Decision):
    """Several ways to write one answer."""

    __slots__ = ("ways",)

    def __init__(self, ways: Iterable[Value]) -> None:
        self.parts = ()
        self.ways = tuple(dict.fromkeys(ways))

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return self.ways


class AtLeast(Decision):
    """The set of the labels whose parts reach a bound."""

    __slots__ = ("labels",)

    def __init__(self, options: Iterable[tuple[str, Expr]], bound: Expr) -> None:
        self.labels, parts = zip(*options, strict=True)
        self.parts = (*parts, bound)

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        least, most = spans[-1]
        own = dict(zip(self.labels, spans, strict=False))
        reaching = [label for label, (_, high) in own.items() if high >= least - TIE]
        in_doubt = [label for label in reaching if own[label][0] < most - TIE][:MOST_IN_DOUBT]
        return tuple(
            tuple(label for label in reaching if label not in left_out)
            for count in range(len(in_doubt) + 1)
            for left_out in combinations(in_doubt, count)
        )
