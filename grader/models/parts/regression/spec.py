"""The data of a regression: its keys in a spec, and its numbers as givens."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator

from grader.engine.expressions import Given, KeyPath, Symbol
from grader.engine.numbers import Number
from grader.errors import Message
from grader.models.fields import Name, intact
from grader.models.parts import points
from grader.models.spec import Flaw, Spec

Y = Symbol("y", key="y")

Queries = Annotated[
    points.Points, BeforeValidator(lambda value: [value] if type(value) is str else value)
]


class DataSpec(Spec):
    x: points.Points | None = None
    """The inputs. Write a number for each sample, as in `[1, 2, 4]`, or a row for each, as in
    `[[1, 0], [2, 3]]`. Leave out the column of ones."""
    y: Sequence[Any] | None = None
    columns: list[Name] | None = None
    """What each input and then y stand for, as in `[hours, score]`. They head the table of data."""
    predict: Queries | None = None
    """New inputs to predict for, in the form of `x`."""

    @property
    def inputs(self) -> int:
        return len((self.x or self.predict or [[]])[0])

    @property
    def targets(self) -> Sequence[Number]:
        """The y of each sample, as the formulas use it."""
        return self.y or ()

    @property
    def shown_targets(self) -> Sequence[object]:
        """As the table of data has them."""
        return self.targets

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.x, self.y, self.predict, self.columns):
            return
        yield from points.size_flaws(points.each_point(self.x, "x"))
        if self.x and len(self.y or ()) != len(self.x):
            yield Flaw(
                ("y",), Message("give {count} values, one for each sample in x", count=len(self.x))
            )
        if self.y and not self.x:
            yield Flaw(("y",), Message("there are no inputs for these values; give them under x"))
        if any(len(point) != self.inputs for point in self.predict or ()):
            example = ", ".join(["0"] * self.inputs)
            yield Flaw(
                ("predict",),
                Message(
                    "a point does not have the length {count}; "
                    "give each one a number for each input, as in [[{example}]]",
                    count=self.inputs,
                    example=example,
                ),
            )
        if self.columns and len(self.columns) != self.inputs + 1:
            yield Flaw(
                ("columns",),
                Message("give {count} names: each input's, and then y's", count=self.inputs + 1),
            )


def input_symbols(count: int) -> list[Symbol]:
    """A single input is x, without a number."""
    return [points.X] if count == 1 else points.axes_of(count)


def given_inputs(rows: Sequence[Sequence[Number]] | None, key: str) -> list[list[Given]]:
    return [_given_row(row, (key, t)) for t, row in enumerate(rows or ())]


def _given_row(row: Sequence[Number], path: KeyPath) -> list[Given]:
    if len(row) == 1:
        return [Given(row[0], points.X, "x", (*path, 0))]
    return points.inputs_of(row, path)


def given_targets(spec: DataSpec) -> list[Given]:
    return [Given(y, Y, "y", ("y", t)) for t, y in enumerate(spec.targets)]
