"""What a student is told about a perceptron exercise."""

from collections.abc import Iterator

from grader.engine.expressions import letter
from grader.engine.numbers import ONE, ZERO
from grader.engine.prose import Box, Formula, Statement, Text
from grader.models.parts.activations import step_cases
from grader.models.parts.neuron import statement as shared, stopping
from grader.models.parts.neuron.cells import OUTPUT, SUM, TARGET, THRESHOLD
from grader.models.parts.points import TO_CLASSIFY, point_table
from grader.models.perceptron.procedure import Perceptron, procedure
from grader.models.perceptron.spec import PerceptronSpec


def statement(spec: PerceptronSpec) -> Statement:
    neuron = procedure(spec)
    task, givens = shared.task(neuron), shared.givens(neuron)
    if spec.classify:
        task.append(Text("Then classify the new points with the final weights."))
        givens.append(point_table(spec, TO_CLASSIFY, spec.classify))
    is_online = spec.mode == "online"
    step = [
        Box(Text("Compute the sum {s} and the output {y}", s=SUM, y=OUTPUT)),
        Box(
            Text("{condition}?", condition=Formula(OUTPUT, "=", TARGET)),
            no=6,
            aside=Text("Update the weights") if is_online else Text("Note the correction"),
        ),
        Box(Text("Leave the weights as they are")),
    ]
    chart = None if spec.restarts else shared.flowchart(spec, step, stopping.ending_boxes(spec))
    return Statement(task, givens, list(_conventions(neuron)), chart)


def _conventions(neuron: Perceptron) -> Iterator[Text]:
    spec = neuron.spec
    d, y = letter(TARGET), letter(OUTPUT)
    yield shared.sum_convention(neuron)
    pivot = THRESHOLD if spec.compare_threshold else None
    yield shared.output_convention(
        step_cases(SUM, OUTPUT, spec.levels, spec.dead_zone or ZERO, pivot)
    )
    if spec.classes:
        yield Text(
            "Classes: {first} for {high}, {second} for {low}.",
            first=spec.classes[0],
            high=Formula(y, "=", ONE),
            second=spec.classes[1],
            low=Formula(y, "=", spec.low),
        )
    formulas = shared.update_formulas(neuron, neuron.signal_when_wrong(d, y))
    test = Formula(y, "≠", d)
    if spec.mode == "online":
        yield Text("Update the weights only when {test}: {formulas}.", test=test, formulas=formulas)
    else:
        yield stopping.batch_convention(formulas)
        yield Text("Only a sample with {test} brings a correction.", test=test)
    if spec.restarts:
        yield Text("An update ends the epoch: the next one begins again with the first sample.")
    yield from shared.rate_conventions(spec)
    yield from stopping.stopping_conventions(spec, abs(d - stopping.final_output(spec, OUTPUT)))
