"""What a student is told about a Kohonen map."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.kohonen.procedure import FACTOR, procedure
from grader.models.kohonen.spec import KohonenSpec
from grader.models.parts.choosing import tie_convention
from grader.models.parts.distances import D, distance_convention
from grader.models.parts.neuron import statement as shared
from grader.models.parts.neuron.cells import RATE, WEIGHT
from grader.models.parts.points import X, point_table
from grader.models.parts.rounds import exact_epochs

_W = WEIGHT.numbered("j")


def statement(spec: KohonenSpec) -> Statement:
    header = [Symbol("j"), *(_W.numbered(i + 1) for i in range(len(spec.samples[0])))]
    rows = [[label, *row] for label, row in zip(spec.labels, spec.weights, strict=True)]
    return Statement(
        [Text("Train the map by hand, taking the samples in the order given.")],
        [
            point_table(spec, shared.TRAINING_SEQUENCE, spec.samples),
            Table(shared.INITIAL_WEIGHTS, header, rows),
        ],
        [*_competition(spec), *_learning(spec), exact_epochs(spec.epochs)],
    )


def _competition(spec: KohonenSpec) -> Iterator[Text]:
    if spec.winner == "distance":
        yield distance_convention(spec.distance, len(spec.samples[0]), _W)
        yield Text("The winner is the unit nearest to the sample.")
    else:
        score = Formula(D, "=", "∑", letter(X.numbered("i")) * letter(_W.numbered("i")))
        yield Text("The winner is the unit with the greatest {score}.", score=score)
    yield tie_convention(spec.ties)


def _learning(spec: KohonenSpec) -> Iterator[Text]:
    w, x, rate = letter(_W.numbered("i")), letter(X.numbered("i")), letter(RATE)
    net = procedure(spec)
    winner, neighbour = (
        Formula(w, "←", net.moved(w, x, net.share(rate, each))) for each in (True, False)
    )
    yield Text("After each sample the winner learns: {formula}.", formula=winner)
    if any(spec.radius):
        yield _topology(spec)
        yield Text(
            "Units within the radius of the winner learn too: {formula}. The radius, epoch by "
            "epoch: {radii}. The list of the units that learn includes the winner.",
            formula=[
                neighbour,
                *[Formula(FACTOR, "=", spec.neighbour_factor)] * (spec.neighbour_factor != 1),
            ],
            radii=[spec.radius_in(epoch + 1) for epoch in range(spec.epochs)],
        )
    yield shared.rate_convention(Formula(RATE, "=", spec.learning_rate))
    if spec.decay != 1:
        yield Text("After each epoch the rate is multiplied by {decay}.", decay=spec.decay)


def _topology(spec: KohonenSpec) -> Text:
    if spec.columns:
        return Text(
            "The units fill a grid row by row, {count} in each. A diagonal step counts as one.",
            count=spec.columns,
        )
    if spec.topology == "ring":
        return Text("The units stand in a ring, in the order of their numbers.")
    return Text("The units stand in a line, in the order of their numbers.")
