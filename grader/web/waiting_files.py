"""The files that a student has uploaded. Like the draft, they stay until the student removes them.

A hand-in stores its own copy of each.
"""

from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet

from grader.engine.prose import Text
from grader.reading.files.opening import is_for_a_person
from grader.web import sheets
from grader.web.models import File, Sheet
from grader.web.storing import writing

MOST_MEGABYTES = 25


class TooManyError(Exception):
    def __init__(self) -> None:
        self.cause = Text(
            "Together with your earlier files, this is more than {count} files or {size} MB. "
            "Remove some first.",
            count=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            size=MOST_MEGABYTES,
        )


def on(sheet: Sheet) -> QuerySet[File]:
    return sheet.files.filter(submission=None).order_by("pk")


def add(sheet: Sheet, uploads: Sequence[tuple[str, bytes]]) -> None:
    """Adds files to those that wait. Raises TooManyError, and then changes nothing.

    A typed file is a new version of an earlier one with its name. A photo is not, since a phone
    may call every photo image.jpg.
    """
    with writing():
        sheets.locked(sheet)
        renewed = [name for name, data in uploads if not is_for_a_person(Path(name), data)]
        on(sheet).filter(name__in=renewed).delete()
        kept = {name: bytes(data) for name, data in on(sheet).values_list("name", "data")}
        for name, data in uploads:
            if data not in kept.values():
                file = sheet.files.create(name=_free_name(name, kept), data=data)
                kept[file.name] = data
        is_too_large = sum(map(len, kept.values())) > MOST_MEGABYTES * 10**6
        if is_too_large or len(kept) > settings.DATA_UPLOAD_MAX_NUMBER_FILES:
            raise TooManyError


def _free_name(name: str, taken: Collection[str]) -> str:
    if name not in taken:
        return name
    path = Path(name)
    numbered = (f"{path.stem}-{number}{path.suffix}" for number in count(2))
    return next(each for each in numbered if each not in taken)


def remove(sheet: Sheet, ids: Collection[int]) -> None:
    with writing():
        on(sheet).filter(pk__in=ids).delete()
