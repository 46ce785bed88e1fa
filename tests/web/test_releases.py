"""A change that would show marks or solutions says so, and asks first."""

import random
import re
from datetime import timedelta

import pytest
from django.db import transaction

from grader.web import releases, sheets
from grader.web.models import Assignment, Member, Release, Sheet
from grader.web.words import in_words
from tests.web.posting import submit
from tests.web.world import TOMORROW, YESTERDAY, spec, text_of, url

LAST_YEAR = f"{TOMORROW - timedelta(days=365):%Y-%m-%dT%H:%M}"
MARKS, SOLUTION = "will see their marks at once: ", "will see the solution at once: "


def saved(world, assignment, **values):
    return submit(world.staff, world.staff.get(url("terms", assignment)), "Save", values)


def extended(world, assignment, index, **values):
    page = world.staff.get(url("sheet", assignment, world.students[index]))
    return submit(world.staff, page, "Save", values)


def sees_solution(world, assignment, index=0):
    return world.student(index).get(url("solution", assignment)).status_code == 200


@pytest.fixture
def homework(world):
    """One of the three students has used their only attempt."""
    assignment = world.assign(deadline=TOMORROW, attempts=1, solutions=Release.AFTER_DEADLINE)
    world.hand_in(assignment)
    return assignment


def test_last_year_in_a_deadline_is_saved_only_after_a_yes(world, homework):
    asked = saved(world, homework, deadline=LAST_YEAR)
    for sentence in (
        f"{LAST_YEAR.replace('T', ' ')} UTC, is in the past. Students who cannot hand in: 2.",
        f"{MARKS}1. With attempts left: 0.",
        f"{SOLUTION}3. With attempts left: 2.",
    ):
        assert sentence in text_of(asked)
    assert not sees_solution(world, homework)
    assert "Saved." in text_of(submit(world.staff, asked, "Yes, save it"))
    assert sees_solution(world, homework)


def test_last_year_is_also_asked_about_before_any_student_has_joined(world):
    assignment = world.assign(is_open=False, solutions=Release.AFTER_DEADLINE)
    Member.objects.exclude(key=None).delete()
    asked = saved(world, assignment, deadline=LAST_YEAR, is_open="on")
    assert "who join the course will see the solution" in text_of(asked)
    assert not Assignment.objects.get().is_open


def test_the_year_can_be_corrected_on_the_page_that_asks(world, homework):
    asked = saved(world, homework, deadline=LAST_YEAR, title="Renamed")
    submit(world.staff, asked, "Save", {"deadline": "2099-01-01T10:00"})
    assert Assignment.objects.values_list("title", "deadline__year").get() == ("Renamed", 2099)


@pytest.mark.parametrize("meanwhile", ["a hand-in", "other settings", "other fields"])
def test_a_yes_holds_only_for_what_was_asked(world, homework, meanwhile):
    asked, values = saved(world, homework, deadline=LAST_YEAR), {}
    if meanwhile == "a hand-in":
        world.hand_in(homework, 1)
    elif meanwhile == "other settings":
        Assignment.objects.update(counts_best=True)
    else:
        values = {"title": "Another"}
    again = submit(world.staff, asked, "Yes, save it", values)
    assert (again.status_code, sees_solution(world, homework)) == (409, False)
    submit(world.staff, again, "Yes, save it")
    assert sees_solution(world, homework)


@pytest.mark.parametrize(
    "values",
    [{"title": "New"}, {"deadline": "2099-01-01T10:00"}, {"attempts": "5"}, {"is_open": None}],
)
def test_a_change_that_shows_nothing_is_saved_at_once(world, homework, values):
    assert "Saved." in text_of(saved(world, homework, **values))


def test_taking_back_the_last_extension_asks(world, homework):
    extended(world, homework, 1, deadline="2099-01-01T10:00")
    Assignment.objects.update(deadline=YESTERDAY)
    asked = extended(world, homework, 1, deadline="")
    assert (f"{SOLUTION}3." in text_of(asked), sees_solution(world, homework)) == (True, False)


def test_erasing_the_student_with_the_last_extension_asks(world, homework):
    extended(world, homework, 1, deadline="2099-01-01T10:00")
    Assignment.objects.update(deadline=YESTERDAY)
    asked = world.staff.post(url("erase", world.students[1]), {"confirm": "s1"})
    assert (f"{SOLUTION}2." in text_of(asked), Member.objects.count()) == (True, 4)
    submit(world.staff, asked, "Yes, erase it")
    assert (sees_solution(world, homework), Member.objects.count()) == (True, 3)


def test_more_time_for_a_student_who_has_seen_the_solution_asks(world, homework):
    Assignment.objects.update(deadline=YESTERDAY)
    asked = extended(world, homework, 1, deadline="2099-01-01T10:00")
    assert "may have seen their solution, and can hand in again: 1." in text_of(asked)


def test_a_solution_to_numbers_that_others_still_work_on_is_named(world):
    assignment = world.assign(spec(), attempts=1, marks=Release.AT_ONCE)
    world.hand_in(assignment)
    asked = saved(world, assignment, solutions=Release.AT_ONCE)
    assert "the same numbers, and can still hand in: 2." in text_of(asked)


def test_another_time_zone_moves_no_deadline(world, homework):
    page = world.staff.get(url("course-settings", world.course))
    told = submit(world.staff, page, "Save", {"time_zone": "Pacific/Kiritimati"})
    assert f"{TOMORROW + timedelta(hours=14):%Y-%m-%d %H:%M}" in text_of(told)
    assert Assignment.objects.get().deadline == TOMORROW


def test_the_counts_are_those_of_the_students_whose_pages_change(world):
    """Random changes of every setting are held against what the students' own pages then show."""
    assignment, chance = world.assign(spec()), random.Random(3)
    results = [url("result", world.hand_in(assignment, index)) for index in (0, 0, 1)][1:]
    sheets.issued_to(assignment, world.students[2])
    clients = [world.student(index) for index in range(3)]
    choices = {
        "is_open": [True, True, False],
        "deadline": [None, YESTERDAY, YESTERDAY, TOMORROW],
        "attempts": [None, 1, 2],
        "marks": list(Release),
        "solutions": list(Release),
    }

    def seeing():
        marks = {n for n, page in enumerate(results) if "Score" in text_of(clients[n].get(page))}
        replies = (client.get(url("solution", assignment)) for client in clients)
        return marks, {n for n, reply in enumerate(replies) if reply.status_code == 200}

    before, releasing = seeing(), 0
    for _ in range(60):
        if chance.random() < 0.7:
            changed, consequences_of = Assignment.objects.get(), releases.of_terms
            for name in chance.sample(list(choices), 3):
                setattr(changed, name, chance.choice(choices[name]))
        else:
            changed = chance.choice(Sheet.objects.order_by("pk"))
            changed.deadline = chance.choice([None, None, TOMORROW])
            changed.extra_attempts, consequences_of = (
                chance.choice([0, 0, 1]),
                releases.of_extension,
            )
        with transaction.atomic():
            told = in_words(consequences_of(changed).sentences)
            changed.save()
        after = seeing()
        gained = [len(new - old) for old, new in zip(before, after, strict=True)]
        said = [sum(map(int, re.findall(rf"{each}(\d+)", told))) for each in (MARKS, SOLUTION)]
        assert said == gained
        before, releasing = after, releasing + bool(gained[1])
    assert releasing > 2
