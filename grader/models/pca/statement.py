"""What a student is told about an exercise on principal components."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Matrix, Plural, Statement, Table, Text
from grader.models.parts import points, usual_names
from grader.models.pca.form import LAMBDA, C, D, E, M, Q, R, S, Z
from grader.models.pca.procedure import Pca
from grader.models.pca.spec import PcaSpec


def statement(spec: PcaSpec) -> Statement:
    task = [
        Text("Find the principal components.").asking("lambda", "e"),
        Text("Find the share of the variance that each component explains.").asking("share"),
    ]
    if spec.components and (spec.rows or spec.project):
        task.append(
            Plural(
                "Project each point onto {count} principal component.",
                "Project each point onto {count} principal components.",
                spec.components,
            )
            .asking("z")
            .stating(
                Text(
                    "The number of components that are kept is {count}.", count=spec.components
                ).asking("z", "r")
            )
        )
    task += [Text("Rebuild each point from its scores.").asking("r")] * spec.reconstruct
    conventions = [*_covariance(spec), *_components(spec), *_scores(spec)]
    return Statement(task, list(_givens(spec)), conventions)


def _givens(spec: PcaSpec) -> Iterator[Table | Matrix]:
    header = list(spec.features or points.axes_of(spec.size))
    if spec.covariance:
        yield Matrix(C, spec.covariance)
    else:
        yield points.numbered_table(spec, Text("Samples"), header, spec.rows)
    if spec.mean:
        yield Matrix(M, [spec.mean])
    if spec.project:
        yield points.numbered_table(spec, Text("Points to project"), header, spec.project)


def _covariance(spec: PcaSpec) -> Iterator[Text]:
    if spec.covariance:
        yield Text("{C} is the covariance matrix.", C=C)
        if spec.project and spec.scores_from == "centred":
            yield Text("The mean is {m}.", m=M if spec.mean else 0)
        return
    n, x, m, s = (letter(each) for each in (Symbol("n"), points.X, M, S))
    (centred,) = Pca(spec).centred([x], [m], [s] * spec.standardise)
    if spec.standardise:
        yield Text(
            "Standardise each feature by its mean and its standard deviation: {formula}.",
            formula=Formula(D, "=", centred),
        ).examined(Text("Standardise each feature first."))
    else:
        yield Text(
            "Subtract the mean from each feature: {formula}.", formula=Formula(D, "=", centred)
        )
    yield Text(
        "In variances and covariances, divide by {divisor}, for {n} samples.",
        divisor=Formula(n - 1 if spec.divisor == "n-1" else n),
        n=Formula(n),
    ).examined(usual_names.divisor(spec.divisor == "n-1"))


def _components(spec: PcaSpec) -> Iterator[Text]:
    yield Text("List the eigenvalues {values} from the greatest down.", values=LAMBDA)
    yield Text(
        "The share {share} of an eigenvalue is its part of their sum, from 0 to 1.", share=Q
    ).examined(Text("Give the shares as numbers from 0 to 1."))
    if spec.vector_count:
        yield Text(
            "Each eigenvector {vector} has length 1. Either sign is right. With the usual sign, "
            "its first entry that is not 0 is positive.",
            vector=E.numbered("k"),
        )


def _scores(spec: PcaSpec) -> Iterator[Text]:
    if not (spec.components and (spec.rows or spec.project)):
        return
    x, m, s, z, e = map(letter, (points.X, M, S, Z.numbered("k"), E.numbered("k")))
    is_centred = spec.scores_from == "centred" and bool(spec.rows or spec.mean)
    point = x if not is_centred else letter(D) if spec.rows else x - m
    yield Text(
        "A score is the dot product {formula}.", formula=Formula(z, "=", point * e)
    ).examined(
        Text("The scores are those of the centred points.")
        if is_centred
        else Text("The scores are those of the points as they are given.")
    )
    if spec.reconstruct:
        start = (m, "+", *(s, "·") * spec.standardise) if is_centred else ()
        yield Text("A rebuilt point is {formula}.", formula=Formula(R, "=", *start, "∑", z * e))
