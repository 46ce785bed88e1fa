"""Kohonen's LVQ1: the winner moves towards a sample of its own class, and away from any other."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol
from grader.engine.pictures import Graph, Group, Plane, Segment
from grader.engine.prose import Formula, Instruction, Statement, Table, Text
from grader.models.formulas import Formulas, Mistake, Numbers, formula_model
from grader.models.lvq.spec import LvqSpec
from grader.models.model import Area
from grader.models.parts import usual_names
from grader.models.parts.choosing import tie_convention
from grader.models.parts.distances import METRIC_NAMES, squared
from grader.models.parts.network.picture import network
from grader.models.parts.neuron.statement import rate_convention
from grader.models.parts.points import SAMPLE, axes_of, givens_of
from grader.models.parts.rounds import exact_epochs
from grader.models.variation import Variation

W, C, Y, Z = (Symbol(letter, key=letter) for letter in "Wcyz")
RATE, DECAY = Symbol("η", key="eta"), Symbol("γ", key="gamma")

ALGORITHM = """
def distances(v):
    return (
        norm(v, axis=1) if distance == "euclidean"
        else sum(v ** 2, axis=1) if distance == "squared"
        else sum(abs(v), axis=1)
    )

for epoch in range(epochs):
    for t, x in enumerate(X):
        d = distances(x - W)                # distance
        k = argmin(d)                       # winner
        s = 1 if c[k] == y[t] else -1       # direction
        W[k] = W[k] + s * eta * (x - W[k])  # prototype
        if has_decay and decay_after == "sample":
            eta = gamma * eta  # learning rate
    if has_decay and decay_after == "epoch":
        eta = gamma * eta  # learning rate
if has_points:
    D = array([distances(z[j] - W) for j in range(len(z))])  # distance
    C = argmin(D, axis=1)  # class
"""

MISTAKES = [
    Mistake(
        "always_towards",
        Text("the winner moved towards the sample even when its class was wrong"),
        "W[k] = W[k] + eta * (x - W[k])",
    ),
    Mistake(
        "class_ignored",
        Text("the winner's class was not compared with the sample's"),
        "s = 1",
    ),
    Mistake(
        "never_away",
        Text("a winner of the wrong class stayed in place instead of moving away"),
        "W[k] = W[k] + max(s, 0) * eta * (x - W[k])",
    ),
    Mistake(
        "weight_not_subtracted",
        Text("the rate multiplied the input itself, not its difference from the weight"),
        "W[k] = W[k] + s * eta * x",
    ),
    Mistake(
        "own_class_wins",
        Text("the winner was chosen only among the prototypes of the sample's class"),
        "k = argmin(d + (1 + max(d)) * (c != y[t]))",
    ),
    Mistake(
        "farthest_chosen", Text("the farthest was chosen instead of the nearest"), "k = argmax(d)"
    ),
    Mistake(
        "root_left_out",
        Text("the square root was left out of the distance"),
        'if distance == "euclidean": d = sum((x - W) ** 2, axis=1)',
    ),
    Mistake(
        "root_taken",
        Text("the root was taken, although the squared distance was asked for"),
        'if distance == "squared": d = norm(x - W, axis=1)',
    ),
]


def statement(spec: LvqSpec, derived: Statement) -> Statement:
    size, i = len(spec.samples[0]), Symbol("i")
    samples = enumerate(zip(spec.samples, spec.targets, strict=True), 1)
    prototypes = enumerate(zip(spec.weights, spec.classes, strict=True), 1)
    tables = [
        Table(
            Text("Training sequence"),
            [SAMPLE, *axes_of(size), Y.numbered("t")],
            [[t, *x, name] for t, (x, name) in samples],
        ),
        Table(
            Text("Prototypes"),
            [i, *(W.numbered("i", j + 1) for j in range(size)), C.numbered("i")],
            [[number, *w, name] for number, (w, name) in prototypes],
        ),
    ]
    task = [
        Text("Train the prototypes by LVQ1, taking the samples in the order given.").stating(
            usual_names.IN_ORDER
        ),
        Text("A sample has the class {y}, and a prototype has the class {c}.", y=Y, c=C).needed(),
    ]
    if spec.classify:
        header = [i, *(Z.numbered("i", j + 1) for j in range(size))]
        rows = [[number, *z] for number, z in enumerate(spec.classify, 1)]
        tables.append(Table(Text("Points to classify"), header, rows))
        task.append(
            Text("Then give each further point {z} the class of its nearest prototype.", z=Z)
            .examined(Text("Classify the given points."))
            .asking("C")
        )
    algorithm = [Instruction(0, Text("In each epoch:")), *derived.algorithm[1:]]
    return Statement(task, tables, list(_conventions(spec)), algorithm=algorithm)


def _conventions(spec: LvqSpec) -> Iterator[Text]:
    if any(name != str(code) for name, code in spec.codes.items()):
        codes = [Text("{value} for {name}", name=n, value=code) for n, code in spec.codes.items()]
        yield Text("In the formulas, classes are numbers: {codes}.", codes=codes).examined()
    yield Text("The measure is {name}.", name=METRIC_NAMES[spec.distance])
    yield Text("The direction is 1 towards the sample, and −1 away from it.").for_closed_book()
    yield tie_convention(spec.ties)
    yield rate_convention(Formula(RATE, "=", spec.learning_rate))
    decay = Formula(DECAY, "=", spec.decay)
    if spec.decay_after == "sample":
        yield Text("After each sample the rate is multiplied by {decay}.", decay=decay)
    elif spec.decay != 1:
        yield Text("After each epoch the rate is multiplied by {decay}.", decay=decay)
    yield exact_epochs(spec.epochs)


def picture(spec: LvqSpec, before: Numbers, now: Numbers) -> Plane | Graph | None:
    size = len(spec.samples[0])
    if size > 2:
        layer = (
            [Symbol("d", key="d").numbered(j + 1) for j in range(len(spec.weights))],
            None,
            givens_of(now["W"]),
        )
        return network(lambda w: w.evaluate({}), Text("The network after this epoch"), [layer])
    groups = [
        Group(
            name,
            [x for x, own in zip(spec.samples, spec.targets, strict=True) if own == name],
            [w for w, own in zip(now["W"], spec.classes, strict=True) if own == name],
        )
        for name in spec.codes
    ]
    moves = [Segment(a, b, "move") for a, b in zip(before["W"], now["W"], strict=True) if a != b]
    caption = Text("Crosses are the prototypes after this epoch. Arrows show how they moved")
    return Plane(caption, axes_of(size), groups, segments=moves)


def misclassified(spec: LvqSpec) -> int:
    """How many samples are nearest to an initial prototype of another class."""
    prototypes = list(zip(givens_of(spec.weights), spec.classes, strict=True))
    return sum(
        min((squared(x, w).evaluate({}), name) for w, name in prototypes)[1] != target
        for x, target in zip(givens_of(spec.samples), spec.targets, strict=True)
    )


MODEL = formula_model(
    Formulas(
        algorithm=ALGORITHM,
        mistakes=MISTAKES,
        statement=statement,
        picture=picture,
        draws_each_turn=True,
        unprinted=("X", "epoch", "epochs"),
    ),
    name="lvq",
    title=Text("Learning vector quantisation"),
    spec=LvqSpec,
    area=Area.CLASSIFIERS,
    common_names=("LVQ1", "learning vector quantization", "codebook vectors"),
    variation=Variation(
        placed=("samples", "weights", "classify"),
        axes=("samples", "weights", "classify"),
        is_sensible=lambda example, variant: misclassified(variant) == misclassified(example),
    ),
)
