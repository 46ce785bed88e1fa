"""A classifier's measures from its confusion matrix: accuracy, precision, recall, F1 and others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from grader.engine.events import Cell
from grader.engine.expressions import Expr, total
from grader.engine.forms import Block, Form
from grader.engine.prose import Capitalised, Text
from grader.models.derivation.defaults import default_form
from grader.models.metrics.measures import AVERAGES
from grader.models.metrics.procedure import Known, Metrics
from grader.models.metrics.spec import MetricsSpec
from grader.models.metrics.statement import statement
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts.arrays import Rows, mean_of
from grader.models.parts.nested import transposed
from grader.models.parts.points import class_axis
from grader.models.variation import Variation

SKILLS = (
    Skill("counts", Text("Counts"), 25),
    Skill("measures", Text("Measures"), 50, core=True),
    Skill("averages", Text("Averages"), 25),
)
_TITLES = {
    "m": Text("Confusion matrix"),
    "counts": Text("Counts"),
    "measures": Text("Measures"),
    **{average: Capitalised(name) for average, name in AVERAGES.items()},
}


def form(spec: MetricsSpec) -> Form:
    """The derived form, with the classes' names, and a title for each part of the work."""
    blocks = []
    for block in default_form(Metrics(spec), spec.first_index).blocks:
        if block.place:
            blocks.append(replace(block, place=(class_axis(spec.names),), title=Text("Classes")))
        else:
            parts = groupby(block.cells, _part_of)
            blocks += [Block((), list(cells), _TITLES[part]) for part, cells in parts]
    return Form(blocks, max(blocks, key=lambda block: len(block.place)), has_steps=False)


def _part_of(cell: Cell) -> str:
    if cell.kind.skill == "averages":
        return cell.name.partition("_")[0]
    return cell.array.name if cell.array else str(cell.kind.skill)


def wrong_rules(spec: MetricsSpec) -> Iterator[WrongRule]:
    metrics, wanted = Metrics(spec), set(spec.wanted)
    turned = Text("the actual and the predicted classes were exchanged, and so FP and FN")
    changes = {"oriented": lambda self, matrix: transposed(matrix)}
    yield WrongRule("counts_exchanged", "counts", turned, changes)
    if metrics.is_binary and not spec.has_counts:
        other = Text("the other class was taken as the positive one")
        yield WrongRule("other_positive", "counts", other, {"positive": int(not metrics.positive)})
    if metrics.size > 2 and metrics.positive is None:
        diagonal = Text("only the other classes' right decisions were counted as true negatives")
        yield WrongRule("tn_from_diagonal", "counts", diagonal, {"true_negatives": _diagonal})
    if wanted & _EXCHANGED.keys():
        exchanged = Text("the formulas of precision and recall were exchanged")
        yield WrongRule("precision_for_recall", "share", exchanged, {"share": _other_share})
    if {"precision", "recall", "f1"} <= wanted:
        mean = Text("F1 was taken as the arithmetic mean of precision and recall")
        yield WrongRule("arithmetic_mean", "f_score", mean, {"f_score": _arithmetic_mean})
    if "micro" in metrics.averages:
        macro = Text("the macro average was given for the micro average")
        yield WrongRule("macro_for_micro", "average", macro, {"micro": _plain_mean})


_EXCHANGED = {"precision": "recall", "recall": "precision"}


def _diagonal(metrics: Metrics, matrix: Rows, others: Sequence[int]) -> Expr:
    return total(matrix[i][i] for i in others)


def _other_share(metrics: Metrics, name: str, known: Known) -> Expr:
    return Metrics.share(metrics, _EXCHANGED.get(name, name), known)


def _arithmetic_mean(
    metrics: Metrics, precision: Expr, recall: Expr, beta_squared: Expr | None
) -> Expr:
    if beta_squared is None:
        return mean_of([precision, recall])
    return Metrics.f_score(metrics, precision, recall, beta_squared)


def _plain_mean(metrics: Metrics, name: str, classes: Sequence[Known], pooled: Known) -> Expr:
    return mean_of([each[name] for each in classes])


MODEL = Model(
    name="metrics",
    title=Text("Measures of a classifier"),
    spec=MetricsSpec,
    skills=SKILLS,
    form=form,
    procedure=Metrics,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(
        near=("matrix", "tp", "fp", "fn", "tn"), columns=("predicted",), may_be_uglier=True
    ),
    area=Area.EVALUATION,
    common_names=("confusion matrix", "accuracy", "precision", "recall", "F1 score", "kappa"),
)
