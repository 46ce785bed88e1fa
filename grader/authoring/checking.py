"""Advice on a spec that loads: how much work it is, and what makes it unfair or unrevealing."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from grader.authoring import variants, workload
from grader.authoring.drawing import drawer_for
from grader.authoring.moves import Moves
from grader.engine.decisions import Comparison, Step
from grader.engine.events import spelled
from grader.engine.expressions import Value
from grader.engine.numbers import Number, spell
from grader.engine.solving import UnsolvableError, solve
from grader.errors import some
from grader.models.model import WrongRule
from grader.models.spec import Variants
from grader.specs.exercise import Exercise
from grader.specs.validation import label

LEAST_VARIANTS, MOST_VARIANTS, EVENTS_IN_VARIANTS = 4, 30, 3_000
MOST_SUGGESTIONS = 3
EVENTS_TO_SEARCH = 60_000  # for nearby numbers, over all the runs


class Advice(NamedTuple):
    code: str
    message: str


class _Faults(NamedTuple):
    """The gravest first."""

    unconverged: bool
    doubtful: int
    hidden: int


def advice(exercise: Exercise, *, is_example: bool = True) -> list[Advice]:
    run, found = exercise.key, [Advice("workload", _workload(exercise))]
    if run.stopped_at_limit:
        found.append(
            Advice("no_convergence", "The run reaches its limit before its stop rule is met.")
        )
    found += _doubtful(exercise)
    found += [
        Advice("hidden_misconception", f"These numbers cannot reveal the wrong rule {code}.")
        for code in _hidden(exercise)
    ]
    if len(found) > 1 and is_example:
        found += islice(_suggestions(exercise), MOST_SUGGESTIONS)
    if exercise.spec.variants and is_example:
        found += _about_variants(exercise)
    return found


def _workload(exercise: Exercise) -> str:
    run, precision = exercise.key, exercise.precision
    steps = exercise.form.count_steps({event.line.place for event in run.events})
    counts = {
        "steps": steps * exercise.form.has_steps,
        "updates": workload.updates(run),
        "values to write": sum(event.asked for event in run.events),
        "arithmetic operations": workload.operations(run),
    }
    told = "; ".join(f"{name}: {count}" for name, count in counts.items() if count).capitalize()
    numbers = [(e.result, e.id) for e in run.events if isinstance(e.result, Number)]
    if not numbers:
        return f"{told}."
    largest, at = max(numbers, key=lambda each: abs(each[0]))
    told += f". The largest number is {spell(precision.round(largest))}, at {at}."
    ugliest, at = max(numbers, key=lambda each: workload.size_of(each[0], precision)[::-1])
    short = precision.round(ugliest)
    if ugliest.denominator == 1:
        return f"{told} All numbers are whole."
    return f"{told} The ugliest is {spell(short)}{'…' * (short != ugliest)}, at {at}."


def _doubtful(exercise: Exercise) -> Iterator[Advice]:
    ties = list(workload.ties(exercise.key))
    close = [e for e in workload.close_calls(exercise.key, exercise.precision) if e not in ties]
    on_edge = [event for event in ties if isinstance(event.line.expr, Step)]
    equal = [event for event in on_edge if isinstance(event.line.expr, Comparison)]
    for code, events, message in (
        (
            "at_zero",
            [event for event in on_edge if event not in equal],
            "A sum lies on the activation's edge, so only the sheet's rule settles",
        ),
        ("at_zero", equal, "The two sides of a condition are equal, so only its sign settles"),
        (
            "tie",
            [e for e in ties if e not in on_edge],
            "Options tie, so only the sheet's rule settles",
        ),
        ("close_decision", close, "The numbers are so close that rounding could turn"),
    ):
        if events:
            yield Advice(code, f"{message} {some(event.id for event in events)}.")


def _hidden(exercise: Exercise) -> list[str]:
    rules = exercise.wrong_rules
    codes = dict.fromkeys(rule.code for rule in rules)
    return [c for c in codes if not any(_shows(exercise, rule) for rule in rules if rule.code == c)]


def _shows(exercise: Exercise, rule: WrongRule) -> bool:
    key = exercise.key
    try:
        run = solve(exercise.under([rule]), exercise.asks_line, most=len(key.events))
    except UnsolvableError:
        return True
    pairs = ((run.by_id.get(event.id), event) for event in key.events if event.asked)
    return not all(own and exercise.precision.agrees(own.result, e.result) for own, e in pairs)


def _faults(exercise: Exercise) -> _Faults:
    return _Faults(exercise.key.stopped_at_limit, _doubts(exercise), len(_hidden(exercise)))


def _doubts(exercise: Exercise) -> int:
    return workload.decisions_in_doubt(exercise.key, exercise.precision)


def _suggestions(exercise: Exercise) -> Iterator[Advice]:
    """Single changes by a step or two that mend the most."""
    faults, size = _faults(exercise), len(exercise.key.events)
    runs = EVENTS_TO_SEARCH // (size * (1 + len(exercise.wrong_rules)))
    tried = ((_faults(other), told, other) for told, other in islice(_nearby(exercise), runs))
    better = [each for each in tried if each[0] < faults]
    better.sort(key=lambda each: (each[0], abs(len(each[2].key.events) - size)))
    hidden = _hidden(exercise)
    for left, told, other in better:
        gains = ["the run converges"] * (left.unconverged < faults.unconverged)
        if left.doubtful < faults.doubtful:
            gains.append(f"the decisions in doubt fall from {faults.doubtful} to {left.doubtful}")
        still_hidden = _hidden(other)
        if shown := [code for code in hidden if code not in still_hidden]:
            gains.append(f"the numbers reveal {some(shown)}")
        yield Advice("suggestion", f"Change {told}, and {' and '.join(gains)}.")


def _nearby(exercise: Exercise) -> Iterator[tuple[str, Exercise]]:
    if exercise.model.variation is None:
        return
    wishes = exercise.spec.variants or Variants.model_construct(seed="")
    moves = Moves(exercise.spec, exercise.model.variation, wishes)
    most_events = 2 * len(exercise.key.events)
    for rank in range(4):
        for paths, choices in moves.knobs:
            old = moves.example[paths[0]]
            for new in _nearest(old, choices)[rank : rank + 1]:
                if other := exercise.with_values(dict.fromkeys(paths, new), most_events):
                    yield f"{label(paths[0])} from {spelled(old)} to {spelled(new)}", other


def _nearest(old: Value, choices: Sequence[Value]) -> list[Value]:
    others = [choice for choice in choices if choice != old]
    return sorted(
        others,
        key=lambda new: (
            abs(new - old) if isinstance(new, Number) and isinstance(old, Number) else 0
        ),
    )


def _about_variants(exercise: Exercise) -> Iterator[Advice]:
    count = min(MOST_VARIANTS, max(LEAST_VARIANTS, EVENTS_IN_VARIANTS // len(exercise.key.events)))
    drawn = list(map(drawer_for(exercise).draw, range(count)))
    distinct = len(set(map(variants.numbers_of, drawn)))
    told = f"Different variants among {count} that were tried: {distinct}."
    if distinct < count:
        told += " Some students will share one; let more numbers vary."
    yield Advice("variants", told)
    if doubtful := sum(map(bool, map(_doubts, drawn))):
        yield Advice("variants", f"Those that still have a tie or a close decision: {doubtful}.")
