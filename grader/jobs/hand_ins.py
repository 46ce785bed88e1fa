"""Marks one hand-in of a class's, and applies the instructor's override to it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.authoring.variants import Subject
from grader.cohort.bundles import Bundle, HandedFile
from grader.cohort.counting_mark import Record, final_mark
from grader.cohort.intake import Reservations
from grader.cohort.lms_names import Label
from grader.cohort.overrides import Override
from grader.cohort.register import Person
from grader.engine.answers import Sheet
from grader.engine.numbers import Number
from grader.engine.reasons import Reason
from grader.errors import InputError, Problem
from grader.jobs import class_files, marking
from grader.jobs.summarising import by_task
from grader.jobs.variant_choice import IssuedVariants
from grader.marking import rulings
from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.reading.opened import Files
from grader.specs.exam import Exam


class HandIn(NamedTuple):
    """The `files` that are marked together, out of some `bundles`. Work on paper has neither.

    `digest` identifies the work. `owners` get its mark, and are indices in the register. Its pages
    are addressed to the `sender`. `kept` is a score that the gradebook already has.
    """

    key: str
    digest: str
    bundles: Sequence[Bundle] = ()
    files: Sequence[HandedFile] = ()
    owners: tuple[int, ...] = ()
    sender: Person | None = None
    issued: IssuedVariants = IssuedVariants()
    override: Override = Override()
    reservations: Reservations = Reservations()
    kept: Number | None = None

    @property
    def label(self) -> Label | None:
        return next((bundle.label for bundle in self.bundles if bundle.label), None)

    def with_reason(self, reason: Reason) -> "HandIn":
        own = self.reservations
        return self._replace(reservations=own._replace(always=[*own.always, reason]))

    def work(self, language: str) -> Files:
        return Files(class_files.opened_files(self.files, language), self.override.values)


class Marked(NamedTuple):
    """`result` is what the pages show, and `record` is what decides the mark that counts."""

    result: Result | ExamResult
    record: Record


def marked(subject: Subject, hand_in: HandIn, language: str) -> Marked:
    """It never raises for a student's file: one bad file must not stop a class."""
    work, heading = hand_in.work(language), class_files.heading_of(hand_in.files)
    try:
        given = hand_in.override.tasks
        result = marking.grade(subject, work, language, given, hand_in.issued, heading)
    except InputError:
        raise
    except Exception as error:
        result = _refused(subject, marking.failure(work.files[0].source, error))
    result = marking.reviewed_if_blank(result)
    lacks_values = (own.lacks_values for own in by_task(result).values())
    picks = result.choices.values() if isinstance(result, ExamResult) else ()
    is_incomplete = bool(hand_in.reservations.if_incomplete) and (
        any(lacks_values) or not all(picked.options for picked in picks)
    )
    result = rulings.sent_to_review(result, hand_in.reservations.about(is_incomplete=is_incomplete))
    result, record = _overridden(result, hand_in.override, hand_in.kept)
    return Marked(_addressed(result, hand_in.sender), record)


def _refused(subject: Subject, problem: Problem) -> Result | ExamResult:
    if isinstance(subject, Exam):
        return ExamResult(subject, problem.source, {}, {}, refusals=[problem])
    return Result(subject, Sheet(problem.source), problems=[problem])


def _overridden(automatic: Result | ExamResult, override: Override, kept: Number | None) -> Marked:
    # Accepting does not mark an exam's questions, so the result may still be in review.
    result = rulings.accepted(automatic) if override.accepts else automatic
    is_accepted = override.accepts and result.status == "graded"
    record = Record(
        automatic.status,
        automatic.exact_score,
        manual_score=override.score,
        accepted_score=result.exact_score if is_accepted else None,
        is_corrected=bool(override.values or override.tasks),
    )
    shown = final_mark(record).score if kept is None else kept
    if shown is not None and (kept is not None or record.manual_score is not None):
        result = rulings.with_score(result, shown)
    # A comment that came with a mark would contradict the grade that is kept instead.
    comment = "" if kept is not None and override.judges else override.comment
    return Marked(replace(result, comment=comment) if comment else result, record)


def _addressed(result: Result | ExamResult, sender: Person | None) -> Result | ExamResult:
    if sender is None:
        return result
    id, name = next(iter(sender.ids), None), sender.name or None
    if isinstance(result, Result):
        return replace(result, exercise=result.exercise.labelled(student=id, name=name))
    return replace(result, exam=replace(result.exam, student=id, name=name))
