"""Advice on how much work an exercise is, and whether the work fits on the printed sheet."""

from collections.abc import Iterator, Sequence

from grader.advice import Advice, sentences
from grader.advice.naming import value_name
from grader.advice.relevance import needed_ids
from grader.authoring import workload
from grader.engine.events import Event
from grader.engine.forms import Loop, is_hidden, last_turns
from grader.engine.numbers import Number
from grader.engine.prose import Shown, Text
from grader.models.look import MAX_ROUNDS_ON_PAPER
from grader.rendering.places import axis_label
from grader.rendering.sheets import printed_turns
from grader.specs.exercise import Exercise


def about_workload(exercise: Exercise) -> Advice:
    needed = needed_ids(exercise.key)
    events = (e for e in exercise.key.events if e.id in needed and not is_hidden(e.line.cell))
    numbers = {
        event: event.result
        for event in events
        if event.line.cell.kind.is_number and isinstance(event.result, Number)
    }
    if not numbers:
        return Advice("workload", _counts(exercise))
    form, precision = exercise.form, exercise.precision
    largest = max(numbers, key=lambda event: abs(numbers[event]))
    hardest = max(numbers, key=lambda event: workload.size_of(numbers[event], precision)[::-1])
    size = Text(
        "The largest absolute value is {value} ({place}).",
        value=Shown(abs(numbers[largest])),
        place=value_name(form, largest),
    )
    digits = _digits(exercise, numbers[hardest], value_name(form, hardest))
    named = [largest, *[hardest] * (numbers[hardest].denominator > 1)]
    ids = [event.id for event in dict.fromkeys(named)]
    return Advice("workload", sentences(_counts(exercise), size, digits), ids)


def _digits(exercise: Exercise, hardest: Number, place: Text) -> Text:
    if hardest.denominator == 1:
        return Text("All results are whole numbers.")
    if exercise.precision.round(hardest) == hardest:
        return Text(
            "Nothing needs rounding, and the longest decimal is {value} ({place}).",
            value=Shown(hardest),
            place=place,
        )
    return Text(
        "Some results must be rounded, for example to {value} ({place}).",
        value=Shown(hardest),
        place=place,
    )


def _counts(exercise: Exercise) -> Text:
    run, form = exercise.key, exercise.form
    counts = {
        Text("steps"): form.count_steps({e.line.place for e in run.events}) * form.has_steps,
        Text("updates"): workload.updates(run),
        Text("arithmetic operations"): workload.operations(run),
    }
    told = Text("Values to write: {count}", count=sum(event.asked for event in run.events))
    for name, count in counts.items():
        if count:
            told = Text("{first}; {name}: {value}", first=told, name=name, value=count)
    return Text("{sentence}.", sentence=told)


def about_convergence(exercise: Exercise) -> Iterator[Advice]:
    if exercise.key.stopped_at_limit:
        text = Text(
            "The algorithm ends at the limit on rounds, before its stop rule is met. If you did not"
            " mean that, raise the limit or change the numbers."
        )
        yield Advice("no_convergence", text)


def about_paper(exercise: Exercise) -> Iterator[Advice]:
    """Where the solution takes more turns of a loop than a printed sheet has."""
    asked = [event for event in exercise.key.events if event.asked]
    last = last_turns(exercise.form.turns_in(event.id for event in asked))
    for loop in exercise.form.open_loops if exercise.spec.answer_tables else ():
        needed = max((turn for (axis, _), turn in last.items() if axis is loop.axis), default=0)
        if needed > printed_turns(exercise, loop):
            yield _short_sheet(exercise, loop, needed, asked)


def _short_sheet(exercise: Exercise, loop: Loop, needed: int, asked: Sequence[Event]) -> Advice:
    form, printed = exercise.form, printed_turns(exercise, loop)
    first_without_room = next(
        event
        for event in asked
        if any(turn.axis is loop.axis and turn.number > printed for turn in form.turns_of(event.id))
    )
    cause = Text(
        "A printed sheet ends with “{printed}”, but the solution goes on to “{needed}”, so students"
        " need more paper.",
        printed=axis_label(loop.axis, printed),
        needed=axis_label(loop.axis, needed),
    )
    if len(loop.place) == 1 and needed <= MAX_ROUNDS_ON_PAPER:
        # One to spare, so that the sheet does not show where the work ends.
        rounds = min(needed + 1, loop.axis.count, MAX_ROUNDS_ON_PAPER)
        setting = f"look: {{rounds: {rounds}}}"
        remedy = Text("To print more, write “{setting}”.", setting=setting)
    else:
        remedy = Text("Choose numbers that take fewer rounds.")
    return Advice("short_sheet", sentences(cause, remedy), [first_without_room.id])
