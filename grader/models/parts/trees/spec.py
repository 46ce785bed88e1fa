"""The keys that every decision tree takes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion
from grader.models.fields import intact, read_number, whole
from grader.models.parts.dataset import MAX_COLUMNS, DatasetSpec, NameRows
from grader.models.parts.trees.branches import Branch, Example
from grader.models.spec import Flaw


class TreeSpec(DatasetSpec):
    depth: Annotated[int, whole(1, MAX_COLUMNS)] | None = None
    """How many levels to split. 1 asks for the root alone. By default all are split."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""
    classify: NameRows | None = None
    """New cases for the finished tree to decide, each with a value for every feature."""

    @cached_property
    def examples(self) -> Sequence[Example]:
        return [Example(row[:-1], row[-1]) for row in self.rows]

    @property
    def classes(self) -> Sequence[str]:
        """A regression tree has none."""
        return self.names

    @property
    def cases(self) -> list[list[Any]]:
        return [self.read(row) for row in self.classify or ()]

    @property
    def levels(self) -> int:
        return min(self.depth or MAX_COLUMNS, len(self.features))

    @property
    def most_branches(self) -> int:
        """Of one node."""
        return max(map(len, self.values[:-1]))

    @cached_property
    def most_nodes(self) -> int:
        """How many splits any tree over this table can have."""
        widest = self.most_branches
        return min(len(self.examples) - 1, sum(widest**level for level in range(self.levels)))

    def read(self, row: Sequence[str]) -> list[str | Number]:
        """With a number for each value that is no category."""
        return [text if self.is_categorical(j) else read_number(text) for j, text in enumerate(row)]

    def root(self) -> Branch:
        return Branch(self.examples, self.classes)

    def can_split(self, node: Branch) -> bool:
        return len(node.conditions) < self.levels and not node.is_pure and self.tells_apart(node)

    def tells_apart(self, node: Branch) -> bool:
        """Whether some split leaves examples of this node in two branches."""
        return len({tuple(example.values) for example in node.examples}) > 1

    def case_flaws(self) -> Iterator[Flaw]:
        """For a table that is sound."""
        for t, row in enumerate(self.classify or () if intact(self.classify) else ()):
            if len(row) != len(self.features):
                yield Flaw(
                    ("classify", t),
                    Message("give {count} values, one for each feature", count=len(self.features)),
                )
            else:
                yield from self.row_flaws(("classify", t), row)

    def row_flaws(self, path: KeyPath, row: Sequence[str]) -> Iterator[Flaw]:
        """Each value must be a number, or a category that the examples have."""
        for j, text in enumerate(row):
            if not self.is_categorical(j):
                try:
                    read_number(text)
                except ValueError as error:
                    yield Flaw(path, str(error))
            elif text not in self.values[j]:
                remedy = suggestion(text, self.values[j])
                yield Flaw(
                    path,
                    Message(
                        "no example has {text} for {feature}; {remedy}",
                        text=quoted(text),
                        feature=self.features[j],
                        remedy=remedy,
                    ),
                )


NOTHING_TO_SPLIT = Flaw(
    ("rows",), Message("no feature tells any two rows apart; change some values")
)
