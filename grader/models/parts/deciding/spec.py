"""The keys of a Bayes decision."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple

from grader.engine.decisions import REJECT
from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, Number, spell
from grader.engine.precision import Precision
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion
from grader.models.fields import Name, Probability, Salvaged, Section, Vector, intact, requiring
from grader.models.parts.points import repeated_names
from grader.models.spec import Flaw, Spec

Prior = Annotated[
    Probability, requiring(bool, Message("a class cannot have the prior 0; leave it out"))
]


_Level = Annotated[
    Probability, requiring(lambda p: 0 < p < 1, Message("write a number above 0 and below 1"))
]


class Cutoff(NamedTuple):
    """A threshold on the posteriors, and the decision that is taken if none exceeds it."""

    level: Number
    otherwise: str


class DecidingSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {"x": "x", "t": "t", "risk": "r", "loss": "L"}

    loss: list[Annotated[Vector, Salvaged]] | None = None
    """A table of losses, with a row for each true class and a column for each decision. If there is
    one more decision than classes, it is `reject`."""
    loss_rows: Literal["class", "decision"] = "class"
    """What a row of `loss` stands for. Write `decision` if the table is the other way round."""
    normalise: bool = True
    """Whether the evidence and the posteriors are worked out. Risks then use the posteriors, and
    otherwise the joint scores."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""

    @property
    def default_precision(self) -> Precision:
        return Precision(3, significant=True)

    @property
    def names(self) -> Sequence[str]:
        """Of the classes."""
        raise NotImplementedError

    @property
    def losses(self) -> Sequence[Sequence[Number]] | None:
        """With a row for each true class, and a column for each decision."""
        if self.loss is None or self.loss_rows == "class":
            return self.loss
        return list(zip(*self.loss, strict=True))

    @property
    def decisions(self) -> Sequence[str]:
        may_reject = self.losses is not None and len(self.losses[0]) > len(self.names)
        return [*self.names, REJECT] if may_reject else self.names

    @property
    def cutoff(self) -> Cutoff | None:
        return None

    @property
    def has_ratio_form(self) -> bool:
        """Whether there are two choices, and each costs more when it is the wrong one."""
        if len(self.decisions) != 2:
            return False
        return self.losses is None or all(row[1 - i] > row[i] for i, row in enumerate(self.losses))

    def loss_flaws(self, classes: int) -> Iterator[Flaw]:
        if self.loss is None or not intact(self.loss, self.loss_rows):
            return
        shape = (len(self.loss), *{len(row) for row in self.loss})
        if (shape if self.loss_rows == "class" else shape[::-1]) not in (
            (classes, classes),
            (classes, classes + 1),
        ):
            rows, columns = Message("a row"), Message("a column")
            if self.loss_rows != "class":
                rows, columns = columns, rows
            yield Flaw(
                ("loss",),
                Message(
                    "give {rows} for each of the {classes} true classes and {columns} for each "
                    "decision: {classes}, or {count} with reject; see also loss_rows",
                    rows=rows,
                    classes=classes,
                    columns=columns,
                    count=classes + 1,
                ),
            )
        elif max(shape) > classes and REJECT in self.names:
            yield Flaw(
                ("loss",),
                Message("its last decision is called {reject}; rename that class", reject=REJECT),
            )


class CutoffSpec(DecidingSpec):
    """The decision may rest on a threshold, instead of the greatest posterior."""

    threshold: dict[Name, _Level] | None = None
    """For two classes, one of them with the posterior above which it is chosen, as in
    `{ill: 0.3}`."""
    reject_below: _Level | None = None
    """The decision is `reject` if the greatest posterior is below this."""

    @property
    def decisions(self) -> Sequence[str]:
        return [*self.names, REJECT] if self.reject_below else super().decisions

    @property
    def cutoff(self) -> Cutoff | None:
        if self.threshold:
            (level,) = self.threshold.values()
            (other,) = (name for name in self.names if name not in self.threshold)
            return Cutoff(level, other)
        return Cutoff(self.reject_below, REJECT) if self.reject_below else None

    def cutoff_flaws(self) -> Iterator[Flaw]:
        """For classes that were read without an error."""
        yield from self.either("threshold", "reject_below")
        for key in ("threshold", "reject_below"):
            yield from self.either("loss", key)
            if getattr(self, key) is not None and not self.normalise:
                yield Flaw(
                    (key,), Message("it is compared with a posterior; remove normalise: false")
                )
        if self.reject_below and REJECT in self.names:
            yield Flaw(
                ("reject_below",),
                Message("its decision is called {reject}; rename that class", reject=REJECT),
            )
        if self.threshold is None or not intact(self.threshold):
            return
        if len(self.names) != 2:
            yield Flaw(
                ("threshold",),
                Message("it takes two classes; for more, write reject_below or loss"),
            )
        elif len(self.threshold) != 1:
            yield Flaw(
                ("threshold",), Message("name one class, as in {{name}: 0.3}", name=self.names[0])
            )
        elif (name := next(iter(self.threshold))) not in self.names:
            remedy = suggestion(name, self.names)
            yield Flaw(
                ("threshold", name),
                Message("there is no class {name}; {remedy}", name=quoted(name), remedy=remedy),
            )


class ListedClass(Section):
    name: Name
    prior: Prior | None = None
    """The class's prior. The priors add up to 1, or are all left out and equal."""


class ListedClassesSpec(DecidingSpec):
    """The classes are listed one by one, and not found in a table of examples."""

    classes: Sequence[ListedClass]

    @property
    def names(self) -> Sequence[str]:
        return [each.name for each in self.classes]

    @property
    def priors(self) -> list[Number]:
        """Equal ones, unless they are given."""
        return [each.prior or ONE / len(self.classes) for each in self.classes]

    def name_and_prior_flaws(self) -> Iterator[Flaw]:
        yield from repeated_names((("classes", k, "name"), n) for k, n in enumerate(self.names))
        yield from prior_flaws([each.prior for each in self.classes], ("classes",))


def prior_flaws(priors: Sequence[Number | None], path: KeyPath) -> Iterator[Flaw]:
    given = [prior for prior in priors if prior is not None]
    if given and len(given) < len(priors):
        yield Flaw(
            path, Message("only some classes have a prior; give each one, or none for equal priors")
        )
    elif given and intact(given) and sum(given) != 1:
        added = spell(sum(given[1:], given[0]))
        yield Flaw(
            path,
            Message(
                "the priors add up to {added}, not 1; a fraction such as 1/3 is exact", added=added
            ),
        )
