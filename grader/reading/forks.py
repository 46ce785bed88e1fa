"""The points at which a file can be read in more than one way."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from grader.engine.prose import Text
from grader.reading.files.limits import Tally

Way = TypeVar("Way")


class Option(NamedTuple, Generic[Way]):
    """`cost` is how far-fetched it is, before any number is looked at."""

    cost: float
    way: Way
    description: Text


class Forks:
    """Each fork takes its first option, unless `forced` gives the position of another.

    `tally` counts what this reading takes, which another way would take again.
    """

    def __init__(self, forced: Mapping[Hashable, int], tally: Tally) -> None:
        self.forced, self.tally = forced, tally
        self.met: dict[Hashable, Sequence[Option[Any]]] = {}
        self.is_guess = False  # whether some column was named by nothing but its numbers

    def choose(self, key: Hashable, options: Sequence[Option[Way]]) -> Way:
        self.met.setdefault(key, options)
        return options[min(self.forced.get(key, 0), len(options) - 1)].way

    def taken(self, key: Hashable) -> Option[Any]:
        options = self.met[key]
        return options[min(self.forced.get(key, 0), len(options) - 1)]

    @property
    def cost(self) -> float:
        return sum(self.taken(key).cost for key in self.met)
