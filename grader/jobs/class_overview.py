"""Gathers what the instructor is told about a class that has been marked."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath

from grader.authoring.variants import Subject
from grader.cohort import last_run, statistics
from grader.cohort.summaries import Link, Member
from grader.engine.prose import Text, some_of
from grader.jobs import comparing, conventions, marking
from grader.jobs.hand_ins import HandIn, marked as mark_one
from grader.jobs.marked_class import MarkedClass
from grader.jobs.summarising import by_task
from grader.jobs.task_labels import with_the_sheets_numbers
from grader.marking.exams import ExamResult
from grader.rendering.class_report import Report, TaskReport
from grader.specs.exercise import Exercise


def report_of(
    marked: MarkedClass,
    links: Mapping[str, Sequence[Link]],
    kept: Mapping[str, Text],
) -> Report:
    members = sorted(_members(marked, links), key=lambda each: (each.name.casefold(), each.key))
    tasks, before = [], marked.before
    for number, alternative, exercise in _exercises(marked.subject):
        counted = statistics.of_task(members, number, alternative)
        keys = counted.shared.keys[: conventions.SAMPLES] if counted.shared else []
        samples = [_sample(marked, key, number) for key in keys]
        settings = conventions.fitting_settings(samples) if samples else []
        tasks.append(TaskReport(exercise, counted, settings, alternative))
    return Report(
        marked.subject,
        members,
        tasks,
        [*marked.signs, *comparing.shared_slips(marked.subject, marked.summaries)],
        kept,
        list(before.changes_in(last_run.standings_of(members))) if before else None,
        marked.work.unused_overrides,
        list(marked.work.file_lines(marked.register)),
    )


def _exercises(subject: Subject) -> list[tuple[int, int, Exercise]]:
    """Each with its place in the exam, and its number in its pool."""
    if isinstance(subject, Exercise):
        return [(0, 0, subject)]
    return [(t.place, t.alternative, t.exercise) for t in subject.every_task if t.exercise]


def _members(marked: MarkedClass, links: Mapping[str, Sequence[Link]]) -> Iterator[Member]:
    """Each member of a group has a line of their own, under the key of the group's work."""
    people, possible_owners = marked.register.people, marked.work.intake.possible_owners
    for key, summary in marked.summaries.items():
        hand_in = marked.work.hand_ins[key]
        remarks, label = list(_remarks(hand_in)), hand_in.label
        for index in hand_in.owners or [None]:
            person = hand_in.sender if index is None else people[index]
            ids = [*person.ids, person.lms_id] if person else []
            if not people:  # in a class list, the id inside may be just what is in doubt
                ids.insert(0, summary.named or "")
            is_late = bool(label and label.is_late) or (
                bool(marked.slots) and index is not None and marked.slots[index].is_late
            )
            name, id = (person and person.name) or key, next(filter(None, ids), "")
            yield Member(key, name, id, summary, is_late, remarks, links[key])
    for index in marked.absent:
        person = people[index]
        remarks = [Text("An undecided file may be theirs.")] * (index in possible_owners)
        yield Member(person.key, person.name or person.ids[0], person.ids[0], None, remarks=remarks)


def _remarks(hand_in: HandIn) -> Iterator[Text]:
    every = (file for bundle in hand_in.bundles for file in bundle.files)
    if earlier := [file for file in every if file.is_earlier and file not in hand_in.files]:
        names = some_of(PurePath(file.entry.source).name for file in earlier)
        yield Text("A later hand-in was marked instead of {names}.", names=names)


def _sample(marked: MarkedClass, key: str, place: int) -> conventions.Sample:
    language, hand_in = marked.order.language, marked.work.hand_ins[key]
    result, work = mark_one(marked.subject, hand_in, language).result, marked.work_of(key)
    number = None
    if isinstance(result, ExamResult):
        number = result.exam.task_at(place).number
        work, _ = with_the_sheets_numbers(result.exam, work)
    remark = partial(marking.grade_task, work=work, language=language, task=number)
    own = by_task(result)[place].exercise.labelled(student=None)
    return conventions.Sample(remark(own), remark)
