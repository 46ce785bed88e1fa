"""What a model says about its variants: which values may change, and how they move together.

Each entry is a path in the spec, with `*` for every item, as in "samples.*.x". It stands for all
the values below it. Issued variants depend on these entries and their order, so neither may change.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number

Paths = tuple[str, ...]

# Where specs usually hold a table's features and its targets. `rows` end in their own target.
USUAL_TABLES = (
    ("rows", ""),
    ("samples.*.x", "samples.*.target"),
    ("samples", "targets"),
    ("samples", "labels"),
    ("x", "y"),
    ("scores", "labels"),
    ("predicted", "actual"),
)


@dataclass(frozen=True, kw_only=True)
class Variation:
    signed: Paths = ()  # numbers that may take either sign
    placed: Paths = ()  # coordinates, which keep to about the example's part of the plane
    positive: Paths = ()  # a zero among these stays; if all are below 1, they remain so
    measured: Paths = ()  # a list or a table of data, each column of which keeps to about its span
    near: Paths = ()  # counts, each of which keeps about its own size; a zero stays
    sized: Paths = ()  # numbers that keep their sign; a zero stays
    symmetric: Paths = ()  # matrices
    columns: Paths = ()  # rows of words or bits, each of which may become another of its column
    hollow: Paths = ()  # those of the matrices whose diagonal stays 0
    # Tables of probabilities, each with the axes along which its sums stay 1; −1 is the last:
    summed: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    # By key, the least and the greatest number, where the spec's `variants` give none:
    ranges: Mapping[str, Sequence[Number]] = field(default_factory=dict)
    # Changes that leave the work as it is, and so give many variants for no search:
    axes: Paths = ()  # vectors whose axes can be exchanged and mirrored, all at once
    negated: Paths = ()  # numbers whose signs can be reversed, all at once
    groups: Paths = ()  # sets of points, each of which can be moved as a whole
    # Where few numbers take the example's work: a quick test of many candidates at once.
    sieve: Callable[[Any, Callable[[KeyPath, Any], Any], int], Any] | None = None
    # For a value of `columns`, given the spec and its path: what it may become instead.
    alternatives: Callable[[Any, KeyPath], Iterable[str]] | None = None
    # Whether a variant's spec, the second, makes as much sense as the example's.
    is_sensible: Callable[[Any, Any], bool] | None = None
    # The first of these that a spec has is its table of data, which `drawing: 2` keeps sensible.
    tables: Sequence[tuple[str, str]] = USUAL_TABLES
    # Whether numbers as ugly as the ranges usually give are fair, though the example's are nicer.
    may_be_uglier: bool = False

    @property
    def paths(self) -> Paths:
        numbers = (*self.signed, *self.placed, *self.positive, *self.measured, *self.symmetric)
        return (*numbers, *self.near, *self.columns, *self.sized)


def key_of(path: str) -> str:
    """The name by which `ranges` and `keep` know it."""
    return path.removesuffix(".*").rpartition(".")[2]


NEURON = Variation(
    signed=("samples.*.x", "weights", "bias", "threshold", "classify"),
    axes=("samples.*.x", "weights", "classify"),
    negated=("samples.*.target", "weights", "bias", "threshold"),
)
_LAYERS = ("layers.*.weights", "layers.*.bias", "layers.*.threshold")
NETWORK = Variation(signed=("samples.*.x", "weights", "bias", "threshold", *_LAYERS))
