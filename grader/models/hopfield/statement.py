"""What a student is told about a Hopfield network."""

from collections.abc import Iterator

from grader.engine.expressions import letter
from grader.engine.numbers import ONE, ZERO
from grader.engine.prose import Formula, Matrix, Statement, Text
from grader.models.hopfield.picture import pixels
from grader.models.hopfield.procedure import PATTERN
from grader.models.hopfield.spec import HopfieldSpec
from grader.models.parts.activations import step_cases
from grader.models.parts.neuron.cells import OUTPUT, SUM, WEIGHT
from grader.models.parts.neuron.statement import output_convention
from grader.models.parts.points import X
from grader.models.parts.rounds import round_conventions

MOST_PATTERNS_DRAWN = 6


def statement(spec: HopfieldSpec) -> Statement:
    patterns = list(enumerate(spec.patterns, 1))
    givens = [Matrix(PATTERN._replace(superscript=f"({k})"), [row]) for k, row in patterns]
    drawn = patterns[:MOST_PATTERNS_DRAWN]
    pictures = [pixels(Text("Pattern {number}", number=k), spec, row) for k, row in drawn]
    return Statement(
        [Text("Store the patterns in a Hopfield network, then recall from the probe {x}.", x=X)],
        [*givens, Matrix(X, [spec.probe])],
        [*_storing(spec), *_recalling(spec)],
        pictures=[*pictures, pixels(Text("The probe"), spec, spec.probe)],
    )


def _storing(spec: HopfieldSpec) -> Iterator[Text]:
    first, second = (letter(PATTERN.numbered(index)) for index in "ij")
    weight = Formula(WEIGHT.numbered("i", "j"), "=", "∑", first * second)
    yield Text("Weights: {formula}, summed over the patterns.", formula=weight)
    if spec.low == 0:
        yield Text("In the weights, count each 0 as −1.")
    if spec.diagonal == "zero":
        yield Text("The diagonal is set to 0.")
    else:
        yield Text("The diagonal is kept.")


def _recalling(spec: HopfieldSpec) -> Iterator[Text]:
    term = letter(WEIGHT.numbered("i", "j")) * letter(OUTPUT.numbered("j"))
    probe = (X.numbered("i"), "+") if spec.external_input else ()
    net = Formula(SUM.numbered("i"), "=", *probe, "∑", term)
    yield Text("The state {y} starts as the probe. Weighted sum: {formula}.", y=OUTPUT, formula=net)
    high, low = ONE, spec.low
    if spec.at_zero == "keep":
        above, _, below = step_cases(SUM, OUTPUT, (high, high + 1, low))
        kept = Text("unchanged if {condition}", condition=Formula(SUM, "=", ZERO))
        yield output_convention([above, kept, below])
    else:
        yield output_convention(
            step_cases(SUM, OUTPUT, (high, high if spec.at_zero == "high" else low, low))
        )
    if spec.mode == "synchronous":
        yield Text("In each round, update all units at once, from the state before the round.")
    else:
        yield Text(
            "In each round, update the units one by one, from the newest state, in this order: "
            "{order}.",
            order=[unit + 1 for unit in spec.sequence],
        )
    rule = Text("Stop after a round in which no unit changed. That round counts.")
    yield from round_conventions(spec.rounds, spec.max_rounds, rule)
