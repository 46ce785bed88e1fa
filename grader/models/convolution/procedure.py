"""Each filter slides over the padded input; its sums are then activated and pooled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Expr, Extreme, Given, Symbol, dot, total
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.convolution.picture import windows_picture
from grader.models.convolution.spec import ConvolutionSpec, Volume
from grader.models.parts.activations import SMOOTH
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    flat,
    matrix_cells,
    mean_of,
    record_each,
    show_array,
    vector_cells,
)
from grader.models.parts.windows import Window

X, W, B, S, Y, P = (Symbol(letter, key=letter) for letter in "xwbsyp")
SUM = Kind("sum", Text("sum over a window"), "sums")
ACTIVATION = Kind("activation", Text("activation"), "activations")
POOLED = Kind("pooled", Text("pooled value"), "pooling")
# What people call the map, where the task has only one.
_RESULT = ("output", "out", "result", "feature map", "y", "z", "o", "wynik", "выход", "результат")

POOLINGS: Mapping[str, Callable[[Quantities], Expr]] = {
    "max": partial(Extreme, greatest=True),
    "min": partial(Extreme, greatest=False),
    "average": mean_of,
    "sum": total,
}


class Convolution:
    def __init__(self, spec: ConvolutionSpec) -> None:
        self.spec = spec
        self.flip = spec.flip
        self.pooling = spec.pooling
        self.maps = len(spec.filters or spec.channels)
        shapes = [(SUM, S, spec.map_shape)] * bool(spec.filters)
        shapes += [(ACTIVATION, Y, spec.map_shape)] * (spec.activation != "linear")
        shapes += [(POOLED, P, spec.pooled_shape)] * bool(spec.pooling)
        cells = {
            kind: self._cells(kind, symbol, shape, _RESULT if len(shapes) == 1 else ())
            for kind, symbol, shape in shapes
        }
        self.sums, self.activations, self.pooled = (
            cells.get(kind, []) for kind in (SUM, ACTIVATION, POOLED)
        )

    def _cells(
        self, kind: Kind, symbol: Symbol, shape: Sequence[int], aliases: tuple[str, ...]
    ) -> list[list[Cell]]:
        rows, columns = shape
        if self.spec.is_a_sequence:
            return [vector_cells(symbol.letter, kind, symbol, columns, aliases)]
        cells = matrix_cells(symbol.letter, kind, symbol, rows, columns)
        array = cells[0][0].array and replace(cells[0][0].array, aliases=aliases)
        return [[replace(cell, array=array) for cell in row] for row in cells]

    def run(self, tape: Tape) -> None:
        for index in tape.rows(range(self.maps)) if self.maps > 1 else [0]:
            sums: Rows = []
            if self.spec.filters:
                outputs = sums = _record(tape, self.sums, partial(self.sum_at, index))
            else:
                outputs = [list(map(Given, row)) for row in self.spec.channels[index]]
            if self.activations:
                outputs = _record(tape, self.activations, partial(self.activation_at, sums))
            pooled = _record(tape, self.pooled, partial(self.pooled_at, outputs))
            tape.draw(windows_picture, self.spec, index, sums, outputs, pooled)

    def sum_at(self, index: int, i: int, j: int) -> Expr:
        """Of the filter with this index, in row i and column j of its map."""
        down, across = (self.moved(self.aligned(window)) for window in self.spec.windows)
        places = list(product(down.covered(i), across.covered(j)))
        inputs, weights = list[Expr](), list[Expr]()
        for channel, kernel in self.channels(self.spec.filters[index]):
            inputs += [Given(self.spec.entry(channel, *place), X) for place in places]
            weights += [Given(weight, W) for weight in flat(kernel)[:: -1 if self.flip else 1]]
        weighted = dot(inputs, weights)
        biases = self.spec.biases
        return self.with_bias(weighted, Given(biases[index], B)) if biases else weighted

    def aligned(self, window: Window) -> Window:
        """Its first place is on the corner of the padding."""
        return window

    def moved(self, window: Window) -> Window:
        """Its places are a stride apart."""
        return window

    def channels(self, kernel: Volume) -> Iterable[tuple[int, Sequence[Sequence[Number]]]]:
        return enumerate(kernel)

    def with_bias(self, weighted: Expr, bias: Expr) -> Expr:
        return weighted + bias

    def activation_at(self, sums: Rows, i: int, j: int) -> Expr:
        return SMOOTH[self.spec.activation].output(sums[i][j])

    def pooled_at(self, outputs: Rows, i: int, j: int) -> Expr:
        down, across = map(self.pool_moved, self.spec.pool_windows)
        entries = [outputs[a][b] for a in down.covered(i) for b in across.covered(j)]
        return POOLINGS[str(self.pooling)](entries)

    def pool_moved(self, window: Window) -> Window:
        return window


def _record(tape: Tape, cells: Sequence[Sequence[Cell]], entry: Callable[[int, int], Expr]) -> Rows:
    rows = [
        record_each(tape, row, (entry(i, j) for j in range(len(row))))
        for i, row in enumerate(cells)
    ]
    if cells and cells[0][0].array:
        show_array(tape, cells[0][0].array.symbol, rows)
    return rows
