"""Pools and shuffled tasks follow from the code, and no mark lands on another task."""

from xml.etree import ElementTree

import pytest

import grader
from grader.authoring import variants
from grader.jobs.exporting import export
from grader.rendering.any_documents import key
from tests.exams.papers import QUIZ, SHUFFLED, errors, right_answers

EXAM = grader.loads(SHUFFLED)


def layout(variant):
    return [(task.place, task.alternative) for task in variant.tasks]


def variant_where(test):
    return next(own for n in range(50) if test(own := grader.variant(EXAM, f"s{n}")))


def test_the_code_alone_gives_the_same_tasks():
    own = grader.variant(EXAM, "anna")
    assert layout(grader.variant(grader.loads(SHUFFLED), code=own.code)) == layout(own)
    assert [task.number for task in own.tasks] == [1, 2, 3, 4]


def test_issued_arrangements_stay_as_they_were():
    """Sheets that are out in a class depend on these."""
    own = grader.variant(EXAM, "anna")
    assert (own.code, layout(own)) == ("EN38-42AJ", [(1, 0), (4, 2), (2, 0), (3, 0)])


def test_a_released_exam_keeps_its_code():
    text = (
        "tasks: [{spec: perceptron/lecture, points: 10}, {question: Why?, points: 4},\n"
        "  {spec: bayes/screening, points: 6}]\nvariants: {seed: s}"
    )
    assert grader.variant(grader.loads(text), "anna").code == "HAPP-17KC"


def test_groups_take_turns():
    groups = [layout(variants.for_group(EXAM, index, "A")) for index in range(4)]
    assert all(len({place for place, _ in column}) == 4 for column in zip(*groups, strict=True))
    assert sorted(dict(each)[4] for each in groups) == [1, 1, 2, 2]


def test_another_key_keeps_the_code_but_other_options_or_another_order_do_not():
    def code(old, new):
        return grader.variant(grader.loads(SHUFFLED.replace(old, new)), "anna").code

    assert code("correct: a", "correct: b") == code("the bias", "the rate") == code("", "")
    assert code("[one, two, four]", "[two, one, four]") != code("", "")
    assert code("shuffle: true", "shuffle: false") != code("", "")


def test_a_mark_by_letter_finds_its_task_on_any_sheet():
    own = variant_where(lambda own: own.tasks[1].exercise)
    result = grader.grade(
        EXAM, {"variant": own.code, "answers": right_answers(own)}, marks={"b": 3}
    )
    assert (result.status, result.points) == ("graded", 8 + 3 + 1 + 2)


def test_a_mark_by_number_is_refused():
    with pytest.raises(grader.InputError, match="give its letter from the key, A to D"):
        grader.grade(EXAM, {}, marks={2: 3})


def test_the_key_has_the_letters_and_the_sheet_has_not():
    own = variant_where(lambda own: own.tasks[0].place == 2)
    assert "Task 1 (B)" in key(own, "md", None)
    assert "(B)" not in grader.sheet(own, "md")


@pytest.mark.parametrize("head", [{}, {"student": "anna"}])
def test_without_a_code_no_choice_is_final(head):
    exam = grader.loads("shuffle: true\nvariants: {seed: s}\n" + QUIZ)
    own = grader.variant(exam, head.get("student"))
    right = {f"task{task.number}": "b" if task.place == 1 else "a b" for task in own.tasks}
    assert grader.grade(exam, head | {"answers": right}).reason_codes == ["tasks_not_known"]
    known = grader.variant(exam, "anna")
    right = {f"task{task.number}": "b" if task.place == 1 else "a b" for task in known.tasks}
    assert grader.grade(exam, {"variant": known.code, "answers": right}).status == "graded"
    wrong = grader.grade(exam, head | {"answers": {"task1": "b", "task2": "b"}})
    assert wrong.reason_codes == ["tasks_not_known"]


def test_the_author_sees_every_task_of_a_pool_and_a_student_one():
    def questions(page):
        return sum(f"Which is {word}?" in page for word in ("even", "prime"))

    assert questions(grader.render(grader.solve(EXAM), "md")) == 2
    assert questions(grader.render(grader.solve(grader.variant(EXAM, "anna")), "md")) == 1


def test_a_pool_is_one_category_of_a_quiz():
    root = ElementTree.fromstring(export(EXAM, "moodle", 1, None).file)
    assert [each.get("type") for each in root][-3:] == ["category", "multichoice", "multichoice"]


@pytest.mark.parametrize(
    ("old", "new", "lines", "words"),
    [
        ("variants: {seed: s}", "title: A", [1, 8], "add variants: {seed"),
        ("correct: c}", "correct: c, points: 3}", [10], "it is worth 3, and its pool 2"),
        ("  - points: 2\n    pool", "  - \n    pool", [9, 10], "say what the question is worth"),
        ("  - points: 2", "  - question: Why?", [7], "move this into its tasks"),
        ("correct: c}", "corect: c}", [10], "did you mean 'correct'"),
    ],
)
def test_errors_in_a_pool(old, new, lines, words):
    found = errors(SHUFFLED.replace(old, new))
    assert [line for line, message in found if words in message] == lines
