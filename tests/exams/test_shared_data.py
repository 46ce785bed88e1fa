"""Several tasks on one table, which stays one table in each variant."""

import jsonschema
import pytest
import yaml

import grader
from grader.advice.checking import advice
from grader.authoring.exam_schema import exercise_or_exam_schema
from grader.authoring.starting_exam import starting_exam
from tests.exams.papers import errors

NEIGHBOURS = """\
variants: {seed: s}
data:
  points:
    model: knn
    samples:
      - {x: [1, 1], target: A}
      - {x: [2, 4], target: A}
      - {x: [8, 5], target: A}
      - {x: [3, 2], target: B}
      - {x: [5, 3], target: B}
    classify: [[1, 2]]
    distance: manhattan
tasks:
  - {data: points, spec: {k: 1}, points: 2}
  - {question: Why?, points: 1}
  - {data: points, spec: {k: 3}, points: 2}
  - {spec: bayes/screening, points: 2}
"""
TABLE = """\
variants: {seed: s}
data:
  trips:
    columns: [Rain, Distance, Travel]
    rows: [[dry, near, bike], [dry, near, bike], [dry, far, bike], [dry, far, bus],
           [wet, near, bus], [wet, far, bus], [dry, far, bike]]
    depth: 1
tasks:
  - {data: trips, spec: {model: id3}, points: 2}
  - {data: trips, spec: {model: naive_bayes, classify: [[dry, far]]}, points: 2}
"""


def test_each_task_has_the_data_and_its_own_settings():
    first, second, _ = grader.loads(NEIGHBOURS).exercises
    assert (first.spec.samples[2].x, second.spec.samples[2].x) == ([8, 5], [8, 5])


@pytest.mark.parametrize(("text", "key"), [(NEIGHBOURS, "samples"), (TABLE, "rows")])
def test_a_variant_has_one_table_that_is_fair_for_every_task(text, key):
    exam = grader.loads(text)
    tables = {repr(getattr(exam.exercises[0].spec, key))}
    for student in "abc":
        first, second = grader.variant(exam, student).exercises[:2]
        assert getattr(first.spec, key) == getattr(second.spec, key)
        tables.add(repr(getattr(first.spec, key)))
        for own, example in zip((first, second), exam.exercises, strict=False):
            assert len(own.key.events) == len(example.key.events)
            assert "tie" not in {each.code for each in advice(own, is_example=False)}
    assert len(tables) == 4


def test_the_exams_drawing_serves_each_task():
    exam = grader.loads(NEIGHBOURS.replace("seed: s", "seed: s, drawing: 2"))
    assert [each.spec.variants.drawing for each in exam.exercises] == [2, 2, 2]


def test_the_table_is_printed_once():
    page = grader.sheet(grader.loads(TABLE), "md")
    assert (page.count("wet | near | bus"), page.count("see task 1.")) == (1, 1)


def test_shuffled_tasks_stay_with_their_data():
    exam = grader.loads("shuffle: true\n" + NEIGHBOURS)
    orders = {tuple(task.place for task in grader.variant(exam, id).tasks) for id in "abcdef"}
    assert orders == {(1, 2, 3, 4), (4, 1, 2, 3)}


def test_an_own_algorithm_shares_some_of_its_givens():
    exam = grader.loads(
        "data: {d: {model: custom, given: {x: [1, 2, 3]}, algorithm: 's = a * sum(x)'}}\n"
        "tasks: [{data: d, spec: {given: {a: 2}}, points: 1},\n"
        "        {data: d, spec: {given: {a: 5}}, points: 1}]\n"
    )
    assert [each.key.events[-1].result for each in exam.exercises] == [12, 30]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("[8, 5]", "[8, five]", 8, "'five' is not a number"),
        ("distance:", "distanse:", 12, "did you mean 'distance'"),
        ("points, spec: {k: 3}", "pionts, spec: {k: 3}", 16, "did you mean 'points'"),
        ("{k: 3}", "knn/vote", 16, "write this task's spec in place"),
        ("data:\n", "data:\n  spare: {k: 1}\n", 3, "no task works on it"),
    ],
)
def test_an_error_in_the_data_is_told_once_at_its_line(old, new, line, words):
    ((at, message),) = errors(NEIGHBOURS.replace(old, new))
    assert (at, words in message) == (line, True)


def test_data_cannot_vary_for_only_some_of_its_tasks():
    text = NEIGHBOURS.replace("variants: {seed: s}", "title: A")
    ((line, message),) = errors(text.replace("{k: 1}", "{k: 1, variants: {seed: s}}"))
    assert (line, "only some of its tasks have variants" in message) == (3, True)


def test_a_task_may_set_its_ranges_and_leave_the_seed_to_the_exam():
    text = NEIGHBOURS.replace("    distance:", "    variants: {keep: [classify]}\n    distance:")
    own = grader.variant(grader.loads(text), "a").exercises[0]
    assert own.spec.classify == grader.loads(text).exercises[0].spec.classify


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_new_exam_works_as_it_stands(lang):
    text = starting_exam(lang)
    jsonschema.validate(yaml.safe_load(text), exercise_or_exam_schema())
    own = grader.variant(grader.loads(text.replace("# shuffle", "shuffle")), "a")
    assert (own.points, own.language_or(None)) == (20, lang)
    assert [task.choice.correct for task in own.tasks if task.choice] == [{2}]
