"""What a student is told about a perceptron exercise."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol
from grader.engine.numbers import ONE, ZERO
from grader.engine.prose import Box, Formula, Statement, Table, Text
from grader.models.neuron import statement as shared
from grader.models.neuron.cells import OUTPUT, SAMPLE, SUM, TARGET, input_symbol
from grader.models.perceptron.procedure import Perceptron, procedure
from grader.models.perceptron.spec import PerceptronSpec


def statement(spec: PerceptronSpec) -> Statement:
    neuron = procedure(spec)
    task, givens = list(shared.task(neuron)), list(shared.givens(neuron))
    if spec.classify:
        task.append(Text("Then classify the new points with the final weights."))
        header: list[Symbol] = [SAMPLE, *map(input_symbol, range(1, spec.inputs + 1))]
        rows = [[t, *point] for t, point in enumerate(spec.classify, 1)]
        givens.append(Table(Text("Points to classify"), header, rows))
    step = [
        Box(Text("Compute the sum {s} and the output {y}", s=SUM, y=OUTPUT)),
        Box(
            Text("{condition}?", condition=Formula(OUTPUT, "=", TARGET)),
            no=6,
            aside=Text("Update the weights"),
        ),
        Box(Text("Leave the weights as they are")),
    ]
    return Statement(task, givens, list(_conventions(neuron)), shared.flowchart(spec, step))


def _conventions(neuron: Perceptron) -> Iterator[Text]:
    spec = neuron.spec
    d, y = shared.letter(TARGET), shared.letter(OUTPUT)
    yield shared.sum_convention(neuron)
    yield Text("Output: {cases}.", cases=list(_output_cases(spec)))
    if spec.classes:
        yield Text(
            "Classes: {first} for {high}, {second} for {low}.",
            first=spec.classes[0],
            high=Formula(y, "=", ONE),
            second=spec.classes[1],
            low=Formula(y, "=", spec.low),
        )
    yield Text(
        "Update the weights only when {test}: {formulas}.",
        test=Formula(y, "≠", d),
        formulas=shared.update_formulas(neuron, neuron.signal_when_wrong(d, y)),
    )
    yield from shared.training_conventions(spec, abs(d - shared.final_output(spec, OUTPUT)))


def _output_cases(spec: PerceptronSpec) -> Iterator[Text]:
    high, middle, low = spec.levels
    width = spec.dead_zone or ZERO
    cases = [(high, Formula(SUM, "≥" if middle == high else ">", width))]
    if middle == low:
        cases.append((low, Formula(SUM, "≤", width)))
    else:
        if middle != high:
            band = Formula(-width, "≤", SUM, "≤", width) if width else Formula(SUM, "=", ZERO)
            cases.append((middle, band))
        cases.append((low, Formula(SUM, "<", -width)))
    for level, condition in cases:
        yield Text("{value} if {condition}", value=Formula(OUTPUT, "=", level), condition=condition)
