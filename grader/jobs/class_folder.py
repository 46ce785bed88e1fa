"""Writes all that comes of marking a class into one folder."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from grader.cohort import last_run, overrides
from grader.cohort.file_names import feedback_paths, safe_names, safe_part
from grader.cohort.gradebooks import Gradebook
from grader.cohort.last_run import LastRun
from grader.cohort.lms_names import Label, as_handed_in, name_on_return
from grader.cohort.rosters import Student
from grader.cohort.summaries import Link, Member
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.formats import SUFFIXES
from grader.jobs import class_gradebook, class_review, pins
from grader.jobs.drafts import as_bytes, drafted, put
from grader.jobs.hand_ins import contents_of
from grader.jobs.marked_class import MarkedClass
from grader.rendering import class_report, override_forms, results_workbook
from grader.rendering.any_documents import host
from grader.rendering.class_report import Report
from grader.rendering.writer import Writer
from grader.rendering.zips import zipped
from grader.specs.exam import worth_of

REPORT, RESULTS, FEEDBACK_ZIP = "report.html", "results.xlsx", "feedback.zip"
FEEDBACK, REVIEW = "feedback", "review"


class Written(NamedTuple):
    """`set_aside` are copies of the files that someone had changed since the last run."""

    report: Report
    grades: int
    has_zip: bool
    set_aside: Sequence[str]


def write_class(
    marked: MarkedClass,
    gradebook: Gradebook | None,
    folder: Path,
    inputs: Sequence[str],
    comment_language: str,
) -> Written:
    """Raises InputError, and then leaves the folder as it was."""
    subject, language = marked.subject, marked.order.language
    names, before = feedback_names(marked), marked.before
    files = {f"{FEEDBACK}/{name}": _students_page(marked, key) for key, name in names.items()}
    filled = class_gradebook.Filled(b"", 0, {})
    if gradebook:
        writer = Writer(host(subject), "text", comment_language)
        filled = class_gradebook.filled(marked, gradebook, writer)
        files[Path(gradebook.listing.path).name] = filled.data
    # JSON is for programs, and holds the key and every reason for review.
    if returned := {} if marked.order.format == "json" else dict(_returned(marked, gradebook)):
        files[FEEDBACK_ZIP] = zipped(returned)
    with drafted(folder, inputs) as draft:
        links = {key: _links(marked, key, name, folder, draft) for key, name in names.items()}
        report = class_review.report_of(marked, links, filled.kept)
        files[RESULTS] = results_workbook.as_xlsx(subject, report.members, language)
        files[REPORT] = class_report.as_html(report, language).encode()
        standings = last_run.standings_of(report.members)
        now = LastRun(standings, last_run.digests_of(files), pins.to_keep(marked))
        set_aside = last_run.edited_files(folder, before, now)
        files |= {copy: (folder / name).read_bytes() for name, copy in set_aside.items()}
        files |= _overrides(marked, report.members, folder)
        for name, data in {**files, last_run.FILE: now.as_bytes()}.items():
            put(draft / name, data)
    for path in last_run.outdated_files(folder, before, now, inputs):
        path.unlink(missing_ok=True)
    return Written(report, filled.written, bool(returned), list(set_aside.values()))


def write_feedback(marked: MarkedClass, folder: Path, inputs: Sequence[str]) -> None:
    """The feedback alone. Where the folder also holds the work, no name of its files is used."""
    top, paths = folder.resolve(), (Path(each).resolve() for each in inputs)
    taken = [path.relative_to(top).as_posix() for path in paths if path.is_relative_to(top)]
    with drafted(folder, inputs) as draft:
        for key, name in feedback_names(marked, taken).items():
            put(draft / name, as_bytes(marked.done[key].page))


def feedback_names(marked: MarkedClass, taken: Sequence[str] = ()) -> dict[str, str]:
    """A student's by their name and id. Loose files keep their own names and folders."""
    suffix, named, loose = SUFFIXES[marked.order.format], {}, {}
    for key, (_, submission, sender, *_) in marked.intake.hand_ins.items():
        if submission and not submission.label:
            loose[key] = submission.entries[0].source
        elif sender:
            named[key] = Student(sender.lms_id or sender.ids[0], sender.name)
    own = [stem + suffix for stem in safe_names(named.values())]
    others = feedback_paths(list(loose.values()), suffix, [*own, *taken])
    found = dict(zip([*named, *loose], [*own, *others], strict=True))
    return {key: found[key] for key in marked.intake.hand_ins}


def _students_page(marked: MarkedClass, key: str) -> bytes:
    return as_bytes(marked.done[key].meanwhile or marked.done[key].page)


def _returned(marked: MarkedClass, gradebook: Gradebook | None) -> Iterator[tuple[str, bytes]]:
    """A student with several hand-ins gets the feedback on one that is final."""
    lms, people = gradebook and gradebook.listing.lms, marked.register.people
    for key in sorted(marked.done, key=lambda key: marked.done[key].summary.status == "graded"):
        submission, index = marked.intake.hand_ins[key].submission, marked.intake.senders.get(key)
        label = submission.label if submission else None
        if lms and index is None:
            continue
        is_its_own = (
            label and index is not None and (label.is_anonymous or label.id == people[index].lms_id)
        )
        if lms and index is not None and not is_its_own:
            label = Label(lms, people[index].lms_id, people[index].name)
        if name := label and name_on_return(label, f"feedback{SUFFIXES[marked.order.format]}"):
            yield name, _students_page(marked, key)


def _links(marked: MarkedClass, key: str, name: str, folder: Path, draft: Path) -> list[Link]:
    """Work that needs a person is copied out. No later run touches a copy: it may have notes."""
    done = marked.done[key]
    if done.summary.status == "graded":
        return [Link(Text("Feedback"), f"{FEEDBACK}/{name}")]
    own, links = f"{REVIEW}/{PurePath(name).stem[:60]}-{done.digest}", dict[str, Link]()
    hand_in = marked.intake.hand_ins[key]
    for source, data in (*contents_of(hand_in), *contents_of(hand_in, earlier=True)):
        file = safe_part(as_handed_in(PurePath(source).name))
        path = f"{own}/{len(links) + 1}-{file}"
        if isinstance(data, bytes):
            links[path] = Link(file, path)
            if not (folder / path).exists():
                put(draft / path, data)
    if done.summary.tasks and any(task.is_followed for task in done.summary.tasks):
        path = f"{own}/provisional{PurePath(name).suffix}"
        links[path] = Link(Text("Provisional marking"), path)
        put(draft / path, as_bytes(done.page))
    return list(links.values())


def _overrides(marked: MarkedClass, members: Sequence[Member], folder: Path) -> Mapping[str, bytes]:
    """It is read again, since it may have been edited while the class was marked."""
    text = overrides.text_at(folder / overrides.FILE)
    out_of = marked.slots[0].maximum if marked.slots else worth_of(marked.subject) or Number(100)
    forms = [
        override_forms.Form(
            member,
            marked.done[member.key].digest,
            bool(marked.slots) and member.key not in marked.intake.senders,
        )
        for member in members
        if member.needs_a_person
    ]
    longer = override_forms.with_forms(text, forms, marked.subject, out_of, marked.order.language)
    return {overrides.FILE: longer.encode()} if longer != text else {}
