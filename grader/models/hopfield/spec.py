"""The keys of a Hopfield network."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from grader.engine.numbers import ONE, ZERO, Number
from grader.models.fields import Vector, intact, whole
from grader.models.parts.points import MAX_INPUTS, Points, each_point, size_flaws
from grader.models.parts.rounds import USUAL_LIMIT, Rounds
from grader.models.spec import Flaw, Spec


class HopfieldSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xwsyp"}

    patterns: Points
    """The patterns to store. Write all states as 0 and 1, or all as −1 and 1."""
    probe: Vector
    """The state that the recall starts from, written like the patterns."""
    diagonal: Literal["zero", "kept"] = "zero"
    """The diagonal of the weights. It is `kept` in a Hebbian autoassociator."""
    at_zero: Literal["keep", "high", "low"] = "keep"
    """A unit's output at s = 0. With `keep` it stays in its old state."""
    mode: Literal["asynchronous", "synchronous"] = "asynchronous"
    """Whether the units are updated one by one, or all at once."""
    order: list[Annotated[int, whole(1, MAX_INPUTS)]] | None = None
    """The units, in the order of their updates. By default it is 1, 2, …"""
    external_input: bool = False
    """Whether the probe is added to every sum."""
    rounds: Rounds | None = None
    """Exactly this many rounds, instead of `max_rounds`."""
    max_rounds: Rounds = USUAL_LIMIT
    """The run stops after at most this many rounds."""
    width: Annotated[int, whole(1, MAX_INPUTS)] | None = None
    """How many pixels a row of the pictures has."""

    @property
    def low(self) -> Number:
        """0 if that is used anywhere, or else −1."""
        return ZERO if any(ZERO in row for row in (*self.patterns, self.probe)) else -ONE

    @property
    def sequence(self) -> Sequence[int]:
        """The positions of the units, in the order of their updates."""
        return [unit - 1 for unit in self.order] if self.order else range(len(self.probe))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("rounds", "max_rounds")
        if not intact(self.patterns, self.probe, self.order, self.width):
            return
        rows, units = (
            [*each_point(self.patterns, "patterns"), (("probe",), self.probe)],
            len(self.probe),
        )
        yield from size_flaws(rows)
        for path, row in rows:
            if not set(row) <= {ONE, self.low}:
                yield Flaw(path, "write all states as 0 and 1, or all as -1 and 1")
        if units < 2:
            yield Flaw(("probe",), "a network takes at least two units; add more")
        if self.order is not None and sorted(self.order) != list(range(1, units + 1)):
            yield Flaw(("order",), f"list each of the units 1 to {units} once")
        if self.order and self.mode == "synchronous":
            yield Flaw(("order",), "synchronous updates have no order; remove one of the two")
        if self.width and units % self.width:
            yield Flaw(("width",), f"{units} units do not fill such rows; change it")
