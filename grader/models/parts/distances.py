"""The distance between two points, and the ways to get it wrong."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, TypeAlias

from grader.engine.events import Kind
from grader.engine.expressions import SQRT, Call, Expr, Symbol, letter, total
from grader.engine.prose import Formula, Text
from grader.models.model import Skill, WrongRule
from grader.models.parts.arrays import Quantities
from grader.models.parts.choosing import REVERSED_CHOICE
from grader.models.parts.points import X

Metric: TypeAlias = Callable[[Quantities, Quantities], Expr]
MetricName: TypeAlias = Literal["euclidean", "squared", "manhattan"]

D = Symbol("d", key="d")
DISTANCE = Kind("distance", Text("distance"), "distances", routine=True, least=0)
DISTANCES = Skill("distances", Text("Distances"), 45, core=True)


def squared(x: Quantities, m: Quantities) -> Expr:
    return total((a - b) ** 2 for a, b in zip(x, m, strict=True))


def manhattan(x: Quantities, m: Quantities) -> Expr:
    return total(abs(a - b) for a, b in zip(x, m, strict=True))


def euclidean(x: Quantities, m: Quantities) -> Expr:
    return Call(SQRT, squared(x, m)) if len(x) > 1 else manhattan(x, m)


METRICS: Mapping[str, Metric] = {"euclidean": euclidean, "squared": squared, "manhattan": manhattan}
METRIC_NAMES = {
    "euclidean": Text("the Euclidean distance"),
    "squared": Text("the squared Euclidean distance"),
    "manhattan": Text("the Manhattan distance"),
}


def distance_convention(name: MetricName, size: int, other: Symbol) -> Text:
    # Terms that read alike are set as one sum.
    indices = ["i", "i"] if size > 2 else ["1", "2"][:size]
    x, m = ([letter(symbol.numbered(i)) for i in indices] for symbol in (X, other))
    formula = Formula(D, "=", METRICS[name](x, m))
    return Text(
        "The measure is {name}: {formula}.", name=METRIC_NAMES[name], formula=formula
    ).examined(Text("The measure is {name}.", name=METRIC_NAMES[name]))


def wrong_metrics(right: MetricName) -> Iterator[WrongRule]:
    """For a procedure with the attribute `metric`."""
    for name, metric in METRICS.items():
        if (name, right) == ("squared", "euclidean"):
            no_root = Text("the square root was left out of the distance")
            yield WrongRule("root_left_out", "distance", no_root, {"metric": metric})
        elif name != right:
            other = Text(
                "{used} was taken instead of {right}",
                used=METRIC_NAMES[name],
                right=METRIC_NAMES[right],
            )
            yield WrongRule("other_distance", "distance", other, {"metric": metric})


FARTHEST = WrongRule(
    "farthest_chosen",
    "choice",
    Text("the farthest was chosen instead of the nearest"),
    REVERSED_CHOICE,
)
