"""Every route, as everyone who should not get it."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from grader.web import accounts, tasks
from grader.web.models import Job, Submission, User
from tests.web.world import VARIED, World, client_of, run_jobs, url

PUBLIC, SIGNED_IN, MEMBER, OWNER, STAFF, INSTRUCTOR, ADMIN, TOKEN = range(8)
ROUTES = {
    PUBLIC: "sign-in language join invitation openapi-json api-root mathematics-font",
    SIGNED_IN: "home sign-out",
    MEMBER: "course work save hand-in upload uploaded",
    OWNER: "result file",
    STAFF: """log roster gradebook student assignment sheet spec queue paper paper-entry report
        workbook print class-upload review job uploaded-file output solution""",
    INSTRUCTOR: """course-settings links invite-staff new-assignment preview new-link export erase
        remove-staff terms delete-assignment edit-spec regrade apply revoke-token""",
    ADMIN: "invite-instructor",
    TOKEN: """solve grade list_courses list_assignments create_assignment get_assignment submit
        list_submissions""",
}
NEEDED = {name: level for level, names in ROUTES.items() for name in names.split()}
NEEDED["account"] = SIGNED_IN  # each one's own, and a student has none


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if not isinstance(each, URLResolver):
            yield each.name, route
        elif not route.startswith("lti/"):  # these have a walk of their own
            yield from routes(each.url_patterns, route)


def test_every_route_has_an_expectation():
    assert {name for name, _ in routes()} == set(NEEDED)


@pytest.fixture
def addresses(world):
    assignment = world.assign()
    submission = world.hand_in(assignment, files=[("a.png", b"\x89PNG")])
    job = tasks.start(assignment, Job.Kind.PREVIEW, world.instructor)
    run_jobs()
    Job.objects.update(output=b"zip")
    job.files.create(pk=submission.files.get().pk, path="a.png", data=b"\x89PNG", signs="{}")
    world.token = accounts.new_token(world.instructor, "own")
    ids = {
        "courses": world.course.pk,
        "members": world.students[0].pk,
        "assignments": assignment.pk,
        "submissions": submission.pk,
        "jobs": job.pk,
        "tokens": world.instructor.tokens.get().pk,
    }
    others = {"student": world.students[0].pk, "number": submission.files.get().pk, "secret": "x"}

    def filled(route):
        route = re.sub(r"(\w+)/<int:id>", lambda m: f"{m[1]}/{ids[m[1]]}", route)
        return "/" + re.sub(r"<\w+:(\w+)>", lambda m: str(others[m[1]]), route)

    return {name: filled(route) for name, route in routes()}


def statuses(client, address, **headers):
    body = {"data": {"spec": VARIED, "student": "s0", "answers": {}}, "headers": headers}
    if address.startswith("/api/"):
        body["content_type"] = "application/json"
    replies = client.get(address, headers=headers), client.post(address, **body)
    return {reply.status_code for reply in replies} - {405}, replies


def test_nobody_gets_only_the_public_routes(addresses):
    for name, address in addresses.items():
        found, replies = statuses(Client(), address)
        if NEEDED[name] == TOKEN:
            assert found == {401}, name
        elif NEEDED[name] != PUBLIC:
            assert all(each.get("Location", "").startswith("/sign-in/") for each in replies), name


@pytest.mark.parametrize(
    ("who", "most"), [("student", MEMBER), ("outsider", SIGNED_IN), ("assistant", STAFF)]
)
def test_others_get_no_further_than_their_role(world, addresses, who, most):
    user = {
        "student": lambda: accounts.user_for(world.students[1]),
        "outsider": lambda: World("outsider").instructor,
        "assistant": world.assistant,
    }[who]()
    for name, address in addresses.items():
        found, replies = statuses(client_of(user), address)
        if NEEDED[name] > most:
            assert found <= ({401} if NEEDED[name] == TOKEN else {403, 404}), name
            assert not any(b"Simulated 0000" in each.content for each in replies), name
        elif NEEDED[name] > SIGNED_IN:
            assert found - {403, 404}, name
    assert Submission.objects.count() == 1


def test_the_instructor_gets_every_page(world, addresses):
    for name, address in addresses.items():
        if SIGNED_IN < NEEDED[name] <= INSTRUCTOR:
            assert world.staff.get(address).status_code in (200, 302, 405), name


def test_a_token_reaches_only_its_own_courses(world, addresses):
    outsider = accounts.new_token(World("outsider").instructor, "other")
    student = accounts.new_token(accounts.user_for(world.students[0]), "never given out")
    for name in ("get_assignment", "list_submissions"):
        replies = [
            Client().get(addresses[name], headers={"Authorization": f"Bearer {token}"}).status_code
            for token in (world.token, outsider, student)
        ]
        assert replies == [200, 404, 401]
    headers = {"Authorization": f"Bearer {outsider}"}
    assert Client().get(addresses["list_assignments"], headers=headers).json()["count"] == 0
    for name, body in (
        ("submit", {"student": "s0", "answers": {}}),
        ("create_assignment", {"spec": VARIED, "course": world.course.pk}),
    ):
        assert (
            Client().post(addresses[name], body, "application/json", headers=headers).status_code
            == 404
        )


def test_no_form_is_taken_without_its_token(world, addresses):
    client = client_of(world.instructor, enforce_csrf_checks=True)
    pages = [address for address in addresses.values() if not address.startswith("/api/")]
    assert {client.post(address).status_code for address in pages} == {403}


def test_an_assistant_changes_no_roster_and_gives_no_extension(world):
    assignment, client = world.assign(), client_of(world.assistant())
    assert client.post(url("roster", world.course), {"text": "x, X"}).status_code == 403
    body = {"action": "extend", "extra_attempts": 1}
    assert client.post(url("sheet", assignment, world.students[0]), body).status_code == 403
    assert (
        world.students[0].link not in client.get(url("student", world.students[0])).content.decode()
    )


def test_a_hidden_assignment_does_not_exist_for_students(world):
    assignment = world.assign(is_open=False, title="Secret")
    assert world.student().get(url("work", assignment)).status_code == 404
    assert b"Secret" not in world.student().get(url("course", world.course)).content


def test_replies_have_a_strict_policy_and_bad_requests_a_cause(world):
    policy = Client().get(url("sign-in"))["Content-Security-Policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    assert b"GRADER_URL" in Client().get("/", headers={"Host": "other.example"}).content
    large = world.staff.post(url("preview", world.course), {"spec": "x" * 2_100_000})
    assert (large.status_code, b"limit of 2 MB" in large.content) == (413, True)


def test_guessing_a_password_is_limited(database, settings_with_quick_hashes):
    user = User(login="me", name="Me")
    user.set_password("the right one")
    user.save()

    def tried(password, **more):
        return Client().post(
            url("sign-in") + "?next=//other.example", {"login": "Me", "password": password}, **more
        )

    assert tried("the right one")["Location"] == "/"
    assert [tried("wrong").status_code for _ in range(9)] == [400] * 8 + [429]
    assert tried("the right one", REMOTE_ADDR="10.0.0.9").status_code == 429


@pytest.fixture
def settings_with_quick_hashes():
    from django.test import override_settings

    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        yield


def test_removing_one_of_the_staff_ends_the_open_invitations(world):
    secret = accounts.invite(course=world.course)
    world.staff.post(url("remove-staff", world.assistant().memberships.get()))
    assert accounts.invitation_with(secret) is None


def test_an_assistant_adds_no_student_until_invited_to_instruct(world):
    assistant, path = world.assistant(), f"/api/v1/assignments/{world.assign().pk}/submissions"
    client = Client(headers={"Authorization": f"Bearer {accounts.new_token(assistant, 'tests')}"})

    def status_for(student):
        body = {"student": student, "answers": {}}
        return client.post(path, body, "application/json").status_code

    assert (status_for("s0"), status_for("new")) == (201, 403)
    accounts.accept(accounts.invitation_with(accounts.invite(course=world.course)), assistant)
    assert status_for("new") == 201


def test_an_invitation_works_once_and_a_new_link_ends_the_old(world):
    page = world.staff.post(url("invite-staff", world.course), {"role": "assistant"})
    link = re.search(r"/invitation/[\w-]+/", page.content.decode())[0]
    colleague = World("colleague").instructor
    assert client_of(colleague).post(link).status_code == 302
    assert world.course.members.get(user=colleague).role == "assistant"
    assert Client().get(link).status_code == 404
    student, old = world.student(), world.students[0].link
    world.staff.post(url("new-link", world.students[0]))
    assert student.get(url("course", world.course)).status_code == 302
    assert Client().post(url("join", old)).status_code == 404


def test_a_revoked_token_stops_working_and_none_is_stored(world):
    page = world.staff.post(url("account"), {"name": "script"}).content.decode()
    secret, token = re.search(r"tg_[\w-]+", page)[0], world.instructor.tokens.get()
    assert secret not in str(vars(token))
    headers = {"Authorization": f"Bearer {secret}"}
    assert Client().get("/api/v1/courses", headers=headers).json()["count"] == 1
    world.staff.post(url("revoke-token", token))
    assert Client().get("/api/v1/courses", headers=headers).status_code == 401
    assert world.student().post(url("account"), {"name": "mine"}).status_code == 403
