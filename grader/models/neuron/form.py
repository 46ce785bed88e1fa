"""The form of a neuron's training: a row for each sample, a table for each epoch."""

from collections.abc import Sequence

from grader.engine.events import Cell
from grader.engine.expressions import Free, Given
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.neuron import cells
from grader.models.neuron.neuron import examples, first_weights, weight_cells
from grader.models.neuron.spec import NeuronSpec

_WORDS = {
    **dict.fromkeys(("0", "initial", "init", "początek", "начало"), "start"),
    **dict.fromkeys(("result", "wynik", "ответ", "итог"), "final"),
}
_GIVENS = dict.fromkeys(("d", "ywzor", "ywzór", "cel", "цель"), "target")


def training_form(
    spec: NeuronSpec,
    step: Sequence[Cell],
    second_pass: Sequence[Cell],
    answer: Sequence[Cell] = (),
    afterwards: Sequence[Block] = (),
) -> Form:
    """`step` precedes the weights in each row, and `answer` follows the final weights."""
    epoch = Axis(
        "epoch",
        spec.fixed_epochs or spec.stop.max_epochs,
        Text("Epoch"),
        Text("Epoch {roman}"),
        aliases=("epoka", "эпоха"),
        open=spec.fixed_epochs is None,
    )
    sample = Axis(
        "t", len(spec.samples), cells.SAMPLE, aliases=("sample", "step", "próbka", "krok", "шаг")
    )
    row = [*step, *weight_cells(spec, cells.UPDATE)]
    if spec.epoch_error == "final_weights":
        row += second_pass
    steps = Block((epoch, sample), row, givens=[[*x, d] for x, d in examples(spec)])
    ending = [cells.ERROR] * (spec.epoch_error != "none") + [cells.STOP] * epoch.open
    first = first_weights(spec)
    start = Block(
        ("start",),
        [cell for cell, weight in first if isinstance(weight, Free)],
        Text("Initial weights"),
        givens=[[weight for _, weight in first if isinstance(weight, Given)]],
    )
    final = Block(("final",), [*weight_cells(spec, cells.FINAL_WEIGHT), *answer], Text("Result"))
    instructions = []
    if spec.ask is None or any(cell.name in spec.ask for cell in row if cell.kind is cells.UPDATE):
        instructions.append(
            Text("In each row, write the weights after that step. Unchanged ones may be left out.")
        )
    if epoch.open:
        instructions.append(
            Text("Fill in as many epochs as the training takes, and leave the rest empty.")
        )
    blocks = [start, steps, Block((epoch,), ending), final, *afterwards]
    return Form(blocks, steps, instructions, _WORDS, _GIVENS)
