"""Each mistake in words, with the line as it should have been in the student's own numbers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from grader.engine.events import Line, Sort
from grader.engine.expressions import Given
from grader.engine.numbers import Number
from grader.engine.prose import Capitalised, Shown, Text
from grader.marking.causes import HABITS
from grader.marking.mistakes import Mistake
from grader.marking.results import Result
from grader.marking.verdicts import Judgement
from grader.rendering.places import place_name
from grader.rendering.working import shown, working
from grader.rendering.writer import Writer

# A mistake that recurs leads with this many examples; the others follow in the detail.
EXAMPLES = 3


class Correction(NamedTuple):
    place: object
    right: Markup
    written: object


class Explanation(NamedTuple):
    headline: object
    corrections: Sequence[Correction]
    further: Sequence[Correction]
    remarks: Sequence[object]
    in_one_place: bool


def explain(result: Result, mistake: Mistake, writer: Writer) -> Explanation:
    if mistake.faults[0].line.cell.kind.sort is Sort.GOAL:
        misses = list(_misses(result, mistake.faults[0]))[:EXAMPLES]
        return Explanation(Text("The chosen values do not do what was asked"), (), (), misses, True)
    corrections = [correction(result, fault, writer) for fault in mistake.faults]
    first = mistake.faults[0].line
    in_one_place = all(fault.line.place == first.place for fault in mistake.faults)
    remarks: list[object] = []
    if mistake.kind == "misconception":
        headline = Text("A wrong rule: {reason}", reason=mistake.reason)
    elif len(mistake.faults) > 1 and mistake.reason:
        headline = Capitalised(mistake.reason)
        if in_one_place:
            headline = Text("{name}: {value}", name=corrections[0].place, value=mistake.reason)
    else:
        what = first.cell.kind.caption
        if first.symbol:
            what = Text("{name} {value}", name=what, value=first.symbol)
        headline = Text("{name}: {value}", name=corrections[0].place, value=what)
        if mistake.reason:
            remarks.append(Text("What seems to have happened: {reason}.", reason=mistake.reason))
    if mistake.rivals:
        remarks.append(
            Text(
                "Another cause explains this equally well, and only one is charged: {reason}.",
                reason=list(mistake.rivals),
            )
        )
    count = len(corrections) if in_one_place else EXAMPLES
    if further := corrections[count:]:
        remarks.append(Text("Further values with the same cause: {count}.", count=len(further)))
    remarks += _consequences(result, mistake)
    return Explanation(headline, corrections[:count], further, remarks, in_one_place)


def message(result: Result, mistake: Mistake, writer: Writer) -> str:
    """The explanation as one paragraph."""
    told = explain(result, mistake, writer)
    sentences: list[object] = [Text("{sentence}.", sentence=told.headline)]
    for place, right, written in told.corrections:
        sentence = Text("It should be {right}; you wrote {written}.", right=right, written=written)
        sentences.append(
            sentence if told.in_one_place else Text("{name}: {value}", name=place, value=sentence)
        )
    return " ".join(map(writer.write, [*sentences, *told.remarks]))


def as_written(result: Result, judgement: Judgement, *, with_working: bool) -> object:
    answer = result.sheet.answers.get(judgement.line.id)
    if answer is None:
        return None if judgement.written is None else Shown(judgement.written)
    if answer.value is None or (with_working and answer.working is not None):
        return answer.text
    is_number = isinstance(answer.value, Number)
    return answer.value if is_number else shown(judgement.line.cell, answer.value)


def _misses(result: Result, goal: Judgement) -> Iterator[Text]:
    """Where the student's choices give another value than the one wanted."""
    assert result.path is not None
    parts, judged = goal.line.expr.parts, result.path.by_id
    for line, wanted in zip(parts[::2], parts[1::2], strict=False):
        if type(line) is Line and type(wanted) is Given:
            value = judged[line.id].expected.value
            if value != wanted.value:
                yield Text(
                    "{place}: they give {name} = {value}, not {wanted}.",
                    place=place_name(result.exercise.form, line.place, line.cell.name),
                    name=line.symbol,
                    value=Shown(value),
                    wanted=wanted.value,
                )


def correction(result: Result, fault: Judgement, writer: Writer) -> Correction:
    expected = fault.expected
    if expected.expr is None:
        right = writer.write(shown(fault.line.cell, expected.value))
    else:
        typed = {operand.line.index for operand in expected.operands if operand.expr is None}
        right = working(writer, fault.line, expected.value, expected.values, typed)
    written = as_written(result, fault, with_working=True)
    if fault.line.id not in result.sheet.answers:
        written = Text("nothing") if written is None else Text("nothing, and the work goes on")
        if fault.line.cell.kind.name == "condition":
            written = Text("the values of the other case")
    place = place_name(result.exercise.form, fault.line.place, fault.line.cell.name)
    return Correction(place, right, written)


def _consequences(result: Result, mistake: Mistake) -> Iterator[Text]:
    assert result.path is not None
    if not any(fault.scored for fault in mistake.faults) and not result.was_charged(mistake):
        yield Text("This was not required, so it costs nothing.")
    elif mistake.kind == "misconception" or mistake.code in HABITS:
        return
    elif any(fault.line.ends_run for fault in mistake.faults):
        return  # whatever it left undone is listed as missing
    elif any(map(result.path.was_carried, mistake.faults)):
        if not any(item.charges_for_no_work for item in result.items):
            yield Text("The later work follows from it, and is not charged for it again.")
    else:
        yield Text("Nothing after it changed.")
