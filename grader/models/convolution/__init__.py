"""One convolutional layer by hand: the sums over each window, their activation, and pooling."""

from collections.abc import Iterator

from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.convolution.procedure import Convolution
from grader.models.convolution.spec import ConvolutionSpec
from grader.models.convolution.statement import statement
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts.arrays import flat
from grader.models.variation import Variation

SKILLS = (
    Skill("sums", Text("Sums over the windows"), 60, core=True),
    Skill("activations", Text("Activations"), 15),
    Skill("pooling", Text("Pooling"), 25),
)


def form(spec: ConvolutionSpec) -> Form:
    layer = Convolution(spec)
    parts = (
        (layer.sums, Text("Convolution")),
        (layer.activations, Text("Activations")),
        (layer.pooled, Text("Pooling")),
    )
    blocks = [Block((), flat(cells), title) for cells, title in parts if cells]
    if layer.maps > 1:
        axis = Axis("channel", layer.maps, Text("Channel"), Text("Channel {number}"))
        if spec.filters:
            axis = Axis("filter", layer.maps, Text("Filter"), Text("Filter {number}"))
        blocks = [Block((axis,), flat([block.cells for block in blocks]), Text("Feature maps"))]
    return Form(blocks, blocks[0], has_steps=False)


def wrong_rules(spec: ConvolutionSpec) -> Iterator[WrongRule]:
    if spec.filters:
        yield from _wrong_sums(spec)
    if spec.pooling:
        yield from _wrong_pooling(spec)


def _wrong_sums(spec: ConvolutionSpec) -> Iterator[WrongRule]:
    flipped = Text("the kernel was flipped, but this exercise uses it as it is")
    if spec.flip:
        flipped = Text("the kernel was not flipped")
    yield WrongRule("other_flip", "kernel", flipped, {"flip": not spec.flip})
    if any(window.stride > 1 for window in spec.windows):
        by_one = Text("the kernel was moved by 1, and not by the stride")
        changes = {"moved": lambda self, window: window._replace(stride=1)}
        yield WrongRule("stride_ignored", "window", by_one, changes)
    if any(window.before for window in spec.windows):
        at_the_end = Text("the input was padded only at its end, and not on both sides")
        changes = {"aligned": lambda self, window: window._replace(before=0)}
        yield WrongRule("padded_on_one_side", "window", at_the_end, changes)
    if len(spec.channels) > 1:
        first = Text("only the first channel was used")
        changes = {"channels": lambda self, kernel: [(0, kernel[0])]}
        yield WrongRule("first_channel_only", "kernel", first, changes)
    if any(spec.biases):
        left_out = {"with_bias": lambda self, weighted, bias: weighted}
        yield WrongRule("bias_left_out", "bias", Text("the bias was left out"), left_out)
    if any(spec.biases) and (count := len(spec.channels)) > 1:
        repeated = Text("the bias was added once for each channel")
        each_time = {"with_bias": lambda self, weighted, bias: weighted + count * bias}
        yield WrongRule("bias_for_each_channel", "bias", repeated, each_time)


def _wrong_pooling(spec: ConvolutionSpec) -> Iterator[WrongRule]:
    if spec.pooling == "max":
        mean = Text("the mean of each window was taken, and not its maximum")
        yield WrongRule("other_pooling", "pooling", mean, {"pooling": "average"})
    if spec.pooling == "average":
        greatest = Text("the maximum of each window was taken, and not its mean")
        yield WrongRule("other_pooling", "pooling", greatest, {"pooling": "max"})
    axes = zip(spec.pool_windows, spec.pooled_shape, strict=True)
    if any(window.stride > 1 and places > 1 for window, places in axes):
        by_one = Text("the pooling window was moved by 1, and not by its stride")
        changes = {"pool_moved": lambda self, window: window._replace(stride=1)}
        yield WrongRule("pool_stride_ignored", "pooling", by_one, changes)


MODEL = Model(
    name="convolution",
    title=Text("Convolution and pooling"),
    spec=ConvolutionSpec,
    skills=SKILLS,
    form=form,
    procedure=Convolution,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(columns=("input",)),
    area=Area.DEEP_LEARNING,
    common_names=("CNN", "convolutional layer", "max pooling", "feature map", "image filter"),
)
