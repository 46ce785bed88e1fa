"""The k nearest samples, with all that tie for the last place."""

from collections.abc import Sequence

from grader.engine.decisions import Outcomes, Span
from grader.engine.numbers import TIE, Number
from grader.engine.ranking import BestFew


class WithAllTied(BestFew):
    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        """Where rounding leaves it open which samples tie: all that may, and the fewest."""
        lows, highs = [low for low, _ in spans], [high for _, high in spans]
        widest, narrowest = self._up_to_kth(lows, highs), self._up_to_kth(highs, lows)
        if self.count <= len(narrowest) < len(widest):
            return widest, narrowest
        return (widest,)

    def _up_to_kth(self, distances: Sequence[Number], limits: Sequence[Number]) -> Outcomes:
        ceiling = sorted(limits)[self.count - 1] + TIE
        pairs = zip(self.labels, distances, strict=True)
        return tuple(label for label, distance in pairs if distance <= ceiling)
