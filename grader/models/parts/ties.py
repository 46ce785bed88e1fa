"""The k least values, such as distances, with all those that tie for the last place."""

from collections.abc import Sequence
from itertools import combinations

from grader.engine.decisions import Outcomes, Span
from grader.engine.numbers import TIE, Number
from grader.engine.ranking import MOST_WAYS_TO_TIE, BestFew


class WithAllTied(BestFew):
    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        """Where rounding leaves it open which samples tie: all that may, and then fewer."""
        widest, narrowest = self._bounds(spans)
        doubtful = sorted(widest - narrowest)
        if 2 ** len(doubtful) > MOST_WAYS_TO_TIE:
            doubtful = []
        fewer = (
            narrowest.union(taken)
            for size in reversed(range(len(doubtful) + 1))
            for taken in combinations(doubtful, size)
        )
        sets = [widest, *(each for each in fewer if each != widest and self._fits(each, spans))]
        return tuple(tuple(self.labels[t] for t in sorted(each)) for each in sets)

    def may_turn(self, spans: Sequence[Span]) -> bool:
        """A tie for the last place takes no choice here, so only further samples count."""
        widest, narrowest = self._bounds(spans)
        return self.count <= len(narrowest) < len(widest)

    def _bounds(self, spans: Sequence[Span]) -> tuple[set[int], set[int]]:
        """The positions that may be taken, and those that must be."""
        lows, highs = [low for low, _ in spans], [high for _, high in spans]
        return self._up_to_kth(lows, highs), self._up_to_kth(highs, lows)

    def _up_to_kth(self, distances: Sequence[Number], limits: Sequence[Number]) -> set[int]:
        ceiling = sorted(limits)[self.count - 1] + TIE
        return {t for t, distance in enumerate(distances) if distance <= ceiling}

    def _fits(self, taken: set[int], spans: Sequence[Span]) -> bool:
        """Whether some distances within the spans give just these samples."""
        if len(taken) < self.count:
            return False
        last = max(spans[t][0] for t in taken)
        nearer = sum(spans[t][1] < last - TIE for t in taken)
        others = (high for t, (_, high) in enumerate(spans) if t not in taken)
        return nearer < self.count and all(high > last + TIE for high in others)
