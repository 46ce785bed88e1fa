"""Keeps uploads from using up a web process.

A request that may open handed-in files waits for one thread of its own. So a process never holds
more than one hand-in in memory, and its other threads stay free for all the other pages. A request
that waits takes no thread, and its body is on disk.
"""

import gc
from collections import deque
from typing import Any, NamedTuple

from django.conf import settings
from django.http import parse_cookie
from django.urls import Resolver404, resolve
from waitress.task import ThreadedTaskDispatcher

LARGE_BODY = 64_000  # bytes
# The pages that open stored files, by the names of their addresses.
PAGES_WITH_FILES = frozenset(
    ("hand-in", "uploaded", "result", "review", "file", "uploaded-file", "export")
)


class RequestQueues:
    """It takes the place of waitress's dispatcher, which gives each request to any thread."""

    def __init__(self, usual: ThreadedTaskDispatcher) -> None:
        self._usual = usual
        self._with_files: Any = ThreadedTaskDispatcher()
        self._with_files.queue = BySender()  # type: ignore[assignment]
        self._with_files.set_thread_count(1)

    def add_task(self, channel: Any) -> None:
        if may_open_files(request := channel.requests[0]):
            self._with_files.add_task(_Waiting(_sender_of(request), channel))
        else:
            self._usual.add_task(channel)


class _Waiting(NamedTuple):
    sender: str
    channel: Any

    def service(self) -> None:
        self.channel.service()
        gc.collect(1)  # a stored file is in a cycle, and the collector counts objects, not bytes


class BySender:
    """A queue in which senders take turns, so that many uploads from one delay only that one."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[_Waiting]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def append(self, waiting: _Waiting) -> None:
        self._waiting.setdefault(waiting.sender, deque()).append(waiting)

    def popleft(self) -> _Waiting:
        sender = next(iter(self._waiting))
        own = self._waiting.pop(sender)
        first = own.popleft()
        if own:
            self._waiting[sender] = own
        return first


def may_open_files(request: Any) -> bool:
    """Waitress has the whole body by now, and has put in the length of a chunked one."""
    if request.error:
        return False
    is_upload = request.headers.get("CONTENT_TYPE", "").lower().startswith("multipart/")
    if is_upload or int(request.headers.get("CONTENT_LENGTH") or 0) > LARGE_BODY:
        return True
    try:
        # Waitress drops the extra slashes before it hands a path on.
        return resolve(f"/{request.path.lstrip('/')}").url_name in PAGES_WITH_FILES
    except Resolver404:
        return False


def _sender_of(request: Any) -> str:
    cookies = parse_cookie(request.headers.get("COOKIE", ""))
    return cookies.get(settings.SESSION_COOKIE_NAME) or request.headers.get("AUTHORIZATION", "")
