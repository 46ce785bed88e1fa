"""Reasons for review that only the whole class shows: whose work it is, and on whose variant."""

from collections.abc import Iterator, Sequence

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.cohort.summaries import Sign
from grader.engine import reasons
from grader.engine.reasons import Reason
from grader.jobs import comparing, marking
from grader.jobs.intake import key_of
from grader.jobs.marked_class import MarkedClass
from grader.marking.exams import ExamResult
from grader.marking.results import Result

Doubts = Iterator[tuple[str, Reason]]  # each with its hand-in's key


def about_senders(marked: MarkedClass) -> Doubts:
    for key, summary in marked.summaries.items():
        index, named = marked.intake.senders.get(key), marked.register.with_id(summary.named)
        if index is None and marked.slots:
            yield key, reasons.STUDENT_UNKNOWN
        elif index is not None and named and index not in named:
            yield key, reasons.NAMES_ANOTHER_STUDENT.about(id=summary.named)


def about_unknown_variants(marked: MarkedClass) -> Doubts:
    """As a friend's from another section. If most are such, they were packed for another roster."""
    known, unknown = 0, dict[str, Reason]()
    for key, summary in () if marked.subject.code else marked.summaries.items():
        code = codes.read_code(summary.code or "")
        if code is None or code.number < codes.GROUPS or key not in marked.intake.senders:
            continue
        if code.number in marked.issued:
            known += summary.status == "graded"
        else:
            unknown[key] = reasons.CODE_NOT_IN_CLASS.about(code=summary.code)
    if known >= len(unknown):
        yield from unknown.items()


def about_repeats(marked: MarkedClass) -> Doubts:
    """Several hand-ins of one student need a choice, unless they come to the same."""
    summaries = marked.summaries
    for keys in marked.intake.keys_by_sender().values():
        if len({(summaries[key].status, summaries[key].score) for key in keys}) > 1:
            doubt = reasons.SEVERAL_HAND_INS.about(names=keys)
            yield from ((k, doubt) for k in keys if not marked.intake.hand_ins[k].override.judges)


def about_blanks(marked: MarkedClass) -> Doubts:
    """No work is no zero: the wrong file may have been handed in."""
    for key, summary in marked.summaries.items():
        numbers = {task.number for task in summary.tasks}
        given = marked.intake.hand_ins[key].override.tasks
        is_judged = summary.is_by_hand or numbers <= given.keys()
        has_work = any(task.is_followed for task in summary.tasks)
        # An exam that waits only for its questions would otherwise come to a zero for the rest.
        is_final = summary.status == "graded" or (
            summary.open_tasks and numbers.isdisjoint(summary.open_tasks)
        )
        if is_final and not (is_judged or has_work):
            yield key, reasons.NO_ANSWERS


def signs_about_variants(marked: MarkedClass) -> Iterator[tuple[Sequence[str], Sign]]:
    """Each sign, with the keys of those whose variant it puts in doubt."""
    if variants.seed_of(marked.subject) is None:
        return
    people, summaries = marked.register.people, marked.summaries
    absent = {index: key_of(people[index]) for index in marked.absent}
    keys_of = marked.intake.keys_by_sender() | {index: [key] for index, key in absent.items()}
    owners = {n: [key for i in own for key in keys_of[i]] for n, own in marked.issued.items()}
    # Two loose files with one code may well be one student's.
    sent = {key: each for key, each in summaries.items() if marked.intake.hand_ins[key].sender}

    def remark(key: str, other: Subject) -> Result | ExamResult:
        return marking.grade(other, marked.work_of(key), marked.order.language)

    of_namesakes = {number for number, own in marked.issued.items() if len(set(own)) > 1}
    if not marked.subject.code:  # or else the caller has said which variant all the work is for
        yield from comparing.borrowed_codes(sent, owners, of_namesakes)
    ids = {key: people[index].ids[0] for index, key in absent.items()}
    yield from comparing.other_variants(marked.subject, summaries, ids, remark)
