"""The keys of k nearest neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import AfterValidator, Field

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.errors import Message, quoted, suggestion
from grader.models.fields import (
    Name,
    Point,
    Salvaged,
    Section,
    intact,
    listing,
    read_number,
    requiring,
    whole,
)
from grader.models.parts import points
from grader.models.parts.alternatives import by_shape, is_a_list
from grader.models.parts.dataset import MAX_COLUMNS, NameRows
from grader.models.spec import Flaw, Spec

MOST_VALUES_OF_K = 10

# A sample's or a case's features. A nominal one is a word.
Features: TypeAlias = Sequence[Number | str]

_K = Annotated[int, whole(1, points.MAX_SAMPLES)]
_SeveralK = Annotated[
    list[_K],
    listing(1, MOST_VALUES_OF_K, Message("numbers")),
    requiring(
        lambda ks: len(set(ks)) == len(ks), Message("a number is repeated; give each one once")
    ),
]
# Variants change what stands in lists. They would take these words for coordinates.
_WordCases: TypeAlias = tuple[Sequence[str], ...]
_ReadWordCases = Annotated[
    list[list[Name]], listing(1, points.MAX_SAMPLES, Message("cases")), AfterValidator(tuple)
]


def _follows_a_table(_: object, earlier_keys: Mapping[str, object]) -> bool:
    """A key that could not be read is absent, and one that was not given is empty."""
    return bool(earlier_keys.get("rows", True) or earlier_keys.get("columns", True))


def _number_error(text: str) -> str | None:
    try:
        read_number(text)
    except ValueError as error:
        return str(error)
    return None


class Sample(Section):
    x: Point
    target: Name


class KnnSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {**{a: a for a in "xydtzwm"}, "sigma": "σ"}

    samples: Annotated[
        list[Annotated[Sample, Salvaged]], listing(2, points.MAX_SAMPLES, Message("samples"))
    ] = Field(default_factory=list)
    """The known samples. Each is `{x: [...], target: ...}`, with a class or a number as the
    target. Give these, or `columns` and `rows`."""
    columns: Annotated[list[Name], listing(2, MAX_COLUMNS, Message("columns, the target last"))] = (
        Field(default_factory=list)
    )
    """The names of a table's columns, instead of `samples`. The last one is the target."""
    rows: NameRows = Field(default_factory=list)
    """The table's samples, each with a value for every column. A column of words is nominal."""
    classify: Annotated[
        points.Points | _WordCases, by_shape(points.Points, _ReadWordCases, _follows_a_table)
    ]
    """The cases to decide."""
    k: Annotated[int | list[int], by_shape(_K, _SeveralK, is_a_list)]
    """How many neighbours to take. With a list, each case is decided for each of its numbers."""
    task: Literal["classification", "regression"] = "classification"
    """Whether the answer is the commonest class, or the mean of the targets."""
    distance: Literal["euclidean", "squared", "manhattan", "hamming"] = "euclidean"
    """How distances are measured."""
    nominal: list[Name] = Field(default_factory=list)
    """The columns whose numbers are only labels, and so are either equal or different."""
    scale: Literal["none", "min_max", "z_score"] = "none"
    """How each numeric feature is scaled first. `min_max` is (x − min)/(max − min), and `z_score`
    is (x − m)/σ. These statistics come from the samples alone."""
    divisor: Literal["n", "n-1"] = "n"
    """The divisor of the variance in a z-score."""
    weights: Literal["uniform", "inverse", "inverse_square"] = "uniform"
    """How much a neighbour counts. It is 1 with `uniform`, 1/d with `inverse`, and 1/d² with
    `inverse_square`."""
    ties: Literal["any", "first", "last", "all"] = "any"
    """Which of the samples that tie for the last place are taken. With `any` each choice is right,
    and at most 1,000 sets may be valid."""
    vote_ties: Literal["any", "nearest"] = "any"
    """Which class wins a tied vote. It is `any` of the tied classes, or that of the `nearest`
    sample among them."""

    @property
    def default_precision(self) -> Precision:
        """At three decimals, 1/d² is 0 for every distance above 45."""
        is_small = self.weights == "inverse_square"
        return Precision(4, significant=True) if is_small else super().default_precision

    @property
    def ks(self) -> list[int]:
        return self.k if isinstance(self.k, list) else [self.k]

    @cached_property
    def targets(self) -> list[str]:
        return [sample.target for sample in self.samples] or [row[-1] for row in self.rows]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.targets))

    @property
    def size(self) -> int:
        """How many features there are."""
        return len(self.classify[0])

    @cached_property
    def numeric(self) -> list[int]:
        """The positions of the features that are not nominal."""
        if self.samples:
            return list(range(self.size))
        return [
            j
            for j, name in enumerate(self.columns[:-1])
            if self.distance != "hamming"
            and name not in self.nominal
            and not all(_number_error(row[j]) for row in self.rows)
        ]

    @cached_property
    def inputs(self) -> Sequence[Features]:
        return [each.x for each in self.samples] or [self._read(row[:-1]) for row in self.rows]

    @cached_property
    def cases(self) -> Sequence[Features]:
        is_words = isinstance(self.classify, tuple)
        return [self._read(case) for case in self.classify] if is_words else self.classify

    def _read(self, row: Features) -> Features:
        return [read_number(text) if j in self.numeric else text for j, text in enumerate(row)]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        for key in ("columns", "rows", "nominal"):
            yield from self.either("samples", key)
        if self.vote_ties == "nearest" and self.weights in ("inverse", "inverse_square"):
            yield from self.either("weights", "vote_ties")
        if not (self.samples or (self.columns and self.rows)):
            yield Flaw(
                (), Message("the key 'samples' is missing; add it, or give columns and rows")
            )
        elif self.samples and (self.columns or self.rows):
            return
        elif intact(self.samples, self.columns, self.rows, self.nominal, self.k):
            shapes = list(self._point_flaws() if self.samples else self._table_flaws())
            yield from shapes
            if self.samples or not shapes:
                yield from self._target_flaws()

    def _point_flaws(self) -> Iterator[Flaw]:
        inputs = [(("samples", t, "x"), sample.x) for t, sample in enumerate(self.samples)]
        cases = points.each_point(self.classify, "classify")  # type: ignore[arg-type]
        yield from points.size_flaws([*inputs, *cases])
        if self.distance == "hamming":
            yield Flaw(
                ("distance",), Message("hamming takes columns and rows; for bits, write manhattan")
            )

    def _table_flaws(self) -> Iterator[Flaw]:
        features = self.columns[:-1]
        yield from points.repeated_names((("columns", j), n) for j, n in enumerate(self.columns))
        for index, name in enumerate(self.nominal):
            if name not in features:
                remedy = suggestion(name, features)
                yield Flaw(
                    ("nominal", index),
                    Message(
                        "there is no feature {name}; {remedy}", name=quoted(name), remedy=remedy
                    ),
                )
        uneven = [t for t, row in enumerate(self.rows) if len(row) != len(self.columns)]
        for t in uneven:
            yield Flaw(
                ("rows", t),
                Message("give {count} values, one for each column", count=len(self.columns)),
            )
        if uneven:
            return
        if self.scale in ("min_max", "z_score") and not self.numeric:
            yield Flaw(
                ("scale",), Message("every feature is nominal, so none can be scaled; remove it")
            )
        # Each nominal value, as it is first written.
        known = {
            j: {row[j].casefold(): row[j] for row in reversed(self.rows)}
            for j in range(len(features))
            if j not in self.numeric
        }
        for t, row in enumerate(self.rows):
            yield from self._value_flaws(("rows", t), row[:-1], known)
        for t, case in enumerate(self.classify if isinstance(self.classify, tuple) else ()):
            yield from self._value_flaws(("classify", t), case, known)

    def _value_flaws(
        self, path: KeyPath, row: Sequence[str], known: Mapping[int, Mapping[str, str]]
    ) -> Iterator[Flaw]:
        if len(row) != len(self.columns) - 1:
            yield Flaw(
                path,
                Message("give {count} values, one for each feature", count=len(self.columns) - 1),
            )
            return
        for j, (name, text) in enumerate(zip(self.columns, row, strict=False)):
            if j not in known:
                if error := _number_error(text):
                    yield Flaw(
                        path,
                        Message(
                            "{error}, or list {name} under nominal", error=str(error), name=name
                        ),
                    )
            elif (usual := known[j].get(text.casefold())) is None:
                remedy = suggestion(text, known[j].values())
                yield Flaw(
                    path,
                    Message(
                        "no row has {text} for {feature}; {remedy}",
                        text=quoted(text),
                        feature=name,
                        remedy=remedy,
                    ),
                )
            elif usual != text:
                yield Flaw(
                    path,
                    Message(
                        "{text} is {name} above; write it so", text=quoted(text), name=quoted(usual)
                    ),
                )

    def _target_flaws(self) -> Iterator[Flaw]:
        key = "samples" if self.samples else "rows"
        if max(self.ks) > len(self.targets):
            yield Flaw(
                ("k",),
                Message(
                    "there are only {count} samples; write a smaller one", count=len(self.targets)
                ),
            )
        if self.task != "regression":
            yield from points.repeated_names(((key,), name) for name in self.names)
            return
        for t, target in enumerate(self.targets):
            if error := _number_error(target):
                yield Flaw((key, t, "target") if self.samples else (key, t), error)
