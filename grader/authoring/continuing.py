"""Marking on paper: the solution as it goes on from a student's own values, and its score."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from grader.engine.answers import Answer, Sheet
from grader.engine.decisions import AtLimit, Decision
from grader.engine.events import Line, Place, Run, Sort
from grader.engine.expressions import Value
from grader.engine.numbers import ZERO, Number, UndefinedError
from grader.engine.prose import Formula, Heading, Polynomial, Shown, Text, some_of
from grader.engine.solving import UnsolvableError, solve
from grader.errors import InputError, Problem, quoted, suggestion
from grader.marking import grading
from grader.marking.results import Result
from grader.reading.work import read_mapping
from grader.specs.exercise import Exercise, Trace

Story = Iterator[tuple[Place, object]]


class Continuation(NamedTuple):
    trace: Trace
    result: Result


@dataclass(frozen=True, eq=False, kw_only=True)
class _Continued(Exercise):
    """Documents show an exercise's key, so here the student's run stands in for it."""

    run: Run

    @property
    def key(self) -> Run:
        return self.run


def continued(
    exercise: Exercise, given: Mapping[str, str], lang: str | None = None
) -> Continuation:
    """`given` has typed values by id. All else is worked out rightly. Raises InputError."""
    language = exercise.spec.language_or(lang)
    answers = _read(exercise, given, language)
    run = _run(exercise, answers)
    if absent := [id for id in answers if id not in run.by_id]:
        last = run.events[-1].id
        raise _refusal(exercise, *(f"this work has no {id}; it ends at {last}" for id in absent))
    result = grading.grade(exercise, _sheet(exercise, run, answers))
    story = [*_with_given_marked(run, answers), *_outcome(result, run.story[-1][0])]
    same = {field.name: getattr(exercise, field.name) for field in fields(Exercise)}
    return Continuation(Trace(_Continued(**same, run=replace(run, story=story))), result)


def run_from(exercise: Exercise, given: Mapping[str, str], language: str) -> Run:
    """The work alone. A value that it no longer reaches is left out. Raises InputError."""
    return _run(exercise, _read(exercise, given, language))


def _read(exercise: Exercise, given: Mapping[str, str], language: str) -> dict[str, Answer]:
    """As on a sheet: an id may have the course's letters, or name a whole vector."""
    answers: dict[str, Answer] = {}
    flaws = []
    for label, text in given.items():
        read = read_mapping(exercise, {label: text}, language).answers
        if not read and label in exercise.key.by_id:
            flaws.append(f"{label}: the value is missing; write one")
        elif not read:
            flaws.append(f"there is no value {quoted(label)}; {_remedy(label, exercise.key)}")
        for id, answer in read.items():
            if answer.value is None:
                flaws.append(f"{label}: {quoted(text)} cannot be read: {_worded(answer.problem)}")
            elif answers.setdefault(id, answer).value != answer.value:
                flaws.append(f"{id} has two values; keep one")
    if flaws:
        raise _refusal(exercise, *flaws)
    return answers


def _run(exercise: Exercise, answers: Mapping[str, Answer]) -> Run:
    values = {id: answer.value for id, answer in answers.items() if answer.value is not None}
    try:
        run = solve(exercise.procedure, exercise.asks_line, {**(exercise.chosen or {}), **values})
    except (UnsolvableError, UndefinedError) as error:
        cause = "a later value is undefined or too large, or the work has no end"
        ids = ", ".join(some_of(values))
        raise _refusal(exercise, f"the work cannot go on from {ids}: {cause}") from error
    # In the last round allowed, the run ends whichever answer is written.
    if last_stops := {e.id for e in run.events if e.id in values and type(e.line.expr) is AtLimit}:
        return _run(exercise, {id: a for id, a in answers.items() if id not in last_stops})
    return run


def _sheet(exercise: Exercise, run: Run, answers: Mapping[str, Answer]) -> Sheet:
    """What the student hands in: the values that are asked for, and the given ones as typed."""
    work = {event.id: event.value for event in run.events if event.asked}
    sheet = read_mapping(exercise, work, "en")
    sheet.answers.update(answers)
    sheet.places.update(run.by_id[id].line.place for id in answers)
    return sheet


def _with_given_marked(run: Run, answers: Mapping[str, Answer]) -> Story:
    for place, item in run.story:
        written = answers[item.id].value if isinstance(item, Line) and item.id in answers else None
        if not isinstance(item, Line) or written is None:
            yield place, item
            continue
        yield place, Text("▶ The student wrote: {value}", value=_named(item, written))
        expr, values = item.expr, run.values
        right = expr.outcomes(values) if isinstance(expr, Decision) else (expr.evaluate(values),)
        if written not in right and item.cell.kind.sort is not Sort.CHOICE:
            due = _named(item, right[0], short=True)
            yield place, Text("The work above gives: {value}", value=due)


def _named(line: Line, value: Value, *, short: bool = False) -> object:
    """A student's number keeps all its digits."""
    if isinstance(value, Number) and line.symbol:
        return Formula(line.symbol, "=", Shown(value) if short else value)
    shown: object = Shown(value)
    if line.cell.monomials and isinstance(value, tuple):
        coefficients = [entry for entry in value if isinstance(entry, Number)]
        shown = Formula(Polynomial(coefficients, line.cell.monomials), "=", ZERO)
    return Text("{name} ({value})", name=shown, value=line.cell.kind.caption)


def _outcome(result: Result, place: Place) -> Story:
    told: list[object] = [Heading(Text("If the student goes on in this way"))]
    if result.exact_score is not None:
        earned, worth = result.in_points(result.exact_score), result.worth
        told.append(Text("The score is {earned} out of {worth}.", earned=earned, worth=worth))
    for mistake in result.mistakes:
        reason = mistake.reason or mistake.faults[0].line.cell.kind.caption
        told.append(Text("Mistake at {ids}: {reason}.", ids=some_of(mistake.at), reason=reason))
    return ((place, item) for item in [*told, *result.review_reasons])


def _remedy(label: str, key: Run) -> str:
    place, _, name = label.rpartition(".")
    here = [id for id in key.by_id if id.rpartition(".")[0] == place]
    elsewhere = [id for id in key.by_id if id.rpartition(".")[2] == name]
    if here:
        return suggestion(label, here)
    return f"ids look like {', '.join(some_of(elsewhere or key.by_id))}"


def _worded(item: object) -> str:
    """Errors are in English."""
    if isinstance(item, Text):
        return item.message.format_map({k: _worded(v) for k, v in item.arguments.items()})
    if isinstance(item, Shown):
        return str(item.value)
    return ", ".join(map(_worded, item)) if isinstance(item, list) else str(item)


def _refusal(exercise: Exercise, *flaws: str) -> InputError:
    return InputError(*(Problem(exercise.source, 1, f"--given: {flaw}") for flaw in flaws))
