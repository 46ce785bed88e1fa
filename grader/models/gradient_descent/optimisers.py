"""Gradient descent, and the optimisers that make another step from the same gradient."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from grader.engine.events import Cell
from grader.engine.expressions import SQRT, Call, Expr, Given, Operation, Values, total
from grader.engine.numbers import ZERO, UndefinedError
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.gradient_descent import cells
from grader.models.gradient_descent.algebra import Terms
from grader.models.gradient_descent.cells import Vector
from grader.models.gradient_descent.function import read_function
from grader.models.gradient_descent.picture import course_chart
from grader.models.gradient_descent.spec import DescentSpec
from grader.models.parts.arrays import Quantities, record_each, record_updates

# Writes a vector down, and gives back its entries as they were written.
Write: TypeAlias = Callable[[Vector, Iterable[Expr]], Quantities]
# What an optimiser keeps from one step to the next.
Memory: TypeAlias = Mapping[Vector, Quantities]

_STARTS_OUTSIDE = Message(
    "at this point the function takes the logarithm of a number that is not above zero; "
    "start elsewhere"
)
_STEPS_OUTSIDE = Message(
    "a step leads to a point where the function takes the logarithm of a number that is not "
    "above zero; use a smaller rate"
)


class _ZeroIfUndefined(Operation):
    __slots__ = ()

    def evaluate(self, values: Values) -> Any:
        try:
            return self.parts[0].evaluate(values)
        except UndefinedError:
            return ZERO


class Step(NamedTuple):
    """`gradient_at` works the gradient out and writes it down, unless it is given."""

    number: Expr
    rate: Expr
    write: Write
    gradient_at: Callable[[Quantities], Quantities]


class Plain:
    """x ← x − η·g. A subclass has another `advance`, and the vectors that it `remembers`."""

    remembers: Sequence[Vector] = ()

    def __init__(self, spec: DescentSpec) -> None:
        self.spec = spec
        self.function = read_function(spec.function) if spec.function else None
        self.maximises = spec.maximise
        self.velocity_rule = spec.velocity
        self.beta = Given(spec.beta, cells.BETA)
        self.variables = tuple(spec.variables)
        self.point_cells = cells.point_cells(self.variables)
        pairs = zip(spec.start, self.point_cells, strict=True)
        self.start = [Given(value, cell.symbol) for value, cell in pairs]
        self.rates = [Given(rate, cells.RATE) for rate in spec.learning_rate]
        self.gradients = [
            [
                Given(value, cell.symbol, cell.name, ("gradients", t, i))
                for i, (value, cell) in enumerate(
                    zip(row, self.cells_of(cells.GRADIENT), strict=True)
                )
            ]
            for t, row in enumerate(spec.gradients or ())
        ]

    def cells_of(self, vector: Vector) -> Sequence[Cell]:
        return cells.vector_cells(vector, self.variables)

    def rate(self, t: int) -> Given:
        """In the step t, counted from 0."""
        return self.rates[t] if len(self.rates) > 1 else self.rates[0]

    def run(self, tape: Tape) -> None:
        course: list[Quantities] = [self.start]
        memory = self.first_memory()
        tape.at("start")
        self.require_domain(tape, self.start, "start", _STARTS_OUTSIDE)
        self.record_value(tape, self.start)
        for t in tape.rows(range(self.spec.step_count), "step"):
            moved, memory = self.advance(self.step(tape, t), course[-1], memory)
            course.append(record_updates(tape, self.point_cells, course[-1], moved))
            self.require_domain(tape, course[-1], "learning_rate", _STEPS_OUTSIDE)
            self.record_value(tape, course[-1])
        tape.at("step")
        tape.draw(course_chart, self.function, self.point_cells, course)

    def first_memory(self) -> Memory:
        values = self.spec.start_velocity or [ZERO] * len(self.start)
        return {
            vector: [Given(v, c.symbol) for v, c in zip(values, self.cells_of(vector), strict=True)]
            for vector in self.remembers
        }

    def step(self, tape: Tape, t: int) -> Step:
        def write(vector: Vector, values: Iterable[Expr]) -> Quantities:
            return record_each(tape, self.cells_of(vector), values)

        def gradient_at(point: Quantities) -> Quantities:
            if self.gradients:
                return self.gradients[t]
            self.require_domain(tape, point, "learning_rate", _STEPS_OUTSIDE)
            return write(cells.GRADIENT, self.gradient(point))

        return Step(Given(t + 1, cells.STEP), self.rate(t), write, gradient_at)

    def require_domain(self, tape: Tape, point: Quantities, key: str, remedy: str) -> None:
        """The derivative of a logarithm has a value even where the logarithm has none."""
        for argument in self.function.terms.under_logarithms() if self.function else ():
            tape.require_positive(_ZeroIfUndefined((self.at(argument, point),)), (key,), remedy)

    def record_value(self, tape: Tape, point: Quantities) -> None:
        if self.function and self.spec.function_values:
            tape.record(cells.VALUE, self.at(self.function.terms, point))

    def at(self, terms: Terms, point: Quantities) -> Expr:
        return terms.at(dict(zip(self.variables, point, strict=True)))

    def gradient(self, point: Quantities) -> Quantities:
        assert self.function is not None
        return [self.at(derivative, point) for derivative in self.function.gradient]

    def advance(self, step: Step, point: Quantities, memory: Memory) -> tuple[Quantities, Memory]:
        """The formulas of the new point, and the new memory."""
        g = step.gradient_at(point)
        return [self.moved(x, self.scaled(step.rate, e)) for x, e in zip(point, g, strict=True)], {}

    def scaled(self, rate: Expr, value: Expr) -> Expr:
        return rate * value

    def moved(self, value: Expr, change: Expr) -> Expr:
        return value + change if self.maximises else value - change

    def kept(self, old: Expr, new: Expr) -> Expr:
        """A remembered value: what is left of its old one, and what this step adds."""
        return old + new

    def averaged(self, beta: Expr, old: Expr, new: Expr) -> Expr:
        return self.kept(beta * old, (1 - beta) * new)


class Momentum(Plain):
    remembers = (cells.VELOCITY,)

    def advance(self, step: Step, point: Quantities, memory: Memory) -> tuple[Quantities, Memory]:
        old = memory[cells.VELOCITY]
        g = step.gradient_at(self.place_of_gradient(step, point, old))
        v = step.write(cells.VELOCITY, map(partial(self.velocity, step.rate), old, g))
        return list(map(partial(self.carried, step.rate), point, v)), {cells.VELOCITY: v}

    def place_of_gradient(self, step: Step, point: Quantities, v: Quantities) -> Quantities:
        return point

    def velocity(self, rate: Expr, old: Expr, g: Expr) -> Expr:
        if self.velocity_rule == "average":
            return self.averaged(self.beta, old, g)
        push = g if self.velocity_rule == "sum" else self.scaled(rate, g)
        goes_against = self.velocity_rule == "step" and not self.maximises
        return self.kept(self.beta * old, -push if goes_against else push)

    def carried(self, rate: Expr, x: Expr, v: Expr) -> Expr:
        """Where this velocity takes a coordinate."""
        if self.velocity_rule == "step":
            return x + v
        return self.moved(x, v if self.velocity_rule == "opposite_step" else self.scaled(rate, v))


class Nesterov(Momentum):
    def place_of_gradient(self, step: Step, point: Quantities, v: Quantities) -> Quantities:
        return step.write(cells.AHEAD, map(partial(self.ahead, step.rate), point, v))

    def ahead(self, rate: Expr, x: Expr, v: Expr) -> Expr:
        return self.carried(rate, x, self.beta * v)


class AdaGrad(Plain):
    remembers: Sequence[Vector] = (cells.SQUARES,)

    def advance(self, step: Step, point: Quantities, memory: Memory) -> tuple[Quantities, Memory]:
        g = step.gradient_at(point)
        s = step.write(cells.SQUARES, map(self.accumulated, memory[cells.SQUARES], g))
        return list(map(partial(self.adapted, step.rate), point, g, s)), {cells.SQUARES: s}

    def accumulated(self, old: Expr, g: Expr) -> Expr:
        return self.kept(old, g**2)

    def adapted(self, rate: Expr, x: Expr, g: Expr, squares: Expr) -> Expr:
        epsilon = [Given(self.spec.epsilon, cells.EPSILON)] * bool(self.spec.epsilon)
        if self.spec.epsilon_in_root:
            return self.moved(x, self.scaled(rate, g) / self.root(total([squares, *epsilon])))
        return self.moved(x, self.scaled(rate, g) / total([self.root(squares), *epsilon]))

    def root(self, value: Expr) -> Expr:
        return Call(SQRT, value)


class RmsProp(AdaGrad):
    def accumulated(self, old: Expr, g: Expr) -> Expr:
        return self.averaged(self.beta, old, g**2)


class Adam(AdaGrad):
    remembers = (cells.FIRST, cells.SECOND)

    def __init__(self, spec: DescentSpec) -> None:
        super().__init__(spec)
        self.beta = Given(spec.beta, cells.BETA.numbered(1))
        self.beta2 = Given(spec.beta2, cells.BETA.numbered(2))

    def advance(self, step: Step, point: Quantities, memory: Memory) -> tuple[Quantities, Memory]:
        g, write = step.gradient_at(point), step.write
        m = write(cells.FIRST, map(partial(self.averaged, self.beta), memory[cells.FIRST], g))
        v = write(cells.SECOND, map(self.accumulated, memory[cells.SECOND], g))
        memory = {cells.FIRST: m, cells.SECOND: v}
        if self.spec.bias_correction:
            m = write(cells.FIRST_CORRECTED, [self.corrected(e, self.beta, step.number) for e in m])
            v = write(
                cells.SECOND_CORRECTED, [self.corrected(e, self.beta2, step.number) for e in v]
            )
        return list(map(partial(self.adapted, step.rate), point, m, v)), memory

    def accumulated(self, old: Expr, g: Expr) -> Expr:
        return self.averaged(self.beta2, old, g**2)

    def corrected(self, moment: Expr, beta: Expr, t: Expr) -> Expr:
        return moment / (1 - beta**t)


OPTIMISERS: Mapping[str, type[Plain]] = {
    "plain": Plain,
    "momentum": Momentum,
    "nesterov": Nesterov,
    "adagrad": AdaGrad,
    "rmsprop": RmsProp,
    "adam": Adam,
}
