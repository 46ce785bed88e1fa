"""Where a student's run ends, and what their work shows without saying."""

import pytest

import grader
from tests.marking.cases import (
    EIGHT_STEPS,
    FOUR_STEPS,
    KEY,
    LECTURE,
    one_input,
    step,
    verdict,
)
from tests.sheets import exercise, key, lecture, marked, mistakes, without


def fourth_epoch():
    """The weights no longer change, so it repeats the third epoch's second pass."""
    own = {f"4.{t}.{n}": KEY[f"3.{t}.check_{n}"] for t in (1, 2, 3, 4) for n in ("s", "y")}
    return without(KEY, "final", "3.stop") | own


class TestAStopThatIsNotWritten:
    def test_it_is_taken_from_finished_work_that_has_a_slip(self):
        result = grader.grade(LECTURE, without(KEY, "1.stop", "2.stop", "3.stop") | {"3.error": 77})
        assert marked(result, "missing") == []
        assert [verdict(result, f"{n}.stop") for n in (1, 2, 3)] == ["correct"] * 3

    def test_it_is_missing_where_the_work_breaks_off(self):
        result = grader.grade(LECTURE, without(KEY, "2.stop", "3.", "final"))
        assert [verdict(result, f"{n}.stop") for n in (1, 2, 3)] == [
            "correct",
            "missing",
            "missing",
        ]

    def test_it_is_missing_where_the_last_epoch_is_unfinished(self):
        result = grader.grade(LECTURE, without(KEY, "3.4.", "3.error", "3.stop", "final"))
        assert verdict(result, "3.stop") == "missing"

    def test_it_is_missing_there_too_without_an_epoch_error(self):
        spec = lecture(epoch_error="none")
        last = max(id[0] for id in key(spec) if id[0].isdigit())
        result = grader.grade(spec, without(key(spec), f"{last}.4.", f"{last}.stop", "final"))
        assert verdict(result, f"{last}.stop") == "missing"

    def test_it_gets_no_mark_if_it_was_not_asked(self):
        spec = lecture(ask=["s"])
        result = grader.grade(spec, key(spec) | {"1.1.s": 77})
        assert {mark.id[4:] for mark in result.marks} == {"s"}

    def test_going_on_after_an_error_of_zero_is_a_wrong_stop(self):
        result = grader.grade(LECTURE, fourth_epoch())
        assert (marked(result, "wrong"), result.status) == (["3.stop"], "graded")
        assert not any(mark.scored for mark in result.marks if mark.id.startswith("4."))


def test_a_written_stop_is_judged_even_where_the_work_goes_on():
    result = grader.grade(LECTURE, KEY | {"1.stop": "yes"})
    assert (marked(result, "wrong"), marked(result, "follow_through")) == (["1.stop"], [])


def test_an_epoch_left_out_is_missing_and_the_next_is_still_marked():
    result = grader.grade(LECTURE, without(KEY, "2.", "1.stop") | {"1.error": 0})
    assert (verdict(result, "2.1.s"), verdict(result, "3.1.s")) == ("missing", "correct")


@pytest.mark.parametrize("word", ["yes", "no"])
def test_nobody_owes_a_further_epoch_for_a_wrong_last_error(word):
    result = grader.grade(LECTURE, KEY | {"3.error": 2, "3.stop": word})
    assert (marked(result, "wrong"), marked(result, "missing")) == (["3.error"], [])
    assert result.score == pytest.approx(1 - 0.15 / 30)


def test_who_says_go_on_after_a_wrong_error_of_zero_owes_the_rest():
    sheet = without(KEY, "3.", "final") | {"2.error": 0, "2.stop": "no"}
    result = grader.grade(LECTURE, sheet)
    assert (marked(result, "wrong"), verdict(result, "3.1.s")) == (["2.error"], "missing")


def test_final_weights_of_unfinished_work_are_followed_and_the_rest_is_still_owed():
    ending = {"final.w1": -5, "final.w2": 3, "final.b": 1}
    result = grader.grade(LECTURE, without(KEY, "3.", "2.stop") | ending)
    ids = [mark.id for mark in result.marks]
    assert (marked(result, "wrong"), verdict(result, "3.4.s")) == ([], "missing")
    assert ids == [id for id in KEY if id in ids]


def test_an_unreadable_output_is_carried_as_it_should_have_been():
    result = grader.grade(LECTURE, KEY | {"1.2.y": "?!"})
    assert [(m.id, m.verdict) for m in result.marks if m.verdict != "correct"] == [
        ("1.2.y", "unreadable")
    ]


@pytest.mark.parametrize(("weights", "carried"), [((-1, 1, 2), False), ((2, 3, 3), True)])
def test_a_wrong_output_is_carried_only_if_the_work_acts_on_it(weights, carried):
    sheet = {"1.2.s": 15, "1.2.y": -1} | dict(
        zip(("1.2.w1", "1.2.w2", "1.2.b"), weights, strict=True)
    )
    result = grader.grade(FOUR_STEPS, sheet)
    (mistake,) = result.mistakes
    assert (mistake.at, result.path.was_carried(mistake.faults[0])) == (["1.2.y"], carried)


class TestAnUpdateThatIsNotWritten:
    def test_the_whole_of_it_is_only_missing_if_later_sums_show_that_it_was_made(self):
        result = grader.grade(EIGHT_STEPS, without(key(EIGHT_STEPS), "1.2.w", "1.2.b"))
        assert (marked(result, "missing"), result.mistakes) == (["1.2.w1", "1.2.w2", "1.2.b"], [])

    @pytest.mark.parametrize(
        ("absent", "skipped"),
        [
            (["2.4.w", "2.4.b"], True),
            (["2.4.w"], False),
            (["2.4.w", "2.4.b", "1.1.s"], False),
            (["2.4."], False),
        ],
    )
    def test_the_last_one_was_skipped_if_nothing_else_is_absent(self, absent, skipped):
        result = grader.grade(EIGHT_STEPS, without(key(EIGHT_STEPS), "final", *absent))
        assert (
            mistakes(result)
            == [("slip", "update_skipped", ["2.4.w1", "2.4.w2", "2.4.b"])] * skipped
        )


def test_final_weights_are_owed_where_the_sheet_does_not_show_them_already():
    spec = lecture(ask=["s", "final.w1"])
    assert marked(grader.grade(spec, without(key(spec), "final")), "missing") == ["final.w1"]


def test_a_slip_may_bring_rounding_into_a_key_of_whole_means():
    # The key's means are 2 and 30. With 2 and 3 in the wrong cluster they are 1 and 35/3.
    spec = exercise(
        {"model": "kmeans", "distance": "squared"}, samples=[1, 2, 3, 30], centres=[2, 30]
    )
    sheet = {"1.1.cluster": 1, "1.2.cluster": 2, "1.3.cluster": 2, "1.4.cluster": 2}
    sheet |= {"1.m1_1": 1, "1.m2_1": "11.667", "2.4.d2": "336.111"}  # (30 − 35/3)²
    assert marked(grader.grade(spec, sheet), "wrong") == ["1.2.cluster", "1.3.cluster"]


@pytest.mark.parametrize("slip", [{"2.error": 0}, {}])
def test_final_weights_after_a_mistaken_stop_follow_through(slip):
    ending = {"2.stop": "yes", "final.w1": -5, "final.w2": 3, "final.b": 1}
    result = grader.grade(LECTURE, without(KEY, "3.") | slip | ending)
    assert {verdict(result, id) for id in ("final.w1", "final.w2", "final.b")} == {"follow_through"}


@pytest.mark.parametrize(("absent", "carried"), [((), False), (("3.", "final"), True)])
def test_a_wrong_yes_is_carried_only_if_the_work_ends_there(absent, carried):
    ending = {"final.w1": -5, "final.w2": 3, "final.b": 1} if carried else {}
    result = grader.grade(LECTURE, without(KEY, *absent) | {"2.stop": "yes"} | ending)
    assert result.path.was_carried(result.mistakes[0].faults[0]) == carried


def test_a_further_epoch_need_not_be_finished_or_followed_by_another():
    result = grader.grade(LECTURE, fourth_epoch() | {"4.error": 2})
    assert (marked(result, "wrong"), result.status) == (["3.stop", "4.error"], "graded")
    assert not any(each.line.place[0] == 5 for each in result.path.judgements)


class TestWhatTheStudentEvidentlyUsed:
    """In the key, the second sample leaves the weights −1, 1 and 2."""

    @pytest.mark.parametrize(("next_sum", "expected"), [(4, "-1"), (10, "1")])
    def test_it_is_what_a_later_value_is_expected_to_follow_from(self, next_sum, expected):
        sheet = key(FOUR_STEPS) | {"1.2.w1": 1, "1.3.s": next_sum, "1.3.w1": 55}
        marks = {mark.id: mark for mark in grader.grade(FOUR_STEPS, sheet).marks}
        assert marks["1.3.w1"].expected == expected

    @pytest.mark.parametrize(("later_sum", "found"), [(0, "follow_through"), (-2, "wrong")])
    def test_it_settles_the_unwritten_values_too(self, later_sum, found):
        # The sum 9 shows w₁ = 1 in use. The update makes it −3, and the next sum −3 + 2 + 1.
        sheet = {"1.2.w1": 1, "1.2.w2": 3, "1.4.s": 9, "2.1.s": later_sum}
        assert verdict(grader.grade(lecture(ask=["s"]), sheet), "2.1.s") == found


def test_past_an_undefined_value_the_keys_values_are_expected():
    spec = grader.load("gaussian_bayes/shared")
    result = grader.grade(spec, without(key(spec), "shared.A") | {"shared.det": "0"})
    inverse = [mark for mark in result.marks if mark.id.startswith("shared.A")]
    assert inverse and [mark.expected for mark in inverse] == [mark.key for mark in inverse]


@pytest.mark.parametrize(
    ("absent", "id", "found"),
    [
        (["1.stop", "2."], "1.stop", "correct"),  # the third epoch shows that the work went on
        (["1."], "1.stop", "missing"),  # with the whole of its epoch
        (["3.error", "3.stop"], "3.stop", "correct"),  # every sample was worked
    ],
)
def test_a_stop_is_taken_from_the_work_only_in_an_epoch_that_was_worked(absent, id, found):
    assert verdict(grader.grade(LECTURE, without(KEY, *absent)), id) == found


def test_a_last_step_that_needs_nothing_written_does_not_leave_the_epoch_unfinished():
    spec = lecture(ask=["b", "stop"])
    assert grader.grade(spec, without(key(spec), "3.4.b", "3.stop")).score == 1


def test_a_stop_that_was_not_asked_gets_no_mark_on_a_right_sheet():
    result = grader.grade(lecture(ask=["s"]), without(KEY, "1.stop", "2.stop", "3.stop"))
    assert [verdict(result, f"{n}.stop") for n in (1, 2, 3)] == [None] * 3


def test_ending_after_a_further_epoch_is_no_wrong_stop():
    slip = {"4.1.check_s": -2, "4.1.check_y": -1, "4.error": 2, "4.stop": "yes"}
    result = grader.grade(LECTURE, fourth_epoch() | slip)
    assert marked(result, "wrong") == ["3.stop", "4.1.check_s"]


def test_a_no_against_ones_own_numbers_owes_nothing_if_the_work_ends_there():
    slip = {"2.1.check_s": 1, "2.1.check_y": 1, "2.error": 0, "2.stop": "no"}
    result = grader.grade(LECTURE, without(KEY, "3.", "final") | slip)
    assert (marked(result, "wrong"), marked(result, "missing")) == (["2.1.check_s", "2.stop"], [])
    assert not result.path.was_carried(result.mistakes[1].faults[0])


def test_going_on_is_not_taken_from_final_weights_alone():
    result = grader.grade(LECTURE, without(KEY, "2.stop", "3.") | {"2.error": 0})
    assert (marked(result, "wrong"), verdict(result, "2.stop")) == (["2.error"], "missing")


class TestFinalWeightsWithoutTheEpochsBeforeThem:
    spec = lecture(ask=["final.w1", "final.w2", "final.b"])
    after_one_epoch = step("final", w1=-1, w2=1, b=2)

    @pytest.mark.parametrize("spec", [spec, LECTURE])
    def test_those_of_an_earlier_epoch_are_wrong(self, spec):
        result = grader.grade(spec, self.after_one_epoch)
        assert marked(result, "wrong") == ["final.w1", "final.w2"]

    def test_unless_a_wrong_stop_is_written_there(self):
        result = grader.grade(self.spec, self.after_one_epoch | {"1.stop": "yes"})
        assert marked(result, "wrong") == ["1.stop"]

    def test_they_may_follow_from_a_further_epoch_that_a_slip_called_for(self):
        # The key goes from −1 to 1 and stops. From 0, a second epoch leads to 2.
        spec = one_input((2, 1), weight=-1, epochs=None, epoch_error=None, ask=["final.w1"])
        result = grader.grade(spec, {"1.1.w1": 0, "final.w1": 2})
        assert verdict(result, "final.w1") == "follow_through"

    def test_or_from_two_further_epochs(self):
        # The slip is carried through the second sample. From −2, two epochs lead to 0 and to 2.
        spec = one_input(
            (2, 1), (0, -1), weight=-1, epochs=None, epoch_error=None, ask=["final.w1"]
        )
        result = grader.grade(spec, {"1.1.w1": -2, "1.2.w1": -2, "final.w1": 2})
        assert verdict(result, "final.w1") == "follow_through"


def test_the_final_weight_follows_a_slip_through_an_unwritten_epoch():
    own = one_input((2, 1), weight=-1, epochs=None, epoch_error=None, ask=["final.w1"])
    marks = grader.grade(own, {"1.1.w1": -2, "final.w1": 2}).marks
    assert {mark.id: mark.verdict for mark in marks}["final.w1"] == "follow_through"
