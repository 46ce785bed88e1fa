"""Gradient descent on a linear model, with an update after each sample, mini-batch or epoch."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Expr, Given, Symbol, constant, product, total
from grader.engine.numbers import ZERO
from grader.engine.pictures import Picture
from grader.engine.prose import Text, Valuer
from grader.engine.tape import Tape
from grader.models.model import Skill
from grader.models.parts.arrays import Quantities, given_vector, record_each, record_updates
from grader.models.parts.neuron.cells import BIAS, RATE, UPDATE, WEIGHT, weight_cells
from grader.models.parts.points import SAMPLE, X
from grader.models.parts.regression.descent_spec import DescentSpec
from grader.models.parts.regression.linear import Coefficients, LinearModel, letters_for
from grader.models.parts.regression.measures import E, N
from grader.models.parts.regression.spec import Y

SKILLS = (
    Skill("outputs", Text("Outputs and errors"), 30, core=True),
    Skill("losses", Text("Loss"), 15),
    Skill("gradients", Text("Gradients"), 30, core=True),
    Skill("updates", Text("Weight updates"), 25, core=True),
)

G = Symbol("g", key="g")
RIDGE = Symbol("λ", key="ridge")
ERROR = Cell("e", Kind("error", Text("error"), "outputs"), E, ("error", "err", "błąd", "ошибка"))
LOSS = Cell(
    "loss",
    Kind("loss", Text("loss"), "losses", is_a_loss=True),
    Symbol("L", key="loss"),
    ("J", "cost", "koszt"),
)
GRADIENT = Kind("gradient", Text("gradient"), "gradients")
LETTERS = letters_for([X, Y, SAMPLE, WEIGHT, BIAS, E, G, LOSS.symbol, RATE, RIDGE])


class Row(NamedTuple):
    """One sample, with what was worked out for it. Its `loss` may be a formula or a line."""

    x: Quantities
    y: Expr
    output: Expr
    error: Expr
    loss: Expr
    other_loss: Expr | None = None  # an equal formula


class Descent(LinearModel):
    """A subclass gives a sample's row and its cells."""

    loss_cell = LOSS
    ascends = False  # whether the objective is to be raised, as a likelihood is

    def __init__(self, spec: DescentSpec, loss: str) -> None:
        super().__init__(spec)
        self.spec = spec
        self.loss = loss
        self.reduction = spec.reduction
        self.rate = None if spec.learning_rate is None else Given(spec.learning_rate, RATE)
        self.ridge = Given(spec.ridge, RIDGE) if spec.ridge else None
        self.start = Coefficients(
            given_vector(spec.weights or [ZERO] * spec.inputs, WEIGHT),
            Given(spec.bias, BIAS) if spec.intercept else None,
        )
        self.weight_cells = weight_cells(UPDATE, spec.inputs, BIAS if spec.intercept else None)
        names = [cell.name.removeprefix("w") for cell in self.weight_cells]
        self.gradient_cells = [Cell(f"g{name}", GRADIENT, G.numbered(name)) for name in names]

    def run(self, tape: Tape) -> None:
        w = self.train(tape) if self.spec.trains else self.start
        if self.spec.has_final_pass:
            rows = [
                self.row(tape, x, y, w, self.final_cells) for x, y in tape.rows(self.samples, "fit")
            ]
            tape.at("fit")
            self.evaluate(tape, rows, w)
        self.predict(tape, w)
        tape.draw(self.picture, w)

    def train(self, tape: Tape) -> Coefficients:
        w, size, cells = self.start, self.spec.samples_in_a_step, self.training_cells
        for epoch in tape.rounds(self.spec.epochs):
            history, rows = [w], []
            for t, (x, y) in enumerate(tape.rows(self.samples, epoch), 1):
                rows.append(self.row(tape, x, y, self.weights_in_use(history), cells))
                if self.ends_a_step(t):
                    if size > 1 and size == len(self.x):
                        tape.at(epoch)
                    w, rows = self.step(tape, rows, w), []
                    history.append(w)
        return w

    def ends_a_step(self, t: int) -> bool:
        return t % self.spec.samples_in_a_step == 0 or t == len(self.x)

    def weights_in_use(self, history: Sequence[Coefficients]) -> Coefficients:
        return history[-1]

    def step(self, tape: Tape, rows: Sequence[Row], w: Coefficients) -> Coefficients:
        if self.spec.step_loss:
            self.record_loss(tape, rows, w)
        g = record_each(tape, self.gradient_cells, self.gradient(rows, w))
        return self.split(record_updates(tape, self.weight_cells, w.all, self.stepped(w, g)))

    def evaluate(self, tape: Tape, rows: Sequence[Row], w: Coefficients) -> None:
        if self.spec.has_final_loss:
            self.record_loss(tape, rows, w)
        if self.spec.final_gradient:
            record_each(tape, self.gradient_cells, self.gradient(rows, w))

    def record_loss(self, tape: Tape, rows: Sequence[Row], w: Coefficients) -> None:
        others = [row._replace(loss=row.other_loss) for row in rows if row.other_loss is not None]
        also = self.total_loss(others, w) if others else None
        tape.record(self.loss_cell, self.total_loss(rows, w), also=also)

    def error(self, output: Expr, target: Expr) -> Expr:
        return output - target if self.spec.error == "output-target" else target - output

    def total_loss(self, rows: Sequence[Row], w: Coefficients) -> Expr:
        losses = total(row.loss for row in rows)
        loss = _over(losses, constant(2) if self.loss == "half_squared" else None, self.n(rows))
        if self.ridge is None:
            return loss
        squares = self.ridge * total(weight**2 for weight in w.weights)
        half = None if self.spec.penalty == "whole" else constant(2)
        penalty = _over(squares, half, self._penalty_divisor(rows))
        return loss - penalty if self.ascends else loss + penalty

    def gradient(self, rows: Sequence[Row], w: Coefficients) -> list[Expr]:
        by_weights = [
            self.penalised(self.slope(rows, i), rows, weight) for i, weight in enumerate(w.weights)
        ]
        return by_weights if w.bias is None else [*by_weights, self.slope(rows, None)]

    def slope(self, rows: Sequence[Row], i: int | None) -> Expr:
        """Of the samples' loss, by the weight of input i; or without one, by the bias."""
        terms = total(self.term(row, None if i is None else row.x[i]) for row in rows)
        slope = _over(product(self.factor(), terms), self.n(rows))
        return slope if (self.spec.error == "output-target") != self.ascends else -slope

    def term(self, row: Row, x: Expr | None) -> Expr:
        return product(row.error, x)

    def factor(self) -> Expr | None:
        """What the derivative of a square leaves, unless the loss has a half to cancel it."""
        return constant(2) if self.loss == "squared" else None

    def n(self, rows: Sequence[Row]) -> Expr | None:
        """What the samples' sum is divided by."""
        return Given(len(rows), N) if self.reduction == "mean" and len(rows) > 1 else None

    def penalised(self, slope: Expr, rows: Sequence[Row], weight: Expr) -> Expr:
        if self.ridge is None:
            return slope
        twice = constant(2) if self.spec.penalty == "whole" else None
        penalty = _over(product(twice, self.ridge, weight), self._penalty_divisor(rows))
        return slope - penalty if self.ascends else slope + penalty

    def _penalty_divisor(self, rows: Sequence[Row]) -> Expr | None:
        return Given(len(rows), N) if self.spec.penalty == "half_mean" and len(rows) > 1 else None

    def stepped(self, w: Coefficients, g: Quantities) -> list[Expr]:
        return [self.moved(*pair) for pair in zip(w.all, g, strict=True)]

    def moved(self, weight: Expr, slope: Expr) -> Expr:
        change = self.change(slope)
        return weight + change if self.ascends else weight - change

    def change(self, slope: Expr) -> Expr:
        return product(self.rate, slope)

    def split(self, values: Quantities) -> Coefficients:
        """The weights and the bias, from a value for each of their cells."""
        return Coefficients(values[: self.spec.inputs], values[-1] if self.spec.intercept else None)

    @property
    def training_cells(self) -> list[Cell]:
        """Those of a sample's row in training."""
        spec = self.spec
        sums_losses = spec.step_loss and spec.samples_in_a_step > 1
        return self.row_cells(has_gradient=True, sums_losses=sums_losses)

    @property
    def final_cells(self) -> list[Cell]:
        sums_losses = self.spec.has_final_loss and len(self.x) > 1
        return self.row_cells(has_gradient=self.spec.final_gradient, sums_losses=sums_losses)

    @property
    def evaluation_cells(self) -> list[Cell]:
        """Those that follow the rows of the final pass."""
        loss = [self.loss_cell] * self.spec.has_final_loss
        return loss + self.gradient_cells * self.spec.final_gradient

    def row_cells(self, *, has_gradient: bool, sums_losses: bool) -> list[Cell]:
        raise NotImplementedError

    def row(
        self, tape: Tape, x: Quantities, y: Expr, w: Coefficients, wanted: Sequence[Cell]
    ) -> Row:
        """Records a sample's values. `wanted` has the cells that its row has on the form."""
        raise NotImplementedError

    def picture(self, value: Valuer, w: Coefficients) -> Picture | None:
        raise NotImplementedError


def _over(dividend: Expr, *divisors: Expr | None) -> Expr:
    """None stands for an unwritten 1."""
    return dividend / product(*divisors) if any(d is not None for d in divisors) else dividend
