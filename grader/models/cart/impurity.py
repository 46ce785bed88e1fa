"""The impurity of a node and of a split, with the ways to get them wrong."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import SQRT, Call, Expr, Extreme, Given, constant, total
from grader.engine.prose import Text
from grader.models.cart.spec import CartSpec
from grader.models.model import WrongRule
from grader.models.parts.arrays import Quantities, scatter_by_squares
from grader.models.parts.choosing import REVERSED_CHOICE
from grader.models.parts.trees.branches import Branch
from grader.models.parts.trees.cases import Y
from grader.models.parts.trees.entropy import (
    EQUAL_WEIGHTS,
    REMAINDER_AS_GAIN,
    GainFormulas,
    entropy_by_ln,
    shares_of,
    wrong_entropies,
)


def targets_of(node: Branch) -> list[Expr]:
    return [Given(example.target, Y) for example in node.examples]


class Impurities(GainFormulas):
    """`criterion` is the name of the one in force. Only regression has a `mean`."""

    criterion: str

    def impurity(self, node: Branch, mean: Expr | None) -> Expr:
        if mean is not None:
            return self.spread(total(self.error(y, mean) for y in targets_of(node)), node.size)
        if self.criterion == "gini":
            return self.gini(shares_of(node.counts))
        if self.criterion == "misclassification":
            return self.misclassification(shares_of(node.counts))
        return self.entropy(node.counts)

    def by_other_formula(self, node: Branch, mean: Expr | None) -> Expr | None:
        """The same impurity, as other students work it out."""
        if mean is not None:
            targets = targets_of(node)
            return self.spread(scatter_by_squares(targets, targets, mean, mean), node.size)
        if self.criterion == "gini":
            return total(p * (1 - p) for p in shares_of(node.counts))
        return None if self.criterion == "misclassification" else entropy_by_ln(node.counts)

    def gini(self, shares: Quantities) -> Expr:
        return total([constant(1), *(-(p**2) for p in shares)])

    def misclassification(self, shares: Quantities) -> Expr:
        return 1 - _greatest(shares)

    def error(self, y: Expr, mean: Expr) -> Expr:
        return (y - mean) ** 2

    def spread(self, squares: Expr, size: int) -> Expr:
        if self.criterion == "squared_error":
            return squares
        return squares / size if self.criterion == "variance" else Call(SQRT, squares / size)

    def branch_impurity(self, branch: Branch, node: Branch) -> Expr:
        return self.impurity(branch, self.centre(branch, node))

    def centre(self, branch: Branch, node: Branch) -> Expr | None:
        return branch.mean

    def remainder(self, impurities: Quantities, sizes: Sequence[int]) -> Expr:
        """A sum of squares has its branch's size in it already."""
        if self.criterion == "squared_error":
            return total(impurities)
        return total(self.weight(n, sizes) * own for n, own in zip(sizes, impurities, strict=True))


def _greatest(shares: Quantities) -> Expr:
    return Extreme(shares, greatest=True) if len(shares) > 1 else shares[0]


def wrong_rules(spec: CartSpec) -> Iterator[WrongRule]:
    yield from _wrong_spreads(spec) if spec.measure.is_regression else _wrong_impurities(spec)
    if spec.criterion_name != "squared_error":
        plain_mean = Text("the branches were averaged without regard to their numbers of examples")
        yield WrongRule("branches_not_weighted", "remainder", plain_mean, EQUAL_WEIGHTS)
        too_early = Text("each branch's value was already multiplied by its share of the examples")
        changes = {"branch_impurity": _weighted_impurity, "remainder": _plain_sum}
        yield WrongRule("weighted_too_early", "remainder", too_early, changes)
    if spec.has_gain:
        kept = Text("the weighted impurity was taken as the gain, without subtracting it")
        yield WrongRule("remainder_for_gain", "gain", kept, REMAINDER_AS_GAIN)
    worst = Text("the worst split was chosen instead of the best")
    yield WrongRule("worst_split_chosen", "choice", worst, REVERSED_CHOICE)


def _wrong_impurities(spec: CartSpec) -> Iterator[WrongRule]:
    not_subtracted = Text("the impurity was found without subtracting from 1")
    if spec.criterion_name == "gini":
        squares = {"gini": lambda self, shares: total(p**2 for p in shares)}
        yield WrongRule("one_minus_left_out", "impurity", not_subtracted, squares)
    elif spec.criterion_name == "misclassification":
        accuracy = {"misclassification": lambda self, shares: _greatest(shares)}
        yield WrongRule("one_minus_left_out", "impurity", not_subtracted, accuracy)
    else:
        yield from wrong_entropies()


def _wrong_spreads(spec: CartSpec) -> Iterator[WrongRule]:
    yield WrongRule(
        "node_mean_used",
        "impurity",
        Text("a branch's errors were measured from the mean of the whole node"),
        {"centre": lambda self, branch, node: node.mean},
    )
    yield WrongRule(
        "errors_not_squared",
        "impurity",
        Text("the errors were not squared"),
        {"error": lambda self, y, mean: abs(y - mean)},
    )
    if spec.criterion_name == "squared_error":
        divided = Text("the sums of squares were divided by their numbers of examples")
        variances = {"spread": lambda self, squares, size: squares / size}
        yield WrongRule("variances_added", "spread", divided, variances)
    else:
        other = Text("the sums of squares were divided by n − 1 instead of n")
        yield WrongRule("other_divisor", "spread", other, {"spread": _unbiased})


def _unbiased(formulas: Impurities, squares: Expr, size: int) -> Expr:
    return Impurities.spread(formulas, squares, max(size - 1, 1))


def _weighted_impurity(formulas: Impurities, branch: Branch, node: Branch) -> Expr:
    return constant(branch.size) / node.size * Impurities.branch_impurity(formulas, branch, node)


def _plain_sum(formulas: Impurities, impurities: Quantities, sizes: Sequence[int]) -> Expr:
    return total(impurities)
