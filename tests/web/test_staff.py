"""Versions, regrades, manual marks, reports and a student's data."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

import grader
from grader.specs.loading import bundled
from grader.web import submissions, tasks
from grader.web.models import File, Job, Member, Submission, User
from tests.sheets import key
from tests.web.world import TOMORROW, VARIED, hidden_in, run_jobs, spec, text_of, url

SLIP = {"3.4.check_s": "99"}


def test_a_manual_mark_is_lost_to_no_stale_page_and_can_be_withdrawn(world):
    assignment = world.assign()
    address = url("review", world.hand_in(assignment))
    stale = hidden_in(world.staff.get(address)) | {"action": "mark", "comment": "Hm"}
    world.staff.post(address, {"action": "mark", "score": "40"})
    assert (world.staff.post(address, stale).status_code, world.sheet(assignment).score) == (
        400,
        0.4,
    )
    world.staff.post(address, {"action": "withdraw"})
    world.staff.post(url("sheet", assignment, world.students[0]), {"action": "mark", "score": "50"})
    by_hand = url("review", world.sheet(assignment).counted)
    assert world.staff.post(by_hand, {"action": "mark", "score": ""}).status_code == 400
    world.staff.post(by_hand, {"action": "withdraw"})
    assert world.sheet(assignment).score == 0.4


def test_review_leads_from_one_sheet_to_the_next(world):
    assignment = world.assign(marks="at_once")
    photo = world.hand_in(assignment, files=[("a.png", b"\x89PNG")])
    unclear = world.hand_in(assignment, 1, {"1.1.s": "?"})
    assert "%" not in text_of(world.student(1).get(url("result", unclear)))
    assert (
        world.staff.post(url("review", photo), {"action": "mark", "score": "101"}).status_code
        == 400
    )
    reply = world.staff.post(
        url("review", photo), {"action": "mark", "score": "0", "comment": "Blank"}
    )
    assert reply["Location"] == url("review", unclear)
    assert world.staff.post(reply["Location"], {"action": "accept"})["Location"] == url(
        "queue", assignment
    )
    assert [world.sheet(assignment, n).score for n in (0, 1)] == [0, unclear.score]
    assert "Score: 0% From the instructor Blank" in text_of(
        world.student().get(url("result", photo))
    )


def test_the_gradebook_has_no_zero_for_missing_or_doubtful_work(world):
    assignment = world.assign(spec(points=8), title="=Homework")
    world.hand_in(assignment, 1, {"1.1.s": "?"})
    world.staff.post(url("sheet", assignment, world.students[2]), {"action": "mark", "score": "50"})
    lines = world.staff.get(url("gradebook", world.course)).content.decode("utf-8-sig").splitlines()
    assert lines == [
        "id,name,'=Homework / 8",
        "s0,Simulated 0000,",
        "s1,Simulated 0001,",
        "s2,Simulated 0002,4.00",
    ]


def test_paper_entry_follows_a_slip_a_gap_and_an_early_end(world):
    assignment = world.assign(spec())
    assert world.staff.get(url("paper", assignment), {"code": "nobody"}).status_code == 404
    address = world.staff.get(url("paper", assignment), {"code": "S0"})["Location"]
    typed = {"v:1.2.w1": "-2", "v:1.1.y": "", "end": "1.4.s"}
    shown = world.staff.post(address, typed)
    assert b'name="v:1.3.s" value="1"' in shown.content  # 2 + 3·(−2) + 5·1
    assert world.staff.post(address, {"v:1.1.s": "eight"}).status_code == 400
    for _ in range(2):
        world.staff.post(address, hidden_in(shown) | typed | {"action": "save"})
    answers = json.loads(Submission.objects.get().answers)
    assert (answers["1.3.s"], "1.1.y" in answers, list(answers)[-1]) == ("1", False, "1.3.b")


def test_the_report_warns_of_a_convention_and_finds_anothers_variant(world):
    world.enrol(6)
    assignment = world.assign()
    for index in range(5):
        taught = world.exercise(assignment, index).with_values({("rule",): "error"}, 5000)
        submissions.hand_in(
            world.sheet(assignment, index), submissions.Work("en", key(taught)), "form"
        )
    submissions.hand_in(
        world.sheet(assignment, 5), submissions.Work("en", world.key(assignment, 0)), "form"
    )
    text = text_of(world.staff.get(url("report", assignment)))
    assert "This setting fits their work: rule: error" in text
    assert f"fits the variant {world.exercise(assignment).code}" in text


def test_no_pages_queries_grow_with_the_class(world):
    assignment = world.assign(spec(), marks="at_once")
    pages = [url(name, world.course) for name in ("course", "roster", "log", "gradebook", "links")]
    pages += [url(name, assignment) for name in ("assignment", "queue", "report", "workbook")]

    def counts(size):
        world.enrol(size)
        for index in range(size):
            world.hand_in(assignment, index, {"1.1.s": "?"} if index % 3 == 0 else {})
        preview = tasks.start(assignment, Job.Kind.PREVIEW, world.instructor)
        run_jobs()
        found = []
        for address in (*pages, url("job", preview)):
            with CaptureQueriesContext(connection) as queries:
                assert world.staff.get(address).status_code == 200
            found.append(len(queries))
        return found

    assert counts(3) == counts(24)


def test_a_students_data_is_exported_and_then_erased(world):
    assignment, member = world.assign(), world.students[0]
    world.student()
    submission = world.hand_in(assignment, files=[("mine.txt", b"s = 8")])
    world.staff.post(url("review", submission), {"action": "mark", "score": "5", "comment": "Seen"})
    tasks.start(assignment, Job.Kind.PACK, world.instructor, format="md")
    world.hand_in(assignment, 1)
    archive = zipfile.ZipFile(io.BytesIO(world.staff.get(url("export", member)).content))
    data = json.loads(archive.read("student.json"))
    assert (data["id"], data["sheets"][0]["submissions"][0]["comment"]) == ("s0", "Seen")
    assert archive.read(archive.namelist()[0]) == b"s = 8"
    assert world.staff.post(url("erase", member), {"confirm": "s1"}).status_code == 400
    tasks.start(assignment, Job.Kind.CLASS_UPLOAD, world.instructor)
    assert world.staff.post(url("erase", member), {"confirm": "s0"}).status_code == 409
    Job.objects.filter(kind=Job.Kind.CLASS_UPLOAD).update(finished=submission.created)
    world.staff.post(url("erase", member), {"confirm": "s0"})
    left = [each.objects.count() for each in (Member, User, Submission, File, Job)]
    assert left == [3, 1, 1, 0, 0]
    assert "Simulated 0000" not in text_of(world.staff.get(url("log", world.course)))


def test_a_roster_file_adds_students_and_a_bad_one_adds_none(world):
    for text, status in (
        ("Nr albumu;Imię i nazwisko\nS0;Simulated 0000\n7;Żaneta\n", 302),
        ("id,name\n8,A\n8,B", 400),
    ):
        file = SimpleUploadedFile("a.csv", text.encode("cp1250"))
        assert world.staff.post(url("roster", world.course), {"file": file}).status_code == status
    names = dict(world.course.members.filter(role="student").values_list("student_id", "name"))
    assert (len(names), names["7"]) == (4, "Żaneta")


def test_an_assignment_is_deleted_only_while_no_graded_sheet_is_out(world):
    def status_of_deleting(assignment, **fields):
        return world.staff.post(url("delete-assignment", assignment), fields).status_code

    tried, issued, practice = world.assign(), world.assign(), world.assign(is_practice=True)
    world.staff.get(url("work", tried))
    world.key(issued), world.key(practice)
    assert "for good" in text_of(world.staff.get(url("terms", tried)))
    assert "for good" not in text_of(world.staff.get(url("terms", issued)))
    assert status_of_deleting(tried) == 400
    outcomes = [status_of_deleting(each, confirm="on") for each in (tried, issued, practice)]
    assert (outcomes, list(world.course.assignments.all())) == ([302, 409, 302], [issued])
    assert text_of(world.staff.get(url("log", world.course))).count("Deleted an assignment") == 2


@pytest.mark.parametrize("name", bundled())
def test_a_paper_sheet_that_is_accepted_as_shown_has_full_marks(world, name):
    assignment = world.assign(bundled()[name].read_text("utf-8"))
    address = url("paper-entry", assignment, world.students[0])
    world.staff.post(address, {"action": "save"})
    assert world.sheet(assignment).score == 1


def test_a_paper_sheet_shows_its_student_no_value_before_the_marks(world):
    assignment = world.assign(spec(), deadline=TOMORROW)
    world.staff.post(url("paper-entry", assignment, world.students[0]), {"action": "save"})
    page = text_of(world.student().get(url("result", Submission.objects.get())))
    assert ("Marks are not shown yet" in page, "−16" in page) == (True, False)


def test_a_code_that_the_command_printed_outlives_an_edit(world):
    assignment = world.assign()
    code = grader.variant(grader.loads(VARIED), "s1").code
    edited = spec(variants={"seed": "tests"}, ask=["s", "y"])
    world.staff.post(url("edit-spec", assignment), {"spec": edited})
    found = world.staff.get(url("paper", assignment), {"code": code}, follow=True)
    assert (code in text_of(found), world.sheet(assignment, 1).version.number) == (True, 1)
    assert assignment.versions.count() == 2


@pytest.mark.parametrize("between", [",", ";", "\t"])
def test_a_student_is_typed_into_the_roster(world, between):
    world.staff.post(url("roster", world.course), {"text": f"s9{between}Simulated Nine"})
    assert world.course.members.get(key="s9").name == "Simulated Nine"
