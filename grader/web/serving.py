"""`grader serve`: web processes that share one socket, and a worker beside them."""

import gc
import logging
import os
import signal
import socket
import time
from collections.abc import Callable
from importlib.resources import files
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import Any

from waitress import wasyncore
from waitress.server import create_server
from whitenoise import WhiteNoise

from grader.errors import InputError, Problem
from grader.jobs.gc_tuning import collect_rarely
from grader.jobs.workers import start_as_child
from grader.web import environment, installation, logs
from grader.web.request_lock import RequestLock
from grader.web.request_queues import RequestQueues

THREADS = 4  # and one more for the requests that open files
GRACE = 20  # seconds for the requests and the job that are under way
_STATIC = {
    "grader.reports": (
        "page.css",
        "pictures.css",
        "class/report.css",
        "web/service.css",
        "web/service.js",
        "web/draft.js",
        "web/paper.js",
        "web/lti.js",
    ),
    "django_htmx": ("static/django_htmx/htmx-2.min.js",),
}


def listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = f"nothing can listen here ({os.strerror(error.errno or 0)}); give another --port"
        raise InputError(Problem(f"{host}:{port}", 1, cause)) from error


def serve(listener: socket.socket, processes: int, *, with_worker: bool) -> None:
    """Until SIGTERM or Ctrl-C. A child that dies is started again."""
    plans: list[tuple[Callable[..., None], tuple[object, ...]]] = [(_web_child, (listener,))] * (
        processes - 1
    )
    plans += [(_worker_child, ())] * with_worker
    children = [_started(*plan) for plan in plans]

    def revive() -> None:
        for index, child in enumerate(children):
            if child.exitcode is not None:
                logs.note("process died", logging.ERROR, code=child.exitcode)
                children[index] = _started(*plans[index])

    def stop_children() -> None:
        for child in children:
            child.terminate()

    _answer(listener, revive, stop_children)
    for child in children:
        child.join(GRACE)
        child.kill()


def _started(target: Callable[..., None], arguments: tuple[object, ...]) -> BaseProcess:
    process = get_context("spawn").Process(target=target, args=arguments)
    process.start()
    return process


def _web_child(listener: socket.socket) -> None:
    start_as_child()
    installation.start()
    _answer(listener, lambda: None, lambda: None)


def _worker_child() -> None:
    start_as_child()
    installation.start()
    from grader.web.worker import work

    work()


def application() -> WhiteNoise:
    from django.core.handlers.wsgi import WSGIHandler
    from django.urls import reverse

    served = WhiteNoise(RequestLock(WSGIHandler()), max_age=60)
    for package, names in _STATIC.items():
        for name in names:
            path = files(package).joinpath(name)
            served.add_file_to_dictionary(f"/static/{path.name}", str(path))
    reverse("home")  # imports every view now, and not during the first request
    gc.freeze()  # none of that will ever be garbage
    collect_rarely(200_000)  # or the variants that are kept would be looked through again and again
    return served


def _answer(
    listener: socket.socket, now_and_then: Callable[[], None], stopping: Callable[[], None]
) -> None:
    from grader.web.middleware import MAX_REQUEST_BYTES

    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda caught, _: signals.append(caught))
    channels: dict[int, Any] = {}
    server: Any = create_server(
        application(),
        channels,
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,
        max_request_body_size=MAX_REQUEST_BYTES + 10**6,
        url_scheme=environment.public_url().partition(":")[0] or "http",
        ident="",
        **_proxy(),
    )
    server.task_dispatcher = RequestQueues(server.task_dispatcher)
    while not signals:
        wasyncore.loop(0.5, map=channels, count=1)
        now_and_then()
    stopping()
    wasyncore.dispatcher.close(server)  # the socket alone, so that a proxy tries another machine
    end = time.monotonic() + GRACE
    while time.monotonic() < end and any(map(_is_busy, list(server.active_channels.values()))):
        wasyncore.loop(0.05, map=channels, count=1)
    logs.note("stopped")


def _is_busy(channel: Any) -> bool:
    return bool(channel.request or channel.requests or channel.total_outbufs_len)


def _proxy() -> dict[str, Any]:
    """Only the proxy that is named may say whom a request is from."""
    address = os.environ.get("GRADER_PROXY")
    return {"trusted_proxy": address, "trusted_proxy_headers": "x-forwarded-for"} if address else {}
