"""Signs of copying. They are evidence for the instructor, and are never shown to a student."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.cohort.near_variants import nearer_variants
from grader.cohort.shared_slips import groups_in
from grader.cohort.summaries import Sign, Summary
from grader.engine import reasons
from grader.engine.prose import Text
from grader.jobs.summarising import by_task, key_prints
from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.specs.exam import exercises_by_task, id_in_task

# Marks the work with this key once more, on another variant.
Remark = Callable[[str, Subject], Result | ExamResult]


def shared_slips(subject: Subject, summaries: Mapping[str, Summary]) -> Iterator[Sign]:
    for group in groups_in({key: summary.tasks for key, summary in summaries.items()}):
        slips = [
            Text(
                "{id} = {value} (others with such a slip: {count})",
                id=id_in_task(subject, task, slip.at),
                value=slip.written,
                count=others,
            )
            for (task, slip), others in zip(group.slips, group.others, strict=True)
        ]
        yield Sign(group.keys, Text("The same rare slips: {slips}.", slips=slips))


def borrowed_codes(
    summaries: Mapping[str, Summary], owners: Mapping[int, Sequence[str]], of_namesakes: Set[int]
) -> Iterator[tuple[Sequence[str], Sign]]:
    """Each sign, with those whose variant is in doubt. `owners` has keys by a variant's number."""
    holders: dict[str, list[str]] = defaultdict(list)
    for key, summary in summaries.items():
        holders[summary.code or ""].append(key)
    for code, keys in holders.items():
        number = read.number if (read := codes.read_code(code)) else 0
        own = owners.get(number, ())
        if number >= codes.GROUPS and own and (others := [key for key in keys if key not in own]):
            told = Text(
                "The work has the variant {code}, issued to {name}.", code=code, name=own[0]
            )
            yield others, Sign([*others, own[0]], told)
        elif number >= codes.GROUPS and len(keys) > 1 and (not own or number in of_namesakes):
            yield keys, Sign(keys, Text("The same personal variant: {code}.", code=code))


def other_variants(
    subject: Subject, summaries: Mapping[str, Summary], absent: Mapping[str, str], remark: Remark
) -> Iterator[tuple[Sequence[str], Sign]]:
    """Work that fits another variant. `absent` has the ids of those without work, by their keys."""
    suspects = [
        (key, task)
        for key, summary in summaries.items()
        for task in summary.tasks
        if task.prints and (task.findings or not task.is_followed) and not summary.is_by_hand
    ]
    if not suspects:
        return
    known, holders = _known_prints(subject, summaries, absent)
    for key, task in suspects:
        others = (each for each in known[task.number] if each[0] != summaries[key].code)
        for code in nearer_variants(frozenset(task.prints), task.key_prints, others):
            if not variants.has_issued(subject, code):
                continue
            other = by_task(remark(key, variants.for_code(subject, code))).get(task.number)
            if other and fits_better(other, len(task.findings) if task.is_followed else None):
                told = Text("The work fits the variant {code} better than its own.", code=code)
                yield [key], Sign([key, holders[code]], told)
                break


def _known_prints(
    subject: Subject, summaries: Mapping[str, Summary], absent: Mapping[str, str]
) -> tuple[Mapping[int, Sequence[tuple[str, Set[int]]]], Mapping[str, str]]:
    """For each task, the prints of each variant's key and of the work that was done on it.

    Also returns the key of each code's holder.
    """
    known: dict[int, list[tuple[str, Set[int]]]] = defaultdict(list)
    holders: dict[str, str] = {}
    for key, summary in summaries.items():
        for task in summary.tasks if summary.code else ():
            holders.setdefault(code := str(summary.code), key)
            own = {frozenset(task.key_prints), frozenset(task.prints)}
            known[task.number] += [(code, prints) for prints in own]
    for key, id in absent.items():
        issued = variants.issued_to(subject, id)
        holders.setdefault(code := str(issued.code), key)
        for number, exercise in exercises_by_task(issued).items():
            known[number].append((code, frozenset(key_prints(exercise))))
    return known, holders


def fits_better(other: Result, own_mistakes: int | None) -> bool:
    """Whether work is sound on another variant, and has fewer mistakes there than on its own.

    `own_mistakes` is None if it could not be followed on its own variant at all.
    """
    if other.path is None or reasons.TOO_LITTLE_CALCULATION in other.review_reasons:
        return False
    return own_mistakes is None or len(other.mistakes) < own_mistakes
