"""Reads a class's files for the intake, and keeps them open for the marking that follows."""

import re
from collections.abc import Sequence
from hashlib import sha256
from zlib import crc32

from grader.authoring.variants import Subject
from grader.cohort import archives
from grader.cohort.archives import Entry
from grader.cohort.bundles import Bundle, HandedFile
from grader.cohort.headings import Heading
from grader.errors import Problem
from grader.jobs import marking
from grader.reading.opened import NO_FILE, File, Files, open_all

# A file that takes more of the limits on reading is opened a second time to be marked. So a class
# cannot fill the memory, and the files that are kept stay within the limits together.
MOST_KEPT_EFFORT = 1 / archives.MAX_OWN_FILES

# Canvas puts the assignment's title and a name at the top of a text entry.
_CANVAS_HEADING = re.compile(rb"(?s)<body>\s*<h1>.{0,1000}?</h1>")
TOP_BYTES = 10_000


def listed(bundle: Bundle) -> Bundle:
    """The bundle with a digest for each file, and with the files of any zip in it."""
    return bundle._replace(files=[file for file, _ in _with_data(bundle)])


def with_headings(bundle: Bundle, subject: Subject, language: str) -> Bundle:
    """As `listed`, and with the student and the variant that each file names."""
    own = _with_data(bundle)
    named = [(file.entry.source, for_marking(file.entry, data)) for file, data in own]
    files = [
        file if file.entry.is_litter else _with_heading(file, opened, subject, language)
        for (file, _), opened in zip(own, open_all(named, language), strict=True)
    ]
    return bundle._replace(files=files)


def heading_of(files: Sequence[HandedFile]) -> Heading | None:
    """What one student's files say together. None if they have not been read for that."""
    headings = [file.heading for file in files if file.heading]
    if not headings:
        return None
    student = next((each.student for each in headings if each.student), None)
    return Heading(student, next((each.code for each in headings if each.code), None))


def distinct(files: Sequence[HandedFile]) -> list[HandedFile]:
    """A file that was handed in twice is marked once."""
    first: dict[object, HandedFile] = {}
    for file in files:
        first.setdefault(file.digest or file.entry, file)
    return list(first.values())


def kept_open(files: Sequence[HandedFile]) -> list[File]:
    """The files as they were opened for their signs. Empty unless all of them were kept."""
    kept = [opened for file in files if (opened := file.opened)]
    return kept if len(kept) == len(files) else []


def opened_files(files: Sequence[HandedFile], language: str) -> list[File]:
    own = distinct(files)
    if not own:
        return [NO_FILE]
    if len(own) > archives.MAX_OWN_FILES:
        source = own[0].entry.source
        return [File(source, None, Problem(source, 1, archives.TOO_MANY_FILES))]
    if kept := kept_open(own):
        return kept
    entries = (file.entry for file in own)
    return open_all(((e.source, for_marking(e, archives.read(e))) for e in entries), language)


def for_marking(entry: Entry, data: bytes | Problem) -> bytes | Problem:
    """A file's bytes, without what Canvas puts above a text entry."""
    if isinstance(data, bytes) and entry.source.endswith("_text.html"):
        return _CANVAS_HEADING.sub(b"<body>", data[:TOP_BYTES], count=1) + data[TOP_BYTES:]
    return data


def _with_data(bundle: Bundle) -> list[tuple[HandedFile, bytes | Problem]]:
    found = []
    for is_earlier in (False, True):
        entries = [file.entry for file in bundle.files if file.is_earlier == is_earlier]
        for entry, data in archives.contents(entries):
            file = HandedFile(entry, is_earlier)
            if isinstance(data, Problem):
                file = file._replace(problem=data.message)
            elif not entry.is_litter:
                file = file._replace(digest=sha256(data).hexdigest(), size=len(data))
            found.append((file, data))
    return found


def _with_heading(file: HandedFile, opened: File, subject: Subject, language: str) -> HandedFile:
    if opened.problem:
        return file._replace(problem=opened.problem.message)
    if Files([opened]).effort <= MOST_KEPT_EFFORT:
        file = file.keeping(opened)
    if opened.content is None:
        return file
    try:
        sheet = marking.identity_of(subject, Files([opened]), language)
    except Exception:  # one bad file must not stop a class; marking it will report the failure
        return file
    values = sorted(f"{id}={answer.text}" for id, answer in sheet.answers.items())
    answers = crc32("\n".join(values).encode(errors="replace"))
    return file._replace(heading=Heading(sheet.student, sheet.code, answers))
