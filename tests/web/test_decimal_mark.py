"""The assignment's language decides what a comma is, on every device."""

import json
import re

import pytest
from django.test import Client

from grader.web import accounts, assignments, submissions
from grader.web.models import Channel, Course, Submission
from tests.sheets import LECTURE
from tests.web.posting import upload
from tests.web.world import confirm, fill_in, spec, text_of, url

PHONES = pytest.mark.parametrize("phone", ["en", "pl"])
EITHER = pytest.mark.parametrize(("language", "read"), [("pl", "1.125"), ("en", None)])


def written(submission):
    """How the first value was read, or None if it could not be."""
    first = json.loads(submission.result)["marks"][0]
    return None if first["verdict"] == "unreadable" else first["written"]


@PHONES
@EITHER
@pytest.mark.parametrize("way", ["form", "file", "paper", "api"])
def test_a_comma_is_read_by_the_assignments_language(world, phone, language, read, way):
    assignment, headers = world.assign(spec(language=language)), {"Accept-Language": phone}
    client, answers = world.student(headers=headers), {"1.1.s": "1,125"}
    if way == "form":
        confirm(client, fill_in(client, assignment, answers, action="hand-in"))
    elif way == "file":
        confirm(client, upload(client, assignment, ("a.txt", b"Epoch 1\nt = 1: s = 1,125")))
    elif way == "paper":
        address = url("paper-entry", assignment, world.students[0])
        reply = world.staff.post(address, {"action": "save", "v:1.1.s": "1,125"}, headers=headers)
        if read is None:
            assert (reply.status_code, Submission.objects.count()) == (400, 0)
            return
    else:
        headers["Authorization"] = f"Bearer {accounts.new_token(world.instructor, 'tests')}"
        body = {"student": "s0", "answers": answers}
        Client().post(url("api:submit", assignment), body, "application/json", headers=headers)
    assert written(Submission.objects.get()) == read


@PHONES
@pytest.mark.parametrize("is_practice", [False, True])
@pytest.mark.parametrize("route", ["work", "save"])
def test_a_draft_is_read_and_shown_back_by_the_assignments_language(
    world, phone, is_practice, route
):
    client, seen = world.student(headers={"Accept-Language": phone}), {}
    for language in ("pl", "en"):
        assignment = world.assign(spec(language=language), is_practice=is_practice)
        page = fill_in(client, assignment, {"1.1.s": "1,125", "1.2.s": "19/8"}, route)
        seen[language] = [
            each in page.content.decode() for each in ("note unreadable", "2,375", "2.375")
        ]
    assert seen == {"pl": [False, True, False], "en": [True, False, True]}


@pytest.mark.parametrize(("language", "words"), [("pl", "a comma is a"), ("en", "is a point")])
def test_the_form_says_which_decimal_mark_is_used(world, language, words):
    assert words in text_of(world.student().get(url("work", world.assign(spec(language=language)))))


def test_a_spec_that_names_no_language_has_the_courses(world):
    world.course.language = "ru"
    unnamed = json.dumps({key: value for key, value in LECTURE.items() if key != "language"})
    made = [world.assign(text) for text in (unnamed, spec(language="en"))]
    assert [assignments.language_of(each) for each in made] == ["ru", "en"]


def test_a_stored_submission_keeps_the_language_that_it_was_read_in(world):
    assignment = world.assign(spec(language="en"))
    work = submissions.Work("pl", {"1.1.s": "1,125"})
    stored, _ = submissions.hand_in(world.sheet(assignment), work, Channel.FORM)
    world.staff.post(url("review", stored), {"action": "correct", "values": "1.2.s = 2,375"})
    marks = {
        each["id"]: each["written"] for each in json.loads(Submission.objects.get().result)["marks"]
    }
    assert (marks["1.1.s"], marks["1.2.s"]) == ("1.125", "2.375")


def test_a_sheet_that_is_out_keeps_its_language_when_the_courses_changes(world):
    world.course.language = "pl"
    world.course.save()
    assignment = world.assign(json.dumps({k: v for k, v in LECTURE.items() if k != "language"}))
    client = world.student()
    fill_in(client, assignment, {"1.1.s": "1,125"})
    Course.objects.update(language="en")
    confirm(client, client.get(url("hand-in", assignment)))
    assert written(Submission.objects.get()) == "1.125"
    assert "is a point" in text_of(world.student(1).get(url("work", assignment)))


@PHONES
@pytest.mark.parametrize(("language", "half"), [("pl", "0,5"), ("en", "0.5")])
def test_solutions_and_feedback_have_the_assignments_decimal_mark(world, phone, language, half):
    text = spec(language=language, learning_rate=0.5)
    assignment = world.assign(text, attempts=1, marks="at_once", solutions="at_once")
    work = world.hand_in(assignment, changes={"1.1.s": "0.5"})
    Submission.objects.update(language=language)
    client = world.student(headers={"Accept-Language": phone})
    for address in (url("solution", assignment), url("result", work)):
        assert set(re.findall(r"\b0[.,]5\b", text_of(client.get(address)))) == {half}
