"""The keys of naive Bayes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO
from grader.errors import Message, quoted, suggestion, too_many
from grader.models.fields import Name, NonNegative, intact, listing, read_number
from grader.models.naive_bayes.tables import (
    PRESENCE,
    FeatureTable,
    Normal,
    normal_flaws,
    table_flaws,
)
from grader.models.parts.dataset import MAX_COLUMNS, DatasetSpec, NameRows
from grader.models.parts.deciding.spec import CutoffSpec, DecidingSpec, Prior, prior_flaws
from grader.models.parts.points import MAX_CLASSES, repeated_names
from grader.models.spec import Flaw, Spec

_KEYS_OF_EXAMPLES = {"columns", "rows", "gaussian", "divisor", "smoothing", "smooth_prior"}


class NaiveBayesSpec(DatasetSpec, CutoffSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **DecidingSpec.usual_letters,
        "m": "m",
        "sigma": "σ",
        "threshold": "θ",
    }

    columns: Annotated[list[Name], listing(2, MAX_COLUMNS, Message("columns, the class last"))] = (
        Field(default_factory=list)
    )
    """The names of the columns of `rows`. The last one is the class."""
    rows: NameRows = Field(default_factory=list)
    """The examples, each with a value for every column. Give these, or `likelihoods`."""
    classify: NameRows
    """The cases to decide, each with a value for every feature. Each category must occur in
    `rows` or `likelihoods`."""
    gaussian: list[Name] = Field(default_factory=list)
    """The columns that are measurements, and not categories."""
    divisor: Literal["n", "n-1"] = "n"
    """The divisor of their variances."""
    smoothing: NonNegative = ZERO
    """α in (count + α)/(n + α·v), for a feature with v values."""
    smooth_prior: bool = False
    """Whether the priors are smoothed in the same way."""
    priors: dict[Name, Prior] | None = None
    """Given priors by class, as in `{yes: 1/2, no: 1/2}`. By default they are counted in `rows`."""
    likelihoods: dict[Name, FeatureTable] = Field(default_factory=dict)
    """Given likelihoods by feature, instead of `rows`. Each value has one for each class of
    `priors`, as in `{Sky: {clear: [0.7, 0.2], grey: [0.3, 0.8]}}`. A feature that is present or
    absent needs one list, as in `{Fever: [0.9, 0.1]}`."""
    normal: dict[Name, Normal] = Field(default_factory=dict)
    """Given normal distributions by feature, instead of `rows`. Each is `{mean, variance}` or
    `{mean, deviation}`, with a number for each class of `priors`. In a case these features come
    after those of `likelihoods`."""

    @property
    def is_tabulated(self) -> bool:
        """Whether the likelihoods are given, and not estimated from examples."""
        return bool(self.likelihoods or self.normal)

    @property
    def features(self) -> Sequence[str]:
        return [*self.likelihoods, *self.normal] if self.is_tabulated else super().features

    @property
    def names(self) -> Sequence[str]:
        return list(self.priors or ()) if self.is_tabulated else super().names

    def categories(self, column: int) -> Sequence[str]:
        if not self.is_tabulated:
            return self.values[column]
        table = self.likelihoods[self.features[column]]
        return list(PRESENCE if isinstance(table, list) else table)

    def is_categorical(self, column: int) -> bool:
        if self.is_tabulated:
            return column < len(self.likelihoods)
        return not intact(self.gaussian) or self.columns[column] not in self.gaussian

    def rows_of(self, name: str) -> list[list[str]]:
        return [row for row in self.rows if row[-1] == name]

    def flaws(self) -> Iterator[Flaw]:
        if self.is_tabulated or not (self.columns and self.rows):
            yield from Spec.flaws(self)
            yield from self._table_flaws() if self.is_tabulated else self._missing_key_flaws()
        else:
            yield from super().flaws()
            yield from self._example_flaws()

    def _missing_key_flaws(self) -> Iterator[Flaw]:
        for key in ("columns", "rows"):
            if not getattr(self, key):
                yield Flaw(
                    (), Message("the key '{key}' is missing; add it, or give likelihoods", key=key)
                )

    def _table_flaws(self) -> Iterator[Flaw]:
        for key in sorted(self.model_fields_set & _KEYS_OF_EXAMPLES):
            yield Flaw(
                (key,), Message("it is for examples, but the likelihoods are given; remove it")
            )
        if not intact(self.likelihoods, self.normal, self.priors, self.classify):
            return
        if not self.priors or not 2 <= len(self.priors) <= MAX_CLASSES:
            remedy = Message(
                "give 2 to {most} classes with their priors, as in {A: 0.4, B: 0.6}",
                most=MAX_CLASSES,
            )
            yield Flaw(("priors",), remedy)
            return
        if len(self.features) > MAX_COLUMNS:
            yield Flaw(("likelihoods",), too_many(MAX_COLUMNS, Message("features")))
            return
        yield from prior_flaws(list(self.priors.values()), ("priors",))
        yield from repeated_names((("priors", name), name) for name in self.names)
        yield from repeated_names((("likelihoods", name), name) for name in self.features)
        for feature, table in self.likelihoods.items():
            yield from table_flaws(feature, table, self.names)
        for feature, normal in self.normal.items():
            yield from normal_flaws(feature, normal, self.names)
        yield from self._decision_flaws()

    def _example_flaws(self) -> Iterator[Flaw]:
        if not (self.is_rectangular and intact(self.classify, self.gaussian, self.priors)):
            return
        yield from self.either("priors", "smooth_prior")
        for index, name in enumerate(self.gaussian):
            if name not in self.features:
                remedy = suggestion(name, self.features)
                yield Flaw(
                    ("gaussian", index),
                    Message(
                        "there is no feature {name}; {remedy}", name=quoted(name), remedy=remedy
                    ),
                )
        if self.priors is not None and set(self.priors) != set(self.names):
            yield Flaw(
                ("priors",),
                Message("give one for each class: {names}", names=", ".join(self.names)),
            )
        elif self.priors:
            yield from prior_flaws(list(self.priors.values()), ("priors",))
        if self.gaussian and any(len(self.rows_of(name)) < 2 for name in self.names):
            yield Flaw(
                ("rows",), Message("a variance takes at least two rows of each class; add more")
            )
        for t, row in enumerate(self.rows):
            yield from self._row_flaws(("rows", t), row[:-1])
        yield from self._decision_flaws()

    def _decision_flaws(self) -> Iterator[Flaw]:
        yield from self.loss_flaws(len(self.names))
        yield from self.cutoff_flaws()
        for t, row in enumerate(self.classify):
            yield from self._row_flaws(("classify", t), row)

    def _row_flaws(self, path: KeyPath, row: list[str]) -> Iterator[Flaw]:
        if len(row) != len(self.features):
            yield Flaw(
                path, Message("give {count} values, one for each feature", count=len(self.features))
            )
            return
        for j, text in enumerate(row):
            if not self.is_categorical(j):
                try:
                    read_number(text)
                except ValueError as error:
                    yield Flaw(path, str(error))
            elif text not in self.categories(j):
                remedy = suggestion(text, self.categories(j))
                if text.lstrip("-")[:1].isdigit() and not self.is_tabulated:
                    remedy = Message("if it is a measurement, list the column under gaussian")
                yield Flaw(
                    path,
                    Message(
                        "no row has {text} for {feature}; {remedy}",
                        text=quoted(text),
                        feature=self.features[j],
                        remedy=remedy,
                    ),
                )
