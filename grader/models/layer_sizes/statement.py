"""What a student is told: the network as a table, and how its sizes and parameters are counted."""

from collections.abc import Iterator, Sequence, Set

from grader.engine.expressions import FLOOR, Call, letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.layer_sizes.cells import COLUMNS, SYMBOLS
from grader.models.layer_sizes.names import NAMES
from grader.models.layer_sizes.spec import GATES, POOLS, Layer, LayerSizesSpec
from grader.models.parts.windows import Extents, along, shape_text

_MEANINGS = {
    "neurons": Text("The neurons of a layer are all the values of its output."),
    "connections": Text(
        "Connections are a layer's weights and biases, counted again at each place of its output."
    ),
    "multiplications": Text("Each weight takes one multiplication at each place of the output."),
    "receptive_field": Text(
        "The receptive field is the size of the part of the input that one output depends on."
    ).examined(),
}
_SIZE = Text("the size of its output").asking("size", "height", "width", "channels", "units")


def statement(spec: LayerSizesSpec) -> Statement:
    wanted = [
        _SIZE if name == "size" else COLUMNS[name][0].asking(name, f"total_{name}")
        for name in dict.fromkeys(spec.find)
    ]
    task = [_input(spec).needed(), Text("For each layer find: {quantities}.", quantities=wanted)]
    conventions = [*_conventions(spec), *map(Text.examined, _formulas(spec))]
    return Statement(task, [_table(spec)], conventions)


def _input(spec: LayerSizesSpec) -> Text:
    sides, channels = spec.input_shape
    if not sides:
        return Text("The input is a vector of length {length}.", length=channels)
    shape = shape_text(*sides, channels)
    if spec.sequence:
        return Text("The input is a sequence of size {shape} (length × channels).", shape=shape)
    return Text("The input has the size {shape} (height × width × channels).", shape=shape)


def _table(spec: LayerSizesSpec) -> Table:
    """Without the columns that no layer uses."""
    columns: list[tuple[Text, Sequence[object]]] = [
        (Text("Type"), [NAMES[layer.type] for layer in spec.layers]),
        (Text("Filters"), [layer.filters for layer in spec.layers]),
        (Text("Window"), [_window(spec, layer) for layer in spec.layers]),
        (Text("Stride"), [layer.window and _extents(layer.step) for layer in spec.layers]),
        (Text("Padding"), [layer.window and _extents(layer.padding) for layer in spec.layers]),
        (Text("Units"), [layer.units for layer in spec.layers]),
        (Text("Details"), [list(_details(spec, layer)) or None for layer in spec.layers]),
    ]
    used = [(title, own) for title, own in columns if any(each is not None for each in own)]
    rows = zip(range(1, len(spec.layers) + 1), *(own for _, own in used), strict=True)
    return Table(Text("Layers"), [Text("Layer"), *(title for title, _ in used)], list(rows))


def _window(spec: LayerSizesSpec, layer: Layer) -> object:
    window = layer.window
    return window and shape_text(*(along(window, axis) for axis in range(spec.input_axes)))


def _extents(extents: Extents | str) -> object:
    return shape_text(*extents) if isinstance(extents, list) else extents


def _details(spec: LayerSizesSpec, layer: Layer) -> Iterator[Text]:
    if layer.type == "upsample" and layer.size:
        yield Text("factor {factor}", factor=_extents(layer.size))
    if layer.dilation != 1:
        yield Text("dilation {dilation}", dilation=_extents(layer.dilation))
    if layer.groups != 1:
        yield Text("groups: {groups}", groups=layer.groups)
    if layer.vocabulary:
        yield Text("vocabulary: {words}", words=layer.vocabulary)
    if layer.bidirectional:
        yield Text("bidirectional")
    if layer.type in GATES:
        yield Text("gives the last state") if layer.gives_a_vector else Text("gives every state")
    if spec.has_bias(layer) != spec.bias:
        yield Text("with biases") if layer.bias else Text("without biases")


def _conventions(spec: LayerSizesSpec) -> Iterator[Text]:
    """Those in which courses differ."""
    types = {layer.type for layer in spec.layers}
    if spec.input_axes == 2 and spec.is_square:
        yield Text("Every map is square, so its size is one number.")
    if any(layer.window and layer.step != 1 for layer in spec.layers):
        yield Text("Round a size down where the windows do not fit exactly.")
    if spec.pool_rounding == "up" and types & {*POOLS}:
        yield Text("For pooling, round it up instead.")
    if any(layer.padding == "same" for layer in spec.layers):
        yield Text("With the padding “same”, only the stride changes the size; round up.")
    if any(layer.padding == "full" for layer in spec.layers):
        yield Text("With the padding “full”, every overlap of the window and the map counts.")
    if {"weights", "biases", "parameters", "connections"} & {*spec.find}:
        yield from _counting(spec, types)
    yield from (meaning for name, meaning in _MEANINGS.items() if name in spec.find)


def _counting(spec: LayerSizesSpec, types: Set[str]) -> Iterator[Text]:
    yield Text("Each filter and each unit has a bias.") if spec.bias else Text("Count no biases.")
    if "embedding" in types and spec.bias:
        yield Text("An embedding has no biases.")
    if types & GATES.keys() and spec.double_bias:
        yield Text("In a recurrent unit, each gate has two biases.")
    elif types & GATES.keys() and spec.bias:
        yield Text("In a recurrent unit, each gate has one bias.")
    if "batch_norm" in types and spec.batch_norm == "all":
        yield Text("For batch normalisation, count the running means and variances too.")
    elif "batch_norm" in types:
        yield Text("For batch normalisation, count only the trainable parameters.")


def _formulas(spec: LayerSizesSpec) -> Iterator[Text]:
    n, k, s, p = (SYMBOLS[name] for name in ("size", "kernel", "stride", "padding"))
    if any(layer.window and layer.type != "transposed_conv" for layer in spec.layers):
        moves = Call(FLOOR, (letter(n) + 2 * letter(p) - letter(k)) / letter(s))
        yield Text(
            "A window {k} with the stride {s} and the padding {p} turns the size {n} into {new}.",
            k=k,
            s=s,
            p=p,
            n=n,
            new=Formula(moves + 1),
        )
    if any(layer.type == "transposed_conv" for layer in spec.layers):
        grown = (letter(n) - 1) * letter(s) + letter(k) - 2 * letter(p)
        yield Text(
            "A transposed convolution turns the size {n} into {new}.", n=n, new=Formula(grown)
        )
    if {"weights", "parameters"} & {*spec.find}:
        if any(layer.filters for layer in spec.layers):
            yield Text(
                "A filter has a weight for each entry of its window, in each channel it sees."
            )
        if any(layer.type == "dense" for layer in spec.layers):
            yield Text("A fully connected unit has a weight for each value of the layer before it.")
