"""Uploaded files stay with the form, and the same work never uses a second attempt."""

import json
import random

import pytest

from grader.specs.loading import bundled
from grader.web import sheets, submissions, waiting_files
from grader.web.models import Assignment, Submission
from tests.web.posting import photo, submit, upload
from tests.web.world import TOMORROW, YESTERDAY, confirm, fill_in, spec, text_of, url


@pytest.fixture
def homework(world):
    return world.assign(spec(), attempts=3, deadline=TOMORROW)


def hand_in(client, assignment, answers):
    return submit(client, fill_in(client, assignment, answers, action="hand-in"), "Hand in")


def typed_file(answers, name="work.json"):
    return name, json.dumps({"answers": answers}).encode()


def waiting(world, assignment):
    return [file.name for file in waiting_files.on(world.sheet(assignment))]


def test_a_photo_goes_with_the_form_and_a_person_marks_them(world, homework):
    client = world.student()
    upload(client, homework, ("page.jpg", photo()))
    assert "page.jpg" in text_of(client.get(url("work", homework)))
    hand_in(client, homework, {"1.1.s": "8", "1.1.y": "1"})
    stored, sheet = Submission.objects.get(), world.sheet(homework)
    assert (sheet.status, sheet.score, bytes(stored.files.get().data)) == ("review", None, photo())
    assert json.loads(stored.result)["reason_codes"].count("values_in_a_picture") == 1
    page = text_of(world.staff.get(url("review", stored)))
    assert ("page.jpg" in page, "1.1.s 8" in page) == (True, True)


@pytest.mark.parametrize("name", bundled())
def test_a_photo_beside_a_part_of_the_values_never_gives_a_low_mark(world, name):
    assignment = world.assign(bundled()[name].read_text("utf-8"))
    exercise, right, chance = world.exercise(assignment), world.key(assignment), random.Random(name)
    for size in {0, 1, 2, len(right) // 2, len(right) - 1}:
        for ids in (list(right)[:size], chance.sample(list(right), min(size, len(right)))):
            work = submissions.Work("en", {id: right[id] for id in ids}, [("a.jpg", photo())])
            result = submissions.result_of(exercise, work)
            assert result.status == "review" or result.score == 1, ids


def test_a_whole_form_beside_a_photo_is_marked(world, homework):
    upload(client := world.student(), homework, ("page.jpg", photo()))
    hand_in(client, homework, world.key(homework))
    assert world.sheet(homework).score == 1


@pytest.mark.parametrize("first_alone", [True, False])
def test_the_photo_also_goes_with_the_next_attempt(world, homework, first_alone):
    shown = upload(client := world.student(), homework, ("page.jpg", photo()))
    if first_alone:
        submit(client, shown, "Hand in")
    else:
        hand_in(client, homework, {"1.1.s": "8"})
    hand_in(client, homework, {"1.1.y": "1"})
    assert [(each.status, each.files.count()) for each in Submission.objects.all()] == [
        ("review", 1)
    ] * 2


def test_photos_add_up_whatever_the_phone_calls_them(world, homework):
    client = world.student()
    for shade in (0, 200, 200):
        shown = upload(client, homework, ("image.jpg", photo(shade)))
    assert waiting(world, homework) == ["image.jpg", "image-2.jpg"]
    submit(client, submit(client, shown, "Remove"), "Hand in")
    assert bytes(Submission.objects.get().files.get().data) == photo(200)


def test_a_typed_file_replaces_only_its_own_earlier_version(world, homework):
    client = world.student()
    upload(client, homework, typed_file({"1.1.s": "x"}), ("page.jpg", photo()))
    submit(client, upload(client, homework, typed_file(world.key(homework))), "Hand in")
    assert (world.sheet(homework).score, Submission.objects.get().files.count()) == (1, 2)


def test_too_many_files_are_refused_and_the_earlier_ones_stay(world, homework):
    client = world.student()
    upload(client, homework, *((f"{n}.jpg", photo(10 * n)) for n in range(20)))
    refused = upload(client, homework, ("more.jpg", photo(255)))
    assert (refused.status_code, len(waiting(world, homework))) == (413, 20)


def test_a_file_is_shown_with_no_more_rounds_than_the_form_has(world, homework):
    answers = {f"{epoch}.1.s": "1" for epoch in range(1, 300)}
    shown = upload(world.student(), homework, typed_file(answers))
    assert shown.content.count(b"<table") == world.exercise(homework).form.round_axis.count


def test_nobody_removes_another_students_file(world, homework):
    upload(world.student(), homework, ("page.jpg", photo()))
    file = waiting_files.on(world.sheet(homework)).get()
    world.student(1).post(url("uploaded", homework), {"action": "remove", "file": file.pk})
    assert waiting(world, homework) == ["page.jpg"]


def test_a_form_and_a_file_that_differ_go_to_a_person(world, homework):
    upload(client := world.student(), homework, typed_file(world.key(homework)))
    shown = fill_in(client, homework, {"1.1.s": "99"}, action="hand-in")
    assert "given twice" in text_of(shown)
    submit(client, shown, "Hand in")
    assert world.sheet(homework).status == "review"


def test_files_alone_leave_the_form_as_it_is_and_say_so(world, homework):
    fill_in(client := world.student(), homework, {"1.1.s": "99"})
    shown = upload(client, homework, typed_file(world.key(homework)))
    assert "are not part of this hand-in" in text_of(shown)
    submit(client, shown, "Hand in")
    sheet = world.sheet(homework)
    assert (sheet.score, sheets.draft_of(sheet)) == (1, {"1.1.s": "99"})


def test_a_file_replaces_typed_values_only_after_a_yes(world, homework):
    fill_in(client := world.student(), homework, {"1.1.s": "99", "1.1.y": "2/2"})
    shown = upload(client, homework, typed_file({"1.1.s": "8", "1.1.y": "1"}), ("a.jpg", photo()))
    asked = submit(client, shown, "Move into the form")
    assert "form: 1.1.s = 99." in text_of(asked)
    assert sheets.draft_of(world.sheet(homework))["1.1.s"] == "99"
    submit(client, asked, "Yes, save it")
    assert sheets.draft_of(world.sheet(homework))["1.1.s"] == "8"
    assert waiting(world, homework) == ["a.jpg"]


@pytest.mark.parametrize("kind", ["form", "photo", "file", "form and photo"])
def test_going_back_and_handing_in_again_uses_no_attempt(world, homework, kind):
    client = world.student()
    if "photo" in kind:
        shown = upload(client, homework, ("page.jpg", photo()))
    if kind == "file":
        shown = upload(client, homework, typed_file({"1.1.s": "8"}))
    if "form" in kind:
        shown = fill_in(client, homework, {"1.1.s": "8"}, action="hand-in")
    submit(client, shown, "Hand in")
    reloaded = client.get(shown.request["PATH_INFO"], follow=True)
    for page in (reloaded, submit(client, shown, "Hand in")):
        assert "already handed in" in text_of(page)
    assert (Submission.objects.count(), world.sheet(homework).attempts) == (1, 1)


def test_the_same_file_under_another_name_uses_no_attempt(world, homework):
    client = world.student()
    for name in ("work.json", "work (1).json"):
        told = confirm(client, upload(client, homework, typed_file({"1.1.s": "8"}, name)))
    assert ("already handed in" in text_of(told), Submission.objects.count()) == (True, 1)


def test_earlier_work_can_be_handed_in_again_after_other_work(world, homework):
    client = world.student()
    for value in ("8", "9", "8"):
        hand_in(client, homework, {"1.1.s": value})
    assert json.loads(world.sheet(homework).counted.answers) == {"1.1.s": "8"}
    assert world.sheet(homework).attempts == 3


def test_changes_after_a_hand_in_are_not_taken_for_handed_in(world, homework):
    client, warning = world.student(), "changes are not handed in"
    assert warning not in text_of(hand_in(client, homework, {"1.1.s": "8"}))
    assert warning in text_of(fill_in(client, homework, {"1.1.s": "9"}))


def test_work_that_misses_the_deadline_is_kept_for_an_extension(world, homework):
    upload(client := world.student(), homework, ("page.jpg", photo()))
    shown = fill_in(client, homework, {"1.1.s": "8"}, action="hand-in")
    Assignment.objects.update(deadline=YESTERDAY)
    assert "deadline has passed" in text_of(submit(client, shown, "Hand in"))
    assert "it was not handed in" in text_of(client.get(url("work", homework)))
    Assignment.objects.update(deadline=TOMORROW)
    submit(client, shown, "Hand in")
    stored = Submission.objects.get()
    assert (json.loads(stored.answers), stored.files.count()) == ({"1.1.s": "8"}, 1)


def test_a_photo_that_came_with_a_typed_file_also_goes_with_the_form(world):
    assignment, client = world.assign(), world.student()
    few = dict(list(world.key(assignment).items())[:3])
    typed = json.dumps({"answers": few}).encode()
    shown = upload(client, assignment, ("w.json", typed), ("p.jpg", photo()))
    confirm(client, shown)
    assert "already handed in" in text_of(confirm(client, shown))
    confirm(client, fill_in(client, assignment, few, action="hand-in"))
    sheet = world.sheet(assignment)
    assert (sheet.status, sheet.attempts) == ("review", 2)
    assert [file.name for file in sheet.counted.files.all()] == ["p.jpg"]
