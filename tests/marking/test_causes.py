"""A cause is named when it gives just what was written, and never by luck."""

import pytest

import grader
from grader.engine.expressions import constant
from grader.engine.numbers import Number
from grader.marking.credit import Loss
from grader.marking.givens import Miscopy, as_rule
from tests.marking.cases import (
    FOUR_STEPS,
    KEY,
    LECTURE,
    adaline,
    codes,
    lost,
    one_input,
    one_sum,
    step,
    sums,
    with_slips,
)
from tests.sheets import ADALINE, exercise, key, lecture, mistakes, without


def cause(spec, written, id="1.1.s"):
    (mistake,) = grader.grade(spec, {id: written}).mistakes
    return mistake.code


@pytest.mark.parametrize(
    ("right", "written", "code"),
    [
        ("1234", "124", "digit"),
        ("1234", "123", "digit"),
        ("1234", "2134", "digit"),
        ("1234", "1324", "digit"),
        ("1234", "12340", "digit"),
        ("1234", "123400", "digit"),
        ("1234", "123.4", "digit"),
        ("1234", "12.34", "digit"),
        ("1234", "1.234", "unexplained"),
        ("1234", "1234000", "unexplained"),
        ("1234", "-124", "unexplained"),
        ("1.234", "1234", "unexplained"),
        ("0.75", "0.57", "digit"),
        ("7.5", "0.75", "digit"),
        ("-10", "0", "unexplained"),
        ("2/3", "-0.667", "sign"),
        ("0.04", "0", "unexplained"),
        ("2/3", "0.7", "too_coarse"),
        ("2/3", "1/7", "unexplained"),
    ],
)
def test_what_the_written_number_alone_shows(right, written, code):
    assert cause(one_sum([1], [right], None), written) == code


@pytest.mark.parametrize(
    ("weights", "written", "code"),
    [
        ([50, 1], "70", "unexplained"),
        ([50, 2], "70", "term_dropped"),
        ([0.51, 0.01], "20.51", "unexplained"),
        ([0.51, 0.02], "20.51", "term_dropped"),
        ([50.3, 0.25], "70.3", "term_dropped"),
        ([50, 1.5], "70", "term_dropped"),  # fifteen tenths off
        ([50.1234, 2], "70.1234", "term_dropped"),  # with more digits than asked
    ],
)
def test_no_term_is_blamed_for_a_value_that_is_just_one_off(weights, written, code):
    assert cause(one_sum([1, 1], weights, 20), written) == code


@pytest.mark.parametrize(("bias", "code"), [(1, "unexplained"), (2, "bias_left_out")])
def test_nor_is_a_wrong_rule(bias, code):
    assert cause(one_sum([5, 7], [3, 4], bias), "43") == code


@pytest.mark.parametrize(("weight", "code"), [(2, "unexplained"), (3, "wrong_operand")])
def test_the_input_beside_the_right_one_is_blamed_from_three_off(weight, code):
    assert cause(one_sum([7, 8], [weight, 10], 100), 8 * weight + 180) == code


def test_the_target_is_no_neighbour_of_an_input():
    # 7·3 + 1·10 + 100, with d = 1 in place of x₂.
    assert cause(one_sum([7, 8], [3, 10], 100), "131") == "unexplained"


def test_the_numbers_of_the_next_row():
    # The second sample's sum, 3 + 3·2 + 2·3.
    assert cause(LECTURE, "15") == "wrong_operand"


@pytest.mark.parametrize(("inputs", "code"), [(12, "term_dropped"), (13, "unexplained")])
def test_among_many_terms_none_is_blamed(inputs, code):
    weights = [1000 + 7 * n for n in range(inputs)]
    assert cause(one_sum([1] * inputs, weights, None), sum(weights[1:])) == code


@pytest.mark.parametrize(
    "written", ["1 + 3·(−4) + 9·(−1) + 7 = −13", "1 + 4·(−4) + 9·(−1) = −24", "−30 + 2 = −28"]
)
def test_working_that_differs_in_several_terms_has_no_one_cause(written):
    assert cause(LECTURE, written, "2.3.s") == "unexplained"


def test_working_of_one_product_lacks_the_other():
    assert cause(one_sum([3, 7], [5, 2], None), "3·5 = 15") == "term_dropped"


def test_a_change_that_leaves_no_value_is_no_cause():
    # A square with its sign reversed would put a negative number under the root.
    spec = grader.load("minimum_distance/prototypes")
    assert cause(spec, 77, "classify.1.d1") == "unexplained"


class TestASheetThatIsMostlyWrong:
    """The sums are 1.17·x + 5: 6.17, 7.34, 8.51, 9.68 and so on."""

    spec = one_input(*[(x, 1) for x in range(1, 9)], weight=1.17, bias=5, ask=["s"])

    def codes(self, *first, **more):
        written = [*first, *range(101, 900, 101)]
        sheet = {f"1.{t}.s": value for t, value in enumerate(written[:8], 1)}
        return set(codes(grader.grade(self.spec, sheet | more)))

    def test_too_few_digits_are_not_named_for_one_value_that_may_be_short_by_luck(self):
        assert self.codes(6.2) == {"unexplained"}
        assert self.codes(6.2, 7.3, 8.5, 9.7) == {"too_coarse", "unexplained"}

    def test_no_wrong_rule_is_blamed(self):
        assert self.codes(1.17) == {"unexplained"}

    def test_nor_is_one_of_several_miscopied_givens(self):
        assert self.codes(28.4, **{"1.1.x1": 20, "1.2.x1": 30}) == {"unexplained"}


@pytest.mark.parametrize(("wrong", "code"), [(7, "sign"), (8, "unexplained")])
def test_no_cause_is_sought_from_eight_wrong_values_in_twenty(wrong, code):
    spec = lecture(ask=["s", "check_s"])
    sheet = with_slips(without(key(spec), "3.1.c", "3.2.c", "3.3.c", "3.4.c"), sums(wrong)[1:])
    assert len(sheet) == 20
    assert grader.grade(spec, sheet | {"1.1.s": -8}).mistakes[0].code == code


def test_eight_wrong_values_in_more_than_twenty_still_have_causes():
    spec = lecture(ask=["s", "check_s"])
    sheet = with_slips(without(key(spec), "3.1.c", "3.2.c", "3.3.c"), sums(8)[1:])
    assert grader.grade(spec, sheet | {"1.1.s": -8}).mistakes[0].code == "sign"


def test_a_weight_kept_where_the_others_change_is_no_coarse_rounding():
    # w₁ = 0.1 should become 0.17, which is 0.1 when cut off to one decimal.
    spec = exercise(ADALINE)
    result = grader.grade(spec, key(spec) | {"1.1.w1": "0.1"})
    assert mistakes(result) == [("slip", "update_skipped", ["1.1.w1"])]


def test_two_weights_by_a_wrong_rule_are_one_mistake():
    spec = one_sum([3, 5], [-2, -4], None)
    result = grader.grade(spec, {"1.1.s": -26, "1.1.y": -1, "1.1.w1": -5, "1.1.w2": -9})
    assert mistakes(result) == [("slip", "update_sign", ["1.1.w1", "1.1.w2"])]


def test_a_rule_is_not_blamed_where_the_steps_other_weights_belie_it():
    result = grader.grade(FOUR_STEPS, key(FOUR_STEPS) | {"1.2.w1": 5, "1.2.w2": 5})
    assert "update_sign" not in [mistake.code for mistake in result.mistakes]


def test_a_wrong_rule_in_one_step_is_found_after_the_work_has_left_the_keys_path():
    # With the output of 1.1 wrong and acted on, the weights are 3, 4 and 4.
    sheet = {"1.1.s": 8, "1.1.y": -1, "1.1.w1": 3, "1.1.w2": 4, "1.1.b": 4, "1.2.s": 21, "1.2.y": 1}
    sheet |= {"1.2.w1": 0, "1.2.w2": 2, "1.2.b": 3, "1.3.s": 13, "1.3.y": 1, "1.4.s": 5}
    result = grader.grade(FOUR_STEPS, sheet | {"1.4.y": 1, "1.4.w1": 4, "1.4.w2": 3, "1.4.b": 4})
    assert mistakes(result)[1:] == [("slip", "update_sign", ["1.4.w1", "1.4.w2", "1.4.b"])]


class TestASlipInAnUnwrittenValue:
    """The error is 0.9, so each weight should grow by 0.1·0.9·x."""

    spec = exercise(ADALINE, samples=[{"x": [-3, 2], "target": 1}], weights=[0.1, 0.2], bias=None)

    def found(self, w1, w2, **more):
        sheet = {"1.1.w1": w1, "1.1.w2": w2} | {f"1.1.{name}": v for name, v in more.items()}
        return [mistake.at for mistake in grader.grade(self.spec, sheet).mistakes]

    @pytest.mark.parametrize("w2", ["0.94", "0.942", "0.938"])
    def test_one_error_accounts_for_both_weights(self, w2):
        assert self.found("-1.01", w2) == [["1.1.w1", "1.1.w2"]]  # as if it were 3.7

    @pytest.mark.parametrize("w2", ["0.943", "0.937"])
    def test_not_if_they_are_three_units_apart(self, w2):
        assert self.found("-1.01", w2) == [["1.1.w1"], ["1.1.w2"]]

    def test_not_if_the_right_error_is_written(self):
        assert self.found("-1.01", "0.94", e="0.9") == [["1.1.w1"], ["1.1.w2"]]

    def test_one_wrong_weight_shows_nothing_about_it(self):
        (mistake,) = grader.grade(self.spec, {"1.1.w1": "-1.01"}).mistakes
        assert mistake.reason is None

    def test_it_does_not_account_for_an_update_that_was_skipped(self):
        spec = adaline((-3, 2, 1), (0, 1, 1), weights=[0.1, 0.2])
        result = grader.grade(spec, {"1.1.w1": "-1.01", "1.2.s": "0.2"})
        assert ("slip", "update_skipped", ["1.1.w2"]) in mistakes(result)

    def test_nor_for_weights_whose_inputs_are_zero(self):
        result = grader.grade(adaline((0, 0, 1), weights=[0.1, 0.2]), step("1.1", w1=7, w2=9))
        assert [mistake.at for mistake in result.mistakes] == [["1.1.w1"], ["1.1.w2"]]

    def test_a_value_of_an_earlier_step_is_not_blamed(self):
        # The key's final weights are −0.17 and 0.38.
        result = grader.grade(self.spec, step("final", w1=7, w2="0.382"))
        assert [mistake.at for mistake in result.mistakes] == [["final.w1"], ["final.w2"]]

    def test_nor_is_an_output_that_no_neuron_gives(self):
        spec = one_sum([3, 5], [-2, -4], None, rule="error")
        result = grader.grade(spec, step("1.1", w1=19, w2=31))  # as if y were −6
        assert [mistake.at for mistake in result.mistakes] == [["1.1.w1"], ["1.1.w2"]]


class TestAMiscopiedGiven:
    def test_it_is_not_followed_throughout_if_that_breaks_as_much_as_it_mends(self):
        # The second pass has the right input again.
        spec = lecture(epochs=1)
        result = grader.grade(spec, key(spec) | {"1.4.x1": 5, "1.4.s": -2})
        assert (codes(result), lost(result, Loss.WRONG)) == (["given_miscopied"], ["1.4.s"])

    def test_one_that_has_no_place_in_the_spec_cannot_be_followed_throughout(self):
        assert as_rule(LECTURE, Miscopy(constant(1), Number(2), ["1.1.x1"], None)) is None

    def test_it_is_not_blamed_for_a_value_that_it_does_not_give(self):
        result = grader.grade(LECTURE, KEY | {"1.2.x1": 4, "1.2.s": 77})
        assert mistakes(result) == [("slip", "unexplained", ["1.2.s"])]

    def test_one_that_is_used_once_is_one_slip_there(self):
        result = grader.grade(LECTURE, KEY | {"1.2.x1": 4, "1.2.s": 17})  # 3 + 4·2 + 2·3
        assert mistakes(result) == [("slip", "given_miscopied", ["1.2.s"])]

    def test_each_of_two_is_told_at_its_own_value(self):
        result = grader.grade(LECTURE, KEY | {"1.1.x2": 7, "1.1.s": 26, "1.2.x1": 4, "1.2.s": 17})
        assert mistakes(result) == [("slip", "given_miscopied", [id]) for id in sums(2)]

    def test_a_copy_that_is_right_or_rounded_is_not_noted(self):
        spec = one_sum(["2/3"], [3], None)
        assert grader.grade(spec, key(spec) | {"1.1.x1": "0.667", "1.1.d": 1}).notes == []


def test_rules_that_fit_equally_name_each_other_as_rivals():
    # With every input −1, leaving the input out is the same as reversing the correction.
    spec = exercise(ADALINE, samples=[{"x": [-1], "target": 1}] * 2, weights=[0.5], bias=None)
    sheet = {"1.1.s": -0.5, "1.1.e": 1.5, "1.1.w1": 0.65, "1.2.s": -0.65, "1.2.e": 1.65}
    first, second = grader.grade(spec, sheet | {"1.2.w1": 0.815}).mistakes
    assert (first.rivals, second.rivals) == ([second.reason], [first.reason])
    (once,) = grader.grade(spec, without(sheet, "1.2.")).mistakes
    assert once.code not in (first.code, second.code)


def test_an_unchanged_weight_that_is_changed_is_no_skipped_update():
    assert cause(LECTURE, 77, "1.1.w1") == "unexplained"
