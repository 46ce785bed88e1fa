"""Draws a variant: changes the example's numbers, and keeps each change that leaves it as fair.

Issued variants depend on every step here. `tests/authoring/issued.json` pins the first drawing,
and `issued_by_drawing_2.json` the second.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from grader.authoring.codes import GROUPS, NUMBERS
from grader.authoring.dice import Dice
from grader.authoring.fairness import Judge, Unfairness
from grader.authoring.likeness import Answers, calculated_answers
from grader.authoring.moves import Knob, Values
from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number
from grader.errors import InputError, Message, Problem
from grader.specs.exercise import Exercise

ENOUGH_TURNS = 7  # values that differ from those which the changes of the whole gave
MOST_TRIES = 24  # once the numbers are fair
MOST_REPAIRS = 1_500
MOST_WALKS = 4
MOST_RUNS, MOST_EVENTS = 64, 2_000  # that a walk may have solved, and still wander on
MOST_VALUES_CHECKED = 5_000  # for their sense, in one try
GROUPS_KEPT_APART = 8  # A to H, I to P, and so on

# The names of the data that an exercise shares with others, each with its place in the spec.
Shared: TypeAlias = tuple[tuple[str, KeyPath], ...]


class Drawer:
    def __init__(self, example: Exercise) -> None:
        assert example.spec.variants is not None
        self.example, self.seed, self.judge = example, example.spec.variants.seed, Judge(example)
        self.moves = self.judge.moves
        self.rounds = sum(not turn.outer for turn in example.form.turns_in(example.key.by_id))
        self.answers = calculated_answers(example) if self.judge.is_strict else {}
        self.first = self.judge.unfairness(example, self.moves.example, [self.answers])

    def draw(self, number: int) -> Exercise:
        """Raises InputError if the ranges leave no numbers that take the example's work."""
        return _drawn(((self, ()),), number)[0]


@lru_cache(maxsize=16)
def drawer_for(example: Exercise) -> Drawer:
    return Drawer(example)


def draw_together(
    examples: Sequence[Exercise], shared: Sequence[Mapping[str, KeyPath]], number: int
) -> list[Exercise]:
    """A variant of each example, in which the data of one name are the same and fair for all.

    For each example, `shared` says where in its spec the data of each name stand. A value that one
    of them does not vary stays in all. Raises InputError.
    """
    places = (tuple(each.items()) for each in shared)
    return list(_drawn(tuple(zip(map(drawer_for, examples), places, strict=True)), number))


@lru_cache(maxsize=2 * GROUPS_KEPT_APART)
def _drawn(tasks: tuple[tuple[Drawer, Shared], ...], number: int) -> Sequence[Exercise]:
    """A group also differs from those before it. A student's classmates are not known here."""
    is_kept_apart = number < GROUPS and any(drawer.judge.is_strict for drawer, _ in tasks)
    before = range(number - number % GROUPS_KEPT_APART, number) if is_kept_apart else ()
    groups = [list(map(calculated_answers, _drawn(tasks, earlier))) for earlier in before]

    def new_walks(start: int) -> list[_Walk]:
        walks: list[_Walk] = []
        for index, (drawer, shared) in enumerate(tasks):
            others = [group[index] for group in groups]
            walks.append(_Walk(drawer, Dice(drawer.seed, start), others, dict(shared), walks))
        return walks

    for again in range(MOST_WALKS):  # or narrow ranges would leave an unlucky student no sheet
        walks = new_walks(start := number + again * NUMBERS)
        if len(walks) > 1 or not walks[0].by_sieve_alone():
            for walk in (walks := new_walks(start)):
                walk.step_by_step()
        for walk in walks:
            walk.repair()
            walk.wander()
        if not (failed := [walk for walk in walks if not walk.now.unfairness.is_usable]):
            return [walk.now.exercise for walk in walks]
    cause = Message(
        "variants: no numbers were found in these ranges that take as much work as the example; "
        "widen the ranges, or give an example that lies within them"
    )
    raise InputError(Problem(failed[0].now.exercise.source, 1, cause))


class _State(NamedTuple):
    exercise: Exercise
    values: Values
    unfairness: Unfairness


class _Walk:
    """The changes of one exercise. Those of shared data are made in all `walks`, or in none."""

    def __init__(
        self,
        drawer: Drawer,
        dice: Dice,
        others: Sequence[Answers],
        shared: Mapping[str, KeyPath],
        walks: Sequence["_Walk"],
    ) -> None:
        self._judge, self._moves, self._rounds = drawer.judge, drawer.moves, drawer.rounds
        self._dice, self._shared, self._walks = dice, shared, walks
        self._others = [drawer.answers, *others]
        example, values = drawer.example, self._moves.example
        first = self._judge.unfairness(example, values, self._others) if others else drawer.first
        self.now = _State(example, values, first)
        self._runs, self._start = 0, values  # the values before any knob was turned

    def by_sieve_alone(self) -> bool:
        """The sieve's numbers replace every knob's, so a change of knobs alone is not solved."""
        if not self._moves.sieve:
            return False
        for change in self._moves.whole_changes(self._dice):
            if (changes := change(self.now.values)).keys() - self._moves.choices.keys():
                self._attempt(changes)
        return self._sift()

    def step_by_step(self) -> None:
        for change in self._moves.whole_changes(self._dice):
            self._attempt(change(self.now.values))
        self._start = self.now.values
        if not self._sift():
            self._turn_knobs()

    def repair(self) -> None:
        """Of what is still unfair, such as the example's ties, or numbers outside the ranges."""
        choices, knobs = self._moves.choices, self._moves.knobs
        for tries in range(MOST_REPAIRS if knobs else 0):
            _, values, unfairness = self.now
            is_hopeless = tries > 4 * MOST_TRIES and unfairness.is_usable
            if is_hopeless or (unfairness.is_fair and values != self._moves.example):
                return
            outside = [k for k in knobs if values[k.paths[0]] not in choices[k.paths[0]]]
            self._turn_one_or_two(outside if unfairness.out_of_range else knobs)

    def wander(self) -> None:
        """On through fair numbers, until many have changed and most answers are new.

        To seek the fewest answers in common would lead all students to the same numbers.
        """
        knobs = [knob for knob in self._moves.knobs if len(knob.choices) > 1]
        enough = min(len(knobs) // 3, 2 * ENOUGH_TURNS)
        most_runs = min(MOST_RUNS, MOST_EVENTS // len(self.now.exercise.key.events))
        for _ in range(4 * most_runs if knobs and self._judge.is_strict else 0):
            _, values, unfairness = self.now
            turned = sum(values[paths[0]] != self._start[paths[0]] for paths, _ in knobs)
            if (turned > enough and not unfairness.alike) or self._runs >= most_runs:
                return
            self._turn_one_or_two(knobs)

    def _sift(self) -> bool:
        sifted = self._moves.sifted(self.now.exercise.spec, self._dice, self._rounds)
        return any(map(self._attempt, sifted))

    def _turn_knobs(self) -> None:
        """All at once if that works, and else fewer and fewer together."""
        waiting = self._dice.shuffled(self._moves.knobs)
        enough = max(0, len(waiting) - max(ENOUGH_TURNS, len(waiting) // 3))
        together = len(waiting)
        for _ in range(MOST_TRIES):
            if len(waiting) <= enough:
                return
            knobs, waiting = waiting[:together], waiting[together:]
            if not self._turn(knobs, far=together > 1 or not self._dice.below(3)):
                waiting += knobs
                together = max(1, together // 3)

    def _turn_one_or_two(self, knobs: Sequence[Knob]) -> None:
        picked = [self._dice.pick(knobs) for _ in range(1 + self._dice.below(2))]
        self._turn(picked, far=bool(self._dice.below(2)))

    def _turn(self, knobs: Sequence[Knob], *, far: bool) -> bool:
        """Many knobs hardly ever make sense by chance, so each is checked as it is turned."""
        judge, (_, values, unfairness) = self._judge, self.now

        def makes_sense(new: Values) -> bool:
            return judge.senseless(new) <= unfairness.senseless

        is_quick = len(knobs) * len(values) <= MOST_VALUES_CHECKED
        fits = makes_sense if judge.is_strict and unfairness.is_usable and is_quick else None
        return self._attempt(self._moves.turned(values, knobs, self._dice, far=far, fits=fits))

    def _attempt(self, changes: Values) -> bool:
        changes = {path: new for path, new in changes.items() if new != self.now.values[path]}
        plans = {walk: own for walk in self._walks if (own := walk._part_of(changes, self))}
        if not plans or not all(walk._allows(own) for walk, own in plans.items()):
            return False
        states = {}
        for walk, own in plans.items():
            if (state := walk._after(own, is_alone=len(plans) == 1)) is None:
                return False
            states[walk] = state
        if _total(list(states.values())) > _total([walk.now for walk in states]):
            return False
        for walk, state in states.items():
            walk.now = state
        return True

    def _part_of(self, changes: Values, changer: "_Walk") -> Values:
        """Those of a walk's changes that concern this one, by the paths of this one's spec."""
        if changer is self:
            return changes
        return {
            (*self._shared[name], *path[len(place) :]): new
            for name, place in changer._shared.items()
            for path, new in changes.items()
            if name in self._shared and path[: len(place)] == place
        }

    def _allows(self, changes: Values) -> bool:
        """Another task may vary what this one keeps, or read as numbers what are words here."""
        choices, values = self._moves.choices, self.now.values
        return all(
            type(new) is type(values.get(path))
            and (path in choices or path[-1] == "target")
            and (isinstance(new, Number) or new in choices[path])
            for path, new in changes.items()
        )

    def _after(self, changes: Values, *, is_alone: bool) -> _State | None:
        before, values, unfairness = self.now
        values = {**values, **changes}
        if unfairness.is_usable and self._judge.senseless(values) > unfairness.senseless:
            return None
        self._runs += 1
        exercise = self._judge.solved(before, changes, values, same_work=unfairness.is_usable)
        if exercise is None:
            return None
        to_beat = unfairness if is_alone else None
        return _State(
            exercise, values, self._judge.unfairness(exercise, values, self._others, to_beat)
        )


def _total(states: Sequence[_State]) -> list[Number]:
    return [sum(each, ZERO) for each in zip(*(state.unfairness for state in states), strict=True)]
