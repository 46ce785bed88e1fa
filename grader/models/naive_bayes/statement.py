"""What a student is told about a naive Bayes exercise."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, constant, letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.naive_bayes.form import MEAN, VARIANCE
from grader.models.naive_bayes.procedure import NaiveBayes, procedure
from grader.models.naive_bayes.spec import NaiveBayesSpec
from grader.models.parts.deciding import cells, rules
from grader.models.parts.deciding.cells import K
from grader.models.parts.points import X

_ALL, _OWN, _MATCHING = (letter(Symbol("n", index)) for index in ("", "k", "kx"))


def statement(spec: NaiveBayesSpec) -> Statement:
    cases = [[t, *row] for t, row in enumerate(spec.classify, 1)]
    givens = [spec.table(), Table(Text("Cases to classify"), [Text("Case"), *spec.features], cases)]
    if spec.priors:
        priors = spec.priors
        givens.append(
            Table(Text("Priors"), list(map(cells.prior_of, priors)), [list(priors.values())])
        )
    return Statement(
        [
            Text(
                "Classify each case by naive Bayes, estimating the probabilities from the examples."
            )
        ],
        [*givens, *rules.loss_tables(spec)],
        [*_estimates(procedure(spec)), *rules.decision_conventions(spec)],
    )


def _estimates(classifier: NaiveBayes) -> Iterator[Text]:
    spec, likelihood = classifier.spec, cells.likelihood_of(K)
    if not spec.priors:
        share = classifier.frequency(_OWN, _ALL, len(spec.names) * spec.smooth_prior)
        yield Text(
            "Prior: {formula}, where {own} of the {all} examples are in the class.",
            formula=Formula(cells.prior_of(K), "=", share),
            own=Formula(_OWN),
            all=Formula(_ALL),
        )
    if len(spec.gaussian) < len(spec.features):
        values = letter(Symbol("v"))
        yield Text(
            "Likelihood of a value: {formula}, where {matching} of the class's {own} have it.",
            formula=Formula(likelihood, "=", classifier.frequency(_MATCHING, _OWN, values)),
            matching=Formula(_MATCHING),
            own=Formula(_OWN),
        )
        if spec.smoothing:
            yield Text("{v} is how many different values the feature has.", v=Formula(values))
    if spec.gaussian:
        yield Text(
            "These features are normal in each class: {names}. Their likelihood is {formula}, "
            "where the variance is the sum of squared deviations divided by {divisor}.",
            names=spec.gaussian,
            formula=Formula(classifier.density(*map(letter, (X, MEAN, VARIANCE)))),
            divisor=Formula(_OWN - constant(1) if classifier.lost_degrees else _OWN),
        )
    joint = cells.joint_of(K)
    yield Text(
        "The joint score {joint} is the prior times the likelihoods of all features.", joint=joint
    )
