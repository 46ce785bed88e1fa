"""Draws a variant: changes the example's numbers, and keeps each change that leaves it as fair.

Issued variants depend on every step here. `tests/authoring/issued.json` pins them.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from grader.authoring import workload
from grader.authoring.codes import NUMBERS
from grader.authoring.dice import Dice
from grader.authoring.moves import Knob, Moves, Values
from grader.engine.decisions import YES
from grader.engine.events import Sort
from grader.engine.expressions import KeyPath
from grader.errors import InputError, Problem
from grader.specs.exercise import Exercise

ENOUGH_TURNS = 7  # values that differ from those which the changes of the whole gave
MOST_TRIES = 24  # once the numbers are fair
MOST_REPAIRS = 1_500
MOST_WALKS = 4
SAMPLES = 5  # of random numbers, which show how ugly the ranges usually make the work


class Unfairness(NamedTuple):
    """How far some numbers are from a fair variant's, the worst respect first."""

    out_of_range: int
    other_work: int
    uglier: int
    doubtful: int  # ties, sums on the edge and close decisions


class Drawer:
    def __init__(self, example: Exercise) -> None:
        assert example.spec.variants is not None
        assert example.model.variation is not None
        self._example, self._wishes = example, example.spec.variants
        self.moves = Moves(example.spec, example.model.variation, self._wishes)
        self._is_sensible = example.model.variation.is_sensible
        run = example.key
        self._length = len(run.events)
        self._updates, self._zeros = workload.updates(run), workload.zeros(run)
        self._rounds = sum(not turn.outer for turn in example.form.turns_in(run.by_id))
        self._sizes = workload.sizes(run, example.precision)
        self._repeats = self._repeated_rows(self.moves.example)
        if example.model.variation.may_be_uglier:
            self._allow_usual_numbers()
        self.first = self._judged(example, self.moves.example)

    def draw(self, number: int) -> Exercise:
        """Raises InputError if the ranges leave no numbers that take the example's work."""
        for again in range(MOST_WALKS):  # or narrow ranges would leave an unlucky student no sheet
            start = number + again * NUMBERS
            walk = self._by_sieve_alone(start) or self._step_by_step(start)
            walk.repair()
            if not (walk.unfairness.out_of_range or walk.unfairness.other_work):
                return walk.exercise
        cause = "no numbers were found in these ranges that take as much work as the example"
        remedy = "widen the ranges, or give an example that lies within them"
        raise InputError(Problem(self._example.source, 1, f"variants: {cause}; {remedy}"))

    def _allow_usual_numbers(self) -> None:
        """An example may be whole by design, as hardly any other numbers in its ranges are."""
        dice, moves, found = Dice("usual", 0), self.moves, list[dict[str, workload.Size]]()
        for _ in range(SAMPLES):
            changes = moves.turned(moves.example, moves.knobs, dice, far=True)
            if drawn := self._example.with_values(changes, 3 * self._length):
                found.append(workload.sizes(drawn.key, self._example.precision))
        for kind, own in self._sizes.items():
            if sizes := [each[kind] for each in found if kind in each]:
                usual = map(median_low, zip(*sizes, strict=True))
                self._sizes[kind] = workload.Size(*map(max, own, usual))

    def _by_sieve_alone(self, number: int) -> "_Walk | None":
        """The sieve's numbers replace every knob's, so a change of knobs alone is not solved."""
        if not self.moves.sieve:
            return None
        walk = _Walk(self, self._example, Dice(self._wishes.seed, number))
        for change in self.moves.whole_changes(walk.dice):
            if (changes := change(walk.values)).keys() - self.moves.choices.keys():
                walk.attempt(changes)
        return walk if walk.sift(self._rounds) else None

    def _step_by_step(self, number: int) -> "_Walk":
        walk = _Walk(self, self._example, Dice(self._wishes.seed, number))
        for change in self.moves.whole_changes(walk.dice):
            walk.attempt(change(walk.values))
        if not walk.sift(self._rounds):
            walk.turn_knobs()
        return walk

    def tried(
        self, before: Exercise, changes: Values, values: Values, *, same_work: bool
    ) -> tuple[Exercise, Unfairness] | None:
        """None for numbers that make no exercise; or, with `same_work`, another amount of it."""
        if self._repeated_rows(values) > self._repeats:
            return None
        exercise = before.with_values(changes, self._length * (1 if same_work else 3))
        if exercise is None or (same_work and len(exercise.key.events) != self._length):
            return None
        if self._is_sensible and not self._is_sensible(self._example.spec, exercise.spec):
            return None
        return exercise, self._judged(exercise, values)

    def _judged(self, exercise: Exercise, values: Values) -> Unfairness:
        run, precision, choices = exercise.key, exercise.precision, self.moves.choices
        other_work = abs(len(run.events) - self._length) + abs(
            workload.updates(run) - self._updates
        )
        other_work += run.stopped_at_limit != self._example.key.stopped_at_limit
        other_work += any(e.result != YES for e in run.events if e.line.cell.kind.sort is Sort.GOAL)
        limits = self._sizes
        uglier = sum(
            size.whole > limits[kind].whole or size.places > limits[kind].places
            for kind, size in workload.sizes(run, precision).items()
            if kind in limits
        )
        return Unfairness(
            sum(not own[0] <= values[path] <= own[-1] for path, own in choices.items()),
            other_work,
            uglier + max(0, workload.zeros(run) - self._zeros - len(run.events) // 20),
            workload.decisions_in_doubt(run, precision),
        )

    def _repeated_rows(self, values: Values) -> int:
        """Points that coincide. Rows of words may."""
        rows: dict[KeyPath, list[object]] = {}
        for path, value in values.items():
            if isinstance(path[-1], int) and not isinstance(value, str):
                rows.setdefault(path[:-1], []).append(value)
        points = Counter((_keys(at), *row) for at, row in rows.items() if len(at) > 1)
        return sum(points.values()) - len(points)


def _keys(path: KeyPath) -> KeyPath:
    return tuple(key for key in path if isinstance(key, str))


class _Walk:
    def __init__(self, drawer: Drawer, example: Exercise, dice: Dice) -> None:
        self._drawer, self._moves, self.dice = drawer, drawer.moves, dice
        self.exercise, self.values, self.unfairness = example, drawer.moves.example, drawer.first

    def attempt(self, changes: Values) -> bool:
        changes = {path: new for path, new in changes.items() if new != self.values[path]}
        is_allowed = all(path in self._moves.choices or path[-1] == "target" for path in changes)
        if not changes or not is_allowed:
            return False
        values = {**self.values, **changes}
        is_settled = not (self.unfairness.out_of_range or self.unfairness.other_work)
        found = self._drawer.tried(self.exercise, changes, values, same_work=is_settled)
        if found is None or found[1] > self.unfairness:
            return False
        (self.exercise, self.unfairness), self.values = found, values
        return True

    def sift(self, rounds: int) -> bool:
        return any(map(self.attempt, self._moves.sifted(self.exercise.spec, self.dice, rounds)))

    def turn_knobs(self) -> None:
        """All at once if that works, and else fewer and fewer together."""
        waiting = self.dice.shuffled(self._moves.knobs)
        enough = max(0, len(waiting) - max(ENOUGH_TURNS, len(waiting) // 3))
        together = len(waiting)
        for _ in range(MOST_TRIES):
            if len(waiting) <= enough:
                return
            knobs, waiting = waiting[:together], waiting[together:]
            if not self._turn(knobs, far=together > 1 or not self.dice.below(3)):
                waiting += knobs
                together = max(1, together // 3)

    def repair(self) -> None:
        """Of ties that the example has, and of numbers outside the author's ranges."""
        choices = self._moves.choices
        for tries in range(MOST_REPAIRS if self._moves.knobs else 0):
            is_hopeless = tries > 4 * MOST_TRIES and not any(self.unfairness[:2])
            if is_hopeless or not (any(self.unfairness) or self.values == self._moves.example):
                return
            outside = [
                k for k in self._moves.knobs if self.values[k.paths[0]] not in choices[k.paths[0]]
            ]
            pool = outside if self.unfairness.out_of_range else self._moves.knobs
            self._turn(
                [self.dice.pick(pool) for _ in range(1 + self.dice.below(2))],
                far=bool(self.dice.below(2)),
            )

    def _turn(self, knobs: Sequence[Knob], *, far: bool) -> bool:
        return self.attempt(self._moves.turned(self.values, knobs, self.dice, far=far))


@lru_cache(maxsize=16)
def drawer_for(example: Exercise) -> Drawer:
    return Drawer(example)
