"""The keys of a perceptron with several classes."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from grader.engine.decisions import NONE
from grader.engine.numbers import ONE
from grader.errors import quoted, suggestion
from grader.models.fields import Name, Positive, Salvaged, Section, Vector, intact, listing
from grader.models.parts import points
from grader.models.parts.neuron.spec import Limit
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw, Spec


class Sample(Section):
    x: Vector
    target: Name


class MulticlassSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {**{a: a for a in "xwbdt"}, "learning_rate": "η"}

    samples: Annotated[list[Annotated[Sample, Salvaged]], listing(1, points.MAX_SAMPLES, "samples")]
    """The training samples, in order. Each is `{x: [...], target: class}`."""
    weights: Annotated[points.Points, listing(2, points.MAX_CLASSES, "rows, one for each class")]
    """The initial weights, with a row for each class."""
    bias: Vector | None = None
    """The initial biases, one for each class. By default there are none."""
    classes: list[Name] | None = None
    """The names of the classes. By default they are 1, 2, …"""
    punish: Literal["rivals", "winner"] = "rivals"
    """Which rivals are punished. `rivals` means all that are not below the true class. `winner`
    means only the greatest of them, and in a tie any one."""
    learning_rate: Positive = ONE
    """The learning rate η."""
    stop: Limit = Field(default_factory=Limit)
    """When training stops. It always stops after an epoch without a change."""
    epochs: Rounds | None = None
    """Exactly this many epochs, instead of `stop`. There are then no stop decisions."""

    @property
    def names(self) -> list[str]:
        return self.classes or [str(k) for k in range(1, len(self.weights) + 1)]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("stop", "epochs")
        if not intact(self.samples, self.weights, self.classes, self.bias):
            return
        inputs = [(("samples", t, "x"), sample.x) for t, sample in enumerate(self.samples)]
        yield from points.size_flaws([*inputs, *points.each_point(self.weights, "weights")])
        yield from points.repeated_names((("classes", k), n) for k, n in enumerate(self.names))
        for k, name in enumerate(self.names):
            if name.casefold() == NONE or {",", ";"} & set(name):
                yield Flaw(("classes", k), f"{quoted(name)} would be misread in a list; rename it")
        for key, listed in (("classes", self.classes), ("bias", self.bias)):
            if listed is not None and len(listed) != len(self.weights):
                yield Flaw((key,), f"give {len(self.weights)}, one for each row of weights")
        for t, sample in enumerate(self.samples):
            if sample.target not in self.names:
                remedy = suggestion(sample.target, self.names)
                yield Flaw(
                    ("samples", t, "target"), f"{quoted(sample.target)} is no class; {remedy}"
                )
