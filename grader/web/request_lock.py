"""Lets a process's threads serve short requests one at a time.

Side by side they would only fight for the interpreter, and hold the database's lock the longer.
"""

import time
from collections.abc import Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LONGEST_WAIT = 0.06  # seconds; a request that takes longer holds nobody up


class RequestLock:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._lock = Lock()
        self._since = 0.0

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        is_overdue = time.monotonic() - self._since > LONGEST_WAIT
        has_lock = self._lock.acquire(timeout=0 if is_overdue else LONGEST_WAIT)
        if has_lock:
            self._since = time.monotonic()
        try:
            return self._application(environ, start)
        finally:
            if has_lock:
                self._lock.release()
