"""What a student is told about a stochastic-approximation exercise."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, constant, letter, product
from grader.engine.prose import Formula, Statement, Text
from grader.models.parts.neuron import statement as shared
from grader.models.parts.neuron.cells import BIAS, OUTPUT, STEP, TARGET, WEIGHT
from grader.models.parts.rounds import exact_epochs
from grader.models.stochastic_approximation.form import GAMMA, G
from grader.models.stochastic_approximation.procedure import SCALE, Approximation, procedure
from grader.models.stochastic_approximation.spec import ApproximationSpec


def statement(spec: ApproximationSpec) -> Statement:
    method = procedure(spec)
    task = [Text("Fit the weights by stochastic approximation, taking the samples in order.")]
    conventions = [*_conventions(method), *shared.rate_conventions(spec)]
    conventions.append(exact_epochs(spec.most_epochs))
    return Statement(task + shared.task(method)[1:], shared.givens(method), conventions)


def _conventions(method: Approximation) -> Iterator[Text]:
    spec, y, d = method.spec, letter(OUTPUT), letter(TARGET)
    phi = method.features([letter(given.symbol) for given in method.samples[0].x])
    w = [letter(cell.symbol) for cell in method.updates]
    yield shared.output_convention(Formula(y, "=", method.net_input(phi, w)))
    squared = (y - d) ** 2
    loss = {"absolute": abs(y - d), "squared": squared, "half_squared": squared / constant(2)}
    slopes = zip(method.gradients, method.gradient(y, d, phi), strict=False)
    yield Text(
        "The loss is {loss}, and its gradient has {gradient}.",
        loss=Formula(Symbol("C", key="loss"), "=", loss[spec.loss]),
        gradient=[Formula(letter(cell.symbol), "=", slope) for cell, slope in slopes],
    )
    scale = letter(SCALE.numbered("i")) if spec.weight_gains else None
    weight, step = (
        letter(WEIGHT.numbered("i")),
        product(scale, letter(GAMMA), letter(G.numbered("i"))),
    )
    yield shared.online_convention([Formula(weight, "←", weight - step)])
    if spec.bias is not None and spec.train_bias:
        yield Text("{bias} is updated like the other weights.", bias=BIAS)
    if spec.weight_gains:
        scales = [Formula(SCALE.numbered(i), "=", c) for i, c in enumerate(spec.weight_gains, 1)]
        yield Text("Each weight has its own factor: {factors}.", factors=scales)
    if spec.gain.delay is None:
        gains = list(spec.gain.listed) or Formula(GAMMA, "=", spec.gain.c)
        yield Text("Gain, step by step: {gains}.", gains=gains)
    else:
        yield Text(
            "Gain: {formula}, where {n} counts the steps from {first} and runs on across epochs.",
            formula=Formula(GAMMA, "=", method.falling(letter(STEP))),
            n=STEP,
            first=spec.first_index,
        )
