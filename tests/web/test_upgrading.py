"""Data that an earlier release stored opens whole, and its marks change only by a regrade.

`released/make_database.py` made the simulated database with the code of that release.
"""

import io
import json
import lzma
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from django.apps import apps
from django.test import Client

from grader.engine.numbers import Number, rounded
from grader.web import accounts, backups, class_uploads, marks, sheets
from grader.web.lti import scores
from grader.web.lti.models import Score
from grader.web.models import Assignment, Course, Job, Sheet, Submission, User
from grader.web.storing import writing
from tests.cohort.classroom import write_zip
from tests.web.servers import command
from tests.web.world import YESTERDAY, client_of, run_jobs, spec, text_of, url

RELEASED = Path(__file__).parent / "released"
SHOWN = json.loads((RELEASED / "shown.json").read_text(encoding="utf-8"))


@pytest.fixture
def old_file(tmp_path):
    path = tmp_path / "tracegrade.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            lzma.decompress((RELEASED / "database.sql.xz").read_bytes()).decode()
        )
    return path


@pytest.fixture
def restored(database, old_file):
    backups.restore(old_file)
    return client_of(User.objects.get(login="instructor"))


def row_counts(path):
    own = [each for name in ("web", "lti") for each in apps.get_app_config(name).get_models()]
    with closing(sqlite3.connect(path)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        return {
            model: database.execute(f"SELECT COUNT(*) FROM {model._meta.db_table}").fetchone()[0]
            for model in own
            if model._meta.db_table in tables - {"web_secret"}
        }


def shown_now():
    gradebooks, listed = {}, {}
    for course in Course.objects.all():
        instructor = course.members.get(role="instructor").user
        client = Client(headers={"Authorization": f"Bearer {accounts.new_token(instructor, 'a')}"})
        client.force_login(instructor)
        export = client.get(url("gradebook", course))
        gradebooks[str(course.pk)] = export.content.decode("utf-8-sig")
        for assignment in course.assignments.all():
            page = client.get(f"/api/v1/assignments/{assignment.pk}/submissions").json()
            for item in page["items"]:
                assert len(item["reason_codes"]) == len(item["reasons"])
                names = ("student", "status", "score", "is_manual", "comment")
                listed[str(item["id"])] = {name: item[name] for name in names}
    return {"gradebooks": gradebooks, "marks": listed}


def in_per_cent(score):
    return f"{float(rounded(Number(score) * 100, Number(1, 10))):g}"


@pytest.mark.parametrize("is_migrated_in_place", [True, False])
def test_it_opens_whole_with_the_same_marks(database, old_file, is_migrated_in_place):
    counts, backup = row_counts(old_file), old_file
    if is_migrated_in_place:
        backup = old_file.with_name("backup")
        there = {"GRADER_DATA": old_file.parent, "DATABASE_URL": ""}
        assert command("backup", backup, **there).returncode == 0
    backups.restore(backup)
    assert {model: model._base_manager.count() for model in counts} == counts
    assert shown_now() == SHOWN
    assert Sheet.with_trials.get(is_trial=True).member.name == "Instructor"
    assert Sheet.objects.get(member__key="s9").draft == '{"1.1.s": "12"}'


def test_a_zip_that_was_waiting_is_previewed_and_sheets_keep_their_language(database, old_file):
    zipped = write_zip(io.BytesIO(), {"s1.jpg": b"\xff\xd8\xff"}).getvalue()
    with closing(sqlite3.connect(old_file)) as old, old:
        waiting = "UPDATE web_job SET source = ?, finished = NULL WHERE kind = 'class_upload'"
        old.execute(waiting, [zipped])
    backups.restore(old_file)
    class_uploads.preview(job := Job.objects.filter(kind="class_upload").first())
    assert job.works.get().member.student_id == "s1"
    for sheet in Sheet.with_trials.exclude(version=None):
        assert sheet.course_language == sheet.assignment.course.language


def test_counting_again_changes_no_mark_and_sends_no_score(restored):
    for sheet in Sheet.objects.all():
        with writing():
            marks.recount(sheets.locked(sheet))
    scores.follow.call()
    assert shown_now() == SHOWN
    assert list(Score.objects.values_list("sent", "due")) == [(SHOWN["marks"]["16"]["score"], None)]


def test_every_page_opens_and_shows_the_stored_mark(restored):
    Assignment.objects.update(deadline=YESTERDAY, solutions="at_once")
    for submission in Submission.objects.filter(sheet__member__key__startswith="s"):
        before, member = SHOWN["marks"][str(submission.pk)], submission.sheet.member
        pages = (
            text_of(client_of(accounts.user_for(member)).get(url("result", submission))),
            text_of(restored.get(url("review", submission))),
        )
        if before["status"] == "graded":
            per_cent, points = in_per_cent(before["score"]), f"{round(8 * before['score'], 2):g}"
            forms = (f"Score: {per_cent}%", f"Score: {per_cent} of 100", f"Score: {points} of 8")
            assert any(each in pages[0] for each in forms), pages[0]
            assert f" {per_cent}% " in pages[1]
        assert before["comment"] in pages[0]
        export = zipfile.ZipFile(io.BytesIO(restored.get(url("export", member)).content))
        for file in submission.files.all():
            assert export.read(f"files/{file.pk}-{file.name}") == bytes(file.data)
    for assignment in Assignment.objects.filter(title__in=("Homework", "Quiz")):
        for name in ("assignment", "queue", "report", "work"):
            assert restored.get(url(name, assignment)).status_code == 200
        workbook = openpyxl.load_workbook(
            io.BytesIO(restored.get(url("workbook", assignment)).content)
        )
        rows = {row[0]: row for row in workbook.worksheets[0].values}
        for sheet in assignment.sheets.exclude(score=None):
            numbers = [each for each in rows[sheet.member.name] if isinstance(each, int | float)]
            assert pytest.approx(sheet.score, abs=1e-3) in numbers
    for job in Job.objects.all():
        assert restored.get(url("job", job), follow=True).status_code == 200
    assert shown_now() == SHOWN


def test_a_regrade_brings_in_this_releases_score(restored):
    quiz = Assignment.objects.get(title="Quiz")
    restored.post(url("edit-spec", quiz), {"spec": quiz.versions.get(number=2).text})
    guesses, before = quiz.sheets.filter(member__key="s2"), SHOWN["marks"]["15"]["score"]
    restored.post(url("regrade", quiz))
    run_jobs()
    assert guesses.get().score == before
    restored.post(url("apply", Job.objects.latest("pk")))
    run_jobs()
    assert guesses.get().counted.score < before


def test_a_preview_that_was_waiting_applies_what_it_showed(restored):
    preview = Job.objects.filter(kind="preview").latest("pk")
    proposed = dict(preview.proposals.values_list("submission", "score"))
    restored.post(url("apply", preview))
    run_jobs()
    stored = Submission.objects.filter(sheet__assignment=preview.assignment)
    assert dict(stored.values_list("pk", "score")) == proposed
    assert {each.version.number for each in stored} == {3}


def test_work_that_is_marked_differently_now_keeps_its_mark_until_a_regrade(world):
    assignment = world.assign(spec(), marks="at_once", attempts=1)
    work, student = world.hand_in(assignment, changes={"1.1.s": "3"}), world.student()
    Submission.objects.update(score=0.25)  # as an earlier release might have marked it
    with writing():
        marks.recount(sheets.locked(work.sheet))
    page = text_of(student.get(url("result", work)))
    assert ("Score: 25%" in page, "3 ✗" in page or "✗ 3" in page) == (True, True)
    assert "What went wrong" not in page
    Assignment.objects.update(solutions="at_once")
    page = text_of(student.get(url("result", work)))
    assert ("Score: 25%" in page, json.loads(work.result)["mistakes"][0]["message"] in page) == (
        True,
        True,
    )
    assert "The stored mark holds" in text_of(world.staff.get(url("review", work)))
    world.staff.post(url("regrade", assignment))
    run_jobs()
    assert world.sheet(assignment).score == 0.25
    world.staff.post(url("apply", Job.objects.get()))
    run_jobs()
    assert (world.sheet(assignment).score, assignment.versions.count()) == (work.score, 1)
