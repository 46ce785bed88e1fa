"""Feedback: the score's items in words, and the student's own table with each cell marked."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from grader.engine.events import Cell
from grader.engine.forms import Form, split_id
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.marking.credit import Loss, Tally
from grader.marking.results import Result
from grader.marking.score import Item
from grader.marking.verdicts import Verdict
from grader.rendering import extents
from grader.rendering.explanations import as_written
from grader.rendering.grids import Entry, Grid, cell_name, grids
from grader.rendering.places import place_labels, place_name

# Each verdict has a sign, so that it does not depend on colour.
VERDICTS = {
    Verdict.CORRECT: ("✓", Text("correct")),
    Verdict.FOLLOW_THROUGH: ("↳", Text("follows from an earlier mistake")),
    Verdict.WRONG: ("✗", Text("wrong")),
    Verdict.MISSING: ("∅", Text("missing")),
    Verdict.UNREADABLE: ("?", Text("unreadable")),
}
LOSSES = {
    Loss.WRONG: Text("wrong"),
    Loss.MISSING: Text("missing"),
    Loss.UNREADABLE: Text("unreadable"),
    Loss.TRIVIAL: Text("made trivial by a mistake"),
}


class ScoreLine(NamedTuple):
    name: object
    reason: Text
    amount: Number
    possible: Number | None


def score_lines(result: Result) -> Iterator[ScoreLine]:
    """In points. The running total is what is rounded, so the lines add up as printed."""
    earned = possible = Number(0)
    for item in result.items:
        before = result.in_points(earned), result.in_points(possible)
        earned, possible = earned + item.exact, possible + (item.possible or 0)
        yield ScoreLine(
            item.skill.title if item.skill else None,
            item_reason(item),
            result.in_points(earned) - before[0],
            None if item.possible is None else result.in_points(possible) - before[1],
        )


def item_reason(item: Item) -> Text:
    if item.reason:
        return item.reason
    assert item.tally is not None
    if not item.tally.due:
        return Text("A mistake left none of these to do.")
    right = _right_of_due(item.tally)
    counts = Counter(loss for loss, _ in item.tally.lost)
    losses = [Text("{name}: {value}", name=LOSSES[loss], value=n) for loss, n in counts.items()]
    return Text("{name} ({value})", name=right, value=losses) if losses else right


def done_right(result: Result) -> list[Text]:
    return [
        Text("{name}: {value}", name=item.skill.title, value=_right_of_due(item.tally))
        for item in result.items
        if item.skill and item.tally and item.tally.earned
    ]


def left_out(result: Result) -> Iterator[Text]:
    """The missing values, place by place. A round with no work at all is named once."""
    assert result.path is not None
    form, worked = (
        result.exercise.form,
        {_part_of(result.exercise.form, id) for id in result.sheet.answers},
    )
    told = {fault for mistake in result.mistakes for fault in mistake.faults}
    missing = [j for j in result.path.judgements if j.verdict is Verdict.MISSING and j not in told]
    for part, in_part in groupby(missing, key=lambda each: _part_of(form, each.line.id)):
        lines = [judgement.line for judgement in in_part]
        block = form.block_of(lines[0].place, lines[0].cell.name)
        if block and part not in worked:
            name = place_labels(form, block, lines[0].place)[0]
            yield Text("{name}: {value}", name=name, value=Text("not worked"))
            continue
        lines.sort(key=lambda line: (-len(line.place), line.place))
        for place, group in groupby(lines, key=lambda line: line.place):
            cells = [line.cell for line in group]
            name = place_name(form, place, cells[0].name)
            yield Text("{name}: {value}", name=name, value=list(map(cell_name, cells)))


def _part_of(form: Form, id: str) -> object:
    """The outermost turn that an id lies in; or else its word, or its block."""
    if turns := form.turns_of(id):
        return turns[0]
    place, name = split_id(id)
    return place[:1] or form.block_of(place, name)


def marked_grids(result: Result) -> list[Grid]:
    assert result.path is not None
    judgements = result.path.by_id

    def fill(cell: Cell, id: str) -> Entry | None:
        judgement = judgements.get(id)
        if judgement is None or judgement.verdict is None:
            return None
        content = as_written(result, judgement, with_working=False)
        return Entry(content, judgement.verdict.value, VERDICTS[judgement.verdict][0])

    form = result.exercise.form
    return list(grids(form, extents.of_ids(form, result.sheet.answers), fill))


def has_extra_steps(result: Result) -> bool:
    assert result.path is not None
    return any(each.verdict and each.asked and not each.scored for each in result.path.judgements)


def _right_of_due(tally: Tally) -> Text:
    return Text("{earned} of {due} right", earned=len(tally.earned), due=tally.due)
