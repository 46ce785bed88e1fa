"""The points that a key prints beside its steps."""

import json
from fractions import Fraction

import pytest

import grader
from grader.engine.numbers import Number
from grader.rendering import any_documents
from grader.rendering.grids import Rows
from grader.rendering.keys import marking_key
from grader.rendering.pdf import compiled
from grader.rendering.writer import Writer
from grader.specs.loading import bundled
from tests.rendering.test_pdf import text
from tests.sheets import LECTURE, key, lecture


def steps(exercise, points):
    """The points of each row and field, as printed."""
    words = Writer(exercise, "text", "en").markup
    printed = [
        words(each)
        for grid in marking_key(exercise, Number(points)).grids
        for part in grid.parts
        for each in (
            [row[-1].content for row in part.rows]
            if isinstance(part, Rows)
            else [field.points for field in part.fields]
        )
    ]
    return [Fraction(each.split(" pt")[0].split()[-1]) for each in printed if each]


def printed_key(subject):
    source = any_documents.key(subject, "pdf", "en")
    return text(compiled([source], any_documents.host(subject), duplex=False))


@pytest.mark.parametrize("name", bundled())
def test_the_steps_add_up_to_the_points(name):
    exercise = grader.load(name)
    if not hasattr(exercise, "form"):
        pytest.skip("an exam has no steps of its own")
    assert sum(steps(exercise, 7)) == 7


def test_a_step_has_the_shares_of_its_values():
    """Of 12 points, a sum has 0.4 ÷ 12, an output 0.15 ÷ 12, and a changed weight 0.3 ÷ 15.

    The 30 checks have 0.15 ÷ 30 each, and two of them are in each row.
    """
    without_update, with_update, *_, error, stop = steps(lecture(), 12)[:6]
    assert (without_update, with_update) == (Fraction("0.67"), Fraction("1.39"))
    assert error == stop == Fraction("0.06")


def test_a_step_has_what_the_grader_takes_for_leaving_it_out():
    exercise = grader.load("bayes/inspection")
    answers = {id: value for id, value in key(exercise).items() if not id.startswith("classify.2.")}
    assert len(answers) < len(key(exercise))
    lost = 10 * (1 - grader.grade(exercise, answers).score)
    assert float(steps(exercise, 10)[1]) == pytest.approx(lost, abs=0.01)


def test_values_that_are_not_asked_show_only_where_the_sheet_has_no_tables():
    assert "Decision boundary" not in printed_key(lecture())
    assert "Decision boundary" in printed_key(lecture(answer_tables=False))


def test_a_step_has_the_points_of_each_of_its_parts():
    parts = [
        {"text": "A.", "ask": ["1.s"], "points": 2},
        {"text": "B.", "ask": ["1.y"], "points": 6},
    ]
    written = printed_key(lecture(parts=parts))
    assert written.count("(a) 0.5, (b) 1.5") == 4


def test_a_task_has_the_exams_points_and_the_exam_one_line_on_follow_through():
    tasks = [{"spec": LECTURE | {"points": 50}, "points": 12}, {"spec": "id3/root", "points": 3}]
    written = printed_key(grader.loads(json.dumps({"tasks": tasks})))
    assert "1.39" in written and written.count("Charge each mistake once") == 1


def test_the_limit_on_one_slip_is_given_where_a_value_is_worth_more():
    marking = {"shares": {"updates": 90, "sums": 10}}
    assert "take off at most" not in printed_key(lecture(points=10))
    assert "take off at most 1.5 pt" in printed_key(lecture(points=10, epochs=1, marking=marking))
