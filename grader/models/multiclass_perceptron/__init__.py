"""A perceptron for several classes: reward the true class, and punish the rivals not below it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from operator import add, sub
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field

from grader.engine.decisions import NONE
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Given, Symbol, constant, letter, product
from grader.engine.forms import Block, Form
from grader.engine.numbers import ONE, ZERO
from grader.engine.pictures import Group, Plane, Region
from grader.engine.prose import Formula, Statement, Table, Text, Valuer
from grader.engine.tape import Tape
from grader.errors import Message, quoted, suggestion
from grader.models.derivation import with_cells
from grader.models.fields import Name, Positive, Salvaged, Section, Vector, intact, listing
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.multiclass_perceptron.punishing import Punished, PunishedIfAbove
from grader.models.parts import points, rounds, usual_names
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    flat,
    given_factor,
    record_each,
    record_updates,
    vector_cells,
)
from grader.models.parts.choosing import tie_convention
from grader.models.parts.neuron import statement as shared, wrong_rules as mistaken
from grader.models.parts.neuron.cells import BIAS, FINAL_WEIGHT, RATE, UPDATE, WEIGHT
from grader.models.parts.neuron.form import AS_MANY_EPOCHS, WEIGHTS_AFTER
from grader.models.parts.neuron.neuron import with_bias, without_bias
from grader.models.parts.neuron.spec import Limit
from grader.models.parts.neuron.stopping import UNTIL_UNCHANGED, training_stops
from grader.models.spec import Flaw, Spec
from grader.models.variation import Variation

# Adds a correction to a weight, or subtracts it.
Move: TypeAlias = Callable[[Expr, Expr], Expr]

SKILLS = (
    Skill("sums", Text("Discriminants"), 40, core=True),
    Skill("comparisons", Text("Comparisons"), 15),
    Skill("updates", Text("Weight updates"), 40, core=True),
    Skill("checks", Text("Stopping"), 5),
)

D = Symbol("d", key="d")
_DISCRIMINANT = Kind("discriminant", Text("discriminant"), "sums", routine=True)
_PUNISHED = Kind("punished", Text("punished classes"), "comparisons", Sort.DECISION)


class Sample(Section):
    x: Vector
    target: Name


class MulticlassSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {**{a: a for a in "xwbdt"}, "learning_rate": "η"}

    samples: Annotated[
        list[Annotated[Sample, Salvaged]], listing(1, points.MAX_SAMPLES, Message("samples"))
    ]
    """The training samples, in order. Each is `{x: [...], target: class}`."""
    weights: Annotated[
        points.Points, listing(2, points.MAX_CLASSES, Message("rows, one for each class"))
    ]
    """The initial weights, with a row for each class."""
    bias: Vector | None = None
    """The initial biases, one for each class. By default there are none."""
    classes: list[Name] | None = None
    """The names of the classes. By default they are 1, 2, …"""
    punish: Literal["rivals", "winner"] = "rivals"
    """Which rivals are punished. `rivals` means all that are not below the true class. `winner`
    means only the greatest of them, and in a tie any one."""
    learning_rate: Positive = ONE
    """The learning rate η."""
    stop: Limit = Field(default_factory=Limit)
    """When training stops. It always stops after an epoch without a change."""
    epochs: rounds.Rounds | None = None
    """Exactly this many epochs, instead of `stop`. There are then no stop decisions."""

    @property
    def names(self) -> list[str]:
        return self.classes or [str(k) for k in range(1, len(self.weights) + 1)]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("stop", "epochs")
        if not intact(self.samples, self.weights, self.classes, self.bias):
            return
        inputs = [(("samples", t, "x"), sample.x) for t, sample in enumerate(self.samples)]
        yield from points.size_flaws([*inputs, *points.each_point(self.weights, "weights")])
        yield from points.repeated_names((("classes", k), n) for k, n in enumerate(self.names))
        for k, name in enumerate(self.names):
            if name.casefold() == NONE or {",", ";"} & set(name):
                yield Flaw(
                    ("classes", k),
                    Message("{name} would be misread in a list; rename it", name=quoted(name)),
                )
        for key, listed in (("classes", self.classes), ("bias", self.bias)):
            if listed is not None and len(listed) != len(self.weights):
                yield Flaw(
                    (key,),
                    Message("give {count}, one for each row of weights", count=len(self.weights)),
                )
        for t, sample in enumerate(self.samples):
            if sample.target not in self.names:
                remedy = suggestion(sample.target, self.names)
                yield Flaw(
                    ("samples", t, "target"),
                    Message(
                        "there is no class {name}; {remedy}",
                        name=quoted(sample.target),
                        remedy=remedy,
                    ),
                )


class Multiclass:
    def __init__(self, spec: MulticlassSpec) -> None:
        self.spec = spec
        self.samples = points.sample_inputs(spec.samples)
        self.discriminants = vector_cells("d", _DISCRIMINANT, D, len(spec.names))
        self.punished_cell = Cell("punished", _PUNISHED, labels=tuple(spec.names), is_set=True)
        self.weights = _weight_cells(spec, UPDATE)
        self.finals = _weight_cells(spec, FINAL_WEIGHT)
        self.net_input = without_bias if spec.bias is None else with_bias
        self.rate = given_factor(spec.learning_rate, RATE)
        self.only_winner = spec.punish == "winner"

    def run(self, tape: Tape) -> None:
        spec, w = self.spec, self.first_weights()
        for epoch in tape.rounds(spec.epochs):
            history = [w]
            for x, sample in tape.rows(zip(self.samples, spec.samples, strict=True), epoch):
                w = self.learn(tape, w, x, spec.names.index(sample.target))
                history.append(w)
            tape.at(epoch)
            tape.draw(_decision_regions, spec, w)
            flattened = [flat(each) for each in history]
            is_last = epoch >= spec.stop.max_epochs
            if not spec.epochs and training_stops(tape, None, flattened, is_last=is_last):
                break
        tape.at("final")
        for cell, weight in zip(flat(self.finals), flat(w), strict=True):
            tape.repeat(cell, weight)

    def first_weights(self) -> Rows:
        spec = self.spec
        rows = [[*row, *(spec.bias or ())[k : k + 1]] for k, row in enumerate(spec.weights)]
        return [
            [Given(value, cell.symbol) for cell, value in zip(*pair, strict=True)]
            for pair in zip(self.weights, rows, strict=True)
        ]

    def learn(self, tape: Tape, w: Rows, x: Quantities, true: int) -> Rows:
        names = self.spec.names
        tape.show(Text("The true class is {name}.", name=names[true]))
        d = record_each(tape, self.discriminants, [self.net_input(x, row) for row in w])
        punished = tape.choose(self.punished_cell, self.comparison(d, true)).outcome
        assert isinstance(punished, tuple)
        new = []
        for k, row in enumerate(w):
            moved = row
            if punished and k == true:
                moved = self.rewarded(row, x)
            elif punished:
                moved = self.rival(row, x, names[k] in punished)
            new.append(record_updates(tape, self.weights[k], row, moved))
        return new

    def comparison(self, d: Quantities, true: int) -> Punished:
        return Punished(d, self.spec.names, true, self.only_winner)

    def rewarded(self, row: Quantities, x: Quantities) -> Quantities:
        return self.moved(row, x, add)

    def rival(self, row: Quantities, x: Quantities, is_punished: bool) -> Quantities:
        return self.moved(row, x, sub) if is_punished else row

    def moved(self, row: Quantities, x: Quantities, move: Move) -> Quantities:
        weights = [move(w, product(self.rate, each)) for w, each in zip(row, x, strict=False)]
        return weights + [self.new_bias(b, move) for b in row[len(x) :]]

    def new_bias(self, bias: Expr, move: Move) -> Expr:
        return move(bias, constant(1) if self.rate is None else self.rate)


def _weight_cells(spec: MulticlassSpec, kind: Kind) -> list[list[Cell]]:
    """For each class its weights, and last its bias."""
    return [
        vector_cells(f"w{k}", kind, WEIGHT.numbered(k), len(row))
        + [Cell(f"b{k}", kind, BIAS.numbered(k))] * (spec.bias is not None)
        for k, row in enumerate(spec.weights, 1)
    ]


def _decision_regions(value: Valuer, spec: MulticlassSpec, w: Rows) -> Plane | None:
    if len(spec.weights[0]) != 2:
        return None
    groups = [Group(k, [each.x for each in spec.samples if each.target == k]) for k in spec.names]
    regions = [Region(k, [*map(value, row), ZERO][:3]) for k, row in enumerate(w)]
    return Plane(Text("Decision regions after this epoch"), points.axes_of(2), groups, regions)


def form(spec: MulticlassSpec) -> Form:
    network = Multiclass(spec)
    epoch = rounds.epoch_axis(spec.epochs or spec.stop.max_epochs, open=not spec.epochs)
    steps = Block((epoch, points.counter(spec, len(spec.samples))), givens=network.samples)
    blocks = [steps, Block((epoch,)), Block(("final",), title=points.RESULT)]
    instructions = [
        Text("Where no class is punished, write “none”.").asking("punished"),
        WEIGHTS_AFTER,
    ]
    return with_cells(Form(blocks, steps, instructions + [AS_MANY_EPOCHS] * epoch.open), network)


def statement(spec: MulticlassSpec) -> Statement:
    size, network = len(spec.weights[0]), Multiclass(spec)
    samples = [[*sample.x, sample.target] for sample in spec.samples]
    header = [*points.axes_of(size), Text("Class")]
    first = [
        [name, *(w.evaluate({}) for w in row)]
        for name, row in zip(spec.names, network.first_weights(), strict=True)
    ]
    names = [*(WEIGHT.numbered("k", i + 1) for i in range(size)), BIAS.numbered("k")]
    return Statement(
        [
            Text(
                "Train the weights of all classes by hand, taking the samples in the order given."
            ).stating(usual_names.IN_ORDER)
        ],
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
    ).examined(Text("Use the multiclass perceptron, with a linear discriminant for each class."))
    if network.only_winner:
        yield Text(
            "Of the other classes, the one with the greatest discriminant is punished, unless that "
            "is below the true class's."
        ).examined(Text("After a mistake, only the strongest rival is punished."))
        yield tie_convention("any")
    else:
        yield Text(
            "Each rival whose discriminant is not below the true class's is punished."
        ).examined(
            Text("After a mistake, every rival that the true class did not beat is punished.")
        )
    punishment, reward = (
        [Formula(w, "←", to) for w, to in zip(row, new, strict=True)]
        for new in (network.rival(row, x, is_punished=True), network.rewarded(row, x))
    )
    yield Text(
        "A punished class gets {punishment}. If any is, the true class gets, once, {reward}.",
        punishment=punishment,
        reward=reward,
    ).examined(
        Text(
            "A tie with the true class is a mistake. The true class is rewarded once for a mistake."
        )
    )
    yield shared.constant_rate_convention(spec.learning_rate)
    if spec.epochs:
        yield rounds.exact_epochs(spec.epochs)
    else:
        yield from [UNTIL_UNCHANGED, rounds.most_epochs(spec.stop.max_epochs)]


def wrong_rules(spec: MulticlassSpec) -> Iterator[WrongRule]:
    yield WrongRule(
        "every_rival_punished",
        "update",
        Text("every other class was punished, even one below the true class"),
        {"rival": lambda self, row, x, is_punished: self.moved(row, x, sub)},
    )
    unrewarded = Text("the true class was not rewarded")
    yield WrongRule("reward_left_out", "update", unrewarded, {"rewarded": lambda self, row, x: row})
    yield WrongRule(
        "tie_not_punished",
        "comparison",
        Text("a rival that only equals the true class was not punished"),
        {
            "comparison": lambda self, d, true: PunishedIfAbove(
                d, spec.names, true, self.only_winner
            )
        },
        needs_a_tie=True,
    )
    if spec.punish == "winner":
        other = Text("every rival that is not below the true class was punished, not only one")
    else:
        other = Text("only the greatest rival was punished")
    yield WrongRule("other_rule", "comparison", other, {"only_winner": spec.punish != "winner"})
    if spec.bias is not None:
        yield mistaken.bias_left_out(BIAS)
        unchanged = {"new_bias": lambda self, bias, move: bias}
        yield replace(mistaken.bias_not_updated(BIAS), changes=unchanged)
    if spec.learning_rate != 1:
        yield mistaken.RATE_LEFT_OUT


MODEL = Model(
    name="multiclass_perceptron",
    title=Text("Training a perceptron with several classes"),
    area=Area.NEURAL_NETWORKS,
    common_names=("linear machine", "Kesler's construction"),
    spec=MulticlassSpec,
    skills=SKILLS,
    form=form,
    procedure=Multiclass,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(signed=("samples.*.x", "weights", "bias"), axes=("samples.*.x", "weights")),
)
