"""How Moodle and Canvas name the files in their zips, on the way out and on the way back."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.cohort.file_names import safe_part

Lms = Literal["moodle", "canvas"]

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d{1,18})_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS_FILE = r"_(?:(?P<attachment>[1-9]\d{0,17})_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS = re.compile(r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d{0,17})" + _CANVAS_FILE)
_ANONYMOUS = re.compile(r"(?P<name>)(?P<late>LATE_)?(?P<id>anon_[0-9A-Za-z]{5})" + _CANVAS_FILE)


class Label(NamedTuple):
    """Whose a file is. Moodle's `id` is the participant's in one assignment; Canvas' the user's."""

    lms: Lms
    id: str
    name: str
    file: str = ""
    is_late: bool = False
    attachment: int = 0

    @property
    def is_anonymous(self) -> bool:
        """Then its id is in no gradebook."""
        return self.id.startswith("anon_")


def moodle_label(parts: Sequence[str]) -> Label | None:
    """The outermost name counts, since a student chooses those within it."""
    found = next(filter(None, map(_MOODLE.fullmatch, parts)), None)
    return found and Label("moodle", str(int(found["id"])), found["name"], parts[-1])


def canvas_label(name: str) -> Label | None:
    found = _ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)
    if found is None:
        return None
    attachment = int(found["attachment"] or 0)
    return Label(
        "canvas", found["id"], found["name"], found["file"] or "", bool(found["late"]), attachment
    )


def as_handed_in(name: str) -> str:
    """A file's name without what the LMS puts before it."""
    found = _MOODLE.fullmatch(name) or _ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)
    return (found["file"] or name.rpartition("_")[2]) if found else name


def name_on_return(label: Label, file: str) -> str | None:
    """None where the LMS has nothing to attach a file to: in Canvas, a text entry."""
    if label.lms == "moodle":
        # Moodle splits at underscores, and before 4.1 needs the last one.
        name = safe_part(label.name).replace("_", " ").lstrip(".~ ")
        return f"{name or 'Participant'}_{label.id}_assignsubmission_file_/{file}"
    if not label.attachment:
        return None
    if label.is_anonymous:
        return f"{label.id}_{label.attachment}_{file}"
    # Canvas takes the first two numbers between underscores for the user and the attachment.
    name = re.sub(r"[\W_]", "", label.name)[:40]
    return f"{name if name.strip('0123456789') else 'student'}_{label.id}_{label.attachment}_{file}"
