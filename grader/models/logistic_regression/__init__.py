"""Logistic regression: training by gradient descent, and the probability and class of an input."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import EXP, LOG10, Call, Expr, letter
from grader.engine.forms import Block, Form
from grader.engine.prose import Formula, Statement, Text
from grader.models.logistic_regression import cells
from grader.models.logistic_regression.procedure import Logistic
from grader.models.logistic_regression.spec import LogisticSpec
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.boundaries import BOUNDARY_CONVENTION, BOUNDARY_TASK
from grader.models.parts.points import RESULT
from grader.models.parts.regression import descent_sheet
from grader.models.parts.regression.descent import ERROR, Row
from grader.models.parts.regression.descent_rules import wrong_descents
from grader.models.parts.regression.measures import defined
from grader.models.parts.regression.spec import Y, input_symbols
from grader.models.variation import Variation


def form(spec: LogisticSpec) -> Form:
    logistic = Logistic(spec)
    boundary = Block(("final",), [logistic.boundary_cell], RESULT)
    return descent_sheet.form(logistic, [boundary] * spec.boundary)


def statement(spec: LogisticSpec) -> Statement:
    logistic = Logistic(spec)
    return Statement(
        list(_task(logistic)), descent_sheet.givens(logistic), list(_conventions(logistic))
    )


def _shown_classes(spec: LogisticSpec) -> Sequence[object]:
    """Without quotation marks, a class such as no would read as a word of its sentence."""
    return [Text("“{name}”", name=name) for name in spec.names] or spec.levels


def _task(logistic: Logistic) -> Iterator[Text]:
    spec, p = logistic.spec, cells.P.symbol
    _, positive = _shown_classes(spec)
    yield Text(
        "A logistic model gives the probability {p} of the class {name}.", p=p, name=positive
    ).needed()
    by_ascent, by_descent = Text("Train it by gradient ascent."), descent_sheet.TRAINING
    yield from descent_sheet.task(logistic, by_ascent if logistic.ascends else by_descent)
    if spec.boundary:
        yield BOUNDARY_TASK
    if spec.predict:
        wanted = [Text("odds").asking("odds")] * spec.odds
        wanted += [Text("probability").asking("predict.p"), Text("class").asking("predict.class")]
        yield Text("Find for each new input: {quantities}.", quantities=wanted)


def _conventions(logistic: Logistic) -> Iterator[Text]:
    spec, z = logistic.spec, letter(cells.Z.symbol)
    x = list(map(letter, input_symbols(spec.inputs)))
    yield defined(cells.Z, logistic.weighted_sum(x, descent_sheet.weight_letters(logistic)))
    if spec.odds:
        yield defined(cells.ODDS, Call(EXP, z))
    yield defined(cells.P, logistic.probability(z))
    if spec.x:
        yield from _loss_conventions(logistic, x)
    if spec.predict or spec.boundary:
        negative, positive = _shown_classes(spec)
        yield Text(
            "The class is {positive} if {test}, and {negative} otherwise.",
            positive=positive,
            negative=negative,
            test=Formula(cells.P.symbol, "≥", spec.threshold),
        )
    if spec.boundary:
        yield BOUNDARY_CONVENTION


def _loss_conventions(logistic: Logistic, x: list[Expr]) -> Iterator[Text]:
    spec, y, p, error = logistic.spec, letter(Y), letter(cells.P.symbol), letter(ERROR.symbol)
    if spec.names:
        coded = zip(_shown_classes(spec), spec.levels, strict=True)
        codes = [
            Text("{value} for {name}", name=name, value=Formula(y, "=", level))
            for name, level in coded
        ]
        yield Text("In the formulas, {codes}.", codes=codes).examined(
            Text("As targets, take {codes}.", codes=codes)
        )
    if spec.trains or spec.final_gradient or logistic.is_squared:
        yield descent_sheet.error_convention(logistic, logistic.error(p, logistic.target(y)))
        if logistic.is_bipolar:
            yield Text("In the error, the class −1 counts as 0.").for_closed_book()
    loss = error**2 if logistic.is_squared else _cross_entropy(logistic, y, p)
    rows = [*logistic.training_cells * spec.trains, *logistic.final_cells * spec.has_final_pass]
    if cells.SAMPLE_LOSS in rows:
        yield defined(cells.SAMPLE_LOSS, loss)
        loss = letter(cells.SAMPLE_LOSS.symbol)
    yield from descent_sheet.conventions(logistic, Row(x, y, p, error, loss))


def _cross_entropy(logistic: Logistic, y: Expr, p: Expr) -> Expr:
    """One formula for both classes, as textbooks print it."""
    if logistic.is_bipolar:
        return logistic.loss_from_sum(-(y * letter(cells.Z.symbol)))
    likelihood = y * logistic.logarithm(p) + (1 - y) * logistic.logarithm(1 - p)
    return likelihood if logistic.ascends else -likelihood


def wrong_rules(spec: LogisticSpec) -> Iterator[WrongRule]:
    yield from wrong_descents(spec, spec.loss)
    no_minus = Text("the minus sign was left out of the sigmoid's exponent")
    changes = {"probability": lambda self, z: 1 / (1 + Call(EXP, z))}
    yield WrongRule("exponent_sign", "probability", no_minus, changes)
    is_squared = spec.loss in ("squared", "half_squared")
    if spec.trains or spec.final_gradient:
        left_out = Text("the activation's derivative was left out of the correction")
        kept = Text("the gradient has the sigmoid's derivative, which the cross-entropy cancels")
        other = {"derivative": lambda self, p: [] if is_squared else [p, 1 - p]}
        yield WrongRule("other_derivative", "gradient", left_out if is_squared else kept, other)
    if spec.x and not is_squared:
        yield from _wrong_losses()


def _wrong_losses() -> Iterator[WrongRule]:
    base = Text("the logarithm to base 10 was taken instead of the natural one")
    yield WrongRule("other_base", "loss", base, {"logarithm": lambda _, p: Call(LOG10, p)})
    one_minus = Text("only the first term of the cross-entropy got its minus sign")
    yield WrongRule("loss_sign", "loss", one_minus, {"sample_loss": _with_one_minus})


def _with_one_minus(logistic: Logistic, p: Expr, *, is_positive: bool) -> Expr:
    right = Logistic.sample_loss(logistic, p, is_positive=is_positive)
    return right if is_positive else -right


MODEL = Model(
    name="logistic_regression",
    title=Text("Logistic regression"),
    spec=LogisticSpec,
    skills=cells.SKILLS,
    form=form,
    procedure=Logistic,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(measured=("x", "predict"), sized=("weights", "bias")),
    area=Area.REGRESSION,
    common_names=("logit", "sigmoid", "binary cross-entropy", "log loss", "odds"),
)
