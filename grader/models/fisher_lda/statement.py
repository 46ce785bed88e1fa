"""What a student is told about an exercise on Fisher's linear discriminant."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Matrix, Notation, Statement, Table, Text
from grader.models.fisher_lda.form import (
    BETWEEN,
    CRITERION,
    PROJECTED_MEANS,
    THRESHOLD,
    WITHIN,
    A,
    M,
    S,
    U,
    W,
    Y,
    of_class,
)
from grader.models.fisher_lda.procedure import Fisher
from grader.models.fisher_lda.spec import FisherSpec
from grader.models.parts import points, usual_names
from grader.models.parts.points import X

_N = Symbol("n")
_TURNED = Symbol("", superscript="T")
_GAP = ("(", of_class(M, 0), "−", of_class(M, 1), ")")
_MIDDLE_THRESHOLD = Text("The threshold lies midway between the projected means.")
_WEIGHTED_THRESHOLD = Text("The threshold is the projection of the mean of all the samples.")


def statement(spec: FisherSpec) -> Statement:
    task = [Text("Find Fisher's linear discriminant for the two classes.")]
    task += [Text("Project each sample onto it.").asking("sample")] * bool(spec.projected_samples)
    task += [points.CLASSIFY_TASK] * bool(spec.classify)
    conventions = [*_scatter(spec), *_direction(spec), *_projections(spec)]
    return Statement(task, list(_givens(spec)), conventions)


def _givens(spec: FisherSpec) -> Iterator[Table | Matrix]:
    named = zip(spec.names, spec.classes, strict=True)
    if rows := [[*x, name] for name, own in named for x in own.samples or ()]:
        header = [*points.axes_of(spec.size), Text("Class")]
        yield points.numbered_table(spec, Text("Samples"), header, rows)
    for k, own in enumerate(spec.classes):
        if own.mean:
            yield Matrix(of_class(M, k), [own.mean])
        if own.scatter:
            yield Matrix(of_class(S, k), own.scatter)
    if spec.within:
        yield Matrix(WITHIN, spec.within)
    if spec.classify:
        yield points.point_table(spec, points.TO_CLASSIFY, spec.classify)


def _scatter(spec: FisherSpec) -> Iterator[Text]:
    yield Text(
        "The class “{first}” has the mean {m1}, and the class “{second}” has {m2}.",
        first=spec.names[0],
        second=spec.names[1],
        m1=of_class(M, 0),
        m2=of_class(M, 1),
    )
    if not spec.within and any(own.samples for own in spec.classes):
        gap = ("(", X, "−", M, ")")
        scatter = Formula(S, "=", "∑", *gap, *gap, _TURNED)
        if spec.divisor == "none":
            yield Text(
                "The scatter of a class is {formula}, and is not divided.", formula=scatter
            ).examined(Text("The scatter of a class is not divided by its size."))
        else:
            yield Text(
                "The scatter {S} of a class with {n} samples is {sum}, divided by {divisor}.",
                S=S,
                n=Formula(_N),
                sum=Formula(*scatter.parts[2:]),
                divisor=Formula(letter(_N) - 1 if spec.divisor == "n-1" else _N),
            ).examined(
                Text("The scatter of a class is its covariance matrix."),
                usual_names.divisor(spec.divisor == "n-1"),
            )
    within = () if spec.within else ("=", of_class(S, 0), "+", of_class(S, 1))
    yield Text("The within-class scatter is {formula}.", formula=Formula(WITHIN, *within))
    if within:
        yield Text("The classes' scatters are not weighted or averaged.").for_closed_book()
    if spec.between:
        between = Formula(BETWEEN, "=", *_GAP, *_GAP, _TURNED)
        yield Text("The between-class scatter is {formula}.", formula=between).examined(
            Text(
                "The between-class scatter is that of the two-class form, with no factor for "
                "the sizes of the classes."
            )
        )


def _direction(spec: FisherSpec) -> Iterator[Text]:
    inverse = Formula(A, "=", WITHIN._replace(superscript="−1"))
    yield Text("The inverse is written {formula}.", formula=inverse).examined()
    yield Text(
        "The usual direction is {formula}. Any multiple of it but 0 is right too.",
        formula=Formula(W, "=", A, *_GAP),
    ).examined(Text("Any multiple of the direction but 0 is right."))
    if spec.unit_length:
        unit = Formula(U, "=", letter(W) / Notation("‖", W, "‖"))
        yield Text("Scale it to length 1: {formula}.", formula=unit).examined(
            Text("Scale the direction to length 1, and go on with that.")
        )
    if spec.criterion:
        spread = Notation(W, _TURNED, WITHIN, W, is_product=True)
        ratio = Notation(W, _TURNED, *_GAP, is_product=True) ** 2 / spread
        criterion = Formula(CRITERION.symbol, "=", ratio)
        yield Text("Fisher's criterion is {formula}.", formula=criterion)


def _projections(spec: FisherSpec) -> Iterator[Text]:
    if spec.projected_samples or spec.has_threshold:
        projection = letter(U if spec.unit_length else W) * letter(X)
        yield Text("The projection of a point is {formula}.", formula=Formula(Y, "=", projection))
    if spec.has_threshold:
        means = [letter(cell.symbol) for cell in PROJECTED_MEANS]
        threshold = Fisher(spec).threshold(means, [letter(_N.numbered(k)) for k in (1, 2)])
        yield Text(
            "The threshold lies between the projections of the two means: {formula}.",
            formula=Formula(THRESHOLD.symbol, "=", threshold),
        ).examined(_WEIGHTED_THRESHOLD if spec.threshold == "weighted" else _MIDDLE_THRESHOLD)
    if spec.classify:
        yield Text(
            "Choose the class whose mean is on the same side of the threshold. On the threshold, "
            "choose “{name}”.",
            name=spec.names[0],
        ).examined(Text("On the threshold, choose “{name}”.", name=spec.names[0]))
