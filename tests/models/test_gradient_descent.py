"""The optimisers, against numpy with numerical gradients, and on published examples."""

import numpy as np
import pytest
from scipy.optimize import rosen_der

import grader
from grader.engine.numbers import Number
from grader.models.parts.contours import contours
from tests.models.checks import Solved, number
from tests.published.printed import differences, entries
from tests.sheets import exercise, values

STEP = {"model": "gradient_descent", "learning_rate": 0.1}
FURTHER_SPECS = [
    STEP | {"function": "x^2", "start": 3, "method": "rmsprop", "steps": 2},
    STEP | {"gradients": [[1, 2], [3, -1]], "start": [1, 1], "method": "momentum"},
]
# Each function as an author writes it, and for numpy.
FUNCTIONS = {
    "x1^2 + x1 x2 + 2x2^2 - 4x1": lambda x, y: x**2 + x * y + 2 * y**2 - 4 * x,
    "(x1 - 2)^2 + (x1 + 2x2 - 1)^2/4": lambda x, y: (x - 2) ** 2 + (x + 2 * y - 1) ** 2 / 4,
    "ln(1 + e^(x1 - x2)) + sin(x1)cos(x2)": lambda x, y: (
        np.log(1 + np.exp(x - y)) + np.sin(x) * np.cos(y)
    ),
    "sqrt(1 + x1^2) - tanh(x2)/(2 + x1^2)": lambda x, y: (
        np.sqrt(1 + x**2) - np.tanh(y) / (2 + x**2)
    ),
}


def random_spec(draw, scale):
    method = draw.of("plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam")
    steps, has_velocity = 3 * scale, method in ("momentum", "nesterov")
    source = {"function": draw.of(*FUNCTIONS), "function_values": draw.of(True, False)}
    if method != "nesterov":
        source = draw.of(source, source, {"gradients": draw.points(steps, 2)})
    return source | {
        "method": method,
        "steps": steps,
        "start": draw.point(2),
        "learning_rate": draw.of(0.1, 0.2, [draw.of(0.1, 0.05) for _ in range(steps)]),
        "beta": draw.of(0.9, 0.5),
        "beta2": draw.of(0.999, 0.9),
        "velocity": draw.of("step", "opposite_step", "sum", "average"),
        "start_velocity": draw.of(None, draw.tenths(2)) if has_velocity else None,
        "epsilon": draw.of(0, "1e-8", 0.01),
        "epsilon_in_root": draw.of(True, False),
        "bias_correction": draw.of(True, True, False),
        "maximise": draw.of(False, False, scale == 1),
    }


def gradient(function, x):
    return np.array([function(*(x + step)).imag for step in 1e-30j * np.eye(len(x))]) * 1e30


@pytest.mark.parametrize("seed", range(60))
def test_optimisers(seed):
    key = Solved("gradient_descent", seed)
    spec, function = key.spec, FUNCTIONS.get(key.spec.get("function"))
    method, beta, epsilon = spec["method"], spec["beta"], float(spec["epsilon"])
    x, v = np.array(spec["start"], float), np.array(spec.get("start_velocity", [0, 0]), float)
    s = np.zeros(2)
    for t, rate in enumerate(np.broadcast_to(spec["learning_rate"], spec["steps"]), 1):
        eta = rate if spec["maximise"] else -rate
        # What multiplies the gradient in the velocity, and the velocity in the step.
        push, carry = {
            "step": (eta, 1),
            "opposite_step": (rate, np.sign(eta)),
            "sum": (1, eta),
            "average": (1 - beta, eta),
        }[spec["velocity"]]
        at = x + carry * beta * v if method == "nesterov" else x
        g = gradient(function, at) if function else np.array(spec["gradients"][t - 1])
        if method == "plain":
            x = x + eta * g
        elif method in ("momentum", "nesterov"):
            key.expect(f"step.{t}.v{{}}", v := beta * v + push * g)
            x = x + carry * v
        else:
            decay = spec["beta2"] if method == "adam" else beta
            squares = s = s + g**2 if method == "adagrad" else decay * s + (1 - decay) * g**2
            if method == "adam":
                g = v = beta * v + (1 - beta) * g
            if method == "adam" and spec["bias_correction"]:
                g, squares = v / (1 - beta**t), s / (1 - decay**t)
            inside = spec["epsilon_in_root"]
            x = x + eta * g / (np.sqrt(squares + epsilon * inside) + epsilon * (not inside))
        key.expect(f"step.{t}.x{{}}", x)
        if spec.get("function_values"):
            key.expect(f"step.{t}.f", function(*x))


def test_the_gradient_of_rosenbrock_s_function_is_that_of_scipy():
    key = values(exercise(STEP | {"function": "100(y − x²)² + (1 − x)²", "start": [-1.2, 1]}))
    found = [number(key["step.1.g_x"]), number(key["step.1.g_y"])]
    assert found == pytest.approx(rosen_der(np.array([-1.2, 1])))


@pytest.mark.parametrize(
    ("function", "start", "slopes"),
    [
        ("y = -x^2 + 1/2x", 3, {"g": "-5.5"}),
        ("½θ₀² + 3 theta_1**2", [2, 1], {"g0": "2", "g1": "6"}),
        ("J(w, b) = (2w + b - 5)^2", [1, 0], {"g_w": "-12", "g_b": "-6"}),
        ("3xy", [2, 5], {"g_x": "15", "g_y": "6"}),
        ("sqrt(x^2) + 2abs(x)", -4, {"g": "-3"}),
        ("x^-1 + x^1.5", 4, {"g": "2.9375"}),
        ("x10 + 2x2", [1, 1], {"g2": "2", "g10": "1"}),
    ],
)
def test_a_function_is_read_as_papers_print_it(function, start, slopes):
    key = values(exercise(STEP | {"function": function, "start": start}))
    found = {name: number(key[f"step.1.{name}"]) for name in slopes}
    assert found == pytest.approx({name: float(slope) for name, slope in slopes.items()})


def test_a_solution_in_the_author_s_variables_reads_back(tmp_path):
    spec = {"function": "L(w, b) = (2w + b - 5)^2", "start": [1, 0], "steps": 2, "method": "adam"}
    own = exercise(STEP | spec)
    (path := tmp_path / "a.txt").write_text(grader.render(grader.solve(own), "text"), "utf-8")
    result = grader.grade(own, path)
    assert (result.score, result.status) == (1, "graded")


def test_the_sheet_does_not_give_the_derivative_away():
    sheet = grader.sheet(exercise(STEP | {"function": "7x^3", "start": 1}), "html")
    assert ">21<" not in sheet
    assert ">7<" in sheet


def test_four_steps_with_momentum_from_a_course_solution():
    spec = {"function": "(x - 4)^2", "start": 10, "method": "momentum", "steps": 4}
    printed = {
        **entries("step.{}.g", ["12", "7.2", "0", "-6.48"]),
        **entries("step.{}.v", ["-2.4", "-3.6", "-3.24", "-1.62"]),
        **entries("step.{}.x", ["7.6", "4.0", "0.76", "-0.86"]),
    }
    assert differences(exercise(STEP | spec | {"learning_rate": 0.2}), printed) == []


def test_one_step_of_adam_from_an_exercise_site():
    spec = {"gradients": [4], "start": 0, "method": "adam", "epsilon": 0}
    printed = {"m": "0.4", "v": "0.016", "m_hat": "4", "v_hat": "16", "x": "-0.1"}
    assert differences(exercise(STEP | spec), {f"step.1.{k}": v for k, v in printed.items()}) == []


def test_a_circle_is_one_closed_contour():
    grid = [Number(step, 4) for step in range(-12, 13)]
    heights = [[x * x + y * y for y in grid] for x in grid]
    (line,) = contours(grid, grid, heights, Number(5))
    assert line[0] == line[-1]
    assert np.hypot(*np.transpose(line)) == pytest.approx(np.sqrt(5), abs=0.01)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"function": "(x + 1"}, "it ends too early"),
        ({"function": "x + * 2"}, r"'\*' cannot stand there"),
        ({"function": "2^x"}, "an exponent must be a number"),
        ({"function": "1e-3 x"}, "with all its digits"),
        ({"function": "ln x"}, "ln needs brackets"),
        ({"function": "x/0"}, "divides by zero"),
        ({"function": "x + ((9^20)^20)^20"}, "a number in it cannot be worked out"),
        ({"function": "ln(x)", "start": -1}, "start: at this point the function takes the log"),
        ({"function": "ln(1/x)", "start": 0}, "start: at this point"),
        ({"function": "(1 + ln(x))^2", "learning_rate": 1}, "learning_rate: a step leads to"),
        ({"function": "5"}, "it has no variable"),
        ({"function": "a x^2"}, "give 2, one for each variable: a, x"),
        ({"function": "f(x, y) = x + z"}, "x, y on the left, but x, z on the right"),
        ({"function": "v^2", "method": "momentum"}, "a value of its own called v"),
        ({"function": "x" + "+x" * 100}, "the limit is 200 characters"),
        ({"gradients": [1], "method": "nesterov"}, "give a function, or write momentum"),
        ({"gradients": [1, 2], "steps": 3}, "give 3, one for each step"),
        ({}, "give a function"),
    ],
)
def test_a_bad_spec_is_refused_with_its_remedy(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(STEP | {"start": 1} | keys)
