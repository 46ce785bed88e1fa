"""Several classes: reward the true class, and punish the rivals that are not below it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product as combinations

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.expressions import Expr, Given, constant, product
from grader.engine.numbers import TIE, ZERO
from grader.engine.pictures import Group, Plane, Region
from grader.engine.prose import Text, Valuer
from grader.engine.ranking import MOST_WAYS_TO_TIE, Best, TooManyTiesError
from grader.engine.tape import Tape
from grader.models.multiclass_perceptron.form import Cells, inputs
from grader.models.multiclass_perceptron.spec import MulticlassSpec
from grader.models.parts.arrays import Quantities, Rows
from grader.models.parts.neuron.cells import RATE
from grader.models.parts.neuron.neuron import NetInput, with_bias, without_bias
from grader.models.parts.neuron.stopping import training_stops
from grader.models.parts.points import axes_of


class Punished(Decision):
    """The set of rivals whose discriminant is not below the true class's; or the greatest one."""

    __slots__ = ("names", "only_winner", "ties_count", "true")

    def __init__(
        self, d: Quantities, names: Sequence[str], true: int, only_winner: bool, ties_count: bool
    ) -> None:
        self.parts = tuple(d)
        self.names, self.true = names, true
        self.only_winner, self.ties_count = only_winner, ties_count

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        (least, most), margin = spans[self.true], -TIE if self.ties_count else TIE
        ways = {
            j: (True,) * (high >= least + margin) + (False,) * (low < most + margin)
            for j, (low, high) in enumerate(spans)
            if j != self.true
        }
        if 2 ** sum(len(way) - 1 for way in ways.values()) > MOST_WAYS_TO_TIE:
            raise TooManyTiesError
        sets = [
            [j for j, is_in in zip(ways, way, strict=True) if is_in]
            for way in combinations(*ways.values())
        ]
        if self.only_winner:
            return tuple(dict.fromkeys(each for own in sets for each in self._winners(own, spans)))
        return tuple(tuple(self.names[j] for j in own) for own in sets)

    def _winners(self, rivals: Sequence[int], spans: Sequence[Span]) -> Outcomes:
        if not rivals:
            return ((),)
        best = Best((((self.names[j],), self.parts[j]) for j in rivals), "any", greatest=True)
        return best.possible([spans[j] for j in rivals])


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
            tape.draw(_regions, spec, w)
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
        d = [
            tape.record(c, self.net_input(x, row))
            for c, row in zip(cells.discriminants, w, strict=True)
        ]
        decision = Punished(d, names, true, self.only_winner, self.ties_count)
        punished = tape.choose(cells.punished, decision).outcome
        assert isinstance(punished, tuple)
        new = []
        for k, row in enumerate(w):
            moved = row
            if punished and (
                self.rewards if k == true else self.punishes_all or names[k] in punished
            ):
                moved = self.corrected(row, x, rewarded=k == true)
            new.append(
                [tape.record(*each) for each in zip(cells.weights[k], moved, row, strict=True)]
            )
        return new

    def corrected(self, row: Quantities, x: Quantities, *, rewarded: bool) -> Quantities:
        steps: list[Expr] = [product(self.rate, each) for each in x]
        if self.trains_bias and len(row) > len(x):
            steps.append(constant(1) if self.rate is None else self.rate)
        moved = [w + step if rewarded else w - step for w, step in zip(row, steps, strict=False)]
        return [*moved, *row[len(moved) :]]


def _regions(value: Valuer, spec: MulticlassSpec, w: Rows) -> Plane | None:
    if len(spec.weights[0]) != 2:
        return None
    groups = [Group(k, [each.x for each in spec.samples if each.target == k]) for k in spec.names]
    regions = [Region(k, [*map(value, row), ZERO][:3]) for k, row in enumerate(w)]
    return Plane(Text("Decision regions after this epoch"), axes_of(2), groups, regions)


def procedure(spec: MulticlassSpec) -> Multiclass:
    return Multiclass(
        spec=spec,
        cells=Cells(spec),
        samples=inputs(spec),
        net_input=without_bias if spec.bias is None else with_bias,
        rate=None if spec.learning_rate == 1 else Given(spec.learning_rate, RATE),
        only_winner=spec.punish == "winner",
    )
