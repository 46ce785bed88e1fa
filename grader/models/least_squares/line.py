"""The straight line, from a table of deviations from the means or from a table of raw sums."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.engine.events import Cell
from grader.engine.expressions import SQRT, Call, Expr, Given, Sum, letter, total
from grader.engine.forms import Block
from grader.engine.freedom import OneOf
from grader.engine.prose import Formula, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.least_squares import cells
from grader.models.least_squares.fitting import LeastSquares
from grader.models.model import WrongRule
from grader.models.parts import points, usual_names
from grader.models.parts.arrays import Quantities, mean_of, scatter_by_squares
from grader.models.parts.regression.linear import Coefficients, LinearModel
from grader.models.parts.regression.measures import Known, defined, summed_letters
from grader.models.parts.regression.spec import Y

_NO_SPREAD = Message("all x are equal, so no line fits best; give at least two different ones")


def _letter(cell: Cell) -> Expr:
    return letter(cell.symbol)


def _equation(cell: Cell, formula: Expr) -> Formula:
    return Formula(_letter(cell), "=", formula)


class Line(LeastSquares):
    @property
    def xs(self) -> Quantities:
        return [x for (x,) in self.x]

    def require_spread(self, tape: Tape) -> None:
        first, *others = self.xs
        tape.require_positive(total(abs(x - first) for x in others), ("x",), _NO_SPREAD)

    def square(self, value: Expr) -> Expr:
        return value**2

    def identities(self, name: str, known: Known) -> Iterator[Expr]:
        """`known` has the sums about the means. Some are formulas, and were not written down."""
        yield from super().identities(name, known)
        sxx, syy, sxy, slope = (known[each] for each in ("Sxx", "Syy", "Sxy", "slope"))
        if name == "sse":
            yield from (syy - slope * sxy, syy - sxy**2 / sxx)
        elif name == "sst":
            yield syy
        elif name == "ssr":
            yield from (slope * sxy, slope**2 * sxx)
        elif name == "r2":
            yield from [known["r"] ** 2] if "r" in known else ()
            yield from (sxy**2 / (sxx * syy), slope * sxy / known["sst"])

    def coefficient_letters(self) -> Coefficients:
        return Coefficients([_letter(cells.SLOPE)], _letter(cells.INTERCEPT))

    def blocks(self) -> list[Block]:
        place = "table", points.counter(self.spec, self.spec.count)
        table = Block(place, title=Text("Table of terms"), givens=self.givens_in_rows)
        return [table, Block(("line",), title=Text("The line"))]

    def wrong_rules(self) -> Iterator[WrongRule]:
        if self.x:
            signed = Text("the square of a negative number was taken as negative")
            changes = {"square": lambda _, x: x * abs(x)}
            yield WrongRule("square_negative", "square", signed, changes)
        if self.spec.has_residuals or self.queries:
            exchanged = Text("the slope and the intercept were exchanged in the line")
            yield WrongRule(
                "coefficients_exchanged", "sum", exchanged, {"weighted_sum": _exchanged}
            )


def _exchanged(line: Line, x: Quantities, w: Coefficients) -> Expr:
    slope, intercept = w.all
    return LinearModel.weighted_sum(line, x, Coefficients([intercept], slope))


class ByDeviations(Line):
    known_names = (cells.Y_MEAN.name,)

    def fit(self, tape: Tape) -> tuple[Coefficients, Known]:
        self.require_spread(tape)
        xs, ys, has_r = self.xs, self.y, self.spec.correlation
        tape.at("means")
        x_mean = tape.record(cells.X_MEAN, mean_of(xs))
        y_mean = tape.record(cells.Y_MEAN, mean_of(ys))
        dxx, dyy, dxy = [], [], []
        for (x,), y in tape.rows(self.samples, "table"):
            dx = tape.record(cells.DX, self.deviation(x, x_mean))
            dy = tape.record(cells.DY, self.deviation(y, y_mean))
            dxx.append(tape.record(cells.DXX, self.square(dx)))
            dyy.append(tape.record(cells.DYY, self.square(dy)) if has_r else dy**2)
            dxy.append(tape.record(cells.DXY, dx * dy))
        tape.at("line")
        sxx = tape.record(cells.SXX, total(dxx), also=scatter_by_squares(xs, xs, x_mean, x_mean))
        syy = total(dyy)
        if has_r:
            syy = tape.record(cells.SYY, syy, also=scatter_by_squares(ys, ys, y_mean, y_mean))
        sxy = tape.record(cells.SXY, total(dxy), also=scatter_by_squares(xs, ys, x_mean, y_mean))
        slope = self.record_slope(tape, sxx, sxy)
        intercept = tape.record(cells.INTERCEPT, self.intercept(x_mean, y_mean, slope))
        known = {"x_mean": x_mean, "y_mean": y_mean, "slope": slope}
        known |= {"Sxx": sxx, "Syy": syy, "Sxy": sxy}
        if has_r:
            by_slope = slope * Call(SQRT, sxx / syy)
            known["r"] = tape.record(
                cells.CORRELATION, self.correlation(sxx, syy, sxy), also=by_slope
            )
        return Coefficients([slope], intercept), known

    def output_from_means(self, x: Quantities, w: Coefficients, known: Known) -> Expr:
        return known["y_mean"] + known["slope"] * (x[0] - known["x_mean"])

    def deviation(self, value: Expr, mean: Expr) -> Expr:
        return value - mean

    def record_slope(self, tape: Tape, sxx: Expr, sxy: Expr) -> Expr:
        if self.spec.divisor is None:
            return tape.record(cells.SLOPE, sxy / sxx)
        variance = tape.record(cells.VARIANCE, self.averaged(sxx))
        covariance = tape.record(cells.COVARIANCE, self.averaged(sxy))
        return tape.record(cells.SLOPE, covariance / variance, also=sxy / sxx)

    def averaged(self, scatter: Expr) -> Expr:
        return scatter / (self.n if self.spec.divisor == "n" else self.n - 1)

    def intercept(self, x_mean: Expr, y_mean: Expr, slope: Expr) -> Expr:
        return y_mean - slope * x_mean

    def correlation(self, sxx: Expr, syy: Expr, sxy: Expr) -> Expr:
        return sxy / Call(SQRT, sxx * syy)

    def blocks(self) -> list[Block]:
        return [Block(("means",), title=Text("Means")), *super().blocks()]

    def conventions(self) -> Iterator[Text]:
        x_mean, y_mean, dx, dy = map(_letter, (cells.X_MEAN, cells.Y_MEAN, cells.DX, cells.DY))
        sxx, syy, sxy = map(_letter, (cells.SXX, cells.SYY, cells.SXY))
        deviations = [
            _equation(cells.DX, self.deviation(letter(points.X), x_mean)),
            _equation(cells.DY, self.deviation(letter(Y), y_mean)),
        ]
        yield Text("Deviations from the means: {formulas}.", formulas=deviations)
        terms = {cells.SXX: dx**2, cells.SYY: dy**2, cells.SXY: dx * dy}
        sums = [
            _equation(cell, summed_letters(term))
            for cell, term in terms.items()
            if cell is not cells.SYY or self.spec.correlation
        ]
        yield Text("Sums over the samples: {formulas}.", formulas=sums)
        slope = sxy / sxx
        if self.spec.divisor:
            yield defined(cells.VARIANCE, self.averaged(sxx)).examined(
                usual_names.divisor(self.spec.divisor == "n-1")
            )
            yield defined(cells.COVARIANCE, self.averaged(sxy))
            slope = _letter(cells.COVARIANCE) / _letter(cells.VARIANCE)
        yield defined(cells.SLOPE, slope)
        yield defined(cells.INTERCEPT, self.intercept(x_mean, y_mean, _letter(cells.SLOPE)))
        if self.spec.correlation:
            yield defined(cells.CORRELATION, self.correlation(sxx, syy, sxy))

    def wrong_rules(self) -> Iterator[WrongRule]:
        yield from super().wrong_rules()
        unsigned = Text("the deviations from the means were taken without their signs")
        changes = {"deviation": lambda self, value, mean: abs(value - mean)}
        yield WrongRule("deviation_unsigned", "deviation", unsigned, changes)


class Sums(NamedTuple):
    """Of x, y, x², y² and xy. Σy² is there only if the exercise needs it."""

    x: Expr
    y: Expr
    xx: Expr
    yy: Expr | None
    xy: Expr


class BySums(Line):
    def fit(self, tape: Tape) -> tuple[Coefficients, Known]:
        sx, sy, sxx, syy, sxy = self.sums(tape)
        n, x_mean, y_mean = self.n, sx / self.n, sy / self.n
        known = {"Sxx": sxx - sx**2 / n, "Sxy": sxy - sx * sy / n}
        by_means = (sxy - n * x_mean * y_mean) / (sxx - n * x_mean**2)
        also = OneOf((known["Sxy"] / known["Sxx"], by_means))
        slope = known["slope"] = tape.record(cells.SLOPE, self.slope(sx, sy, sxx, sxy), also=also)
        also = OneOf(((sy * sxx - sx * sxy) / self.spread(sx, sxx), y_mean - slope * x_mean))
        intercept = tape.record(cells.INTERCEPT, self.intercept(sx, sy, slope), also=also)
        known["Syy"] = (total(y**2 for y in self.y) if syy is None else syy) - sy**2 / n
        known["sum_y"] = sy
        if syy is not None:
            by_slope = slope * Call(SQRT, known["Sxx"] / known["Syy"])
            r = self.correlation(sx, sy, sxx, syy, sxy)
            known["r"] = tape.record(cells.CORRELATION, r, also=by_slope)
        return Coefficients([slope], intercept), known

    def sums(self, tape: Tape) -> Sums:
        self.require_spread(tape)
        has_r = self.spec.correlation
        xx, yy, xy = [], [], []
        for (x,), y in tape.rows(self.samples, "table"):
            xx.append(tape.record(cells.XX, self.square(x)))
            if has_r:
                yy.append(tape.record(cells.YY, self.square(y)))
            xy.append(tape.record(cells.XY, x * y))
        tape.at("line")
        return Sums(
            tape.record(cells.SUM_X, total(self.xs)),
            tape.record(cells.SUM_Y, total(self.y)),
            tape.record(cells.SUM_XX, total(xx)),
            tape.record(cells.SUM_YY, total(yy)) if has_r else None,
            tape.record(cells.SUM_XY, total(xy)),
        )

    def identities(self, name: str, known: Known) -> Iterator[Expr]:
        yield from super().identities(name, known)
        if name == "y_mean":
            yield known["sum_y"] / self.n

    def spread(self, values: Expr, squares: Expr) -> Expr:
        """n·Σx² − (Σx)². The inner sum of one term keeps Σx in brackets."""
        return self.n * squares - Sum((values,)) ** 2

    def slope(self, sx: Expr, sy: Expr, sxx: Expr, sxy: Expr) -> Expr:
        return (self.n * sxy - sx * sy) / self.spread(sx, sxx)

    def intercept(self, sx: Expr, sy: Expr, slope: Expr) -> Expr:
        return (sy - slope * sx) / self.n

    def correlation(self, sx: Expr, sy: Expr, sxx: Expr, syy: Expr, sxy: Expr) -> Expr:
        return (self.n * sxy - sx * sy) / Call(SQRT, self.spread(sx, sxx) * self.spread(sy, syy))

    def conventions(self) -> Iterator[Text]:
        sums = cells.SUM_X, cells.SUM_Y, cells.SUM_XX, cells.SUM_YY, cells.SUM_XY
        sx, sy, sxx, syy, sxy = map(_letter, sums)
        yield defined(cells.SLOPE, self.slope(sx, sy, sxx, sxy))
        yield defined(cells.INTERCEPT, self.intercept(sx, sy, _letter(cells.SLOPE)))
        if self.spec.correlation:
            yield defined(cells.CORRELATION, self.correlation(sx, sy, sxx, syy, sxy))


class ByGivenSums(BySums):
    def givens(self) -> dict[str, Given]:
        """By their keys under `sums`."""
        assert self.spec.sums is not None
        return {
            key: Given(value, cell.symbol)
            for key, cell in cells.SUMS.items()
            if (value := getattr(self.spec.sums, key)) is not None
        }

    def sums(self, tape: Tape) -> Sums:
        tape.at("line")
        given = self.givens()
        squares = given["yy"] if self.spec.correlation else None
        return Sums(given["x"], given["y"], given["xx"], squares, given["xy"])

    def blocks(self) -> list[Block]:
        return [Block(("line",), title=Text("The line"))]
