"""An exam adds its tasks up, and a person's word comes before the product's."""

from dataclasses import replace

import pytest

import grader
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.marking import rulings
from tests.marking.cases import KEY, LECTURE
from tests.sheets import lecture

EXAM = """
tasks:
  - {spec: perceptron/lecture, points: 10}
  - {spec: bayes/screening, points: 6}
  - {question: Why can one perceptron not learn XOR?, points: 4}
scale: {"3": 50%, "4": 70%, "5": 90%}
"""
FIRST_TASK = {"task1": KEY}
UNREADABLE = {"task1": KEY | {"1.1.s": "?!"}}
DOUBT = Text("Two students handed in this work.")


@pytest.fixture(scope="module")
def exam():
    return grader.loads(EXAM)


def outcome(result):
    return result.status, result.points, result.grade


def test_the_points_of_the_tasks_add_up_to_a_grade(exam):
    result = grader.grade(exam, FIRST_TASK, marks={3: 4})
    assert [result.earned(task) for task in exam.tasks] == [10, 0, 4]
    assert (outcome(result), result.score) == (("graded", 14, "4"), 0.7)


def test_there_is_no_grade_until_a_person_has_marked_the_question(exam):
    result = grader.grade(exam, FIRST_TASK)
    assert outcome(result) == ("review", 10, None)
    assert [doubt.arguments for doubt in result.review_reasons] == [{"number": 3}]


def test_a_task_in_doubt_holds_the_exam_until_it_is_marked_or_accepted(exam):
    result = grader.grade(exam, UNREADABLE, marks={3: 4})
    assert (result.status, result.grade) == ("review", None)
    one_sum_of_twelve = 10 * 0.4 / 12
    accepted = rulings.accepted(result)
    assert outcome(accepted) == ("graded", pytest.approx(14 - one_sum_of_twelve), "3")
    marked = grader.grade(exam, UNREADABLE, marks={1: 7, 3: 4})
    assert outcome(marked) == ("graded", 11, "3")


def test_a_refused_exam_has_no_points(exam, tmp_path):
    result = grader.grade(exam, tmp_path / "absent.csv", marks={3: 4})
    assert (outcome(result), result.score) == (("refused", None, None), None)


@pytest.mark.parametrize(("marks", "tasks_kept"), [({3: 4}, [1, 2]), ({}, [])])
def test_a_score_for_the_whole_exam_is_final(exam, marks, tasks_kept):
    result = rulings.with_score(grader.grade(exam, FIRST_TASK, marks=marks), Number(9, 10))
    assert (outcome(result), list(result.results)) == (("graded", 18, "5"), tasks_kept)


def test_a_doubt_about_the_whole_exam_holds_it_until_it_is_accepted(exam):
    result = rulings.sent_to_review(grader.grade(exam, FIRST_TASK, marks={3: 4}), [DOUBT])
    assert outcome(result) == ("review", 14, None)
    assert outcome(rulings.accepted(result)) == ("graded", 14, "4")


def test_an_exam_that_was_never_marked_cannot_be_accepted(exam):
    unmarked = grader.ExamResult(
        exam, None, {}, {1: Number(1), 2: Number(1), 3: Number(1)}, [DOUBT]
    )
    assert rulings.accepted(unmarked).status == "review"


def test_a_persons_score_is_one_more_item_and_the_items_still_add_up():
    result = rulings.with_score(grader.grade(LECTURE, KEY), Number(3, 4))
    assert [item.amount for item in result.items] == [0.4, 0.15, 0.3, 0.15, -0.25]
    assert (result.score, len(result.marks)) == (0.75, len(KEY))


def test_a_persons_score_replaces_verdicts_that_were_in_doubt():
    in_doubt = rulings.sent_to_review(grader.grade(LECTURE, KEY), [DOUBT])
    result = rulings.with_score(in_doubt, Number(3, 4))
    assert (in_doubt.status, result.status, result.marks) == ("review", "graded", [])
    assert [item.amount for item in result.items] == [0.75]


def test_work_without_a_score_stays_in_review_when_accepted():
    no_first_weights = grader.grade(lecture(weights="student"), KEY)
    assert rulings.accepted(no_first_weights).status == "review"


@pytest.mark.parametrize(("points", "third"), [(None, "33.3"), (100, "33.3"), (99.5, "33.17")])
def test_points_have_one_decimal_from_a_hundred_up_and_two_below(points, third):
    result = grader.grade(lecture(points=points), {})
    assert result.in_points(Number(1, 3)) == Number(third)


def test_an_exam_with_no_task_marked_has_no_points(exam):
    assert grader.ExamResult(exam, None, {}, {}).points is None


def test_an_exam_belongs_to_the_student_that_the_work_names(exam):
    assert grader.grade(exam, {"student": "s1", "answers": FIRST_TASK}).student == "s1"


def test_a_variant_belongs_to_the_student_that_it_was_drawn_for(exam):
    assert grader.grade(LECTURE.labelled(student="s7"), KEY).student == "s7"
    assert grader.ExamResult(replace(exam, student="s7"), None, {}, {}).student == "s7"


def test_a_persons_points_for_a_task_come_before_its_own_score(exam):
    result = grader.ExamResult(exam, None, {1: grader.grade(LECTURE, KEY)}, {1: Number(7)})
    assert result.earned(exam.tasks[0]) == 7
