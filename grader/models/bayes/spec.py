"""The keys of a Bayes decision from given likelihoods."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.models.fields import Point, Salvaged, intact, listing, requiring, sound
from grader.models.parts.deciding.spec import DecidingSpec, ListedClass, ListedClassesSpec
from grader.models.parts.points import MAX_CLASSES, MAX_SAMPLES
from grader.models.spec import Flaw


class BayesClass(ListedClass):
    likelihood: Annotated[
        Point,
        listing(1, MAX_SAMPLES, "likelihoods"),
        requiring(lambda row: all(p >= 0 for p in row if sound(p)), "write 0 or a number above it"),
    ]
    """p(x|k), which may be a density above 1. A list gives several observations, and each is
    decided on its own."""


class BayesSpec(ListedClassesSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **DecidingSpec.usual_letters,
        "ratio": "Λ",
        "threshold": "θ",
    }

    classes: Annotated[list[Annotated[BayesClass, Salvaged]], listing(2, MAX_CLASSES, "classes")]
    """The classes. Each is `{name, prior, likelihood}`."""
    rule: Literal["scores", "ratio"] = "scores"
    """How the decision is reached. `scores` compares the scores or the risks. `ratio` is for two
    classes: the first is chosen when p(x|k₁)/p(x|k₂) exceeds P(k₂)(L₂₁ − L₂₂) / (P(k₁)(L₁₂ −
    L₁₁))."""

    @property
    def observations(self) -> int:
        return len(self.classes[0].likelihood)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.classes):
            return
        yield from self.name_and_prior_flaws()
        for k, own in enumerate(self.classes):
            if len(own.likelihood) != self.observations:
                remedy = (
                    f"give {self.observations}, as the first class has: one for each observation"
                )
                yield Flaw(("classes", k, "likelihood"), remedy)
        shapes = list(self.loss_flaws(len(self.classes)))
        yield from shapes
        if self.rule == "ratio" and not shapes and intact(self.loss, self.loss_rows):
            if not self.has_ratio_form:
                yield Flaw(("rule",), "a ratio takes two decisions, each dearer when it is wrong")
            elif not all(self.classes[1].likelihood):
                yield Flaw(
                    ("classes", 1, "likelihood"), "the ratio divides by it; write one above 0"
                )
