"""The keys of a logistic regression, and the two classes that its labels name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from grader.engine.numbers import ONE, ZERO, Number
from grader.errors import Message, quoted
from grader.models.fields import Exact, Name, intact, listing, read_number, requiring
from grader.models.logistic_regression.cells import LETTERS
from grader.models.parts.regression.descent_spec import DescentSpec
from grader.models.spec import Flaw

Label = Number | str

# Pairs whose positive class, the second, nobody needs to name.
_USUAL_CLASSES: Sequence[tuple[Label, Label]] = ((ZERO, ONE), (-ONE, ONE), ("no", "yes"))


def _label(name: str) -> Label:
    """So +1 and 1 are one class, and so are Yes and yes."""
    with suppress(ValueError):
        return read_number(name)
    return name.casefold()


class LogisticSpec(DescentSpec):
    usual_letters: ClassVar[Mapping[str, str]] = LETTERS

    y: list[Name] | None = None
    """The class of each sample. Write 0 and 1, −1 and 1, yes and no, or the words in `classes`."""
    classes: Annotated[list[Name], listing(2, 2, Message("classes"))] | None = None
    """The two classes, as in `[fail, pass]`. The model gives the probability of the second. By
    default they follow from `y`, or else are 0 and 1."""
    loss: Literal["cross_entropy", "log_likelihood", "half_squared", "squared"] = "cross_entropy"
    """What the training works on. `log_likelihood` is minus the cross-entropy, and is raised by
    gradient ascent. The two squared errors keep the factor p(1 − p) in the gradient."""
    threshold: Annotated[
        Exact, requiring(lambda p: 0 < p < 1, Message("write a probability above 0 and below 1"))
    ] = Number(1, 2)
    """The least probability that gives a new input the second class."""
    odds: bool = False
    """Whether the odds of each new input are asked for too."""
    boundary: bool = False
    """Whether the equation of the decision boundary is asked for."""

    @cached_property
    def labels(self) -> Sequence[Label]:
        """Of the negative class and the positive one. There are none if `y` does not tell."""
        if self.classes:
            return list(map(_label, self.classes))
        used = set(map(_label, self.y or ()))
        return next((pair for pair in _USUAL_CLASSES if used <= set(pair)), ())

    @property
    def levels(self) -> tuple[Number, Number]:
        """What y is in the formulas, for the negative class and the positive one."""
        return (-ONE, ONE) if tuple(self.labels) == (-ONE, ONE) else (ZERO, ONE)

    @property
    def names(self) -> Sequence[str]:
        """Of the classes, unless they are just their levels."""
        if tuple(self.labels) == self.levels:
            return ()
        return self.classes or list(map(str, self.labels))

    @property
    def targets(self) -> Sequence[Number]:
        return [self.levels[_label(name) == self.labels[1]] for name in self.y or ()]

    @property
    def shown_targets(self) -> Sequence[object]:
        return [self.names[y > 0] for y in self.targets] if self.names else self.targets

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.y, self.classes):
            return
        if not self.labels:
            yield Flaw(
                ("y",),
                Message(
                    "it is not clear which class is the positive one; "
                    "name the two classes under classes, with the positive one second"
                ),
            )
        elif len(set(self.labels)) == 1:
            yield Flaw(("classes",), Message("the two classes are the same; change one of them"))
        for t, name in enumerate(self.y or ()):
            if self.labels and _label(name) not in self.labels:
                yield Flaw(
                    ("y", t),
                    Message("{name} is not in classes; write one of the two", name=quoted(name)),
                )
        if self.odds is True and not self.predict:
            yield Flaw(
                ("odds",), Message("they are found for new inputs; give these under predict")
            )
