"""From given eigenvalues: the shares of the variance, and how many components to keep."""

from collections.abc import Sequence

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Symbol, total
from grader.engine.forms import Block, Form
from grader.engine.freedom import OneOf
from grader.engine.numbers import TIE, Number
from grader.engine.prose import Statement, Table, Text
from grader.engine.tape import Tape
from grader.models.parts.arrays import Quantities, given_vector, record_each, vector_cells
from grader.models.pca import picture
from grader.models.pca.form import LAMBDA, SHARE, Q
from grader.models.pca.spec import PcaSpec

SUMMED = Symbol("c", key="c")
_CUMULATIVE = Kind("cumulative", Text("cumulative share of the variance"), "shares")
TOTAL = Cell("total", Kind("total", Text("total variance"), "shares"), Symbol("T", key="T"))
KEPT = Cell(
    "kept",
    Kind("kept", Text("number of components"), "shares", Sort.DECISION),
    Symbol("k", key="k"),
)


class FewestComponents(Decision):
    """How many it takes for the cumulative share to reach the target. All of them always do."""

    __slots__ = ("labels", "target")

    def __init__(self, cumulative: Quantities, target: Number) -> None:
        self.parts = tuple(cumulative)
        self.labels = [Number(k + 1) for k in range(len(cumulative) + 1)]
        self.target = target - TIE

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        found = []
        for count, (low, high) in zip(self.labels, spans, strict=False):
            found += [count] * (high >= self.target)
            if low >= self.target:
                return tuple(found)
        return (*found, self.labels[-1])


class Spectrum:
    def __init__(self, spec: PcaSpec) -> None:
        self.spec = spec
        self.eigenvalues = given_vector(sorted(spec.eigenvalues or (), reverse=True), LAMBDA)
        self.shares = vector_cells("share", SHARE, Q, spec.size)
        self.cumulative = vector_cells("cumulative", _CUMULATIVE, SUMMED, spec.size)

    def run(self, tape: Tape) -> None:
        tape.at("values")
        values = self.eigenvalues
        whole = tape.record(TOTAL, total(values))
        shares = record_each(tape, self.shares, (each / whole for each in values))
        summed: list[Expr] = [tape.repeat(self.cumulative[0], shares[0])]
        for k, cell in enumerate(self.cumulative[1:], 2):
            also = OneOf((summed[-1] + shares[k - 1], total(shares[:k])))
            summed.append(tape.record(cell, total(values[:k]) / whole, also=also))
        if self.spec.explain:
            tape.record(KEPT, FewestComponents(summed[:-1], self.spec.explain))
        tape.draw(picture.shares, values, 0)

    def form(self) -> Form:
        cells = [TOTAL, *self.shares, *self.cumulative, *[KEPT] * bool(self.spec.explain)]
        block = Block(("values",), cells, Text("Shares of the variance"))
        return Form([block], block, has_steps=False)

    def statement(self) -> Statement:
        task = [
            Text("Find the share of the variance that each principal component explains.").asking(
                "share"
            )
        ]
        if self.spec.explain:
            task.append(
                Text(
                    "Find the fewest components {k} whose cumulative share is at least {share}.",
                    k=KEPT.symbol,
                    share=self.spec.explain,
                )
                .asking(KEPT.name)
                .stating(
                    Text(
                        "The kept components must explain at least {share} of the variance.",
                        share=self.spec.explain,
                    ).asking(KEPT.name)
                )
            )
        header, row = zip(*((each.symbol, each.value) for each in self.eigenvalues), strict=True)
        conventions = [
            Text(
                "The total variance {total} is the sum of the eigenvalues.", total=TOTAL.symbol
            ).examined(),
            Text(
                "The share {share} of an eigenvalue is its part of their sum, from 0 to 1.", share=Q
            ).examined(Text("Give the shares as numbers from 0 to 1.")),
            Text(
                "The cumulative share {share} also counts all earlier components.", share=SUMMED
            ).examined(),
        ]
        return Statement(task, [Table(Text("Eigenvalues"), header, [row])], conventions)
