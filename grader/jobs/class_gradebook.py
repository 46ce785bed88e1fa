"""Decides what goes into each row of the gradebook, and what must stay as it is."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.cohort.gradebooks import Gradebook, Slot, as_comment
from grader.cohort.summaries import Summary
from grader.engine.numbers import ZERO, Number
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
    for index, keys in _graded_by_row(marked):
        key, slot, score = keys[0], gradebook.slots[index], summaries[keys[0]].score or ZERO
        if len({summaries[each].score for each in keys}) > 1:
            kept[key] = Text("One student has several hand-ins: {names}.", names=keys)
            continue
        if marked.keeps_its_grade(key):
            kept[key] = _why_kept(slot, score)
            continue
        if slot.value != slot.scaled(score):
            grades[index] = slot.scaled(score)
        if not slot.comment or slot.differs_from(score):
            comments[index] = as_comment(str(writer.write(_comment(summaries[key], slot))))
    for key, index in marked.intake.senders.items():
        own = as_comment(marked.done[key].comment)
        there = comments.get(index, gradebook.slots[index].comment)
        if own not in there and not gradebook.slots[index].is_locked:
            comments[index] = f"{there} {own}".strip()
    return Filled(gradebook.filled(grades, comments), len(grades), kept)


def _graded_by_row(marked: MarkedClass) -> Iterator[tuple[int, Sequence[str]]]:
    for index, keys in marked.intake.keys_by_sender().items():
        if graded := [key for key in keys if marked.done[key].summary.status == "graded"]:
            yield index, graded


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


def _comment(summary: Summary, slot: Slot) -> Text:
    score = Text(
        "{earned} of {worth}", earned=slot.scaled(summary.score or ZERO), worth=slot.maximum
    )
    if summary.is_by_hand or summary.score == 1:
        return Text("Score: {score}.", score=score)
    return Text("Score: {score}. The feedback file explains each lost point.", score=score)
