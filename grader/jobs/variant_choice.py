"""Chooses the variant that a piece of work is marked on, and gives the reasons to doubt it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.cohort.headings import Heading
from grader.engine import reasons
from grader.engine.reasons import Reason
from grader.marking.causes import UNEXPLAINED
from grader.marking.exams import ExamResult
from grader.marking.results import Result

if TYPE_CHECKING:  # marking one file should not pay for importing it
    from grader.cohort.register import Register

# Variants share some numbers, so another's work may pass for this one's with many slips.
MANY_SLIPS = 3


class IssuedVariants(NamedTuple):
    """The numbers of the variants that the work's owners may have had, the likeliest first.

    If the list `is_complete`, they were given no other.
    """

    numbers: Sequence[int] = ()
    is_complete: bool = False


class Choice(NamedTuple):
    """The variants to try, in order. There are none if the work cannot be marked on any."""

    candidates: Iterable[Subject]
    review_reasons: Sequence[Reason] = ()


class _Scored(Protocol):
    @property
    def score(self) -> float | None: ...


Candidate = TypeVar("Candidate")
Scored = TypeVar("Scored", bound=_Scored)


def issued_to(
    subject: Subject, register: "Register", owners: Sequence[int], heading: Heading | None
) -> IssuedVariants:
    numbers = [number for index in owners for number in register.people[index].variants]
    seed, student = variants.seed_of(subject), heading and heading.student
    # A sheet may have the id as it was when it was packed, such as 00123 for 123.
    if seed is None:
        return IssuedVariants()
    if student and set(register.with_id(student)) & set(owners):
        numbers.append(codes.number_of(seed, student))
    return IssuedVariants(tuple(dict.fromkeys(numbers)), register.has_roster and bool(numbers))


def choose(subject: Subject, heading: Heading, issued: IssuedVariants) -> Choice:
    """The caller's choice comes first, then the work's code, then whose work it is."""
    seed, student = variants.seed_of(subject), subject.student or heading.student
    if seed is None or subject.code or not (heading.code or student or issued.numbers):
        return Choice([subject], about_the_code(subject, heading.code))
    if heading.code and codes.read_code(heading.code):
        return _by_the_code(subject, heading.code, student, issued)
    if issued.numbers:
        named = [codes.number_of(seed, student)] if student and not issued.is_complete else []
        numbers = dict.fromkeys([*issued.numbers, *named])
        return Choice(variants.numbered(subject, number) for number in numbers)
    mistyped = [reasons.MISTYPED_CODE.about(code=heading.code)] if heading.code else []
    return Choice([variants.for_student(subject, student)] if student else [], mistyped)


def best_of(candidates: Iterable[Candidate], mark: Callable[[Candidate], Scored]) -> Scored | None:
    """The marking on the variant that suits the work best."""
    marked: list[Scored] = []
    for candidate in candidates:
        marked.append(mark(candidate))
        if marked[-1].score in (1, None):
            break
    return max(marked, key=lambda each: each.score or 0, default=None)


def _by_the_code(
    subject: Subject, code: str, student: str | None, issued: IssuedVariants
) -> Choice:
    try:
        own = variants.for_code(subject, code)
    except variants.EditedSpecError:
        return Choice([], [reasons.CODE_OF_ANOTHER_SPEC.about(code=code)])
    if not issued.numbers:
        is_anothers = student and not variants.is_issued_to(subject, code, student)
        found = [reasons.CODE_NOT_ISSUED.about(code=own.code, id=student)] if is_anothers else []
        return Choice([variants.addressed(own, student, None)], found)
    number = number_of(own)
    if number in issued.numbers or not issued.is_complete:
        return Choice([own])
    reason = reasons.CODE_OF_A_GROUP if number < codes.GROUPS else reasons.CODE_NOT_THEIRS
    return Choice([own], [reason.about(code=own.code)])


def number_of(variant: Subject) -> int:
    """The number of a variant, or 0 for a spec's own numbers."""
    code = codes.read_code(variant.code or "")
    return code.number if code else 0


def about_the_code(subject: Subject, written: str | None) -> list[Reason]:
    code = written and codes.read_code(written)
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


def is_variant_certain(subject: Subject, heading: Heading, issued: IssuedVariants) -> bool:
    """An id alone leaves a doubt, since the student may have had a group's sheet."""
    is_the_only_one = issued.is_complete and len(issued.numbers) == 1
    return bool(subject.code or codes.read_code(heading.code or "") or is_the_only_one)


def about_the_tasks(result: ExamResult) -> list[Reason]:
    """A choice that was meant for another variant's question looks merely wrong, or right.

    Only right calculations show which sheet the student had, and only in part.
    """
    is_in_doubt = any(
        task.choice or (task.exercise and result.earned(task) != task.points)
        for task in result.exam.tasks
        if task.number not in result.given
    )
    return [reasons.TASKS_NOT_KNOWN] * (is_in_doubt and not result.knows_the_tasks)


def _starts_wrong(result: Result) -> bool:
    """Whether several of the numbers that rest on the givens alone are slips, and half of them."""
    judgements = result.path.judgements if result.path else ()
    numbers = (j for j in judgements if j.written is not None and j.line.cell.kind.is_number)
    direct = {each for each in numbers if not each.line.inputs}
    slips = {fault for each in result.mistakes if each.kind == "slip" for fault in each.faults}
    return len(direct & slips) >= max(2, len(direct) / 2)
