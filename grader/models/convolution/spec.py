"""The keys of `convolution`, and the shapes that follow from them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from math import prod
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, ZERO, Number
from grader.errors import Message, too_many
from grader.models.fields import Point, Salvaged, intact, listing
from grader.models.parts.nested import nested, shape_of, with_axes
from grader.models.parts.windows import Lengths, Padding, Window, along, or_words, padding_along
from grader.models.spec import Flaw, Spec

MAX_SIDE = 32
MAX_MAPS = 8
MAX_OUTPUTS = 2_000
MAX_PRODUCTS = 50_000
_KEYS_OF_A_KERNEL = ("stride", "padding", "padding_values", "dilation", "flip", "bias")

# A matrix for each channel. A list of numbers is one row of one channel.
Volume: TypeAlias = Sequence[Sequence[Sequence[Number]]]


def _reflected(index: int, length: int) -> int:
    period = max(1, 2 * length - 2)
    return min(index % period, -index % period)


# For an index and the length of its axis, the index of the entry that the padding repeats.
_SOURCES: Mapping[str, Callable[[int, int], int]] = {
    "edge": lambda index, length: min(max(index, 0), length - 1),
    "reflect": _reflected,
    "wrap": lambda index, length: index % length,
}


Array = Annotated[Any, nested(3, MAX_SIDE)]


class ConvolutionSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xwbsyp"}

    input: Array
    """A list, a matrix, or a list with a matrix for each channel."""
    kernel: Array | None = None
    """The weights of one filter, in the same form as the input. Without a kernel, the input is only
    pooled."""
    kernels: (
        Annotated[list[Annotated[Array, Salvaged]], listing(1, MAX_MAPS, Message("kernels"))] | None
    ) = None
    """The kernels of several filters, instead of `kernel`."""
    stride: Lengths = ONE
    """How far the kernel moves. It is one number, or `[down, across]`."""
    padding: Padding = ZERO
    """How many entries are added on each side. It is one number, `[rows, columns]`, or a word:
    `valid` adds none, `same` keeps the size at stride 1, and `full` takes every overlap."""
    padding_values: Literal["zeros", "edge", "reflect", "wrap"] = "zeros"
    """What the padding holds. It is `zeros`, copies of the `edge`, the mirror image about the edge
    (`reflect`), or the opposite side (`wrap`)."""
    dilation: Lengths = ONE
    """The distance between the entries that neighbouring weights meet."""
    flip: bool = False
    """Whether the kernel is first turned by 180°, as in signal processing. Neural networks use it
    as it is."""
    bias: Point | None = None
    """One bias for all filters, or one for each."""
    activation: Literal["linear", "relu", "sigmoid", "tanh"] = "linear"
    """The function that is applied to each sum."""
    pooling: Literal["max", "average", "min", "sum"] | None = None
    """The pooling that comes last."""
    pool_size: Annotated[Lengths, or_words("global")] = Number(2)
    """The size of the pooling window. It is one number, `[rows, columns]`, or `global` for the
    whole map."""
    pool_stride: Lengths | None = None
    """How far the pooling window moves. By default it is the window's size."""

    @property
    def is_a_sequence(self) -> bool:
        return len(shape_of(self.input)) < 2

    @cached_property
    def channels(self) -> Volume:
        channels: Volume = with_axes(self.input, 3)
        return channels

    @cached_property
    def filters(self) -> list[Volume]:
        kernels = self.kernels or [self.kernel] * (self.kernel is not None)
        return [with_axes(each, 3) for each in kernels]

    @property
    def biases(self) -> list[Number]:
        bias = self.bias or []
        return bias * len(self.filters) if len(bias) == 1 else bias

    @cached_property
    def windows(self) -> list[Window]:
        """The kernel's, down and across."""
        sizes = shape_of(self.filters[0])[1:]
        return self._on_the_axes(
            Window(size, along(self.stride, axis), along(self.dilation, axis)).padded(
                padding_along(self.padding, axis)
            )
            for axis, size in enumerate(sizes)
        )

    @cached_property
    def pool_windows(self) -> list[Window]:
        is_global = isinstance(self.pool_size, str)
        sizes = self.map_shape if is_global else [along(self.pool_size, axis) for axis in (0, 1)]
        return self._on_the_axes(
            Window(size, along(self.pool_stride, axis) if self.pool_stride else size)
            for axis, size in enumerate(sizes)
        )

    def _on_the_axes(self, windows: Iterator[Window]) -> list[Window]:
        """A sequence has one row, which is neither padded nor pooled."""
        down, across = windows
        return [Window(1) if self.is_a_sequence else down, across]

    @cached_property
    def input_shape(self) -> Sequence[int]:
        return shape_of(self.channels)[1:]

    @property
    def map_shape(self) -> Sequence[int]:
        """Before pooling."""
        return _places(self.windows, self.input_shape) if self.filters else self.input_shape

    @property
    def pooled_shape(self) -> Sequence[int]:
        return _places(self.pool_windows, self.map_shape)

    def entry(self, channel: int, row: int, column: int) -> Number:
        """Of the padded input. The padding's indices lie outside the input's own."""
        rows, columns = self.input_shape
        if not (0 <= row < rows and 0 <= column < columns):
            if self.padding_values == "zeros":
                return ZERO
            source = _SOURCES[self.padding_values]
            row, column = source(row, rows), source(column, columns)
        return self.channels[channel][row][column]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if intact(*dict(self).values()):
            yield from [*self._flaws_of_keys(), *self._flaws_of_kernels()] or self._flaws_of_size()

    def _flaws_of_keys(self) -> Iterator[Flaw]:
        yield from self.either("kernel", "kernels")
        if not (self.filters or self.pooling):
            yield Flaw((), Message("give a kernel, or a pooling, or both"))
        for key in () if self.filters else (*_KEYS_OF_A_KERNEL, "activation"):
            if self._is_changed(key):
                instead = Message("write pool_stride") if key == "stride" else Message("remove it")
                yield Flaw(
                    (key,),
                    Message("it belongs to a kernel; give one, or {instead}", instead=instead),
                )
        for key in () if self.pooling else ("pool_size", "pool_stride"):
            if self._is_changed(key):
                yield Flaw((key,), Message("there is no pooling; add, say, pooling: max"))
        if self.filters and self.bias and len(self.biases) != len(self.filters):
            yield Flaw(("bias",), Message("give one number, or one for each filter"))
        if len(self.channels) > MAX_MAPS:
            yield Flaw(("input",), too_many(MAX_MAPS, Message("channels")))

    def _is_changed(self, key: str) -> bool:
        return bool(getattr(self, key) != type(self).model_fields[key].default)

    def _flaws_of_kernels(self) -> Iterator[Flaw]:
        for index, kernel in enumerate(self.filters):
            path: KeyPath = ("kernels", index) if self.kernels else ("kernel",)
            if len(kernel) != len(self.channels):
                yield Flaw(
                    path,
                    Message(
                        "the number of channels is {count} in the input, but {other} here; "
                        "give a matrix for each, and list filters under 'kernels'",
                        count=len(self.channels),
                        other=len(kernel),
                    ),
                )
            elif self.is_a_sequence and len(kernel[0]) > 1:
                yield Flaw(path, Message("the input is one list; write the kernel as one list too"))
            elif shape_of(kernel) != shape_of(self.filters[0]):
                yield Flaw(
                    path,
                    Message("its size differs from the first kernel's; give all the same size"),
                )

    def _flaws_of_size(self) -> Iterator[Flaw]:
        maps = len(self.filters or self.channels)
        weights = prod(shape_of(self.filters[0])) if self.filters else 1
        if min(self.map_shape) < 1:
            key = "kernels" if self.kernels else "kernel"
            yield Flaw(
                (key,), Message("it does not fit into the input; make it smaller, or add padding")
            )
        elif self.pooling and min(self.pooled_shape) < 1:
            rows, columns = self.map_shape
            yield Flaw(
                ("pool_size",),
                Message(
                    "the map is only {rows} × {columns}; write a smaller size",
                    rows=rows,
                    columns=columns,
                ),
            )
        elif (outputs := maps * prod(self.map_shape)) > MAX_OUTPUTS:
            yield Flaw(
                ("input",),
                Message("the limit is {most} outputs; use a smaller input", most=MAX_OUTPUTS),
            )
        elif outputs * weights + maps * self._pooled_entries > MAX_PRODUCTS:
            yield Flaw(
                ("input",),
                Message("the limit is {most} terms; use smaller sizes", most=MAX_PRODUCTS),
            )

    @property
    def _pooled_entries(self) -> int:
        """Of one map, each as often as a window covers it."""
        sizes = (window.size for window in self.pool_windows)
        return prod(self.pooled_shape) * prod(sizes) if self.pooling else 0


def _places(windows: Sequence[Window], shape: Sequence[int]) -> list[int]:
    return [window.places(length) for window, length in zip(windows, shape, strict=True)]
