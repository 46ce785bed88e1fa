"""The measures of impurity, each with its name, its letter and the conventions usual for it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from grader.engine.prose import Text

CriterionName: TypeAlias = Literal[
    "gini",
    "entropy",
    "gain_ratio",
    "misclassification",
    "squared_error",
    "variance",
    "standard_deviation",
]


class Criterion(NamedTuple):
    letter: str
    caption: Text
    compare: str = "impurity"
    splits: str = "binary"
    is_regression: bool = False


_ENTROPY = Criterion("H", Text("entropy"), "gain", "multiway")
CRITERIA: Mapping[str, Criterion] = {
    "gini": Criterion("Gini", Text("Gini index")),
    "entropy": _ENTROPY,
    "gain_ratio": _ENTROPY,
    "misclassification": Criterion("E", Text("misclassification error")),
    "squared_error": Criterion("SSE", Text("sum of squared errors"), is_regression=True),
    "variance": Criterion("Var", Text("variance"), is_regression=True),
    "standard_deviation": Criterion(
        "SD", Text("standard deviation"), "gain", "multiway", is_regression=True
    ),
}
