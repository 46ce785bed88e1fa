"""The keys of the Gaussian Bayes classifier."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, ValidatorFunctionWrapHandler

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.errors import Message, not_known
from grader.models.fields import OrWords, Point, Positive, Salvaged, intact, listing
from grader.models.parts.boundaries import MAX_CLASSES_WITH_BOUNDARIES
from grader.models.parts.deciding.spec import DecidingSpec, ListedClass, ListedClassesSpec
from grader.models.parts.points import MAX_CLASSES, Points, each_point, size_flaws
from grader.models.spec import Flaw

# Determinants are expanded by minors, as on paper.
MAX_DIMENSIONS = 6
_SHARINGS = ("shared", "per_class", "identity")

Square = Annotated[
    list[Annotated[Point, Salvaged]],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


def _or_sharing(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    if value in _SHARINGS:
        return value
    if isinstance(value, str) and value[:1].isalpha():
        raise ValueError(not_known(value, _SHARINGS))
    return handler(value)


class GaussianClass(ListedClass):
    samples: Points | None = None
    """The points from which its mean and covariance are estimated."""
    mean: Point | None = None
    """Its mean, instead of `samples`."""
    covariance: Square | None = None
    """Its covariance matrix, with a `mean`."""
    variance: Positive | None = None
    """On one axis, its variance instead of `covariance`."""

    @property
    def matrix(self) -> list[list[Number]] | None:
        """The covariance, however it was given."""
        return self.covariance if self.variance is None else [[self.variance]]


class GaussianSpec(ListedClassesSpec):
    """`covariance` holds one of the words in _SHARINGS, or the matrix that all classes share."""

    usual_letters: ClassVar[Mapping[str, str]] = {
        **DecidingSpec.usual_letters,
        **{letter: letter for letter in "mdwq"},
        "covariance": "C",
        "inverse": "A",
        "sigma": "σ",
        "mahalanobis": "J",
        "threshold": "θ",
    }

    classes: Annotated[
        list[Annotated[GaussianClass, Salvaged]], listing(2, MAX_CLASSES, Message("classes"))
    ]
    """The classes, in up to 6 dimensions. Each has a `name`, and `samples` or a `mean`."""
    covariance: Annotated[Square, OrWords(_or_sharing, words=_SHARINGS)] | None = None
    """Which covariance the classes use, or the shared matrix itself. It is `per_class` by default
    where the given ones differ, and otherwise `shared`."""
    divisor: Literal["n", "n-1"] = "n"
    """The divisor of an estimated covariance."""
    discriminant: Literal["expanded", "distance"] | None = None
    """How a point is classified. `expanded` uses the coefficients, and `distance` uses q. The
    default is `distance` for `per_class`, and otherwise `expanded`."""
    boundary: bool | None = None
    """Whether to find the boundaries. By default they are found for two classes. The limit is 6
    classes."""
    error_rate: bool = True
    """Whether to find the probability of error, where there is a formula for it."""
    classify: Points | None = None
    """The points to classify."""

    @property
    def default_precision(self) -> Precision:
        """Only risks bring densities, which decimals would not do justice to."""
        return super().default_precision if self.loss else Precision(3)

    @property
    def size(self) -> int:
        first = self.classes[0]
        return len(first.samples[0] if first.samples else first.mean or ())

    @property
    def sharing(self) -> str:
        stated: Any = self.covariance
        if stated is not None:
            return stated if isinstance(stated, str) else "shared"
        return "shared" if self._are_alike else "per_class"

    @property
    def common_matrix(self) -> list[list[Number]] | None:
        """The shared covariance, where it is given and need not be worked out."""
        if isinstance(self.covariance, list):
            return self.covariance
        return self.classes[0].matrix if self.sharing == "shared" and self._are_alike else None

    @property
    def _are_alike(self) -> bool:
        return all(each.matrix == self.classes[0].matrix for each in self.classes)

    @property
    def has_own_matrices(self) -> bool:
        return self.sharing != "identity" and self.common_matrix is None

    @property
    def uses_distances(self) -> bool:
        """Whether a point is classified through its Mahalanobis distances."""
        usual = "distance" if self.sharing == "per_class" else "expanded"
        return self.loss is not None or (self.discriminant or usual) == "distance"

    @property
    def has_boundary(self) -> bool:
        return self.has_ratio_form if self.boundary is None else self.boundary

    @property
    def is_expanded(self) -> bool:
        """Whether the discriminants' coefficients are worked out."""
        return self.has_boundary or not (self.classify and self.uses_distances)

    @property
    def has_error_rate(self) -> bool:
        is_a_line = len(self.classes) == 2 and self.sharing != "per_class"
        return self.error_rate and is_a_line and len(set(self.priors)) == 1

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.classes, self.covariance, self.divisor):
            return
        yield from self.name_and_prior_flaws()
        shapes = [
            *(flaw for k in range(len(self.classes)) for flaw in self._class_flaws(k)),
            *size_flaws(self._vectors(), MAX_DIMENSIONS),
            *self.loss_flaws(len(self.classes)),
        ]
        yield from shapes or self._matrix_flaws()
        if self.boundary is True and not shapes and intact(self.loss, self.loss_rows):
            if self.loss and not self.has_ratio_form:
                remedy = Message(
                    "with losses it takes two decisions, each dearer when wrong; remove it"
                )
                yield Flaw(("boundary",), remedy)
            elif len(self.classes) > MAX_CLASSES_WITH_BOUNDARIES:
                remedy = Message(
                    "the limit is {most} classes; remove it", most=MAX_CLASSES_WITH_BOUNDARIES
                )
                yield Flaw(("boundary",), remedy)

    def _class_flaws(self, k: int) -> Iterator[Flaw]:
        own, path = self.classes[k], ("classes", k)
        is_common = self.sharing == "identity" or isinstance(self.covariance, list)
        if (own.samples is None) == (own.mean is None):
            yield Flaw(path, Message("give either its samples, or its mean"))
        elif own.covariance is not None and own.variance is not None:
            yield Flaw(
                path, Message("it has both a covariance and a variance; keep one of the two")
            )
        elif own.matrix is not None and (own.samples or is_common):
            source = (
                Message("its samples")
                if own.samples
                else Message("the key 'covariance' at the top")
            )
            yield Flaw(
                path, Message("its covariance comes from {source}; remove its own", source=source)
            )
        elif own.matrix is None and not own.samples and not is_common:
            yield Flaw(
                path, Message("it has a mean but no covariance; add one, or covariance: identity")
            )
        elif own.samples and len(own.samples) < 2 and not is_common:
            yield Flaw(
                (*path, "samples"), Message("a covariance takes at least two samples; add more")
            )

    def _matrices(self) -> Iterator[tuple[KeyPath, list[list[Number]]]]:
        if isinstance(self.covariance, list):
            yield ("covariance",), self.covariance
        for k, each in enumerate(self.classes):
            if each.matrix is not None:
                key = "covariance" if each.variance is None else "variance"
                yield ("classes", k, key), each.matrix

    def _vectors(self) -> Iterator[tuple[KeyPath, list[Number]]]:
        for k, each in enumerate(self.classes):
            yield from each_point(each.samples, "classes", k, "samples")
            if each.mean:
                yield ("classes", k, "mean"), each.mean
        yield from each_point(self.classify, "classify")

    def _matrix_flaws(self) -> Iterator[Flaw]:
        size = self.size
        for path, matrix in self._matrices():
            if [len(row) for row in matrix] != [size] * size:
                yield Flaw(
                    path,
                    Message(
                        "give a covariance matrix of {size} rows and {size} columns", size=size
                    ),
                )
            elif matrix != [list(column) for column in zip(*matrix, strict=True)]:
                yield Flaw(path, Message("a covariance matrix is symmetric; make it so"))
