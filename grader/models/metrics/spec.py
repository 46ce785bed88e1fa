"""The keys of `metrics`, and the one confusion matrix that each form of the givens comes to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number
from grader.errors import Message, quoted, suggestion
from grader.models.fields import (
    Exact,
    Name,
    Positive,
    Salvaged,
    Vector,
    intact,
    listing,
    requiring,
)
from grader.models.metrics.measures import (
    BETA,
    COST,
    COUNTS,
    MEASURES,
    TOTAL,
    WITHOUT_TRUE_NEGATIVES,
    Average,
    MeasureName,
)
from grader.models.parts.nested import transposed
from grader.models.parts.points import repeated_names
from grader.models.parts.two_classes import positive_label
from grader.models.spec import Flaw, Spec

MAX_CLASSES = 20
MAX_LABELS = 200
_SYMBOLS = (*(each.symbol for each in (*COUNTS.values(), *MEASURES.values())), BETA, TOTAL)
_LETTERS = {each.key: each.letter for each in (*_SYMBOLS, COST.symbol) if each}

Count = Annotated[
    Exact,
    requiring(
        lambda count: count.denominator == 1 and 0 <= count <= 10**9,
        Message("write a whole number from 0 to 1000000000"),
    ),
]
_Row = Annotated[list[Annotated[Count, Salvaged]], Salvaged]
_Names = list[Annotated[Name, Salvaged]]
_Labels = Annotated[_Names, listing(2, MAX_LABELS, Message("labels"))]


class MetricsSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = _LETTERS

    matrix: Annotated[list[_Row], listing(2, MAX_CLASSES, Message("rows"))] | None = None
    """The confusion matrix. Give this, or the counts, or the two lists of labels."""
    matrix_rows: Literal["actual", "predicted"] = "actual"
    """Whether a row of the matrix is an `actual` class or a `predicted` one."""
    tp: Count | None = None
    """The number of true positives."""
    fp: Count | None = None
    """The number of false positives."""
    fn: Count | None = None
    """The number of false negatives."""
    tn: Count | None = None
    """The number of true negatives. Precision, recall and F1 do not need it."""
    actual: _Labels | None = None
    """The true class of each sample, as a word or a number."""
    predicted: _Labels | None = None
    """The class that was predicted for each sample."""
    classes: Annotated[_Names, listing(2, MAX_CLASSES, Message("classes"))] | None = None
    """The names of the classes, in the order of the matrix."""
    positive: Name | None = None
    """The one class that is measured against the rest. Of two classes it is by default the one with
    a name such as 1, + or yes, or else the first."""
    measures: (
        Annotated[list[MeasureName], listing(1, len(MEASURES), Message("measures"))] | None
    ) = None
    """What is to be calculated. By default it is accuracy, precision, recall and F1, and for one
    positive class also specificity."""
    averages: list[Average] | None = None
    """The averages over the classes: any of `macro`, `micro` and `weighted`. With this key each
    class is measured, even if there are only two. For more classes the default is the first two."""
    macro_f1: Literal["mean", "of_means"] = "mean"
    """Whether macro F1 is the `mean` of the classes' F1, or the F1 `of_means` of precision and
    recall."""
    beta: Positive = Number(2)
    """β in the measure `f_beta`."""
    costs: Annotated[list[Vector], listing(2, MAX_CLASSES, Message("rows"))] | None = None
    """The cost of one sample in each cell of the confusion matrix, in the same layout. With it the
    total cost is asked for too."""

    @property
    def has_counts(self) -> bool:
        return self.tp is not None

    @cached_property
    def names(self) -> list[str]:
        if self.classes:
            return self.classes
        if self.actual and self.predicted:
            return sorted({*self.actual, *self.predicted}, key=_natural_order)
        size = len(self.matrix) if self.matrix else 2
        return ["+", "−"] if size == 2 else [chr(ord("A") + k) for k in range(size)]

    @cached_property
    def confusions(self) -> list[list[Number]]:
        """A row for each actual class, whatever `matrix_rows` says."""
        if self.matrix:
            is_turned = self.matrix_rows == "predicted"
            return transposed(self.matrix) if is_turned else self.matrix
        if self.actual and self.predicted:
            pairs = Counter(zip(self.actual, self.predicted, strict=True))
            return [[Number(pairs[a, p]) for p in self.names] for a in self.names]
        return [[self.tp or ZERO, self.fn or ZERO], [self.fp or ZERO, self.tn or ZERO]]

    @property
    def costs_by_actual_class(self) -> list[list[Number]]:
        costs = self.costs or []
        return transposed(costs) if self.matrix_rows == "predicted" else costs

    @cached_property
    def positive_index(self) -> int | None:
        """None if every class is measured."""
        if self.has_counts:
            return 0
        if self.positive:
            return self.names.index(self.positive)
        if len(self.names) > 2 or self.averages is not None:
            return None
        return self.names.index(positive_label(self.names, None) or self.names[0])

    @cached_property
    def wanted(self) -> list[str]:
        """The measures, in the order of the work."""
        usual = ["precision", "recall", "f1"]
        if not self.has_counts or self.tn is not None:
            usual += ["accuracy", *["specificity"] * (self.positive_index is not None)]
        return [name for name in MEASURES if name in (self.measures or usual)]

    @property
    def wanted_averages(self) -> list[Average]:
        if self.averages is not None:
            return list(dict.fromkeys(self.averages))
        return ["macro", "micro"] if self.positive_index is None else []

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if intact(*dict(self).values()):
            yield from list(self._flaws_of_givens()) or self._flaws_of_task()

    def _flaws_of_givens(self) -> Iterator[Flaw]:
        has_a_count = any(getattr(self, key) is not None for key in COUNTS)
        if bool(self.matrix) + has_a_count + bool(self.actual or self.predicted) != 1:
            yield Flaw(
                (), Message("give just one of these: matrix; tp, fp and fn; actual and predicted")
            )
            return
        yield from repeated_names((("classes",), name) for name in self.classes or ())
        if self.matrix:
            yield from self._flaws_of_matrix(self.matrix)
        elif has_a_count:
            yield from self._flaws_of_counts()
        else:
            yield from self._flaws_of_labels(self.actual or [], self.predicted or [])

    def _flaws_of_matrix(self, matrix: list[list[Number]]) -> Iterator[Flaw]:
        size = len(matrix)
        for i, row in enumerate(matrix):
            if len(row) != size:
                yield Flaw(
                    ("matrix", i),
                    Message("give {size} counts, one for each class, and no total", size=size),
                )
        if self.classes and len(self.classes) != size:
            yield Flaw(
                ("classes",),
                Message("give {size} names, one for each row of the matrix", size=size),
            )

    def _flaws_of_counts(self) -> Iterator[Flaw]:
        for key in ("tp", "fp", "fn"):
            if getattr(self, key) is None:
                yield Flaw((), Message("the count '{key}' is missing; add it", key=key))
        for key in ("classes", "averages"):
            if getattr(self, key) is not None:
                yield Flaw(
                    (key,),
                    Message("the counts are those of one class; remove it, or give a matrix"),
                )
        for name in self.measures or ():
            if self.tn is None and name not in WITHOUT_TRUE_NEGATIVES:
                yield Flaw(
                    ("measures",), Message("{name} needs the true negatives; add tn", name=name)
                )

    def _flaws_of_labels(self, actual: list[str], predicted: list[str]) -> Iterator[Flaw]:
        if len(actual) != len(predicted):
            yield Flaw(
                ("predicted",) if predicted else ("actual",),
                Message(
                    "there are {count} actual labels and {other} predicted ones; "
                    "give one of each for every sample",
                    count=len(actual),
                    other=len(predicted),
                ),
            )
            return
        if not 2 <= len(self.names) <= MAX_CLASSES:
            yield Flaw(("actual",), Message("use 2 to {most} different labels", most=MAX_CLASSES))
        elif not self.classes:
            yield from repeated_names((("actual",), name) for name in self.names)
        for key, labels in (("actual", actual), ("predicted", predicted)):
            for t, label in enumerate(labels):
                if label not in self.names:
                    yield self._unknown_class((key, t), label)

    def _flaws_of_task(self) -> Iterator[Flaw]:
        if not any(map(any, self.confusions)):
            yield Flaw((), Message("every count is 0; give at least one sample"))
        if self.positive and not self.has_counts and self.positive not in self.names:
            yield self._unknown_class(("positive",), self.positive)
        yield from self.either("positive", "averages")
        size = len(self.names)
        if self.costs and {len(self.costs), *map(len, self.costs)} != {size}:
            yield Flaw(
                ("costs",),
                Message("give {size} rows of {size}, as in the confusion matrix", size=size),
            )
        elif self.costs and not any(map(any, self.costs)):
            yield Flaw(("costs",), Message("every cost is 0; change them, or leave them out"))
        elif self.costs and self.has_counts and self.tn is None and self.costs[1][1]:
            yield Flaw(("costs",), Message("the true negatives have a cost; add tn"))
        if "mcc" in (self.measures or ()) and len(self.names) > 2:
            yield Flaw(("measures",), Message("mcc is for two classes; remove it, or use kappa"))

    def _unknown_class(self, path: KeyPath, name: str) -> Flaw:
        return Flaw(
            path,
            Message(
                "there is no class {name}; {remedy}",
                name=quoted(name),
                remedy=suggestion(name, self.names),
            ),
        )


def _natural_order(name: str) -> tuple[int, str, str]:
    """2 comes before 10."""
    return (int(name) if name.isdecimal() else -1), name.casefold(), name
