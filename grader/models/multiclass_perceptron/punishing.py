"""Which classes a sample punishes, with each way that a tie or a rounding may fall."""

from collections.abc import Sequence
from itertools import product

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.numbers import TIE
from grader.engine.ranking import MOST_WAYS_TO_TIE, Best, TooManyTiesError
from grader.models.parts.arrays import Quantities


class Punished(Decision):
    """The set of rivals whose discriminant is not below the true class's; or the greatest one."""

    __slots__ = ("names", "only_winner", "true")
    margin = -TIE  # by which a rival must lead the true class

    def __init__(self, d: Quantities, names: Sequence[str], true: int, only_winner: bool) -> None:
        self.parts = tuple(d)
        self.names, self.true, self.only_winner = names, true, only_winner

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        (least, most), margin = spans[self.true], self.margin
        ways = {
            j: (True,) * (high >= least + margin) + (False,) * (low < most + margin)
            for j, (low, high) in enumerate(spans)
            if j != self.true
        }
        if 2 ** sum(len(way) - 1 for way in ways.values()) > MOST_WAYS_TO_TIE:
            raise TooManyTiesError
        sets = [
            [j for j, is_in in zip(ways, way, strict=True) if is_in]
            for way in product(*ways.values())
        ]
        if self.only_winner:
            return tuple(dict.fromkeys(each for own in sets for each in self._winners(own, spans)))
        return tuple(tuple(self.names[j] for j in own) for own in sets)

    def _winners(self, rivals: Sequence[int], spans: Sequence[Span]) -> Outcomes:
        if not rivals:
            return ((),)
        best = Best((((self.names[j],), self.parts[j]) for j in rivals), "any", greatest=True)
        return best.possible([spans[j] for j in rivals])


class PunishedIfAbove(Punished):
    """A rival that only equals the true class is spared."""

    __slots__ = ()
    margin = TIE
