"""Each reason for review, just at its threshold and just short of it."""

from dataclasses import replace

import pytest

import grader
from grader.engine.answers import Spot
from grader.marking import grading, readings, reference
from grader.reading.work import read_mapping
from tests.marking.cases import (
    EIGHT_STEPS,
    FOUR_STEPS,
    KEY,
    LECTURE,
    looks_invented,
    one_input,
    only,
    sums,
    with_slips,
)
from tests.sheets import key, lecture, marked, without


class TestTooLittleSoundCalculation:
    @pytest.mark.parametrize(
        ("exercise", "wrong", "invented"),
        [
            (FOUR_STEPS, 3, False),
            (EIGHT_STEPS, 4, True),
            (LECTURE, 5, False),
            (LECTURE, 6, True),
        ],
    )
    def test_half_of_the_sums_fail_and_at_least_four(self, exercise, wrong, invented):
        result = grader.grade(exercise, with_slips(key(exercise), sums(wrong)))
        assert looks_invented(result) == invented

    @pytest.mark.parametrize(("wrong", "invented"), [(5, False), (6, True)])
    def test_half_of_the_updates_fail(self, wrong, invented):
        updates = ["1.2.w1", "1.2.w2", "2.2.w1", "2.2.w2", "2.3.w1", "2.3.w2"][:wrong]
        result = grader.grade(EIGHT_STEPS, with_slips(key(EIGHT_STEPS), updates))
        assert looks_invented(result) == invented

    @pytest.mark.parametrize(
        ("right", "wrong", "invented"), [(2, 4, True), (3, 5, False), (2, 3, False), (3, 6, True)]
    )
    def test_two_thirds_of_all_numbers_fail(self, right, wrong, invented):
        checks = [id for id in KEY if id.endswith("check_s")][:wrong]
        sheet = only(KEY, ["1.2.s", "1.2.w1", "1.2.w2"][:right] + checks)
        assert looks_invented(grader.grade(LECTURE, with_slips(sheet, checks))) == invented

    def test_a_mistake_and_no_right_sum_or_update(self):
        sheet = with_slips(only(KEY, ["1.1.s", "1.1.y"]), ["1.1.s"])
        assert looks_invented(grader.grade(LECTURE, sheet))

    def test_a_wrong_only_sum_cannot_be_told_from_an_invented_one(self):
        exercise = lecture(ask=["1.1.s", "y"], epochs=1, epoch_error="none")
        result = grader.grade(exercise, with_slips(key(exercise), ["1.1.s"]))
        assert looks_invented(result)

    @pytest.mark.parametrize(
        ("written", "invented"),
        [("0011", True), ("001111", True), ("0111", False), ("001", True), ("002111", False)],
    )
    def test_mistakes_among_nothing_but_zeros_and_ones(self, written, invented):
        samples = [{"x": [1], "target": 1}] * 8  # every sum is 1
        ones = lecture(samples=samples, weights=[1], bias=None, epochs=1, ask=["s"])
        sheet = {f"1.{t}.s": digit for t, digit in enumerate(written, 1)}
        assert looks_invented(grader.grade(ones, sheet)) == invented

    def test_the_limit_is_a_fifth(self):
        assert grader.grade(EIGHT_STEPS, with_slips(key(EIGHT_STEPS), sums(4))).score == 0.2

    def test_the_limit_never_raises_a_score(self):
        assert grader.grade(LECTURE, with_slips(only(KEY, sums(4)), sums(4))).score == 0


class TestMiscopiedGivens:
    @pytest.mark.parametrize(
        ("copies", "status"),
        [
            (["1.1.x1", "1.2.x1"], "graded"),
            (["1.1.x1", "2.1.x1", "3.1.x1"], "graded"),  # the same given in each epoch
            (["1.1.x1", "1.2.x1", "1.3.x1"], "review"),
        ],
    )
    def test_three_that_differ_go_to_review(self, copies, status):
        result = grader.grade(LECTURE, KEY | dict.fromkeys(copies, "9"))
        assert (result.status, result.score) == (status, 1)
        assert [note.arguments["ids"] for note in result.notes] == [copies]

    def test_a_copy_that_cannot_be_read_costs_nothing(self):
        assert grader.grade(FOUR_STEPS, key(FOUR_STEPS) | {"1.1.x2": "?!"}).score == 1

    def test_another_exercises_work_gets_no_score_rather_than_zero(self):
        sheet = {"1.1.x1": 9, "1.2.x1": 9, "1.3.x1": 9, "1.1.s": 500}
        result = grader.grade(LECTURE, sheet)
        assert (result.status, result.score) == ("review", None)


def test_a_value_in_an_epoch_that_the_work_never_reaches_goes_to_review():
    result = grader.grade(LECTURE, KEY | {"7.1.s": "2"})
    assert [doubt.arguments for doubt in result.review_reasons] == [{"ids": ["7.1.s"]}]


class TestWhatWasNotRead:
    """The values stand on every tenth line: 1.1.s on line 10, 1.1.y on line 20, and so on."""

    def status(self, absent=(), **unread):
        answers = without(KEY, *absent)
        spots = {id: Spot(10 * n) for n, id in enumerate(KEY, 1) if id in answers}
        sheet = replace(read_mapping(LECTURE, answers, "en"), spots=spots, **unread)
        return grading.grade(LECTURE, sheet).status

    @pytest.mark.parametrize("unread", [{"pictures": 1}, {"leftovers": [Spot(1)]}])
    def test_it_matters_only_if_a_value_is_missing(self, unread):
        assert self.status(**unread) == "graded"
        assert self.status(["1.3.s"], **unread) == "review"

    def test_more_numbers_without_a_place_than_with_one_always_matter(self):
        assert self.status(leftovers=[Spot(1)] * len(KEY)) == "graded"
        assert self.status(leftovers=[Spot(1)] * (len(KEY) + 1)) == "review"

    @pytest.mark.parametrize(
        ("line", "status"),
        [(5, "graded"), (9, "graded"), (10, "review"), (30, "review"), (31, "graded")],
    )
    def test_prose_matters_only_where_the_missing_value_would_stand(self, line, status):
        assert self.status(["1.1.y"], passed_over=[Spot(line)]) == status

    def test_prose_before_a_missing_first_value_or_after_a_missing_last_one(self):
        assert self.status(["1.1.s"], passed_over=[Spot(1)]) == "review"
        assert self.status(["3.error", "3.stop", "final"], passed_over=[Spot(9999)]) == "review"

    def test_prose_in_place_of_a_value_that_may_be_left_out(self):
        assert self.status(["1.1.w1", "2.1.s"], passed_over=[Spot(30)]) == "graded"

    def test_prose_where_the_last_worked_epoch_lacks_its_end(self):
        absent = ["2.error", "2.stop", "3.", "final"]
        assert self.status(absent, passed_over=[Spot(9999)]) == "review"

    def test_a_remark_after_unfinished_work(self):
        assert self.status(["3.", "final"], passed_over=[Spot(9999)]) == "graded"


class TestWorkCutShort:
    def stopped_after(self, epoch, exercise):
        """The error is written as 0.5, which is below the tolerance."""
        later = [f"{n}." for n in range(epoch + 1, 4)]
        sheet = without(key(exercise), *later, "final")
        result = grader.grade(exercise, sheet | {f"{epoch}.error": "0.5", f"{epoch}.stop": "yes"})
        assert marked(result, "wrong") == [f"{epoch}.error"]
        return result

    def test_two_thirds_of_the_steps_are_not_scaled(self):
        result = self.stopped_after(2, lecture(stop={"tolerance": 1}))
        assert [item.code for item in result.items] == ["sums", "outputs", "updates", "checks"]

    def test_half_of_the_steps_are_scaled_but_need_no_review(self):
        result = self.stopped_after(1, lecture(stop={"tolerance": 1, "max_epochs": 2}))
        assert (result.status, result.score) == ("graded", pytest.approx((1 - 0.15 / 10) * 3 / 4))

    @pytest.mark.parametrize(("epoch", "status"), [(1, "review"), (2, "graded")])
    def test_a_wrong_stop_counts_only_the_steps_that_were_worked(self, epoch, status):
        sheet = without(KEY, *[f"{n}." for n in range(epoch + 1, 4)], "final")
        result = grader.grade(LECTURE, sheet | {f"{epoch}.stop": "yes"})
        assert (marked(result, "wrong"), result.status) == ([f"{epoch}.stop"], status)

    def test_a_wrong_stop_that_the_work_goes_on_from_removes_nothing(self):
        sheet = without(KEY, "2.", "3.", "final") | {"1.stop": "yes", "2.1.s": 2}
        assert grader.grade(LECTURE, sheet).status == "graded"

    def test_nor_does_a_wrong_last_stop_where_no_step_is_asked(self):
        sheet = {"1.stop": "no", "2.stop": "no", "3.stop": "no"}
        result = grader.grade(lecture(ask=["stop"]), sheet)
        assert (marked(result, "wrong"), result.status) == (["3.stop"], "graded")

    def test_a_slip_in_work_that_is_merely_unfinished_needs_no_review(self):
        sheet = with_slips(without(KEY, "2.", "3.", "final"), ["1.1.s"])
        assert grader.grade(LECTURE, sheet).status == "graded"


def test_first_weights_from_which_the_run_diverges_get_no_score():
    exercise = lecture(weights="student", bias="student")
    result = grader.grade(exercise, dict.fromkeys(["start.w1", "start.w2", "start.b"], "9e29"))
    assert (result.status, result.score) == ("review", None)


def test_an_unreadable_first_weight_gets_no_score():
    result = grader.grade(lecture(weights="student", points=5), {"start.w1": 1, "start.w2": "?!"})
    assert (result.status, result.score, result.points) == ("review", None, None)


class TestTooManyWaysToFollow:
    def test_a_spent_budget_matters_only_if_another_way_had_to_be_tried(self, monkeypatch):
        monkeypatch.setattr(reference, "MOST_BUDGET", 1)
        fresh = lecture()
        assert grader.grade(fresh, KEY).status == "graded"
        assert grader.grade(fresh, KEY | {"1.2.y": -1}).status == "review"

    @pytest.mark.parametrize("limit", ["MAX_READINGS", "MAX_COMBINATIONS"])
    @pytest.mark.parametrize(("room", "status"), [(1, "review"), (2, "graded")])
    def test_a_value_that_is_wrong_after_a_reading_was_dropped(
        self, monkeypatch, limit, room, status
    ):
        monkeypatch.setattr(readings, limit, room)
        sheet = only(KEY, sums(2)) | {"1.2.w1": 7, "1.4.s": 500}
        assert (
            grader.grade(lecture(epochs=1, epoch_error="none", ask=["s"]), sheet).status == status
        )

    def test_a_dropped_reading_is_remembered_past_later_values_that_have_room(self, monkeypatch):
        monkeypatch.setattr(readings, "MAX_READINGS", 1)
        # The second sum has two readings. The third is 0 whatever the weight is.
        spec = one_input((1, 1), (2, 1), (0, -1), (0, -1), weight=5, ask=["s"])
        sheet = {"1.1.s": 5, "1.1.w1": 7, "1.2.w1": 9, "1.3.w1": 11, "1.4.s": 500}
        (doubt,) = grader.grade(spec, sheet).review_reasons
        assert "too many ways" in doubt.message
