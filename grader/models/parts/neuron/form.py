"""The form of a neuron's training: a row for each sample, a table for each epoch."""

from collections.abc import Mapping, Sequence

from grader.engine.expressions import Given
from grader.engine.forms import ASIDE, Block, Form
from grader.engine.prose import Text
from grader.models.derivation import with_cells
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.neuron import Neuron
from grader.models.parts.points import RESULT, counter
from grader.models.parts.rounds import epoch_axis

WEIGHTS_AFTER = Text(
    "In each row, write the weights after that step. Unchanged ones may be left out."
)
AS_MANY_EPOCHS = Text("Fill in as many epochs as the training takes, and leave the rest empty.")
_WORDS = {
    **dict.fromkeys(("0", "initial", "init", "początek", "начало"), "start"),
    **dict.fromkeys(("result", "wynik", "ответ", "итог", "final weights", "wagi końcowe"), "final"),
}
_TARGETS = (
    *("d", "t", "yd", "ywzor", "ywzór", "cel", "цель", "desired", "label", "expected"),
    *(f"{word} output" for word in ("desired", "expected", "target", "correct", "true")),
    *("should be y", "wartość oczekiwana"),
)
# What else these names are seen to mean, the likelier first.
_MEANINGS = {
    **dict.fromkeys(cells.OUTPUT_ALIASES, ("s",)),  # a linear neuron's output is its sum
    **dict.fromkeys(_TARGETS, ("target",)),
    "a": ("y", "s", ASIDE),
    "n": ("s",),
    "actual": ("target", "y"),
    "activation": ("y", "s"),
    "b": (ASIDE,),  # the bias's input
    "y": ("s", "target", "x2", ASIDE),
    "x": ("x1",),
    "θ": (ASIDE,),
    "theta": (ASIDE,),
    **dict.fromkeys(("e", "error", "err", "błąd", "ошибка", "ε"), ("e", "error", ASIDE)),
    **dict.fromkeys(("d-y", "t-y", "δ", "x0", "η", "α", "eta", "alpha"), (ASIDE,)),
}
_BEFORE_THE_BIAS = dict.fromkeys(cells.PRODUCTS, ("s", ASIDE))


def training_form(
    neuron: Neuron,
    afterwards: Sequence[Block] = (),
    meanings: Mapping[str, Sequence[str]] | None = None,
    *,
    restarts: bool = False,
) -> Form:
    """The blocks `afterwards` follow the final weights."""
    spec = neuron.spec
    epoch = epoch_axis(spec.most_epochs, open=spec.fixed_epochs is None)
    first = [weight for _, weight in neuron.first if isinstance(weight, Given)]
    start = Block(("start",), title=Text("Initial weights"), givens=[first])
    place = epoch, counter(spec, len(neuron.samples))
    steps = Block(place, givens=neuron.givens_in_rows, may_end_early=restarts)
    blocks = [start, steps, Block((epoch,)), Block(("final",), title=RESULT), *afterwards]
    instructions = [WEIGHTS_AFTER.asking(*(cell.name for cell in neuron.updates))]
    instructions += [AS_MANY_EPOCHS] * epoch.open
    products = {} if spec.offset is None else _BEFORE_THE_BIAS
    outline = Form(
        blocks, steps, instructions, _WORDS, {**_MEANINGS, **products, **(meanings or {})}
    )
    return with_cells(outline, neuron)
