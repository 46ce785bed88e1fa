"""What a student is told about an exercise on ROC and precision-recall curves."""

from collections.abc import Iterator

from grader.engine.events import Cell
from grader.engine.expressions import Expr, letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.parts.choosing import tie_convention
from grader.models.roc import cells
from grader.models.roc.procedure import Roc
from grader.models.roc.spec import RocSpec

_CRITERIA = {
    "youden": Text("Youden's index"),
    "accuracy": Text("accuracy"),
    "f1": Text("F1 score"),
}
_AREA_TASK = Text("Find the area under the ROC curve.").asking("auc")
_JOINED = Text("The ROC curve joins its points by straight lines, from (0, 0) to (1, 1).")
_STRIPS = Text("A strip lies between two neighbouring points. Count the strips from the left.")


def statement(spec: RocSpec) -> Statement:
    if spec.roc_points:
        axes = [cells.FPR.symbol, cells.TPR.symbol]
        table = Table(Text("Points of the curve"), axes, spec.roc_points)
        return Statement([_AREA_TASK], [table], [_JOINED, _STRIPS])
    names = spec.names or range(spec.first_index, spec.first_index + len(spec.samples))
    rows = [[name, *sample] for name, sample in zip(names, spec.samples, strict=True)]
    header = [Text("Sample"), Text("True class"), Text("Classifier's score")]
    roc = Roc(spec)
    conventions = [*_predictions(spec), *_rates(roc), *_areas(roc)]
    return Statement(list(_task(spec)), [Table(Text("Samples"), header, rows)], conventions)


def _task(spec: RocSpec) -> Iterator[Text]:
    if spec.curve != "pr":
        yield Text("Find the points of the classifier's ROC curve.").asking("fpr")
    if spec.roc_method != "none":
        yield _AREA_TASK
    if spec.curve != "roc":
        yield Text("Find the points of the classifier's precision-recall curve.").asking("ppv")
    if spec.pr_method != "none":
        yield Text("Find the area under the precision-recall curve.").asking("ap")
    if spec.best_threshold:
        yield (
            Text(
                "Choose the best threshold by its {criterion}.",
                criterion=_CRITERIA[spec.best_threshold],
            )
            .asking("best")
            .stating(
                Text(
                    "The merit of a threshold: {criterion}.",
                    criterion=_CRITERIA[spec.best_threshold],
                ).asking("best", "merit")
            )
        )


def _predictions(spec: RocSpec) -> Iterator[Text]:
    yield Text("The positive class is “{name}”.", name=spec.positive_name)
    if spec.at_threshold == "positive":
        yield Text("Predict it where the score is at least the threshold {t}.", t=cells.THETA)
    else:
        yield Text("Predict it where the score is above the threshold {t}.", t=cells.THETA)
    if spec.thresholds:
        yield Text("The thresholds are {thresholds}.", thresholds=spec.thresholds)
    else:
        yield Text("Take each different score as the threshold, from the highest down.")


def _rates(roc: Roc) -> Iterator[Text]:
    tp, fp, tpr, fpr = (letter(cell.symbol) for cell in (cells.TP, cells.FP, cells.TPR, cells.FPR))
    rates = [_defined(cells.TPR, roc.true_positive_rate(tp, fp))]
    rates += [_defined(cells.FPR, roc.false_positive_rate(tp, fp))] * roc.needs_fpr
    yield Text(
        "With {positives} positive and {negatives} negative samples: {formulas}.",
        positives=cells.POSITIVES,
        negatives=cells.NEGATIVES,
        formulas=rates,
    )
    if roc.spec.curve != "roc":
        yield Text(
            "The recall is {recall}, and the precision is {formula}.",
            recall=cells.TPR.symbol,
            formula=_defined(cells.PPV, roc.precision(tp, fp)),
        )
        yield Text("Where no sample is predicted to be positive, the precision is 1.")
    if roc.spec.best_threshold:
        yield Text(
            "The best threshold has the greatest {formula}. In a tie, either is right.",
            formula=_defined(cells.MERIT, roc.merit(tp, fp, tpr, fpr)),
        ).examined(tie_convention("any"))


def _areas(roc: Roc) -> Iterator[Text]:
    spec = roc.spec
    if spec.roc_method == "trapezoids":
        yield _JOINED
    elif spec.roc_method == "pairs":
        yield Text(
            "Count the pairs of a positive and a negative sample in which the positive one has "
            "the higher score, as {pairs}. A pair with equal scores counts a half.",
            pairs=cells.PAIRS.symbol,
        ).examined(Text("Find the area by counting pairs. A pair with equal scores counts a half."))
        share = roc.share_of_pairs(letter(cells.PAIRS.symbol))
        yield Text("Then {formula}.", formula=_defined(cells.AUC, share))
    if spec.pr_method == "steps":
        yield Text(
            "The area {area} is the average precision: the sum of each rise in recall, times the "
            "precision after that rise.",
            area=cells.AP.symbol,
        ).examined(
            Text(
                "The area {area} is the average precision, without interpolation.",
                area=cells.AP.symbol,
            )
        )
    elif spec.pr_method == "trapezoids":
        yield Text(
            "For the area {area}, join the points by straight lines, "
            "from recall 0 and precision 1.",
            area=cells.AP.symbol,
        )
    if any("strip" in name for name in spec.asked or ()):
        yield _STRIPS


def _defined(cell: Cell, expr: Expr) -> Formula:
    return Formula(cell.symbol, "=", expr)
