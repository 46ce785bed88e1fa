"""Which variant a student's work is on, and the reasons to doubt it."""

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.engine import reasons
from grader.engine.answers import Sheet
from grader.engine.reasons import Reason
from grader.marking.causes import UNEXPLAINED
from grader.marking.results import Result
from grader.reading.work import about_the_student
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise

# Variants share some numbers, so another's work may pass for this one's with many slips.
MANY_SLIPS = 3


def own_variant(subject: Subject, sheet: Sheet) -> tuple[Subject | None, list[Reason]]:
    """The caller's choice comes first, then the work's code, then the student that it names."""
    student, seed = subject.student or sheet.student, variants.seed_of(subject)
    review_reasons = about_the_student(subject.student, sheet) if isinstance(subject, Exam) else []
    if seed is None or subject.code or not (sheet.code or student):
        return subject, [*review_reasons, *about_the_code(subject, sheet)]
    if sheet.code is None:
        return variants.for_student(subject, str(student)), review_reasons
    if codes.read_code(sheet.code) is None:
        doubt = reasons.MISTYPED_CODE.about(code=sheet.code)
        return variants.for_student(subject, student) if student else None, [doubt]
    try:
        own = variants.addressed(variants.for_code(subject, sheet.code), student, None)
    except variants.EditedSpecError:
        return None, [reasons.CODE_OF_ANOTHER_SPEC.about(code=sheet.code)]
    if student and not variants.is_issued_to(subject, sheet.code, student):
        review_reasons.append(reasons.CODE_NOT_ISSUED.about(code=own.code, id=student))
    return own, review_reasons


def about_the_code(subject: Exercise | Exam, sheet: Sheet) -> list[Reason]:
    code = sheet.code and codes.read_code(sheet.code)
    if not code or str(code) == subject.code:
        return []
    if subject.code is None:
        return [reasons.CODE_OF_ANOTHER_SPEC.about(code=str(code))]
    return [reasons.CODE_DIFFERS.about(code=str(code), own=subject.code)]


def about_the_fit(result: Result, *, is_named: bool) -> list[Reason]:
    if not is_named:
        return [reasons.VARIANT_NOT_NAMED] * bool(result.mistakes or result.review_reasons)
    slips = sum(mistake.code == UNEXPLAINED for mistake in result.mistakes)
    is_unfit = slips >= MANY_SLIPS or _starts_wrong(result)
    return [reasons.MAY_BE_ANOTHER_VARIANT] * (is_unfit and not result.review_reasons)


def _starts_wrong(result: Result) -> bool:
    """Whether several of the numbers that rest on the givens alone are slips, and half of them."""
    judgements = result.path.judgements if result.path else ()
    numbers = (j for j in judgements if j.written is not None and j.line.cell.kind.is_number)
    direct = {each for each in numbers if not each.line.inputs}
    slips = {fault for each in result.mistakes if each.kind == "slip" for fault in each.faults}
    return len(direct & slips) >= max(2, len(direct) / 2)
