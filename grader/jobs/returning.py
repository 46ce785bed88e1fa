"""Names and writes the feedback that goes back to a student through Moodle or Canvas."""

from collections.abc import Callable, Iterator
from pathlib import PurePath

from grader.cohort.lms_names import Label, canvas_label, name_on_return
from grader.formats import SUFFIXES
from grader.jobs.drafts import as_bytes
from grader.jobs.hand_ins import HandIn
from grader.rendering.returned_files import KINDS_OF_TEXT, text_as
from grader.rendering.zips import zipped

# Gives the student's page in a format.
PageMaker = Callable[[str], str | bytes]


def for_canvas(hand_in: HandIn, format: str, page_in: PageMaker) -> tuple[str, bytes] | None:
    """A name in the zip, and the file. It is of the same kind as one of the student's own.

    None if they handed in no file of a kind that can be written, as with a photo or a text entry.
    """
    labels = {PurePath(label.file).suffix.lower(): label for label in _attachments(hand_in)}
    kinds = (SUFFIXES[format], ".zip", ".html", ".htm", *KINDS_OF_TEXT)
    kind = next((each for each in kinds if each in labels), None)
    name = kind and name_on_return(labels[kind], f"feedback{kind}")
    if not (kind and name):
        return None
    if kind == SUFFIXES[format]:
        return name, as_bytes(page_in(format))
    if kind == ".zip":
        return name, zipped({f"feedback{SUFFIXES[format]}": as_bytes(page_in(format))})
    if kind in KINDS_OF_TEXT:
        return name, text_as(kind, str(page_in("text")))
    return name, as_bytes(page_in("html"))


def _attachments(hand_in: HandIn) -> Iterator[Label]:
    """Canvas takes a comment only for a file of the latest hand-in."""
    for bundle in (bundle for bundle in hand_in.bundles if bundle.label):
        for entry in (file.entry for file in bundle.files if not file.is_earlier):
            label = next(filter(None, map(canvas_label, entry.parts)), None)
            if label and label.attachment:
                yield label
