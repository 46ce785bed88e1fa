"""What a person has typed outlives a second tab, an ended session and a refused form."""

import random
from datetime import UTC, datetime

import pytest
from django.test import Client
from lxml import html

from grader.web import accounts, assignments, sheets
from grader.web.models import Assignment, Release
from tests.web.posting import submit
from tests.web.world import TOMORROW, fill_in, spec, text_of, url

OWN_PAGE = {"headers": {"Origin": "http://testserver"}}


def test_a_stale_whole_form_is_merged(world):
    assignment, client = world.assign(), world.student()
    fill_in(client, assignment, {"1.1.s": "1", "1.2.s": "2", "1.3.s": "3"})
    older, newer = (client.get(url("work", assignment)) for _ in range(2))
    submit(client, newer, "Save", {"v:1.1.s": "10", "v:1.2.s": "", "v:1.4.s": "4"})
    submit(client, older, "Save", {"v:1.1.y": "1", "v:1.3.s": ""})
    assert sheets.draft_of(world.sheet(assignment)) == {"1.1.s": "10", "1.4.s": "4", "1.1.y": "1"}


def test_a_value_that_two_tabs_change_is_the_later_ones_and_the_other_is_shown(world):
    assignment, client = world.assign(), world.student()
    tabs = [client.get(url("work", assignment)) for _ in range(2)]
    told = [submit(client, tab, "Save", {"v:1.1.s": n}) for tab, n in zip(tabs, "78", strict=True)]
    assert ["device: 1.1.s = 7" in text_of(each) for each in told] == [False, True]
    assert sheets.draft_of(world.sheet(assignment)) == {"1.1.s": "8"}


def test_in_any_order_of_tabs_each_field_has_what_was_last_typed_into_it(world):
    assignment, client, chance = world.assign(), world.student(), random.Random(1)
    tabs, expected = [client.get(url("work", assignment))] * 3, {}
    for step in range(25):
        tab, id = chance.randrange(3), f"1.{chance.randint(1, 4)}.s"
        shown = html.fromstring(tabs[tab].content).xpath("//*[@name=$n]/@value", n=f"v:{id}")[0]
        expected[id] = "" if shown and chance.random() < 0.4 else str(step)
        tabs[tab] = submit(client, tabs[tab], "Save", {f"v:{id}": expected[id]})
        assert sheets.draft_of(world.sheet(assignment)) == {k: v for k, v in expected.items() if v}


def test_a_form_that_is_sent_after_the_session_ended_can_be_sent_again(world):
    assignment, client = world.assign(), world.student(enforce_csrf_checks=True)
    form = client.get(url("work", assignment))
    del client.cookies["sessionid"]
    kept = submit(client, form, "Save", {"v:1.1.s": '"><7'}, **OWN_PAGE)
    assert (kept.status_code, "You are signed out" in text_of(kept)) == (403, True)
    join = client.get(url("join", world.students[0].link))
    submit(client, join, html.fromstring(join.content).findtext(".//main//button"), **OWN_PAGE)
    outdated = submit(client, kept, "Send it again", **OWN_PAGE)
    submit(client, outdated, "Send it again", **OWN_PAGE)
    assert sheets.draft_of(world.sheet(assignment)) == {"1.1.s": '"><7'}


@pytest.mark.parametrize(
    ("headers", "fields"),
    [({"Origin": "https://other.example"}, {}), ({}, {}), (OWN_PAGE["headers"], {"password": "x"})],
)
def test_another_sites_form_and_a_password_are_not_kept(world, headers, fields):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.instructor)
    refused = client.post(
        url("roster", world.course), {"text": "s9, Nine", **fields}, headers=headers
    )
    assert (refused.status_code, b"Nine" in refused.content) == (403, False)


def test_a_kept_form_cannot_write_on_another_students_sheet(world):
    assignment, client = world.assign(), world.student()
    form = client.get(url("work", assignment))
    client.logout()
    kept = submit(client, form, "Save", {"v:1.1.s": "7"}, **OWN_PAGE)
    client.force_login(accounts.user_for(world.students[1]))
    assert "were not saved" in text_of(submit(client, kept, "Send it again", **OWN_PAGE))
    assert sheets.draft_of(world.sheet(assignment, 1)) == {}


def test_the_editor_keeps_empty_lines_and_a_refused_text(world):
    text = spec() + "\n\n\n\n# the end\n"
    assignment = world.assign(text)
    editor = world.staff.get(url("edit-spec", assignment))
    submit(world.staff, editor, "Save as a new version")
    assert assignment.versions.count() == 1
    refused = submit(world.staff, editor, "Save as a new version", {"spec": "model: </textarea>"})
    assert (refused.status_code, "model: </textarea>" in text_of(refused)) == (400, True)


def test_an_older_editor_shows_what_it_would_undo_before_it_saves(world):
    assignment = world.assign(spec())
    first, second = (world.staff.get(url("edit-spec", assignment)) for _ in range(2))
    submit(world.staff, first, "Save as a new version", {"spec": spec() + "\n# first"})
    stopped = submit(world.staff, second, "Save as a new version", {"spec": spec() + "\n# second"})
    assert (stopped.status_code, "-# first +# second" in text_of(stopped)) == (409, True)
    assert assignment.versions.count() == 2
    submit(world.staff, stopped, "Save as a new version")
    assert assignments.latest(assignment).text.endswith("# second")


def test_an_older_settings_page_undoes_no_later_change(world):
    assignment = world.assign(deadline=TOMORROW, counts_best=True, attempts=2)
    first, second = (world.staff.get(url("terms", assignment)) for _ in range(2))
    later = {"deadline": "2099-01-05T12:00", "counts_best": None, "marks": Release.NOT_YET}
    submit(world.staff, first, "Save", later)
    submit(world.staff, second, "Save", {"title": "Renamed", "attempts": ""})
    fields = ("title", "attempts", "deadline", "counts_best", "marks", "is_open")
    assert Assignment.objects.values_list(*fields).get() == (
        "Renamed",
        None,
        datetime(2099, 1, 5, 12, tzinfo=UTC),
        False,
        Release.NOT_YET,
        True,
    )
