"""Backups. Each is a SQLite file, which any later release can migrate into either database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import Error as DatabaseError, connection, connections, transaction
from django.db.models import AutoField, Model
from lti_tool.models import Key

from grader.errors import InputError, Problem
from grader.web import installation
from grader.web.models import Course, Invitation, Member, Secret, Token, User
from grader.web.settings import sqlite_at

_ALIAS = "copy"
_OWN_TO_EACH = ("auth", "contenttypes", "sessions")  # migrations fill these, or sign-ins do


def back_up(target: Path) -> None:
    """One moment's state, while the service runs. Raises InputError."""
    if os.path.lexists(target):
        raise InputError(Problem(str(target), 1, "this exists already; give a new file's name"))
    with _explained(target), TemporaryDirectory(prefix=".backup-", dir=target.parent) as name:
        (draft := Path(name) / "copy").touch(0o600)
        if connection.vendor == "sqlite":
            _snapshot(Path(connection.settings_dict["NAME"]), draft)
        else:
            with _attached(draft, str(target)), transaction.atomic():
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy("default", _ALIAS)
        with closing(sqlite3.connect(draft)) as copy:
            copy.executescript(
                "PRAGMA secure_delete=ON; DELETE FROM django_session; DELETE FROM web_secret; "
                "PRAGMA journal_mode=DELETE"
            )
        draft.replace(target)


def restore(source: Path) -> None:
    """Replaces all the data in one transaction, while the service runs. Raises InputError."""
    with _explained(source), TemporaryDirectory() as name:
        _snapshot(source, copy := Path(name) / "copy")
        with _attached(copy, str(source)):
            _keep_present_credentials()
            _copy(_ALIAS, "default")


def _keep_present_credentials() -> None:
    """A token, link, password or key that was given up since the backup must not work again."""
    links = {(m.pk, m.course_id, m.key): m.link for m in Member.objects.all()}
    members = list(Member.objects.using(_ALIAS))
    here, there = ({*User.objects.using(db).values_list("password")} for db in ("default", _ALIAS))
    is_own = here & there or {member.link for member in members} & {*links.values()}
    if not (is_own or (here and not members)):
        return  # the backup is another installation's, or this one is empty
    with transaction.atomic(_ALIAS):
        for model in (Token, Invitation):
            present = set(model.objects.values_list("digest", flat=True))
            for row in model.objects.using(_ALIAS):
                if row.digest not in present:
                    row.delete()
        for member in members:
            link = links.get((member.pk, member.course_id, member.key), member.link)
            if link != member.link:
                Member.objects.using(_ALIAS).filter(pk=member.pk).update(link=link)
        Key.objects.using(_ALIAS).delete()
        for key in Key.objects.all():
            key.save_base(raw=True, force_insert=True, using=_ALIAS)
        for login, password in User.objects.exclude(login=None).values_list("login", "password"):
            User.objects.using(_ALIAS).filter(login=login).update(password=password)


def check(source: Path) -> None:
    """Raises InputError unless it is a whole backup."""
    with _explained(source), closing(_to_read(source)) as database:
        is_ours = database.execute("SELECT 1 FROM django_migrations WHERE app = 'web'").fetchone()
        if not is_ours or database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged, or no backup of Tracegrade's")


def has_data() -> bool:
    return Course.objects.exists()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise InputError(Problem(str(path), 1, f"it cannot be used ({cause})")) from error


def _to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _snapshot(source: Path, target: Path) -> None:
    with closing(_to_read(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


@contextmanager
def _attached(path: Path, place: str) -> Iterator[None]:
    settings = connections.configure_settings({"default": sqlite_at(path)})
    connections.settings[_ALIAS] = settings["default"]
    try:
        installation.migrate(_ALIAS, place)
        yield
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS], connections.settings[_ALIAS]


def _copy(source: str, target: str) -> None:
    """Everyone is signed out, since a user's number may now be another's."""
    models: list[type[Model]] = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in _OWN_TO_EACH and model is not Secret
    ]
    database = connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        tables = [*(model._meta.db_table for model in models), Session._meta.db_table]
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            for row in model._base_manager.using(source).order_by("pk").iterator(20):
                row.save_base(raw=True, force_insert=True, using=target)  # raw keeps its times
        for model in models if database.vendor == "postgresql" else ():
            if isinstance(model._meta.pk, AutoField):
                cursor.execute(_never_lower_sql(model))


def _never_lower_sql(model: type[Model]) -> str:
    """An id is not given out twice, since an LMS's links name assignments by theirs."""
    table = model._meta.db_table
    sequence, last = f"pg_get_serial_sequence('{table}', 'id')", f'SELECT MAX(id) FROM "{table}"'
    return f"SELECT setval({sequence}, GREATEST(nextval({sequence}), ({last})))"
