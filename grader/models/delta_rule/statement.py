"""What a student is told about a delta-rule exercise."""

from collections.abc import Iterator

from grader.engine.expressions import constant, letter
from grader.engine.prose import Box, Formula, Statement, Text
from grader.models.delta_rule.form import MISS
from grader.models.delta_rule.procedure import DeltaRule, procedure
from grader.models.delta_rule.spec import DeltaRuleSpec
from grader.models.parts.neuron import statement as shared, stopping
from grader.models.parts.neuron.cells import OUTPUT, SUM, TARGET


def statement(spec: DeltaRuleSpec) -> Statement:
    neuron = procedure(spec)
    if neuron.activation:
        compute = Box(Text("Compute the sum {s} and the output {y}", s=SUM, y=OUTPUT))
    else:
        compute = Box(Text("Compute the sum {s}", s=SUM))
    step = [compute, Box(Text("Compute the error {e}", e=MISS))]
    step += [Box(Text("Update the weights"))] * (spec.mode == "online")
    chart = shared.flowchart(spec, step, stopping.ending_boxes(spec))
    return Statement(shared.task(neuron), shared.givens(neuron), list(_conventions(neuron)), chart)


def _conventions(neuron: DeltaRule) -> Iterator[Text]:
    s, d, e = letter(SUM), letter(TARGET), letter(MISS)
    y = letter(OUTPUT) if neuron.activation else s
    yield shared.sum_convention(neuron)
    if neuron.activation:
        yield shared.output_convention(Formula(y, "=", neuron.activation.output(s)))
    yield Text("Error of a sample: {formula}.", formula=Formula(e, "=", neuron.miss(d, y)))
    formulas = shared.update_formulas(neuron, neuron.signal(d, s, y, e))
    is_online = neuron.spec.mode == "online"
    yield (shared.online_convention if is_online else stopping.batch_convention)(formulas)
    yield from shared.rate_conventions(neuron.spec)
    if neuron.spec.epoch_error == "final_weights":
        e = d - stopping.final_output(neuron.spec, OUTPUT if neuron.activation else SUM)
    loss = e**2 / constant(neuron.divisor) if neuron.divisor > 1 else e**2
    if neuron.spec.error_total == "mean" and neuron.spec.epoch_error != "none":
        yield Text("The epoch error is a mean: it is divided by the number of samples.")
    yield from stopping.stopping_conventions(neuron.spec, loss)
