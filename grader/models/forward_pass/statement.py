"""What a student is told about a forward pass."""

from grader.engine.prose import Matrix, Statement, Table, Text
from grader.models.forward_pass.procedure import procedure
from grader.models.forward_pass.spec import ForwardSpec
from grader.models.parts.network import rules
from grader.models.parts.neuron.cells import TARGET
from grader.models.parts.points import axes_of, numbered_table


def statement(spec: ForwardSpec) -> Statement:
    net, size = procedure(spec), len(spec.samples[0].x)
    header: list[object] = [*axes_of(size), *[TARGET] * spec.is_design]
    rows = [[*each.x, *[each.target] * spec.is_design] for each in spec.samples]
    givens: list[Table | Matrix] = [numbered_table(spec, Text("Samples"), header, rows)]
    if spec.is_design:
        task = Text("Find weights with which every sample gives its target. Many are right.")
    else:
        task = Text("Compute the network's response to each sample.")
        givens += rules.given_weights(net.stages)
    pictures = rules.given_pictures(net.stages, blank=spec.is_design)
    return Statement([task], givens, list(rules.layer_conventions(net)), pictures=pictures)
