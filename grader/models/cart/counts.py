"""Class counts for each value of each feature, as papers give them in place of a table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Annotated, TypeAlias

from grader.engine.numbers import Number
from grader.errors import Message, quoted
from grader.models.fields import NonNegative, requiring
from grader.models.parts.points import MAX_CLASSES, repeated_names
from grader.models.parts.trees.branches import Example
from grader.models.spec import Flaw

Count = Annotated[
    NonNegative,
    requiring(
        lambda n: n.denominator == 1 and n <= 10**9, Message("write a whole number up to 1e9")
    ),
]
# By feature, then by value, then by class.
Counts: TypeAlias = Mapping[str, Mapping[str, Mapping[str, Number]]]


def classes_in(counts: Counts) -> list[str]:
    tallies = (tally for by_value in counts.values() for tally in by_value.values())
    return list(dict.fromkeys(name for tally in tallies for name in tally))


def examples_with(counts: Counts) -> Iterator[Example]:
    """Some examples that have these counts. Any such examples give the root the same splits."""
    values = [list(by_value) for by_value in counts.values()]
    for name in classes_in(counts):
        # Lined up by each feature in turn, the class's examples change their value at these ends.
        ends = [
            list(accumulate(int(tally.get(name, 0)) for tally in by_value.values()))
            for by_value in counts.values()
        ]
        for start, end in pairwise(sorted({0}.union(*ends))):
            row = [_value_at(end, *feature) for feature in zip(values, ends, strict=True)]
            yield Example(row, name, end - start)


def _value_at(position: int, values: Sequence[str], ends: Sequence[int]) -> str:
    return next(value for value, end in zip(values, ends, strict=True) if position <= end)


def count_flaws(counts: Counts) -> Iterator[Flaw]:
    classes = classes_in(counts)
    yield from repeated_names((("counts", feature), feature) for feature in counts)
    yield from repeated_names((("counts",), name) for name in classes)
    if not 2 <= len(classes) <= MAX_CLASSES:
        yield Flaw(("counts",), Message("give counts for 2 to {most} classes", most=MAX_CLASSES))
    first: Counter[str] | None = None
    for feature, by_value in counts.items():
        if not 2 <= len(by_value) <= MAX_CLASSES:
            yield Flaw(("counts", feature), Message("give 2 to {most} values", most=MAX_CLASSES))
        totals: Counter[str] = Counter()
        for tally in by_value.values():
            totals.update({name: int(count) for name, count in tally.items()})
        first = totals if first is None else first
        for name in [name for name in classes if totals[name] != first[name]][:1]:
            yield Flaw(
                ("counts", feature),
                Message(
                    "it has {totals} examples of {name}, but the first feature has {first}; "
                    "count the same examples for every feature",
                    totals=totals[name],
                    name=quoted(name),
                    first=first[name],
                ),
            )
