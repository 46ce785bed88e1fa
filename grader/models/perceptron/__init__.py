"""The perceptron: its form, its statement and the ways to get it wrong."""

from collections.abc import Iterator
from dataclasses import replace

from grader.engine.expressions import Symbol, letter
from grader.engine.forms import Block, Form
from grader.engine.numbers import ONE, ZERO
from grader.engine.prose import Box, Formula, Statement, Table, Text
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import points, usual_names
from grader.models.parts.activations import other_outputs_at_zero, step_cases
from grader.models.parts.neuron import cells, statement as shared, stopping
from grader.models.parts.neuron.cells import OUTPUT, SUM, TARGET, THRESHOLD
from grader.models.parts.neuron.form import training_form
from grader.models.parts.neuron.neuron import offset_symbol
from grader.models.parts.neuron.wrong_rules import other_signal, wrong_sums, wrong_updates
from grader.models.perceptron.outputs import PerceptronLayer
from grader.models.perceptron.procedure import SIGNALS, Perceptron
from grader.models.perceptron.screening import promising
from grader.models.perceptron.spec import OutputsSpec, PerceptronSpec
from grader.models.variation import NEURON

_RULES = {
    "target": Text("Use the form of the perceptron rule that has the target, and not the error."),
    "error": Text("Use the form of the perceptron rule that has the whole error."),
    "half_error": Text("Use the form of the perceptron rule that has half the error."),
}


def perceptron_for(spec: OutputsSpec) -> Perceptron:
    return PerceptronLayer(spec) if spec.has_several_outputs else Perceptron(spec)


def form(spec: OutputsSpec) -> Form:
    afterwards = []
    if givens := points.givens_of(spec.classify, "classify"):
        place = ("classify", points.counter(spec, len(givens)))
        afterwards.append(Block(place, title=points.CLASSIFICATION, givens=givens))
    return training_form(perceptron_for(spec), afterwards, restarts=spec.restarts)


def statement(spec: OutputsSpec) -> Statement:
    neuron = perceptron_for(spec)
    task, givens = shared.task(neuron), shared.givens(neuron)
    if isinstance(neuron, PerceptronLayer):
        task = [
            Text("Train the perceptron by hand, taking the samples in the order given.").stating(
                usual_names.IN_ORDER
            )
        ]
        givens.append(_first_weights(neuron))
    if spec.classify:
        task.append(Text("Then classify the new points with the final weights.").asking("classify"))
        givens.append(points.point_table(spec, points.TO_CLASSIFY, spec.classify))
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
    has_chart = not (spec.restarts or spec.has_several_outputs)
    chart = shared.flowchart(spec, step, stopping.ending_boxes(spec)) if has_chart else None
    return Statement(task, givens, list(_conventions(neuron)), chart)


def _first_weights(layer: PerceptronLayer) -> Table:
    weights = [cells.WEIGHT.numbered("j", i + 1) for i in range(layer.spec.inputs)]
    offset = offset_symbol(layer.spec)
    header = [Symbol("j"), *weights, *([offset.numbered("j")] if offset else [])]
    rows = [[j, *(w.value for w in row)] for j, row in enumerate(layer.first_weights, 1)]
    return Table(shared.INITIAL_WEIGHTS, header, rows)


def _conventions(neuron: Perceptron) -> Iterator[Text]:
    spec = neuron.spec
    d, y = letter(TARGET), letter(OUTPUT)
    if isinstance(neuron, PerceptronLayer):
        yield Text(
            "Each output {j} has its own weights, sum and target. The rules below hold for each "
            "output alone.",
            j=Symbol("j"),
        )
    yield shared.sum_convention(Perceptron(spec))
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
    yield _RULES[spec.rule_in_force].for_closed_book()
    formulas = shared.update_formulas(neuron, neuron.rule(d, y))
    test = Formula(y, "≠", d)
    if spec.mode == "online":
        yield Text(
            "Update the weights only when {test}: {formulas}.", test=test, formulas=formulas
        ).examined(usual_names.ONLINE)
    else:
        yield stopping.batch_convention(formulas)
        yield Text("Only a sample with {test} brings a correction.", test=test).examined()
    if spec.restarts:
        yield Text("An update ends the epoch: the next one begins again with the first sample.")
    yield from shared.rate_conventions(spec)
    if isinstance(neuron, PerceptronLayer) and spec.error_pass != "none":
        yield Text("An epoch's error is summed over all outputs.")
    yield from stopping.stopping_conventions(
        spec, abs(d - stopping.final_output(spec, OUTPUT)), Text("the sum of the absolute errors")
    )


def wrong_rules(spec: PerceptronSpec) -> list[WrongRule]:
    always = Text("the weights were updated although the output was right")
    signal = {"signal": lambda self, d, y, is_right: [d] if is_right else self.rule(d, y)}
    return [
        *wrong_sums(spec, online=spec.mode == "online" and not spec.restarts),
        *wrong_updates(spec),
        WrongRule("update_always", "when", always, signal),
        *_other_rules(spec),
        *(() if spec.dead_zone else other_outputs_at_zero(spec.levels)),
    ]


def _other_rules(spec: PerceptronSpec) -> Iterator[WrongRule]:
    right, d, y = spec.rule_in_force, letter(TARGET), letter(OUTPUT)
    for rule in ("target", "error"):
        if rule != right:
            description = other_signal(SIGNALS[rule](d, y)[0], SIGNALS[right](d, y)[0])
            yield WrongRule("other_rule", "update", description, {"rule": SIGNALS[rule]})


MODEL = Model(
    name="perceptron",
    title=Text("Training a perceptron"),
    area=Area.NEURAL_NETWORKS,
    common_names=(
        "Rosenblatt's perceptron",
        "perceptron learning rule",
        "single-layer perceptron",
        "fixed increment rule",
    ),
    spec=OutputsSpec,
    skills=cells.SKILLS,
    form=form,
    procedure=perceptron_for,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=replace(NEURON, sieve=promising),
)
