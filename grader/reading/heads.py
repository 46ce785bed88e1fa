"""What heads a student's work: their id, the variant's code, and in an exam, each task's number."""

import re
from collections.abc import Mapping

from grader.reading.document import Document, Row
from grader.reading.spelling import name_key

_CODE = re.compile(r"(?i)(?:variant|wariant|вариант)[\s:,;*|]{1,6}(\w{4}[-–]\w{4})\b")
TASK_HEADING = re.compile(
    r"(?i)\W{0,4}(?:task|zadanie|задание|задача|problem) ?(\d{1,2})\b(?![.,]\d)"
)
STUDENT_WORDS = frozenset(map(name_key, ("student", "студент", "student id", "numer albumu")))
TASK_KEY = "task{}"  # in answers by id


def code_in(text: str) -> str | None:
    """The words "Variant: well-made" have none."""
    found = _CODE.search(text)
    is_code = found and (found[1].isupper() or any(map(str.isdigit, found[1])))
    return found[1] if found and is_code else None


def text_of(row: Row) -> str:
    return row.text or " ".join(row.cells[:8])


def task_of_key(key: object) -> int | None:
    found = re.fullmatch(TASK_KEY.format(r" ?(\d{1,3})"), str(key).strip().lower())
    return int(found[1]) if found else None


def rows_by_task(document: Document) -> Mapping[int, list[Row]]:
    """The rows under each task's headings. An exam asks for them once for each of its tasks.

    Each heading becomes a plain "Task", as on a sheet of its own.
    """
    if document.by_task is None:
        document.by_task = {}
        own: list[Row] = []
        for row in document.rows:
            if heading := TASK_HEADING.match(text_of(row)):
                own = document.by_task.setdefault(int(heading[1]), [])
                row = Row(row.line, "Task", page=row.page)
            own.append(row)
    return document.by_task
