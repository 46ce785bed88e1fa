"""The mixture after a round: its densities, its ellipses, or each coin's chances of heads."""

from collections.abc import Sequence
from math import comb, cos, exp, sin, sqrt, tau

from grader.engine.expressions import Symbol
from grader.engine.numbers import Number
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Text
from grader.models.formulas import Numbers
from grader.models.gaussian_mixture.spec import MixtureSpec
from grader.models.parts.points import X, axes_of

STEPS = 48  # along a bell or an ellipse
DEVIATIONS_SHOWN = 3
P = Symbol("p", key="p")


def picture(spec: MixtureSpec, _: Numbers, now: Numbers) -> Chart | None:
    if spec.heads:
        return _coins(int(now["n"]), now)
    # A solution may go on from a student's value, such as a negative variance.
    if "Sigma" in now:
        can_be_drawn = len(now["x"][0]) == 2 and all(each[0][0] >= 0 for each in now["Sigma"])
        return _ellipses(now) if can_be_drawn else None
    if min(now["v" if "v" in now else "sigma"]) <= 0:
        return None
    return _bells(list(map(sqrt, now["v"]) if "v" in now else map(float, now["sigma"])), now)


def _component(k: int, points: Sequence[Sequence[float]]) -> Series:
    return Series(points, "line", k, Text("Component {number}", number=k + 1))


def _bells(deviations: Sequence[float], now: Numbers) -> Chart:
    components = list(zip(map(float, now["w"]), map(float, now["mu"]), deviations, strict=True))
    scores = [DEVIATIONS_SHOWN * (2 * i / STEPS - 1) for i in range(STEPS + 1)]
    bells = [
        _component(k, [(mu + z * s, w * exp(-z * z / 2) / (s * sqrt(tau))) for z in scores])
        for k, (w, mu, s) in enumerate(components)
    ]
    samples = Series([(x, 0) for x in now["x"]], "dots", None, Text("Samples"))
    caption = Text("Each component's density after this round, times its weight")
    return Chart(caption, [X, P], [*bells, samples])


def _coins(n: int, now: Numbers) -> Chart:
    coins = [
        _component(k, [(h, w * comb(n, h) * p**h * (1 - p) ** (n - h)) for h in range(n + 1)])
        for k, (w, p) in enumerate(zip(now["w"], now["theta"], strict=True))
    ]
    samples = Series([(h, 0) for h in now["h"]], "dots", None, Text("Samples"))
    caption = Text("Each coin's chance of so many heads after this round, times its weight")
    return Chart(caption, [Symbol("h", key="h"), P], [*coins, samples])


def _ellipses(now: Numbers) -> Chart:
    series = [Series(now["x"], "dots", None, Text("Samples"))]
    for k, (mean, covariance) in enumerate(zip(now["mu"], now["Sigma"], strict=True)):
        series += [_component(k, _ellipse(mean, covariance)), Series([mean], "crosses", k)]
    caption = Text("The means after this round, with ellipses at one standard deviation")
    return Chart(caption, axes_of(2), series, is_to_scale=True)


def _ellipse(mean: Sequence[Number], matrix: Sequence[Sequence[Number]]) -> list[list[float]]:
    """The unit circle under the covariance's Cholesky factor."""
    (x, y), a = map(float, mean), sqrt(matrix[0][0])
    b = float(matrix[0][1]) / a if a else 0
    c = sqrt(abs(float(matrix[1][1]) - b * b))
    angles = (tau * i / STEPS for i in range(STEPS + 1))
    return [[x + a * cos(t), y + b * cos(t) + c * sin(t)] for t in angles]
