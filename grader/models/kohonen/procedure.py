"""Competitive learning: w ← w + η·(x − w), for the winner and its neighbours."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from grader.engine.decisions import Lookup
from grader.engine.expressions import Expr, Given, Symbol, Value, blend, dot, product
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.kohonen.form import EPOCH_RATE, Cells
from grader.models.kohonen.picture import units
from grader.models.kohonen.spec import KohonenSpec
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_vector,
    record_each,
    show_array,
)
from grader.models.parts.distances import METRICS, Metric
from grader.models.parts.neuron.cells import RATE, WEIGHT
from grader.models.parts.points import givens_of

# From the input and the weight to what the rate multiplies.
Pull: TypeAlias = Callable[[Expr, Expr], Expr]

FACTOR = Symbol("h", key="h")


@dataclass(frozen=True, kw_only=True)
class Kohonen:
    """A wrong rule replaces one of the fields from `metric` on."""

    spec: KohonenSpec
    cells: Cells
    neighbourhoods: Callable[[int], dict[str, Value]]  # by radius, for each winner

    metric: Metric
    takes_farthest: bool = False
    pull: Pull = operator.sub
    decays: bool = True
    moves_neighbours: bool = True
    scores_are_stale: bool = False

    def run(self, tape: Tape) -> None:
        spec = self.spec
        w: Rows = [given_vector(row, WEIGHT.numbered(j)) for j, row in enumerate(spec.weights, 1)]
        rate: Expr = Given(spec.learning_rate, RATE)
        samples = givens_of(spec.samples, "samples")
        for epoch in tape.rounds(spec.epochs):
            tape.at(epoch)
            if epoch > 1 and spec.decay != 1:
                rate = tape.record(EPOCH_RATE, Given(spec.decay) * rate if self.decays else rate)
            first = w
            for t, x in enumerate(samples, 1):
                tape.at(epoch, t)
                used = first if self.scores_are_stale else w
                winner, learners = self.compete(tape, epoch, x, used)
                w = [self.learn(tape, j, x, row, rate, winner, learners) for j, row in enumerate(w)]
            tape.draw(units, spec, first, w)

    def compete(self, tape: Tape, epoch: int, x: Quantities, w: Rows) -> tuple[Value, Value]:
        """Returns the winner, and all the units that learn."""
        spec, cells = self.spec, self.cells
        scores = record_each(tape, cells.scores, [self.metric(x, row) for row in w])
        greatest = (spec.winner == "dot_product") != self.takes_farthest
        best = Best(zip(spec.labels, scores, strict=True), spec.ties, greatest=greatest)
        winner = tape.choose(cells.winner, best)
        assert winner.outcome is not None
        if not any(spec.radius):
            return winner.outcome, (winner.outcome,)
        table = self.neighbourhoods(spec.radius_in(epoch) if self.moves_neighbours else 0)
        return winner.outcome, tape.choose(cells.neighbours, Lookup(winner, table)).outcome or ()

    def learn(
        self,
        tape: Tape,
        j: int,
        x: Quantities,
        old: Quantities,
        rate: Expr,
        winner: Value,
        learners: Value,
    ) -> Quantities:
        assert isinstance(learners, tuple)
        label, cells = str(j + 1), self.cells.weights[j]
        if label not in learners:
            return [tape.repeat(*each) for each in zip(cells, old, strict=True)]
        share = self.share(rate, label == winner)
        lines = [
            tape.record(cell, self.moved(w, xi, share), replaces=w, also=blend(w, xi, share))
            for cell, w, xi in zip(cells, old, x, strict=True)
        ]
        show_array(tape, WEIGHT.numbered(j + 1), [lines])
        return lines

    def share(self, rate: Expr, is_winner: bool) -> Expr:
        factor = self.spec.neighbour_factor
        return product(rate, None if is_winner or factor == 1 else Given(factor, FACTOR))

    def moved(self, w: Expr, x: Expr, share: Expr) -> Expr:
        return w + share * self.pull(x, w)


def procedure(spec: KohonenSpec) -> Kohonen:
    labels = spec.labels

    @cache
    def neighbourhoods(radius: int) -> dict[str, Value]:
        return {
            winner: tuple(
                unit for j, unit in enumerate(labels) if spec.steps_between(i, j) <= radius
            )
            for i, winner in enumerate(labels)
        }

    metric = METRICS[spec.distance] if spec.winner == "distance" else dot
    return Kohonen(spec=spec, cells=Cells(spec), neighbourhoods=neighbourhoods, metric=metric)
