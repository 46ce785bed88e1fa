"""The service over HTTP, with its clients on the same machine. TEST_POSTGRES=1 takes PostgreSQL."""

import os
import secrets
import time
from contextlib import nullcontext
from random import Random
from statistics import median, quantiles
from unittest import mock
from urllib.parse import urlencode

import grader
from tests.benchmarks.memory import megabytes
from tests.cohort.classroom import with_slips
from tests.web import postgres
from tests.web.conftest import ENVIRONMENT, FOLDER, IS_POSTGRES
from tests.web.load import submit_all
from tests.web.servers import Caller, Server

# isort: split
from grader.models import BUNDLED
from grader.specs.loading import bundled
from grader.web import accounts, installation
from grader.web.views.work import numbers_on
from tests.sheets import key
from tests.web.world import World, spec, url

SUBMISSIONS, CLIENTS, CLASS = 1000, 16, 3000
CSRF = "a" * 32


def milliseconds(action, *arguments):
    start = time.perf_counter()
    assert action(*arguments)[0] == 200
    return 1000 * (time.perf_counter() - start)


def browser_of(server, client):
    cookies = f"sessionid={client.cookies['sessionid'].value}; csrftoken={CSRF}"
    form = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
    return Caller(server.origin, Cookie=cookies, **form)


def submit(server, world, token, assignment, first):
    """Half of the sheets have one slip, and each is a new student's."""
    example = grader.loads(Caller(server.origin, token)(f"/assignments/{assignment.pk}")[1]["spec"])
    bodies = []
    for n in range(first, first + SUBMISSIONS):
        own = grader.variant(example, f"s{n}") if example.spec.variants else example
        bodies.append({"student": f"s{n}", "answers": with_slips(own, n % 2, secrets.randbits(30))})
    start = time.perf_counter()
    path = f"/assignments/{assignment.pk}/submissions"
    replies = submit_all([server.origin], token, path, bodies, CLIENTS)
    rate = SUBMISSIONS / (time.perf_counter() - start)
    assert all(reply[0] == 201 and reply[1]["score"] for reply in replies)
    return f"{rate:.0f} a second, {megabytes(server.process.pid)} MB"


def practice_steps(server, world, text):
    """A simulated student types the key value by value, and one in ten wrongly at first."""
    assignment, rng = world.assign(text, is_practice=True), Random()
    right, browser = world.key(assignment), browser_of(server, world.student())
    numbers = numbers_on(world.sheet(assignment))
    for id, value in list(right.items())[:120]:
        own = value if isinstance(value, str) else "; ".join(value) or "none"
        for typed in ["7"] * (rng.random() < 0.1) + [own]:
            body = urlencode({"numbers": numbers, f"v:{id}": typed, "left": f"v:{id}"})
            yield milliseconds(browser.send, "POST", url("save", assignment), body)


def by_model(server, world, token):
    call = Caller(server.origin, token)
    print("\n| Model | solve, ms | grade, ms | Practice step: median, 95th percentile, ms |")
    print("|---|---|---|---|")
    for model in BUNDLED:
        text = next(f for name, f in bundled().items() if name.startswith(f"{model}/")).read_text(
            "utf-8"
        )
        answers = key(grader.loads(text))
        fresh = [f"{text}\n# {secrets.token_hex()}" for _ in range(10)]
        solve = median(milliseconds(call, "/solve", {"spec": each}) for each in fresh[:5])
        grade = median(
            milliseconds(call, "/grade", {"spec": each, "answers": answers}) for each in fresh[5:]
        )
        steps = [each for _ in range(2) for each in practice_steps(server, world, text)]
        slow = quantiles(steps, n=20, method="inclusive")[-1]
        print(f"| {model} | {solve:.0f} | {grade:.0f} | {median(steps):.0f}, {slow:.0f} |")


def main():
    with postgres.running(FOLDER) if IS_POSTGRES else nullcontext():
        with mock.patch.dict(os.environ, ENVIRONMENT):
            installation.start()
        world = World(size=1)
        token = accounts.new_token(world.instructor, "benchmark")
        plain, varied = (
            world.assign(spec()),
            world.assign(spec(variants={"seed": secrets.token_hex()})),
        )
        with Server(**ENVIRONMENT) as server:
            time.sleep(3)  # for its other processes to start
            for first in range(0, CLASS, SUBMISSIONS):
                print("Submissions, one spec for all:", submit(server, world, token, plain, first))
            for first in range(0, CLASS, SUBMISSIONS):
                print("Submissions, a variant each:", submit(server, world, token, varied, first))
            staff = browser_of(server, world.staff)
            pages = [(name, world.course) for name in ("course", "roster", "gradebook")]
            for name, thing in (
                *pages,
                *((name, plain) for name in ("assignment", "queue", "report")),
            ):
                times = [milliseconds(staff.send, "GET", url(name, thing)) for _ in range(3)]
                print(f"The page '{name}' with {CLASS} students: {median(times):.0f} ms")
            by_model(server, world, token)


if __name__ == "__main__":
    main()
