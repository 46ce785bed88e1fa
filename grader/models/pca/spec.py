"""The keys of an exercise on principal components."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.errors import Message
from grader.models.fields import (
    Name,
    NonNegative,
    Probability,
    Salvaged,
    Vector,
    intact,
    listing,
    whole,
)
from grader.models.parts import points
from grader.models.spec import Flaw, Spec

MAX_FEATURES = 3
MAX_EIGENVALUES = 20
_SOURCES = ("samples", "features", "covariance", "eigenvalues")


class PcaSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xtmsduezrqckT"},
        **{"covariance": "C", "lambda": "λ", "trace": "tr", "minors": "Δ"},
    }

    samples: points.Points | None = None
    """The data, with one row of two or three numbers for each sample."""
    features: dict[Name, Annotated[Vector, Salvaged]] | None = None
    """The data by its named features, instead of `samples`. An example is
    `{height: [5, 10, 2], width: [8, 12, 6]}`."""
    covariance: points.Points | None = None
    """A covariance matrix of two or three rows, instead of the data."""
    eigenvalues: (
        Annotated[list[NonNegative], listing(2, MAX_EIGENVALUES, Message("eigenvalues"))] | None
    ) = None
    """The eigenvalues, instead of the data. Only the shares of the variance are asked for."""
    explain: Probability | None = None
    """With `eigenvalues`, the share of the variance to keep, such as 0.9. The number of components
    that it takes is then asked for."""
    mean: Vector | None = None
    """The mean that goes with a given `covariance`. By default it is 0."""
    divisor: Literal["n-1", "n"] = "n-1"
    """What a sum of products is divided by, for n samples."""
    standardise: bool = False
    """Whether each centred feature is divided by its standard deviation."""
    components: Annotated[int, whole(0, MAX_FEATURES)] = 1
    """How many components are kept for the scores. With 0 there are no scores."""
    eigenvectors: Literal["all", "kept"] = "all"
    """Which eigenvectors are asked for."""
    scores_from: Literal["centred", "raw"] = "centred"
    """Whether the mean is subtracted from a point before it is projected."""
    project: points.Points | None = None
    """Further points whose scores are asked for."""
    reconstruct: bool = False
    """Whether each point is to be rebuilt from its scores."""

    @property
    def rows(self) -> Sequence[Sequence[Number]]:
        """One for each sample."""
        return self.samples or list(zip(*(self.features or {}).values(), strict=True))

    @property
    def size(self) -> int:
        return len(self.eigenvalues or self.covariance or self.rows[0])

    @property
    def vector_count(self) -> int:
        if self.eigenvalues:
            return 0
        return self.size if self.eigenvectors == "all" else self.components

    @property
    def source(self) -> KeyPath:
        """The key that has the givens."""
        return (next(key for key in _SOURCES if getattr(self, key)),)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(*(getattr(self, key) for key in _SOURCES), self.mean, self.project):
            return
        given = [key for key in _SOURCES if getattr(self, key)]
        if len(given) != 1:
            remedy = Message(
                "give exactly one of 'samples', 'features', 'covariance' and 'eigenvalues'"
            )
            yield Flaw(tuple(given[1:2]), remedy)
        elif self.eigenvalues:
            yield from self._eigenvalue_flaws(self.eigenvalues)
        elif self.explain is not None:
            yield Flaw(("explain",), Message("it needs given 'eigenvalues'; leave it out"))
        elif flaws := list(self._shape_flaws()):
            yield from flaws
        elif intact(self.components, self.standardise, self.scores_from, self.reconstruct):
            yield from self._setting_flaws()

    def _eigenvalue_flaws(self, eigenvalues: list[Number]) -> Iterator[Flaw]:
        if not any(eigenvalues):
            yield Flaw(
                ("eigenvalues",), Message("there is no variance to share out; change the numbers")
            )
        for key in ("mean", "standardise", "project", "reconstruct"):
            if getattr(self, key):
                yield Flaw(
                    (key,), Message("it needs the data or the covariance matrix; leave it out")
                )
        if self.components != 1:
            yield Flaw(
                ("components",), Message("each cumulative share is asked for anyway; leave it out")
            )

    def _shape_flaws(self) -> Iterator[Flaw]:
        if len({len(column) for column in (self.features or {}).values()}) > 1:
            yield Flaw(
                ("features",),
                Message("the lists differ in length; give one number for each sample"),
            )
            return
        if not 2 <= self.size <= MAX_FEATURES:
            yield Flaw(
                self.source,
                Message(
                    "the number of features is {count}; give 2 or 3, or else 'eigenvalues'",
                    count=self.size,
                ),
            )
        if not self.covariance and not 2 <= len(self.rows) <= points.MAX_SAMPLES:
            yield Flaw(self.source, Message("give 2 to {most} samples", most=points.MAX_SAMPLES))
        vectors = [each for key in ("samples", "project") for each in self._points_under(key)]
        for path, vector in (*vectors, *[(("mean",), self.mean or [])] * bool(self.mean)):
            if len(vector) != self.size:
                yield Flaw(
                    path,
                    Message(
                        "its length is {count}; give {other} numbers",
                        count=len(vector),
                        other=self.size,
                    ),
                )
        if matrix := self.covariance:
            if any(len(row) != self.size for row in matrix):
                yield Flaw(
                    ("covariance",), Message("give {count} numbers in each row", count=self.size)
                )
            elif matrix != [list(column) for column in zip(*matrix, strict=True)]:
                yield Flaw(("covariance",), Message("a covariance matrix is symmetric; make it so"))

    def _points_under(self, key: str) -> Iterator[tuple[KeyPath, list[Number]]]:
        return points.each_point(getattr(self, key), key)

    def _setting_flaws(self) -> Iterator[Flaw]:
        if self.components > self.size:
            yield Flaw(
                ("components",),
                Message("there are only {count} features; keep fewer", count=self.size),
            )
        if self.mean and not self.covariance:
            yield Flaw(("mean",), Message("it is found from the data; leave it out"))
        if self.standardise and (self.covariance or self.scores_from == "raw"):
            yield Flaw(
                ("standardise",), Message("it needs the data, and centred scores; leave it out")
            )
        if not self.components and (self.project or self.reconstruct):
            yield Flaw(
                ("components",), Message("scores need at least one component; write 1 or more")
            )
        if self.reconstruct and self.covariance and not self.project:
            yield Flaw(("reconstruct",), Message("there are no points to rebuild; add 'project'"))
