"""Uploading a class: its preview, the staff's choices, and applying it."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import grader
from grader.cohort.rosters import Student
from grader.web import assignments, demo, marks, rosters, specs
from grader.web.models import Course, File, Job, Submission
from tests.cohort import classroom
from tests.cohort.classroom import as_json, with_slips, write_zip
from tests.cohort.test_lms_files import MOODLE
from tests.sheets import key
from tests.web.world import VARIED, hidden_in, run_jobs, spec, text_of, url

PHOTO = b"\xff\xd8\xff"


class Upload:
    """A class that the instructor has uploaded, and its page as they last saw it."""

    def __init__(self, world, assignment, files, gradebook=None):
        self.client = world.staff
        data = files if isinstance(files, bytes) else write_zip(io.BytesIO(), files).getvalue()
        posted = {"file": SimpleUploadedFile("class.zip", data)}
        if gradebook:
            posted["gradebook"] = SimpleUploadedFile("Grades.csv", Path(gradebook).read_bytes())
        self.address = self.client.post(url("class-upload", assignment), posted)["Location"]
        self.job = Job.objects.latest("pk")
        self.look()

    def look(self):
        run_jobs()
        self.page = self.client.get(self.address)

    @property
    def text(self):
        return text_of(self.page)

    def id_of(self, path):
        return self.job.files.get(path=path).pk

    def press(self, action, give=(), leave_out=(), **more):
        """As a browser sends the form: with every field that the page has."""
        html = self.page.content.decode()
        fields = dict(re.findall(r'name="((?:shown|student)-\d+)"[^>]* value="([^"]*)"', html))
        fields |= dict.fromkeys(re.findall(r'name="(leave-out-\d+)" checked', html), "on")
        fields |= {f"student-{self.id_of(path)}": who for path, who in dict(give).items()}
        fields |= {f"leave-out-{self.id_of(path)}": "on" for path in leave_out}
        reply = self.client.post(
            self.address, hidden_in(self.page) | fields | {"action": action} | more
        )
        self.look()
        return reply


def scores(world, assignment):
    return [world.sheet(assignment, index).score for index in range(len(world.students))]


def test_a_mark_is_replaced_only_after_it_was_shown_and_confirmed(world):
    assignment = world.assign()
    world.hand_in(assignment)
    slipped = as_json(with_slips(world.exercise(assignment), 1, 1))
    upload = Upload(world, assignment, {"s0.json": slipped})
    shown = re.search(r"Marks that it would replace Name.*? s0 100% ([\d.]+)% \1%", upload.text)
    assert (scores(world, assignment)[0], File.objects.count()) == (1, 0)
    upload.press("apply")
    assert scores(world, assignment)[0] == pytest.approx(float(shown[1]) / 100, abs=0.001)
    assert "Students whose work was taken: 1." in upload.text
    assert ("s0.json" in upload.text, bytes(upload.job.files.get().data)) == (True, b"")


def test_where_the_best_counts_a_worse_upload_replaces_nothing(world):
    assignment = world.assign(counts_best=True)
    world.hand_in(assignment)
    slipped = as_json(with_slips(world.exercise(assignment), 1, 1))
    assert "0 Marks that it would replace" in Upload(world, assignment, {"s0.json": slipped}).text


def test_photos_in_one_folder_go_to_their_own_students(world):
    assignment = world.assign()
    names = ("s1.jpg", "s2 page1.jpg", "stranger.jpg")
    files = {f"Homework 1/{name}": PHOTO + name.encode() for name in names}
    upload = Upload(
        world, assignment, files | {"Homework 1/s0.json": as_json(world.key(assignment))}
    )
    upload.press("apply")
    stored = sorted(File.objects.values_list("sheet__member__student_id", "name"))
    assert stored == [("s0", "s0.json"), ("s1", "s1.jpg"), ("s2", "s2 page1.jpg")]
    assert "1 Files whose owner is unclear" in upload.text


def test_undecided_and_refused_files_can_be_given_to_students(world):
    assignment = world.assign()
    files = {
        "stranger_s99.json": as_json(world.key(assignment, 1), student="s0"),
        "<b>.xlsx": b"PK\3\4",
        "s0.json": as_json(world.key(assignment)),
        "s0 draft.json": as_json(with_slips(world.exercise(assignment), 1, 1)),
    }
    upload = Upload(world, assignment, files)
    assert ("disagree" in upload.text, "damaged" in upload.text) == (True, True)
    assert b"<b>" not in upload.page.content
    address = url("uploaded-file", upload.job, upload.id_of("s0.json"))
    assert (world.staff.get(address).content, world.student().get(address).status_code) == (
        files["s0.json"],
        403,
    )
    refusal = upload.press("preview", {"stranger_s99.json": "s7"})
    assert (refusal.status_code, "“s7” fits no one student" in text_of(refusal)) == (400, True)
    # A choice that has not been previewed is not applied.
    upload.press("apply", {"stranger_s99.json": "Simulated 0001"}, leave_out=["s0 draft.json"])
    assert (Submission.objects.count(), "Nothing was applied yet" in upload.text) == (0, True)
    upload.press("apply")
    assert scores(world, assignment) == [1, 1, None]
    upload.press("preview", {"<b>.xlsx": "s2"})
    upload.press("apply")
    assert (world.sheet(assignment, 2).status, Submission.objects.count()) == ("refused", 3)


@pytest.mark.parametrize("change", ["a hand-in", "a manual mark", "a new version"])
def test_a_stale_preview_overwrites_nothing(world, change):
    assignment = world.assign(spec())
    earlier = world.hand_in(assignment, changes={"1.1.s": "0"}) if "mark" in change else None
    right = as_json(world.key(assignment, 1))
    upload = Upload(world, assignment, {"s0.json": right, "s1.json": right})
    if change == "a new version":
        assignments.revise(assignment, spec(title="Another"), world.instructor)
    elif earlier:
        marks.judge(earlier, 0.5, "", world.instructor)
    else:
        world.hand_in(assignment, changes={"1.1.s": "0"})
    before = scores(world, assignment)[0]
    upload.press("apply")
    assert scores(world, assignment)[:2] == [before, 1]
    assert "changed after the last preview: 1." in upload.text
    upload.press("apply")
    assert scores(world, assignment)[:2] == [1, 1]


def test_a_page_that_shows_an_earlier_preview_applies_nothing(world):
    assignment = world.assign()
    upload = Upload(world, assignment, {"a.jpg": PHOTO, "s0.jpg": PHOTO + b"0"})
    other_tab = upload.page
    upload.press("preview", {"a.jpg": "s1"})
    upload.page = other_tab
    upload.press("apply")
    assert (Submission.objects.count(), "out of date" in upload.text) == (0, True)
    upload.press("close")
    assert {bytes(each.data) for each in upload.job.files.all()} == {b""}
    assert (Submission.objects.count(), upload.text.count("It was not applied")) == (0, 4)


def test_a_groups_code_and_a_classmates_numbers_go_to_review(world):
    assignment = world.assign()
    group = specs.issued(assignment, assignments.latest(assignment), 0)
    files = {
        "s0.json": as_json(key(group), variant=group.code),
        "s1.json": as_json(world.key(assignment, 2)),
    }
    Upload(world, assignment, files).press("apply")
    first, second = (json.loads(each.result) for each in Submission.objects.order_by("pk"))
    assert first["reason_codes"] == ["code_of_a_group"]
    assert "classmates_variant" in second["reason_codes"]


def test_a_blank_sheet_goes_to_review(world):
    assignment = world.assign()
    blank = grader.sheet(world.exercise(assignment), "xlsx")
    Upload(world, assignment, {"s0.xlsx": blank}).press("apply")
    assert world.sheet(assignment).status == "review"


def test_the_same_files_count_once_and_a_bad_zip_says_why(world):
    assignment = world.assign()
    for told in ("work was taken: 1", "handed in before"):
        upload = Upload(world, assignment, {"s0.json": as_json(world.key(assignment))})
        upload.press("apply")
        assert (Submission.objects.count(), told in upload.text) == (1, True)
    assert "zip is damaged" in Upload(world, assignment, b"no zip").text
    other = Upload(world, assignment, (MOODLE / "pl.zip").read_bytes(), MOODLE / "ru-Grades.csv")
    assert "none of the submissions" in other.text


def test_each_member_gets_the_groups_mark_on_whichever_variant_it_worked(world):
    listed = [Student(f"s{n}@example.com", f"Member {n}") for n in range(1, 9)]
    world.course.members.filter(role="student").delete()
    rosters.add(world.course, listed, world.instructor)
    world.enrol(0)
    assignment = world.assign()
    files = {
        "Team A_1_assignsubmission_file/a.json": as_json(world.key(assignment, 1)),
        "Team B_2_assignsubmission_file/a.json": as_json(world.key(assignment, 2)),
    }
    Upload(world, assignment, files, MOODLE / "team-Grades.csv").press("apply")
    assert scores(world, assignment) == [1] * 4 + [None] * 4
    other = world.assign(VARIED)
    upload = Upload(world, other, {next(iter(files)): as_json(world.key(other, 1))})
    upload.press("preview", {next(iter(files)): "s1@example.com, s2@example.com"})
    upload.press("apply")
    assert scores(world, other)[:3] == [1, 1, None]


def test_a_groups_members_are_not_suspected_of_copying(world):
    world.enrol(8)
    assignment = world.assign(spec())
    work = as_json(with_slips(world.exercise(assignment), 2, 5))
    others = {f"s{n}.json": as_json(world.key(assignment)) for n in range(3, 8)}
    upload = Upload(world, assignment, others | {"team.json": work})
    upload.press("preview", {"team.json": "s0, s1"})
    upload.press("apply")
    assert "same rare slips" not in text_of(world.staff.get(url("report", assignment)))
    Upload(world, assignment, {"s2.json": work}).press("apply")
    assert "same rare slips" in text_of(world.staff.get(url("report", assignment)))


def test_the_demos_own_zip_fits_the_demos_course(world, tmp_path):
    classroom.run("demo", "-o", tmp_path)
    demo.simulated_course(world.instructor)
    assignment = Course.objects.get(title=demo.TITLE).assignments.get(is_practice=False)
    with zipfile.ZipFile(tmp_path / "class" / "submissions.zip") as archive:
        files = dict.fromkeys(archive.namelist(), PHOTO)  # only the names matter here
    assert "29 Students with new work" in Upload(world, assignment, files).text


def test_points_in_the_gradebook_come_from_the_exact_score(world):
    submission = world.hand_in(world.assign(spec(points=7.5)))
    marks.judge(submission, 0.666, "", world.instructor)
    assert b"s0,Simulated 0000,5.00" in world.staff.get(url("gradebook", world.course)).content
