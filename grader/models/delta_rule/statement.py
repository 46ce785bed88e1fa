"""What a student is told about a delta-rule exercise."""

from collections.abc import Iterator

from grader.engine.expressions import constant
from grader.engine.prose import Box, Formula, Statement, Text
from grader.models.delta_rule.form import MISS
from grader.models.delta_rule.procedure import DeltaRule, procedure
from grader.models.delta_rule.spec import DeltaRuleSpec
from grader.models.neuron import statement as shared
from grader.models.neuron.cells import OUTPUT, SUM, TARGET


def statement(spec: DeltaRuleSpec) -> Statement:
    neuron = procedure(spec)
    if neuron.activation:
        compute = Box(Text("Compute the sum {s} and the output {y}", s=SUM, y=OUTPUT))
    else:
        compute = Box(Text("Compute the sum {s}", s=SUM))
    step = [compute, Box(Text("Compute the error {e}", e=MISS))]
    update = [Box(Text("Update the weights"))]
    if spec.mode == "online":
        chart = shared.flowchart(spec, step + update)
    else:
        chart = shared.flowchart(spec, step, after_epoch=update)
    task, givens = list(shared.task(neuron)), list(shared.givens(neuron))
    return Statement(task, givens, list(_conventions(neuron)), chart)


def _conventions(neuron: DeltaRule) -> Iterator[Text]:
    s, d, e = shared.letter(SUM), shared.letter(TARGET), shared.letter(MISS)
    y = shared.letter(OUTPUT) if neuron.activation else s
    yield shared.sum_convention(neuron)
    if neuron.activation:
        yield Text("Output: {cases}.", cases=Formula(y, "=", neuron.activation.output(s)))
    yield Text("Error of a sample: {formula}.", formula=Formula(e, "=", neuron.miss(d, y)))
    formulas = shared.update_formulas(neuron, neuron.signal(d, y, e))
    if neuron.spec.mode == "online":
        yield Text("Update the weights after each sample: {formulas}.", formulas=formulas)
    else:
        yield Text(
            "Keep the weights fixed during an epoch. After its last sample, add the corrections "
            "of all samples, each as in {formulas}.",
            formulas=formulas,
        )
    if neuron.spec.epoch_error == "final_weights":
        e = d - shared.final_output(neuron.spec, OUTPUT if neuron.activation else SUM)
    loss = e**2 / constant(neuron.divisor) if neuron.divisor > 1 else e**2
    if neuron.spec.error_total == "mean" and neuron.spec.epoch_error != "none":
        yield Text("The epoch error is a mean: it is divided by the number of samples.")
    yield from shared.training_conventions(neuron.spec, loss)
