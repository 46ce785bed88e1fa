"""Real processes: the first run, kills, races, backups and the move to PostgreSQL."""

import json
import socket
import stat
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django_tasks_db.models import DBTaskResult

from grader.web import accounts, backups, tasks
from grader.web.models import (
    Assignment,
    Course,
    Job,
    Member,
    Proposal,
    Sheet,
    Submission,
    Token,
    User,
)
from tests.sheets import key, lecture
from tests.web import postgres
from tests.web.conftest import ENVIRONMENT, IS_POSTGRES
from tests.web.load import submit_all
from tests.web.servers import Caller, Process, Server, command
from tests.web.world import spec

RIGHT = key(lecture())


def until(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def test_a_script_needs_no_browser_and_the_logs_hold_no_secret(tmp_path):
    token = command("token", "--data", data := tmp_path / "data").stdout.strip()
    assert {stat.S_IMODE(each.stat().st_mode) & 0o77 for each in (data, *data.iterdir())} == {0}
    with Server(
        "--data", data, "--processes", "1", "--no-worker", "--demo", GRADER_LOG="info"
    ) as server:
        call, links = Caller(server.origin, token), [server.next_link(), server.next_link()]
        paths = [
            "/healthz",
            "/readyz",
            "/api/v1/openapi.json",
            *(urlsplit(each).path for each in links),
        ]
        assert [call.send("GET", path)[0] for path in paths] == [200] * 5
        assert call("/grade", {"spec": spec(), "answers": {"1.1.s": "31337"}})[0] == 200
        assert call("/assignments")[1]["count"] == 3
        assert (server.origin.startswith("http://127.0.0.1:"), server.stop()) == (True, 0)
        lines = list(map(json.loads, server.log.splitlines()))
    assert {"route": "api/v1/grade", "status": 200}.items() <= lines[-3].items()
    assert not any(
        secret in json.dumps(lines)
        for secret in (token, "31337", *(p.split("/")[2] for p in paths[3:]))
    )


def test_sigterm_lets_a_request_finish(database):
    token = accounts.new_token(accounts.first_instructor(), "tests")
    body = json.dumps({"spec": spec()}).encode()
    head = f"POST /api/v1/solve HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    with Server("--processes", "1", "--no-worker", **ENVIRONMENT) as server:
        assert Caller(server.origin).send("GET", "/healthz")[0] == 200
        with closing(
            socket.create_connection(("127.0.0.1", urlsplit(server.origin).port))
        ) as client:
            client.sendall(
                f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            )
            assert b" 100 " in client.recv(100)
            server.process.terminate()
            for _ in range(300):
                time.sleep(0.1)
                with socket.socket() as late:
                    if is_refused := late.connect_ex(client.getpeername()):
                        break
            assert is_refused
            client.sendall(body)
            assert client.recv(100).startswith(b"HTTP/1.1 200")
        assert server.process.wait(60) == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GRADER_WORKER_SILENCE", "40s"),
        *(("DATABASE_URL", f"postgresql://user:a{sign}b@127.0.0.1/name") for sign in "#/["),
    ],
)
def test_a_bad_setting_is_refused_at_the_start(tmp_path, name, value):
    done = command("token", **{"GRADER_DATA": tmp_path, name: value})
    assert (done.returncode, done.stderr.count("\n"), done.stderr.split(":")[0]) == (1, 1, name)


def test_after_a_kill_every_acknowledged_submission_is_there(world):
    assignment, token = world.assign(spec()), accounts.new_token(world.instructor, "tests")
    bodies = [{"student": f"n{n}", "answers": RIGHT} for n in range(300)]
    with Server("--no-worker", **ENVIRONMENT) as server:
        replies = submit_all(
            [server.origin],
            token,
            f"/assignments/{assignment.pk}/submissions",
            bodies,
            after_each=lambda count: count >= 100 and server.process.kill(),
        )
    acknowledged = {reply[1]["id"] for reply in replies if reply}
    assert 100 <= len(acknowledged) < 300
    assert acknowledged <= set(Submission.objects.filter(score=1).values_list("pk", flat=True))


def test_two_servers_and_two_workers_with_one_of_each_killed(world):
    assignment, token = (
        world.assign(spec(), attempts=3),
        accounts.new_token(world.instructor, "tests"),
    )
    earlier = world.assign(spec())
    for _ in range(390):
        world.hand_in(earlier, changes={"1.1.s": "7", "2.2.s": "50"})
    environment = ENVIRONMENT | {"GRADER_WORKER_SILENCE": 3}
    bodies = [{"student": f"n{n // 5}", "answers": RIGHT} for n in range(300)]
    with ExitStack() as stack:
        servers = [
            stack.enter_context(Server("--processes", "1", "--no-worker", **environment))
            for _ in range(2)
        ]
        doomed = stack.enter_context(Process("worker", **environment))
        job = tasks.start(earlier, Job.Kind.PREVIEW, world.instructor)
        until(Proposal.objects.exists)
        doomed.kill()
        stack.enter_context(Process("worker", **environment))
        replies = submit_all(
            [each.origin for each in servers],
            token,
            f"/assignments/{assignment.pk}/submissions",
            bodies,
            after_each=lambda count: count >= 100 and servers[0].process.kill(),
            patience=5,
        )
        until(Job.objects.filter(pk=job.pk, finished__isnull=False, has_failed=False).exists)
    assert Counter(status for status, _ in replies) == {201: 180, 409: 120}
    stored = Submission.objects.filter(sheet__assignment=assignment).values_list("pk", flat=True)
    assert sorted(reply["id"] for status, reply in replies if status == 201) == sorted(stored)
    assert set(Sheet.objects.filter(assignment=assignment).values_list("attempts", flat=True)) == {
        3
    }
    assert (Proposal.objects.count(), len(DBTaskResult.objects.get().worker_ids) > 1) == (390, True)


def test_backup_and_restore_while_it_runs(world, server, tmp_path):
    assignment, token = world.assign(spec()), accounts.new_token(world.instructor, "tests")
    call, path = Caller(server.origin, token), f"/assignments/{assignment.pk}/submissions"
    world.hand_in(assignment, files=[("a.png", b"\x89PNG\0")])
    before, backup = call(path), tmp_path / "backup.sqlite3"
    assert command("backup", backup, **ENVIRONMENT).returncode == 0
    assert "exists already" in command("backup", backup, **ENVIRONMENT).stderr
    call(path, {"student": "s1", "answers": RIGHT})
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:50_000])
    assert (
        command("restore", tmp_path / "cut", **ENVIRONMENT).returncode,
        call(path)[1]["count"],
    ) == (1, 2)
    assert command("restore", backup, **ENVIRONMENT).returncode == 0
    assert (call(path), bytes(Submission.objects.get().files.get().data)) == (before, b"\x89PNG\0")
    assert call(path, {"student": "s2", "answers": RIGHT})[0] == 201
    assert len(list(tmp_path.glob("before-restore-*"))) == 1


def test_a_restore_revives_no_credential_and_gives_out_no_id_twice(world, tmp_path):
    revoked, kept = (accounts.new_token(world.instructor, name) for name in ("revoked", "kept"))
    backups.back_up(tmp_path / "copy")
    Token.objects.filter(name="revoked").delete()
    Member.objects.filter(key="s0").update(link="new")
    User.objects.update(password="new")
    lost = world.assign()
    backups.restore(tmp_path / "copy")
    assert [accounts.user_with_token(each) for each in (revoked, kept)] == [None, world.instructor]
    assert (Member.objects.get(key="s0").link, User.objects.get().password) == ("new", "new")
    assert (Assignment.objects.count(), world.assign().pk > lost.pk) == (0, True)


def test_nor_does_a_backup_from_before_the_first_course(world, tmp_path):
    Course.objects.all().delete()
    revoked = accounts.new_token(world.instructor, "revoked")
    backups.back_up(tmp_path / "copy")
    Token.objects.all().delete()
    User.objects.update(password="new")
    backups.restore(tmp_path / "copy")
    assert accounts.user_with_token(revoked) is None


def test_an_installation_moves_to_postgres_whole(world, server, tmp_path):
    assignment, token = world.assign(), accounts.new_token(world.instructor, "tests")
    world.staff.post(
        f"/submissions/{world.hand_in(assignment).pk}/review/", {"action": "mark", "score": "7"}
    )
    path = f"/assignments/{assignment.pk}/submissions"
    command("backup", tmp_path / "tracegrade.sqlite3", **ENVIRONMENT)  # SQLite, whichever this is
    with postgres.running(postgres.new_folder()) as address:
        there = {"GRADER_DATA": tmp_path, "DATABASE_URL": address}
        assert command("move-to-postgres", **there).returncode == 0
        assert "use an empty one" in command("move-to-postgres", **there).stderr
        with Server("--processes", "1", "--no-worker", **there) as moved:
            call = Caller(moved.origin, token)
            assert call(path) == Caller(server.origin, token)(path)
            assert call.send("GET", f"/join/{world.students[0].link}/")[0] == 200
            assert call(path, {"student": "new", "answers": {}})[0] == 201


def test_the_tests_run_on_the_database_that_they_say(database):
    assert connection.vendor == ("postgresql" if IS_POSTGRES else "sqlite")


def test_the_other_commands_need_no_django():
    script = "import sys; sys.modules['django'] = None; from grader.cli.main import main; main()"
    solved, served = (
        subprocess.run([sys.executable, "-c", script, *line], capture_output=True, text=True)
        for line in (["solve", "perceptron/lecture"], ["serve"])
    )
    assert (solved.returncode, served.returncode) == (0, 1)
    assert 'pip install ".[server]"' in served.stderr


def test_the_migrations_match_the_models_and_later_data_is_refused(database):
    call_command("makemigrations", "web", "lti", check=True, dry_run=True, verbosity=0)
    recorder = MigrationRecorder(connection)
    recorder.record_applied("web", "9999_later")
    refused = command("token", **ENVIRONMENT)
    recorder.record_unapplied("web", "9999_later")
    assert (refused.returncode, "a later release" in refused.stderr) == (1, True)
