"""Many clients at once, each trying again with the same idempotency key until it has a reply."""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from threading import local
from uuid import uuid4

from tests.web.servers import Caller


def submit_all(origins, token, path, bodies, clients=16, after_each=lambda count: None, patience=0):
    """Each body's status and reply, or None. A client turns to the next origin when one fails."""
    own, replies, run = local(), [None] * len(bodies), uuid4()

    def submit(index):
        if not hasattr(own, "callers"):
            own.callers = [Caller(origin, token) for origin in origins]
        for attempt in range(1 + patience):
            try:
                caller = own.callers[(index + attempt) % len(origins)]
                replies[index] = caller(path, bodies[index], key=f"{run} {index}")
            except (OSError, http.client.HTTPException):
                time.sleep(0.02 * bool(patience))
            else:
                after_each(len(bodies) - replies.count(None))
                return

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(submit, range(len(bodies))))
    return replies
