"""The keys of an exercise on ROC and precision-recall curves."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.engine.numbers import Number
from grader.models.fields import Name, Salvaged, Vector, intact, listing, sound
from grader.models.parts.points import MAX_SAMPLES
from grader.models.parts.two_classes import label_flaws, positive_label
from grader.models.spec import Flaw, Spec

MAX_THRESHOLDS = 101

Criterion = Literal["youden", "accuracy", "f1"]
Names = Annotated[list[Annotated[Name, Salvaged]], listing(2, MAX_SAMPLES, "entries")]


class RocSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{each.lower(): each for each in ("TP", "FP", "TPR", "FPR", "PPV", "AUC", "AP", "N")},
        **{"fn": "FN", "tn": "TN", "threshold": "θ", "merit": "Q", "strip": "S", "pairs": "U"},
    }

    labels: Names
    """The true class of each sample: 1 and 0, 1 and -1, + and -, or any two words."""
    scores: Vector
    """The classifier's score for each sample. A high score speaks for the positive class."""
    positive: Name | None = None
    """The label of the positive class. It is not needed for labels such as 1, +, P or yes."""
    names: Names | None = None
    """A name for each sample. By default the samples are numbered."""
    thresholds: Annotated[Vector, listing(1, MAX_THRESHOLDS, "thresholds")] | None = None
    """A fixed grid of thresholds. By default each score is one, from the highest down."""
    at_threshold: Literal["positive", "negative"] = "positive"
    """What is predicted for a score that equals the threshold."""
    curve: Literal["roc", "pr", "both"] = "roc"
    """Which curve is asked for. `pr` is the precision-recall curve."""
    auc: Literal["trapezoids", "pairs", "none"] = "trapezoids"
    """How the area under the ROC curve is found. `pairs` is the share of rightly ordered pairs
    of a positive and a negative sample, whatever the thresholds."""
    pr_area: Literal["steps", "trapezoids", "none"] = "steps"
    """How the area under the precision-recall curve is found. `steps` gives the average
    precision."""
    all_counts: bool = False
    """Whether FN and TN are asked for too."""
    best_threshold: Criterion | None = None
    """What the best threshold is chosen by, if it is asked for. `youden` is TPR − FPR."""

    @property
    def positive_name(self) -> str:
        return positive_label(self.labels, self.positive) or ""

    def scores_of(self, *, positive: bool) -> list[Number]:
        name, samples = self.positive_name, zip(self.labels, self.scores, strict=True)
        return [score for label, score in samples if (label == name) == positive]

    @property
    def cuts(self) -> list[Number]:
        """The thresholds in force, in the order of the sheet's rows."""
        return self.thresholds or sorted(set(self.scores), reverse=True)

    @property
    def roc_method(self) -> str:
        return "none" if self.curve == "pr" else self.auc

    @property
    def pr_method(self) -> str:
        return "none" if self.curve == "roc" else self.pr_area

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if intact(self.labels, self.positive):
            yield from label_flaws(self.labels, self.positive, ("labels",))
        for key, given in (("scores", self.scores), ("names", self.names)):
            if sound(self.labels, given) and given and len(given) != len(self.labels):
                count = len(self.labels)
                yield Flaw((key,), f"there are {count} labels; give {count} {key}, one for each")
        grid = self.thresholds
        if intact(grid) and grid and len(set(grid)) < len(grid):
            yield Flaw(("thresholds",), "a threshold is listed twice; keep one of the two")
