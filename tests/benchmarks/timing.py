"""CPU time, of this process or of a command."""

import os
import resource
import subprocess
import sys
import time
from statistics import median

from tests.sheets import ROOT

REPEATS = 5


def once(job):
    began = time.process_time()
    job()
    return time.process_time() - began


def seconds(job):
    return median(once(job) for _ in range(REPEATS))


def run(*arguments, python=sys.executable, stdin=None):
    # An installed package has its bytecode; without it a cold start would time the compiler.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    command = [python, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, env=environment, cwd=ROOT, check=True, capture_output=True
    ).stdout


def python_seconds(*arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run(*arguments)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def command_seconds(*arguments):
    return python_seconds("-m", "grader", *arguments)


def folder_seconds(spec, folder):
    return command_seconds("grade", spec, folder, "--format", "json", "--workers", 1)


def in_turns(yardstick, measure, repeats=REPEATS):
    """The median of a measure, and of its ratio to the yardstick's just before and after it.

    A shared machine changes its pace from one second to the next.
    """
    marks, found = [yardstick()], []
    for _ in range(repeats):
        own = measure()
        marks.append(yardstick())
        found.append((own, 2 * own / sum(marks[-2:])))
    return [median(column) for column in zip(*found, strict=True)]
