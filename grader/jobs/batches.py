"""Reads and marks many hand-ins and writes their feedback, on several cores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from grader.authoring import variants
from grader.authoring.variants import Subject
from grader.cohort.bundles import Bundle
from grader.cohort.counting_mark import Record
from grader.cohort.summaries import Summary
from grader.engine.numbers import Number
from grader.errors import Problem
from grader.jobs import class_files, returning
from grader.jobs.hand_ins import HandIn, marked
from grader.jobs.summarising import summary_of
from grader.jobs.workers import in_order
from grader.rendering import any_documents
from grader.specs.exercise import Exercise
from grader.specs.loading import load

CHUNK = 12  # hand-ins for one worker at a time


class Order(NamedTuple):
    """`worth` stands in where the spec has no points. With `holds_back`, pages go to students."""

    spec: str
    format: str
    language: str
    student: str | None = None
    code: str | None = None
    worth: Number | None = None
    holds_back: bool = False
    workers: int | None = None


class Done(NamedTuple):
    """`page` is the feedback. Where it is not final, the student gets `meanwhile`.

    `for_canvas` is the name and the content of the file that goes back there.
    """

    summary: Summary
    record: Record
    comment: str
    problems: Sequence[Problem]
    page: str | bytes
    meanwhile: str | bytes | None
    for_canvas: tuple[str, bytes] | None


@lru_cache(maxsize=1)
def subject_of(order: Order) -> Subject:
    """Raises InputError."""
    subject = load(order.spec)
    if order.worth and isinstance(subject, Exercise) and subject.spec.points is None:
        subject = replace(subject, spec=subject.spec.with_value(("points",), order.worth))
    return variants.chosen(subject, order.student, order.code)


def read_all(order: Order, bundles: Sequence[Bundle]) -> list[Bundle]:
    """The bundles, with the student and the variant that each file names."""
    chunks = [bundles[start : start + CHUNK] for start in range(0, len(bundles), CHUNK)]
    return [each for own in in_order(partial(_read, order), chunks, order.workers) for each in own]


def _read(order: Order, bundles: Sequence[Bundle]) -> list[Bundle]:
    return [class_files.with_headings(each, subject_of(order), order.language) for each in bundles]


def mark_all(
    order: Order, hand_ins: Sequence[HandIn], progress: Callable[[int], None]
) -> dict[str, Done]:
    chunks = [hand_ins[start : start + CHUNK] for start in range(0, len(hand_ins), CHUNK)]
    found: dict[str, Done] = {}
    for done in in_order(partial(_chunk, order), chunks, order.workers):
        found |= done
        progress(len(done))
    return found


def _chunk(order: Order, hand_ins: Sequence[HandIn]) -> dict[str, Done]:
    return {hand_in.key: _done(order, hand_in) for hand_in in hand_ins}


def _done(order: Order, hand_in: HandIn) -> Done:
    format, language = order.format, order.language
    result, record = marked(subject_of(order), hand_in, language)
    goes_to_a_student = order.holds_back and format != "json"
    is_waiting = goes_to_a_student and result.status != "graded"
    page = any_documents.report(result, format, language)
    meanwhile = any_documents.waiting(result, format, language) if is_waiting else None

    def students_page(wanted: str) -> str | bytes:
        if wanted == format:
            return meanwhile or page
        write = any_documents.waiting if is_waiting else any_documents.report
        return write(result, wanted, language)

    label, for_canvas = hand_in.label, None
    if goes_to_a_student and label and label.lms == "canvas":
        for_canvas = returning.for_canvas(hand_in, format, students_page)
    summary = summary_of(result, language)
    return Done(summary, record, result.comment, result.problems, page, meanwhile, for_canvas)
