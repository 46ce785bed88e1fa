"""What a student is told about a perceptron with several classes."""

from collections.abc import Iterator

from grader.engine.expressions import letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.multiclass_perceptron.form import D
from grader.models.multiclass_perceptron.procedure import Multiclass, procedure
from grader.models.multiclass_perceptron.spec import MulticlassSpec
from grader.models.parts import points, rounds
from grader.models.parts.choosing import tie_convention
from grader.models.parts.neuron import statement as shared
from grader.models.parts.neuron.cells import BIAS, RATE, WEIGHT
from grader.models.parts.neuron.stopping import UNTIL_UNCHANGED


def statement(spec: MulticlassSpec) -> Statement:
    size, network = len(spec.weights[0]), procedure(spec)
    samples = [[*sample.x, sample.target] for sample in spec.samples]
    header = [*points.axes_of(size), Text("Class")]
    first = [
        [name, *(w.evaluate({}) for w in row)]
        for name, row in zip(spec.names, network.first_weights(), strict=True)
    ]
    names = [*(WEIGHT.numbered("k", i + 1) for i in range(size)), BIAS.numbered("k")]
    return Statement(
        [Text("Train the weights of all classes by hand, taking the samples in the order given.")],
        [
            points.numbered_table(spec, shared.TRAINING_SEQUENCE, header, samples),
            Table(shared.INITIAL_WEIGHTS, [Text("Class"), *names[: len(first[0]) - 1]], first),
        ],
        list(_conventions(network)),
    )


def _conventions(network: Multiclass) -> Iterator[Text]:
    spec, x = network.spec, [letter(points.X.numbered("i"))]
    row = [
        letter(WEIGHT.numbered("k", "i")),
        *[letter(BIAS.numbered("k"))] * (spec.bias is not None),
    ]
    terms = network.net_input(x * 2, [row[0], *row])
    yield Text(
        "Discriminant of each class: {formula}.", formula=Formula(D.numbered("k"), "=", terms)
    )
    if network.only_winner:
        yield Text(
            "Of the other classes, the one with the greatest discriminant is punished, unless that "
            "is below the true class's."
        )
        yield tie_convention("any")
    else:
        yield Text("Each rival whose discriminant is not below the true class's is punished.")
    punishment, reward = (
        [
            Formula(w, "←", to)
            for w, to in zip(row, network.corrected(row, x, rewarded=each), strict=True)
        ]
        for each in (False, True)
    )
    yield Text(
        "A punished class gets {punishment}. If any is, the true class gets, once, {reward}.",
        punishment=punishment,
        reward=reward,
    )
    if network.rate is not None:
        yield shared.rate_convention(Formula(RATE, "=", spec.learning_rate))
    if spec.epochs:
        yield rounds.exact_epochs(spec.epochs)
    else:
        yield from [UNTIL_UNCHANGED, rounds.most_epochs(spec.stop.max_epochs)]
