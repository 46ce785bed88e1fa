"""The parts of a statement that every trained neuron has."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import Expr, Free, Given, Symbol
from grader.engine.numbers import ZERO
from grader.engine.prose import Box, Flowchart, Formula, Plural, Table, Text
from grader.models.neuron import cells
from grader.models.neuron.neuron import Neuron, offset_symbol
from grader.models.neuron.spec import NeuronSpec


def letter(symbol: Symbol | None) -> Expr:
    """A quantity that stands only in a formula."""
    return Given(ZERO, symbol)


def task(neuron: Neuron) -> Iterator[Text]:
    yield Text("Train the neuron by hand, taking the samples in the order given.")
    if chosen := [cell.symbol for cell, weight in neuron.first if isinstance(weight, Free)]:
        yield Text(
            "Choose your own initial values of {names}, such that at least one update is needed.",
            names=chosen,
        )


def givens(neuron: Neuron) -> Iterator[Table]:
    rows = [[*x, d] for x, d in neuron.samples]
    yield Table(
        Text("Training sequence"),
        [cells.SAMPLE, *(given.symbol for given in rows[0])],
        [[t, *(given.value for given in row)] for t, row in enumerate(rows, 1)],
    )
    if first := [weight for _, weight in neuron.first if isinstance(weight, Given)]:
        yield Table(
            Text("Initial weights"),
            [weight.symbol for weight in first],
            [[weight.value for weight in first]],
        )


def final_output(spec: NeuronSpec, output: Symbol) -> Expr:
    """The output that the epoch error is taken from."""
    return letter(output._replace(mark="′") if spec.epoch_error == "final_weights" else output)


def sum_convention(neuron: Neuron) -> Text:
    x = [letter(given.symbol) for given in neuron.samples[0].x]
    w = [letter(cell.symbol) for cell in neuron.updates]
    return Text("Weighted sum: {formula}.", formula=Formula(cells.SUM, "=", neuron.net_input(x, w)))


def update_formulas(neuron: Neuron, signal: Sequence[Expr]) -> list[Formula]:
    """wᵢ ← … and b ← …, from the very function that the procedure uses."""
    bias = offset_symbol(neuron.spec)
    old = [letter(cells.weight_symbol("i")), *([letter(bias)] if bias else [])]
    new = neuron.corrected(old, [(signal, [letter(cells.input_symbol("i"))])])
    return [Formula(w, "←", to) for w, to in zip(old, new, strict=True) if to is not w]


def training_conventions(spec: NeuronSpec, loss: Expr) -> Iterator[Text]:
    """The rate, the epoch's error as a sum of `loss`, and the stop rule."""
    if spec.learning_rate != 1:
        yield Text("Learning rate: {rate}.", rate=Formula(cells.RATE, "=", spec.learning_rate))
    if not spec.train_bias and (bias := offset_symbol(spec)):
        yield Text("{bias} is not trained: it keeps its initial value.", bias=bias)
    error = Formula(cells.EPOCH_ERROR, "=", "∑", loss)
    if spec.epoch_error == "final_weights":
        yield Text(
            "Epoch error: {formula}, over a second pass through the samples with the epoch's "
            "last weights. A prime (′) marks the values of that pass.",
            formula=error,
        )
    elif spec.epoch_error == "running":
        yield Text("Epoch error: {formula}, from the values found during the epoch.", formula=error)
    if spec.fixed_epochs is not None:
        yield Plural(
            "Work exactly {count} epoch.", "Work exactly {count} epochs.", spec.fixed_epochs
        )
        return
    if spec.epoch_error == "none":
        yield Text("Stop after an epoch in which no weight changed.")
    else:
        yield Text("Stop when {condition}.", condition=_stop_condition(spec))
    yield Plural(
        "Stop after at most {count} epoch.",
        "Stop after at most {count} epochs.",
        spec.stop.max_epochs,
    )


def _stop_condition(spec: NeuronSpec) -> Formula:
    tolerance = spec.stop.tolerance
    return Formula(cells.EPOCH_ERROR, "<" if tolerance else "=", tolerance)


def flowchart(spec: NeuronSpec, step: Sequence[Box], after_epoch: Sequence[Box] = ()) -> Flowchart:
    """The two loops around `step`, whose first box has the index 3."""
    t = cells.SAMPLE
    boxes = [
        Box(Text("Take the initial weights")),
        Box(Text("Begin an epoch: {t} = 1", t=t)),
        Box(Text("Take the inputs and the target of sample {t}", t=t)),
        *step,
        Box(Text("Move on: {t} ← {t} + 1", t=t)),
        Box(Text("Whole epoch done?"), no=2),
        *after_epoch,
    ]
    if spec.epoch_error != "none":
        boxes.append(Box(Text("Compute the epoch error {error}", error=cells.EPOCH_ERROR)))
    if spec.fixed_epochs is not None:
        question = Text("Last epoch?")
    elif spec.epoch_error == "none":
        question = Text("No weight changed, or epoch {last}?", last=spec.stop.max_epochs)
    else:
        question = Text(
            "{condition}, or epoch {last}?",
            condition=_stop_condition(spec),
            last=spec.stop.max_epochs,
        )
    return Flowchart([*boxes, Box(question, no=1)])
