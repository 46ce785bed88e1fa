"""The keys of k nearest neighbours."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.models.fields import Name, Point, Salvaged, Section, intact, listing, read_number, whole
from grader.models.parts.distances import MetricName
from grader.models.parts.points import MAX_SAMPLES, Points, each_point, repeated_names, size_flaws
from grader.models.spec import Flaw, Spec


class Sample(Section):
    x: Point
    target: Name


class KnnSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xydtz"}

    samples: Annotated[list[Annotated[Sample, Salvaged]], listing(2, MAX_SAMPLES, "samples")]
    """The known samples. Each is `{x: [...], target: ...}`, with a class or a number as the
    target."""
    classify: Points
    """The cases to decide."""
    k: Annotated[int, whole(1, MAX_SAMPLES)]
    """How many neighbours to take."""
    task: Literal["classification", "regression"] = "classification"
    """Whether the answer is the commonest class, or the mean of the targets."""
    distance: MetricName = "euclidean"
    """How distances are measured."""
    ties: Literal["any", "first", "last", "all"] = "any"
    """Which of the samples that tie for the last place are taken. With `any` each choice is right,
    and at most 1,000 sets may be valid."""
    vote_ties: Literal["any", "nearest"] = "any"
    """Which class wins a tied vote. It is `any` of the tied classes, or that of the `nearest`
    sample among them."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(sample.target for sample in self.samples))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.samples, self.k):
            return
        inputs = [(("samples", t, "x"), sample.x) for t, sample in enumerate(self.samples)]
        yield from size_flaws([*inputs, *each_point(self.classify, "classify")])
        if self.k > len(self.samples):
            yield Flaw(("k",), f"there are only {len(self.samples)} samples; write a smaller one")
        if self.task != "regression":
            yield from repeated_names((("samples",), name) for name in self.names)
            return
        for t, sample in enumerate(self.samples):
            try:
                read_number(sample.target)
            except ValueError as error:
                yield Flaw(("samples", t, "target"), str(error))
