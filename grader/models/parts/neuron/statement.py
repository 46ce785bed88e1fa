"""The parts of a statement that every trained neuron has."""

from collections.abc import Iterable, Iterator, Sequence

from grader.engine.expressions import Expr, Free, Given, letter
from grader.engine.prose import Box, Flowchart, Formula, Table, Text
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.neuron import Neuron, offset_symbol
from grader.models.parts.neuron.spec import NeuronSpec
from grader.models.parts.points import SAMPLE, X, numbered_table

TRAINING_SEQUENCE = Text("Training sequence")
INITIAL_WEIGHTS = Text("Initial weights")


def task(neuron: Neuron) -> list[Text]:
    told = [Text("Train the neuron by hand, taking the samples in the order given.")]
    if chosen := [cell.symbol for cell, weight in neuron.first if isinstance(weight, Free)]:
        choose = Text(
            "Choose your own initial values of {names}, such that at least one update is needed.",
            names=chosen,
        )
        told.append(choose)
    return told


def givens(neuron: Neuron) -> list[Table]:
    rows = neuron.givens_in_rows
    header, values = [given.symbol for given in rows[0]], [[g.value for g in row] for row in rows]
    tables = [numbered_table(neuron.spec, TRAINING_SEQUENCE, header, values)]
    if first := [weight for _, weight in neuron.first if isinstance(weight, Given)]:
        tables.append(Table(INITIAL_WEIGHTS, [w.symbol for w in first], [[w.value for w in first]]))
    return tables


def sum_convention(neuron: Neuron) -> Text:
    x = [letter(given.symbol) for given in neuron.samples[0].x]
    w = [letter(cell.symbol) for cell in neuron.updates]
    return Text("Weighted sum: {formula}.", formula=Formula(cells.SUM, "=", neuron.net_input(x, w)))


def output_convention(cases: object) -> Text:
    return Text("Output: {cases}.", cases=cases)


def update_formulas(neuron: Neuron, signal: Sequence[Expr | None]) -> list[Formula]:
    """wᵢ ← … and b ← …, from the very function that the procedure uses."""
    bias = offset_symbol(neuron.spec)
    old = [letter(cells.WEIGHT.numbered("i")), *([letter(bias)] if bias else [])]
    new = neuron.corrected(old, [(signal, [letter(X.numbered("i"))])])
    return [Formula(w, "←", to) for w, to in zip(old, new, strict=True) if to is not w]


def online_convention(formulas: Sequence[Formula]) -> Text:
    return Text("Update the weights after each sample: {formulas}.", formulas=formulas)


def rate_convention(rate: object) -> Text:
    return Text("Learning rate: {rate}.", rate=rate)


def rate_conventions(spec: NeuronSpec) -> Iterator[Text]:
    if spec.rate != 1:
        yield rate_convention(Formula(cells.RATE, "=", spec.rate))
    if not spec.train_bias and (bias := offset_symbol(spec)):
        yield Text("{bias} is not trained: it keeps its initial value.", bias=bias)


def flowchart(spec: NeuronSpec, step: Sequence[Box], ending: Iterable[Box]) -> Flowchart:
    """The two loops around `step`, whose first box has the index 3."""
    t = SAMPLE
    return Flowchart(
        [
            Box(Text("Take the initial weights")),
            Box(Text("Begin an epoch: {t} = {first}", t=t, first=spec.first_index)),
            Box(Text("Take the inputs and the target of sample {t}", t=t)),
            *step,
            Box(Text("Move on: {t} ← {t} + 1", t=t)),
            Box(Text("Whole epoch done?"), no=2),
            *ending,
        ]
    )
