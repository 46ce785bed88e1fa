"""What a student is told: the arrays, and how each window moves."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Matrix, Statement, Text
from grader.models.convolution.procedure import B, P, S, W, X, Y
from grader.models.convolution.spec import ConvolutionSpec
from grader.models.parts.activations import SMOOTH
from grader.models.parts.windows import Window, shape_text

_PADDING_VALUES = {
    "zeros": Text("The padding holds zeros."),
    "edge": Text("The padding repeats the nearest entry of the input."),
    "reflect": Text("The padding mirrors the input, without repeating its edge."),
    "wrap": Text("The padding continues the input from its opposite side."),
}
_ACTIVATIONS = {"relu": Text("ReLU"), "sigmoid": Text("sigmoid"), "tanh": Text("tanh")}
_POOLINGS = {
    "max": Text("max pooling"),
    "min": Text("min pooling"),
    "average": Text("average pooling"),
    "sum": Text("sum pooling"),
}


def statement(spec: ConvolutionSpec) -> Statement:
    task = [*(_convolving(spec) if spec.filters else ()), *_pooling(spec)]
    return Statement(task, list(_givens(spec)), list(_rules(spec)))


def _convolving(spec: ConvolutionSpec) -> Iterator[Text]:
    windows = spec.windows
    stride = _on_both_axes(spec, [each.stride for each in windows])
    yield Text(
        "Convolve the input {input} with the kernel {kernel}, with stride {stride}.",
        input=_whole(spec, X),
        kernel=_whole(spec, W),
        stride=stride,
    ).stating(Text("The stride of the convolution is {stride}.", stride=stride))
    if spec.flip:
        yield Text("First turn the kernel by 180°.").needed()
    else:
        yield Text("Do not flip the kernel.").needed()
    if any(each.dilation > 1 for each in windows):
        dilation = _on_both_axes(spec, [each.dilation for each in windows])
        yield Text("The dilation is {dilation}.", dilation=dilation).needed()
    yield from map(Text.needed, _padding(spec, *windows))
    if spec.bias:
        yield Text("Add the bias {bias}.", bias=B).needed()
    if len(spec.filters) > 1:
        yield Text("Do this for each filter; the number in brackets says which it is.").needed()
    if len(spec.channels) > 1:
        yield Text("A subscript numbers the channel.").needed()
    if spec.activation != "linear":
        yield Text(
            "Then apply the activation: {name}.", name=_ACTIVATIONS[spec.activation]
        ).needed()


def _padding(spec: ConvolutionSpec, down: Window, across: Window) -> Iterator[Text]:
    sides = {down.before, down.after, across.before, across.after}
    if sides == {0}:
        yield Text("Use no padding.")
        return
    if spec.is_a_sequence:
        yield Text(
            "Pad the input by {left} on the left and {right} on the right.",
            left=across.before,
            right=across.after,
        )
    elif len(sides) == 1:
        yield Text("Pad the input by {width} on every side.", width=down.before)
    else:
        yield Text(
            "Pad the input by {top} at the top, {bottom} at the bottom, {left} on the left and "
            "{right} on the right.",
            top=down.before,
            bottom=down.after,
            left=across.before,
            right=across.after,
        )
    yield _PADDING_VALUES[spec.padding_values]


def _pooling(spec: ConvolutionSpec) -> Iterator[Text]:
    if not spec.pooling:
        return
    sizes = [each.size for each in spec.pool_windows[spec.is_a_sequence :]]
    size = shape_text(*sizes)
    stride = _on_both_axes(spec, [each.stride for each in spec.pool_windows])
    settings = {"pooling": _POOLINGS[spec.pooling], "size": size, "stride": stride}
    fact = Text("Pooling: {pooling}, with a window of size {size} and stride {stride}.", **settings)
    task = Text(
        "Find {pooled} by {pooling}, with a window of size {size} and stride {stride}.",
        pooled=_whole(spec, P),
        **settings,
    )
    yield task.asking("p").stating(fact.asking("p"))
    if not spec.filters and len(spec.channels) > 1:
        yield Text("Pool each channel on its own.").needed()


def _on_both_axes(spec: ConvolutionSpec, numbers: Sequence[int]) -> object:
    down, across = numbers
    if spec.is_a_sequence or down == across:
        return across
    return Text("{down} down and {across} across", down=down, across=across)


def _whole(spec: ConvolutionSpec, entry: Symbol) -> Symbol:
    """A matrix has a capital letter."""
    return entry if spec.is_a_sequence else entry._replace(letter=entry.letter.upper())


def _givens(spec: ConvolutionSpec) -> Iterator[Matrix]:
    def of_channel(symbol: Symbol, number: int) -> Symbol:
        return symbol.numbered(number) if len(spec.channels) > 1 else symbol

    for number, rows in enumerate(spec.channels, 1):
        yield Matrix(of_channel(_whole(spec, X), number), rows)
    for index, kernel in enumerate(spec.filters):
        superscript = f"({index + 1})" * (len(spec.filters) > 1)
        for number, rows in enumerate(kernel, 1):
            yield Matrix(
                of_channel(_whole(spec, W), number)._replace(superscript=superscript), rows
            )
        if spec.bias:
            yield Matrix(B._replace(superscript=superscript), [[spec.biases[index]]])


def _rules(spec: ConvolutionSpec) -> Iterator[Text]:
    if spec.filters:
        formula = Formula(S, "=", "∑", letter(X) * letter(W), *["+", B] * bool(spec.bias))
        if len(spec.channels) > 1:
            yield Text("At each place, over the window in all channels: {sum}.", sum=formula)
        else:
            yield Text("At each place, over the window: {sum}.", sum=formula)
    if spec.activation != "linear":
        formula = Formula(Y, "=", SMOOTH[spec.activation].output(letter(S)))
        yield Text("{name}: {value}.", name=_ACTIVATIONS[spec.activation], value=formula)
    yield Text("A window starts in the top left corner, and is used only where it fits wholly.")
