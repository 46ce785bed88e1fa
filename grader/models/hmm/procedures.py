"""The five calculations on a hidden Markov model. Each fills in a trellis, column by column."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from grader.engine.decisions import Decision, Lookup
from grader.engine.events import Line
from grader.engine.expressions import (
    LN,
    LOG2,
    LOG10,
    Call,
    Expr,
    Extreme,
    Given,
    Symbol,
    constant,
    total,
)
from grader.engine.numbers import TEN
from grader.engine.prose import Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.hmm import picture
from grader.models.hmm.cells import EMISSION, END, LIKELIHOOD, START, TRANSITION, Cells
from grader.models.hmm.spec import HmmSpec
from grader.models.parts.arrays import record_each

# A value for each state, at one time.
Column: TypeAlias = Sequence[Expr]

LOGARITHMS = {"e": LN, "2": LOG2, "10": LOG10}
# Marking cannot tell numbers apart that are much smaller than this.
LEAST_PROBABILITY = Given(TEN**-24)


def _require_possible(tape: Tape, probability: Expr) -> None:
    remedy = Message(
        "their probability is 0, or below 1e-24; give fewer or others, or change the tables"
    )
    tape.require_positive(probability - LEAST_PROBABILITY, ("observations",), remedy)


def of_states(symbol: Symbol, first: Symbol | str, second: Symbol | str | None = None) -> Symbol:
    return symbol._replace(of=(first,) if second is None else (first, ",", second))


class Chain:
    """The model's tables, and the steps that all the calculations are made of."""

    def __init__(self, spec: HmmSpec) -> None:
        self.spec, names = spec, spec.names
        self.cells = Cells(spec)
        self.states = range(len(names))
        self.start = [Given(p, of_states(START, s)) for s, p in zip(names, spec.start, strict=True)]
        self.end = [
            Given(p, of_states(END, s)) for s, p in zip(names, spec.end or (), strict=False)
        ]
        self.table = [
            [Given(p, of_states(TRANSITION, old, new)) for new, p in zip(names, row, strict=True)]
            for old, row in zip(names, spec.transitions, strict=True)
        ]
        # For each observation, its probability in each state.
        self.evidence = [
            [
                Given(row[spec.symbols_seen.index(seen)], of_states(EMISSION, state, seen))
                for state, row in zip(names, spec.emissions, strict=True)
            ]
            for seen in spec.observations
        ]
        # What the first transition starts from, if one comes before the first symbol.
        self.before_first = self.start if spec.first_step == "transition" else None

    def run(self, tape: Tape) -> None:
        raise NotImplementedError

    def transition(self, old: int, new: int) -> Expr:
        return self.table[old][new]

    def times(self, value: Expr, probability: Expr) -> Expr:
        return value * probability

    def emitted(self, value: Expr, likelihood: Expr) -> Expr:
        return self.times(value, likelihood)

    def combined(self, ways: Sequence[Expr]) -> Expr:
        return total(ways)

    def ways_into(self, state: int, column: Column) -> list[Expr]:
        return [self.times(column[old], self.transition(old, state)) for old in self.states]

    def moved(self, column: Column | None) -> Column:
        """One transition later. Without a column, it is the start."""
        if column is None:
            return self.start
        return [self.combined(self.ways_into(state, column)) for state in self.states]

    def ended(self, column: Column) -> Column:
        return list(map(self.times, column, self.end)) if self.end else column

    def forward(self, tape: Tape, *place: str) -> tuple[list[Column], Line]:
        """The columns of α, and the probability of the observations."""
        alpha: Column | None = self.before_first
        columns: list[Column] = []
        for evidence in tape.rows(self.evidence, *place):
            joint = map(self.emitted, self.moved(alpha), evidence)
            alpha = record_each(tape, self.cells.alpha, joint)
            columns.append(alpha)
        tape.at("final")
        likelihood = tape.record(LIKELIHOOD, total(self.ended(columns[-1])))
        _require_possible(tape, likelihood)
        return columns, likelihood

    def backward(self, tape: Tape, *place: str) -> list[Column]:
        """The columns of β in the order of time. They are worked out from the last to the first."""
        last = len(self.evidence)
        tape.at(*place, last)
        known = self.end or [constant(1) for _ in self.states]
        columns: list[Column] = [list(map(tape.repeat, self.cells.beta, known))]
        for time in range(last - 1, 0, -1):
            tape.at(*place, time)
            ahead = self.evidence_after(time), columns[0]
            sums = (self.combined(self.ways_out_of(state, *ahead)) for state in self.states)
            columns.insert(0, record_each(tape, self.cells.beta, sums))
        return columns

    def evidence_after(self, time: int) -> Column:
        """`time` counts from 1."""
        return self.evidence[time]

    def ways_out_of(self, state: int, evidence: Column, beta: Column) -> list[Expr]:
        return [
            self.emitted(self.transition(state, new), evidence[new]) * beta[new]
            for new in self.states
        ]

    def normalised(self, value: Expr, whole: Expr) -> Expr:
        return value / whole


class Forward(Chain):
    def run(self, tape: Tape) -> None:
        columns, _ = self.forward(tape, "forward")
        tape.draw(
            picture.trellis, self.spec, Text("The trellis, with each forward probability"), columns
        )


class Backward(Chain):
    def run(self, tape: Tape) -> None:
        columns = self.backward(tape, "backward")
        tape.at("final")
        first = map(self.emitted, self.moved(self.before_first), self.evidence[0])
        _require_possible(tape, tape.record(LIKELIHOOD, total(map(self.times, first, columns[0]))))
        tape.draw(
            picture.trellis, self.spec, Text("The trellis, with each backward probability"), columns
        )


class Smoothing(Chain):
    def run(self, tape: Tape) -> None:
        alphas, likelihood = self.forward(tape, "forward")
        betas = self.backward(tape, "backward")
        columns = []
        for alpha, beta in tape.rows(zip(alphas, betas, strict=True), "smoothed"):
            shares = (self.normalised(a * b, likelihood) for a, b in zip(alpha, beta, strict=True))
            columns.append(record_each(tape, self.cells.gamma, shares))
        tape.draw(picture.trellis, self.spec, picture.STATE_PROBABILITIES, columns)


class Filtering(Chain):
    def run(self, tape: Tape) -> None:
        belief: Column | None = self.before_first
        cells, columns = self.cells, []
        for evidence in tape.rows(self.evidence, "filtered"):
            predicted = self.moved(belief)
            if belief is not None:
                predicted = record_each(tape, cells.predicted, predicted)
            weighted = record_each(tape, cells.weighted, map(self.emitted, predicted, evidence))
            whole = tape.record(cells.total, total(weighted))
            _require_possible(tape, whole)
            belief = record_each(tape, cells.belief, (self.normalised(w, whole) for w in weighted))
            columns.append(belief)
        for _ in tape.rows(range(self.spec.predict), "ahead"):
            columns.append(record_each(tape, cells.ahead, self.moved(columns[-1])))
        tape.draw(picture.trellis, self.spec, picture.STATE_PROBABILITIES, columns)


class Viterbi(Chain):
    def run(self, tape: Tape) -> None:
        columns: list[Column] = []
        pointers: list[Mapping[int, Line]] = []
        for time, evidence in enumerate(tape.rows(self.evidence, "viterbi")):
            reached = self.moved(columns[-1]) if columns else self.first_scores()
            delta = record_each(tape, self.cells.delta, map(self.emitted, reached, evidence))
            if columns:
                pointers.append(self.point_back(tape, time, columns[-1]))
            columns.append(delta)
        tape.at("final")
        last = self.ended(columns[-1])
        score = tape.record(self.cells.best, Extreme(last, greatest=True))
        if self.spec.logarithm == "none":
            _require_possible(tape, score)
        path = [tape.choose(self.cells.path[-1], self.likeliest(last))]
        for time in reversed(range(len(pointers))):
            later = self.spec.names.index(str(path[0].outcome))
            earlier = self.earlier_state(later, pointers[time], columns[time])
            path.insert(0, tape.choose(self.cells.path[time], earlier))
        tape.draw(picture.best_path, self.spec, columns, pointers, path)

    def first_scores(self) -> Column:
        """The state before the first symbol is no part of the path, so it is summed out."""
        if self.before_first is None:
            return list(map(self.score_of, self.start))
        return [
            self.score_of(total(self.start[old] * self.transition(old, new) for old in self.states))
            for new in self.states
        ]

    def score_of(self, probability: Expr) -> Expr:
        logarithm = LOGARITHMS.get(self.spec.logarithm)
        return Call(logarithm, probability) if logarithm else probability

    def times(self, value: Expr, probability: Expr) -> Expr:
        if self.spec.logarithm == "none":
            return value * probability
        return value + self.score_of(probability)

    def combined(self, ways: Sequence[Expr]) -> Expr:
        return Extreme(ways, greatest=True)

    def likeliest(self, scores: Column) -> Best:
        return Best(zip(self.spec.names, scores, strict=True), self.spec.ties, greatest=True)

    def point_back(self, tape: Tape, time: int, before: Column) -> Mapping[int, Line]:
        """By state. One that cannot emit the symbol lies on no path, and so has no pointer."""
        return {
            state: tape.record(self.cells.psi[state], self.likeliest(self.ways_into(state, before)))
            for state in self.spec.emitting_states(time)
        }

    def earlier_state(self, later: int, pointers: Mapping[int, Line], scores: Column) -> Decision:
        if later not in pointers:  # only a slip leads there
            return self.likeliest(self.ways_into(later, scores))
        return Lookup(pointers[later], {name: name for name in self.spec.names})


METHODS: Mapping[str, type[Chain]] = {
    "forward": Forward,
    "backward": Backward,
    "filtering": Filtering,
    "smoothing": Smoothing,
    "viterbi": Viterbi,
}
