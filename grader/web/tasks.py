"""The queue's way into a job."""

import logging
from typing import Any

import django

from grader.errors import InputError
from grader.rendering.problems import shown
from grader.web import class_uploads, jobs, logs, printing, regrades
from grader.web.models import Assignment, Job, User
from grader.web.storing import writing

if django.VERSION >= (6,):
    from django.tasks import task  # type: ignore[import-not-found,unused-ignore]
else:
    from django_tasks import task  # type: ignore[no-redef,unused-ignore]

__all__ = ["start", "start_again", "task"]

MOST_RUNS = 4  # a job that kills its worker must not do so for ever
_RUNNERS = {
    Job.Kind.PACK: printing.pack,
    Job.Kind.CLASS_UPLOAD: class_uploads.preview,
    Job.Kind.APPLY_UPLOAD: class_uploads.apply,
    Job.Kind.PREVIEW: regrades.preview,
    Job.Kind.REGRADE: regrades.apply,
}


def start(assignment: Assignment, kind: Job.Kind, user: User, **fields: Any) -> Job:
    with writing():
        job = assignment.jobs.create(kind=kind, user=user, **fields)
        run.enqueue(job.pk)
    return job


def start_again(job: Job, kind: Job.Kind, user: User) -> None:
    """Queues the next step of a job that has finished one."""
    with writing():
        fresh = {"finished": None, "has_failed": False, "report": "[]", "done": 0, "total": 0}
        Job.objects.filter(pk=job.pk).update(kind=kind, user=user, **fresh)
        run.enqueue(job.pk)


@task(takes_context=True)
def run(context: Any, id: int) -> None:
    job = Job.objects.select_related("assignment__course").filter(pk=id, finished=None).first()
    if job is None:
        return
    if context.attempt > MOST_RUNS:
        jobs.finish(job, ["its worker was stopped each time"], has_failed=True)
        return
    try:
        _RUNNERS[Job.Kind(job.kind)](job)
    except InputError as error:
        language = job.assignment.course.language
        causes = [shown(problem.message, language) for problem in error.problems]
        jobs.finish(job, causes, has_failed=True)
    except Exception as error:
        logs.note("job failed", logging.ERROR, error, job=id)
        jobs.finish(job, [type(error).__name__], has_failed=True)
