"""Transactions, and the digests by which secrets and repeated requests are known."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from hashlib import sha256
from threading import RLock

from django.db import IntegrityError, connection, transaction
from django.db.models import Model

from grader.web.models import Assignment, Course, Event, Member, User

_writer = RLock()


@contextmanager
def writing() -> Iterator[None]:
    """SQLite makes a second writer sleep and try again; waiting for a lock is much quicker."""
    with _writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def is_inserted(row: Model) -> bool:
    """False if its like is there. For a row that is nearly always new, this saves a query."""
    try:
        with transaction.atomic():
            row.save(force_insert=True)
    except IntegrityError:
        return False
    return True


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


def record(
    user: User | None,
    action: str,
    about: Course | Assignment,
    member: Member | None = None,
    detail: object = "",
) -> None:
    is_course = isinstance(about, Course)
    Event.objects.create(
        course_id=about.pk if isinstance(about, Course) else about.course_id,
        assignment_id=None if is_course else about.pk,
        member=member,
        who=user.name if user else "",
        action=action,
        detail=str(detail),
    )
