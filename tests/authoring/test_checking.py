import re

from grader.authoring.checking import advice
from tests.sheets import exercise, lecture, values

TIED = {"model": "kmeans", "samples": [0, 2, 4], "centres": [0, 4]}


def told(spec, code):
    return [each.message for each in advice(spec) if each.code == code]


def test_the_lectures_workload():
    (message,) = told(lecture(), "workload")
    assert "Steps: 12; updates: 5; values to write: 93" in message
    assert "The largest number is -16, at 2.3.s. All numbers are whole." in message


def test_a_tie_is_named_and_each_suggestion_mends_it():
    assert "1.2.cluster" in told(exercise(TIED), "tie")[0]
    suggestions = told(exercise(TIED), "suggestion")
    assert len(suggestions) == 3
    for message in suggestions:
        name, item, new = re.match(
            r"Change (\w+), item (\d).* from \d+ to (\d+),", message
        ).groups()
        points = list(TIED[name])
        points[int(item) - 1] = int(new)
        assert told(exercise(TIED, **{name: points}), "tie") == []


def test_a_sum_of_zero():
    spec = lecture(bias=-5)
    assert values(spec)["1.1.s"] == "0"
    assert "1.1.y" in told(spec, "at_zero")[0]


def test_a_decision_that_rounding_could_turn():
    spec = exercise(TIED, samples=[[0, 0], [9, 1]], centres=[[0, 30], [1, 30]], decimals=1)
    assert "1.1.cluster" in told(spec, "close_decision")[0]
    assert told(exercise(TIED, samples=[0, 1, 9]), "close_decision") == []


def test_no_convergence():
    assert told(lecture(stop={"max_epochs": 2}), "no_convergence")
    assert not told(lecture(), "no_convergence")


def test_a_bias_of_zero_that_never_changes_hides_its_being_left_out():
    hidden = told(lecture(bias=0, train_bias=False), "hidden_misconception")
    assert any("bias_left_out" in message for message in hidden)
    assert not any("bias_left_out" in each for each in told(lecture(), "hidden_misconception"))


def test_a_small_space_of_variants():
    spec = lecture(variants={"seed": "a", "keep": ["samples", "weights"]})
    assert "Some students will share one" in told(spec, "variants")[0]
