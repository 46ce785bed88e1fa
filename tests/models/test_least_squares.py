"""Least squares, against numpy, SciPy and scikit-learn, and on published examples."""

import numpy as np
import pytest
from scipy.stats import linregress
from sklearn import metrics
from sklearn.linear_model import Ridge

import grader
from grader.engine.numbers import as_number
from tests.contract.student import Habit, Student
from tests.models.checks import Solved, number
from tests.published.printed import differences, entries, faults
from tests.sheets import exercise, key as answers, marked

MEASURES = ["sse", "mse", "rmse", "mae", "rse", "sst", "ssr", "r2"]
LINE = {"model": "least_squares", "x": [1, 2, 4, 5], "y": [2, 3, 7, 7]}
SUMS = {"n": 4, "x": 12, "y": 19, "xx": 46, "xy": 71, "yy": 111}
FURTHER_SPECS = [
    {"model": "least_squares", "sums": SUMS, "correlation": True},
    LINE | {"correlation": True, "divisor": "n-1", "measures": MEASURES},
    LINE | {"degree": 2, "inverse": False},
]


def random_spec(draw, scale):
    method, count = draw.of("deviations", "sums", "normal_equations"), 5 * scale
    inputs = draw.whole(1, 2) if method == "normal_equations" else 1
    spec = {
        "method": method,
        "x": draw.points(count, inputs),
        "y": draw.point(count, 9),
        "predict": draw.of(None, draw.points(2, inputs)),
        "residuals": draw.of(True, False),
        "measures": draw.of(None, MEASURES, [draw.of(*MEASURES)]),
    }
    if method != "normal_equations":
        divisor = draw.of(None, "n", "n-1") if method == "deviations" else None
        return spec | {"correlation": draw.of(True, False), "divisor": divisor}
    return spec | {
        "degree": draw.whole(1, 2) if inputs == 1 else 1,
        "intercept": draw.of(True, True, False),
        "ones": draw.of("first", "last"),
        "inverse": draw.of(True, False),
        "ridge": draw.of(0, 0, 0.5, 2),
        "penalise_intercept": draw.of(True, False),
    }


def features(spec, x):
    x = np.array(x, float)
    return np.hstack([x**power for power in range(1, spec.get("degree", 1) + 1)])


def reference(spec):
    """The weights and the intercept."""
    x, has_intercept = features(spec, spec["x"]), spec.get("intercept", True)
    as_column = has_intercept and spec.get("penalise_intercept", False)
    fit = Ridge(spec.get("ridge", 0), fit_intercept=has_intercept and not as_column)
    fit.fit(np.c_[x, np.ones(len(x))] if as_column else x, spec["y"])
    return (fit.coef_[:-1], fit.coef_[-1]) if as_column else (fit.coef_, fit.intercept_)


@pytest.mark.parametrize("seed", range(40))
def test_least_squares(seed):
    key = Solved("least_squares", seed)
    spec, (w, b) = key.spec, reference(key.spec)
    if spec["method"] == "normal_equations":
        key.expect("solution.w{}", w)
        if spec["intercept"]:
            key.expect("solution.w0", b)
    else:
        expect_line(key)
    if "predict" in spec:
        key.expect("predict.{}.prediction", features(spec, spec["predict"]) @ w + b)
    y, fitted = np.array(spec["y"]), features(spec, spec["x"]) @ w + b
    if spec["residuals"]:
        key.expect("fit.{}.e", y - fitted)
    sse = np.sum((y - fitted) ** 2)
    measured = {
        "sse": sse,
        "mse": metrics.mean_squared_error(y, fitted),
        "rmse": metrics.root_mean_squared_error(y, fitted),
        "mae": metrics.mean_absolute_error(y, fitted),
        "rse": np.sqrt(sse / (len(y) - len(w) - spec.get("intercept", True))),
        "sst": len(y) * y.var(),
        "ssr": np.sum((fitted - y.mean()) ** 2),
        "r2": metrics.r2_score(y, fitted),
    }
    for name in spec.get("measures", ()):
        key.expect(f"fit.{name}", measured[name])


def expect_line(key):
    x, y = np.ravel(key.spec["x"]), key.spec["y"]
    line = linregress(x, y)
    key.expect("line.slope", line.slope)
    key.expect("line.intercept", line.intercept)
    if key.spec["correlation"]:
        key.expect("line.r", line.rvalue)
    if "divisor" in key.spec:
        (variance, covariance), _ = np.cov(x, y, ddof=int(key.spec["divisor"] == "n-1"))
        key.expect("line.var", variance)
        key.expect("line.cov", covariance)


def test_the_normal_equations_after_margalit_and_rabinoff():
    spec = {"x": [0, 1, 2], "y": [6, 0, 0], "method": "normal_equations", "ones": "last"}
    printed = {
        **entries("equations.A{}_{}", [["5", "3"], ["3", "3"]]),
        **entries("equations.c{}", ["0", "6"]),
        **{"solution.w1": "-3", "solution.w0": "5", "fit.sse": "6"},
        **entries("fit.{}.y_hat", ["5", "2", "-1"]),
        **entries("fit.{}.e", ["1", "-2", "1"]),
    }
    own = exercise(LINE | spec | {"inverse": False, "measures": ["sse"]})
    assert differences(own, printed) == []
    assert grader.grade(own, printed).score == 1


def test_a_homework_answer_has_a_wrong_slope_and_a_wrong_intercept():
    spec = {"x": [0, -2, 1, 1, 2], "y": [2, -2, 5, 4, 8], "method": "sums", "correlation": True}
    names = "sum_x", "sum_y", "sum_xx", "sum_yy", "sum_xy", "slope", "intercept"
    values = "2", "17", "10", "113", "29", "0.128", "0.896"
    printed = {f"line.{name}": value for name, value in zip(names, values, strict=True)}
    assert faults(exercise(LINE | spec), printed) == ["line.slope", "line.intercept"]


def test_elimination_is_followed_after_a_slip_in_the_equations():
    own = exercise(LINE | {"method": "normal_equations", "inverse": False})
    matrix, right = [[4, 12], [12, 47]], [19, 71]  # 47 should be 46
    w0, w1 = np.linalg.solve(matrix, right)
    work = entries("equations.A{}_{}", matrix) | entries("equations.c{}", right)
    work |= {"solution.w0": f"{w0:.3f}", "solution.w1": f"{w1:.3f}"}
    assert faults(own, work) == ["equations.A2_2"]


def test_a_course_s_letter_for_x_reaches_the_sums():
    own = exercise(LINE | {"method": "sums", "symbols": {"x": "h", "w": "β"}})
    assert "β₁ = (n·Σhy − Σh·Σy)" in grader.render(grader.solve(own), "text", "en")


def test_variants_keep_a_trend_and_the_span_of_the_data():
    years = {"x": [2016, 2017, 2018, 2019, 2020], "y": [12, 19, 29, 37, 45]}
    example = exercise(LINE | years, variants={"seed": "trend"})
    for student in "abcdef":
        spec = grader.variant(example, student).spec
        x, y = np.array(spec.x, float).ravel(), np.array(spec.y, float)
        assert abs(linregress(x, y).rvalue) > 0.7
        assert 2014 <= x.min() < x.max() <= 2022
        assert y.min() > 0


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"y": [1, 2]}, "y: give 4 values"),
        ({"x": [2, 2, 2, 2]}, "x: all x are equal"),
        ({"x": [[1, 1], [1, 2], [1, 3], [1, 5]]}, "column of ones is added for you"),
        ({"x": [[1, 1], [2, 2], [1, 3], [1, 5]], "predict": [1, 2]}, r"as in \[\[0, 0\]\]"),
        ({"degree": 2, "method": "sums"}, "write normal_equations"),
        ({"y": [3, 3, 3, 3], "measures": ["r2"]}, "all y are equal"),
        ({"degree": 3, "measures": ["rse"]}, "more samples than coefficients"),
        ({"columns": ["hours"]}, "give 2 names"),
    ],
)
def test_bad_data_is_refused_with_its_remedy(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(LINE | keys)


# For LINE: Sxx = 10, Sxy = 14, Syy = 20.75, and the residuals are 0.05, −0.35, 0.85 and −0.55.
@pytest.mark.parametrize(
    ("keys", "slip", "id", "value"),
    [
        ({"correlation": True}, ("line.Syy", 21.75), "fit.sst", 21.75),
        ({"correlation": True}, ("line.r", 0.9), "fit.r2", 0.81),
        ({"correlation": True}, ("line.Syy", 21.75), "fit.sse", 21.75 - 1.4 * 14),
        ({}, ("table.1.dy", -1.75), "fit.sst", 20.75 - 2.75**2 + 1.75**2),
        ({"method": "sums"}, ("line.sum_y", 20), "fit.y_mean", 5),
        ({"method": "sums", "correlation": True}, ("line.sum_yy", 112), "fit.sst", 21.75),
        ({"measures": ["ssr", "r2"]}, ("fit.sse", 2.15), "fit.ssr", 18.6),
        ({"measures": ["ssr", "r2"]}, ("fit.ssr", 16.6), "fit.r2", 0.8),
    ],
)
def test_a_slip_is_followed_through_an_identity(keys, slip, id, value):
    own = exercise(LINE | {"measures": ["r2"]} | keys)
    slips = {at: lambda *_, v=v: as_number(v) for at, v in (slip, (id, round(value, 3)))}
    result = grader.grade(own, Student(own, Habit(), slips).work().answers)
    assert marked(result, "wrong") == [slip[0]]


def test_the_sums_of_squares_do_not_add_up_under_ridge():
    own = exercise(LINE, ridge=5, measures=["ssr", "r2"])
    right = answers(own)
    rest = f"{number(right['fit.sst']) - number(right['fit.sse']):.3f}"
    assert marked(grader.grade(own, right | {"fit.ssr": rest}), "wrong") == ["fit.ssr"]


def test_given_sums_give_the_line_of_their_data():
    own = exercise({"model": "least_squares", "sums": SUMS}, correlation=True, predict=[10])
    fit = linregress(LINE["x"], LINE["y"])
    expected = [fit.slope, fit.intercept, fit.rvalue, fit.intercept + 10 * fit.slope]
    assert list(map(number, answers(own).values())) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "give either the data"),
        (LINE | {"sums": SUMS}, "give either the data"),
        ({"sums": SUMS | {"xx": 36}}, "must be greater"),
        ({"sums": SUMS | {"yy": 95}}, "no correlation from"),
        ({"sums": SUMS, "measures": ["r2"]}, "measures: it needs the data"),
        ({"sums": {k: v for k, v in SUMS.items() if k != "yy"}, "correlation": True}, "add yy"),
    ],
)
def test_bad_sums_are_refused_with_their_remedy(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise({"model": "least_squares"} | keys)
