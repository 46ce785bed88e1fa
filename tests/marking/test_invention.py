"""What counts as a sign of real calculation, on a sheet that has mistakes."""

import pytest

import grader
from tests.marking.cases import (
    FOUR_STEPS,
    codes,
    looks_invented,
    one_input,
    one_sum,
    only,
    step,
    sums,
    with_slips,
)
from tests.sheets import ADALINE, exercise, key, lecture, marked, without


def only_sums(*written):
    return dict(zip(sums(len(written)), written, strict=True))


class TestAWrongRuleThatFitsASheetOfZerosOrOnes:
    """Each sheet is what leaving the bias out gives."""

    def graded(self, x, weights, target, written):
        rows = [{"x": x, "target": target}] * len(written)
        spec = lecture(samples=rows, weights=weights, bias=5 * target, epochs=1, ask=["s"])
        outputs = {f"1.{t}.y": target for t in range(1, len(written) + 1)}
        return grader.grade(spec, only_sums(*written) | outputs)

    @pytest.mark.parametrize(
        ("weights", "written"),
        [([0, 0], [0, 0, 0, 0]), ([1, -1], [0, 0, 0]), ([1, -1], [0, 0, 77])],
    )
    def test_zeros_earn_nothing_by_it(self, weights, written):
        assert looks_invented(self.graded([1, 1], weights, -1, written))

    @pytest.mark.parametrize(
        ("written", "invented"),
        [([1, 1, 1, 1], False), ([1, 1, 1, 0], True), ([1, 1, 1, 1, 1, 0, 0], True)],
    )
    def test_ones_do_unless_it_leaves_any_wrong(self, written, invented):
        assert looks_invented(self.graded([1], [1], 1, written)) == invented


@pytest.mark.parametrize(
    ("spec", "sheet"),
    [
        # The first sum is the bias alone.
        (one_input((2, -1), (3, 1), weight=0, bias=4), only_sums(4, 77)),
        (lecture(ask=["s"]), only_sums(77)),
    ],
    ids=["trivial", "nothing"],
)
def test_a_slip_beside_nothing_that_took_calculation_goes_to_review(spec, sheet):
    assert looks_invented(grader.grade(spec, sheet))


def test_one_slip_that_spoils_every_asked_value_gets_nothing_back():
    spec = one_sum([3, 5, 7], [-2, -4, -6], None, ask=["w1", "w2", "w3"])
    result = grader.grade(spec, step("1.1", w1=-5, w2=-9, w3=-13))
    assert (codes(result), result.status, result.score) == (["update_sign"], "review", 0)


def test_one_wrong_sum_that_saves_all_the_other_work_goes_to_review():
    # The key has the sums −2 and 2.
    spec = one_input((2, 1), weight=-1, epochs=None, epoch_error="running", ask=["s"])
    assert looks_invented(grader.grade(spec, only_sums(2)))


@pytest.mark.parametrize(
    ("spec", "sheet"),
    [
        # No sum or update is asked, so none is needed.
        (lecture(ask=["boundary"]), {"1.1.s": 77}),
        (lecture(ask=["y", "error"]), {"1.1.y": 1, "1.2.y": 1, "1.3.y": -1}),
        # All that is accepted follows from the two wrong weights, but with the given inputs.
        (FOUR_STEPS, step("1.1", w1=9, w2=7) | step("1.2", s=44, w1=6, w2=5)),
        # Two wrong final weights, and no update beside them.
        (FOUR_STEPS, without(key(FOUR_STEPS), "1.2.w", "1.2.b") | step("final", w2=77, b=55)),
        # Four wrong weights that were not asked, and four sums that follow.
        (
            lecture(epochs=1, epoch_error="none", ask=["s"]),
            step("1.1", w1=9, w2=7) | step("1.2", w1=20, w2=30) | only_sums(8, 44, 212, 112),
        ),
    ],
)
def test_mistakes_beside_sound_work_need_no_review(spec, sheet):
    result = grader.grade(spec, sheet)
    assert (bool(result.mistakes), result.status) == (True, "graded")


@pytest.mark.parametrize(("wrong", "invented"), [(5, False), (6, True)])
def test_where_only_the_second_pass_is_asked_half_of_its_sums_must_be_sound(wrong, invented):
    spec = lecture(ask=["check_s"])
    sheet = with_slips(key(spec), list(key(spec))[:wrong])
    assert looks_invented(grader.grade(spec, sheet)) == invented


def test_sums_that_equal_the_keys_without_following_from_the_weights_are_not_sound():
    spec = one_input((2, -1), *[(x, 1) for x in (2, 3, 4, 5, 6)], weight=5)
    sheet = only(key(spec), [f"1.{t}.s" for t in range(1, 7)])
    sheet |= {"1.1.w1": 8, "1.2.s": 16, "1.2.w1": 8, "final.w1": 77}
    result = grader.grade(spec, sheet)
    assert (marked(result, "wrong"), looks_invented(result)) == (["1.1.w1", "final.w1"], True)


@pytest.mark.parametrize(("slips", "named"), [(3, True), (4, False)])
def test_a_rule_is_not_believed_on_a_sheet_that_is_mostly_wrong_under_it(slips, named):
    spec = lecture(epochs=1, ask=["s", "check_s"])
    checks = {f"1.{t}.check_s": 77 * t for t in range(1, slips + 1)}
    result = grader.grade(spec, only_sums(5, 12) | checks)
    assert any(mistake.kind == "misconception" for mistake in result.mistakes) == named


def test_right_values_are_sound_work_even_if_their_formulas_have_no_given():
    spec = grader.load("id3/root")
    sheet = {id: value for id, value in key(spec).items() if id.endswith(("entropy", "gain"))}
    assert grader.grade(spec, sheet | {"1.1.gain": 0.777, "1.2.gain": 0.555}).status == "graded"


def test_outputs_that_follow_from_invented_sums_are_not_sound_work():
    spec = exercise(ADALINE, activation="sigmoid", ask=["y"])
    sheet = step("1.1", s=3, y=0.953) | step("1.2", s=2, y=0.881)
    assert looks_invented(grader.grade(spec, sheet))


def test_a_right_boundary_is_sound_work_though_it_is_no_number():
    spec = grader.load("minimum_distance/means")
    sheet = key(spec) | step("prototype.1", mean1=77, mean2=55)
    assert grader.grade(spec, sheet).status == "graded"
