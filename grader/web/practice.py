"""Help for one who practises: hints, and the picture of their own work so far."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.engine.decisions import YES, Decision
from grader.engine.events import Line, Run
from grader.engine.expressions import Value
from grader.engine.forms import last_turns
from grader.engine.numbers import UndefinedError
from grader.engine.pictures import Group, Picture, Plane
from grader.engine.prose import Deferred, Formula, Text
from grader.engine.solving import UnsolvableError, solve
from grader.marking.results import Result
from grader.marking.verdicts import Judgement, Verdict
from grader.rendering.explanations import correction
from grader.rendering.writer import Writer
from grader.web.answer_forms import name_of

LEVELS = 3
_OPEN = (Verdict.WRONG, Verdict.UNREADABLE, Verdict.MISSING)


class Hint(NamedTuple):
    id: str
    level: int
    lines: list[object]


def next_step(result: Result) -> Judgement | None:
    """The first value that is wrong, or still to be written."""
    judgements = result.path.judgements if result.path else ()
    return next((each for each in judgements if each.verdict in _OPEN), None)


def hint(result: Result, writer: Writer, about: str, level: int) -> Hint | None:
    """`level` counts the hints that were given `about` a value. Another value starts again."""
    if (step := next_step(result)) is None:
        return None
    line, level = step.line, min(LEVELS, level + 1) if about == step.line.id else 1
    lines = [
        Text("Look here: {place}.", place=name_of(result.exercise, line.cell, line.id)),
        _formula(line),
        correction(result, step, writer).right,
    ]
    return Hint(line.id, level, lines[:level])


def _formula(line: Line) -> object:
    if line.symbol and not isinstance(line.expr, Decision) and line.cell.kind.is_number:
        return Formula(line.symbol, "=", line.expr)
    sources = [each.symbol or each.cell.kind.caption for each in line.inputs][:8]
    if not sources:
        return Text("It follows from the givens, by the rules above.")
    return Text("It follows from {values}, by the rules above.", values=sources)


def picture_of(result: Result) -> Picture | None:
    """The next one in the solution, as if no further update were made."""
    exercise, answers = result.exercise, result.sheet.answers
    written = {id: answer.value for id, answer in answers.items() if answer.value is not None}
    stops = dict.fromkeys(_last_stops(result), YES)
    try:
        run = solve(exercise.procedure, exercise.asks_line, {**written, **stops})
        return _drawn(run, written)
    except (UnsolvableError, UndefinedError, ArithmeticError):
        return None


def _last_stops(result: Result) -> Iterator[str]:
    """The stop decisions in the last worked turn of each loop, or else in its first."""
    form = result.exercise.form
    last = last_turns(form.turns_in(result.sheet.answers))
    for line in (each.line for each in (result.path.judgements if result.path else ())):
        for turn in form.turns_of(line.id)[-1:] if line.ends_run else ():
            if turn.number == last.get((turn.axis, turn.outer), 1):
                yield line.id


def _drawn(run: Run, written: dict[str, Value]) -> Picture | None:
    end = max((event.line.index for event in run.events if event.id in written), default=-1)
    values = list(run.values)
    for line in (event.line for event in run.events[end + 1 :]):
        if line.outcome is None:
            held_back = line.expr if line.replaces is None else line.replaces
            values[line.index] = held_back.evaluate(values)
    earlier: Picture | None = None
    for index, item in _pictures(run, values):
        if index >= end:
            # Without updates to hold back, a later picture would give the answer away.
            is_safe = index == end or any(event.line.replaces is not None for event in run.events)
            undecided = any(
                e.decision and e.asked and not e.line.ends_run
                for e in run.events[end + 1 : index + 1]
            )
            return (_unsorted(item) if undecided else item) if is_safe else earlier
        earlier = item
    return earlier


def _unsorted(picture: Picture) -> Picture:
    """Clusters are the student's to find, so until then the points have one colour."""
    if not (isinstance(picture, Plane) and any(group.centres for group in picture.groups)):
        return picture
    points = [point for group in picture.groups for point in group.points]
    centres = [group._replace(points=()) for group in picture.groups]
    return picture._replace(groups=[*centres, Group(Text("Samples"), sorted(points, key=list))])


def _pictures(run: Run, values: list[Value]) -> Iterator[tuple[int, Picture]]:
    """Each with the index of the last line before it."""
    index = -1
    for _, item in run.story:
        if isinstance(item, Line):
            index = item.index
        elif isinstance(item, Deferred):
            item = item.make(lambda expr: expr.evaluate(values), *item.arguments)
        if isinstance(item, Picture):
            yield index, item
