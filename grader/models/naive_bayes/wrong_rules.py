"""How students get naive Bayes wrong."""

from collections.abc import Iterator

from grader.engine.numbers import ZERO
from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.naive_bayes.spec import NaiveBayesSpec
from grader.models.parts.deciding import rules


def wrong_rules(spec: NaiveBayesSpec) -> list[WrongRule]:
    return [rules.PRIOR_LEFT_OUT, *_wrong_likelihoods(spec), *rules.wrong_decisions(spec)]


def _wrong_likelihoods(spec: NaiveBayesSpec) -> Iterator[WrongRule]:
    if len(spec.gaussian) < len(spec.features):
        of_all = Text("the count was divided by the number of all examples, not of the class's")
        yield WrongRule("divided_by_all", "likelihood", of_all, {"counts_all_rows": True})
    if spec.smoothing:
        plain = Text("the smoothing was left out")
        yield WrongRule("smoothing_left_out", "likelihood", plain, {"smoothing": ZERO})
        half = Text("the smoothing was added to the count, but not to its divisor")
        yield WrongRule("divisor_not_smoothed", "likelihood", half, {"smooths_divisor": False})
    if spec.gaussian:
        yield rules.other_divisor(spec.divisor)
        squared = Text("the variance was put in the place of the standard deviation")
        changes = {"takes_variance_for_deviation": True}
        yield WrongRule("variance_for_deviation", "likelihood", squared, changes)
