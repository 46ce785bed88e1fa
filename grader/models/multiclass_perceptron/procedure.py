"""Several classes: reward the true class, and punish the rivals that are not below it."""

from dataclasses import dataclass

from grader.engine.expressions import Expr, Given, constant, product
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.multiclass_perceptron.form import Cells, inputs
from grader.models.multiclass_perceptron.picture import decision_regions
from grader.models.multiclass_perceptron.punishing import Punished
from grader.models.multiclass_perceptron.spec import MulticlassSpec
from grader.models.parts.arrays import Quantities, Rows, record_each, record_updates
from grader.models.parts.neuron.cells import RATE
from grader.models.parts.neuron.neuron import NetInput, with_bias, without_bias
from grader.models.parts.neuron.stopping import training_stops


@dataclass(frozen=True, kw_only=True)
class Multiclass:
    """A wrong rule replaces one of the fields from `net_input` on."""

    spec: MulticlassSpec
    cells: Cells
    samples: Rows

    net_input: NetInput
    rate: Given | None
    only_winner: bool
    ties_count: bool = True
    punishes_all: bool = False
    rewards: bool = True
    trains_bias: bool = True

    def run(self, tape: Tape) -> None:
        spec, w = self.spec, self.first_weights()
        for epoch in tape.rounds(spec.epochs):
            history = [w]
            for t, x in enumerate(self.samples):
                tape.at(epoch, t + 1)
                w = self.learn(tape, w, x, spec.names.index(spec.samples[t].target))
                history.append(w)
            tape.at(epoch)
            tape.draw(decision_regions, spec, w)
            flattened = [[weight for row in each for weight in row] for each in history]
            is_last = epoch >= spec.stop.max_epochs
            if not spec.epochs and training_stops(tape, None, flattened, is_last=is_last):
                break
        tape.at("final")
        for cells, row in zip(self.cells.finals, w, strict=True):
            for cell, weight in zip(cells, row, strict=True):
                tape.repeat(cell, weight)

    def first_weights(self) -> Rows:
        spec = self.spec
        rows = [[*row, *(spec.bias or ())[k : k + 1]] for k, row in enumerate(spec.weights)]
        return [
            [Given(value, cell.symbol) for cell, value in zip(*pair, strict=True)]
            for pair in zip(self.cells.weights, rows, strict=True)
        ]

    def learn(self, tape: Tape, w: Rows, x: Quantities, true: int) -> Rows:
        cells, names = self.cells, self.spec.names
        tape.show(Text("The true class is {name}.", name=names[true]))
        d = record_each(tape, cells.discriminants, [self.net_input(x, row) for row in w])
        decision = Punished(d, names, true, self.only_winner, self.ties_count)
        punished = tape.choose(cells.punished, decision).outcome
        assert isinstance(punished, tuple)
        new = []
        for k, row in enumerate(w):
            moved = row
            if punished and k == true and self.rewards:
                moved = self.corrected(row, x, rewarded=True)
            elif punished and k != true and (names[k] in punished or self.punishes_all):
                moved = self.corrected(row, x, rewarded=False)
            new.append(record_updates(tape, cells.weights[k], row, moved))
        return new

    def corrected(self, row: Quantities, x: Quantities, *, rewarded: bool) -> Quantities:
        steps: list[Expr] = [product(self.rate, each) for each in x]
        if self.trains_bias and len(row) > len(x):
            steps.append(constant(1) if self.rate is None else self.rate)
        moved = [w + step if rewarded else w - step for w, step in zip(row, steps, strict=False)]
        return [*moved, *row[len(moved) :]]


def procedure(spec: MulticlassSpec) -> Multiclass:
    return Multiclass(
        spec=spec,
        cells=Cells(spec),
        samples=inputs(spec),
        net_input=without_bias if spec.bias is None else with_bias,
        rate=None if spec.learning_rate == 1 else Given(spec.learning_rate, RATE),
        only_winner=spec.punish == "winner",
    )
