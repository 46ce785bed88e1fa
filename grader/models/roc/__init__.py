"""ROC and precision-recall curves with their areas, and how students get them wrong."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.models.derivation import with_cells
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.points import RESULT
from grader.models.roc.cells import SKILLS, THETA
from grader.models.roc.procedure import Areas, GivenCurve, Roc
from grader.models.roc.spec import RocSpec
from grader.models.roc.statement import statement
from grader.models.variation import Variation


def procedure(spec: RocSpec) -> Roc | GivenCurve:
    return GivenCurve(spec) if spec.roc_points else Roc(spec)


def form(spec: RocSpec) -> Form:
    own = procedure(spec)
    blocks = _blocks(own) if isinstance(own, Roc) else [_roc_strips(len(own.curve) - 1)]
    return with_cells(Form([*blocks, Block(("final",), title=RESULT)], blocks[0]), own)


def _blocks(roc: Roc) -> list[Block]:
    spec, count = roc.spec, len(roc.spec.cuts)
    thresholds = [[Given(each, THETA, "threshold")] for each in spec.cuts]
    title = Text("Points of the curve")
    blocks = [Block(("threshold", _rows(count)), title=title, givens=thresholds)]
    if spec.roc_method == "trapezoids":
        blocks.append(_roc_strips(count + (not roc.is_closed)))
    if spec.pr_method != "none":
        title = Text("Strips under the precision-recall curve")
        blocks.append(Block(("pr", _rows(count)), title=title))
    return blocks


def _roc_strips(count: int) -> Block:
    return Block(("roc", _rows(count)), title=Text("Strips under the ROC curve"))


def _rows(count: int) -> Axis:
    return Axis("k", count, Symbol("k"))


def wrong_rules(spec: RocSpec) -> Iterator[WrongRule]:
    if spec.scores:
        roc = Roc(spec)
        yield from _wrong_counts(roc, spec.scores)
        yield from _wrong_rates(roc)
    if "trapezoids" in (spec.roc_method, spec.pr_method):
        rectangles = Text("rectangles were added up instead of trapezoids")
        yield WrongRule("rectangles", "area", rectangles, {"trapezoid": Areas.step})


def _wrong_counts(roc: Roc, scores: Sequence[Number]) -> Iterator[WrongRule]:
    spec = roc.spec
    if not set(spec.cuts).isdisjoint(scores):
        other_side = Text("a score that equals the threshold was put on the other side")
        changes = {"includes_equal": not roc.includes_equal}
        yield WrongRule("other_side_of_threshold", "counts", other_side, changes)
    if roc.includes_equal and not spec.thresholds and len(spec.cuts) < len(scores):
        one_by_one = Text("samples with equal scores were taken one at a time")
        yield WrongRule("ties_split", "counts", one_by_one, {"counts": _up_to_first_equal})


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
    first = next(label for label, score in spec.samples if score == threshold)
    is_positive = first == spec.positive_name
    tp, fp = (sum(score > threshold for score in own) for own in (roc.positives, roc.negatives))
    return tp + is_positive, fp + (not is_positive)


def _has_another_curve(example: RocSpec, variant: RocSpec) -> bool:
    """Other scores in the same order would give the example's answers."""
    if example.roc_points:
        return example.corners != variant.corners
    first, second = (list(map(Roc(spec).counts, spec.cuts)) for spec in (example, variant))
    return first != second


MODEL = Model(
    name="roc",
    title=Text("ROC and precision-recall curves"),
    spec=RocSpec,
    skills=SKILLS,
    form=form,
    procedure=procedure,
    statement=statement,
    wrong_rules=wrong_rules,
    area=Area.EVALUATION,
    common_names=("ROC curve", "AUC", "precision-recall curve", "average precision"),
    variation=Variation(
        measured=("scores",), positive=("roc_points",), is_sensible=_has_another_curve
    ),
)
