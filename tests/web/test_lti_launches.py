"""Launches from a simulated LMS: who comes in as what, and which are refused."""

import io
import json
import time
import zipfile
from datetime import timedelta
from functools import partial
from threading import Thread

import jwt
import pytest
from django.test import Client, override_settings
from django.utils.timezone import now
from lti_tool.models import LtiDeployment, LtiUser

from grader.cohort.rosters import Student
from grader.web import accounts, privacy, rosters
from grader.web.lti import calls, logins, people
from grader.web.lti.claims import Person
from grader.web.lti.models import Login, Score
from grader.web.lti.origins import origin_of
from grader.web.models import Course, Member, Role, User
from tests.web.lti_platform import (
    ASSISTANT,
    CLAIM,
    INSTRUCTOR,
    LEARNER,
    MEMBERSHIP,
    key_pair,
    trickle,
)
from tests.web.lti_world import (
    Taught,
    at_once,
    launched,
    member_of,
    register,
    registered_lms,  # noqa: F401
    signed_form,
    unregistered_lms,  # noqa: F401
)
from tests.web.world import TOMORROW, hidden_in, run_jobs, text_of, url

LAUNCH = "/lti/launch/"


def refused(response, status, words):
    assert (response.status_code, words in text_of(response)) == (status, True), text_of(response)
    assert "_auth_user_id" not in response.client.session


def resigned(token, changes, key="first", algorithm="RS256"):
    body = jwt.decode(token, options={"verify_signature": False}) | changes
    body = {name: value for name, value in body.items() if value is not None}
    secret = {"none": None, "HS256": "x" * 32}.get(algorithm, key_pair(key)[1])
    return jwt.encode(body, secret, algorithm, {"kid": jwt.get_unverified_header(token)["kid"]})


def altered(lms, changes, **signing):
    form = signed_form(lms, client := Client())
    return client.post(LAUNCH, form | {"id_token": resigned(form["id_token"], changes, **signing)})


def with_id(student_id):
    return {"claims": {f"{CLAIM}lis": {"person_sourcedid": student_id}}}


def test_the_first_launch_makes_the_course_and_the_account(lms):
    locale = {f"{CLAIM}launch_presentation": {"locale": "pl-PL"}}
    assert "New assignment" in text_of(launched(lms, "teacher", [INSTRUCTOR], claims=locale))
    for user in ("ann", "ann", "ANN"):  # they share an e-mail address too
        assert "No assignment is open" in text_of(launched(lms, user))
    course = Course.objects.get()
    assert (course.title, course.language) == ("Course c1", "pl")
    assert course.members.count() == User.objects.count() == 3
    assert not User.objects.filter(is_admin=True).exists()


@pytest.mark.parametrize("algorithm", ["RS384", "RS512"])
def test_a_longer_signature_is_taken_too(lms, algorithm):
    assert altered(lms, {}, algorithm=algorithm).status_code == 302


def test_one_sub_on_two_platforms_is_two_people(lms, other):
    register(other)
    for each in (lms, other):
        launched(each, "teacher", [INSTRUCTOR])
    assert Course.objects.count() == User.objects.count() == 2


def test_a_class_that_arrives_at_once_gets_one_course(lms):
    users = ("ann", "ann", "bob", "eve")
    forms = [(client := Client(), signed_form(lms, client, user)) for user in users]
    replies = at_once(*(partial(client.post, LAUNCH, form) for client, form in forms))
    assert [reply.status_code for reply in replies] == [302] * 4
    assert Course.objects.get().members.count() == User.objects.count() == 3


def test_a_launch_keeps_the_account_that_another_is_giving(lms, monkeypatch):
    launched(lms)
    Member.objects.update(user=None)
    User.objects.all().delete()
    other = Thread(target=at_once, args=[partial(accounts.user_for, Member.objects.get())])
    bring_up_to_date = people._bring_up_to_date

    def interrupted(*arguments):
        other.start()
        other.join(0.5)  # long enough to finish, unless it has to wait for this launch
        bring_up_to_date(*arguments)

    monkeypatch.setattr(people, "_bring_up_to_date", interrupted)
    launched(lms)
    other.join()
    assert User.objects.get() == Member.objects.get().user


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        (["Learner"], Role.STUDENT),
        ([f"{MEMBERSHIP}/Learner#NonCreditLearner"], Role.STUDENT),
        ([LEARNER, INSTRUCTOR], Role.INSTRUCTOR),
        ([INSTRUCTOR, ASSISTANT], Role.ASSISTANT),
        (["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"], None),
        ([f"{MEMBERSHIP}#Mentor"], None),
        ([], None),
    ],
)
def test_only_a_role_in_the_course_counts(roles, role):
    assert Person.model_validate({"user_id": "1", "roles": roles}).role == role


def test_a_role_follows_the_platform(lms):
    taught = Taught(lms)
    roster, settings = url("roster", taught.course), url("course-settings", taught.course)
    assert taught.launch().client.get(roster).status_code == 403
    taught.mark(0.5)
    helper = taught.launch("ann", [INSTRUCTOR, ASSISTANT]).client
    assert [helper.get(page).status_code for page in (roster, settings)] == [200, 403]
    assert taught.launch().client.get(roster).status_code == 403
    assert helper.get(roster).status_code == 404
    assert member_of("ann").sheets.get().score == 0.5


def test_one_who_is_neither_is_refused_and_loses_the_course(lms):
    taught = Taught(lms)
    for user in ("teacher", "guest"):
        refused(launched(lms, user, [f"{MEMBERSHIP}#Mentor"]), 403, "neither as a student")
    assert taught.staff.get(url("course", taught.course)).status_code == 404
    assert LtiUser.objects.count() == 1


def test_a_personal_link_opens_no_other_course_of_its_student(lms):
    launched(lms, "ann", [INSTRUCTOR], course="hers")
    launched(lms, "ann", [INSTRUCTOR])
    launched(lms, "ann")
    (borrower := Client()).post(url("join", member_of("ann").link))
    assert borrower.get(url("course", member_of("ann").course)).status_code == 200
    assert borrower.get(url("course", member_of("ann", "hers").course)).status_code == 404


def test_a_listed_student_is_recognised_once_and_only_by_student_id(lms):
    course = Taught(lms).course
    rosters.add(course, [Student(id, "") for id in ("S1", "s2", "17")], None)
    listed = {member.key: member for member in rosters.students_of(course)}
    accounts.user_for(listed["s2"])
    for user, id in (("ann", "s1"), ("bob", "s1"), ("eve", "s2"), ("17", "")):
        launched(lms, user, **with_id(id))
    assert member_of("ann") == listed["s1"]
    assert not {member_of(user) for user in ("bob", "eve", "17")} & set(listed.values())


@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        ({"exp": 1000}, 400, "has expired"),
        ({"exp": None}, 400, "malformed"),
        ({"iat": 2**33}, 400, "in the future"),
        ({"aud": "another"}, 400, "another service"),
        ({"azp": "another"}, 400, "another service"),
        ({"aud": ["tracegrade", "another"], "azp": None}, 400, "another service"),
        ({"iss": "https://lms.invalid"}, 400, "another LMS"),
        ({"nonce": "another"}, 400, "has been used"),
        ({f"{CLAIM}target_link_uri": "https://tool.invalid/"}, 400, "another service"),
        ({f"{CLAIM}deployment_id": "d2"}, 403, "deployment d2 is not registered"),
        ({f"{CLAIM}message_type": "LtiSubmissionReviewRequest"}, 400, "not supported"),
        ({f"{CLAIM}version": "1.1"}, 400, "malformed"),
        ({f"{CLAIM}context": None}, 400, "within a course"),
        ({f"{CLAIM}context": "c1"}, 400, "malformed"),
        ({f"{CLAIM}resource_link": []}, 400, "malformed"),
        ({f"{CLAIM}roles": 7}, 400, "malformed"),
        ({"sub": None}, 400, "malformed"),
        ({"sub": "a\0b"}, 400, "malformed"),
        ({"sub": "\ud800"}, 400, "malformed"),
        ({"sub": "x" * 256}, 400, "malformed"),
    ],
)
def test_a_launch_with_a_wrong_claim_is_refused(lms, changes, status, words):
    refused(altered(lms, changes), status, words)
    assert not Course.objects.exists()
    assert LtiDeployment.objects.count() == 1


def test_harmless_oddities_are_accepted(lms):
    odd = {"iat": int(time.time()) + 20, "aud": ["tracegrade"], f"{CLAIM}custom": []}
    assert altered(lms, odd | {"name": "A\0\ud800\nB" + "x" * 300}).status_code == 302
    assert member_of("ann").name == "A B" + "x" * 197


@pytest.mark.parametrize("signing", [{"algorithm": "none"}, {"algorithm": "HS256"}, {"key": "b"}])
def test_a_launch_without_the_platforms_signature_is_refused(lms, signing):
    refused(altered(lms, {}, **signing), 400, "not signed")


def test_a_platform_may_change_its_key(lms):
    launched(lms)
    launched(lms)
    lms.key = "b"
    assert launched(lms).status_code == 200
    assert lms.asked.count("/keys") in (2, 3)  # the kept ones may expire just then


def test_a_launch_works_once(lms):
    form = signed_form(lms, first := Client())
    (again := Client()).cookies.load(dict.fromkeys(first.cookies, "1"))
    assert first.post(LAUNCH, form).status_code == 302
    refused(again.post(LAUNCH, form), 400, "has been used")
    fresh = signed_form(lms, again)
    refused(again.post(LAUNCH, fresh | {"id_token": form["id_token"]}), 400, "has been used")


def test_of_two_requests_that_both_found_the_login_one_gets_it(lms):
    form = signed_form(lms, Client())
    first, second = (logins.pending(form["state"]) for _ in range(2))
    logins.consume(first, first.nonce)
    with pytest.raises(logins.LaunchError):
        logins.consume(second, second.nonce)


def test_a_launch_works_only_soon_and_in_the_browser_that_began_it(lms):
    form = signed_form(lms, client := Client())
    refused(Client().post(LAUNCH, form), 400, "Open a new window")
    Login.objects.update(created=now() - timedelta(minutes=11))
    refused(client.post(LAUNCH, form), 400, "out of date")
    signed_form(lms, client)
    assert Login.objects.count() == 1


def test_rubbish_gets_a_reason(lms):
    state = signed_form(lms, client := Client(enforce_csrf_checks=True))["state"]
    refused(client.get(LAUNCH), 400, "is for an LMS")
    refused(client.post(LAUNCH, "{", "application/json"), 400, "is for an LMS")
    refused(client.post(LAUNCH, {"error": "login_required"}), 400, "(login_required)")
    refused(client.post(LAUNCH, {"state": "\0", "id_token": "a.b.c"}), 400, "has been used")
    for token in ("x", "a.b.c", "ż.ż.ż", "W10.W10.", "eyJhbGciOiJSUzI1NiIsImtpZCI6W119.e30."):
        refused(client.post(LAUNCH, {"state": state, "id_token": token}), 400, "malformed")


def test_a_login_leads_only_to_a_registered_platform(lms):
    usual = {"iss": lms.origin, "login_hint": "1", "target_link_uri": "http://testserver/"}
    login = partial(Client().post, "/lti/login/")
    assert login(usual).status_code == 302
    refused(login(usual | {"iss": "https://lms.invalid"}), 403, "not registered")
    refused(login(usual | {"client_id": "another"}), 403, "not registered")
    refused(login(usual | {"iss": "\0"}), 400, "is for an LMS")
    for target in ("https://tool.invalid/", "//tool.invalid", "http://testserver@tool.invalid"):
        refused(login(usual | {"target_link_uri": target}), 400, "another service")
    register(lms, client_id="second", deployments="d2")
    refused(login(usual), 403, "not registered")
    login(usual | {"lti_deployment_id": "d2"})
    assert Login.objects.latest("pk").registration.client_id == "second"


def test_the_cookie_suits_a_frame_under_https(lms):
    with override_settings(IS_SECURE=True):
        (cookie,) = Client().get(lms.login_url()).cookies.values()
    assert (cookie["samesite"], cookie["secure"], cookie["httponly"]) == (
        "None; Partitioned",
        True,
        True,
    )


def test_a_link_leads_to_its_assignment_if_that_is_open_and_in_the_course(lms):
    taught, hidden = Taught(lms), Taught(lms, "c2", is_open=False)
    assert taught.launch().request["PATH_INFO"] == url("work", taught.assignment)
    assert "not open yet" in text_of(hidden.launch())
    for custom in (hidden.custom, {"assignment": "9" * 30}):
        refused(launched(lms, custom=custom), 404, "not in this course")


def test_a_link_does_not_pass_to_a_later_assignment_with_its_id(lms):
    taught = Taught(lms)
    choosing = launched(lms, "teacher", [INSTRUCTOR], choosing=True)
    form = hidden_in(choosing.client.post(url("lti-choose", taught.course), taught.custom))
    taught.custom = lms.take_choice(form)["custom"]
    assert taught.launch().status_code == 200
    taught.assignment.versions.update(created=TOMORROW)
    refused(taught.launch(), 404, "not in this course")


def test_only_an_instructor_chooses_and_only_for_the_platform(lms, other):
    taught, elsewhere = Taught(lms, is_practice=True), Taught(lms, "c2")
    refused(launched(lms, choosing=True), 403, "Only an instructor")
    choosing = partial(launched, lms, "teacher", [INSTRUCTOR], choosing=True)
    refused(choosing(back=other.origin), 400, "not among those registered")
    choose = partial(choosing().client.post, url("lti-choose", taught.course))
    assert choose(elsewhere.custom).status_code == 404
    form = hidden_in(choose(taught.custom))
    assert "lineItem" not in lms.take_choice(form)
    assert "opaque" in jwt.decode(form["JWT"], options={"verify_signature": False}).values()
    assert choose(taught.custom).status_code == 409


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (lambda other: (302, "", {"Location": f"{other.origin}/keys"}), "not among those"),
        (lambda other: (302, "", {"Location": "/keys"}), "could not be reached"),
        (lambda other: (500, "", {}), "status 500"),
        (lambda other: (200, "<html>", {}), "could not be read"),
        (lambda other: (200, {"keys": [1]}, {}), "could not be read"),
        (lambda other: (200, {"keys": [], "more": "x" * 9000}, {}), "could not be read"),
        (lambda other: time.sleep(2), "in time"),
        (lambda other: (200, trickle(2), {}), "in time"),
    ],
)
def test_keys_that_cannot_be_fetched(lms, other, monkeypatch, reply, words):
    monkeypatch.setattr(calls, "TIMEOUT", 1.0 if words == "in time" else 30.0)
    monkeypatch.setattr(calls, "MOST_BYTES", 8000)
    lms.instead["/keys"] = lambda request: reply(other)
    refused(launched(lms), 424, words)
    assert other.asked == []


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("HTTPS://Lms.Example:443/a?b", "https://lms.example"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://lms.example@other.example/", ""),
        ("https://lms.example\\@other.example/", ""),
        ("https://lms.example; script-src *", ""),
        ("https://lms.example\n", ""),
        ("javascript://lms.example/", ""),
    ],
)
def test_an_origin_is_read_strictly(address, origin):
    assert origin_of(address) == origin


def test_a_students_data_is_exported_and_erased(lms):
    taught, second = Taught(lms), Taught(lms, "c2")
    taught.launch()
    second.launch()
    taught.mark(0.5)
    run_jobs()
    archive = zipfile.ZipFile(io.BytesIO(privacy.exported(member_of("ann"))))
    held = json.loads(archive.read("student.json"))["lms"]
    assert (held["issuer"], held["id"], held["scores"][0]["sent"]) == (lms.origin, "ann", 0.5)
    taught.mark(0.7)
    privacy.erase(member_of("ann"), taught.instructor)
    run_jobs()
    assert (lms.scores(), Score.objects.count()) == ([50], 0)
    privacy.erase(member_of("ann", "c2"), taught.instructor)
    assert [each.sub for each in LtiUser.objects.all()] == ["teacher"]
    assert (User.objects.count(), Member.objects.count()) == (1, 2)


def test_with_https_every_cookie_is_partitioned_so_that_a_frame_keeps_it(lms):
    client = Client()
    form = signed_form(lms, client, "teacher", [INSTRUCTOR], choosing=True)
    secure = {"IS_SECURE": True}
    for cookie in ("SESSION", "CSRF"):
        secure |= {f"{cookie}_COOKIE_SECURE": True, f"{cookie}_COOKIE_SAMESITE": "None"}
    with override_settings(**secure):
        sent = [cookie.OutputString() for cookie in client.post(LAUNCH, form).cookies.values()]
    assert len(sent) == 3  # the session's, the one against forgery, and the end of the launch's
    assert all("; SameSite=None; Partitioned; Secure" in cookie for cookie in sent)
