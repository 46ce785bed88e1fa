"""The keys of an exercise on Fisher's linear discriminant."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.errors import Message
from grader.models.fields import Name, Salvaged, Section, Vector, intact, requiring
from grader.models.parts import points
from grader.models.spec import Flaw, Spec

MAX_INPUTS = 4


class FisherClass(Section):
    name: Name | None = None
    """The name of the class. By default the classes are 1 and 2."""
    samples: points.Points | None = None
    """Its samples."""
    mean: Vector | None = None
    """Its mean, instead of the samples."""
    scatter: points.Points | None = None
    """Its scatter or covariance matrix, which goes with a given `mean`."""


class FisherSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xtmwuy"},
        **{"scatter": "S", "inverse": "A", "projected_mean": "μ", "threshold": "θ"},
        "criterion": "J",
    }

    classes: Annotated[
        list[Annotated[FisherClass, Salvaged]],
        requiring(lambda classes: len(classes) == 2, Message("give exactly two classes")),
    ]
    """The two classes. Each has its `samples`, or its `mean` and its `scatter`."""
    within: points.Points | None = None
    """The within-class scatter matrix, if it is given. Each class then needs only its `mean`."""
    divisor: Literal["none", "n", "n-1"] = "none"
    """What the scatter of a class with n samples is divided by."""
    between: bool = False
    """Whether the between-class scatter matrix is asked for."""
    unit_length: bool = False
    """Whether the direction is also scaled to length 1, and the points are projected onto that."""
    criterion: bool = False
    """Whether the value of Fisher's criterion J is asked for."""
    projections: bool = True
    """Whether the projection of each sample is asked for."""
    threshold: Literal["midpoint", "weighted"] | None = None
    """Where the threshold lies between the projected means. `weighted` weighs them by the sizes of
    the classes. By default it is the midpoint, and is asked for only with `classify`."""
    classify: points.Points | None = None
    """Points to classify."""

    @property
    def default_precision(self) -> Precision:
        """The entries of an inverse are often small."""
        return Precision(3, significant=True)

    @property
    def names(self) -> list[str]:
        return [own.name or str(k) for k, own in enumerate(self.classes, 1)]

    @property
    def size(self) -> int:
        first = self.classes[0]
        return len(first.samples[0] if first.samples else first.mean or ())

    @property
    def projected_samples(self) -> list[list[Number]]:
        return [x for own in self.classes for x in own.samples or ()] * self.projections

    @property
    def has_threshold(self) -> bool:
        return bool(self.threshold or self.classify)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.classes, self.within, self.classify, self.divisor, self.threshold):
            return
        yield from points.repeated_names(
            (("classes", k, "name"), name) for k, name in enumerate(self.names)
        )
        if flaws := [*self._class_flaws()] or [*points.size_flaws(self._vectors(), MAX_INPUTS)]:
            yield from flaws
            return
        if self.size < 2:
            yield Flaw(
                ("classes",), Message("on one axis there is no direction to find; give two inputs")
            )
        for path, matrix in self._matrices():
            if len(matrix) != self.size:
                yield Flaw(
                    path,
                    Message("give a matrix of {count} rows and {count} columns", count=self.size),
                )
            elif matrix != [list(column) for column in zip(*matrix, strict=True)]:
                yield Flaw(path, Message("a scatter matrix is symmetric; make it so"))

    def _class_flaws(self) -> Iterator[Flaw]:
        for k, own in enumerate(self.classes):
            path = ("classes", k)
            if bool(own.samples) == bool(own.mean):
                yield Flaw(path, Message("give either its 'samples' or its 'mean'"))
            elif bool(own.samples) + bool(own.scatter) + bool(self.within and own.mean) != 1:
                yield Flaw(
                    path,
                    Message("give its 'samples' alone, or a 'mean' with 'scatter' or 'within'"),
                )
            elif own.samples and len(own.samples) < 2 and self.divisor == "n-1" and not self.within:
                yield Flaw(path, Message("one sample cannot be divided by n-1; give at least two"))
            elif self.threshold == "weighted" and not own.samples:
                yield Flaw(
                    ("threshold",), Message("it needs the samples of each class; write midpoint")
                )

    def _matrices(self) -> Iterator[tuple[KeyPath, list[list[Number]]]]:
        given = [(("classes", k, "scatter"), own.scatter) for k, own in enumerate(self.classes)]
        for path, matrix in (*given, (("within",), self.within)):
            if matrix:
                yield path, matrix

    def _vectors(self) -> Iterator[tuple[KeyPath, list[Number]]]:
        for k, own in enumerate(self.classes):
            yield from points.each_point(own.samples, "classes", k, "samples")
            if own.mean:
                yield ("classes", k, "mean"), own.mean
        for path, matrix in self._matrices():
            yield from points.each_point(matrix, *path)
        yield from points.each_point(self.classify, "classify")
