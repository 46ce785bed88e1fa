"""A table of examples: named columns, of which the last is the class."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated

from grader.engine.prose import Table, Text
from grader.errors import Message, quoted, too_many
from grader.models.fields import Name, Salvaged, intact, listing
from grader.models.parts.points import MAX_CLASSES, MAX_SAMPLES, numbered_table, repeated_names
from grader.models.spec import Flaw, Spec

MAX_COLUMNS = 50

NameRows = Annotated[
    list[Annotated[list[Name], Salvaged]], listing(1, MAX_SAMPLES, Message("rows"))
]


class DatasetSpec(Spec):
    columns: Annotated[list[Name], listing(2, MAX_COLUMNS, Message("columns, the class last"))]
    """The names of the columns. The last one is the class."""
    rows: NameRows
    """The examples, each with a value for every column."""

    @property
    def features(self) -> Sequence[str]:
        return self.columns[:-1]

    @cached_property
    def values(self) -> list[list[str]]:
        """Each column's, in the order in which they first appear."""
        return [list(dict.fromkeys(column)) for column in zip(*self.rows, strict=True)]

    @property
    def names(self) -> Sequence[str]:
        """Of the classes."""
        return self.values[-1]

    @property
    def is_rectangular(self) -> bool:
        is_read = intact(self.columns, self.rows)
        return is_read and all(len(row) == len(self.columns) for row in self.rows)

    def is_categorical(self, column: int) -> bool:
        return True

    def table(self) -> Table:
        return numbered_table(self, Text("Examples"), self.columns, self.rows)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.columns, self.rows):
            return
        yield from repeated_names((("columns", j), name) for j, name in enumerate(self.columns))
        for t, row in enumerate(self.rows):
            if len(row) != len(self.columns):
                yield Flaw(
                    ("rows", t),
                    Message("give {count} values, one for each column", count=len(self.columns)),
                )
        if self.is_rectangular:
            yield from self._value_flaws()

    def _value_flaws(self) -> Iterator[Flaw]:
        if len(self.names) < 2:
            yield Flaw(
                ("rows",),
                Message("the last column is the class, and has one value only; add others"),
            )
        for j, values in enumerate(self.values):
            if not self.is_categorical(j):
                continue
            if len(values) > MAX_CLASSES:
                yield Flaw(("columns", j), too_many(MAX_CLASSES, Message("different values")))
            spelled = {value.casefold(): value for value in reversed(values)}
            for t, row in enumerate(self.rows):
                if (usual := spelled[row[j].casefold()]) != row[j]:
                    yield Flaw(
                        ("rows", t),
                        Message(
                            "{text} is {name} above; write it so",
                            text=quoted(row[j]),
                            name=quoted(usual),
                        ),
                    )
