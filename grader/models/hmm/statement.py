"""What a sheet says about a hidden Markov model, and about the calculation that it asks for."""

from collections.abc import Iterator

from grader.engine.expressions import Expr, Symbol, letter
from grader.engine.numbers import ONE
from grader.engine.prose import Formula, Notation, Plural, Statement, Subscripted, Table, Text
from grader.models.hmm import cells
from grader.models.hmm.procedures import METHODS, Viterbi, of_states
from grader.models.hmm.spec import HmmSpec
from grader.models.parts.choosing import tie_convention

_I, _J = Symbol("i"), Symbol("j")
_TASKS = {
    "forward": Text("Find the probability of the observations by the forward algorithm.").asking(
        "probability"
    ),
    "backward": Text("Find the probability of the observations by the backward algorithm.").asking(
        "probability"
    ),
    "filtering": Text("After each observation, find the probability of each hidden state.").asking(
        "belief"
    ),
    "smoothing": Text(
        "By the forward–backward algorithm, find the probability of each hidden state at each "
        "time, given all the observations."
    ).asking("gamma"),
    "viterbi": Text("Find the likeliest path of hidden states by the Viterbi algorithm.").asking(
        "path"
    ),
}


def statement(spec: HmmSpec) -> Statement:
    task = [_TASKS[spec.method]]
    if spec.predict:
        task.append(
            Plural(
                "Then predict the state for {count} more step, with no further observation.",
                "Then predict the state for {count} more steps, with no further observation.",
                spec.predict,
            ).asking("ahead")
        )
    return Statement(task, list(_tables(spec)), list(_Rules(spec).all()))


def _tables(spec: HmmSpec) -> Iterator[Table]:
    start, end = of_states(cells.START, _I), of_states(cells.END, _I)
    rows = [[name, p] for name, p in zip(spec.names, spec.start, strict=True)]
    yield Table(Text("Start probabilities"), [_I, start], rows)
    header = [_I, *(of_states(cells.TRANSITION, _I, name) for name in spec.names)]
    rows = [[name, *row] for name, row in zip(spec.names, spec.transitions, strict=True)]
    if spec.end:
        header, rows = [*header, end], [[*row, p] for row, p in zip(rows, spec.end, strict=True)]
    yield Table(Text("Transitions, from the state of each row"), header, rows)
    header = [_I, *(of_states(cells.EMISSION, _I, seen) for seen in spec.symbols_seen)]
    rows = [[name, *row] for name, row in zip(spec.names, spec.emissions, strict=True)]
    yield Table(Text("Emissions"), header, rows)
    observed = [[t, seen] for t, seen in enumerate(spec.observations, spec.first_index)]
    yield Table(Text("Observations"), [cells.TIME, cells.OBSERVATIONS], observed)


def _over(operator: str, index: Symbol, term: Expr) -> Expr:
    return Notation(Subscripted(operator, [index]), term, is_product=True)


class _Rules:
    """The conventions and the formulas of one spec, in letters."""

    def __init__(self, spec: HmmSpec) -> None:
        self._spec, self._chain = spec, METHODS[spec.method](spec)
        self._time = spec.letters["t"]
        self._transition = letter(of_states(cells.TRANSITION, _I, _J))
        self._first = str(spec.first_index)
        self._last = str(len(spec.observations) - 1 + spec.first_index)

    def all(self) -> Iterator[Text]:
        spec = self._spec
        if spec.first_step == "emission":
            yield Text("The starting state emits the first symbol.")
        else:
            yield Text("The starting state emits nothing: one transition comes first.")
        if spec.end:
            yield Text(
                "After the last symbol the chain goes to its end state, with probability {end}.",
                end=of_states(cells.END, _I),
            )
        if spec.method in ("forward", "smoothing"):
            yield from self._forward()
        if spec.method in ("backward", "smoothing"):
            yield from self._backward()
        if spec.method == "smoothing":
            both = self._at(cells.ALPHA, _I) * self._at(cells.BETA, _I)
            share = self._chain.normalised(both, letter(cells.LIKELIHOOD.symbol))
            yield _result(self._at(cells.GAMMA, _I), share)
        if spec.method == "filtering":
            yield from self._filtering()
        if isinstance(self._chain, Viterbi):
            yield from self._viterbi(self._chain)

    def _at(self, symbol: Symbol, state: Symbol, shift: str = "") -> Expr:
        return _at_time(symbol, state, self._time + shift)

    def _emission(self, time: str) -> Expr:
        return letter(of_states(cells.EMISSION, _J, cells.OBSERVATIONS._replace(subscript=time)))

    def _started(self) -> Expr:
        """The probability of the state j at the first observation, before that is seen."""
        if self._spec.first_step == "emission":
            return letter(of_states(cells.START, _J))
        return _over("∑", _I, letter(of_states(cells.START, _I)) * self._transition)

    def _ended(self, symbol: Symbol) -> Expr:
        last = _at_time(symbol, _I, self._last)
        return self._chain.times(last, letter(of_states(cells.END, _I))) if self._spec.end else last

    def _recursion(self, symbol: Symbol, started: Expr, reached: Expr) -> Iterator[Text]:
        first = self._chain.emitted(started, self._emission(self._first))
        yield _first_step(_at_time(symbol, _J, self._first), first)
        later = self._chain.emitted(reached, self._emission(self._time))
        yield _later_steps(Formula(self._at(symbol, _J), "=", later))

    def _forward(self) -> Iterator[Text]:
        reached = _over("∑", _I, self._at(cells.ALPHA, _I, "−1") * self._transition)
        yield from self._recursion(cells.ALPHA, self._started(), reached)
        yield _result(cells.LIKELIHOOD.symbol, _over("∑", _I, self._ended(cells.ALPHA)))

    def _backward(self) -> Iterator[Text]:
        last = of_states(cells.END, _I) if self._spec.end else ONE
        way = self._transition * self._emission(f"{self._time}+1") * self._at(cells.BETA, _J, "+1")
        yield Text(
            "Start from {last}, and go back in time: {formula}.",
            last=Formula(_at_time(cells.BETA, _I, self._last), "=", last),
            formula=Formula(self._at(cells.BETA, _I), "=", _over("∑", _J, way)),
        )
        if self._spec.method == "backward":
            first = self._started() * self._emission(self._first)
            whole = _over("∑", _J, first * _at_time(cells.BETA, _J, self._first))
            yield _result(cells.LIKELIHOOD.symbol, whole)

    def _filtering(self) -> Iterator[Text]:
        predicted, weighted = self._at(cells.PREDICTED, _J), self._at(cells.ALPHA, _J)
        yield _first_step(_at_time(cells.PREDICTED, _J, self._first), self._started())
        moved = _over("∑", _I, self._at(cells.BELIEF, _I, "−1") * self._transition)
        yield _later_steps(Formula(predicted, "=", moved))
        share = self._chain.normalised(weighted, letter(cells.TOTAL))
        formulas = [
            Formula(weighted, "=", self._chain.emitted(predicted, self._emission(self._time))),
            Formula(cells.TOTAL, "=", _over("∑", _J, weighted)),
            Formula(self._at(cells.BELIEF, _J), "=", share),
        ]
        yield Text("After each observation: {formulas}.", formulas=formulas)

    def _viterbi(self, viterbi: Viterbi) -> Iterator[Text]:
        if self._spec.logarithm != "none":
            yield Text("Work with logarithms to the base {base}.", base=self._spec.logarithm)
        way = viterbi.times(self._at(cells.DELTA, _I, "−1"), self._transition)
        bracketed = Notation("(", way, ")")
        started = viterbi.score_of(self._started())
        yield from self._recursion(cells.DELTA, started, _over("max", _I, bracketed))
        pointer = Formula(self._at(cells.PSI, _J), "=", _over("argmax", _I, bracketed))
        yield Text("The back-pointer is {formula}.", formula=pointer)
        best = _over("max", _I, Notation("(", self._ended(cells.DELTA), ")"))
        yield Text(
            "The path ends in the state that gives {formula}. Trace it back by the pointers.",
            formula=Formula(viterbi.cells.best.symbol, "=", best),
        )
        yield tie_convention(self._spec.ties)


def _at_time(symbol: Symbol, state: Symbol, time: str) -> Expr:
    return letter(symbol._replace(subscript=time, of=(state,)))


def _first_step(name: Expr, value: Expr) -> Text:
    return Text("At the first step: {formula}.", formula=Formula(name, "=", value)).examined()


def _later_steps(formula: Formula) -> Text:
    return Text("At each later step: {formula}.", formula=formula)


def _result(name: object, value: Expr) -> Text:
    return Text("At the end: {formula}.", formula=Formula(name, "=", value))
