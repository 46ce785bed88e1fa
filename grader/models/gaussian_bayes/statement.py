"""What a student is told about a Gaussian Bayes exercise."""

from collections.abc import Iterator

from grader.engine.expressions import LN, Call, Symbol, constant, letter, total
from grader.engine.prose import Formula, Matrix, Statement, Table, Text
from grader.models.gaussian_bayes.form import (
    DET,
    ERROR,
    INVERSE,
    MAHALANOBIS,
    VARIANCE,
    C,
    D,
    M,
    Q,
    W,
    of_class,
)
from grader.models.gaussian_bayes.procedure import GaussianBayes
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.parts import points, usual_names
from grader.models.parts.boundaries import BOUNDARY_CONVENTION, BOUNDARY_TASK
from grader.models.parts.choosing import tie_convention
from grader.models.parts.deciding import cells, rules
from grader.models.parts.deciding.cells import K
from grader.models.parts.points import X

_INVERSE = C._replace(superscript="−1")
_TURNED = Symbol("", superscript="T")
_WHOLE_LOGARITHM = Text(
    "A discriminant is the natural logarithm of the joint score, without the term with π."
)
_SHORTENED_LOGARITHM = Text(
    "A discriminant is the natural logarithm of the joint score, without the "
    "terms that all classes share. The prior always stays."
)


def statement(spec: GaussianSpec) -> Statement:
    task = [Text("Build the Bayes classifier for these normally distributed classes.")]
    task += [BOUNDARY_TASK] * spec.has_boundary
    task += [Text("Find the probability of error.").asking("error")] * spec.has_error_rate
    task += [points.CLASSIFY_TASK] * bool(spec.classify)
    classifier = GaussianBayes(spec)
    conventions = [*_estimates(classifier), *_discriminants(classifier), *_results(classifier)]
    return Statement(task, list(_givens(spec)), conventions)


def _givens(spec: GaussianSpec) -> Iterator[Table | Matrix]:
    spread = C if spec.size > 1 else VARIANCE
    named = enumerate(zip(spec.names, spec.priors, strict=True), 1)
    header = [K, Text("Class"), cells.prior_of(K)]
    yield Table(Text("Classes"), header, [[k, name, prior] for k, (name, prior) in named])
    for k, own in enumerate(spec.classes):
        if own.samples:
            title = Text("Samples of {name}", name=own.name)
            yield Table(title, points.axes_of(spec.size), own.samples)
        if own.mean:
            yield Matrix(of_class(M, k), [own.mean])
        if own.matrix and not spec.common_matrix:
            yield Matrix(of_class(spread, k), own.matrix)
    if spec.common_matrix:
        yield Matrix(spread, spec.common_matrix)
    yield from rules.loss_tables(spec)
    if spec.classify:
        yield points.point_table(spec, points.TO_CLASSIFY, spec.classify)


def _estimates(classifier: GaussianBayes) -> Iterator[Text]:
    spec = classifier.spec
    if spec.has_own_matrices and any(own.samples for own in spec.classes):
        n = letter(Symbol("n"))
        x_i, m_i, x_j, m_j = (letter(each.numbered(index)) for index in "ij" for each in (X, M))
        yield Text(
            "Covariance of a class with {n} samples: the sum of {product}, divided by {divisor}.",
            n=Formula(n),
            product=Formula((x_i - m_i) * (x_j - m_j)),
            divisor=Formula(n - constant(1) if classifier.lost_degrees else n),
        ).examined(usual_names.divisor(classifier.lost_degrees))
    if spec.sharing == "identity":
        yield Text("Take every covariance {C} to be the identity matrix.", C=C)
    elif spec.sharing == "per_class":
        yield Text("Each class has its own covariance {C}.", C=C)
    elif spec.common_matrix:
        yield Text("All classes have the same covariance {C}.", C=C)
    elif len(set(classifier.pooling_weights())) == 1:
        yield Text("All classes share one covariance {C}: the mean of their own.", C=C)
    else:
        yield Text(
            "All classes share one covariance {C}: the mean of their own, weighted by {weights}.",
            C=C,
            weights=list(classifier.pooling_weights()),
        )
    if spec.size == 1 and spec.sharing != "identity":
        yield Text(
            "On one axis, {formula}.", formula=Formula(C, "=", letter(DET.symbol), "=", VARIANCE)
        ).examined()
    elif spec.sharing != "identity":
        yield Text(
            "The inverse is written {formula}.", formula=Formula(INVERSE, "=", _INVERSE)
        ).examined()


def _discriminants(classifier: GaussianBayes) -> Iterator[Text]:
    spec, d = classifier.spec, D._replace(of=(X,))
    prior, det = letter(cells.prior_of(K)), letter(DET.symbol)
    if spec.is_expanded:
        is_curved = spec.sharing == "per_class"
        square = ("−", "½", X, _TURNED, _INVERSE, X, "+") if is_curved else ()
        logs = total([classifier.prior_term(prior), *[classifier.volume_term(det)] * is_curved])
        yield Text(
            "Discriminant of each class: {formula}, where {parts}.",
            formula=Formula(d, "=", *square, W, _TURNED, X, "+", W.numbered(0)),
            parts=[
                Formula(W, "=", _INVERSE, M),
                Formula(W.numbered(0), "=", logs, "−", "½", M, _TURNED, W),
            ],
        ).examined(
            _WHOLE_LOGARITHM if is_curved else _SHORTENED_LOGARITHM,
            Text("{w0} is the constant term.", w0=W.numbered(0)),
        )
    if spec.classify and spec.uses_distances:
        gap = ("(", X, "−", M, ")")
        q = Formula(Q, "=", *gap, _TURNED, _INVERSE, *gap)
        yield Text(
            "For a point, first find its squared Mahalanobis distances: {formula}.", formula=q
        )
        if spec.loss:
            density = Formula(cells.likelihood_of(K), "=", classifier.density(letter(Q), det))
            yield Text("Density: {formula}.", formula=density)
            return
        formula = Formula(d, "=", classifier.discriminant(prior, letter(Q), det))
        if spec.is_expanded and spec.sharing != "per_class":
            yield Text(
                "For the points, keep the terms that all classes share: {formula}.", formula=formula
            ).examined(Text("For the points, leave out only the term with π."))
        else:
            yield Text("Then {formula}.", formula=formula).examined(
                *[_WHOLE_LOGARITHM] * (not spec.is_expanded)
            )


def _results(classifier: GaussianBayes) -> Iterator[Text]:
    spec = classifier.spec
    if spec.has_boundary and spec.loss:
        yield rules.threshold_convention(classifier, classifier.priors)
        first, second = (D.numbered(k)._replace(of=(X,)) for k in (1, 2))
        odds = classifier.loss_odds(letter(cells.THRESHOLD.symbol))
        tie = Formula(first, "=", letter(second) + Call(LN, odds))
        yield Text("With these losses, the classes tie where {formula}.", formula=tie).examined()
    if spec.has_boundary:
        yield BOUNDARY_CONVENTION
    if classifier.cells.roots:
        yield Text(
            "Then solve that equation. If it has two solutions, give the lesser first."
        ).asking("root")
    if spec.has_error_rate:
        gap, distance = ("(", of_class(M, 0), "−", of_class(M, 1), ")"), letter(MAHALANOBIS.symbol)
        yield Text(
            "Probability of error: {error}, where {distance}, and Φ is the standard normal "
            "distribution function.",
            error=Formula(letter(ERROR.symbol), "=", classifier.error_rate(distance)),
            distance=Formula(distance, "=", *gap, _TURNED, _INVERSE, *gap),
        ).asking("error", "mahalanobis")
        if spec.loss:
            yield (
                Text("It is that of choosing the likelier class, whatever the losses.")
                .examined(
                    Text(
                        "The probability of error is that of choosing the likelier class, whatever "
                        "the losses."
                    )
                )
                .asking("error")
            )
    if spec.classify and spec.loss:
        yield from [rules.joint_convention(classifier), *rules.decision_conventions(classifier)]
    elif spec.classify:
        yield Text(
            "Choose the class with the greatest {score}.", score=D._replace(of=(X,))
        ).examined(rules.LEAST_ERROR)
        yield tie_convention(spec.ties)
