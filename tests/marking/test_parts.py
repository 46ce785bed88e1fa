"""An exercise in parts (a), (b), (c), each with its own words, values and points."""

import re

import pytest

import grader
from grader.marking.worth import worth_by_id
from tests.contract.student import Student
from tests.sheets import as_json, exercise, key, lecture, marked, without

# The joints are 0.08 and 0.24, the evidence is 0.32, and the posteriors are 0.25 and 0.75.
BAYES = {
    "model": "bayes",
    "classes": [
        {"name": "A", "prior": 0.2, "likelihood": 0.4},
        {"name": "B", "prior": 0.8, "likelihood": 0.3},
    ],
    "parts": [
        {"text": "Find **P(x)**.", "ask": ["joint", "evidence"], "points": 3},
        {"text": "Find the posteriors.", "ask": ["posterior"], "points": 5},
        {"text": "Decide.", "points": 2},
    ],
}
EPOCHS = [
    {"text": "Work the first epoch.", "ask": ["1"], "points": 6},
    {"text": "Give the weights in the second.", "ask": ["2.w"], "points": 4},
]


def points_by_part(result):
    worth = result.exercise.spec.points
    return {item.code: float(item.exact * worth) for item in result.items}


def test_the_parts_points_add_up():
    result = grader.grade(exercise(BAYES), key(exercise(BAYES)))
    assert (result.points, points_by_part(result)) == (10, {"part1": 3, "part2": 5, "part3": 2})


def test_a_later_part_follows_from_the_students_own_earlier_one():
    values = {"joint1": 0.08, "joint2": 0.02, "evidence": 0.1, "posterior1": 0.8, "posterior2": 0.2}
    sheet = {f"classify.1.{name}": value for name, value in (values | {"class": "A"}).items()}
    result = grader.grade(exercise(BAYES), sheet)
    assert marked(result, "wrong") == ["classify.1.joint2"]
    assert (result.status, points_by_part(result)) == (
        "graded",
        {"part1": 2, "part2": 5, "part3": 2},
    )


def test_one_slip_costs_what_the_author_gave_for_the_value():
    parts = [EPOCHS[0], {"text": "Give the error.", "ask": ["2.error"], "points": 4}]
    spec = lecture(parts=parts, points=None)
    assert grader.grade(spec, key(spec) | {"2.error": 77}).points == 6


def test_a_part_that_is_left_out_costs_its_points_alone():
    spec = lecture(parts=EPOCHS, points=None)
    result = grader.grade(spec, without(key(spec), "2."))
    assert (result.status, result.points) == ("graded", 6)


def test_a_place_stands_for_its_values_and_a_name_in_it_for_some():
    asked = set(key(lecture(parts=EPOCHS, points=None)))
    usual = key(lecture())
    assert asked == {id for id in usual if re.match(r"1\.|2\.\d\.w\d", id)}
    assert set(key(lecture(ask=["1", "2.w"]))) == asked


def test_a_part_of_unchanged_values_earns_only_in_a_step_that_is_worked():
    """The lecture's first sample is classified rightly, so its weights stay (2, 3)."""
    parts = [
        {"text": "Sum.", "ask": ["1.1.s", "1.1.y"], "points": 1},
        {"text": "Weights.", "ask": ["1.1.w"], "points": 1},
    ]
    spec = lecture(parts=parts, points=None)
    first = {"1.1.s": 8, "1.1.y": 1}
    assert grader.grade(spec, first).points == 2
    assert grader.grade(spec, {}).points == 0
    assert grader.grade(spec, first | {"1.1.w1": 5, "1.1.w2": 3}).points == 1.5
    assert grader.grade(spec, first | {"1.1.w1": 2, "1.1.w2": 3}).points == 2


@pytest.mark.parametrize("name", ["perceptron/lecture", "kmeans/plane", "id3/root"])
def test_a_values_worth_is_what_a_sheet_without_it_loses(name):
    spec = grader.load(name)
    worths = worth_by_id(spec)
    assert sum(worths.values()) == 1
    id = next(iter(worths))
    assert (
        grader.grade(spec, without(Student(spec).work().answers, id)).exact_score == 1 - worths[id]
    )


def test_the_words_and_points_of_parts_change_no_variant():
    first = lecture(parts=EPOCHS, points=None, variants={"seed": "parts"})
    reworded = [part | {"text": "Other words.", "points": 1} for part in EPOCHS]
    second = lecture(parts=reworded, points=None, variants={"seed": "parts"})
    fewer = lecture(
        parts=[EPOCHS[0], EPOCHS[1] | {"ask": ["2.b"]}], points=None, variants={"seed": "parts"}
    )
    one, two, three = (grader.variant(each, "s1") for each in (first, second, fewer))
    assert (one.code, key(one)) == (two.code, key(two))
    assert one.code != three.code


@pytest.mark.parametrize("format", ["html", "md", "csv", "yaml"])
def test_a_sheet_has_each_parts_words_and_points(format):
    text = re.sub(r"<[^>]+>|[*\\]", "", grader.sheet(exercise(BAYES), format))
    assert "(a) Find P(x). [3 pt]" in text
    assert "(c) Decide. [2 pt]" in text


def test_the_feedback_and_its_json_name_the_parts():
    result = grader.grade(exercise(BAYES, language="ru"), key(exercise(BAYES)))
    assert "(б)" in grader.render(result, "text")
    assert [item["possible"] for item in as_json(result)["items"]] == [0.3, 0.5, 0.2]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"points": 12}, "the parts add up to 10"),
        ({"ask": ["class"]}, "cannot be used together with 'parts'"),
        ({"marking": {"shares": {"joints": 1}}}, "the parts' points are the shares"),
        ({"parts": BAYES["parts"][::-1]}, "earlier parts take all its values"),
        ({"parts": [BAYES["parts"][0] | {"ask": ["evidense"]}] * 2}, "did you mean 'evidence'"),
        ({"parts": [BAYES["parts"][0] | {"ask": ["classify.7"]}] * 2}, "check its place"),
        ({"parts": BAYES["parts"][:1]}, "give 2 to 10 parts"),
        ({"parts": [{"text": "x", "points": "many"}, {"text": "y"}]}, "is not a number"),
    ],
)
def test_errors_name_the_cause(changes, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(BAYES, **changes)


def test_the_sheet_says_nothing_of_values_that_no_part_asks_for():
    parts = [{"text": "Sums.", "ask": ["s"], "points": 1}, EPOCHS[0] | {"ask": ["y"]}]
    whole, some = (
        grader.sheet(lecture(epochs=1, **own), "md")
        for own in ({}, {"parts": parts, "points": None})
    )
    for words in ("Epoch error:", "write the weights"):
        assert (words in whole, words in some) == (True, False)


def test_a_decision_follows_from_the_one_posterior_that_is_asked():
    parts = [BAYES["parts"][0], {"text": "P(A|x).", "ask": ["posterior1"], "points": 5}]
    spec = exercise(BAYES, parts=[*parts, {"text": "Decide.", "ask": ["class"], "points": 2}])
    values = {"joint1": 0.08, "joint2": 0.24, "evidence": 0.1, "posterior1": 0.8, "class": "A"}
    result = grader.grade(spec, {f"classify.1.{name}": value for name, value in values.items()})
    assert (marked(result, "wrong"), result.points) == (["classify.1.evidence"], 9)


class TestWorkThatIsTypedPartByPart:
    SAMPLES = [{"x": [1, 1], "target": 1}, {"x": [3, 2], "target": -1}]  # noqa: RUF012
    EPOCH = "(a)\nt = 1: s = 8, y = 1\nt = 2: s = 15, y = 1, w1 = -1, w2 = 1, b = 2\n"

    def graded(self, tmp_path, first, second, text, samples=SAMPLES):
        parts = [{"text": "Do.", "ask": ask, "points": 3} for ask in (first, second)]
        (tmp_path / "work.txt").write_text(text, encoding="utf-8")
        spec = lecture(samples=samples, epochs=1, parts=parts, points=None)
        return grader.grade(spec, tmp_path / "work.txt")

    @pytest.mark.parametrize(
        ("last", "wrong", "points"),
        [
            ("(b) Final weights: w1 = -1, w2 = 1, b = 2", [], 6),
            ("b) w1 = 5, w2 = 1, b = 2", ["final.w1"], 5),
            ("", [], 6),  # the work shows them
        ],
    )
    def test_a_letter_leads_to_its_part(self, tmp_path, last, wrong, points):
        result = self.graded(tmp_path, ["s", "y", "1.w", "1.b"], ["final"], self.EPOCH + last)
        assert (result.status, marked(result, "wrong"), result.points) == ("graded", wrong, points)

    @pytest.mark.parametrize("first", ["w1 = 2, w2 = 3, b = 3", "w = (2, 3), b = 3"])
    def test_weights_of_steps_that_are_not_named_go_to_a_person(self, tmp_path, first):
        samples = [*self.SAMPLES, {"x": [-1, -2], "target": 1}]
        sums = "(a)\ns = 8, y = 1\ns = 15, y = 1\ns = 1, y = 1\n"
        text = f"{sums}(b)\n{first}\n" + "w1 = -1, w2 = 1, b = 2\n" * 2
        result = self.graded(tmp_path, ["s", "y"], ["w", "b"], text, samples)
        assert result.reason_codes == ["unplaced_numbers"]


def test_a_markdown_sheet_with_a_large_image_is_read(tmp_path):
    image = f"![net](data:image/png;base64,{'QUJD' * 9000})"
    (tmp_path / "work.md").write_text(f"{image}\n\nt = 1: s = 8, y = 1\n", encoding="utf-8")
    assert marked(grader.grade(lecture(), tmp_path / "work.md"), "correct") == ["1.1.s", "1.1.y"]
