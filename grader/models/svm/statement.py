"""What a student is told about an exercise on a support vector machine or a Gram matrix."""

from collections.abc import Iterator

from grader.engine.expressions import Expr, letter
from grader.engine.numbers import ZERO, Number
from grader.engine.prose import Formula, Notation, Statement, Table, Text
from grader.models.parts import points
from grader.models.parts.points import X
from grader.models.parts.two_classes import class_values
from grader.models.svm.form import ALPHA, GAMMA, MARGIN, SIGMA, B, F, H, K, W, Y, Z
from grader.models.svm.procedure import Svm
from grader.models.svm.spec import SvmSpec

_F_OF_Z = F._replace(of=(Z,))
_X_I, _X_J = X.numbered("i"), X.numbered("j")
_ALPHA_I, _Y_I = letter(ALPHA.numbered("i")), letter(Y.numbered("i"))


def statement(spec: SvmSpec) -> Statement:
    svm = Svm(spec)
    conventions = [*_kernel(svm), *(_machine(svm) if spec.labels else ())]
    return Statement(list(_task(svm)), list(givens(spec)), conventions)


def _task(svm: Svm) -> Iterator[Text]:
    spec = svm.spec
    if spec.own_gram != "none":
        yield Text("Find the Gram matrix.").asking("gram")
    if spec.multipliers:
        yield Text(
            "A support vector machine has the given multipliers. Find its decision function."
        )
    elif spec.labels:
        yield Text("Find the support vector machine with a hard margin for these samples.").stating(
            Text("The margin is hard.")
        )
    if spec.support_vectors:
        yield Text(
            "The support vectors are the samples {numbers}.", numbers=spec.support_vectors
        ).needed()
    if spec.labels:
        yield from uses(svm)


def uses(svm: Svm) -> Iterator[Text]:
    """What is to be done with the machine once it is known."""
    if svm.cells.has_margin:
        yield Text("Find its margin.").asking("margin")
    if svm.spec.classify:
        yield points.CLASSIFY_TASK


def givens(spec: SvmSpec) -> Iterator[Table]:
    header: list[object] = [*points.axes_of(spec.size)]
    columns: list[list[object]] = [list(axis) for axis in zip(*spec.samples, strict=True)]
    classes = class_values(spec.labels or ())
    for title, column in ((Text("Class"), classes), (ALPHA, spec.multipliers)):
        if column:
            header.append(title)
            columns.append(list(column))
    if columns:
        yield points.numbered_table(spec, Text("Samples"), header, zip(*columns, strict=True))
    weights = {W.numbered(i): each for i, each in enumerate(spec.weights or (), 1)}
    constants = {**weights, GAMMA: spec.gamma, SIGMA: spec.sigma, B: spec.bias}
    if given := {symbol: value for symbol, value in constants.items() if value is not None}:
        yield Table(Text("Given values"), list(given), [list(given.values())])
    if spec.classify:
        yield points.point_table(spec, points.TO_CLASSIFY, spec.classify)


def _kernel(svm: Svm) -> Iterator[Text]:
    spec, inner = svm.spec, letter(X) * letter(Z)
    if spec.kernel == "rbf":
        formula = svm.radial(Notation("‖", letter(X) - letter(Z), "‖") ** 2)
    else:
        formula = inner if spec.is_linear else svm.polynomial(inner)
    if not spec.is_linear or spec.own_gram != "none":
        yield Text(
            "The kernel is {formula}.", formula=Formula(K._replace(of=(X, ",", Z)), "=", formula)
        ).needed()
    if spec.own_gram == "none":
        return
    entry = letter(K._replace(of=(_X_I, ",", _X_J)))
    if svm.is_signed:
        defined = Formula(H.numbered("i", "j"), "=", _Y_I * letter(Y.numbered("j")) * entry)
    else:
        defined = Formula(K.numbered("i", "j"), "=", entry + 1 if svm.is_appended else entry)
    signs = [Text("The Gram matrix carries the signs of the classes.")] * svm.is_signed
    if spec.given_support:
        yield Text("The matrix has {entry}, for each two support vectors.", entry=defined).examined(
            *signs, Text("The matrix is that of the support vectors alone.")
        )
    else:
        yield Text("The matrix has {entry}, for each two samples.", entry=defined).examined(*signs)


def signs_of_classes(spec: SvmSpec) -> Text:
    positive, negative = class_values(spec.names)
    return Text(
        "The class “{positive}” has {plus}, and the class “{negative}” has {minus}.",
        positive=positive,
        negative=negative,
        plus=Formula(Y, "=", Number(1)),
        minus=Formula(Y, "=", Number(-1)),
    )


def sign_of_bias(spec: SvmSpec) -> Text:
    if spec.bias_sign == "plus":
        return Text("The decision function has the bias {b} added.", b=B)
    return Text("The decision function has the bias {b} subtracted.", b=B)


def _machine(svm: Svm) -> Iterator[Text]:
    spec = svm.spec
    yield signs_of_classes(spec)
    kernel = letter(K._replace(of=(_X_I, ",", Z)))
    unbiased = letter(W) * letter(Z) if spec.is_linear else _summed(svm, kernel)
    yield Text(
        "The decision function is {formula}. At each support vector it equals {y}.",
        formula=Formula(_F_OF_Z, "=", svm.biased(unbiased, letter(B))),
        y=Y,
    ).examined(sign_of_bias(spec))
    yield from _multipliers(svm)
    yield from rules_of_use(svm)


def rules_of_use(svm: Svm) -> Iterator[Text]:
    if svm.cells.has_margin:
        margin = svm.margin(Notation("‖", W, "‖"))
        yield Text(
            "The margin is {formula}.", formula=Formula(MARGIN.symbol, "=", margin)
        ).examined(
            Text("The margin is the whole width of the band.")
            if svm.spec.margin == "width"
            else Text("The margin is half the width of the band.")
        )
    if svm.spec.classify:
        positive, _ = class_values(svm.spec.names)
        yield Text("Choose “{name}” where {test}.", name=positive, test=Formula(_F_OF_Z, "≥", ZERO))


def _multipliers(svm: Svm) -> Iterator[Text]:
    spec = svm.spec
    if svm.is_appended:
        bias = Notation("∑", _ALPHA_I, is_product=True)
        yield Text(
            "Append an input of 1 to each support vector. The multipliers may then have either "
            "sign, and {formula}.",
            formula=Formula(B, "=", bias if spec.bias_sign == "plus" else -bias),
        ).examined(
            Text(
                "Append an input of 1 to each support vector. The multipliers may then have "
                "either sign."
            )
        )
    elif spec.own_method == "dual" and not spec.multipliers:
        balance = Formula("∑", _ALPHA_I * _Y_I, "=", ZERO)
        yield Text("No multiplier is negative, and {formula}.", formula=balance)
    if spec.own_method != "geometric" and not spec.given_support:
        yield Text("A sample that is no support vector has the multiplier 0.").examined()
    if spec.own_method != "geometric" and spec.is_linear:
        yield Text(
            "The weights are {formula}.", formula=Formula(W, "=", _summed(svm, letter(_X_I)))
        )


def _summed(svm: Svm, factor: Expr) -> Expr:
    return Notation("∑", svm.weight(_ALPHA_I, _Y_I) * factor, is_product=True)
