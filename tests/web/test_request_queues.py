"""Uploads wait for one thread, and a probe tells whether work could be stored."""

import errno
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Semaphore
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from waitress.adjustments import Adjustments
from waitress.parser import HTTPRequestParser
from waitress.task import ThreadedTaskDispatcher

from grader.web import readiness
from grader.web.request_queues import PAGES_WITH_FILES, RequestQueues, may_open_files
from grader.web.urls import urlpatterns


def parsed(line, *headers, body=""):
    request = HTTPRequestParser(Adjustments())
    data = "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", body]).encode()
    while not request.completed:
        data = data[request.received(data) :]
    return request


LARGE = "a" * 70_000


@pytest.mark.parametrize(
    ("line", "headers", "body", "is_heavy"),
    [
        ("GET /assignments/1/work/", [], "", False),
        ("GET /nowhere", [], "", False),
        ("POST /api/v1/grade", ["Content-Length: 2"], "{}", False),
        ("POST /api/v1/grade", ["Content-Length: two"], "", False),
        ("POST /api/v1/grade", ["Content-Length: 70000"], LARGE, True),
        ("POST /", ["Transfer-Encoding: chunked"], f"11170\r\n{LARGE}\r\n0\r\n\r\n", True),
        ("POST /", ["Content-Type: multipart/form-data; boundary=a"], "", True),
        ("GET /submissions/1/", [], "", True),
        ("GET //submissions/%31/?a", [], "", True),
    ],
    ids=range(9),
)
def test_which_requests_wait_for_the_thread_for_files(line, headers, body, is_heavy):
    assert may_open_files(parsed(line, *headers, body=body)) == is_heavy


def test_each_page_with_files_exists():
    assert {getattr(route, "name", None) for route in urlpatterns} >= PAGES_WITH_FILES


def test_uploads_run_one_at_a_time_by_turns_and_hold_up_no_other_page():
    usual, begun, progress, may_end = ThreadedTaskDispatcher(), [], Semaphore(0), Event()
    usual.set_thread_count(1)
    queues = RequestQueues(usual)

    def send(sender, path="/submissions/1/"):
        def service():
            begun.append(sender)
            progress.release()
            if path != "/":
                may_end.wait(60)

        request = parsed(f"GET {path}", f"Cookie: sessionid={sender}")
        queues.add_task(SimpleNamespace(requests=[request], service=service))

    send("flood")
    assert progress.acquire(timeout=60)
    for sender in ("flood", "flood", "flood", "ann"):
        send(sender)
    send("reader", "/")
    assert progress.acquire(timeout=60)
    assert begun == ["flood", "reader"]
    may_end.set()
    assert all(progress.acquire(timeout=60) for _ in range(4))
    assert begun[2:] == ["flood", "ann", "flood", "flood"]


def readiness_now():
    reply = Client().get("/readyz")
    return reply.status_code, reply.json()["status"]


@pytest.mark.parametrize("number", [errno.EROFS, errno.ENOSPC])
@pytest.mark.parametrize("name", ["data", "temporary"])
def test_it_is_not_ready_while_a_folder_is_read_only_or_full(database, monkeypatch, number, name):
    if name == "data" and connection.vendor != "sqlite":
        pytest.skip("only SQLite has a data folder")
    broken = Path(connection.settings_dict["NAME"]).parent if name == "data" else None

    def failing(dir):
        if dir == broken:
            raise OSError(number, "it cannot be written")
        return TemporaryFile(dir=dir)

    assert readiness_now() == (200, "ok")
    monkeypatch.setattr(readiness, "TemporaryFile", failing)
    status, words = readiness_now()
    assert (status, f"the {name} folder" in words) == (503, True)
    assert Client().get("/healthz").status_code == 200


def test_nor_while_the_database_is_read_only(database):
    is_sqlite = connection.vendor == "sqlite"
    setting = "PRAGMA query_only" if is_sqlite else "SET default_transaction_read_only"
    connection.cursor().execute(f"{setting} = on")
    try:
        assert readiness_now() == (503, "the database does not answer, or is read-only")
    finally:
        connection.cursor().execute(f"{setting} = off")
