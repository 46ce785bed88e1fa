"""What a student is told about an exercise in hierarchical clustering."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Plural, Statement, Text
from grader.models.hierarchical.linkages import Merge
from grader.models.hierarchical.procedure import Hierarchical
from grader.models.hierarchical.spec import HierarchicalSpec
from grader.models.parts.choosing import tie_convention
from grader.models.parts.named_points import between, givens_table, measure_conventions

LINKAGE_NAMES = {
    "single": Text("single linkage"),
    "complete": Text("complete linkage"),
    "average": Text("average linkage (UPGMA)"),
    "weighted": Text("weighted average linkage (WPGMA)"),
    "centroid": Text("centroid linkage"),
    "ward": Text("Ward's linkage"),
}


def statement(spec: HierarchicalSpec) -> Statement:
    table = givens_table(spec, Text("Similarities") if spec.similarities else None)
    return Statement(list(_task(spec)), [table], [*measure_conventions(spec), *_conventions(spec)])


def _task(spec: HierarchicalSpec) -> Iterator[Text]:
    yield Text(
        "Cluster the points by the agglomerative method, with {linkage}.",
        linkage=LINKAGE_NAMES[spec.linkage],
    ).stating(Text("The method: {linkage}.", linkage=LINKAGE_NAMES[spec.linkage]))
    if spec.merges:
        yield Plural("Make {count} merge.", "Make {count} merges.", spec.merges).needed()
    else:
        yield Text("Go on until one cluster is left.")
    if spec.clusters:
        yield (
            Plural(
                "Then list the members of {count} cluster.",
                "Then list the members of each of {count} clusters.",
                spec.clusters,
            )
            .asking("cut")
            .stating(Text("The number of clusters is {count}.", count=spec.clusters).asking("cut"))
        )
    if spec.cut is not None:
        yield (
            Text(
                "Then cut the dendrogram at the height {height}, and list the clusters. A merge at "
                "exactly this height counts.",
                height=spec.cut,
            )
            .asking("cut")
            .stating(
                Text(
                    "The dendrogram is cut at the height {height}. A merge at exactly this height "
                    "counts.",
                    height=spec.cut,
                ).asking("cut")
            )
        )


def _conventions(spec: HierarchicalSpec) -> Iterator[Text]:
    if spec.similarities:
        yield Text(
            "Each step merges the two most similar clusters. Its height is their similarity."
        ).examined(Text("The height of a merge is the similarity."))
    elif spec.height == "half":
        yield Text(
            "Each step merges the two closest clusters. Its height is half their distance."
        ).examined(Text("The height of a merge is half the distance."))
    else:
        yield Text(
            "Each step merges the two closest clusters. Its height is their distance."
        ).examined(Text("The height of a merge is the distance."))
    yield _linkage(spec)
    yield tie_convention(spec.ties)
    if spec.ties != "any":
        yield Text("Pairs are listed by their first points: A with B, A with C, …, B with C, …")


def _linkage(spec: HierarchicalSpec) -> Text:
    if spec.linkage == "centroid":
        return Text(
            "The distance between two clusters is that between the means of their points."
        ).examined()
    procedure = Hierarchical(spec)
    first, second, apart = (letter(between(procedure.symbol, *pair)) for pair in ("UW", "VW", "UV"))
    n1, n2, n3 = (letter(Symbol("n", name)) for name in "UVW")
    merge = Merge((first, second), apart, (n1, n2, n3), ((), ()), procedure.metric)
    formula = Formula(between(procedure.symbol, "UV", "W"), "=", procedure.linkage(merge))
    if spec.linkage in ("average", "ward"):
        return Text(
            "When U and V merge, then for each other cluster W: {formula}, where n counts a "
            "cluster's points.",
            formula=formula,
        ).examined(
            *[
                Text(
                    "Use the Lance–Williams form, in which two single points are at their own "
                    "distance."
                )
            ]
            * (spec.linkage == "ward")
        )
    return Text("When U and V merge, then for each other cluster W: {formula}.", formula=formula)
