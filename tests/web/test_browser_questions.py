"""The pages that ask before a change or keep a person's work, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from grader.web.models import Assignment, Release, Submission
from tests.web.browsing import field, go, joined, look_at, press, put
from tests.web.posting import photo
from tests.web.world import TOMORROW, spec, url

PHOTO = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": photo()}


@pytest.fixture
def as_instructor(visit, server, world):
    def opened(address, **options):
        cookie = {"name": "sessionid", "value": world.staff.cookies["sessionid"].value}
        page = visit(server.origin + url("sign-in"), **options)
        page.context.add_cookies([cookie | {"url": server.origin}])
        page.goto(server.origin + address)
        return page

    return opened


def test_a_photo_goes_with_the_form_and_back_uses_no_attempt(visit, server, world):
    world.assign(spec(language="pl"), title="Homework", attempts=2)
    page = joined(visit, server, world.students[0])
    go(page, "Homework")
    put(page, "1.1.s", "1,125")
    expect(page.locator("#state")).to_have_text("Saved.")
    page.get_by_text("Or upload a file").click()
    page.get_by_label("A workbook").set_input_files(PHOTO)
    press(page, "Upload")
    look_at(page, "uploaded-photo")
    go(page, "Back to the form")
    look_at(page, "form-with-photo")
    press(page, "Hand in…")
    look_at(page, "confirm-with-photo")
    press(page, "Hand in")
    expect(page.locator("main")).to_contain_text("Your work is handed in.")
    page.go_back()
    expect(page.locator("main")).to_contain_text("already handed in")
    assert (Submission.objects.get().status, Submission.objects.get().files.count()) == (
        "review",
        1,
    )


@pytest.mark.parametrize("has_scripts", [False, True])
def test_an_older_tab_clears_only_the_field_that_was_cleared_in_it(
    visit, server, world, has_scripts
):
    assignment = world.assign(title="Homework")
    older, newer = (
        joined(visit, server, world.students[0], java_script_enabled=has_scripts) for _ in range(2)
    )
    for page, id, value in ((older, "1.1.s", "1"), (newer, "1.2.s", "2")):
        go(page, "Homework")
        put(page, id, value)
        with page.expect_navigation():
            press(page, "Add: Epoch")
    expect(field(older, "1.2.s")).to_have_value("")
    put(older, "1.1.s", "")
    press(older, "Hand in…")
    expect(older.locator("main")).to_contain_text("how your work was read")
    assert json.loads(world.sheet(assignment).draft) == {"1.2.s": "2"}


@pytest.mark.parametrize("has_scripts", [False, True])
@pytest.mark.parametrize("button", ["Upload", "Hand in…"])
def test_typed_values_and_a_chosen_photo_are_sent_together(
    visit, server, world, has_scripts, button
):
    assignment = world.assign(title="Homework")
    page = joined(visit, server, world.students[0], java_script_enabled=has_scripts)
    go(page, "Homework")
    page.get_by_text("Or upload a file").click()
    page.get_by_label("A workbook").set_input_files(PHOTO)
    put(page, "1.1.s", "7")
    press(page, button)
    expect(page.locator(".files")).to_contain_text("image.jpg")
    assert json.loads(world.sheet(assignment).draft) == {"1.1.s": "7"}


def test_a_deadline_in_the_past_is_confirmed(as_instructor, world):
    assignment = world.assign(deadline=TOMORROW, attempts=2, solutions=Release.AFTER_DEADLINE)
    world.hand_in(assignment)
    page = as_instructor(url("terms", assignment))
    page.get_by_label("Deadline:").fill("2020-01-05T23:59")
    press(page, "Save")
    look_at(page, "question")
    assert Assignment.objects.get().deadline == TOMORROW
    press(page, "Yes, save it")
    expect(page.locator("main")).to_contain_text("2020-01-05 23:59")


def test_a_spec_outlives_a_link_an_ended_session_and_a_newer_version(as_instructor, world):
    assignment, text = world.assign(spec()), spec() + "\n\n\n\n# mine\n"
    page = as_instructor(url("edit-spec", assignment))
    page.get_by_label("Spec:", exact=True).click()
    page.get_by_label("Spec:", exact=True).fill(text)
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("link", name="Overview").click(no_wait_after=True)
    expect(page.get_by_label("Spec:", exact=True)).to_have_value(text)
    world.staff.post(url("edit-spec", assignment), {"spec": spec() + "\n# a colleague's"})
    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    press(page, "Save as a new version")
    look_at(page, "unsent")
    page.context.add_cookies(cookies)
    press(page, "Send it again")
    expect(page.locator(".asking")).to_contain_text("-# a colleague's")
    assert page.locator(".asking pre").inner_text().endswith("\n+# mine")
    look_at(page, "newer-version")
    press(page, "Save as a new version")
    expect(page.locator("main")).to_contain_text("This is version 3.")
    assert assignment.versions.get(number=3).text == text
