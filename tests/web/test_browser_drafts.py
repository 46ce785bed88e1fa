"""A student's draft on a slow or failing line, in several tabs and on several devices."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, field, go, held_back, joined, press, put
from tests.web.world import url


@pytest.fixture
def homework(visit, server, world):
    """Opens the form on a new device; `draft` says what the server has."""
    assignment = world.assign(title="Homework")

    def opened():
        page = joined(visit, server, world.students[0])
        go(page, "Homework")
        return page

    opened.draft = lambda: json.loads(world.sheet(assignment).draft)
    return opened


def saved(page, id, value):
    put(page, id, value)
    page.keyboard.press("Tab")
    expect(page.locator("#state")).to_have_text("Saved.")


def unsaved(page, id, value):
    page.route("**/save/", lambda route: route.abort())
    put(page, id, value)
    page.keyboard.press("Tab")
    expect(page.locator("#state")).to_contain_text("Not saved yet")


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


@pytest.mark.parametrize("goes_on", [False, True])
def test_saving_in_the_background_displaces_no_check_or_hint(visit, server, world, goes_on):
    """The page's timers go off while a slow reply keeps a check and a hint waiting."""
    assignment = world.assign(is_practice=True, title="Warm-up")
    page, right = joined(visit, server, world.students[0]), world.key(assignment)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    go(page, "Warm-up")
    release = held_back(page, "**/save/")
    field(page, "1.1.s").focus()
    page.keyboard.type(f"{right['1.1.s']}\n{-int(right['1.1.y'])}\n")
    press(page, "Hint")
    if goes_on:
        field(page, "1.2.s").press("4")
    page.clock.run_for(2000)
    release()
    expect(page.locator(".hint li")).to_have_count(1)
    expect(page.locator("#answers.htmx-request, #answers .htmx-request")).to_have_count(0)
    assert page.locator(".hint li").count() == 1
    assert "wrong" in page.locator("#spoken").text_content()
    assert ("1.2.s" in world.sheet(assignment).draft) == goes_on


def test_an_older_tab_erases_nothing(visit, server, world):
    assignment = world.assign(title="Homework")
    older, newer = (joined(visit, server, world.students[0]) for _ in range(2))
    for page in (older, newer):
        go(page, "Homework")
    put(newer, "1.1.s", "7")
    expect(newer.locator("#state")).to_have_text("Saved.")
    put(older, "1.2.s", "9")
    press(older, "Hand in…")
    expect(older.locator("main")).to_contain_text("how your work was read")
    assert json.loads(world.sheet(assignment).draft) == {"1.1.s": "7", "1.2.s": "9"}


def test_what_is_typed_before_the_script_arrives_is_saved(homework):
    page = homework()
    release = held_back(page, "**/draft.js")
    page.reload(wait_until="commit")
    put(page, "1.1.s", "7")
    release()
    expect(page.locator("#state")).to_have_text("Saved.")
    assert homework.draft() == {"1.1.s": "7"}


def test_an_old_copy_gives_way_to_newer_work_from_another_device(homework):
    laptop = homework()
    unsaved(laptop, "1.1.s", "7")
    unsaved(laptop, "1.2.s", "5")
    laptop.goto("about:blank")
    saved(homework(), "1.1.s", "8")
    laptop.unroute("**/save/")
    laptop.go_back()
    expect(laptop.locator("#state")).to_have_text("Saved.")
    assert homework.draft() == {"1.1.s": "8", "1.2.s": "5"}


def test_a_second_tab_leaves_the_first_ones_copy_alone(homework):
    first = homework()
    second = another_tab(first)
    unsaved(first, "1.1.s", "7")
    first.close()
    saved(second, "1.2.s", "9")
    second.reload()
    expect(second.locator("#state")).to_have_text("Saved.")
    assert homework.draft() == {"1.1.s": "7", "1.2.s": "9"}


def test_saving_goes_on_after_signing_in_again(homework, server, world):
    page = homework()
    tab = another_tab(page)
    press(tab, "Sign out")
    put(page, "1.1.s", "7")
    expect(page.locator("#state")).to_contain_text("you are signed out")
    tab.goto(server.origin + url("join", world.students[0].link))
    tab.locator("main button").click()
    expect(page.locator("#state")).to_have_text("Saved.")
    assert homework.draft() == {"1.1.s": "7"}


def test_on_a_phone_the_hints_cover_no_field(visit, server, world):
    world.assign(is_practice=True, title="Warm-up")
    page = joined(visit, server, world.students[0])
    page.set_viewport_size(PHONE | {"height": 480})
    go(page, "Warm-up")
    for level in (1, 2, 3):
        press(page, "Hint")
        expect(page.locator(".hint li")).to_have_count(level)
    field(page, "1.1.s").focus()
    for _ in range(25):
        page.keyboard.press("Enter")
        own, bar = (page.locator(each).bounding_box() for each in (":focus", ".actions"))
        assert own["y"] + own["height"] <= bar["y"]
