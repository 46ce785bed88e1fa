"""How well a model fits its samples: the sum of squared errors, R² and the like."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from grader.engine.events import Cell, Kind
from grader.engine.expressions import SQRT, Call, Expr, Given, Symbol, letter, total
from grader.engine.freedom import OneOf
from grader.engine.prose import Capitalised, Formula, Notation, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.model import Skill
from grader.models.parts.arrays import Quantities
from grader.models.parts.regression.linear import Y_HAT, letters_for
from grader.models.parts.regression.spec import DataSpec, Y
from grader.models.spec import Flaw

MeasureName: TypeAlias = Literal["sse", "mse", "rmse", "mae", "rse", "sst", "ssr", "r2"]

# By the names of their cells, the values that have been written down.
Known: TypeAlias = Mapping[str, Expr]

MEASURES = Skill("measures", Text("Measures of fit"), 15)
N = Symbol("n")
E = Symbol("e", key="e")
Y_MEAN = Symbol("y\u0304", key="y_mean")


class Fit(NamedTuple):
    """`summed` adds a term over the samples. The term gets y, ŷ and the error."""

    summed: Callable[[Callable[[Expr, Expr, Expr], Expr]], Expr]
    n: Expr
    coefficients: int


class Measure(NamedTuple):
    """`formula` gets the fit, and then the values that it `needs`."""

    cell: Cell
    needs: tuple[str, ...]
    formula: Callable[..., Expr]


def _cell(name: str, symbol: str, caption: Text, *aliases: str, least: int | None = 0) -> Cell:
    kind = Kind(name, caption, MEASURES.name, least=least)
    own = Symbol(symbol.removesuffix("²"), key=name, superscript="2" * symbol.endswith("²"))
    return Cell(name, kind, own, aliases)


# Each stands after those that it needs.
_MEASURES = (
    Measure(
        _cell("sse", "SSE", Text("sum of squared errors"), "RSS", "SSres"),
        (),
        lambda fit: fit.summed(lambda y, output, error: error**2),
    ),
    Measure(
        _cell("mse", "MSE", Text("mean squared error")),
        ("sse",),
        lambda fit, sse: sse / fit.n,
    ),
    Measure(
        _cell("rmse", "RMSE", Text("root mean squared error")),
        ("mse",),
        lambda fit, mse: Call(SQRT, mse),
    ),
    Measure(
        _cell("mae", "MAE", Text("mean absolute error")),
        (),
        lambda fit: fit.summed(lambda y, output, error: abs(error)) / fit.n,
    ),
    Measure(
        _cell("rse", "RSE", Text("residual standard error")),
        ("sse",),
        lambda fit, sse: Call(SQRT, sse / (fit.n - fit.coefficients)),
    ),
    Measure(
        _cell("y_mean", Y_MEAN.letter, Text("mean"), "y_bar", least=None),
        (),
        lambda fit: fit.summed(lambda y, output, error: y) / fit.n,
    ),
    Measure(
        _cell("sst", "SST", Text("total sum of squares"), "TSS", "SStot"),
        ("y_mean",),
        lambda fit, mean: fit.summed(lambda y, output, error: (y - mean) ** 2),
    ),
    Measure(
        _cell("ssr", "SSR", Text("regression sum of squares"), "SSreg"),
        ("y_mean",),
        lambda fit, mean: fit.summed(lambda y, output, error: (output - mean) ** 2),
    ),
    Measure(
        _cell("r2", "R²", Text("coefficient of determination"), least=None),
        ("sse", "sst"),
        lambda fit, sse, sst: 1 - sse / sst,
    ),
)
LETTERS = letters_for([each.cell.symbol for each in _MEASURES])


def summed_letters(term: Expr) -> Expr:
    """∑ before a term, for a formula in a statement."""
    return Notation("∑", term, is_product=True)


class Measures:
    """Those that a spec names, with all that they need and the work has not found already."""

    def __init__(self, wanted: Collection[str], coefficients: int) -> None:
        names = set(wanted)
        for measure in reversed(_MEASURES):
            names.update(measure.needs if measure.cell.name in names else ())
        self._measures = [each for each in _MEASURES if each.cell.name in names]
        self._wanted = wanted
        self._coefficients = coefficients

    @property
    def cells(self) -> list[Cell]:
        return [each.cell for each in self._measures]

    def record(
        self,
        tape: Tape,
        columns: tuple[Quantities, Quantities, Quantities],
        known: Known,
        identities: Callable[[str, Known], Iterable[Expr]] = lambda name, known: (),
    ) -> None:
        """`columns` has y, ŷ and the error of each sample.

        `identities` gives a measure's other formulas that hold only for this way of fitting.
        """
        count, found = Given(len(columns[0]), N), dict(known)
        fit = Fit(lambda term: total(map(term, *columns)), count, self._coefficients)
        for cell, needs, formula in self._measures:
            if cell.name not in found:
                others = (*_shortcuts(cell.name, fit, found), *identities(cell.name, found))
                usual = formula(fit, *map(found.get, needs))
                found[cell.name] = tape.record(cell, usual, also=OneOf(others) if others else None)

    def conventions(self, known: Collection[str] = ()) -> Iterator[Text]:
        row = letter(Y), letter(Y_HAT), letter(E)
        fit = Fit(lambda term: summed_letters(term(*row)), letter(N), self._coefficients)
        letters = {each.cell.name: letter(each.cell.symbol) for each in _MEASURES}
        for cell, needs, formula in self._measures:
            if cell.name not in known:
                yield defined(cell, formula(fit, *map(letters.get, needs)))

    def task(self) -> list[Text]:
        cells = [each.cell for each in self._measures if each.cell.name in self._wanted]
        wanted = [Text("{name}", name=cell.symbol).asking(cell.name) for cell in cells]
        return [Text("Measure the fit by {measures}.", measures=wanted)] * bool(wanted)


def _shortcuts(name: str, fit: Fit, known: Known) -> Iterator[Expr]:
    """A measure's other formulas that hold for any model."""
    if name == "sst":
        yield fit.summed(lambda y, output, error: y**2) - fit.n * known["y_mean"] ** 2
    elif name == "rmse":
        yield Call(SQRT, known["sse"] / fit.n)


def defined(cell: Cell, formula: Expr) -> Text:
    """The cell's caption, and its formula."""
    equation = Formula(letter(cell.symbol), "=", formula)
    return Text(
        "{name}: {formula}.", name=Capitalised(cell.kind.caption), formula=equation
    ).examined()


def measure_flaws(spec: DataSpec, wanted: Collection[str], coefficients: int) -> Iterator[Flaw]:
    if "r2" in wanted and len(set(spec.targets)) == 1:
        yield Flaw(
            ("measures",), Message("all y are equal, so R² divides by 0; leave r2 out, or change y")
        )
    if "rse" in wanted and len(spec.targets) <= coefficients:
        yield Flaw(
            ("measures",),
            Message("rse needs more samples than coefficients; leave it out, or add samples"),
        )
