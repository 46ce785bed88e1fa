"""The Bayes classifier for normally distributed classes, and how students get it wrong."""

from collections.abc import Iterator

from grader.engine.expressions import LN, Call, total
from grader.engine.prose import Text
from grader.models.gaussian_bayes.estimation import Spread
from grader.models.gaussian_bayes.form import SKILLS, form
from grader.models.gaussian_bayes.procedure import GaussianBayes
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.gaussian_bayes.statement import statement
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.deciding import rules
from grader.models.parts.distances import squared
from grader.models.parts.matrices import determinant, minor
from grader.models.variation import Variation


def wrong_rules(spec: GaussianSpec) -> Iterator[WrongRule]:
    yield from _wrong_estimates(spec)
    yield from _wrong_discriminants(spec)
    if spec.classify:
        yield rules.WORST_CHOSEN
    if spec.loss:
        yield from rules.wrong_decisions(spec)


def _wrong_estimates(spec: GaussianSpec) -> Iterator[WrongRule]:
    if spec.has_own_matrices and any(own.samples for own in spec.classes):
        yield rules.other_divisor(spec.divisor)
        undivided = Text("the sum of products was not divided by the number of samples")
        averaged = {"averaged": lambda self, scatter, divisor: scatter}
        yield WrongRule("scatter_not_divided", "scatter", undivided, averaged)
    if spec.size > 1 and spec.sharing != "identity":
        unsigned = Text("the signs of the cofactors were left out of the inverse")
        cofactor = {"cofactor": lambda self, matrix, i, j: determinant(minor(matrix, i, j))}
        yield WrongRule("cofactor_sign", "inverse", unsigned, cofactor)


def _wrong_discriminants(spec: GaussianSpec) -> Iterator[WrongRule]:
    yield rules.prior_left_out(
        discriminant=lambda self, prior, q, det: total(self.spread_terms(q, det)),
        loss_odds=lambda self, threshold: threshold,
    )
    whole = {"distance_term": lambda self, q: -q, "exponent": lambda self, q: -q}
    yield WrongRule("half_left_out", "score", Text("the factor ½ was left out"), whole)
    if spec.is_expanded or not spec.loss:
        plain = Text("the prior was added without its logarithm")
        yield WrongRule("prior_without_log", "score", plain, {"prior_term": lambda self, p: p})
    if spec.sharing == "identity":
        return
    yield WrongRule(
        "covariance_left_out",
        "score",
        Text("the covariance was left out, as if the distance were Euclidean"),
        {
            "squared_distance": lambda self, x, mean, spread: squared(x, mean),
            "linear_coefficients": lambda self, mean, spread: mean,
            "square_coefficients": lambda self, spread: Spread().squares(spec.size),
        },
    )
    if spec.sharing == "per_class" or (spec.uses_distances and not spec.loss):
        added = Text("the logarithm of the determinant was added instead of subtracted")
        volume = {"volume_term": lambda self, det: Call(LN, det) / 2}
        yield WrongRule("log_determinant_sign", "score", added, volume)


MODEL = Model(
    name="gaussian_bayes",
    title=Text("The Gaussian Bayes classifier"),
    area=Area.CLASSIFIERS,
    common_names=(
        "quadratic discriminant analysis",
        "QDA",
        "normal discriminant functions",
        "Mahalanobis distance",
        "Gaussian discriminant analysis",
    ),
    spec=GaussianSpec,
    skills=SKILLS,
    form=form,
    procedure=GaussianBayes,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(
        placed=("classes.*.samples", "classes.*.mean", "classify"),
        positive=("classes.*.variance", "loss"),
        symmetric=("classes.*.covariance", "covariance"),
        axes=("classes.*.samples", "classes.*.mean", "classify"),
        groups=("classes.*.samples",),
    ),
)
