"""How far rounding may move a value or an equation, and what a mark then shows."""

import pytest

import grader
from tests.marking.cases import (
    FOUR_STEPS,
    KEY,
    LECTURE,
    step,
)
from tests.sheets import ADALINE, exercise, key, lecture, marked


def mark_of(spec, sheet, id):
    (mark,) = (mark for mark in grader.grade(spec, sheet).marks if mark.id == id)
    return mark


def is_accepted(spec, sheet, id):
    return mark_of(spec, sheet, id).verdict in ("correct", "follow_through")


class TestTheDigitsThatAWrongValueMayHide:
    """The first sample should give w = ±0.5 at η = 0.1. The second sum is 1000·w."""

    def accepts(self, weight, later_sum, target=5):
        samples = [{"x": [1], "target": target}, {"x": [1000], "target": 1}]
        spec = exercise(ADALINE, samples=samples, weights=[0], bias=None, decimals=2)
        return is_accepted(spec, {"1.1.w1": weight, "1.2.s": later_sum}, "1.2.s")

    @pytest.mark.parametrize("sign", [1, -1])
    @pytest.mark.parametrize(
        ("later_sum", "accepted"), [(724, False), (725, True), (740, True), (741, False)]
    )
    def test_those_that_round_or_are_cut_off_to_it(self, sign, later_sum, accepted):
        assert self.accepts(sign * 0.73, sign * later_sum) == accepted

    @pytest.mark.parametrize(("later_sum", "accepted"), [(700, True), (703, False)])
    def test_none_if_it_is_short_where_the_right_value_is_exact(self, later_sum, accepted):
        assert self.accepts(0.7, later_sum) == accepted

    @pytest.mark.parametrize(
        ("later_sum", "accepted"), [(-11, False), (-9, True), (9, True), (11, False)]
    )
    def test_a_zero_may_hide_them_on_either_side(self, later_sum, accepted):
        assert self.accepts(0, later_sum, target=5.55) == accepted


def test_whole_numbers_are_rounded_where_significant_digits_are_asked():
    spec = lecture(samples=[{"x": [12, 12], "target": 1}], weights=[12, -11], bias=0, significant=2)
    assert is_accepted(spec, {"1.1.s": "10"}, "1.1.s")  # 140 − 130 for 144 − 132


def test_a_decision_may_rest_on_digits_that_were_not_written():
    spec = lecture(samples=[{"x": [1], "target": 1}], weights=[0.004], bias=None, decimals=2)
    assert is_accepted(spec, {"1.1.y": "-1"}, "1.1.y")  # the sum was rounded to 0
    wider = lecture(samples=[{"x": [1], "target": 1}], weights=[0.014], bias=None, decimals=2)
    assert not is_accepted(wider, {"1.1.y": "-1"}, "1.1.y")


@pytest.mark.parametrize(("cluster", "accepted"), [(1, True), (2, True), (3, False)])
def test_rounding_ties_only_the_options_that_are_close(cluster, accepted):
    spec = exercise({"model": "kmeans"}, samples=[1, 0, 2, 9], centres=[0, 2.0004, 9])
    assert is_accepted(spec, {"1.1.cluster": cluster}, "1.1.cluster") == accepted


class TestAnEquation:
    def accepts(self, text, weights=(-4, 4), bias=2):
        """These weights need no update, so they are the boundary's."""
        spec = lecture(samples=[{"x": [0, 1], "target": 1}], weights=weights, bias=bias, decimals=2)
        return is_accepted(spec, {"final.boundary": text}, "final.boundary")

    @pytest.mark.parametrize(
        ("coefficients", "accepted"),
        [
            ([2, -2, -1], True),
            ([-0.04, 0.04, 0.02], True),
            ([-4, 4, 3], False),
            ([-4, 4, 0], False),
            ([0, 0, 0], False),
            # Scaled down so far, any numbers would be within a unit of the last place.
            ([-0.004, 0.004, 0.007], False),
            ([0.004, -0.004, -0.007], False),
            ([-0.5, 0.5, 0.257], False),
            ([-0.5, 0.5, 0.254], True),
        ],
    )
    def test_it_is_right_up_to_a_factor(self, coefficients, accepted):
        assert self.accepts(coefficients) == accepted

    @pytest.mark.parametrize(("constant", "accepted"), [(0.33, True), (0.34, True), (0.35, False)])
    def test_a_scaled_coefficient_may_be_rounded(self, constant, accepted):
        assert self.accepts([1, 2, constant], weights=(3, 6), bias=1) == accepted

    def test_small_coefficients_that_were_not_scaled_down_keep_their_whole_unit(self):
        assert self.accepts([0.1, 0.2, 0.03], weights=(0.1, 0.2), bias="1/30")

    @pytest.mark.parametrize("coefficients", [[0.1, 0.2, 0.04], [-0.2, -0.4, -0.075]])
    def test_so_they_do_if_scaled_up_or_reversed(self, coefficients):
        assert self.accepts(coefficients, weights=(0.1, 0.2), bias="1/30")

    def test_scaling_down_never_widens_the_unit(self):
        assert not self.accepts([0.75, 1.5, 0.262], weights=(3, 6), bias=1)

    def test_it_may_be_scaled_up_from_rounded_weights(self):
        assert self.accepts([33, 67, 100], weights=(0.334, 0.666), bias=1)

    @pytest.mark.parametrize(("bias", "accepted"), [(0, True), (2, False), (-2, False)])
    def test_it_is_all_zeros_only_if_the_weights_are(self, bias, accepted):
        sheet = key(FOUR_STEPS) | step("final", w1=0, w2=0, b=bias, boundary=[0, 0, 0])
        assert is_accepted(FOUR_STEPS, sheet, "final.boundary") == accepted

    def test_a_zero_coefficient_sets_no_factor(self):
        assert self.accepts([0, 2, 1], weights=(0, 4))
        assert not self.accepts([1, 2, 1], weights=(0, 4))

    def test_it_follows_a_wrong_final_weight(self):
        sheet = KEY | {"final.b": 6, "final.boundary": [-2, 2, 3]}
        assert marked(grader.grade(LECTURE, sheet), "follow_through") == ["final.boundary"]


class TestWhatAMarkShows:
    spec = lecture(samples=[{"x": [1], "target": 1}], weights=["2/3"], bias=None)

    @pytest.mark.parametrize(
        ("typed", "written"),
        [("1/7", "1/7"), ("0,50", "0.5"), ("4/6", "2/3"), ("?!", "?!")],
    )
    def test_the_value_as_it_was_read_beside_the_text(self, typed, written):
        mark = mark_of(self.spec, {"1.1.s": typed}, "1.1.s")
        assert (mark.written, mark.text, mark.expected, mark.key) == (written, typed, "2/3", "2/3")

    def test_an_expected_value_is_a_fraction_only_where_the_key_is_exact(self):
        tanh = exercise(ADALINE, activation="tanh")
        mark = mark_of(tanh, {"1.1.s": "1", "1.1.y": "0.762"}, "1.1.y")
        assert mark.expected == "0.76159415595576488812"

    def test_where_it_stands_in_the_file(self, tmp_path):
        (tmp_path / "a.csv").write_text("epoch,t,s\n1,1,8\n")
        assert mark_of(LECTURE, tmp_path / "a.csv", "1.1.s")[-2:] == (2, "C2")

    def test_an_equation_is_a_list(self):
        mark = mark_of(LECTURE, {"final.boundary": [2, -2, -1]}, "final.boundary")
        assert (mark.written, mark.key) == (["2", "-2", "-1"], ["-4", "4", "2"])


def test_a_result_knows_whether_values_are_missing():
    sheets = (KEY, {"1.1.s": 8}, {"nonsense": 1})
    assert [grader.grade(LECTURE, sheet).lacks_values for sheet in sheets] == [False, True, True]
