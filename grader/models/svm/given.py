"""A linear machine whose w and b are given: its margins, its support vectors and its classes."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, product

from grader.engine.decisions import NO, YES, Comparison, Decision, Outcomes, Span
from grader.engine.events import Cell, Kind
from grader.engine.expressions import Given, Symbol, constant, letter
from grader.engine.forms import Block, Form
from grader.engine.numbers import ONE
from grader.engine.prose import Formula, Notation, Statement, Text
from grader.engine.tape import Tape
from grader.models.parts import points
from grader.models.parts.arrays import Quantities, given_vector
from grader.models.parts.directions import length_of
from grader.models.parts.regression.measures import defined
from grader.models.svm import picture, statement
from grader.models.svm.form import BY_NUMBERS, MARGIN, B, F, W, Y, Z, classification_blocks
from grader.models.svm.procedure import Svm

_NORM = Kind("norm", Text("length of the weight vector"), "boundary", least=0)
_FUNCTIONAL = Kind("functional", Text("functional margin"), "values", routine=True)
_GEOMETRIC = Kind("geometric", Text("geometric margin"), "values", routine=True)
NORM = Cell("norm", _NORM, Symbol("L", key="norm"), ("‖w‖", "||w||", "|w|"))
FUNCTIONAL = Cell("m", _FUNCTIONAL, Symbol("m", key="m"), ("y*f", "y*f(x)", "yf(x)"))
GEOMETRIC = Cell("d", _GEOMETRIC, Symbol("d", key="d"), ("distance",))

# More samples than this, whose side of the margin depends on rounding, are not told apart.
_MOST_WAYS = 64


class WithinMargin(Decision):
    """The samples whose functional margin is at most 1."""

    __slots__ = ("labels",)

    def __init__(self, margins: Quantities, labels: Sequence[str]) -> None:
        self.parts = tuple(margins)
        self.labels = labels

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        test = Comparison(self.parts[0], "≤", constant(1), YES, NO)
        ways = product(*(test.possible((span, (ONE, ONE))) for span in spans))
        return tuple(
            tuple(label for label, holds in zip(self.labels, way, strict=True) if holds == YES)
            for way in islice(ways, _MOST_WAYS)
        )


class GivenMachine(Svm):
    def run(self, tape: Tape) -> None:
        spec = self.spec
        w = given_vector(spec.weights or (), W)
        f = partial(self.value, {}, w, Given(spec.bias or 0, B))
        tape.at("width")
        norm = tape.record(NORM, length_of(w))
        if self.cells.has_margin:
            tape.record(MARGIN, self.margin(norm))
        margins = []
        for x, y in tape.rows(zip(self.x, self.y, strict=True), "sample"):
            margins.append(tape.record(FUNCTIONAL, y * f(x)))
            tape.record(GEOMETRIC, margins[-1] / norm)
        if margins:
            tape.at("vectors")
            tape.record(self.cells.support, WithinMargin(margins, self.cells.support.labels))
        if spec.samples or spec.classify:
            support = [t for t, margin in enumerate(spec.functional_margins) if margin <= 1]
            tape.draw(picture.machine, spec, support, f)
        self.classify(tape, f)

    def form(self) -> Form:
        spec = self.spec
        blocks = [Block(("width",), [NORM, *[MARGIN] * self.cells.has_margin], Text("Margin"))]
        if samples := points.givens_of(spec.samples):
            place = ("sample", points.counter(spec, len(samples)))
            blocks.append(Block(place, [FUNCTIONAL, GEOMETRIC], Text("Samples"), samples))
            blocks.append(Block(("vectors",), [self.cells.support], Text("Support vectors")))
        blocks += classification_blocks(spec, self.cells)
        return Form(blocks, blocks[-1], [BY_NUMBERS] * bool(samples), has_steps=False)

    def statement(self) -> Statement:
        spec, f = self.spec, F._replace(of=(Z,))
        task = [
            Text("A linear support vector machine has the given weights and bias.").needed(),
            *statement.uses(self),
        ]
        formula = Formula(f, "=", self.biased(letter(W) * letter(Z), letter(B)))
        conventions = [
            Text("The decision function is {formula}.", formula=formula).examined(
                statement.sign_of_bias(spec)
            ),
            defined(NORM, Notation("‖", W, "‖")),
        ]
        if spec.samples:
            task.append(Text("Find the margins of each sample.").asking("sample"))
            task.append(Text("Name the support vectors.").asking("support"))
            m, at_x = letter(FUNCTIONAL.symbol), letter(F._replace(of=(points.X,)))
            conventions += [
                statement.signs_of_classes(spec),
                Text(
                    "A sample has the functional margin {functional}, and the geometric margin "
                    "{geometric}. It is a support vector if {test}.",
                    functional=Formula(m, "=", letter(Y) * at_x),
                    geometric=Formula(GEOMETRIC.symbol, "=", m / Notation("‖", W, "‖")),
                    test=Formula(m, "≤", ONE),
                ).examined(
                    Text(
                        "A sample on the edge of the band, inside it or on the wrong side is a "
                        "support vector."
                    )
                ),
            ]
        return Statement(
            task, list(statement.givens(spec)), [*conventions, *statement.rules_of_use(self)]
        )
