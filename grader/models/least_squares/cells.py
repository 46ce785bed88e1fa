"""The values of a least-squares fit, and their symbols."""

from collections.abc import Mapping

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts.points import SAMPLE, X
from grader.models.parts.regression import linear, measures
from grader.models.parts.regression.spec import Y

SKILLS = (
    Skill("terms", Text("Means and terms"), 20, core=True),
    Skill("sums", Text("Sums"), 25, core=True),
    Skill("inverse", Text("The inverse"), 20),
    Skill("coefficients", Text("Coefficients"), 35),
    Skill("outputs", Text("Fitted values and residuals"), 20),
    measures.MEASURES,
    linear.PREDICTIONS,
)

W = Symbol("w", key="w")
A = Symbol("A", key="A")
C = Symbol("c", key="c")
DESIGN = Symbol("X", key="X")
INVERSE = Symbol("B", key="inverse")
IDENTITY = Symbol("I", key="I")
RIDGE = Symbol("λ", key="ridge")

COEFFICIENT = Kind("coefficient", Text("coefficient"), "coefficients")
MATRIX_ENTRY = Kind("matrix_entry", Text("entry of the matrix"), "sums")
RIGHT_SIDE = Kind("right_side", Text("entry of the right side"), "sums")
DETERMINANT = Kind("determinant", Text("determinant"), "inverse")
INVERSE_ENTRY = Kind("inverse", Text("entry of the inverse"), "inverse")
_MEAN = Kind("mean", Text("mean"), "terms")
_DEVIATION = Kind("deviation", Text("deviation from the mean"), "terms")
_SQUARE = Kind("square", Text("square"), "terms")
_PRODUCT = Kind("product", Text("product"), "terms")
_SUM = Kind("sum", Text("sum"), "sums")


def _cell(name: str, kind: Kind, letter: str, *aliases: str) -> Cell:
    return Cell(name, kind, Symbol(letter, key=name), aliases)


def _squared(name: str, kind: Kind, base: Symbol | None, *aliases: str) -> Cell:
    return Cell(name, kind, base and base._replace(superscript="2"), aliases)


X_MEAN = _cell("x_mean", _MEAN, "x̄", "x̄", "x_bar", "mean x")
Y_MEAN = _cell("y_mean", _MEAN, measures.Y_MEAN.letter, "ȳ", "y_bar", "mean y")
DX = _cell("dx", _DEVIATION, "Δx", "x-x̄")
DY = _cell("dy", _DEVIATION, "Δy", "y-ȳ")
DXX = _squared("dxx", _SQUARE, DX.symbol, "(x-x̄)²", "dx²")
DYY = _squared("dyy", _SQUARE, DY.symbol, "(y-ȳ)²", "dy²")
DXY = _cell("dxy", _PRODUCT, "ΔxΔy", "(x-x̄)(y-ȳ)", "(x-x̄)*(y-ȳ)", "dx*dy")
SXX = _cell("Sxx", _SUM, "S_xx", "SSxx", "SSx")
SYY = _cell("Syy", _SUM, "S_yy", "SSyy", "SSy")
SXY = _cell("Sxy", _SUM, "S_xy", "SSxy", "SP")
VARIANCE = _cell("var", Kind("variance", Text("variance"), "sums"), "var", "var(x)")
COVARIANCE = _cell("cov", Kind("covariance", Text("covariance"), "sums"), "cov", "cov(x,y)")
XX = _squared("xx", _SQUARE, X, "x*x")
YY = _squared("yy", _SQUARE, Y, "y*y")
XY = _cell("xy", _PRODUCT, "xy", "x*y")
SUM_X = _cell("sum_x", _SUM, "Σx")
SUM_Y = _cell("sum_y", _SUM, "Σy")
SUM_XX = _squared("sum_xx", _SUM, SUM_X.symbol)
SUM_YY = _squared("sum_yy", _SUM, SUM_Y.symbol)
SUM_XY = _cell("sum_xy", _SUM, "Σxy")
SUMS = {"x": SUM_X, "y": SUM_Y, "xx": SUM_XX, "yy": SUM_YY, "xy": SUM_XY}
SLOPE = _cell("slope", Kind("slope", Text("slope"), "coefficients"), "w_1", "b1", "β1", "θ1")
INTERCEPT = _cell(
    "intercept", Kind("intercept", Text("intercept"), "coefficients"), "w_0", "b0", "β0", "θ0"
)
CORRELATION = _cell(
    "r", Kind("correlation", Text("correlation coefficient"), "measures", least=-1, most=1), "r"
)
RESIDUAL = Cell(
    "e", Kind("residual", Text("residual"), "outputs"), measures.E, ("y-ŷ", "residual", "error")
)

# Their letters are made of those of x, y and w.
_COMPOSED = linear.letters_for(
    [
        *(cell.symbol for cell in (X_MEAN, Y_MEAN, DX, DY, DXY, SXX, SYY, SXY)),
        *(cell.symbol for cell in (XY, SUM_X, SUM_Y, SUM_XY)),
        *(cell.symbol for cell in (SLOPE, INTERCEPT, linear.OUTPUT, linear.PREDICTION)),
    ]
)
LETTERS = {
    **linear.letters_for([X, Y, SAMPLE, W, measures.E, A, C, DESIGN, INVERSE, IDENTITY, RIDGE]),
    **linear.letters_for([VARIANCE.symbol, COVARIANCE.symbol, CORRELATION.symbol]),
    **_COMPOSED,
    **measures.LETTERS,
}


def letters_after(symbols: Mapping[str, str]) -> dict[str, str]:
    """The composed letters that change with a course's own: Σt² where x is called t."""
    own = {key: symbols[key].partition("_")[0] for key in "xyw" if key in symbols}
    table = str.maketrans(own)
    return {
        key: letter.translate(table)
        for key, letter in _COMPOSED.items()
        if not own.keys().isdisjoint(letter)
    }
