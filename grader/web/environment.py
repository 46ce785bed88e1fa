"""The service's settings that come from the environment. It does not import Django."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from grader.errors import InputError, Problem

DEFAULT_DATA = "tracegrade-data"
DATABASE_FILE = "tracegrade.sqlite3"


def data_folder() -> Path:
    return Path(os.environ.get("GRADER_DATA", DEFAULT_DATA)).absolute()


def public_url() -> str:
    """The address that people reach the service at; empty if only this machine does."""
    url = os.environ.get("GRADER_URL", "").strip().rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        cause = "write a host's address without a path, as in https://grader.example.edu"
        raise InputError(Problem("GRADER_URL", 1, cause))
    return url


def database_url() -> str:
    url = os.environ.get("DATABASE_URL", "").strip()
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("postgres", "postgresql") and parts.port != 0
    except ValueError:
        is_sound = False
    if url and not is_sound:
        cause = (
            "write it as postgresql://user:password@host/name, with %23, %2F and the like for "
            "signs in the password; or unset it for SQLite"
        )
        raise InputError(Problem("DATABASE_URL", 1, cause))
    return url


def worker_silence() -> float:
    text = os.environ.get("GRADER_WORKER_SILENCE", "40").strip()
    if not (re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", text) and float(text)):
        cause = "give a number of seconds, such as 40"
        raise InputError(Problem("GRADER_WORKER_SILENCE", 1, cause))
    return float(text)


def log_level() -> str:
    """At `info` each request has a line, which is more than a lecturer's terminal wants."""
    level = os.environ.get("GRADER_LOG", "info" if public_url() else "warning").upper()
    if level not in ("INFO", "WARNING", "ERROR"):
        raise InputError(Problem("GRADER_LOG", 1, "use one of: info, warning, error"))
    return level
