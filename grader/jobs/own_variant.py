"""Which variant a student's work is on, and the reasons to doubt it."""

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.engine.answers import Sheet
from grader.engine.prose import Text
from grader.marking.causes import UNEXPLAINED
from grader.marking.results import Result
from grader.reading.work import about_the_student
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise

# Variants share some numbers, so another's work may pass for this one's with many slips.
MANY_SLIPS = 3
_UNNAMED = Text(
    "The work names no student and no variant, so it was marked against the spec's own numbers."
)
_MAY_BE_ANOTHERS = Text(
    "So many values are wrong for no clear cause that it may be another variant."
)


def own_variant(subject: Subject, sheet: Sheet) -> tuple[Subject | None, list[Text]]:
    """The caller's choice comes first, then the work's code, then the student that it names."""
    student, seed = subject.student or sheet.student, variants.seed_of(subject)
    doubts = about_the_student(subject.student, sheet) if isinstance(subject, Exam) else []
    if seed is None or subject.code or not (sheet.code or student):
        return subject, [*doubts, *about_the_code(subject, sheet)]
    if sheet.code is None:
        return variants.for_student(subject, str(student)), doubts
    if codes.read_code(sheet.code) is None:
        doubt = Text("The variant code {code} is mistyped.", code=sheet.code)
        return variants.for_student(subject, student) if student else None, [doubt]
    try:
        own = variants.addressed(variants.for_code(subject, sheet.code), student, None)
    except variants.EditedSpecError:
        return None, [_edited(sheet.code)]
    if student and not variants.is_issued_to(subject, sheet.code, student):
        doubts.append(Text("The variant {code} was not issued to {id}.", code=own.code, id=student))
    return own, doubts


def about_the_code(subject: Exercise | Exam, sheet: Sheet) -> list[Text]:
    code = sheet.code and codes.read_code(sheet.code)
    if not code or str(code) == subject.code:
        return []
    if subject.code is None:
        return [_edited(str(code))]
    return [
        Text("The work has the variant code {code}, not {own}.", code=str(code), own=subject.code)
    ]


def _edited(code: str) -> Text:
    return Text("The variant {code} is of another spec, or this one has been edited.", code=code)


def about_the_fit(result: Result, *, is_named: bool) -> list[Text]:
    if not is_named:
        return [_UNNAMED] * bool(result.mistakes or result.doubts)
    slips = sum(mistake.code == UNEXPLAINED for mistake in result.mistakes)
    is_unfit = slips >= MANY_SLIPS or _starts_wrong(result)
    return [_MAY_BE_ANOTHERS] * (is_unfit and not result.doubts)


def _starts_wrong(result: Result) -> bool:
    """Whether several of the numbers that rest on the givens alone are slips, and half of them."""
    judgements = result.path.judgements if result.path else ()
    numbers = (j for j in judgements if j.written is not None and j.line.cell.kind.is_number)
    direct = {each for each in numbers if not each.line.inputs}
    slips = {fault for each in result.mistakes if each.kind == "slip" for fault in each.faults}
    return len(direct & slips) >= max(2, len(direct) / 2)
