"""A linear model's outputs, and the wrong ways to work them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Expr, Given, Symbol, total
from grader.engine.forms import Block
from grader.engine.prose import Table, Text
from grader.engine.tape import Tape
from grader.models.model import Skill, WrongRule
from grader.models.parts import points
from grader.models.parts.arrays import Quantities
from grader.models.parts.regression.spec import (
    DataSpec,
    Y,
    given_inputs,
    given_targets,
    input_symbols,
)

PREDICTIONS = Skill("predictions", Text("Predictions"), 15)

Y_HAT = Symbol("y\u0302", key="y_hat")
_ALIASES = ("y_pred", "h", "h(*)", "f(*)", "fitted", "predicted", "prognoza", "прогноз")
OUTPUT = Cell("y_hat", Kind("output", Text("fitted value"), "outputs"), Y_HAT, ("ŷ", *_ALIASES))
PREDICTION = Cell(
    "prediction",
    Kind("prediction", Text("prediction"), PREDICTIONS.name),
    Symbol("y*", key="prediction"),
)
# A student need not tell a new point's output from a sample's by its name.
MEANINGS = dict.fromkeys(("y", "y_hat", *OUTPUT.aliases), (PREDICTION.name,))


class Coefficients(NamedTuple):
    weights: Quantities
    bias: Expr | None

    @property
    def all(self) -> list[Expr]:
        return [*self.weights, *([] if self.bias is None else [self.bias])]


class LinearModel:
    prediction_cells: Sequence[Cell] = (PREDICTION,)

    def __init__(self, spec: DataSpec) -> None:
        self.x = given_inputs(spec.x, "x")
        self.y = given_targets(spec)
        self.queries = given_inputs(spec.predict, "predict")

    @property
    def samples(self) -> list[tuple[list[Given], Given]]:
        return list(zip(self.x, self.y, strict=True))

    @property
    def givens_in_rows(self) -> list[list[Given]]:
        return [[*x, y] for x, y in self.samples]

    def features(self, x: Quantities) -> Quantities:
        """What the weights multiply."""
        return x

    def weighted_sum(self, x: Quantities, w: Coefficients) -> Expr:
        products = [weight * each for weight, each in zip(w.weights, self.features(x), strict=True)]
        return total(products if w.bias is None else [w.bias, *products])

    def predict(self, tape: Tape, w: Coefficients) -> None:
        for x in tape.rows(self.queries, "predict"):
            tape.record(PREDICTION, self.weighted_sum(x, w))


def prediction_blocks(spec: DataSpec, model: LinearModel) -> list[Block]:
    if not model.queries:
        return []
    place = "predict", points.counter(spec, len(model.queries))
    return [Block(place, model.prediction_cells, Text("Predictions"), model.queries)]


def prediction_task(spec: DataSpec) -> list[Text]:
    after_work = Text("Then predict {y} for each new input.", y=Y)
    alone = Text("Predict {y} for each new input.", y=Y)
    return [(after_work if spec.x else alone).asking("predict")] * bool(spec.predict)


def column_headings(spec: DataSpec) -> list[object]:
    """For each input, and last for y."""
    symbols = [*input_symbols(spec.inputs), Y]
    if spec.columns is None:
        return list(symbols)
    named = zip(spec.columns, symbols, strict=True)
    return [Text("{name} ({value})", name=name, value=symbol) for name, symbol in named]


def data_tables(spec: DataSpec) -> Iterator[Table]:
    headings = column_headings(spec)
    if spec.x:
        rows = [[*x, y] for x, y in zip(spec.x, spec.shown_targets, strict=True)]
        yield points.numbered_table(spec, Text("Data"), headings, rows)
    if spec.predict:
        yield points.numbered_table(spec, Text("New inputs"), headings[:-1], spec.predict)


def bias_left_out(bias: Symbol | Text) -> WrongRule:
    def without_bias(model: LinearModel, x: Quantities, w: Coefficients) -> Expr:
        return LinearModel.weighted_sum(model, x, w._replace(bias=None))

    left_out = Text("{bias} was left out of the sum", bias=bias)
    return WrongRule("bias_left_out", "sum", left_out, {"weighted_sum": without_bias})


def letters_for(symbols: Sequence[Symbol | None]) -> dict[str, str]:
    """The usual letter of each, by the key that `symbols` takes."""
    return {symbol.key: symbol.letter for symbol in symbols if symbol}
