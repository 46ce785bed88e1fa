"""The service's commands as real processes, on loopback."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
from urllib.parse import urlsplit


def _environment(own):
    others = {k: v for k, v in os.environ.items() if not k.startswith(("GRADER_", "DATABASE_URL"))}
    return others | {name: str(value) for name, value in own.items()}


def command(*arguments, **environment):
    line = [sys.executable, "-m", "grader", *map(str, arguments)]
    return subprocess.run(line, env=_environment(environment), capture_output=True, text=True)


class Process:
    def __init__(self, *arguments, **environment):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-m", "grader", *map(str, arguments)],
            env=_environment(environment),
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )

    @property
    def log(self):
        return os.pread(self._log.fileno(), 10**8, 0).decode()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.process.stdout.close()


class Server(Process):
    def __init__(self, *arguments, **environment):
        super().__init__("serve", "--port", "0", *arguments, **environment)
        self.origin = self.next_link()

    def next_link(self):
        line = self.process.stdout.readline()
        assert line, self.log
        return re.search(r"http://\S+", line)[0]


class Caller:
    """A script with one connection."""

    def __init__(self, origin, token=None, **headers):
        self._connection = http.client.HTTPConnection(urlsplit(origin).netloc, timeout=90)
        self._headers = headers | ({"Authorization": f"Bearer {token}"} if token else {})

    def send(self, method, path, body=None, **headers):
        try:
            self._connection.request(method, path, body, self._headers | headers)
            reply = self._connection.getresponse()
            return reply.status, reply.read()
        except (OSError, http.client.HTTPException):
            self._connection.close()
            raise

    def __call__(self, path, body=None, key=None):
        headers = {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        status, text = self.send(method, f"/api/v1{path}", data, **headers)
        return status, json.loads(text)
