"""The keys of a Kohonen map."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from grader.engine.expressions import Value
from grader.engine.numbers import HALF, ONE
from grader.engine.ranking import Ties
from grader.errors import Message
from grader.models.fields import Positive, intact, listing, requiring, whole
from grader.models.parts.distances import (
    MetricName,
)
from grader.models.parts.points import (
    MAX_INPUTS,
    Points,
    each_point,
    size_flaws,
)
from grader.models.parts.rounds import MAX_ROUNDS, Rounds
from grader.models.spec import Flaw, Spec

_Part = Annotated[
    Positive, requiring(lambda value: value <= 1, Message("write a number above 0, up to 1"))
]
_Count = Annotated[int, whole(0, MAX_INPUTS)]
_ONE_OR_A_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class KohonenSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{a: a for a in "xwdthr"},
        "learning_rate": "η",
        "sigma": "σ",
    }

    samples: Points
    """The inputs, in training order."""
    weights: Annotated[Points, listing(2, MAX_INPUTS, Message("rows, one for each unit"))]
    """The initial weights, with a row for each unit."""
    learning_rate: _Part = HALF
    """The learning rate η of the first epoch."""
    decay: _Part = ONE
    """What the learning rate is multiplied by after each epoch."""
    epochs: Rounds = 1
    """How many epochs to run."""
    winner: Literal["distance", "dot_product"] = "distance"
    """Which unit wins. It has the least `distance`, or the greatest `dot_product`. Vectors are not
    normalised."""
    distance: MetricName = "squared"
    """How distances are measured."""
    neighbourhood: Literal["step", "gaussian"] = "step"
    """Which other units learn. With `step` they are those within the `radius`. With `gaussian` all
    do, by the factor h = exp(−r²/(2σ²)), where r is the distance to the winner on the map."""
    sigma: Annotated[list[Positive], _ONE_OR_A_LIST, listing(1, MAX_ROUNDS, Message("widths"))] = (
        Field(default_factory=lambda: [ONE])
    )
    """The width σ of a Gaussian neighbourhood. Give one number, or one for each epoch."""
    radius: Annotated[
        list[_Count],
        _ONE_OR_A_LIST,
        listing(1, MAX_ROUNDS, Message("radii")),
    ] = Field(default_factory=lambda: [0])
    """How far from the winner a unit still learns. Give one number, or one for each epoch. The last
    one holds for the remaining epochs."""
    neighbour_factor: _Part = ONE
    """The factor h by which a neighbour learns less than the winner."""
    topology: Literal["line", "ring", "grid"] = "line"
    """How the units are laid out. In a `grid`, a diagonal step counts as one, but in a Gaussian
    neighbourhood as √2."""
    columns: Annotated[int, whole(1, MAX_INPUTS)] | None = None
    """How many columns the grid has."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(str(unit + 1) for unit in range(len(self.weights)))

    @property
    def is_gaussian(self) -> bool:
        return self.neighbourhood == "gaussian"

    @property
    def has_neighbours(self) -> bool:
        return self.is_gaussian or any(self.radius)

    def neighbourhoods(self, radius: int) -> dict[str, Value]:
        """The units that learn, for each winner."""
        units = list(enumerate(self.labels))
        return {
            winner: tuple(unit for j, unit in units if self.steps_between(i, j) <= radius)
            for i, winner in units
        }

    def steps_between(self, first: int, second: int) -> int:
        """On the map. In a grid, a diagonal step counts as one."""
        return max(self.offsets(first, second))

    def offsets(self, first: int, second: int) -> list[int]:
        """How far apart two units are along each axis of the map."""
        if self.columns:
            here, there = divmod(first, self.columns), divmod(second, self.columns)
            return [abs(here[0] - there[0]), abs(here[1] - there[1])]
        gap = abs(first - second)
        return [min(gap, len(self.weights) - gap) if self.topology == "ring" else gap]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        points = [*each_point(self.samples, "samples"), *each_point(self.weights, "weights")]
        yield from size_flaws(points)
        if self.winner == "dot_product" and "distance" in self.model_fields_set:
            yield Flaw(
                ("distance",), Message("the winner is found by dot_product; remove one of the two")
            )
        for key in ("radius", "neighbour_factor") if self.is_gaussian else ():
            yield from self.either("neighbourhood", key)
        if self.neighbourhood == "step" and self.sigma != [ONE]:
            yield Flaw(("sigma",), Message("it is a Gaussian's width; add neighbourhood: gaussian"))
        if not intact(self.weights, self.columns, self.topology):
            return
        if (self.topology == "grid") != (self.columns is not None):
            yield Flaw(
                ("columns",),
                Message("topology: grid and columns go together; give both, or neither"),
            )
        elif self.columns and len(self.weights) % self.columns:
            yield Flaw(
                ("columns",),
                Message("{count} units do not fill such rows; change it", count=len(self.weights)),
            )
