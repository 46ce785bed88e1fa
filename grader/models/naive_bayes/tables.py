"""Likelihoods that a paper gives as a table, instead of examples to count."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, TypeAlias

from grader.engine.decisions import NO, YES
from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number, spell
from grader.errors import Message
from grader.models.fields import Exact, Name, Positive, Probability, Section, requiring
from grader.models.parts.alternatives import by_shape, is_a_list
from grader.models.parts.points import MAX_CLASSES, repeated_names
from grader.models.spec import Flaw

# How a case says that it has a feature, or has not.
PRESENCE = {YES: True, "true": True, "1": True, NO: False, "false": False, "0": False}
# A printed table is rounded, so that 0.67 and 0.34 may stand in one column.
_ROUNDING = Number(1, 200)

_ByClass: TypeAlias = list[Probability]
_ByValue: TypeAlias = Annotated[
    dict[Name, _ByClass],
    requiring(
        lambda values: 0 < len(values) <= MAX_CLASSES,
        Message("give 1 to {most} values", most=MAX_CLASSES),
    ),
]
FeatureTable: TypeAlias = Annotated[_ByValue | _ByClass, by_shape(_ByValue, _ByClass, is_a_list)]


class Normal(Section):
    mean: list[Exact]
    variance: list[Positive] | None = None
    deviation: list[Positive] | None = None

    @property
    def spreads(self) -> list[Number]:
        return self.variance or self.deviation or []


def rows_of(table: FeatureTable) -> Mapping[str, Sequence[Number]]:
    """By value. A feature that is present or absent has only the row for its presence."""
    return {YES: table} if isinstance(table, list) else table


def table_flaws(feature: str, table: FeatureTable, classes: Sequence[str]) -> Iterator[Flaw]:
    path, rows = ("likelihoods", feature), rows_of(table)
    yield from repeated_names(((*path, value), value) for value in rows)
    lengths = [
        flaw
        for value, row in rows.items()
        for flaw in _length_flaws(path if row is table else (*path, value), row, classes)
    ]
    yield from lengths
    for k, name in enumerate(() if lengths else classes):
        added = sum((row[k] for row in rows.values()), ZERO)
        if added > 1 + _ROUNDING * len(rows) * (len(rows) > 1):
            yield Flaw(
                path,
                Message(
                    "in the class {name} these add up to {number}, which is above 1; "
                    "each list has p(value|class) for one class after another",
                    name=name,
                    number=spell(added),
                ),
            )


def normal_flaws(feature: str, normal: Normal, classes: Sequence[str]) -> Iterator[Flaw]:
    if (normal.variance is None) == (normal.deviation is None):
        yield Flaw(("normal", feature), Message("give either variance or deviation"))
    for key, row in normal:
        if row is not None:
            yield from _length_flaws(("normal", feature, key), row, classes)


def _length_flaws(path: KeyPath, row: Sequence[Number], classes: Sequence[str]) -> Iterator[Flaw]:
    if len(row) != len(classes):
        yield Flaw(
            path,
            Message(
                "give {count} numbers, one for each class: {names}",
                count=len(classes),
                names=", ".join(classes),
            ),
        )
