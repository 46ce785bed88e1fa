"""Lets a process's threads take short requests in turn.

Side by side they would only fight for the interpreter, and hold the database's lock the longer.
"""

import time
from collections.abc import Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

TURN = 0.06  # seconds; a request that takes longer holds nobody up


class InTurn:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._lock = Lock()
        self._since = 0.0

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        is_overdue = time.monotonic() - self._since > TURN
        has_turn = self._lock.acquire(timeout=0 if is_overdue else TURN)
        if has_turn:
            self._since = time.monotonic()
        try:
            return self._application(environ, start)
        finally:
            if has_turn:
                self._lock.release()
