"""What a student is told about a nearest-neighbours exercise."""

from collections.abc import Iterator

from grader.engine.prose import Statement, Table, Text
from grader.models.fields import read_number
from grader.models.knn.form import Y
from grader.models.knn.procedure import QUERY
from grader.models.knn.spec import KnnSpec
from grader.models.parts.choosing import tie_convention
from grader.models.parts.distances import distance_convention
from grader.models.parts.points import axes_of, numbered_table


def statement(spec: KnnSpec) -> Statement:
    size, is_mean = len(spec.classify[0]), spec.task == "regression"
    header = [*axes_of(size), Y if is_mean else Text("Class")]
    rows = [[*s.x, read_number(s.target) if is_mean else s.target] for s in spec.samples]
    coordinates = [QUERY.numbered(i + 1) for i in range(size)]
    cases = [[number, *point] for number, point in enumerate(spec.classify, 1)]
    return Statement(
        [Text("Decide each case from its k nearest samples, with k = {k}.", k=spec.k)],
        [
            numbered_table(spec, Text("Samples"), header, rows),
            Table(Text("Cases to decide"), [Text("Case"), *coordinates], cases),
        ],
        [distance_convention(spec.distance, size, QUERY), *_conventions(spec)],
    )


def _conventions(spec: KnnSpec) -> Iterator[Text]:
    if spec.ties == "all":
        yield Text("Samples that tie for the last place are all taken.")
    else:
        yield Text("Samples may tie for the last place. {rule}", rule=tie_convention(spec.ties))
    if spec.task == "regression":
        yield Text("The prediction is the mean of the neighbours' values.")
    elif spec.vote_ties == "nearest":
        yield Text("The commonest class among them wins. If classes tie, the nearer one wins.")
    else:
        yield Text("The commonest class among them wins. If classes tie, either is right.")
