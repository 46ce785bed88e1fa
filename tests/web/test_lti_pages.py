"""Registration and keys, who may open what, and the pages in Chromium."""

import json
import runpy
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.test import Client, override_settings
from django.utils.timezone import now
from lti_tool.models import Key, LtiRegistration
from playwright.sync_api import expect

from grader.web import accounts, assignments, settings, sheets
from grader.web.lti import origins
from grader.web.lti.urls import urlpatterns
from grader.web.models import Assignment, Release
from tests.sheets import key
from tests.web.browsing import look_at, put
from tests.web.lti_platform import ASSISTANT, INSTRUCTOR, Lms
from tests.web.lti_world import (
    Taught,
    at_once,
    launched,
    member_of,
    register,
    registered_lms,  # noqa: F401
    unregistered_lms,  # noqa: F401
)
from tests.web.servers import Caller, Server, command
from tests.web.world import VARIED, client_of, run_jobs, text_of, url

# The status for nobody, a student, an assistant, another course's instructor, the course's own,
# and the administrator. "in" is a redirect to the sign-in page.
ADMIN_ONLY = ("in", 403, 403, 403, 403)
EXPECTED = {
    "lti-jwks": ("get", *[200] * 6),
    "lti-login": ("post", *[400] * 6),
    "lti-onward": ("get", *[400] * 6),
    "lti-launch": ("post", *[400] * 6),
    "lti-platforms": ("get", *ADMIN_ONLY, 200),
    "lti-platform": ("post", *ADMIN_ONLY, 400),
    "lti-rotate": ("post", *ADMIN_ONLY, 302),
    "lti-course": ("get", "in", 403, 200, 404, 200, 404),
    "lti-choose": ("post", "in", 403, 403, 404, 409, 404),
    "lti-roster": ("post", "in", 403, 403, 404, 302, 404),
    "lti-roles": ("get", "in", 403, 403, 404, 200, 404),
    "lti-send-again": ("post", "in", 403, 403, 404, 302, 404),
}


@pytest.fixture
def admin(database):
    return client_of(accounts.first_instructor())


def status_of(response):
    return "in" if response.get("Location", "").startswith("/sign-in/") else response.status_code


def key_ids():
    return [each["kid"] for each in Client().get("/lti/jwks/").json()["keys"]]


def test_every_route_lets_in_only_whom_it_should(lms, admin):
    taught = Taught(lms)
    visitors = [
        Client(),
        taught.launch().client,
        taught.launch("helper", [ASSISTANT]).client,
        launched(lms, "outsider", [INSTRUCTOR], course="c2").client,
        taught.staff,
        admin,
    ]
    assert {route.name for route in urlpatterns} == set(EXPECTED)
    for route in urlpatterns:
        method, *statuses = EXPECTED[route.name]
        thing = lms.stored if route.name == "lti-platform" else taught.course
        address = url(route.name, *[thing] * len(route.pattern.converters))
        assert [status_of(getattr(each, method)(address)) for each in visitors] == statuses, route


def test_a_course_without_an_lms_has_no_tab(world):
    assert "LMS" not in text_of(world.staff.get(url("course", world.course)))
    assert world.staff.get(url("lti-course", world.course)).status_code == 404


def test_registering_from_the_page(admin, other):
    def policy(**headers):
        return Client().get(url("sign-in"), headers=headers)["Content-Security-Policy"]

    page, fields = url("lti-platforms"), other.registration()
    assert "http://testserver/lti/login/" in text_of(admin.get(page))
    for wrong in ({"token_url": "file:///a"}, {"sites": "https://*"}, {"deployments": "x" * 256}):
        assert admin.post(page, fields | wrong).status_code == 400
    with override_settings(IS_SECURE=True):
        assert "starts with https" in text_of(admin.post(page, fields))
    assert policy().endswith("frame-ancestors 'none'")
    assert admin.post(page, fields).status_code == 302
    assert "registered already" in text_of(admin.post(page, fields))
    assert policy(sec_fetch_dest="iframe").endswith(f"frame-ancestors {other.origin}")
    assert launched(other).status_code == 200
    own = url("lti-platform", stored := LtiRegistration.objects.get())
    admin.post(own, fields | {"deployments": "d2 d3", "sites": "https://lms.example/a"})
    assert origins.of(stored) == {other.origin, "https://lms.example"}
    assert launched(other).status_code == 403
    admin.post(own, fields | {"is_active": False})
    assert Client().get(other.login_url()).status_code == 403
    assert policy().endswith("frame-ancestors 'none'")


@pytest.mark.parametrize(("scheme", "value"), [("https", "None"), ("http", "Lax")])
def test_cookies_go_into_frames_only_under_https(monkeypatch, scheme, value):
    monkeypatch.setenv("GRADER_URL", f"{scheme}://grader.example.edu")
    made = runpy.run_path(settings.__file__)
    assert made["SESSION_COOKIE_SAMESITE"] == made["CSRF_COOKIE_SAMESITE"] == value


def test_an_old_key_stays_for_a_week_from_its_replacement(admin):
    (first,) = key_ids()
    Key.objects.update(datetime_created=now() - timedelta(days=400))
    admin.post(url("lti-rotate"))
    second, kept = key_ids()
    assert kept == first != second
    Key.objects.filter(pk=Key.objects.latest().pk).update(datetime_created=now() - timedelta(8))
    assert key_ids() == [second]


def test_the_commands_and_the_key_of_the_first_start(tmp_path, other):
    def lti(*arguments):
        return command("lti", *arguments, "--data", tmp_path)

    def published():
        return json.loads(Caller(server.origin).send("GET", "/lti/jwks/")[1])["keys"]

    fields = other.registration()
    names = ("name", "issuer", "client_id", "auth_url", "token_url", "keyset_url")
    options = [f"--{name.replace('_', '-')}={fields[name]}" for name in names]
    with Server("--processes", "1", "--no-worker", "--data", tmp_path) as server:
        (first,) = published()
        assert set(first) == {"kty", "kid", "n", "e", "alg", "use"}
        for id in ("d1", "d2"):
            assert lti("register", *options, "--deployment", id).returncode == 0
        wrong = lti("register", *options, "--deployment", "d1", "--site", "lms.example")
        assert (wrong.returncode, "--site" in wrong.stderr) == (1, True), wrong.stderr
        shown = lti("show").stdout
        assert "/lti/launch/" in shown and "deployments: d2\n" in shown
        lti("rotate-key", "--withdraw")
        assert len(published()) == 1 and published() != [first]


def test_two_processes_take_a_launch_once(database, server):
    with Lms(server.origin) as lms:
        register(lms)
        host = {"HTTP_HOST": urlsplit(server.origin).netloc}
        client = Client(**host)
        onward = client.get(client.get(lms.login_url()).url)  # begun in this process
        form = urlencode(lms.signed(dict(parse_qsl(urlsplit(onward.url).query))))
        kind = "application/x-www-form-urlencoded"
        headers = {"Cookie": f"{next(iter(client.cookies))}=1", "Content-Type": kind}

        def there():
            return Caller(server.origin).send("POST", "/lti/launch/", form, **headers)[0]

        statuses = at_once(
            there, there, lambda: client.post("/lti/launch/", form, kind).status_code
        )
    assert sorted(statuses) == [302, 400, 400]
    assert "eyJ" not in server.log


def test_in_a_frame_from_deep_link_to_score(database, server, visit):
    with Lms(server.origin) as lms:
        register(lms)
        page = visit(lms.page_with_frame("teacher", [INSTRUCTOR], choosing=True))
        frame = page.frame_locator("iframe")
        expect(frame.get_by_role("heading", name="Choose an assignment")).to_be_visible()
        course = member_of("teacher").course
        made = Assignment(course=course, title="Homework", is_open=True, marks=Release.AT_ONCE)
        assignments.create(made, VARIED, None)
        frame.get_by_role("link", name="LMS").click()
        frame.get_by_role("link", name="Choose an assignment").click()
        frame.get_by_role("button", name="Homework").click()
        expect(frame.get_by_text("Added Homework")).to_be_visible()

        page = visit(lms.page_with_frame(custom=lms.chosen[0]["custom"]))
        frame = page.frame_locator("iframe")
        expect(frame.get_by_role("heading", name="Homework")).to_be_visible()
        id, value = next(iter(key(sheets.exercise_on(member_of("ann").sheets.get())).items()))
        put(frame, id, value)
        frame.locator('button[value="hand-in"]').click()
        expect(frame.get_by_text("This is how your work was read")).to_be_visible()
        frame.get_by_role("button", name="Hand in").click()
        expect(frame.get_by_text("Your work is handed in.")).to_be_visible()
        run_jobs()
        assert lms.scores() == [pytest.approx(100 * member_of("ann").sheets.get().score, abs=1e-3)]


def test_a_frame_without_cookies_offers_a_window(database, server, visit):
    with Lms(server.origin, host="localhost") as lms:  # another site, so its frames get no cookies
        register(lms)
        page = visit(lms.page_with_frame())
        offer = page.frame_locator("iframe").get_by_role("link", name="Open a new window")
        with page.context.expect_page() as opened:
            offer.click()
        expect(opened.value.get_by_role("heading", name="Course c1")).to_be_visible()
        assert lms.asked.count("/auth") == 1
        look_at(visit(page.frame("tool").url), "lti-window")


def test_an_unregistered_site_cannot_frame_a_page(lms, other, server, browser):
    with browser.new_context() as context:
        page = context.new_page()
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(f"{other.origin}/frame?src={server.origin}/sign-in/")


def test_the_pages_can_be_used_by_all(lms, admin, server, visit):
    taught = Taught(lms)
    taught.launch()
    lms.instead["/items/1/scores"] = lambda request: (503, "", {})
    taught.mark(0.5)
    run_jobs()
    staff = launched(lms, "teacher", [INSTRUCTOR], choosing=True).client
    page = visit(server.origin + "/lti/launch/")
    look_at(page, "lti-refused")
    for client, name, *things in (
        (admin, "lti-platforms"),
        (admin, "lti-platform", lms.stored),
        (staff, "lti-choose", taught.course),
        (staff, "lti-roles", taught.course),
        (staff, "lti-course", taught.course),
    ):
        cookie = {"name": "sessionid", "value": client.session.session_key, "url": server.origin}
        page.context.add_cookies([cookie])
        assert page.goto(server.origin + url(name, *things)).status == 200
        look_at(page, name)
    page.get_by_role("button", name="Read the roster").click()
    expect(page.get_by_text("is being read")).to_be_visible()
    run_jobs()
    expect(page.get_by_text("Last read")).to_be_visible()
