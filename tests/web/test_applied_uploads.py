"""What becomes of an upload's files and choices while the course goes on around it."""

import io
import json
import random
import tracemalloc
import zipfile

import pytest
from django.core.files.base import ContentFile

from grader.cohort.rosters import Student
from grader.web import marks, rosters, submissions, tasks, uploaded_files
from grader.web.models import File, Job, Member, Role, Submission, ZipPart
from tests.cohort.classroom import as_json, with_slips, write_zip
from tests.web.posting import submit
from tests.web.test_class_uploads import PHOTO, Upload, scores
from tests.web.world import confirm, run_jobs, spec, text_of, url


def stored_files():
    return sorted(File.objects.values_list("sheet__member__student_id", "name"))


def make_staff(member):
    Member.objects.filter(pk=member.pk).update(role=Role.ASSISTANT)


def erase(world, index):
    member = world.students[index]
    return world.staff.post(url("erase", member), {"confirm": member.student_id})


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_withdrawn_photo_does_not_come_back_with_a_later_file(world, is_deleted):
    upload = Upload(world, world.assign(), {"s0.jpg": PHOTO + b"s1's", "IMG_1.jpg": PHOTO})
    upload.press("apply")
    address = url("uploaded-file", upload.job, upload.id_of("s0.jpg"))
    assert world.staff.get(address).status_code == 404
    marks.withdraw(wrong := Submission.objects.get(), world.instructor)
    if is_deleted:
        marks.discard(wrong, world.instructor)
    upload.press("preview", {"IMG_1.jpg": "s0"})
    upload.press("apply")
    live = Submission.objects.get(is_withdrawn=False)
    assert [file.name for file in live.files.all()] == ["IMG_1.jpg"]


def test_a_later_file_is_added_to_the_work_that_was_applied(world):
    assignment = world.assign()
    files = {"s0.json": as_json(world.key(assignment)), "IMG_1.jpg": PHOTO}
    upload = Upload(world, assignment, files)
    upload.press("apply")
    upload.press("preview", {"IMG_1.jpg": "s0"})
    upload.press("apply")
    sheet = world.sheet(assignment)
    assert (sheet.score, {file.name for file in sheet.counted.files.all()}) == (1, set(files))


@pytest.mark.parametrize("wrong", ["s0.jpg", "IMG_1.jpg"])
def test_withdrawing_joined_work_hides_all_its_files_and_deleting_leaves_none(world, wrong):
    assignment = world.assign(marks="at_once")
    files = {"s0.jpg": PHOTO + b"0", "IMG_1.jpg": PHOTO}
    upload = Upload(world, assignment, files)
    upload.press("apply")
    upload.press("preview", {"IMG_1.jpg": "s0"})
    upload.press("apply")
    photo = File.objects.get(name=wrong)
    address, review = url("file", photo.submission, photo.pk), url("review", photo.submission)
    assert world.student().get(address).status_code == 200
    world.staff.post(review, {"action": "withdraw"})
    assert (world.student().get(address).status_code, world.sheet(assignment).status) == (404, "")
    world.staff.post(review, {"action": "discard", "confirm": "on"})
    assert stored_files() == []


def test_what_the_staff_typed_stays_when_a_file_joins_the_work(world):
    assignment = world.assign()
    right = world.key(assignment)
    files = {"s0.json": as_json(right | {"1.1.s": "?"}), "IMG_1.jpg": PHOTO}
    upload = Upload(world, assignment, files)
    upload.press("apply")
    upload.press("preview", {"IMG_1.jpg": "s0"})
    submissions.correct(Submission.objects.get(), {"1.1.s": str(right["1.1.s"])}, world.instructor)
    marks.judge(Submission.objects.get(), 0.4, "Copied", world.instructor)
    upload.press("apply")
    assert "s0 40% set by a person 100% 40% set by a person" in upload.text
    upload.press("apply")
    work = Submission.objects.get()
    assert (work.score, work.comment, work.files.count()) == (1, "Copied", 2)
    assert scores(world, assignment)[0] == 0.4


def test_a_file_that_joins_earlier_work_does_not_replace_a_later_attempt(world):
    assignment = world.assign()
    upload = Upload(world, assignment, {"s0.jpg": PHOTO + b"0", "IMG_1.jpg": PHOTO})
    upload.press("apply")
    attempt = world.hand_in(assignment)
    upload.press("preview", {"IMG_1.jpg": "s0"})
    assert "0 Marks that it would replace" in upload.text
    upload.press("apply")
    assert (world.sheet(assignment).counted, len(stored_files())) == (attempt, 2)


@pytest.mark.parametrize("given", [{}, {"IMG_1.jpg": "s0"}])
def test_joined_work_counts_once_when_its_zip_is_uploaded_again(world, given):
    assignment, files = world.assign(), {"s0.jpg": PHOTO + b"0", "IMG_1.jpg": PHOTO}
    upload = Upload(world, assignment, files)
    upload.press("apply")
    upload.press("preview", {"IMG_1.jpg": "s0"})
    upload.press("apply")
    again = Upload(world, assignment, files)
    again.press("preview", given)
    assert "handed in before" in again.text
    again.press("apply")
    assert stored_files() == [("s0", "IMG_1.jpg"), ("s0", "s0.jpg")]


def test_a_shared_folder_gives_nothing_to_its_student_once_the_others_are_applied(world):
    world.enrol(4)
    names = ("s1.jpg", "s2.jpg", "s3.jpg", "IMG_1.jpg")
    upload = Upload(world, world.assign(), {f"s0/{name}": PHOTO + name.encode() for name in names})
    for action in ("apply", "preview", "apply"):
        upload.press(action)
        assert upload.job.files.get(path="s0/IMG_1.jpg").outcome == "undecided"
    assert [student for student, _ in stored_files()] == ["s1", "s2", "s3"]
    upload.press("preview", {"s0/IMG_1.jpg": "s0"})
    upload.press("apply")
    assert stored_files()[0] == ("s0", "IMG_1.jpg")


@pytest.mark.parametrize("is_applied", [False, True])
def test_a_role_change_gives_no_file_to_the_student_in_its_name(world, is_applied):
    upload = Upload(world, world.assign(), {"s1.jpg": PHOTO + b"s0's", "IMG_1.jpg": PHOTO})
    upload.press("preview", {"s1.jpg": "s0"})
    if is_applied:
        upload.press("apply")
    make_staff(world.students[0])
    upload.look()
    upload.press("preview", {"IMG_1.jpg": "s2"})
    upload.press("apply")
    assert stored_files() == [("s0", "s1.jpg")] * is_applied + [("s2", "IMG_1.jpg")]
    assert ("Say whose it is" in upload.text) != is_applied


def test_a_file_that_fitted_two_students_stays_undecided_when_one_has_gone(world):
    twins = [Student(id, "Anna Nowak") for id in ("a1", "a2")]
    rosters.add(world.course, twins, world.instructor)
    upload = Upload(world, world.assign(), {"Anna Nowak.jpg": PHOTO})
    make_staff(Member.objects.get(key="a1"))
    upload.press("preview")
    assert (upload.job.files.get().outcome, upload.job.works.count()) == ("undecided", 0)


def test_a_groups_file_is_applied_for_all_or_for_none(world):
    assignment = world.assign(spec())
    upload = Upload(world, assignment, {"team.json": as_json(world.key(assignment))})
    upload.press("preview", {"team.json": "s0, s1"})
    world.hand_in(assignment, 1, {"1.1.s": "0"})
    upload.press("apply")
    assert (stored_files(), "ready for all its members" in upload.text) == ([], True)
    upload.press("apply")
    assert scores(world, assignment) == [1, 1, None]


def test_a_group_stays_a_group_when_a_student_is_erased(world):
    world.enrol(9)
    assignment = world.assign(spec())
    files = {f"s{n}.json": as_json(world.key(assignment)) for n in range(3, 9)}
    files["team.json"] = as_json(with_slips(world.exercise(assignment), 2, 5))
    upload = Upload(world, assignment, files)
    upload.press("preview", {"team.json": "s0, s1, s2"})
    upload.press("apply")
    for index in (8, 0):
        assert erase(world, index).status_code == 302
        assert "same rare slips" not in text_of(world.staff.get(url("report", assignment)))
    Submission.objects.update(group_key="")
    assert "same rare slips" in text_of(world.staff.get(url("report", assignment)))


def test_erasing_takes_only_the_students_own_files_from_an_open_upload(world):
    assignment = world.assign()
    files = {
        "s0.jpg": PHOTO + b"0",
        "__MACOSX/._s0.jpg": b"x",
        "s1.json": as_json(world.key(assignment, 1)),
        "s2.json": as_json({"1.1.s": "1"}, student="s0"),
        "IMG.jpg": PHOTO,
    }
    upload = Upload(world, assignment, files)
    asked = erase(world, 0)
    assert all(each in text_of(asked) for each in ("deleted too: s2.json", "Yes, erase it"))
    assert upload.job.files.count() == 5
    confirm(world.staff, asked)
    upload.look()
    assert {row.path for row in upload.job.files.all()} == {"s1.json", "IMG.jpg"}
    assert "Simulated 0000" not in upload.text
    upload.press("apply")
    assert world.sheet(assignment, 1).score == 1


def test_an_export_has_the_students_files_and_marks_in_an_open_preview(world):
    assignment = world.assign()
    own = as_json(world.key(assignment))
    Upload(world, assignment, {"s0.json": own, "s1.jpg": PHOTO, "IMG.jpg": PHOTO + b"1"})
    export = zipfile.ZipFile(io.BytesIO(world.staff.get(url("export", world.students[0])).content))
    assert [export.read(name) for name in export.namelist() if name != "student.json"] == [own]
    previewed = json.loads(export.read("student.json"))["previewed_marks"]
    assert [each["score"] for each in previewed] == [1]


def test_turning_the_page_saves_the_names_that_were_typed(world):
    files = {f"IMG_{n}x.jpg": PHOTO + bytes([n]) for n in range(100, 202)}
    upload = Upload(world, world.assign(), files)
    submit(world.staff, upload.page, "Next", {f"student-{upload.id_of('IMG_100x.jpg')}": "s0"})
    run_jobs()
    assert upload.job.works.get().member == world.students[0]
    upload.look()
    assert "2 / 2" in text_of(submit(world.staff, upload.page, "Next"))


def test_an_older_page_keeps_both_its_own_choices_and_a_colleagues(world):
    upload = Upload(world, world.assign(), {"A.jpg": PHOTO, "B.jpg": PHOTO + b"1"})
    older = upload.page
    upload.press("preview", {"A.jpg": "s0"})
    upload.page = older
    upload.press("preview", {"B.jpg": "s1"})
    assert sorted(upload.job.works.values_list("member__key", flat=True)) == ["s0", "s1"]
    upload.page = older
    upload.press("preview", {"A.jpg": "s2"})
    assert "replaced a colleague's for: A.jpg" in upload.text
    upload.press("apply")
    upload.page = older
    upload.press("preview", {"A.jpg": "s0"})
    assert "your choice was not used: A.jpg" in upload.text
    assert stored_files() == [("s1", "B.jpg"), ("s2", "A.jpg")]


def test_names_stay_on_the_page_while_a_colleagues_update_runs(world):
    upload = Upload(world, world.assign(), {"A.jpg": PHOTO})
    tasks.start_again(upload.job, Job.Kind.CLASS_UPLOAD, world.instructor)
    upload.page = upload.press("preview", {"A.jpg": "s1"})
    assert (upload.page.status_code, "not saved yet" in upload.text) == (409, True)
    upload.press("preview")
    assert upload.job.works.get().member == world.students[1]


def test_withdrawing_saves_the_comment_that_was_typed(world):
    Upload(world, world.assign(), {"s0.jpg": PHOTO}).press("apply")
    page = world.staff.get(url("review", Submission.objects.get()))
    page = submit(world.staff, page, "Withdraw it", {"comment": "This is Ann's photo"})
    stored = Submission.objects.get()
    assert (stored.is_withdrawn, stored.comment) == (True, "This is Ann's photo")
    assert "Withdrawn work" in text_of(page)


def test_work_on_a_classmates_numbers_shows_nothing_while_they_can_hand_in(world):
    assignment = world.assign(attempts=1, marks="at_once", solutions="at_once")
    world.hand_in(assignment)
    student, theirs = world.student(), world.exercise(assignment, 1)
    own = text_of(student.get(url("solution", assignment)))
    files = {"s0.json": as_json(with_slips(theirs, 2, 1), variant=theirs.code)}
    upload = Upload(world, assignment, files)
    upload.press("preview", {"s0.json": "s0"})
    upload.press("apply")
    work = world.sheet(assignment).counted
    marks.judge(work, work.score, "", world.instructor, accepts=True)

    def shown():
        solution = text_of(student.get(url("solution", assignment)))
        result = text_of(student.get(url("result", work)))
        assert "Score" in result
        return solution != own, "What went wrong" in result, "✗" in result

    assert shown() == (False, False, False)
    world.hand_in(assignment, 1)
    assert shown() == (True, True, True)


def test_a_zip_is_stored_in_parts_and_put_together_again(world):
    photo = PHOTO + random.Random(1).randbytes(12 * uploaded_files.PART_BYTES)
    zipped = ContentFile(write_zip(io.BytesIO(), {"s0.jpg": photo}).getvalue())
    job = tasks.start(world.assign(), Job.Kind.CLASS_UPLOAD, world.instructor)
    tracemalloc.start()
    uploaded_files.store_zip(job, zipped)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    run_jobs()
    assert peak < len(photo)
    assert (bytes(job.files.get().data), ZipPart.objects.count()) == (photo, 0)
