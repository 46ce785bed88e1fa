"""The Gaussian Bayes classifier: dₖ(x) = ln P(k) − ½ ln det Cₖ − ½ (x − mₖ)ᵀ Cₖ⁻¹ (x − mₖ)."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.expressions import (
    EXP,
    LN,
    NORMAL_CDF,
    SQRT,
    Call,
    Expr,
    Pi,
    Symbol,
    constant,
    dot,
    product,
    total,
)
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.gaussian_bayes import picture
from grader.models.gaussian_bayes.estimation import Estimator, Gaussian
from grader.models.gaussian_bayes.form import ERROR, MAHALANOBIS, W0, Cells, D
from grader.models.gaussian_bayes.matrices import Spread
from grader.models.gaussian_bayes.roots import record_roots
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.parts.arrays import Quantities, Rows, record_each
from grader.models.parts.boundaries import record_boundaries, written_out
from grader.models.parts.deciding.cells import THRESHOLD
from grader.models.parts.deciding.procedure import Decider, decider_fields, given_priors
from grader.models.parts.points import X, givens_of

_2 = constant(2)


@dataclass(frozen=True, kw_only=True)
class GaussianBayes(Estimator, Decider):
    spec: GaussianSpec
    priors: Quantities

    logs_priors: bool = True
    adds_log_determinant: bool = False
    uses_covariance: bool = True
    halves: bool = True

    def run(self, tape: Tape) -> None:
        spec, gaussians = self.spec, self.estimate(tape)
        expanded = [self.expand(tape, *each) for each in enumerate(gaussians) if spec.is_expanded]
        tape.at("final")
        if spec.has_boundary:
            self.find_boundaries(tape, expanded)
        if spec.has_error_rate:
            (first, spread), (second, _) = gaussians
            distance = tape.record(MAHALANOBIS, self.squared_distance(first, second, spread))
            tape.record(ERROR, Call(NORMAL_CDF, -Call(SQRT, distance) / _2))
        for t, x in enumerate(givens_of(spec.classify, "classify")):
            tape.at("classify", t + 1)
            self.classify(tape, t, x, gaussians, expanded)
        tape.draw(picture.classes, spec, gaussians)

    def expand(self, tape: Tape, k: int, gaussian: Gaussian) -> Quantities:
        """The discriminant's coefficients. With a shared covariance its squares drop out."""
        tape.at("discriminant", k + 1)
        (mean, spread), is_curved = gaussian, self.spec.sharing == "per_class"
        w = mean  # under the identity, C⁻¹m needs no working out
        if self.cells.w:
            w = record_each(tape, self.cells.w, self.used(spread).solve(mean))
        offset = self.discriminant(k, dot(mean, w), spread.determinant if is_curved else None)
        w0 = tape.record(W0, offset)
        squares = self.used(spread).squares(len(mean)) if is_curved else []
        name = Symbol(D.letter, str(k + 1), D.key, of=(X,))
        tape.draw(written_out, name, [*squares, *w, w0], self.cells.monomials)
        return [*squares, *w, w0]

    def discriminant(self, k: int, squared_distance: Expr, determinant: Expr | None) -> Expr:
        prior = Call(LN, self.priors[k]) if self.logs_priors else self.priors[k]
        terms: list[Expr] = [prior] * self.uses_priors
        if determinant is not None:
            half_log = Call(LN, determinant) / _2
            terms.append(half_log if self.adds_log_determinant else -half_log)
        return total([*terms, -(squared_distance / _2 if self.halves else squared_distance)])

    def find_boundaries(self, tape: Tape, discriminants: Rows) -> None:
        if self.losses:
            threshold = tape.record(THRESHOLD, self.threshold(self.priors))
            first, (*rest, w0) = discriminants
            # The discriminants hold the priors already, and so does the threshold.
            odds = threshold * self.priors[0] / self.priors[1] if self.uses_priors else threshold
            discriminants = [first, [*rest, w0 + Call(LN, odds)]]
        lines = record_boundaries(tape, self.cells.boundaries, discriminants)
        if self.cells.roots:
            record_roots(tape, self.cells.roots, lines[0])

    def classify(
        self, tape: Tape, t: int, x: Quantities, gaussians: Sequence[Gaussian], expanded: Rows
    ) -> None:
        cells = self.cells
        if self.spec.uses_distances:
            distances = [self.squared_distance(x, mean, spread) for mean, spread in gaussians]
            q = record_each(tape, cells.distances, distances)
            if self.losses:
                self.decide(tape, self.joint_scores(tape, q, gaussians), t, ("classify", t))
                return
            scores = [
                self.discriminant(k, q[k], g.spread.determinant) for k, g in enumerate(gaussians)
            ]
        else:
            terms = [[x[int(axis.subscript) - 1] for axis in each] for each in cells.monomials]
            scores = [
                total(product(a, *term) for a, term in zip(row, terms, strict=True))
                for row in expanded
            ]
        d = record_each(tape, cells.discriminants, scores)
        options = zip(self.spec.names, d, strict=True)
        tape.record(
            self.deciding.decision, Best(options, self.spec.ties, greatest=not self.takes_worst)
        )

    def joint_scores(self, tape: Tape, q: Quantities, gaussians: Sequence[Gaussian]) -> Quantities:
        determinants = [gaussian.spread.determinant for gaussian in gaussians]
        densities = record_each(tape, self.cells.densities, map(self.density, q, determinants))
        return record_each(tape, self.cells.joints, map(self.joint, densities, self.priors))

    def density(self, squared_distance: Expr, determinant: Expr | None) -> Expr:
        turn, size = _2 * Pi(), self.spec.size
        volume = product(turn**size if size > 1 else turn, determinant)
        exponent = -squared_distance / _2 if self.halves else -squared_distance
        return Call(EXP, exponent) / Call(SQRT, volume)

    def squared_distance(self, x: Quantities, mean: Quantities, spread: Spread) -> Expr:
        return self.used(spread).squared_length([a - b for a, b in zip(x, mean, strict=True)])

    def used(self, spread: Spread) -> Spread:
        return spread if self.uses_covariance else Spread()


def procedure(spec: GaussianSpec) -> GaussianBayes:
    return GaussianBayes(
        **decider_fields(spec),
        cells=Cells(spec),
        priors=given_priors(spec.names, spec.priors),
        lost_degrees=int(spec.divisor == "n-1"),
    )
