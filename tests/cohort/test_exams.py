"""A class's exams: tasks in several files, and questions that a person marks."""

import json
from pathlib import Path

import pytest

import grader
from tests.cohort.classroom import as_json
from tests.cohort.test_overrides import fill_in
from tests.sheets import key


@pytest.fixture
def exam_with(course):
    def with_second_task(task):
        Path("task.yaml").write_text(Path("homework.yaml").read_text())
        tasks = [{"spec": "task.yaml", "points": 6}, task | {"points": 4}]
        Path("homework.yaml").write_text(json.dumps({"tasks": tasks, "scale": {"pass": "50%"}}))
        for each in course.people:
            each.files = {"a.json": as_json({"task1": key(course.exercise)})}
        return grader.load("homework.yaml")

    return with_second_task


def test_a_question_is_marked_in_the_overrides(course, exam_with):
    exam_with({"question": "Why?"})
    course.people[0].files = {"a.json": as_json({"task1": key(course.exercise) | {"1.1.s": "?"}})}
    course.mark()
    assert course.grades == [""] * 6
    fill_in("task1.1.1.s: ", "task1.1.1.s: 8 ")
    fill_in("    2:  ", "    2: 1,5")
    course.mark_again()
    assert (course.grades[:2], "pass" in course.feedback(0)) == (["15.00", ""], True)


def test_marking_the_question_gives_a_blank_exercise_no_zero(course, exam_with):
    course.people[0].files = {"a.xlsx": grader.sheet(exam_with({"question": "Why?"}), "xlsx")}
    course.mark()
    fill_in("    2:  ", "    2: 3")
    course.mark_again()
    assert (course.grades[0], "The sheet has no answers." in course.report) == ("", True)
    fill_in("    1:  ", "    1: 0")
    course.mark_again()
    assert course.grades[0] == "6.00"


def test_a_file_that_names_no_task_may_hold_the_missing_one(course, exam_with):
    exam_with({"spec": "bayes/screening"})
    work = grader.render(grader.solve(grader.load("bayes/screening")), "md")
    course.people[0].files |= {"second.md": work.encode()}
    course.people[1].files |= {"second.md": f"# Task 2\n{work}".encode()}
    course.mark()
    assert course.grades[:3] == ["", "20.00", "12.00"]
    assert "nothing could be read in second.md" in course.report
