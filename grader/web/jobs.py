"""Long work for an assignment. A job may be run twice, and takes effect once."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.timezone import now

from grader.web.models import Job
from grader.web.storing import writing

Progress = Callable[[int], None]
INTERVAL = 0.5  # seconds between two reports of progress


def progress_of(job: Job, total: int) -> Progress:
    own = Job.objects.filter(pk=job.pk, finished=None)
    own.update(done=0, total=total)
    job.done, job.total, last = 0, total, time.monotonic()

    def advance(count: int) -> None:
        nonlocal last
        job.done += count
        if time.monotonic() - last > INTERVAL:
            own.update(done=job.done)
            last = time.monotonic()

    return advance


@contextmanager
def finishing(job: Job, report: Sequence[str] = (), **fields: Any) -> Iterator[bool]:
    """A transaction in which the job ends. False if another run has ended it, or it is gone."""
    with writing():
        own = Job.objects.filter(pk=job.pk, kind=job.kind, finished=None)
        is_first = bool(own.update(finished=now(), report=json.dumps(report), **fields))
        job.zip_parts.all().delete()
        yield is_first


def finish(job: Job, report: Sequence[str] = (), **fields: Any) -> None:
    with finishing(job, report, **fields):
        pass
