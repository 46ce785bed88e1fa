"""The keys of an exercise on ROC and precision-recall curves."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from grader.engine.numbers import ONE, ZERO, Number
from grader.errors import Message, not_with
from grader.models.fields import Name, Salvaged, Vector, intact, listing, sound
from grader.models.parts.points import MAX_SAMPLES, Points
from grader.models.parts.two_classes import label_flaws, positive_label
from grader.models.spec import Flaw, Spec

MAX_THRESHOLDS = 101

Criterion = Literal["youden", "accuracy", "f1"]
Names = Annotated[list[Annotated[Name, Salvaged]], listing(2, MAX_SAMPLES, Message("entries"))]


class RocSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{each.lower(): each for each in ("TP", "FP", "TPR", "FPR", "PPV", "AUC", "AP", "N")},
        **{"fn": "FN", "tn": "TN", "threshold": "θ", "merit": "Q", "strip": "S", "pairs": "U"},
    }

    labels: Names | None = None
    """The true class of each sample: 1 and 0, 1 and -1, + and -, or any two words."""
    scores: Vector | None = None
    """The classifier's score for each sample. A high score speaks for the positive class."""
    roc_points: Points | None = None
    """Instead of `labels` and `scores`, the points of an ROC curve, each as `[FPR, TPR]`. Only the
    area is then asked for."""
    positive: Name | None = None
    """The label of the positive class. It is not needed for labels such as 1, +, P or yes."""
    names: Names | None = None
    """A name for each sample. By default the samples are numbered."""
    thresholds: Annotated[Vector, listing(1, MAX_THRESHOLDS, Message("thresholds"))] | None = None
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
    def corners(self) -> list[tuple[Number, ...]]:
        """The given points from left to right, with (0, 0) and (1, 1)."""
        return sorted({(ZERO, ZERO), *map(tuple, self.roc_points or ()), (ONE, ONE)})

    @property
    def samples(self) -> list[tuple[str, Number]]:
        """The label and the score of each."""
        return list(zip(self.labels or (), self.scores or (), strict=True))

    @property
    def positive_name(self) -> str:
        return positive_label(self.labels or [], self.positive) or ""

    def scores_of(self, *, positive: bool) -> list[Number]:
        name = self.positive_name
        return [score for label, score in self.samples if (label == name) == positive]

    @property
    def cuts(self) -> list[Number]:
        """The thresholds in force, in the order of the sheet's rows."""
        return self.thresholds or sorted(set(self.scores or ()), reverse=True)

    @property
    def roc_method(self) -> str:
        return "none" if self.curve == "pr" else self.auc

    @property
    def pr_method(self) -> str:
        return "none" if self.curve == "roc" else self.pr_area

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if self.roc_points is not None:
            yield from self._flaws_of_points(self.roc_points) if intact(self.roc_points) else ()
            return
        if self.labels is None or self.scores is None:
            yield Flaw((), Message("give labels and scores, or else roc_points"))
            return
        if intact(self.labels, self.positive):
            yield from label_flaws(self.labels, self.positive, ("labels",))
        for key, given in (("scores", self.scores), ("names", self.names)):
            if sound(self.labels, given) and given and len(given) != len(self.labels):
                count = len(self.labels)
                yield Flaw(
                    (key,),
                    Message(
                        "there are {count} labels; give {count} {key}, one for each",
                        count=count,
                        key=key,
                    ),
                )
        grid = self.thresholds
        if intact(grid) and grid and len(set(grid)) < len(grid):
            yield Flaw(("thresholds",), Message("a threshold is listed twice; keep one of the two"))

    def _flaws_of_points(self, points: list[list[Number]]) -> Iterator[Flaw]:
        for key, field in type(self).model_fields.items():
            if (
                key not in ("roc_points", *Spec.model_fields)
                and getattr(self, key) != field.default
            ):
                yield Flaw(
                    (key,),
                    not_with("roc_points"),
                )
        if any(len(point) != 2 or min(point) < 0 or max(point) > 1 for point in points):
            yield Flaw(
                ("roc_points",), Message("write each as [FPR, TPR], with two numbers from 0 to 1")
            )
        elif any(right[1] < left[1] for left, right in pairwise(self.corners)):
            yield Flaw(
                ("roc_points",), Message("an ROC curve never falls; check that each is [FPR, TPR]")
            )
