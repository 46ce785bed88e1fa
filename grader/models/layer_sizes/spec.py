"""The keys of `layer_sizes`: a network's input, and its layers."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, ZERO, Number
from grader.errors import Message
from grader.models.fields import Exact, Salvaged, Section, intact, listing, requiring
from grader.models.parts.windows import Extents, Lengths, Padding
from grader.models.spec import Flaw, Spec

MAX_LAYERS = 60

Size = Annotated[
    Exact,
    requiring(
        lambda size: size.denominator == 1 and 1 <= size <= 10**6,
        Message("write a whole number from 1 to 1000000"),
    ),
]
Quantity = Literal[
    "size",
    "neurons",
    "weights",
    "biases",
    "parameters",
    "connections",
    "multiplications",
    "receptive_field",
]


class Usage(NamedTuple):
    """The keys of a type of layer, and the numbers of axes that its input may have."""

    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    axes: tuple[int, ...] = (0, 1, 2)


_SLIDING = ("stride", "padding", "dilation", "bias")
_POOLING = Usage(("size",), ("stride", "padding"), (1, 2))
_RECURRENT = Usage(("units",), ("bias", "bidirectional", "returns"), (1,))
USAGES: Mapping[str, Usage] = {
    "conv": Usage(("filters", "kernel"), (*_SLIDING, "groups"), (1, 2)),
    "depthwise_conv": Usage(("kernel",), _SLIDING, (1, 2)),
    "transposed_conv": Usage(("filters", "kernel"), _SLIDING, (1, 2)),
    "max_pool": _POOLING,
    "average_pool": _POOLING,
    "global_pool": Usage(axes=(1, 2)),
    "upsample": Usage(("size",), axes=(1, 2)),
    "flatten": Usage(),
    "dense": Usage(("units",), ("bias",)),
    "batch_norm": Usage(),
    "dropout": Usage(),
    "activation": Usage(),
    "embedding": Usage(("vocabulary", "units"), axes=(1,)),
    "rnn": _RECURRENT,
    "gru": _RECURRENT,
    "lstm": _RECURRENT,
}
POOLS = ("max_pool", "average_pool")
GATES = {"rnn": 1, "gru": 3, "lstm": 4}  # each with weights of its own


class Layer(Section):
    type: Literal[
        "conv",
        "depthwise_conv",
        "transposed_conv",
        "max_pool",
        "average_pool",
        "global_pool",
        "upsample",
        "flatten",
        "dense",
        "batch_norm",
        "dropout",
        "activation",
        "embedding",
        "rnn",
        "gru",
        "lstm",
    ]
    """What the layer is."""
    filters: Size | None = None
    """The number of a convolution's filters."""
    kernel: Lengths | None = None
    """The size of its kernel. Like the next four keys, it is one number or `[height, width]`."""
    size: Lengths | None = None
    """The size of a pooling window, or the factor of `upsample`."""
    stride: Lengths | None = None
    """How far the window moves. By default it is 1, and for pooling the window's size."""
    padding: Padding = ZERO
    """The padding on each side."""
    dilation: Lengths = ONE
    """The distance between the entries that neighbouring weights meet."""
    groups: Size = ONE
    """Into how many groups a `conv` parts the channels. A filter sees one group."""
    units: Size | None = None
    """The units of a dense or a recurrent layer, or the length of an embedding's vectors."""
    vocabulary: Size | None = None
    """The number of an embedding's words."""
    bias: bool | None = None
    """Whether this layer has biases. By default the network's `bias` decides."""
    bidirectional: bool = False
    """Whether a recurrent layer runs both ways, and joins the two outputs."""
    returns: Literal["last", "sequence"] = "last"
    """Whether a recurrent layer gives its `last` state, or the whole `sequence`."""

    @property
    def window(self) -> Extents | None:
        return None if self.type == "upsample" else self.kernel or self.size

    @property
    def step(self) -> Extents:
        return self.stride or (self.type in POOLS and self.size) or ONE

    @property
    def gives_a_vector(self) -> bool:
        is_last_state = self.type in GATES and self.returns == "last"
        return is_last_state or self.type in ("global_pool", "flatten", "dense")

    def flaws(self, path: KeyPath, axes: int) -> Iterator[Flaw]:
        """`axes` are those of its input, without the channels."""
        usage = USAGES[self.type]
        for key in usage.needs:
            if getattr(self, key) is None:
                yield Flaw(
                    path, Message("the type {type} needs '{key}'; add it", type=self.type, key=key)
                )
        for key in sorted(self.model_fields_set - {"type", *usage.needs, *usage.takes}):
            own = ", ".join((*usage.needs, *usage.takes)) or Message("no other key")
            yield Flaw(
                (*path, key),
                Message("the type {type} takes {own}; remove this one", type=self.type, own=own),
            )
        if axes not in usage.axes and axes:
            yield Flaw(
                path,
                Message("the type {type} takes a sequence; add sequence: true", type=self.type),
            )
        elif axes not in usage.axes:
            remedy = Message("move it, or give the input more axes")
            if usage.axes == (1,):
                remedy = Message(
                    "add sequence: true, or give the layer before it returns: sequence"
                )
            yield Flaw(
                path,
                Message(
                    "the type {type} cannot take a plain vector; {remedy}",
                    type=self.type,
                    remedy=remedy,
                ),
            )
        if axes == 1 and self.has_pairs:
            yield Flaw(
                path, Message("a sequence has one axis; write one number in place of each pair")
            )
        if self.filters and self.filters % self.groups:
            yield Flaw(
                (*path, "groups"), Message("it must divide the number of filters; change one")
            )
        if self.type == "transposed_conv" and self.padding == "full":
            yield Flaw((*path, "padding"), Message("write a number, valid or same"))

    @property
    def has_pairs(self) -> bool:
        """Whether it treats the height and the width differently."""
        extents = (self.kernel, self.size, self.stride, self.padding, self.dilation)
        return any(isinstance(each, list) and each[0] != each[1] for each in extents)


_Layer = Annotated[Layer, BeforeValidator(lambda v: {"type": v} if isinstance(v, str) else v)]
_Input = Annotated[
    list[Annotated[Size, Salvaged]],
    listing(1, 3, Message("numbers")),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


class LayerSizesSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        "size": "n",
        "height": "h",
        "width": "w",
        "channels": "c",
        "units": "u",
        "kernel": "k",
        "stride": "s",
        "padding": "p",
        "neurons": "A",
        "weights": "Θ",
        "biases": "B",
        "parameters": "P",
        "connections": "L",
        "multiplications": "M",
        "receptive_field": "r",
    }

    input: _Input
    """The size of the input. It is `[height, width, channels]`, `[height, width]` for one channel,
    or one number for a vector."""
    layers: Annotated[list[Annotated[_Layer, Salvaged]], listing(1, MAX_LAYERS, Message("layers"))]
    """The layers, from the input on. One without further keys may be just its type."""
    sequence: bool = False
    """Whether the input is `[length, channels]` or `[length]`, for recurrent layers and for
    convolutions in one dimension."""
    channels_first: bool = False
    """Whether `input` begins with the channels, as in PyTorch."""
    find: Annotated[list[Quantity], listing(1, 8, Message("quantities"))] = Field(
        default_factory=lambda: list[Quantity](("size", "parameters"))
    )
    """What is asked of each layer. The others are `neurons`, `weights`, `biases`, `connections`,
    `multiplications` and `receptive_field`."""
    bias: bool = True
    """Whether the layers have biases."""
    pool_rounding: Literal["down", "up"] = "down"
    """How a pooling's size is rounded where its windows do not fit exactly."""
    batch_norm: Literal["trainable", "all"] = "trainable"
    """Whether batch normalisation counts its 2 `trainable` parameters for each channel, or `all` 4,
    as Keras does."""
    double_bias: bool = False
    """Whether each gate of a recurrent layer has two biases, as in PyTorch and in Keras's GRU."""

    @property
    def input_axes(self) -> int:
        return 1 if self.sequence else 2 if len(self.input) > 1 else 0

    @property
    def input_shape(self) -> tuple[list[Number], Number]:
        """The length of each axis, and the number of channels or of a vector's entries."""
        if len(self.input) == self.input_axes:
            return self.input, ONE
        if self.channels_first:
            return self.input[1:], self.input[0]
        return self.input[:-1], self.input[-1]

    @property
    def is_square(self) -> bool:
        """Whether one number is every map's height and its width."""
        return len(set(self.input_shape[0])) < 2 and not any(each.has_pairs for each in self.layers)

    def has_bias(self, layer: Layer) -> bool:
        return self.bias if layer.bias is None else layer.bias

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(*dict(self).values()):
            return
        if self.sequence and len(self.input) > 2:
            yield Flaw(
                ("input",), Message("a sequence is [length, channels]; give one or two numbers")
            )
        axes = self.input_axes
        for index, layer in enumerate(self.layers):
            yield from layer.flaws(("layers", index), axes)
            axes = 0 if layer.gives_a_vector else axes
        types = {layer.type for layer in self.layers}
        is_irregular = not self.is_square or types & {"transposed_conv", "upsample", *GATES}
        if "receptive_field" in self.find and is_irregular:
            yield Flaw(
                ("find",),
                Message(
                    "receptive_field is for square maps, without upsampling or recurrent layers; "
                    "remove it"
                ),
            )
        if {"connections", "multiplications"} & {*self.find} and types & {
            "transposed_conv",
            *GATES,
        }:
            yield Flaw(
                ("find",),
                Message(
                    "connections and multiplications are not counted for transposed convolutions "
                    "or recurrent layers; remove them"
                ),
            )
