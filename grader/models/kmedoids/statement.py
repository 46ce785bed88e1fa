"""What a student is told about an exercise on k-medoids."""

from collections.abc import Iterator

from grader.engine.prose import Statement, Table, Text
from grader.models.kmedoids.procedure import CHANGE, SUM, E, M
from grader.models.kmedoids.spec import KMedoidsSpec
from grader.models.parts.choosing import tie_convention
from grader.models.parts.named_points import givens_table, measure_conventions
from grader.models.parts.rounds import round_conventions


def statement(spec: KMedoidsSpec) -> Statement:
    task = Text("Group the points by k-medoids, starting from the given medoids.")
    conventions = [*measure_conventions(spec), *_conventions(spec), tie_convention(spec.ties)]
    return Statement([task], [givens_table(spec), _medoids(spec)], conventions)


def _medoids(spec: KMedoidsSpec) -> Table:
    rows = [(Text("Start"), spec.medoids)]
    rows += [(Text("Trial {number}", number=n), own) for n, own in enumerate(spec.trials or (), 1)]
    return Table(
        Text("Medoids"),
        [Text("Step"), *(M.numbered(j) for j in range(1, len(spec.medoids) + 1))],
        [[name, *(spec.labels[i] for i in spec.positions(own))] for name, own in rows],
    )


def _conventions(spec: KMedoidsSpec) -> Iterator[Text]:
    yield Text(
        "Give each point to its nearest medoid: cluster 1 is that of {first}, and so on. The cost "
        "{cost} is the sum of the distances from the points to their medoids.",
        first=M.numbered(1),
        cost=E,
    ).examined(
        Text(
            "Cluster 1 is that of {first}, and so on. The cost is a sum, and not a mean.",
            first=M.numbered(1),
        )
    )
    if spec.trials:
        yield Text(
            "Do the same for each trial. Its change {change} is its cost minus that of the medoids "
            "kept so far. Keep the trial's medoids if the change is negative.",
            change=CHANGE.symbol,
        ).examined(
            Text(
                "Compare each trial with the medoids kept so far. A negative change is an "
                "improvement, and a change of 0 is none."
            )
        )
        return
    if spec.method == "pam":
        yield Text(
            "Then try each other point as a candidate, in any order: {first} is the cost if it "
            "replaces {medoid}, and so on. Make the swap that costs least, if it lowers the cost. "
            "The new medoid takes the number of the old one.",
            first=E.numbered(1),
            medoid=M.numbered(1),
        ).examined(
            Text(
                "Use PAM, with only the best swap in each round. List the candidates in any "
                "order: {first} is the cost if one replaces {medoid}, and so on. The new "
                "medoid takes the number of the old one.",
                first=E.numbered(1),
                medoid=M.numbered(1),
            )
        )
    else:
        yield Text(
            "Then find for each point the sum {sum} of its distances to the other points of its "
            "cluster. The point with the least sum is the cluster's new medoid.",
            sum=SUM.symbol,
        ).examined(Text("Use the alternating method (Voronoi iteration), and not swaps."))
    rule = Text("Stop after a round in which no medoid changed. That round counts.")
    yield from round_conventions(spec.rounds, spec.max_rounds, rule)
