"""Simulated students, for the demos: right work, slips that are carried on, and wrong rules."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from grader.engine.events import Run
from grader.engine.expressions import Value
from grader.engine.forms import Turn, last_turns
from grader.engine.numbers import Number, UndefinedError
from grader.engine.solving import UnsolvableError, solve
from grader.specs.exercise import Exercise

Answers = dict[str, str | list[str]]
# What the students of a class do, in turn.
_HABITS = ("right", "slip", "rule 0", "right", "slip", "slips", "right", "rule 0", "slip", "rule 1")


def simulated_name(number: int) -> str:
    return f"Simulated student {number:02}"


def simulated_work(exercise: Exercise, number: int) -> Answers:
    habit, _, index = _HABITS[number % len(_HABITS)].partition(" ")
    with suppress(UnsolvableError, UndefinedError):
        if habit == "rule" and exercise.wrong_rules:
            rule = exercise.wrong_rules[int(index) * 3 % len(exercise.wrong_rules)]
            return _written(exercise, solve(exercise.under([rule]), exercise.asks_line))
        return with_slips(exercise, {"slip": 1, "slips": 2}.get(habit, 0), number)
    return _written(exercise, exercise.key)


def with_slips(exercise: Exercise, count: int, seed: int) -> Answers:
    random, run = Random(seed), exercise.key
    slips: Mapping[str, Value] = {}
    for _ in range(count):
        first = max((run.by_id[id].line.index + 1 for id in slips), default=0)
        numbers = [e for e in exercise.key.events[first:] if e.asked and e.line.cell.kind.is_number]
        event = random.choice([e for e in numbers if e.id in run.by_id] or [None])
        if event and isinstance(right := run.by_id[event.id].result, Number):
            wrong = random.choice([-right or right + 1, right + random.choice((-2, -1, 1, 2))])
            slips = {**slips, event.id: wrong}
            run = solve(exercise.procedure, exercise.asks_line, slips)
    return _written(exercise, run)


def _written(exercise: Exercise, run: Run) -> Answers:
    """Nobody goes on for many more turns of a loop than the key has."""
    form = exercise.form
    last = last_turns(form.turns_in(exercise.key.by_id))
    longest = {axis: max(n for (own, _), n in last.items() if own is axis) for axis, _ in last}

    def is_late(turn: Turn) -> bool:
        return turn.number > longest.get(turn.axis, turn.axis.count) + 1

    asked = [event for event in run.events if event.asked]
    late = [event for event in asked if any(map(is_late, form.turns_of(event.id)))]
    return {e.id: e.value for e in asked if not late or e.line.index < late[0].line.index}
