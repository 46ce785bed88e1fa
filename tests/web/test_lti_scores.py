"""Scores on their way to a simulated LMS, and its roster on the way here."""

import time
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils.timezone import now
from django_tasks_db.models import DBTaskResult

from grader.cohort.rosters import Student
from grader.web import assignments, backups, marks, rosters, sheets, submissions, tasks
from grader.web.lti import calls, gradebook, keys, scores
from grader.web.lti.models import Score
from grader.web.lti.registering import Registration
from grader.web.models import Assignment, Job, Release, Role, Sheet, Submission
from grader.web.storing import writing
from tests.sheets import key
from tests.web.lti_platform import ASSISTANT, CLAIM, INSTRUCTOR, LEARNER
from tests.web.lti_world import (
    Taught,
    at_once,
    launched,
    member_of,
    registered_lms,  # noqa: F401
    run_jobs_after,
    unregistered_lms,  # noqa: F401
)
from tests.web.world import VARIED, confirm, fill_in, hidden_in, run_jobs, text_of, url

SCORES = "/items/1/scores"


@pytest.fixture
def taught(lms):
    taught = Taught(lms)
    taught.launch()
    run_jobs()
    return taught


def status_page(taught):
    return text_of(taught.staff.get(url("lti-course", taught.course)))


def queued(taught, score):
    """The arguments of the task that is to send it."""
    taught.mark(score)
    scores.follow.call(assignment=taught.assignment.pk)
    return Score.objects.values_list("pk", "turn").get()


def change_terms(taught, **terms):
    with writing():
        Assignment.objects.update(**terms)
        taught.assignment.refresh_from_db()
        marks.terms_changed.send(Assignment, assignment=taught.assignment)
    run_jobs()


def test_from_deep_link_to_score(lms):
    taught = Taught(lms)
    choosing = launched(lms, "teacher", [INSTRUCTOR], choosing=True)
    back = choosing.client.post(choosing.request["PATH_INFO"], taught.custom)
    assert f"form-action 'self' {lms.origin};" in back["Content-Security-Policy"]
    item = lms.take_choice(hidden_in(back))
    assert (item["url"], item["lineItem"]["scoreMaximum"]) == (f"{lms.tool}/lti/launch/", 100)
    student = launched(lms, custom=item["custom"]).client
    answers = key(sheets.exercise_on(sheets.of(taught.assignment, member_of("ann"))))
    confirm(student, fill_in(student, taught.assignment, answers, action="hand-in"))
    run_jobs()
    (sent,) = lms.cells["1", "ann"]
    assert sent.pop("timestamp").endswith(".000+00:00")
    handed_in = Submission.objects.get().created.isoformat(timespec="milliseconds")
    assert sent == {
        "submission": {"submittedAt": handed_in},
        gradebook.CANVAS_SUBMISSION: {"new_submission": True},
        "userId": "ann",
        "scoreGiven": 100,
        "scoreMaximum": 100,
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
    }
    assert "Arrived: 1 Queued: 0" in status_page(taught)


def test_quick_changes_arrive_in_order_and_none_twice(lms, taught):
    for score in (0.3, 0, 0, 0.9):
        taught.mark(score)
        run_jobs()
    assert lms.scores() == [30, 0, 90]
    assert lms.asked.count(SCORES) == 3


def test_a_regrade_is_followed(lms, taught):
    sheet = sheets.issued_to(taught.assignment, member_of("ann"))
    work = submissions.Work("en", key(sheets.exercise_on(sheet)))
    with writing():
        submissions.hand_in(sheet, work, "form")
        Submission.objects.update(score=0.25)  # as an earlier release might have marked it
        marks.recount(sheets.locked(sheet))
    run_jobs()
    assignments.revise(taught.assignment, VARIED + "\n", taught.instructor)
    preview = tasks.start(taught.assignment, Job.Kind.PREVIEW, taught.instructor)
    run_jobs()
    tasks.start(taught.assignment, Job.Kind.REGRADE, taught.instructor, preview=preview)
    run_jobs()
    assert lms.scores() == [25, 100]


def test_it_is_queued_with_the_mark_or_not_at_all(taught):
    before = DBTaskResult.objects.count()
    with pytest.raises(ZeroDivisionError), writing():
        taught.mark(0.5)
        assert DBTaskResult.objects.count() > before
        raise ZeroDivisionError
    assert DBTaskResult.objects.count() == before


def test_a_course_without_an_lms_pays_one_query(world):
    world.hand_in(assignment := world.assign())
    sheet = Sheet.objects.select_related("member", "assignment__course").get(assignment=assignment)
    with CaptureQueriesContext(connection) as queries:
        scores.after_mark(sheet)
    assert (len(queries), DBTaskResult.objects.count()) == (1, 0)


def test_with_the_platform_down_and_then_up_the_last_score_arrives(lms, taught):
    lms.stop()
    for score in (0.2, 0.8):
        taught.mark(score)
        run_jobs()
    assert "could not be reached. Next try" in status_page(taught)
    assert "failed scores: 1" in text_of(taught.staff.get(url("course", taught.course)))
    waits = []
    for _ in range(12):
        DBTaskResult.objects.update(run_after=(start := now()))
        run_jobs()
        due = Score.objects.get().due
        waits.append(((due - now()).total_seconds(), (due - start).total_seconds()))
    assert all(low <= min(10 * 2**n, 3600) <= high for n, (low, high) in enumerate(waits))
    lms.start()
    run_jobs_after(hours=1)
    assert lms.scores() == [80]
    assert "not arrived" not in status_page(taught)


def test_a_refused_score_waits_for_the_instructor(lms, taught, caplog):
    lms.instead[SCORES] = lambda request: (422, "private words", {})
    taught.mark(0.5)
    for _ in range(scores.MOST_REFUSALS + 2):
        DBTaskResult.objects.update(run_after=now())
        run_jobs()
    assert lms.asked.count(SCORES) == scores.MOST_REFUSALS
    assert "status 422. It is not tried again" in status_page(taught)
    logged = str([vars(record) for record in caplog.records if record.name == "grader"])
    assert "score failed" in logged and "private" not in logged and "eyJ" not in logged
    lms.instead.clear()
    for query, arrived in (("", [50]), ("", [50]), ("?all", [50, 50])):
        taught.staff.post(url("lti-send-again", taught.course) + query)
        run_jobs()
        assert lms.scores() == arrived


def test_a_second_worker_waits_for_the_score_that_is_under_way(lms, taught):
    def meanwhile(request):
        del lms.instead[SCORES]
        at_once(lambda: scores.send.call(*queued(taught, 0.9)))

    lms.instead[SCORES] = meanwhile
    scores.send.call(*queued(taught, 0.1))
    assert lms.scores() == [10]
    run_jobs()
    assert lms.scores() == [10, 90]


def test_a_worker_that_stalls_past_its_lease_cannot_have_the_last_word(lms, taught, monkeypatch):
    def overtaken(request):
        del lms.instead[SCORES]
        at_once(lambda: scores.send.call(*queued(taught, 0.9)))
        lms.cells.clear()  # as a platform that compares no timestamps

    monkeypatch.setattr(scores, "LEASE", timedelta(0))
    lms.instead[SCORES] = overtaken
    scores.send.call(*queued(taught, 0.1))
    run_jobs()
    assert lms.scores() == [10, 90]


def test_two_workers_with_one_task_send_it_once(lms, taught):
    arguments = queued(taught, 0.5)
    at_once(*[lambda: scores.send.call(*arguments)] * 2)
    run_jobs_after(minutes=1)
    assert (lms.scores(), lms.asked.count(SCORES)) == ([50], 1)


@pytest.mark.parametrize("ending", [SystemExit, OperationalError])
def test_a_task_that_dies_while_sending_is_made_up_for(lms, taught, monkeypatch, ending):
    def die(*_):
        raise ending

    arguments = queued(taught, 0.5)
    with monkeypatch.context() as patch:
        patch.setattr(gradebook, "put", die)
        if ending is SystemExit:  # a killed worker's task stays in the queue
            with pytest.raises(SystemExit):
                scores.send.call(*arguments)
        else:
            run_jobs()
    run_jobs_after(minutes=4)
    assert lms.scores() == [50]


def test_a_score_waits_for_its_release(lms, taught):
    change_terms(taught, marks=Release.NOT_YET)
    taught.mark(0.5)
    run_jobs_after(days=9)
    change_terms(taught, marks=Release.AFTER_DEADLINE, deadline=now() + timedelta(days=1))
    member_of("ann").sheets.update(deadline=now() + timedelta(days=3))
    run_jobs_after(days=2)
    assert lms.scores() == []
    run_jobs_after(days=4)
    assert lms.scores() == [50]


def test_a_shortened_extension_brings_the_score_forward(lms, taught):
    change_terms(taught, marks=Release.AFTER_DEADLINE, deadline=now() - timedelta(days=1))
    taught.mark(0.5)
    member_of("ann").sheets.update(deadline=now() + timedelta(days=3))
    run_jobs()
    assert lms.scores() == []
    page = url("sheet", taught.assignment, member_of("ann"))
    asked = taught.staff.post(page, {"action": "extend", "deadline": "", "extra_attempts": 0})
    run_jobs()
    assert "Students who will see their marks at once: 1." in text_of(asked)
    assert lms.scores() == []
    confirm(taught.staff, asked)
    run_jobs()
    assert lms.scores() == [50]


def test_none_is_sent_while_in_review(lms, taught):
    queued(taught, 0.5)
    with writing():
        waiting = taught.hand_in(member_of("ann"))
        Submission.objects.filter(pk=waiting.pk).update(status="review", score=0.6)
        marks.recount(sheets.locked(waiting.sheet))
    run_jobs()
    assert lms.scores() == []
    marks.judge(waiting, 0.7, "", taught.instructor)
    run_jobs()
    assert lms.scores() == [70]


def test_a_score_that_no_longer_counts_is_taken_back_once(lms, taught):
    taught.mark(0.5)
    run_jobs()
    with writing():
        waiting = taught.hand_in(member_of("ann"))
        Submission.objects.filter(pk=waiting.pk).update(status="review")
        marks.recount(sheets.locked(waiting.sheet))
    run_jobs()
    assert lms.scores() == [50, None]
    for each in Submission.objects.order_by("-pk"):
        marks.withdraw(each, taught.instructor)
        run_jobs()
    change_terms(taught, title="Renamed")
    assert lms.scores() == [50, None, 50, None]
    assert "Arrived: 0 Queued: 0" in status_page(taught)


def test_so_is_one_whose_replacement_may_not_be_shown_yet(lms, taught):
    for score in (0.4, 0.95):
        taught.mark(score)
        run_jobs()
    change_terms(taught, marks=Release.NOT_YET)
    assert lms.scores() == [40, 95]
    marks.withdraw(Submission.objects.latest("pk"), taught.instructor)
    run_jobs()
    assert lms.scores() == [40, 95, None]
    change_terms(taught, marks=Release.AT_ONCE)
    assert lms.scores() == [40, 95, None, 40]


def test_and_one_for_the_assignment_that_an_activity_led_to_before(lms, taught):
    taught.mark(0.9)
    run_jobs()
    other = Assignment(course=taught.course, is_open=True)
    assignments.create(other, VARIED, None)
    taught.custom = {"assignment": str(other.pk)}
    taught.launch()
    run_jobs()
    assert lms.scores() == [90, None]


def test_none_is_sent_for_staff_or_practice(lms, taught):
    taught.launch("helper", [ASSISTANT])
    taught.mark(1, "helper")
    run_jobs()
    taught.launch("helper", [LEARNER])
    practice = Taught(lms, "c2", is_practice=True)
    practice.launch()
    practice.mark(1)
    run_jobs()
    assert lms.cells == {}


def test_a_score_arrives_once_its_column_and_its_student_are_known(lms):
    taught = Taught(lms)
    rosters.add(taught.course, [Student("s1", "")], None)
    taught.mark(0.4, rosters.students_of(taught.course).get())
    taught.launch("ann", column=None)
    taught.mark(0.5)
    run_jobs()
    assert "No gradebook column" in status_page(taught)
    assert "are not sent: 1" in status_page(taught)
    taught.launch("teacher", [INSTRUCTOR])
    run_jobs()
    assert (lms.scores(), lms.scores("bob")) == ([50], [])
    taught.launch("bob", claims={f"{CLAIM}lis": {"person_sourcedid": "s1"}})
    run_jobs()
    assert lms.scores("bob") == [40]
    taught.launch("ann", column="2")
    run_jobs()
    assert (lms.scores("ann", "2"), lms.scores("bob", "2")) == ([50], [40])


def test_a_column_elsewhere_gets_nothing_until_it_is_registered(lms, other, taught):
    taught.launch(line_item=f"{other.origin}/items/1?type=7")
    taught.mark(0.5)
    run_jobs()
    assert f"{other.origin} is not among those registered" in status_page(taught)
    assert other.asked == []
    other.instead[SCORES] = lambda request: (200, "", {})
    form = Registration(lms.registration(sites=other.origin), lms.stored)
    assert form.is_valid()
    form.save()
    run_jobs_after(minutes=1)
    assert other.asked == [SCORES]


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_no_delivery(lms, other, taught, status):
    target = f"{lms.origin if status == 302 else other.origin}/keys"
    lms.instead[SCORES] = lambda request: (status, "", {"Location": target})
    taught.mark(0.5)
    run_jobs()
    assert "not arrived: 1" in status_page(taught)
    assert other.asked == []


def test_a_silent_platform_costs_one_timeout(lms, taught, monkeypatch):
    taught.launch("bob")
    monkeypatch.setattr(calls, "TIMEOUT", 1.0)
    lms.instead["/token"] = lambda request: time.sleep(1.5) or (503, "", {})
    for user in ("ann", "bob"):
        taught.mark(0.5, user)
    run_jobs()
    assert status_page(taught).count("in time") == 2
    assert lms.asked.count("/token") == 1


def test_a_token_that_is_refused_is_replaced_by_one_for_the_new_key(lms, taught):
    lms.instead[SCORES] = lambda request: (401, "", {})
    taught.mark(0.5)
    run_jobs()
    lms.instead.clear()
    lms.asked.clear()
    keys.rotate(withdraw=True)
    run_jobs_after(minutes=1)
    assert (lms.scores(), lms.asked) == ([50], ["/token", SCORES])


def test_a_queued_score_survives_a_backup_and_a_withdrawn_key_does_not(lms, taught, tmp_path):
    taught.mark(0.5)
    backups.back_up(tmp_path / "copy")
    keys.rotate(withdraw=True)
    (present,) = (key.public_key for key in keys.published())
    DBTaskResult.objects.all().delete()
    backups.restore(tmp_path / "copy")
    run_jobs()
    assert (lms.scores(), [key.public_key for key in keys.published()]) == ([50], [present])
    assert taught.launch("bob").status_code == 200


def read_roster(taught):
    taught.staff.post(url("lti-roster", taught.course))
    assert "is being read" in status_page(taught)
    run_jobs()
    return status_page(taught)


def test_the_roster_is_read_page_by_page(lms, taught):
    former = taught.launch("former", [ASSISTANT]).client
    lms.members = [
        {"user_id": "ann", "roles": [LEARNER], "given_name": "Simulated", "family_name": "Żak"},
        {"user_id": 2, "roles": ["Learner"], "name": None, "lis_person_sourcedid": "S2"},
        {"user_id": "left", "roles": [LEARNER], "status": "Inactive"},
        {"user_id": "parent", "roles": ["Mentor"]},
        {"user_id": "helper", "roles": [INSTRUCTOR, ASSISTANT]},
    ]
    for _ in range(2):
        assert "Last read" in read_roster(taught)
    students = rosters.students_of(taught.course).values_list("student_id", "name")
    assert set(students) == {("ann", "Simulated Żak"), ("S2", "")}
    assert member_of("helper").role == Role.ASSISTANT
    assert former.get(url("course", taught.course)).status_code == 404
    taught.mark(0.5, "2")  # who has never launched
    run_jobs()
    assert lms.scores("2") == [50]


@pytest.mark.parametrize(("is_own", "words"), [(False, "not among"), (True, "could not be read")])
def test_a_roster_that_leads_away_or_round_changes_nothing(lms, other, taught, is_own, words):
    link = {"Link": f"<{(lms if is_own else other).origin}/members>; rel=next"}
    page = {"members": [{"user_id": "bob", "roles": [LEARNER]}]}
    lms.instead["/members"] = lambda request: (200, page, link)
    assert words in read_roster(taught)
    assert (other.asked, rosters.students_of(taught.course).count()) == ([], 1)


def attempt(taught, changes=()):
    sheet = sheets.issued_to(taught.assignment, member_of("ann"))
    work = submissions.Work("en", key(sheets.exercise_on(sheet)) | dict(changes))
    stored, _ = submissions.hand_in(sheet, work, "form")
    run_jobs()
    return stored


def attempts_told(lms):
    """For each score: when its work was handed in, and whether Canvas takes it as an attempt."""
    return [
        (
            sent.get("submission", {}).get("submittedAt"),
            sent[gradebook.CANVAS_SUBMISSION]["new_submission"],
        )
        for sent in lms.cells["1", "ann"]
    ]


def spelled(moment):
    return moment.isoformat(timespec="milliseconds")


def test_a_score_sent_after_the_deadline_has_the_time_of_its_work(lms, taught):
    change_terms(taught, marks=Release.AFTER_DEADLINE, deadline=now() + timedelta(days=1))
    work = attempt(taught)
    run_jobs_after(days=2)
    assert attempts_told(lms) == [(spelled(work.created), True)]


def test_only_a_students_new_attempt_uses_one_in_canvas(lms, taught):
    first = attempt(taught, {"3.4.check_s": "99"})
    marks.judge(first, 0.5, "", taught.instructor)
    run_jobs()
    scores.send_again(Score.objects.all())
    run_jobs()
    second = attempt(taught)
    change_terms(taught, deadline=now())
    taught.mark(0.7)
    run_jobs()
    marks.withdraw(Submission.objects.latest("pk"), taught.instructor)
    run_jobs()
    assert attempts_told(lms) == [
        (spelled(first.created), True),
        (spelled(first.created), False),
        (spelled(first.created), False),
        (spelled(second.created), True),
        (spelled(taught.assignment.deadline), False),
        (spelled(second.created), False),
    ]


def test_a_score_arrives_when_canvas_allows_no_more_attempts(lms, taught):
    def refuse_attempts(request):
        is_new = request.json[gradebook.CANVAS_SUBMISSION]["new_submission"]
        return (422, "", {}) if is_new else None

    lms.instead[SCORES] = refuse_attempts
    attempt(taught)
    run_jobs_after(minutes=1)
    assert lms.scores() == [100]


def test_none_is_sent_while_the_assignment_is_hidden(lms, taught):
    change_terms(taught, is_open=False)
    taught.mark(0.5)
    run_jobs()
    assert lms.scores() == []
    change_terms(taught, is_open=True)
    change_terms(taught, is_open=False)
    assert lms.scores() == [50]


def test_a_students_trial_as_staff_is_never_sent(lms, taught):
    taught.mark(0.2)
    taught.launch("ann", [ASSISTANT])
    assert attempt(taught).score == 1
    taught.launch("ann", [LEARNER])
    run_jobs()
    assert lms.scores() == [20]
