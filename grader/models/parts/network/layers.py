"""A layer's cells and formulas."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Given, Symbol
from grader.models.parts.activations import STEPS
from grader.models.parts.arrays import Rows, matrix_cells, vector_cells
from grader.models.parts.network.spec import Layer
from grader.models.parts.neuron import cells

# For each layer, a row for each unit: its weights, and last its bias or threshold.
Parameters: TypeAlias = Sequence[Rows]

SLOPE = Symbol("β", key="slope")
# Textbooks' letters for a whole layer's values, and their words before a unit's name.
_USUAL_NAMES = {
    "s": (("z", "net", "v"), ("net", "z", "in")),
    "y": (("a", "out"), ("out", "a", "")),
    "delta": (("δ",), ("δ", "delta")),
}


class Stage:
    """One layer as a form has it. The names of a lone neuron's cells have no numbers."""

    def __init__(self, layer: Layer, number: int, layers: int) -> None:
        self.layer = layer
        self.number = number
        self.units = len(layer.weights)
        self.is_step = layer.activation in STEPS
        self.offset = cells.BIAS if layer.bias else cells.THRESHOLD if layer.threshold else None
        self._is_alone = layers == 1 == self.units
        self._role = "ho"[number - 1] if layers == 2 else ""
        self._superscript = f"({number})" * (layers > 1)
        output, _ = cells.output_cells(Sort.DECISION if self.is_step else Sort.NUMBER)
        self.sums = self.for_each_unit(cells.S)
        self.outputs = [] if layer.activation == "linear" else self.for_each_unit(output)
        if number == layers > 1 == len(self.outputs):
            self.outputs = [replace(each, aliases=(*each.aliases, "ŷ")) for each in self.outputs]

    def own(self, symbol: Symbol) -> Symbol:
        return symbol._replace(superscript=self._superscript)

    def for_each_unit(self, cell: Cell) -> list[Cell]:
        if self._is_alone or cell.symbol is None:
            return [cell]
        letters, words = _USUAL_NAMES.get(cell.name, ((), ()))
        whole = tuple(f"{a}{b}{self.number}{c}" for a in letters for b, c in ("[]", "()"))
        name, symbol = f"{cell.name}{self.number}", self.own(cell.symbol)
        return [
            replace(each, aliases=tuple(word + unit for word in words for unit in self._units(j)))
            for j, each in enumerate(vector_cells(name, cell.kind, symbol, self.units, whole), 1)
        ]

    def _units(self, j: int) -> list[str]:
        """What a unit is called in a network with one hidden layer: h1, o1, or o if alone."""
        return [f"{self._role}{j}", *[self._role] * (self.units == 1)] if self._role else []

    def for_each_weight(self, name: str, kind: Kind, symbol: Symbol) -> list[list[Cell]]:
        inputs = len(self.layer.weights[0])
        if self._is_alone:
            return [vector_cells(name, kind, symbol, inputs)]
        return matrix_cells(f"{name}{self.number}", kind, self.own(symbol), self.units, inputs)

    def parameter_cells(self, kind: Kind) -> list[list[Cell]]:
        rows = self.for_each_weight("w", kind, cells.WEIGHT)
        offsets = self.for_each_unit(Cell("b", kind, self.offset)) if self.offset else []
        return [[*row, *offsets[j : j + 1]] for j, row in enumerate(rows)]

    def given_parameters(self) -> list[list[Given]]:
        rows = [[*row, *self.layer.offsets[j : j + 1]] for j, row in enumerate(self.layer.weights)]
        return [
            [Given(value, cell.symbol) for cell, value in zip(*pair, strict=True)]
            for pair in zip(self.parameter_cells(cells.UPDATE), rows, strict=True)
        ]

    def unasked(self) -> None:
        """The sums and outputs need not be written."""
        for row in (self.sums, self.outputs):
            kind = replace(row[0].kind, asked=False) if row else None
            row[:] = [replace(cell, kind=kind) for cell in row if kind]


def stages(layers: Sequence[Layer]) -> list[Stage]:
    return [Stage(layer, number, len(layers)) for number, layer in enumerate(layers, 1)]
