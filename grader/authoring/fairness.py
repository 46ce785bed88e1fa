"""Judges other numbers for an example: how far they are from a fair variant's.

`drawing: 2` adds three respects: sense, magnified rounding, and answers in common with others.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from statistics import median_low
from typing import NamedTuple

from grader.authoring import workload
from grader.authoring.dice import Dice
from grader.authoring.likeness import Answers, calculated_answers, in_common
from grader.authoring.magnification import magnification, most_allowed
from grader.authoring.moves import Moves, Values
from grader.authoring.sense import Sense
from grader.engine.decisions import YES
from grader.engine.events import Sort
from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number
from grader.specs.exercise import Exercise

SAMPLES = 5  # of random numbers, which show how ugly the ranges usually make the work
FEW_COMBINATIONS = 10**6  # of the knobs' values, few of which are fair


class Unfairness(NamedTuple):
    """How far some numbers are from a fair variant's, the worst respect first."""

    out_of_range: int
    other_work: int
    senseless: int
    uglier: int
    doubtful: int  # ties, sums on the edge and close decisions
    magnified: Number = ZERO
    alike: int = 0  # answers beyond half that are also the example's, or an earlier group's

    @property
    def is_usable(self) -> bool:
        return not (self.out_of_range or self.other_work)

    @property
    def is_fair(self) -> bool:
        """To the student, whoever else has the same answers."""
        return not any(self._replace(alike=0))


class Judge:
    def __init__(self, example: Exercise) -> None:
        spec, variation, run = example.spec, example.model.variation, example.key
        assert spec.variants is not None
        assert variation is not None
        self.example, self.is_strict = example, spec.variants.drawing > 1
        self.moves = Moves(spec, variation, spec.variants)
        self._is_sensible = variation.is_sensible
        self._length = len(run.events)
        self._updates, self._zeros = workload.updates(run), workload.zeros(run)
        self._sizes = workload.sizes(run, example.precision)
        self._repeats = _repeated_rows(self.moves.example)
        self._sense = Sense(spec, variation, self.moves.example) if self.is_strict else None
        magnified = magnification(run, example.precision) if self.is_strict else ZERO
        self._most_magnified = most_allowed(magnified)
        # An example in which something is rounded needs a calculator anyway.
        needs_room = magnified > 0 and (
            prod(len(knob.choices) for knob in self.moves.knobs) < FEW_COMBINATIONS
        )
        if needs_room:
            self.moves = Moves(spec, variation, spec.variants, finely=True)
        if variation.may_be_uglier or needs_room:
            self._allow_usual_numbers()

    def _allow_usual_numbers(self) -> None:
        """An example may be whole by design, as hardly any other numbers in its ranges are."""
        dice, moves, found = Dice("usual", 0), self.moves, list[dict[str, workload.Size]]()
        for _ in range(SAMPLES):
            changes = moves.turned(moves.example, moves.knobs, dice, far=True)
            if drawn := self.example.with_values(changes, 3 * self._length):
                found.append(workload.sizes(drawn.key, self.example.precision))
        for kind, own in self._sizes.items():
            if sizes := [each[kind] for each in found if kind in each]:
                usual = map(median_low, zip(*sizes, strict=True))
                self._sizes[kind] = workload.Size(*map(max, own, usual))

    def senseless(self, values: Values) -> int:
        """This needs no solving."""
        return self._sense.losses(values) if self._sense else 0

    def solved(
        self, before: Exercise, changes: Values, values: Values, *, same_work: bool
    ) -> Exercise | None:
        """None for numbers that make no exercise; or, with `same_work`, another amount of it."""
        if _repeated_rows(values) > self._repeats:
            return None
        exercise = before.with_values(changes, self._length * (1 if same_work else 3))
        if exercise is None or (same_work and len(exercise.key.events) != self._length):
            return None
        if self._is_sensible and not self._is_sensible(self.example.spec, exercise.spec):
            return None
        return exercise

    def unfairness(
        self,
        exercise: Exercise,
        values: Values,
        others: Sequence[Answers],
        to_beat: Unfairness | None = None,
    ) -> Unfairness:
        """`others` are answers to differ from. Numbers that lose `to_beat` are judged in part."""
        run, precision, choices = exercise.key, exercise.precision, self.moves.choices
        other_work = abs(len(run.events) - self._length) + abs(
            workload.updates(run) - self._updates
        )
        other_work += run.stopped_at_limit != self.example.key.stopped_at_limit
        other_work += any(e.result != YES for e in run.events if e.line.cell.kind.sort is Sort.GOAL)
        limits = self._sizes
        uglier = sum(
            size.whole > limits[kind].whole or size.places > limits[kind].places
            for kind, size in workload.sizes(run, precision).items()
            if kind in limits
        )
        found = Unfairness(
            sum(not own[0] <= values[path] <= own[-1] for path, own in choices.items()),
            other_work,
            self.senseless(values),
            uglier + max(0, workload.zeros(run) - self._zeros - len(run.events) // 20),
            workload.decisions_in_doubt(run, precision),
        )
        if not self.is_strict or (to_beat and found > to_beat):
            return found
        answers = calculated_answers(exercise)
        allowed = len(answers) // 2
        return found._replace(
            magnified=max(ZERO, magnification(run, precision) - self._most_magnified),
            # It is worse to be much like one other than a little like several.
            alike=sum(max(0, in_common(answers, other) - allowed) ** 2 for other in others),
        )


def _repeated_rows(values: Values) -> int:
    """Points that coincide. Rows of words may."""
    rows: dict[KeyPath, list[object]] = {}
    for path, value in values.items():
        if isinstance(path[-1], int) and not isinstance(value, str):
            rows.setdefault(path[:-1], []).append(value)
    points = Counter((_keys(at), *row) for at, row in rows.items() if len(at) > 1)
    return sum(points.values()) - len(points)


def _keys(path: KeyPath) -> KeyPath:
    return tuple(key for key in path if isinstance(key, str))
