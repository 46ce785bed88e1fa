"""The distance from a merged cluster to another one, by each linkage."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from grader.engine.expressions import SQRT, Call, Expr, Extreme
from grader.models.parts.arrays import Quantities, mean_of
from grader.models.parts.distances import Metric


class Merge(NamedTuple):
    """Two clusters that are merged, as a third one sees them."""

    to_parts: tuple[Expr, Expr]  # the distance from each of the two to the third
    apart: Expr  # the distance between the two
    sizes: tuple[Expr, Expr, Expr]
    centres: tuple[Quantities, Quantities]  # of the merged cluster, and of the third
    metric: Metric


Linkage: TypeAlias = Callable[[Merge], Expr]


def least(merge: Merge) -> Expr:
    return Extreme(merge.to_parts, greatest=False)


def greatest(merge: Merge) -> Expr:
    return Extreme(merge.to_parts, greatest=True)


def average(merge: Merge) -> Expr:
    """Equals the mean over all pairs of points."""
    (first, second), (n1, n2, _) = merge.to_parts, merge.sizes
    return (n1 * first + n2 * second) / (n1 + n2)


def weighted(merge: Merge) -> Expr:
    return mean_of(merge.to_parts)


def centroid(merge: Merge) -> Expr:
    return merge.metric(*merge.centres)


def ward_on_squares(merge: Merge) -> Expr:
    (first, second), (n1, n2, n3) = merge.to_parts, merge.sizes
    return ((n1 + n3) * first + (n2 + n3) * second - n3 * merge.apart) / (n1 + n2 + n3)


def ward(merge: Merge) -> Expr:
    first, second = merge.to_parts
    squares = merge._replace(to_parts=(first**2, second**2), apart=merge.apart**2)
    return Call(SQRT, ward_on_squares(squares))


def linkages(*, of_similarities: bool, of_squares: bool) -> Mapping[str, Linkage]:
    """The closest points of two clusters have the least distance, but the greatest similarity."""
    return {
        "single": greatest if of_similarities else least,
        "complete": least if of_similarities else greatest,
        "average": average,
        "weighted": weighted,
        "centroid": centroid,
        "ward": ward_on_squares if of_squares else ward,
    }


# The linkages that students also work out afresh from all pairs of points.
OVER_ALL_PAIRS: Mapping[Linkage, Callable[[Quantities], Expr]] = {
    least: lambda distances: Extreme(distances, greatest=False),
    greatest: lambda distances: Extreme(distances, greatest=True),
    average: mean_of,
}
