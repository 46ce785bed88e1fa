"""The keys of naive Bayes."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from pydantic import Field

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO
from grader.errors import quoted, suggestion
from grader.models.fields import Name, NonNegative, intact, read_number
from grader.models.parts.dataset import DatasetSpec, NameRows
from grader.models.parts.deciding.spec import DecidingSpec, Prior, prior_flaws
from grader.models.spec import Flaw


class NaiveBayesSpec(DatasetSpec, DecidingSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **DecidingSpec.usual_letters,
        "m": "m",
        "sigma": "σ",
    }

    classify: NameRows
    """The cases to decide, each with a value for every feature. Each category must occur in
    `rows`."""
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

    def is_categorical(self, column: int) -> bool:
        return not intact(self.gaussian) or self.columns[column] not in self.gaussian

    def rows_of(self, name: str) -> list[list[str]]:
        return [row for row in self.rows if row[-1] == name]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not (self.is_rectangular and intact(self.classify, self.gaussian, self.priors)):
            return
        yield from self.loss_flaws(len(self.names))
        yield from self.either("priors", "smooth_prior")
        for index, name in enumerate(self.gaussian):
            if name not in self.features:
                remedy = suggestion(name, self.features)
                yield Flaw(("gaussian", index), f"there is no feature {quoted(name)}; {remedy}")
        if self.priors is not None and set(self.priors) != set(self.names):
            yield Flaw(("priors",), f"give one for each class: {', '.join(self.names)}")
        elif self.priors:
            yield from prior_flaws(list(self.priors.values()), ("priors",))
        if self.gaussian and any(len(self.rows_of(name)) < 2 for name in self.names):
            yield Flaw(("rows",), "a variance takes at least two rows of each class; add more")
        for t, row in enumerate(self.rows):
            yield from self._row_flaws(("rows", t), row[:-1])
        for t, row in enumerate(self.classify):
            yield from self._row_flaws(("classify", t), row)

    def _row_flaws(self, path: KeyPath, row: list[str]) -> Iterator[Flaw]:
        if len(row) != len(self.features):
            yield Flaw(path, f"give {len(self.features)} values, one for each feature")
            return
        for j, text in enumerate(row):
            if not self.is_categorical(j):
                try:
                    read_number(text)
                except ValueError as error:
                    yield Flaw(path, str(error))
            elif text not in self.values[j]:
                remedy = suggestion(text, self.values[j])
                if text.lstrip("-")[:1].isdigit():
                    remedy = "if it is a measurement, list the column under gaussian"
                yield Flaw(path, f"no row has {quoted(text)} for {self.columns[j]}; {remedy}")
