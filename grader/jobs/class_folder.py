"""Writes all that comes of marking a class into one folder."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from grader.cohort import archives, last_run, overrides
from grader.cohort.file_names import feedback_paths, safe_names, safe_part
from grader.cohort.gradebooks import Gradebook
from grader.cohort.last_run import LastRun
from grader.cohort.lms_names import Label, as_handed_in, name_on_return
from grader.cohort.rosters import Student
from grader.cohort.summaries import Link, Member
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.formats import SUFFIXES
from grader.jobs import class_files, class_gradebook, class_overview, override_keys
from grader.jobs.drafts import as_bytes, drafted, put
from grader.jobs.marked_class import MarkedClass
from grader.rendering import class_report, file_list, override_forms, results_workbook
from grader.rendering.any_documents import host
from grader.rendering.class_report import Report
from grader.rendering.writer import Writer
from grader.rendering.zips import zipped
from grader.specs.exam import worth_of

REPORT, RESULTS, FEEDBACK_ZIP = "report.html", "results.xlsx", "feedback.zip"
FEEDBACK, REVIEW, FILE_LIST = "feedback", "review", "file-list.csv"


class Written(NamedTuple):
    """`set_aside` are copies of the files that someone had changed since the last run.

    `not_returned` are the keys of the work whose feedback the LMS cannot take.
    """

    report: Report
    grades: int
    has_zip: bool
    set_aside: Sequence[str]
    not_returned: Sequence[str]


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
    returned = [] if marked.order.format == "json" else list(_returned(marked))
    if pages := dict(page for _, page in returned if page):
        files[FEEDBACK_ZIP] = zipped(pages)
    with drafted(folder, inputs) as draft:
        links = {key: _links(marked, key, name, folder, draft) for key, name in names.items()}
        report = class_overview.report_of(marked, links, filled.kept)
        files[RESULTS] = results_workbook.as_xlsx(subject, report.members, language)
        files[REPORT] = class_report.as_html(report, language).encode()
        files[FILE_LIST] = file_list.as_csv(report.files, Writer(host(subject), "text", language))
        keys = override_keys.to_keep(marked, marked.overrides.values())
        standings = last_run.standings_of(report.members)
        now = LastRun(standings, last_run.digests_of(files), keys)
        set_aside = last_run.edited_files(folder, before, now)
        files |= {copy: (folder / name).read_bytes() for name, copy in set_aside.items()}
        files |= _overrides(marked, report.members, folder)
        for name, data in {**files, last_run.FILE: now.as_bytes()}.items():
            put(draft / name, data)
    for path in last_run.outdated_files(folder, before, now, inputs):
        path.unlink(missing_ok=True)
    not_returned = list(dict.fromkeys(key for key, page in returned if page is None))
    return Written(report, filled.written, bool(pages), list(set_aside.values()), not_returned)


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
    for key, hand_in in marked.work.hand_ins.items():
        sender, label = hand_in.sender, hand_in.label
        if hand_in.bundles and not label:
            loose[key] = hand_in.bundles[0].files[0].entry.source
        elif sender and (id := sender.lms_id or next(iter(sender.ids), "")):
            named[key] = Student(id, sender.name)
        elif label:  # a group's
            named[key] = Student(label.id, label.name)
    own = [stem + suffix for stem in safe_names(named.values())]
    others = feedback_paths(list(loose.values()), suffix, [*own, *taken])
    found = dict(zip([*named, *loose], [*own, *others], strict=True))
    return {key: found[key] for key in marked.work.hand_ins}


def _students_page(marked: MarkedClass, key: str) -> bytes:
    return as_bytes(marked.done[key].meanwhile or marked.done[key].page)


def _returned(marked: MarkedClass) -> Iterator[tuple[str, tuple[str, bytes] | None]]:
    """By key, the name and the content of a file for the LMS. None where it can take none.

    A student with several hand-ins gets the feedback on one that is final.
    """
    file = f"feedback{SUFFIXES[marked.order.format]}"
    for key in sorted(marked.done, key=lambda key: marked.done[key].summary.status == "graded"):
        hand_in, labels = marked.work.hand_ins[key], list(_addresses(marked, key))
        if marked.register.lms and hand_in.owners and not labels:
            yield key, None
        for label in labels:
            if label.lms == "canvas":
                yield key, marked.done[key].for_canvas if label == hand_in.label else None
            elif name := name_on_return(label, file):
                yield key, (name, _students_page(marked, key))


def _addresses(marked: MarkedClass, key: str) -> Iterator[Label]:
    """Whom the LMS is to give this work's page to."""
    register, hand_in = marked.register, marked.work.hand_ins[key]
    label, claim = hand_in.label, marked.work.intake.claims.get(key)
    # Undecided work gets only the page that says to wait, and only if it is clear who sent it.
    senders = claim.named if claim and label else ()
    if label and (not register.lms or label.is_anonymous):
        if hand_in.owners or not register.people:
            yield label
    elif label and senders and set(hand_in.owners) <= set(senders):
        yield label
    elif register.lms and not register.has_groups:  # or Moodle would take a number for a group's
        for person in (register.people[index] for index in hand_in.owners):
            is_own = label and (label.lms, label.id) == (register.lms, person.lms_id)
            yield label if label and is_own else Label(register.lms, person.lms_id, person.name)


def _links(marked: MarkedClass, key: str, name: str, folder: Path, draft: Path) -> list[Link]:
    """Work that needs a person is copied out. No later run touches a copy: it may have notes."""
    done = marked.done[key]
    if done.summary.status == "graded":
        return [Link(Text("Feedback"), f"{FEEDBACK}/{name}")]
    hand_in = marked.work.hand_ins[key]
    own, links = f"{REVIEW}/{PurePath(name).stem[:60]}-{hand_in.digest}", dict[str, Link]()
    every = [file for bundle in hand_in.bundles for file in bundle.files if file.digest]
    for entry in (file.entry for file in class_files.distinct(every)):
        file, data = safe_part(as_handed_in(PurePath(entry.source).name)), archives.read(entry)
        path = f"{own}/{len(links) + 1}-{file}"
        if isinstance(data, bytes):
            links[path] = Link(file, path)
            if not (folder / path).exists():
                put(draft / path, data)
    if done.summary.has_work:
        path = f"{own}/provisional{PurePath(name).suffix}"
        links[path] = Link(Text("Provisional marking"), path)
        put(draft / path, as_bytes(done.page))
    return list(links.values())


def _overrides(marked: MarkedClass, members: Sequence[Member], folder: Path) -> Mapping[str, bytes]:
    """It is read again, since it may have been edited while the class was marked."""
    text = overrides.text_at(folder / overrides.FILE)
    out_of = marked.slots[0].maximum if marked.slots else worth_of(marked.subject) or Number(100)
    undecided, hand_ins = set(marked.work.intake.undecided), marked.work.hand_ins
    forms = [
        override_forms.Form(member, hand_ins[member.key].digest, member.key in undecided)
        for member in members
        if member.needs_a_person
    ]
    longer = override_forms.with_forms(text, forms, marked.subject, out_of, marked.order.language)
    return {overrides.FILE: longer.encode()} if longer != text else {}
