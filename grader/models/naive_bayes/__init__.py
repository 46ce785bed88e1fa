"""Naive Bayes: p(x, k) = P(k)·Π p(xⱼ|k), a prior times one likelihood for each feature."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from grader.engine.events import Cell, Kind
from grader.engine.expressions import (
    EXP,
    SQRT,
    Call,
    Expr,
    Given,
    Pi,
    Symbol,
    constant,
    letter,
    product,
    total,
)
from grader.engine.forms import Block, Form
from grader.engine.numbers import ZERO, Number
from grader.engine.prose import Formula, Statement, Table, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.derivation import with_cells
from grader.models.fields import read_number
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.naive_bayes.spec import NaiveBayesSpec
from grader.models.naive_bayes.tables import PRESENCE, rows_of
from grader.models.parts import usual_names
from grader.models.parts.arrays import scatter_by_squares
from grader.models.parts.deciding import cells as deciding, rules
from grader.models.parts.deciding.cells import K
from grader.models.parts.deciding.procedure import Decider
from grader.models.parts.measurements import numbers_as_categories
from grader.models.parts.points import X, case_axis, class_axis
from grader.models.variation import Variation

SKILLS = (
    Skill("statistics", Text("Statistics of the classes"), 15, core=True),
    Skill("likelihoods", Text("Likelihoods"), 40, core=True),
    deciding.SCORES._replace(share=20),
    deciding.POSTERIORS._replace(share=15),
    deciding.RISKS._replace(share=15),
    deciding.DECISIONS._replace(share=10),
)

_PRIOR = Kind("prior", Text("prior"), "statistics", least=0, most=1)
MEAN, VARIANCE = Symbol("m", key="m"), Symbol("σ", superscript="2", key="sigma")
DEVIATION = VARIANCE._replace(superscript="")
_MEAN = Kind("mean", Text("mean"), "statistics")
_VARIANCE = Kind("variance", Text("variance"), "statistics", least=0)
_LIKELIHOOD = Kind("likelihood", Text("likelihood"), "likelihoods", least=0)
_2 = constant(2)
_ROOT_OF_2_PI = Call(SQRT, _2 * Pi())
_ALL, _OWN, _MATCHING = (letter(Symbol("n", index)) for index in ("", "k", "kx"))
_FROM_EXAMPLES = Text(
    "Classify each case by naive Bayes, estimating the probabilities from the examples."
)
_FROM_TABLES = Text("Classify each case by naive Bayes, with the given probabilities.")


class Cells:
    def __init__(self, spec: NaiveBayesSpec) -> None:
        features = list(enumerate(spec.features))
        self.moments = {
            j: (
                Cell(f"m{j + 1}", _MEAN, MEAN._replace(of=(name,))),
                Cell(f"variance{j + 1}", _VARIANCE, VARIANCE._replace(of=(name,))),
            )
            for j, name in features
            if not (spec.is_tabulated or spec.is_categorical(j))
        }

        def likelihood(j: int) -> Callable[[Any], Symbol]:
            told = [_evidence(spec, j, case[j]) for case in spec.classify]
            return lambda place: Symbol("p", of=(told[place[0] - 1], "|", spec.names[place[1] - 1]))

        def of_class(cell: Cell, symbol: Callable[[str], Symbol]) -> Cell:
            return replace(cell, symbol_at=lambda place: symbol(spec.names[place[1] - 1]))

        symbols = [Symbol("p", of=(name, "|", K)) for _, name in features]
        cells = deciding.class_cells("p", _LIKELIHOOD, symbols)
        self.likelihoods = [replace(cell, symbol_at=likelihood(j)) for j, cell in enumerate(cells)]
        self.prior = of_class(Cell("prior", _PRIOR, deciding.prior_of(K)), deciding.prior_of)
        self.joint = of_class(
            Cell("joint", deciding.JOINT, deciding.joint_of(K)), deciding.joint_of
        )


def _evidence(spec: NaiveBayesSpec, j: int, value: str) -> str:
    """A value such as "yes" or "2" does not tell its feature."""
    if not spec.is_categorical(j):
        return spec.features[j]
    if spec.is_tabulated:
        return f"{spec.features[j]} = {value}"
    is_shared = any(value in row[:j] or value in row[j + 1 :] for row in spec.rows)
    return f"{spec.columns[j]}={value}" if is_shared or len(value) < 2 else value


class Learned(NamedTuple):
    """What is known of one class. `moments` has a mean and a variance for each Gaussian column."""

    name: str
    rows: Sequence[Sequence[str]]
    prior: Expr
    moments: Mapping[int, tuple[Expr, Expr]]


class NaiveBayes(Decider):
    spec: NaiveBayesSpec

    def __init__(self, spec: NaiveBayesSpec) -> None:
        super().__init__(spec)
        self.cells = Cells(spec)
        self.smoothing = spec.smoothing
        self.lost_degrees = int(spec.divisor == "n-1")

    def run(self, tape: Tape) -> None:
        classes = [self.learn(tape, k, name) for k, name in enumerate(self.spec.names, 1)]
        for t, case in enumerate(tape.rows(self.spec.classify)):
            joints = []
            for k, own in enumerate(classes, 1):
                tape.at(t + 1, k)
                factors = [self.likelihood(tape, own, j, text) for j, text in enumerate(case)]
                joints.append(tape.record(self.cells.joint, self.score(own.prior, factors)))
            tape.at(t + 1)
            self.decide(tape, joints, t, ("classify", t))

    def learn(self, tape: Tape, k: int, name: str) -> Learned:
        tape.at("class", k)
        spec, rows = self.spec, self.spec.rows_of(name)
        prior: Expr
        if spec.priors:
            prior = Given(spec.priors[name], deciding.prior_of(name))
        else:
            kinds = len(spec.names) if spec.smooth_prior else 0
            share = self.frequency(constant(len(rows)), constant(len(spec.rows)), kinds)
            prior = tape.record(self.cells.prior, share)
        moments: dict[int, tuple[Expr, Expr]] = {}
        for j, (mean_cell, variance_cell) in self.cells.moments.items():
            column = [Given(read_number(row[j]), X) for row in rows]
            mean = tape.record(mean_cell, total(column) / constant(len(rows)))
            scatter = total((x - mean) ** 2 for x in column)
            divisor = constant(len(rows) - self.lost_degrees)
            shortcut = scatter_by_squares(column, column, mean, mean) / divisor
            variance = tape.record(variance_cell, scatter / divisor, also=shortcut)
            tape.require_positive(
                variance,
                ("rows",),
                Message(
                    "{feature} does not vary in the class {name}, so it has no density; "
                    "change a value",
                    feature=spec.columns[j],
                    name=name,
                ),
            )
            moments[j] = mean, variance
        return Learned(name, rows, prior, moments)

    def likelihood(self, tape: Tape, own: Learned, j: int, text: str) -> Expr:
        spec, cell = self.spec, self.cells.likelihoods[j]
        if j in own.moments:
            return self.normal_likelihood(tape, cell, text, *own.moments[j])
        count = constant(sum(row[j] == text for row in own.rows))
        rows = constant(self.rows_counted(own))
        return tape.record(cell, self.frequency(count, rows, len(spec.values[j])))

    def normal_likelihood(
        self, tape: Tape, cell: Cell, text: str, mean: Expr, variance: Expr
    ) -> Expr:
        x, deviation = Given(read_number(text), X), Call(SQRT, variance)
        by_z = Call(EXP, -(((x - mean) / deviation) ** 2 / _2)) / (deviation * _ROOT_OF_2_PI)
        return tape.record(cell, self.density(x, mean, variance), also=by_z)

    def score(self, prior: Expr, likelihoods: Sequence[Expr]) -> Expr:
        return product(prior, *likelihoods)

    def rows_counted(self, own: Learned) -> int:
        """Among how many examples a value's frequency is taken."""
        return len(own.rows)

    def frequency(self, count: Expr, rows: Expr, kinds: int | Expr) -> Expr:
        """With smoothing, as if each of the `kinds` had been seen that many more times."""
        if not self.smoothing or (isinstance(kinds, int) and not kinds):
            return count / rows
        extra = Given(self.smoothing)
        many = constant(kinds) if isinstance(kinds, int) else kinds
        added = product(None if self.smoothing == 1 else extra, many)
        return self.smoothed(count, extra, rows, added)

    def smoothed(self, count: Expr, extra: Expr, rows: Expr, extra_rows: Expr) -> Expr:
        return (count + extra) / (rows + extra_rows)

    def density(self, x: Expr, mean: Expr, variance: Expr) -> Expr:
        return Call(EXP, -((x - mean) ** 2 / (_2 * variance))) / Call(SQRT, _2 * Pi() * variance)


class TabulatedBayes(NaiveBayes):
    """The priors and the likelihoods are given, so nothing is estimated."""

    def likelihood(self, tape: Tape, own: Learned, j: int, text: str) -> Expr:
        spec, cell = self.spec, self.cells.likelihoods[j]
        feature, k = spec.features[j], spec.names.index(own.name)
        if normal := spec.normal.get(feature):
            spread = Given(normal.spreads[k], VARIANCE if normal.variance else DEVIATION)
            variance = spread if normal.variance else self.variance_from(spread)
            return self.normal_likelihood(tape, cell, text, Given(normal.mean[k], MEAN), variance)
        table = spec.likelihoods[feature]
        if isinstance(table, dict):
            return tape.repeat(cell, Given(table[text][k]))
        if PRESENCE[text]:
            return tape.repeat(cell, Given(table[k]))
        return tape.record(cell, self.absence(Given(table[k])))

    def absence(self, presence: Expr) -> Expr:
        return 1 - presence

    def variance_from(self, deviation: Expr) -> Expr:
        return deviation**2


def classifier_for(spec: NaiveBayesSpec) -> NaiveBayes:
    return TabulatedBayes(spec) if spec.is_tabulated else NaiveBayes(spec)


def form(spec: NaiveBayesSpec) -> Form:
    case, classes = case_axis(len(spec.classify)), class_axis(spec.names)
    statistics = Block(("class", classes), title=Text("Statistics of the classes"))
    factors = Block((case, classes))
    outline = Form([statistics, factors, Block((case,))], factors, has_steps=False)
    return with_cells(outline, classifier_for(spec))


def statement(spec: NaiveBayesSpec) -> Statement:
    classifier = classifier_for(spec)
    cases = [[t, *row] for t, row in enumerate(spec.classify, 1)]
    givens = list(_given_tables(spec)) if spec.is_tabulated else [spec.table()]
    givens.append(Table(Text("Cases to classify"), [Text("Case"), *spec.features], cases))
    if spec.priors:
        priors = spec.priors
        givens.append(
            Table(Text("Priors"), list(map(deciding.prior_of, priors)), [list(priors.values())])
        )
    joint = Text(
        "The joint score {joint} is the prior times the likelihoods of all features.",
        joint=deciding.joint_of(K),
    ).examined()
    likelihoods = _table_conventions(classifier) if spec.is_tabulated else _estimates(classifier)
    return Statement(
        [_FROM_TABLES if spec.is_tabulated else _FROM_EXAMPLES],
        [*givens, *rules.loss_tables(spec)],
        [*likelihoods, joint, *rules.decision_conventions(classifier)],
    )


def _given_tables(spec: NaiveBayesSpec) -> Iterator[Table]:
    if spec.likelihoods:
        header = [Text("Feature"), Text("Value"), *map(deciding.likelihood_of, spec.names)]
        rows = [
            [feature, value, *row]
            for feature, table in spec.likelihoods.items()
            for value, row in rows_of(table).items()
        ]
        yield Table(Text("Likelihoods"), header, rows)
    for feature, normal in spec.normal.items():
        columns = zip(spec.names, normal.mean, normal.spreads, strict=True)
        yield Table(
            Text("Distribution of {name}", name=feature),
            [Text("Class"), MEAN, VARIANCE if normal.variance else DEVIATION],
            list(columns),
        )


def _table_conventions(classifier: NaiveBayes) -> Iterator[Text]:
    spec = classifier.spec
    if spec.likelihoods:
        yield Text("A likelihood that stands in the table need not be copied.")
    if any(isinstance(table, list) for table in spec.likelihoods.values()):
        yield Text(
            "The likelihood that a feature is absent is 1 minus that of its presence."
        ).examined()
    if spec.normal:
        yield Text(
            "These features are normal in each class: {names}. Their likelihood is {formula}.",
            names=list(spec.normal),
            formula=Formula(classifier.density(*map(letter, (X, MEAN, VARIANCE)))),
        ).examined(_normal_features(list(spec.normal)))


def _normal_features(names: list[str]) -> Text:
    return Text("These features are normal in each class: {names}.", names=names)


def _smoothing(count: Number) -> Text:
    if not count:
        return Text("not used")
    return Text("additive (Laplace), with the pseudocount {count}", count=count)


def _estimates(classifier: NaiveBayes) -> Iterator[Text]:
    spec, likelihood = classifier.spec, deciding.likelihood_of(K)
    if not spec.priors:
        share = classifier.frequency(_OWN, _ALL, len(spec.names) * spec.smooth_prior)
        yield Text(
            "Prior: {formula}, where {own} of the {all} examples are in the class.",
            formula=Formula(deciding.prior_of(K), "=", share),
            own=Formula(_OWN),
            all=Formula(_ALL),
        ).examined(
            Text(
                "Smoothing of the priors: {smoothing}.",
                smoothing=_smoothing(spec.smoothing * spec.smooth_prior),
            )
        )
    if len(spec.gaussian) < len(spec.features):
        values = letter(Symbol("v"))
        yield Text(
            "Likelihood of a value: {formula}, where {matching} of the class's {own} have it.",
            formula=Formula(likelihood, "=", classifier.frequency(_MATCHING, _OWN, values)),
            matching=Formula(_MATCHING),
            own=Formula(_OWN),
        ).examined(
            Text("Smoothing of the likelihoods: {smoothing}.", smoothing=_smoothing(spec.smoothing))
        )
        if spec.smoothing:
            yield Text(
                "{v} is how many different values the feature has.", v=Formula(values)
            ).examined()
    if spec.gaussian:
        yield Text(
            "These features are normal in each class: {names}. Their likelihood is {formula}, "
            "where the variance is the sum of squared deviations divided by {divisor}.",
            names=spec.gaussian,
            formula=Formula(classifier.density(*map(letter, (X, MEAN, VARIANCE)))),
            divisor=Formula(_OWN - constant(1) if classifier.lost_degrees else _OWN),
        ).examined(_normal_features(spec.gaussian), usual_names.divisor(classifier.lost_degrees))


def wrong_rules(spec: NaiveBayesSpec) -> Iterator[WrongRule]:
    yield rules.prior_left_out(score=lambda self, prior, likelihoods: product(*likelihoods))
    yield from _wrong_readings(spec) if spec.is_tabulated else _wrong_estimates(spec)
    if spec.gaussian or any(normal.variance for normal in spec.normal.values()):
        squared = Text("the variance was put in the place of the standard deviation")
        density = {"density": lambda self, x, m, v: NaiveBayes.density(self, x, m, v**2)}
        yield WrongRule("variance_for_deviation", "likelihood", squared, density)
    yield from rules.wrong_decisions(spec)


def _wrong_readings(spec: NaiveBayesSpec) -> Iterator[WrongRule]:
    if any(isinstance(table, list) for table in spec.likelihoods.values()):
        present = Text("an absent feature was given the likelihood of its presence")
        as_present = {"absence": lambda self, presence: presence}
        yield WrongRule("complement_left_out", "likelihood", present, as_present)
    if any(normal.deviation for normal in spec.normal.values()):
        unsquared = Text("the standard deviation was put in the place of the variance")
        as_variance = {"variance_from": lambda self, deviation: deviation}
        yield WrongRule("deviation_for_variance", "likelihood", unsquared, as_variance)


def _wrong_estimates(spec: NaiveBayesSpec) -> Iterator[WrongRule]:
    if len(spec.gaussian) < len(spec.features):
        of_all = Text("the count was divided by the number of all examples, not of the class's")
        all_rows = {"rows_counted": lambda self, own: len(spec.rows)}
        yield WrongRule("divided_by_all", "likelihood", of_all, all_rows)
    if spec.smoothing:
        plain = Text("the smoothing was left out")
        yield WrongRule("smoothing_left_out", "likelihood", plain, {"smoothing": ZERO})
        half = Text("the smoothing was added to the count, but not to its divisor")
        count_only = {"smoothed": lambda self, count, extra, rows, _: (count + extra) / rows}
        yield WrongRule("divisor_not_smoothed", "likelihood", half, count_only)
    if spec.gaussian:
        yield rules.other_divisor(spec.divisor)


MODEL = Model(
    name="naive_bayes",
    title=Text("The naive Bayes classifier"),
    area=Area.CLASSIFIERS,
    common_names=("naive Bayesian classifier", "Laplace smoothing", "spam filter"),
    spec=NaiveBayesSpec,
    skills=SKILLS,
    form=form,
    procedure=classifier_for,
    statement=statement,
    wrong_rules=wrong_rules,
    cautions=partial(
        numbers_as_categories,
        remedy=Text(
            "List the column under “gaussian”, or divide it at a threshold into “low” and “high”."
        ),
    ),
    variation=Variation(
        columns=("rows",),
        positive=("loss", "likelihoods"),
        summed={"likelihoods": (1,)},
    ),
)
