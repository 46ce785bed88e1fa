"""The keys of `rnn`, and the givens that they come to."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number
from grader.errors import Message, too_many
from grader.models.fields import Point, Salvaged, Section, intact, listing
from grader.models.formulas import FormulaSpec
from grader.models.parts import points
from grader.models.parts.nested import nested, shape_of, transposed, with_axes
from grader.models.spec import Flaw

MAX_STEPS = 40
MAX_SIZE = 10

GateName: TypeAlias = Literal["forget", "input", "candidate", "output", "update", "reset"]
Table: TypeAlias = list[list[Number]]
Weights = Annotated[Any, nested(2, 2 * MAX_SIZE)]

# For each type of cell its gates, each with its letter in the formulas.
GATES: Mapping[str, Mapping[GateName, str]] = {
    "plain": {},
    "lstm": {"forget": "f", "input": "i", "candidate": "g", "output": "o"},
    "gru": {"update": "z", "reset": "r", "candidate": "g"},
}


class Gate(Section):
    W: Weights
    U: Weights | None = None
    b: Point | None = None


class RnnSpec(FormulaSpec):
    inputs: Annotated[list[Annotated[Point, Salvaged]], listing(1, MAX_STEPS, Message("inputs"))]
    """The input of each step, as a number or a list."""
    cell: Literal["plain", "lstm", "gru"] = "plain"
    """The type of the recurrent cell."""
    W: Weights | None = None
    """A plain cell's weights for the input, with a row for each unit. For one unit, a list or a
    number will do."""
    U: Weights | None = None
    """Its weights for the previous state. Without them, `W` has the weights for both."""
    b: Point | None = None
    """Its bias, one for all units or one for each."""
    gates: dict[GateName, Annotated[Gate, Salvaged]] | None = None
    """The weights of each gate, as `{W, U, b}`. An LSTM has `forget`, `input`, `candidate` and
    `output`; a GRU has `update`, `reset` and `candidate`."""
    joined: Literal["state_first", "input_first"] = "state_first"
    """Whether a `W` without a `U` multiplies [h, x] or [x, h]."""
    h0: Point | None = None
    """The state before the first step. By default it is 0."""
    c0: Point | None = None
    """An LSTM's cell state before the first step. By default it is 0."""
    activation: Literal["tanh", "sigmoid", "relu", "linear"] = "tanh"
    """The function that the formulas have as tanh. The gates are always sigmoid."""
    update_gate: Literal["takes_new", "keeps_old"] = "takes_new"
    """Whether a GRU's z is the share of the candidate, or as in PyTorch that of the old state."""
    reset_gate: Literal["before_weights", "after_weights"] = "before_weights"
    """Whether a GRU's candidate has U·(r·h), or as in PyTorch r·(U·h)."""
    V: Weights | None = None
    """The weights of an output layer, with a row for each output."""
    output_bias: Point | None = None
    """The bias of the output layer."""
    output_activation: Literal["linear", "sigmoid", "tanh", "relu", "softmax"] = "linear"
    """The activation of the output layer."""
    outputs: Literal["each", "last"] = "each"
    """Whether there is an output after `each` step, or only after the `last`."""

    @cached_property
    def weights(self) -> Mapping[str, Gate]:
        """By the subscript that they have in the formulas."""
        if self.cell == "plain":
            return {"": Gate.model_construct(W=self.W, U=self.U, b=self.b)}
        return {f"_{letter}": (self.gates or {})[name] for name, letter in GATES[self.cell].items()}

    @cached_property
    def units(self) -> int:
        first = next(iter(self.weights.values()))
        return len(with_axes(first.W, 2) if first.U is None else with_axes(first.U, 1))

    @property
    def output_rows(self) -> Table:
        """For one unit, a plain list has a weight for each output."""
        return _as_rows(self.V, is_a_column=self.units == 1)

    def givens(self) -> Mapping[str, Any]:
        units = self.units
        found = {"X": [_plain(x) for x in self.inputs], "h": _for_each(self.h0, units)}
        if self.cell == "lstm":
            found["c"] = _for_each(self.c0, units)
        for subscript, gate in self.weights.items():
            found[f"W{subscript}"], found[f"U{subscript}"] = map(_plain, self._matrices(gate))
            found[f"b{subscript}"] = _for_each(gate.b, units) if self._has_bias else None
        if self.V is not None:
            found["V"] = _plain(self.output_rows)
            found["b_y"] = self.output_bias and _for_each(self.output_bias, len(self.output_rows))
        return found

    def _matrices(self, gate: Gate) -> tuple[Table, Table]:
        """The weights for the input, and those for the state."""
        rows = _as_rows(gate.W, is_a_column=self.units > 1)
        if gate.U is not None:
            return rows, with_axes(gate.U, 2)
        cut = self.units if self.joined == "state_first" else -self.units
        left, right = [row[:cut] for row in rows], [row[cut:] for row in rows]
        return (right, left) if cut > 0 else (left, right)

    @property
    def _has_bias(self) -> bool:
        return any(gate.b for gate in self.weights.values())

    def choices(self) -> Mapping[str, bool]:
        return {
            "has_one_input": len(self.inputs[0]) == 1,
            "has_one_unit": self.units == 1,
            "has_bias": self._has_bias,
            "has_outputs": self.V is not None,
            "has_output_bias": bool(self.output_bias),
        }

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if intact(*dict(self).values()):
            yield from list(self._flaws_of_keys()) or self._flaws_of_shapes()

    def _flaws_of_keys(self) -> Iterator[Flaw]:
        yield from points.size_flaws(points.each_point(self.inputs, "inputs"), MAX_SIZE)
        if self.cell == "plain" and self.gates:
            yield Flaw(
                ("gates",), Message("a plain cell has no gates; add cell: lstm or cell: gru")
            )
        elif self.cell == "plain" and self.W is None:
            yield Flaw((), Message("the weights are missing; add W and U"))
        elif {*(self.gates or ())} != {*GATES[self.cell]}:
            yield Flaw(
                ("gates",),
                Message("give just these gates: {names}", names=", ".join(GATES[self.cell])),
            )
        for key in () if self.cell == "plain" else ("W", "U", "b"):
            if getattr(self, key) is not None:
                yield Flaw(
                    (key,), Message("each gate has its own weights; write them under 'gates'")
                )
        if self.c0 and self.cell != "lstm":
            yield Flaw(("c0",), Message("only an LSTM has a cell state; remove it"))
        if self.V is None and (self.output_bias or self.output_activation != "linear"):
            yield Flaw((), Message("the output layer has no weights; add V"))

    def _flaws_of_shapes(self) -> Iterator[Flaw]:
        units, size = self.units, len(self.inputs[0])
        if units > MAX_SIZE:
            yield Flaw((), too_many(MAX_SIZE, Message("units")))
        paths: list[KeyPath] = [("gates", name) for name in GATES[self.cell]] or [()]
        for path, gate in zip(paths, self.weights.values(), strict=True):
            columns = size + units * (gate.U is None)
            if shape_of(_as_rows(gate.W, is_a_column=units > 1)) != (units, columns):
                remedy = Message("give {units} × {columns} weights", units=units, columns=columns)
                if gate.U is None:
                    remedy = Message("{remedy}, or add U", remedy=remedy)
                yield Flaw((*path, "W"), remedy)
            if gate.U is not None and shape_of(with_axes(gate.U, 2)) != (units, units):
                yield Flaw(
                    (*path, "U"),
                    Message("give {units} × {units} weights, a row for each unit", units=units),
                )
            yield from _length_flaws((*path, "b"), gate.b, units)
        yield from _length_flaws(("h0",), self.h0, units)
        yield from _length_flaws(("c0",), self.c0, units)
        if self.V is not None:
            rows = self.output_rows
            if len(rows[0]) != units:
                yield Flaw(
                    ("V",),
                    Message(
                        "each row needs as many weights as there are units: {units}", units=units
                    ),
                )
            if self.output_activation == "softmax" and len(rows) < 2:
                yield Flaw(
                    ("V",), Message("softmax takes at least two outputs; add a row, or use sigmoid")
                )
            yield from _length_flaws(("output_bias",), self.output_bias, len(rows))


def _as_rows(weights: Any, *, is_a_column: bool) -> Table:
    """`is_a_column` says how a plain list is meant."""
    rows: Table = with_axes(weights, 2)
    return transposed(rows) if is_a_column and len(shape_of(weights)) == 1 else rows


def _plain(numbers: Any) -> Any:
    """Without the axes of length 1, so that one unit's weight is a number and has no index."""
    if not isinstance(numbers, list):
        return numbers
    return _plain(numbers[0]) if len(numbers) == 1 else list(map(_plain, numbers))


def _for_each(numbers: list[Number] | None, count: int) -> Any:
    """One number stands for all, and none for zeros."""
    return _plain(numbers if numbers and len(numbers) > 1 else (numbers or [ZERO]) * count)


def _length_flaws(path: KeyPath, numbers: list[Number] | None, count: int) -> Iterator[Flaw]:
    if numbers and len(numbers) not in (1, count):
        yield Flaw(
            path,
            Message("give one number, or {count}, one for each unit", count=count)
            if count > 1
            else Message("give one number"),
        )
