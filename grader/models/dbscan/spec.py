"""The keys of an exercise on DBSCAN."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.engine.expressions import SQRT, Call, Expr, Given
from grader.errors import Message
from grader.models.fields import Positive, whole
from grader.models.parts.named_points import MOST_POINTS, NamedPointsSpec
from grader.models.spec import Flaw


class DbscanSpec(NamedPointsSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xzdn"},
        "eps": "ε",
    }

    eps: Positive | None = None
    """The radius ε of a neighbourhood."""
    eps_squared: Positive | None = None
    """The square of the radius, instead of `eps`. Write 10 for ε = √10."""
    min_points: Annotated[int, whole(1, MOST_POINTS)]
    """How many points a core point has in its neighbourhood, at the least."""
    counts_itself: bool = True
    """Whether a point counts as its own neighbour."""
    boundary: Literal["inside", "outside"] = "inside"
    """Where a point at the distance of exactly ε lies."""
    shared_border: Literal["any", "first"] = "any"
    """Which cluster gets a border point that several reach. With `any` each is right. `first` is
    the one whose first core point is listed first."""

    @property
    def radius(self) -> Expr:
        return Given(self.eps) if self.eps else Call(SQRT, Given(self.eps_squared or 0))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("eps", "eps_squared")
        if self.eps is None and self.eps_squared is None:
            yield Flaw((), Message("the radius is missing; give 'eps'"))
