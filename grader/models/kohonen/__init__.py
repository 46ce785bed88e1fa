"""Kohonen's map: the winner and its neighbours move towards each sample, w ← w + η·(x − w)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import Any, TypeVar

from grader.engine.decisions import Lookup
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import (
    EXP,
    Call,
    Expr,
    Given,
    Symbol,
    Value,
    blend,
    constant,
    dot,
    letter,
    product,
    total,
)
from grader.engine.forms import Block, Form
from grader.engine.numbers import Number
from grader.engine.pictures import Graph, Group, Plane, Segment
from grader.engine.prose import Formula, Statement, Table, Text, Valuer
from grader.engine.tape import Tape
from grader.models.derivation import with_cells
from grader.models.kohonen.spec import KohonenSpec
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import usual_names
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_vector,
    record_each,
    show_array,
    vector_cells,
)
from grader.models.parts.choosing import Chooser, tie_convention
from grader.models.parts.distances import (
    DISTANCE,
    DISTANCES,
    FARTHEST,
    METRICS,
    D,
    Metric,
    distance_convention,
    wrong_metrics,
)
from grader.models.parts.network.picture import network
from grader.models.parts.neuron import statement as shared
from grader.models.parts.neuron.cells import RATE, UPDATE, WEIGHT
from grader.models.parts.neuron.form import WEIGHTS_AFTER
from grader.models.parts.neuron.wrong_rules import WRONG_SIGN, oldest_weights
from grader.models.parts.points import (
    X,
    axes_of,
    counter,
    givens_of,
    point_table,
)
from grader.models.parts.rounds import epoch_axis, exact_epochs
from grader.models.variation import Variation

Setting = TypeVar("Setting")

SKILLS = (
    DISTANCES._replace(share=40),
    Skill("winners", Text("Winners and neighbours"), 15),
    Skill("updates", Text("Weight updates"), 45, core=True),
)

EPOCH_RATE = Cell("rate", Kind("rate", Text("learning rate"), "updates"), RATE, ("η", "alpha", "α"))
_DOT_PRODUCT = Kind("dot_product", Text("dot product"), DISTANCES.name, routine=True)
_WINNER = Kind("winner", Text("winner"), "winners", Sort.DECISION)
_WINNER_WORDS = ("BMU", "J", "zwycięzca", "победитель")
_NEIGHBOURS = Kind("neighbours", Text("units that learn"), "winners", Sort.DECISION)
_FACTOR = Kind("factor", Text("neighbourhood factor"), "winners", routine=True, least=0, most=1)
FACTOR = Symbol("h", key="h")
MAP_DISTANCE, SIGMA = Symbol("r", key="r"), Symbol("σ", key="sigma")
_W = WEIGHT.numbered("j")


class Kohonen(Chooser):
    def __init__(self, spec: KohonenSpec) -> None:
        self.spec = spec
        self.samples = givens_of(spec.samples, "samples")
        self.metric: Metric = METRICS[spec.distance] if spec.winner == "distance" else dot
        self.ties = spec.ties
        self.neighbourhoods = cache(spec.neighbourhoods)
        kind = DISTANCE if spec.winner == "distance" else _DOT_PRODUCT
        self.scores = vector_cells("d", kind, D, len(spec.weights))
        self.winner = Cell("winner", _WINNER, None, _WINNER_WORDS, spec.labels)
        self.neighbours = Cell("neighbours", _NEIGHBOURS, None, ("neighbors",), spec.labels, True)
        self.factors = vector_cells("h", _FACTOR, FACTOR, len(spec.weights))
        self.weights = [
            vector_cells(f"w{j}", UPDATE, WEIGHT.numbered(j), len(row))
            for j, row in enumerate(spec.weights, 1)
        ]

    def run(self, tape: Tape) -> None:
        spec = self.spec
        w: Rows = [given_vector(row, WEIGHT.numbered(j)) for j, row in enumerate(spec.weights, 1)]
        rate: Expr = Given(spec.learning_rate, RATE)
        for epoch in tape.rounds(spec.epochs):
            tape.at(epoch)
            if epoch > 1 and spec.decay != 1:
                rate = tape.record(EPOCH_RATE, self.decayed(rate))
            history = [w]
            for x in tape.rows(self.samples, epoch):
                shares = self.compete(tape, epoch, x, self.weights_in_use(history), rate)
                w = [self.learn(tape, j, x, row, shares.get(str(j + 1))) for j, row in enumerate(w)]
                history.append(w)
            tape.draw(_units, spec, history[0], w)

    def compete(
        self, tape: Tape, epoch: int, x: Quantities, w: Rows, rate: Expr
    ) -> Mapping[Value, Expr]:
        """Returns the units that learn, each with the share of its way to x that it moves."""
        spec = self.spec
        scores = record_each(tape, self.scores, [self.metric(x, row) for row in w])
        best = self.least if spec.winner == "distance" else self.greatest
        winner = tape.choose(self.winner, best(zip(spec.labels, scores, strict=True)))
        if spec.is_gaussian:
            factors = self.gaussian_factors(tape, epoch, spec.labels.index(str(winner.outcome)))
            return {unit: product(rate, h) for unit, h in zip(spec.labels, factors, strict=True)}
        learners: Any = (winner.outcome,)
        if any(spec.radius):
            around = Lookup(winner, self.neighbourhoods(self.radius(epoch)))
            learners = tape.choose(self.neighbours, around).outcome
        return {unit: self.share(rate, unit == winner.outcome) for unit in learners}

    def gaussian_factors(self, tape: Tape, epoch: int, winner: int) -> Iterator[Expr | None]:
        """For each unit. The winner's is 1, and so is no factor in its update."""
        sigma = Given(self.sigma(epoch), SIGMA)
        for j, cell in enumerate(self.factors):
            if j == winner:
                tape.repeat(cell, constant(1))
                yield None
            else:
                squared = total(
                    constant(step) ** 2 for step in self.spec.offsets(winner, j) if step
                )
                yield tape.record(cell, self.gaussian(squared, sigma))

    def gaussian(self, squared_distance: Expr, sigma: Expr) -> Expr:
        return Call(EXP, -(squared_distance / self.spread(sigma)))

    def spread(self, sigma: Expr) -> Expr:
        return 2 * sigma**2

    def learn(
        self, tape: Tape, j: int, x: Quantities, old: Quantities, share: Expr | None
    ) -> Quantities:
        if share is None:
            return [tape.repeat(*each) for each in zip(self.weights[j], old, strict=True)]
        lines = [
            tape.record(cell, self.moved(w, xi, share), replaces=w, also=blend(w, xi, share))
            for cell, w, xi in zip(self.weights[j], old, x, strict=True)
        ]
        show_array(tape, WEIGHT.numbered(j + 1), [lines])
        return lines

    def decayed(self, rate: Expr) -> Expr:
        return Given(self.spec.decay) * rate

    def weights_in_use(self, history: Sequence[Rows]) -> Rows:
        return history[-1]

    def radius(self, epoch: int) -> int:
        return _in_epoch(self.spec.radius, epoch)

    def sigma(self, epoch: int) -> Number:
        return _in_epoch(self.spec.sigma, epoch)

    def share(self, rate: Expr, is_winner: bool) -> Expr:
        factor = self.spec.neighbour_factor
        return product(rate, None if is_winner or factor == 1 else Given(factor, FACTOR))

    def moved(self, w: Expr, x: Expr, share: Expr) -> Expr:
        return w + share * (x - w)


def _in_epoch(schedule: Sequence[Setting], epoch: int) -> Setting:
    """The last one that is listed holds for the remaining epochs."""
    return schedule[min(epoch, len(schedule)) - 1]


def _units(value: Valuer, spec: KohonenSpec, old: Rows, new: Rows) -> Plane | Graph | None:
    size = len(spec.samples[0])
    if size > 2:
        names = [Symbol(label) for label in spec.labels]
        return network(value, Text("The network after this epoch"), [(names, None, new)])
    starts, ends = ([list(map(value, row)) for row in rows] for rows in (old, new))
    moves = [Segment(a, b, "move") for a, b in zip(starts, ends, strict=True) if a != b]
    pairs = combinations(range(len(ends)), 2) if spec.has_neighbours else ()
    links = [Segment(ends[i], ends[j]) for i, j in pairs if spec.steps_between(i, j) == 1]
    return Plane(
        Text("The units after this epoch, numbered. Arrows show how they moved"),
        axes_of(size),
        [Group(Text("Samples"), spec.samples)],
        segments=links + moves,
        queries=list(zip(spec.labels, ends, strict=True)),
    )


def form(spec: KohonenSpec) -> Form:
    net, epoch = Kohonen(spec), epoch_axis(spec.epochs)
    rate = Block((epoch,), omits=lambda place, _: place == (1,))
    steps = Block((epoch, counter(spec, len(net.samples))), givens=net.samples)
    return with_cells(Form([rate, steps], steps, [WEIGHTS_AFTER]), net, rounds=2)


def statement(spec: KohonenSpec) -> Statement:
    header = [Symbol("j"), *(_W.numbered(i + 1) for i in range(len(spec.samples[0])))]
    rows = [[label, *row] for label, row in zip(spec.labels, spec.weights, strict=True)]
    return Statement(
        [
            Text("Train the map by hand, taking the samples in the order given.").stating(
                usual_names.IN_ORDER
            )
        ],
        [
            point_table(spec, shared.TRAINING_SEQUENCE, spec.samples),
            Table(shared.INITIAL_WEIGHTS, header, rows),
        ],
        [*_competition(spec), *_learning(spec), exact_epochs(spec.epochs)],
    )


def _competition(spec: KohonenSpec) -> Iterator[Text]:
    if spec.winner == "distance":
        yield distance_convention(spec.distance, len(spec.samples[0]), _W)
        yield Text("The winner is the unit nearest to the sample.").examined()
    else:
        x, w = letter(X.numbered("i")), letter(_W.numbered("i"))
        score = Formula(D, "=", dot([x, x], [w, w]))  # terms that read alike are set as one sum
        yield Text("The winner is the unit with the greatest {score}.", score=score).examined(
            Text("The winner is chosen by the dot product.")
        )
    yield tie_convention(spec.ties)


def _learning(spec: KohonenSpec) -> Iterator[Text]:
    w, x, rate = letter(_W.numbered("i")), letter(X.numbered("i")), letter(RATE)
    net = Kohonen(spec)
    winner, neighbour = (
        Formula(w, "←", net.moved(w, x, net.share(rate, each))) for each in (True, False)
    )
    yield Text("After each sample the winner learns: {formula}.", formula=winner).examined(
        Text("Use Kohonen's rule after each sample, without normalising the weights."),
        *[Text("Only the winner learns.")] * (not spec.has_neighbours),
    )
    if spec.has_neighbours:
        yield _topology(spec)
    if spec.is_gaussian:
        widths = [net.sigma(epoch + 1) for epoch in range(spec.epochs)]
        factor = net.gaussian(letter(MAP_DISTANCE) ** 2, letter(SIGMA))
        yield Text(
            "Every other unit learns too: {formula}, with {factor}. Here {distance} is its "
            "distance to the winner on the map. {sigma}, epoch by epoch: {widths}.",
            formula=Formula(w, "←", net.moved(w, x, rate * letter(FACTOR))),
            factor=Formula(FACTOR, "=", factor),
            distance=MAP_DISTANCE,
            sigma=SIGMA,
            widths=widths,
        ).examined(
            Text(
                "The neighbourhood is Gaussian, and is 1 at the winner. Its standard "
                "deviation, epoch by epoch: {widths}.",
                widths=widths,
            )
        )
    elif spec.has_neighbours:
        radii = [net.radius(epoch + 1) for epoch in range(spec.epochs)]
        yield Text(
            "Units within the radius of the winner learn too: {formula}. The radius, epoch by "
            "epoch: {radii}. The list of the units that learn includes the winner.",
            formula=[
                neighbour,
                *[Formula(FACTOR, "=", spec.neighbour_factor)] * (spec.neighbour_factor != 1),
            ],
            radii=radii,
        ).examined(
            Text(
                "Units within the radius of the winner learn too, at {factor} times its rate. "
                "The radius, epoch by epoch: {radii}. The list of the units that learn "
                "includes the winner.",
                factor=spec.neighbour_factor,
                radii=radii,
            )
        )
    yield shared.rate_convention(Formula(RATE, "=", spec.learning_rate))
    if spec.decay != 1:
        yield Text("After each epoch the rate is multiplied by {decay}.", decay=spec.decay)


def _topology(spec: KohonenSpec) -> Text:
    if spec.columns and spec.is_gaussian:
        return Text(
            "The units fill a grid row by row, {count} in each. Distances on it are Euclidean.",
            count=spec.columns,
        )
    if spec.columns:
        return Text(
            "The units fill a grid row by row, {count} in each. A diagonal step counts as one.",
            count=spec.columns,
        )
    if spec.topology == "ring":
        return Text("The units stand in a ring, in the order of their numbers.")
    return Text("The units stand in a line, in the order of their numbers.")


def wrong_rules(spec: KohonenSpec) -> Iterator[WrongRule]:
    yield FARTHEST
    away = {"moved": lambda self, w, x, share: w + share * (w - x)}
    yield WrongRule("update_sign", "update", WRONG_SIGN, away)
    yield WrongRule(
        "weight_not_subtracted",
        "update",
        Text("the rate multiplied the input itself, not its difference from the weight"),
        {"moved": lambda self, w, x, share: w + share * x},
    )
    stale = Text("the units were compared by the epoch's first weights instead of the newest ones")
    yield WrongRule("stale_weights", "distance", stale, {"weights_in_use": oldest_weights})
    if spec.winner == "distance":
        yield from wrong_metrics(spec.distance)
    if spec.decay != 1 and spec.epochs > 1:
        kept = Text("the learning rate was not reduced")
        yield WrongRule("rate_not_reduced", "rate", kept, {"decayed": lambda self, rate: rate})
    if any(spec.radius):
        alone = Text("only the winner learned, without its neighbours")
        yield WrongRule("neighbours_left_out", "when", alone, {"radius": lambda self, epoch: 0})
    if spec.is_gaussian:
        yield from _wrong_gaussians(spec)


def _wrong_gaussians(spec: KohonenSpec) -> Iterator[WrongRule]:
    no_two = Text("the 2 was left out of the Gaussian's exponent")
    yield WrongRule("two_left_out", "factor", no_two, {"spread": lambda self, sigma: sigma**2})
    if set(spec.sigma) != {1}:
        unsquared = Text("{sigma} was not squared", sigma=SIGMA)
        linear = {"spread": lambda self, sigma: 2 * sigma}
        yield WrongRule("sigma_not_squared", "factor", unsquared, linear)
    if len(set(spec.sigma[: spec.epochs])) > 1:
        kept = Text("{sigma} kept the value of the first epoch", sigma=SIGMA)
        first = {"sigma": lambda self, epoch: spec.sigma[0]}
        yield WrongRule("sigma_not_reduced", "factor", kept, first)


MODEL = Model(
    name="kohonen",
    title=Text("Kohonen's self-organising map"),
    area=Area.NEURAL_NETWORKS,
    common_names=("self-organizing map", "SOM", "competitive learning", "winner takes all"),
    spec=KohonenSpec,
    skills=SKILLS,
    form=form,
    procedure=Kohonen,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(placed=("samples", "weights"), axes=("samples", "weights")),
)
