"""What marking promises for any exercise of any model. Each function yields the broken cases."""

from collections import Counter

import grader
from grader.engine.decisions import Decision
from grader.engine.events import Sort, spelled
from grader.engine.numbers import Number, UndefinedError
from grader.marking.credit import Loss
from tests.contract.student import HABITS, Student, other_value
from tests.sheets import marked


def worked(exercise, **how):
    """None where the student's own numbers would have stopped them, as at a zero divisor."""
    try:
        return Student(exercise, **how).work()
    except UndefinedError:
        return None


def one_slip(exercise, rng, most=None):
    # What a student is free to choose cannot be a slip.
    asked = [e for e in exercise.key.events if e.asked and e.line.cell.kind.sort is not Sort.CHOICE]
    least = 1 - max(0.15, 2 / len(asked))
    for event in rng.sample(asked, min(most or len(asked), len(asked))):
        for carries in (True, False):
            slips = {event.id: other_value(exercise.precision, rng)}
            student = worked(exercise, slips=slips, carries=carries)
            if student is None or _is_valid(exercise, event, student.answers[event.id]):
                continue
            result = grader.grade(exercise, student.answers)
            is_shorter = _steps(exercise, student.lines) < _steps(exercise, exercise.key.by_id)
            if (
                marked(result, "wrong") != [event.id]
                or [each.kind for each in result.mistakes] != ["slip"]
                or not (result.score < 1 and (is_shorter or _with_trivial(result) >= least - 1e-9))
            ):
                yield event.id, carries, student.answers[event.id], result


def _with_trivial(result):
    """The score, as if the values that the slip reduced to zeros or copies had earned credit."""
    score = result.score
    for item in result.items:
        if item.tally and (trivial := [loss for loss, _ in item.tally.lost].count(Loss.TRIVIAL)):
            score += float(item.possible) * trivial / item.tally.due
    return score


def honest_rounding(exercise):
    for habit in HABITS:
        if student := worked(exercise, habit=habit):
            result = grader.grade(exercise, student.answers)
            if (result.score, result.status) != (1, "graded"):
                yield habit, result


def no_calculation(exercise, rng):
    numbers = {
        "zeros": lambda line: 0,
        "ones": lambda line: 1,
        "zero updates and ones": lambda line: int(line.replaces is None),
        "whole numbers": lambda line: rng.randint(-9, 9),
        "decimals": lambda line: rng.randint(-999, 999) / 100,
        "probabilities": lambda line: rng.randint(1, 999) / 1000,
    }
    for name, number in numbers.items():
        # Each decision is guessed, and luckily right.
        answers = {
            event.id: _invented(event, number) for event in exercise.key.events if event.asked
        }
        if (result := grader.grade(exercise, answers)).score > 0.2:
            yield name, result


def shown_misconceptions(exercise):
    """For each wrong rule that shows in two steps, its code and the marked sheet."""
    for rule in exercise.wrong_rules:
        student = worked(exercise, rules=(rule,), habit=HABITS[1])
        if student is None:
            continue
        result = grader.grade(exercise, student.answers)
        wrong = marked(result, "wrong")
        places = Counter(id.rpartition(".")[0] if exercise.form.has_steps else id for id in wrong)
        if len(places) > 1:
            yield rule.code, result


def is_named(code, result):
    return ("misconception", code) in [(each.kind, each.code) for each in result.mistakes]


def _is_valid(exercise, event, written):
    """In a tie another outcome is no slip."""
    expr = event.line.expr
    valid = expr.outcomes(exercise.key.values) if isinstance(expr, Decision) else ()
    return written in map(spelled, valid)


def _steps(exercise, ids):
    return len({id.rpartition(".")[0] for id in ids})


def _invented(event, number):
    sort = event.line.cell.kind.sort
    if sort is Sort.EQUATION:
        return [number(event.line) for _ in event.result]
    return (
        number(event.line)
        if isinstance(event.result, Number) and not event.decision
        else event.value
    )
