"""The counts and rates at each threshold, and the areas under the curves that they make."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from grader.engine.events import Cell
from grader.engine.expressions import Expr, Given, Symbol, constant, total
from grader.engine.freedom import OneOf
from grader.engine.numbers import Number
from grader.engine.prose import Formula
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.parts.arrays import with_row_number
from grader.models.roc import cells, picture
from grader.models.roc.picture import Point
from grader.models.roc.spec import RocSpec

_IN_A_ROW = (cells.TPR, cells.FPR, cells.PPV, cells.STRIP, cells.PR_STRIP)
NUMBERED = {cell: with_row_number(cell) for cell in _IN_A_ROW}
_ASKED_STRIP = replace(NUMBERED[cells.STRIP], kind=replace(cells.STRIP.kind, asked=True))


class Row(NamedTuple):
    """What is known at one threshold. A value that the exercise does not need is None."""

    threshold: Number
    tp: Expr
    fp: Expr
    tpr: Expr
    fpr: Expr | None
    precision: Expr | None
    merit: Expr | None


class Areas:
    """The formulas for the strip between two neighbouring points of a curve."""

    def trapezoid(self, left: Point, right: Point) -> Expr:
        return (right[0] - left[0]) * (left[1] + right[1]) / 2

    def step(self, left: Point, right: Point) -> Expr:
        return (right[0] - left[0]) * right[1]


class GivenCurve(Areas):
    """The area under an ROC curve whose points are given. Its strips are all the working."""

    def __init__(self, spec: RocSpec) -> None:
        fpr, tpr = (Symbol(name.upper(), key=name) for name in ("fpr", "tpr"))
        self.curve = [
            (Given(x, fpr.numbered(k)), Given(y, tpr.numbered(k)))
            for k, (x, y) in enumerate(spec.corners)
        ]

    def run(self, tape: Tape) -> None:
        pairs = tape.rows(pairwise(self.curve), "roc")
        strips = [tape.record(_ASKED_STRIP, self.trapezoid(left, right)) for left, right in pairs]
        tape.at("final")
        tape.record(cells.AUC, total(strips))
        tape.draw(picture.roc_curve, self.curve)


class Roc(Areas):
    def __init__(self, spec: RocSpec) -> None:
        self.spec = spec
        self.includes_equal = spec.at_threshold == "positive"
        self.positives = spec.scores_of(positive=True)
        self.negatives = spec.scores_of(positive=False)
        self.n_positive = Given(len(self.positives), cells.POSITIVES)
        self.n_negative = Given(len(self.negatives), cells.NEGATIVES)
        self.needs_fpr = spec.curve != "pr" or spec.best_threshold == "youden"
        # The curve is closed at (1, 1), unless its last threshold has already led there.
        lowest, cut = min(self.positives + self.negatives), min(spec.cuts)
        self.is_closed = cut < lowest or (cut == lowest and self.includes_equal)

    def run(self, tape: Tape) -> None:
        spec, rows = self.spec, list[Row]()
        for threshold in tape.rows(spec.cuts, "threshold"):
            rows.append(self.row(tape, threshold, rows[-1] if rows else None))
        falling = sorted(rows, key=lambda row: -row.threshold)
        roc = [(constant(0), constant(0)), *((r.fpr, r.tpr) for r in falling if r.fpr is not None)]
        roc += [(constant(1), constant(1))] * (not self.is_closed)
        pr: list[Point] = [(constant(0), constant(1))]
        pr += [(row.tpr, row.precision) for row in falling if row.precision is not None]
        roc_strips = self.strips(tape, "roc", cells.STRIP, roc, spec.roc_method)
        pr_strips = self.strips(tape, "pr", cells.PR_STRIP, pr, spec.pr_method)
        tape.at("final")
        if roc_strips:
            tape.record(cells.AUC, total(roc_strips))
        elif spec.roc_method == "pairs":
            pairs = tape.record(cells.PAIRS, total(map(self.pairs_won_by, self.positives)))
            tape.record(cells.AUC, self.share_of_pairs(pairs))
        if pr_strips:
            tape.record(cells.AP, total(pr_strips))
        if merits := [(row.threshold, row.merit) for row in rows if row.merit is not None]:
            tape.record(cells.BEST, Best(merits, "any", greatest=True))
        if spec.curve != "pr":
            tape.draw(picture.roc_curve, roc)
        if spec.curve != "roc":
            tape.draw(picture.precision_recall_curve, pr, spec.pr_area == "steps")

    def row(self, tape: Tape, threshold: Number, above: Row | None) -> Row:
        """A count may also be carried on from the row above, and then so may a slip in it."""
        spec, counts = self.spec, self.counts(threshold)
        tape.show(Formula(cells.THETA, "=", threshold))
        carried: Sequence[Expr | None] = (None, None)
        if above:
            changes = zip((above.tp, above.fp), counts, self.counts(above.threshold), strict=True)
            carried = [line + (now - before) for line, now, before in changes]
        tp = tape.record(cells.TP, constant(counts[0]), also=carried[0])
        fp = tape.record(cells.FP, constant(counts[1]), also=carried[1])
        other_tpr = other_fpr = other_merit = None
        if spec.all_counts:
            fn = tape.record(cells.FN, self.n_positive - tp)
            tn = tape.record(cells.TN, self.n_negative - fp)
            other_tpr = OneOf((tp / (tp + fn), 1 - fn / self.n_positive))
            other_fpr = OneOf((fp / (fp + tn), 1 - tn / self.n_negative))
            if spec.best_threshold == "accuracy":
                other_merit = (tp + tn) / (self.n_positive + self.n_negative)
        tpr = tape.record(NUMBERED[cells.TPR], self.true_positive_rate(tp, fp), also=other_tpr)
        fpr = precision = merit = None
        if self.needs_fpr:
            fpr = tape.record(NUMBERED[cells.FPR], self.false_positive_rate(tp, fp), also=other_fpr)
        if spec.curve != "roc":
            formula = self.precision(tp, fp) if any(counts) else constant(1)
            precision = tape.record(NUMBERED[cells.PPV], formula)
            if spec.best_threshold == "f1" and counts[0]:
                other_merit = 2 * precision * tpr / (precision + tpr)
        if spec.best_threshold:
            merit = tape.record(cells.MERIT, self.merit(tp, fp, tpr, fpr), also=other_merit)
        return Row(threshold, tp, fp, tpr, fpr, precision, merit)

    def counts(self, threshold: Number) -> tuple[int, int]:
        """How many positive and how many negative samples are predicted to be positive."""
        tp, fp = (
            sum(score >= threshold if self.includes_equal else score > threshold for score in own)
            for own in (self.positives, self.negatives)
        )
        return tp, fp

    def true_positive_rate(self, tp: Expr, fp: Expr) -> Expr:
        return tp / self.n_positive

    def false_positive_rate(self, tp: Expr, fp: Expr) -> Expr:
        return fp / self.n_negative

    def precision(self, tp: Expr, fp: Expr) -> Expr:
        return tp / (tp + fp)

    def merit(self, tp: Expr, fp: Expr, tpr: Expr, fpr: Expr | None) -> Expr:
        if self.spec.best_threshold == "accuracy":
            return (tp + self.n_negative - fp) / (self.n_positive + self.n_negative)
        if self.spec.best_threshold == "f1":
            return 2 * tp / (tp + fp + self.n_positive)
        assert fpr is not None
        return tpr - fpr

    def strips(
        self, tape: Tape, part: str, cell: Cell, curve: Sequence[Point], method: str
    ) -> list[Expr]:
        """The area between each two neighbouring points of a curve, if the method uses strips."""
        if method not in ("trapezoids", "steps"):
            return []
        area = self.trapezoid if method == "trapezoids" else self.step
        return [
            tape.record(NUMBERED[cell], area(left, right))
            for left, right in tape.rows(pairwise(curve), part)
        ]

    def pairs_won_by(self, score: Number) -> Expr:
        """How many negative samples have a lower score. An equal one counts a half."""
        return constant(sum((score > other) + (score >= other) for other in self.negatives), 2)

    def share_of_pairs(self, pairs: Expr) -> Expr:
        return pairs / (self.n_positive * self.n_negative)
