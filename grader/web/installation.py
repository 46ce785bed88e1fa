"""Makes the data folder and the database ready, and starts Django on them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from grader.errors import InputError, Problem
from grader.web import environment

_LOCK_NUMBER = 20_270_102  # any that no other program on the database uses


def start() -> None:
    """Any number of processes may do this at once. Raises InputError."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "grader.web.settings"
    environment.worker_silence()  # or a worker would die of it again and again
    place = "DATABASE_URL" if environment.database_url() else str(environment.data_folder())
    if environment.database_url() and not find_spec("psycopg"):
        cause = (
            'PostgreSQL needs its extra; in Tracegrade\'s folder, run: pip install ".[postgres]"'
        )
        raise InputError(Problem(place, 1, cause))
    django.setup()
    try:
        with _alone():
            migrate("default", place)
            _make_keys()
    except (OSError, DatabaseError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0]
        raise InputError(Problem(place, 1, f"the data cannot be opened ({cause})")) from error


def migrate(alias: str, place: str) -> None:
    executor = MigrationExecutor(django.db.connections[alias])
    loader = executor.loader
    if any(
        each[0] in ("web", "lti") and each not in loader.graph.nodes
        for each in loader.applied_migrations
    ):
        raise InputError(Problem(place, 1, "a later release wrote this data; upgrade Tracegrade"))
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", database=alias, verbosity=0)


def _make_keys() -> None:
    from grader.web.lti import keys
    from grader.web.models import Secret, new_secret

    secret, _ = Secret.objects.get_or_create(pk=1, defaults={"value": new_secret() + new_secret()})
    settings.SECRET_KEY = secret.value
    keys.ensure()


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
        try:
            yield
        finally:
            connection.close()
        return
    folder = environment.data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in (environment.DATABASE_FILE, "starting.lock"):
        if not (folder / name).exists():  # closing a file would release this process's locks on it
            (folder / name).touch(0o600)
    # SQLite's own lock works on every platform, and ends with its process.
    with closing(sqlite3.connect(folder / "starting.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
