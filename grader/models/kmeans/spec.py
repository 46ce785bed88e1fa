"""The keys of k-means."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import AfterValidator

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.errors import Message, quoted, suggestion
from grader.models.fields import Name, Point, Salvaged, intact, listing, requiring, sound, whole
from grader.models.parts import clustering, points
from grader.models.parts.alternatives import by_shape, is_a_mapping
from grader.models.parts.neuron.spec import OrStudent
from grader.models.spec import Flaw


def _is_a_name(text: object) -> bool:
    return isinstance(text, str) and text[:1].isalpha()


_PointName = Annotated[
    Name, requiring(_is_a_name, Message("begin a point's name with a letter, as in P1"))
]
_NamedPoints = Annotated[
    dict[_PointName, Annotated[Point, Salvaged]], listing(1, points.MAX_SAMPLES, Message("points"))
]
_COUNT = listing(2, points.MAX_CLASSES, Message("centres"))
_Centres = Annotated[points.Points, _COUNT]
# Variants change what stands in lists. They would take these names for coordinates.
_CentreNames = Annotated[list[Name], _COUNT, AfterValidator(tuple)]


def _lists_names(value: object, _: object) -> bool:
    return isinstance(value, list) and all(map(_is_a_name, value))


class KMeansSpec(clustering.ClusteringSpec):
    """`centres` may also hold the word "student"."""

    samples: Annotated[
        points.Points | _NamedPoints, by_shape(points.Points, _NamedPoints, is_a_mapping)
    ]
    """The points to cluster. On one axis a point is just a number. They may have names, as in
    `{A1: [2, 10], A2: [2, 5]}`."""
    centres: Annotated[
        _Centres | tuple[str, ...], by_shape(_Centres, _CentreNames, _lists_names), OrStudent
    ]
    """The initial centres, from 2 to 50. They are points, or the names of samples. With `student`,
    each student chooses their own."""
    k: Annotated[int, whole(2, points.MAX_CLASSES)] | None = None
    """How many clusters there are. It is needed only with `centres: student`."""
    names: list[Name] | None = None
    """The names of the clusters. By default they are 1, 2, …"""

    @property
    def is_students_choice(self) -> bool:
        return isinstance(self.centres, str)

    @property
    def named_samples(self) -> Mapping[str, list[Number]]:
        return self.samples if isinstance(self.samples, dict) else {}

    @property
    def located_samples(self) -> Sequence[tuple[KeyPath, list[Number]]]:
        """Each with its path in the spec."""
        listed = self.samples.items() if isinstance(self.samples, dict) else enumerate(self.samples)
        return [(("samples", key), point) for key, point in listed]

    @property
    def first_centres(self) -> list[list[Number]]:
        """Where students choose, the first few different samples serve for the solution."""
        if self.is_students_choice:
            distinct = dict.fromkeys(tuple(point) for _, point in self.located_samples)
            return [list(point) for point in distinct][: self.k]
        if isinstance(self.centres, tuple):
            return [self.named_samples[name] for name in self.centres]
        return self.centres

    @property
    def clusters(self) -> int:
        return self.k or len(self.centres)

    @property
    def labels(self) -> list[str]:
        return self.names or [str(j) for j in range(1, self.clusters + 1)]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        samples = self.located_samples if sound(self.samples) else []
        centres = self.centres if isinstance(self.centres, list) else None
        yield from points.size_flaws([*samples, *points.each_point(centres, "centres")])
        yield from points.repeated_names((("samples", name), name) for name in self.named_samples)
        if not sound(self.centres, self.k):
            return
        if self.is_students_choice and self.k is None:
            yield Flaw(("centres",), Message("say how many clusters there are, as in k: 2"))
            return
        if intact(self.samples):
            yield from self._centre_flaws()
        if self.names is not None and sound(self.names):
            yield from points.repeated_names(
                (("names", j), name) for j, name in enumerate(self.names)
            )
            if len(self.names) != self.clusters:
                yield Flaw(
                    ("names",),
                    Message("give {clusters} names, one for each centre", clusters=self.clusters),
                )

    def _centre_flaws(self) -> Iterator[Flaw]:
        if self.is_students_choice:
            if len(self.first_centres) < self.clusters:
                yield Flaw(
                    ("k",), Message("there are not so many different samples; write a smaller one")
                )
        elif len(self.centres) != self.clusters:
            yield Flaw(
                ("k",),
                Message(
                    "there are {count} centres; write that, or remove k", count=len(self.centres)
                ),
            )
        for j, name in enumerate(self.centres if isinstance(self.centres, tuple) else ()):
            if name not in self.named_samples:
                remedy = Message(
                    "write its coordinates, or name the samples as in {A: [1, 2], B: [3, 4]}"
                )
                if self.named_samples:
                    remedy = suggestion(name, self.named_samples)
                yield Flaw(
                    ("centres", j),
                    Message(
                        "no sample is called {name}; {remedy}", name=quoted(name), remedy=remedy
                    ),
                )
