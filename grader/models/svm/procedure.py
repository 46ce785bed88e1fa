"""The Gram matrix, the support vectors with their multipliers, and the machine that they give."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import product as pairs_of
from typing import Any, TypeAlias

from grader.engine.decisions import Decision, Outcomes, Span, Step
from grader.engine.expressions import EXP, SQRT, Call, Expr, Given, constant, dot, product, total
from grader.engine.freedom import OneOf
from grader.engine.numbers import Number, UndefinedError
from grader.engine.prose import Formula, Polynomial, Text, Valuer
from grader.engine.solving import UnsolvableError
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.parts import points
from grader.models.parts.arrays import Quantities, given_vector, mean_of, record_each, show_array
from grader.models.parts.directions import length_of
from grader.models.parts.linear_systems import Unknown
from grader.models.parts.two_classes import class_values
from grader.models.svm import picture
from grader.models.svm.form import ALPHA, BIAS, GAMMA, MARGIN, SIGMA, VALUE, B, Cells, H, K, W, Y, Z
from grader.models.svm.optimum import InseparableError, Optimum
from grader.models.svm.spec import SvmSpec

BySample: TypeAlias = Mapping[int, Expr]
Gram: TypeAlias = Mapping[tuple[int, int], Expr]

MOST_SUPPORT_VECTORS = 10
# Given multipliers are often rounded, so the biases from two support vectors may differ by this.
_ROUNDED_BIAS = Number(1, 10)


class SupportVectors(Decision):
    """The samples on the margin. Where fewer are enough to fix it, those are right too."""

    __slots__ = ("sets",)

    def __init__(self, sets: Outcomes) -> None:
        self.parts = ()
        self.sets = sets

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return self.sets


class Svm:
    def __init__(self, spec: SvmSpec) -> None:
        self.spec = spec
        self.cells = Cells(spec)
        numbered = list(enumerate(spec.samples, spec.first_index))
        self.x = [given_vector(x, points.X.numbered(t)) for t, x in numbered]
        self.y = [Given(y, Y.numbered(t)) for t, y in enumerate(spec.signs, spec.first_index)]
        self.gamma = None if spec.gamma is None else Given(spec.gamma, GAMMA)
        self.is_appended = spec.own_method == "appended"
        self.is_signed = spec.own_gram == "signed"

    def run(self, tape: Tape) -> None:
        spec = self.spec
        gram = self.gram(tape, spec.gram_rows) if spec.own_gram != "none" else {}
        if not spec.labels:
            tape.draw(picture.similarities, spec, gram)
            return
        support = spec.given_support if spec.multipliers else self.support_vectors(tape)
        if spec.own_method == "geometric":
            alphas: BySample = {}
            w = self.shortest_weights(tape, support)
        else:
            alphas = self.given_multipliers()
            if not alphas:
                gram = gram or self.gram(tape, support)
                alphas = self.multipliers(tape, support, gram)
            w = self.weights(tape, alphas)
        b = self.bias(tape, {s: self.unbiased_at(s, alphas, w, gram) for s in support}, alphas)
        for s in support if self.cells.checks else ():
            tape.record(self.cells.checks[s], self.value(alphas, w, b, self.x[s]))
        if self.cells.has_margin:
            tape.require_positive(
                length_of(w), ("multipliers",), Message("they give w = 0; change them")
            )
            # At the optimum of a hard margin, ‖w‖² = Σ α.
            is_optimum = spec.own_method == "dual" and spec.bias is None
            also = self.margin(Call(SQRT, total(alphas.values()))) if is_optimum else None
            tape.record(MARGIN, self.margin(length_of(w)), also=also)
        decision_function = partial(self.value, alphas, w, b)
        tape.draw(picture.machine, spec, support, decision_function)
        self.classify(tape, decision_function)

    def classify(self, tape: Tape, decision_function: Callable[[Quantities], Expr]) -> None:
        spec = self.spec
        for point in tape.rows(spec.classify or (), "classify"):
            f = tape.record(VALUE, decision_function(given_vector(point, Z)))
            positive, negative = class_values(spec.names)
            assert self.cells.decision is not None
            tape.record(self.cells.decision, Step(f, (positive, positive, negative)))

    def kernel(self, x: Quantities, z: Quantities) -> Expr:
        if self.spec.kernel == "rbf":
            return self.radial(total((a - b) ** 2 for a, b in zip(x, z, strict=True)))
        return dot(x, z) if self.spec.is_linear else self.polynomial(dot(x, z))

    def polynomial(self, inner: Expr) -> Expr:
        scaled, offset = product(self.gamma, inner), self.spec.offset
        shifted = scaled if offset == 0 else scaled + (offset or 1)
        return shifted**self.spec.degree

    def radial(self, squared_distance: Expr) -> Expr:
        if self.spec.sigma is None:
            return Call(EXP, -product(self.gamma, squared_distance))
        return Call(EXP, -(squared_distance / self.width(Given(self.spec.sigma, SIGMA))))

    def width(self, sigma: Expr) -> Expr:
        return 2 * sigma**2

    def gram(self, tape: Tape, rows: Sequence[int]) -> Gram:
        tape.at("gram")
        found: dict[tuple[int, int], Expr] = {}
        for i, j in pairs_of(rows, rows):
            cell, entry = self.cells.gram[i, j], self.kernel(self.x[i], self.x[j])
            if j < i:
                found[i, j] = tape.repeat(cell, found[j, i])
            elif self.is_signed:
                found[i, j] = tape.record(cell, self.y[i] * self.y[j] * entry)
            else:
                found[i, j] = tape.record(cell, entry + 1 if self.is_appended else entry)
        if self.spec.own_gram != "none":
            show_array(
                tape, H if self.is_signed else K, [[found[i, j] for j in rows] for i in rows]
            )
        return found

    @cached_property
    def optimum(self) -> Optimum:
        """By the right kernel, whatever a wrong rule has made of it."""
        return _optimum_of(self.spec)

    def support_vectors(self, tape: Tape) -> Sequence[int]:
        """Those that get a multiplier. A sample whose equation follows from the others gets 0."""
        support, labels = self.spec.given_support, self.cells.support.labels
        if not support:
            tape.at("vectors")
            sets = tuple(tuple(labels[t] for t in own) for own in self.optimum.supports)
            taken: Any = tape.choose(self.cells.support, SupportVectors(sets)).outcome
            support = [t for t, label in enumerate(labels) if label in taken]
        return self.optimum.independent(support) or self.optimum.basis

    def shortest_weights(self, tape: Tape, support: Sequence[int]) -> Quantities:
        """The shortest w with w·x + b = y at each support vector is a sum of multiples of them.

        The unknowns are w, b and those multiples. Only w is written, so only w can be rounded.
        """
        tape.at("final")
        cells, zero, one = self.cells.weights, constant(0), constant(1)
        on_margin = [[*self.x[s], one] for s in support]
        tape.show(Text("Take the shortest {w} that solves these equations.", w=W))
        for s, row in zip(support, on_margin, strict=True):
            unknowns = [*(cell.symbol for cell in cells), B]
            tape.draw(_equation, row, unknowns, self.y[s], self.spec.bias_sign)
        size = len(cells) + 1
        matrix: list[Quantities] = [[*row, *[zero] * len(support)] for row in on_margin]
        for i, column in enumerate(zip(*on_margin, strict=True)):
            matrix.append([*(-one if j == i < len(cells) else zero for j in range(size)), *column])
        right = [*(self.y[s] for s in support), *[zero] * size]
        return [tape.record(cell, Unknown(matrix, right, i)) for i, cell in enumerate(cells)]

    def given_multipliers(self) -> BySample:
        given, first = self.spec.multipliers or (), self.spec.first_index
        return {t: Given(own, ALPHA.numbered(t + first)) for t, own in enumerate(given) if own}

    def multipliers(self, tape: Tape, support: Sequence[int], gram: Gram) -> BySample:
        tape.at("dual")
        matrix, right = self.equations(support, gram)
        unknowns = [self.cells.multipliers[t].symbol for t in support]
        tape.show(Text("The support vectors give these equations."))
        for row, side in zip(matrix, right, strict=True):
            tape.draw(_equation, row, [*unknowns, B], side, self.spec.bias_sign)
        found: dict[int, Expr] = {}
        for t, cell in self.cells.multipliers.items():
            if t not in support:
                tape.repeat(cell, constant(0))
                continue
            balance = None
            if found and t == support[-1] and not self.is_appended:
                balance = -(self.y[t] * total(alpha * self.y[j] for j, alpha in found.items()))
            found[t] = tape.record(cell, Unknown(matrix, right, len(found)), also=balance)
        return found

    def equations(self, support: Sequence[int], gram: Gram) -> tuple[list[Quantities], Quantities]:
        """f(x) = y at each support vector, and Σ α·y = 0. The unknowns are each α, and then b."""
        y = [self.y[t] for t in support]
        if self.is_appended:
            return [[gram[i, j] for j in support] for i in support], y
        rows: list[Quantities] = [
            [*(gram[i, j] * self.y[i if self.is_signed else j] for j in support), constant(1)]
            for i in support
        ]
        return [*rows, [*y, constant(0)]], [*y, constant(0)]

    def weights(self, tape: Tape, alphas: BySample) -> Quantities:
        """Only a linear machine has any."""
        tape.at("final")
        inputs = ([self.x[t][i] for t in alphas] for i in range(len(self.cells.weights)))
        return record_each(tape, self.cells.weights, (self.expansion(alphas, x) for x in inputs))

    def expansion(self, alphas: BySample, factors: Quantities) -> Expr:
        """Σ α·y·factor over the support vectors."""
        terms = zip(alphas.items(), factors, strict=True)
        return total(self.weight(alpha, self.y[t]) * factor for (t, alpha), factor in terms)

    def weight(self, alpha: Expr, y: Expr) -> Expr:
        return alpha if self.is_appended else alpha * y

    def bias(self, tape: Tape, unbiased: BySample, alphas: BySample) -> Expr:
        """From any support vector, or as the mean over them."""
        spec = self.spec
        if spec.bias is not None:
            return Given(spec.bias, B)
        ways = [self.y[s] - own for s, own in unbiased.items()]
        for other in ways[1:] if spec.multipliers else ():
            remedy = Message(
                "the support vectors give different values of b; correct these, or add 'bias'"
            )
            tape.require_positive(_ROUNDED_BIAS - abs(other - ways[0]), ("multipliers",), remedy)
        ways = [total(alphas.values())] if self.is_appended else [*ways, mean_of(ways)]
        first, *others = (way if spec.bias_sign == "plus" else -way for way in ways)
        return tape.record(BIAS, first, also=OneOf(tuple(others)))

    def unbiased_at(self, s: int, alphas: BySample, w: Quantities, gram: Gram) -> Expr:
        """The decision function without b, at a support vector."""
        if w or not gram:
            return self.unbiased(alphas, w, self.x[s])
        if self.is_signed:
            return self.y[s] * total(alpha * gram[t, s] for t, alpha in alphas.items())
        return self.expansion(alphas, [gram[t, s] for t in alphas])

    def unbiased(self, alphas: BySample, w: Quantities, z: Quantities) -> Expr:
        return (
            dot(w, z) if w else self.expansion(alphas, [self.kernel(self.x[t], z) for t in alphas])
        )

    def value(self, alphas: BySample, w: Quantities, b: Expr, z: Quantities) -> Expr:
        return self.biased(self.unbiased(alphas, w, z), b)

    def biased(self, unbiased: Expr, b: Expr) -> Expr:
        return unbiased + b if self.spec.bias_sign == "plus" else unbiased - b

    def margin(self, length: Expr) -> Expr:
        return (2 if self.spec.margin == "width" else 1) / length


def _optimum_of(spec: SvmSpec) -> Optimum:
    """Raises UnsolvableError if the spec has no machine that can be marked."""
    svm = Svm(spec)
    kernel = [[svm.kernel(x, z).evaluate({}) for z in svm.x] for x in svm.x]
    optimum = Optimum(kernel, spec.signs)
    try:
        support = spec.given_support or optimum.on_margin
        is_right = optimum.is_enough(support)
    except (InseparableError, UndefinedError) as error:
        raise UnsolvableError(
            Message(
                "no boundary separates the classes; change the samples, or take another kernel"
            ),
            ("samples",),
        ) from error
    numbers = ", ".join(str(t + spec.first_index) for t in optimum.basis)
    if not is_right:
        raise UnsolvableError(
            Message(
                "these samples do not fix the widest margin; write [{numbers}]", numbers=numbers
            ),
            ("support_vectors",),
        )
    if spec.own_method != "geometric" and optimum.independent(support) != support:
        raise UnsolvableError(
            Message(
                "so many samples lie on the margin that many sets of multipliers are right; "
                "set support_vectors: [{numbers}]",
                numbers=numbers,
            ),
            ("samples",),
        )
    if len(support) > MOST_SUPPORT_VECTORS:
        raise UnsolvableError(
            Message(
                "there are {count} support vectors, and the limit is {most}; use fewer samples",
                count=len(support),
                most=MOST_SUPPORT_VECTORS,
            ),
            ("samples",),
        )
    return optimum


def _equation(
    value: Valuer, row: Quantities, unknowns: Sequence[Any], right: Expr, bias_sign: str
) -> Formula:
    """With the right side first, so that it is not read as the value of the last unknown."""
    coefficients = list(map(value, row))
    if bias_sign == "minus" and len(row) == len(unknowns):
        coefficients[-1] *= -1
    monomials = [(unknown,) for unknown in unknowns[: len(row)]]
    return Formula(value(right), "=", Polynomial(coefficients, monomials))
