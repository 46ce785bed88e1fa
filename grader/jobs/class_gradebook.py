"""Decides what goes into each row of the gradebook, and what must stay as it is."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from grader.cohort.gradebooks import Gradebook, Slot, as_comment, number_in
from grader.cohort.summaries import Summary
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.jobs.marked_class import MarkedClass
from grader.rendering.writer import Writer


class Filled(NamedTuple):
    """`kept` says, by key, why a grade that was worked out is not in the file."""

    data: bytes
    written: int
    kept: Mapping[str, Text]


def filled(marked: MarkedClass, gradebook: Gradebook, writer: Writer) -> Filled:
    summaries, kept = marked.summaries, {}
    grades: dict[int, Number] = {}
    comments: dict[int, str] = {}
    keys_by_owner = marked.work.keys_by_owner()
    for index, (key, mark) in marked.counting_marks().items():
        keys, slot, score = keys_by_owner[index], gradebook.slots[index], mark.score
        # The members of a group share a key, and each may have another grade already.
        row = (
            key if len(marked.work.hand_ins[key].owners) == 1 else marked.register.people[index].key
        )
        if score is None:
            if summaries[key].status == "graded":
                kept[row] = Text("One student has several hand-ins: {names}.", names=keys)
            continue
        if marked.keeps_its_grade(index, score):
            kept[row] = _why_kept(slot, score)
            continue
        if slot.value != slot.scaled(score):
            grades[index] = slot.scaled(score)
        comment = as_comment(str(writer.write(_comment(summaries[key], score, slot))))
        if not slot.comment or slot.differs_from(score):
            comments[index] = comment
        elif index in grades and (earlier := _earlier_comment(slot, writer)):
            comments[index] = slot.comment.replace(earlier, comment)
    for index, key in ((index, key) for index, keys in keys_by_owner.items() for key in keys):
        own = as_comment(marked.done[key].comment)
        there = comments.get(index, gradebook.slots[index].comment)
        if own not in there and not gradebook.slots[index].is_locked:
            comments[index] = f"{there} {own}".strip()
    return Filled(gradebook.filled(grades, comments), len(grades), kept)


def _why_kept(slot: Slot, score: Number) -> Text:
    if slot.is_locked:
        return Text(
            "The gradebook takes no grade here. The work earns {earned}.", earned=slot.scaled(score)
        )
    return Text(
        "The gradebook has {grade}, which was kept. The work earns {earned}.",
        grade=slot.grade,
        earned=slot.scaled(score),
    )


def _comment(summary: Summary, score: Number, slot: Slot) -> Text:
    is_short = summary.is_by_hand or score == 1
    return _about_points(slot.scaled(score), slot, is_short=is_short)


def _earlier_comment(slot: Slot, writer: Writer) -> str | None:
    """The part that a run wrote for a grade which has since been cleared."""
    numbers = map(number_in, re.findall(r"\d+(?:[.,]\d+)?", slot.comment))
    own = (
        as_comment(str(writer.write(_about_points(points, slot, is_short=is_short))))
        for points in numbers
        if points is not None
        for is_short in (False, True)
    )
    return next((each for each in own if each in slot.comment), None)


def _about_points(points: Number, slot: Slot, *, is_short: bool) -> Text:
    score = Text("{earned} of {worth}", earned=points, worth=slot.maximum)
    if is_short:
        return Text("Score: {score}.", score=score)
    return Text("Score: {score}. The feedback file explains each lost point.", score=score)
