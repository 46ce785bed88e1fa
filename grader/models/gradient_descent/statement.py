"""What a student is told. The formulas are those of the optimiser, run once on letters."""

from collections.abc import Iterable, Iterator, Sequence

from grader.engine.expressions import Expr, Given, Symbol, letter
from grader.engine.prose import (
    Capitalised,
    Formula,
    Notation,
    Plural,
    Statement,
    Subscripted,
    Table,
    Text,
)
from grader.models.gradient_descent import cells
from grader.models.gradient_descent.cells import Vector
from grader.models.gradient_descent.optimisers import (
    OPTIMISERS,
    AdaGrad,
    Adam,
    Momentum,
    Nesterov,
    Plain,
    Step,
)
from grader.models.gradient_descent.spec import DescentSpec
from grader.models.parts import usual_names
from grader.models.parts.arrays import Quantities

_METHODS = {
    "plain": Text("gradient descent"),
    "momentum": Text("gradient descent with momentum"),
    "nesterov": Text("Nesterov's accelerated gradient"),
    "adagrad": Text("AdaGrad"),
    "rmsprop": Text("RMSProp"),
    "adam": Text("Adam"),
}
_CONSTANTS = {symbol.key for symbol in (cells.RATE, cells.BETA, cells.EPSILON)}
_PARTIAL = Subscripted("∂", ())
_ASCENTS = {"plain": Text("gradient ascent"), "momentum": Text("gradient ascent with momentum")}
_VELOCITIES = {
    "step": Text("The velocity is the step itself, with the learning rate in it."),
    "opposite_step": Text(
        "The velocity has the sign of the gradient, and the learning rate in it."
    ),
    "sum": Text("The velocity accumulates whole gradients, without the learning rate."),
    "average": Text(
        "The velocity is a moving average of the gradients, without the learning rate."
    ),
}


def statement(spec: DescentSpec) -> Statement:
    optimiser = OPTIMISERS[spec.method](spec)
    formulas = _Formulas(optimiser)
    conventions = list(formulas.conventions)
    conventions += map(Text.for_closed_book, _in_words(optimiser))
    conventions += _first_values(optimiser)
    if isinstance(optimiser, Adam) and spec.bias_correction:
        conventions.append(Text("{t} counts the steps from 1.", t=cells.STEP).examined())
    return Statement(list(_task(optimiser)), list(_givens(optimiser, formulas)), conventions)


def _task(optimiser: Plain) -> Iterator[Text]:
    spec = optimiser.spec
    if optimiser.function:
        point = [letter(cell.symbol) for cell in optimiser.point_cells]
        arguments = [part for cell in optimiser.point_cells for part in (",", cell.symbol)]
        name = cells.F._replace(of=tuple(arguments[1:]))
        formula = Formula(name, "=", optimiser.at(optimiser.function.terms, point))
        lower = Text("The function {formula} is to be minimised.", formula=formula).needed()
        higher = Text("The function {formula} is to be maximised.", formula=formula).needed()
        yield higher if spec.maximise else lower
    method = (_METHODS | _ASCENTS if spec.maximise else _METHODS)[spec.method]
    yield Plural(
        "Make {count} step from the starting point. The method is {method}.",
        "Make {count} steps from the starting point. The method is {method}.",
        spec.step_count,
        method=method,
    ).needed()
    if spec.function_values:
        yield Text("Find {f} at the start and after each step.", f=cells.F).asking("f")


class _Formulas:
    """The formulas of one step, and the constants that they have."""

    def __init__(self, optimiser: Plain) -> None:
        self.conventions: list[Text] = []
        self.constants: dict[Symbol, Given] = {}
        self._optimiser = optimiser
        point = [letter(cell.symbol) for cell in optimiser.point_cells]
        step = Step(letter(cells.STEP), optimiser.rates[0], self._write, self._gradient_at)
        memory = {vector: self._letters(vector) for vector in optimiser.remembers}
        moved, _ = optimiser.advance(step, point, memory)
        self._tell(Text("new point"), point, "←", moved)

    def _letters(self, vector: Vector) -> Quantities:
        return [letter(cell.symbol) for cell in self._optimiser.cells_of(vector)]

    def _write(self, vector: Vector, values: Iterable[Expr]) -> Quantities:
        sign = "←" if vector in self._optimiser.remembers else "="
        self._tell(vector.kind.caption, self._letters(vector), sign, list(values))
        return self._letters(vector)

    def _gradient_at(self, point: Quantities) -> Quantities:
        """The derivatives are the student's to find, so they are only named."""
        if self._optimiser.function:
            by = [letter(cell.symbol) for cell in self._optimiser.point_cells]
            slopes = [Notation(_PARTIAL, cells.F) / Notation(_PARTIAL, x) for x in by]
            pairs = zip(self._letters(cells.GRADIENT), slopes, strict=True)
            at = [piece for x in point for piece in (",", x)][1:]
            self.conventions.append(
                Text(
                    "Gradient: {formulas}, taken at {point}.",
                    formulas=[Formula(g, "=", slope) for g, slope in pairs],
                    point=Formula(*at) if len(point) == 1 else Formula("(", *at, ")"),
                ).examined()
            )
        return self._letters(cells.GRADIENT)

    def _tell(self, caption: Text, names: Quantities, sign: str, values: Quantities) -> None:
        formulas = [Formula(name, sign, each) for name, each in zip(names, values, strict=True)]
        self.conventions.append(
            Text("{name}: {formula}.", name=Capitalised(caption), formula=formulas).examined()
        )
        for node in values[0].nodes():
            if type(node) is Given and node.symbol and node.symbol.key in _CONSTANTS:
                self.constants[node.symbol] = node


def _givens(optimiser: Plain, formulas: _Formulas) -> Iterator[Table]:
    spec, has_schedule = optimiser.spec, len(optimiser.rates) > 1
    yield _table(Text("Starting point"), optimiser.start)
    constants = [
        c for c in formulas.constants.values() if not has_schedule or c.symbol != cells.RATE
    ]
    if constants:
        yield _table(Text("Parameters"), constants)
    if has_schedule or optimiser.gradients:
        gradients = optimiser.gradients or [[]] * spec.step_count
        rows = [[*g, *[optimiser.rate(t)] * has_schedule] for t, g in enumerate(gradients)]
        numbered = [[t, *(g.value for g in row)] for t, row in enumerate(rows, spec.first_index)]
        header = [Text("Step"), *(given.symbol for given in rows[0])]
        yield Table(Text("Values for each step"), header, numbered)


def _table(title: Text, givens: Sequence[Given]) -> Table:
    return Table(title, [given.symbol for given in givens], [[given.value for given in givens]])


def _in_words(optimiser: Plain) -> Iterator[Text]:
    spec = optimiser.spec
    yield usual_names.letters((cells.RATE, Text("learning rate")))
    if spec.maximise and not spec.function:
        yield Text("The steps go up the gradient.")
    if isinstance(optimiser, Momentum):
        yield _VELOCITIES[spec.velocity]
    if isinstance(optimiser, Nesterov):
        yield Text("Use the form with a look-ahead point.")
    if isinstance(optimiser, AdaGrad) and spec.epsilon:
        inside = Text("{epsilon} stands under the root.", epsilon=cells.EPSILON)
        outside = Text("{epsilon} stands outside the root.", epsilon=cells.EPSILON)
        yield inside if spec.epsilon_in_root else outside
    elif isinstance(optimiser, AdaGrad):
        yield Text("Take {value}.", value=Formula(cells.EPSILON, "=", 0))
    if isinstance(optimiser, Adam) and spec.bias_correction:
        yield Text("Correct the bias of the moments.")
    elif isinstance(optimiser, Adam):
        yield Text("Do not correct the bias of the moments.")


def _first_values(optimiser: Plain) -> Iterator[Text]:
    first = [given for own in optimiser.first_memory().values() for given in own]
    if first:
        values = [Formula(given, "=", given.evaluate({})) for given in first]
        yield Text("Before the first step, {values}.", values=values)
