"""The keys of the minimum-distance classifier."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from grader.engine.numbers import Number
from grader.errors import Message
from grader.models.fields import Name, Salvaged, Section, intact, listing
from grader.models.parts.boundaries import MAX_CLASSES_WITH_BOUNDARIES
from grader.models.parts.clustering import ClusteringSpec
from grader.models.parts.points import MAX_CLASSES, Points, each_point, repeated_names, size_flaws
from grader.models.spec import Flaw


class PrototypeClass(Section):
    name: Name
    prototypes: Points | None = None
    """Its prototypes, if they are given."""
    samples: Points | None = None
    """Its samples, instead of `prototypes`. Their mean is its prototype."""
    centres: Points | None = None
    """With `samples`: the initial centres, from which k-means makes its prototypes."""


class Prototype(NamedTuple):
    owner: int
    start: list[Number] | None  # the point as given, or the first centre; None for a mean


class MinimumDistanceSpec(ClusteringSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {**ClusteringSpec.usual_letters, "w": "w"}

    classes: Annotated[
        list[Annotated[PrototypeClass, Salvaged]], listing(2, MAX_CLASSES, Message("classes"))
    ]
    """The classes. Each has a `name`, and `prototypes` or `samples`."""
    rule: Literal["distance", "discriminant"] | None = None
    """What is compared. The default is `distance` with `classify`, and `discriminant` without
    it."""
    boundary: bool | None = None
    """Whether to find the boundaries. By default they are found for two classes. It takes one
    prototype for each class, at most 6 classes, and a distance other than `manhattan`."""
    classify: Points | None = None
    """The points to classify."""

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.classes]

    @property
    def size(self) -> int:
        first = self.classes[0]
        return len((first.prototypes or first.samples or [[]])[0])

    @property
    def prototypes(self) -> list[Prototype]:
        return [
            Prototype(k, start)
            for k, own in enumerate(self.classes)
            for start in own.prototypes or own.centres or (None,)
        ]

    @property
    def is_clustered(self) -> bool:
        return any(each.centres for each in self.classes)

    @property
    def uses_discriminants(self) -> bool:
        usual = "distance" if self.classify or self.distance == "manhattan" else "discriminant"
        return (self.rule or usual) == "discriminant"

    @property
    def has_boundary(self) -> bool:
        usual = len(self.classes) == 2 and self._has_straight_boundaries
        return usual if self.boundary is None else self.boundary

    @property
    def _has_straight_boundaries(self) -> bool:
        return self.distance != "manhattan" and len(self.prototypes) == len(self.classes)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.classes):
            return
        yield from repeated_names((("classes", k, "name"), n) for k, n in enumerate(self.names))
        lists = [
            (k, key)
            for k in range(len(self.classes))
            for key in ("prototypes", "samples", "centres")
        ]
        points = [
            p
            for k, key in lists
            for p in each_point(getattr(self.classes[k], key), "classes", k, key)
        ]
        yield from size_flaws([*points, *each_point(self.classify, "classify")])
        for k, own in enumerate(self.classes):
            if (own.prototypes is None) == (own.samples is None):
                yield Flaw(("classes", k), Message("give either its prototypes, or its samples"))
            elif self.is_clustered and not (own.samples and own.centres):
                yield Flaw(
                    ("classes", k), Message("for k-means, give every class samples and centres")
                )
        if self.rule == "discriminant" and self.distance == "manhattan":
            yield Flaw(
                ("rule",), Message("discriminants stand for the Euclidean distance; write distance")
            )
        if self.distance == "manhattan" and self.classify is None:
            yield Flaw(
                ("distance",), Message("with manhattan there is nothing to find; add classify")
            )
        if self.boundary is True and not (
            self._has_straight_boundaries and len(self.classes) <= MAX_CLASSES_WITH_BOUNDARIES
        ):
            yield Flaw(
                ("boundary",),
                Message(
                    "it takes one prototype for each class, the Euclidean distance, and at most "
                    "{most} classes; remove it",
                    most=MAX_CLASSES_WITH_BOUNDARIES,
                ),
            )
