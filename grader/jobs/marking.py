"""Marks one student's work, on their own variant, and in an exam task by task."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from grader.authoring import variants
from grader.authoring.variants import Subject
from grader.cohort.headings import Heading
from grader.engine import reasons
from grader.engine.answers import Picked, Sheet
from grader.engine.numbers import Number
from grader.errors import InputError, Problem
from grader.jobs.several_files import about_the_files
from grader.jobs.task_labels import with_the_sheets_numbers
from grader.jobs.variant_choice import (
    IssuedVariants,
    about_the_code,
    about_the_fit,
    about_the_tasks,
    best_of,
    choose,
    is_variant_certain,
)
from grader.marking import grading
from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.marking.rulings import Outcome, sent_to_review, task_with_score
from grader.reading.choices import picked_in
from grader.reading.opened import Files
from grader.reading.work import about_the_student, read_mapping, reader_of
from grader.settling import settled
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise

Work: TypeAlias = Mapping[str, Any] | Files  # answers by id, or files


_UNKNOWN_OWNER = IssuedVariants()


def grade(
    subject: Subject,
    work: Work,
    language: str,
    given: Mapping[int, Number] | None = None,
    issued: IssuedVariants = _UNKNOWN_OWNER,
    heading: Heading | None = None,
) -> Result | ExamResult:
    """`given` has the points that a person gave an exam's tasks, by their places.

    `heading` is what the work says of itself, if the caller has read that already.
    """
    if isinstance(subject, Exercise) and subject.spec.variants is None:
        result = grade_task(subject, work, language)
        return sent_to_review(result, about_the_code(subject, result.sheet.code))
    if heading is None:
        sheet = identity_of(subject, work, language)
        heading = Heading(sheet.student, sheet.code)
    candidates, review_reasons = choose(subject, heading, issued)
    is_certain = is_variant_certain(subject, heading, issued)

    def on_variant(own: Subject) -> Result | ExamResult:
        if isinstance(own, Exam):
            whole = _grade_exam(own, work, language, given or {}, heading.student)
            whole = replace(whole, is_variant_certain=is_certain)
            return sent_to_review(whole, about_the_tasks(whole))
        result = grade_task(own, work, language)
        return sent_to_review(result, about_the_fit(result, is_named=own.code is not None))

    if best := best_of(candidates, on_variant):
        return sent_to_review(best, review_reasons)
    unmarked = identity_of(subject, work, language)
    if isinstance(subject, Exam):
        return ExamResult(subject, unmarked.source, {}, given or {}, review_reasons)
    return Result(subject, unmarked, review_reasons=review_reasons)


def _grade_exam(
    exam: Exam, work: Work, language: str, by_place: Mapping[int, Number], student: str | None
) -> ExamResult:
    """`student` is the one whom the work names."""
    given = {exam.task_at(place).number: points for place, points in by_place.items()}
    review_reasons = about_the_student(exam.student, Sheet(None, student))
    if isinstance(work, Files):
        work, unused = with_the_sheets_numbers(exam, work)
        review_reasons += unused
    results, choices = {}, {}
    for task in exam.tasks:
        if task.exercise:
            result = grade_task(task.exercise, work, language, task.number)
            is_named = exam.code is not None
            unfit = about_the_fit(result, is_named=is_named) if task.exercise.spec.variants else []
            results[task.number] = sent_to_review(result, unfit)
        elif task.choice:
            choices[task.number] = _picked(exam, task, work, language)
    try:
        read = next((result.sheet for result in results.values()), None)
        read = read or first_reading(exam.stand_in, work, language, task=1)
    except InputError as error:
        return ExamResult(exam, error.problems[0].source, {}, given, refusals=error.problems)
    for number, has_ids in read.tasks.items():
        is_marked = number in results or number in choices
        if not is_marked and (has_ids or not 0 < number <= len(exam.tasks)):
            review_reasons.append(reasons.UNKNOWN_TASK.about(number=number))
    for number in given.keys() & results.keys():
        share = given[number] / exam.tasks[number - 1].points
        results[number] = task_with_score(results[number], share)
    return ExamResult(
        exam, read.source, results, given, review_reasons, choices=choices, named=student
    )


def _picked(exam: Exam, task: Task, work: Work, language: str) -> Picked:
    """A student copies words from the sheet, where a formula is not what the author typed."""
    from grader.rendering import texts
    from grader.rendering.writer import Writer

    assert task.choice is not None
    writer = Writer(exam.stand_in, "text", language)
    printed = [str(texts.written(option, writer, inline=True)) for option in task.choice.options]
    question = [*task.question.values(), str(texts.written(task.question, writer))]
    return picked_in(work, task.number, task.choice._replace(printed=printed), question, language)


def reviewed_if_blank(result: Outcome) -> Outcome:
    """For handed-in files. Without one answer they get no zero, as they may be the wrong files."""
    if isinstance(result, Result):
        is_blank = _is_blank(result)
    else:
        is_blank = (
            bool({*result.results, *result.choices} - result.given.keys())
            and all(map(_is_blank, result.results.values()))
            and all(picked.options == frozenset() for picked in result.choices.values())
        )
    return sent_to_review(result, [reasons.NO_ANSWERS] * is_blank)


def _is_blank(result: Result) -> bool:
    return result.status == "graded" and not result.sheet.answers


def grade_task(exercise: Exercise, work: Work, language: str, task: int | None = None) -> Result:
    """On these very numbers, whichever variant the work names."""
    if isinstance(work, Mapping):
        return grading.grade(exercise, read_mapping(exercise, work, language, task))
    try:
        result = settled(exercise, reader_of(exercise, work, language, task))
    except InputError as error:
        return Result(exercise, Sheet(error.problems[0].source), problems=error.problems)
    if len(work.files) == 1:
        return result
    return sent_to_review(result, list(about_the_files(result, work, language, task)))


def grade_or_refuse(exercise: Exercise, work: Work, language: str) -> Result:
    """As `grade_task`, for work that is stored: even a fault of the product must not lose it."""
    try:
        result = grade_task(exercise, work, language)
    except Exception as error:
        return Result(exercise, Sheet(), problems=[failure("", error)])
    return reviewed_if_blank(result) if isinstance(work, Files) else result


def failure(source: str, error: Exception) -> Problem:
    return Problem(
        source, 1, f"marking failed on this file ({type(error).__name__}); mark it by hand"
    )


def first_reading(exercise: Exercise, work: Work, language: str, task: int | None = None) -> Sheet:
    """The likeliest, which no mark has had a say in. Raises InputError."""
    if isinstance(work, Mapping):
        return read_mapping(exercise, work, language, task)
    return reader_of(exercise, work, language, task)({}).sheet


def identity_of(subject: Subject, work: Work, language: str) -> Sheet:
    """A first reading, for whom and which variant the work names."""
    try:
        return first_reading(variants.first_exercise_of(subject), work, language)
    except InputError as error:
        return Sheet(error.problems[0].source)
