"""The part of the plane that a plot shows, with round ticks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.numbers import TEN, Number, magnitude

# Axes whose spreads differ by less than this factor share one scale, so that distances look true.
MOST_STRETCH = 3


class Scale(NamedTuple):
    low: Number
    high: Number
    step: Number

    @property
    def ticks(self) -> Sequence[Number]:
        count = int((self.high - self.low) / self.step)
        return [self.low + index * self.step for index in range(count + 1)]

    def share(self, value: Number | float) -> float:
        return float((value - self.low) / (self.high - self.low))

    def at(self, share: float) -> float:
        return float(self.low) + share * float(self.high - self.low)


def scale(values: Sequence[Number], spread: Number | None = None, *, tight: bool = False) -> Scale:
    """Unless `tight`, with some room beyond the outermost values."""
    spread = spread or _spread(values)
    power = TEN ** magnitude(spread / 3)
    step = next(power * n for n in (1, 2, 5, 10) if 5 * power * n >= spread)
    first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
    if not tight or first == last:
        first, last = math.ceil(min(values) / step) - 1, math.floor(max(values) / step) + 1
    return Scale(first * step, last * step, step)


def scales(
    across: Sequence[Number], up: Sequence[Number], *, is_true: bool = False
) -> tuple[Scale, Scale]:
    """With `is_true`, both have one unit however much their spreads differ."""
    least, most = sorted(map(_spread, (across, up)))
    if most > MOST_STRETCH * least and not is_true:
        return scale(across), scale(up)
    first, second = scale(across, most), scale(up, most)
    length = max(first.high - first.low, second.high - second.low)
    return _lengthened(first, length), _lengthened(second, length)


def _spread(values: Sequence[Number]) -> Number:
    return max(values) - min(values) or Number(2)


def _lengthened(short: Scale, length: Number) -> Scale:
    low = short.low - int((length - short.high + short.low) / short.step / 2) * short.step
    return Scale(low, low + length, short.step)
