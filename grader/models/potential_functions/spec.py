"""The keys of the method of potential functions."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import Annotated, ClassVar, Literal

from grader.engine.numbers import ONE, Number
from grader.engine.precision import Precision
from grader.errors import Message
from grader.models.fields import Name, Positive, intact, listing, whole
from grader.models.parts.distances import MetricName
from grader.models.parts.labelled_points import LabelledPoints, class_names, each_x
from grader.models.parts.points import Points, each_point, repeated_names, size_flaws
from grader.models.parts.rounds import USUAL_LIMIT, Rounds
from grader.models.parts.two_classes import label_flaws, positive_label
from grader.models.spec import Flaw, Spec

MOST_SAMPLES = 50
MOST_TERMS = 32
HIGHEST_DEGREE = 4

_Degree = Annotated[int, whole(0, HIGHEST_DEGREE)]


def by_degree(terms: Iterable[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """In the order 1, x₁, x₂, x₁², x₁x₂, x₂², …"""
    return sorted(sorted(terms, reverse=True), key=sum)


class PotentialSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xztdrqc"},
        "alpha": "α",
        "potential": "K",
        "total": "g",
        "term": "φ",
        "hermite": "H",
    }

    samples: Annotated[LabelledPoints, listing(2, MOST_SAMPLES, Message("samples"))]
    """The samples of two classes, in training order."""
    positive: Name | None = None
    """The class whose potential is positive. By default it is one such as 1 or yes, or else the
    first sample's."""
    potential: Literal["exponential", "rational", "hermite"] = "exponential"
    """The potential function. It is exp(−α·d), 1/(1 + α·d), or a series of Hermite polynomials."""
    alpha: Positive = ONE
    """The factor α of the distance."""
    distance: MetricName = "squared"
    """How the distance d is measured."""
    degree: Annotated[int, whole(1, HIGHEST_DEGREE)] = 2
    """The highest degree of a Hermite polynomial in each input. Two inputs then give 4 terms at
    degree 1, and 9 at degree 2."""
    terms: Annotated[list[list[_Degree]], listing(1, MOST_TERMS, Message("terms"))] | None = None
    """The terms of the series, in place of `degree`. Each has a degree for each input, as in
    `[[0, 0], [1, 0], [0, 1]]`."""
    zero_is_wrong: bool = True
    """Whether a sample whose total potential is exactly 0 brings a correction. The very first one
    always does."""
    training: bool = True
    """Whether the charges are learned. If not, each sample has the charge 1 or −1 of its class."""
    epochs: Rounds | None = None
    """How many epochs to run. By default training goes on until every sample is right."""
    max_epochs: Rounds = USUAL_LIMIT
    """The limit of the epochs."""
    classify: Points | None = None
    """The points to classify with the final potential."""

    @property
    def is_a_series(self) -> bool:
        return self.potential == "hermite"

    @property
    def default_precision(self) -> Precision:
        """The exponential of a distance is often below 0.001."""
        return Precision(3, significant=self.potential == "exponential")

    @property
    def size(self) -> int:
        return len(self.samples[0].x)

    @cached_property
    def names(self) -> list[str]:
        """The positive class, and then the other."""
        names = class_names(self.samples)
        first = positive_label(names, self.positive) or names[0]
        return sorted(names, key=lambda name: name != first)

    @property
    def signs(self) -> list[Number]:
        return [ONE if sample.target == self.names[0] else -ONE for sample in self.samples]

    @cached_property
    def series(self) -> list[tuple[int, ...]]:
        """For each term, its degree in each input."""
        if self.terms:
            return list(map(tuple, self.terms))
        return by_degree(product(range(self.degree + 1), repeat=self.size))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("epochs", "max_epochs")
        yield from self.either("degree", "terms")
        if not intact(self.samples, self.positive, self.potential, self.terms, self.degree):
            return
        xs = each_x(self.samples, "samples")
        yield from size_flaws([*xs, *each_point(self.classify, "classify")])
        labels = [sample.target for sample in self.samples]
        yield from label_flaws(labels, self.positive or labels[0], ("samples",))
        yield from repeated_names((("samples",), name) for name in self.names)
        for key in ("alpha", "distance") if self.is_a_series else ("degree", "terms"):
            if getattr(self, key) != type(self).model_fields[key].default:
                yield Flaw(
                    (key,),
                    Message(
                        "the {potential} potential has no use for it; remove it",
                        potential=self.potential,
                    ),
                )
        if self.is_a_series:
            yield from self._series_flaws()
        if self.training is False and (self.is_a_series or not self.classify):
            yield Flaw(
                ("training",), Message("false takes 'classify', and a potential other than hermite")
            )

    def _series_flaws(self) -> Iterator[Flaw]:
        if not self.terms and (self.degree + 1) ** self.size > MOST_TERMS:
            yield Flaw(
                ("degree",),
                Message("the limit is {most} terms; lower it, or list 'terms'", most=MOST_TERMS),
            )
        for index, term in enumerate(self.terms or ()):
            if len(term) != self.size:
                yield Flaw(
                    ("terms", index),
                    Message("give {count} degrees, one for each input", count=self.size),
                )
            elif sum(term) > 2 * HIGHEST_DEGREE:
                yield Flaw(
                    ("terms", index),
                    Message("keep their sum within {most}", most=2 * HIGHEST_DEGREE),
                )
            elif self.terms and term in self.terms[:index]:
                yield Flaw(("terms", index), Message("this term is listed twice; remove one"))
