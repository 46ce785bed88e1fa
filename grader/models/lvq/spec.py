"""The keys of learning vector quantisation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from grader.engine.numbers import ONE
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion
from grader.models.fields import Name, Positive, intact, listing, requiring
from grader.models.formulas import FormulaSpec, Key
from grader.models.parts.distances import MetricName
from grader.models.parts.points import MAX_CLASSES, Points, each_point, size_flaws
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw

_Part = Annotated[
    Positive, requiring(lambda value: value <= 1, Message("write a number above 0, up to 1"))
]


class LvqSpec(FormulaSpec):
    samples: Points
    """The inputs, in training order."""
    targets: list[Name]
    """The class of each sample, as in `[A, B, A]`."""
    weights: Annotated[Points, listing(2, MAX_CLASSES, Message("rows, one for each prototype"))]
    """The initial prototypes, with a row for each."""
    classes: list[Name]
    """The class of each prototype. Several may have the same class."""
    learning_rate: _Part
    """The learning rate η at the start."""
    decay: _Part = ONE
    """What the learning rate is multiplied by. With 1 the rate is constant."""
    decay_after: Literal["epoch", "sample"] = "epoch"
    """When the learning rate is multiplied by `decay`."""
    epochs: Rounds = 1
    """How many epochs to run."""
    distance: MetricName = "euclidean"
    """How distances are measured."""
    ties: Ties = "any"
    """Which of equally near prototypes wins. With `any` each one is right, and the marking follows
    it."""
    classify: Points | None = None
    """The points to classify by the final prototypes."""

    @property
    def codes(self) -> Mapping[str, int]:
        """The number that stands for each class in the formulas. Whole numbers stay as they are."""
        names = dict.fromkeys(self.classes)
        are_numbers = all(re.fullmatch(r"0|-?[1-9][0-9]{0,5}", name) for name in names)
        return {name: int(name) if are_numbers else k for k, name in enumerate(names, 1)}

    def givens(self) -> Mapping[str, Any]:
        keys = {"X": "samples", "W": "weights", "eta": "learning_rate", "z": "classify"}
        keys |= {"gamma": "decay"} if self.decay != 1 else {}
        codes, labels = self.codes, {"y": self.targets, "c": self.classes}
        numbered = {name: [codes[label] for label in own] for name, own in labels.items()}
        return {name: Key(key) for name, key in keys.items()} | numbered

    def choices(self) -> Mapping[str, bool]:
        return {"has_decay": self.decay != 1, "has_points": bool(self.classify)}

    def position_labels(self) -> Mapping[str, Sequence[str]]:
        return {"C": self.classes} if self.classify else {}

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        points = [*each_point(self.samples, "samples"), *each_point(self.weights, "weights")]
        yield from size_flaws([*points, *each_point(self.classify, "classify")])
        if not intact(self):
            return
        if len(self.targets) != len(self.samples):
            yield Flaw(
                ("targets",),
                Message("give {count}, the class of each sample", count=len(self.samples)),
            )
        if len(self.classes) != len(self.weights):
            yield Flaw(
                ("classes",),
                Message("give {count}, the class of each prototype", count=len(self.weights)),
            )
        elif len(self.codes) < 2:
            yield Flaw(
                ("classes",), Message("all the prototypes have one class; give two classes or more")
            )
        else:
            for t, name in enumerate(self.targets):
                if name not in self.codes:
                    yield Flaw(
                        ("targets", t),
                        Message(
                            "no prototype has the class {name}; {remedy}",
                            name=quoted(name),
                            remedy=suggestion(name, self.codes),
                        ),
                    )
        if self.decay_after == "sample" and self.decay == 1:
            yield Flaw(
                ("decay_after",),
                Message("the rate does not fall; add a decay below 1, such as 0.5"),
            )
