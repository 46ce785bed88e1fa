"""The output size and the number of parameters of each layer of a network."""

from collections.abc import Iterator
from dataclasses import replace

from grader.engine.expressions import Expr, product
from grader.engine.forms import Axis, Form
from grader.engine.prose import Text
from grader.models.derivation.defaults import default_form
from grader.models.layer_sizes.cells import COLUMNS
from grader.models.layer_sizes.procedure import LayerSizes, Shape
from grader.models.layer_sizes.spec import LayerSizesSpec
from grader.models.layer_sizes.statement import statement
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.variation import Variation

SKILLS = (
    Skill("sizes", Text("Sizes"), 40, core=True),
    Skill("parameters", Text("Parameters"), 50, core=True),
    Skill("operations", Text("Connections and multiplications"), 25),
    Skill("totals", Text("Totals"), 10),
)


def form(spec: LayerSizesSpec) -> Form:
    """The derived form, with names for its parts, and its columns always in one order."""
    layers = Axis("layer", len(spec.layers), Text("Layer"), Text("Layer {number}"))
    blocks = []
    for block in default_form(LayerSizes(spec), spec.first_index).blocks:
        if block.place:
            cells = [block.by_name[name] for name in COLUMNS if name in block.by_name]
            blocks.append(replace(block, place=(layers,), cells=cells, title=Text("Layers")))
        else:
            blocks.append(replace(block, title=Text("Totals")))
    digits = Text("Write large numbers without commas or points, as in 12500.")
    sizes = [name for name in ("size", "height", "units") if name in blocks[0].by_name]
    shapes = dict.fromkeys(("shape", "output", "output shape", "output size"), sizes)
    return Form(blocks, blocks[0], [digits], meanings=shapes, has_steps=False)


def wrong_rules(spec: LayerSizesSpec) -> Iterator[WrongRule]:
    sliding = [layer for layer in spec.layers if layer.window and layer.padding != "same"]
    if any(layer.padding not in (0, "valid") for layer in sliding):
        once = Text("the padding was counted on one side only")
        yield WrongRule("padding_counted_once", "size", once, {"both_sides": lambda self, p: p})
    if any(layer.type != "transposed_conv" for layer in sliding):
        left_out = Text("the + 1 was left out of the size")
        yield WrongRule("one_not_added", "size", left_out, {"places": lambda self, moves: moves})
    if not {"weights", "parameters"} & {*spec.find}:
        return
    if any(layer.filters for layer in spec.layers):
        flat = Text("the channels of the input were left out of a filter's weights")
        changes = {"depth": lambda self, layer, before: None}
        yield WrongRule("channels_left_out", "weights", flat, changes)
        unshared = Text("a filter's weights were counted again at each place of the output")
        yield WrongRule("weights_not_shared", "weights", unshared, {"shared": _at_each_place})
    if "parameters" in spec.find and any(map(spec.has_bias, spec.layers)):
        changes = {"biases": lambda self, layer, after: None}
        yield WrongRule("biases_left_out", "biases", Text("the biases were not counted"), changes)


def _at_each_place(sizes: LayerSizes, weights: Expr, after: Shape) -> Expr:
    return product(*after.sides, weights)


MODEL = Model(
    name="layer_sizes",
    title=Text("Output sizes and parameter counts"),
    spec=LayerSizesSpec,
    skills=SKILLS,
    form=form,
    procedure=LayerSizes,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(near=("layers.*.filters", "layers.*.kernel", "layers.*.units")),
    area=Area.DEEP_LEARNING,
    common_names=("number of parameters", "output shape", "CNN architecture", "receptive field"),
)
