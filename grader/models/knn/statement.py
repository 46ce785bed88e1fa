"""What a sheet says about k nearest neighbours."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, constant, letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.fields import read_number
from grader.models.knn import cells
from grader.models.knn.cells import QUERY, W, Y
from grader.models.knn.procedure import Knn
from grader.models.knn.spec import KnnSpec
from grader.models.parts import points, usual_names
from grader.models.parts.choosing import tie_convention
from grader.models.parts.distances import D, distance_convention
from grader.models.parts.points import X

_EITHER_CLASS = Text("If classes tie, either is right.")
_SCALINGS = {
    "min_max": Text("min–max scaling to the range from 0 to 1"),
    "z_score": Text("standardising (z-scores)"),
}
_WEIGHTINGS = {
    "inverse": Text("Neighbours are weighted by their inverse distance."),
    "inverse_square": Text("Neighbours are weighted by their inverse squared distance."),
}


def statement(spec: KnnSpec) -> Statement:
    knn, is_mean = Knn(spec), spec.task == "regression"
    target = spec.columns[-1] if spec.columns else Y if is_mean else Text("Class")
    rows = [
        [*x, read_number(y) if is_mean else y]
        for x, y in zip(spec.inputs, spec.targets, strict=True)
    ]
    cases = [[number, *case] for number, case in enumerate(spec.cases, 1)]
    return Statement(
        [
            Text("Decide each case from its k nearest samples, with k = {k}.", k=spec.k).stating(
                Text("Take {value}.", value=Text("{name} = {value}", name="k", value=spec.k))
            )
        ],
        [
            points.numbered_table(spec, Text("Samples"), [*_features(spec, X), target], rows),
            Table(Text("Cases to decide"), [Text("Case"), *_features(spec, QUERY)], cases),
        ],
        [*_scaling(knn), *_distances(spec), _ties(spec), *_prediction(knn)],
    )


def _features(spec: KnnSpec, symbol: Symbol) -> Iterator[object]:
    for j in range(spec.size):
        if not spec.columns:
            yield symbol.numbered(j + 1)
        elif j in spec.numeric:
            yield Text("{name} ({value})", name=spec.columns[j], value=symbol.numbered(j + 1))
        else:
            yield spec.columns[j]


def _scaling(knn: Knn) -> Iterator[Text]:
    spec = knn.spec
    if spec.scale == "none":
        return
    statistics = (cells.MEAN, cells.DEVIATION)
    if spec.scale == "min_max":
        statistics = (cells.LEAST, cells.MOST)
    scaled = knn.scaled(letter(X), *(letter(cell.symbol) for cell in statistics))
    yield Text(
        "First scale each numeric feature: {formula}. Take the statistics from the samples alone, "
        "and scale the cases with them too. Distances are taken between the scaled values.",
        formula=Formula(X._replace(mark="′"), "=", scaled),
    ).examined(
        Text(
            "First scale each numeric feature, by {method}. Take the statistics from the "
            "samples alone.",
            method=_SCALINGS[spec.scale],
        )
    )
    if spec.scale == "z_score":
        count = letter(Symbol("n"))
        yield Text(
            "For the standard deviation, divide the sum of squared deviations by {divisor}.",
            divisor=Formula(count - constant(1) if knn.lost_degrees else count),
        ).examined(usual_names.divisor(knn.lost_degrees))


def _distances(spec: KnnSpec) -> Iterator[Text]:
    if spec.distance == "hamming":
        yield Text("The distance is the number of features whose values differ.").examined(
            Text("The measure is {name}.", name=Text("the Hamming distance"))
        )
        return
    nominal = [name for j, name in enumerate(spec.columns[:-1]) if j not in spec.numeric]
    yield distance_convention(spec.distance, spec.size, QUERY)
    if nominal:
        yield Text(
            "These features are nominal: {names}. Their difference is 0 if the values are equal, "
            "and otherwise 1.",
            names=nominal,
        )


def _ties(spec: KnnSpec) -> Text:
    if spec.ties == "all":
        return Text("Samples that tie for the last place are all taken.")
    return Text("Samples may tie for the last place. {rule}", rule=tie_convention(spec.ties))


def _prediction(knn: Knn) -> Iterator[Text]:
    spec, w = knn.spec, letter(W)
    if knn.weighting:
        weight = Formula(W, "=", knn.weighting(letter(D)))
        yield Text("Each neighbour has the weight {formula}.", formula=weight).examined(
            _WEIGHTINGS[spec.weights]
        )
    if knn.weighting and spec.task == "regression":
        mean = Formula("∑", w * letter(Y), "/", "∑", w)
        yield Text("The prediction is the neighbours' weighted mean, {formula}.", formula=mean)
    elif knn.weighting:
        yield Text(
            "A class's vote {vote} is the sum of its neighbours' weights. The greatest vote wins. "
            "If classes tie, either is right.",
            vote=Symbol("v"),
        ).examined(_EITHER_CLASS)
    elif spec.task == "regression":
        yield Text("The prediction is the mean of the neighbours' values.").examined(
            Text("The neighbours are not weighted.")
        )
    elif spec.vote_ties == "nearest":
        yield Text(
            "The commonest class among them wins. If classes tie, the nearer one wins."
        ).examined(Text("If classes tie, the nearer one wins."))
    else:
        yield Text(
            "The commonest class among them wins. If classes tie, either is right."
        ).examined(_EITHER_CLASS)
