"""The keys of a least-squares fit."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from grader.engine.numbers import ZERO
from grader.errors import Message
from grader.models.fields import Exact, NonNegative, Section, Vector, intact, whole
from grader.models.least_squares import cells
from grader.models.parts.points import Points
from grader.models.parts.regression.measures import MeasureName, measure_flaws
from grader.models.parts.regression.spec import DataSpec
from grader.models.spec import Flaw

MAX_COEFFICIENTS = 5

Method = Literal["deviations", "sums", "normal_equations"]

# What each key may be where the samples themselves are not known.
_WITH_GIVEN_SUMS: Mapping[str, tuple[object, ...]] = {
    "method": (None, "sums"),
    "divisor": (None,),
    "degree": (1,),
    "intercept": (True,),
    "ridge": (0,),
    "residuals": (False,),
    "measures": ([],),
}


class GivenSums(Section):
    n: Annotated[int, whole(2, 10**6)]
    """The number of samples."""
    x: Exact
    """Σx."""
    y: Exact
    """Σy."""
    xx: Exact
    """Σx²."""
    xy: Exact
    """Σxy."""
    yy: Exact | None = None
    """Σy², which only `correlation` needs."""


class LeastSquaresSpec(DataSpec):
    usual_letters: ClassVar[Mapping[str, str]] = cells.LETTERS

    x: Points | None = None
    """The inputs. Write a number for each sample, as in `[1, 2, 4]`, or a row for each, as in
    `[[1, 0], [2, 3]]`. Leave out the column of ones."""
    y: Vector | None = None
    """The value to fit, for each sample."""
    sums: GivenSums | None = None
    """Instead of `x` and `y`, their sums, as in `{n: 5, x: 20, y: 45, xx: 100, xy: 209}`."""
    method: Method | None = None
    """How the coefficients are found. The default is `deviations` for a straight line, and
    `normal_equations` for any other fit."""
    divisor: Literal["n", "n-1"] | None = None
    """With `deviations`, it makes the slope the covariance over the variance, which are divided by
    this. By default neither is worked out."""
    correlation: bool = False
    """Whether the correlation coefficient r is asked for too. It needs `deviations` or `sums`."""
    degree: Annotated[int, whole(1, MAX_COEFFICIENTS - 1)] = 1
    """The degree of a polynomial in one input. Write 2 for a parabola."""
    intercept: bool = True
    """Whether the model has a constant term."""
    ones: Literal["first", "last"] = "first"
    """Where the column of ones stands in X, and so the intercept among the coefficients."""
    inverse: bool = True
    """Whether the determinant and the inverse of XᵀX are asked for. If not, the student may solve
    the normal equations in any way."""
    ridge: NonNegative = ZERO
    """The λ of ridge regression, which is added to the diagonal of XᵀX."""
    penalise_intercept: bool = False
    """Whether λ is added to the intercept's entry of the diagonal too."""
    residuals: bool = False
    """Whether each sample's fitted value and residual are asked for. With `measures` they always
    are."""
    measures: list[MeasureName] = Field(default_factory=list)
    """The measures of fit to work out, from `sse`, `mse`, `rmse`, `mae`, `rse`, `sst`, `ssr` and
    `r2`. Those that they rest on are asked for too."""

    @property
    def inputs(self) -> int:
        return 1 if self.sums else super().inputs

    @property
    def count(self) -> int:
        """Of the samples."""
        return self.sums.n if self.sums else len(self.x or ())

    @property
    def is_a_line(self) -> bool:
        return self.inputs == self.degree == 1 and self.intercept and not self.ridge

    @property
    def method_in_force(self) -> Method:
        usual: Method = "deviations" if self.is_a_line else "normal_equations"
        return self.method or ("sums" if self.sums else usual)

    @property
    def coefficients(self) -> int:
        return self.inputs * self.degree + self.intercept

    @property
    def has_residuals(self) -> bool:
        return self.residuals or bool(self.measures)

    @property
    def letters(self) -> Mapping[str, str]:
        return {**cells.letters_after(self.symbols), **self.symbols}

    def flaws(self) -> Iterator[Flaw]:
        if intact(self.x, self.y, self.sums) and bool(self.sums) == bool(self.x or self.y):
            yield Flaw(
                ("sums",) * bool(self.sums), Message("give either the data as x and y, or its sums")
            )
            return
        yield from super().flaws()
        if not intact(self):
            return
        if self.sums:
            yield from self._flaws_of_sums(self.sums)
            return
        yield from measure_flaws(self, self.measures, self.coefficients)
        yield from self._method_flaws()
        if self.degree > 1 and self.inputs > 1:
            yield Flaw(
                ("degree",), Message("a polynomial takes one input; give each power as a column")
            )
        elif self.coefficients > MAX_COEFFICIENTS:
            yield Flaw(
                ("x",),
                Message(
                    "the limit is {most} coefficients; use fewer inputs", most=MAX_COEFFICIENTS
                ),
            )
        if self.correlation and len(set(self.targets)) == 1:
            yield Flaw(("correlation",), Message("all y are equal, so r divides by 0; change y"))

    def _flaws_of_sums(self, sums: GivenSums) -> Iterator[Flaw]:
        for key, usual in _WITH_GIVEN_SUMS.items():
            if getattr(self, key) not in usual:
                yield Flaw(
                    (key,),
                    Message("it needs the data; leave it out, or give x and y instead of sums"),
                )
        x_spread = sums.n * sums.xx - sums.x**2
        if x_spread <= 0:
            yield Flaw(
                ("sums", "xx"), Message("n·Σx² must be greater than (Σx)²; check n, x and xx")
            )
        elif sums.yy is not None:
            y_spread = sums.n * sums.yy - sums.y**2
            if y_spread <= 0 or (sums.n * sums.xy - sums.x * sums.y) ** 2 > x_spread * y_spread:
                yield Flaw(("sums",), Message("they give no correlation from −1 to 1; check them"))
        elif self.correlation:
            yield Flaw(("sums",), Message("the correlation needs Σy²; add yy"))

    def _method_flaws(self) -> Iterator[Flaw]:
        method = self.method_in_force
        if method != "normal_equations" and not self.is_a_line:
            yield Flaw(
                ("method",),
                Message(
                    "it fits only a straight line on one input, with an intercept and no ridge; "
                    "write normal_equations"
                ),
            )
        if self.divisor and method != "deviations":
            yield Flaw(("divisor",), Message("it needs method: deviations; leave it out"))
        if self.correlation and method == "normal_equations":
            yield Flaw(
                ("correlation",), Message("it needs method: deviations or sums; leave it out")
            )
