"""The rules of k-means: as a sheet states them, and as students get them wrong."""

from collections.abc import Iterator

from grader.engine.expressions import constant, total
from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.parts.clustering.procedure import mean
from grader.models.parts.clustering.spec import ClusteringSpec
from grader.models.parts.rounds import round_conventions


def clustering_conventions(spec: ClusteringSpec) -> Iterator[Text]:
    yield Text(
        "In each round, first give every sample to its nearest centre. Then move each centre to "
        "the mean of its samples. An empty cluster keeps its centre."
    )
    rule = Text("Stop after a round in which no sample changed its cluster. That round counts.")
    yield from round_conventions(spec.rounds, spec.max_rounds, rule)


def wrong_means(samples: int) -> Iterator[WrongRule]:
    yield WrongRule(
        "sum_not_divided",
        "mean",
        Text("the samples were added up, but not divided by their number"),
        {"average": lambda values, old: total(values)},
    )
    yield WrongRule(
        "divided_by_all",
        "mean",
        Text("the sum was divided by the number of all the samples, not of those in it"),
        {"average": lambda values, old: total(values) / constant(samples)},
    )


WRONG_ROUNDS = (
    WrongRule(
        "old_centre_counted",
        "mean",
        Text("the old centre was counted in the mean, as if it were a sample"),
        {"average": lambda values, old: mean([old, *values])},
    ),
    WrongRule(
        "stale_centres",
        "distance",
        Text("the distances were taken to the initial centres instead of the newest ones"),
        {"centres_are_stale": True},
    ),
)
