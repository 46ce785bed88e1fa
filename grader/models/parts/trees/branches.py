"""A tree as it grows: the examples in each of its nodes, and how a solution tells of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from grader.engine.expressions import Expr, Symbol
from grader.engine.numbers import Number
from grader.engine.prose import Text


class Example(NamedTuple):
    """A row of the table. Its values and its target are words, or else numbers."""

    values: Sequence[Any]
    target: Any
    frequency: int = 1


class Condition(NamedTuple):
    """What leads into a branch. `label` stands on its edge, and `holds` tests a feature's value."""

    text: Text
    label: object
    holds: Callable[[Any], bool]
    threshold: Number | None = None


def equal_to(feature: str, value: str) -> Condition:
    return Condition(Text("{name} = {value}", name=feature, value=value), value, value.__eq__)


@dataclass(eq=False)
class Branch:
    """The examples that meet some conditions. Once it is split, `column` is the feature's.

    A regression tree has no `classes`. `mean` and `impurity` are set when they are worked out.
    """

    examples: Sequence[Example]
    classes: Sequence[str]
    conditions: Sequence[Condition] = ()
    column: int = 0
    children: Sequence["Branch"] = ()
    mean: Expr | None = None
    impurity: Expr | None = None

    @cached_property
    def counts(self) -> list[int]:
        """Of each class."""
        found = dict.fromkeys(self.classes, 0)
        for example in self.examples if found else ():
            found[example.target] += example.frequency
        return list(found.values())

    @cached_property
    def size(self) -> int:
        return sum(self.counts) or len(self.examples)

    @property
    def is_pure(self) -> bool:
        return len({example.target for example in self.examples}) <= 1

    @property
    def tally(self) -> list[Text]:
        if not self.classes:
            return [Text("{name} = {value}", name=Symbol("n"), value=self.size)]
        pairs = zip(self.classes, self.counts, strict=True)
        return [Text("{name}: {value}", name=name, value=count) for name, count in pairs if count]

    @property
    def leaves(self) -> list["Branch"]:
        return [leaf for child in self.children for leaf in child.leaves] or [self]

    def parted(self, column: int, conditions: Iterable[Condition]) -> list["Branch"]:
        """One branch for each condition on this column, even if no example meets it."""
        return [
            Branch(
                [example for example in self.examples if condition.holds(example.values[column])],
                self.classes,
                [*self.conditions, condition],
            )
            for condition in conditions
        ]

    def path_of(self, case: Sequence[Any]) -> list["Branch"]:
        """From this node down to a leaf, or to a node that has no branch for the case's value."""
        for child in self.children:
            if child.conditions[-1].holds(case[self.column]):
                return [self, *child.path_of(case)]
        return [self]


def described(node: Branch) -> Text:
    if not node.conditions:
        return Text("All the examples ({tally}).", tally=node.tally)
    conditions = [condition.text for condition in node.conditions]
    return Text(
        "The examples with {conditions} ({tally}).", conditions=conditions, tally=node.tally
    )


def outcome(child: Branch, *, is_leaf: bool) -> Text:
    condition = child.conditions[-1].text
    if is_leaf:
        return Text("{condition}: a leaf ({tally}).", condition=condition, tally=child.tally)
    return Text(
        "{condition}: to be split further ({tally}).", condition=condition, tally=child.tally
    )
