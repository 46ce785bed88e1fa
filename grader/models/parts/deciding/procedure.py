"""Choosing the class with the greatest posterior, or the decision with the least risk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.engine.events import Line
from grader.engine.expressions import Expr, Given, KeyPath, constant, dot, total
from grader.engine.numbers import Number
from grader.engine.pictures import Bar, Bars
from grader.engine.prose import Shown, Text, Valuer
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.parts.arrays import Quantities, Rows, given_matrix
from grader.models.parts.deciding.cells import EVIDENCE, LOSS, DecisionCells, prior_of
from grader.models.parts.deciding.spec import DecidingSpec

MOST_CHARTS = 4


@dataclass(frozen=True, kw_only=True)
class Decider:
    """A wrong rule replaces one of the fields from `losses` on."""

    spec: DecidingSpec
    deciding: DecisionCells

    losses: Rows | None  # a row for each true class
    uses_priors: bool = True
    divides: bool = True
    rescales_risks: bool = False
    takes_worst: bool = False

    def joint(self, likelihood: Expr, prior: Expr) -> Expr:
        return likelihood * prior if self.uses_priors else likelihood

    def decide(self, tape: Tape, joints: Quantities, t: int, path: KeyPath) -> None:
        """`t` counts the observations from 0, and `path` leads to this one in the spec."""
        cells, scores = self.deciding, joints
        remedy = "every class has a probability of 0 here, or one below 1e-30; change the numbers"
        tape.require_positive(total(joints), path, remedy)
        if cells.posteriors:
            scores = self.posteriors(tape, joints)
        if self.losses:
            if self.rescales_risks:
                scores = joints if cells.posteriors else [each / total(joints) for each in joints]
            columns = zip(cells.risks, zip(*self.losses, strict=True), strict=True)
            scores = [tape.record(cell, dot(column, scores)) for cell, column in columns]
        options = zip(cells.decision.labels, scores, strict=True)
        greatest = (self.losses is None) != self.takes_worst
        chosen = tape.record(cells.decision, Best(options, self.spec.ties, greatest=greatest))
        if t < MOST_CHARTS:
            tape.draw(self.chart, scores, chosen, t + self.spec.first_index)

    def posteriors(self, tape: Tape, joints: Quantities) -> Quantities:
        evidence = tape.record(EVIDENCE, total(joints))
        found: list[Expr] = []
        for cell, joint in zip(self.deciding.posteriors, joints, strict=True):
            rest = constant(1) - total(found) if len(found) == len(joints) - 1 else None
            found.append(tape.record(cell, joint / evidence if self.divides else joint, also=rest))
        return found

    def threshold(self, priors: Quantities) -> Expr:
        """The likelihood ratio above which the first of two classes is chosen."""
        if self.losses is None:
            return priors[1] / priors[0] if self.uses_priors else constant(1)
        (right1, wrong1), (wrong2, right2) = self.losses
        if not self.uses_priors:
            return (wrong2 - right2) / (wrong1 - right1)
        return priors[1] * (wrong2 - right2) / (priors[0] * (wrong1 - right1))

    def chart(self, value: Valuer, scores: Quantities, chosen: Line, t: int) -> Bars:
        if self.losses:
            caption = Text("Risks for observation {number}", number=t)
        elif self.deciding.posteriors:
            caption = Text("Posteriors for observation {number}", number=t)
        else:
            caption = Text("Joint scores for observation {number}", number=t)
        named = zip(self.deciding.decision.labels, map(value, scores), strict=True)
        return Bars(
            caption, [Bar(Shown(name), size, name == value(chosen)) for name, size in named]
        )


def given_priors(names: Sequence[str], priors: Sequence[Number]) -> list[Given]:
    return [Given(prior, prior_of(name)) for name, prior in zip(names, priors, strict=True)]


def given_losses(spec: DecidingSpec, *, transposed: bool = False) -> Rows | None:
    """Each keeps the indices that it has in the table as it is printed."""
    if spec.loss is None:
        return None
    printed = given_matrix(spec.loss, LOSS)
    return (
        printed if (spec.loss_rows == "class") != transposed else list(zip(*printed, strict=True))
    )


def decider_fields(spec: DecidingSpec) -> dict[str, Any]:
    """The fields of a Decider, for the constructor of a subclass."""
    return {"spec": spec, "deciding": DecisionCells(spec), "losses": given_losses(spec)}
