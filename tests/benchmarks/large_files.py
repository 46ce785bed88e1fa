"""The CPU time and the peak memory that large and odd hand-ins take, on Linux.

For each shape it finds about the largest size that the limits let in. That size, two smaller ones
and a larger one then go through `grader grade`, and through the pages of a web process.
An argument keeps only the shapes whose names match that regular expression.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import requests

import grader
from tests.reading.large import SHAPES, hand_in
from tests.web.conftest import ENVIRONMENT
from tests.web.servers import Server

# isort: split
from grader.reading.opened import Files, open_all
from grader.reading.work import reader_of
from grader.web import installation
from grader.web.models import Release
from tests.web.world import World, hidden_in, url

SPEC, CSRF, AT_ONCE = "perceptron/lecture", "a" * 32, 16
# A process counts the memory of the one that started it, so a small one stands between.
MEASURING = (
    "import os, subprocess, sys\n"
    "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT)\n"
    "used = os.wait4(child.pid, 0)[2]\n"
    "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
)


def is_let_in(shape, count):
    work = Files(open_all(hand_in(shape, count).items(), "pl"))
    try:
        reader_of(grader.load(SPEC), work, "pl")({})
    except grader.InputError:
        return False
    return not work.problems


def sizes_of(shape):
    """The largest that is let in is found to within a fifth."""
    high = 16
    while is_let_in(shape, high):
        high *= 4
    low = high // 4
    for _ in range(3):
        middle = round((low * high) ** 0.5)
        low, high = (middle, high) if is_let_in(shape, middle) else (low, middle)
    return [max(1, low // 12), max(1, low // 4), low, high]


def through_the_command(files):
    """Seconds and megabytes, from the start of Python to the end of the feedback."""
    with TemporaryDirectory() as folder:
        own = Path(folder, "class", "Simulated Student_1_assignsubmission_file")
        own.mkdir(parents=True)
        for name, data in files.items():
            (own / name).write_bytes(data)
        work = own / name if len(files) == 1 else own.parent
        line = [sys.executable, "-m", "grader", "grade", SPEC, work]
        line += ["-o", Path(folder, "marked")] * (len(files) > 1)
        told = subprocess.check_output([sys.executable, "-c", MEASURING, *line], text=True)
    return tuple(map(float, told.split()))


class Service:
    """One web process, and an assignment in which each student has a variant."""

    def __init__(self, server):
        self.server, self.world = server, World("teacher", AT_ONCE)
        self.assignment = self.world.assign(marks=Release.AT_ONCE)
        self._process = Path(f"/proc/{server.process.pid}")

    def browser(self, index):
        browser = requests.Session()
        browser.trust_env = False
        session = self.world.student(index).cookies["sessionid"].value
        browser.headers.update(
            {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        )
        return browser

    @property
    def seconds(self):
        fields = (self._process / "stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def peak_megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", (self._process / "status").read_text())[1]) / 1024

    def hand_in(self, files, index=0):
        """Uploads, confirms, hands in and opens the result. The slowest request's seconds."""
        browser, seconds = self.browser(index), []

        def send(method, path, **body):
            before = self.seconds
            reply = browser.request(
                method, self.server.origin + path, allow_redirects=False, **body
            )
            seconds.append(self.seconds - before)
            assert reply.status_code < 500, self.server.log
            return reply

        upload, uploaded = (url(name, self.assignment) for name in ("upload", "uploaded"))
        if send("POST", upload, files=[("files", each) for each in files.items()]).is_redirect:
            shown = send("GET", uploaded)
            send("POST", uploaded, data={"seen": hidden_in(shown).get("seen")})
            sheet = self.world.sheet(self.assignment, index)
            send("GET", url("result", sheet.submissions.latest("pk")))
            sheet.files.filter(submission=None).delete()
        return max(seconds)


def main(wanted=""):
    with mock.patch.dict(os.environ, ENVIRONMENT):
        installation.start()
    print(
        "| Shape | Largest count | Command, s | MB | Slowest request, s | Web process so far, MB |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    with Server("--processes", "1", "--no-worker", **ENVIRONMENT) as server:
        service, most_memory = Service(server), (0, {})
        for shape in filter(re.compile(wanted).search, SHAPES):
            sizes = sizes_of(shape)
            hand_ins = [hand_in(shape, count) for count in sizes]
            times, peaks = zip(*map(through_the_command, hand_ins), strict=True)
            slowest = max(map(service.hand_in, hand_ins))
            most_memory = max(most_memory, (max(peaks), hand_ins[2]), key=lambda each: each[0])
            print(
                f"| {shape} | {sizes[2]:,} | {max(times):.1f} | {max(peaks):.0f} "
                f"| {slowest:.1f} | {service.peak_megabytes:.0f} |",
                flush=True,
            )
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(lambda index: service.hand_in(most_memory[1], index), range(AT_ONCE)))
        print(f"After {AT_ONCE} of the largest at once: {service.peak_megabytes:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
