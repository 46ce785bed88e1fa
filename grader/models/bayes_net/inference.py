"""Exact inference in a Bayes net, by enumeration or by eliminating variables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product as combinations
from typing import NamedTuple

from grader.engine.events import Cell, Kind, Line
from grader.engine.expressions import Expr, Given, Symbol, product, total
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.bayes_net import picture
from grader.models.bayes_net.notation import Assignment, Notation
from grader.models.bayes_net.spec import BayesNetSpec, Question

_TERM = Kind("term", Text("product of the tables' entries"), "products", least=0, most=1)
_FACTOR = Kind("factor", Text("entry of a factor"), "products", least=0, most=1)
_JOINT = Kind("joint", Text("joint probability"), "sums", least=0, most=1)
_PRODUCT = replace(_JOINT, skill="products")  # where nothing is summed out
_EVIDENCE = Kind("evidence", Text("probability of the evidence"), "sums", least=0, most=1)
_POSTERIOR = Kind("posterior", Text("posterior"), "posteriors", least=0, most=1)


class Factor(NamedTuple):
    """A quantity for each combination of the values of the variables in its `scope`."""

    scope: Sequence[str]
    entries: Mapping[tuple[str, ...], Expr]

    def at(self, assignment: Assignment) -> Expr:
        return self.entries[tuple([assignment[name] for name in self.scope])]


class Inference:
    def __init__(self, spec: BayesNetSpec) -> None:
        self.spec, self.notation = spec, Notation(spec)
        self.tables = {name: self._table(name) for name in spec.by_name}
        self._cells: dict[str, Cell] = {}

    def _table(self, name: str) -> Factor:
        variable, entries = self.spec.by_name[name], {}
        for parents, row in self.spec.tables[name].items():
            given = dict(zip(variable.parents, parents, strict=True))
            for value, p in zip(variable.values, row, strict=True):
                entries[*parents, value] = Given(p, self.notation.probability({name: value}, given))
        return Factor([*variable.parents, name], entries)

    def run(self, tape: Tape) -> None:
        for number in range(1, len(self.spec.questions) + 1):
            Query(self, tape, number).answer()

    def factors(self, question: Question) -> list[Factor]:
        return [self.table(name) for name in question.relevant]

    def table(self, name: str) -> Factor:
        return self.tables[name]

    def summed(self, terms: Sequence[Expr]) -> Expr:
        return total(terms)

    def normalised(self, joint: Expr, evidence: Expr) -> Expr:
        return joint / evidence

    def cell(self, name: str, kind: Kind, symbol: Symbol) -> Cell:
        """Every run has the same cell under a name."""
        return self._cells.get(name) or self._cells.setdefault(name, Cell(name, kind, symbol))


class Query:
    """The work on one query."""

    def __init__(self, net: Inference, tape: Tape, number: int) -> None:
        question = net.spec.questions[number - 1]
        self._net, self._tape, self._number, self._question = net, tape, number, question
        self._probability = net.notation.probability
        self._counts: dict[str, int] = {}
        self._values = {name: net.spec.by_name[name].values for name in question.relevant}
        if not question.evidence:  # or else the other values are needed for the normaliser
            self._values |= {name: list(values) for name, values in question.wanted.items()}

    def answer(self) -> None:
        net, (wanted, evidence, hidden, _) = self._net, self._question
        factors = net.factors(self._question)
        if net.spec.method == "elimination":
            for number, name in enumerate(hidden, 1):
                factors = self._without(name, factors, number)
        events = list(self._assignments(wanted))
        answers = joints = self._joints(events, factors)
        if evidence:
            whole = self._record(_EVIDENCE, self._probability(evidence), total(joints))
            remedy = Message("this evidence has the probability 0; change it, or the tables")
            self._tape.require_positive(whole, ("queries", self._number - 1, "given"), remedy)
            answers = [
                self._record(
                    _POSTERIOR, self._probability(event, evidence), net.normalised(joint, whole)
                )
                for event, joint in zip(events, joints, strict=True)
                if all(value in wanted[name] for name, value in event.items())
            ]
        self._tape.draw(picture.distribution, answers)

    def _joints(self, events: Sequence[Assignment], factors: Sequence[Factor]) -> list[Line]:
        """The probability of each event together with the evidence."""
        _, evidence, hidden, _ = self._question
        known = [{**event, **evidence} for event in events]
        if hidden and self._net.spec.method == "enumeration":
            values = [self._net.summed(self._terms(each, factors)) for each in known]
        else:
            values = [_product(factors, each) for each in known]
        kind = _JOINT if hidden else _PRODUCT
        symbols = map(self._probability, known)
        return [self._record(kind, *pair) for pair in zip(symbols, values, strict=True)]

    def _terms(self, known: Assignment, factors: Sequence[Factor]) -> list[Line]:
        """A product for each combination of the hidden variables' values."""
        terms = []
        for rest in self._assignments(self._question.hidden):
            whole = {**known, **rest}
            symbol = self._probability({name: whole[name] for name in self._question.relevant})
            terms.append(self._record(_TERM, symbol, _product(factors, whole)))
        return terms

    def _without(self, name: str, factors: Sequence[Factor], number: int) -> list[Factor]:
        """The factors that have this variable make one new factor, in which it is summed out."""
        joined = [factor for factor in factors if name in factor.scope]
        mentioned = {other for factor in joined for other in factor.scope}
        evidence = self._question.evidence
        scope = [n for n in self._values if n in mentioned and n != name and n not in evidence]
        self._tape.show(Text("Sum out {variable}.", variable=name))
        entries: dict[tuple[str, ...], Expr] = {}
        for own in self._assignments(scope):
            terms = [_product(joined, {**evidence, **own, name: v}) for v in self._values[name]]
            symbol = self._net.notation.factor(number, own)
            entries[tuple(own.values())] = self._record(_FACTOR, symbol, self._net.summed(terms))
        return [*(factor for factor in factors if name not in factor.scope), Factor(scope, entries)]

    def _assignments(self, names: Iterable[str]) -> Iterator[dict[str, str]]:
        names = list(names)
        for values in combinations(*(self._values[name] for name in names)):
            yield dict(zip(names, values, strict=True))

    def _record(self, kind: Kind, symbol: Symbol, expr: Expr) -> Line:
        count = self._counts[kind.name] = self._counts.get(kind.name, 0) + 1
        name = f"{kind.name}{self._number}" + f"_{count}" * (kind is not _EVIDENCE)
        return self._tape.record(self._net.cell(name, kind, symbol), expr)


def _product(factors: Iterable[Factor], assignment: Assignment) -> Expr:
    return product(*[factor.at(assignment) for factor in factors])
