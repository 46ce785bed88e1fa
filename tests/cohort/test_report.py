"""What to teach again, and signs of copying."""

import re

import pytest

import grader
from grader.specs.loading import bundled
from tests.cohort import classroom, copiers
from tests.cohort.classroom import as_json, with_slips
from tests.contract.student import Student
from tests.sheets import key, lecture


def under(exercise, code):
    rule = next(rule for rule in exercise.wrong_rules if rule.code == code)
    return Student(exercise, rules=[rule]).work().answers


def test_the_report_counts_first_mistakes_and_misconceptions(course):
    for each, code in zip(
        course.people, ("bias_left_out", "stale_weights", "stale_weights"), strict=False
    ):
        each.files = {"a.json": as_json(under(course.exercise, code))}
    course.people[3].files = {"a.jpg": b"\xff\xd8\xff"}
    course.mark()
    report = course.report
    assert re.findall("<h2>(.*?)</h2>", report)[:2] == ["Sheets that need a person", "Scores"]
    assert re.findall(r'"shade[1-4]">(\d)', report) == ["1", "2"]
    assert re.findall(r"(\d) of 5\. <code>(\w+)", report) == [
        ("2", "stale_weights"),
        ("1", "bias_left_out"),
    ]
    lesson = report[report.index("<h2>Misconceptions") : report.index("<h2>Signs")]
    assert ("A student wrote" in lesson, "Simulated" in lesson) == (True, False)
    assert ("shares one" in report, "None were found" in report) == (False, True)


@pytest.mark.parametrize(
    ("spec", "taught", "setting"),
    [
        ({}, {"rule": "error"}, "rule: error"),
        ({}, {"train_bias": False}, "train_bias: false"),
        ({}, {"epoch_error": "running"}, "epoch_error: running"),
        ({"learning_rate": 2}, {"learning_rate": 1}, "learning_rate: 1"),
        ({"weights": [0, 0], "bias": 0}, {"at_zero": "high"}, "at_zero: high"),
    ],
)
def test_a_shared_mistake_names_the_setting_that_fits(course, spec, taught, setting):
    course.use(**spec)
    for each in course.people[:4]:
        each.files = {"a.json": as_json(key(lecture(**spec | taught)))}
    assert setting in course.mark().stdout
    assert f"<code>{setting}</code>" in course.report
    assert "The same rare slips" not in course.report


@pytest.mark.parametrize("name", [name for name in bundled() if grader.load(name).wrong_rules][::3])
def test_any_models_class_gets_a_report(course, name):
    exercise = grader.load(name)
    wrong = Student(exercise, rules=exercise.wrong_rules[:1]).work().answers
    for each in course.people[1:]:
        each.files = {"a.json": as_json(wrong)}
    course.people[0].files = {"a.json": as_json(key(exercise))}
    classroom.write_zip("in.zip", classroom.moodle_files(course.people))
    assert classroom.run("grade", name, "in.zip", "-o", "out", "--lang", "en").exit_code == 0
    assert ("shares one" in course.report) == (grader.grade(exercise, wrong).score < 1)


def test_shared_slips_are_shown_to_the_instructor_alone_and_cost_nothing(course):
    answers = with_slips(course.exercise, 2, 5)
    course.people[0].files = {"a.json": as_json(answers)}
    course.mark()
    alone = course.grades[0], course.feedback(0)
    course.people[1].files = course.people[0].files
    course.mark()
    assert course.report.count("The same rare slips") == 1
    assert (course.grades[0], course.feedback(0)) == alone


@pytest.mark.parametrize("how", ["right", "with a slip", "with its code", "from an absentee"])
def test_work_on_anothers_variant_goes_to_a_person_and_its_student_is_not_accused(course, how):
    course.use(variants={"seed": "copy"})
    source, copier = course.people[:2]
    theirs = course.variant(source)
    answers = key(theirs)
    if how == "with a slip":
        answers = Student(theirs, slips={"1.2.s": lambda value, _: value + 1}).work().answers
    head = {"variant": theirs.code} if how == "with its code" else {}
    source.files = copier.files = {"a.json": as_json(answers, **head)}
    if how == "from an absentee":
        source.files = {}
    course.mark()
    signs = course.report[course.report.index("<h2>Signs") : course.report.index("<h2>All")]
    assert (signs.count("<li>"), source.name in signs, copier.name in signs) == (1, True, True)
    assert (bool(course.grades[0]), course.grades[1]) == (bool(source.files), "")
    assert not re.search(f"(?i)variant|{source.name}", course.feedback(1).partition("<body>")[2])


def test_planted_copies_are_found_and_honest_pairs_are_not():
    trials = [copiers.trial(lecture(), kind, seed=1) for kind in copiers.CLASSES]
    found, planted, honest = map(sum, zip(*trials, strict=True))
    assert (planted > 20, found >= 0.9 * planted, honest <= len(trials)) == (True, True, True)
