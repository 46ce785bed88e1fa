"""The perceptron's keys. The defaults are the lecture's."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from grader.engine.numbers import ONE, ZERO, Number, spell
from grader.models.fields import NonNegative, Salvaged, Vector, requiring, sound
from grader.models.neuron.spec import MAX_SAMPLES, NeuronSpec
from grader.models.spec import Flaw


def _two_names(names: list[str]) -> bool:
    distinct = {name.strip().casefold() for name in names}
    return len(names) == len(distinct) == 2 and all(0 < len(name) <= 40 for name in distinct)


class PerceptronSpec(NeuronSpec):
    activation: Literal["bipolar", "unipolar"] = "bipolar"
    at_zero: Literal["low", "high", "zero"] = "low"
    dead_zone: NonNegative | None = None
    rule: Literal["target", "error", "half_error"] | None = None
    classify: Annotated[
        list[Annotated[Vector, Salvaged]],
        requiring(lambda rows: len(rows) <= MAX_SAMPLES, f"give at most {MAX_SAMPLES} points"),
    ] = Field(default_factory=list)
    classes: (
        Annotated[
            list[str], requiring(_two_names, "give two different short names, as in [L1, L2]")
        ]
        | None
    ) = None

    @property
    def low(self) -> Number:
        return -ONE if self.activation == "bipolar" else ZERO

    @property
    def levels(self) -> tuple[Number, Number, Number]:
        """The output above zero, at zero (or in the dead zone), and below."""
        middle = {"low": self.low, "high": ONE, "zero": ZERO}[self.at_zero]
        return ONE, middle if self.dead_zone is None else ZERO, self.low

    @property
    def rule_in_force(self) -> str:
        return self.rule or ("target" if self.activation == "bipolar" else "error")

    def points_in_plane(self) -> Iterator[tuple[tuple[str | int, ...], list[Number]]]:
        yield from super().points_in_plane()
        for index, point in enumerate(self.classify if sound(self.classify) else ()):
            yield ("classify", index), point

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if self.at_zero != "zero":
            yield from self.either("dead_zone", "at_zero")
        if not sound(self.activation):
            return
        other, other_low = ("unipolar", 0) if self.activation == "bipolar" else ("bipolar", -1)
        for index, sample in self.sound_samples():
            if sound(sample.target) and sample.target not in (ONE, self.low):
                or_switch = f", or set activation: {other}" if sample.target == other_low else ""
                yield Flaw(
                    ("samples", index, "target"),
                    f"the {self.activation} activation cannot give the target "
                    f"{spell(sample.target)}; write 1 or {self.low}{or_switch}",
                )
