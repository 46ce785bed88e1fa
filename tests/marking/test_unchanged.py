"""Updates that change nothing, or less than rounding shows: they are not owed, and earn nothing."""

import pytest

import grader
from tests.marking.cases import (
    adaline,
    one_input,
    one_sum,
    step,
    verdict,
)
from tests.sheets import key, lecture, marked, mistakes, values, without

# The weight goes from 0.32 to 0.332, but stays if η·e = 0.004 is rounded first.
MAY_VANISH = adaline((3, 1), weights=[0.32], decimals=2)


def earned(result):
    return [each.line.id for item in result.items if item.tally for each in item.tally.earned]


@pytest.mark.parametrize(
    ("spec", "weight", "earns"),
    [
        (MAY_VANISH, 0.33, True),
        (MAY_VANISH, 0.32, False),
        (adaline((1, 1), weights=[0.93], decimals=2), 0.94, False),  # 0.937
    ],
)
def test_a_weight_earns_only_if_its_change_is_a_whole_unit_and_is_shown(spec, weight, earns):
    result = grader.grade(spec, {"1.1.w1": weight})
    assert (verdict(result, "1.1.w1"), "1.1.w1" in earned(result)) == ("correct", earns)


@pytest.mark.parametrize(("sheet", "found"), [({"1.1.e": 0.04}, None), ({}, "missing")])
def test_a_change_that_rounding_may_lose_may_be_left_out_of_a_worked_step(sheet, found):
    assert verdict(grader.grade(MAY_VANISH, sheet), "1.1.w1") == found


def test_the_final_weight_is_owed_if_that_change_was_not_asked():
    spec = adaline((3, 1), weights=[0.32], decimals=2, ask=["s", "final.w1"])
    assert marked(grader.grade(spec, {"1.1.s": 0.96}), "missing") == ["final.w1"]


def test_a_final_weight_that_never_changed_is_not_owed():
    spec = one_input((2, 1), weight=5, ask=["s", "final.w1"])
    assert grader.grade(spec, {"1.1.s": 10}).score == 1


def test_the_work_may_go_on_from_the_old_weight_where_its_change_is_cut_off():
    spec = adaline((1, 0.86), (100, 1), weights=[0.93], decimals=2)  # 0.93 − 0.007
    result = grader.grade(spec, step("1.1", s=0.93, e=-0.07) | {"1.2.s": 93})
    assert verdict(result, "1.2.s") == "correct"


@pytest.mark.parametrize("beside", [{}, {"1.2.w2": 0.3}])
@pytest.mark.parametrize(("right", "written"), [(1, 0.5), (0.5, 1)])
def test_no_update_is_owed_if_either_reading_of_a_weight_leaves_no_error(right, written, beside):
    spec = adaline((0, 0, 0), (1, 0, 1), weights=[right, 0.3])
    result = grader.grade(spec, {"1.1.w1": written} | beside)
    assert verdict(result, "1.2.w1") is None


def test_an_exercise_that_asks_only_for_unchanged_weights_still_needs_them_written():
    spec = one_input((2, 1), (3, 1), weight=5, ask=["w1"])
    assert grader.grade(spec, {"1.1.w1": 5}).score == pytest.approx(1 / 3)


def test_a_boundary_that_is_asked_is_owed_though_the_weights_show_it():
    spec = lecture(epochs=1, ask=["s", "boundary"])
    result = grader.grade(spec, without(values(spec), "final.boundary"))
    assert marked(result, "missing") == ["final.boundary"]


class TestALastUpdateThatIsLeftOut:
    def test_it_was_skipped_if_only_the_unchanged_weight_is_written(self):
        result = grader.grade(one_sum([3, 0], [-2, 4], None), step("1.1", s=-6, y=-1, w2=4))
        assert mistakes(result) == [("slip", "update_skipped", ["1.1.w1"])]

    def test_it_is_only_missing_if_nothing_of_its_step_is_written(self):
        spec = lecture(epochs=2, epoch_error="none", ask=["w1", "w2", "b"])
        result = grader.grade(spec, without(key(spec), "2.4.", "final"))
        assert (len(marked(result, "missing")), result.mistakes) == (3, [])


class TestAFinalWeightThatIsAskedAlone:
    SPEC = one_input((2, 1), (3, 1), weight=-1, ask=["s", "final.w1"])
    SUMS = without(key(SPEC), "final")

    @pytest.mark.parametrize("last", ["1.1.w1", "1.2.w1"])
    def test_it_is_taken_from_weights_that_were_written_unasked(self, last):
        assert grader.grade(self.SPEC, self.SUMS | {last: 1}).score == 1

    def test_a_slip_in_them_is_charged_as_if_it_were_written_again(self):
        work = self.SUMS | {"1.1.w1": 8}
        shown, again = (grader.grade(self.SPEC, work | more) for more in ({}, {"final.w1": 8}))
        assert shown.score == again.score < 1

    def test_it_is_missing_if_a_later_update_is_not_shown(self):
        spec = one_input((2, 1), (3, -1), weight=-1, ask=["s", "final.w1"])
        result = grader.grade(spec, without(key(spec), "final") | {"1.1.w1": 1})
        assert marked(result, "missing") == ["final.w1"]
