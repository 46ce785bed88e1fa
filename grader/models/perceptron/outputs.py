"""A perceptron with several outputs: neurons that share their inputs, and each learn alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from grader.engine.events import Array, Cell, Kind, Line
from grader.engine.expressions import Expr, Given, total
from grader.engine.pictures import Graph
from grader.engine.prose import Text, Valuer
from grader.engine.tape import Tape
from grader.models.parts import points
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    flat,
    given_vector,
    record_updates,
    vector_cells,
)
from grader.models.parts.network.picture import network
from grader.models.parts.neuron import cells, stopping
from grader.models.parts.neuron.neuron import Lesson, first_weights, offset_symbol
from grader.models.perceptron.procedure import CHECK_Y, Perceptron, Y
from grader.models.perceptron.spec import OutputsSpec


class PerceptronLayer(Perceptron):
    """Its `spec` is that of the first output alone, whose formulas serve for all."""

    def __init__(self, spec: OutputsSpec) -> None:
        units = spec.units
        super().__init__(units[0])
        self.count = len(units)
        self.targets = [
            given_vector(
                [unit.samples[t].target for unit in units],
                cells.TARGET,
                "target",
                ("samples", t, "target"),
            )
            for t in spec.sequence
        ]
        self.sum_cells, self.output_cells = self.for_each_unit(cells.S), self.for_each_unit(Y)
        self.second_cells = list(
            zip(self.for_each_unit(cells.CHECK_S), self.for_each_unit(CHECK_Y), strict=True)
        )
        self.weight_cells = self.parameter_cells(cells.UPDATE)
        given = ([w for _, w in first_weights(unit)] for unit in units)
        self.first_weights = [
            [Given(w.evaluate({}), cell.symbol) for cell, w in zip(own, row, strict=True)]
            for own, row in zip(self.weight_cells, given, strict=True)
        ]
        self.first, self.updates = [], flat(self.weight_cells)

    def for_each_unit(self, cell: Cell) -> list[Cell]:
        assert cell.symbol is not None
        own = vector_cells(cell.name, cell.kind, cell.symbol, self.count)
        array = Array(cell.name, cell.symbol, self.count, bracketed=False)
        again = (cell.again and f"{cell.again}{j}" for j in range(1, self.count + 1))
        return [
            replace(each, array=array, again=name) for each, name in zip(own, again, strict=True)
        ]

    def parameter_cells(self, kind: Kind) -> list[list[Cell]]:
        """For each output its weights, and last its bias or threshold."""
        offset = offset_symbol(self.spec)
        return [
            vector_cells(f"w{j}", kind, cells.WEIGHT.numbered(j), self.spec.inputs)
            + ([Cell(f"b{j}", kind, offset.numbered(j))] if offset else [])
            for j in range(1, self.count + 1)
        ]

    @property
    def givens_in_rows(self) -> list[list[Given]]:
        return [[*x, *d] for (x, _), d in zip(self.samples, self.targets, strict=True)]

    def run(self, tape: Tape) -> None:
        w: Rows = self.first_weights
        for epoch in tape.rounds(self.spec.fixed_epochs):
            history, outputs = self.train_all(tape, epoch, w)
            w = history[-1]
            error = self.error_of_all(tape, epoch, history, outputs)
            tape.draw(self.drawn, w)
            if self.stops(tape, epoch, error, list(map(flat, history))):
                break
        tape.at("final")
        finals = zip(flat(self.parameter_cells(cells.FINAL_WEIGHT)), flat(w), strict=True)
        lines = [tape.repeat(cell, weight) for cell, weight in finals]
        size = len(w[0])
        w = [lines[start : start + size] for start in range(0, len(lines), size)]
        for point in tape.rows(self.spec.classify, "classify"):
            for j, row in enumerate(w):
                s = tape.record(self.sum_cells[j], self.net_input(points.inputs_of(point), row))
                tape.record(self.output_cells[j], self.activation(s, row))

    def train_all(self, tape: Tape, epoch: int, w: Rows) -> tuple[list[Rows], list[Line]]:
        """One epoch. Returns the weights before it and after each step, and all the outputs."""
        history, outputs = [w], []
        lessons: list[list[Lesson]] = [[] for _ in w]
        for t, (x, _) in enumerate(tape.rows(self.samples, epoch)):
            used = [self.weights_in_use(own) for own in zip(*history, strict=True)]
            for j, d in enumerate(self.targets[t]):
                s = tape.record(self.sum_cells[j], self.net_input(x, used[j]))
                y = tape.choose(self.output_cells[j], self.activation(s, used[j]))
                if signal := self.signal(d, y, y.outcome == d.value):
                    lessons[j].append((signal, x))
                outputs.append(y)
            new = w
            if self.spec.mode == "online" or t + 1 == len(self.samples):
                new, lessons = self.all_corrected(w, lessons), [[] for _ in w]
            w = [
                record_updates(tape, *each) for each in zip(self.weight_cells, w, new, strict=True)
            ]
            history.append(w)
        return history, outputs

    def all_corrected(self, w: Rows, lessons: Sequence[Sequence[Lesson]]) -> Rows:
        pairs = zip(w, lessons, strict=True)
        return [self.corrected(row, own) if own else row for row, own in pairs]

    def error_of_all(
        self, tape: Tape, epoch: int, history: Sequence[Rows], outputs: Quantities
    ) -> Line | None:
        if self.spec.error_pass == "final_weights":
            tape.at(epoch)
            tape.show(stopping.SECOND_PASS)
            outputs = list(self.second_outputs(tape, epoch, history))
        tape.at(epoch)
        if self.spec.error_pass == "none":
            return None
        pairs = zip(chain(*self.targets), outputs, strict=False)
        return tape.record(cells.ERROR, total(abs(d - y) for d, y in pairs))

    def second_outputs(self, tape: Tape, epoch: int, history: Sequence[Rows]) -> Iterator[Expr]:
        w = [self.weights_to_check(own) for own in zip(*history, strict=True)]
        for x, _ in tape.rows(self.samples, epoch):
            for (sum_cell, output_cell), row, last in zip(
                self.second_cells, w, history[-1], strict=True
            ):
                s = tape.record(sum_cell, self.second_sum(x, row))
                yield tape.record(output_cell, self.activation(s, last))

    def drawn(self, value: Valuer, w: Rows) -> Graph | None:
        names = [cell.symbol for cell in self.output_cells]
        layer = names, offset_symbol(self.spec), w
        return network(value, Text("The network after this epoch"), [layer])
