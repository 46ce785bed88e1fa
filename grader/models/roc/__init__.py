"""ROC and precision-recall curves with their areas, and how students get them wrong."""

from collections.abc import Iterator

from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.models.derivation import with_cells
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.points import RESULT
from grader.models.roc.cells import SKILLS, THETA
from grader.models.roc.procedure import Roc
from grader.models.roc.spec import RocSpec
from grader.models.roc.statement import statement
from grader.models.variation import Variation


def form(spec: RocSpec) -> Form:
    roc, count = Roc(spec), len(spec.cuts)

    def rows(number: int) -> Axis:
        return Axis("k", number, Symbol("k"))

    thresholds = [[Given(each, THETA, "threshold")] for each in spec.cuts]
    points = Block(("threshold", rows(count)), title=Text("Points of the curve"), givens=thresholds)
    blocks = [points]
    if spec.roc_method == "trapezoids":
        strips = rows(count + (not roc.is_closed))
        blocks.append(Block(("roc", strips), title=Text("Strips under the ROC curve")))
    if spec.pr_method != "none":
        title = Text("Strips under the precision-recall curve")
        blocks.append(Block(("pr", rows(count)), title=title))
    return with_cells(Form([*blocks, Block(("final",), title=RESULT)], points), roc)


def wrong_rules(spec: RocSpec) -> Iterator[WrongRule]:
    roc = Roc(spec)
    if not set(spec.cuts).isdisjoint(spec.scores):
        other_side = Text("a score that equals the threshold was put on the other side")
        changes = {"includes_equal": not roc.includes_equal}
        yield WrongRule("other_side_of_threshold", "counts", other_side, changes)
    if roc.includes_equal and not spec.thresholds and len(spec.cuts) < len(spec.scores):
        one_by_one = Text("samples with equal scores were taken one at a time")
        yield WrongRule("ties_split", "counts", one_by_one, {"counts": _up_to_first_equal})
    yield from _wrong_rates(roc)
    if "trapezoids" in (spec.roc_method, spec.pr_method):
        rectangles = Text("rectangles were added up instead of trapezoids")
        yield WrongRule("rectangles", "area", rectangles, {"trapezoid": Roc.step})


def _wrong_rates(roc: Roc) -> Iterator[WrongRule]:
    everything = roc.n_positive + roc.n_negative
    over_all = Text("a rate was divided by the number of all samples")
    true_rate = {"true_positive_rate": lambda self, tp, fp: tp / everything}
    false_rate = {"false_positive_rate": lambda self, tp, fp: fp / everything}
    yield WrongRule("divided_by_all", "rates", over_all, true_rate | false_rate)
    if roc.needs_fpr:
        yield WrongRule("divided_by_all", "rates", over_all, false_rate)
        yield WrongRule(
            "rates_exchanged",
            "rates",
            Text("the true and the false positive rate were exchanged"),
            {
                "true_positive_rate": Roc.false_positive_rate,
                "false_positive_rate": Roc.true_positive_rate,
            },
        )
    if roc.spec.curve != "roc":
        as_recall = Text("the precision was divided by the number of positive samples")
        yield WrongRule(
            "precision_as_recall", "precision", as_recall, {"precision": Roc.true_positive_rate}
        )


def _up_to_first_equal(roc: Roc, threshold: Number) -> tuple[int, int]:
    spec = roc.spec
    is_positive = spec.labels[spec.scores.index(threshold)] == spec.positive_name
    tp, fp = (sum(score > threshold for score in own) for own in (roc.positives, roc.negatives))
    return tp + is_positive, fp + (not is_positive)


MODEL = Model(
    name="roc",
    title=Text("ROC and precision-recall curves"),
    spec=RocSpec,
    skills=SKILLS,
    form=form,
    procedure=Roc,
    statement=statement,
    wrong_rules=wrong_rules,
    area=Area.EVALUATION,
    common_names=("ROC curve", "AUC", "precision-recall curve", "average precision"),
    variation=Variation(measured=("scores",)),
)
