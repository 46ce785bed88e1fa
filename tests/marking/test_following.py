"""The rules of following a student, each on one concrete sheet."""

import pytest

import grader
from tests.sheets import ANSWERS, as_json, key, lecture, marked, mistakes, values, without

LECTURE = lecture()
KEY = key(LECTURE)


def test_the_slides_have_one_wrong_value():
    result = grader.grade(LECTURE, ANSWERS / "slides.yaml")
    (wrong,) = [mark for mark in result.marks if mark.verdict == "wrong"]
    assert (wrong.id, wrong.written, wrong.expected, wrong.key) == ("2.3.s", "-6", "-16", "-16")
    assert {"2.4.b", "2.error", "3.1.s"} < set(marked(result, "missing"))
    assert (marked(result, "follow_through"), result.status) == ([], "graded")


def test_a_carried_slip_is_charged_once():
    result = grader.grade(LECTURE, ANSWERS / "carried-slip.csv")
    marks = {mark.id: mark for mark in result.marks}
    assert (marked(result, "wrong"), marked(result, "missing")) == (["1.2.w1"], [])
    assert marks["1.3.s"][1:5] == ("follow_through", "10", "10", "4")
    assert marks["1.3.y"].verdict == "correct"


@pytest.mark.parametrize("id", ["1.2.s", "1.2.y", "1.1.y", "1.2.w1", "1.3.b", "1.error", "final.b"])
def test_a_slip_that_is_not_carried_changes_nothing_else(id):
    result = grader.grade(LECTURE, KEY | {id: "-1" if id.endswith("y") else "77"})
    assert [mark.id for mark in result.marks if mark.verdict != "correct"] == [id]


def test_a_number_equal_to_the_key_is_never_wrong():
    carried_a_while = {"1.2.w1": "1", "1.3.s": "10", "1.3.w1": "1"}
    assert marked(grader.grade(LECTURE, KEY | carried_a_while), "wrong") == ["1.2.w1"]


def test_a_decision_equal_to_the_key_can_be_wrong():
    sheet = without(KEY, "1.4.", "2.", "3.", "final", "1.error", "1.stop")
    sheet = {id: value for id, value in sheet.items() if "check" not in id}
    sheet |= {"1.2.w1": "1", "1.3.s": "10", "1.3.w1": "1", "1.4.s": "7", "1.4.y": KEY["1.4.y"]}
    assert marked(grader.grade(LECTURE, sheet), "wrong") == ["1.2.w1", "1.4.y"]


def test_what_the_work_shows_may_be_left_out():
    unchanged = ("1.1.w", "1.1.b", "1.3.w", "3.4.w", "final", "1.stop", "2.stop", "3.stop")
    assert grader.grade(LECTURE, without(KEY, *unchanged)).score == 1


def test_an_update_left_out_but_made_is_only_missing():
    result = grader.grade(LECTURE, without(KEY, "1.2.w1"))
    assert (marked(result, "missing"), result.mistakes) == (["1.2.w1"], [])


def test_an_update_left_out_and_not_made_is_one_mistake():
    sheet = {"1.1.s": 8, "1.1.y": 1, "1.2.s": 15, "1.2.y": 1, "1.3.s": 24, "1.3.y": 1}
    result = grader.grade(LECTURE, sheet)
    assert mistakes(result) == [("slip", "update_skipped", ["1.2.w1", "1.2.w2", "1.2.b"])]
    assert (marked(result, "wrong"), marked(result, "follow_through")) == ([], ["1.3.s"])


def test_an_unreadable_value_spoils_nothing_else():
    result = grader.grade(LECTURE, KEY | {"1.2.w1": "minus one"})
    assert [(m.id, m.verdict) for m in result.marks if m.verdict != "correct"] == [
        ("1.2.w1", "unreadable")
    ]
    assert result.status == "review"


def test_a_wrong_stop_leaves_the_remaining_steps_missing():
    ending = {"2.stop": "yes", "final.w1": "-5", "final.w2": "3", "final.b": "1"}
    result = grader.grade(LECTURE, without(KEY, "3.") | ending)
    assert marked(result, "wrong") == ["2.stop"]
    assert "3.4.s" in marked(result, "missing")
    assert result.score < 0.75


def test_stopping_early_is_no_way_to_final_weights_that_were_asked():
    exercise = lecture(ask=["1.1.s", "final.w1"])
    result = grader.grade(exercise, {"1.1.s": "8", "final.w1": KEY["1.4.w1"]})
    assert marked(result, "wrong") == ["final.w1"]


def test_further_epochs_are_checked_but_not_scored():
    sheet = without(key(lecture(epochs=2)), "final") | {"2.4.s": "77"}
    result = grader.grade(lecture(epochs=1), sheet)
    assert (marked(result, "wrong"), result.score, result.status) == (["2.4.s"], 1, "graded")
    assert "costs nothing" in as_json(result)["mistakes"][0]["message"]


@pytest.mark.parametrize("word", ["yes", "no"])
def test_either_answer_is_right_at_the_limit_of_epochs(word):
    xor = grader.load("perceptron/xor")
    assert grader.grade(xor, key(xor) | {"3.stop": word}).score == 1


def test_final_weights_from_beyond_the_limit_are_wrong():
    exercise = lecture(stop={"max_epochs": 1}, ask=["final.w1"])
    assert marked(grader.grade(exercise, {"final.w1": KEY["2.4.w1"]}), "wrong") == ["final.w1"]


def test_an_unasked_mistake_is_charged_only_if_it_changed_an_asked_value():
    exercise = lecture(ask=["w1", "w2", "b"], epochs=1, epoch_error="none")
    harmless = grader.grade(exercise, key(exercise) | {"1.1.s": "9"})
    assert (marked(harmless, "wrong"), harmless.score) == (["1.1.s"], 1)
    turned = {"1.4.s": "1", "1.4.w1": "-5", "1.4.w2": "0", "1.4.b": "1"}
    harmful = grader.grade(exercise, without(key(exercise), "final") | turned)
    assert marked(harmful, "wrong") == ["1.4.s"]
    assert 0.85 <= harmful.score < 1


class TestOwnFirstWeights:
    exercise = lecture(weights="student", bias="student")

    def sheet(self, w1, w2, b):
        work = without(values(lecture(weights=[w1, w2], bias=b)), "final.boundary")
        return work | {"start.w1": w1, "start.w2": w2, "start.b": b}

    def test_the_choice_becomes_the_given(self):
        result = grader.grade(self.exercise, self.sheet(2, 3, 3))
        assert (result.score, result.status, marked(result, "follow_through")) == (1, "graded", [])

    def test_a_choice_that_needs_no_update_goes_to_review(self):
        assert grader.grade(self.exercise, self.sheet(-4, 4, 2)).status == "review"

    def test_work_without_its_choice_gets_no_score(self):
        result = grader.grade(self.exercise, KEY)
        assert (result.status, result.score) == ("review", None)
        assert "start.w1" in grader.render(result, "text")

    def test_a_blank_sheet_scores_zero(self):
        assert grader.grade(self.exercise, {}).score == 0


def test_a_negative_error_does_not_meet_the_stop_rule():
    answers = without(key(lecture()), "3.", "final") | {"2.error": "-2", "2.stop": "yes"}
    assert marked(grader.grade(lecture(), answers), "wrong") == ["2.error", "2.stop"]
