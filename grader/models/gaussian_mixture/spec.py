"""The keys of a mixture: of Gaussians on one axis or on several, or of coins."""

from collections.abc import Iterator, Mapping
from math import comb
from typing import Annotated, Any, Literal

from pydantic import Field

from grader.engine.numbers import ZERO, Number
from grader.engine.precision import Precision
from grader.errors import Message
from grader.models.fields import (
    NonNegative,
    Positive,
    Probability,
    intact,
    listing,
    requiring,
    whole,
)
from grader.models.formulas import FormulaSpec, Key
from grader.models.parts.nested import nested, shape_of
from grader.models.spec import Flaw

MAX_SAMPLES, MAX_COMPONENTS, MAX_AXES, MAX_TOSSES, MAX_ROUNDS = 100, 10, 3, 50, 20
SUM_TOLERANCE = Number(2, 100)  # for weights that a paper prints rounded
SPREADS = ("variances", "deviations", "covariances")

_Rows = Annotated[Any, nested(2, MAX_SAMPLES)]
_Chance = Annotated[
    Positive, requiring(lambda p: p < 1, Message("write a number above 0 and below 1"))
]
_COMPONENTS = listing(2, MAX_COMPONENTS, Message("numbers, one for each component"))
_Shares = Annotated[list[Probability], _COMPONENTS]
# Not an int, which variants would leave as it is.
_Count = Annotated[
    NonNegative, requiring(lambda h: h.denominator == 1, Message("write a whole number"))
]


class MixtureSpec(FormulaSpec):
    samples: _Rows | None = None
    """The data of a Gaussian mixture. Write numbers, or on several axes a row for each point."""
    means: _Rows | None = None
    """The initial mean of each component, written as a sample is."""
    variances: Annotated[list[Positive], _COMPONENTS] | None = None
    """On one axis, the initial variance of each component."""
    deviations: Annotated[list[Positive], _COMPONENTS] | None = None
    """Instead of `variances`, the standard deviations. The M step then gives deviations too."""
    covariances: Annotated[Any, nested(3, MAX_COMPONENTS)] | None = None
    """On several axes, the initial covariance matrix of each component."""
    heads: Annotated[list[_Count], listing(2, MAX_SAMPLES, Message("counts"))] | None = None
    """For a mixture of coins, the number of heads in each series of tosses."""
    tosses: Annotated[int, whole(1, MAX_TOSSES)] | None = None
    """How many tosses each series has."""
    probabilities: Annotated[list[_Chance], _COMPONENTS] | None = None
    """Each coin's initial probability of heads."""
    binomial_coefficient: bool = False
    """Whether a coin's likelihood has the binomial coefficient, which cancels later."""
    weights: Annotated[list[_Chance], _COMPONENTS] | None = None
    """The initial weight, or prior, of each component. By default they are equal."""
    responsibilities: Annotated[list[_Shares], listing(2, MAX_SAMPLES, Message("rows"))] | None = (
        None
    )
    """For an M step alone, the result of the E step. It has a row for each sample, and takes the
    place of all the initial parameters."""
    fixed: list[Literal["weights", "variances", "deviations", "covariances"]] = Field(
        default_factory=list
    )
    """The keys whose numbers are known and are not estimated, as in `[weights, variances]`."""
    variance_about: Literal["new_mean", "old_mean"] = "new_mean"
    """The mean from which the M step measures the spread."""
    log_likelihood: bool = False
    """Whether each round asks for the log-likelihood of the parameters that it starts with."""
    rounds: Annotated[int, whole(1, MAX_ROUNDS)] = 1
    """How many rounds to run. Each is an E step and an M step."""

    @property
    def default_precision(self) -> Precision:
        """A fixed number of decimals would turn all the likelihoods of some samples into 0."""
        return Precision(4, significant=True)

    @property
    def count(self) -> int:
        """Of the components."""
        return len(self.probabilities or self.means or (self.responsibilities or [[]])[0])

    def givens(self) -> Mapping[str, Any]:
        keys = {"h": "heads", "n": "tosses", "theta": "probabilities", "x": "samples"}
        keys |= {"mu": "means", "v": "variances", "sigma": "deviations", "Sigma": "covariances"}
        found: dict[str, Any] = {name: Key(key) for name, key in keys.items()}
        if self.responsibilities:
            return found | {"r": Key("responsibilities")}
        found["w"] = Key("weights") if self.weights else [Number(1, self.count)] * self.count
        if self.binomial_coefficient:
            found["C"] = [comb(self.tosses or 0, int(h)) for h in self.heads or ()]
        return found

    def choices(self) -> Mapping[str, bool]:
        spreads = [key for key in SPREADS if getattr(self, key)]
        if self.responsibilities and self.samples:
            spreads = ["covariances" if shape_of(self.samples)[1:] else "variances"]
        return {
            "has_coins": bool(self.heads),
            "is_in_the_plane": shape_of(self.samples)[1:] == (2,),
            "has_e_step": not self.responsibilities,
            **{f"has_{key}": key in spreads for key in SPREADS},
            "learns_weights": "weights" not in self.fixed,
            "learns_spread": not self.heads and set(SPREADS).isdisjoint(self.fixed),
        }

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self):
            return
        given = {key for key in self.model_fields_set if getattr(self, key) is not None}
        if self.responsibilities:
            yield from self._m_step_flaws(given, self.responsibilities)
            return
        coins, gaussians = ("heads", "tosses", "probabilities"), ("samples", "means")
        needed = coins if self.heads else gaussians
        foreign = (*gaussians, *SPREADS, "variance_about") if self.heads else coins
        remedy = Message(
            "Gaussians take samples and means, and coins take heads, tosses and probabilities"
        )
        mixed = [
            Flaw((key,), Message("add it; {remedy}", remedy=remedy))
            for key in needed
            if key not in given
        ]
        mixed += [
            Flaw((key,), Message("remove it; {remedy}", remedy=remedy))
            for key in foreign
            if key in given
        ]
        yield from mixed
        if not mixed:
            yield from self._coin_flaws() if self.heads else self._gaussian_flaws()
            yield from self._component_flaws()

    def _m_step_flaws(self, given: set[str], rows: list[list[Number]]) -> Iterator[Flaw]:
        data = {"heads", "tosses"} if self.heads else {"samples"}
        own = type(self).model_fields.keys() - FormulaSpec.model_fields.keys()
        for key in sorted(given & own - data - {"responsibilities"}):
            yield Flaw(
                (key,),
                Message("remove it; an M step alone takes the data and the responsibilities"),
            )
        if missing := data - given:
            yield Flaw((missing.pop(),), Message("add it; the M step needs the data"))
            return
        yield from self._coin_flaws() if self.heads else self._sample_flaws()
        if shape_of(self.heads or self.samples)[:1] != (len(rows),):
            yield Flaw(("responsibilities",), Message("give one row for each sample"))
        for t, row in enumerate(rows):
            if len(row) != self.count or abs(sum(row, ZERO) - 1) > SUM_TOLERANCE:
                yield Flaw(
                    ("responsibilities", t),
                    Message("write {count} numbers that add up to 1", count=self.count),
                )
        if not all(map(any, zip(*rows, strict=False))):
            yield Flaw(
                ("responsibilities",), Message("one component has only zeros; give it some share")
            )

    def _sample_flaws(self) -> Iterator[Flaw]:
        shape = shape_of(self.samples)
        if shape < (2,) or (shape[1:] and not 2 <= shape[1] <= MAX_AXES):
            yield Flaw(
                ("samples",),
                Message("give two or more numbers, or rows of 2 to {most}", most=MAX_AXES),
            )

    def _coin_flaws(self) -> Iterator[Flaw]:
        for t, heads in enumerate(self.heads or ()):
            if self.tosses and not 0 <= heads <= self.tosses:
                yield Flaw(
                    ("heads", t),
                    Message(
                        "a series has {tosses} tosses; write 0 to that many", tosses=self.tosses
                    ),
                )

    def _gaussian_flaws(self) -> Iterator[Flaw]:
        samples, means = shape_of(self.samples), shape_of(self.means)
        axes, spreads = samples[1:], [key for key in SPREADS if getattr(self, key) is not None]
        if self.binomial_coefficient:
            yield Flaw(("binomial_coefficient",), Message("it is for coins only; remove it"))
        if flaws := list(self._sample_flaws()):
            yield from flaws
        elif means[1:] != axes or not (means and 2 <= means[0] <= MAX_COMPONENTS):
            yield Flaw(
                ("means",),
                Message("give 2 to {most}, each written as a sample is", most=MAX_COMPONENTS),
            )
        elif axes and spreads != ["covariances"]:
            yield Flaw(("covariances",), Message("on several axes give these, and no other spread"))
        elif not axes and spreads not in (["variances"], ["deviations"]):
            yield Flaw(("variances",), Message("on one axis give either variances or deviations"))
        elif axes and shape_of(self.covariances) != (self.count, *axes, *axes):
            yield Flaw(
                ("covariances",),
                Message(
                    "give {count} matrices of {axes} by {axes}", count=self.count, axes=axes[0]
                ),
            )
        else:
            for k, matrix in enumerate(self.covariances or ()):
                if not _is_covariance(matrix):
                    yield Flaw(
                        ("covariances", k), Message("give a symmetric, positive definite matrix")
                    )

    def _component_flaws(self) -> Iterator[Flaw]:
        count = shape_of(self.probabilities or self.means)[:1]
        for key in ("variances", "deviations", "weights"):
            if count and (numbers := getattr(self, key)) and len(numbers) != count[0]:
                yield Flaw((key,), Message("give {count}, one for each component", count=count[0]))
        if self.weights and abs(sum(self.weights, ZERO) - 1) > SUM_TOLERANCE:
            yield Flaw(("weights",), Message("write numbers that add up to 1"))
        for index, key in enumerate(self.fixed):
            if key != "weights" and getattr(self, key) is None:
                yield Flaw(
                    ("fixed", index),
                    Message("the spec has no {key}; name a key that it has", key=key),
                )


def _is_covariance(matrix: list[list[Number]]) -> bool:
    """Whether it is symmetric, and elimination meets only positive pivots."""
    if not matrix:
        return True
    (pivot, *top), *rows = matrix
    if pivot <= 0 or top != [row[0] for row in rows]:
        return False
    return _is_covariance(
        [[a - first * b / pivot for a, b in zip(rest, top, strict=True)] for first, *rest in rows]
    )
