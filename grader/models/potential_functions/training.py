"""The training that all potential functions share: add a sample's potential where it is wrong."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from grader.engine.decisions import NO, NONE, YES, Decision, Selected, Settled, Step
from grader.engine.events import Cell, Kind, Line, Sort
from grader.engine.expressions import Expr, Given, Sum, Symbol
from grader.engine.forms import Block
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.model import Skill
from grader.models.parts.arrays import Quantities
from grader.models.parts.points import CLASS_ALIASES, X, givens_of, sample_inputs
from grader.models.parts.rounds import stop_cell, stops
from grader.models.potential_functions.picture import boundary
from grader.models.potential_functions.spec import PotentialSpec

SKILLS = (
    Skill("potentials", Text("Potentials of the samples"), 30, core=True),
    Skill("totals", Text("Total potentials"), 35, core=True),
    Skill("corrections", Text("Corrections"), 25),
    Skill("decisions", Text("Classes and stopping"), 10),
)

K, Z = Symbol("K", key="potential"), Symbol("z", key="z")
TOTAL = Cell("g", Kind("total", Text("total potential"), "totals"), Symbol("g", key="total"))
TOTAL_AT_X = Symbol("g", key="total", of=(X,))
CORRECTION = Cell(
    "r", Kind("correction", Text("correction"), "corrections", Sort.DECISION), Symbol("r", key="r")
)
STOP = stop_cell("decisions")
_CLASS = Kind("decision", Text("class"), "decisions", Sort.DECISION)

# The total potential so far, in the form that suits the potential function.
State = TypeVar("State")


class Training(Generic[State]):
    """A subclass holds the total potential, and names its own cells for each part of the form."""

    step_cells: Sequence[Cell] = ()
    case_cells: Sequence[Cell] = ()

    def __init__(self, spec: PotentialSpec) -> None:
        self.spec = spec
        self.samples = sample_inputs(spec.samples)
        self.signs = spec.signs
        self.answer = Cell("class", _CLASS, None, CLASS_ALIASES, (*spec.names, NONE))

    def run(self, tape: Tape) -> None:
        spec = self.spec
        state = self.start(tape)
        if spec.training:
            state = self.finish(tape, self.train(tape, state))
        tape.draw(boundary, spec, lambda x: self.total_at(state, x))
        for x in tape.rows(givens_of(spec.classify, "classify"), "classify"):
            total = self.record_total_at(tape, state, x)
            tape.record(self.answer, Step(total, (spec.names[0], NONE, spec.names[1])))

    def train(self, tape: Tape, state: State) -> State:
        spec, right_in_a_row = self.spec, 0
        for epoch in tape.rounds(spec.epochs):
            history = [state]
            for t in tape.rows(range(len(self.samples)), epoch):
                total = self.total_of(self.potential_in_use(history), t)
                if (epoch, t) == (1, 0):
                    tape.repeat(TOTAL, total)
                    r = tape.choose(CORRECTION, evidently(self.signs[t]))
                elif right_in_a_row < len(self.samples) or spec.epochs:
                    r = tape.choose(CORRECTION, self.correction(tape.record(TOTAL, total), t))
                else:  # every sample has been checked, so the rest of the epoch may be left out
                    tape.repeat(TOTAL, Sum((total,)))
                    r = tape.repeat(CORRECTION, evidently(ZERO))
                state = self.corrected(tape, state, t, r if r.outcome else None)
                right_in_a_row = 0 if r.outcome else right_in_a_row + 1
                history.append(state)
            tape.at(epoch)
            is_done = Settled(YES if right_in_a_row >= len(self.samples) else NO)
            if not spec.epochs and stops(tape, STOP, is_done, is_last=epoch >= spec.max_epochs):
                break
        return state

    def potential_in_use(self, history: Sequence[State]) -> State:
        return history[-1]

    def correction(self, total: Expr, t: int) -> Decision:
        """The sample's own sign where the total does not have it, and else 0."""
        sign = self.signs[t]
        at_zero = sign if self.spec.zero_is_wrong else ZERO
        return Step(total, (ZERO, at_zero, sign) if sign > 0 else (sign, at_zero, ZERO))

    def record_total_at(self, tape: Tape, state: State, x: Quantities) -> Expr:
        return tape.record(TOTAL, self.total_at(state, x))

    def start(self, tape: Tape) -> State:
        raise NotImplementedError

    def total_of(self, state: State, t: int) -> Expr:
        """At one of the samples."""
        raise NotImplementedError

    def total_at(self, state: State, x: Quantities) -> Expr:
        """At any point, once training has finished."""
        raise NotImplementedError

    def corrected(self, tape: Tape, state: State, t: int, r: Line | None) -> State:
        raise NotImplementedError

    def finish(self, tape: Tape, state: State) -> State:
        raise NotImplementedError

    def first_block(self) -> Block:
        raise NotImplementedError

    def final_cells(self) -> Sequence[Cell]:
        raise NotImplementedError


def evidently(correction: Number) -> Decision:
    return Selected(correction, (ONE, ZERO, -ONE))


def signed(factor: Number, term: Expr) -> Expr:
    """A term of a sum, with its sign in front and without a factor of 1."""
    size = term if abs(factor) == 1 else Given(abs(factor)) * term
    return size if factor > 0 else -size
