"""The HTTP API, on a real server."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import grader
from grader.web import accounts
from tests.sheets import as_json, key
from tests.web.servers import Caller
from tests.web.world import VARIED, spec


@pytest.fixture
def token(world):
    return accounts.new_token(world.instructor, "tests")


@pytest.fixture
def call(server, token):
    return Caller(server.origin, token)


def test_solve_and_grade_reply_as_the_library_does(call):
    exercise, answers = (
        grader.loads(spec()),
        {"1.1.s": 8, "1.1.y": "1", "1.2.s": 0.1, "1.2.w": [1, "2"]},
    )
    assert call("/solve", {"spec": spec()}) == (200, as_json(grader.solve(exercise)))
    assert call("/grade", {"spec": spec(), "answers": answers}) == (
        200,
        as_json(grader.grade(exercise, answers)),
    )


def test_submissions_are_stored_paged_and_taken_once_for_a_key(call):
    status, made = call("/assignments", {"spec": VARIED, "attempts": 2})
    path, answers = (
        f"/assignments/{made['id']}/submissions",
        key(grader.variant(grader.loads(made["spec"]), "7")),
    )
    first = call(path, {"student": 7, "answers": answers}, key="a")
    assert (status, first[0], first[1]["score"], first[1]["student"]) == (201, 201, 1, "7")
    assert call(path, {"student": "7", "answers": answers}, key="a") == first
    assert call(path, {"student": "8", "answers": answers}, key="a")[0] == 409
    assert [call(path, {"student": "7", "answers": {}})[0] for _ in range(2)] == [201, 409]
    page = call(f"{path}?limit=1&offset=1")[1]
    assert (page["count"], [each["score"] for each in page["items"]]) == (2, [0])


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"{", 400, "parse"),
        (b"[" * 100_000, 400, "parse"),
        (b'{"spec": "\\ud800"}', 422, "Unicode"),
        (b'{"spce": ""}', 422, "spec"),
        (json.dumps({"spec": "model: oracle"}), 422, "spec:1: unknown model"),
        (json.dumps({"spec": "tasks: [{spec: pyproject.toml}]"}), 422, "one exercise"),
        (json.dumps({"spec": "#" * 300_000}), 422, "limit"),
        (json.dumps({"spec": "#" * 2_100_000}), 413, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_its_cause(call, body, status, words):
    found, text = call.send("POST", "/api/v1/solve", body)
    assert (found, words in text.decode()) == (status, True)


def test_schemathesis_finds_no_server_error(server, token, call, tmp_path):
    id = call("/assignments", {"spec": spec()})[1]["id"]
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = {id}\n')
    options = "--max-examples 25 --seed 1 --phases examples,coverage,fuzzing"
    options += " --checks not_a_server_error,response_schema_conformance,status_code_conformance"
    line = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.origin}/api/v1/openapi.json",
    ]
    line += [*options.split(), "-H", f"Authorization: Bearer {token}"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]
    assert call(f"/assignments/{id}/submissions")[1]["count"] > 0
