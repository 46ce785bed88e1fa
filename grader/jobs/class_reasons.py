"""Reasons for review that show only when the whole class has been marked."""

from collections.abc import Iterator, Sequence

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.cohort.counting_mark import final_mark
from grader.cohort.summaries import Sign
from grader.engine import reasons
from grader.engine.reasons import Reason
from grader.jobs import comparing, marking
from grader.jobs.marked_class import MarkedClass
from grader.marking.exams import ExamResult
from grader.marking.results import Result

KeyedReasons = Iterator[tuple[str, Reason]]  # each with its hand-in's key


def about_unknown_variants(marked: MarkedClass) -> KeyedReasons:
    """As a friend's from another section. If most are such, they were packed for another roster."""
    if marked.subject.code or marked.register.has_roster:
        return  # then `variant_choice` knows which variants were issued
    known, unknown = 0, dict[str, Reason]()
    for key, summary in marked.summaries.items():
        code, hand_in = codes.read_code(summary.code or ""), marked.work.hand_ins[key]
        if code is None or code.number < codes.GROUPS or not hand_in.owners:
            continue
        if code.number in marked.register.issued or code.number in hand_in.issued.numbers:
            known += summary.status == "graded"
        else:
            unknown[key] = reasons.CODE_NOT_IN_CLASS.about(code=summary.code)
    if known >= len(unknown):
        yield from unknown.items()


def about_repeats(marked: MarkedClass) -> KeyedReasons:
    """A student's other hand-ins need a person, unless they come to the mark that counts."""
    keys_by_owner = marked.work.keys_by_owner()
    for index, (_, counting) in marked.counting_marks().items():
        keys = keys_by_owner[index]
        for key in keys if len(keys) > 1 else ():
            own = final_mark(marked.done[key].record)
            if own.score != counting.score and not marked.work.hand_ins[key].override.judges:
                yield key, reasons.SEVERAL_HAND_INS.about(names=keys)


def signs_about_variants(marked: MarkedClass) -> Iterator[tuple[Sequence[str], Sign]]:
    """Each sign, with the keys of those whose variant it puts in doubt."""
    if variants.seed_of(marked.subject) is None:
        return
    people, summaries, keys_of = (
        marked.register.people,
        marked.summaries,
        marked.work.keys_by_owner(),
    )
    absent = {people[index].key: people[index].ids[0] for index in marked.absent}
    for key in marked.work.intake.undecided:
        for index in marked.work.intake.claims[key].named:
            keys_of.setdefault(index, []).append(key)
    owners = {
        number: [key for index in own for key in keys_of.get(index, [people[index].key])]
        for number, own in marked.register.issued.items()
    }
    # Two loose files with one code may well be one student's.
    sent = {key: each for key, each in summaries.items() if marked.work.hand_ins[key].sender}

    def remark(key: str, other: Subject) -> Result | ExamResult:
        return marking.grade(other, marked.work_of(key), marked.order.language)

    of_namesakes = {number for number, own in marked.register.issued.items() if len(own) > 1}
    if not marked.subject.code:  # or else the caller has said which variant all the work is for
        yield from comparing.borrowed_codes(sent, owners, of_namesakes)
    yield from comparing.other_variants(marked.subject, summaries, absent, remark)
