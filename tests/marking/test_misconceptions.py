"""Wrong rules used throughout: alone, in pairs, and beside slips."""

import pytest

import grader
from tests.marking.cases import FOUR_SAMPLES, FOUR_STEPS, adaline, codes, one_input, step, sums
from tests.sheets import LECTURE, exercise, key, lecture
from tests.simulated.slips import Slip
from tests.simulated.student import work

ONE_EPOCH = LECTURE | {"epochs": 1}
TWO_EPOCHS = LECTURE | {"epochs": 2, "epoch_error": "none"}


@pytest.mark.parametrize(
    ("spec", "rules", "slips", "leave_out"),
    [
        (FOUR_SAMPLES, "bias_not_updated", "", ["unchanged"]),
        (ONE_EPOCH | {"epoch_error": "none"}, "update_always update_sign", "", []),
        (FOUR_SAMPLES, "bias_left_out rate_left_out", "1.4.b", ["unchanged"]),
        (FOUR_SAMPLES, "bias_left_out input_left_out", "1.1.w2 1.2.e", ["unchanged"]),
        (TWO_EPOCHS, "stale_weights update_always", "1.1.w1 1.1.w2 1.3.w1", []),
        (ONE_EPOCH, "input_left_out update_always", "1.1.w1 1.1.w2 1.2.s", []),
        (FOUR_SAMPLES, "other_rule update_sign", "1.1.b 1.2.s 1.2.e 1.3.e", []),
    ],
)
def test_a_students_rules_are_named_and_only_their_slips_remain(spec, rules, slips, leave_out):
    made = {id: Slip(70 + 37 * n, carried=False) for n, id in enumerate(slips.split())}
    sheet = work(spec, rules=rules.split(), slips=made).answers(leave_out)
    found = grader.grade(exercise(spec), sheet).mistakes
    assert sorted(each.code for each in found if each.kind == "misconception") == rules.split()
    assert [id for each in found if each.kind == "slip" for id in each.at] == slips.split()


def test_a_second_rule_that_breaks_as_many_values_as_it_mends_is_not_named():
    # Every correction is subtracted. Two sums lack the bias, and two have it.
    spec = one_input((2, 1), (3, 1), (4, 1), (5, 1), weight=-10, bias=-20)
    sheet = step("1.1", s=-20, w1=-12, b=-21) | step("1.2", s=-36, w1=-15, b=-22)
    sheet |= step("1.3", s=-82, w1=-19, b=-23) | step("1.4", s=-118, w1=-24, b=-24)
    found = grader.grade(spec, sheet).mistakes
    assert [each.code for each in found if each.kind == "misconception"] == ["update_sign"]


def test_an_equal_form_of_the_right_formula_does_not_count_for_a_wrong_rule():
    # The first unit moves half way: twice away from the sample, and twice towards it.
    spec = exercise(
        {"model": "kohonen", "learning_rate": 0.5},
        samples=[[10], [20], [30], [40]],
        weights=[[0], [1000]],
    )
    sheet = {f"1.{t}.w1_1": w for t, w in enumerate((-5, -17.5, 6.25, 23.125), 1)}
    assert [each.kind for each in grader.grade(spec, sheet).mistakes] == ["slip", "slip"]


def test_only_the_rules_that_could_replace_each_other_are_rivals():
    # η is left out. With every input −1, the correction is either reversed or lacks its input.
    spec = adaline(*[(-1, 1)] * 3, weights=[0.5])
    sheet = step("1.1", s=-0.5, e=1.5, w1=2) | step("1.2", s=-2, e=3, w1=5)
    result = grader.grade(spec, sheet | step("1.3", s=-5, e=6, w1=11))
    rivals = {mistake.code: len(mistake.rivals) for mistake in result.mistakes}
    assert rivals == {"rate_left_out": 0, "update_sign": 1, "input_left_out": 1}


def test_first_weights_that_the_student_chose_stay_right_under_their_rule():
    spec = lecture(epochs=1, epoch_error="none", weights="student", bias="student")
    sheet = key(FOUR_STEPS) | step("start", w1=2, w2=3, b=3)
    result = grader.grade(spec, sheet | dict(zip(sums(4), (5, 12, 2, -1), strict=True)))
    assert (codes(result), result.score) == (["bias_left_out"], 0.75)
