"""Makes the simulated database beside this file, and notes what its release showed of it.

It uses the code of that release. In a checkout of commit 3e521a8, run:

    PYTHONPATH=. python PATH/TO/make_database.py
"""

import importlib
import io
import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

importlib.import_module("tests.web.conftest")  # it sets Django up, in a new folder

from django.core.files.uploadedfile import SimpleUploadedFile  # noqa: E402
from django.test import Client  # noqa: E402

from grader.web import accounts, installation, sheets, submissions  # noqa: E402
from grader.web.models import Assignment, Course, Job, Submission  # noqa: E402
from tests.cohort.classroom import as_json, write_zip  # noqa: E402
from tests.sheets import key  # noqa: E402
from tests.web import lti_world  # noqa: E402
from tests.web.lti_platform import Lms  # noqa: E402
from tests.web.world import World, confirm, fill_in, run_jobs, spec, url  # noqa: E402

HERE = Path(__file__).parent
SLIP, UNREADABLE = {"3.4.check_s": "99"}, {"1.1.s": "?"}


def half_of(answers):
    return dict(list(answers.items())[: len(answers) // 2])


def homework(world):
    """Attempts, files, paper, a class upload, and each kind of mark by a person."""
    text = spec(variants={"seed": "homework"}, points=8)
    assignment = world.assign(
        text, title="Homework", marks="at_once", solutions="at_once", attempts=2
    )
    staff = world.staff

    def review(submission, **fields):
        staff.post(url("review", submission), fields)

    for changes in ({}, SLIP):
        world.hand_in(assignment, 0, changes)
    world.hand_in(assignment, 1, files=[("work.json", as_json(half_of(world.key(assignment, 1))))])
    photo = world.hand_in(assignment, 2, files=[("photo.png", b"\x89PNG simulated")])
    review(photo, action="mark", score="72.5", comment="Zażółć, и всё")
    review(world.hand_in(assignment, 3, UNREADABLE), action="accept")
    right = world.key(assignment, 4)["1.1.s"]
    review(world.hand_in(assignment, 4, UNREADABLE), action="correct", values=f"1.1.s = {right}")
    world.hand_in(assignment, 5, UNREADABLE)
    paper = {"action": "save", "v:3.4.check_s": "99"}
    staff.post(url("paper-entry", assignment, world.students[6]), paper)
    files = {"s7.json": as_json(world.key(assignment, 7) | SLIP, student="s7")}
    data = write_zip(io.BytesIO(), files).getvalue()
    staff.post(url("class-upload", assignment), {"file": SimpleUploadedFile("class.zip", data)})
    run_jobs()
    staff.post(url("sheet", assignment, world.students[8]), {"action": "mark", "score": "50"})
    fill_in(world.student(9), assignment, {"1.1.s": "12"})
    trial = sheets.issued_to(assignment, world.course.members.get(user=world.instructor))
    confirm(staff, fill_in(staff, assignment, key(sheets.exercise_on(trial)), action="hand-in"))


def regraded_quiz(world):
    """The best attempt counts. One regrade was applied, and the preview of another waits."""
    assignment = world.assign(spec(), title="Quiz", marks="at_once", counts_best=True)
    for changes in (SLIP, {"1.1.s": "3", **SLIP}):
        world.hand_in(assignment, 0, changes)
    unclear = world.hand_in(assignment, 1, {"3.4.check_s": "?"})
    world.staff.post(url("review", unclear), {"action": "accept"})
    # Later releases give less credit for outputs that rest on no calculation.
    outputs = {id: value for id, value in world.key(assignment, 2).items() if id.endswith("y")}
    submissions.hand_in(world.sheet(assignment, 2), submissions.Work("en", outputs), "form")
    for checks in (50, 80):
        text = spec(marking={"shares": {"checks": checks}})
        world.staff.post(url("edit-spec", assignment), {"spec": text})
        world.staff.post(url("regrade", assignment))
        run_jobs()
        if checks == 50:
            world.staff.post(url("apply", Job.objects.latest("pk")))
            run_jobs()


def course_in_an_lms():
    with Lms("http://testserver", lti_world.published) as lms:
        lti_world.register(lms)
        taught = lti_world.Taught(lms)
        taught.launch()
        sheet = sheets.issued_to(taught.assignment, lti_world.member_of("ann"))
        work = submissions.Work("en", half_of(key(sheets.exercise_on(sheet))) | {"1.1.s": "99"})
        submissions.hand_in(sheet, work, "form")
        run_jobs()
        assert len(lms.scores()) == 1
        return lms.origin


def shown():
    """Each gradebook, and each mark that the API lists."""
    gradebooks, marks = {}, {}
    for course in Course.objects.all():
        instructor = course.members.filter(role="instructor").get().user
        client = Client(headers={"Authorization": f"Bearer {accounts.new_token(instructor, 'a')}"})
        client.force_login(instructor)
        gradebooks[course.pk] = client.get(url("gradebook", course)).content.decode("utf-8-sig")
        for assignment in Assignment.objects.filter(course=course):
            for item in client.get(f"/api/v1/assignments/{assignment.pk}/submissions").json()[
                "items"
            ]:
                names = ("student", "status", "score", "is_manual", "comment")
                marks[item["id"]] = {name: item[name] for name in names}
    return {"gradebooks": gradebooks, "marks": marks}


def main():
    from django.conf import settings

    installation.start()
    settings.ALLOWED_HOSTS.append("testserver")
    world = World(size=10)
    homework(world)
    regraded_quiz(world)
    origin = course_in_an_lms()
    assert len({each.channel for each in Submission.objects.all()}) == 5
    (HERE / "shown.json").write_text(json.dumps(shown(), indent=1) + "\n", encoding="utf-8")
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        for secrets in ("lti_tool_key", "web_secret", "web_token", "django_session"):
            database.execute(f"DELETE FROM {secrets}")
        dump = "\n".join(database.iterdump()).replace(origin, "https://lms.invalid")
    (HERE / "database.sql.xz").write_bytes(lzma.compress(dump.encode()))


if __name__ == "__main__":
    main()
