"""Runs queued tasks. One whose worker has died is queued again."""

import logging
import secrets
import time
from datetime import timedelta
from threading import Thread
from uuid import UUID

from django.db import Error as DatabaseError, close_old_connections, connection
from django.db.models.functions import Now
from django_tasks_db.compat import TaskResultStatus
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from grader.web import environment, logs

# A running task's `started_at` is renewed four times within this, for as long as its worker lives.
SILENCE = timedelta(seconds=environment.worker_silence())
KEPT_FOR = timedelta(days=7)
INTERVAL = 0.5  # seconds between looks at the queue


class _Worker(Worker):
    current: UUID | None = None

    def run_task(self, db_task_result: "DBTaskResult[..., object]") -> None:
        self.current = db_task_result.pk
        try:
            super().run_task(db_task_result)
        finally:
            self.current = None


def work(*, until_idle: bool = False) -> None:
    """Until SIGTERM or Ctrl-C, which let the task under way finish."""
    worker = _Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        interval=INTERVAL,
        batch=until_idle,
        backend_name="default",
        startup_delay=False,
        max_tasks=None,
        worker_id=secrets.token_hex(8),
    )
    if until_idle:
        worker.run()
        return
    worker.configure_signals()
    Thread(target=_keep_watch, args=(worker,), daemon=True).start()
    while worker.running:
        try:
            worker.run()
        except DatabaseError as error:
            logs.note("the database does not answer", logging.ERROR, error)
            connection.close()
            time.sleep(4 * INTERVAL)


def _keep_watch(worker: _Worker) -> None:
    while True:
        try:
            close_old_connections()
            if current := worker.current:
                DBTaskResult.objects.running().filter(pk=current).update(started_at=Now())
            take_up_abandoned()
        except DatabaseError:
            connection.close()
        time.sleep(SILENCE.total_seconds() / 4)


def take_up_abandoned() -> None:
    """By the database's clock, which every machine shares."""
    silent = DBTaskResult.objects.running().filter(started_at__lt=Now() - SILENCE)
    if count := silent.update(status=TaskResultStatus.READY):
        logs.note("queued again", logging.WARNING, tasks=count)
    DBTaskResult.objects.finished().filter(finished_at__lt=Now() - KEPT_FOR).delete()
