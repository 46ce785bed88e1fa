"""The functions that an algorithm may call, with their parameters."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.errors import Message


class Signature(NamedTuple):
    """The first `required` parameters must be given. One that `repeats` takes any number."""

    parameters: tuple[str, ...]
    required: int = 1
    repeats: bool = False


ENTRYWISE = (
    *("abs", "sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tanh"),
    *("sign", "floor", "ceil", "sigmoid", "relu"),
)
REDUCTIONS = (
    *("sum", "prod", "mean", "median", "var", "std"),
    *("min", "max", "argmin", "argmax", "norm"),
)

SIGNATURES: Mapping[str, Signature] = {
    **dict.fromkeys((*ENTRYWISE, "len", "array", "det", "inv", "sort"), Signature(("x",))),
    **dict.fromkeys((*REDUCTIONS, "softmax"), Signature(("x", "axis"))),
    **dict.fromkeys(("var", "std"), Signature(("x", "axis", "ddof"))),
    **dict.fromkeys(("maximum", "minimum", "dot", "outer"), Signature(("a", "b"), 2)),
    **dict.fromkeys(("zeros", "ones"), Signature(("shape",))),
    "eye": Signature(("n",)),
    "norm": Signature(("x", "ord", "axis")),
    "where": Signature(("condition", "a", "b"), 3),
    "range": Signature(("start", "stop", "step")),
    "enumerate": Signature(("x", "start")),
    "zip": Signature(("x",), repeats=True),
}

# What to write in place of a function that people know from Python or numpy.
INSTEAD: Mapping[str, str] = {
    "ln": "log(x)",
    "pow": "a ** b",
    "power": "a ** b",
    "square": "x ** 2",
    "matmul": "a @ b",
    "transpose": "x.T",
    "average": "mean(x)",
    "arange": "array(range(n))",
    "identity": "eye(n)",
    "zeros_like": "0 * x",
    "clip": "minimum(maximum(x, low), high)",
    "round": Message("floor(x + 0.5), or set decimals"),
    "int": "floor(x)",
    "float": Message("just the number, or 1e9 for infinity"),
    "list": "x",
    "copy": Message("x, since an assignment always copies"),
    "any": "sum(x) > 0",
    "all": "sum(x) == len(x)",
    "count_nonzero": "sum(x != 0)",
    "array_equal": "sum(a != b) == 0",
    "allclose": "max(abs(a - b)) < 0.001",
    "solve": "inv(a) @ b",
    "trace": "sum(a[i, i] for i in range(len(a)))",
    "tan": "sin(x) / cos(x)",
    "reversed": "x[::-1]",
    "append": Message("x = zeros(n) before the loop, and x[i] = … in it"),
    "sorted": "sort(x)",
    "argsort": Message("a loop that finds each next position with argmin"),
    "factorial": "prod(range(1, n + 1))",
    "comb": "prod((n - i) / (i + 1) for i in range(k))",
    "linspace": "a + (b - a) * array(range(n)) / (n - 1)",
    "cov": Message("D.T @ D / (len(X) - 1), after D = X - mean(X, axis=0)"),
    "cross": Message("its three entries out, as a list"),
    **dict.fromkeys(
        ("arccos", "arcsin", "arctan"), Message("a formula for the cosine or the slope")
    ),
    "erf": Message("the table's value under given"),
    "cumsum": "[sum(x[: i + 1]) for i in range(len(x))]",
    "diff": "x[1:] - x[:-1]",
    "diag": Message("x * eye(len(x)), or sum(A * eye(len(A)), axis=0) for the diagonal of A"),
    "concatenate": "[u for u in a] + [u for u in b]",
    "stack": "array([a, b])",
    "vstack": "array([a, b])",
    "reshape": Message("x[:, None] for a column, or a comprehension"),
    "flatten": "[u for row in A for u in row]",
    "full": "value * ones(n)",
    "ones_like": "0 * x + 1",
    "sgn": "sign(x)",
    "step": "1 if x > 0 else 0",
    "random": Message("the numbers under given, and let variants change them"),
    "print": Message("an assignment, since every assigned value is shown"),
}
INSTEAD_OF_NAMES: Mapping[str, str] = {
    "e": Message("exp(x) for a power of e"),
    "inf": Message("a large number, such as 1e9"),
    "newaxis": Message("None, as in x[:, None]"),
    "true": "True",
    "false": "False",
    "π": "pi",
}
# How to call a function, where the names of its parameters do not show it.
USAGES: Mapping[str, str] = {
    "array": "array([1, 2])",
    "zeros": Message("zeros(3), or zeros((2, 3)) for a matrix"),
    "ones": Message("ones(3), or ones((2, 3)) for a matrix"),
    "log": Message("log(x), or log(x) / log(base) for another base"),
    "range": Message("range(n), or range(start, stop, step)"),
    "zip": "zip(a, b)",
}


def write(instead: str) -> Message:
    """The remedy for a formula that the language has in another form."""
    return Message("write {instead}", instead=instead)
