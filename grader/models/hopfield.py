"""Hopfield: wᵢⱼ = Σ pᵢ·pⱼ over the patterns; then sᵢ = Σ wᵢⱼ·yⱼ and yᵢ = f(sᵢ), until stable."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from grader.engine.decisions import Step, Unchanged
from grader.engine.events import Kind, Sort
from grader.engine.expressions import Expr, Symbol, Value, letter, total
from grader.engine.forms import Axis, Block, Form
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.pictures import Board, Tile
from grader.engine.prose import Formula, Matrix, Statement, Text, Valuer
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.fields import Vector, intact, whole
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts.activations import other_rules_at_zero, step_cases
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    flat,
    given_vector,
    matrix_cells,
    record_symmetric,
    show_array,
    vector_cells,
    with_row_number,
)
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.cells import OUTPUT, SUM, WEIGHT
from grader.models.parts.neuron.statement import output_convention
from grader.models.parts.points import (
    MAX_INPUTS,
    RESULT,
    Points,
    X,
    each_point,
    inputs_of,
    size_flaws,
)
from grader.models.parts.rounds import (
    AS_MANY_ROUNDS,
    USUAL_LIMIT,
    Rounds,
    round_axis,
    round_conventions,
    stop_cell,
    stops,
)
from grader.models.spec import Flaw, Spec
from grader.models.variation import Variation

MOST_PATTERNS_DRAWN = 6

SKILLS = (
    Skill("weights", Text("Weights"), 35, core=True),
    Skill("sums", Text("Weighted sums"), 40, core=True),
    Skill("outputs", Text("States"), 20),
    Skill("stopping", Text("Stopping"), 5),
)

Y = with_row_number(cells.output_cells(Sort.DECISION)[0])
S = with_row_number(replace(cells.S, kind=replace(cells.S.kind, routine=True)))
STOP = stop_cell("stopping")
_WEIGHT = Kind("weight", Text("weight"), "weights")
_FINAL = Kind("final_state", Text("final state"), "outputs", implied=True)
PATTERN = Symbol("p", key="p")


class HopfieldSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xwsyp"}

    patterns: Points
    """The patterns to store. Write all states as 0 and 1, or all as −1 and 1."""
    probe: Vector
    """The state that the recall starts from, written like the patterns."""
    diagonal: Literal["zero", "kept"] = "zero"
    """The diagonal of the weights. It is `kept` in a Hebbian autoassociator."""
    at_zero: Literal["keep", "high", "low"] = "keep"
    """A unit's output at s = 0. With `keep` it stays in its old state."""
    mode: Literal["asynchronous", "synchronous"] = "asynchronous"
    """Whether the units are updated one by one, or all at once."""
    order: list[Annotated[int, whole(1, MAX_INPUTS)]] | None = None
    """The units, in the order of their updates. By default it is 1, 2, …"""
    external_input: bool = False
    """Whether the probe is added to every sum."""
    rounds: Rounds | None = None
    """Exactly this many rounds, instead of `max_rounds`."""
    max_rounds: Rounds = USUAL_LIMIT
    """The run stops after at most this many rounds."""
    width: Annotated[int, whole(1, MAX_INPUTS)] | None = None
    """How many pixels a row of the pictures has."""

    @property
    def low(self) -> Number:
        """0 if that is used anywhere, or else −1."""
        return ZERO if any(ZERO in row for row in (*self.patterns, self.probe)) else -ONE

    @property
    def sequence(self) -> Sequence[int]:
        """The positions of the units, in the order of their updates."""
        return [unit - 1 for unit in self.order] if self.order else range(len(self.probe))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("rounds", "max_rounds")
        if not intact(self.patterns, self.probe, self.order, self.width):
            return
        rows, units = (
            [*each_point(self.patterns, "patterns"), (("probe",), self.probe)],
            len(self.probe),
        )
        yield from size_flaws(rows)
        for path, row in rows:
            if not set(row) <= {ONE, self.low}:
                yield Flaw(path, Message("write all states as 0 and 1, or all as -1 and 1"))
        if units < 2:
            yield Flaw(("probe",), Message("a network takes at least two units; add more"))
        if self.order is not None and sorted(self.order) != list(range(1, units + 1)):
            yield Flaw(("order",), Message("list each of the units 1 to {units} once", units=units))
        if self.order and self.mode == "synchronous":
            yield Flaw(
                ("order",), Message("synchronous updates have no order; remove one of the two")
            )
        if self.width and units % self.width:
            yield Flaw(
                ("width",), Message("{units} units do not fill such rows; change it", units=units)
            )


class Hopfield:
    def __init__(self, spec: HopfieldSpec) -> None:
        units = len(spec.probe)
        self.spec = spec
        self.weights = matrix_cells("w", _WEIGHT, WEIGHT, units, units, symmetric=True)
        self.finals = vector_cells("state", _FINAL, OUTPUT, units)
        self.keeps_diagonal = spec.diagonal == "kept"
        self.is_synchronous = spec.mode == "synchronous"
        self.adds_probe = spec.external_input
        self.at_zero = spec.at_zero

    def run(self, tape: Tape) -> None:
        spec, x, w = self.spec, inputs_of(self.spec.probe), self.store(tape)
        y: list[Expr] = list(given_vector(spec.probe, OUTPUT))
        states: list[Value | None] = list(spec.probe)
        for round in tape.rounds(spec.rounds):
            before = list(y)
            for i in spec.sequence:
                tape.at(round, i + 1)
                net = self.net_input(x[i], w[i], before if self.is_synchronous else y)
                s = tape.record(S, net)
                y[i] = line = tape.choose(Y, self.activation(s, states[i]))
                states[i] = line.outcome
            tape.at(round)
            show_array(tape, OUTPUT, [list(y)])
            tape.draw(state_after_round, spec, list(y))
            unchanged = Unchanged(zip(before, y, strict=True))
            if not spec.rounds and stops(tape, STOP, unchanged, is_last=round >= spec.max_rounds):
                break
        tape.at("final")
        final = [tape.repeat(cell, state) for cell, state in zip(self.finals, y, strict=True)]
        show_array(tape, OUTPUT, [final])

    def store(self, tape: Tape) -> Rows:
        tape.at("weights")
        patterns = [given_vector(self.bipolar(each), PATTERN) for each in self.spec.patterns]

        def entry(i: int, j: int) -> Expr | None:
            return (
                self.weight([(p[i], p[j]) for p in patterns])
                if i != j or self.keeps_diagonal
                else None
            )

        return record_symmetric(tape, self.weights, entry, WEIGHT._replace(letter="W"))

    def weight(self, states: Sequence[tuple[Expr, Expr]]) -> Expr:
        """From the states of its two units in each pattern."""
        return total(first * second for first, second in states)

    def bipolar(self, pattern: Sequence[Number]) -> Sequence[Number]:
        """As it counts in the weights."""
        return [ONE if state > 0 else -ONE for state in pattern]

    def net_input(self, x: Expr, row: Quantities, y: Quantities) -> Expr:
        own = [x] if self.adds_probe else []
        return total([*own, *(w * state for w, state in zip(row, y, strict=True))])

    def activation(self, s: Expr, old: Value | None) -> Step:
        assert old is not None
        low = self.spec.low
        return Step(s, (ONE, {"keep": old, "high": ONE, "low": low}[self.at_zero], low))


def pixels(caption: Text, spec: HopfieldSpec, states: Sequence[Number]) -> Board:
    tiles = [Tile(style="filled" if state > 0 else "plain") for state in states]
    width = spec.width or len(tiles)
    return Board(caption, [tiles[start : start + width] for start in range(0, len(tiles), width)])


def state_after_round(value: Valuer, spec: HopfieldSpec, y: Quantities) -> Board:
    return pixels(Text("The state after this round"), spec, list(map(value, y)))


def form(spec: HopfieldSpec) -> Form:
    net = Hopfield(spec)
    round = round_axis(spec.rounds or spec.max_rounds, open=spec.rounds is None)
    steps = Block((round, Axis("i", len(spec.probe), Symbol("i"), aliases=("unit",))), [S, Y])
    blocks = [
        Block(("weights",), flat(net.weights), Text("Weights")),
        steps,
        Block((round,), [STOP] * round.open),
        Block(("final",), net.finals, RESULT),
    ]
    symmetric = Text("A matrix is symmetric: the entries below its diagonal may be left out.")
    # The weights stand at one place, and a wrong rule for them must still count as recurring.
    return Form(blocks, steps, [symmetric, *[AS_MANY_ROUNDS] * round.open], has_steps=False)


def statement(spec: HopfieldSpec) -> Statement:
    patterns = list(enumerate(spec.patterns, 1))
    givens = [Matrix(PATTERN._replace(superscript=f"({k})"), [row]) for k, row in patterns]
    drawn = patterns[:MOST_PATTERNS_DRAWN]
    pictures = [pixels(Text("Pattern {number}", number=k), spec, row) for k, row in drawn]
    return Statement(
        [
            Text(
                "Store the patterns in a Hopfield network, then recall from the probe {x}.", x=X
            ).stating(Text("The probe is {x}.", x=X))
        ],
        [*givens, Matrix(X, [spec.probe])],
        [*_storing(spec), *_recalling(spec)],
        pictures=[*pictures, pixels(Text("The probe"), spec, spec.probe)],
    )


def _storing(spec: HopfieldSpec) -> Iterator[Text]:
    first, second = (letter(PATTERN.numbered(index)) for index in "ij")
    weight = Formula(WEIGHT.numbered("i", "j"), "=", Hopfield(spec).weight([(first, second)] * 2))
    yield Text("Weights: {formula}, summed over the patterns.", formula=weight).examined(
        Text("The weights follow Hebb's rule, and are not normalised.")
    )
    if spec.low == 0:
        yield Text("In the weights, count each 0 as −1.")
    if spec.diagonal == "zero":
        yield Text("The diagonal is set to 0.")
    else:
        yield Text("The diagonal is kept.")


def _recalling(spec: HopfieldSpec) -> Iterator[Text]:
    x, w, y = map(letter, (X.numbered("i"), WEIGHT.numbered("i", "j"), OUTPUT.numbered("j")))
    net = Formula(SUM.numbered("i"), "=", Hopfield(spec).net_input(x, [w, w], [y, y]))
    yield Text(
        "The state {y} starts as the probe. Weighted sum: {formula}.", y=OUTPUT, formula=net
    ).examined(
        Text("The probe stays on as an external input in every round.")
        if Hopfield(spec).adds_probe
        else Text("The probe is only the first state, and not an external input.")
    )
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


def wrong_rules(spec: HopfieldSpec) -> Iterator[WrongRule]:
    if spec.diagonal == "zero":
        kept = Text("the diagonal of the weights was not set to 0")
        yield WrongRule("diagonal_kept", "weights", kept, {"keeps_diagonal": True})
    if spec.low == 0:
        binary = Text("the patterns were stored with 0 and 1, instead of −1 and 1")
        yield WrongRule("zeros_stored", "weights", binary, {"bipolar": lambda self, states: states})
    if spec.mode == "synchronous":
        other = Text("the units were updated one by one, instead of all at once")
    else:
        other = Text("the sums used the state before the round, instead of the newest one")
    yield WrongRule("other_mode", "sum", other, {"is_synchronous": spec.mode != "synchronous"})
    if spec.external_input:
        left_out = Text("the probe was left out of the sum")
        yield WrongRule("probe_left_out", "sum", left_out, {"adds_probe": False})
    yield from other_rules_at_zero(spec.at_zero, ("keep", "high", "low"))


MODEL = Model(
    name="hopfield",
    title=Text("Recall in a Hopfield network"),
    area=Area.NEURAL_NETWORKS,
    common_names=("Hopfield network", "associative memory"),
    spec=HopfieldSpec,
    skills=SKILLS,
    form=form,
    procedure=Hopfield,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(columns=("patterns", "probe")),
)
