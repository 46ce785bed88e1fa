"""How many digits an exercise asks for."""

from dataclasses import dataclass, field
from itertools import chain

from grader.engine.numbers import TEN, TIE, Number, cut, decimal_places, magnitude, rounded


@dataclass(frozen=True, slots=True)
class Precision:
    """A number of decimal places, or of significant digits."""

    digits: int
    significant: bool = False
    _decimal_unit: Number = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_decimal_unit", TEN**-self.digits)

    def places(self, value: Number) -> int:
        """The last decimal place that is asked of this value; negative for tens and above."""
        return self.digits - 1 - magnitude(value) if self.significant else self.digits

    def unit(self, value: Number) -> Number:
        """One unit of that place."""
        if not self.significant:
            return self._decimal_unit
        return TEN ** -self.places(value) if abs(value) > TIE else TIE

    def round(self, value: Number) -> Number:
        if value.denominator == 1 and not self.significant and self.digits >= 0:
            return value
        return rounded(value, self.unit(value))

    def short_forms(self, value: Number) -> tuple[Number, ...]:
        """The value rounded, and cut off."""
        if value.denominator == 1 and not self.significant and self.digits >= 0:
            return value, value
        unit = self.unit(value)
        return rounded(value, unit), cut(value, unit)

    def close(self, written: Number, right: Number) -> bool:
        """Whether rounding `right`, in any direction, could give `written`."""
        return written == right or abs(written - right) < self.unit(right)

    def agrees(self, written: object, right: object) -> bool:
        """As `close` for two numbers; any other values must be equal."""
        if isinstance(written, Number) and isinstance(right, Number):
            return self.close(written, right)
        return written == right

    def one_digit_shorter(self) -> "Precision":
        return Precision(self.digits - 1, self.significant)

    def digits_in(self, value: Number) -> int | None:
        """The precision, of this sort, that a value shows; None for an endless decimal."""
        places = decimal_places(value)
        if places is None or not self.significant:
            return places
        return len(str(abs(value * 10**places)).rstrip("0"))


class Coarsest(Precision):
    """For each value, whichever of several precisions keeps the fewest of its digits.

    It counts as significant, since its last place depends on the value.
    """

    __slots__ = ("parts",)
    parts: tuple[Precision, ...]

    def __init__(self, *precisions: Precision) -> None:
        super().__init__(precisions[0].digits, significant=True)
        parts = (each.parts if isinstance(each, Coarsest) else (each,) for each in precisions)
        object.__setattr__(self, "parts", tuple(dict.fromkeys(chain.from_iterable(parts))))

    def places(self, value: Number) -> int:
        return min(each.places(value) for each in self.parts)

    def unit(self, value: Number) -> Number:
        return max([each.unit(value) for each in self.parts])

    def short_forms(self, value: Number) -> tuple[Number, ...]:
        """The value rounded and cut off, at each of the precisions."""
        return tuple([short for each in self.parts for short in each.short_forms(value)])

    def one_digit_shorter(self) -> Precision:
        return Coarsest(*(each.one_digit_shorter() for each in self.parts))
