"""The parts of a statement that every trained neuron has."""

from collections.abc import Iterable, Iterator, Sequence

from grader.engine.expressions import Expr, Free, Given, Symbol, letter
from grader.engine.numbers import Number
from grader.engine.prose import Box, Flowchart, Formula, Table, Text
from grader.models.parts import usual_names
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.neuron import Neuron, offset_symbol
from grader.models.parts.neuron.spec import NeuronSpec, RatedSpec
from grader.models.parts.points import SAMPLE, X, numbered_table

TRAINING_SEQUENCE = Text("Training sequence")
INITIAL_WEIGHTS = Text("Initial weights")


def task(neuron: Neuron) -> list[Text]:
    told = [
        Text("Train the neuron by hand, taking the samples in the order given.").stating(
            usual_names.IN_ORDER
        )
    ]
    if chosen := [cell.symbol for cell, weight in neuron.first if isinstance(weight, Free)]:
        choose = Text(
            "Choose your own initial values of {names}, such that at least one update is needed.",
            names=chosen,
        ).needed()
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
    formula = Formula(cells.SUM, "=", neuron.net_input(x, w))
    return Text("Weighted sum: {formula}.", formula=formula).examined(
        *letters_in_words(neuron.spec)
    )


def letters_in_words(spec: NeuronSpec) -> Iterator[Text]:
    if spec.has_targets:
        yield usual_names.target(cells.TARGET)
    if (offset := offset_symbol(spec)) and not spec.compares_threshold:
        yield offset_in_words(offset)


def offset_in_words(offset: Symbol) -> Text:
    if offset == cells.BIAS:
        return Text("The weighted sum includes the bias {bias}.", bias=offset)
    return Text("The weighted sum has the threshold {threshold} subtracted.", threshold=offset)


def output_convention(cases: object) -> Text:
    return Text("Output: {cases}.", cases=cases)


def smooth_output_convention(formula: Formula, activation: str) -> Text:
    name = usual_names.ACTIVATIONS[activation]
    return output_convention(formula).examined(usual_names.activation(name))


def update_formulas(neuron: Neuron, signal: Sequence[Expr | None]) -> list[Formula]:
    """wᵢ ← … and b ← …, from the very function that the procedure uses."""
    bias = offset_symbol(neuron.spec)
    old = [letter(cells.WEIGHT.numbered("i")), *([letter(bias)] if bias else [])]
    new = neuron.corrected(old, [(signal, [letter(X.numbered("i"))])])
    return [Formula(w, "←", to) for w, to in zip(old, new, strict=True) if to is not w]


def online_convention(formulas: Sequence[Formula]) -> Text:
    return Text("Update the weights after each sample: {formulas}.", formulas=formulas).examined(
        usual_names.ONLINE
    )


def rate_convention(rate: object) -> Text:
    return Text("Learning rate: {rate}.", rate=rate)


def constant_rate_convention(rate: Number) -> Text:
    """Formulas leave out a rate of 1, so only a closed book has to tell it."""
    told = rate_convention(Formula(cells.RATE, "=", rate))
    return told.for_closed_book() if rate == 1 else told


def offset_training(offset: Symbol, is_trained: bool) -> Text:
    if is_trained:
        return Text("{bias} is trained too.", bias=offset).for_closed_book()
    return Text("{bias} is not trained: it keeps its initial value.", bias=offset)


def rate_conventions(spec: NeuronSpec) -> Iterator[Text]:
    if isinstance(spec, RatedSpec):
        yield constant_rate_convention(spec.rate)
    if offset := offset_symbol(spec):
        yield offset_training(offset, spec.train_bias)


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
