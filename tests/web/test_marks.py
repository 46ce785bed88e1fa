"""Manual marks, withdrawn work and trials: what counts, what is told, and what is kept."""

import io
import json
import zipfile

import pytest
from django.test import Client

import grader
from grader.engine.numbers import Number
from grader.web import accounts, sheets, submissions
from grader.web.models import Channel, Event, File, Member, Role, Sheet, Submission, exact
from tests.sheets import key
from tests.web.world import (
    TOMORROW,
    YESTERDAY,
    client_of,
    confirm,
    fill_in,
    hidden_in,
    spec,
    text_of,
    url,
)

SLIP = {"3.4.check_s": "99"}
PHOTO = ("a.png", b"\x89PNG")


def api_of(world):
    token = accounts.new_token(world.instructor, "tests")
    return Client(headers={"Authorization": f"Bearer {token}"})


def submissions_of(assignment):
    return f"/api/v1/assignments/{assignment.pk}/submissions"


def uploaded(world, assignment, idempotency_key=None):
    work = submissions.Work("en", files=[PHOTO])
    return submissions.hand_in(
        world.sheet(assignment), work, Channel.CLASS_UPLOAD, idempotency_key
    )[0]


@pytest.mark.parametrize(("counts_best", "words"), [(False, "The last"), (True, "The best")])
def test_a_mark_on_work_that_does_not_count_is_told_so(world, counts_best, words):
    assignment = world.assign(counts_best=counts_best)
    first, last = world.hand_in(assignment, changes=SLIP), world.hand_in(assignment)
    reply = world.staff.post(url("review", first), {"action": "mark", "score": "70"}, follow=True)
    assert f"This work does not count. {words} submission counts: 100%." in text_of(reply)
    assert url("review", last) in reply.content.decode()
    assert "does not count" not in text_of(world.staff.get(url("review", last)))


def test_so_is_a_lower_mark_from_paper_or_without_work(world):
    assignment, student = world.assign(counts_best=True), world.students[0]
    world.hand_in(assignment)
    for address, fields in (
        (url("sheet", assignment, student), {"action": "mark", "score": "70"}),
        (url("paper-entry", assignment, student), {"action": "save", "v:3.4.check_s": "99"}),
    ):
        assert "does not count" in text_of(world.staff.post(address, fields, follow=True))
    assert world.sheet(assignment).score == 1


def test_paper_entry_keeps_what_was_typed_when_one_value_cannot_be_read(world):
    address = url("paper-entry", world.assign(spec()), world.students[0])
    reply = world.staff.post(address, {"action": "save", "v:1.1.s": "?!", "v:1.2.s": "7531"})
    assert (reply.status_code, Submission.objects.count()) == (400, 0)
    assert "cannot be read" in text_of(reply)
    assert all(f'value="{typed}"' in reply.content.decode() for typed in ("?!", "7531"))


def test_a_change_of_the_rule_says_how_many_marks_it_changed(world):
    assignment = world.assign(marks="at_once")
    for index, changes in ((0, {}), (0, SLIP), (1, {})):
        world.hand_in(assignment, index, changes)
    terms = {"title": "A", "is_open": "on", "marks": "at_once", "solutions": "not_yet"}
    reply = world.staff.post(url("terms", assignment), terms | {"counts_best": "on"}, follow=True)
    assert "mark that counts has changed: 1." in text_of(reply)
    assert world.sheet(assignment).score == 1


def test_a_score_is_exact(world):
    assignment = world.assign(spec(points=7.5))
    world.staff.post(url("review", world.hand_in(assignment)), {"action": "mark", "score": "66.6"})
    assert (
        "s0,Simulated 0000,5.00" in world.staff.get(url("gradebook", world.course)).content.decode()
    )
    (item,) = api_of(world).get(submissions_of(assignment)).json()["items"]
    assert (world.sheet(assignment).score, item["score"], item["points"]) == (0.666, 0.666, 4.995)
    assert exact(66.6 / 100) == Number(666, 1000)  # as an earlier release stored it
    fractions = [Number(top, bottom) for bottom in (3, 24, 997, 999_983) for top in (1, 2)]
    assert [exact(float(each)) for each in fractions] == fractions


def test_withdrawing_deletes_nothing_and_can_be_undone(world):
    assignment = world.assign(marks="at_once")
    world.hand_in(assignment)
    photo = uploaded(world, assignment)
    address, file = url("review", photo), url("file", photo, photo.files.get())
    world.staff.post(address, {"action": "mark", "score": "40", "comment": "Blurred"})
    page = text_of(world.staff.post(address, {"action": "withdraw"}, follow=True))
    assert ("Restore it" in page, "Blurred" in page, world.sheet(assignment).score) == (
        True,
        True,
        1,
    )
    assert world.staff.get(file).content == PHOTO[1]
    world.staff.post(address, {"action": "restore"})
    assert (world.sheet(assignment).score, world.student().get(file).content) == (0.4, PHOTO[1])
    assert "Blurred" in text_of(world.student().get(url("result", photo)))
    actions = Event.objects.filter(member=world.students[0]).order_by("pk")
    assert [each.action for each in actions] == ["marked", "withdrawn", "restored"]


def test_withdrawn_work_may_be_anothers_and_never_reaches_the_student(world):
    assignment, student = world.assign(marks="at_once"), world.student()
    photo = uploaded(world, assignment)
    world.staff.post(url("review", photo), {"action": "withdraw"})
    for address in (url("result", photo), url("file", photo, photo.files.get())):
        assert student.get(address).status_code == 404
    assert url("result", photo) not in student.get(url("work", assignment)).content.decode()
    export = zipfile.ZipFile(io.BytesIO(world.staff.get(url("export", world.students[0])).content))
    assert export.namelist() == ["student.json"]
    assert api_of(world).get(submissions_of(assignment)).json()["count"] == 0


def test_the_same_files_can_come_again_after_a_withdrawal(world):
    assignment = world.assign()
    first = uploaded(world, assignment, idempotency_key="same")
    world.staff.post(url("review", first), {"action": "withdraw"})
    second = uploaded(world, assignment, idempotency_key="same")
    assert first != second == world.sheet(assignment).counted == uploaded(world, assignment, "same")


def test_only_an_instructor_deletes_work_and_only_once_it_is_withdrawn(world):
    assignment = world.assign()
    own, address = world.hand_in(assignment), url("review", uploaded(world, assignment))
    discard = {"action": "discard", "confirm": "on"}
    assert world.staff.post(url("review", own), {"action": "withdraw"}).status_code == 409
    assert world.staff.post(address, discard).status_code == 400
    world.staff.post(address, {"action": "withdraw"})
    assert world.staff.post(address, {"action": "discard"}).status_code == 400
    assert client_of(world.assistant()).post(address, discard).status_code == 403
    assert File.objects.count() == 1
    world.staff.post(address, discard)
    assert (File.objects.count(), Submission.objects.get()) == (0, own)


def test_a_stale_page_does_not_replace_a_colleagues_corrections(world):
    assignment = world.assign(spec())
    work = world.hand_in(assignment, changes={"1.1.s": "?", "1.2.s": "?"})
    stale = hidden_in(world.staff.get(url("review", work)))
    world.staff.post(url("review", work), stale | {"action": "correct", "values": "1.1.s = 8"})
    reply = world.staff.post(url("review", work), stale | {"action": "correct", "values": "a = 7"})
    assert (reply.status_code, "a = 7" in text_of(reply)) == (400, True)
    assert "Saving will replace this: 1.1.s = 8" in text_of(reply)
    assert json.loads(Submission.objects.get().corrections) == {"1.1.s": "8"}


def test_a_comment_on_an_accepted_score_leaves_it_accepted(world):
    assignment = world.assign(spec())
    work = world.hand_in(assignment, changes={"1.1.s": "?"})
    world.staff.post(url("review", work), {"action": "accept"})
    fields = {"action": "mark", "score": f"{100 * work.score:.10g}", "comment": "Write clearly"}
    world.staff.post(url("review", work), fields)
    work.refresh_from_db()
    assert (work.is_accepted, work.manual_score, work.comment) == (
        True,
        work.score,
        "Write clearly",
    )


def test_a_trial_neither_counts_nor_touches_the_members_work_as_a_student(world):
    assignment, client = world.assign(attempts=2, marks="at_once"), world.student()
    own, own_key = world.hand_in(assignment, changes=SLIP), world.key(assignment)
    member = Member.objects.filter(pk=world.students[0].pk)
    member.update(role=Role.ASSISTANT)
    trial_key = key(sheets.exercise_on(sheets.issued_to(assignment, member.get())))
    confirm(client, fill_in(client, assignment, trial_key, action="hand-in"))
    trial = Submission.objects.latest("pk")
    assert (trial.score, trial_key != own_key) == (1, True)
    assert "This is a trial" in text_of(world.staff.get(url("review", trial)))
    body = {"student": "s0", "answers": {}}
    assert (
        api_of(world).post(submissions_of(assignment), body, "application/json").status_code == 409
    )
    member.update(role=Role.STUDENT)
    sheet = world.sheet(assignment)
    assert (sheet.counted, sheet.score, sheet.attempts, sheet.draft) == (own, own.score, 1, "{}")
    assert client.get(url("result", trial)).status_code == 404
    items = api_of(world).get(submissions_of(assignment)).json()["items"]
    assert [item["id"] for item in items] == [own.pk]


def test_a_new_version_deletes_no_trial(world):
    assignment = world.assign(spec(), attempts=1, marks="at_once")
    answers = key(grader.loads(spec()))
    confirm(world.staff, fill_in(world.staff, assignment, answers, action="hand-in"))
    draft = Sheet.with_trials.get().draft
    world.staff.post(url("edit-spec", assignment), {"spec": spec(weights=[7531, 1], epochs=1)})
    page = text_of(world.staff.get(url("work", assignment)))
    assert ("7531" in page, "Attempts left: 1" in page) == (True, True)
    assert Sheet.with_trials.get().draft == draft != "{}"
    assert "Score: 100%" in text_of(world.staff.get(url("result", Submission.objects.get())))


def test_the_api_lists_the_submissions_that_count(world):
    assignment = world.assign(counts_best=True)
    best, _, other = (
        world.hand_in(assignment, index, changes)
        for index, changes in ((0, {}), (0, SLIP), (1, {}))
    )
    page = api_of(world).get(submissions_of(assignment), {"counting": "true"}).json()
    assert [item["id"] for item in page["items"]] == [best.pk, other.pk]


def test_a_classmates_key_in_the_form_goes_to_review(world):
    assignment, student = world.assign(), world.student()
    confirm(student, fill_in(student, assignment, world.key(assignment, 1), action="hand-in"))
    counted = world.sheet(assignment).counted
    assert (counted.status, world.sheet(assignment).score) == ("review", None)
    assert "classmates_variant" in json.loads(counted.result)["reason_codes"]
    assert world.hand_in(assignment, 2, SLIP).status == "graded"


def test_so_does_one_through_the_api_though_the_classmate_has_no_sheet(world):
    assignment, api = world.assign(), api_of(world)
    issued = grader.loads(api.get(f"/api/v1/assignments/{assignment.pk}").json()["spec"])
    body = {"student": "s0", "answers": key(grader.variant(issued, "s2"))}
    reply = api.post(submissions_of(assignment), body, "application/json").json()
    assert (reply["status"], "classmates_variant" in reply["reason_codes"]) == ("review", True)
    assert [sheet.member.student_id for sheet in Sheet.objects.all()] == ["s0"]


def test_a_past_deadline_that_would_show_the_solution_is_asked_about(world):
    assignment = world.assign(deadline=TOMORROW, solutions="after_deadline")
    world.hand_in(assignment)
    terms = {"title": "A", "is_open": "on", "marks": "at_once", "solutions": "after_deadline"}
    terms["deadline"] = f"{YESTERDAY:%Y-%m-%dT%H:%M}"
    asked = world.staff.post(url("terms", assignment), terms)
    assert "Students who will see the solution at once: 3." in text_of(asked)
    assert world.student().get(url("solution", assignment)).status_code == 403
    confirm(world.staff, asked)
    assert world.student().get(url("solution", assignment)).status_code == 200


def test_so_is_taking_back_the_last_extension(world):
    assignment = world.assign(deadline=YESTERDAY, solutions="after_deadline")
    sheets.issued_to(assignment, world.students[1])
    Sheet.objects.update(deadline=TOMORROW)
    fields = {"action": "extend", "deadline": "", "extra_attempts": 0}
    asked = world.staff.post(url("sheet", assignment, world.students[1]), fields)
    assert "Students who will see the solution at once: 3." in text_of(asked)
    assert world.student().get(url("solution", assignment)).status_code == 403
    confirm(world.staff, asked)
    assert world.student().get(url("solution", assignment)).status_code == 200
