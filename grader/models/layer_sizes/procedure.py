"""Layer after layer: the size of its output, and the number of its parameters."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.engine.expressions import (
    CEIL,
    FLOOR,
    Call,
    Expr,
    Given,
    KeyPath,
    Plain,
    constant,
    product,
    total,
)
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.layer_sizes.cells import SYMBOLS, TOTALLED, column, total_of
from grader.models.layer_sizes.picture import network_picture
from grader.models.layer_sizes.spec import GATES, POOLS, Layer, LayerSizesSpec
from grader.models.parts.windows import Window, along, padding_along

_0, _1, _2 = constant(0), constant(1), constant(2)
_TOO_SMALL = Message("nothing is left of the map here; use a larger input, or a smaller window")
_UNEVEN_GROUPS = Message("it must divide the number of the input's channels; change one")
_WITH_CONNECTIONS = ("conv", "depthwise_conv", "dense")


class Shape(NamedTuple):
    """A vector has no `sides`, and its entries count as its channels."""

    sides: Sequence[Expr]
    channels: Expr

    @property
    def entries(self) -> Expr:
        return product(*self.sides, self.channels)


class LayerSizes:
    def __init__(self, spec: LayerSizesSpec) -> None:
        self.spec = spec
        self.side_names = ["size"] if spec.is_square else ["height", "width"]
        sides, channels = spec.input_shape
        names = (self.side_names * 2)[: len(sides)]
        self.input = Shape(
            [Given(n, SYMBOLS[name].numbered(0)) for n, name in zip(sides, names, strict=True)],
            Given(channels, SYMBOLS["channels" if sides else "units"].numbered(0)),
        )

    def run(self, tape: Tape) -> None:
        shapes, jump = [self.input], 1
        field: Expr = _1
        counted: dict[str, list[Expr]] = {name: [] for name in TOTALLED}
        for index, layer in tape.rows(enumerate(self.spec.layers)):
            shapes.append(self.record_shape(tape, layer, shapes[-1], ("layers", index)))
            if "neurons" in self.spec.find:
                tape.record(column("neurons"), shapes[-1].entries)
            if "receptive_field" in self.spec.find and layer.window:
                grown = field + product(_span(layer, 0) - _1, _unless_1(jump))
                field = tape.record(column("receptive_field"), grown)
                jump *= along(layer.step, 0)
            for name, count in self.record_counts(tape, layer, *shapes[-2:]).items():
                counted[name].append(count)
        tape.at()
        for name, counts in counted.items():
            if len(counts) > 1:
                tape.record(total_of(name), total(counts))
        tape.draw(network_picture, self.spec, shapes)

    def record_shape(self, tape: Tape, layer: Layer, before: Shape, path: KeyPath) -> Shape:
        def record(name: str, value: Expr, *, stays: bool) -> Expr:
            cell = column(name, asked="size" in self.spec.find)
            return tape.repeat(cell, value) if stays else tape.record(cell, value)

        if (groups := _unless_1(layer.groups)) is not None:
            remainder = before.channels - groups * Call(FLOOR, before.channels / groups)
            tape.require_positive(_1 - remainder, (*path, "groups"), _UNEVEN_GROUPS)
        sides = []
        has_sides = bool(before.sides) and not layer.gives_a_vector
        for axis, name in enumerate(self.side_names * has_sides):
            side = self.side(layer, before.sides[axis], axis)
            sides.append(record(name, side, stays=not (layer.kernel or layer.size)))
            tape.require_positive(sides[-1], path, _TOO_SMALL)
        channels = self.channels(layer, before)
        line = record("channels" if sides else "units", channels, stays=channels is before.channels)
        return Shape((sides * 2)[: len(before.sides)], line)

    def side(self, layer: Layer, n: Expr, axis: int) -> Expr:
        """The length of an axis of the output, from that of the input."""
        if layer.type == "upsample" and layer.size:
            return n * along(layer.size, axis)
        if not layer.window:
            return n
        stride, padding = along(layer.step, axis), padding_along(layer.padding, axis)
        s, is_transposed = Given(stride, SYMBOLS["stride"]), layer.type == "transposed_conv"
        if padding == "same":
            return n if stride == 1 else n * s if is_transposed else Call(CEIL, n / s)
        window = Window(along(layer.window, axis), dilation=along(layer.dilation, axis))
        width = window.padded(padding).before
        added = self.both_sides(Given(width, SYMBOLS["padding"])) if width else None
        if is_transposed:
            grown = (n - _1) * s + _span(layer, axis)
            return grown if added is None else grown - added
        room = (n if added is None else n + added) - _span(layer, axis)
        is_rounded_up = layer.type in POOLS and self.spec.pool_rounding == "up"
        return self.places(
            room if stride == 1 else Call(CEIL if is_rounded_up else FLOOR, room / s)
        )

    def both_sides(self, padding: Expr) -> Expr:
        return _2 * padding

    def places(self, moves: Expr) -> Expr:
        return moves + _1

    def channels(self, layer: Layer, before: Shape) -> Expr:
        if layer.type == "flatten":
            return before.entries
        if layer.bidirectional and layer.units:
            return _2 * layer.units
        own = layer.filters or layer.units
        return before.channels if own is None else Given(own)

    def record_counts(
        self, tape: Tape, layer: Layer, before: Shape, after: Shape
    ) -> dict[str, Expr]:
        """Those that the spec wants, and that this type of layer has."""
        lines: dict[str, Expr] = {}

        def record(name: str, count: Expr) -> Expr:
            if name in self.spec.find:
                count = lines[name] = tape.record(column(name), count)
            return count

        weights = self.weights(layer, before, after)
        if weights is None:
            each = constant(2 if self.spec.batch_norm == "trainable" else 4)
            record("parameters", each * before.channels if layer.type == "batch_norm" else _0)
            return lines
        weights, biases = record("weights", weights), self.biases(layer, after)
        has_biases = biases is not None
        biases = record("biases", _0 if biases is None else biases)
        parameters = record("parameters", weights + biases if has_biases else weights)
        if layer.type in _WITH_CONNECTIONS:
            record("connections", product(*after.sides, parameters))
            record("multiplications", product(*after.sides, weights))
        return lines

    def weights(self, layer: Layer, before: Shape, after: Shape) -> Expr | None:
        """None for a layer that has none."""
        if layer.kernel:
            kernel = [_kernel(layer, axis) for axis in range(len(before.sides))]
            return self.shared(product(*kernel, self.depth(layer, before), after.channels), after)
        if layer.type == "dense":
            return before.entries * after.channels
        if layer.vocabulary:
            return layer.vocabulary * after.channels
        if layer.type in GATES and layer.units:
            return product(*_copies(layer), Given(layer.units), before.channels + layer.units)
        return None

    def depth(self, layer: Layer, before: Shape) -> Expr | None:
        """The channels that one filter sees; None for 1."""
        if layer.type == "depthwise_conv":
            return None
        return before.channels if layer.groups == 1 else before.channels / layer.groups

    def shared(self, weights: Expr, after: Shape) -> Expr:
        """All places of a map use the same weights."""
        return weights

    def biases(self, layer: Layer, after: Shape) -> Expr | None:
        if not self.spec.has_bias(layer) or layer.type == "embedding":
            return None
        if layer.type in GATES and layer.units:
            return product(
                _2 if self.spec.double_bias else None, *_copies(layer), Given(layer.units)
            )
        return after.channels


def _kernel(layer: Layer, axis: int) -> Expr:
    assert layer.window is not None
    symbol = SYMBOLS["kernel"]
    return Given(
        along(layer.window, axis), symbol.numbered(axis + 1) if layer.has_pairs else symbol
    )


def _span(layer: Layer, axis: int) -> Expr:
    k, dilation = _kernel(layer, axis), along(layer.dilation, axis)
    return k if dilation == 1 else dilation * (k - _1) + _1


def _copies(layer: Layer) -> Iterator[Expr | None]:
    """The factors for a recurrent layer's directions and its gates."""
    yield _2 if layer.bidirectional else None
    yield _unless_1(GATES[layer.type])


def _unless_1(factor: Plain) -> Expr | None:
    return None if factor == 1 else Given(factor)
