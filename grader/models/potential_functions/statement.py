"""What a student is told about the method of potential functions."""

from collections.abc import Iterator

from grader.engine.expressions import Expr, Symbol, letter, product, total
from grader.engine.prose import Formula, Statement, Text
from grader.models.parts import points, usual_names
from grader.models.parts.distances import D, distance_convention
from grader.models.parts.labelled_points import labelled_table
from grader.models.parts.points import X
from grader.models.parts.rounds import exact_epochs, most_epochs
from grader.models.potential_functions.charges import ALPHA, Charges, Q
from grader.models.potential_functions.series import C, hermite_of, polynomial
from grader.models.potential_functions.spec import PotentialSpec
from grader.models.potential_functions.training import CORRECTION, TOTAL_AT_X, K, Z

_K_OF_X = K._replace(of=(X, ",", Z))
_H, _PHI = Symbol("H", key="hermite"), Symbol("φ", key="term")


def statement(spec: PotentialSpec) -> Statement:
    task = [Text("Find the decision function by the method of potential functions.")]
    givens = [labelled_table(spec, Text("Samples"), spec.samples)]
    if spec.classify:
        task = [*task * spec.training, points.CLASSIFY_TASK]
        givens.append(points.point_table(spec, points.TO_CLASSIFY, spec.classify))
    sides = Text(
        "The total potential {total} is positive for class {first}, and negative for class "
        "{second}.",
        total=TOTAL_AT_X,
        first=spec.names[0],
        second=spec.names[1],
    )
    potential = _series(spec) if spec.is_a_series else _charges(spec)
    return Statement(task, givens, [sides, *potential, *_training(spec)])


def _charges(spec: PotentialSpec) -> Iterator[Text]:
    charges, source = Charges(spec), X.numbered("t")
    formulas = [Formula(_K_OF_X, "=", charges.falling(product(charges.alpha, letter(D))))]
    formulas += [Formula(ALPHA, "=", spec.alpha)] * (charges.alpha is not None)
    yield Text(
        "The potential of a sample {z} at {x}: {formula}.", z=Z, x=X, formula=formulas
    ).needed()
    yield distance_convention(spec.distance, spec.size, Z)
    term = letter(Q.numbered("t")) * letter(K._replace(of=(X, ",", source)))
    summed = Formula(TOTAL_AT_X, "=", "∑", term)
    if spec.training:
        yield Text(
            "{formula}, where a sample's charge is the sum of its corrections.", formula=summed
        )
    else:
        yield Text(
            "{formula}, where a sample's charge is 1 or −1, by its class.", formula=summed
        ).examined(Text("There is no training: each sample has a charge of size 1."))


def _series(spec: PotentialSpec) -> Iterator[Text]:
    at_x, at_z = (letter(_PHI._replace(of=(point,))) for point in (X, Z))
    summed = Formula(_K_OF_X, "=", "∑", at_x * at_z)
    yield Text(
        "The potential of a sample {z} at {x}: {formula}.", z=Z, x=X, formula=summed
    ).needed()
    terms = [
        Formula(product(*map(_named, term, points.axes_of(spec.size)))) for term in spec.series
    ]
    degrees = sorted({degree for term in spec.series for degree in term})
    yield Text(
        "The terms {term} are {terms}, with the Hermite polynomials {polynomials}.",
        term=Formula(at_x),
        terms=terms,
        polynomials=[Formula(_named(n, X), "=", hermite_of(n, letter(X))) for n in degrees],
    ).needed()


def _named(degree: int, x: Symbol) -> Expr:
    return letter(_H.numbered(degree)._replace(of=(x,)))


def _training(spec: PotentialSpec) -> Iterator[Text]:
    if not spec.training:
        return
    r = CORRECTION.symbol
    yield Text(
        "Start from {start}, and take the samples in the order given, epoch after epoch. After "
        "each sample {z}: {update}.",
        start=Formula(TOTAL_AT_X, "=", total([])),
        z=Z,
        update=Formula(TOTAL_AT_X, "←", letter(TOTAL_AT_X) + letter(r) * letter(_K_OF_X)),
    ).examined(
        Text("The total potential starts at 0, and a correction has the size 1."),
        usual_names.IN_ORDER,
    )
    yield Text(
        "The correction {r} is 0 if the total potential at the sample has the sign of its class. "
        "Otherwise it is 1 for class {first}, and −1 for class {second}.",
        r=r,
        first=spec.names[0],
        second=spec.names[1],
    ).examined()
    if spec.zero_is_wrong:
        yield Text("A total potential of 0 counts as wrong.")
    else:
        yield Text("A total potential of 0 counts as right, except at the very first sample.")
    if spec.epochs:
        yield exact_epochs(spec.epochs)
    else:
        yield Text("Stop as soon as every sample has been right since the last correction.")
        yield most_epochs(spec.max_epochs)


def instructions(spec: PotentialSpec) -> Iterator[Text]:
    if not spec.is_a_series:
        yield Text(
            "In each row, {first}, {second} and so on are the potentials of the first sample, the "
            "second and so on at that row's point.",
            first=K.numbered(1),
            second=K.numbered(2),
        )
        return
    powers, x = max(spec.series), list(map(letter, points.axes_of(spec.size)))
    yield Text(
        "Multiply the potentials out. {own} and {total} are the coefficients in a sample's own "
        "potential and in the total after the step. Their indices are the powers of the inputs: "
        "{example} multiplies {monomial}.",
        own=K,
        total=C,
        example=C.numbered(*powers),
        monomial=Formula(polynomial([(powers, 1)], x)),
    ).needed()
    yield Text("Unchanged coefficients may be left out.")
