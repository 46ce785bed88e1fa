"""Choosing the class with the greatest posterior, or the decision with the least risk."""

from collections.abc import Sequence

from grader.engine.decisions import REJECT
from grader.engine.events import Line
from grader.engine.expressions import Expr, Given, KeyPath, constant, dot, total
from grader.engine.numbers import Number
from grader.engine.pictures import Bar, Bars
from grader.engine.prose import Shown, Text, Valuer
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.parts.arrays import Quantities, Rows, given_matrix, record_each
from grader.models.parts.choosing import Chooser, Options
from grader.models.parts.deciding.cells import EVIDENCE, LOSS, THETA, DecisionCells, prior_of
from grader.models.parts.deciding.spec import DecidingSpec

MOST_CHARTS = 4


class Decider(Chooser):
    def __init__(self, spec: DecidingSpec) -> None:
        self.spec = spec
        self.deciding = DecisionCells(spec)
        self.losses = given_losses(spec)  # a row for each true class
        self.ties = spec.ties
        self.cutoff = spec.cutoff

    def decide(self, tape: Tape, joints: Quantities, t: int, path: KeyPath) -> None:
        """`t` counts the observations from 0, and `path` leads to this one in the spec."""
        cells = self.deciding
        require_evidence(tape, joints, path)
        posteriors = self.posteriors(tape, joints) if cells.posteriors else []
        scores, best = posteriors or joints, self.greatest
        if self.losses:
            weights = self.risk_weights(joints, posteriors)
            risks = [dot(column, weights) for column in zip(*self.losses, strict=True)]
            scores, best = record_each(tape, cells.risks, risks), self.least
        chosen = tape.record(cells.decision, best(self.options(scores)))
        if t < MOST_CHARTS:
            tape.draw(self.chart, scores, chosen, t + self.spec.first_index)

    def options(self, scores: Quantities) -> Options:
        """Each decision with its score. A threshold is the score that a posterior has to beat."""
        options = dict(zip(self.deciding.decision.labels, scores, strict=False))
        if self.cutoff:
            options[self.cutoff.otherwise] = Given(self.cutoff.level, THETA)
        return options.items()

    def posteriors(self, tape: Tape, joints: Quantities) -> Quantities:
        evidence = tape.record(EVIDENCE, total(joints))
        found: list[Expr] = []
        for cell, joint in zip(self.deciding.posteriors, joints, strict=True):
            rest = constant(1) - total(found) if len(found) == len(joints) - 1 else None
            found.append(tape.record(cell, self.posterior(joint, evidence), also=rest))
        return found

    def joint(self, likelihood: Expr, prior: Expr) -> Expr:
        return likelihood * prior

    def posterior(self, joint: Expr, evidence: Expr) -> Expr:
        return joint / evidence

    def risk_weights(self, joints: Quantities, posteriors: Quantities) -> Quantities:
        """What the losses are multiplied by: the posteriors, if the exercise has them."""
        return posteriors or joints

    def threshold(self, priors: Quantities) -> Expr:
        """The likelihood ratio above which the first of two classes is chosen."""
        if self.losses is None:
            return priors[1] / priors[0]
        (right1, wrong1), (wrong2, right2) = self.losses
        return priors[1] * (wrong2 - right2) / (priors[0] * (wrong1 - right1))

    def chart(self, value: Valuer, scores: Quantities, chosen: Line, t: int) -> Bars:
        if self.losses:
            caption = Text("Risks for observation {number}", number=t)
        elif self.deciding.posteriors:
            caption = Text("Posteriors for observation {number}", number=t)
        else:
            caption = Text("Joint scores for observation {number}", number=t)
        named = zip(self.deciding.decision.labels, map(value, scores), strict=False)
        bars = [Bar(Shown(name), size, name == value(chosen)) for name, size in named]
        if self.cutoff:
            bars.append(Bar(THETA, self.cutoff.level, value(chosen) == REJECT))
        return Bars(caption, bars)


def require_evidence(tape: Tape, joints: Quantities, path: KeyPath) -> None:
    remedy = Message(
        "every class has a probability of 0 here, or one below 1e-30; change the numbers"
    )
    tape.require_positive(total(joints), path, remedy)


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
