"""The keys of an exercise on k-medoids."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import PlainValidator

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion
from grader.models.fields import intact, listing, read_number
from grader.models.parts.named_points import NamedPointsSpec
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw

MOST_MEDOIDS, MOST_TRIALS = 10, 20
USUAL_LIMIT = 10

# A point's name, or its coordinates.
Reference: TypeAlias = str | list[Number]


def _reference(written: object) -> Reference:
    if isinstance(written, list):
        return list(map(read_number, written))
    if not isinstance(written, str):
        raise ValueError(
            Message("write the name of a point, or its coordinates in square brackets")
        )
    return written.strip()


Medoids = Annotated[
    list[Annotated[Any, PlainValidator(_reference)]], listing(2, MOST_MEDOIDS, Message("medoids"))
]


class KMedoidsSpec(NamedPointsSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xzdsmE"}

    medoids: Medoids
    """The 2 to 10 initial medoids, by their names or their coordinates. On one axis these are plain
    numbers, unless a point has that number as its name."""
    method: Literal["alternating", "pam"] = "alternating"
    """How the medoids are improved. `alternating` picks the best point of each cluster, and `pam`
    makes the best of all swaps."""
    trials: Annotated[list[Medoids], listing(1, MOST_TRIALS, Message("trials"))] | None = None
    """Lists of medoids to try one after another, instead of a `method`. Each is kept if it lowers
    the cost."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""
    rounds: Rounds | None = None
    """Exactly this many rounds, instead of `max_rounds`."""
    max_rounds: Rounds = USUAL_LIMIT
    """The method stops after at most this many rounds."""

    def positions(self, medoids: Sequence[Reference]) -> list[int]:
        """Without those that are no point."""
        return [position for each in medoids if (position := self._position(each)) is not None]

    def _position(self, medoid: Reference) -> int | None:
        if medoid in self.labels:
            return self.labels.index(medoid)
        try:
            point = [read_number(medoid)] if isinstance(medoid, str) else medoid
        except ValueError:
            return None
        return self.samples.index(point) if self.samples and point in self.samples else None

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("rounds", "max_rounds")
        for key in ("method", "rounds", "max_rounds"):
            yield from self.either("trials", key)
        if not (self.has_points and intact(self.medoids, self.trials)):
            return
        if len(self.medoids) >= self.count:
            yield Flaw(
                ("medoids",),
                Message("there are only {count} points; give fewer medoids", count=self.count),
            )
        yield from self._medoid_flaws(("medoids",), self.medoids)
        for index, trial in enumerate(self.trials or ()):
            yield from self._medoid_flaws(("trials", index), trial)
            if len(trial) != len(self.medoids):
                remedy = Message(
                    "give all {count} medoids, also those that stay", count=len(self.medoids)
                )
                yield Flaw(("trials", index), remedy)

    def _medoid_flaws(self, path: KeyPath, medoids: Sequence[Reference]) -> Iterator[Flaw]:
        for index, medoid in enumerate(medoids):
            if self._position(medoid) is not None:
                continue
            if isinstance(medoid, str):
                remedy = suggestion(medoid, self.labels)
                yield Flaw(
                    (*path, index),
                    Message(
                        "there is no point {name}; {remedy}", name=quoted(medoid), remedy=remedy
                    ),
                )
            else:
                yield Flaw(
                    (*path, index),
                    Message(
                        "no point has these coordinates; "
                        "write the name or the coordinates of one of the points"
                    ),
                )
        if len(set(found := self.positions(medoids))) < len(found):
            yield Flaw(path, Message("it has a point twice; give different points"))
