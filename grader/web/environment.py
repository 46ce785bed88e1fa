"""The service's settings that come from the environment. It does not import Django."""

import os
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
    if url and urlsplit(url).scheme not in ("postgres", "postgresql"):
        cause = "write it as postgresql://user:password@host/name, or unset it for SQLite"
        raise InputError(Problem("DATABASE_URL", 1, cause))
    return url


def log_level() -> str:
    """At `info` each request has a line, which is more than a lecturer's terminal wants."""
    level = os.environ.get("GRADER_LOG", "info" if public_url() else "warning").upper()
    if level not in ("INFO", "WARNING", "ERROR"):
        raise InputError(Problem("GRADER_LOG", 1, "use one of: info, warning, error"))
    return level
