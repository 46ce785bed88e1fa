"""How students get the Gaussian Bayes classifier wrong."""

from collections.abc import Iterator

from grader.engine.prose import Text
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.model import WrongRule
from grader.models.parts.deciding import rules


def wrong_rules(spec: GaussianSpec) -> list[WrongRule]:
    found = [*_estimates(spec), *_discriminants(spec)]
    if spec.classify:
        found.append(rules.WORST_CHOSEN)
    return [*found, *(rules.wrong_decisions(spec) if spec.loss else ())]


def _estimates(spec: GaussianSpec) -> Iterator[WrongRule]:
    if spec.has_own_matrices and any(own.samples for own in spec.classes):
        yield rules.other_divisor(spec.divisor)
        undivided = Text("the sum of products was not divided by the number of samples")
        yield WrongRule("scatter_not_divided", "scatter", undivided, {"divides_scatter": False})
    if spec.size > 1 and spec.sharing != "identity":
        unsigned = Text("the signs of the cofactors were left out of the inverse")
        yield WrongRule("cofactor_sign", "inverse", unsigned, {"signs_cofactors": False})


def _discriminants(spec: GaussianSpec) -> Iterator[WrongRule]:
    yield rules.PRIOR_LEFT_OUT
    yield rules.HALF_LEFT_OUT
    if spec.is_expanded or not spec.loss:
        plain = Text("the prior was added without its logarithm")
        yield WrongRule("prior_without_log", "score", plain, {"logs_priors": False})
    if spec.sharing != "identity":
        euclidean = Text("the covariance was left out, as if the distance were Euclidean")
        yield WrongRule("covariance_left_out", "score", euclidean, {"uses_covariance": False})
        added = Text("the logarithm of the determinant was added instead of subtracted")
        if spec.sharing == "per_class" or (spec.uses_distances and not spec.loss):
            yield WrongRule("log_determinant_sign", "score", added, {"adds_log_determinant": True})
