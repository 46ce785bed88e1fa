"""Wrong rules used throughout: alone, in pairs, and beside slips."""

import grader
from tests.marking.cases import FOUR_STEPS, adaline, codes, step, sums
from tests.sheets import key, lecture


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
    result = grader.grade(spec, sheet | dict(zip(sums(4), (5, 12, 2, -3), strict=True)))
    assert (codes(result), result.score) == (["bias_left_out"], 0.75)
