"""The widest margin, found in plain numbers. A student finds its support vectors by eye."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from grader.engine.numbers import ONE, ZERO, Number, UndefinedError
from grader.models.parts.linear_systems import solved

# An RBF kernel has 128 bits, and an ill-conditioned system loses some of them.
NEARLY_ZERO = Number(1, 10**18)
MOST_SUBSETS_OF = 6  # samples on the margin


class InseparableError(Exception):
    """No boundary separates the classes."""


class Optimum:
    """`kernel` has the kernel of each two samples, and `signs` their classes as ±1."""

    def __init__(self, kernel: Sequence[Sequence[Number]], signs: Sequence[int]) -> None:
        self._kernel = kernel
        self._signs = signs
        self._all = range(len(signs))

    @cached_property
    def basis(self) -> list[int]:
        """Independent samples that fix the widest margin. Raises InseparableError."""
        return self._basis_among(self._all)

    @cached_property
    def on_margin(self) -> list[int]:
        reached = self._margins(self.basis)
        return [t for t in self._all if abs(reached[t] - 1) < NEARLY_ZERO]

    @cached_property
    def supports(self) -> list[Sequence[int]]:
        """All the samples on the margin, and then each part of them that is enough to fix it."""
        every = self.on_margin
        if len(every) > MOST_SUBSETS_OF:
            return [every, *[self.basis] * (self.basis != every)]
        parts = (part for size in range(2, len(every)) for part in combinations(every, size))
        return [every, *filter(self.is_enough, parts)]

    def is_enough(self, samples: Sequence[int]) -> bool:
        """Whether they lie on the widest margin, and would have the same one without the rest."""
        if not samples or not set(samples) <= set(self.on_margin):
            return False
        return min(self._margins(self._basis_among(samples))) > 1 - NEARLY_ZERO

    def independent(self, samples: Sequence[int]) -> list[int]:
        """As many of them as give equations with one solution. Those of the optimum come first."""
        first = self._basis_among(samples) if self.is_enough(samples) else self.basis
        taken: list[int] = []
        for t in sorted(samples, key=lambda t: t not in first):
            try:
                self._solution([*taken, t])
            except UndefinedError:
                continue
            taken.append(t)
        return sorted(taken)

    def _solution(self, active: Sequence[int], right: Sequence[Number] = ()) -> Sequence[Number]:
        """The α·y of each, and then b, for which f(x) has these values: by default y."""
        rows = [[*(self._kernel[i][j] for j in active), ONE] for i in active]
        rows.append([*[ONE] * len(active), ZERO])
        return solved(rows, right or [*(Number(self._signs[t]) for t in active), ZERO])

    def _value(self, t: int, active: Sequence[int], solution: Sequence[Number]) -> Number:
        terms = (each * self._kernel[t][j] for j, each in zip(active, solution, strict=False))
        return sum(terms, solution[-1])

    def _margins(self, active: Sequence[int]) -> list[Number]:
        """y·f(x) for every sample, where it is 1 for the active ones."""
        solution = self._solution(active)
        return [self._signs[t] * self._value(t, active, solution) for t in self._all]

    def _basis_among(self, samples: Sequence[int]) -> list[int]:
        """The dual active-set method: take in the worst sample, until none is inside the margin."""
        active = [samples[0]]
        while True:
            reached = self._margins(active)
            worst = min(samples, key=reached.__getitem__)
            if reached[worst] > 1 - NEARLY_ZERO:
                return sorted(active)
            active = self._with(worst, active)

    def _with(self, new: int, active: list[int]) -> list[int]:
        """Raise the new multiplier until its sample is on the margin. Drop those that reach 0."""
        signs, kernel, sign = self._signs, self._kernel, self._signs[new]
        while True:
            start = self._solution(active)
            slope = self._solution(active, [*(-sign * kernel[t][new] for t in active), -ONE * sign])
            gain = sign * self._value(new, active, slope) + kernel[new][new]
            limits = [
                (-start[i] / slope[i], t)
                for i, t in enumerate(active)
                if signs[t] * slope[i] < -NEARLY_ZERO
            ]
            if gain > NEARLY_ZERO:
                raised = (1 - sign * self._value(new, active, start)) / gain
                if not limits or raised <= min(limits)[0]:
                    return [*active, new]
            elif not limits:
                raise InseparableError
            active = [t for t in active if t != min(limits)[1]]
