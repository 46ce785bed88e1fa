"""The Gaussian Bayes classifier: dₖ(x) = ln P(k) − ½ ln det Cₖ − ½ (x − mₖ)ᵀ Cₖ⁻¹ (x − mₖ)."""

from collections.abc import Sequence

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
from grader.engine.tape import Tape
from grader.models.gaussian_bayes import picture
from grader.models.gaussian_bayes.estimation import Estimator, Gaussian, Spread
from grader.models.gaussian_bayes.form import ERROR, MAHALANOBIS, W0, Cells, D
from grader.models.gaussian_bayes.roots import record_roots
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.parts.arrays import Quantities, Rows, record_each
from grader.models.parts.boundaries import record_boundaries, written_out
from grader.models.parts.deciding.cells import THRESHOLD
from grader.models.parts.deciding.procedure import Decider, given_priors
from grader.models.parts.points import X, givens_of

_2 = constant(2)


class GaussianBayes(Estimator, Decider):
    spec: GaussianSpec

    def __init__(self, spec: GaussianSpec) -> None:
        super().__init__(spec)
        self.cells = Cells(spec)
        self.priors = given_priors(spec.names, spec.priors)
        self.lost_degrees = int(spec.divisor == "n-1")

    def run(self, tape: Tape) -> None:
        spec, gaussians = self.spec, self.estimate(tape)
        expanded = [self.expand(tape, *each) for each in enumerate(gaussians) if spec.is_expanded]
        tape.at("final")
        if spec.has_boundary:
            self.find_boundaries(tape, expanded)
        if spec.has_error_rate:
            (first, spread), (second, _) = gaussians
            distance = tape.record(MAHALANOBIS, self.squared_distance(first, second, spread))
            tape.record(ERROR, self.error_rate(distance))
        for t, x in enumerate(tape.rows(givens_of(spec.classify, "classify"), "classify")):
            self.classify(tape, t, x, gaussians, expanded)
        tape.draw(picture.classes, spec, gaussians)

    def expand(self, tape: Tape, k: int, gaussian: Gaussian) -> Quantities:
        """The discriminant's coefficients. With a shared covariance its squares drop out."""
        tape.at("discriminant", k + 1)
        (mean, spread), is_curved = gaussian, self.spec.sharing == "per_class"
        w = mean  # under the identity, C⁻¹m needs no working out
        if self.cells.w:
            w = record_each(tape, self.cells.w, self.linear_coefficients(mean, spread))
        determinant = spread.determinant if is_curved else None
        w0 = tape.record(W0, self.discriminant(self.priors[k], dot(mean, w), determinant))
        squares = self.square_coefficients(spread) if is_curved else []
        name = Symbol(D.letter, str(k + 1), D.key, of=(X,))
        tape.draw(written_out, name, [*squares, *w, w0], self.cells.monomials)
        return [*squares, *w, w0]

    def find_boundaries(self, tape: Tape, discriminants: Rows) -> None:
        if self.losses:
            threshold = tape.record(THRESHOLD, self.threshold(self.priors))
            first, (*rest, w0) = discriminants
            discriminants = [first, [*rest, w0 + Call(LN, self.loss_odds(threshold))]]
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
                self.discriminant(prior, distance, spread.determinant)
                for prior, distance, (_, spread) in zip(self.priors, q, gaussians, strict=True)
            ]
        else:
            terms = [[x[int(axis.subscript) - 1] for axis in each] for each in cells.monomials]
            scores = [
                total(product(a, *term) for a, term in zip(row, terms, strict=True))
                for row in expanded
            ]
        d = record_each(tape, cells.discriminants, scores)
        tape.record(self.deciding.decision, self.greatest(zip(self.spec.names, d, strict=True)))

    def joint_scores(self, tape: Tape, q: Quantities, gaussians: Sequence[Gaussian]) -> Quantities:
        determinants = [gaussian.spread.determinant for gaussian in gaussians]
        densities = record_each(tape, self.cells.densities, map(self.density, q, determinants))
        return record_each(tape, self.cells.joints, map(self.joint, densities, self.priors))

    def discriminant(self, prior: Expr, squared_distance: Expr, determinant: Expr | None) -> Expr:
        return total([self.prior_term(prior), *self.spread_terms(squared_distance, determinant)])

    def spread_terms(self, squared_distance: Expr, determinant: Expr | None) -> list[Expr]:
        volume = [] if determinant is None else [self.volume_term(determinant)]
        return [*volume, self.distance_term(squared_distance)]

    def prior_term(self, prior: Expr) -> Expr:
        return Call(LN, prior)

    def volume_term(self, determinant: Expr) -> Expr:
        return -(Call(LN, determinant) / _2)

    def distance_term(self, squared_distance: Expr) -> Expr:
        return -(squared_distance / _2)

    def density(self, squared_distance: Expr, determinant: Expr | None) -> Expr:
        turn, size = _2 * Pi(), self.spec.size
        volume = product(turn**size if size > 1 else turn, determinant)
        return Call(EXP, self.exponent(squared_distance)) / Call(SQRT, volume)

    def exponent(self, squared_distance: Expr) -> Expr:
        return -squared_distance / _2

    def squared_distance(self, x: Quantities, mean: Quantities, spread: Spread) -> Expr:
        return spread.squared_length([a - b for a, b in zip(x, mean, strict=True)])

    def linear_coefficients(self, mean: Quantities, spread: Spread) -> Quantities:
        return spread.solve(mean)

    def square_coefficients(self, spread: Spread) -> Quantities:
        return spread.squares(self.spec.size)

    def loss_odds(self, threshold: Expr) -> Expr:
        """The threshold without the priors, which the discriminants hold already."""
        return threshold * self.priors[0] / self.priors[1]

    def error_rate(self, squared_distance: Expr) -> Expr:
        return Call(NORMAL_CDF, -Call(SQRT, squared_distance) / _2)
