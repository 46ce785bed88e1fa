"""Deciding new cases with a finished tree."""

from collections.abc import Iterator

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Symbol, constant
from grader.engine.forms import Block
from grader.engine.prose import Table, Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.model import Skill
from grader.models.parts.points import CLASS_ALIASES, case_axis
from grader.models.parts.trees.branches import Branch, described
from grader.models.parts.trees.spec import TreeSpec

PREDICTIONS = Skill("decisions", Text("Predictions"), 15)
Y = Symbol("y", key="y")
_PREDICTION = Cell("prediction", Kind("prediction", Text("prediction"), PREDICTIONS.name), Y)
_CLASS = Kind("decision", Text("class"), PREDICTIONS.name, Sort.DECISION)


def answer_cell(spec: TreeSpec) -> Cell:
    if not spec.classes:
        return _PREDICTION
    return Cell("class", _CLASS, None, CLASS_ALIASES, tuple(spec.classes))


def decide_cases(tape: Tape, spec: TreeSpec, root: Branch) -> None:
    cell = answer_cell(spec)
    for case in tape.rows(spec.cases, "classify"):
        end = root.path_of(case)[-1]
        tape.show(described(end))
        tape.record(cell, _commonest_class(end) if end.mean is None else end.mean)


def _commonest_class(node: Branch) -> Expr:
    return Best(zip(node.classes, map(constant, node.counts), strict=True), "any", greatest=True)


def case_blocks(spec: TreeSpec) -> Iterator[Block]:
    if spec.classify:
        place = ("classify", case_axis(len(spec.classify)))
        yield Block(place, [answer_cell(spec)], Text("New cases"))


def case_task(spec: TreeSpec) -> Iterator[Text]:
    if spec.classify:
        yield Text("Then decide each new case with the tree.").asking("classify")


def case_table(spec: TreeSpec) -> Iterator[Table]:
    if spec.classify:
        rows = [[number, *case] for number, case in enumerate(spec.cases, 1)]
        yield Table(Text("Cases to decide"), [Text("Case"), *spec.features], rows)


def case_conventions(spec: TreeSpec) -> Iterator[Text]:
    if not spec.classify:
        return
    if spec.classes:
        yield Text(
            "A leaf predicts its commonest class. If classes tie, either is right."
        ).examined(Text("If classes tie in a leaf, either is right."))
    else:
        yield Text("A leaf predicts the mean of its examples.")
    if spec.most_nodes > 1 and any(map(spec.is_categorical, range(len(spec.features)))):
        yield Text("If no example in a node has the case's value, that node serves as its leaf.")
