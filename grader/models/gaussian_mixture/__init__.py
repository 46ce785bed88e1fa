"""Expectation–maximisation for a mixture of Gaussians, or of coins."""

from collections.abc import Iterator
from math import dist

from grader.engine.expressions import Symbol
from grader.engine.prose import Instruction, Matrix, Plural, Statement, Text
from grader.errors import Message
from grader.models.formulas import Formulas, Mistake, formula_model
from grader.models.gaussian_mixture.picture import picture
from grader.models.gaussian_mixture.spec import MixtureSpec
from grader.models.model import Area
from grader.models.parts.nested import with_axes
from grader.models.variation import Variation

C, H, N, R, V, W = (Symbol(letter, key=letter) for letter in "Chnrvw")

# In m, p, q and r, a row is a sample and a column is a component.
ALGORITHM = """
def normal(spread, scale):
    return exp(-(x[:, None] - mu) ** 2 / (2 * spread)) / scale

def in_one_order():
    return theta ** h[:, None] * (1 - theta) ** (n - h[:, None])

def adjugate(M):
    return array([[M[1, 1], -M[0, 1]], [-M[1, 0], M[0, 0]]])

def offsets():
    return x[:, None] - mu

def quadratic():
    return offsets()[:, :, :, None] * A * offsets()[:, :, None, :]

def scatter():
    return (
        sum(r[:, :, None, None] * offsets()[:, :, :, None] * offsets()[:, :, None, :], axis=0)
        if has_covariances else sum(r * offsets() ** 2, axis=0)
    )

for round in range(rounds):
    if has_e_step:
        if binomial_coefficient:
            u = in_one_order()  # likelihood of one order of the tosses
            p = C[:, None] * u  # likelihood
        elif has_coins:
            p = in_one_order()  # likelihood
        elif has_variances:
            p = normal(v, sqrt(2 * pi * v))  # density
        elif has_deviations:
            p = normal(sigma ** 2, sigma * sqrt(2 * pi))  # density
        else:
            D = array([det(Sigma[k]) for k in range(len(w))])  # determinant
            if is_in_the_plane:
                A = array([adjugate(Sigma[k]) / D[k] for k in range(len(w))])  # inverse matrix
            else:
                A = array([inv(Sigma[k]) for k in range(len(w))])  # inverse matrix
            m = sum(sum(quadratic(), axis=3), axis=2)          # squared Mahalanobis distance
            p = exp(-m / 2) / sqrt((2 * pi) ** len(x[0]) * D)  # density
        q = w * p           # weighted likelihood
        S = sum(q, axis=1)  # likelihood in the mixture
        r = q / S[:, None]  # responsibility
    if log_likelihood:
        L = sum(log(S))  # log-likelihood
    if learns_weights or not has_coins:
        N = sum(r, axis=0)  # expected number of samples
    if has_coins:
        H = r.T @ h          # expected heads
        T = r.T @ (n - h)    # expected tails
        theta = H / (H + T)  # probability of heads
    else:
        if variance_about == "new_mean":
            mu = r.T @ x / N[:, None] if has_covariances else r.T @ x / N  # mean
        if learns_spread and has_variances:
            v = scatter() / N  # variance
        elif learns_spread and has_deviations:
            sigma = sqrt(scatter() / N)  # standard deviation
        elif learns_spread:
            Sigma = scatter() / N[:, None, None]  # covariance
        if variance_about == "old_mean":
            mu = r.T @ x / N[:, None] if has_covariances else r.T @ x / N  # mean
    if learns_weights:
        w = N / len(r)  # weight
"""

MISTAKES = [
    Mistake(
        "weights_left_out", Text("the components' weights were left out"), "if has_e_step: q = p"
    ),
    Mistake(
        "hard_assignment",
        Text("each sample was given wholly to its likeliest component"),
        "if has_e_step: r = floor(q / max(q, axis=1)[:, None])",
    ),
    Mistake(
        "variance_as_deviation",
        Text("the variance was used as if it were the standard deviation"),
        "if has_e_step and has_variances: p = normal(v ** 2, v * sqrt(2 * pi))",
    ),
    Mistake(
        "deviation_as_variance",
        Text("the standard deviation was put in the place of the variance"),
        "if has_deviations: p = normal(sigma, sqrt(2 * pi * sigma))",
    ),
    Mistake(
        "mean_divided_by_all",
        Text("a component's weighted sum was divided by the number of all the samples"),
        "if not has_coins: mu = r.T @ x / len(r)",
    ),
    Mistake(
        "spread_divided_by_all",
        Text("a component's spread was divided by the number of all the samples"),
        """
if learns_spread and has_variances:
    v = scatter() / len(r)
elif learns_spread and has_deviations:
    sigma = sqrt(scatter() / len(r))
elif learns_spread:
    Sigma = scatter() / len(r)
""",
    ),
    Mistake(
        "heads_divided_by_all",
        Text("a coin's expected heads were divided by the number of all the tosses"),
        "if has_coins: theta = H / (n * len(r))",
    ),
    Mistake(
        "tails_left_out",
        Text("the likelihood has the heads only, without the tails"),
        """
if binomial_coefficient:
    u = theta ** h[:, None]
elif has_e_step and has_coins:
    p = theta ** h[:, None]
""",
    ),
]


def statement(spec: MixtureSpec, derived: Statement) -> Statement:
    rounds = Symbol("rounds", key="rounds")
    givens = [each for each in derived.givens if not (type(each) is Matrix and each.name == rounds)]
    algorithm = [Instruction(0, Text("In each round:")), *derived.algorithm[1:]]
    return Statement(list(_task(spec)), givens, list(_conventions(spec)), algorithm=algorithm)


def _task(spec: MixtureSpec) -> Iterator[Text]:
    if spec.heads:
        yield Text(
            "Each series of {n} tosses was made with one of the coins, and gave {h} heads. By the "
            "EM algorithm, estimate each coin's probability of heads {theta}.",
            n=N,
            h=H,
            theta=Symbol("θ", key="theta"),
        ).stating(Text("Each series has {n} tosses, and {h} heads.", n=N, h=H))
    else:
        yield Text("Fit a mixture of Gaussians to the samples by the EM algorithm.")
    yield Text("The weights {w} are the prior probabilities of the components.", w=W).needed()
    if spec.responsibilities:
        yield Text("The E step gave the responsibilities {r}. Work the M step.", r=R).stating(
            Text("The E step gave the responsibilities {r}.", r=R)
        )
    yield Text("The E step has a row for each sample, and a column for each component.").needed()
    if spec.binomial_coefficient:
        yield Text("{C} has the binomial coefficient of each series.", C=C).needed()
    if spec.choices()["has_covariances"]:
        yield Text("Write the components' matrices one below another.").needed()


def _conventions(spec: MixtureSpec) -> Iterator[Text]:
    choices = spec.choices()
    if spec.heads and not spec.binomial_coefficient:
        yield Text("A likelihood has no binomial coefficient.").for_closed_book()
    if spec.log_likelihood:
        yield Text(
            "The log-likelihood has natural logarithms, and is taken before the M step."
        ).for_closed_book()
    if choices["has_variances"]:
        yield Text("{v} is the variance, not the standard deviation.", v=V)
    if choices["learns_spread"] and spec.variance_about == "new_mean":
        yield Text("The new spread is measured from the new mean.")
    elif choices["learns_spread"]:
        yield Text("The new spread is measured from the old mean.")
    elif not spec.heads:
        yield Text("The spread of each component is known, and does not change.")
    if not choices["learns_weights"]:
        yield Text("The weights are known, and do not change.")
    yield Plural("Work exactly {count} round.", "Work exactly {count} rounds.", spec.rounds)


def fewest_members(spec: MixtureSpec) -> int:
    """The least number of different samples that are nearest to one component at the start."""
    if spec.responsibilities:
        return 0
    centres = spec.means or [p * (spec.tosses or 0) for p in spec.probabilities or ()]
    samples, centres = (
        [tuple(with_axes(x, 1)) for x in rows]
        for rows in (spec.samples or spec.heads or (), centres)
    )
    components = range(spec.count)
    nearest = [min(components, key=lambda k: dist(x, centres[k])) for x in set(samples)]
    return min(map(nearest.count, components))


MODEL = formula_model(
    Formulas(
        algorithm=ALGORITHM,
        mistakes=MISTAKES,
        statement=statement,
        picture=picture,
        draws_each_turn=True,
        unprinted=("round", "rounds"),
        remedy=Message(
            "start with wider components that lie near the samples, or run fewer rounds"
        ),
        loop_title=Text("Rounds"),
        summing_to_one=("r", "w"),
        symmetric=("A", "Sigma"),
    ),
    name="gaussian_mixture",
    title=Text("EM for a mixture"),
    spec=MixtureSpec,
    area=Area.UNSUPERVISED,
    common_names=("EM algorithm", "expectation maximization", "GMM", "two coins"),
    variation=Variation(
        measured=("samples", "heads"),
        positive=("probabilities",),
        is_sensible=lambda example, variant: fewest_members(variant) >= fewest_members(example),
    ),
)
