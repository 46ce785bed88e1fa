"""Paper entry by a fast typist, on a slow or failing line."""

import json

import pytest
from playwright.sync_api import expect

from grader.web.models import Submission
from tests.web.browsing import field, held_back
from tests.web.world import spec, url


@pytest.fixture
def page(visit, server, world):
    address = server.origin + url("paper-entry", world.assign(spec()), world.students[0])
    page, session = visit(address), world.staff.cookies["sessionid"].value
    page.sign_in = lambda: page.context.add_cookies(
        [{"name": "sessionid", "value": session, "url": server.origin}]
    )
    page.sign_in()
    page.goto(address)
    return page


def typed_in(page):
    pairs = page.locator("[data-typed]").evaluate_all("all => all.map(f => [f.name, f.value])")
    return {name.removeprefix("v:"): value for name, value in pairs}


def stored(page):
    expect(page.get_by_label("variant code")).to_be_visible()
    return json.loads(Submission.objects.get().answers)


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("onwards", ["Enter", "Tab"])
def test_keys_wait_for_a_slow_or_a_lost_reply(page, onwards, fails):
    release = held_back(page, page.url)
    for key in ("7", "7", onwards, onwards, "-", "9", onwards):
        page.keyboard.press(key)
    release(fails)
    expect(field(page, "1.1.w2")).to_be_focused()
    assert typed_in(page) == {"1.1.s": "77", "1.1.w1": "-9"}


def test_a_click_on_another_field_keeps_its_focus(page):
    release = held_back(page, page.url)
    page.keyboard.type("9")
    field(page, "2.1.s").click()
    page.keyboard.type("-1\n")
    release()
    expect(field(page, "2.1.y")).to_be_focused()
    assert typed_in(page) == {"1.1.s": "9", "2.1.s": "-1"}


@pytest.mark.parametrize("how", ["key", "button"])
def test_a_sheet_ends_early(page, how):
    page.keyboard.type("\n" * 5)
    if how == "key":
        page.keyboard.press("Escape")
    else:
        page.get_by_role("button", name="The sheet ends here").click()
    expect(page.get_by_role("button", name="Show the rest again")).to_be_visible()
    page.keyboard.press("Enter")
    assert list(stored(page)) == ["1.1.s", "1.1.y", "1.1.w1", "1.1.w2", "1.1.b"]


def test_save_takes_the_value_that_is_being_typed(page):
    page.keyboard.type("9")
    page.get_by_role("button", name="Save").click(delay=150)
    assert stored(page)["1.1.s"] == "9"


def test_an_earlier_stop_hides_what_was_typed_after_it(page):
    field(page, "3.1.s").click()
    page.keyboard.type("5\n")
    expect(field(page, "3.1.y")).to_be_focused()
    field(page, "1.stop").focus()
    page.keyboard.type("y\n")
    expect(field(page, "2.1.s")).to_have_count(0)
    assert typed_in(page) == {"1.stop": "yes"}
    field(page, "1.stop").focus()
    page.keyboard.type("n\n")
    expect(field(page, "3.1.s")).to_have_value("5")


def test_a_bad_value_or_an_ended_session_is_told_and_loses_nothing(page):
    page.keyboard.type("x\n")
    expect(page.locator("#causes")).to_contain_text("cannot be read")
    page.context.clear_cookies(name="sessionid")
    page.keyboard.type("9\n\n5\n")
    expect(page.locator("#causes")).to_contain_text("You are signed out")
    page.sign_in()
    expect(field(page, "1.1.w2")).to_be_focused()
    assert typed_in(page) == {"1.1.s": "9", "1.1.w1": "5"}


def test_delete_leaves_a_decision_out_too(page):
    field(page, "1.stop").focus()
    for key in ("Delete", "Enter"):
        page.keyboard.press(key)
    expect(field(page, "2.1.s")).to_be_focused()
    page.locator("#paper .primary").click()
    assert [f"{epoch}.stop" in stored(page) for epoch in (1, 2)] == [False, True]
